//! The overlaps that hats watch for, and those that are found.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::pairing::Pairing;
use crate::path::Bends;
use crate::small_rect::SmallRect;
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
    /// Whether `actor` has the higher id, and which of its watches this is.
    pub(crate) order: (bool, u16),
}

/// The low halves of the ids of two actors, the older first, and the set that is watched.
pub(crate) type Pair = (u32, u32, SetId);

/// Whether each of a pair, as the watcher, overlapped the other as a round ended. A pair may be listed more than once.
pub(crate) type Ongoing = Vec<(Pair, [bool; 2])>;

#[derive(Clone, Default)]
pub(crate) struct Overlaps {
    /// Paths belong to a round, and a collection ends it. At 0 no paths are kept.
    pub round: u32,
    pub bends: Bends,
    pub ongoing: Ongoing,
    pub room: Room,
}

impl Overlaps {
    /// Drops every path so far.
    pub fn end_round(&mut self) {
        if self.round > 0 {
            self.round = self.round.wrapping_add(1).max(1);
        }
        self.bends.clear();
    }

    pub fn forget(&mut self) {
        self.ongoing.clear();
    }
}

/// What the test of a pair needs of an actor, in one cache line.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Mover {
    pub id: u64,
    pub end: Rect,
    /// Its motion in this tick, if `is_straight`.
    pub step: Vec2,
    pub is_straight: bool,
    /// Whether it is passable, and has not just jumped.
    pub is_plain: bool,
}

/// The awake actors of a set, in columns.
#[derive(Default)]
pub(crate) struct Crowd {
    pub movers: Vec<Mover>,
    pub keys: Vec<ActorKey>,
    /// The box round each one's whole path.
    pub reaches: Vec<SmallRect>,
}

impl Crowd {
    #[inline(always)]
    pub fn member(&self, index: usize) -> (&ActorKey, &Mover) {
        (&self.keys[index], &self.movers[index])
    }

    /// Makes room for so many, and few more.
    pub fn clear(&mut self, count: usize) {
        self.movers.clear();
        self.keys.clear();
        self.reaches.clear();
        if count > self.keys.capacity() {
            let room = count + count / 16 + 16;
            self.movers.reserve_exact(room);
            self.keys.reserve_exact(room);
            self.reaches.reserve_exact(room);
        }
    }
}

/// Memory that each collection reuses.
#[derive(Default)]
pub(crate) struct Room {
    pub sets: Vec<(SetId, Crowd)>,
    pub pairing: Pairing,
    /// The last round's ongoing pairs. It is made afresh, so that it is in the cache when it is searched.
    pub were_ongoing: FxHashMap<Pair, [bool; 2]>,
}

/// A snapshot needs none of it.
impl Clone for Room {
    fn clone(&self) -> Self {
        Self::default()
    }
}
