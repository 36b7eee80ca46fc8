//! One step of one thread: the interpreter, the built-ins that it calls, and what follows when it stops.

use super::Task;
use crate::builtins::Inputs;
use crate::bytecode::{BuiltinCall, Instruction, Pace, each};
use crate::interpreter::{Exit, interpret, unwatched};
use crate::lists::MAX_ITEMS;
use crate::program::Program;
use crate::text::MAX_TEXT;
use crate::thread::{Place, Thread, ThreadId, Wait};
use crate::value::Value;
use crate::{RunProblem, Vm};

/// What a script may burn in warp, or under an engine hat, before it must yield.
pub(super) const WARP_ALLOWANCE: i64 = 10_000_000;
const ENGINE_ALLOWANCE: i64 = 5_000_000;
/// What a step and a built-in cost beyond their blocks.
pub(super) const STEP_FUEL: i64 = 10;
pub(crate) const BUILTIN_FUEL: i64 = 4;
/// The most values in all lists and stacks together. They are added up each time this much fuel has been burnt.
const MAX_VALUES: usize = 25_000_000;
const AUDIT_FUEL: i64 = 4_000_000;

impl Vm {
    pub(crate) fn thread(&mut self) -> &mut Thread {
        &mut self.schedule.threads[self.current]
    }

    /// Ends the running script's step, until the wait is over.
    pub(crate) fn suspend(&mut self, wait: Wait) {
        self.thread().wait = wait;
        self.schedule.interrupted = true;
    }

    #[inline(always)]
    pub(super) fn begin_step(&mut self, program: &Program, id: ThreadId) {
        self.schedule.burnt += STEP_FUEL;
        let thread = &mut self.schedule.threads[id];
        thread.deadline = self.schedule.burnt + if thread.at_once { ENGINE_ALLOWANCE } else { WARP_ALLOWANCE };
        self.run(program, id);
    }

    /// Runs a thread until its step is over, or until the agenda must come first.
    #[inline(always)]
    pub(super) fn run(&mut self, program: &Program, id: ThreadId) {
        let Some(thread) = self.schedule.threads.get_mut(id) else { return };
        if thread.done {
            return self.end_step(id);
        }
        self.current = id;
        self.me = thread.actor;
        let kind = program.script(thread.script).sprite;
        self.memory.bring_in(self.me, kind, &program.sprites[kind]);
        thread.load_locals(program, &mut self.memory.cells);
        if matches!(std::mem::replace(&mut thread.wait, Wait::None), Wait::Parked { .. } | Wait::Sound { .. }) {
            thread.skip_end_of_turn(program, &mut self.memory.cells);
        }
        let goes_on = self.run_until_stopped(program);
        // Where a tick pauses must not decide when a project is stopped.
        let is_pause = goes_on && self.schedule.urgent.is_empty();
        if self.schedule.burnt >= self.schedule.audit_at && !is_pause {
            self.audit();
        }
        let thread = &mut self.schedule.threads[id];
        if !thread.done {
            thread.store_locals(program, &self.memory.cells);
        }
        if goes_on {
            let schedule = &mut self.schedule;
            schedule.agenda.push(Task::Run(id));
            schedule.agenda.extend(schedule.urgent.drain(..).rev());
        } else {
            self.end_step(id);
        }
    }

