//! Opening, saving and leaving, and never losing changes on the way.

use std::path::{Path, PathBuf};

use pounce_blocks::{Opened, Project};

use super::code::Code;
use super::desk::Desk;
use super::dialogs::{Dialog, Leaving, Outcome, Purpose, Shelf};
use super::{Editor, Page, assets};
use crate::stage::{Session, Stage};

fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|ending| endings.iter().any(|wanted| ending.eq_ignore_ascii_case(wanted)))
}

pub(super) fn desk_for(project: Project, folder: PathBuf, is_live: bool) -> Desk {
    let session =
        if is_live { Session::live(&project, None, false) } else { Session::new(&project, Default::default()) };
    Desk::new(project, folder, session)
}

impl Editor {
    /// Puts a project on the desk, in place of the one that was there.
    pub(super) fn start(&mut self, project: Project, page: Page) {
        self.desk = desk_for(project, self.desk.folder.clone(), self.is_live);
        (self.code, self.levels, self.stage, self.notices, self.page) =
            (Code::new(), Default::default(), Stage::default(), Default::default(), page);
    }

    /// Shows a project that has been read from `path`, or a bundled one.
    pub fn show_opened(&mut self, opened: Opened, path: Option<&Path>) {
        self.start(opened.value, Page::Desk);
        let path = path.and_then(|path| std::path::absolute(path).ok());
        self.desk.folder = path.as_deref().and_then(Path::parent).map_or(self.desk.folder.clone(), Path::to_owned);
        // Save never overwrites a Scratch file or a lone script: neither can hold all that the project may become.
        self.desk.path = path.filter(|path| path.is_dir() || has_ending(path, &["pounce"]));
        let damaged = self.desk.session.vm.warnings().iter().map(|warning| warning.text.clone());
        self.desk.dialog = Dialog::repairs(opened.warnings.into_iter().chain(damaged).collect());
    }

    /// Asks first, if there are changes.
    pub(super) fn ask_to_leave(&mut self, leaving: Leaving) {
        if self.desk.has_changes() { self.desk.dialog = Some(Dialog::Unsaved(leaving)) } else { self.leave(leaving) }
    }

    fn leave(&mut self, leaving: Leaving) {
        match leaving {
            Leaving::Quit => self.is_finished = true,
            Leaving::Gallery => self.start(pounce_projects::starter(), Page::Gallery),
            Leaving::New => self.start(pounce_projects::starter(), Page::Desk),
            Leaving::Open(path) => match pounce_blocks::open(&path) {
                Ok(opened) => self.show_opened(opened, Some(&path)),
                Err(error) => self.desk.dialog = Some(Dialog::problem("That could not be opened", error)),
            },
        }
    }

    pub(super) fn carry_out(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Leave(leaving) => self.leave(leaving),
            Outcome::Open(path) => self.ask_to_leave(Leaving::Open(path)),
            Outcome::Import(shelf, path) => {
                if let Err(cause) = assets::import(&mut self.desk, shelf, &path) {
                    self.desk.dialog = Some(Dialog::problem("That could not be added", cause));
                }
            }
            Outcome::Save(path, leaving) => match path.or(self.desk.path.clone()) {
                Some(path) => self.save(&path, leaving),
                None => self.desk.dialog = Some(Dialog::files(Purpose::Save("pounce", leaving), &self.desk)),
            },
        }
    }

    fn save(&mut self, path: &Path, leaving: Option<Leaving>) {
        let (desk, name) = (&mut self.desk, path.file_name().unwrap_or_default().to_string_lossy());
        if let Some(stem) = path.file_stem().filter(|_| desk.project().name == pounce_projects::UNTITLED) {
            desk.name_project(&stem.to_string_lossy());
        }
        match desk.save_to(path, has_ending(path, &["sb3"])) {
            Ok(()) => {
                desk.tell(format!("Saved {name}"));
                leaving.into_iter().for_each(|leaving| self.leave(leaving));
            }
            Err(error) => desk.dialog = Some(Dialog::problem("It was not saved, but your work is still here", error)),
        }
    }

    /// A file dropped on the window is added to the project if it can be, and otherwise opened.
    pub(super) fn take_dropped(&mut self, path: PathBuf) {
        let shelves = [
            (Shelf::Sprites, &["sprite3"][..]),
            (Shelf::Costumes, &["svg", "png", "jpg", "jpeg"]),
            (Shelf::Sounds, &["wav", "mp3"]),
        ];
        let shelf = shelves.into_iter().find(|(_, endings)| self.page == Page::Desk && has_ending(&path, endings));
        self.carry_out(shelf.map_or(Outcome::Open(path.clone()), |(shelf, _)| Outcome::Import(shelf, path)));
    }
}
