//! What `log` blocks have written. A click on a line shows its block.

use egui::{Ui, vec2};
use pounce_ui::{self as ui, msg};

use super::figures::{paint_cells, table_heading};
use crate::desk::Desk;

const EDGES: [f32; 4] = [0.0, 0.11, 0.3, 0.39];

pub fn show(ui: &mut Ui, desk: &mut Desk, scale: f32) {
    let (lines, mut clicked) = (desk.session.vm.log(), None);
    if lines.is_empty() {
        return ui::paint_hint(ui, ui.max_rect(), msg::NO_LOG_HINT);
    }
    table_heading(ui, &EDGES, &[msg::LOG_TICK, msg::SPRITE, msg::ID, msg::LOG_TEXT], scale);
    let area = egui::ScrollArea::vertical().auto_shrink(false).stick_to_bottom(true);
    area.show_rows(ui, 20.0 * scale, lines.len(), |ui, rows| {
        for line in lines.range(rows) {
            let row = ui::clickable(ui, vec2(ui.available_width(), 20.0 * scale), &line.text);
            ui.painter().rect_filled(
                row.rect,
                4,
                if row.hovered() { ui::colors().accent_soft } else { ui::colors().paper },
            );
            let cells = [line.tick.to_string(), ui::own(&line.sprite), line.actor.to_string(), line.text.to_string()];
            paint_cells(ui, row.rect, &EDGES, &cells, &ui::regular(13.0 * scale), ui::colors().ink);
            if row.on_hover_text(&*line.text).clicked() {
                clicked = Some(line.place);
            }
        }
    });
    if let Some(place) = clicked {
        desk.go_to(place.sprite, place.block);
    }
}
