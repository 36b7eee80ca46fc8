//! Dialogs. One is open at a time, and each returns what follows it.

mod class;
mod files;
mod library;
mod make_block;
mod naming;
mod settings;
mod slice;
mod solid_layers;
mod starters;
mod versions;

use std::path::PathBuf;

use egui::{Color32, Context, Key, Ui};
pub use files::Purpose;
pub use library::Shelf;
pub use naming::{Naming, choice_actions};
use pounce_blocks::{BlockId, Level, NameKind, Opened, Signature};

use super::code::Code;
use super::desk::Desk;
use crate::ui::{self, Look};

/// Something that would put the open project away.
#[derive(Clone)]
pub enum Leaving {
    Quit,
    Gallery,
    /// From a starter, or else empty.
    New(Option<String>),
    Open(PathBuf),
    Bundled(String),
    /// A version from the autosave history, and the user's file that it belongs to.
    Version(PathBuf, crate::autosave::OwnFile),
}

/// What a dialog asks of the editor as it closes.
pub enum Outcome {
    Leave(Leaving),
    /// Save to a file, or else where the project came from, and then perhaps leave.
    Save(Option<PathBuf>, Option<Leaving>),
    Open(PathBuf),
    /// Save, though the file has been changed by something else.
    Overwrite(Option<Leaving>),
    Ask(Leaving),
    Import(Shelf, PathBuf),
    ImportMap(PathBuf),
    AddLevel(Result<Box<Opened<Level>>, String>),
    Write(PathBuf, std::sync::Arc<[u8]>),
    Mark(PathBuf),
    /// Bring back work that was cut off.
    Recover(crate::autosave::Sitting),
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
    Slice(slice::SliceDialog),
    Versions(versions::VersionsDialog),
    Class(class::ClassDialog),
    Starters(starters::Starters),
    SolidLayers(Box<solid_layers::SolidLayersDialog>),
    /// What will be different in Scratch, and the choice of a file that follows.
    Differences(Vec<String>, Purpose),
    Recover(Vec<crate::autosave::Sitting>),
    PasteLevel(String),
    ChangedElsewhere(Option<Leaving>),
    Settings,
    Confirm {
        title: String,
        text: String,
        question: Question,
    },
    Unsaved(Leaving),
    Message {
        title: String,
        lines: Vec<String>,
    },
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
    // Enter belongs to a button that has the keys, if one has.
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    let row = egui::Layout::right_to_left(egui::Align::Center);
    let pressed = ui.allocate_ui_with_layout(egui::vec2(ui.available_width(), 32.0), row, |ui| {
        let is_main = ui.add_enabled_ui(enabled, |ui| ui::button(ui, None, main, look)).inner.clicked()
            || (enabled && is_entered);
        others.iter().fold(is_main.then_some(MAIN), |pressed, other| {
            ui::button(ui, None, other, Look::Outline).clicked().then_some(*other).or(pressed)
        })
    });
    pressed.inner
}

const MAIN: &str = "main";
const CANCEL: &str = "Cancel";

