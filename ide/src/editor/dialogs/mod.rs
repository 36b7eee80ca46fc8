//! Dialogs. One is open at a time, and each returns what follows it.

mod files;
mod library;
mod make_block;
mod naming;
mod settings;

use std::path::PathBuf;

use egui::{Color32, Context, Key, Ui};
pub use files::Purpose;
pub use library::Shelf;
pub use naming::Naming;
use pounce_blocks::{BlockId, NameKind, Signature};

use super::code::Code;
use super::desk::Desk;
use crate::ui::{self, Look};

/// Something that would put the open project away.
#[derive(Clone)]
pub enum Leaving {
    Quit,
    Gallery,
    New,
    Open(PathBuf),
}

/// What a dialog asks of the editor as it closes.
pub enum Outcome {
    Leave(Leaving),
    /// Save to a file, or else where the project came from, and then perhaps leave.
    Save(Option<PathBuf>, Option<Leaving>),
    Open(PathBuf),
    Import(Shelf, PathBuf),
}

pub enum Question {
    DeleteName(usize, NameKind, String),
    DeleteSprite(usize),
}

pub enum Dialog {
    Name(naming::NameDialog),
    Block(make_block::BlockDialog),
    Files(files::FileDialog),
    Library(library::LibraryDialog),
    Settings,
    Confirm { title: String, text: String, question: Question },
    Unsaved(Leaving),
    Message { title: String, lines: Vec<String> },
}

/// How a frame of a dialog ends.
enum Step {
    Stay,
    Close,
    Then(Outcome),
}

/// The row of buttons at a dialog's foot. Enter presses the main one.
fn buttons(ui: &mut Ui, main: &str, look: Look, enabled: bool, others: &[&'static str]) -> Option<&'static str> {
    ui.add_space(10.0);
    let row = egui::Layout::right_to_left(egui::Align::Center);
    let pressed = ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 32.0), row, |ui| {
        let is_main = ui.add_enabled_ui(enabled, |ui| ui::button(ui, None, main, look)).inner.clicked()
            || (enabled && ui.input(|input| input.key_pressed(Key::Enter)));
        others.iter().fold(is_main.then_some(MAIN), |pressed, other| {
            ui::button(ui, None, other, Look::Outline).clicked().then_some(*other).or(pressed)
        })
    });
    pressed.inner
}

const MAIN: &str = "main";
const CANCEL: &str = "Cancel";

fn problem_line(ui: &mut Ui, problem: Option<&str>) {
    ui.label(egui::RichText::new(problem.unwrap_or(" ")).color(ui::DANGER).size(13.0));
}

impl Dialog {
    pub fn name(naming: Naming, text: &str) -> Self {
        Self::Name(naming::NameDialog::new(naming, text))
    }

    /// Makes a block, or edits the definition that is given.
    pub fn block(definition: Option<(BlockId, &std::sync::Arc<Signature>)>) -> Self {
        Self::Block(make_block::BlockDialog::new(definition.map(|(id, signature)| (id, &**signature))))
    }

    pub fn files(purpose: Purpose, desk: &Desk) -> Self {
        Self::Files(files::FileDialog::new(purpose, desk))
    }

    pub fn library(shelf: Shelf) -> Self {
        Self::Library(library::LibraryDialog::new(shelf))
    }

    pub fn problem(title: &str, cause: impl ToString) -> Self {
        Self::Message { title: title.into(), lines: vec![cause.to_string()] }
    }

    /// What was repaired or left out in opening a file, if anything.
    pub fn repairs(lines: Vec<String>) -> Option<Self> {
        (!lines.is_empty()).then(|| Self::Message { title: "It opened, with a few things to know".into(), lines })
    }

    fn contents(&mut self, ui: &mut Ui, desk: &mut Desk, code: &mut Code) -> Step {
        ui.set_width(380.0);
        match self {
            Self::Name(dialog) => dialog.show(ui, desk, code),
            Self::Block(dialog) => dialog.show(ui, desk),
            Self::Files(dialog) => dialog.show(ui),
            Self::Library(dialog) => dialog.show(ui, desk),
            Self::Settings => settings::show(ui, desk),
            Self::Confirm { title, text, question } => {
                ui.heading(&*title);
                ui.label(&*text);
                let pressed = buttons(ui, "Delete", Look::Solid(ui::DANGER), true, &[CANCEL]);
                match (pressed, &*question) {
                    (Some(MAIN), Question::DeleteName(owner, kind, name)) => {
                        desk.edit(|project| project.delete_name(*owner, *kind, name))
                    }
                    (Some(MAIN), Question::DeleteSprite(target)) => desk.delete_sprite(*target),
                    _ => {}
                }
                pressed.map_or(Step::Stay, |_| Step::Close)
            }
            Self::Unsaved(leaving) => {
                ui.heading("Save your changes?");
                ui.label(format!("\"{}\" has changes that are not saved yet.", desk.project().name));
                match buttons(ui, "Save", Look::PRIMARY, true, &["Don't save", CANCEL]) {
                    Some(MAIN) => Step::Then(Outcome::Save(None, Some(leaving.clone()))),
                    Some(CANCEL) => Step::Close,
                    Some(_) => Step::Then(Outcome::Leave(leaving.clone())),
                    None => Step::Stay,
                }
            }
            Self::Message { title, lines } => {
                ui.set_width(520.0);
                ui.heading(&*title);
                egui::ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
                    lines.iter().take(200).for_each(|line| {
                        ui.label(line.replace('`', "\""));
                    })
                });
                buttons(ui, "OK", Look::PRIMARY, true, &[]).map_or(Step::Stay, |_| Step::Close)
            }
        }
    }
}

pub fn show(context: &Context, desk: &mut Desk, code: &mut Code) -> Option<Outcome> {
    let mut dialog = desk.dialog.take()?;
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(20).corner_radius(16);
    let modal = egui::Modal::new(egui::Id::unique(std::mem::discriminant(&dialog)))
        .frame(frame)
        .backdrop_color(Color32::from_rgba_unmultiplied(40, 28, 96, 110));
    let step = modal.show(context, |ui| dialog.contents(ui, desk, code)).inner;
    if !matches!(step, Step::Stay) {
        context.request_repaint();
    }
    match step {
        Step::Then(outcome) => return Some(outcome),
        Step::Stay if !context.input(|input| input.key_pressed(Key::Escape)) => desk.dialog = Some(dialog),
        _ => {}
    }
    None
}
