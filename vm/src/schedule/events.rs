//! The flag, stopping, clicked scripts, and the hats that events start.

use std::cmp::Reverse;

use pounce_blocks::{BlockId, Op};
use pounce_engine::{Effects, Origin};

use super::Task;
use super::place::Phase;
use crate::Vm;
use crate::program::Listeners;
use crate::thread::{Cause, Place, ThreadId};

impl Vm {
    /// Stops everything and clears the game. The flag's scripts run first in the next tick.
    pub fn green_flag(&mut self) {
        self.stop();
        self.forget_warnings();
        self.give_hints();
        self.begin_game();
    }

    pub(super) fn begin_game(&mut self) {
        self.world.reset();
        self.speech.answer.clear();
        self.speech.choice = "".into();
        self.watchers.log.clear();
        self.game.gone.clear();
        self.game.traveller = None;
        self.game.turbowarp.variables = Default::default();
        self.free_removed();
        self.schedule.edges.clear();
        self.input.states(crate::Key::ANY).for_each(|key| key.used_up = true);
        self.game.course = None;
        self.game.last_at_marker = None;
        self.game.timer_start = self.world.now() + 1;
        self.schedule.playing = true;
        self.schedule.stopped = false;
        self.schedule.first_tick = true;
        // Templates run the flag's scripts too, so this goes by originals, not by the actor table.
        let mut originals: Vec<_> =
            self.program.flag.iter().map(|(kind, scripts)| (self.world.kinds[*kind].original(), scripts)).collect();
        originals.sort_by_key(|(actor, _)| Reverse(self.world.rank(*actor)));
        for (actor, scripts) in originals {
            scripts.iter().for_each(|script| self.schedule.start(&self.program, *script, actor, true));
        }
    }

    /// The stop button. It works in the middle of a paused tick too.
    pub fn stop(&mut self) {
        self.watchers.outside_changes += 1;
        self.schedule.closing_tasks.clear();
        self.halt_game();
    }

    pub(super) fn halt_game(&mut self) {
        self.cut_tick_short();
        self.stop_all();
        self.schedule.sweep();
        self.schedule.pass = Default::default();
        self.free_removed();
    }

    /// Drops what is left of a paused tick. The scripts that it was in the middle of end.
    pub(crate) fn cut_tick_short(&mut self) {
        let schedule = &mut self.schedule;
        for task in std::mem::take(&mut schedule.agenda) {
            match task {
                Task::Run(id) if schedule.threads.get(id).is_some_and(|thread| thread.place == Place::Detached) => {
                    schedule.free(id)
                }
                Task::Run(id) if schedule.threads.contains_key(id) => schedule.kill(id),
                _ => {}
            }
        }
        schedule.free_idle();
        self.watchers.debugger.halt = None;
        schedule.phase = Phase::Between;
        schedule.pass = Default::default();
        schedule.sweep();
    }

    /// Scratch's `stop all`. The pass that is under way still gives later scripts of originals one more step.
    pub(crate) fn stop_all(&mut self) {
        let clones: Vec<_> =
            self.world.front_to_back().filter(|actor| self.world[*actor].origin() == Origin::Clone).collect();
        clones.into_iter().for_each(|clone| self.remove_actor(clone));
        for actor in self.world.front_to_back().collect::<Vec<_>>() {
            let look = self.world.look_mut(actor);
            look.effects = Effects::default();
            // A part that is written is no longer shared.
            if look.details.bubble.is_some() {
                look.details.bubble = None;
            }
            let actor = &mut self.world[actor];
            if actor.rare.mix.pitch != 0.0 || actor.rare.mix.pan != 0.0 {
                actor.rare.mix.pitch = 0.0;
                actor.rare.mix.pan = 0.0;
            }
        }
        self.world.stop_sounds();
        self.world.stop_tweens();
        self.world.paused_by = None;
        self.speech.talks.clear();
        self.close_dialogue();
        self.schedule.still_ticks = 0;
        self.speech.questions.clear();
        self.speech.fading.clear();
        let schedule = &mut self.schedule;
        schedule.agenda.retain(|task| matches!(task, Task::Run(_)));
        for id in schedule.threads.keys().collect::<Vec<ThreadId>>() {
            schedule.threads[id].doomed = true;
            if !matches!(schedule.threads[id].place, Place::Ordered(_))
                || schedule.pass.stepping == Some(id)
                || schedule.pass.stepping.is_none()
            {
                schedule.kill(id);
            }
        }
        schedule.needs_sweep = true;
        schedule.pass.end = Some(schedule.order.len());
        schedule.playing = false;
        schedule.stopped = true;
    }

