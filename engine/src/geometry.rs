//! Points and boxes. y is up, and directions are Scratch's: degrees clockwise from up.

use std::ops::{Add, Index, IndexMut, Mul, Sub};
use std::sync::LazyLock;

/// Boxes that share less than this only touch. It absorbs the rounding in `position + half a width`.
pub(crate) const EPSILON: f64 = 1e-7;

/// `f64::min` and `max` without their care for NaN, which costs several instructions. A NaN in `a` gives `b`.
#[inline(always)]
pub(crate) fn least(a: f64, b: f64) -> f64 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn most(a: f64, b: f64) -> f64 {
    if a > b { a } else { b }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Vec2 {
    pub x: f64,
    pub y: f64,
}

impl Vec2 {
    pub const ZERO: Self = Self::new(0.0, 0.0);

    pub const fn new(x: f64, y: f64) -> Self {
        Self { x, y }
    }

    /// One step in a direction. It is exact at right angles.
    #[inline]
    pub fn from_direction(degrees: f64) -> Self {
        static WHOLE_DEGREES: LazyLock<[Vec2; 720]> =
            LazyLock::new(|| std::array::from_fn(|index| Vec2::from_any_direction(index as f64 - 360.0)));
        let whole = degrees as i32;
        if f64::from(whole) == degrees && (-360..360).contains(&whole) {
            WHOLE_DEGREES[(whole + 360) as usize]
        } else {
            Self::from_any_direction(degrees)
        }
    }

    fn from_any_direction(degrees: f64) -> Self {
        let degrees = if degrees.abs() < 360.0 { degrees } else { degrees % 360.0 };
        let (sin, cos) = libm::sincos((90.0 - degrees).to_radians());
        let clean = |value: f64| if value.abs() < 1e-15 { 0.0 } else { value };
        Self::new(clean(cos), clean(sin))
    }

    pub fn direction(self) -> f64 {
        90.0 - libm::atan2(self.y, self.x) * 180.0 / std::f64::consts::PI
    }

    pub fn length(self) -> f64 {
        (self.x * self.x + self.y * self.y).sqrt()
    }

    pub fn times(self, other: Self) -> Self {
        Self::new(self.x * other.x, self.y * other.y)
    }

    pub fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self::new(change(self.x), change(self.y))
    }

    pub fn lerp(self, to: Self, share: f64) -> Self {
        if share >= 1.0 { to } else { self + (to - self) * share }
    }

    /// `length` along axis 0 (x) or 1 (y).
    pub(crate) fn along(axis: usize, length: f64) -> Self {
        if axis == 0 { Self::new(length, 0.0) } else { Self::new(0.0, length) }
    }
}

