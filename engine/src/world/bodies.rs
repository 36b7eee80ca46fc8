//! Actors' hitboxes, and the forces on them.

use std::rc::Rc;

use crate::bodies::{Body, Hit, Shape, Side, Solidity};
use crate::geometry::bounded;
use crate::ids::SOLIDS;
use crate::{Actor, ActorKey, Rect, Vec2, World};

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
