//! Work that happens at once, inside the block that asks for it: spawns, transitions and level starts.

use std::rc::Rc;

use pounce_blocks::Op;
use pounce_engine::{ActorKey, Refusal, Vec2, machine_of};

use super::place::{Stage, Task};
use crate::load::Spawn;
use crate::program::{ScriptId, StateHats};
use crate::state::SpawnPoint;
use crate::thread::Cause;
use crate::value::Value;
use crate::{RunProblem, Vm};

/// The longest chain of transitions, spawns and level starts.
const MAX_CHAIN: u32 = 64;
const COPY_FUEL: i64 = 40;

impl Vm {
    pub(super) fn perform(&mut self, task: Task) {
        match task {
            Task::Run(id) => self.run(&self.program.clone(), id),
            // An actor can be gone before its turn, as when an earlier `when I spawn` script despawns it.
            Task::Start { script, actor, cause } if self.world[actor].is_present() => {
                // The hats of a state or a level start their scripts again if they are still running.
                if !matches!(self.program.script(script).hat, Some(Op::WhenSpawned)) {
                    self.schedule.kill_where(actor, |_, thread| thread.script == script && !thread.at_once);
                }
                self.start_at_once(script, actor, cause);
            }
            Task::StateStep { script, actor }
                if self.world[actor].is_alive()
                    && self.world[actor].is_in_state(&self.program.script(script).choice)
                    && !self.schedule.is_running(script, actor) =>
            {
                self.start_at_once(script, actor, Cause::default())
            }
            Task::Transition { actor, to, stage, depth } if self.world[actor].is_alive() => {
                self.transition(actor, to, stage, depth)
            }
            Task::Populate { start, next, depth, block } if start == self.world.level_starts() => {
                self.populate(next, depth, block)
            }
            Task::EnterLevel(course) => {
                let populate = self.enter_level(course);
                self.schedule.agenda.extend(populate);
            }
            Task::PlacePlayer(point) => self.place_player(point),
            Task::Arrive { actor, at, start } if start == self.world.level_starts() && self.world[actor].is_alive() => {
                self.world.place(actor, at);
                self.world.lead(actor);
            }
            // What these were for is gone.
            Task::Start { .. }
            | Task::StateStep { .. }
            | Task::Transition { .. }
            | Task::Populate { .. }
            | Task::Arrive { .. } => {}
        }
    }

    /// Runs a script under an engine hat, or the test of an edge hat.
    #[inline(never)]
    pub(super) fn start_at_once(&mut self, script: ScriptId, actor: ActorKey, cause: Cause) {
        let id = self.schedule.create(&self.program, script, actor);
        let is_edge = matches!(self.program.script(script).hat, Some(Op::WhenGreater | Op::WhenTouching));
        let thread = &mut self.schedule.threads[id];
        thread.at_once = true;
        thread.under_engine_hat = !is_edge;
        thread.cause = cause;
        self.begin_step(&self.program.clone(), id);
    }

    /// Has a task done before the running script goes on.
    pub(crate) fn at_once(&mut self, task: Task) {
        self.schedule.urgent.push(task);
        self.schedule.interrupted = true;
    }

    /// Has an actor run a `when I receive` script, in a thread of its own, before the running script goes on.
    pub(crate) fn tell_at_once(&mut self, script: ScriptId, actor: ActorKey, cause: Cause, value: Value) {
        let id = self.schedule.create(&self.program, script, actor);
        let thread = &mut self.schedule.threads[id];
        thread.cause = cause;
        thread.message = Some(value);
        thread.deadline = self.schedule.burnt + super::step::WARP_ALLOWANCE;
        self.at_once(Task::Run(id));
    }

    /// The depth of what the running script is about to start, unless the chain must be cut.
    pub(crate) fn deeper(&mut self) -> Option<u32> {
        let depth = self.thread().cause.depth + 1;
        // Once one branch is cut the others are too, or a chain that forks would still take for ever.
        if depth <= MAX_CHAIN && !(self.schedule.chain_cut && depth > 2) {
            return Some(depth);
        }
        self.schedule.chain_cut = true;
        self.warn(|_| RunProblem::ChainCut { most: MAX_CHAIN });
        None
    }

    /// Gives a new actor its parent's variables and a place in the schedule.
    pub(crate) fn adopt_copy(&mut self, child: ActorKey, parent: ActorKey) {
        let kind = self.world[parent].kind();
        self.schedule.burnt +=
            COPY_FUEL + self.memory.inherit(child, parent, kind, &self.program.sprites[kind]) as i64 / 4;
        self.schedule.add_actor(child, Some(parent));
    }

    pub(crate) fn spawn(&mut self, kind: usize, position: Vec2, direction: f64) -> Result<ActorKey, Refusal> {
        if let Some(oldest) = self.world.oldest_to_reuse(kind) {
            self.remove_actor(oldest);
        }
        let actor = self.world.spawn(kind, position, direction)?;
        self.adopt_copy(actor, self.world.kinds[kind].original());
        self.schedule.redraw = true;
        Ok(actor)
    }

    pub(crate) fn explain(&self, refusal: Refusal, kind: usize) -> RunProblem {
        let name = self.world.kinds[kind].name();
        match refusal {
            Refusal::PoolEmpty(size) => RunProblem::PoolEmpty { size, sprite: name.to_string() },
            Refusal::Limit(limit) => RunProblem::ActorLimit { sprite: name.to_string(), limit },
        }
    }

