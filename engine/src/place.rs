//! Where an actor is, and how it got there.

use crate::Vec2;
use crate::path::Path;

#[derive(Clone, Copy, Default)]
pub(crate) struct Place {
    pub position: Vec2,
    /// Where it stood before the tick `moved_in`, for drawing between ticks.
    pub previous: Vec2,
    pub moved_in: u64,
    pub path: Path,
}

impl Place {
    /// One that has just appeared.
    pub fn at(position: Vec2) -> Self {
        Self { position, ..Self::default() }
    }

    /// Where it stood as a round of overlaps began.
    pub fn start_of(&self, round: u32) -> Vec2 {
        if self.path.round == round { self.path.start() } else { self.position }
    }
}
