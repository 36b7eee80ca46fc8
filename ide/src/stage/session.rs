//! The fixed-step loop. Real time goes into an accumulator, and comes out as whole ticks.

use std::path::Path;
use std::task::Poll;
use std::time::{Duration, Instant};

use kira::sound::static_sound::StaticSoundData;
use pounce_blocks::{BlockId, Project, Script};
use pounce_engine::Sound;
use pounce_vm::{Budget, InputEvent, Options, Progress, Vm};

use super::audio::Audio;
use super::clock::Clock;
use super::meter::Meter;
use super::saved::SavedValues;
use super::speakers::Speakers;
use super::timeline::Timeline;
use crate::Replay;

/// After a stall the game slows down for a moment, rather than leaping ahead.
const LONGEST_FRAME: f64 = 0.1;
/// The most that one frame spends on scripts before it lets the window answer.
const WORK_PER_FRAME: Duration = Duration::from_millis(40);
const PATIENCE: Duration = Duration::from_secs(2);
const SLICE: u64 = 50_000;

/// What waits for the end of a tick that has paused part-way.
enum Deferred {
    Update(Project),
    Measure(bool),
    Toggle(BlockId),
    Loose(usize, Script),
}

pub struct Session {
    pub vm: Vm,
    pub replay: Replay,
    /// No tick runs after this one.
    pub last_tick: u64,
    pub(crate) paused: bool,
    /// Counts changes to the picture.
    pub(crate) revision: u64,
    /// Real time that has not yet been ticked, in ticks.
    owed: f64,
    events: Vec<InputEvent>,
    deferred: Vec<Deferred>,
    audio: Audio,
    saved: Option<SavedValues>,
    pub(crate) clock: Clock,
    pub(crate) meter: Meter,
    pub(crate) breakpoints: Vec<BlockId>,
    /// Only a session that can be rewound has one.
    timeline: Option<Timeline>,
    /// The project as it has been edited, while the VM shows an earlier time.
    edited: Option<Project>,
    /// How far a paused project is to go.
    step: Option<Step>,
    /// Whether it has halted at a block that has not been shown yet.
    pub(crate) has_halted: bool,
    /// Whether the last tick was paced beyond its time.
    is_lagging: bool,
    /// Whether scripts have run, and whether any had when the flag was pressed.
    has_run: bool,
    pub(crate) had_run_before: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Tick,
    Block,
}

/// How many events the next tick takes. A release waits for the tick after its press, or a quick tap on a slow
/// machine would never count as `pressed`.
fn one_ticks_worth(events: &[InputEvent]) -> usize {
    let ends_a_tap = |index: &usize| match &events[*index] {
        InputEvent::KeyUp(key) => events[..*index].contains(&InputEvent::KeyDown(*key)),
        InputEvent::MouseUp => events[..*index].contains(&InputEvent::MouseDown),
        _ => false,
    };
    (0..events.len()).find(ends_a_tap).unwrap_or(events.len())
}

impl Session {
    /// A session with no sound and no real clock, whose saved values stay in memory.
    pub fn new(project: &Project, options: Options) -> Self {
        let vm = Vm::new(project, options);
        Self {
            vm,
            replay: Replay::default(),
            last_tick: u64::MAX,
            paused: false,
            revision: 0,
            owed: 0.0,
            events: Vec::new(),
            deferred: Vec::new(),
            audio: Audio::default(),
            saved: None,
            clock: Clock::Counted(0),
            meter: Meter::default(),
            breakpoints: Vec::new(),
            timeline: None,
            edited: None,
            step: None,
            has_halted: false,
            is_lagging: false,
            has_run: false,
            had_run_before: false,
        }
    }

    /// A session for a person: today's date, and sound.
    pub(crate) fn live(project: &Project, seed: Option<u64>, record_says: bool) -> Self {
        let now = jiff::Zoned::now();
        let (start_ms, zone_ms) = (now.timestamp().as_millisecond() as f64, f64::from(now.offset().seconds()) * 1000.0);
        let seed = seed.unwrap_or(now.timestamp().as_nanosecond() as u64);
        let mut session = Self::new(project, Options { seed, start_ms, zone_ms, record_says });
        session.set_speakers(Speakers::new::<kira::DefaultBackend>(Default::default));
        session.clock = Clock::Real(Instant::now());
        session
    }

    pub fn set_speakers(&mut self, speakers: Speakers) {
        self.audio.speakers = Some(speakers);
    }

    /// Takes the project's saved values from this data folder, and keeps them there.
    pub fn keep_values_in(&mut self, home: &Path) {
        self.saved = Some(SavedValues::open(home, &mut self.vm));
    }

    pub(crate) fn change_id(&mut self, id: &str) {
        if let Some(saved) = &mut self.saved {
            saved.change_id(id, &self.vm);
        }
    }

    /// Writes the saved values that are waiting.
    pub(crate) fn flush(&mut self) {
        if let Some(saved) = &mut self.saved {
            saved.write();
        }
    }

