//! A tile that is a right triangle. A box rests on it by its lower corner.

use crate::geometry::EPSILON;
use crate::{Rect, Solidity, Vec2};

/// Where something that is not a box stops a moving one.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    pub gap: f64,
    /// Whether the box has met a face that it may walk on.
    pub is_sloped: bool,
}

#[derive(Clone, Copy)]
pub(crate) struct Slope {
    /// One that falls to the right is kept mirrored, so that the sums need only the one that rises.
    cell: Rect,
    is_mirrored: bool,
}

impl Slope {
    #[inline]
    pub fn of(cell: Rect, solidity: Solidity) -> Option<Self> {
        match solidity {
            Solidity::SlopeUp => Some(Self { cell, is_mirrored: false }),
            Solidity::SlopeDown => Some(Self { cell: cell.mirrored(), is_mirrored: true }),
            _ => None,
        }
    }

    fn turned(self, rect: Rect) -> Rect {
        if self.is_mirrored { rect.mirrored() } else { rect }
    }

    /// The box that, to a box lying here, is as good as the triangle: as high as the slope is under its right side,
    /// and beginning where the slope reaches its bottom.
    fn facing(self, area: Rect) -> Rect {
        let Rect { min, max } = self.cell;
        let top = (min.y + area.max.x - min.x).min(max.y);
        Rect { min: Vec2::new(min.x + (area.min.y - min.y).max(0.0), min.y), max: Vec2::new(max.x, top) }
    }

    /// The bounds of what a box overlaps, as far as it must go to get clear.
    pub fn part_in(self, area: Rect) -> Option<Rect> {
        let area = self.turned(area);
        let part = self.facing(area);
        (self.cell.overlaps(area) && part.max.y - area.min.y > 4.0 * EPSILON).then(|| self.turned(part))
    }

    pub fn stop(self, moving: Rect, axis: usize, distance: f64) -> Option<Stop> {
        let is_forward = (distance > 0.0) != (self.is_mirrored && axis == 0);
        let moving = self.turned(moving);
        let part = self.facing(moving);
        let gap = if is_forward { part.min[axis] - moving.max[axis] } else { moving.min[axis] - part.max[axis] };
        let is_sloped =
            if axis == 0 { is_forward && moving.min.y >= self.cell.min.y - 4.0 * EPSILON } else { !is_forward };
        (gap >= -4.0 * EPSILON && moving.overlaps_on(1 - axis, self.cell)).then_some(Stop { gap, is_sloped })
    }

    /// How far a point is above the sloping face. It is negative below it.
    pub fn height_of(self, point: Vec2) -> f64 {
        let x = if self.is_mirrored { -point.x } else { point.x };
        (point.y - self.cell.min.y) - (x - self.cell.min.x)
    }
}
