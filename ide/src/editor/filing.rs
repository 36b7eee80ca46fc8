//! Opening and leaving, and never losing changes on the way.

use std::path::{Path, PathBuf};

use pounce_blocks::{Opened, Project};

use super::desk::Desk;
use super::dialogs::{Dialog, Leaving, Outcome, Purpose, Shelf};
use super::{Editor, Page, assets, levels, newcomer};
use crate::autosave::{self, Autosave, OwnFile};
use crate::cli::has_ending;
use crate::stage::Session;
use crate::tiled;

pub(super) fn desk_for(project: Project, folder: PathBuf, is_live: bool) -> Desk {
    let mut session =
        if is_live { Session::live(&project, None, false) } else { Session::new(&project, Default::default()) };
    session.keep_history();
    Desk::new(project, folder, session)
}

impl Editor {
    /// Puts a project on the desk, in place of the one that was there.
    pub(super) fn start(&mut self, project: Project, page: Page) {
        self.desk.autosave.iter().for_each(Autosave::settle);
        self.exporting = None;
        self.desk = desk_for(project.clone(), self.desk.folder.clone(), self.is_live);
        if let Some(home) = &self.home {
            self.desk.session.keep_values_in(home);
        }
        self.desk.autosave = self.home.as_deref().and_then(|home| Autosave::start(home, project));
        (self.panels, self.page) = (Default::default(), page);
    }

    /// Shows a project that has been read from `path`, or a bundled one.
    pub fn show_opened(&mut self, opened: Opened, path: Option<&Path>) {
        self.start(opened.value, Page::Desk);
        let path = path.and_then(|path| std::path::absolute(path).ok());
        let path = path.map(|path| path.parent().filter(|_| has_ending(&path, &["toml"])).unwrap_or(&path).to_owned());
        path.iter().for_each(|path| self.preferences.note_file(path));
        self.desk.folder = path.as_deref().and_then(Path::parent).map_or(self.desk.folder.clone(), Path::to_owned);
        // Save never overwrites a Scratch file or a lone script, as neither can hold all that the project may
        // become, nor a file with pieces missing, which may yet be mended.
        let is_damaged = self.desk.project().has_missing_assets();
        let path = path.filter(|path| path.is_dir() || (has_ending(path, &["pounce"]) && !is_damaged));
        self.desk.file = OwnFile { fingerprint: path.as_deref().and_then(pounce_blocks::fingerprint), path };
        let damaged = self.desk.session.vm.warnings().iter().map(|warning| warning.text.clone());
        self.desk.dialog = Dialog::repairs(opened.warnings.into_iter().chain(damaged).collect());
    }

    /// Asks about the work of an editor that did not close properly.
    pub fn offer_lost_work(&mut self) {
        let lost: Vec<_> = self
            .home
            .iter()
            .flat_map(|home| autosave::sittings(home))
            .filter(|sitting| sitting.was_cut_off())
            .collect();
        if !lost.is_empty() {
            self.desk.dialog = Some(Dialog::Recover(lost));
        }
    }

    /// Asks first, if there are changes.
    pub(super) fn ask_to_leave(&mut self, leaving: Leaving) {
        match &mut self.saving {
            Some(saving) => saving.leaving = Some(leaving),
            None if self.desk.has_changes() => self.desk.dialog = Some(Dialog::Unsaved(leaving)),
            None => self.leave(leaving),
        }
    }

    fn leave(&mut self, leaving: Leaving) {
        let opened = match leaving {
            Leaving::Quit => {
                self.desk.autosave.iter().for_each(Autosave::settle);
                return self.is_finished = true;
            }
            Leaving::Gallery => return self.start(pounce_projects::starter(), Page::Gallery),
            Leaving::New(starter) => return self.start(newcomer::project(starter.as_deref()), Page::Desk),
            Leaving::Bundled(name) => crate::cli::open(Path::new(&name)).map(|opened| self.show_opened(opened, None)),
            Leaving::Open(path) => crate::cli::open(&path).map(|opened| self.show_opened(opened, Some(&path))),
            Leaving::Version(version, file) => self.open_version(&version, file),
        };
        if let Err(error) = opened {
            self.desk.dialog = Some(Dialog::problem("That could not be opened", error));
        }
    }

