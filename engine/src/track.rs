//! When two moving boxes first overlap.

use smallvec::SmallVec;

use crate::geometry::EPSILON;
use crate::path::Leg;
use crate::{Rect, Side, Vec2};

/// A box and the legs of its path. Each takes an equal share of the tick.
#[derive(Clone, Copy)]
pub(crate) struct Track<'a> {
    pub end: Rect,
    pub position: Vec2,
    pub legs: &'a [Leg],
}

impl Track<'_> {
    /// Standing where it ended counts as a leg, unless the last one brought it there.
    #[inline]
    pub fn leg_count(&self) -> usize {
        self.legs.len() + usize::from(self.legs.last().is_none_or(|[_, end]| *end != self.position))
    }

    /// The box at a share of one leg.
    #[inline]
    pub fn at(&self, leg: usize, share: f64) -> Rect {
        self.legs.get(leg).map_or(self.end, |[from, to]| self.end.moved(from.lerp(*to, share) - self.position))
    }

    /// The box at each end of each leg.
    #[inline]
    fn boxes(&self) -> impl Iterator<Item = Rect> {
        self.legs.as_flattened().iter().map(|point| self.end.moved(*point - self.position))
    }

    /// Its motion in this tick, if that is one straight line or none.
    #[inline(always)]
    pub fn straight_step(&self) -> Option<Vec2> {
        match *self.legs {
            [] => Some(Vec2::ZERO),
            [[from, to]] if to == self.position => Some(to - from),
            _ => None,
        }
    }

    /// The box round its whole path.
    #[inline(always)]
    pub fn reach(&self) -> Rect {
        match self.straight_step() {
            Some(step) => self.end.union(self.end.moved(step * -1.0)),
            None => self.boxes().fold(self.end, Rect::union),
        }
    }

    /// What overlaps this overlaps the box wherever on its path that is. Its sides may be the wrong way round.
    fn core(&self) -> Rect {
        self.boxes().fold(self.end, |core, other| Rect {
            min: Vec2::new(core.min.x.max(other.min.x), core.min.y.max(other.min.y)),
            max: Vec2::new(core.max.x.min(other.max.x), core.max.y.min(other.max.y)),
        })
    }

    /// One leg for each stretch between teleports.
    fn straightened(&self) -> SmallVec<[Leg; 2]> {
        self.legs.chunk_by(|a, b| a[1] == b[0]).map(|run| [run[0][0], run[run.len() - 1][1]]).collect()
    }

    /// When it first overlaps a box that stands still, and on which of its sides.
    fn meets_box(&self, still: Rect) -> Option<(f64, Side)> {
        (0..self.leg_count()).find_map(|leg| {
            let from = self.at(leg, 0.0);
            let (share, side) = first_overlap(from, self.at(leg, 1.0).min - from.min, still)?;
            Some(((leg as f64 + share) / self.leg_count() as f64, side))
        })
    }

    /// When it first overlaps `other`, and on which of its sides.
    ///
    /// Nothing says when in the tick each leg was travelled, and no choice of that may bring together two that kept
    /// apart. So they meet if they must, whatever the timing, or if they can and their straight lines do.
    pub fn meets(&self, other: &Track<'_>) -> Option<(f64, Side)> {
        let flipped = |(time, side): (f64, Side)| (time, side.opposite());
        if other.legs.is_empty() {
            return self.meets_box(other.end);
        } else if self.legs.is_empty() {
            return other.meets_box(self.end).map(flipped);
        }
        self.meets_box(other.reach()).and(other.meets_box(self.reach()))?;
        let (my_legs, their_legs) = (self.straightened(), other.straightened());
        let straight = Track { legs: &my_legs, ..*self }.meets_in_step(&Track { legs: &their_legs, ..*other });
        straight.or_else(|| self.meets_box(other.core())).or_else(|| other.meets_box(self.core()).map(flipped))
    }

    fn meets_in_step(&self, other: &Track<'_>) -> Option<(f64, Side)> {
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
            legs = [0, 1].map(|track| legs[track] + usize::from(ends[track] == end));
            start = end;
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
            enter = first;
            side = Side::of(axis, motion[axis] > 0.0);
        }
        leave = leave.min(last);
    }
    (enter < leave && leave > 0.0).then_some((enter.max(0.0), side))
}
