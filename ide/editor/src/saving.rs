//! Saving and exporting off the frame, so that a large project or a slow disk never holds up the window.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pounce_blocks::lower::Refusal;
use pounce_blocks::{Problem, ProblemKind, Project, Standing};
use pounce_player::{Job, Storage, files};

use crate::backup::capture;
use crate::desk::Desk;
use crate::export::{Export, for_scratch};
use crate::requests::Leaving;
use crate::web_page::{game_page, pupils_page};

/// Most saves are over within this, and so within the frame that began them.
const PATIENCE: Duration = Duration::from_millis(60);

pub enum Saved {
    /// With the file's new fingerprint, and the values that were saved or why they could not be.
    Done(Option<u64>, Result<Arc<Standing>, Problem>),
    ChangedElsewhere,
    Failed(Problem),
}

pub struct Saving {
    pub path: PathBuf,
    pub project: Project,
    pub leaving: Option<Leaving>,
    job: Job<Saved>,
    patience: Duration,
}

/// Values that a run has grown past the limits must not keep the blocks from being saved. Then `older` is.
fn write(
    storage: &dyn Storage,
    project: &Project,
    standing: Result<Arc<Standing>, Problem>,
    older: &Project,
    path: &Path,
) -> Saved {
    let standing = standing.and_then(|standing| {
        files::save(storage, &standing.onto(project), path).map_err(|problem| problem.within(path))?;
        Ok(standing)
    });
    if standing.is_err()
        && let Err(problem) = files::save(storage, older, path)
    {
        return Saved::Failed(problem);
    }
    Saved::Done(files::fingerprint(storage, path), standing)
}

impl Saving {
    /// Saves the sprites and variables as they stand, as Scratch does. If it `looks_first`, it stops at a file that
    /// something else has changed.
    pub fn start(desk: &Desk, path: PathBuf, looks_first: bool, leaving: Option<Leaving>) -> Self {
        let (host, project, file) = (desk.host().clone(), desk.project().clone(), path.clone());
        let (standing, older) = (capture(&desk.session.vm), desk.backup.with_last_values(&project));
        let known = desk.document.file.fingerprint;
        let job = Job::start(&**desk.host(), move || {
            let storage = host.storage();
            if looks_first && files::fingerprint(storage, &file).is_some_and(|now| Some(now) != known) {
                Saved::ChangedElsewhere
            } else {
                write(storage, &project, standing, &older, &file)
            }
        });
        Self { path, project: desk.project().clone(), leaving, job, patience: PATIENCE }
    }

    /// How it went, once it is over.
    pub fn follow(&mut self, context: &egui::Context) -> Option<Saved> {
        let saved = match std::mem::take(&mut self.patience) {
            Duration::ZERO => None,
            patience => self.job.wait(patience),
        };
        match saved.or_else(|| self.job.next(context)) {
            None if self.job.is_over() => Some(Saved::Failed(ProblemKind::Internal.into())),
            saved => saved,
        }
    }

    pub fn wait(&mut self) -> Saved {
        self.job.wait(Duration::MAX).unwrap_or_else(|| Saved::Failed(ProblemKind::Internal.into()))
    }
}

#[derive(Clone)]
pub enum ExportKind {
    Scratch,
    Page,
    /// A lesson for a class, inside the editor's page.
    PupilsPage,
    PupilsFile,
    /// With the pupil's name.
    HandIn(String),
}

/// A file for someone else that is being made.
pub struct Exporting {
    pub kind: ExportKind,
    job: Job<Result<Export, Refusal>>,
}

impl Exporting {
    pub fn start(desk: &Desk, kind: ExportKind) -> Self {
        let project = capture(&desk.session.vm).map(|standing| standing.onto(desk.project()));
        let (host, wanted, lesson) = (desk.host().clone(), kind.clone(), desk.project().clone());
        let export = move || {
            let bytes = match wanted {
                ExportKind::Scratch => return for_scratch(&project?),
                ExportKind::Page => game_page(&*host, &project?)?,
                ExportKind::PupilsPage => pupils_page(&*host, &lesson)?,
                ExportKind::PupilsFile => pounce_blocks::to_archive(&lesson.for_pupils()?)?,
                ExportKind::HandIn(_) => pounce_blocks::to_archive(&project.unwrap_or(lesson))?,
            };
            Ok(Export { bytes, differences: Vec::new() })
        };
        Self { kind, job: Job::start(&**desk.host(), export) }
    }

    /// How it went, once it is over.
    pub fn follow(&mut self, context: &egui::Context) -> Option<Result<Export, Refusal>> {
        match self.job.next(context) {
            None if self.job.is_over() => Some(Err(Problem::from(ProblemKind::Internal).into())),
            export => export,
        }
    }
}
