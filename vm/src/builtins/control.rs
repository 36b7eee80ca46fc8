//! Broadcasts, stopping, clones and waits.

use super::MenuInput;
use crate::choice::{Stop, Target};
use crate::program::Listeners;
use crate::thread::{Cause, Wait};
use crate::value::Value;
use crate::{BlockPlace, LogLine, RunProblem, Vm};

const MAX_TURNOVER: usize = 50_000;
const MOST_LOG_LINES: usize = 1000;
const LONGEST_LOG_LINE: usize = 1000;

impl Vm {
    pub(super) fn broadcast(&mut self, message: Value, waits: bool) {
        let (name, program) = (self.name(message), self.program.clone());
        self.schedule.searches = Default::default();
        self.announce(program.messages.get(&*name).or_else(|| program.messages.get(&name.to_uppercase())), waits);
        self.count_broadcast(name);
        if self.schedule.is_relaying_for_ever(&program, self.current) {
            self.warn(|_| RunProblem::EndlessRelay);
        } else if self.schedule.is_echoing_for_ever(self.current, self.world.now()) {
            self.warn(|_| RunProblem::EndlessEcho);
        }
    }

    pub(super) fn tell(&mut self, id: Value, message: Value, value: Value) {
        let Some(actor) = self.living(id).filter(|actor| self.world[*actor].is_present()) else { return };
        let (name, program) = (self.name(message), self.program.clone());
        let listeners = program.messages.get(&*name).or_else(|| program.messages.get(&name.to_uppercase()));
        let own = listeners.into_iter().flatten().find(|(kind, _)| *kind == self.world[actor].kind());
        let scripts = own.map_or(&[][..], |(_, scripts)| scripts);
        self.count_telling(name, scripts.len());
        if self.has_too_many_threads() {
            self.warn(|_| RunProblem::TooManyTellings);
        } else if !scripts.is_empty()
            && let Some(depth) = self.deeper()
        {
            let cause = Cause { other: self.actor().id(), side: None, depth };
            scripts.iter().for_each(|script| self.tell_at_once(*script, actor, cause, value));
        }
    }

    pub(super) fn message_value(&self) -> Value {
        self.schedule.threads.get(self.current).and_then(|thread| thread.message).unwrap_or(Value::EMPTY)
    }

    pub(super) fn write_log(&mut self, text: Value) {
        let (kind, block) = (self.actor().kind(), self.running_block());
        let line = LogLine {
            tick: self.world.now(),
            sprite: self.world.kinds[kind].name().clone(),
            actor: self.actor().id(),
            text: self.memory.heap.shortened(text, LONGEST_LOG_LINE).into(),
            place: BlockPlace { sprite: self.program.owner_of(block, kind), block },
        };
        if self.watchers.log.len() == MOST_LOG_LINES {
            self.watchers.log.pop_front();
        }
        self.watchers.log.push_back(line);
    }

    /// Starts an event's scripts, and perhaps waits for them.
    pub(super) fn announce(&mut self, listeners: Option<&Listeners>, waits: bool) {
        let Some(listeners) = listeners else { return };
        self.start_listeners(listeners, true);
        let schedule = &mut self.schedule;
        if waits && !schedule.started.is_empty() {
            schedule.threads[self.current].stack.awaited.clone_from(&schedule.started);
            schedule.started.iter().for_each(|id| schedule.threads[*id].is_awaited = true);
            self.suspend(Wait::Threads { tick: 0 });
        }
    }

    pub(super) fn stop_scripts(&mut self, which: MenuInput) {
        let Some(which) = self.choice(which) else { return };
        let current = self.current;
        match which {
            Stop::All => self.stop_all(),
            Stop::OtherScripts => self.schedule.kill_where(self.me, |id, _| id != current),
        }
    }

    pub(super) fn create_clone(&mut self, of: MenuInput) {
        let parent = if self.choice(of) == Some(Target::Myself) {
            Some(self.me)
        } else {
            self.set_of(of.value).and_then(|set| self.world.kind_of(set)).map(|kind| self.world.kinds[kind].original())
        };
        let Some(parent) = parent.filter(|parent| *parent != self.world.stage()) else { return };
        let kind = self.world[parent].kind();
        // Clones that each make the next and then go would never let the tick end.
        if self.world.removed().len() > self.world.rules.actor_limit + MAX_TURNOVER {
            return self.warn(|_| RunProblem::CloneTurnover { most: MAX_TURNOVER });
        }
        match self.world.make_clone(parent) {
            Ok(clone) => {
                self.adopt_copy(clone, parent);
                self.count_clone();
                self.schedule.redraw |= self.world[clone].is_visible();
                self.schedule.started.clear();
                self.program.sprites[kind]
                    .cloned
                    .iter()
                    .for_each(|script| self.schedule.start(&self.program, *script, clone, false));
            }
            Err(refusal) => self.warn(|vm| vm.explain(refusal, kind)),
        }
    }

    pub(super) fn wait_block(&mut self, seconds: f64) {
        self.schedule.redraw = true;
        self.wait_seconds(seconds);
    }

    /// The first tick by which this much time has passed.
    pub(super) fn ticks_in(&self, seconds: f64) -> u64 {
        (seconds * f64::from(self.project.settings.tick_rate) - 1e-6).ceil().min(1e15) as u64
    }

    pub(super) fn wait_seconds(&mut self, seconds: f64) {
        let ticks = self.ticks_in(seconds).max(u64::from(seconds > 0.0));
        if ticks > 0 || !self.thread().warp {
            self.suspend(Wait::Until { clock: self.world.clock(self.me) + ticks });
        }
    }

    pub(super) fn wait_ticks(&mut self, ticks: u64) {
        if ticks > 0 {
            self.suspend(Wait::Until { clock: self.world.clock(self.me) + ticks });
        }
    }

    /// Waits as a Scratch promise does: until a later tick, even in warp.
    pub(super) fn park(&mut self, ticks: u64) {
        self.suspend(Wait::Parked { clock: self.world.clock(self.me) + ticks.max(1) });
    }
}
