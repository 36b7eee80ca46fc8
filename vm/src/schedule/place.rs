//! Where a tick stands: its phase, its pass over the scripts, and the tasks on its agenda.

use std::rc::Rc;

use pounce_engine::{ActorKey, Vec2};

use crate::program::ScriptId;
use crate::thread::{Cause, ThreadId};

#[derive(Clone)]
pub(crate) enum Task {
    /// Goes on with a step that was interrupted.
    Run(ThreadId),
    Start {
        script: ScriptId,
        actor: ActorKey,
        cause: Cause,
    },
    /// Runs an `every tick in state` script, if the actor is still in that state.
    StateStep {
        script: ScriptId,
        actor: ActorKey,
    },
    Transition {
        actor: ActorKey,
        to: Rc<str>,
        stage: Stage,
        depth: u32,
    },
    /// Spawns the level's actors from the `next` on, then runs the level hats. `start` tells which start it is for.
    Populate {
        start: u64,
        next: usize,
        depth: u32,
        block: (usize, pounce_blocks::BlockId),
    },
    /// Starts the project's level with this index, unless it is being played.
    EnterLevel(usize),
    PlacePlayer(Vec2),
    /// Puts an actor on its marker, wherever the level's own scripts have put it.
    Arrive {
        actor: ActorKey,
        at: Vec2,
        start: u64,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Stage {
    Leave,
    Enter,
    /// Only marks that the enter scripts are running.
    Entered,
}

/// What a tick does next. `actor` counts through the awake actors, in id order.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Phase {
    #[default]
    Between,
    /// On the first tick, the first pass comes early, so that set-up precedes the first move.
    SetUp,
    Tick {
        actor: usize,
        script: usize,
    },
    States {
        actor: usize,
        machine: usize,
    },
    Passes,
    /// `skipped` is whether the pair of the contact before `next` was passed over.
    Overlaps {
        next: usize,
        skipped: bool,
    },
    AfterTick {
        actor: usize,
        script: usize,
    },
    /// The tick is counted, and a check takes its step.
    Look,
    End,
}

#[derive(Clone, Default)]
pub(super) struct Pass {
    /// Counted from 0 within the tick.
    pub number: u32,
    pub cursor: usize,
    /// Where it stops, once `stop all` has run in it.
    pub end: Option<usize>,
    /// The thread whose step is under way.
    pub stepping: Option<ThreadId>,
    /// Whether some thread would go on in another pass.
    pub active: bool,
    pub ran: bool,
    pub fingerprint: Option<u64>,
    /// Whether a receiver has broadcast in this pass, and in how many of this tick's passes one did.
    pub has_relayed: bool,
    pub relays: u32,
}