    /// It is in no file yet. Saving over the user's own asks first if that has changed since the version's sitting.
    fn open_version(&mut self, version: &Path, file: OwnFile) -> anyhow::Result<()> {
        self.show_opened(pounce_blocks::open(version)?, None);
        self.desk.file = file;
        self.desk.note_unsaved();
        Ok(())
    }

    pub(super) fn carry_out(&mut self, outcome: Outcome) {
        let desk = &mut self.desk;
        match outcome {
            Outcome::Leave(leaving) => self.leave(leaving),
            Outcome::Ask(leaving) => self.ask_to_leave(leaving),
            Outcome::Open(path) => self.ask_to_leave(Leaving::Open(path)),
            Outcome::Import(shelf, path) => {
                if let Err(cause) = assets::import(desk, shelf, &path) {
                    desk.dialog = Some(Dialog::problem("That could not be added", cause));
                }
            }
            Outcome::ImportMap(path) => match tiled::Map::open(&path) {
                Ok(map) if !map.says_what_is_solid() && map.layer_names().next().is_some() => {
                    desk.dialog = Some(Dialog::solid_layers(map))
                }
                read => {
                    self.carry_out(Outcome::AddLevel(read.and_then(|map| map.level(&map.solid_layers())).map(Box::new)))
                }
            },
            Outcome::AddLevel(Ok(opened)) => {
                levels::add(desk, opened.value);
                desk.dialog = Dialog::repairs(opened.warnings);
            }
            Outcome::AddLevel(Err(cause)) => desk.dialog = Some(Dialog::problem("That could not be added", cause)),
            Outcome::Write(path, bytes) => match pounce_blocks::replace_file(&path, &bytes) {
                Ok(()) => desk.tell(format!("Saved {}", path.display())),
                Err(error) => desk.dialog = Some(Dialog::problem("It was not saved", error)),
            },
            Outcome::Mark(folder) => desk.dialog = Some(Dialog::class(desk, folder)),
            Outcome::Recover(sitting) => {
                match sitting
                    .versions
                    .iter()
                    .map(|(_, file)| self.open_version(file, sitting.own_file()))
                    .find(Result::is_ok)
                {
                    // The old sitting is let go only once the new one has the work.
                    Some(_) => self.desk.autosave.iter().for_each(|autosave| autosave.take_over(sitting.clone())),
                    None => {
                        self.desk.dialog = Some(Dialog::problem("That could not be opened", "the copies are damaged"))
                    }
                }
            }
            Outcome::Save(Some(path), leaving) => self.save(path, false, leaving),
            Outcome::Save(None, leaving) | Outcome::Overwrite(leaving) if desk.file.path.is_none() => {
                desk.dialog = Some(Dialog::files(Purpose::Save(leaving), desk))
            }
            Outcome::Save(None, leaving) => self.save(self.desk.file.path.clone().unwrap_or_default(), true, leaving),
            Outcome::Overwrite(leaving) => self.save(self.desk.file.path.clone().unwrap_or_default(), false, leaving),
        }
    }

    /// A file dropped on the window is added to the project if it can be, and otherwise opened.
    pub(super) fn take_dropped(&mut self, path: PathBuf) {
        let shelves = [
            (Shelf::Sprites, &["sprite3"][..]),
            (Shelf::Costumes, &assets::PICTURE_ENDINGS),
            (Shelf::Sounds, &assets::SOUND_ENDINGS),
        ];
        self.carry_out(match shelves.into_iter().find(|(_, endings)| has_ending(&path, endings)) {
            _ if self.page != Page::Desk => Outcome::Open(path),
            Some((shelf, _)) => Outcome::Import(shelf, path),
            None if has_ending(&path, &tiled::ENDINGS) => Outcome::ImportMap(path),
            None => Outcome::Open(path),
        });
    }
}
