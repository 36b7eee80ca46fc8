//! Opening, saving and leaving, and never losing changes on the way.

use std::path::{Path, PathBuf};

use pounce_blocks::{LessonCopy, Level, Opened, Problem, Project, tiled};
use pounce_player::files::{self, has_ending};
use pounce_player::word_warning;
use pounce_ui::{self as ui, msg};

use crate::autosave::{self, Sitting};
use crate::desk::Desk;
use crate::dialogs::{Dialog, Outcome};
use crate::document::OwnFile;
use crate::editor::{Editor, Page};
use crate::export::in_plain_blocks;
use crate::requests::{Leaving, PICTURE_ENDINGS, Purpose, Request, SOUND_ENDINGS, Shelf};
use crate::saving::{ExportKind, Exporting, Saved, Saving};
use crate::{assets, levels, new_project, opening};

/// Whether it is a lesson that was handed out, and that no pupil has saved yet.
fn is_handout(project: &Project) -> bool {
    project.has_copy(LessonCopy::Start) && !new_project::has_own_id(project)
}

impl Editor {
    /// Puts a project on the desk, in place of the one that was there.
    pub(crate) fn start(&mut self, project: Project, page: Page) {
        self.desk.backup.settle();
        self.desk.session.flush();
        self.desk = Desk::new(&self.host, project);
        self.exporting = None;
        self.dialog = None;
        self.panels = Default::default();
        self.page = page;
    }

    /// Opens a bundled game and starts it, so that there is something to see.
    pub fn start_game(&mut self, project: Project, fills_window: bool) {
        self.start(project, if fills_window { Page::Theatre } else { Page::Desk });
        self.desk.session.green_flag();
    }

    /// Shows a project that has been read from `path`, or a bundled one.
    pub fn show_opened(&mut self, opened: Opened, path: Option<&Path>) {
        // A handout takes the screen's language, as a lesson from the gallery does.
        let is_handout = is_handout(&opened.value);
        self.start(if is_handout { opened.value.translated(ui::language()) } else { opened.value }, Page::Desk);
        if let Some(path) = path {
            self.note_opened(&self.host.storage().absolute(path));
        }
        let vm = &self.desk.session.vm;
        let damaged = vm.warnings().iter().map(|warning| word_warning(vm.project(), warning));
        self.dialog = Dialog::repairs(opened.warnings.iter().map(ui::say).chain(damaged).collect());
    }

    fn note_opened(&mut self, path: &Path) {
        let path = if has_ending(path, &["toml"]) { path.parent().unwrap_or(path) } else { path };
        self.note_file(path);
        // Save never overwrites a Scratch file or a lone script, as neither can hold all that the project may
        // become, nor a file with pieces missing, which may yet be mended.
        let storage = self.host.storage();
        let is_own_folder = storage.is_folder(path) && self.host.has_folders();
        // A class may share one copy of a handout.
        let is_handout = is_handout(self.project());
        if !is_handout && (is_own_folder || (has_ending(path, &["pounce"]) && !self.project().has_missing_assets())) {
            self.desk.document.file =
                OwnFile { path: Some(path.to_owned()), fingerprint: files::fingerprint(storage, path) };
        }
    }

    fn note_file(&mut self, path: &Path) {
        if !self.host.has_folders() {
            return;
        }
        self.preferences.note_file(path);
        if let Some(folder) = path.parent() {
            self.folder = folder.to_owned();
        }
    }

    /// Asks about the work of an editor that did not close properly.
    pub fn offer_lost_work(&mut self) {
        let mut lost = autosave::sittings(&*self.host);
        lost.retain(|sitting| sitting.was_cut_off(self.host.storage()));
        if !lost.is_empty() {
            self.dialog = Some(Dialog::Recover(lost));
        }
    }

    /// Asks first, if there are changes.
    pub(crate) fn ask_to_leave(&mut self, leaving: Leaving) {
        match &mut self.saving {
            Some(saving) => saving.leaving = Some(leaving),
            None if self.desk.document.has_changes() => self.dialog = Some(Dialog::Unsaved(leaving)),
            None => self.leave(leaving),
        }
    }

    fn leave(&mut self, leaving: Leaving) {
        let storage = self.host.storage();
        let opened = match leaving {
            Leaving::Quit => {
                self.desk.backup.settle();
                return self.is_finished = true;
            }
            Leaving::Gallery => {
                self.marks = None;
                return self.start(pounce_projects::starter(), Page::Gallery);
            }
            Leaving::New(starter) => return self.start(new_project::make(&*self.host, starter.as_deref()), Page::Desk),
            Leaving::Made(project) => return self.start(*project, Page::Desk),
            Leaving::Bundled(name) => {
                return opening::from_gallery(&name).into_iter().for_each(|project| self.start(project, Page::Desk));
            }
            Leaving::Verdict(lesson, project, check) => return self.show_verdict(&lesson, &project, check),
            Leaving::Open(path) => opening::open(storage, &path).map(|opened| self.show_opened(opened, Some(&path))),
            Leaving::Version(version, file) => self.open_version(&version, file),
        };
        if let Err(problem) = opened {
            self.dialog = Some(Dialog::problem(msg::COULD_NOT_OPEN, &problem));
        }
    }

