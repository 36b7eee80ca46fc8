//! The drawing order: a linked list, so that cloning stays cheap, with ranks that sort the same way.

use crate::{ActorKey, World};

/// How far an actor's rank is from that of the one behind it, at the front and elsewhere, while there is room.
const GAP: u64 = 1 << 40;
const STEP: u64 = 1 << 20;
/// A span of ranks that is twice as long may hold this many times the actors before it counts as crowded.
const GROWTH: f64 = 1.3;

impl World {
    /// Every live actor from the front one to the stage.
    #[inline]
    pub fn front_to_back(&self) -> impl Iterator<Item = ActorKey> {
        std::iter::successors(self.layers.front, |key| self.table.behind(*key))
    }

    /// Higher is in front.
    #[inline]
    pub fn rank(&self, key: ActorKey) -> u64 {
        self.table.links[key].rank
    }

    /// Puts an unlinked actor directly behind `other`, or in front of all.
    pub(crate) fn link_behind(&mut self, key: ActorKey, other: Option<ActorKey>) {
        let behind = other.map_or(self.layers.front, |other| self.table.behind(other));
        let low = behind.map_or(0, |behind| self.rank(behind));
        let high = other.map_or(u64::MAX, |other| self.rank(other));
        let rank = low + ((high - low) / 2).min(if other.is_some() { STEP } else { GAP });
        self.table.links[key].rank = rank;
        self.table.link(behind, Some(key));
        self.link(Some(key), other);
        if rank == low {
            self.spread_ranks_around(key);
        }
    }

    /// Finds the shortest span of ranks around an actor that is not crowded, and spaces its actors evenly. Over many
    /// insertions, in any order, each costs time that grows only with the logarithm of the number of actors.
    fn spread_ranks_around(&mut self, key: ActorKey) {
        let (mut back, mut front, mut count, mut room) = (key, key, 1u64, 1.0);
        let mut span = 0..=u64::MAX;
        for bits in 1..=u64::BITS {
            let mask = u64::MAX >> (u64::BITS - bits);
            span = self.rank(key) & !mask..=self.rank(key) | mask;
            while let Some(behind) = self.table.behind(back).filter(|behind| span.contains(&self.rank(*behind))) {
                back = behind;
                count += 1;
            }
            while let Some(ahead) = self.table.in_front(front).filter(|ahead| span.contains(&self.rank(*ahead))) {
                front = ahead;
                count += 1;
            }
            room *= GROWTH;
            if count as f64 <= room {
                break;
            }
        }
        let step = (span.end() - span.start()) / (count + 1);
        for place in 1..=count {
            self.table.links[back].rank = span.start() + place * step;
            back = self.table.in_front(back).unwrap_or(back);
        }
    }

    pub(crate) fn unlink(&mut self, key: ActorKey) {
        self.link(self.table.behind(key), self.table.in_front(key));
    }

    fn link(&mut self, behind: Option<ActorKey>, in_front: Option<ActorKey>) {
        self.table.link(behind, in_front);
        if in_front.is_none() {
            self.layers.front = behind;
        }
    }

    /// Moves past this many actors towards the front, or the back if negative. The stage stays at the back.
    pub fn change_layer(&mut self, key: ActorKey, steps: f64) {
        let stage = self.stage();
        if key == stage || !self[key].alive {
            return;
        }
        let mut other = self.table.in_front(key);
        self.unlink(key);
        if steps.abs() >= self.table.len() as f64 {
            other = self.table.in_front(stage).filter(|_| steps < 0.0);
        } else if steps > 0.0 {
            other = std::iter::successors(other, |other| self.table.in_front(*other)).nth(steps as usize);
        } else {
            for _ in 0..(-steps).ceil() as usize {
                match other.map_or(self.layers.front, |other| self.table.behind(other)) {
                    Some(behind) if behind != stage => other = Some(behind),
                    _ => break,
                }
            }
        }
        self.link_behind(key, other);
    }
}
