//! The cost of recent ticks, and how long the stage must wait when it runs like Scratch.

use std::collections::VecDeque;
use std::time::Duration;

use pounce_blocks::Settings;
use pounce_vm::{Cost, Vm};

pub const TICKS_KEPT: usize = 240;
/// However bad the storm, a tick comes at least this often, in milliseconds.
const LONGEST_TICK: f64 = 3000.0;

/// One tick, in milliseconds.
#[derive(Clone, Copy, Default)]
pub struct Reading {
    /// Scratch's, by kind.
    pub modelled: [f64; pounce_vm::Cost::KINDS.len()],
    /// Pounce's own.
    pub measured: f64,
}

impl Reading {
    /// As it would be on a machine this many times slower. What was measured stays as it was.
    pub fn slowed(self, slowness: f64) -> Self {
        Self { modelled: self.modelled.map(|ms| ms * slowness), ..self }
    }

    pub fn total(&self) -> f64 {
        self.modelled.iter().sum()
    }
}

pub struct Meter {
    pub readings: VecDeque<Reading>,
    pub is_pacing: bool,
    /// How many times slower than the model's machine.
    pub slowness: f64,
    /// What one of Scratch's frames of the project's export takes, if that is the cost that counts.
    pub export_frame: Option<f64>,
    last: Cost,
    /// What the tick under way has taken so far.
    pub spent: Duration,
}

impl Default for Meter {
    fn default() -> Self {
        Self {
            readings: VecDeque::new(),
            is_pacing: false,
            slowness: 1.0,
            export_frame: None,
            last: Cost::default(),
            spent: Duration::ZERO,
        }
    }
}

impl Meter {
    /// Starts the totals again, so that they describe the program as it is now.
    pub fn restart(&mut self, vm: &mut Vm) {
        vm.measure_afresh();
        self.last = vm.cost();
    }

    /// Call it after each tick. Returns the ticks of real time that the next one must wait, beyond the usual.
    pub fn read(&mut self, vm: &Vm) -> f64 {
        let (measured, cost) = (std::mem::take(&mut self.spent).as_secs_f64() * 1000.0, vm.cost());
        let tick = cost - std::mem::replace(&mut self.last, cost);
        // The tick in which a project stops is cut short.
        if tick.ticks != 1 || !vm.is_running() {
            return 0.0;
        }
        let reading = Reading { modelled: tick.ms_by_kind(), measured };
        self.readings.drain(..self.readings.len().saturating_sub(TICKS_KEPT - 1));
        self.readings.push_back(reading);
        let rate = f64::from(vm.project().settings.tick_rate);
        let ms =
            self.export_frame.map_or(reading.total(), |frame| frame * f64::from(Settings::SCRATCH.tick_rate) / rate);
        let ticks = (ms * self.slowness).min(LONGEST_TICK) * rate / 1000.0;
        if self.is_pacing { (ticks - 1.0).max(0.0) } else { 0.0 }
    }

    /// The mean of the last few ticks.
    pub fn lately(&self) -> Option<Reading> {
        let (count, mut mean) = (self.readings.len().min(15), Reading::default());
        for reading in self.readings.iter().rev().take(count) {
            mean.measured += reading.measured / count as f64;
            mean.modelled.iter_mut().zip(reading.modelled).for_each(|(sum, part)| *sum += part / count as f64);
        }
        (count > 0).then_some(mean)
    }
}
