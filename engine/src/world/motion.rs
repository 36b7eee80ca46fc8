//! Moving actors: paths and teleports, the fence at the stage's edge, and bouncing off it.

use crate::geometry::{bounded, round_half_up};
use crate::{ActorKey, Rect, Solidity, Vec2, World};

/// Scratch keeps this many pixels of a sprite on the stage.
const FENCE: f64 = 15.0;

impl World {
    /// Jumps to a position: the way there touches nothing, and is not drawn smoothly.
    pub fn teleport(&mut self, key: ActorKey, to: Vec2) {
        if let Some(to) = self.allowed(key, to) {
            self.place(key, to);
        }
    }

    /// A teleport that no fence or pointer hinders.
    pub fn place(&mut self, key: ActorKey, to: Vec2) {
        let (place, to) = (&mut self.table.places[key], bounded(to));
        let from = std::mem::replace(&mut place.position, to);
        if from != to {
            place.path.join_round(self.overlaps.round, from);
            place.path.ignores_solids = true;
            place.moved_in = 0;
            self.moved(key);
        }
        self.trail(key, from);
    }

    /// Travels in a straight line, through solids. A solid that travels carries and pushes bodies.
    pub fn travel(&mut self, key: ActorKey, to: Vec2) {
        let Some(to) = self.allowed(key, to) else { return };
        let from = self.position(key);
        if self.body(key).solidity != Solidity::Passable {
            self.shove(key, to - from, 0);
        }
        self.advance(key, from, to);
        self.table.places[key].path.ignores_solids |= from != to;
    }

    /// Records a step of an actor's path.
    #[inline(always)]
    pub(crate) fn advance(&mut self, key: ActorKey, from: Vec2, to: Vec2) {
        let (now, round) = (self.now, self.overlaps.round);
        let place = &mut self.table.places[key];
        place.position = to;
        if from != to {
            if std::mem::replace(&mut place.moved_in, now) != now {
                place.previous = from;
            }
            if round > 0 {
                place.path.join_round(round, from);
                place.path.add(from, to, &mut self.overlaps.bends);
            }
            self.moved(key);
        }
        self.trail(key, from);
    }

    /// Where a script's move ends, unless the actor cannot be moved.
    #[inline]
    fn allowed(&self, key: ActorKey, to: Vec2) -> Option<Vec2> {
        if self[key].kind == 0 || self.dragged == Some(key) {
            return None;
        }
        let to = bounded(to);
        Some(if self.rules.fence && !self.is_well_inside(key, to) { self.fenced(key, to) } else { to })
    }

    /// Whether an actor would be clear of the fence there, however it is turned or sized.
    #[inline]
    fn is_well_inside(&self, key: ActorKey, position: Vec2) -> bool {
        Rect::around(Vec2::ZERO, self.rules.stage).grown(-FENCE - 1.0).contains(position)
            && self.costume(key).frame.contains(Vec2::ZERO)
    }

    #[inline(never)]
    fn fenced(&self, key: ActorKey, mut to: Vec2) -> Vec2 {
        if self.look(key).size == f64::INFINITY {
            return to;
        }
        let from = self.position(key).map(round_half_up);
        let frame = self.pose(key).frame_bounds(self.costume(key).frame);
        let kept = FENCE.min((frame.size().x.min(frame.size().y) / 2.0).floor());
        for axis in [0, 1] {
            let (edge, step) = (self.rules.stage[axis] / 2.0 - kept, to[axis] - from[axis]);
            if frame.max[axis] + step < -edge {
                to[axis] = (from[axis] - edge - frame.max[axis]).ceil();
            } else if frame.min[axis] + step > edge {
                to[axis] = (from[axis] + edge - frame.min[axis]).floor();
            }
        }
        to
    }

    /// The part of the world, or of the screen for a pinned actor, that is in view.
    pub fn view_for(&self, key: ActorKey) -> Rect {
        if self[key].pinned { Rect::around(Vec2::ZERO, self.rules.stage) } else { self.view() }
    }

    /// If the actor is over an edge of the view, turns it away from the nearest and brings it back inside.
    pub fn bounce_on_edge(&mut self, key: ActorKey) -> bool {
        let (view, bounds) = (self.view_for(key), self.edge_bounds(key));
        let gaps = [
            (bounds.min.x - view.min.x, 0, 1.0),
            (view.max.y - bounds.max.y, 1, -1.0),
            (view.max.x - bounds.max.x, 0, -1.0),
            (bounds.min.y - view.min.y, 1, 1.0),
        ];
        let Some(&(_, axis, inward)) = gaps.iter().find(|(gap, ..)| *gap <= 0.0) else { return false };
        let mut heading = Vec2::from_direction(self.look(key).direction);
        heading[axis] = inward * f64::max(heading[axis].abs(), 0.2);
        self.set_direction(key, heading.direction());
        let bounds = self.edge_bounds(key);
        let back =
            |axis: usize| (view.min[axis] - bounds.min[axis]).max(0.0) + (view.max[axis] - bounds.max[axis]).min(0.0);
        self.travel(key, self.position(key) + Vec2::new(back(0), back(1)));
        true
    }
}