    /// Starts the script with this top block on its sprite's original, or stops it if it is running.
    pub fn toggle_script(&mut self, top: BlockId) {
        self.watchers.outside_changes += 1;
        let Some(script) = self.program.scripts.iter().position(|script| script.top == top) else { return };
        let (info, script) = (&self.program.scripts[script], script as u32);
        let running: Vec<_> = self
            .schedule
            .threads
            .iter()
            .filter(|(_, thread)| thread.script == script && !thread.done)
            .map(|(id, _)| id)
            .collect();
        if running.is_empty() {
            let id = self.schedule.create(&self.program, script, self.world.kinds[info.sprite].original());
            self.schedule.threads[id].address = info.body;
            self.schedule.append(id);
        }
        running.into_iter().for_each(|id| self.schedule.kill(id));
    }

    /// The top blocks of the scripts that are running, and of the tick scripts that keep being run.
    pub fn running_scripts(&self) -> Vec<BlockId> {
        let mut running = vec![false; self.program.scripts.len()];
        self.schedule
            .threads
            .values()
            .filter(|thread| !thread.done)
            .for_each(|thread| running[thread.script as usize] = true);
        for (script, running) in self.program.scripts.iter().zip(&mut running).filter(|_| self.schedule.playing) {
            let mut actors =
                self.world.members(self.world.kinds[script.sprite].set()).filter(|actor| self.world.ticks(*actor));
            *running |= match script.hat {
                Some(Op::EveryTick | Op::EveryTicks | Op::AfterEveryTick) => actors.next().is_some(),
                Some(Op::EveryTickInState) => actors.any(|actor| self.world[actor].is_in_state(&script.choice)),
                _ => false,
            };
        }
        self.program.scripts.iter().zip(running).filter(|(_, running)| *running).map(|(script, _)| script.top).collect()
    }

    /// Lists the actors that an event reaches, front one first.
    fn gather_audience(&mut self, listeners: &Listeners) {
        let (world, audience) = (&self.world, &mut self.schedule.audience);
        audience.clear();
        let most: usize = listeners.iter().map(|(kind, _)| world.count(world.kinds[*kind].set())).sum();
        // With most of the world listening, going through it in order is quicker than sorting.
        if 4 * most > world.copies() + world.kinds.len() {
            for actor in world.front_to_back().filter(|actor| world[*actor].is_present() && !world[*actor].is_asleep())
            {
                if let Ok(index) = listeners.binary_search_by_key(&world[actor].kind(), |(kind, _)| *kind) {
                    audience.push((world.rank(actor), actor, index));
                }
            }
            return;
        }
        for (index, (kind, _)) in listeners.iter().enumerate() {
            let awake = world.members(world.kinds[*kind].set()).filter(|actor| !world[*actor].is_asleep());
            audience.extend(awake.map(|actor| (world.rank(actor), actor, index)));
        }
        audience.sort_unstable_by_key(|(rank, ..)| Reverse(*rank));
    }

    /// Starts an event's scripts, and leaves their threads in `started`. Keys do not `restart`, and do not reach
    /// frozen actors: what is pressed in a pause must not go off when it ends.
    pub(crate) fn start_listeners(&mut self, listeners: &Listeners, restart: bool) {
        self.gather_audience(listeners);
        self.schedule.started.clear();
        let audience = std::mem::take(&mut self.schedule.audience);
        for &(_, actor, listener) in &audience {
            if restart || !self.world.is_frozen(actor) {
                for &script in &listeners[listener].1 {
                    self.schedule.start(&self.program, script, actor, restart);
                }
            }
        }
        self.schedule.audience = audience;
    }

    /// Puts the tests of the idle edge hats on the agenda.
    pub(super) fn queue_edge_hats(&mut self) {
        let program = self.program.clone();
        self.gather_audience(&program.edges);
        let schedule = &mut self.schedule;
        for &(_, actor, listener) in
            schedule.audience.iter().rev().filter(|(_, actor, _)| !self.world.is_frozen(*actor))
        {
            for &script in program.edges[listener].1.iter().rev() {
                if !schedule.is_running(script, actor) {
                    schedule.agenda.push(Task::Start { script, actor, cause: Cause::default() });
                }
            }
        }
    }
}
