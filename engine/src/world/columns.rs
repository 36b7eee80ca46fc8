//! Reading and writing one actor's columns. Indexing the world gives the one that says who it is.

use std::ops::{Index, IndexMut};

use crate::{Actor, ActorKey, Body, Look, Vec2, World};

impl Index<ActorKey> for World {
    type Output = Actor;
    #[inline]
    fn index(&self, key: ActorKey) -> &Actor {
        &self.table.actors[key]
    }
}

impl IndexMut<ActorKey> for World {
    #[inline]
    fn index_mut(&mut self, key: ActorKey) -> &mut Actor {
        &mut self.table.actors[key]
    }
}

impl World {
    #[inline]
    pub fn get(&self, key: ActorKey) -> Option<&Actor> {
        self.table.get(key)
    }

    #[inline]
    pub fn position(&self, key: ActorKey) -> Vec2 {
        self.table.places[key].position
    }

    #[inline]
    pub fn body(&self, key: ActorKey) -> &Body {
        &self.table.bodies[key]
    }

    #[inline]
    pub fn body_mut(&mut self, key: ActorKey) -> &mut Body {
        &mut self.table.bodies[key]
    }

    #[inline]
    pub fn look(&self, key: ActorKey) -> &Look {
        &self.table.looks[key]
    }

    #[inline]
    pub fn look_mut(&mut self, key: ActorKey) -> &mut Look {
        &mut self.table.looks[key]
    }

    /// An actor's position, velocity and direction, where they lie. They stay there until an actor is made or freed.
    #[inline]
    pub fn motion(&self, key: ActorKey) -> (&Vec2, &Vec2, &f64) {
        (&self.table.places[key].position, &self.body(key).velocity, &self.look(key).direction)
    }

    /// Says that a script will soon run on an actor that is out of the order of rows.
    #[inline(always)]
    pub fn expect(&self, key: ActorKey) {
        self.table.actors.prefetch(key);
        self.table.bodies.prefetch(key);
    }
}
