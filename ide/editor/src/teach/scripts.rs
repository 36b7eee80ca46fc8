//! Scripts ranked by what they would cost in Scratch.

use egui::{Ui, vec2};
use pounce_ui::{self as ui, msg};
use pounce_vm::ScriptCost;

use super::figures::{figure, paint_cells, paint_share, table_heading, worth_a_worry};
use crate::code::spoken;
use crate::desk::Desk;

const EDGES: [f32; 4] = [0.0, 0.16, 0.5, 0.6];

pub fn show(ui: &mut Ui, desk: &mut Desk, scripts: &[ScriptCost], ticks: i64, scale: f32) {
    let Some(first) = scripts.first() else { return ui::paint_hint(ui, ui.max_rect(), msg::NO_COST_HINT) };
    let worst = first.scratch_ms.max(ticks as f64 * worth_a_worry(desk));
    table_heading(ui, &EDGES, &[msg::COLUMN_SPRITE, msg::COLUMN_SCRIPT, msg::LABEL_MS, msg::COSTLIEST_BLOCK], scale);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for cost in scripts.iter().take(30) {
            let words =
                |block| desk.project().targets.get(cost.sprite).and_then(|sprite| sprite.find(block)).map(spoken);
            let (Some(script), Some(block)) = (words(cost.script), words(cost.costliest_block)) else { continue };
            let row = ui::clickable(ui, vec2(ui.available_width(), 25.0 * scale), &script);
            paint_share(ui, &row, (cost.scratch_ms / worst) as f32);
            let cells = [desk.sprite_label(cost.sprite), script, figure(cost.scratch_ms / ticks.max(1) as f64), block];
            paint_cells(ui, row.rect, &EDGES, &cells, &ui::regular(13.0 * scale), ui::colors().ink);
            if row.clicked() {
                desk.go_to(cost.sprite, cost.costliest_block);
            }
        }
    });
}
