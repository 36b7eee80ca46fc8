//! The instructions. Only control flow, arithmetic, text, variables and lists have their own: every other block
//! is a [`Builtin`](Instruction::Builtin).
//!
//! Every operand is an index into one array of cells, which holds the running script's locals, the variables,
//! the temporaries and the constants. So `change [x v] by (1)` is a single `Add`. Each instruction casts its own
//! operands, and constants are cast when compiling.

use pounce_blocks::Op;

use crate::choice::Reading;
use crate::maths::Function;

/// An index into the cells.
pub type Cell = u32;
/// An index into the lists.
pub type List = u32;
/// An index into the code.
pub type Address = u32;
/// What stands in the first slots of a built-in, which are the ones that may be menus.
pub type Readings = [Reading; 4];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Instruction {
    Move {
        to: Cell,
        from: Cell,
    },
    Add {
        to: Cell,
        a: Cell,
        b: Cell,
    },
    Subtract {
        to: Cell,
        a: Cell,
        b: Cell,
    },
    Multiply {
        to: Cell,
        a: Cell,
        b: Cell,
    },
    Divide {
        to: Cell,
        a: Cell,
        b: Cell,
    },
    Modulo {
        to: Cell,
        a: Cell,
        b: Cell,
    },
    Maths {
        to: Cell,
        function: Function,
        a: Cell,
    },

    Join {
        to: Cell,
        a: Cell,
        b: Cell,
    },
    Letter {
        to: Cell,
        position: Cell,
        text: Cell,
    },
    Length {
        to: Cell,
        text: Cell,
    },
    Contains {
        to: Cell,
        whole: Cell,
        part: Cell,
    },

    Item {
        to: Cell,
        list: List,
        index: Cell,
    },
    Replace {
        list: List,
        index: Cell,
        item: Cell,
    },
    Append {
        list: List,
        item: Cell,
    },
    Insert {
        list: List,
        index: Cell,
        item: Cell,
    },
    Delete {
        list: List,
        index: Cell,
    },
    Clear {
        list: List,
    },
    Count {
        to: Cell,
        list: List,
    },
    /// The item's position, or 0.
    Find {
        to: Cell,
        list: List,
        item: Cell,
    },
    Contents {
        to: Cell,
        list: List,
    },

    Jump {
        target: Address,
    },
    /// Each of these three jumps if its test comes out as `when`.
    JumpIf {
        when: bool,
        test: Cell,
        target: Address,
    },
    JumpIfLess {
        when: bool,
        a: Cell,
        b: Cell,
        target: Address,
    },
    JumpIfEqual {
        when: bool,
        a: Cell,
        b: Cell,
        target: Address,
    },
    /// If the counter is above 0, takes 1 from it and jumps.
    Countdown {
        counter: Cell,
        target: Address,
    },
    /// Ends a turn of a loop: burns fuel, then yields or not, as the [`Pace`] says.
    Turn {
        pace: Pace,
        fuel: u32,
    },
    /// An ordinary `Turn` that also does the work of the `Countdown` after it when it does not yield.
    Repeat {
        counter: Cell,
        target: Address,
        fuel: u32,
    },
    /// Gives the other scripts a turn, even in warp.
    Yield,
    /// Saves the locals, puts the arguments in their place and jumps. `site` indexes the program's calls.
    Call {
        site: u32,
    },
    /// Restores the caller's locals, or ends the thread. `early` is `stop this script`.
    Return {
        early: bool,
    },

    Builtin(BuiltinCall),
    /// Notes whether an edge hat's test holds, and ends the thread unless it has just begun to.
    Edge {
        test: Cell,
    },
    /// Moves `the other` on to the next actor and jumps, or restores it. Its four cells start at `state`.
    NextActor {
        state: Cell,
        target: Address,
    },
    /// Gives `the other` back the value that it had before a `for each`.
    RestoreOther {
        from: Cell,
    },
    /// Counts a run of a stretch of blocks. Only a measured program has these.
    Tally {
        stretch: u32,
    },
    /// Counts the items that a `Find` has just looked at, from what it `found`.
    TallySearch {
        stretch: u32,
        list: List,
        found: Cell,
    },
    /// Hands a clicked reporter's value to the editor.
    Report {
        value: Cell,
    },
}

/// It is packed to leave room for the instruction's tag.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, packed)]
pub struct BuiltinCall {
    pub op: Op,
    pub count: u8,
    pub readings: Readings,
    pub to: Cell,
    /// Where its arguments' cells start in the program's operands.
    pub arguments: u32,
}

const _: () = assert!(size_of::<Instruction>() == 16);

/// The reporters that have instructions of their own, or need none.
#[derive(Clone, Copy)]
pub enum Expression {
    Variable,
    Argument,
    Add,
    Subtract,
    Multiply,
    Divide,
    Modulo,
    Round,
    Maths,
    Join,
    Letter,
    Length,
    Contains,
    Item,
    Find,
    Count,
    Contents,
    Min,
    Max,
    Keep,
    /// It becomes jumps.
    Condition,
}

/// The stack blocks that have instructions of their own.
#[derive(Clone, Copy)]
pub enum Statement {
    Set,
    Let,
    Return,
    Change,
    Append,
    Delete,
    Clear,
    Insert,
    Replace,
    If,
    AllAtOnce,
    WaitUntil,
    Loop(Loop),
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loop {
    Repeat,
    Forever,
    Until,
    While,
    CountUp,
    CountThreadVariable,
    Count,
    EachActor,
}

impl Loop {
    /// The cells that it keeps across its turns.
    pub fn cells(self) -> u32 {
        match self {
            Self::Repeat | Self::CountUp | Self::CountThreadVariable => 1,
            Self::Count => 2,
            Self::EachActor => each::CELLS,
            Self::Forever | Self::Until | Self::While => 0,
        }
    }
}

/// When a loop yields.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    /// Except in warp or under an engine hat.
    Ordinary,
    /// Except in warp. Under an engine hat it waits for the next tick.
    Forever,
    /// Only when the script has outrun its allowance.
    Never,
}

/// The cells of a `for each` loop, from its `state`.
pub mod each {
    pub const SET: usize = 0;
    /// The id of the last actor visited.
    pub const CURSOR: usize = 1;
    /// Actors with this id or a higher one were made during the loop, and are left out.
    pub const LIMIT: usize = 2;
    /// `the other` before the loop.
    pub const OUTER: usize = 3;
    pub const CELLS: u32 = 4;
}

impl Instruction {
    pub fn target_mut(&mut self) -> Option<&mut Address> {
        use Instruction::*;
        match self {
            Jump { target }
            | JumpIf { target, .. }
            | JumpIfLess { target, .. }
            | JumpIfEqual { target, .. }
            | Countdown { target, .. }
            | Repeat { target, .. }
            | NextActor { target, .. } => Some(target),
            _ => None,
        }
    }
}
