//! Sliding against solid tiles and actors, first along x and then along y, and being pushed and carried by them.

use std::num::{NonZeroU32, NonZeroU64};

use crate::geometry::{EPSILON, bounded, least, most};
use crate::ids::{BODIES, SOLIDS};
use crate::slope::Slope;
use crate::small_rect::SmallRect;
use crate::{ActorKey, Hit, Level, Rect, Side, Solidity, Vec2, World};

/// How many solids in a row can pass a push along.
const MAX_CHAIN: usize = 32;
/// A solid nearer than this is flush.
const NUDGE: f64 = 1e-3;
/// A slide that comes no nearer than this to any solid is in the open.
const BESIDE: f64 = 10.0 * NUDGE;
const EVERYWHERE: Rect = Rect { min: Vec2::new(f64::MIN, f64::MIN), max: Vec2::new(f64::MAX, f64::MAX) };
/// A diagonal is never cut into pieces shorter than this on both axes, however small the body.
const SHORTEST_PIECE: f64 = 2.0;
/// An area of more cells than this is halved before its tiles are looked at.
const MOST_CELLS: usize = 4096;

impl World {
    /// Returns whether it was near enough to a solid to have hit one.
    #[inline(always)]
    pub fn slide(&mut self, key: ActorKey, by: Vec2) -> bool {
        if self[key].kind == 0 || self.dragged == Some(key) {
            return true;
        }
        self.table.hitboxes.prefetch_after(key);
        let (from, by) = (self.position(key), bounded(by));
        let (to, body) = (bounded(from + by), self.body(key));
        let stays_in_the_open = body.settled == Some(self.map_version()) && body.open.widened().contains(to);
        let is_open = body.solidity == Solidity::Passable
            && (stays_in_the_open || self.find_open_room(key, by))
            && (self.count(SOLIDS) == 0 || self.is_clear_of_solid_actors(key, by));
        if is_open {
            self.advance(key, from, to);
            self.end_slide(key, by, [None; 2], false);
        } else {
            self.slide_among_solids(key, by);
        }
        !is_open
    }

    /// What a slide passes over or ends beside.
    #[inline(always)]
    fn area_of_slide(&mut self, key: ActorKey, by: Vec2) -> Rect {
        let start = self.hitbox(key);
        start.union(start.moved(by)).grown(BESIDE)
    }

    /// Whether no tile is near a slide. If so, it notes where else the body can go without meeting one.
    #[inline(never)]
    fn find_open_room(&mut self, key: ActorKey, by: Vec2) -> bool {
        let area = self.area_of_slide(key, by);
        let Some(cells) = self.level.as_ref().map_or(Some(EVERYWHERE), |level| level.open_cells(area)) else {
            return false;
        };
        let around = self.table.hitboxes[key].at(Vec2::ZERO).grown(BESIDE);
        self.body_mut(key).open = SmallRect::within(Rect { min: cells.min - around.min, max: cells.max - around.max });
        true
    }

    #[inline(never)]
    fn is_clear_of_solid_actors(&mut self, key: ActorKey, by: Vec2) -> bool {
        let area = self.area_of_slide(key, by);
        self.index_solids();
        self[key].rare.squeezed_by == 0 && !self.any_near(SOLIDS, area, |_| true)
    }

    #[inline(never)]
    fn slide_among_solids(&mut self, key: ActorKey, by: Vec2) {
        let start = self.hitbox(key);
        self.index_solids();
        self.body_mut(key).open = SmallRect::NOWHERE;
        let is_settled = self.body(key).settled == Some(self.map_version());
        if self.count(SOLIDS) > 0 || (!is_settled && self.level.as_ref().is_some_and(|level| level.may_block(start))) {
            self.push_out(key);
        }
        let hits = self.sweep_both(key, by, 0);
        let stands = hits[1].is_some_and(|hit| hit.side == Side::Below)
            || (by.y <= 0.0 && self.is_solid_beside(key, Side::Below));
        self.end_slide(key, by, hits, stands);
    }

