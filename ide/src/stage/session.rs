//! The fixed-step loop. Real time goes into an accumulator, and comes out as whole ticks.

use std::time::{Duration, Instant};

use pounce_blocks::{BlockId, Project, Script};
use pounce_vm::{Budget, InputEvent, Options, Progress, Vm};

use super::audio::Audio;
use super::saved::SavedValues;
use crate::Replay;

/// After a stall the game slows down for a moment, rather than leaping ahead.
const LONGEST_FRAME: f64 = 0.1;
/// The most that one frame spends on scripts before it lets the window answer.
const WORK_PER_FRAME: Duration = Duration::from_millis(40);
const SLICE: u64 = 100_000;

/// What waits for the end of a tick that has paused part-way.
enum Deferred {
    Update(Project),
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
    audio: Option<Audio>,
    saved: Option<SavedValues>,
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
    /// A session with no sound, whose saved values stay in memory.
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
            audio: None,
            saved: None,
        }
    }

    /// A session for a person: today's date, sound, and saved values that last.
    pub(crate) fn live(project: &Project, seed: Option<u64>, record_says: bool) -> Self {
        let now = jiff::Zoned::now();
        let (start_ms, zone_ms) = (now.timestamp().as_millisecond() as f64, f64::from(now.offset().seconds()) * 1000.0);
        let seed = seed.unwrap_or(now.timestamp().as_nanosecond() as u64);
        let mut session = Self::new(project, Options { seed, start_ms, zone_ms, record_says });
        (session.audio, session.saved) = (Some(Audio::default()), SavedValues::open(project, &mut session.vm));
        session
    }

    fn rate(&self) -> f64 {
        self.vm.project().settings.tick_rate.into()
    }

    pub fn green_flag(&mut self) {
        self.stop();
        self.vm.green_flag();
        self.owed = 1.0;
    }

    pub(crate) fn stop(&mut self) {
        self.vm.stop();
        self.set_paused(false);
        self.catch_up();
    }

    pub(crate) fn set_paused(&mut self, paused: bool) {
        self.paused = paused;
        self.audio.iter_mut().for_each(|audio| audio.set_paused(paused));
    }

    pub(crate) fn send(&mut self, event: InputEvent) {
        self.events.pop_if(|last| matches!((&*last, &event), (InputEvent::MouseMove(..), InputEvent::MouseMove(..))));
        // What is pressed during a pause must not go off when it ends, but what is let go must count.
        if !(self.paused && matches!(event, InputEvent::KeyDown(_) | InputEvent::MouseDown)) {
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
        if !matches!(work, Deferred::Update(_)) {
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
        for work in self.deferred.drain(..) {
            match work {
                Deferred::Update(project) => self.vm.update(&project),
                Deferred::Toggle(top) => self.vm.toggle_script(top),
                Deferred::Loose(sprite, script) => self.vm.toggle_loose_script(sprite, script),
            }
        }
    }

    fn has_work(&self) -> bool {
        let may_go_on = self.vm.is_mid_tick() || self.vm.frames() < self.last_tick;
        !self.paused && may_go_on && (self.vm.wants_ticks() || !self.events.is_empty() || !self.replay.is_finished())
    }

    /// Runs the ticks that this many seconds of real time bring.
    pub fn advance(&mut self, seconds: f64) {
        let budget = Budget { slice: SLICE, ..Budget::for_rate(self.vm.project().settings.tick_rate) };
        let (started, counted) = (Instant::now(), if self.has_work() { seconds.min(LONGEST_FRAME) } else { seconds });
        self.owed += if self.paused { 0.0 } else { counted * self.rate() };
        while self.has_work() && (self.owed >= 1.0 || self.vm.is_mid_tick()) && started.elapsed() < WORK_PER_FRAME {
            let progress = if self.vm.is_mid_tick() {
                self.vm.resume(budget)
            } else {
                self.owed -= 1.0;
                let input: Vec<_> = self
                    .events
                    .drain(..one_ticks_worth(&self.events))
                    .chain(self.replay.take(self.vm.frames() + 1))
                    .collect();
                self.vm.tick(&input, budget)
            };
            if progress == Progress::Done {
                self.catch_up();
            }
        }
        if self.owed >= 2.0 {
            // An idle project's timer goes on. A busy one's backlog is dropped, so that it can never pile up.
            let behind = self.owed.floor() - 1.0;
            self.owed -= behind;
            if !self.has_work() && !self.paused {
                self.vm.skip_ticks((behind as u64).min(self.last_tick.saturating_sub(self.vm.frames())));
            }
        }
        let commands = self.vm.drain_audio();
        commands.for_each(|command| self.audio.iter_mut().for_each(|audio| audio.perform(&command)));
        self.saved.iter_mut().for_each(|saved| saved.keep(&mut self.vm));
    }

    /// How far the picture is between the last two ticks.
    pub fn share(&self) -> f64 {
        if self.has_work() && self.vm.project().settings.smooth { self.owed.min(1.0) } else { 1.0 }
    }

    /// How long until a frame is next needed, if one is.
    pub(crate) fn next_frame(&self) -> Option<Duration> {
        let at_once = self.vm.is_mid_tick() || (self.vm.project().settings.smooth && self.vm.is_running());
        self.has_work()
            .then(|| Duration::from_secs_f64(if at_once { 0.0 } else { (1.0 - self.owed).max(0.0) / self.rate() }))
    }

    /// Plays a sound outside the game, for the editor.
    pub(crate) fn preview(&mut self, sound: pounce_engine::Sound) {
        let (voice, sound) = (u64::MAX, std::rc::Rc::new(sound));
        for command in [
            pounce_engine::AudioCommand::Stop { voice },
            pounce_engine::AudioCommand::Play { voice, sound, mix: Default::default() },
        ] {
            self.audio.iter_mut().for_each(|audio| audio.perform(&command));
        }
    }

    /// What went wrong with keeping saved values, once.
    pub(crate) fn take_problem(&mut self) -> Option<String> {
        self.saved.as_mut()?.problem.take()
    }
}
