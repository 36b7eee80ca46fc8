//! A box in a map's pixels.

use glam::DVec2;

#[derive(Clone, Copy, Default)]
pub struct Rect {
    pub min: DVec2,
    pub max: DVec2,
}

impl Rect {
    pub fn around(center: DVec2, size: DVec2) -> Self {
        Self { min: center - size / 2.0, max: center + size / 2.0 }
    }

    pub fn holding(points: impl IntoIterator<Item = DVec2>) -> Option<Self> {
        let dots = points.into_iter().map(|point| Self { min: point, max: point });
        dots.reduce(|a, b| Self { min: a.min.min(b.min), max: a.max.max(b.max) })
    }

    pub fn moved(self, by: DVec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn size(self) -> DVec2 {
        self.max - self.min
    }

    pub fn center(self) -> DVec2 {
        self.min.midpoint(self.max)
    }

    pub fn corners(self) -> [DVec2; 4] {
        [self.min, self.min.with_x(self.max.x), self.max, self.max.with_x(self.min.x)]
    }

    pub fn area_shared_with(self, other: Self) -> f64 {
        (self.max.min(other.max) - self.min.max(other.min)).max(DVec2::ZERO).element_product()
    }
}
