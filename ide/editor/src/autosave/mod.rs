//! Autosave. Each edit is written, off the frame, to a history that is apart from the user's files, so that not even
//! a hung window loses work.

mod history;
mod writer;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use history::{Sitting, sittings};
use pounce_blocks::{Problem, Project};
use pounce_player::SharedHost;
pub use writer::Draft;
use writer::Writer;

/// The longest that an edit waits to be written, and the wait before a failed write is tried again.
const DELAY: Duration = Duration::from_secs(3);
const RETRY: Duration = Duration::from_secs(9);

/// What the window and the writer hand each other. It is never locked for long.
#[derive(Default)]
struct Tray {
    draft: Option<Draft>,
    is_write_due: bool,
    /// The sitting that the work came from, which can be settled once it has been written again.
    source: Option<Sitting>,
    has_failed: bool,
    problem: Option<Problem>,
}

struct Shared {
    host: SharedHost,
    tray: Mutex<Tray>,
    writer: Mutex<Writer>,
}

pub struct Autosave(Arc<Shared>);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Shared {
    fn write_after(self: &Arc<Self>, delay: Duration) {
        if std::mem::replace(&mut locked(&self.tray).is_write_due, true) {
            return;
        }
        let weak = Arc::downgrade(self);
        let write = move || {
            let Some(shared) = weak.upgrade() else { return };
            locked(&shared.tray).is_write_due = false;
            if !shared.write() {
                shared.write_after(RETRY);
            }
        };
        self.host.spawn(delay, Box::new(write));
    }

    /// Writes the draft that is waiting. Returns false if that failed, and it is waiting still.
    fn write(&self) -> bool {
        let mut writer = locked(&self.writer);
        let Some(draft) = locked(&self.tray).draft.take() else { return true };
        let written = writer.write_draft(&draft);
        let mut tray = locked(&self.tray);
        match written {
            Ok(()) => {
                tray.has_failed = false;
                if let Some(source) = tray.source.take() {
                    source.settle(self.host.storage());
                }
            }
            Err(problem) => {
                if !tray.has_failed {
                    tray.problem = Some(problem);
                }
                tray.has_failed = true;
                tray.draft.get_or_insert(draft);
            }
        }
        !tray.has_failed
    }
}

impl Autosave {
    /// Nothing is written until there is an edit. Then the history begins with the project as it was `opened`.
    pub fn start(host: &SharedHost, opened: Project) -> Option<Self> {
        let writer = Mutex::new(Writer::new(host, opened)?);
        Some(Self(Arc::new(Shared { host: host.clone(), tray: Mutex::default(), writer })))
    }

    pub fn keep(&self, draft: Draft) {
        locked(&self.0.tray).draft = Some(draft);
        self.0.write_after(DELAY);
    }

    pub fn write_now(&self) {
        self.0.write();
    }

    /// The versions stay, but the next start will not offer them.
    pub fn settle(&self) {
        self.0.write();
        let writer = locked(&self.0.writer);
        locked(&self.0.tray).draft = None;
        writer.settle();
    }

    pub fn take_over(&self, sitting: Sitting) {
        locked(&self.0.tray).source = Some(sitting);
    }

    pub fn take_problem(&self) -> Option<Problem> {
        locked(&self.0.tray).problem.take()
    }
}

/// Writes what is waiting, however the editor came to its end.
impl Drop for Autosave {
    fn drop(&mut self) {
        self.0.write();
    }
}
