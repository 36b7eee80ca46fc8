//! Hitboxes, forces, and sliding against solid tiles and actors: first along x, then along y.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::geometry::EPSILON;
use crate::motion::bounded;
use crate::sets::{BODIES, SOLIDS};
use crate::{Actor, ActorKey, Rect, SetId, Vec2, World};

/// How many solids in a row can pass a push along.
const MAX_CHAIN: usize = 32;
/// A solid nearer than this is flush.
const NUDGE: f64 = 1e-3;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Solidity {
    #[default]
    Passable,
    Solid,
    /// Stops only what comes down onto it.
    OneWay,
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
pub struct Hit {
    pub side: Side,
    /// An index into the level's tiles, or 0.
    tile: u16,
    /// An actor's id, or 0.
    pub actor: u64,
}

#[derive(Clone, Copy, Debug, Default)]
enum Shape {
    #[default]
    Unset,
    /// The opaque bounds of a costume at full size.
    Costume(Rect),
    Set(Vec2),
}

#[derive(Clone, Debug, Default)]
pub struct Body {
    pub velocity: Vec2,
    pub physics: Physics,
    pub(crate) solidity: Solidity,
    shape: Shape,
    offset: Vec2,
    hits: [Option<Hit>; 2],
    /// Where its last slide ended, clear of all tiles, and how often the map had changed by then.
    settled: (Rect, u64),
    on_ground: bool,
    /// The actor's tick number when it last stood, unless it has moved up since.
    grounded_at: Option<u64>,
    /// The tick in which it was last carried sideways, and by whom. Two solids under it must not both do so.
    carried: (u64, u64),
    passes_through: SmallVec<[SetId; 2]>,
}

impl Body {
    pub fn on_ground(&self) -> bool {
        self.on_ground
    }

    pub fn hit(&self, side: Side) -> Option<Hit> {
        self.hits[side as usize / 2].filter(|hit| hit.side == side)
    }

    pub fn pass_through(&mut self, set: SetId) {
        if !self.passes_through.contains(&set) {
            self.passes_through.push(set);
        }
    }

    pub(crate) fn forget_contacts(&mut self) {
        (self.hits, self.on_ground, self.grounded_at) = ([None; 2], false, None);
    }

    #[inline]
    fn apply_forces(&mut self) {
        let Physics { gravity, friction, max_speed, max_fall_speed, .. } = self.physics;
        let slowed = |speed: f64| (speed - friction).max(0.0).min(if max_speed > 0.0 { max_speed } else { f64::MAX });
        let velocity = &mut self.velocity;
        *velocity = bounded(*velocity);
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

impl Actor {
    /// The hitbox at a position. It is a point until [`World::hitbox`] has first been asked.
    #[inline(always)]
    pub(crate) fn hitbox_at(&self, position: Vec2) -> Rect {
        let center = position + self.body.offset;
        match self.body.shape {
            Shape::Set(size) => Rect::around(center, size),
            Shape::Costume(bounds) => {
                Rect { min: bounds.min * (self.size / 100.0), max: bounds.max * (self.size / 100.0) }.moved(center)
            }
            Shape::Unset => Rect::around(center, Vec2::ZERO),
        }
    }

    #[inline(always)]
    pub(crate) fn hitbox(&self) -> Rect {
        self.hitbox_at(self.position)
    }

    fn is_stopped_by(&self, solid: &Self) -> bool {
        self.id != solid.id && solid.collides() && !self.body.passes_through.iter().any(|set| solid.sets.contains(set))
    }
}

/// How far `moving` can go along an axis, in the direction of `distance`, before it meets `solid`.
fn gap(moving: Rect, axis: usize, distance: f64, solid: Rect, solidity: Solidity) -> Option<f64> {
    let gap = if distance > 0.0 { solid.min[axis] - moving.max[axis] } else { moving.min[axis] - solid.max[axis] };
    let stops = solidity == Solidity::Solid || (solidity == Solidity::OneWay && axis == 1 && distance < 0.0);
    (stops && gap >= -EPSILON && moving.overlaps_on(1 - axis, solid)).then_some(gap)
}

impl World {
    #[inline(always)]
    pub fn hitbox(&mut self, key: ActorKey) -> Rect {
        if let Shape::Unset = self[key].body.shape {
            self.take_hitbox_from_costume(key);
        }
        self[key].hitbox()
    }

    fn costume_shape(&self, key: ActorKey) -> Shape {
        let opaque = Rect::holding(self.costume(key).outline()).filter(|_| self[key].label.text.is_none());
        Shape::Costume(opaque.unwrap_or(self.frame(key)))
    }

    #[cold]
    fn take_hitbox_from_costume(&mut self, key: ActorKey) {
        self[key].body.shape = self.costume_shape(key);
    }

    /// What [`hitbox`](Self::hitbox) would give, without fixing it.
    pub(crate) fn likely_hitbox(&self, key: ActorKey) -> Rect {
        let Shape::Unset = self[key].body.shape else { return self[key].hitbox() };
        let mut actor = self[key].clone();
        actor.body.shape = self.costume_shape(key);
        actor.hitbox()
    }

    pub fn set_hitbox(&mut self, key: ActorKey, size: Vec2) {
        self[key].body.shape = Shape::Set(bounded(size).map(f64::abs));
        self.moved(key);
    }

    pub fn set_hitbox_offset(&mut self, key: ActorKey, offset: Vec2) {
        self[key].body.offset = bounded(offset);
        self.moved(key);
    }

    pub fn set_solidity(&mut self, key: ActorKey, solidity: Solidity) {
        self[key].body.solidity = solidity;
        if solidity == Solidity::Passable { self.leave(key, SOLIDS) } else { self.join(key, SOLIDS) }
    }

    pub fn ticks_since_ground(&self, key: ActorKey) -> f64 {
        match self[key].body.grounded_at {
            Some(_) if self[key].body.on_ground => 0.0,
            Some(tick) => (self.clock(key) - tick) as f64,
            None => f64::INFINITY,
        }
    }

    pub fn tile_hit(&self, hit: Hit) -> Option<&Rc<str>> {
        self.level.as_ref()?.tile(hit.tile).map(|tile| &tile.name)
    }

    /// Applies forces, slides by the velocity, and stops or bounces on each blocked axis.
    pub fn move_and_slide(&mut self, key: ActorKey) {
        let body = &mut self[key].body;
        body.apply_forces();
        let velocity = body.velocity;
        self.slide(key, velocity);
        let Body { velocity, physics, hits, .. } = &mut self[key].body;
        for (axis, hit) in hits.iter().enumerate().filter_map(|(axis, hit)| Some((axis, (*hit)?))) {
            let bounce = if hit.side == Side::Below { physics.bounce } else { physics.wall_bounce };
            velocity[axis] =
                if velocity[axis].abs() >= physics.bounce_threshold { 0.0 - velocity[axis] * bounce } else { 0.0 };
        }
    }

    #[inline]
    pub fn slide(&mut self, key: ActorKey, by: Vec2) {
        if self[key].kind == 0 || self.dragged == Some(key) {
            return;
        }
        let (start, by) = (self.hitbox(key), bounded(by));
        self.index_solids();
        let is_settled = self[key].body.settled == (start, self.map_changes);
        if self.count(SOLIDS) > 0 || (!is_settled && self.level.as_ref().is_some_and(|level| level.may_block(start))) {
            self.push_out(key);
        }
        let hits = self.sweep_both(key, by, 0);
        let stands = hits[1].is_some_and(|hit| hit.side == Side::Below)
            || (by.y <= 0.0 && self.is_solid_beside(key, Side::Below));
        let (clock, settled, body) = (self.clock(key), (self[key].hitbox(), self.map_changes), &mut self[key].body);
        (body.hits, body.on_ground, body.settled) = (hits, stands, settled);
        body.grounded_at = if stands { Some(clock) } else { body.grounded_at.filter(|_| by.y <= 0.0) };
    }

    #[inline]
    fn index_solids(&mut self) {
        if self.count(SOLIDS) > 0 {
            self.index(SOLIDS);
        }
    }

    #[inline(always)]
    fn sweep_both(&mut self, key: ActorKey, by: Vec2, chain: usize) -> [Option<Hit>; 2] {
        let from = self[key].position;
        let (dx, across) = self.sweep(key, from, 0, by.x);
        let corner = Vec2::new(from.x + dx, from.y);
        let (dy, up) = self.sweep(key, corner, 1, by.y);
        let to = bounded(Vec2::new(corner.x, from.y + dy));
        if self[key].body.solidity != Solidity::Passable {
            self.shove(key, to - from, chain);
        }
        // A free slide counts as the straight line that it looks like. A blocked one may have gone round a corner.
        if (across.is_some() || up.is_some()) && dx != 0.0 && dy != 0.0 {
            self.advance(key, from, corner);
            self.advance(key, corner, to);
        } else {
            self.advance(key, from, to);
        }
        [across, up]
    }

    /// How much of `distance` an actor at `position` can cover, and what stops it.
    #[inline(always)]
    fn sweep(&self, key: ActorKey, position: Vec2, axis: usize, distance: f64) -> (f64, Option<Hit>) {
        let actor = &self[key];
        if distance == 0.0 || actor.pinned || (self.level.is_none() && self.count(SOLIDS) == 0) {
            return (distance, None);
        }
        let (moving, side) = (actor.hitbox_at(position), Side::of(axis, distance > 0.0));
        let (mut free, mut hit) = (distance.abs(), None);
        if let Some(level) = &self.level {
            let stop = level
                .first_in_way(moving, axis, distance, |cell, solidity| gap(moving, axis, distance, cell, solidity));
            if let Some((gap, tile)) = stop.filter(|(gap, _)| *gap < free) {
                (free, hit) = (gap, Some(Hit { side, tile, actor: 0 }));
            }
        }
        if self.count(SOLIDS) > 0 {
            (free, hit) = self.sweep_actors(actor, moving, axis, distance, (free, hit));
        }
        (free * distance.signum(), hit)
    }

    /// Shortens a sweep to the first solid actor in its way.
    #[inline(never)]
    fn sweep_actors(
        &self,
        actor: &Actor,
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
                let solid = &self[other];
                // A solid body standing on this one is carried, so it is not in the way.
                let rides = side == Side::Above
                    && actor.body.solidity != Solidity::Passable
                    && solid.body.physics.gravity > 0.0
                    && actor.body.physics.gravity == 0.0;
                let Some(gap) = gap(moving, axis, distance, solid.hitbox(), solid.body.solidity)
                    .filter(|_| actor.is_stopped_by(solid) && !rides)
                else {
                    return;
                };
                match &mut hit {
                    Some(hit) if (gap - free).abs() <= EPSILON => {
                        hit.actor = if hit.actor == 0 { solid.id } else { hit.actor.min(solid.id) }
                    }
                    _ if gap < free => (free, hit) = (gap, Some(Hit { side, tile: 0, actor: solid.id })),
                    _ => {}
                }
            },
        );
        (free, hit)
    }

    /// The bounds of the solids that a box of this actor's overlaps.
    fn solids_in(&self, actor: &Actor, area: Rect) -> Option<Rect> {
        let mut all: Option<Rect> = None;
        let mut add = |solid: Rect| all = Some(all.map_or(solid, |all| all.union(solid)));
        if let Some(level) = &self.level {
            level
                .tiles_in(area.grown(-EPSILON / 2.0))
                .filter(|(cell, tile)| tile.solidity == Solidity::Solid && cell.overlaps(area))
                .for_each(|(cell, _)| add(cell));
        }
        self.near(SOLIDS, area, |other| {
            let solid = &self[other];
            if solid.body.solidity == Solidity::Solid && actor.is_stopped_by(solid) && solid.hitbox().overlaps(area) {
                add(solid.hitbox());
            }
        });
        all
    }

    /// Takes a body that is inside a solid out by the shortest straight way.
    #[inline(never)]
    fn push_out(&mut self, key: ActorKey) {
        let (actor, start) = (&self[key], self[key].hitbox());
        if actor.pinned || self.solids_in(actor, start).is_none() {
            return;
        }
        let mut best = Vec2::new(f64::INFINITY, 0.0);
        for (axis, positive) in [(1, true), (0, false), (0, true), (1, false)] {
            let mut way = 0.0;
            while let Some(solids) =
                self.solids_in(actor, start.moved(Vec2::along(axis, way))).filter(|_| f64::abs(way) < best.length())
            {
                let further =
                    if positive { solids.max[axis] - start.min[axis] } else { solids.min[axis] - start.max[axis] };
                if std::mem::replace(&mut way, further) == further {
                    break;
                }
            }
            if way.abs() < best.length() {
                best = Vec2::along(axis, way);
            }
        }
        let from = actor.position;
        self.advance(key, from, bounded(from + best));
        self.index_solids();
    }

    /// Carries a solid's riders and pushes the bodies in its way, just before it moves `by`.
    pub(crate) fn shove(&mut self, key: ActorKey, by: Vec2, chain: usize) {
        if by == Vec2::ZERO || chain >= MAX_CHAIN || self.count(BODIES) == 0 || !self[key].collides() {
            return;
        }
        let (start, solidity) = (self.hitbox(key), self[key].body.solidity);
        let bodies = self.gather(BODIES, start.union(start.moved(by)).grown(1.0));
        // It must not block the bodies that it is moving.
        self[key].body.solidity = Solidity::Passable;
        for &body in &bodies {
            let is_moved = self[body].collides() && self[body].is_stopped_by(&self[key]);
            let hitbox = self[body].hitbox();
            let push = |solid: Rect, hitbox: Rect, axis: usize| {
                let gap = gap(hitbox, axis, -by[axis], solid, solidity).filter(|_| by[axis] != 0.0);
                gap.map_or(0.0, |gap| (by[axis].abs() - gap).max(0.0) * by[axis].signum())
            };
            let rides = hitbox.overlaps_on(0, start) && (hitbox.min.y - start.max.y).abs() <= EPSILON;
            let jumps = self[body].body.velocity.y > 0.0;
            let (carrier, (tick, last_carrier)) = (self[key].id, self[body].body.carried);
            let carries = rides && is_moved && by.x != 0.0 && (tick != self.now || last_carrier == carrier);
            if carries {
                self[body].body.carried = (self.now, carrier);
            }
            let dx = if carries { by.x } else { push(start, hitbox, 0) };
            let dy = if rides && !(jumps && by.y < 0.0) {
                by.y
            } else {
                push(start.moved(Vec2::along(0, by.x)), hitbox.moved(Vec2::along(0, dx)), 1)
            };
            if is_moved && (dx != 0.0 || dy != 0.0) {
                self.index_solids();
                self.sweep_both(body, Vec2::new(dx, dy), chain + 1);
            }
        }
        self[key].body.solidity = solidity;
        self.found = bodies;
    }

    /// Whether a solid is flush against one side of an actor.
    #[inline(always)]
    pub fn is_solid_beside(&mut self, key: ActorKey, side: Side) -> bool {
        self.hitbox(key);
        self.index_solids();
        let distance = if matches!(side, Side::Right | Side::Above) { NUDGE } else { -NUDGE };
        self.sweep(key, self[key].position, side as usize / 2, distance).1.is_some()
    }

    /// Whether a point is in a tile or another actor that could be stood on.
    pub fn is_solid_at(&mut self, key: ActorKey, point: Vec2) -> bool {
        self.index_solids();
        let mut found = self.tile_at(point).is_some_and(|tile| tile.solidity != Solidity::Passable);
        self.near(SOLIDS, Rect::around(point, Vec2::ZERO), |other| {
            found |= self[key].is_stopped_by(&self[other]) && self[other].hitbox().contains(point)
        });
        found
    }
}
