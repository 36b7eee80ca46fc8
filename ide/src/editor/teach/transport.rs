//! Stepping, rewinding, and saving a play-through.

use egui::Ui;

use crate::editor::desk::Desk;
use crate::editor::dialogs::{Dialog, Purpose};
use crate::stage::Step;
use crate::ui::{self, Icon, Look};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (session, is_roomy) = (&mut desk.session, ui.available_width() > 700.0);
    ui.spacing_mut().item_spacing.x = 4.0;
    let (icon, name) = if session.paused { (Icon::Play, "Carry on") } else { (Icon::Pause, "Pause") };
    if ui::action(ui, icon, name, true) {
        session.set_paused(!session.paused);
    }
    for (step, icon, name) in
        [(Step::Tick, Icon::StepTick, "Step a tick"), (Step::Block, Icon::StepBlock, "Step a block")]
    {
        if ui::button(ui, is_roomy.then_some(icon), name, Look::Outline).clicked() {
            if !session.vm.is_running() {
                session.green_flag();
            }
            session.step(step);
        }
    }
    ui.add_space(6.0);
    ui::caption(ui, "Rewind");
    let (span, now) = (session.history().unwrap_or(0..=0), session.vm.frames());
    let (mut tick, behind) = (now.clamp(*span.start(), *span.end()), span.end().saturating_sub(now));
    ui.spacing_mut().slider_width = (ui.available_width() - 100.0).max(30.0);
    let slider = ui
        .add_enabled(span.start() < span.end(), egui::Slider::new(&mut tick, span).show_value(false).smart_aim(false));
    slider.widget_info(|| egui::WidgetInfo::slider(true, tick as f64, ui::tr("Rewind")));
    if slider.changed() && (slider.interact_pointer_pos().is_some() || slider.has_focus()) {
        session.rewind(tick);
    }
    ui::note(ui, &format!("{:.1} s", 0.0 - behind as f64 / f64::from(session.vm.project().settings.tick_rate)));
    let save = |ui: &mut Ui| ui::action(ui, Icon::Save, "Save this play-through as an input file", true);
    if ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), save).inner {
        match session.play_through() {
            Some(text) => {
                if session.had_run_before {
                    desk.tell("An earlier run may have left values behind. For an exact replay, open the project again and play once.");
                }
                desk.dialog = Some(Dialog::files(
                    Purpose::Write(desk.project().name.clone(), "input", text.into_bytes().into()),
                    desk,
                ))
            }
            None => desk.tell("Press the flag and play first."),
        }
    }
}