    /// Removes a clone or a spawned actor, and ends its scripts.
    pub(crate) fn remove_actor(&mut self, actor: ActorKey) {
        self.schedule.redraw |= self.world[actor].is_visible();
        let already_gone = self.world.removed().len();
        self.world.remove(actor);
        self.schedule.kill_where(actor, |_, _| true);
        for &follower in self.world.removed()[already_gone..].iter().filter(|gone| **gone != actor) {
            self.schedule.kill_where(follower, |_, _| true);
        }
    }

    pub(crate) fn go_to_state(&mut self, state: Value) {
        let to = self.name(state);
        let (actor, agenda) = (self.me, &self.schedule.agenda);
        let queue =
            agenda.iter().position(|task| matches!(task, Task::Transition { actor: other, .. } if *other == actor));
        if queue.is_none() && self.world[actor].is_in_state(&to) {
            return;
        }
        let Some(depth) = self.deeper() else { return };
        let task = Task::Transition { actor, to, stage: Stage::Leave, depth };
        match queue {
            Some(bottom) => self.schedule.agenda.insert(bottom, task),
            None => self.at_once(task),
        }
    }

    fn transition(&mut self, actor: ActorKey, to: Rc<str>, stage: Stage, depth: u32) {
        let program = self.program.clone();
        let states = &program.sprites[self.world[actor].kind()].states;
        let (scripts, next) = match stage {
            Stage::Leave if !self.world[actor].is_in_state(&to) => {
                let hats: Option<&StateHats> =
                    self.world[actor].state_of(machine_of(&to)).and_then(|from| states.get(from));
                let belongs = |script: ScriptId| {
                    hats.is_some_and(|hats| hats.enter.contains(&script) || hats.tick.contains(&script))
                };
                self.schedule.kill_where(actor, |_, thread| belongs(thread.script));
                (hats.map(|hats| &hats.leave), Stage::Enter)
            }
            Stage::Enter => {
                self.world.set_state(actor, to.clone());
                (states.get(&to).map(|hats| &hats.enter), Stage::Entered)
            }
            _ => return,
        };
        let cause = Cause { depth, ..Cause::default() };
        self.schedule.agenda.push(Task::Transition { actor, to, stage: next, depth });
        self.schedule.agenda.extend(scripts.into_iter().flatten().rev().map(|&script| Task::Start {
            script,
            actor,
            cause,
        }));
    }

    fn populate(&mut self, next: usize, depth: u32, block: (usize, pounce_blocks::BlockId)) {
        let (program, project, cause) =
            (self.program.clone(), self.project.clone(), Cause { depth, ..Cause::default() });
        let spawn =
            self.game.course.and_then(|course| Some((course, *self.loaded.courses.get(course)?.spawns.get(next)?)));
        let Some((course, Spawn { sprite: kind, position, entry, cell })) = spawn else {
            return self.start_level_hats(cause);
        };
        self.schedule.agenda.push(Task::Populate { start: self.world.level_starts(), next: next + 1, depth, block });
        let point = SpawnPoint {
            level: self.loaded.courses[course].level.name.clone(),
            sprite: self.world.kinds[kind].name().clone(),
            cell,
        };
        let is_back = |traveller: &ActorKey| {
            self.game.spawn_points.get(*traveller) == Some(&point) && self.world[*traveller].is_alive()
        };
        if self.game.gone.contains(&point) || self.game.traveller.as_ref().is_some_and(is_back) {
            return;
        }
        let (entry, sprite) = (&project.levels[course].legend[entry], &program.sprites[kind]);
        let actor = match self.spawn(kind, position, entry.direction.unwrap_or(project.targets[kind].direction)) {
            Ok(actor) => actor,
            Err(refusal) => return self.warn_at(block.0, block.1, |vm| vm.explain(refusal, kind)),
        };
        self.game.spawn_points.insert(actor, point);
        for (name, literal) in &entry.variables {
            let value = self.memory.heap.load(literal);
            match sprite.variables.get_index_of(name) {
                Some(index) => self.memory.variables_mut(actor, kind, sprite)[index] = value,
                None => self.warn_at(block.0, block.1, |_| RunProblem::LevelSetsNoVariable {
                    name: name.to_string(),
                    sprite: project.targets[kind].name.to_string(),
                }),
            }
        }
        self.schedule.agenda.extend(sprite.spawned.iter().rev().map(|&script| Task::Start { script, actor, cause }));
    }

    fn start_level_hats(&mut self, cause: Cause) {
        let (world, mut starts) = (&self.world, Vec::new());
        let is_for_this = |script: &&ScriptId| {
            let wanted = &self.program.script(**script).choice;
            &**wanted == "any" || world.level().is_some_and(|level| level.name == *wanted)
        };
        for (kind, sprite) in world.kinds.iter().zip(&self.program.sprites) {
            for &script in sprite.level.iter().filter(is_for_this) {
                starts.extend(
                    world
                        .members(kind.set())
                        .filter(|actor| !world[*actor].is_asleep())
                        .map(|actor| (world[actor].id(), script, actor)),
                );
            }
        }
        starts.sort_unstable();
        self.schedule.agenda.extend(starts.into_iter().rev().map(|(_, script, actor)| Task::Start {
            script,
            actor,
            cause,
        }));
    }
}
