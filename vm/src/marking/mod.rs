//! Marking: a lesson's checks, run against a pupil's project. It reads no clock, so every computer gives the same marks.

mod merge;
mod renames;

use pounce_blocks::{BlockId, Project};
pub use renames::resemblance;

use crate::{Budget, Options, RunProblem, Verdict, Vm};

/// A check fails if it has not ended after this many ticks, or this much fuel.
const MOST_TICKS: u64 = 3600;
const MOST_FUEL: i64 = 400_000_000;

/// A check's name, and how it went.
pub type Mark = (String, Verdict);

/// Runs each of a lesson's checks on a fresh start of a pupil's project, a short step at a time.
pub struct Marking {
    project: Project,
    waiting: std::vec::IntoIter<merge::Check>,
    running: Option<(String, Vm)>,
    marks: Vec<Mark>,
    fuel: i64,
}

fn begin(project: &Project, hat: BlockId) -> Vm {
    let mut vm = Vm::new(project, Options::default());
    vm.begin_check(hat);
    vm
}

/// Takes a short step, unless there is a verdict.
fn advance(vm: &mut Vm, fuel: i64) -> Option<Verdict> {
    let budget = Budget { slice: 50_000, ..Budget::for_rate(vm.project().settings.tick_rate) };
    if let Some(verdict) = vm.verdict() {
        return Some(verdict.clone());
    } else if vm.schedule.burnt > fuel {
        return Some(Verdict::Failed(RunProblem::TooSlowToCheck));
    } else if vm.is_mid_tick() {
        vm.resume(budget);
    } else if vm.frames() >= MOST_TICKS {
        return Some(Verdict::Failed(RunProblem::CheckStillWaiting { ticks: MOST_TICKS }));
    } else {
        vm.tick(&[], budget);
    }
    vm.drain_audio().for_each(drop);
    None
}

impl Marking {
    pub fn new(lesson: &Project, pupil: &Project) -> Self {
        let (project, checks) = merge::merge(lesson, pupil);
        Self { project, waiting: checks.into_iter(), running: None, marks: Vec::new(), fuel: MOST_FUEL }
    }

    /// Gives the marks once the last check has ended.
    fn step(&mut self) -> Option<Vec<Mark>> {
        let Some((name, vm)) = &mut self.running else {
            match self.waiting.next() {
                Some((name, Ok(hat))) => self.running = Some((name, begin(&self.project, hat))),
                Some((name, Err(problem))) => self.marks.push((name, Verdict::Failed(problem))),
                None => return Some(std::mem::take(&mut self.marks)),
            }
            return None;
        };
        let verdict = advance(vm, self.fuel)?;
        // A project that has hung once is given less for the other checks.
        if verdict == Verdict::Failed(RunProblem::TooSlowToCheck) {
            self.fuel = MOST_FUEL / 5;
        }
        self.marks.push((std::mem::take(name), verdict));
        self.running = None;
        None
    }

    /// Short steps, of which the last gives the marks.
    pub fn steps(self) -> impl Iterator<Item = Option<Vec<Mark>>> {
        let mut marking = Some(self);
        std::iter::from_fn(move || {
            let marks = marking.as_mut()?.step();
            marking.take_if(|_| marks.is_some());
            Some(marks)
        })
    }

    /// The pupil's project at the moment that one check gives its verdict, or as it starts if the check cannot run.
    pub fn run_to_verdict(mut self, check: usize) -> Vm {
        let Some((_, Ok(hat))) = self.waiting.nth(check) else { return Vm::new(&self.project, Options::default()) };
        let mut vm = begin(&self.project, hat);
        while advance(&mut vm, self.fuel / 5).is_none() {}
        vm
    }
}
