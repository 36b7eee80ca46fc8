//! Starting a level, and asking about its tiles.

use rustc_hash::FxHashSet;

use crate::level::{Level, Tile};
use crate::{ActorKey, AudioCommand, Vec2, World};

impl World {
    pub fn level(&self) -> Option<&Level> {
        self.level.as_ref()
    }

    pub fn level_mut(&mut self) -> Option<&mut Level> {
        self.map_changes += 1;
        self.level.as_mut()
    }

    /// How many levels have been started.
    pub fn level_starts(&self) -> u64 {
        self.level_starts
    }

    pub fn tile_at(&self, point: Vec2) -> Option<&Tile> {
        let level = self.level.as_ref()?;
        level.locate(point).and_then(|(column, row)| level.tile(level.number_at(column, row)))
    }

    /// Lays a level's tiles, and lets go of art and sound. It removes every unpinned spawned actor, but for a
    /// `traveller` and what is attached to that.
    pub fn start_level(&mut self, level: Level, traveller: Option<ActorKey>) {
        let spared: FxHashSet<ActorKey> = traveller.into_iter().flat_map(|key| self.train(key)).collect();
        if let Some(traveller) = traveller {
            self.detach(traveller);
            self.table.bodies[traveller].forget_contacts();
        }
        self.particles = Default::default();
        let leaving = self
            .front_to_back()
            .filter(|key| self[*key].origin == crate::Origin::Spawned && !self[*key].pinned && !spared.contains(key));
        leaving.collect::<Vec<_>>().into_iter().for_each(|key| self.remove(key));
        for kind in self.kinds.iter().filter(|kind| self.count(kind.set) == 0) {
            kind.costumes.iter().for_each(|costume| costume.art.release());
        }
        self.kinds.iter().for_each(|kind| self.table.bodies[kind.original].forget_contacts());
        self.audio.push(AudioCommand::Release);
        self.level = Some(level);
        self.level_starts += 1;
        self.map_changes += 1;
        self.overlaps.end_round();
        self.camera.snap();
    }
}
