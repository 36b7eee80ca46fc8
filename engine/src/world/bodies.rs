//! Actors' hitboxes, and the forces on them.

use std::rc::Rc;

use crate::bodies::{Body, Hit, Shape, Side, Solidity};
use crate::geometry::bounded;
use crate::ground::Ground;
use crate::ids::SOLIDS;
use crate::{Actor, ActorKey, Physics, Rect, Shared, Vec2, World};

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

    /// The bounds of the part of it that a box overlaps: its hitbox, or some of its drawn ground.
    pub(crate) fn part_in(&self, area: Rect) -> Option<Rect> {
        match &self.rare.ground {
            Some(ground) => Some(ground.part_in(area.moved(self.position * -1.0))?.moved(self.position)),
            None => Some(self.hitbox()).filter(|hitbox| hitbox.overlaps(area)),
        }
    }

    pub(crate) fn overlaps(&self, other: &Self) -> bool {
        self.part_in(other.hitbox()).is_some()
            && (other.rare.ground.is_none() || other.part_in(self.hitbox()).is_some())
    }

    /// How far a box can go along an axis, in the direction of `distance`, before this actor stops it.
    #[inline]
    pub(crate) fn gap_from(&self, solidity: Solidity, moving: Rect, axis: usize, distance: f64) -> Option<f64> {
        match &self.rare.ground {
            Some(ground) if solidity == Solidity::Drawn => {
                ground.gap(moving.moved(self.position * -1.0), axis, distance)
            }
            _ => solidity.gap(moving, axis, distance, self.hitbox()),
        }
    }

    pub(crate) fn is_stopped_by(&self, solid: &Self) -> bool {
        self.id != solid.id && solid.collides() && !self.rare.passes_through.iter().any(|set| solid.sets.contains(set))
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

    /// A box that was drawn on its costume, or else on an earlier one, or else on the first that has one.
    fn drawn_box(&self, key: ActorKey) -> Option<Rect> {
        let actor = &self[key];
        let (earlier, later) = self.kinds[actor.kind].costumes.split_at(actor.costume + 1);
        let drawn = earlier.iter().rev().chain(later).find_map(|costume| costume.hitbox)?;
        Some(if actor.flipped || actor.is_mirrored() { drawn.mirrored() } else { drawn })
    }

    /// Makes a drawn hitbox follow a change of costume or of direction.
    #[inline]
    pub fn follow_drawn_box(&mut self, key: ActorKey) {
        if self.has_drawn_boxes
            && let Shape::Costume(old) = self[key].body.shape
            && let Some(drawn) = self.drawn_box(key).filter(|drawn| *drawn != old)
        {
            self[key].body.shape = Shape::Costume(drawn);
            self.moved(key);
        }
    }

    pub fn set_direction(&mut self, key: ActorKey, degrees: f64) {
        self[key].set_direction(degrees);
        self.follow_drawn_box(key);
    }

    fn costume_shape(&self, key: ActorKey) -> Shape {
        if let Some(drawn) = self.drawn_box(key) {
            return Shape::Costume(drawn);
        }
        let opaque = Rect::holding(self.costume(key).outline()).filter(|_| self[key].looks.label.text.is_none());
        let bounds = opaque.unwrap_or(self.frame(key));
        Shape::Costume(if self[key].flipped { bounds.mirrored() } else { bounds })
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
        let side = if self[key].flipped { -1.0 } else { 1.0 };
        self[key].body.offset = bounded(offset).times(Vec2::new(side, 1.0));
        self.moved(key);
    }

    /// A crowd sets the same few values, so those that were set lately are shared.
    pub fn set_physics(&mut self, key: ActorKey, physics: Physics) {
        const REMEMBERED: usize = 16;
        let own = &mut self.actors[key].body.physics;
        if **own == physics {
            return;
        }
        if !own.is_shared() {
            **own = physics;
        } else if let Some(same) = self.recent_physics.iter().find(|recent| ***recent == physics) {
            own.clone_from(same);
        } else {
            *own = Shared::new(physics);
            self.recent_physics.truncate(REMEMBERED - 1);
            self.recent_physics.push_front(own.clone());
        }
    }

    pub fn set_solidity(&mut self, key: ActorKey, solidity: Solidity) {
        self[key].body.solidity = solidity;
        if solidity == Solidity::Drawn {
            self.drawn_solids.insert((self[key].id, key));
            self.shape_ground(key);
        } else if self[key].rare.ground.is_some() {
            self[key].rare.ground = None;
            self[key].body.shape = Shape::Unset;
            self[key].body.settled = None;
        }
        if solidity == Solidity::Passable { self.leave(key, SOLIDS) } else { self.join(key, SOLIDS) }
    }

    /// Makes the ground of each actor that is solid as drawn follow its costume, size and direction.
    pub(crate) fn shape_grounds(&mut self) {
        let mut drawn = std::mem::take(&mut self.drawn_solids);
        drawn.retain(|(_, key)| self.get(*key).is_some_and(|actor| actor.alive && actor.rare.ground.is_some()));
        drawn.iter().for_each(|(_, key)| self.shape_ground(*key));
        self.drawn_solids = drawn;
    }

    fn shape_ground(&mut self, key: ActorKey) {
        let (costume, pose) = (self.costume(key), self[key].pose_at(Vec2::ZERO));
        if self[key].rare.ground.as_ref().is_some_and(|ground| ground.is_of(costume, pose)) {
            return;
        }
        let mut others =
            self.drawn_solids.iter().rev().take(16).filter_map(|(_, other)| self.get(*other)?.rare.ground.clone());
        let ground =
            others.find(|ground| ground.is_of(costume, pose)).unwrap_or_else(|| Rc::new(Ground::new(costume, pose)));
        let body = &mut self[key].body;
        body.shape = Shape::Set(ground.bounds.size());
        body.offset = ground.bounds.center();
        self[key].rare.ground = Some(ground);
        self.moved(key);
    }

    pub fn ticks_since_ground(&self, key: ActorKey) -> f64 {
        match self[key].body.grounded_at {
            Some(_) if self[key].body.on_ground => 0.0,
            Some(next) => (self.clock(key) + 1 - next.get()) as f64,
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
