//! Velocities, forces, and what stops a body.

use std::num::{NonZeroU32, NonZeroU64};

use crate::geometry::bounded;
use crate::small_rect::SmallRect;
use crate::{Rect, Shared, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solidity {
    #[default]
    Passable,
    Solid,
    /// Stops only what comes down onto it.
    OneWay,
    /// These two are tiles that rise and fall to the right.
    SlopeUp,
    SlopeDown,
    /// An actor in the shape of its costume.
    Drawn,
}

impl Solidity {
    #[inline]
    pub(crate) fn is_slope(self) -> bool {
        matches!(self, Self::SlopeUp | Self::SlopeDown)
    }

    /// How far `moving` can go along an axis, in the direction of `distance`, before a box of this kind stops it.
    #[inline(always)]
    pub(crate) fn gap(self, moving: Rect, axis: usize, distance: f64, solid: Rect) -> Option<f64> {
        let stops = self == Self::Solid || (self == Self::OneWay && axis == 1 && distance < 0.0);
        if stops { moving.gap_to(solid, axis, distance) } else { None }
    }

    /// Whether it stops what comes from any side.
    #[inline]
    pub(crate) fn is_barrier(self) -> bool {
        !matches!(self, Self::Passable | Self::OneWay)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Side {
    Left,
    Right,
    Below,
    Above,
}

impl Side {
    pub(crate) fn of(axis: usize, positive: bool) -> Self {
        [[Self::Left, Self::Right], [Self::Below, Self::Above]][axis][usize::from(positive)]
    }

    pub(crate) fn opposite(self) -> Self {
        Self::of(self as usize / 2, (self as usize).is_multiple_of(2))
    }
}

/// Each is off at 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Physics {
    pub gravity: f64,
    pub friction: f64,
    pub max_speed: f64,
    pub max_fall_speed: f64,
    pub bounce: f64,
    pub wall_bounce: f64,
    pub bounce_threshold: f64,
}

/// What stopped a slide along one axis.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(Rust, packed(4))]
pub struct Hit {
    pub side: Side,
    /// An index into the level's tiles, or 0.
    pub(crate) tile: u16,
    /// An actor's id, or 0.
    pub actor: u64,
    /// Whether it is the face of a slope, or drawn ground.
    pub(crate) is_sloped: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub velocity: Vec2,
    pub physics: Shared<Physics>,
    pub(crate) solidity: Solidity,
    pub(crate) hits: [Option<Hit>; 2],
    pub(crate) on_ground: bool,
    /// Unless it has moved since its last slide ended clear of all tiles: one more than the map's changes by then.
    pub(crate) settled: Option<NonZeroU32>,
    /// The positions that it can slide between without coming near a tile, for as long as it is `settled`.
    pub(crate) open: SmallRect,
    /// One more than the actor's tick number when it last stood, unless it has moved up since.
    pub(crate) grounded_at: Option<NonZeroU64>,
}

impl Body {
    pub fn on_ground(&self) -> bool {
        self.on_ground
    }

    pub fn hit(&self, side: Side) -> Option<Hit> {
        self.hits[side as usize / 2].filter(|hit| hit.side == side)
    }

    pub(crate) fn forget_contacts(&mut self) {
        self.hits = [None; 2];
        self.on_ground = false;
        self.grounded_at = None;
        self.settled = None;
    }

    #[inline]
    pub(crate) fn apply_forces(&mut self) {
        let Physics { gravity, friction, max_speed, max_fall_speed, .. } = *self.physics;
        self.velocity = bounded(self.velocity);
        if gravity.to_bits() | friction.to_bits() | max_speed.to_bits() | max_fall_speed.to_bits() != 0 {
            self.accelerate();
        }
    }

    fn accelerate(&mut self) {
        let Physics { gravity, friction, max_speed, max_fall_speed, .. } = *self.physics;
        let slowed = |speed: f64| (speed - friction).max(0.0).min(if max_speed > 0.0 { max_speed } else { f64::MAX });
        let velocity = &mut self.velocity;
        if gravity != 0.0 {
            *velocity = Vec2::new(
                if velocity.x == 0.0 { 0.0 } else { slowed(velocity.x.abs()).copysign(velocity.x) + 0.0 },
                velocity.y - gravity,
            );
        } else if friction != 0.0 || max_speed > 0.0 {
            let speed = velocity.length();
            if speed > 0.0 && slowed(speed) != speed {
                *velocity = velocity.map(|part| part / speed * slowed(speed) + 0.0);
            }
        }
        if max_fall_speed > 0.0 {
            velocity.y = velocity.y.max(-max_fall_speed);
        }
    }
}