    #[inline(always)]
    fn map_version(&self) -> NonZeroU32 {
        NonZeroU32::MIN.saturating_add(self.map_changes as u32)
    }

    #[inline(always)]
    fn end_slide(&mut self, key: ActorKey, by: Vec2, hits: [Option<Hit>; 2], stands: bool) {
        if stands {
            self.table.bodies[key].grounded_at = NonZeroU64::new(self.clock(key) + 1);
        } else if by.y > 0.0 {
            self.table.bodies[key].grounded_at = None;
        }
        let (version, body) = (self.map_version(), &mut self.table.bodies[key]);
        body.hits = hits;
        body.on_ground = stands;
        body.settled = Some(version);
    }

    #[inline]
    pub(super) fn index_solids(&mut self) {
        if self.count(SOLIDS) > 0 {
            if !self.drawn_solids.is_empty() {
                self.shape_grounds();
            }
            self.index(SOLIDS);
        }
    }

    /// Moves an actor as far as solids allow, and returns what stopped it on each axis.
    #[inline(always)]
    fn sweep_both(&mut self, key: ActorKey, by: Vec2, chain: usize) -> [Option<Hit>; 2] {
        if by.x != 0.0 && self.has_slopes() {
            return self.sweep_over_slopes(key, by, chain);
        }
        self.sweep_straight(key, by, chain)
    }

    /// The same, but a slope stops it as a wall would.
    #[inline(always)]
    pub(super) fn sweep_straight(&mut self, key: ActorKey, by: Vec2, chain: usize) -> [Option<Hit>; 2] {
        let detour = least(by.x.abs(), by.y.abs());
        if detour > SHORTEST_PIECE && (self.level.is_some() || self.count(SOLIDS) > 0) {
            // Going along x and then along y strays from the straight line, so it is done in pieces of half a body.
            let size = self.present_box(key).size();
            let piece = most(least(size.x, size.y) / 2.0, SHORTEST_PIECE);
            if detour > piece {
                return self.sweep_diagonal(key, by, (detour / piece).ceil(), chain);
            }
        }
        self.sweep_piece(key, by, chain)
    }

    /// Follows the straight line until something is in its way, and goes on along the axis that is still free.
    #[inline(never)]
    fn sweep_diagonal(&mut self, key: ActorKey, by: Vec2, pieces: f64, chain: usize) -> [Option<Hit>; 2] {
        let (from, step) = (self.position(key), by.map(|part| part / pieces));
        let Some(piece) = self.first_blocked_piece(key, step, 0.0, pieces) else {
            self.slide_freely(key, bounded(from + by), chain);
            return [None; 2];
        };
        self.slide_freely(key, from + step * piece, chain);
        let mut hits = self.sweep_piece(key, step, chain);
        if let Some(axis) = hits.iter().position(Option::is_none) {
            let (mut to, goal) = (self.position(key), from[axis] + by[axis]);
            let free;
            (free, hits[axis]) = self.sweep(key, to, axis, goal - to[axis]);
            to[axis] = if hits[axis].is_some() { to[axis] + free } else { goal };
            self.slide_freely(key, bounded(to), chain);
        }
        hits
    }

    /// Halves the pieces from `first` up to `end`, so that open space costs nothing however wide it is.
    fn first_blocked_piece(&self, key: ActorKey, step: Vec2, first: f64, end: f64) -> Option<f64> {
        let (actor, from) = (&self[key], self.position(key) + step * first);
        if end - first <= 1.0 {
            let (_, hits) = self.way_round(key, from, step);
            return hits.iter().any(Option::is_some).then_some(first);
        }
        let start = self.table.hitboxes[key].at(from);
        let area = start.union(start.moved(step * (end - first)));
        let has_tiles = self.level.as_ref().is_some_and(|level| {
            let [columns, rows] = [0, 1].map(|axis| level.span(axis, area.min[axis], area.max[axis]).len());
            columns * rows > MOST_CELLS
                || (columns > 0 && level.tiles_in(area).any(|(_, tile)| tile.solidity != Solidity::Passable))
        });
        let is_ahead = |other: ActorKey| actor.is_stopped_by(&self[other]) && self.part_in(other, start).is_none();
        if !has_tiles && !self.any_near(SOLIDS, area, is_ahead) {
            return None;
        }
        let middle = ((first + end) / 2.0).floor();
        self.first_blocked_piece(key, step, first, middle).or_else(|| self.first_blocked_piece(key, step, middle, end))
    }

