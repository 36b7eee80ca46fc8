//! A box in half the memory.

use glam::Vec4;

use crate::{Rect, Vec2};

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct SmallRect {
    min: [f32; 2],
    max: [f32; 2],
}

impl SmallRect {
    /// It holds no point.
    pub const NOWHERE: Self = Self { min: [1.0; 2], max: [0.0; 2] };

    /// Rounding keeps the order of numbers, so two boxes that meet still do as these.
    #[inline(always)]
    pub fn of(rect: Rect) -> Self {
        Self { min: [rect.min.x as f32, rect.min.y as f32], max: [rect.max.x as f32, rect.max.y as f32] }
    }

    /// It is rounded inwards.
    #[inline]
    pub fn within(rect: Rect) -> Self {
        let Self { min, max } = Self::of(rect);
        Self { min: min.map(f32::next_up), max: max.map(f32::next_down) }
    }

    #[inline(always)]
    pub fn sides(self) -> Vec4 {
        Vec4::new(self.min[0], self.min[1], self.max[0], self.max[1])
    }

    #[inline(always)]
    pub fn widened(self) -> Rect {
        let [min, max] = [self.min, self.max].map(|[x, y]| Vec2::new(x.into(), y.into()));
        Rect { min, max }
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        (self.min[0] <= other.max[0])
            & (other.min[0] <= self.max[0])
            & (self.min[1] <= other.max[1])
            & (other.min[1] <= self.max[1])
    }
}
