//! Scripts that can only run from top to bottom: they have no loop or call, and none of their blocks can wait, or stop
//! or start a script. So they need no thread of their own, and one that is borrowed serves a whole crowd.

use pounce_blocks::{Category, Op};
use pounce_engine::ActorKey;

use super::step::STEP_FUEL;
use crate::Vm;
use crate::builtins::{Work, work};
use crate::bytecode::Instruction;
use crate::interpreter::{Exit, interpret, unwatched};
use crate::program::{Program, ScriptId};
use crate::thread::{Cause, ThreadId};

fn only_changes_the_world(op: Op) -> bool {
    use Op::*;
    match op.spec().category {
        _ if !matches!(work(op), Work::Command(_)) => true,
        Category::Motion => !matches!(op, GlideTo | GlideToXy),
        Category::Physics | Category::Camera | Category::Pen => true,
        _ => matches!(
            op,
            NextCostume
                | ChangeSize
                | SetSize
                | ChangeEffect
                | SetEffect
                | ClearEffects
                | Show
                | Hide
                | Stretch
                | Animate
                | AnimateOnce
                | Flash
                | ShowText
                | StartCooldown
                | PointTowardsActor
        ),
    }
}

/// Whether the script at this index is one.
pub(crate) fn is_straight(program: &Program, script: usize) -> bool {
    use Instruction::*;
    program.addresses(script).all(|address| match program.code[address as usize] {
        Builtin { op, .. } => only_changes_the_world(op),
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
        if !info.is_straight || !self.watchers.debugger.stops.is_empty() {
            self.schedule.give_back(borrowed);
            return self.start_at_once(script, actor, cause);
        }
        self.current = *borrowed.get_or_insert_with(|| self.schedule.borrow_thread());
        self.me = actor;
        self.schedule.burnt += i64::from(info.fuel) + STEP_FUEL;
        self.memory.bring_in(actor, info.sprite, &program.sprites[info.sprite]);
        let thread = self.thread();
        thread.script = script;
        thread.actor = actor;
        thread.cause = cause;
        let mut address = info.entry;
        loop {
            match program.code[address as usize] {
                Instruction::Return { .. } => break,
                Instruction::Builtin { op, count, readings, to, arguments } => {
                    address += 1;
                    self.thread().address = address;
                    self.run_builtin(op, &program.operands[arguments as usize..][..count.into()], readings, to);
                }
                _ => match self.interpret_straight(program, address) {
                    Some(next) => address = next,
                    None => break,
                },
            }
            if self.memory.heap.wants_collection() {
                self.collect();
            }
        }
        if self.schedule.burnt >= self.schedule.audit_at {
            self.audit();
        }
    }

    /// Returns the address to go on from, unless the script has ended.
    #[inline(never)]
    fn interpret_straight(&mut self, program: &Program, address: u32) -> Option<u32> {
        let (thread, mut fuel) = (&mut self.schedule.threads[self.current], 0);
        thread.address = address;
        let exit = interpret(program, &mut self.memory, thread, &mut fuel, unwatched);
        let next = thread.address;
        self.schedule.burnt -= fuel;
        match (exit, &program.code[next as usize - 1]) {
            (Exit::End, _) => return None,
            (Exit::Outside, Instruction::Builtin { .. }) => return Some(next - 1),
            (Exit::Outside, instruction) => self.outside(program, instruction),
            _ => {}
        }
        Some(next)
    }
}
