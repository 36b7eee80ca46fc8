//! Why a project cannot be exported, with a way to each block that is in the way.

use egui::Ui;
use pounce_blocks::lower::Refusal;
use pounce_ui::{self as ui, Look, Message, msg};

use super::parts::{Step, buttons};
use crate::desk::Desk;

pub(super) fn show(ui: &mut Ui, desk: &mut Desk, title: Message, refusal: &Refusal) -> Step {
    let mut chosen = None;
    ui.set_width(560.0);
    ui::heading(ui, title);
    egui::ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
        for obstacle in refusal.0.iter().take(200) {
            ui.horizontal(|ui| {
                let mut words = ui::explain(&obstacle.problem);
                if let Some((sprite, _)) = obstacle.place {
                    words = format!("{}: {words}", desk.sprite_label(sprite));
                    if ui::button(ui, None, msg::SHOW_ME, Look::Outline).clicked() {
                        chosen = obstacle.place;
                    }
                }
                ui.add(egui::Label::new(words).wrap());
            });
        }
    });
    if let Some((sprite, block)) = chosen {
        desk.go_to(sprite, block);
        return Step::Close;
    }
    buttons(ui, msg::OK, Look::PRIMARY, true, &[]).map_or(Step::Stay, |_| Step::Close)
}
