//! What has happened since the flag, kept as snapshots and the input between them, so that it can be gone back to.

use std::collections::VecDeque;
use std::fmt::Write;
use std::ops::RangeInclusive;

use pounce_vm::{Budget, InputEvent, Vm};

/// The seconds that can be rewound, and the usual seconds between snapshots.
const SPAN: u64 = 60;
const INTERVAL: u64 = 2;
/// In bytes. A large game has its snapshots further apart, and one that is larger than this has none.
const ROOM: usize = 96 << 20;
/// Rewinding runs the ticks since a snapshot again. A crowd keeps a shorter past, so that this takes no more actors'
/// ticks than these.
const MOST_REPLAYED: u64 = 10_000_000;
const MOST_SNAPSHOTS: usize = 600;
const MOST_EVENTS: usize = 500_000;

#[derive(Default)]
pub struct Rewind {
    /// Only a session that can be rewound has one.
    pub timeline: Option<Timeline>,
    /// The project as it has been edited, while the VM shows an earlier time.
    pub edited: Option<pounce_blocks::Project>,
    /// Whether scripts have run, and whether any had when the flag was pressed.
    pub has_run: bool,
    pub had_run_before: bool,
}

impl Rewind {
    pub fn note_flag(&mut self, vm: &Vm) {
        self.had_run_before = self.has_run;
        if let Some(timeline) = &mut self.timeline {
            *timeline = Timeline::at_flag(vm);
        }
    }
}

#[derive(Default)]
pub struct Timeline {
    /// Oldest first, each with its size.
    snapshots: VecDeque<(Vm, usize)>,
    /// Each before its tick.
    events: VecDeque<(u64, InputEvent)>,
    /// The tick after which the flag was pressed, its seed, and the keys that were already down.
    flag: Option<(u64, u64, Vec<InputEvent>)>,
    /// The last tick that has run, which is ahead of the VM after a rewind.
    newest: u64,
    outside_changes: u64,
    next_snapshot: u64,
}

impl Timeline {
    pub fn at_flag(vm: &Vm) -> Self {
        Self { flag: Some((vm.frames(), vm.seed(), vm.standing_input())), ..Self::default() }
    }

    /// Call it before each tick. Whatever was ahead is forgotten.
    pub fn record(&mut self, vm: &Vm, input: &[InputEvent]) {
        let (now, rate) = (vm.frames(), u64::from(vm.project().settings.tick_rate));
        self.events.truncate(self.events.partition_point(|(tick, _)| *tick <= now));
        let was_rewound = std::mem::replace(&mut self.newest, now + 1) > now;
        if std::mem::replace(&mut self.outside_changes, vm.outside_changes()) != vm.outside_changes()
            || was_rewound
            || now >= self.next_snapshot
        {
            self.snapshots.retain(|(old, _)| old.frames() < now);
            let size = vm.size();
            let interval = rate * (2 * SPAN * size as u64 / ROOM as u64).clamp(INTERVAL, SPAN / 2);
            self.next_snapshot = now + interval.min(MOST_REPLAYED / (vm.world().copies() as u64 + 1)).max(rate);
            if size <= ROOM {
                self.snapshots.push_back((vm.clone(), size))
            } else {
                self.snapshots.clear()
            }
            self.trim(now.saturating_sub(SPAN * rate));
        }
        self.events.extend(input.iter().map(|event| (now + 1, event.clone())));
        if self.events.len() > MOST_EVENTS {
            *self = Self::default();
        }
    }

    fn trim(&mut self, oldest: u64) {
        while let Some((second, _)) = self.snapshots.get(1) {
            let is_crowded = self.snapshots.len() > MOST_SNAPSHOTS
                || self.snapshots.iter().map(|(_, size)| size).sum::<usize>() > 2 * ROOM;
            if second.frames() > oldest && !is_crowded {
                break;
            }
            self.snapshots.pop_front();
        }
    }

    pub fn flag_tick(&self) -> Option<u64> {
        self.flag.as_ref().map(|(tick, ..)| *tick)
    }

    /// The ticks that can be gone to.
    pub fn span(&self) -> Option<RangeInclusive<u64>> {
        self.snapshots.front().map(|(first, _)| first.frames()..=self.newest)
    }

    /// The VM as it was at the end of a tick.
    pub fn recall(&self, tick: u64) -> Option<Vm> {
        let mut vm = self.snapshots.iter().rfind(|(old, _)| old.frames() <= tick.min(self.newest))?.0.clone();
        vm.set_breakpoints(&[], false);
        for tick in vm.frames() + 1..=tick.min(self.newest) {
            let due = self
                .events
                .range(self.events.partition_point(|(at, _)| *at < tick)..)
                .take_while(|(at, _)| *at == tick);
            vm.tick(
                &due.map(|(_, event)| event.clone()).collect::<Vec<_>>(),
                Budget::for_rate(vm.project().settings.tick_rate),
            );
            vm.drain_audio().for_each(drop);
        }
        Some(vm)
    }

    /// The input from the flag up to a tick, as a file for `--input`.
    pub fn play_through(&self, until: u64) -> Option<String> {
        let (flag, seed, standing) = self.flag.as_ref()?;
        let mut text =
            format!("{}\n# seed {seed}\n# frames {}\n", pounce_vm::Replay::TITLE, until.saturating_sub(*flag));
        let events = self
            .events
            .iter()
            .filter(|(tick, _)| (flag + 1..=until).contains(tick))
            .map(|(tick, event)| (tick - flag, event));
        for (tick, event) in standing.iter().map(|event| (1, event)).chain(events) {
            let _ = writeln!(text, "{tick} {event}");
        }
        Some(text)
    }
}
