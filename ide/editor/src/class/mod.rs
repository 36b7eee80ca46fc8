//! Marking a class: finding what was handed in, knowing which lesson each is for, and a row of marks for each.

mod hand_ins;
mod lessons;
mod row;
mod sheet;

use std::collections::VecDeque;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use hand_ins::{File, HandIn};
pub use lessons::Lessons;
pub(crate) use lessons::{counted_lesson, is_pupils_copy, solution_of};
use pounce_blocks::{Problem, ProblemKind};
use pounce_player::{Job, SharedHost};
use pounce_vm::Marking;
pub use row::Row;
pub use sheet::to_csv;

/// How many files are marked at once.
const AT_ONCE: usize = 6;

pub struct Class {
    /// In the order of their files.
    pub rows: Vec<Row>,
    pub files: usize,
    host: SharedHost,
    lessons: Arc<Lessons>,
    waiting: std::vec::IntoIter<File>,
    running: VecDeque<Job<Row>>,
}

impl Class {
    pub fn start(host: &SharedHost, lessons: Lessons, paths: &[PathBuf]) -> Self {
        let files: Vec<_> = paths.iter().flat_map(|path| hand_ins::find(host.storage(), path)).collect();
        let (host, lessons) = (host.clone(), Arc::new(lessons));
        Self {
            rows: Vec::new(),
            files: files.len(),
            host,
            lessons,
            waiting: files.into_iter(),
            running: VecDeque::new(),
        }
    }

    pub fn files_done(&self) -> usize {
        self.files - self.waiting.len() - self.running.len()
    }

    pub fn is_over(&self) -> bool {
        self.files_done() == self.files
    }

    /// Adds the next row, if it comes within this time. Returns whether there may be more at once.
    pub fn follow(&mut self, patience: Duration) -> bool {
        while self.running.len() < AT_ONCE
            && let Some(file) = self.waiting.next()
        {
            let (host, lessons, language) = (self.host.clone(), self.lessons.clone(), pounce_ui::language());
            self.running.push_back(Job::in_steps(&*self.host, move || {
                let hand_ins =
                    guarded(|| Ok(file.open(host.storage()))).unwrap_or_else(|problem| vec![file.failed(problem)]);
                hand_ins.into_iter().flat_map(move |hand_in| mark(&lessons, hand_in, language))
            }));
        }
        let Some(job) = self.running.front_mut() else { return false };
        match if patience.is_zero() { job.poll() } else { job.wait(patience) } {
            Some(mut row) => {
                row.compare_with(&mut self.rows);
                self.rows.push(row);
            }
            None if job.is_over() => drop(self.running.pop_front()),
            None => return false,
        }
        true
    }
}

/// Short steps, of which the last gives the row. Whatever goes wrong with a project stays in that row.
fn mark(
    lessons: &Lessons,
    hand_in: HandIn,
    language: pounce_blocks::Language,
) -> impl Iterator<Item = Option<Row>> + use<> {
    let row = Row::new(lessons, hand_in);
    let mut steps = row.work.clone().and_then(|work| guarded(|| Ok(Marking::new(&work.lesson, &work.project).steps())));
    let mut row = Some(row);
    std::iter::from_fn(move || {
        row.as_ref()?;
        let marks =
            steps.as_mut().map_err(|problem| problem.clone()).and_then(|steps| guarded(|| Ok(steps.next().flatten())));
        Some(marks.transpose().and_then(|marks| Some(row.take()?.marked(marks, language))))
    })
}

fn guarded<T>(work: impl FnOnce() -> Result<T, Problem>) -> Result<T, Problem> {
    catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|_| Err(ProblemKind::Internal.into()))
}
