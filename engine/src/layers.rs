//! The drawing order: a linked list, so that cloning stays cheap, with ranks that sort the same way.

use crate::{ActorKey, World};

/// The space between ranks after renumbering, and how much of it one insertion takes.
const GAP: u64 = 1 << 40;
const STEP: u64 = 1 << 20;

#[derive(Clone, Default)]
pub(crate) struct Layers {
    front: Option<ActorKey>,
}

impl World {
    /// Every live actor from the front one to the stage.
    pub fn front_to_back(&self) -> impl Iterator<Item = ActorKey> {
        std::iter::successors(self.layers.front, |key| self[*key].behind)
    }

    /// Puts an unlinked actor directly behind `other`, or in front of all.
    pub(crate) fn link_behind(&mut self, key: ActorKey, other: Option<ActorKey>) {
        let behind = other.map_or(self.layers.front, |other| self[other].behind);
        let low = behind.map_or(0, |behind| self[behind].rank);
        let high = other.map_or(u64::MAX, |other| self[other].rank);
        let rank = low + ((high - low) / 2).min(if other.is_some() { STEP } else { GAP });
        let actor = &mut self[key];
        (actor.behind, actor.in_front, actor.rank) = (behind, other, rank);
        if let Some(behind) = behind {
            self[behind].in_front = Some(key);
        }
        match other {
            Some(other) => self[other].behind = Some(key),
            None => self.layers.front = Some(key),
        }
        if rank == low {
            self.renumber();
        }
    }

    fn renumber(&mut self) {
        let (mut next, mut rank) = (self.layers.front, (self.actors.len() as u64 + 1) * GAP);
        while let Some(key) = next {
            self[key].rank = rank;
            (next, rank) = (self[key].behind, rank - GAP);
        }
    }

    pub(crate) fn unlink(&mut self, key: ActorKey) {
        let (behind, in_front) = (self[key].behind, self[key].in_front);
        if let Some(behind) = behind {
            self[behind].in_front = in_front;
        }
        match in_front {
            Some(in_front) => self[in_front].behind = behind,
            None => self.layers.front = behind,
        }
    }

    /// Moves past this many actors towards the front, or the back if negative. The stage stays at the back.
    pub fn change_layer(&mut self, key: ActorKey, steps: f64) {
        let stage = self.stage();
        if key == stage || !self[key].alive {
            return;
        }
        let mut other = self[key].in_front;
        self.unlink(key);
        if steps.abs() >= self.actors.len() as f64 {
            other = self[stage].in_front.filter(|_| steps < 0.0);
        } else if steps > 0.0 {
            (0..steps as usize).for_each(|_| other = other.and_then(|other| self[other].in_front));
        } else {
            for _ in 0..(-steps).ceil() as usize {
                let behind = other.map_or(self.layers.front, |other| self[other].behind);
                other = behind.filter(|behind| *behind != stage).or(other);
            }
        }
        self.link_behind(key, other);
    }
}
