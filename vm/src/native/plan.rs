//! Chooses what goes into a unit, and copies out all that compiling it needs, so that another thread can do that.

use indexmap::IndexSet;
use pounce_blocks::Op;
use rustc_hash::{FxHashMap, FxHashSet};

use super::loops::{Loop, tight_loops};
use crate::builtins::only_changes_the_world;
use crate::bytecode::{Address, BuiltinCall, Cell, Instruction as I, List};
use crate::choice::Axis;
use crate::memory::Memory;
use crate::program::{CallSite, Program, ScriptId};
use crate::thread::Thread;
use crate::value::Value;

/// In instructions: the most for a unit with its callers, with its callees, and for one script.
const WITH_CALLERS: usize = 400;
const WITH_CALLEES: usize = 1500;
const ALONE: usize = 6000;
/// The fewest for a unit with no loop or call.
const SHORTEST: usize = 8;
const MOST_COUNTERS: usize = 3;

pub struct Script {
    pub id: ScriptId,
    pub start: Address,
    /// Whether it is in warp by its own definition.
    pub warp: bool,
    pub code: Vec<I>,
}

/// A call from the unit into itself.
pub struct Call {
    pub index: u32,
    pub site: CallSite,
    pub arguments: Vec<Cell>,
    /// Whether the caller is in warp by its own definition.
    pub is_from_warp: bool,
}

/// What a unit must be told the whereabouts of, each time that it is entered.
#[derive(Default)]
pub struct Uses {
    pub lists: Vec<List>,
    pub motion: bool,
}

/// What machine code reads straight from the running actor's columns. Two have an axis.
pub enum Motion {
    Position(i32),
    Velocity(i32),
    Direction,
}

impl Motion {
    pub fn read_by(call: BuiltinCall) -> Option<Self> {
        match call.op {
            Op::XPosition => Some(Self::Position(0)),
            Op::YPosition => Some(Self::Position(1)),
            Op::Velocity => call.readings[0].choice().map(|axis: Axis| Self::Velocity(axis as i32)),
            Op::Direction => Some(Self::Direction),
            _ => None,
        }
    }
}

#[derive(Default)]
pub struct Plan {
    pub scripts: Vec<Script>,
    /// Where the unit can be entered.
    pub entries: Vec<Address>,
    pub uses: Uses,
    pub calls: Vec<Call>,
    /// Texts on the heap are left out, as they are read from their cells.
    pub constants: FxHashMap<Cell, Value>,
    /// The cells that are likely to hold words.
    pub wordy: FxHashSet<Cell>,
    /// The cells that are likely to hold typed numerals, and the lists.
    pub numerals: FxHashSet<Cell>,
    pub numeral_lists: FxHashSet<List>,
    pub loops: Vec<Loop>,
    /// The variables that step through lists.
    pub counters: Vec<Cell>,
    /// The cells below this are locals.
    pub locals: Cell,
    /// The cells from here on are temporaries and constants.
    pub named: Cell,
}

/// Whether machine code always hands this one back.
pub fn leaves(instruction: &I) -> bool {
    is_outside(instruction)
        || matches!(
            instruction,
            I::Insert { .. }
                | I::Delete { .. }
                | I::Find { .. }
                | I::TallySearch { .. }
                | I::Contents { .. }
                | I::Yield
        )
}

pub fn is_outside(instruction: &I) -> bool {
    match instruction {
        I::Builtin(call) => !only_changes_the_world(call.op),
        I::Edge { .. } | I::NextActor { .. } | I::RestoreOther { .. } | I::Report { .. } => true,
        _ => false,
    }
}

fn code_of(program: &Program, script: ScriptId) -> &[I] {
    let addresses = program.addresses(script as usize);
    &program.code[addresses.start as usize..addresses.end as usize]
}

/// A script and those that it calls, nearest first, as far as they fit. Also says whether all did.
fn reach(program: &Program, root: ScriptId, room: usize) -> (IndexSet<ScriptId>, bool) {
    let (mut scripts, mut size, mut next) = (IndexSet::from([root]), code_of(program, root).len(), 0);
    let mut is_whole = size <= room;
    while let Some(&script) = scripts.get_index(next) {
        for instruction in code_of(program, script) {
            let I::Call { site } = instruction else { continue };
            let callee = program.calls[*site as usize].callee;
            let fits = size + code_of(program, callee).len() <= room;
            size += if fits && scripts.insert(callee) { code_of(program, callee).len() } else { 0 };
            is_whole &= scripts.contains(&callee);
        }
        next += 1;
    }
    (scripts, is_whole)
}

