//! Asking a pupil's name, for the file that is handed in.

use egui::Ui;
use pounce_ui::{self as ui, Look, msg};

use super::parts::{Button, Outcome, Step, buttons};

pub(super) fn show(ui: &mut Ui, name: &mut String) -> Step {
    ui::heading(ui, msg::WHAT_IS_YOUR_NAME);
    ui::note(ui, msg::YOUR_NAME_NOTE);
    let field = ui.add(ui::text_box(name).hint_text(msg::NAME.text()).desired_width(f32::INFINITY));
    if name.is_empty() {
        ui::keep_focus(ui.ctx(), field.id);
    }
    match buttons(ui, msg::HAND_IN, Look::PRIMARY, !name.trim().is_empty(), &[msg::CANCEL]) {
        Some(Button::Main) => Step::Then(Outcome::HandIn(Some(name.trim().to_owned()))),
        Some(_) => Step::Close,
        None => Step::Stay,
    }
}
