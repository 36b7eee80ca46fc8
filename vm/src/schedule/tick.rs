//! One tick, phase by phase.

use std::rc::Rc;

use pounce_engine::ActorKey;

use super::place::Phase;
use super::{Budget, Progress, Task};
use crate::program::ScriptId;
use crate::thread::Cause;
use crate::{InputEvent, RunProblem, Vm};

/// How often idle memory is given back, in ticks.
const TRIM_EVERY: u64 = 600;
/// No overlap hat starts while more threads are waiting than this, and a few for each actor.
const MAX_WAITING: usize = 500_000;
const THREADS_EACH: usize = 4;

fn fuel(amount: u64) -> i64 {
    amount.min(1 << 60) as i64
}

impl Vm {
    /// Applies the input and runs one tick, or as much of it as one slice allows.
    pub fn tick(&mut self, input: &[InputEvent], budget: Budget) -> Progress {
        while self.is_mid_tick() {
            self.resume(budget);
        }
        self.schedule.is_still = self.schedule.still_ticks > 0;
        if self.schedule.is_still {
            self.schedule.still_ticks -= 1;
            self.world.begin_still_tick();
            self.input.hold_back(input);
            self.schedule.phase = Phase::Look;
            return self.resume(budget);
        }
        self.world.begin_tick();
        self.schedule.started.clear();
        self.fade_bubbles();
        self.drop_orphaned_questions();
        self.type_dialogue();
        self.apply_all(input);
        self.schedule.sweep();
        if !self.program.edges.is_empty() {
            self.queue_edge_hats();
        }
        let schedule = &mut self.schedule;
        schedule.redraw = false;
        schedule.tick_fuel = fuel(budget.tick);
        schedule.last_pass_at = schedule.burnt + fuel(budget.tick);
        let first_tick = std::mem::take(&mut schedule.first_tick);
        self.schedule.phase = match self.runs_engine_hats() {
            true if first_tick => Phase::SetUp,
            true => Phase::Tick { actor: 0, script: 0 },
            false => Phase::Passes,
        };
        self.resume(budget)
    }

    /// Goes on with a tick that paused.
    pub fn resume(&mut self, budget: Budget) -> Progress {
        self.schedule.was_halted =
            self.watchers.debugger.halt.take().is_some() && !self.watchers.debugger.stops.is_empty();
        self.schedule.pause_at = self.schedule.burnt + fuel(budget.slice.max(1));
        while self.is_mid_tick() {
            if self.schedule.burnt >= self.schedule.pause_at {
                return Progress::Paused;
            }
            match self.schedule.agenda.pop() {
                Some(task) => self.perform(task),
                None => {
                    self.schedule.chain_cut = false;
                    self.schedule.phase = self.advance(self.schedule.phase);
                }
            }
        }
        Progress::Done
    }

    pub fn is_mid_tick(&self) -> bool {
        self.schedule.phase != Phase::Between
    }

    /// Lets time pass while [`wants_ticks`](Self::wants_ticks) is false.
    pub fn skip_ticks(&mut self, ticks: u64) {
        self.world.skip(ticks);
        self.watchers.outside_changes += 1;
    }

    /// Whether a script is running, or an actor has a tick or overlap hat that the flag has set going.
    pub fn is_running(&self) -> bool {
        let has_work = |(kind, sprite): (&pounce_engine::Kind, &crate::program::SpriteInfo)| {
            let has_hats = !(sprite.tick.is_empty() && sprite.after_tick.is_empty() && sprite.overlap.is_empty())
                || sprite.states.values().any(|hats| !hats.tick.is_empty());
            has_hats && self.world.count(kind.set()) > 0
        };
        !self.schedule.threads.is_empty()
            || self.schedule.still_ticks > 0
            || !self.input.held_back.is_empty()
            || self.world.has_tweens()
            || (self.runs_engine_hats() && self.world.kinds.iter().zip(&self.program.sprites).any(has_work))
    }

    /// Whether a tick with no input could change anything.
    pub fn wants_ticks(&self) -> bool {
        self.is_running()
            || self.is_mid_tick()
            || !self.program.edges.is_empty()
            || !self.speech.fading.is_empty()
            || !self.input.planned.is_empty()
            || (self.schedule.playing && self.world.is_lively())
    }

