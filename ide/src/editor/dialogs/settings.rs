//! The project's settings. Each change applies at once.

use egui::Ui;

use super::{Step, buttons};
use crate::editor::desk::Desk;
use crate::ui::{self, Look};

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) -> Step {
    let mut settings = desk.project().settings;
    let label = |ui: &mut Ui, text: &str| ui.label(egui::RichText::new(text).font(ui::bold(13.0)));
    ui.heading("Project settings");
    label(ui, "Stage");
    ui.horizontal(|ui| {
        let mut size = (settings.width, settings.height);
        for (choice, name) in [((480, 360), "480 by 360"), ((640, 360), "640 by 360"), ((960, 540), "960 by 540")] {
            ui.radio_value(&mut size, choice, name);
        }
        (settings.width, settings.height) = size;
    });
    label(ui, "Ticks a second");
    ui.horizontal(|ui| {
        ui.radio_value(&mut settings.tick_rate, 30, "30, as in Scratch");
        ui.radio_value(&mut settings.tick_rate, 60, "60");
    });
    label(ui, "Most clones and spawned actors");
    ui.horizontal(|ui| {
        ui.radio_value(&mut settings.actor_limit, 300, "300, as in Scratch");
        ui.radio_value(&mut settings.actor_limit, 100_000, "100,000");
    });
    ui.checkbox(&mut settings.fence, "Keep sprites on the stage");
    ui.checkbox(&mut settings.smooth, "Draw smoothly between ticks");
    if settings != desk.project().settings {
        desk.edit(|project| project.settings = settings);
    }
    buttons(ui, "Done", Look::PRIMARY, true, &[]).map_or(Step::Stay, |_| Step::Close)
}
