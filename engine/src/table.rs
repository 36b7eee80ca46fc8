//! Where the actors are kept: side by side, with a new one in the lowest free row, so that a tick reads memory in order.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::{Index, IndexMut};

use slotmap::{Key, KeyData};

use crate::pools::Spare;
use crate::{Actor, ActorKey, growth};

/// A narrow column beside the rows, so that a pass can skip an actor without fetching it.
#[derive(Clone, Copy, Default)]
struct Label {
    /// Odd while the row is in use.
    version: u32,
    kind: u32,
}

#[derive(Clone)]
pub(crate) struct Table {
    /// Free rows at the end may be missing. The first is never used.
    rows: Vec<Actor>,
    labels: Vec<Label>,
    free: BinaryHeap<Reverse<u32>>,
}

#[inline(always)]
fn row_of(key: ActorKey) -> usize {
    key.data().as_ffi() as u32 as usize
}

fn key_of(row: usize, label: Label) -> ActorKey {
    KeyData::from_ffi(u64::from(label.version) << 32 | row as u64).into()
}

impl Table {
    pub fn new() -> Self {
        Self { rows: vec![Actor::default()], labels: vec![Label::default()], free: BinaryHeap::new() }
    }

    pub fn len(&self) -> usize {
        self.labels.len() - self.free.len() - 1
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        size_of_val(&self.rows[..])
    }

    pub fn reserve(&mut self, more: usize) {
        self.rows.reserve_exact((self.len() + 1 + more).saturating_sub(self.rows.len()));
    }

    pub fn insert(&mut self, actor: Actor) -> ActorKey {
        let row = self.free.pop().map_or(self.labels.len(), |Reverse(row)| row as usize);
        if row == self.labels.len() {
            growth::push(&mut self.labels, Label::default());
        }
        self.labels[row] = Label { version: self.labels[row].version.wrapping_add(1), kind: actor.kind as u32 };
        if row < self.rows.len() {
            self.rows[row] = actor;
        } else {
            growth::push(&mut self.rows, actor);
        }
        key_of(row, self.labels[row])
    }

    /// Returns the parts that another actor can use.
    pub fn remove(&mut self, key: ActorKey) -> Spare {
        let (row, blank) = (row_of(key), self.blank());
        self.labels[row].version = self.labels[row].version.wrapping_add(1);
        self.free.push(Reverse(row as u32));
        let actor = &mut self.rows[row];
        actor.extras = None;
        Spare {
            looks: std::mem::replace(&mut actor.looks, blank.looks),
            rare: std::mem::replace(&mut actor.rare, blank.rare),
        }
    }

    pub fn blank(&self) -> Spare {
        Spare { looks: self.rows[0].looks.clone(), rare: self.rows[0].rare.clone() }
    }

    /// Gives back the free rows at the end, but for room for so many more actors.
    pub fn trim(&mut self, room: usize) {
        let last_used = self.labels.iter().rposition(|label| label.version % 2 == 1).unwrap_or(0);
        self.rows.truncate(last_used + 1);
        self.rows.shrink_to(2 * (self.rows.len() + room));
    }

    #[inline]
    pub fn contains_key(&self, key: ActorKey) -> bool {
        self.labels.get(row_of(key)).is_some_and(|label| u64::from(label.version) == key.data().as_ffi() >> 32)
    }

    #[inline]
    pub fn get(&self, key: ActorKey) -> Option<&Actor> {
        self.contains_key(key).then(|| &self[key])
    }

    pub fn get_mut(&mut self, key: ActorKey) -> Option<&mut Actor> {
        self.contains_key(key).then(|| &mut self[key])
    }

    #[inline(always)]
    pub fn prefetch(&self, key: ActorKey) {
        if let Some(actor) = self.rows.get(row_of(key)) {
            crate::prefetch::prefetch(actor);
        }
    }

    #[inline(always)]
    pub fn kind(&self, key: ActorKey) -> usize {
        self.labels[row_of(key)].kind as usize
    }

    pub fn iter(&self) -> impl Iterator<Item = (ActorKey, &Actor)> {
        let rows = self.rows.iter().zip(&self.labels).enumerate();
        rows.filter(|(_, (_, label))| label.version % 2 == 1).map(|(row, (actor, label))| (key_of(row, *label), actor))
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = (ActorKey, &mut Actor)> {
        let rows = self.rows.iter_mut().zip(&self.labels).enumerate();
        rows.filter(|(_, (_, label))| label.version % 2 == 1).map(|(row, (actor, label))| (key_of(row, *label), actor))
    }
}

impl Index<ActorKey> for Table {
    type Output = Actor;

    #[inline(always)]
    fn index(&self, key: ActorKey) -> &Actor {
        debug_assert!(self.contains_key(key), "the actor has been freed");
        &self.rows[row_of(key)]
    }
}

impl IndexMut<ActorKey> for Table {
    #[inline(always)]
    fn index_mut(&mut self, key: ActorKey) -> &mut Actor {
        debug_assert!(self.contains_key(key), "the actor has been freed");
        &mut self.rows[row_of(key)]
    }
}
