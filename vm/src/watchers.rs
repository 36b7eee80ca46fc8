//! What looks on from outside the game: the cost meter, a check and the debugger.

use std::collections::VecDeque;
use std::rc::Rc;

use pounce_blocks::BlockId;

use crate::cost::{Cost, Meter};
use crate::thread::{Thread, ThreadId};
use crate::{BlockPlace, InputEvent, Key, RunProblem};

#[derive(Clone, Default)]
pub(crate) struct Debugger {
    pub breakpoints: Vec<BlockId>,
    pub is_stepping: bool,
    /// For each instruction, whether to halt before it. Empty if there is nothing to halt for.
    pub stops: Vec<bool>,
    pub halt: Option<Halt>,
}

/// The block that is about to run, and who will run it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Halt {
    pub sprite: usize,
    pub block: BlockId,
    pub actor: u64,
    pub address: u32,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Passed,
    Failed(RunProblem),
}

#[derive(Clone, Default)]
pub(crate) struct Check {
    /// Its thread between steps, and the tick at which that goes on.
    pub waiting: Option<(Thread, u64)>,
    /// Its thread during a step, and the counts to put back afterwards: a check's own work is not measured.
    pub stepping: Option<(ThreadId, Option<Box<Meter>>, Vec<i64>)>,
    pub verdict: Option<Verdict>,
    /// For the next tick.
    pub events: Vec<InputEvent>,
    pub held: Option<Key>,
    /// The cost as the step began, and when `measured` starts from.
    pub now: Cost,
    pub start: Cost,
}

/// What a `log` block wrote.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LogLine {
    pub tick: u64,
    pub sprite: Rc<str>,
    pub actor: u64,
    pub text: Rc<str>,
    pub place: BlockPlace,
}

/// What looks on from outside the game.
#[derive(Clone, Default)]
pub(crate) struct Watchers {
    pub meter: Option<Box<Meter>>,
    pub check: Option<Box<Check>>,
    pub debugger: Debugger,
    /// The reporter that was last clicked, and its value.
    pub report: Option<(BlockId, String)>,
    pub outside_changes: u64,
    /// The latest lines since the flag.
    pub log: VecDeque<LogLine>,
}
