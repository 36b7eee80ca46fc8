//! Marking: a lesson's checks, run against a pupil's project.

mod merge;

use std::time::Duration;

pub use merge::check_names;
use pounce_blocks::{BlockId, Project};

use crate::{Budget, Options, RunProblem, Verdict, Vm};

/// A check fails if it has not ended after this many ticks, or this much real time.
const MOST_TICKS: u64 = 3600;
const MOST_TIME: Duration = Duration::from_secs(10);

/// A check's name, and how it went.
pub type Mark = (String, Verdict);

/// Runs each of a lesson's checks on a fresh start of a pupil's project, a short step at a time.
pub struct Marking {
    project: Project,
    waiting: std::vec::IntoIter<(String, Result<BlockId, RunProblem>)>,
    running: Option<Run>,
    marks: Vec<Mark>,
    patience: Duration,
}

struct Run {
    name: String,
    vm: Vm,
    spent: Duration,
}

impl Run {
    fn verdict(&self, patience: Duration) -> Option<Verdict> {
        if let Some(verdict) = self.vm.verdict() {
            Some(verdict.clone())
        } else if self.spent > patience {
            Some(Verdict::Failed(RunProblem::TooSlowToCheck))
        } else if self.vm.frames() >= MOST_TICKS && !self.vm.is_mid_tick() {
            Some(Verdict::Failed(RunProblem::CheckStillWaiting { ticks: MOST_TICKS }))
        } else {
            None
        }
    }

    fn advance(&mut self, clock: &dyn Fn() -> Duration) {
        let (vm, started) = (&mut self.vm, clock());
        let budget = Budget { slice: 50_000, ..Budget::for_rate(vm.project().settings.tick_rate) };
        if vm.is_mid_tick() {
            vm.resume(budget);
        } else {
            vm.tick(&[], budget);
        }
        vm.drain_audio().for_each(drop);
        self.spent += clock() - started;
    }
}

impl Marking {
    pub fn new(lesson: &Project, pupil: &Project) -> Self {
        let (project, checks) = merge::merge(lesson, pupil);
        Self { project, waiting: checks.into_iter(), running: None, marks: Vec::new(), patience: MOST_TIME }
    }

    /// Gives the marks once the last check has ended. Only the time within steps counts against a check.
    pub fn step(&mut self, clock: &dyn Fn() -> Duration) -> Option<Vec<Mark>> {
        let Some(run) = &mut self.running else {
            match self.waiting.next() {
                Some((name, Ok(hat))) => {
                    let mut vm = Vm::new(&self.project, Options::default());
                    vm.begin_check(hat);
                    self.running = Some(Run { name, vm, spent: Duration::ZERO });
                }
                Some((name, Err(problem))) => self.marks.push((name, Verdict::Failed(problem))),
                None => return Some(std::mem::take(&mut self.marks)),
            }
            return None;
        };
        let Some(verdict) = run.verdict(self.patience) else {
            run.advance(clock);
            return None;
        };
        // A project that has hung once is given less time for the other checks.
        if verdict == Verdict::Failed(RunProblem::TooSlowToCheck) {
            self.patience = MOST_TIME / 5;
        }
        self.marks.push((std::mem::take(&mut run.name), verdict));
        self.running = None;
        None
    }
}