    /// Whether `stop all` has run since the flag.
    pub fn was_stopped(&self) -> bool {
        self.schedule.stopped
    }

    fn runs_engine_hats(&self) -> bool {
        self.program.has_engine_hats && self.schedule.playing
    }

    fn must_break(&self) -> bool {
        !self.schedule.agenda.is_empty() || self.schedule.burnt >= self.schedule.pause_at
    }

    /// Does some of a phase's work, and returns what is next.
    fn advance(&mut self, phase: Phase) -> Phase {
        match phase {
            Phase::SetUp if self.continue_pass() => Phase::Tick { actor: 0, script: 0 },
            Phase::Passes if self.continue_pass() && !self.next_pass() => {
                if !self.runs_engine_hats() {
                    return Phase::Look;
                }
                self.schedule.contacts.clear();
                if self.program.sprites.iter().any(|sprite| !sprite.overlap.is_empty()) {
                    for script in self.world.collect_contacts(&mut self.schedule.contacts) {
                        self.warn_of_crowd(script);
                    }
                }
                Phase::Overlaps { next: 0, skipped: false }
            }
            Phase::SetUp | Phase::Passes | Phase::Between => phase,
            Phase::Tick { actor, script } => self
                .tick_hats(actor, script, false)
                .map_or(Phase::States { actor: 0, machine: 0 }, |(actor, script)| Phase::Tick { actor, script }),
            Phase::States { actor, machine } => self.state_hats(actor, machine).unwrap_or_else(|| {
                self.schedule.last_pass_at = self.schedule.burnt + self.schedule.tick_fuel;
                Phase::Passes
            }),
            Phase::Overlaps { next, skipped } => {
                self.overlap_hats(next, skipped).unwrap_or(Phase::AfterTick { actor: 0, script: 0 })
            }
            Phase::AfterTick { actor, script } => self
                .tick_hats(actor, script, true)
                .map_or(Phase::Look, |(actor, script)| Phase::AfterTick { actor, script }),
            Phase::Look => {
                self.count_tick(self.schedule.order.len(), self.runs_engine_hats());
                if self.watchers.check.is_some() {
                    self.wake_check();
                }
                self.schedule.agenda.append(&mut self.schedule.closing_tasks);
                Phase::End
            }
            Phase::End => {
                self.end_tick();
                Phase::Between
            }
        }
    }

    /// Runs `every tick` or `after every tick` scripts. Returns where to go on from, if it had to break off.
    fn tick_hats(&mut self, mut index: usize, mut next: usize, after: bool) -> Option<(usize, usize)> {
        let program = Rc::clone(&self.program);
        let hats = |kind: usize| if after { &program.sprites[kind].after_tick } else { &program.sprites[kind].tick };
        (0..program.sprites.len()).find(|kind| !hats(*kind).is_empty())?;
        let (mut borrowed, mut stop) = (None, None);
        while stop.is_none()
            && self.schedule.playing
            && let Some((actor, kind)) = self.world.awake(index)
        {
            let scripts = hats(kind);
            if next < scripts.len() && self.world.ticks(actor) {
                if !self.schedule.is_running(scripts[next], actor) {
                    self.run_hat(&program, scripts[next], actor, Cause::default(), &mut borrowed);
                }
                next += 1;
                if let [script] = scripts[..]
                    && self.needs_no_thread(program.script(script))
                {
                    index = self.run_on_crowd(&program, script, index + 1, &mut borrowed) - 1;
                }
                if self.must_break() {
                    stop = Some((index, next));
                } else if next < scripts.len() {
                    continue;
                }
            } else if next == 0 && !after && !scripts.is_empty() {
                self.world.offer_turn(actor);
            }
            index += 1;
            next = 0;
        }
        self.schedule.give_back(&mut borrowed);
        stop
    }

    fn has_tick_hats(&self, actor: ActorKey) -> bool {
        !self.program.sprites[self.world[actor].kind()].tick.is_empty()
    }

