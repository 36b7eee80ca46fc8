//! The overlaps that hats watch for, and those that are found.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::pairing::Pairing;
use crate::{ActorKey, Rect, SetId, Side, Vec2};

/// An overlap hat of a sprite.
#[derive(Clone, Debug)]
pub struct Watch {
    pub watched: Watched,
    /// Whether it fires on every tick of an overlap, or only on the first.
    pub repeats: bool,
    /// The caller's own number for it.
    pub tag: u32,
}

#[derive(Clone, Debug)]
pub enum Watched {
    Actors(SetId),
    Tile(Rc<str>),
}

/// One firing of a watch.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// When in the tick they met, from 0 to 1.
    pub(crate) time: f64,
    /// The ids of both, lowest first. A tile's is 0.
    pub pair: (u64, u64),
    pub actor: ActorKey,
    pub other: Option<ActorKey>,
    /// On which side of `actor` they met.
    pub side: Side,
    pub tag: u32,
    pub(crate) order: (u64, u32),
}

#[derive(Clone, Default)]
pub(crate) struct Overlaps {
    /// Paths belong to a round, and a collection ends it. At 0 no paths are kept.
    pub round: u64,
    /// The watcher's id, the other's and the watched set, for each pair that overlapped as the last round ended.
    pub ongoing: FxHashSet<(u64, u64, SetId)>,
    pub room: Room,
}

impl Overlaps {
    /// Drops every path so far.
    pub fn end_round(&mut self) {
        self.round += u64::from(self.round > 0);
    }

    pub fn forget(&mut self) {
        self.ongoing.clear();
    }
}

/// What pairing needs of an actor, side by side in memory with the others.
#[derive(Clone, Copy)]
pub(crate) struct Mover {
    pub key: ActorKey,
    pub id: u64,
    pub end: Rect,
    pub reach: Rect,
    /// Its motion in this tick, if that was one straight line.
    pub step: Option<Vec2>,
}

/// Memory that each collection reuses.
#[derive(Clone, Default)]
pub(crate) struct Room {
    pub sets: Vec<(SetId, Vec<Mover>)>,
    pub pairing: Pairing,
    pub ongoing: FxHashSet<(u64, u64, SetId)>,
}
