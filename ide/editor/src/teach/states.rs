//! The chosen sprite's states: a diagram read from its blocks, and a table of who is in which.

use egui::{Rect, Stroke, Ui, Vec2, vec2};
use indexmap::{IndexMap, IndexSet};
use pounce_blocks::{BlockId, Category, Kind, Op, Script, Sprite};
use pounce_ui::{self as ui, msg};

use super::diagram;
use super::figures::{paint_cells, table_heading};
use crate::desk::Desk;

const EDGES: [f32; 4] = [0.0, 0.28, 0.45, 0.62];

/// Each state's first block, and the states that it leads to. Scripts under other hats are in no state.
type Graph<'a> = IndexMap<Option<&'a str>, (BlockId, IndexSet<&'a str>)>;

/// The `go to state` blocks that a script can reach, through custom blocks too.
fn exits<'a>(sprite: &'a Sprite, script: &'a Script) -> Vec<(&'a str, BlockId)> {
    let (mut found, mut called, mut waiting) = (Vec::new(), IndexSet::new(), vec![script]);
    while let Some(script) = waiting.pop() {
        script.walk(&mut |block| match &block.kind {
            Kind::Builtin(Op::GoToState) if block.slots[0].block.is_none() => {
                found.push((block.slots[0].text.as_str(), block.id))
            }
            Kind::Call(code, _) if called.insert(code) => waiting.extend(
                sprite
                    .scripts
                    .iter()
                    .map(|script| &**script)
                    .find(|script| script.signature().is_some_and(|signature| signature.code == *code)),
            ),
            _ => {}
        });
    }
    found
}

fn graph(sprite: &Sprite) -> Graph<'_> {
    let (mut graph, is_state_hat) =
        (Graph::new(), |op: Op| matches!(op, Op::WhenEnterState | Op::EveryTickInState | Op::WhenLeaveState));
    for script in sprite.scripts.iter().filter(|script| script.signature().is_none()) {
        let (hat, exits) = (&script.blocks[0], exits(sprite, script));
        let state = hat.op().is_some_and(is_state_hat).then(|| hat.slots[0].text.as_str());
        if state.is_some() || !exits.is_empty() {
            let (_, next) = graph.entry(state).or_insert((script.id(), IndexSet::new()));
            next.extend(exits.into_iter().map(|(state, _)| state));
        }
    }
    for (state, block) in sprite.scripts.iter().flat_map(|script| exits(sprite, script)) {
        graph.entry(Some(state)).or_insert((block, IndexSet::new()));
    }
    graph.truncate(24);
    graph
}

pub fn show(ui: &mut Ui, desk: &mut Desk, scale: f32) {
    let (sprite, world) = (desk.project().targets[desk.selection.target].clone(), desk.session.vm.world());
    let (graph, room) = (graph(&sprite), ui.max_rect());
    let kind = match world.kinds.get(desk.selection.target) {
        Some(kind) if !graph.is_empty() => kind,
        _ => return ui::paint_hint(ui, room, msg::NO_STATES_HINT),
    };
    let (picture, table) = if room.height() > 340.0 {
        room.split_top_bottom_at_fraction(0.6)
    } else {
        room.split_left_right_at_fraction(0.48)
    };
    let size = vec2(84.0, 26.0) * scale;
    let place = |index: usize| {
        let round = Vec2::angled(std::f32::consts::TAU * (index as f32 / graph.len() as f32 + 0.5));
        Rect::from_center_size(picture.center() + round * (picture.size() - size - vec2(14.0, 4.0)) / 2.0, size)
    };
    let (mut table, mut clicked) = (ui::column(ui, table, "table"), None);
    table_heading(&mut table, &EDGES, &[msg::STATE, msg::CATEGORY_ACTORS, msg::TICKS, msg::GOES_TO], scale);
    egui::ScrollArea::vertical().auto_shrink(false).show(&mut table, |table| {
        for (index, (state, (block, next))) in graph.iter().enumerate() {
            let is_inside = |actor: &_| state.is_some_and(|state| world[*actor].is_in_state(state));
            let inside: Vec<_> = world.members(kind.set()).filter(is_inside).collect();
            let name = state.map_or_else(|| msg::WORD_ANY_STATE.text(), ui::own);
            let color = if inside.is_empty() { ui::colors().line } else { ui::category_color(Some(Category::States)) };
            for other in next
                .iter()
                .filter_map(|next| graph.get_index_of(&Some(*next)))
                .filter(|other| *other != index)
                .map(place)
            {
                let (way, stroke) = (
                    other.center() - place(index).center(),
                    Stroke::new(1.8 * scale, if inside.is_empty() { ui::rgb(0xb5b1d0) } else { color }),
                );
                let aside = way.normalized().rot90() * 4.0;
                diagram::arrow(
                    ui,
                    diagram::edge(place(index), way) + aside,
                    diagram::edge(other, -way) + aside,
                    stroke,
                );
            }
            let row = ui::clickable(table, vec2(table.available_width(), 22.0 * scale), &name);
            let ticks = inside
                .first()
                .zip(*state)
                .map(|(actor, state)| world.ticks_in_state(*actor, pounce_engine::machine_of(state)).to_string());
            let cells = [
                name,
                state.map(|_| inside.len().to_string()).unwrap_or_default(),
                ticks.unwrap_or_default(),
                next.iter().map(|next| ui::own(next)).collect::<Vec<_>>().join(", "),
            ];
            table.painter().rect_filled(row.rect, 4, color.gamma_multiply(0.25));
            paint_cells(table, row.rect, &EDGES, &cells, &ui::regular(13.0 * scale), ui::colors().ink);
            clicked = clicked
                .or((diagram::node(ui, place(index), &cells[0], color, scale) || row.clicked()).then_some(*block));
        }
    });
    clicked.into_iter().for_each(|block| desk.go_to(desk.selection.target, block));
}
