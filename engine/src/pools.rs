//! Pools. A removed actor's memory waits in its sprite's pool.

use crate::Actor;

/// A growing pool frees the actors that it has not needed for this many ticks.
const IDLE_TICKS: u64 = 600;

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

#[derive(Clone, Default)]
pub(crate) struct Pool {
    pub size: usize,
    pub when_empty: WhenEmpty,
    /// Spawned actors that are alive.
    pub in_use: usize,
    #[expect(clippy::vec_box, reason = "the allocation is the thing being reused")]
    pub spare: Vec<Box<Actor>>,
    /// The fewest spare actors since the last trim.
    pub unneeded: usize,
}

impl Pool {
    pub fn take_back(&mut self, actor: Box<Actor>) {
        self.spare.push(actor);
    }

    pub fn trim(&mut self, now: u64) {
        if now.is_multiple_of(IDLE_TICKS) {
            let keep = (self.spare.len() - self.unneeded / 2).max(self.size.saturating_sub(self.in_use));
            self.spare.truncate(keep);
            self.unneeded = self.spare.len();
        }
    }
}
