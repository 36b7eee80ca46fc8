//! A run on the virtual clock, and its report, which are the same on every host.

use std::time::Duration;

use pounce_blocks::{Language, Problem, Project};
use pounce_vm::{Ending, Options, Replay, Vm};

use crate::warnings::word_warning;

const SECONDS_IN_AN_HOUR: u64 = 3600;

pub struct Headless {
    pub vm: Vm,
    replay: Replay,
    last_tick: u64,
}

impl Headless {
    /// A seed or a number of frames that is not given comes from the replay.
    pub fn new(project: &Project, replay: Replay, seed: Option<u64>, frames: Option<u64>) -> Self {
        let options = Options { seed: seed.or(replay.seed).unwrap_or(0), record_says: true, ..Options::default() };
        let an_hour = SECONDS_IN_AN_HOUR * u64::from(project.settings.tick_rate);
        Self { vm: Vm::new(project, options), last_tick: frames.or(replay.frames).unwrap_or(an_hour), replay }
    }

    /// Presses the flag, and runs to the end.
    pub fn play(&mut self) -> Ending {
        self.vm.green_flag();
        self.replay.play(&mut self.vm, self.last_tick)
    }
}

pub fn all_warnings(vm: &Vm, from_opening: &[Problem]) -> Vec<String> {
    let from_running = vm.warnings().iter().map(|warning| word_warning(vm.project(), warning));
    from_opening.iter().map(pounce_ui::say).chain(from_running).collect()
}

/// The object of `--json`. Programs read it, so it is the same for every user.
pub fn report(vm: &Vm, ended: Ending, took: Duration, from_opening: &[Problem]) -> serde_json::Value {
    let warnings = pounce_ui::in_language(Language::ENGLISH, || all_warnings(vm, from_opening));
    pounce_vm::report(vm, ended, took, &warnings)
}
