//! Broadcasts, stopping and clones.

use crate::program::Listeners;
use crate::thread::Wait;
use crate::value::Value;
use crate::{RunProblem, Vm};

const MAX_TURNOVER: usize = 50_000;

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

    pub(super) fn stop_scripts(&mut self, which: Value) {
        let current = self.current;
        match &*self.name(which) {
            "all" => self.stop_all(),
            "other scripts in sprite" | "other scripts in stage" => {
                self.schedule.kill_where(self.me, |id, _| id != current)
            }
            _ => {}
        }
    }

    pub(super) fn create_clone(&mut self, of: Value) {
        let original =
            self.set_of(of).and_then(|set| self.world.kind_of(set)).map(|kind| self.world.kinds[kind].original());
        let myself = (&*self.name(of) == "_myself_").then_some(self.me);
        let Some(parent) = myself.or(original).filter(|parent| *parent != self.world.stage()) else { return };
        let kind = self.world[parent].kind();
        // Clones that each make the next and then go would never let the tick end.
        if self.world.removed().len() > self.world.rules.actor_limit + MAX_TURNOVER {
            return self.warn(|_| RunProblem::CloneTurnover { most: MAX_TURNOVER });
        }
        match self.world.make_clone(parent) {
            Ok(clone) => {
                self.adopt_copy(clone, parent);
                self.count_clone();
                self.schedule.redraw |= self.world[clone].visible;
                self.schedule.started.clear();
                self.program.sprites[kind]
                    .cloned
                    .iter()
                    .for_each(|script| self.schedule.start(&self.program, *script, clone, false));
            }
            Err(refusal) => self.warn(|vm| vm.explain(refusal, kind)),
        }
    }
}
