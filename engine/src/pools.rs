//! Pools. A removed actor's memory waits in its sprite's pool.

use crate::{Details, Rare, Shared};

/// A growing pool frees the actors that it has not needed for this many ticks.
pub(crate) const IDLE_TICKS: u64 = 600;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WhenEmpty {
    Skip,
    ReuseOldest,
    #[default]
    Grow,
}

/// Why no actor was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The pool has this many actors, and all are in use.
    PoolEmpty(usize),
    /// The world's limit on actors.
    Limit(usize),
}

/// The memory of an actor that is not in the table.
#[derive(Clone)]
pub(crate) struct Spare {
    pub details: Shared<Details>,
    pub rare: Shared<Rare>,
}

#[derive(Clone, Default)]
pub(crate) struct Pool {
    pub size: usize,
    pub when_empty: WhenEmpty,
    /// Spawned actors that are alive.
    pub in_use: usize,
    pub spare: Vec<Spare>,
    /// The fewest spare actors since the last trim.
    pub unneeded: usize,
}

impl Pool {
    pub fn trim(&mut self) {
        let keep = (self.spare.len() - self.unneeded / 2).max(self.size.saturating_sub(self.in_use));
        self.spare.truncate(keep);
        self.unneeded = self.spare.len();
    }
}
