//! The chart of what each tick would cost in Scratch, and the switch that makes it felt.

use egui::{Align2, Rect, RichText, Shape, Stroke, Ui, pos2, vec2};
use pounce_blocks::{Category, Settings};
use pounce_player::meter::{Meter, Reading, TICKS_KEPT};
use pounce_ui::{self as ui, Look, Message, msg};

use super::figures::figure;
use super::shadow::Shadow;
use crate::desk::Desk;

/// In the order of the model's kinds.
const KINDS: [(Message, Option<Category>); 7] = [
    (msg::BROADCASTS, Some(Category::Game)),
    (msg::BLOCKS, Some(Category::Motion)),
    (msg::CLONES, Some(Category::Control)),
    (msg::CATEGORY_PEN, Some(Category::Pen)),
    (msg::UPKEEP, None),
    (msg::CATEGORY_LIST, Some(Category::Lists)),
    (msg::CATEGORY_SENSING, Some(Category::Sensing)),
];

#[derive(Default)]
pub struct CostPage {
    before: Option<Reading>,
}

impl CostPage {
    /// A project that uses the engine is charged for its export, a frame of Scratch's at a time.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, shadow: &Shadow, scale: f32) {
        let rate = if shadow.applies() { Settings::SCRATCH.tick_rate } else { desk.project().settings.tick_rate };
        let (room, budget) = (ui.max_rect(), 1000.0 / f64::from(rate));
        let (side, mut chart) = room.split_left_right_at_x(room.left() + 236.0 * scale);
        let own = &mut desk.session.meter;
        let measured = own.lately().unwrap_or_default().measured;
        let now = if shadow.applies() { &shadow.meter } else { &*own }.lately().map(|now| Reading { measured, ..now });
        self.figures(&mut ui::column(ui, side, "figures"), own, now, budget, scale);
        if let Some(note) = shadow.note() {
            let words =
                ui.painter().layout(note.text(), ui::regular(12.0 * scale), ui::colors().faint_ink, chart.width());
            let corner = chart.min;
            chart.min.y += words.size().y + 2.0;
            ui.painter().galley(corner, words, ui::colors().faint_ink);
        }
        let meter = if shadow.applies() { &shadow.meter } else { &*own };
        if meter.readings.is_empty() {
            return ui::paint_hint(ui, chart, msg::NO_COST_HINT);
        }
        self.chart(ui, chart, meter, own.slowness, budget, scale);
    }

    fn figures(&mut self, ui: &mut Ui, meter: &mut Meter, now: Option<Reading>, budget: f64, scale: f32) {
        let Reading { measured, .. } = now.unwrap_or_default();
        let modelled = now.unwrap_or_default().slowed(meter.slowness).total();
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 22.0;
        for (name, ms, size) in [(msg::SCRATCH_MODELLED, modelled, 24.0), (msg::POUNCE_MEASURED, measured, 16.0)] {
            ui.horizontal(|ui| {
                let (room, color) = (
                    ui.allocate_space(vec2(112.0, size + 4.0) * scale).1,
                    if ms > budget { ui::DANGER } else { ui::rgb(0x23913a) },
                );
                ui.painter().text(
                    room.left_center(),
                    Align2::LEFT_CENTER,
                    msg::milliseconds(figure(ms)),
                    ui::bold(size * scale),
                    color,
                );
                ui.label(RichText::new(name.text()).size(12.5 * scale).color(ui::colors().faint_ink));
            });
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            if ui::button(ui, None, msg::PIN_AS_BEFORE, Look::Outline).clicked() {
                self.before = now;
            }
            if let Some(ratio) = self
                .before
                .map(|before| before.slowed(meter.slowness).total() / modelled)
                .filter(|ratio| *ratio >= 1.2 && ratio.is_finite())
            {
                ui.label(
                    RichText::new(msg::times_faster(figure((ratio * 10.0).round() / 10.0)))
                        .font(ui::bold(15.0 * scale))
                        .color(ui::ACCENT),
                );
            }
        });
        ui.add_space(4.0);
        ui.checkbox(&mut meter.is_pacing, msg::RUN_LIKE_SCRATCH.text());
        ui.spacing_mut().slider_width = 80.0 * scale;
        let slider = egui::Slider::new(&mut meter.slowness, 1.0..=10.0)
            .step_by(1.0)
            .fixed_decimals(0)
            .suffix("×")
            .text(msg::SLOWER_LAPTOP.text());
        meter.is_pacing |= ui.add(slider).changed();
    }

    fn chart(&self, ui: &Ui, room: Rect, meter: &Meter, slowness: f64, budget: f64, scale: f32) {
        let (painter, (plot, legend)) = (ui.painter(), room.split_top_bottom_at_y(room.bottom() - 20.0 * scale));
        let readings: Vec<_> = meter.readings.iter().map(|reading| reading.slowed(slowness)).collect();
        let before = self.before.map(|before| before.slowed(slowness).total());
        let mut totals: Vec<_> = readings.iter().map(Reading::total).collect();
        totals.sort_by(f64::total_cmp);
        // A few spikes must not flatten all the rest.
        let top = totals[totals.len() * 49 / 50].max(budget).max(before.unwrap_or(0.0)) * 1.25;
        let (y, width) =
            (|ms: f64| plot.bottom() - plot.height() * (ms / top).min(1.0) as f32, plot.width() / TICKS_KEPT as f32);
        let mut mesh = egui::Mesh::default();
        for (age, reading) in readings.iter().rev().enumerate() {
            let (right, mut below) = (plot.right() - width * age as f32, 0.0);
            for (ms, (_, category)) in reading.modelled.iter().zip(KINDS) {
                mesh.add_colored_rect(
                    Rect::from_min_max(pos2(right - width, y(below + ms)), pos2(right, y(below))),
                    ui::category_color(category),
                );
                below += ms;
            }
        }
        painter.rect_filled(plot, 4, ui::colors().background);
        painter.add(mesh);
        let before = before.map(|ms| (ms, msg::cost_before(figure(ms)), ui::ACCENT, Align2::RIGHT_BOTTOM));
        for (ms, label, color, align) in
            [(budget, msg::smooth_tick(figure(budget.round())), ui::colors().ink, Align2::LEFT_BOTTOM)]
                .into_iter()
                .chain(before)
        {
            painter.extend(Shape::dashed_line(
                &[pos2(plot.left(), y(ms)), pos2(plot.right(), y(ms))],
                Stroke::new(2.0, color),
                7.0,
                4.0,
            ));
            let words = painter.layout_no_wrap(label, ui::bold(12.5 * scale), color);
            let place = align.anchor_size(pos2(align.pos_in_rect(&plot.shrink(6.0)).x, y(ms) - 3.0), words.size());
            painter.rect_filled(place.expand2(vec2(4.0, 0.0)), 4, ui::colors().card.gamma_multiply(0.9));
            painter.galley(place.min, words, color);
        }
        let mut at = legend.left_center() + vec2(6.0, 2.0);
        // There is room to name only the kinds that show.
        let shows = |kind: &usize| readings.iter().any(|reading| reading.modelled[*kind] > 0.03 * reading.total());
        for (name, category) in (0..KINDS.len()).filter(shows).map(|kind| KINDS[kind]) {
            painter.circle_filled(at, 4.5 * scale, ui::category_color(category));
            at.x = painter
                .text(
                    at + vec2(7.0 * scale, 0.0),
                    Align2::LEFT_CENTER,
                    name.text(),
                    ui::regular(12.0 * scale),
                    ui::colors().ink,
                )
                .right()
                + 11.0 * scale;
        }
    }
}
