//! Making and removing clones and spawned actors. A removed actor's memory waits in its sprite's pool.

use crate::sets::SLEEPERS;
use crate::{Actor, ActorKey, Origin, Vec2, World};

/// A growing pool frees the actors that it has not needed for this many ticks.
const IDLE_TICKS: u64 = 600;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum WhenEmpty {
    Skip,
    ReuseOldest,
    #[default]
    Grow,
}

/// Why no actor was made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// The pool has this many actors, and all are in use.
    PoolEmpty(usize),
    /// The world's limit on actors.
    Limit(usize),
}

#[derive(Clone, Default)]
pub(crate) struct Pool {
    size: usize,
    when_empty: WhenEmpty,
    /// Spawned actors that are alive.
    in_use: usize,
    #[expect(clippy::vec_box, reason = "the allocation is the thing being reused")]
    spare: Vec<Box<Actor>>,
    /// The fewest spare actors since the last trim.
    unneeded: usize,
}

impl Pool {
    pub fn take_back(&mut self, actor: Box<Actor>) {
        self.spare.push(actor);
    }

    pub fn trim(&mut self, now: u64) {
        if now.is_multiple_of(IDLE_TICKS) {
            let keep = (self.spare.len() - self.unneeded / 2).max(self.size.saturating_sub(self.in_use));
            self.spare.truncate(keep);
            self.unneeded = self.spare.len();
        }
    }
}

impl World {
    pub fn make_pool(&mut self, kind: usize, size: usize, when_empty: WhenEmpty) {
        let pool = &mut self.kinds[kind].pool;
        (pool.size, pool.when_empty) = (size.min(self.rules.actor_limit), when_empty);
        let missing = pool.size.saturating_sub(pool.in_use + pool.spare.len());
        pool.spare.extend(std::iter::repeat_with(Box::default).take(missing));
        self.actors.reserve(missing);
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
        self.sets.oldest_spawned(self.kinds[kind].set, &self.actors)
    }

    /// Makes a visible copy of a sprite's original.
    pub fn spawn(&mut self, kind: usize, position: Vec2, direction: f64) -> Result<ActorKey, Refusal> {
        let pool = &self.kinds[kind].pool;
        if pool.when_empty != WhenEmpty::Grow && pool.in_use >= pool.size {
            return Err(Refusal::PoolEmpty(pool.size));
        }
        let key = self.copy(self.kinds[kind].original, Origin::Spawned)?;
        self.kinds[kind].pool.in_use += 1;
        let actor = &mut self[key];
        (actor.visible, actor.position) = (true, crate::motion::bounded(position));
        actor.set_direction(direction);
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
        let (clock, kind) = (self.clock(parent), &mut self.kinds[self.actors[parent].kind]);
        let mut actor = kind.pool.spare.pop().unwrap_or_default();
        kind.pool.unneeded = kind.pool.unneeded.min(kind.pool.spare.len());
        Actor::clone_from(&mut actor, &self.actors[parent]);
        let behind = if actor.alive { parent } else { kind.original };
        (actor.origin, actor.template, actor.asleep, actor.moved_in, actor.bubble) = (origin, false, false, 0, None);
        (actor.sighting, actor.outline_level) = (Default::default(), None);
        actor.sets.retain(|set| *set != SLEEPERS);
        actor.path.forget();
        actor.body.forget_contacts();
        actor.machines.iter_mut().for_each(|machine| machine.entered = clock);
        Ok(self.admit(actor, Some(behind)))
    }

    /// Removes a clone or a spawned actor. It can be read until the end of the tick.
    pub fn remove(&mut self, key: ActorKey) {
        let actor = &self.actors[key];
        if !actor.alive || actor.origin == Origin::Original {
            return;
        }
        self.kinds[actor.kind].pool.in_use -= usize::from(actor.origin == Origin::Spawned);
        self.unlist(key);
        self.unlink(key);
        self[key].alive = false;
        self.copies -= 1;
        self.removed.push(key);
        self.awake_changed = true;
        self.dragged.take_if(|dragged| *dragged == key);
    }
}