impl Plan {
    /// A unit for the script that a thread is in. It starts as far out among the callers as is quick to compile.
    pub fn around(program: &Program, memory: &Memory, thread: &Thread, at_any_price: bool) -> Option<Self> {
        let (hot, frames) = (thread.innermost(program), &thread.stack.frames);
        let code = code_of(program, hot);
        // A script that keeps handing back gains nothing.
        if code.len() > ALONE || (3 * code.iter().filter(|code| leaves(code)).count() > code.len() && !at_any_price) {
            return None;
        }
        let callers =
            [thread.script].into_iter().chain(frames.iter().take(8).map(|frame| program.calls[frame.site()].callee));
        let scripts = callers
            .map(|caller| reach(program, caller, WITH_CALLERS))
            .filter(|(_, is_whole)| *is_whole)
            .map(|(scripts, _)| scripts)
            .next();
        let mut plan = Self::default();
        let scripts = scripts.unwrap_or_else(|| reach(program, hot, WITH_CALLEES).0);
        scripts.iter().for_each(|script| plan.add(program, *script, &scripts));
        if plan.is_trifling() && !at_any_price {
            return None;
        }
        plan.entries.sort_unstable();
        plan.entries.dedup();
        plan.constants = program.constants.iter().map(|(cell, _)| (*cell, memory.cells[*cell as usize])).collect();
        plan.constants.retain(|_, value| value.handle().is_none());
        let named = program.sprites.last().map_or(0, |sprite| sprite.variable_cells().end);
        let cells = (0..named as Cell).chain(program.constants.iter().map(|(cell, _)| *cell));
        plan.wordy = cells
            .filter(|cell| memory.cells[*cell as usize].is_text() && memory.cells[*cell as usize].quick().is_nan())
            .collect();
        for instruction in plan.scripts.iter().flat_map(|script| &script.code) {
            if let I::Join { to, .. } | I::Letter { to, .. } = *instruction {
                plan.wordy.extend(Some(to).filter(|to| (*to as usize) < named));
            }
        }
        plan.loops = plan.scripts.iter().flat_map(|script| tight_loops(script, &plan.calls, named as Cell)).collect();
        plan.locals = program.sprites.first().map_or(0, |stage| stage.variable_cells().start) as Cell;
        plan.named = named as Cell;
        plan.counters = plan.find_counters();
        let sums: FxHashSet<Cell> = plan.code().filter_map(super::sums::cells).map(|[to, ..]| to).collect();
        let is_numeral = |cell: &Cell| memory.cells[*cell as usize].is_numeral() && !sums.contains(cell);
        plan.numerals = (plan.locals..plan.named).filter(is_numeral).collect();
        let has_numerals = |list: &List| memory.lists[*list as usize].last().is_some_and(|item| item.is_numeral());
        plan.numeral_lists = plan.uses.lists.iter().copied().filter(has_numerals).collect();
        Some(plan)
    }

    /// Whether the interpreter would be done before machine code had been entered.
    fn is_trifling(&self) -> bool {
        let repeats = |code: &I| matches!(code, I::Turn { .. } | I::Repeat { .. } | I::Call { .. });
        self.code().count() < SHORTEST && !self.code().any(repeats)
    }

    pub fn code(&self) -> impl Iterator<Item = &I> {
        self.scripts.iter().flat_map(|script| &script.code)
    }

    pub fn resizes(&self, wanted: List) -> bool {
        self.code().any(|code| matches!(*code, I::Append { list, .. } | I::Clear { list } if list == wanted))
    }

    /// The cell and the amount, if an instruction changes one by a small whole constant.
    pub fn step_of(&self, instruction: I) -> Option<(Cell, i64)> {
        let I::Add { to, a, b } = instruction else { return None };
        let step = self.constants.get(&b)?.as_number()?;
        (to == a && f64::from(step as i16) == step).then_some((to, step as i64))
    }

    fn find_counters(&self) -> Vec<Cell> {
        let is_index = |cell: &Cell| {
            self.code().any(|code| matches!(code, I::Item { index, .. } | I::Replace { index, .. } if index == cell))
        };
        let stepped = self.code().filter_map(|code| Some(self.step_of(*code)?.0));
        let variables: IndexSet<Cell> = stepped.filter(|cell| (self.locals..self.named).contains(cell)).collect();
        variables.into_iter().filter(is_index).take(MOST_COUNTERS).collect()
    }

    fn add(&mut self, program: &Program, id: ScriptId, all: &IndexSet<ScriptId>) {
        let (addresses, code) = (program.addresses(id as usize), code_of(program, id));
        let resumes = &program.resumes[program.resumes.partition_point(|resume| resume.address < addresses.start)..];
        self.entries.push(addresses.start);
        self.entries
            .extend(resumes.iter().map(|resume| resume.address).take_while(|address| addresses.contains(address)));
        for (address, instruction) in addresses.clone().zip(code) {
            match *instruction {
                _ if leaves(instruction) => self.entries.push(address + 1),
                I::Item { list, .. }
                | I::Replace { list, .. }
                | I::Append { list, .. }
                | I::Count { list, .. }
                | I::Clear { list }
                    if !self.uses.lists.contains(&list) =>
                {
                    self.uses.lists.push(list)
                }
                I::Builtin(call) => self.uses.motion |= Motion::read_by(call).is_some(),
                I::Call { site: index } if all.contains(&program.calls[index as usize].callee) => {
                    let site = program.calls[index as usize];
                    let arguments =
                        program.operands[site.arguments as usize..][..site.argument_count as usize].to_vec();
                    self.calls.push(Call { index, site, arguments, is_from_warp: program.script(id).warp });
                }
                _ => {}
            }
        }
        self.scripts.push(Script { id, start: addresses.start, warp: program.script(id).warp, code: code.to_vec() });
    }
}
