//! Hitboxes and forces.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::motion::bounded;
use crate::sets::SOLIDS;
use crate::{Actor, ActorKey, Rect, SetId, Vec2, World};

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
    pub(crate) tile: u16,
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
    pub(crate) hits: [Option<Hit>; 2],
    /// Where its last slide ended, clear of all tiles, and how often the map had changed by then.
    pub(crate) settled: (Rect, u64),
    pub(crate) on_ground: bool,
    /// The actor's tick number when it last stood, unless it has moved up since.
    pub(crate) grounded_at: Option<u64>,
    /// The tick in which it was last carried sideways, and by whom. Two solids under it must not both do so.
    pub(crate) carried: (u64, u64),
    /// The id of the solid that last pressed it against another, or 0.
    pub(crate) squeezed_by: u64,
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
        (self.hits, self.on_ground, self.grounded_at, self.squeezed_by) = ([None; 2], false, None, 0);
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
                Rect { min: bounds.min * self.scale(), max: bounds.max * self.scale() }.moved(center)
            }
            Shape::Unset => Rect::around(center, Vec2::ZERO),
        }
    }

    #[inline(always)]
    pub(crate) fn hitbox(&self) -> Rect {
        self.hitbox_at(self.position)
    }

    pub(crate) fn is_stopped_by(&self, solid: &Self) -> bool {
        self.id != solid.id && solid.collides() && !self.body.passes_through.iter().any(|set| solid.sets.contains(set))
    }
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
}
