//! The native tier: Cranelift turns hot bytecode into machine code that works on the interpreter's own cells and
//! frames. Every variable is stored as it is set, so the code can stop before any block and let the
//! interpreter carry on. That is how it yields, calls built-ins and grows lists.

mod calls;
mod context;
mod emit;
mod enter;
mod helpers;
mod lists;
#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
mod machine;
mod operand;
mod plan;
mod shortcuts;
mod sums;
mod values;

use std::sync::mpsc::{Receiver, TryRecvError, channel};

use rustc_hash::{FxHashMap, FxHashSet};

use self::context::View;
use self::machine::Unit;
use self::plan::Plan;
use crate::Tier;
use crate::interpreter::{Exit, interpret, unwatched};
use crate::memory::Memory;
use crate::program::{Program, ScriptId};
use crate::thread::Thread;

/// The interpreter is interrupted each time it has burnt this much, and a script found there this often is hot.
const SAMPLE_FUEL: i64 = 10_000;
const HOT: u32 = 4;
/// Machine code is entered anew after this much fuel, as a browser changes to its better code only between calls.
const PORTION: i64 = 100_000;

/// A program's machine code. An edit makes a new program, and so starts a new library.
#[derive(Default)]
pub struct Library {
    units: Vec<Unit>,
    /// For each address, the unit that can start there and its number for that place.
    entries: Vec<Option<(u16, u16)>>,
    samples: FxHashMap<ScriptId, u32>,
    planned: FxHashSet<ScriptId>,
    compiling: Option<Receiver<Option<Unit>>>,
    views: Vec<View>,
    runs: u64,
}

/// Does what [`interpret`] does. The thread must be in warp, or under an engine hat.
#[inline(always)]
pub fn execute(
    library: &mut Library,
    program: &Program,
    memory: &mut Memory,
    thread: &mut Thread,
    tank: &mut i64,
    until_sample: &mut i64,
    tier: Tier,
) -> Exit {
    if tier == Tier::Native && library.entry(thread).is_none() {
        if let Some(exit) = interpret_until(program, memory, thread, tank, until_sample) {
            return exit;
        }
        *until_sample = SAMPLE_FUEL;
        library.sample(program, memory, thread, tier);
    }
    library.alternate(program, memory, thread, tank, until_sample, tier)
}

/// Interprets. Returns `None` at the first turn or call after `allowed` is burnt, if there is fuel left.
#[inline(always)]
fn interpret_until(
    program: &Program,
    memory: &mut Memory,
    thread: &mut Thread,
    tank: &mut i64,
    allowed: &mut i64,
) -> Option<Exit> {
    let given = (*allowed).min(*tank);
    let mut fuel = given;
    let exit = interpret(program, memory, thread, &mut fuel, unwatched);
    *tank -= given - fuel;
    *allowed -= given - fuel;
    (!matches!(exit, Exit::OutOfFuel) || *tank <= 0).then_some(exit)
}

impl Library {
    pub fn runs(&self) -> u64 {
        self.runs
    }

    #[inline(always)]
    fn entry(&self, thread: &Thread) -> Option<(u16, u16)> {
        self.entries.get(thread.address as usize).copied().flatten().filter(|_| thread.warp || thread.at_once)
    }

    /// Goes back and forth between machine code and the interpreter.
    #[inline(never)]
    fn alternate(
        &mut self,
        program: &Program,
        memory: &mut Memory,
        thread: &mut Thread,
        tank: &mut i64,
        until_sample: &mut i64,
        tier: Tier,
    ) -> Exit {
        loop {
            if tier == Tier::Eager {
                self.sample(program, memory, thread, tier);
            }
            let Some((unit, entry)) = self.entry(thread) else {
                if let Some(exit) = interpret_until(program, memory, thread, tank, until_sample) {
                    return exit;
                }
                *until_sample = if tier == Tier::Eager { 0 } else { SAMPLE_FUEL };
                self.sample(program, memory, thread, tier);
                continue;
            };
            self.runs += 1;
            let mut fuel = PORTION.min(*tank);
            *tank -= fuel;
            let exit = enter::enter(&self.units[usize::from(unit)], entry, memory, thread, &mut fuel, &mut self.views);
            *tank += fuel;
            match exit {
                Some(Exit::OutOfFuel) if *tank > 0 => continue,
                Some(Exit::Collect) => {
                    // There may be no entry here, so the interpreter is to go no further than the next turn.
                    *until_sample = 0;
                    return Exit::Collect;
                }
                Some(exit) => return exit,
                None => {}
            }
            let mut has_stepped = false;
            match interpret(program, memory, thread, tank, |_| std::mem::replace(&mut has_stepped, true)) {
                Exit::Halt if self.entry(thread).is_some() => {}
                Exit::Halt => {
                    if let Some(exit) = interpret_until(program, memory, thread, tank, &mut 0) {
                        return exit;
                    }
                }
                exit => return exit,
            }
        }
    }

    /// Notes where the interpreter is, starts compiling if that is hot, and takes in what has been compiled.
    #[cold]
    fn sample(&mut self, program: &Program, memory: &Memory, thread: &Thread, tier: Tier) {
        match self.compiling.as_ref().map(Receiver::try_recv) {
            Some(Err(TryRecvError::Empty)) => return,
            Some(unit) => {
                self.compiling = None;
                self.add(program, unit.ok().flatten());
            }
            None => {}
        }
        let script = thread.innermost(program);
        let samples = self.samples.entry(script).or_default();
        *samples = samples.saturating_add(1);
        if (*samples < HOT && tier != Tier::Eager) || !self.planned.insert(script) {
            return;
        }
        let Some(plan) = Plan::around(program, memory, thread, tier == Tier::Eager) else { return };
        self.planned.extend(plan.scripts.iter().map(|script| script.id));
        if tier == Tier::Eager {
            let unit = Unit::compile(plan);
            assert!(unit.is_some() || !machine::is_supported(), "the native tier could not compile a script");
            return self.add(program, unit);
        }
        let (sender, receiver) = channel();
        machine::start_compiling(plan, sender);
        self.compiling = Some(receiver);
    }

    fn add(&mut self, program: &Program, unit: Option<Unit>) {
        let Some((unit, index)) = unit.zip(u16::try_from(self.units.len()).ok()) else { return };
        self.entries.resize(program.code.len(), None);
        unit.entries
            .iter()
            .zip(0..)
            .for_each(|(address, entry)| self.entries[*address as usize] = Some((index, entry)));
        self.units.push(unit);
    }
}
