//! Messages ranked by their cost, beside a diagram of who sends them and who receives them.

use egui::{Rect, Stroke, Ui, pos2, vec2};
use indexmap::IndexMap;
use pounce_blocks::{BlockId, Category};
use pounce_ui::{self as ui, msg};
use pounce_vm::MessageCost;

use super::diagram;
use super::figures::{figure, paint_cells, paint_share, table_heading, worth_a_worry};
use crate::desk::Desk;

const EDGES: [f32; 5] = [0.0, 0.33, 0.49, 0.62, 0.82];
const IN_DIAGRAM: usize = 6;

pub fn show(ui: &mut Ui, desk: &mut Desk, messages: &[MessageCost], ticks: i64, scale: f32) {
    if messages.is_empty() {
        return ui::paint_hint(ui, ui.max_rect(), msg::NO_MESSAGES_HINT);
    }
    let room = ui.max_rect();
    let (table, picture) = match room.height() > 340.0 {
        true => room.split_top_bottom_at_fraction(0.45),
        false => room.split_left_right_at_x(room.left() + (room.width() * 0.56).max(330.0)),
    };
    let worst = messages[0].traffic.scratch_ms().max(ticks as f64 * worth_a_worry(desk));
    rank(&mut ui::column(ui, table, "ranking"), desk, messages, ticks, worst, scale);
    draw(ui, picture.shrink2(vec2(6.0, 2.0)), desk, &messages[..messages.len().min(IN_DIAGRAM)], worst, scale);
}

/// A message that costs `worst` is painted all red.
fn rank(ui: &mut Ui, desk: &mut Desk, messages: &[MessageCost], ticks: i64, worst: f64, scale: f32) {
    table_heading(ui, &EDGES, &[msg::MESSAGE, msg::LABEL_MS, msg::SENT, msg::RECEIVED, msg::RESTARTS], scale);
    egui::ScrollArea::vertical().max_height(ui.available_height() - 20.0).auto_shrink(false).show(ui, |ui| {
        for MessageCost { name, traffic, senders, .. } in messages.iter().take(100) {
            let row = ui::clickable(ui, vec2(ui.available_width(), 25.0 * scale), &ui::own(name));
            paint_share(ui, &row, (traffic.scratch_ms() / worst) as f32);
            let totals = [
                traffic.scratch_ms(),
                traffic.broadcasts as f64,
                traffic.receivers() as f64,
                traffic.threads_restarted as f64,
            ];
            let cells: Vec<_> =
                [ui::own(name)].into_iter().chain(totals.map(|total| figure(total / ticks.max(1) as f64))).collect();
            paint_cells(ui, row.rect, &EDGES, &cells, &ui::bold(13.5 * scale), ui::colors().ink);
            if row.clicked() {
                desk.go_to(senders[0].sprite, senders[0].block);
            }
        }
    });
    ui::note(ui, msg::MESSAGES_NOTE);
}

/// Senders on the left, messages in the middle and receivers on the right. A thicker arrow costs more.
fn draw(ui: &Ui, room: Rect, desk: &mut Desk, messages: &[MessageCost], worst: f64, scale: f32) {
    let mut sides: [IndexMap<usize, BlockId>; 2] = Default::default();
    let ends = |message: &MessageCost| {
        [message.senders.iter().map(|sender| (sender.sprite, sender.block)).collect(), message.receivers.clone()]
    };
    for (side, (sprite, block)) in messages
        .iter()
        .flat_map(|message| ends(message).into_iter().enumerate())
        .flat_map(|(side, ends)| ends.into_iter().map(move |end| (side, end)))
    {
        if sides[side].len() < IN_DIAGRAM {
            sides[side].entry(sprite).or_insert(block);
        }
    }
    let place = |across: f32, width: f32, index: usize, count: usize| {
        let middle =
            pos2(room.left() + room.width() * across, room.top() + room.height() * (index as f32 + 0.5) / count as f32);
        Rect::from_center_size(
            middle,
            vec2(room.width() * width, (room.height() / count as f32 - 4.0).min(28.0 * scale)),
        )
    };
    let sprite_box = |side: usize, index: usize| place([0.125, 0.875][side], 0.25, index, sides[side].len());
    for (index, message) in messages.iter().enumerate() {
        let (middle, share) = (place(0.5, 0.3, index, messages.len()), (message.traffic.scratch_ms() / worst) as f32);
        let stroke = Stroke::new(
            (1.0 + 4.0 * share.sqrt()) * scale,
            ui::colors().faint_ink.lerp_to_gamma(ui::DANGER, share.sqrt()),
        );
        for (side, ends) in ends(message).iter().enumerate() {
            for other in ends
                .iter()
                .filter_map(|(sprite, _)| sides[side].get_index_of(sprite))
                .map(|index| sprite_box(side, index))
            {
                let (from, to) = if side == 0 { (other, middle) } else { (middle, other) };
                diagram::arrow(ui, from.right_center(), to.left_center(), stroke);
            }
        }
        if diagram::node(ui, middle, &ui::own(&message.name), ui::category_color(Some(Category::Events)), scale) {
            desk.go_to(message.senders[0].sprite, message.senders[0].block);
        }
    }
    for (side, index, (sprite, block)) in
        (0..2).flat_map(|side| sides[side].iter().enumerate().map(move |(index, end)| (side, index, end)))
    {
        let (world, name) = (desk.session.vm.world(), desk.sprite_label(*sprite));
        let count = world.kinds.get(*sprite).map_or(0, |kind| world.count(kind.set()));
        if diagram::node(
            ui,
            sprite_box(side, index),
            &if count > 1 { format!("{count} {name}") } else { name },
            ui::ACCENT,
            scale,
        ) {
            desk.go_to(*sprite, *block);
        }
    }
}
