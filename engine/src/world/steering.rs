//! Steering a body towards another, round solid tiles.

use crate::geometry::{EPSILON, floor};
use crate::ways::{Goal, Node};
use crate::{ActorKey, Level, Rect, Vec2, World};

/// A body that takes more columns or rows than this is steered only in straight lines.
const LARGEST_FOOTPRINT: i32 = 16;

impl Level {
    /// Whether a box can go in a straight line without overlapping a solid tile. It looks from the box onwards.
    fn is_clear(&self, moving: Rect, by: Vec2, work: &mut u64) -> bool {
        let moving = moving.grown(-EPSILON);
        let axis = usize::from(by.y.abs() > by.x.abs());
        let area = moving.union(moving.moved(by));
        let mut lines = self.span(axis, area.min[axis], area.max[axis]);
        while let Some(line) = if by[axis] > 0.0 { lines.next() } else { lines.next_back() } {
            *work += 1;
            // The shares of the way between which the box is in this line.
            let edges = if axis == 0 { self.cell(line, 0) } else { self.cell(0, line) };
            let shares = [edges.min[axis] - moving.max[axis], edges.max[axis] - moving.min[axis]]
                .map(|gap| if by[axis] == 0.0 { 0.0 } else { (gap / by[axis]).clamp(0.0, 1.0) });
            let swept = moving.moved(by * shares[0]).union(moving.moved(by * shares[1]));
            let is_blocked = |at: usize| {
                let (column, row) = if axis == 0 { (line, at) } else { (at, line) };
                let tile = self.tile(self.number_at(column, row)).filter(|tile| tile.solidity.is_barrier());
                tile.is_some_and(|tile| !tile.solidity.is_slope() || tile.overlaps(self.cell(column, row), swept))
            };
            if self.span(1 - axis, swept.min[1 - axis], swept.max[1 - axis]).any(is_blocked) {
                return false;
            }
        }
        true
    }

    /// The place that a block of cells would take around a point, or the nearest one inside the level.
    fn node_at(&self, point: Vec2, footprint: [i32; 2]) -> Node {
        let cells = self.in_cells(point);
        [0, 1].map(|axis| {
            let last = (self.size()[axis] as i32 - footprint[axis]).max(0);
            floor(cells[axis] + 0.5 - f64::from(footprint[axis]) / 2.0).clamp(0, last)
        })
    }

    fn middle_of(&self, node: Node, footprint: [i32; 2]) -> Vec2 {
        let half = Vec2::new(footprint[0].into(), footprint[1].into()) * (self.tile_size() / 2.0);
        self.cell(node[0] as usize, node[1] as usize).min + half
    }

    /// The place itself, or the one above it if it is on a slope.
    fn off_slope(&self, node: Node, footprint: [i32; 2]) -> Node {
        let is_slope = |column: i32| self.tile_in([column, node[1]]).is_some_and(|tile| tile.solidity.is_slope());
        [node[0], node[1] + i32::from((node[0]..node[0] + footprint[0]).any(is_slope))]
    }
}

impl World {
    /// Sets the velocity. It is slower than `speed` only so as not to overshoot. `work` counts the cells looked at.
    pub fn steer(&mut self, key: ActorKey, target: ActorKey, speed: f64, work: &mut u64) {
        let (hitbox, goal) = (self.hitbox(key), self.hitbox(target).center());
        let offset = self.next_stop(hitbox, goal, work).map_or(Vec2::ZERO, |stop| stop - hitbox.center());
        let length = offset.length();
        self.table.bodies[key].velocity = match length > EPSILON {
            true => offset.map(|part| part / length * speed.min(length) + 0.0),
            false => Vec2::ZERO,
        };
    }

    /// The point to head for now.
    fn next_stop(&mut self, hitbox: Rect, target: Vec2, work: &mut u64) -> Option<Vec2> {
        let Some(level) = &self.level else { return Some(target) };
        let here = hitbox.center();
        if level.is_clear(hitbox, target - here, work) {
            return Some(target);
        }
        let footprint = [0, 1].map(|axis| (((hitbox.size()[axis] - EPSILON) / level.tile_size()).ceil() as i32).max(1));
        if footprint[0].max(footprint[1]) > LARGEST_FOOTPRINT {
            return None;
        }
        let goal = Goal { cell: level.off_slope(level.node_at(target, [1, 1]), [1, 1]), footprint };
        let node = level.off_slope(level.node_at(here, footprint), footprint);
        let next = self.ways.next(level, self.map_changes, goal, node, work)?;
        if next == node {
            return Some(target);
        }
        let stop = level.middle_of(next, footprint);
        Some(if level.is_clear(hitbox, stop - here, work) { stop } else { level.middle_of(node, footprint) })
    }
}