    fn rate(&self) -> f64 {
        self.vm.project().settings.tick_rate.into()
    }

    pub fn green_flag(&mut self) {
        self.stop();
        self.vm.green_flag();
        self.begin_run();
    }

    pub(crate) fn play_from(&mut self, level: usize, column: usize, row: usize) {
        self.stop();
        self.vm.play_from(level, column, row);
        self.begin_run();
    }

    fn begin_run(&mut self) {
        (self.owed, self.had_run_before) = (1.0, self.has_run);
        self.meter.restart(&mut self.vm);
        self.timeline.iter_mut().for_each(|timeline| *timeline = Timeline::at_flag(&self.vm));
    }

    /// Starts keeping what it takes to rewind.
    pub fn keep_history(&mut self) {
        self.timeline.get_or_insert_default();
    }

    /// The ticks that it can be rewound to.
    pub fn history(&self) -> Option<std::ops::RangeInclusive<u64>> {
        self.timeline.as_ref()?.span()
    }

    /// Pauses at the end of an earlier tick. Until it goes on from there, later ones can be gone to as well.
    pub fn rewind(&mut self, tick: u64) {
        let Some(mut past) = self.timeline.as_ref().and_then(|timeline| timeline.recall(tick)) else { return };
        self.catch_up();
        past.drain_audio().for_each(drop);
        past.take_dropped();
        self.edited.get_or_insert_with(|| self.vm.project().clone());
        (self.vm, self.step) = (past, None);
        self.set_paused(true);
    }

    /// Gives a rewound VM the edits that were made since, and lets go of the keys that were down then.
    fn leave_the_past(&mut self) {
        let Some(edited) = self.edited.take() else { return };
        if !edited.same_as(self.vm.project()) {
            self.vm.update(&edited);
        }
        let release = |event: InputEvent| match event {
            InputEvent::KeyDown(key) => Some(InputEvent::KeyUp(key)),
            InputEvent::MouseDown => Some(InputEvent::MouseUp),
            _ => None,
        };
        self.events
            .splice(..0, self.vm.standing_input().into_iter().filter_map(release).filter(|_| self.step.is_none()));
        self.meter.restart(&mut self.vm);
    }

    /// The input since the flag, as a file for `--input`.
    pub fn play_through(&self) -> Option<String> {
        self.timeline.as_ref()?.play_through(self.vm.frames())
    }

    /// Pauses, after one more tick or before the next block.
    pub(crate) fn step(&mut self, step: Step) {
        self.set_paused(true);
        self.step = Some(step);
    }

    pub(crate) fn set_measuring(&mut self, on: bool) {
        if self.vm.is_measuring() != on
            && self.edited.is_none()
            && !self.deferred.iter().any(|work| matches!(work, Deferred::Measure(_)))
        {
            self.defer(Deferred::Measure(on));
        }
    }

    pub(crate) fn stop(&mut self) {
        self.vm.stop();
        self.set_paused(false);
        self.catch_up();
    }

    pub(crate) fn set_paused(&mut self, paused: bool) {
        (self.paused, self.step) = (paused, None);
        self.audio.set_paused(paused);
    }

    pub(crate) fn send(&mut self, event: InputEvent) {
        self.events.pop_if(|last| matches!((&*last, &event), (InputEvent::MouseMove(..), InputEvent::MouseMove(..))));
        // What is pressed during a pause must not go off when it ends, but what is let go must count.
        if !(self.paused
            && matches!(
                event,
                InputEvent::KeyDown(_) | InputEvent::MouseDown | InputEvent::WheelUp | InputEvent::WheelDown
            ))
        {
            self.events.push(event);
        }
    }

    pub(crate) fn update(&mut self, project: &Project) {
        self.deferred.pop_if(|last| matches!(last, Deferred::Update(_)));
        self.defer(Deferred::Update(project.clone()));
    }

    pub(crate) fn toggle_script(&mut self, top: BlockId) {
        self.defer(Deferred::Toggle(top));
    }

    pub(crate) fn toggle_loose_script(&mut self, sprite: usize, script: Script) {
        self.defer(Deferred::Loose(sprite, script));
    }

    fn defer(&mut self, work: Deferred) {
        if !matches!(work, Deferred::Update(_) | Deferred::Measure(_)) {
            self.set_paused(false);
        }
        self.deferred.push(work);
        if !self.vm.is_mid_tick() {
            self.catch_up();
        }
    }

    /// Hands the VM every edit that is waiting, even if that cuts a long tick short.
    pub(crate) fn catch_up(&mut self) {
        self.revision += 1;
        if !self.deferred.is_empty() || !self.paused {
            self.leave_the_past();
        }
        for work in self.deferred.drain(..) {
            match work {
                Deferred::Update(project) => {
                    self.vm.update(&project);
                    self.meter.restart(&mut self.vm);
                }
                Deferred::Measure(on) => {
                    self.vm.set_measuring(on);
                    self.meter.restart(&mut self.vm);
                }
                Deferred::Toggle(top) => self.vm.toggle_script(top),
                Deferred::Loose(sprite, script) => self.vm.toggle_loose_script(sprite, script),
            }
        }
    }