impl Add for Vec2 {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f64> for Vec2 {
    type Output = Self;
    fn mul(self, factor: f64) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Index<usize> for Vec2 {
    type Output = f64;
    fn index(&self, axis: usize) -> &f64 {
        if axis == 0 { &self.x } else { &self.y }
    }
}

impl IndexMut<usize> for Vec2 {
    fn index_mut(&mut self, axis: usize) -> &mut f64 {
        if axis == 0 { &mut self.x } else { &mut self.y }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn around(center: Vec2, size: Vec2) -> Self {
        Self { min: center - size * 0.5, max: center + size * 0.5 }
    }

    /// The smallest box that holds the points, if there are any.
    pub fn holding(points: impl IntoIterator<Item = Vec2>) -> Option<Self> {
        points.into_iter().map(|point| Self { min: point, max: point }).reduce(Self::union)
    }

    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    pub fn corners(self) -> [Vec2; 4] {
        [self.min, Vec2::new(self.max.x, self.min.y), self.max, Vec2::new(self.min.x, self.max.y)]
    }

    pub fn moved(self, by: Vec2) -> Self {
        Self { min: self.min + by, max: self.max + by }
    }

    pub fn grown(self, by: f64) -> Self {
        Self { min: self.min - Vec2::new(by, by), max: self.max + Vec2::new(by, by) }
    }

    pub fn union(self, other: Self) -> Self {
        let min = Vec2::new(least(self.min.x, other.min.x), least(self.min.y, other.min.y));
        Self { min, max: Vec2::new(most(self.max.x, other.max.x), most(self.max.y, other.max.y)) }
    }

    /// What the boxes share, which may be only an edge.
    pub fn intersection(self, other: Self) -> Option<Self> {
        let min = Vec2::new(self.min.x.max(other.min.x), self.min.y.max(other.min.y));
        let max = Vec2::new(self.max.x.min(other.max.x), self.max.y.min(other.max.y));
        self.meets(other).then_some(Self { min, max })
    }

    /// Whether the boxes overlap or touch.
    pub fn meets(self, other: Self) -> bool {
        (self.min.x <= other.max.x)
            & (other.min.x <= self.max.x)
            & (self.min.y <= other.max.y)
            & (other.min.y <= self.max.y)
    }

    pub fn contains(self, point: Vec2) -> bool {
        self.meets(Self { min: point, max: point })
    }

    /// Boxes that only touch do not overlap.
    pub fn overlaps(self, other: Self) -> bool {
        self.overlaps_on(0, other) && self.overlaps_on(1, other)
    }

    /// How far it can go along an axis, in the direction of `distance`, before it meets another box.
    #[inline(always)]
    pub(crate) fn gap_to(self, other: Self, axis: usize, distance: f64) -> Option<f64> {
        let gap = if distance > 0.0 { other.min[axis] - self.max[axis] } else { self.min[axis] - other.max[axis] };
        (gap >= -EPSILON && self.overlaps_on(1 - axis, other)).then_some(gap)
    }

    pub(crate) fn mirrored(self) -> Self {
        Self { min: Vec2::new(-self.max.x, self.min.y), max: Vec2::new(-self.min.x, self.max.y) }
    }

    /// The distances at which a ray enters it and leaves it. A ray that only touches a corner misses.
    pub(crate) fn ray_span(self, from: Vec2, heading: Vec2) -> Option<[f64; 2]> {
        let (mut enters, mut leaves) = (0.0, f64::INFINITY);
        for axis in [0, 1] {
            if heading[axis] != 0.0 {
                let [a, b] = [self.min[axis], self.max[axis]].map(|side| (side - from[axis]) / heading[axis]);
                enters = a.min(b).max(enters);
                leaves = a.max(b).min(leaves);
            } else if !(self.min[axis]..self.max[axis]).contains(&from[axis]) {
                return None;
            }
        }
        (leaves - enters > EPSILON).then_some([enters, leaves])
    }

    pub(crate) fn ray(self, from: Vec2, heading: Vec2) -> Option<f64> {
        self.ray_span(from, heading).map(|[enters, _]| enters)
    }

    pub(crate) fn overlaps_on(self, axis: usize, other: Self) -> bool {
        other.max[axis] - self.min[axis] > EPSILON && self.max[axis] - other.min[axis] > EPSILON
    }
}

/// Brings a direction into -179 up to 181.
pub fn wrap_direction(degrees: f64) -> f64 {
    degrees - ((degrees + 179.0) / 360.0).floor() * 360.0
}

/// No position lies further out, so sums of positions stay finite.
const FAR: f64 = 1e15;

#[inline]
pub(crate) fn bounded(position: Vec2) -> Vec2 {
    if position.x.abs() + position.y.abs() <= FAR {
        return position;
    }
    std::hint::cold_path();
    position.map(|value| if value.is_nan() { 0.0 } else { value.clamp(-FAR, FAR) })
}

pub(crate) fn round_half_up(value: f64) -> f64 {
    f64::from(crate::geometry::floor(value + 0.5))
}

/// `floor`, without the library call that it is on older processors.
#[inline]
pub(crate) fn floor(value: f64) -> i32 {
    let whole = value as i32;
    whole.saturating_sub(i32::from(f64::from(whole) > value))
}
