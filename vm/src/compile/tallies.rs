//! When a program is measured, each stretch of blocks that runs as one starts with an instruction that counts it.

use pounce_blocks::{Block, Op};

use super::{Compiler, head_fuel, own_cells};
use crate::bytecode::{Cell, Instruction, List};
use crate::cost::prices;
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

/// Adds a block and its reporters to a stretch's prices, and returns their sum.
fn charge(block: &Block, stretch: &mut Stretch) -> f64 {
    let name = prices::name_of(block);
    let (kind, price) = prices::of_block(name);
    stretch.names.push(name);
    stretch.prices[kind] += price;
    price + block.slots.iter().filter_map(|slot| slot.block.as_deref()).map(|inner| charge(inner, stretch)).sum::<f64>()
}

impl Compiler<'_> {
    /// Counts a block in the open stretch, which it opens if need be. Returns the stretch for the next block.
    pub(super) fn tally(&mut self, block: &Block, open: Option<u32>) -> Option<u32> {
        self.count_in(block, open).filter(|_| !ends_stretch(block))
    }

    /// Begins a search of a list, and returns its last instruction.
    pub(super) fn search(&mut self, block: &Block, to: Cell, list: List, item: Cell) -> Instruction {
        let find = Instruction::Find { to, list, item };
        if !self.is_measured {
            return find;
        }
        self.emit(block, find);
        let blocks = vec![(block.id, prices::price("item_searched"))];
        self.program.stretches.push(Stretch { blocks, is_search: true, ..Stretch::default() });
        Instruction::TallySearch { stretch: self.program.stretches.len() as u32 - 1, list, found: to }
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
        let counted = &mut self.program.stretches[stretch as usize];
        let price = charge(block, counted);
        counted.blocks.push((block.id, price));
        counted.reporters += head_fuel(block) - 1;
        Some(stretch)
    }
}
