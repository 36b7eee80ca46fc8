//! Actors' hitboxes, and the forces on them.

use std::rc::Rc;

use crate::bodies::{Body, Hit, Side, Solidity};
use crate::geometry::bounded;
use crate::ground::Ground;
use crate::hitbox::{Hitbox, Source};
use crate::ids::SOLIDS;
use crate::{Actor, ActorKey, Physics, Rect, Shared, Vec2, World};

impl Actor {
    pub(crate) fn is_stopped_by(&self, solid: &Self) -> bool {
        self.id != solid.id && solid.collides() && !self.rare.passes_through.iter().any(|set| solid.sets.contains(set))
    }
}

impl World {
    /// One that no script has set is taken from the costume the first time that this is asked.
    #[inline(always)]
    pub fn hitbox(&mut self, key: ActorKey) -> Rect {
        if self.table.hitboxes[key].source == Source::Unset {
            self.take_hitbox_from_costume(key);
        }
        self.present_box(key)
    }

    /// The hitbox as it stands, which is a point until [`hitbox`](Self::hitbox) has first been asked.
    #[inline(always)]
    pub(crate) fn present_box(&self, key: ActorKey) -> Rect {
        self.table.hitboxes[key].at(self.position(key))
    }

    /// The bounds of the part of an actor that a box overlaps: its hitbox, or some of its drawn ground.
    pub(crate) fn part_in(&self, key: ActorKey, area: Rect) -> Option<Rect> {
        let position = self.position(key);
        match &self[key].rare.ground {
            Some(ground) => Some(ground.part_in(area.moved(position * -1.0))?.moved(position)),
            None => Some(self.present_box(key)).filter(|hitbox| hitbox.overlaps(area)),
        }
    }

    pub(crate) fn overlap(&self, a: ActorKey, b: ActorKey) -> bool {
        self.part_in(a, self.present_box(b)).is_some()
            && (self[b].rare.ground.is_none() || self.part_in(b, self.present_box(a)).is_some())
    }

    /// How far a box can go along an axis, in the direction of `distance`, before a solid actor stops it.
    #[inline]
    pub(crate) fn gap_from(
        &self,
        solid: ActorKey,
        solidity: Solidity,
        moving: Rect,
        axis: usize,
        distance: f64,
    ) -> Option<f64> {
        match &self[solid].rare.ground {
            Some(ground) if solidity == Solidity::Drawn => {
                ground.gap(moving.moved(self.position(solid) * -1.0), axis, distance)
            }
            _ => solidity.gap(moving, axis, distance, self.present_box(solid)),
        }
    }

    /// A box that was drawn on its costume, or else on an earlier one, or else on the first that has one.
    fn drawn_box(&self, key: ActorKey) -> Option<Rect> {
        let look = self.look(key);
        let (earlier, later) = self.kinds[self[key].kind()].costumes.split_at(look.costume + 1);
        let drawn = earlier.iter().rev().chain(later).find_map(|costume| costume.hitbox)?;
        Some(if look.flipped || look.is_mirrored() { drawn.mirrored() } else { drawn })
    }

    /// Makes a drawn hitbox follow a change of costume or of direction.
    #[inline]
    pub fn follow_drawn_box(&mut self, key: ActorKey) {
        if self.has_drawn_boxes
            && self.table.hitboxes[key].source == Source::Costume
            && let Some(drawn) = self.drawn_box(key).filter(|drawn| *drawn != self.table.hitboxes[key].bounds)
        {
            self.table.hitboxes[key].bounds = drawn;
            self.moved(key);
        }
    }

    fn costume_box(&self, key: ActorKey) -> Hitbox {
        let look = self.look(key);
        let bounds = self.drawn_box(key).unwrap_or_else(|| {
            let opaque = Rect::holding(self.costume(key).outline()).filter(|_| look.details.label.text.is_none());
            let bounds = opaque.unwrap_or(self.frame(key));
            if look.flipped { bounds.mirrored() } else { bounds }
        });
        self.table.hitboxes[key].of_costume(bounds, look.scale())
    }

