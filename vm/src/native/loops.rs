//! Finds the loops whose cells are worth keeping in registers.

use std::ops::Range;

use super::plan::{Call, Script};
use crate::bytecode::{Address, Cell, Instruction as I};

/// The most cells that a loop keeps in registers.
const REGISTERS: usize = 10;

/// An innermost loop or a recursive block that needs no helpers, and the cells that it keeps in registers.
pub struct Loop {
    pub addresses: Range<Address>,
    pub cells: Vec<Cell>,
}

/// The cells of an instruction that needs no helper for numbers. `None` for any other.
fn plain_cells(instruction: &I) -> Option<Vec<Cell>> {
    Some(match *instruction {
        I::Add { to, a, b }
        | I::Subtract { to, a, b }
        | I::Multiply { to, a, b }
        | I::Divide { to, a, b }
        | I::Modulo { to, a, b } => vec![to, a, b],
        I::Maths { to, function, a } if super::operand::is_inline(function) => vec![to, a],
        I::Move { to: a, from: b } | I::Item { to: a, index: b, .. } | I::Replace { index: a, item: b, .. } => {
            vec![a, b]
        }
        I::JumpIfLess { a, b, .. } | I::JumpIfEqual { a, b, .. } => vec![a, b],
        I::Append { item: a, .. }
        | I::Count { to: a, .. }
        | I::JumpIf { test: a, .. }
        | I::Repeat { counter: a, .. }
        | I::Countdown { counter: a, .. } => vec![a],
        I::Jump { .. } | I::Turn { .. } | I::Tally { .. } => Vec::new(),
        _ => return None,
    })
}

/// Locals and variables are the cells below `named`.
pub fn tight_loops(script: &Script, calls: &[Call], named: Cell) -> Vec<Loop> {
    let mut ends = std::collections::BTreeMap::new();
    for (address, mut instruction) in (script.start..).zip(script.code.iter().copied()) {
        ends.extend(instruction.target_mut().filter(|target| **target <= address).map(|target| (*target, address + 1)));
    }
    let addresses = script.start..script.start + script.code.len() as Address;
    let recurses = ends.is_empty()
        && calls.iter().any(|call| call.site.callee == script.id && addresses.contains(&call.site.returns_to));
    ends.extend(recurses.then_some((addresses.start, addresses.end)));
    let tight = |(&start, &end): (&Address, &Address)| {
        let code = &script.code[(start - script.start) as usize..(end - script.start) as usize];
        let turns = code.iter().filter(|code| matches!(code, I::Turn { .. } | I::Repeat { .. })).count();
        let mut uses = std::collections::BTreeMap::<Cell, usize>::new();
        for instruction in code.iter().filter(|code| !(recurses && matches!(code, I::Call { .. } | I::Return { .. }))) {
            plain_cells(instruction)
                .filter(|_| turns <= 1)?
                .into_iter()
                .filter(|cell| *cell < named)
                .for_each(|cell| *uses.entry(cell).or_default() += 1);
        }
        let mut cells: Vec<_> = uses.keys().copied().collect();
        cells.sort_by_key(|cell| std::cmp::Reverse(uses[cell]));
        cells.truncate(REGISTERS);
        Some(Loop { addresses: start..end, cells })
    };
    ends.iter().filter_map(tight).collect()
}
