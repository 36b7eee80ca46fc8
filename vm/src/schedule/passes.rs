//! Scratch's passes over the ordinary scripts: again and again, until something is drawn or nothing can go on.

use std::hash::{Hash, Hasher};

use pounce_blocks::Op;

use super::place::Pass;
use crate::Vm;
use crate::program::Program;
use crate::thread::{Place, ThreadId, Wait};

/// Messages that have set each other off in this many passes of one tick are taken to be a runaway.
const MAX_RELAYS: u32 = 2000;

/// So is a script that starts itself again in this many ticks running.
const MAX_ECHOES: u32 = 30;

impl super::Schedule {
    /// Notes a broadcast by a thread, which is doomed if it heard the message itself.
    pub fn is_echoing_for_ever(&mut self, sender: ThreadId, tick: u64) -> bool {
        let (last, run) = self.echoes;
        if !self.threads[sender].doomed || self.stopped || (last == tick && run > 0) {
            return false;
        }
        self.echoes = (tick, if last + 1 == tick { run.saturating_add(1) } else { 1 });
        self.echoes.1 == MAX_ECHOES
    }

    /// Notes a broadcast by a thread.
    pub fn is_relaying_for_ever(&mut self, program: &Program, sender: ThreadId) -> bool {
        let is_receiver = || program.script(self.threads[sender].script).hat == Some(Op::WhenReceive);
        let is_first = !self.pass.has_relayed && is_receiver();
        self.pass.has_relayed = self.pass.has_relayed || is_first;
        self.pass.relays += u32::from(is_first);
        is_first && self.pass.relays == MAX_RELAYS
    }
}

impl Vm {
    /// Steps threads until one leaves work on the agenda, or the slice is spent. Returns true at the pass's end.
    pub(super) fn continue_pass(&mut self) -> bool {
        let program = self.program.clone();
        while self.schedule.agenda.is_empty() && self.schedule.burnt < self.schedule.pause_at {
            let pass = &mut self.schedule.pass;
            let Some(&id) =
                self.schedule.order.get(pass.cursor).filter(|_| pass.end.is_none_or(|end| pass.cursor < end))
            else {
                return true;
            };
            pass.cursor += 1;
            if self.is_ready(id) {
                self.schedule.pass.stepping = Some(id);
                self.schedule.pass.ran = true;
                self.begin_step(&program, id);
            }
        }
        false
    }

    /// Ends a pass, and returns whether another follows.
    pub(super) fn next_pass(&mut self) -> bool {
        let swept = self.schedule.sweep();
        let changed = std::mem::take(&mut self.memory.changed) || swept;
        let (schedule, pass) = (&self.schedule, &self.schedule.pass);
        let mut again =
            pass.active && (pass.ran || swept) && !schedule.redraw && schedule.burnt < schedule.last_pass_at;
        // A pass that changed nothing will be followed by more of the same. Looking for that costs a walk over
        // all variables, so it is done only around passes 2, 4, 8 and so on.
        let number = pass.number + 1;
        let looks = again && !changed && (number.is_power_of_two() || (number + 1).is_power_of_two());
        let fingerprint = looks.then(|| self.fingerprint());
        again &= fingerprint.is_none() || fingerprint != pass.fingerprint;
        self.schedule.pass =
            if again { Pass { number, fingerprint, relays: pass.relays, ..Pass::default() } } else { Pass::default() };
        again
    }

    fn fingerprint(&self) -> u64 {
        let mut hasher = rustc_hash::FxHasher::default();
        (self.memory.random, self.game.turbowarp.variables.values()).hash(&mut hasher);
        self.memory.variables(self.world.stage(), 0, &self.program.sprites[0]).hash(&mut hasher);
        for thread in self.schedule.order.iter().map(|id| &self.schedule.threads[*id]) {
            let kind = self.program.script(thread.script).sprite;
            (thread.address, &thread.stack.values, thread.stack.frames.len()).hash(&mut hasher);
            self.memory.variables(thread.actor, kind, &self.program.sprites[kind]).hash(&mut hasher);
        }
        hasher.finish()
    }

    #[inline]
    fn is_ready(&mut self, id: ThreadId) -> bool {
        let (schedule, world) = (&mut self.schedule, &self.world);
        let thread = &mut schedule.threads[id];
        if thread.done || world.is_frozen(thread.actor) {
            return false;
        } else if world[thread.actor].is_asleep() {
            thread.place = Place::Shelved;
            schedule.needs_sweep = true;
            return false;
        }
        let (actor, is_first_pass) = (thread.actor, schedule.pass.number == 0);
        let ready = match thread.wait {
            Wait::None => return true,
            Wait::Tick(tick) => return world.now() > tick,
            Wait::Parked { clock } => return world.clock(actor) >= clock,
            Wait::Sound { voice, tick } => return is_first_pass && (world.now() >= tick || world.was_cut_off(voice)),
            Wait::Answer => return false,
            Wait::Threads { tick } => return world.now() >= tick && self.awaited_have_left(id),
            Wait::Until { clock } => world.clock(actor) >= clock,
            Wait::Glide { from, to, clock, ticks, easing, property } => {
                let elapsed = (world.clock(actor) - clock) as f64;
                let arrives = elapsed >= ticks - 1e-6;
                self.me = actor;
                let share = easing.map_or(elapsed / ticks, |easing| easing.at(elapsed / ticks));
                self.glide_to_point(if arrives { to } else { from + (to - from) * share }, property);
                arrives
            }
        };
        self.schedule.pass.active |= !ready;
        ready
    }

    /// If the threads are still there but none can go on in this tick, the waiter gives up until the next.
    fn awaited_have_left(&mut self, id: ThreadId) -> bool {
        let (threads, world, now) = (&mut self.schedule.threads, &self.world, self.world.now());
        let is_first_pass = self.schedule.pass.number == 0;
        let mut awaited = std::mem::take(&mut threads[id].stack.awaited);
        while awaited.pop_if(|other| threads.get(*other).is_none_or(|other| other.doomed)).is_some() {}
        let is_stuck = |other: &ThreadId| {
            threads.get(*other).is_none_or(|other| match other.wait {
                Wait::Threads { tick } => other.done || tick > now,
                Wait::None | Wait::Until { .. } | Wait::Glide { .. } => other.done,
                // A promise that was kept between two ticks has made its thread ready again.
                Wait::Parked { clock } => {
                    other.done || world.is_frozen(other.actor) || world.clock(other.actor) < clock
                }
                Wait::Sound { voice, tick } => {
                    other.done || !is_first_pass || (now < tick && !world.was_cut_off(voice))
                }
                Wait::Tick(_) | Wait::Answer => true,
            })
        };
        let (have_left, stuck) = (awaited.is_empty(), awaited.iter().rev().all(is_stuck));
        threads[id].stack.awaited = awaited;
        if !have_left && stuck {
            threads[id].wait = Wait::Threads { tick: now + 1 };
        }
        self.schedule.pass.active |= !stuck;
        have_left
    }
}
