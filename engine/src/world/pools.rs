//! Making and removing clones and spawned actors.

use crate::ids::SLEEPERS;
use crate::pools::{Refusal, WhenEmpty};
use crate::{ActorKey, Origin, Solidity, Vec2, World};

impl World {
    pub fn make_pool(&mut self, kind: usize, size: usize, when_empty: WhenEmpty) {
        let pool = &mut self.kinds[kind].pool;
        pool.size = size.min(self.rules.actor_limit);
        pool.when_empty = when_empty;
        let missing = pool.size.saturating_sub(pool.in_use + pool.spare.len());
        pool.spare.extend(std::iter::repeat_n(self.table.blank(), missing));
        self.table.reserve(missing);
    }

    /// How many of a sprite's spawned actors are alive, and the size that its pool was given.
    pub fn pool_use(&self, kind: usize) -> (usize, usize) {
        (self.kinds[kind].pool.in_use, self.kinds[kind].pool.size)
    }

    /// The actors that a sprite's pool holds ready.
    pub fn spare_actors(&self, kind: usize) -> usize {
        self.kinds[kind].pool.spare.len()
    }

    /// The actor that must be removed before the next of this sprite can be spawned.
    pub fn oldest_to_reuse(&mut self, kind: usize) -> Option<ActorKey> {
        let pool = &self.kinds[kind].pool;
        if pool.when_empty != WhenEmpty::ReuseOldest || pool.in_use < pool.size {
            return None;
        }
        self.sets.oldest_spawned(self.kinds[kind].set, &self.table)
    }

    /// Makes a visible copy of a sprite's original.
    pub fn spawn(&mut self, kind: usize, position: Vec2, direction: f64) -> Result<ActorKey, Refusal> {
        let pool = &self.kinds[kind].pool;
        if pool.when_empty != WhenEmpty::Grow && pool.in_use >= pool.size {
            return Err(Refusal::PoolEmpty(pool.size));
        }
        let key = self.copy(self.kinds[kind].original, Origin::Spawned)?;
        self.kinds[kind].pool.in_use += 1;
        self[key].visible = true;
        self.table.places[key].position = crate::geometry::bounded(position);
        self.turn(key, direction);
        Ok(key)
    }

    /// Makes a clone directly behind its parent.
    pub fn make_clone(&mut self, parent: ActorKey) -> Result<ActorKey, Refusal> {
        self.copy(parent, Origin::Clone)
    }

    fn copy(&mut self, parent: ActorKey, origin: Origin) -> Result<ActorKey, Refusal> {
        if self.copies >= self.rules.actor_limit {
            return Err(Refusal::Limit(self.rules.actor_limit));
        }
        self.copies += 1;
        let (clock, kind) = (self.clock(parent), &mut self.kinds[self.table.kind(parent)]);
        let mut row = self.table.copy_of(parent);
        if let Some(spare) = kind.pool.spare.pop() {
            row.look.details.move_into(spare.details);
            row.actor.rare.move_into(spare.rare);
        }
        kind.pool.unneeded = kind.pool.unneeded.min(kind.pool.spare.len());
        let behind = if row.actor.alive { parent } else { kind.original };
        row.actor.origin = origin;
        row.actor.sets.retain(|set| *set != SLEEPERS);
        row.actor.forget_the_past(clock);
        row.body.forget_contacts();
        row.look.outline_level = None;
        if row.look.details.bubble.is_some() {
            row.look.details.bubble = None;
        }
        let key = self.admit(row, Some(behind));
        self.set_flipped(key, false);
        if self.body(key).solidity == Solidity::Drawn {
            self.drawn_solids.insert((self[key].id, key));
        }
        Ok(key)
    }

    /// Removes a clone or a spawned actor, and those attached to it. They can be read until the end of the tick.
    pub fn remove(&mut self, key: ActorKey) {
        if self[key].extras.is_none() || self[key].origin == Origin::Original {
            return self.remove_alone(key);
        }
        for member in self.train(key).into_iter().rev() {
            self.detach(member);
            self.remove_alone(member);
        }
    }

    fn remove_alone(&mut self, key: ActorKey) {
        let actor = &self.table.actors[key];
        if !actor.alive || actor.origin == Origin::Original {
            return;
        }
        self.kinds[actor.kind()].pool.in_use -= usize::from(actor.origin == Origin::Spawned);
        self.unlist(key);
        self.unlink(key);
        self[key].alive = false;
        self.copies -= 1;
        self.removed.push(key);
        self.awake_changed = true;
        self.dragged.take_if(|dragged| *dragged == key);
    }
}
