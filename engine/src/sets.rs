//! The actor table: who belongs to each sprite and group, in id order, and where they are.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::grid::Grid;
use crate::ids::SetId;
use crate::table::Table;
use crate::{ActorKey, Origin};

#[derive(Clone, Default)]
pub(crate) struct Set {
    /// The sprite whose actors these are.
    pub kind: Option<usize>,
    /// In id order. Removed actors stay until there are enough to be worth clearing out.
    pub members: Vec<(u64, ActorKey)>,
    pub count: usize,
    /// No spawned actor before this index is alive.
    oldest: usize,
    /// Made when first asked for.
    pub grid: Option<Grid>,
}

#[derive(Clone)]
pub(crate) struct Sets {
    pub all: Vec<Set>,
    pub by_name: FxHashMap<Rc<str>, SetId>,
    /// The actors that have moved since the grids were last told.
    pub unindexed: Vec<ActorKey>,
    pub has_grids: bool,
}

pub(crate) fn is_present(table: &Table, key: ActorKey) -> bool {
    table.get(key).is_some_and(|actor| actor.is_present())
}

impl Sets {
    pub fn new() -> Self {
        Self { all: vec![Set::default(); 3], by_name: FxHashMap::default(), unindexed: Vec::new(), has_grids: false }
    }

    pub fn add(&mut self) -> SetId {
        self.all.push(Set::default());
        SetId(self.all.len() as u32 - 1)
    }

    pub(crate) fn at(&mut self, set: SetId) -> &mut Set {
        &mut self.all[set.0 as usize]
    }

    pub fn name_sprite(&mut self, set: SetId, kind: usize, old_name: &str, name: &str) {
        self.at(set).kind = Some(kind);
        if self.by_name.get(old_name) == Some(&set) {
            self.by_name.remove(old_name);
        }
        self.by_name.insert(name.into(), set);
    }

    pub fn oldest_spawned(&mut self, set: SetId, table: &Table) -> Option<ActorKey> {
        let set = self.at(set);
        let is_spawned =
            |(_, key): &(u64, ActorKey)| is_present(table, *key) && table.actors[*key].origin == Origin::Spawned;
        set.oldest += set.members[set.oldest..].iter().position(is_spawned)?;
        Some(set.members[set.oldest].1)
    }

    pub fn compact(&mut self, table: &Table) {
        for set in self.all.iter_mut().filter(|set| set.members.len() > set.count + set.count / 4 + 4) {
            set.members.retain(|(_, key)| is_present(table, *key));
            set.oldest = 0;
        }
    }

    pub(crate) fn insert(&mut self, set: SetId, member: (u64, ActorKey)) {
        let set = self.at(set);
        set.count += 1;
        if set.members.last().is_none_or(|last| *last < member) {
            crate::growth::push(&mut set.members, member);
        } else if let Err(index) = set.members.binary_search(&member) {
            set.members.insert(index, member);
        }
    }

    pub(crate) fn discount(&mut self, set: SetId, key: ActorKey) {
        let set = self.at(set);
        set.count -= 1;
        if let Some(grid) = &mut set.grid {
            grid.remove(key);
        }
    }
}
