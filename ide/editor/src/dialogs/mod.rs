//! Dialogs. One is open at a time, and each returns what follows it.

mod backpack;
mod class;
mod controls;
mod files;
mod inside;
mod lesson;
mod library;
mod make_block;
mod naming;
mod parts;
mod pupil;
mod purpose;
mod refused;
mod settings;
mod slice;
mod solid_layers;
mod starters;
mod transfer;
mod versions;

use std::path::{Path, PathBuf};

use egui::{Color32, Context, Key, Ui};
pub use parts::Outcome;
use parts::{Button, Step, buttons, problem_line};
use pounce_blocks::{Level, tiled};
use pounce_ui::{self as ui, Look, Message, msg};
use serde::Serialize;

use crate::code::Code;
use crate::desk::Desk;
use crate::problem::AssetProblem;
use crate::requests::{Deletion, Leaving, Purpose, Request};

pub enum Dialog {
    Name(naming::NameDialog),
    Block(make_block::BlockDialog),
    Files(files::FileDialog),
    Transfer(transfer::TransferDialog),
    /// With the player whose pad is shown.
    Controls(usize),
    Library(library::LibraryDialog),
    Backpack(backpack::BackpackDialog),
    Slice(slice::SliceDialog),
    Inside(Box<inside::InsideDialog>),
    Versions(Box<versions::VersionsDialog>),
    Class(Box<class::ClassDialog>),
    Lesson(Box<lesson::LessonDialog>),
    /// With the name that is being typed.
    Pupil(String),
    Starters(starters::Starters),
    SolidLayers(Box<solid_layers::SolidLayersDialog>),
    /// What will be different in Scratch, and the choice of a file that follows.
    Differences(Vec<AssetProblem>, Purpose),
    Refused(Message, pounce_blocks::lower::Refusal),
    Recover(Vec<crate::autosave::Sitting>),
    PasteLevel(String),
    ChangedElsewhere(Option<Leaving>),
    Settings,
    Delete(Deletion),
    Unsaved(Leaving),
    Message {
        title: Message,
        lines: Vec<String>,
    },
}

impl Dialog {
    /// File dialogs start in `folder`.
    pub fn for_request(request: Request, desk: &mut Desk, folder: &Path) -> Option<Self> {
        Some(match request {
            Request::Name(naming, text) => Self::Name(naming::NameDialog::new(naming, &text)),
            Request::Block(definition) => Self::Block(make_block::BlockDialog::new(
                definition.as_ref().map(|(id, signature)| (*id, &**signature)),
            )),
            Request::Files(purpose) if !desk.host().has_folders() => {
                Self::Transfer(transfer::TransferDialog::new(purpose, desk))
            }
            Request::Controls => Self::Controls(0),
            Request::Files(purpose) => Self::Files(files::FileDialog::new(purpose, desk, folder)),
            Request::Library(shelf) => Self::Library(library::LibraryDialog::new(shelf)),
            Request::Backpack => Self::Backpack(backpack::BackpackDialog::new(desk)),
            Request::ExportList { owner, name } => {
                let purpose = crate::list_files::export(desk, owner, &name);
                return Self::for_request(Request::Files(purpose), desk, folder);
            }
            Request::Backdrops => Self::Library(library::LibraryDialog::backdrops()),
            Request::Slice(index, costume) => Self::Slice(slice::SliceDialog::new(index, &costume)),
            Request::Inside(inside) => Self::Inside(Box::new(inside::InsideDialog::new(*inside))),
            Request::PasteLevel(text) => Self::PasteLevel(text),
            Request::Delete(deletion) => Self::Delete(deletion),
            Request::Repairs(problems) => return Self::repairs(problems.iter().map(ui::say).collect()),
        })
    }

    pub fn versions(desk: &Desk) -> Self {
        Self::Versions(Box::new(versions::VersionsDialog::new(desk)))
    }

    pub fn class(desk: &Desk, folder: PathBuf) -> Self {
        Self::Class(Box::new(class::ClassDialog::start(desk, folder)))
    }

    pub fn lesson(desk: &mut Desk) -> Self {
        Self::Lesson(Box::new(lesson::LessonDialog::new(desk)))
    }

    pub fn starters() -> Self {
        Self::Starters(starters::Starters::new())
    }

    pub fn solid_layers(map: tiled::Map) -> Self {
        Self::SolidLayers(Box::new(solid_layers::SolidLayersDialog::new(map)))
    }

    pub fn problem(title: Message, problem: &impl Serialize) -> Self {
        Self::Message { title, lines: vec![ui::say(problem)] }
    }

    /// What was repaired or left out in opening a file, if anything.
    pub fn repairs(lines: Vec<String>) -> Option<Self> {
        (!lines.is_empty()).then(|| Self::Message { title: msg::OPENED_WITH_REPAIRS, lines })
    }

