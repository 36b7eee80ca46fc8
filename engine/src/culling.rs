//! Off-screen rules, and what is known of an actor's time out of view.

use crate::Vec2;

/// What becomes of an actor beyond the view and its margin.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum OffScreen {
    #[default]
    KeepRunning,
    Sleep,
    Despawn,
}

/// What the despawn rule knows of an actor.
#[derive(Clone, Copy, Default)]
pub(crate) enum Sighting {
    #[default]
    Unknown,
    Seen,
    /// Where it was in the last tick, how far that was from the view, and how far it has fled without turning back.
    Unseen {
        position: Vec2,
        distance: f32,
        fled: f32,
    },
}