    #[cold]
    fn take_hitbox_from_costume(&mut self, key: ActorKey) {
        self.table.hitboxes[key] = self.costume_box(key);
    }

    /// What [`hitbox`](Self::hitbox) would give, without fixing it.
    pub(crate) fn likely_hitbox(&self, key: ActorKey) -> Rect {
        match self.table.hitboxes[key].source {
            Source::Unset => self.costume_box(key).at(self.position(key)),
            Source::Costume | Source::Set => self.present_box(key),
        }
    }

    pub fn set_hitbox(&mut self, key: ActorKey, size: Vec2) {
        self.table.hitboxes[key] = self.table.hitboxes[key].of_size(bounded(size).map(f64::abs));
        self.moved(key);
    }

    pub fn set_hitbox_offset(&mut self, key: ActorKey, offset: Vec2) {
        let side = if self.look(key).flipped { -1.0 } else { 1.0 };
        self.table.hitboxes[key].offset = bounded(offset).times(Vec2::new(side, 1.0));
        self.moved(key);
    }

    /// A crowd sets the same few values, so those that were set lately are shared.
    pub fn set_physics(&mut self, key: ActorKey, physics: Physics) {
        const REMEMBERED: usize = 16;
        let own = &mut self.table.bodies[key].physics;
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
        self.table.bodies[key].solidity = solidity;
        if solidity == Solidity::Drawn {
            self.drawn_solids.insert((self[key].id, key));
            self.shape_ground(key);
        } else if self[key].rare.ground.is_some() {
            self[key].rare.ground = None;
            self.table.hitboxes[key] = self.table.hitboxes[key].unset();
            self.table.bodies[key].settled = None;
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
        let (costume, pose) = (self.costume(key), self.look(key).pose_at(Vec2::ZERO));
        if self[key].rare.ground.as_ref().is_some_and(|ground| ground.is_of(costume, pose)) {
            return;
        }
        let mut others =
            self.drawn_solids.iter().rev().take(16).filter_map(|(_, other)| self.get(*other)?.rare.ground.clone());
        let ground =
            others.find(|ground| ground.is_of(costume, pose)).unwrap_or_else(|| Rc::new(Ground::new(costume, pose)));
        let hitbox = &mut self.table.hitboxes[key];
        *hitbox = hitbox.of_size(ground.bounds.size());
        hitbox.offset = ground.bounds.center();
        self[key].rare.ground = Some(ground);
        self.moved(key);
    }

    pub fn ticks_since_ground(&self, key: ActorKey) -> f64 {
        match self.body(key).grounded_at {
            Some(_) if self.body(key).on_ground => 0.0,
            Some(next) => (self.clock(key) + 1 - next.get()) as f64,
            None => f64::INFINITY,
        }
    }

    pub fn tile_hit(&self, hit: Hit) -> Option<&Rc<str>> {
        self.level.as_ref()?.tile(hit.tile).map(|tile| &tile.name)
    }

    /// Applies forces, slides by the velocity, and stops or bounces on each blocked axis.
    pub fn move_and_slide(&mut self, key: ActorKey) {
        let body = &mut self.table.bodies[key];
        body.apply_forces();
        let velocity = body.velocity;
        if self.slide(key, velocity) {
            self.rebound(key);
        }
    }

    #[inline(never)]
    fn rebound(&mut self, key: ActorKey) {
        let Body { velocity, physics, hits, .. } = &mut self.table.bodies[key];
        for (axis, hit) in hits.iter().enumerate().filter_map(|(axis, hit)| Some((axis, (*hit)?))) {
            let bounce = if hit.side == Side::Below { physics.bounce } else { physics.wall_bounce };
            velocity[axis] =
                if velocity[axis].abs() >= physics.bounce_threshold { 0.0 - velocity[axis] * bounce } else { 0.0 };
        }
    }
}