    /// Returns whether the step is to go on later.
    #[inline(always)]
    pub(super) fn run_until_stopped(&mut self, program: &Program) -> bool {
        loop {
            let schedule = &mut self.schedule;
            let thread = &mut schedule.threads[self.current];
            // Most scripts end with a built-in, and going back into the interpreter only to leave is wasteful.
            if matches!(program.code[thread.address as usize], Instruction::Return { .. })
                && thread.stack.frames.is_empty()
            {
                thread.done = true;
                return false;
            }
            let limit = thread.deadline.min(schedule.pause_at);
            let mut fuel = limit - schedule.burnt;
            let exit = match schedule.tier {
                _ if !self.watchers.debugger.stops.is_empty() => {
                    let (stops, was_halted) = (&self.watchers.debugger.stops, &mut schedule.was_halted);
                    interpret(program, &mut self.memory, thread, &mut fuel, |next| {
                        !std::mem::take(was_halted) && stops[next]
                    })
                }
                _ if matches!(program.code[thread.address as usize], Instruction::Builtin(_)) => {
                    thread.address += 1;
                    Exit::Outside
                }
                #[cfg(feature = "native")]
                crate::Tier::Native | crate::Tier::Eager => self.execute(program, &mut fuel),
                _ => interpret(program, &mut self.memory, thread, &mut fuel, unwatched),
            };
            self.schedule.burnt = limit - fuel;
            let thread = &mut self.schedule.threads[self.current];
            // The two common exits are tested for by themselves, which is quicker than a table of all.
            match (exit, &program.code[(thread.address as usize).saturating_sub(1)]) {
                (Exit::Outside, Instruction::Builtin(call)) => self.run_builtin(program, call),
                (Exit::End, _) => {
                    thread.done = true;
                    return false;
                }
                (exit, instruction) => {
                    if let Some(goes_on) = self.handle(program, exit, instruction) {
                        return goes_on;
                    }
                }
            }
            if self.memory.heap.wants_collection() {
                self.collect();
            }
            if std::mem::take(&mut self.schedule.interrupted) {
                let (has_urgent, thread) = (!self.schedule.urgent.is_empty(), self.thread());
                if has_urgent || thread.done || thread.wait != Wait::None {
                    return has_urgent;
                }
            }
        }
    }

    #[inline(always)]
    pub(crate) fn run_builtin(&mut self, program: &Program, call: &BuiltinCall) {
        let mut values = [Value::ZERO; _];
        let arguments = &program.operands[call.arguments as usize..][..call.count.into()];
        values.iter_mut().zip(arguments).for_each(|(value, cell)| *value = self.memory.cells[*cell as usize]);
        self.schedule.burnt += BUILTIN_FUEL;
        self.memory.cells[call.to as usize] = self.builtin(call.op, &Inputs { values, readings: call.readings });
    }

    /// Deals with the other exits. If the thread stops here, returns whether its step is to go on later.
    #[inline(never)]
    fn handle(&mut self, program: &Program, exit: Exit, instruction: &Instruction) -> Option<bool> {
        let (now, burnt) = (self.world.now(), self.schedule.burnt);
        let thread = self.thread();
        match exit {
            Exit::Outside => {
                self.outside(program, instruction);
                return None;
            }
            Exit::Collect => return None,
            Exit::Halt => {
                self.note_halt();
                self.schedule.pause_at = burnt;
                return Some(true);
            }
            Exit::OutOfFuel if burnt < thread.deadline => return Some(true),
            Exit::Yield(Pace::Forever) if thread.under_engine_hat => thread.wait = Wait::Tick(now),
            Exit::OutOfFuel if thread.at_once => {
                thread.wait = Wait::Tick(now);
                self.warn(|_| RunProblem::LoopTooLong);
            }
            Exit::TooDeep => {
                thread.done = true;
                self.warn(|_| RunProblem::CallsTooDeep);
            }
            Exit::Yield(_) | Exit::OutOfFuel | Exit::End => {}
        }
        Some(false)
    }

