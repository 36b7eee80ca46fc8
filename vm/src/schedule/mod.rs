//! The scheduler. Fuel stands in for Scratch's wall clock, so no machine changes a result.
//!
//! A tick goes through [phases](place::Phase). Work that must happen at once, such as a `when I spawn` script, goes
//! on the [agenda](Task). Both are data, so a tick can pause anywhere to keep the window alive.

mod agenda;
mod check;
mod dialogue;
mod events;
mod input;
mod passes;
mod pause;
mod place;
mod step;
mod straight;
mod threads;
mod tick;

pub(crate) use place::Task;
use pounce_blocks::BlockId;
use pounce_engine::{ActorKey, Contact};
use slotmap::{SecondaryMap, SlotMap};
use smallvec::SmallVec;
#[cfg(feature = "native")]
pub(crate) use step::BUILTIN_FUEL;
pub(crate) use straight::{few_builtins, is_straight};

use crate::thread::{Thread, ThreadId};

/// How much work a tick may do, in fuel. One source block burns one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Budget {
    /// No further pass over the scripts starts once this much is burnt. Scripts can tell.
    pub tick: u64,
    /// The tick pauses each time this much is burnt. Scripts cannot tell.
    pub slice: u64,
}

impl Budget {
    /// The usual budget, with no pauses.
    pub fn for_rate(tick_rate: u32) -> Self {
        const FUEL_PER_SECOND: u64 = 15_000_000;
        Self { tick: FUEL_PER_SECOND / u64::from(tick_rate.max(1)), slice: u64::MAX }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    Done,
    /// Call [`Vm::resume`](crate::Vm::resume) to go on with this tick.
    Paused,
}

/// What the scheduler keeps for each actor.
#[derive(Clone, Default)]
pub(crate) struct Scripts {
    pub threads: SmallVec<[ThreadId; 2]>,
}

#[derive(Clone, Default)]
pub(crate) struct Schedule {
    /// They are boxed, so that starting and ending one moves only a pointer.
    pub threads: SlotMap<ThreadId, Box<Thread>>,
    /// The order in which a pass steps them.
    order: Vec<ThreadId>,
    /// Whether the order holds threads that have ended.
    needs_sweep: bool,
    pub actors: SecondaryMap<ActorKey, Scripts>,
    /// Each actor's edge hats whose tests held last time, if it has ever had any.
    edges: SecondaryMap<ActorKey, SmallVec<[BlockId; 2]>>,
    #[expect(clippy::vec_box, reason = "the boxes are what is reused")]
    spare_threads: Vec<Box<Thread>>,
    /// Threads that are kept for reuse until the tick ends.
    idle: Vec<ThreadId>,

    phase: place::Phase,
    pass: place::Pass,
    /// The last tick in which a script restarted itself, and in how many ticks running one has.
    echoes: (u64, u32),
    /// The last is done first.
    agenda: Vec<Task>,
    /// What goes on the agenda as this tick ends.
    pub closing_tasks: Vec<Task>,
    /// What the running built-in wants done before its script goes on, in order.
    urgent: Vec<Task>,
    /// Whether the running built-in has ended, suspended or interrupted its thread.
    interrupted: bool,
    /// Whether a chain has been cut since the agenda was last empty.
    chain_cut: bool,
    contacts: Vec<Contact>,
    /// The sounds whose scripts were stopped while waiting for them. They stop too.
    pub orphaned_voices: Vec<u64>,
    /// Room for the actors that an event reaches, each with its rank and its place among the listeners.
    audience: Vec<(u64, ActorKey, usize)>,
    /// The threads that the last event started.
    pub started: Vec<ThreadId>,
    /// What Scratch would have searched through to start them.
    pub searches: crate::Traffic,

    /// Fuel burnt since the VM was made, and the counts at which to pause and to stop starting passes.
    pub burnt: i64,
    pause_at: i64,
    last_pass_at: i64,
    tick_fuel: i64,
    /// The count at which memory is next added up.
    audit_at: i64,
    pub tier: crate::Tier,
    /// The fuel that the interpreter may burn before the native tier looks at where it is.
    #[cfg(feature = "native")]
    pub until_sample: i64,
    /// Whether the next instruction is the one that was halted before.
    was_halted: bool,
    pub redraw: bool,
    /// Between the flag and `stop all`. Engine hats fire only then.
    playing: bool,
    /// Whether `stop all` has run since the flag.
    stopped: bool,
    first_tick: bool,
    pub restart: bool,
    /// The ticks that `freeze game` has yet to hold still, and whether this is one.
    pub still_ticks: u64,
    is_still: bool,
}
