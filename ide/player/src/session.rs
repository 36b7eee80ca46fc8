//! A VM, and the loop that runs it in real time.

use std::cell::OnceCell;
use std::task::Poll;
use std::time::Duration;

use kira::sound::static_sound::StaticSoundData;
use pounce_blocks::{BlockId, Project, Script};
use pounce_engine::Sound;
use pounce_vm::{Budget, InputEvent, Options, Progress, Vm};

use crate::audio::Audio;
use crate::controls::ControlMap;
use crate::host::{Host, SharedHost};
use crate::input_queue::InputQueue;
use crate::meter::Meter;
use crate::pace::{LONGEST_FRAME, Pace};
use crate::saved::{SavedValues, SavedValuesProblem};
use crate::speakers::Speakers;
use crate::stepping::{Step, Stepping};
use crate::timeline::{Rewind, Timeline};

/// The most that one frame spends on scripts before it lets the window answer.
const WORK_PER_FRAME: Duration = Duration::from_millis(40);
const PATIENCE: Duration = Duration::from_secs(2);
const SLICE: u64 = 50_000;

/// What waits for the end of a tick that has paused part-way.
enum Deferred {
    Update(Box<Project>),
    Measure(bool),
    Toggle(BlockId),
    Loose(usize, Script),
}

pub struct Session {
    pub vm: Vm,
    pub input: InputQueue,
    pub stepping: Stepping,
    pub meter: Meter,
    /// No tick runs after this one.
    pub last_tick: u64,
    host: SharedHost,
    pace: Pace,
    rewind: Rewind,
    deferred: Vec<Deferred>,
    audio: Audio,
    saved: Option<SavedValues>,
    /// Worked out when it is first needed after an edit.
    controls: OnceCell<ControlMap>,
    revision: u64,
}

impl Session {
    pub fn new(host: &SharedHost, project: &Project, options: Options) -> Self {
        let mut vm = Vm::new(project, options);
        vm.set_tier(host.tier());
        Self {
            saved: SavedValues::open(host, &mut vm),
            vm,
            input: InputQueue::default(),
            stepping: Stepping::default(),
            meter: Meter::default(),
            last_tick: u64::MAX,
            host: host.clone(),
            pace: Pace::default(),
            rewind: Rewind::default(),
            deferred: Vec::new(),
            audio: Audio::new(host),
            controls: OnceCell::new(),
            revision: 0,
        }
    }

    /// Today's date, and a new seed.
    pub fn options(host: &dyn Host) -> Options {
        let now = host.unix_ms();
        Options { seed: host.seed(), start_ms: now as f64, zone_ms: host.zone_ms(now) as f64, record_says: false }
    }

    pub fn host(&self) -> &SharedHost {
        &self.host
    }

    pub fn controls(&self) -> &ControlMap {
        self.controls.get_or_init(|| ControlMap::of(self.rewind.edited.as_ref().unwrap_or(self.vm.project())))
    }

