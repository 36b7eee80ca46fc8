//! The open project, with its history and its file.

use std::path::PathBuf;

use pounce_blocks::{History, Project};

use crate::selection::EditPlace;

/// The user's own file, if the project has one, and what it held when it was last opened or saved.
#[derive(Clone, Default)]
pub struct OwnFile {
    pub path: Option<PathBuf>,
    pub fingerprint: Option<u64>,
}

pub struct Document {
    pub file: OwnFile,
    history: History<EditPlace>,
    /// The project as it was opened or last saved. Work that was recovered has none.
    saved: Option<Project>,
    /// Whether a list has been typed in since it was saved. That changes the running project alone.
    has_typed_values: bool,
    revision: u64,
    /// Whether the gesture under way has already made its step of undo.
    gesture_has_step: bool,
}

impl Document {
    pub fn new(project: Project) -> Self {
        Self {
            file: OwnFile::default(),
            saved: Some(project.clone()),
            history: History::new(project),
            has_typed_values: false,
            revision: 0,
            gesture_has_step: false,
        }
    }

    pub fn project(&self) -> &Project {
        self.history.project()
    }

    /// Counts edits.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn has_changes(&self) -> bool {
        self.has_typed_values || self.saved.as_ref().is_none_or(|saved| !saved.same_as(self.project()))
    }

    /// `project` is the project as it was when the saving began.
    pub fn note_saved(&mut self, project: Project, file: OwnFile) {
        self.saved = Some(project);
        self.file = file;
        self.has_typed_values = false;
    }

    pub fn note_recovered(&mut self, file: OwnFile) {
        self.saved = None;
        self.file = file;
    }

    pub fn note_typed_values(&mut self) {
        self.has_typed_values = true;
    }

    /// No undo takes it back.
    pub fn set_id(&mut self, id: &str) {
        self.history.rewrite(|project| project.id = id.to_owned());
        if let Some(saved) = &mut self.saved {
            saved.id = id.to_owned();
        }
        self.revision += 1;
    }

    /// Edits made from now until the next such call are one step of undo.
    pub fn begin_gesture(&mut self) {
        self.gesture_has_step = false;
    }

    /// Returns whether that changed anything.
    pub fn edit(&mut self, place: EditPlace, change: impl FnOnce(&mut Project)) -> bool {
        let mut project = self.project().clone();
        change(&mut project);
        if project.same_as(self.project()) {
            return false;
        }
        project.declare_used_names();
        if self.gesture_has_step {
            self.history.amend(project);
        } else {
            self.history.commit(project, place);
        }
        self.gesture_has_step = true;
        self.revision += 1;
        true
    }

    /// Makes a change part of the last step.
    pub fn amend(&mut self, project: Project) {
        self.history.amend(project);
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) -> Option<EditPlace> {
        self.history.undo().inspect(|_| self.note_step())
    }

    pub fn redo(&mut self) -> Option<EditPlace> {
        self.history.redo().inspect(|_| self.note_step())
    }

    fn note_step(&mut self) {
        self.begin_gesture();
        self.revision += 1;
    }
}
