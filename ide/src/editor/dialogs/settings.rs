//! The project's settings. Each change applies at once.

use egui::Ui;

use super::{Step, buttons};
use crate::editor::desk::Desk;
use crate::ui::{self, Icon, Look};

fn whole(ui: &mut Ui, label: &str, now: u32, within: std::ops::RangeInclusive<u32>) -> u32 {
    let width = 22.0 + 9.0 * within.end().to_string().len() as f32;
    ui::number_field(ui, label, now.into(), width)
        .map_or(now, |typed| (typed as u32).clamp(*within.start(), *within.end()))
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) -> Step {
    let mut settings = desk.project().settings;
    ui.set_width(470.0);
    ui::heading(ui, "Project settings");
    ui::caption(ui, "Stage");
    ui.horizontal(|ui| {
        let mut size = (settings.width, settings.height);
        for (choice, name) in [((480, 360), "4:3"), ((640, 360), "16:9"), ((960, 540), "Large 16:9")] {
            ui.radio_value(&mut size, choice, ui::tr(name));
        }
        (settings.width, settings.height) =
            (whole(ui, "Width", size.0, 16..=4096), whole(ui, "Height", size.1, 16..=4096));
    });
    ui::caption(ui, "Ticks a second");
    ui.horizontal(|ui| {
        ui.radio_value(&mut settings.tick_rate, 30, ui::tr("30, as in Scratch"));
        ui.radio_value(&mut settings.tick_rate, 60, "60");
        settings.tick_rate = whole(ui, "Exactly", settings.tick_rate, 1..=1000);
    });
    ui::caption(ui, "Most clones and spawned actors");
    ui.horizontal(|ui| {
        ui.radio_value(&mut settings.actor_limit, 300, ui::tr("300, as in Scratch"));
        ui.radio_value(&mut settings.actor_limit, 100_000, "100,000");
        settings.actor_limit =
            ui.push_id("limit", |ui| whole(ui, "Exactly", settings.actor_limit, 0..=1_000_000)).inner;
    });
    ui.checkbox(&mut settings.fence, ui::tr("Keep sprites on the stage"));
    ui.checkbox(&mut settings.smooth, ui::tr("Draw smoothly between ticks"));
    ui::caption(ui, "About this project");
    if let Some(about) = ui::field(ui, "About this project", &ui::own(&desk.project().about), f32::INFINITY) {
        desk.edit(|project| project.about = about);
    }
    if !desk.project().palette.is_empty()
        && ui::button(ui, Some(Icon::Blocks), "Show every block in the palette", Look::Outline).clicked()
    {
        desk.edit(|project| project.palette.clear());
    }
    if settings != desk.project().settings {
        desk.edit(|project| project.settings = settings);
    }
    buttons(ui, "Done", Look::PRIMARY, true, &[]).map_or(Step::Stay, |_| Step::Close)
}
