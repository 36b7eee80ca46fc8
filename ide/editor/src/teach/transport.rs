//! Stepping, rewinding, and saving a play-through.

use egui::Ui;
use pounce_player::Step;
use pounce_ui::{self as ui, Icon, Look, msg};

use crate::desk::Desk;
use crate::requests::{Purpose, Request};

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let (session, is_roomy) = (&mut desk.session, ui.available_width() > 700.0);
    ui.spacing_mut().item_spacing.x = 4.0;
    let (icon, name) = if session.is_paused() { (Icon::Play, msg::CARRY_ON) } else { (Icon::Pause, msg::PAUSE) };
    if ui::action(ui, icon, name, true) {
        session.set_paused(!session.is_paused());
    }
    for (step, icon, name) in
        [(Step::Tick, Icon::StepTick, msg::STEP_A_TICK), (Step::Block, Icon::StepBlock, msg::STEP_A_BLOCK)]
    {
        if ui::button(ui, is_roomy.then_some(icon), name, Look::Outline).clicked() {
            if !session.vm.is_running() {
                session.green_flag();
            }
            session.step(step);
        }
    }
    ui.add_space(6.0);
    ui::caption(ui, msg::REWIND);
    let (span, now) = (session.history().unwrap_or(0..=0), session.vm.frames());
    let (mut tick, behind) = (now.clamp(*span.start(), *span.end()), span.end().saturating_sub(now));
    ui.spacing_mut().slider_width = (ui.available_width() - 100.0).max(30.0);
    let slider = ui
        .add_enabled(span.start() < span.end(), egui::Slider::new(&mut tick, span).show_value(false).smart_aim(false));
    slider.widget_info(|| egui::WidgetInfo::slider(true, tick as f64, msg::REWIND.text()));
    if slider.changed() && (slider.interact_pointer_pos().is_some() || slider.has_focus()) {
        session.rewind(tick);
    }
    ui::note(
        ui,
        msg::seconds_short(format!("{:.1}", 0.0 - behind as f64 / f64::from(session.vm.project().settings.tick_rate))),
    );
    let save = |ui: &mut Ui| ui::action(ui, Icon::Save, msg::SAVE_PLAY_THROUGH, true);
    if ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), save).inner {
        match session.play_through() {
            Some(text) => {
                if session.had_run_before() {
                    desk.tell(msg::REPLAY_MAY_DIFFER);
                }
                desk.ask(Request::Files(Purpose::Write(desk.project().name.clone(), "input", text.into_bytes().into())))
            }
            None => desk.tell(msg::PLAY_FIRST),
        }
    }
}