    pub(super) fn slide_freely(&mut self, key: ActorKey, to: Vec2, chain: usize) {
        let from = self.position(key);
        if self.body(key).solidity != Solidity::Passable {
            self.shove(key, to - from, chain);
        }
        self.advance(key, from, to);
    }

    /// Where an actor gets to from a position, along x and then along y, and what stops it on each.
    #[inline(always)]
    fn way_round(&self, key: ActorKey, from: Vec2, by: Vec2) -> (Vec2, [Option<Hit>; 2]) {
        let (dx, across) = self.sweep(key, from, 0, by.x);
        let (dy, up) = self.sweep(key, Vec2::new(from.x + dx, from.y), 1, by.y);
        (bounded(from + Vec2::new(dx, dy)), [across, up])
    }

    #[inline(always)]
    fn sweep_piece(&mut self, key: ActorKey, by: Vec2, chain: usize) -> [Option<Hit>; 2] {
        let from = self.position(key);
        let (to, hits) = self.way_round(key, from, by);
        if self.body(key).solidity != Solidity::Passable {
            self.shove(key, to - from, chain);
        }
        // A free slide counts as the straight line that it looks like. A blocked one may have gone round a corner.
        if hits.iter().any(Option::is_some) && to.x != from.x && to.y != from.y {
            let corner = Vec2::new(to.x, from.y);
            self.advance(key, from, corner);
            self.advance(key, corner, to);
        } else {
            self.advance(key, from, to);
        }
        hits
    }

    /// How much of `distance` an actor at `position` can cover, and what stops it.
    #[inline(always)]
    pub(super) fn sweep(&self, key: ActorKey, position: Vec2, axis: usize, distance: f64) -> (f64, Option<Hit>) {
        if distance == 0.0 || self[key].pinned || (self.level.is_none() && self.count(SOLIDS) == 0) {
            return (distance, None);
        }
        let (moving, side) = (self.table.hitboxes[key].at(position), Side::of(axis, distance > 0.0));
        let (mut free, mut hit) = (distance.abs(), None);
        if let Some(level) = &self.level {
            let stop =
                level.first_in_way(moving, axis, distance, |cell, solidity| solidity.gap(moving, axis, distance, cell));
            if let Some((gap, tile)) = stop.filter(|(gap, _)| *gap < free) {
                free = gap;
                hit = Some(Hit { side, tile, actor: 0, is_sloped: false });
            }
            if level.has_slopes()
                && let Some((stop, tile)) = level.first_slope(moving, axis, free.max(EPSILON).copysign(distance))
                && stop.gap < free + if hit.is_some() { EPSILON } else { 0.0 }
            {
                free = stop.gap.min(free);
                hit = Some(Hit { side, tile, actor: 0, is_sloped: stop.is_sloped });
            }
        }
        if self.count(SOLIDS) > 0 {
            (free, hit) = self.sweep_actors(key, moving, axis, distance, (free, hit));
        }
        (free * distance.signum(), hit)
    }

