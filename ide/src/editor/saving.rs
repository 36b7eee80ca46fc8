//! Saving and exporting, on another thread, so that a large project or a slow disk never holds up the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pounce_blocks::{FileError, Opened, Project, Standing};

use super::Editor;
use super::desk::is_untitled;
use super::dialogs::{Dialog, Leaving};
use crate::autosave::OwnFile;
use crate::identity;
use crate::job::Job;

/// Most saves are over within this, and so within the frame that began them.
const PATIENCE: Duration = Duration::from_millis(60);
const FAULT: &str = "Something went wrong inside Pounce.";

enum Saved {
    /// With the file's new fingerprint, and the values that were saved or why they could not be.
    Done(Option<u64>, Result<Arc<Standing>, String>),
    ChangedElsewhere,
    Failed(FileError),
}

pub struct Saving {
    job: Job<Saved>,
    path: PathBuf,
    project: Project,
    patience: Duration,
    pub leaving: Option<Leaving>,
}

/// An `.sb3` file that is being made.
pub type Exporting = Job<Result<Opened<Vec<u8>>, String>>;

/// Values that a run has grown past the limits must not keep the blocks from being saved. Then `older` is.
fn write(project: &Project, standing: Result<Arc<Standing>, String>, older: &Project, path: &Path) -> Saved {
    let standing = standing.and_then(|standing| {
        pounce_blocks::save(&standing.onto(project), path).map_err(|error| error.cause)?;
        Ok(standing)
    });
    if standing.is_err()
        && let Err(error) = pounce_blocks::save(older, path)
    {
        return Saved::Failed(error);
    }
    Saved::Done(pounce_blocks::fingerprint(path), standing)
}

impl Editor {
    /// Saves the sprites and variables as they stand, as Scratch does. If it `looks_first`, it stops at a file that
    /// something else has changed.
    pub(super) fn save(&mut self, path: PathBuf, looks_first: bool, leaving: Option<Leaving>) {
        let desk = &mut self.desk;
        if self.saving.is_some() {
            return desk.tell("Still saving. Try again in a moment.");
        } else if let Some(stem) = path.file_stem().filter(|_| is_untitled(&desk.project().name)) {
            desk.name_project(&stem.to_string_lossy());
        }
        // What came from the gallery or from another kind of file now becomes a project of its own.
        if desk.file.path.is_none() && !identity::is_random(&desk.project().id) {
            desk.give_fresh_id();
        }
        desk.session.catch_up();
        let (project, standing, older) = (desk.project().clone(), desk.capture(), desk.with_last_values());
        let (declared, file, known) = (project.clone(), path.clone(), desk.file.fingerprint);
        let job = Job::start(move |result, _| {
            let has_changed = looks_first && pounce_blocks::fingerprint(&file).is_some_and(|now| Some(now) != known);
            let _ = result.send(if has_changed {
                Saved::ChangedElsewhere
            } else {
                write(&declared, standing, &older, &file)
            });
        });
        self.saving = Some(Saving { job, path, project, patience: desk.session.clock.patience(PATIENCE), leaving });
    }

    pub(super) fn follow_saving(&mut self, context: &egui::Context) {
        let Some(saving) = &mut self.saving else { return };
        let saved = saving.job.next(context, std::mem::take(&mut saving.patience));
        if let Some(saving) = self.saving.take_if(|saving| saved.is_some() || saving.job.is_over()) {
            self.finish_saving(saving, saved);
        }
    }

    /// Waits for a save that is under way, and does not then leave.
    pub(super) fn wait_for_saving(&mut self) {
        if let Some(mut saving) = self.saving.take() {
            let saved = saving.job.wait(Duration::MAX);
            self.finish_saving(Saving { leaving: None, ..saving }, saved);
        }
    }

    fn finish_saving(&mut self, Saving { path, project, leaving, .. }: Saving, saved: Option<Saved>) {
        let failed = |cause: String| Some(Dialog::problem("It was not saved, but your work is still here", cause));
        match saved {
            Some(Saved::Done(fingerprint, standing)) => {
                let news = format!("Saved {}", path.file_name().unwrap_or_default().to_string_lossy());
                self.desk.folder = path.parent().map_or(self.desk.folder.clone(), Path::to_owned);
                self.preferences.note_file(&path);
                self.desk.note_saved(project, standing.clone().ok(), OwnFile { path: Some(path), fingerprint });
                match standing {
                    Ok(_) => {
                        self.desk.tell(news);
                        leaving.into_iter().for_each(|leaving| self.ask_to_leave(leaving));
                    }
                    Err(cause) => {
                        let title = "Your blocks are saved, but not the newest values of your variables and lists";
                        self.desk.dialog = Some(Dialog::problem(title, cause));
                    }
                }
            }
            Some(Saved::ChangedElsewhere) => self.desk.dialog = Some(Dialog::ChangedElsewhere(leaving)),
            Some(Saved::Failed(error)) => self.desk.dialog = failed(error.to_string()),
            None => self.desk.dialog = failed(FAULT.into()),
        }
    }

    /// The file is made first, so that a refusal or a difference is told before a name is asked for.
    pub(super) fn export(&mut self) {
        self.desk.session.catch_up();
        let project = self.desk.capture().map(|standing| standing.onto(self.desk.project()));
        self.exporting = Some(Job::start(move |result, _| {
            let _ = result.send(project.and_then(|project| crate::export::for_scratch(&project)));
        }));
    }

    pub(super) fn follow_exporting(&mut self, context: &egui::Context) {
        let Some(job) = self.exporting.as_mut().filter(|_| self.desk.dialog.is_none()) else { return };
        let export = job.next(context, self.desk.session.clock.patience(Duration::ZERO));
        if self.exporting.take_if(|job| export.is_some() || job.is_over()).is_some() {
            self.desk.dialog = Some(match export.unwrap_or_else(|| Err(FAULT.into())) {
                Ok(export) => Dialog::export(export, &self.desk),
                Err(cause) => Dialog::problem("This cannot go to Scratch", cause),
            });
        }
    }
}
