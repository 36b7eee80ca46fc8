//! What dialogs share: their buttons, and the ways that they end.

use std::fmt::Display;
use std::path::PathBuf;

use egui::{Key, Ui};
use pounce_blocks::{Level, Opened, Problem};
use pounce_ui::{self as ui, Look, Message};

use crate::requests::{Leaving, Purpose, Shelf};

/// What a dialog asks of the editor as it closes.
pub enum Outcome {
    Leave(Leaving),
    /// Save to a file, or else where the project came from, and then perhaps leave.
    Save(Option<PathBuf>, Option<Leaving>),
    Open(PathBuf),
    /// Save, though the file has been changed by something else.
    Overwrite(Option<Leaving>),
    Ask(Leaving),
    Choose(Purpose),
    Import(Shelf, PathBuf),
    ImportMap(PathBuf),
    ImportList {
        owner: usize,
        name: String,
        path: PathBuf,
    },
    AddLevel(Box<Result<Opened<Level>, Problem>>),
    Write(PathBuf, std::sync::Arc<[u8]>),
    Mark(PathBuf),
    Export(crate::saving::ExportKind),
    /// Under this name, or else the one that was given before.
    HandIn(Option<String>),
    /// Open a copy of the project in which the engine is plain blocks.
    OpenPlain,
    /// Bring back work that was cut off.
    Recover(crate::autosave::Sitting),
}

/// How a frame of a dialog ends.
pub enum Step {
    Stay,
    Close,
    Then(Outcome),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Button {
    Main,
    Other(Message),
}

/// The row of buttons at a dialog's foot. Enter presses the main one.
pub fn buttons(ui: &mut Ui, main: Message, look: Look, enabled: bool, others: &[Message]) -> Option<Button> {
    ui.add_space(10.0);
    // Enter belongs to a button that has the keys, if one has.
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    let (row, mut pressed) = (egui::Layout::right_to_left(egui::Align::Center), None);
    ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 32.0), row, |ui| {
        let is_clicked = ui.add_enabled_ui(enabled, |ui| ui::button(ui, None, main, look)).inner.clicked();
        if is_clicked || (enabled && is_entered) {
            pressed = Some(Button::Main);
        }
        for &other in others {
            if ui::button(ui, None, other, Look::Outline).clicked() {
                pressed = Some(Button::Other(other));
            }
        }
    });
    pressed
}

/// It keeps its room while there is no problem, so that the dialog does not jump.
pub fn problem_line(ui: &mut Ui, problem: Option<impl Display>) {
    let text = problem.map_or(" ".to_owned(), ui::sentence);
    ui.label(egui::RichText::new(text).color(ui::DANGER).size(13.0));
}
