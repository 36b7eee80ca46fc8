//! Marking: a lesson's checks, run against a pupil's project.

mod merge;

use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

pub use merge::check_names;
use pounce_blocks::{BlockId, Project};

use crate::{Budget, Options, Progress, RunProblem, Verdict, Vm};

/// A check fails if it has not ended after this many ticks, or this much real time.
const MOST_TICKS: u64 = 3600;
const MOST_TIME: Duration = Duration::from_secs(10);

/// A check's name, and how it went.
pub type Mark = (String, Verdict);

/// Runs each of the lesson's checks on a fresh start of the pupil's project. Setting `cancel` ends it early.
pub fn mark(lesson: &Project, pupil: &Project, clock: &dyn Fn() -> Duration, cancel: &AtomicBool) -> Vec<Mark> {
    let (project, checks) = merge::merge(lesson, pupil);
    let (mut marks, mut patience) = (Vec::new(), MOST_TIME);
    for (name, hat) in checks {
        let deadline = clock() + patience;
        let must_stop = || clock() > deadline || cancel.load(Ordering::Relaxed);
        let verdict = hat.map_or_else(Verdict::Failed, |hat| run_check(&project, hat, &must_stop));
        // A project that has hung once is given less time for the other checks.
        if verdict == Verdict::Failed(RunProblem::TooSlowToCheck) {
            patience = MOST_TIME / 5;
        }
        marks.push((name, verdict));
    }
    marks
}

fn run_check(project: &Project, hat: BlockId, must_stop: &dyn Fn() -> bool) -> Verdict {
    let mut vm = Vm::new(project, Options::default());
    let budget = Budget { slice: 50_000, ..Budget::for_rate(project.settings.tick_rate) };
    let mut progress = Progress::Done;
    vm.begin_check(hat);
    loop {
        if let Some(verdict) = vm.verdict() {
            return verdict.clone();
        } else if must_stop() {
            return Verdict::Failed(RunProblem::TooSlowToCheck);
        } else if vm.frames() >= MOST_TICKS && progress == Progress::Done {
            return Verdict::Failed(RunProblem::CheckStillWaiting { ticks: MOST_TICKS });
        }
        progress = if progress == Progress::Done { vm.tick(&[], budget) } else { vm.resume(budget) };
        vm.drain_audio().for_each(drop);
    }
}