    /// Counts changes to the picture.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn set_speakers(&mut self, speakers: Box<dyn Speakers>) {
        self.audio.speakers = Some(speakers);
    }

    /// Keeps the saved values under another id from now on.
    pub fn change_id(&mut self, id: &str) {
        if let Some(saved) = &mut self.saved {
            saved.change_id(id, &self.vm);
        }
    }

    /// Writes the saved values that are waiting.
    pub fn flush(&mut self) {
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

    pub fn play_from(&mut self, level: usize, column: usize, row: usize) {
        self.stop();
        self.vm.play_from(level, column, row);
        self.begin_run();
    }

    fn begin_run(&mut self) {
        self.pace.begin();
        self.meter.restart(&mut self.vm);
        self.rewind.note_flag(&self.vm);
    }

    /// Pauses on a run of the same project that was made elsewhere.
    pub fn show(&mut self, vm: Vm) {
        self.vm = vm;
        self.saved = None;
        self.revision += 1;
        self.set_paused(true);
    }

    /// Starts keeping what it takes to rewind.
    pub fn keep_history(&mut self) {
        self.rewind.timeline.get_or_insert_default();
    }

    /// The ticks that it can be rewound to.
    pub fn history(&self) -> Option<std::ops::RangeInclusive<u64>> {
        self.rewind.timeline.as_ref().and_then(Timeline::span)
    }

    /// Pauses at the end of an earlier tick. Until it goes on from there, later ones can be gone to as well.
    pub fn rewind(&mut self, tick: u64) {
        let Some(mut past) = self.rewind.timeline.as_ref().and_then(|timeline| timeline.recall(tick)) else { return };
        self.catch_up();
        past.drain_audio().for_each(drop);
        past.take_dropped();
        self.rewind.edited.get_or_insert_with(|| self.vm.project().clone());
        self.vm = past;
        self.set_paused(true);
    }

    /// Gives a rewound VM the edits that were made since, and lets go of the keys that were down then.
    fn leave_the_past(&mut self) {
        let Some(edited) = self.rewind.edited.take() else { return };
        if !edited.same_as(self.vm.project()) {
            self.vm.update(&edited);
        }
        if self.stepping.step.is_none() {
            self.input.release(self.vm.standing_input());
        }
        self.meter.restart(&mut self.vm);
    }

    /// The tick after which the flag was last pressed.
    pub fn flag_tick(&self) -> Option<u64> {
        self.rewind.timeline.as_ref()?.flag_tick()
    }

    /// The input since the flag, as a file for `--input`.
    pub fn play_through(&self) -> Option<String> {
        self.rewind.timeline.as_ref()?.play_through(self.vm.frames())
    }

    /// Whether scripts had run before the flag, so that a play-through may not repeat exactly.
    pub fn had_run_before(&self) -> bool {
        self.rewind.had_run_before
    }

    /// Pauses, after one more tick or before the next block.
    pub fn step(&mut self, step: Step) {
        self.set_paused(true);
        self.stepping.step = Some(step);
    }

    pub fn set_measuring(&mut self, on: bool) {
        let is_asked_for = self.deferred.iter().any(|work| matches!(work, Deferred::Measure(_)));
        if self.vm.is_measuring() != on && self.rewind.edited.is_none() && !is_asked_for {
            self.defer(Deferred::Measure(on));
        }
    }

    pub fn stop(&mut self) {
        self.vm.stop();
        self.set_paused(false);
        self.catch_up();
    }

    pub fn is_paused(&self) -> bool {
        self.stepping.is_paused
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.stepping.is_paused = paused;
        self.stepping.step = None;
        self.audio.set_paused(paused);
    }

    pub(crate) fn send(&mut self, event: InputEvent) {
        use InputEvent::{KeyDown, MouseDown, WheelDown, WheelUp};
        // What is pressed during a pause must not go off when it ends, but what is let go must count.
        if !(self.is_paused() && matches!(event, KeyDown(_) | MouseDown | WheelUp | WheelDown)) {
            self.input.push(event);
        }
    }

    pub fn update(&mut self, project: &Project) {
        self.deferred.pop_if(|last| matches!(last, Deferred::Update(_)));
        self.defer(Deferred::Update(Box::new(project.clone())));
    }

    pub fn toggle_script(&mut self, top: BlockId) {
        self.set_paused(false);
        self.defer(Deferred::Toggle(top));
    }

    pub fn toggle_loose_script(&mut self, sprite: usize, script: Script) {
        self.set_paused(false);
        self.defer(Deferred::Loose(sprite, script));
    }

    fn defer(&mut self, work: Deferred) {
        self.deferred.push(work);
        if !self.vm.is_mid_tick() {
            self.catch_up();
        }
    }

    /// Hands the VM every edit that is waiting, even if that cuts a long tick short.
    pub fn catch_up(&mut self) {
        self.revision += 1;
        if !self.deferred.is_empty() || !self.is_paused() {
            self.leave_the_past();
        }
        for work in self.deferred.drain(..) {
            match work {
                Deferred::Update(project) => {
                    self.vm.update(&project);
                    self.controls.take();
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
        self.stepping.may_run() && may_go_on && (self.vm.wants_ticks() || !self.input.is_empty())
    }

    fn is_due(&self) -> bool {
        self.pace.is_due() || self.vm.is_mid_tick() || self.stepping.step.is_some()
    }

    /// No time passes in a pause.
    fn pass_ticks(&mut self, ticks: f64) {
        if !self.is_paused() {
            self.pace.add(ticks);
        }
    }

    /// Runs the ticks that this many seconds of real time bring.
    pub fn advance(&mut self, seconds: f64) {
        let budget = Budget { slice: SLICE, ..Budget::for_rate(self.vm.project().settings.tick_rate) };
        let started = self.host.elapsed();
        let counted = if self.has_work() { seconds.min(LONGEST_FRAME) } else { seconds };
        self.pass_ticks(counted * self.rate());
        while self.has_work() && self.is_due() && self.host.elapsed() - started < WORK_PER_FRAME {
            self.run_slice(budget);
        }
        // An edit must not wait long for a tick that seems never to end.
        if !self.is_paused() && !self.deferred.is_empty() && self.meter.spent > PATIENCE {
            self.catch_up();
            self.meter.spent = Duration::ZERO;
        }
        if !self.vm.wants_ticks() {
            self.stepping.step = None;
        }
        // An idle project's timer goes on. A busy one's backlog is dropped, so that it can never pile up.
        let behind = self.pace.drop_backlog();
        if behind > 0 && !self.has_work() && !self.is_paused() {
            self.vm.skip_ticks(behind.min(self.last_tick.saturating_sub(self.vm.frames())));
        }
        self.audio.advance(seconds);
        self.vm.drain_audio().for_each(|command| self.audio.perform(command));
        self.audio.follow_music(self.vm.world().music());
        self.audio.update();
        if let Some(saved) = &mut self.saved {
            saved.keep(&mut self.vm);
        }
    }

    fn next_ticks_input(&mut self) -> Vec<InputEvent> {
        self.pass_ticks(-1.0);
        let input = self.input.take(self.vm.frames() + 1);
        if let Some(timeline) = &mut self.rewind.timeline {
            timeline.record(&self.vm, &input);
        }
        input
    }

    fn run_slice(&mut self, budget: Budget) {
        self.leave_the_past();
        self.vm.set_breakpoints(&self.stepping.breakpoints, self.stepping.step == Some(Step::Block));
        let input = if self.vm.is_mid_tick() { None } else { Some(self.next_ticks_input()) };
        self.rewind.has_run |= self.vm.is_running();
        let started = self.host.elapsed();
        let progress = match input {
            Some(input) => self.vm.tick(&input, budget),
            None => self.vm.resume(budget),
        };
        self.meter.spent += self.host.elapsed() - started;
        if progress == Progress::Done {
            let wait = self.meter.read(&self.vm);
            self.pass_ticks(-wait);
            self.pace.is_lagging = wait > 0.0;
            self.stepping.step.take_if(|step| *step == Step::Tick);
            self.catch_up();
        } else if self.vm.halt().is_some() {
            self.set_paused(true);
            self.revision += 1;
            self.stepping.has_halted = true;
        }
    }

    fn is_smooth(&self) -> bool {
        self.vm.project().settings.smooth && !self.pace.is_lagging
    }

    /// How far the picture is between the last two ticks.
    pub fn share(&self) -> f64 {
        if self.has_work() && self.is_smooth() && !self.is_paused() { self.pace.share() } else { 1.0 }
    }

    /// How long until a frame is next needed, if one is.
    pub fn next_frame(&self) -> Option<Duration> {
        if !self.has_work() {
            self.audio.next_look()
        } else if self.vm.is_mid_tick() || self.stepping.step.is_some() || (self.is_smooth() && self.vm.is_running()) {
            Some(Duration::ZERO)
        } else {
            Some(Duration::from_secs_f64(self.pace.seconds_to_next_tick(self.rate())))
        }
    }

    /// Plays a sound outside the game, for the editor.
    pub fn preview(&mut self, sound: Sound) {
        self.audio.preview(sound);
        self.audio.update();
    }

    /// A sound's samples, once they are decoded. `None` if it cannot be read.
    pub fn decoded(&mut self, sound: &Sound) -> Poll<Option<StaticSoundData>> {
        self.audio.bank.get(sound)
    }

    /// What went wrong with keeping saved values, once.
    pub fn take_problem(&mut self) -> Option<SavedValuesProblem> {
        self.saved.as_mut()?.problem.take()
    }
}
