//! A script's bytecode, beside the blocks that it came from.

use egui::{Color32, Ui, vec2};
use pounce_blocks::BlockId;
use pounce_ui::{self as ui, msg};
use pounce_vm::Line;

use super::figures::paint_cells;
use crate::code::spoken;
use crate::desk::Desk;

#[derive(Default)]
pub struct Listing {
    lines: Vec<Line>,
    /// The script and the state of the VM that they were made for.
    made_for: Option<(BlockId, u64)>,
}

impl Listing {
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, scale: f32) {
        let (sprite, vm) = (desk.project().targets[desk.selection.target].clone(), &desk.session.vm);
        let chosen = sprite
            .scripts
            .iter()
            .find(|script| desk.selection.inspected.is_some_and(|block| script.find(block).is_some()));
        let Some(script) = chosen.or(sprite.scripts.first()) else {
            return ui::paint_hint(ui, ui.max_rect(), msg::NO_SCRIPTS_HINT);
        };
        if self.made_for.replace((script.id(), vm.outside_changes())) != Some((script.id(), vm.outside_changes())) {
            self.lines = vm.bytecode(script.id());
        }
        let (halt, height) = (vm.halt().map(|halt| halt.address), 20.0 * scale);
        ui.spacing_mut().item_spacing.y = 1.0;
        let scripts = ui::button(ui, Some(ui::Icon::Caret), spoken(&script.blocks[0]), ui::Look::Outline);
        ui::menu(&scripts, 320.0, |ui| {
            let picked = sprite
                .scripts
                .iter()
                .filter(|other| ui::name_row(ui, None, &spoken(&other.blocks[0]), other.id() == script.id()).clicked());
            desk.selection.reveal = picked.last().map(|other| other.id());
        });
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, height, self.lines.len(), |ui, rows| {
            for index in rows {
                let (line, is_first) =
                    (&self.lines[index], index == 0 || self.lines[index - 1].block != self.lines[index].block);
                let (row, block) =
                    (ui::clickable(ui, vec2(ui.available_width(), height), &line.text), script.find(line.block));
                let (left, right) = row.rect.split_left_right_at_fraction(0.42);
                ui.painter().rect_filled(left, 4, ui::category_color(block.and_then(|block| block.category())));
                ui.painter().rect_filled(
                    right,
                    4,
                    if halt == Some(line.address) {
                        ui::CAUTION.gamma_multiply(0.45)
                    } else if desk.selection.inspected == Some(line.block) {
                        ui::colors().accent_soft
                    } else {
                        ui::colors().paper
                    },
                );
                paint_cells(
                    ui,
                    left,
                    &[0.0],
                    &[block.filter(|_| is_first).map(spoken).unwrap_or_default()],
                    &ui::bold(12.5 * scale),
                    Color32::WHITE,
                );
                paint_cells(
                    ui,
                    right,
                    &[0.01, 0.12],
                    &[line.address.to_string(), line.text.clone()],
                    &ui::regular(13.0 * scale),
                    ui::colors().ink,
                );
                if row.clicked() {
                    desk.go_to(desk.selection.target, line.block);
                }
            }
        });
    }
}