fn problem_line(ui: &mut Ui, problem: Option<&str>) {
    ui.label(egui::RichText::new(ui::sentence(problem.unwrap_or(" "))).color(ui::DANGER).size(13.0));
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

    pub fn backdrops() -> Self {
        Self::Library(library::LibraryDialog::backdrops())
    }

    pub fn slice(index: usize, costume: &pounce_blocks::Costume) -> Self {
        Self::Slice(slice::SliceDialog::new(index, costume))
    }

    pub fn versions(home: &std::path::Path, desk: &Desk) -> Self {
        Self::Versions(versions::VersionsDialog::new(home, desk))
    }

    pub fn class(desk: &Desk, folder: PathBuf) -> Self {
        Self::Class(class::ClassDialog::start(desk.project(), folder, desk.session.clock))
    }

    pub fn starters() -> Self {
        Self::Starters(starters::Starters::new())
    }

    pub fn solid_layers(map: crate::tiled::Map) -> Self {
        Self::SolidLayers(Box::new(solid_layers::SolidLayersDialog::new(map)))
    }

    pub fn export(Opened { value: bytes, warnings }: Opened<Vec<u8>>, desk: &Desk) -> Self {
        let purpose = Purpose::Write(desk.project().name.clone(), "sb3", bytes.into());
        if warnings.is_empty() { Self::files(purpose, desk) } else { Self::Differences(warnings, purpose) }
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
            Self::Slice(dialog) => dialog.show(ui, desk),
            Self::Versions(dialog) => dialog.show(ui, desk),
            Self::Class(dialog) => dialog.show(ui),
            Self::Starters(dialog) => dialog.show(ui),
            Self::SolidLayers(dialog) => dialog.show(ui),
            Self::Differences(lines, purpose) => {
                list(
                    ui,
                    "It will be different in Scratch",
                    lines.iter().map(|line| format!("• {}", ui::sentence(line))),
                );
                match buttons(ui, "Export anyway", Look::PRIMARY, true, &[CANCEL]) {
                    Some(MAIN) => {
                        *self = Self::files(purpose.clone(), desk);
                        Step::Stay
                    }
                    Some(_) => Step::Close,
                    None => Step::Stay,
                }
            }
            Self::Recover(lost) => versions::recover(ui, lost),
            Self::PasteLevel(text) => paste_level(ui, desk, text),
            Self::ChangedElsewhere(leaving) => {
                ui.set_width(460.0);
                ui::heading(ui, "The file has changed");
                ui.label(ui::tr("Something else has changed this project's file since you opened it. Saving over it would lose those changes."));
                match buttons(ui, "Save a copy", Look::PRIMARY, true, &["Save over it", CANCEL]) {
                    Some(MAIN) => {
                        *self = Self::files(Purpose::Save(leaving.clone()), desk);
                        Step::Stay
                    }
                    Some(CANCEL) => Step::Close,
                    Some(_) => Step::Then(Outcome::Overwrite(leaving.clone())),
                    None => Step::Stay,
                }
            }
            Self::Settings => settings::show(ui, desk),
            Self::Confirm { title, text, question } => {
                ui::heading(ui, title);
                ui.label(ui::tr(text));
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
                ui::heading(ui, "Save your changes?");
                ui.label(ui::tr(&format!("{:?} has changes that are not saved yet.", desk.project().name)));
                match buttons(ui, "Save", Look::PRIMARY, true, &["Don't save", CANCEL]) {
                    Some(MAIN) => Step::Then(Outcome::Save(None, Some(leaving.clone()))),
                    Some(CANCEL) => Step::Close,
                    Some(_) => Step::Then(Outcome::Leave(leaving.clone())),
                    None => Step::Stay,
                }
            }
            Self::Message { title, lines } => {
                list(ui, title, lines.iter().map(|line| ui::tr(line).replace('`', "\"")));
                buttons(ui, "OK", Look::PRIMARY, true, &[]).map_or(Step::Stay, |_| Step::Close)
            }
        }
    }
}

fn list(ui: &mut Ui, title: &str, lines: impl Iterator<Item = String>) {
    ui.set_width(520.0);
    ui::heading(ui, title);
    egui::ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
        for line in lines.take(200) {
            ui.label(line);
        }
    });
}

fn paste_level(ui: &mut Ui, desk: &mut Desk, text: &mut String) -> Step {
    ui.set_width(520.0);
    ui::heading(ui, "Paste a level");
    ui::note(ui, "Rows of numbers, top row first. 0 is empty, and the brushes count from 1.");
    egui::ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
        let typed = ui.add(
            egui::TextEdit::multiline(text)
                .hint_text("[[0, 0, 1], [1, 1, 1]]")
                .desired_rows(8)
                .desired_width(f32::INFINITY),
        );
        if text.is_empty() {
            ui::keep_focus(ui.ctx(), typed.id);
        }
    });
    let problem = Level::read_array(text).err();
    problem_line(ui, problem.as_deref().filter(|_| !text.trim().is_empty()));
    match buttons(ui, "Replace this level", Look::PRIMARY, problem.is_none(), &["Add as a new level", CANCEL]) {
        Some(CANCEL) => Step::Close,
        Some(pressed) => {
            super::levels::paste(desk, text, pressed == MAIN).err().into_iter().for_each(|cause| desk.tell(cause));
            Step::Close
        }
        None => Step::Stay,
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
