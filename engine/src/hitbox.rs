//! The box that an actor collides with.

use crate::{Rect, Vec2};

/// Where a hitbox has its bounds from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Source {
    /// It is a point until [`World::hitbox`](crate::World::hitbox) has first been asked.
    #[default]
    Unset,
    /// Its costume, so it grows with the actor.
    Costume,
    Set,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Hitbox {
    /// Around the offset, before scaling.
    pub bounds: Rect,
    scale: f64,
    pub offset: Vec2,
    pub source: Source,
}

impl Hitbox {
    #[inline(always)]
    pub fn at(&self, position: Vec2) -> Rect {
        Rect { min: self.bounds.min * self.scale, max: self.bounds.max * self.scale }.moved(position + self.offset)
    }

    pub fn of_size(self, size: Vec2) -> Self {
        Self { bounds: Rect::around(Vec2::ZERO, size), scale: 1.0, source: Source::Set, ..self }
    }

    /// `bounds` are the costume's at full size.
    pub fn of_costume(self, bounds: Rect, scale: f64) -> Self {
        Self { bounds, scale, source: Source::Costume, ..self }
    }

    pub fn unset(self) -> Self {
        Self { offset: self.offset, ..Self::default() }
    }

    pub fn follow_scale(&mut self, scale: f64) {
        if self.source == Source::Costume {
            self.scale = scale;
        }
    }

    pub fn mirror(&mut self) {
        self.offset.x = -self.offset.x;
        self.bounds = self.bounds.mirrored();
    }
}
