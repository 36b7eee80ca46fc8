//! Autosave. A thread of its own writes each edit to a history that is apart from the user's files, so that not
//! even a hung window loses work.

mod history;

use std::path::Path;
use std::sync::Arc;
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use history::Writer;
pub use history::{OwnFile, Sitting, sittings};
use pounce_blocks::{Project, Standing};

/// The longest that an edit waits to be written.
const DELAY: Duration = Duration::from_secs(3);

pub struct Draft {
    pub project: Project,
    /// What scripts have made of its variables and lists.
    pub standing: Option<Arc<Standing>>,
    pub file: OwnFile,
    pub is_unsaved: bool,
}

impl Draft {
    /// Values that have grown past the limits must not keep the blocks from being written.
    fn write(&self, writer: &mut Writer) -> Result<(), String> {
        let mut write = |project: &Project| writer.write(project, &self.file, self.is_unsaved);
        match &self.standing {
            Some(standing) => write(&standing.onto(&self.project)).or_else(|_| write(&self.project)),
            None => write(&self.project),
        }
    }
}

enum Note {
    Draft(Box<Draft>),
    /// The work was given up on purpose.
    Settle,
    /// The work came from this sitting, which can be settled once it has been written again.
    TakeOver(Sitting),
}

pub struct Autosave {
    drafts: Option<Sender<Note>>,
    problems: Receiver<String>,
    thread: Option<JoinHandle<()>>,
}

impl Autosave {
    /// Nothing is written until there is an edit. Then the history begins with the project as it was `opened`.
    pub fn start(home: &Path, opened: Project) -> Option<Self> {
        let ((drafts, inbox), (complaints, problems), home) = (channel(), channel(), home.to_owned());
        let work = move || serve(Writer::new(&home), opened, &inbox, &complaints);
        let thread = std::thread::Builder::new().name("autosave".into()).stack_size(16 << 20).spawn(work).ok()?;
        Some(Self { drafts: Some(drafts), problems, thread: Some(thread) })
    }

    pub fn keep(&self, draft: Draft) {
        self.send(Note::Draft(Box::new(draft)));
    }

    /// The versions stay, but the next start will not offer them.
    pub fn settle(&self) {
        self.send(Note::Settle);
    }

    pub fn take_over(&self, sitting: Sitting) {
        self.send(Note::TakeOver(sitting));
    }

    fn send(&self, note: Note) {
        let _ = self.drafts.as_ref().map(|drafts| drafts.send(note));
    }

    pub fn take_problem(&self) -> Option<String> {
        self.problems.try_recv().ok()
    }
}

/// Writes what is waiting, however the editor came to its end.
impl Drop for Autosave {
    fn drop(&mut self) {
        self.drafts = None;
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

fn serve(mut writer: Writer, opened: Project, inbox: &Receiver<Note>, complaints: &Sender<String>) {
    let (mut opened, mut waiting, mut has_failed) = (Some(opened), None::<(Draft, Instant)>, false);
    let mut source: Option<Sitting> = None;
    loop {
        let message = inbox.recv_timeout(
            waiting.as_ref().map_or(Duration::MAX, |(_, due)| due.saturating_duration_since(Instant::now())),
        );
        let (is_over, is_settled) =
            (matches!(message, Err(RecvTimeoutError::Disconnected)), matches!(message, Ok(Note::Settle)));
        match message {
            Ok(Note::Draft(draft)) => waiting = Some((*draft, waiting.map_or(Instant::now() + DELAY, |(_, due)| due))),
            Ok(Note::TakeOver(sitting)) => source = Some(sitting),
            _ => {}
        }
        if let Some((draft, _)) = waiting.take_if(|(_, due)| is_over || is_settled || *due <= Instant::now()) {
            let first = opened.take().filter(|first| !first.same_as(&draft.project));
            let written = first.map_or(Ok(()), |first| writer.write(&first, &draft.file, false));
            let written = written.and_then(|()| draft.write(&mut writer));
            match written {
                Ok(()) => {
                    has_failed = false;
                    source.take().iter().for_each(Sitting::settle);
                }
                Err(cause) => {
                    if !std::mem::replace(&mut has_failed, true) {
                        let _ = complaints.send(format!("Autosave is not working, so save often. {cause}"));
                    }
                    waiting = (!is_settled).then(|| (draft, Instant::now() + 3 * DELAY));
                }
            }
        }
        if is_settled {
            writer.settle();
        } else if is_over {
            return;
        }
    }
}
