//! What a project that uses the engine costs in Scratch. It is the cost of its export, which is run to find out.

use pounce_blocks::lower::{Needs, Refusal};
use pounce_blocks::{Project, Settings};
use pounce_vm::{Budget, Options, Replay, Vm};

use crate::export::in_plain_blocks;

/// `None` for a project that Scratch runs as it is written.
pub fn export_to_measure(project: &Project) -> Option<Result<Project, Refusal>> {
    (project.needs() == Needs::Engine).then(|| in_plain_blocks(project).map(|lowered| lowered.value))
}

/// A measured run of an export, which follows the input of the project that it was made from.
pub struct ExportRun {
    pub vm: Vm,
    tick_rate: u64,
    replay: Replay,
}

impl ExportRun {
    pub fn new(export: &Project, tick_rate: u32, seed: u64) -> Self {
        let mut vm = Vm::new(export, Options { seed, ..Options::default() });
        vm.set_measuring(true);
        vm.green_flag();
        Self { vm, tick_rate: tick_rate.into(), replay: Replay::default() }
    }

    /// The ticks that the export has played.
    fn ticks(&self) -> u64 {
        self.vm.frames() * self.tick_rate / u64::from(Settings::SCRATCH.tick_rate)
    }

    /// Takes all the input since the flag.
    pub fn follow(&mut self, mut replay: Replay) {
        replay.take(self.ticks()).for_each(drop);
        self.replay = replay;
    }

    /// Plays one of Scratch's frames, unless it has caught up with this tick. Returns whether it did.
    pub fn play_towards(&mut self, tick: u64) -> bool {
        let frame_rate = Settings::SCRATCH.tick_rate;
        let last = (self.vm.frames() + 1) * self.tick_rate / u64::from(frame_rate);
        if last > tick || self.vm.was_stopped() {
            return false;
        }
        self.vm.tick(&self.replay.take(last).collect::<Vec<_>>(), Budget::for_rate(frame_rate));
        self.vm.drain_audio().for_each(drop);
        true
    }
}
