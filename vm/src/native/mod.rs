//! The native tier: Cranelift turns hot bytecode into machine code that works on the interpreter's own cells and
//! frames. Every variable is stored as it is set, so the code can stop before any block and let the
//! interpreter carry on. That is how it waits, starts scripts and grows lists.

mod builtins;
mod calls;
mod context;
mod counters;
mod emit;
mod enter;
mod helpers;
mod lists;
mod loops;
#[cfg_attr(target_arch = "wasm32", path = "browser/mod.rs")]
mod machine;
mod operand;
mod plan;
mod shortcuts;
mod sums;
mod values;

use std::rc::Rc;
use std::sync::mpsc::{Receiver, TryRecvError, channel};

use rustc_hash::{FxHashMap, FxHashSet};

use self::context::View;
use self::machine::Unit;
#[cfg(not(target_arch = "wasm32"))]
pub use self::machine::start_compiler;
use self::plan::Plan;
use crate::interpreter::{Exit, interpret, unwatched};
use crate::memory::Memory;
use crate::program::{Program, ScriptId};
use crate::thread::Thread;
use crate::{Tier, Vm};

/// The interpreter is interrupted each time it has burnt this much, to see which script it is in.
const SAMPLE_FUEL: i64 = 10_000;
/// Each start of the interpreter counts as this much more, so that a script with no loop or call can be hot.
const ENTRY_FUEL: i64 = 1;
/// Machine code is entered anew after this much fuel, as a browser changes to its better code only between calls.
const PORTION: i64 = 100_000;

/// A place where machine code can start.
#[derive(Clone, Copy)]
struct Entry {
    unit: u16,
    /// The unit's own number for it.
    number: u16,
    /// The code of a block that runs without screen refresh counts on warp, which a click on its definition lacks.
    needs_warp: bool,
}

/// A program's machine code. An edit makes a new program, and so starts a new library.
#[derive(Default)]
pub struct Library {
    units: Vec<Unit>,
    /// By address.
    entries: Vec<Option<Entry>>,
    samples: FxHashMap<ScriptId, u32>,
    planned: FxHashSet<ScriptId>,
    compiling: Option<Receiver<Option<Unit>>>,
    views: Vec<View>,
    runs: u64,
}

impl Vm {
    /// Does what [`interpret`] does, for the running thread.
    #[inline(always)]
    pub(crate) fn execute(&mut self, program: &Program, tank: &mut i64) -> Exit {
        let (thread, until_sample) = (&mut self.schedule.threads[self.current], &mut self.schedule.until_sample);
        *until_sample -= ENTRY_FUEL;
        if *until_sample > 0
            && self.loaded.native.borrow().entry(thread).is_none()
            && let Some(exit) = interpret_until(program, &mut self.memory, thread, tank, until_sample)
        {
            return exit;
        }
        self.alternate(program, tank)
    }

    /// Goes back and forth between machine code and the interpreter.
    #[inline(never)]
    fn alternate(&mut self, program: &Program, tank: &mut i64) -> Exit {
        let library = Rc::clone(&self.loaded.native);
        let (library, tier) = (&mut *library.borrow_mut(), self.schedule.tier);
        loop {
            let (thread, until_sample) = (&mut self.schedule.threads[self.current], &mut self.schedule.until_sample);
            if tier == Tier::Eager || (*until_sample <= 0 && library.entry(thread).is_none()) {
                *until_sample = if tier == Tier::Eager { 0 } else { SAMPLE_FUEL };
                library.sample(program, &self.memory, thread, tier);
            }
            let Some(entry) = library.entry(thread) else {
                match interpret_until(program, &mut self.memory, thread, tank, until_sample) {
                    Some(exit) => return exit,
                    None => continue,
                }
            };
            *until_sample += ENTRY_FUEL;
            library.runs += 1;
            let mut fuel = PORTION.min(*tank);
            *tank -= fuel;
            let exit = self.enter(
                program,
                &library.units[usize::from(entry.unit)],
                entry.number,
                &mut fuel,
                &mut library.views,
            );
            *tank += fuel;
            match exit {
                Some(Exit::OutOfFuel) if *tank > 0 => {}
                Some(Exit::Collect) => {
                    // There may be no entry here, so the interpreter is to go no further than the next turn.
                    self.schedule.until_sample = ENTRY_FUEL + 1;
                    return Exit::Collect;
                }
                Some(exit) => return exit,
                None => {
                    if let Some(exit) = self.step_to_entry(program, library, tank) {
                        return exit;
                    }
                }
            }
        }
    }

    /// Interprets the instruction that machine code left, and on to the next turn if there is no entry after it.
    fn step_to_entry(&mut self, program: &Program, library: &Library, tank: &mut i64) -> Option<Exit> {
        let (thread, mut has_stepped) = (&mut self.schedule.threads[self.current], false);
        match interpret(program, &mut self.memory, thread, tank, |_| std::mem::replace(&mut has_stepped, true)) {
            Exit::Halt if library.entry(thread).is_some() => None,
            Exit::Halt => interpret_until(program, &mut self.memory, thread, tank, &mut 0),
            exit => Some(exit),
        }
    }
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
    fn entry(&self, thread: &Thread) -> Option<Entry> {
        self.entries.get(thread.address as usize).copied().flatten().filter(|entry| thread.warp || !entry.needs_warp)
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
        if (*samples < machine::HOT && tier != Tier::Eager) || !self.planned.insert(script) {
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
        for (&address, number) in unit.entries.iter().zip(0..) {
            let script = &program.scripts[program.scripts.partition_point(|script| script.entry <= address) - 1];
            self.entries[address as usize] = Some(Entry { unit: index, number, needs_warp: script.warp });
        }
        self.units.push(unit);
    }
}