    /// Gives the next machine its one step of the tick.
    fn state_hats(&mut self, mut index: usize, mut machine: usize) -> Option<Phase> {
        self.program.sprites.iter().find(|sprite| !sprite.states.is_empty())?;
        while self.schedule.playing
            && let Some((actor, kind)) = self.world.awake(index)
        {
            if self.program.sprites[kind].states.is_empty() && !self.world.is_paused() {
                index += 1;
                machine = 0;
                continue;
            }
            let Some(state) = self.world[actor].state(machine).filter(|_| self.world.ticks(actor)) else {
                if machine == 0 && self.world[actor].state(0).is_some() && !self.has_tick_hats(actor) {
                    self.world.offer_turn(actor);
                }
                index += 1;
                machine = 0;
                continue;
            };
            machine += 1;
            if let Some(hats) = self.program.sprites[kind].states.get(state) {
                let steps = hats.tick.iter().rev().map(|&script| Task::StateStep { script, actor });
                self.schedule.agenda.extend(steps);
                return Some(Phase::States { actor: index, machine });
            }
        }
        None
    }

    fn overlap_hats(&mut self, mut next: usize, mut skipped: bool) -> Option<Phase> {
        let (program, mut borrowed, mut stop) = (Rc::clone(&self.program), None, None);
        while stop.is_none()
            && self.schedule.playing
            && let Some(&contact) = self.schedule.contacts.get(next)
        {
            // Both sides of a pair run even if one despawns, so who is alive is asked only as a pair begins.
            if next == 0 || self.schedule.contacts[next - 1].pair != contact.pair {
                skipped = !contact.other.into_iter().chain([contact.actor]).all(|actor| self.world[actor].is_alive());
            }
            next += 1;
            if let Some(later) = self.schedule.contacts.get(next + 8) {
                self.world.expect(later.actor);
            }
            // An overlap that lasts through a dialogue would otherwise queue the same lines on every tick.
            let is_talking =
                self.world.talker == Some(contact.actor) && self.schedule.is_running(contact.tag, contact.actor);
            if self.has_too_many_threads() {
                self.warn_of_crowd(contact.tag);
            } else if !skipped && !is_talking {
                let other = contact.other.map_or(0, |other| self.world[other].id());
                self.run_hat(
                    &program,
                    contact.tag,
                    contact.actor,
                    Cause { other, side: Some(contact.side), depth: 0 },
                    &mut borrowed,
                );
            }
            if self.must_break() {
                stop = Some(Phase::Overlaps { next, skipped });
            }
        }
        self.schedule.give_back(&mut borrowed);
        stop
    }

    pub(crate) fn has_too_many_threads(&self) -> bool {
        self.schedule.threads.len() > MAX_WAITING + self.world.copies() * THREADS_EACH
    }

    #[cold]
    fn warn_of_crowd(&mut self, script: ScriptId) {
        let script = self.program.script(script);
        self.warn_at(script.sprite, script.top, |_| RunProblem::Crowd);
    }

    fn end_tick(&mut self) {
        self.schedule.free_idle();
        if !self.schedule.is_still {
            self.world.end_tick();
        }
        self.free_removed();
        self.close_dialogue();
        self.end_abandoned_pause();
        self.schedule.pass = Default::default();
        while let Some(actor) = self.world.woken.pop() {
            self.schedule.unshelve(actor);
        }
        if self.world.now().is_multiple_of(TRIM_EVERY) {
            self.schedule.trim();
            self.memory.spare.truncate((0..self.world.kinds.len()).map(|kind| self.world.spare_actors(kind)).sum());
        }
        if std::mem::take(&mut self.schedule.restart) {
            self.halt_game();
            self.begin_game();
        }
    }

    /// Frees the actors that have been removed, with their scripts and variables.
    pub(super) fn free_removed(&mut self) {
        for &actor in self.world.removed() {
            self.schedule.kill_where(actor, |_, _| true);
            self.schedule.actors.remove(actor);
            self.schedule.edges.remove(actor);
            self.memory.release(actor);
            self.game.spawn_points.remove(actor);
        }
        self.schedule.sweep();
        self.world.free_removed();
    }
}