    /// It is in no file yet. Saving over the user's own asks first if that has changed since the version's sitting.
    fn open_version(&mut self, version: &Path, file: OwnFile) -> Result<(), Problem> {
        self.show_opened(files::open(self.host.storage(), version)?, None);
        self.desk.document.note_recovered(file);
        self.desk.back_up();
        Ok(())
    }

    fn recover(&mut self, sitting: Sitting) {
        if !sitting.versions.iter().any(|(_, file)| self.open_version(file, sitting.own_file()).is_ok()) {
            self.dialog = Some(Dialog::Message { title: msg::COULD_NOT_OPEN, lines: vec![msg::COPIES_DAMAGED.text()] });
        } else if let Some(autosave) = &self.desk.backup.autosave {
            autosave.take_over(sitting);
        }
    }

    fn import_map(&mut self, path: &Path) {
        match tiled::Map::open(path, &|file| self.host.storage().read(file)) {
            Ok(map) if !map.says_what_is_solid() && map.layer_names().next().is_some() => {
                self.dialog = Some(Dialog::solid_layers(map));
            }
            read => self.add_level(read.and_then(|map| map.level(&map.solid_layers()))),
        }
    }

    fn add_level(&mut self, read: Result<Opened<Level>, Problem>) {
        match read {
            Ok(opened) => {
                levels::add(&mut self.desk, opened.value);
                self.desk.ask(Request::Repairs(opened.warnings));
            }
            Err(problem) => self.dialog = Some(Dialog::problem(msg::COULD_NOT_ADD, &problem)),
        }
    }

    pub(crate) fn carry_out(&mut self, outcome: Outcome) {
        match outcome {
            Outcome::Leave(leaving) => self.leave(leaving),
            Outcome::Ask(leaving) => self.ask_to_leave(leaving),
            Outcome::Open(path) => self.ask_to_leave(Leaving::Open(path)),
            Outcome::Choose(purpose) => self.desk.ask(Request::Files(purpose)),
            Outcome::Import(shelf, path) => {
                if let Err(problem) = assets::import(&mut self.desk, shelf, &path) {
                    self.dialog = Some(Dialog::problem(msg::COULD_NOT_ADD, &problem));
                }
            }
            Outcome::ImportList { owner, name, path } => {
                if let Err(problem) = crate::list_files::import(&mut self.desk, owner, &name, &path) {
                    self.dialog = Some(Dialog::problem(msg::COULD_NOT_ADD, &problem));
                }
            }
            Outcome::ImportMap(path) => self.import_map(&path),
            Outcome::AddLevel(read) => self.add_level(*read),
            Outcome::Write(path, bytes) => match self.host.storage().write(&path, &bytes) {
                Ok(()) => self.desk.tell(msg::saved_file(path.display().to_string())),
                Err(problem) => self.dialog = Some(Dialog::problem(msg::IT_WAS_NOT_SAVED, &problem)),
            },
            Outcome::Mark(folder) => self.dialog = Some(Dialog::class(&self.desk, folder)),
            Outcome::OpenPlain => self.open_plain(),
            Outcome::Export(kind) => self.export(kind),
            Outcome::HandIn(name) => self.hand_in(name),
            Outcome::Recover(sitting) => self.recover(sitting),
            Outcome::Save(Some(path), leaving) => self.save(path, false, leaving),
            Outcome::Save(None, leaving) => self.save_in_place(true, leaving),
            Outcome::Overwrite(leaving) => self.save_in_place(false, leaving),
        }
    }

    /// A file dropped on the window is added to the project if it can be, and otherwise opened.
    pub(crate) fn take_dropped(&mut self, path: PathBuf) {
        let shelves =
            [(Shelf::Sprites, &["sprite3"][..]), (Shelf::Costumes, &PICTURE_ENDINGS), (Shelf::Sounds, &SOUND_ENDINGS)];
        self.carry_out(match shelves.into_iter().find(|(_, endings)| has_ending(&path, endings)) {
            _ if self.page != Page::Desk => Outcome::Open(path),
            Some((shelf, _)) => Outcome::Import(shelf, path),
            None if has_ending(&path, &tiled::ENDINGS) => Outcome::ImportMap(path),
            None => Outcome::Open(path),
        });
    }