    /// Shortens a sweep to the first solid actor in its way.
    #[inline(never)]
    fn sweep_actors(
        &self,
        key: ActorKey,
        moving: Rect,
        axis: usize,
        distance: f64,
        (mut free, mut hit): (f64, Option<Hit>),
    ) -> (f64, Option<Hit>) {
        let side = Side::of(axis, distance > 0.0);
        self.near(
            SOLIDS,
            moving.union(moving.moved(Vec2::along(axis, free.copysign(distance)))).grown(EPSILON),
            |other| {
                let (solid, its_body, body) = (&self[other], self.body(other), self.body(key));
                // A solid body standing on this one is carried, so it is not in the way.
                let rides = side == Side::Above
                    && body.solidity != Solidity::Passable
                    && its_body.physics.gravity > 0.0
                    && body.physics.gravity == 0.0;
                let Some(gap) = self
                    .gap_from(other, its_body.solidity, moving, axis, distance)
                    .filter(|_| self[key].is_stopped_by(solid) && !rides)
                else {
                    return;
                };
                match &mut hit {
                    Some(hit) if (gap - free).abs() <= EPSILON => {
                        hit.actor = if hit.actor == 0 { solid.id } else { hit.actor.min(solid.id) }
                    }
                    _ if gap < free => {
                        (free, hit) =
                            (gap, Some(Hit { side, tile: 0, actor: solid.id, is_sloped: solid.rare.ground.is_some() }))
                    }
                    _ => {}
                }
            },
        );
        (free, hit)
    }

    /// The bounds of the solids that a box of this actor's overlaps.
    fn solids_in(&self, key: ActorKey, area: Rect) -> Option<Rect> {
        let mut all: Option<Rect> = None;
        let mut add = |solid: Rect| all = Some(all.map_or(solid, |all| all.union(solid)));
        if let Some(level) = &self.level {
            for (cell, tile) in level.tiles_in(area.grown(-EPSILON / 2.0)) {
                match Slope::of(cell, tile.solidity) {
                    Some(slope) => slope.part_in(area).into_iter().for_each(&mut add),
                    None if tile.solidity == Solidity::Solid && cell.overlaps(area) => add(cell),
                    None => {}
                }
            }
        }
        self.near(SOLIDS, area, |other| {
            if self.body(other).solidity.is_barrier() && self[key].is_stopped_by(&self[other]) {
                self.part_in(other, area).into_iter().for_each(&mut add);
            }
        });
        all
    }

    /// Whether a solid that pressed a body against another is still on top of it.
    fn is_squeezed(&self, key: ActorKey) -> bool {
        let press = self.find(self[key].rare.squeezed_by);
        press.is_some_and(|press| {
            self.body(press).solidity.is_barrier() && self.part_in(press, self.present_box(key)).is_some()
        })
    }

    /// Takes a body that is inside a solid out by the shortest straight way. One that is in no tile goes through no
    /// other solid to get out, and one that is being squeezed stays where it is.
    #[inline(never)]
    fn push_out(&mut self, key: ActorKey) {
        let (actor, start) = (&self[key], self.present_box(key));
        if actor.pinned || self.is_squeezed(key) {
            return;
        } else if self.solids_in(key, start).is_none() {
            if actor.rare.squeezed_by != 0 {
                self[key].rare.squeezed_by = 0;
            }
            return;
        }
        let is_in_tile = self.level.as_ref().is_some_and(|level| level.may_block(start.grown(-EPSILON)));
        let mut best = Vec2::new(f64::INFINITY, 0.0);
        for (axis, positive) in [(1, true), (0, false), (0, true), (1, false)] {
            let mut way = 0.0;
            while let Some(solids) =
                self.solids_in(key, start.moved(Vec2::along(axis, way))).filter(|_| f64::abs(way) < best.length())
            {
                let further =
                    if positive { solids.max[axis] - start.min[axis] } else { solids.min[axis] - start.max[axis] };
                if std::mem::replace(&mut way, further) == further {
                    break;
                }
            }
            if way.abs() < best.length() && (is_in_tile || self.is_open(key, axis, way)) {
                best = Vec2::along(axis, way);
            }
        }
        if best.x.is_finite() {
            let from = self.position(key);
            self.advance(key, from, bounded(from + best));
            self.index_solids();
        }
    }

