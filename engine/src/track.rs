//! When two moving boxes first overlap.

use crate::geometry::EPSILON;
use crate::{Rect, Side, Vec2};

/// A box and the legs of its path. Each takes an equal share of the tick, and a teleport leaves a gap between two.
#[derive(Clone, Copy)]
pub(crate) struct Track<'a> {
    pub end: Rect,
    pub position: Vec2,
    pub legs: &'a [[Vec2; 2]],
}

impl Track<'_> {
    /// Standing where it ended counts as a leg, unless the last one brought it there.
    #[inline]
    fn leg_count(&self) -> usize {
        self.legs.len() + usize::from(self.legs.last().is_none_or(|[_, end]| *end != self.position))
    }

    /// The box at a share of one leg.
    #[inline]
    fn at(&self, leg: usize, share: f64) -> Rect {
        self.legs.get(leg).map_or(self.end, |[from, to]| self.end.moved(from.lerp(*to, share) - self.position))
    }

    #[inline]
    pub fn reach(&self) -> Rect {
        self.legs
            .as_flattened()
            .iter()
            .fold(self.end, |reach, point| reach.union(self.end.moved(*point - self.position)))
    }

    /// When it first overlaps `other`, and on which of its sides.
    pub fn meets(&self, other: &Track<'_>) -> Option<(f64, Side)> {
        let (tracks, counts) = ([self, other], [self.leg_count() as f64, other.leg_count() as f64]);
        let (mut legs, mut start) = ([0, 0], 0.0);
        while start < 1.0 {
            let ends = [0, 1].map(|track| (legs[track] + 1) as f64 / counts[track]);
            let end = ends[0].min(ends[1]);
            let boxes = |time: f64| {
                [0, 1].map(|track| tracks[track].at(legs[track], time * counts[track] - legs[track] as f64))
            };
            let ([a, b], [a_later, b_later]) = (boxes(start), boxes(end));
            if let Some((share, side)) = first_overlap(a, (a_later.min - a.min) - (b_later.min - b.min), b) {
                return Some((start + (end - start) * share, side));
            }
            (legs, start) = ([0, 1].map(|track| legs[track] + usize::from(ends[track] == end)), end);
        }
        None
    }
}

/// The share of `motion` after which `moving` first overlaps `still`, and on which of its sides.
#[inline]
pub(crate) fn first_overlap(moving: Rect, motion: Vec2, still: Rect) -> Option<(f64, Side)> {
    if moving.overlaps(still) {
        let depth = |axis: usize| (moving.max[axis] - still.min[axis]).min(still.max[axis] - moving.min[axis]);
        let axis = usize::from(depth(1) <= depth(0));
        return Some((0.0, Side::of(axis, still.center()[axis] > moving.center()[axis])));
    }
    let (mut enter, mut leave, mut side) = (f64::NEG_INFINITY, 1.0f64, Side::Below);
    for axis in [0, 1] {
        if motion[axis] == 0.0 {
            if !moving.overlaps_on(axis, still) {
                return None;
            }
            continue;
        }
        let near = (still.min[axis] - moving.max[axis] + EPSILON) / motion[axis];
        let far = (still.max[axis] - moving.min[axis] - EPSILON) / motion[axis];
        let (first, last) = if motion[axis] > 0.0 { (near, far) } else { (far, near) };
        if first >= enter {
            (enter, side) = (first, Side::of(axis, motion[axis] > 0.0));
        }
        leave = leave.min(last);
    }
    (enter < leave && leave > 0.0).then_some((enter.max(0.0), side))
}
