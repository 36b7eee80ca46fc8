//! The actor table: who belongs to each sprite and group, in id order, and where they are.

use std::rc::Rc;

use rustc_hash::FxHashMap;
use slotmap::SlotMap;

use crate::grid::Grid;
use crate::{Actor, ActorKey, Origin, Rect, Vec2, World};

/// A sprite's actors, or a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetId(u32);

pub(crate) const SOLIDS: SetId = SetId(0);
/// The actors that slide, and so can be carried and pushed.
pub(crate) const BODIES: SetId = SetId(1);
pub(crate) const SLEEPERS: SetId = SetId(2);

#[derive(Clone, Default)]
struct Set {
    /// The sprite whose actors these are.
    kind: Option<usize>,
    /// In id order. Removed actors stay until there are enough to be worth clearing out.
    members: Vec<(u64, ActorKey)>,
    count: usize,
    /// No spawned actor before this index is alive.
    oldest: usize,
    /// Made when first asked for.
    grid: Option<Grid>,
}

#[derive(Clone)]
pub(crate) struct Sets {
    all: Vec<Set>,
    by_name: FxHashMap<Rc<str>, SetId>,
    /// The actors that have moved since the grids were last told.
    unindexed: Vec<ActorKey>,
    has_grids: bool,
}

type Actors = SlotMap<ActorKey, Box<Actor>>;

fn is_present(actors: &Actors, key: ActorKey) -> bool {
    actors.get(key).is_some_and(|actor| actor.is_present())
}

impl Sets {
    pub fn new() -> Self {
        Self { all: vec![Set::default(); 3], by_name: FxHashMap::default(), unindexed: Vec::new(), has_grids: false }
    }

    pub fn add(&mut self) -> SetId {
        self.all.push(Set::default());
        SetId(self.all.len() as u32 - 1)
    }

    fn at(&mut self, set: SetId) -> &mut Set {
        &mut self.all[set.0 as usize]
    }

    pub fn name_sprite(&mut self, set: SetId, kind: usize, old_name: &str, name: &str) {
        self.at(set).kind = Some(kind);
        if self.by_name.get(old_name) == Some(&set) {
            self.by_name.remove(old_name);
        }
        self.by_name.insert(name.into(), set);
    }

    pub fn oldest_spawned(&mut self, set: SetId, actors: &Actors) -> Option<ActorKey> {
        let set = self.at(set);
        let is_spawned =
            |(_, key): &(u64, ActorKey)| is_present(actors, *key) && actors[*key].origin == Origin::Spawned;
        set.oldest += set.members[set.oldest..].iter().position(is_spawned)?;
        Some(set.members[set.oldest].1)
    }

    pub fn compact(&mut self, actors: &Actors) {
        for set in self.all.iter_mut().filter(|set| set.members.len() > set.count + set.count / 4 + 4) {
            set.members.retain(|(_, key)| is_present(actors, *key));
            set.oldest = 0;
        }
    }

    fn insert(&mut self, set: SetId, member: (u64, ActorKey)) {
        let set = self.at(set);
        set.count += 1;
        if set.members.last().is_none_or(|last| *last < member) {
            set.members.push(member);
        } else if let Err(index) = set.members.binary_search(&member) {
            set.members.insert(index, member);
        }
    }

    fn discount(&mut self, set: SetId, key: ActorKey) {
        let set = self.at(set);
        set.count -= 1;
        if let Some(grid) = &mut set.grid {
            grid.remove(key);
        }
    }
}

impl World {
    /// The sprite or group with this name.
    pub fn set_named(&self, name: &str) -> Option<SetId> {
        self.sets.by_name.get(name).copied()
    }

    /// The same, making an empty group if there is none.
    pub fn set_or_group(&mut self, name: &str) -> SetId {
        self.set_named(name).unwrap_or_else(|| {
            let group = self.sets.add();
            self.sets.by_name.insert(name.into(), group);
            group
        })
    }

    /// The sprite whose actors these are. `None` for a group.
    pub fn kind_of(&self, set: SetId) -> Option<usize> {
        self.sets.all[set.0 as usize].kind
    }

    pub fn count(&self, set: SetId) -> usize {
        self.sets.all[set.0 as usize].count
    }

    pub fn members(&self, set: SetId) -> impl Iterator<Item = ActorKey> {
        self.members_after(set, 0)
    }