    fn contents(&mut self, ui: &mut Ui, desk: &mut Desk, code: &mut Code) -> Step {
        ui.set_width(380.0);
        match self {
            Self::Name(dialog) => dialog.show(ui, desk, code),
            Self::Block(dialog) => dialog.show(ui, desk),
            Self::Files(dialog) => dialog.show(ui),
            Self::Transfer(dialog) => dialog.show(ui),
            Self::Controls(player) => controls::show(ui, desk, player),
            Self::Library(dialog) => dialog.show(ui, desk),
            Self::Backpack(dialog) => dialog.show(ui, desk),
            Self::Inside(dialog) => dialog.show(ui, desk),
            Self::Slice(dialog) => dialog.show(ui, desk),
            Self::Versions(dialog) => dialog.show(ui, desk),
            Self::Class(dialog) => dialog.show(ui),
            Self::Lesson(dialog) => dialog.show(ui, desk),
            Self::Pupil(name) => pupil::show(ui, name),
            Self::Starters(dialog) => dialog.show(ui),
            Self::SolidLayers(dialog) => dialog.show(ui),
            Self::Differences(lines, purpose) => {
                list(ui, msg::DIFFERENCES_TITLE, lines.iter().map(|line| format!("• {}", ui::explain(line))));
                match buttons(ui, msg::EXPORT_ANYWAY, Look::PRIMARY, true, &[msg::CANCEL]) {
                    Some(Button::Main) => Step::Then(Outcome::Choose(purpose.clone())),
                    Some(_) => Step::Close,
                    None => Step::Stay,
                }
            }
            Self::Refused(title, refusal) => refused::show(ui, desk, *title, refusal),
            Self::Recover(lost) => versions::recover(ui, &**desk.host(), lost),
            Self::PasteLevel(text) => paste_level(ui, desk, text),
            Self::ChangedElsewhere(leaving) => {
                ui.set_width(460.0);
                ui::heading(ui, msg::THE_FILE_HAS_CHANGED);
                ui.label(msg::CHANGED_ELSEWHERE.text());
                match buttons(ui, msg::SAVE_A_COPY, Look::PRIMARY, true, &[msg::SAVE_OVER_IT, msg::CANCEL]) {
                    Some(Button::Main) => Step::Then(Outcome::Choose(Purpose::Save(leaving.clone()))),
                    Some(Button::Other(msg::CANCEL)) => Step::Close,
                    Some(_) => Step::Then(Outcome::Overwrite(leaving.clone())),
                    None => Step::Stay,
                }
            }
            Self::Settings => settings::show(ui, desk),
            Self::Delete(deletion) => confirm(ui, desk, deletion),
            Self::Unsaved(leaving) => {
                ui::heading(ui, msg::SAVE_YOUR_CHANGES);
                ui.label(msg::has_unsaved_changes(&desk.project().name));
                match buttons(ui, msg::SAVE, Look::PRIMARY, true, &[msg::DONT_SAVE, msg::CANCEL]) {
                    Some(Button::Main) => Step::Then(Outcome::Save(None, Some(leaving.clone()))),
                    Some(Button::Other(msg::CANCEL)) => Step::Close,
                    Some(_) => Step::Then(Outcome::Leave(leaving.clone())),
                    None => Step::Stay,
                }
            }
            Self::Message { title, lines } => {
                list(ui, *title, lines.iter().map(|line| line.replace('`', "\"")));
                buttons(ui, msg::OK, Look::PRIMARY, true, &[]).map_or(Step::Stay, |_| Step::Close)
            }
        }
    }
}

fn list(ui: &mut Ui, title: Message, lines: impl Iterator<Item = String>) {
    ui.set_width(520.0);
    ui::heading(ui, title);
    egui::ScrollArea::vertical().max_height(340.0).show(ui, |ui| {
        for line in lines.take(200) {
            ui.label(line);
        }
    });
}

fn confirm(ui: &mut Ui, desk: &mut Desk, deletion: &Deletion) -> Step {
    let (name, cost) = match deletion {
        Deletion::Name { name, uses, .. } => (name, msg::name_uses(uses)),
        Deletion::Sprite { name, uses, .. } => (name, msg::sprite_uses(uses)),
    };
    ui::heading(ui, msg::delete_title(name));
    ui.label(cost);
    let pressed = buttons(ui, msg::DELETE, Look::Solid(ui::DANGER), true, &[msg::CANCEL]);
    if pressed == Some(Button::Main) {
        match *deletion {
            Deletion::Name { owner, kind, .. } => desk.edit(|project| project.delete_name(owner, kind, name)),
            Deletion::Sprite { target, .. } => desk.delete_sprite(target),
        }
    }
    pressed.map_or(Step::Stay, |_| Step::Close)
}

fn paste_level(ui: &mut Ui, desk: &mut Desk, text: &mut String) -> Step {
    ui.set_width(520.0);
    ui::heading(ui, msg::PASTE_A_LEVEL);
    ui::note(ui, msg::PASTE_LEVEL_NOTE);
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
    problem_line(ui, if text.trim().is_empty() { None } else { problem.as_ref().map(ui::say) });
    match buttons(ui, msg::REPLACE_THIS_LEVEL, Look::PRIMARY, problem.is_none(), &[msg::ADD_NEW_LEVEL, msg::CANCEL]) {
        Some(Button::Other(msg::CANCEL)) => Step::Close,
        Some(pressed) => {
            if let Err(problem) = crate::levels::paste(desk, text, pressed == Button::Main) {
                desk.tell(ui::say(&problem));
            }
            Step::Close
        }
        None => Step::Stay,
    }
}

/// A dialog that has an outcome is left for the caller to take.
pub fn show(context: &Context, open: &mut Option<Dialog>, desk: &mut Desk, code: &mut Code) -> Option<Outcome> {
    let mut dialog = open.take()?;
    let frame = egui::Frame::popup(&context.global_style()).inner_margin(20).corner_radius(16);
    let modal = egui::Modal::new(egui::Id::unique(std::mem::discriminant(&dialog)))
        .frame(frame)
        .backdrop_color(Color32::from_rgba_unmultiplied(40, 28, 96, 110));
    let step = modal.show(context, |ui| dialog.contents(ui, desk, code)).inner;
    if !matches!(step, Step::Stay) {
        context.request_repaint();
    }
    match step {
        Step::Then(outcome) => {
            *open = Some(dialog);
            return Some(outcome);
        }
        Step::Stay if !context.input(|input| input.key_pressed(Key::Escape)) => *open = Some(dialog),
        _ => {}
    }
    None
}
