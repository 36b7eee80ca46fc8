//! Keeps autosave supplied with the document, and with what scripts have made of its variables and lists.

use std::sync::Arc;
use std::time::Duration;

use pounce_blocks::{Problem, Project, Standing};
use pounce_player::Session;
use pounce_vm::Vm;

use crate::autosave::{Autosave, Draft};
use crate::document::Document;

/// Past this size, the values of a running project are captured only by Save, as that holds up the window.
const MOST_CAPTURED_MEGABYTES: u64 = 32;

pub struct Backup {
    pub autosave: Option<Autosave>,
    /// The values when they were last looked at, and when to look again.
    pub standing: Option<Arc<Standing>>,
    next_look: Duration,
}

/// The variables and lists as scripts have left them. It fails if they are too large for any project.
pub fn capture(vm: &Vm) -> Result<Arc<Standing>, Problem> {
    Ok(Arc::new(Standing { captured: vm.capture()?, declared: vm.project().clone() }))
}

impl Backup {
    pub fn new(autosave: Option<Autosave>) -> Self {
        Self { autosave, standing: None, next_look: Duration::ZERO }
    }

    /// A project with the values that were last captured.
    pub fn with_last_values(&self, project: &Project) -> Project {
        self.standing.as_ref().map_or_else(|| project.clone(), |standing| standing.onto(project))
    }

    /// The more values there are, the less often they are captured.
    pub fn keep(&mut self, document: &Document, session: &Session) {
        let Some(autosave) = &self.autosave else { return };
        let (now, megabytes) = (session.host().elapsed(), (session.vm.size() >> 20) as u64);
        if now >= self.next_look && megabytes <= MOST_CAPTURED_MEGABYTES {
            self.standing = capture(&session.vm).ok().or(self.standing.take());
            self.next_look = now + Duration::from_secs(megabytes);
        }
        autosave.keep(Draft {
            project: document.project().clone(),
            standing: self.standing.clone(),
            file: document.file.clone(),
            is_unsaved: document.has_changes(),
        });
    }

    /// The work was given up on purpose, so the next start will not offer it.
    pub fn settle(&self) {
        if let Some(autosave) = &self.autosave {
            autosave.settle();
        }
    }
}
