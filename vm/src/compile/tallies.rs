//! When a program is measured, each stretch of blocks that runs as one starts with an instruction that counts it.

use pounce_blocks::{Block, Op};

use super::{Compiler, head_fuel, own_cells};
use crate::bytecode::Instruction;
use crate::program::Stretch;

/// Whether the blocks after this one may run in a later tick, or never.
fn ends_stretch(block: &Block) -> bool {
    use Op::*;
    let leaves = matches!(
        block.op(),
        Some(
            Stop | Return
                | DeleteClone
                | Despawn
                | DespawnForGood
                | Talk
                | Choose
                | FadeScreen
                | GoToState
                | Wait
                | WaitTicks
                | WaitUntil
                | BroadcastAndWait
                | Ask
        )
    );
    leaves || own_cells(block).is_some() || block.bodies.iter().flatten().any(ends_stretch)
}

impl Compiler<'_> {
    /// Counts a block in the open stretch, which it opens if need be. Returns the stretch for the next block.
    pub(super) fn tally(&mut self, block: &Block, open: Option<u32>) -> Option<u32> {
        self.count_in(block, open).filter(|_| !ends_stretch(block))
    }

    pub(super) fn count_in(&mut self, block: &Block, open: Option<u32>) -> Option<u32> {
        if !self.is_measured {
            return None;
        }
        let stretch = open.unwrap_or(self.program.stretches.len() as u32);
        if open.is_none() {
            self.program.stretches.push(Stretch::default());
            self.emit(block, Instruction::Tally { stretch });
        }
        let (counted, reporters) = (&mut self.program.stretches[stretch as usize], head_fuel(block) - 1);
        counted.blocks.push((block.id, reporters));
        counted.reporters += reporters;
        Some(stretch)
    }
}
