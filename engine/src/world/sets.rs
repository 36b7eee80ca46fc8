//! Joining, counting and searching the sprites and groups of the actor table.

use crate::grid::Grid;
use crate::ids::SetId;
use crate::sets::is_present;
use crate::{ActorKey, Rect, Vec2, World};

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
        rest.iter().map(|(_, key)| *key).filter(|key| is_present(&self.table, *key))
    }

    /// The id that the next actor will get.
    pub fn next_id(&self) -> u64 {
        self.next_id
    }

    /// The member closest to an actor, other than that actor. Ties go to the lowest id.
    pub fn nearest(&self, key: ActorKey, set: SetId) -> Option<ActorKey> {
        let from = self.position(key);
        let squared = |offset: Vec2| offset.x * offset.x + offset.y * offset.y;
        let others =
            self.members(set).filter(|other| *other != key).map(|other| (squared(self.position(other) - from), other));
        others.min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, other)| other)
    }

    pub fn join(&mut self, key: ActorKey, set: SetId) {
        let actor = &mut self.table.actors[key];
        if !actor.sets.contains(&set) {
            actor.sets.push(set);
            if actor.is_present() {
                self.sets.insert(set, (actor.id, key));
                self.moved(key);
            }
        }
    }

    pub(crate) fn leave(&mut self, key: ActorKey, set: SetId) {
        let actor = &mut self.table.actors[key];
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
        let actor = &self.table.actors[key];
        actor.sets.iter().filter(|_| actor.is_present()).for_each(|set| self.sets.insert(*set, (actor.id, key)));
        self.moved(key);
    }

    pub(crate) fn unlist(&mut self, key: ActorKey) {
        let actor = &self.table.actors[key];
        actor.sets.iter().filter(|_| actor.is_present()).for_each(|set| self.sets.discount(*set, key));
    }

    /// Notes that an actor's hitbox has moved or changed. The grids hear of it at their next query.
    #[inline]
    pub(crate) fn moved(&mut self, key: ActorKey) {
        self.table.bodies[key].settled = None;
        if self.sets.has_grids && !std::mem::replace(&mut self.table.actors[key].unindexed, true) {
            self.sets.unindexed.push(key);
        }
    }

    pub(crate) fn index_moves(&mut self) {
        while let Some(key) = self.sets.unindexed.pop() {
            let actor = &mut self.table.actors[key];
            actor.unindexed = false;
            if !actor.is_present() || actor.sets.iter().all(|set| self.sets.at(*set).grid.is_none()) {
                continue;
            }
            let hitbox = self.hitbox(key);
            for set in &self.table.actors[key].sets {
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
        self.sets.at(set).grid = Some(Grid::default());
        self.sets.has_grids = true;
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