    /// The members with an id above `id`, in id order.
    pub fn members_after(&self, set: SetId, id: u64) -> impl Iterator<Item = ActorKey> {
        let members = &self.sets.all[set.0 as usize].members;
        let rest = &members[members.partition_point(|member| member.0 <= id)..];
        rest.iter().map(|(_, key)| *key).filter(|key| is_present(&self.actors, *key))
    }

    /// The id that the next actor will get.
    pub fn next_id(&self) -> u64 {
        self.next_id
    }

    /// The member closest to an actor, other than that actor. Ties go to the lowest id.
    pub fn nearest(&self, key: ActorKey, set: SetId) -> Option<ActorKey> {
        let from = self[key].position;
        let squared = |offset: Vec2| offset.x * offset.x + offset.y * offset.y;
        let others =
            self.members(set).filter(|other| *other != key).map(|other| (squared(self[other].position - from), other));
        others.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
    }

    pub fn join(&mut self, key: ActorKey, set: SetId) {
        let actor = &mut self.actors[key];
        if !actor.sets.contains(&set) {
            actor.sets.push(set);
            if actor.is_present() {
                self.sets.insert(set, (actor.id, key));
                self.moved(key);
            }
        }
    }

    pub(crate) fn leave(&mut self, key: ActorKey, set: SetId) {
        let actor = &mut self.actors[key];
        let Some(index) = actor.sets.iter().position(|joined| *joined == set) else { return };
        actor.sets.remove(index);
        if actor.is_present() {
            self.sets.discount(set, key);
        }
        let members = &mut self.sets.at(set).members;
        if let Ok(index) = members.binary_search(&(actor.id, key)) {
            members.remove(index);
        }
    }

    /// Enters an actor in each of its sets.
    pub(crate) fn enlist(&mut self, key: ActorKey) {
        let actor = &self.actors[key];
        actor.sets.iter().filter(|_| actor.is_present()).for_each(|set| self.sets.insert(*set, (actor.id, key)));
        self.moved(key);
    }

    pub(crate) fn unlist(&mut self, key: ActorKey) {
        let actor = &self.actors[key];
        actor.sets.iter().filter(|_| actor.is_present()).for_each(|set| self.sets.discount(*set, key));
    }

    /// Notes that an actor's hitbox has moved or changed. The grids hear of it at their next query.
    #[inline]
    pub(crate) fn moved(&mut self, key: ActorKey) {
        if self.sets.has_grids && !std::mem::replace(&mut self.actors[key].unindexed, true) {
            self.sets.unindexed.push(key);
        }
    }

    pub(crate) fn index_moves(&mut self) {
        while let Some(key) = self.sets.unindexed.pop() {
            let actor = &mut self.actors[key];
            actor.unindexed = false;
            if !actor.is_present() || actor.sets.iter().all(|set| self.sets.at(*set).grid.is_none()) {
                continue;
            }
            let hitbox = self.hitbox(key);
            for set in &self.actors[key].sets {
                if let Some(grid) = &mut self.sets.at(*set).grid {
                    grid.place(key, hitbox);
                }
            }
        }
    }

    /// Makes sure that [`near`](Self::near) can answer for a set.
    #[inline]
    pub(crate) fn index(&mut self, set: SetId) {
        if self.sets.at(set).grid.is_none() {
            self.make_grid(set);
        }
        if !self.sets.unindexed.is_empty() {
            self.index_moves();
        }
    }

    #[cold]
    fn make_grid(&mut self, set: SetId) {
        (self.sets.at(set).grid, self.sets.has_grids) = (Some(Grid::default()), true);
        self.members(set).collect::<Vec<_>>().into_iter().for_each(|key| self.moved(key));
    }

    /// Visits every member whose hitbox meets `area`.
    #[inline]
    pub(crate) fn near(&self, set: SetId, area: Rect, mut visit: impl FnMut(ActorKey)) {
        self.any_near(set, area, |key| {
            visit(key);
            false
        });
    }

    /// The same, until one passes the test.
    #[inline]
    pub(crate) fn any_near(&self, set: SetId, area: Rect, test: impl FnMut(ActorKey) -> bool) -> bool {
        self.sets.all[set.0 as usize].grid.as_ref().is_some_and(|grid| grid.any(area, test))
    }

    /// The same as a list in id order. Give it back to `self.found` afterwards.
    pub(crate) fn gather(&mut self, set: SetId, area: Rect) -> Vec<ActorKey> {
        self.index(set);
        let mut found = std::mem::take(&mut self.found);
        found.clear();
        self.near(set, area, |key| found.push(key));
        found.sort_unstable_by_key(|key| self[*key].id);
        found
    }
}
