//! Where the actors are kept: a row each, cut into columns. A new one takes the lowest free row, so that a tick reads
//! memory in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::column::Column;
use crate::hitbox::Hitbox;
use crate::place::Place;
use crate::pools::Spare;
use crate::{Actor, ActorKey, Body, Look, growth};

/// The narrowest column, so that a pass can skip an actor without fetching it.
#[derive(Clone, Copy, Default)]
struct Label {
    /// Odd while the row is in use.
    version: u32,
    kind: u32,
}

/// An actor's place in the drawing order.
#[derive(Clone, Copy, Default)]
pub(crate) struct Link {
    /// Rows, or 0 for none.
    behind: u32,
    in_front: u32,
    /// A number that sorts as the drawing order does.
    pub rank: u64,
}

/// An actor that is not in the table yet.
#[derive(Default)]
pub(crate) struct Row {
    pub actor: Actor,
    pub place: Place,
    pub hitbox: Hitbox,
    pub body: Body,
    pub look: Look,
}

/// Free rows at the end may be missing from all but the labels.
#[derive(Clone)]
pub(crate) struct Table {
    pub actors: Column<Actor>,
    pub places: Column<Place>,
    pub hitboxes: Column<Hitbox>,
    pub bodies: Column<Body>,
    pub looks: Column<Look>,
    pub links: Column<Link>,
    labels: Vec<Label>,
    free: BinaryHeap<Reverse<u32>>,
}

impl Table {
    pub fn new() -> Self {
        let (actors, places, hitboxes, bodies, looks, links, free) = Default::default();
        Self { actors, places, hitboxes, bodies, looks, links, labels: vec![Label::default()], free }
    }

    pub fn len(&self) -> usize {
        self.labels.len() - self.free.len() - 1
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        self.actors.rows().len() * (size_of::<Row>() + size_of::<Link>())
    }

    fn fit(&mut self, length: usize, least: usize, most: usize) {
        self.actors.fit(length, least, most);
        self.places.fit(length, least, most);
        self.hitboxes.fit(length, least, most);
        self.bodies.fit(length, least, most);
        self.looks.fit(length, least, most);
        self.links.fit(length, least, most);
    }

    pub fn reserve(&mut self, more: usize) {
        self.fit(usize::MAX, self.len() + 1 + more, usize::MAX);
    }

    /// Gives back the free rows at the end, but for room for so many more actors.
    pub fn trim(&mut self, room: usize) {
        let length = self.labels.iter().rposition(|label| label.version % 2 == 1).unwrap_or(0) + 1;
        self.fit(length, 0, 2 * (length + room));
    }

    pub fn insert(&mut self, Row { actor, place, hitbox, body, look }: Row) -> ActorKey {
        let row = self.free.pop().map_or(self.labels.len(), |Reverse(row)| row as usize);
        if row == self.labels.len() {
            growth::push(&mut self.labels, Label::default());
        }
        self.labels[row] = Label { version: self.labels[row].version.wrapping_add(1), kind: actor.kind };
        self.actors.put(row, actor);
        self.places.put(row, place);
        self.hitboxes.put(row, hitbox);
        self.bodies.put(row, body);
        self.looks.put(row, look);
        self.links.put(row, Link::default());
        ActorKey::new(row, self.labels[row].version)
    }

    /// It stands where the actor does, with no past.
    pub fn copy_of(&self, key: ActorKey) -> Row {
        Row {
            actor: self.actors[key].clone(),
            place: Place::at(self.places[key].position),
            hitbox: self.hitboxes[key],
            body: self.bodies[key].clone(),
            look: self.looks[key].clone(),
        }
    }

    /// Returns the parts that another actor can use.
    pub fn remove(&mut self, key: ActorKey) -> Spare {
        let (row, blank) = (key.row(), self.blank());
        self.labels[row].version = self.labels[row].version.wrapping_add(1);
        self.free.push(Reverse(row as u32));
        self.actors[key].extras = None;
        Spare {
            details: std::mem::replace(&mut self.looks[key].details, blank.details),
            rare: std::mem::replace(&mut self.actors[key].rare, blank.rare),
        }
    }

    pub fn blank(&self) -> Spare {
        Spare { details: self.looks.rows()[0].details.clone(), rare: self.actors.rows()[0].rare.clone() }
    }

    #[inline]
    pub fn contains_key(&self, key: ActorKey) -> bool {
        self.labels.get(key.row()).is_some_and(|label| label.version == key.version())
    }

    #[inline]
    pub fn get(&self, key: ActorKey) -> Option<&Actor> {
        self.contains_key(key).then(|| &self.actors[key])
    }

    #[inline(always)]
    pub fn kind(&self, key: ActorKey) -> usize {
        self.labels[key.row()].kind as usize
    }

    #[inline]
    pub fn behind(&self, key: ActorKey) -> Option<ActorKey> {
        self.key_at(self.links[key].behind as usize)
    }

    #[inline]
    pub fn in_front(&self, key: ActorKey) -> Option<ActorKey> {
        self.key_at(self.links[key].in_front as usize)
    }

    /// Makes two actors neighbours in the drawing order. `None` is an end of it.
    pub fn link(&mut self, behind: Option<ActorKey>, in_front: Option<ActorKey>) {
        let row = |key: Option<ActorKey>| key.map_or(0, |key| key.row() as u32);
        if let Some(behind) = behind {
            self.links[behind].in_front = row(in_front);
        }
        if let Some(in_front) = in_front {
            self.links[in_front].behind = row(behind);
        }
    }

    /// How many rows there have been.
    pub fn end(&self) -> usize {
        self.labels.len()
    }

    /// The actor in a row, unless it is free.
    #[inline]
    pub fn key_at(&self, row: usize) -> Option<ActorKey> {
        let version = self.labels[row].version;
        (version % 2 == 1).then(|| ActorKey::new(row, version))
    }

    pub fn keys(&self) -> impl Iterator<Item = ActorKey> {
        (0..self.end()).filter_map(|row| self.key_at(row))
    }
}