    fn has_work(&self) -> bool {
        let may_go_on = self.vm.is_mid_tick() || self.vm.frames() < self.last_tick;
        (!self.paused || self.step.is_some())
            && may_go_on
            && (self.vm.wants_ticks() || !self.events.is_empty() || !self.replay.is_finished())
    }

    /// Runs the ticks that this many seconds of real time bring.
    pub fn advance(&mut self, seconds: f64) {
        let budget = Budget { slice: SLICE, ..Budget::for_rate(self.vm.project().settings.tick_rate) };
        let (started, counted) = (self.clock.now(), if self.has_work() { seconds.min(LONGEST_FRAME) } else { seconds });
        self.owed += if self.paused { 0.0 } else { counted * self.rate() };
        let is_due = |session: &Self| session.owed >= 1.0 || session.vm.is_mid_tick() || session.step.is_some();
        while self.has_work() && is_due(self) && self.clock.now() - started < WORK_PER_FRAME {
            self.run_slice(budget);
        }
        // An edit must not wait long for a tick that seems never to end.
        if !self.paused && !self.deferred.is_empty() && self.meter.spent > PATIENCE {
            self.catch_up();
            self.meter.spent = Duration::ZERO;
        }
        self.step.take_if(|_| !self.vm.wants_ticks());
        if self.owed >= 2.0 {
            // An idle project's timer goes on. A busy one's backlog is dropped, so that it can never pile up.
            let behind = self.owed.floor() - 1.0;
            self.owed -= behind;
            if !self.has_work() && !self.paused {
                self.vm.skip_ticks((behind as u64).min(self.last_tick.saturating_sub(self.vm.frames())));
            }
        }
        self.audio.advance(seconds);
        self.vm.drain_audio().for_each(|command| self.audio.perform(command));
        self.audio.update(self.clock.patience(Duration::ZERO));
        self.saved.iter_mut().for_each(|saved| saved.keep(&mut self.vm));
    }

    fn run_slice(&mut self, budget: Budget) {
        self.leave_the_past();
        self.vm.set_breakpoints(&self.breakpoints, self.step == Some(Step::Block));
        let input = (!self.vm.is_mid_tick()).then(|| {
            self.owed -= if self.paused { 0.0 } else { 1.0 };
            let input: Vec<_> = self
                .events
                .drain(..one_ticks_worth(&self.events))
                .chain(self.replay.take(self.vm.frames() + 1))
                .collect();
            self.timeline.iter_mut().for_each(|timeline| timeline.record(&self.vm, &input));
            input
        });
        self.has_run |= self.vm.is_running();
        let started = self.clock.now();
        let progress = match input {
            Some(input) => self.vm.tick(&input, budget),
            None => self.vm.resume(budget),
        };
        self.clock.count_slice();
        self.meter.spent += self.clock.now() - started;
        if progress == Progress::Done {
            let wait = self.meter.read(&self.vm);
            (self.owed, self.is_lagging) = (self.owed - if self.paused { 0.0 } else { wait }, wait > 0.0);
            self.step.take_if(|step| *step == Step::Tick);
            self.catch_up();
        } else if self.vm.halt().is_some() {
            self.set_paused(true);
            (self.revision, self.has_halted) = (self.revision + 1, true);
        }
    }

    /// How far the picture is between the last two ticks.
    pub fn share(&self) -> f64 {
        if self.has_work() && self.vm.project().settings.smooth && !self.is_lagging && !self.paused {
            self.owed.clamp(0.0, 1.0)
        } else {
            1.0
        }
    }

    /// How long until a frame is next needed, if one is.
    pub(crate) fn next_frame(&self) -> Option<Duration> {
        let at_once = self.vm.is_mid_tick()
            || self.step.is_some()
            || (self.vm.project().settings.smooth && self.vm.is_running() && !self.is_lagging);
        let seconds = if at_once { 0.0 } else { ((1.0 - self.owed).max(0.0) / self.rate()).min(LONGEST_FRAME / 2.0) };
        self.has_work().then(|| Duration::from_secs_f64(seconds)).or(self.audio.next_look())
    }

    /// Plays a sound outside the game, for the editor.
    pub(crate) fn preview(&mut self, sound: Sound) {
        self.audio.preview(sound);
        self.audio.update(self.clock.patience(Duration::ZERO));
    }

    /// A sound's samples, once they are decoded. `None` if it cannot be read.
    pub(crate) fn decoded(&mut self, sound: &Sound) -> Poll<Option<StaticSoundData>> {
        self.audio.bank.get(sound, self.clock.patience(Duration::ZERO))
    }

    /// What went wrong with keeping saved values, once.
    pub(crate) fn take_problem(&mut self) -> Option<String> {
        self.saved.as_mut()?.problem.take()
    }
}
