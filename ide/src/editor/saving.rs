//! Saving, on another thread, so that a large project or a slow disk never holds up the window.

use std::path::PathBuf;
use std::time::Duration;

use pounce_blocks::{FileError, Project};

use super::Editor;
use super::desk::is_untitled;
use super::dialogs::{Dialog, Leaving};
use super::job::Job;
use crate::cli::has_ending;

/// Most saves are over within this, and so within the frame that began them.
const PATIENCE: Duration = Duration::from_millis(60);

enum Saved {
    /// With the file's new fingerprint.
    Done(Option<u64>),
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
        desk.session.catch_up();
        let (project, vm, known) = (desk.project().clone(), &desk.session.vm, desk.fingerprint);
        let (standing, declared, file) =
            (vm.project().same_as(&project).then(|| vm.capture()), project.clone(), path.clone());
        let job = Job::start(move |result, _| {
            let has_changed = looks_first && pounce_blocks::fingerprint(&file).is_some_and(|now| Some(now) != known);
            // Values that a run has grown past the limits must not keep the blocks from being saved.
            let save = || {
                standing
                    .and_then(|standing| pounce_blocks::save(&standing, &file).ok())
                    .map_or_else(|| pounce_blocks::save(&declared, &file), Ok)
            };
            let _ = result.send(if has_changed {
                Saved::ChangedElsewhere
            } else {
                save().map_or_else(Saved::Failed, |()| Saved::Done(pounce_blocks::fingerprint(&file)))
            });
        });
        self.saving = Some(Saving { job, path, project, patience: desk.session.clock.patience(PATIENCE), leaving });
    }

    pub(super) fn follow_saving(&mut self, context: &egui::Context) {
        let Some(saving) = &mut self.saving else { return };
        let saved = saving.job.next(context, std::mem::take(&mut saving.patience));
        let Some(Saving { path, project, leaving, .. }) =
            self.saving.take_if(|saving| saved.is_some() || saving.job.is_over())
        else {
            return;
        };
        let failed = |cause: String| Some(Dialog::problem("It was not saved, but your work is still here", cause));
        match saved {
            Some(Saved::Done(fingerprint)) => {
                self.desk.tell(format!("Saved {}", path.file_name().unwrap_or_default().to_string_lossy()));
                path.parent().into_iter().for_each(|folder| self.desk.folder = folder.to_owned());
                // An export leaves the project's own file as it was.
                if !has_ending(&path, &["sb3"]) {
                    self.preferences.note_file(&path);
                    self.desk.note_saved(project, path, fingerprint);
                }
                leaving.into_iter().for_each(|leaving| self.ask_to_leave(leaving));
            }
            Some(Saved::ChangedElsewhere) => self.desk.dialog = Some(Dialog::ChangedElsewhere(leaving)),
            Some(Saved::Failed(error)) => self.desk.dialog = failed(error.to_string()),
            None => self.desk.dialog = failed("Something went wrong inside Pounce.".into()),
        }
    }
}