    /// Whether an actor can go this far, through no solids but those that it is in.
    fn is_open(&self, key: ActorKey, axis: usize, distance: f64) -> bool {
        self.sweep(key, self.position(key), axis, distance).0.abs() >= distance.abs() - EPSILON
    }

    /// Carries a solid's riders and pushes the bodies in its way, just before it moves `by`.
    pub(crate) fn shove(&mut self, key: ActorKey, by: Vec2, chain: usize) {
        if by == Vec2::ZERO || chain >= MAX_CHAIN || self.count(BODIES) == 0 || !self[key].collides() {
            return;
        }
        let (start, solidity) = (self.hitbox(key), self.body(key).solidity);
        let bodies = self.gather(BODIES, start.union(start.moved(by)).grown(1.0));
        // It must not block the bodies that it is moving.
        self.table.bodies[key].solidity = Solidity::Passable;
        for &body in &bodies {
            let is_moved = self[body].collides() && self[body].is_stopped_by(&self[key]);
            let hitbox = self.present_box(body);
            let rides = self.gap_from(key, solidity, hitbox, 1, -NUDGE).is_some_and(|gap| gap <= EPSILON);
            let jumps = self.body(body).velocity.y > 0.0;
            let (carrier, (tick, last_carrier)) = (self[key].id, self[body].rare.carried);
            let carries = rides && is_moved && by.x != 0.0 && (tick != self.now || last_carrier == carrier);
            if carries {
                self[body].rare.carried = (self.now, carrier);
            }
            let push = |hitbox: Rect, axis: usize| {
                let gap = self.gap_from(key, solidity, hitbox, axis, -by[axis]).filter(|_| by[axis] != 0.0);
                gap.map_or(0.0, |gap| (by[axis].abs() - gap).max(0.0) * by[axis].signum())
            };
            let dx = if carries { by.x } else { push(hitbox, 0) };
            let dy =
                if rides && !(jumps && by.y < 0.0) { by.y } else { push(hitbox.moved(Vec2::along(0, dx - by.x)), 1) };
            if is_moved && (dx != 0.0 || dy != 0.0) {
                self.index_solids();
                if self.sweep_both(body, Vec2::new(dx, dy), chain + 1).iter().any(Option::is_some) {
                    self[body].rare.squeezed_by = carrier;
                }
            }
        }
        self.table.bodies[key].solidity = solidity;
        self.found = bodies;
    }

    /// Whether a solid is flush against one side of an actor. A slope that it could walk up is not beside it.
    #[inline(always)]
    pub fn is_solid_beside(&mut self, key: ActorKey, side: Side) -> bool {
        self.hitbox(key);
        self.index_solids();
        let distance = if matches!(side, Side::Right | Side::Above) { NUDGE } else { -NUDGE };
        let (axis, position) = (side as usize / 2, self.position(key));
        let hit = self.sweep(key, position, axis, distance).1;
        hit.is_some_and(|hit| axis == 1 || self.climb(key, position, distance, hit).is_none())
    }

    /// Whether a point is in a tile or another actor that could be stood on.
    pub fn is_solid_at(&mut self, key: ActorKey, point: Vec2) -> bool {
        self.index_solids();
        let holds_it = |other: ActorKey| {
            let solid = &self[other];
            let is_drawn_there =
                solid.rare.ground.as_ref().is_none_or(|ground| ground.contains(point - self.position(other)));
            self[key].is_stopped_by(solid) && self.present_box(other).contains(point) && is_drawn_there
        };
        let is_in_tile = |level: &Level| {
            let (column, row) = level.locate(point)?;
            let solidity = level.tile(level.number_at(column, row))?.solidity;
            let slope = Slope::of(level.cell(column, row), solidity);
            Some(slope.map_or(solidity != Solidity::Passable, |slope| slope.height_of(point) <= 0.0))
        };
        self.level.as_ref().and_then(is_in_tile) == Some(true)
            || self.any_near(SOLIDS, Rect::around(point, Vec2::ZERO), holds_it)
    }
}