    fn outside(&mut self, program: &Program, instruction: &Instruction) {
        match *instruction {
            Instruction::Edge { test } => {
                let (holds, hat) = (
                    self.memory.heap.truth(self.memory.cells[test as usize]),
                    program.script(self.thread().script).top,
                );
                let mut edges = self.schedule.edges.remove(self.me).unwrap_or_default();
                let held = edges.contains(&hat);
                edges.retain(|edge| *edge != hat);
                edges.extend(holds.then_some(hat));
                self.schedule.edges.insert(self.me, edges);
                if holds && !held { self.suspend(Wait::Until { clock: 0 }) } else { self.schedule.kill(self.current) }
            }
            Instruction::NextActor { state, target } => self.next_actor(state as usize, target),
            Instruction::RestoreOther { from } => {
                self.thread().cause.other = self.memory.cells[from as usize].raw() as u64
            }
            Instruction::Report { value } => {
                let top = program.script(self.thread().script).top;
                self.watchers.report =
                    Some((top, self.memory.heap.shortened(self.memory.cells[value as usize], 100_000)));
            }
            _ => self.warn(|_| RunProblem::ListFull { most: MAX_ITEMS }),
        }
    }

    fn next_actor(&mut self, state: usize, target: u32) {
        let set = self.set_of(self.memory.cells[state + each::SET]);
        let (cells, thread) = (&mut self.memory.cells[state..], &mut self.schedule.threads[self.current]);
        if cells[each::LIMIT] == Value::ZERO {
            cells[each::CURSOR] = Value::ZERO;
            cells[each::LIMIT] = self.world.next_id().into();
            cells[each::OUTER] = thread.cause.other.into();
        }
        let next = set.and_then(|set| self.world.members_after(set, cells[each::CURSOR].raw() as u64).next());
        match next.map(|key| self.world[key].id()).filter(|id| *id < cells[each::LIMIT].raw() as u64) {
            Some(id) => {
                cells[each::CURSOR] = id.into();
                thread.cause.other = id;
                thread.address = target;
            }
            None => thread.cause.other = cells[each::OUTER].raw() as u64,
        }
    }

    #[cold]
    pub(super) fn collect(&mut self) {
        if std::mem::take(&mut self.memory.heap.overflowed) {
            self.warn(|_| RunProblem::TextFull { most: MAX_TEXT });
        }
        let check = self.watchers.check.iter().flat_map(|check| &check.waiting).map(|(thread, _)| thread);
        let threads = self.schedule.threads.values().map(Box::as_ref).chain(check).flat_map(Thread::values);
        self.memory.collect(threads.chain([self.game.turbowarp.variables.values()]));
    }

    /// Stops a project whose clones, each within its own limits, hold too much between them.
    #[cold]
    pub(super) fn audit(&mut self) {
        self.schedule.audit_at = self.schedule.burnt + AUDIT_FUEL;
        if self.memory.size() + self.schedule.threads.values().map(|thread| thread.size()).sum::<usize>() > MAX_VALUES {
            self.warn(|_| RunProblem::ListsFull { most: MAX_VALUES });
            self.stop_all();
        }
    }

    /// A thread that has yielded is an ordinary one from now on.
    #[inline(always)]
    fn end_step(&mut self, id: ThreadId) {
        if self.watchers.check.is_some() && self.rest_check(id) {
            return;
        }
        let schedule = &mut self.schedule;
        let thread = &mut schedule.threads[id];
        if std::mem::take(&mut thread.at_once) && thread.done {
            return schedule.retire(id);
        }
        thread.cause.depth = 0;
        if schedule.pass.stepping.take_if(|stepping| *stepping == id).is_some() {
            schedule.pass.active |= !thread.done
                && matches!(thread.wait, Wait::None | Wait::Until { .. } | Wait::Glide { .. } | Wait::Threads { .. });
        }
        thread.done = thread.done || thread.doomed || !self.world[thread.actor].is_alive();
        match (thread.done, thread.place) {
            (true, Place::Ordered(_)) => schedule.needs_sweep = true,
            (true, _) => schedule.free(id),
            (false, Place::Detached) => {
                // A script that was told has had its step for this tick.
                if thread.message.is_some() && thread.wait == Wait::None {
                    thread.wait = Wait::Tick(self.world.now());
                }
                schedule.append(id)
            }
            (false, _) => {}
        }
    }
}
