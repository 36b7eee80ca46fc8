//! WebAssembly has no `goto`: a jump leaves a block or repeats a loop. So a function's blocks are put in a line, and each
//! jump backwards makes a loop. A jump into the middle of a loop goes by way of its top, which sends it on.

use std::collections::BTreeSet;

use cranelift_codegen::ir::{Block, Function};
use rustc_hash::{FxHashMap, FxHashSet};

/// Places count the blocks that can be reached, in an order in which only loops go backwards.
pub struct Flow {
    pub blocks: Vec<Block>,
    pub places: FxHashMap<Block, usize>,
    /// For the top of each loop, its last place. Loops nest.
    pub loop_ends: Vec<Option<usize>>,
    /// For the top of each loop, the places inside it that are jumped to from before it.
    pub side_doors: Vec<BTreeSet<usize>>,
}

fn successors(function: &Function, block: Block) -> Vec<Block> {
    let (dfg, last) = (&function.dfg, function.layout.last_inst(block));
    let calls =
        last.into_iter().flat_map(|last| dfg.insts[last].branch_destination(&dfg.jump_tables, &dfg.exception_tables));
    calls.map(|call| call.block(&dfg.value_lists)).collect()
}

fn reverse_postorder(function: &Function) -> Vec<Block> {
    let visit = |block: Block| (block, successors(function, block).into_iter());
    let mut seen = FxHashSet::from_iter(function.layout.entry_block());
    let (mut path, mut order) = (Vec::from_iter(function.layout.entry_block().map(visit)), Vec::new());
    while let Some((block, rest)) = path.last_mut() {
        match rest.find(|next| seen.insert(*next)) {
            Some(next) => path.push(visit(next)),
            None => {
                order.push(*block);
                path.pop();
            }
        }
    }
    order.reverse();
    order
}

impl Flow {
    pub fn of(function: &Function) -> Self {
        let blocks = reverse_postorder(function);
        let places: FxHashMap<Block, usize> = blocks.iter().copied().zip(0..).collect();
        let mut jumps = Vec::new();
        for (from, block) in blocks.iter().enumerate() {
            jumps.extend(successors(function, *block).iter().map(|to| (from, places[to])));
        }
        let mut loop_ends = vec![None; blocks.len()];
        for &(from, to) in jumps.iter().filter(|(from, to)| to <= from) {
            loop_ends[to] = loop_ends[to].max(Some(from));
        }
        let mut side_doors = vec![BTreeSet::new(); blocks.len()];
        for top in (0..blocks.len()).rev() {
            let Some(mut end) = loop_ends[top] else { continue };
            let mut inner = top + 1;
            while inner <= end {
                inner = loop_ends[inner].unwrap_or(inner) + 1;
                end = end.max(inner - 1);
            }
            loop_ends[top] = Some(end);
            side_doors[top]
                .extend(jumps.iter().filter(|(from, to)| *from < top && top < *to && *to <= end).map(|(_, to)| to));
        }
        Self { blocks, places, loop_ends, side_doors }
    }

    /// The first places of the blocks and the inner loops that make up a stretch. Its own first place is only a block.
    pub fn parts(&self, first: usize, last: usize) -> Vec<usize> {
        let after = |place: &usize| Some(self.loop_ends[*place].filter(|_| *place != first).unwrap_or(*place) + 1);
        std::iter::successors(Some(first), |place| after(place).filter(|next| *next <= last)).collect()
    }
}
