//! The project's settings. Each change applies at once.

use egui::Ui;
use pounce_ui::{self as ui, Icon, Look, Message, msg};

use super::parts::{Step, buttons};
use crate::desk::Desk;
use crate::requests::Request;

fn whole(ui: &mut Ui, label: Message, now: u32, within: std::ops::RangeInclusive<u32>) -> u32 {
    let width = 22.0 + 9.0 * within.end().to_string().len() as f32;
    ui::number_field(ui, label, now.into(), width)
        .map_or(now, |typed| (typed as u32).clamp(*within.start(), *within.end()))
}

pub(super) fn show(ui: &mut Ui, desk: &mut Desk) -> Step {
    let mut settings = desk.project().settings;
    ui.set_width(470.0);
    ui::heading(ui, msg::PROJECT_SETTINGS);
    ui::caption(ui, msg::STAGE);
    ui.horizontal(|ui| {
        let mut size = (settings.width, settings.height);
        for (choice, name) in
            [((480, 360), msg::STAGE_4_BY_3), ((640, 360), msg::STAGE_16_BY_9), ((960, 540), msg::LARGE_16_9)]
        {
            ui.radio_value(&mut size, choice, name.text());
        }
        settings.width = whole(ui, msg::WIDTH, size.0, 16..=4096);
        settings.height = whole(ui, msg::HEIGHT, size.1, 16..=4096);
    });
    ui::caption(ui, msg::TICKS_A_SECOND);
    ui.horizontal(|ui| {
        ui.radio_value(&mut settings.tick_rate, 30, msg::SCRATCH_30.text());
        ui.radio_value(&mut settings.tick_rate, 60, "60");
        settings.tick_rate = whole(ui, msg::EXACTLY, settings.tick_rate, 1..=1000);
    });
    ui::caption(ui, msg::ACTOR_LIMIT_CAPTION);
    ui.horizontal(|ui| {
        ui.radio_value(&mut settings.actor_limit, 300, msg::SCRATCH_300.text());
        ui.radio_value(&mut settings.actor_limit, 100_000, "100,000");
        settings.actor_limit =
            ui.push_id("limit", |ui| whole(ui, msg::EXACTLY, settings.actor_limit, 0..=1_000_000)).inner;
    });
    ui.checkbox(&mut settings.fence, msg::KEEP_SPRITES_STAGE.text());
    ui.checkbox(&mut settings.smooth, msg::DRAW_SMOOTHLY_BETWEEN_TICKS.text());
    if ui::button(ui, Some(Icon::Gamepad), msg::CONTROLS_MENU, Look::Outline).clicked() {
        desk.ask(Request::Controls);
        ui.ctx().request_repaint();
    }
    ui::caption(ui, msg::ABOUT_THIS_PROJECT);
    if let Some(about) = ui::field(ui, msg::ABOUT_THIS_PROJECT, &ui::own(&desk.project().about), f32::INFINITY) {
        desk.edit(|project| project.about = about);
    }
    if !desk.project().palette.is_empty()
        && ui::button(ui, Some(Icon::Blocks), msg::SHOW_EVERY_BLOCK, Look::Outline).clicked()
    {
        desk.edit(|project| project.palette.clear());
    }
    if settings != desk.project().settings {
        desk.edit(|project| project.settings = settings);
    }
    buttons(ui, msg::DONE, Look::PRIMARY, true, &[]).map_or(Step::Stay, |_| Step::Close)
}
