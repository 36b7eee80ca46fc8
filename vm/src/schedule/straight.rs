//! Scripts that can only run from top to bottom: they have no loop or call, and none of their blocks can wait, or start
//! a script. So they need no thread of their own, and one that is borrowed serves a whole crowd.

use pounce_blocks::Op;
use pounce_engine::ActorKey;

use super::step::STEP_FUEL;
use crate::Vm;
use crate::builtins::only_changes_the_world;
use crate::bytecode::{Address, BuiltinCall, Instruction};
use crate::program::{Program, ScriptId, ScriptInfo};
use crate::thread::{Cause, ThreadId};

/// Whether the script at this index is one.
pub(crate) fn is_straight(program: &Program, script: usize) -> bool {
    use Instruction::*;
    program.addresses(script).all(|address| match program.code[address as usize] {
        Builtin(BuiltinCall { op, .. }) => {
            only_changes_the_world(op)
                || matches!(op, Op::Despawn | Op::DespawnActor | Op::DespawnForGood | Op::DeleteClone)
        }
        Turn { .. }
        | Repeat { .. }
        | Yield
        | Call { .. }
        | Edge { .. }
        | NextActor { .. }
        | RestoreOther { .. }
        | Report { .. } => false,
        mut other => other.target_mut().is_none_or(|target| *target > address),
    })
}

/// The script at this index, if it is only so few built-ins that neither tier would run it any quicker. Else nothing.
pub(crate) fn few_builtins(program: &Program, script: usize) -> Vec<BuiltinCall> {
    const MOST: usize = 3;
    let mut calls = Vec::new();
    for address in program.addresses(script).take(MOST + 1) {
        match program.code[address as usize] {
            Instruction::Builtin(call) if only_changes_the_world(call.op) => calls.push(call),
            Instruction::Return { .. } => return calls,
            _ => break,
        }
    }
    Vec::new()
}

impl Vm {
    /// Runs a script under a tick or an overlap hat. `borrowed` is the thread that straight ones have used so far.
    #[inline(always)]
    pub(super) fn run_hat(
        &mut self,
        program: &Program,
        script: ScriptId,
        actor: ActorKey,
        cause: Cause,
        borrowed: &mut Option<ThreadId>,
    ) {
        let info = program.script(script);
        if !self.needs_no_thread(info) {
            self.schedule.give_back(borrowed);
            return self.start_at_once(script, actor, cause);
        }
        self.lend_thread(script, cause, borrowed);
        self.run_straight(program, info, actor);
    }

    /// Runs a straight tick script on the awake actors from the `index`th on, for as long as they are its sprite's and
    /// nothing is in the way. Returns the index of the first that it left.
    #[inline(never)]
    pub(super) fn run_on_crowd(
        &mut self,
        program: &Program,
        script: ScriptId,
        mut index: usize,
        borrowed: &mut Option<ThreadId>,
    ) -> usize {
        let info = program.script(script);
        self.lend_thread(script, Cause::default(), borrowed);
        while let Some((actor, kind)) = self.world.awake(index)
            && kind == info.sprite
            && self.world.ticks(actor)
            && !self.schedule.is_running(script, actor)
            && self.schedule.burnt < self.schedule.pause_at
            && self.schedule.playing
        {
            self.run_straight(program, info, actor);
            index += 1;
        }
        index
    }

    #[inline(always)]
    pub(super) fn needs_no_thread(&self, script: &ScriptInfo) -> bool {
        script.is_straight && self.watchers.debugger.stops.is_empty()
    }

    #[inline(always)]
    fn lend_thread(&mut self, script: ScriptId, cause: Cause, borrowed: &mut Option<ThreadId>) {
        if borrowed.is_none() {
            *borrowed = Some(self.schedule.borrow_thread());
        }
        self.current = borrowed.unwrap_or_default();
        let thread = self.thread();
        thread.script = script;
        thread.cause = cause;
    }

    #[inline(always)]
    fn run_straight(&mut self, program: &Program, info: &ScriptInfo, actor: ActorKey) {
        self.me = actor;
        self.schedule.burnt += i64::from(info.fuel) + STEP_FUEL;
        self.memory.bring_in(actor, info.sprite, &program.sprites[info.sprite]);
        if info.few_builtins.is_empty() {
            self.run_borrowed(program, info.entry);
        }
        for (call, next) in info.few_builtins.iter().zip(info.entry + 1..) {
            let thread = self.thread();
            thread.actor = actor;
            thread.address = next;
            self.run_builtin(program, call);
            if self.memory.heap.wants_collection() {
                self.collect();
            }
        }
        if self.schedule.burnt >= self.schedule.audit_at {
            self.audit();
        }
    }

    #[inline(never)]
    fn run_borrowed(&mut self, program: &Program, entry: Address) {
        let (actor, thread) = (self.me, self.thread());
        thread.actor = actor;
        thread.address = entry;
        self.run_until_stopped(program);
        self.thread().done = false;
    }
}