    fn save_in_place(&mut self, looks_first: bool, leaving: Option<Leaving>) {
        match self.desk.document.file.path.clone() {
            Some(path) => self.save(path, looks_first, leaving),
            None => self.desk.ask(Request::Files(Purpose::Save(leaving))),
        }
    }

    fn save(&mut self, path: PathBuf, looks_first: bool, leaving: Option<Leaving>) {
        let desk = &mut self.desk;
        if self.saving.is_some() {
            return desk.tell(msg::STILL_SAVING);
        }
        if new_project::is_untitled(desk.project())
            && let Some(stem) = path.file_stem()
        {
            desk.name_project(&stem.to_string_lossy());
        }
        // What came from the gallery or from another kind of file now becomes a project of its own.
        if desk.document.file.path.is_none() && !new_project::has_own_id(desk.project()) {
            desk.change_id(&new_project::fresh_id(&*self.host));
        }
        desk.session.catch_up();
        self.saving = Some(Saving::start(desk, path, looks_first, leaving));
    }

    pub(crate) fn follow_saving(&mut self, context: &egui::Context) {
        let Some(mut saving) = self.saving.take() else { return };
        match saving.follow(context) {
            Some(saved) => self.finish_saving(saving, saved),
            None => self.saving = Some(saving),
        }
    }

    /// Waits for a save that is under way, and does not then leave.
    pub(crate) fn wait_for_saving(&mut self) {
        if let Some(mut saving) = self.saving.take() {
            let saved = saving.wait();
            saving.leaving = None;
            self.finish_saving(saving, saved);
        }
    }

    fn finish_saving(&mut self, Saving { path, project, leaving, .. }: Saving, saved: Saved) {
        let (fingerprint, standing) = match saved {
            Saved::Done(fingerprint, standing) => (fingerprint, standing),
            Saved::ChangedElsewhere => return self.dialog = Some(Dialog::ChangedElsewhere(leaving)),
            Saved::Failed(problem) => return self.dialog = Some(Dialog::problem(msg::SAVE_FAILED, &problem)),
        };
        self.note_file(&path);
        let news = msg::saved_file(path.file_name().unwrap_or_default().to_string_lossy());
        self.desk.document.note_saved(project, OwnFile { path: Some(path), fingerprint });
        if let Ok(standing) = &standing {
            self.desk.backup.standing = Some(standing.clone());
        }
        self.desk.back_up();
        if let Err(problem) = standing {
            return self.dialog = Some(Dialog::problem(msg::VALUES_NOT_SAVED, &problem));
        }
        self.desk.tell(news);
        if let Some(leaving) = leaving {
            self.ask_to_leave(leaving);
        }
    }

    fn open_plain(&mut self) {
        match in_plain_blocks(self.project()) {
            Ok(Opened { value: plain, .. }) => {
                let name = msg::in_plain_blocks(&plain.name);
                self.ask_to_leave(Leaving::Made(Box::new(Project {
                    name,
                    id: new_project::fresh_id(&*self.host),
                    pages: Vec::new(),
                    ..plain
                })));
            }
            Err(refusal) => self.dialog = Some(Dialog::Refused(msg::CANNOT_BE_PLAIN, refusal)),
        }
    }

    /// The file is made first, so that a refusal or a difference is told before a name is asked for.
    pub(crate) fn export(&mut self, kind: ExportKind) {
        self.desk.session.catch_up();
        self.exporting = Some(Exporting::start(&self.desk, kind));
    }

    pub(crate) fn follow_exporting(&mut self, context: &egui::Context) {
        if self.dialog.is_some() {
            return;
        }
        let Some(exporting) = &mut self.exporting else { return };
        let Some(export) = exporting.follow(context) else { return };
        let title = ui::own(&self.desk.project().name);
        let (stem, ending, refusal) = match &exporting.kind {
            ExportKind::Scratch => (title, "sb3", msg::CANNOT_EXPORT),
            ExportKind::Page | ExportKind::PupilsPage => (title, "html", msg::CANNOT_SHARE),
            ExportKind::PupilsFile => (msg::for_pupils(title), "pounce", msg::SAVE_FAILED),
            ExportKind::HandIn(pupil) => (format!("{pupil} - {title}"), "pounce", msg::SAVE_FAILED),
        };
        let is_game_page = matches!(exporting.kind, ExportKind::Page);
        self.exporting = None;
        match export {
            Ok(export) => {
                let bytes = export.bytes.into();
                let purpose =
                    if is_game_page { Purpose::Share(stem, bytes) } else { Purpose::Write(stem, ending, bytes) };
                if export.differences.is_empty() {
                    self.desk.ask(Request::Files(purpose));
                } else {
                    self.dialog = Some(Dialog::Differences(export.differences, purpose));
                }
            }
            Err(obstacles) => self.dialog = Some(Dialog::Refused(refusal, obstacles)),
        }
        context.request_repaint();
    }
}
