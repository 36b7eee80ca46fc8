//! Which boxes overlap: right now, or anywhere along the paths of a tick.

use std::cmp::Ordering;
use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::pairing::Pairing;
use crate::sets::SLEEPERS;
use crate::track::{Track, first_overlap};
use crate::{Actor, ActorKey, Rect, SetId, Side, Vec2, World};

/// An overlap hat of a sprite.
#[derive(Clone, Debug)]
pub struct Watch {
    pub watched: Watched,
    /// Whether it fires on every tick of an overlap, or only on the first.
    pub repeats: bool,
    /// The caller's own number for it.
    pub tag: u32,
}

#[derive(Clone, Debug)]
pub enum Watched {
    Actors(SetId),
    Tile(Rc<str>),
}

/// One firing of a watch.
#[derive(Clone, Copy, Debug)]
pub struct Contact {
    /// When in the tick they met, from 0 to 1.
    time: f64,
    /// The ids of both, lowest first. A tile's is 0.
    pub pair: (u64, u64),
    pub actor: ActorKey,
    pub other: Option<ActorKey>,
    /// On which side of `actor` they met.
    pub side: Side,
    pub tag: u32,
    order: (u64, u32),
}

#[derive(Clone, Default)]
pub(crate) struct Overlaps {
    /// Paths belong to a round, and a collection ends it. At 0 no paths are kept.
    pub round: u64,
    /// The watcher's id, the other's and the watched set, for each pair that overlapped as the last round ended.
    ongoing: FxHashSet<(u64, u64, SetId)>,
    room: Room,
}

impl Overlaps {
    /// Drops every path so far.
    pub fn end_round(&mut self) {
        self.round += u64::from(self.round > 0);
    }

    pub fn forget(&mut self) {
        self.ongoing.clear();
    }
}

impl World {
    fn track<'a>(&self, actor: &'a Actor) -> Track<'a> {
        let legs = if actor.path_round == self.overlaps.round { &actor.path[..] } else { &[] };
        Track { end: actor.hitbox(), position: actor.position, legs }
    }

    pub fn is_overlapping(&mut self, key: ActorKey, set: SetId) -> bool {
        let (hitbox, mut found) = (self.hitbox(key), false);
        self.index(set);
        self.near(set, hitbox, |other| {
            found |= other != key && self[other].collides() && self[other].hitbox().overlaps(hitbox)
        });
        found && !self[key].pinned && !self[key].template
    }

    pub fn is_overlapping_tile(&mut self, key: ActorKey, name: &str) -> bool {
        let hitbox = self.hitbox(key);
        let level = self.level.as_ref().filter(|_| self[key].collides());
        level.is_some_and(|level| {
            level.tiles_in(hitbox).any(|(cell, tile)| *tile.name == *name && cell.overlaps(hitbox))
        })
    }

    /// Starts keeping paths, which only overlap hats need.
    pub fn keep_paths(&mut self) {
        self.overlaps.round = self.overlaps.round.max(1);
    }

    /// Fills `contacts` with this tick's firings, in order of contact. Those of one pair are next to each other.
    pub fn collect_contacts(&mut self, contacts: &mut Vec<Contact>) {
        contacts.clear();
        let mut room = std::mem::take(&mut self.overlaps.room);
        room.ongoing.clear();
        self.sort_into_sets(&mut room);
        for kind in &self.kinds {
            let Some(watchers) = room.sets.iter().find(|(set, movers)| *set == kind.set && !movers.is_empty()) else {
                continue;
            };
            for (index, watch) in kind.watches.iter().enumerate() {
                let mut firing =
                    Firing { world: self, watch, index: index as u32, contacts, ongoing: &mut room.ongoing };
                match &watch.watched {
                    Watched::Tile(name) => watchers.1.iter().for_each(|watcher| firing.with_tiles(watcher, name)),
                    Watched::Actors(set) => {
                        let targets = room.sets.iter().find(|other| other.0 == *set).map_or(&[][..], |other| &other.1);
                        room.pairing.pairs(
                            &watchers.1,
                            targets,
                            |mover| mover.reach,
                            |a, b| firing.with_actor(a, b, *set),
                        );
                        if self.count(*set) > targets.len() {
                            firing.with_sleepers(&watchers.1, *set);
                        }
                    }
                }
            }
        }
        std::mem::swap(&mut self.overlaps.ongoing, &mut room.ongoing);
        self.overlaps.room = room;
        self.overlaps.end_round();
        contacts.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then((a.pair, a.order).cmp(&(b.pair, b.order))));
    }

    /// Lists the awake actors of every set that watches or is watched.
    fn sort_into_sets(&mut self, room: &mut Room) {
        room.sets.iter_mut().for_each(|(_, movers)| movers.clear());
        for kind in self.kinds.iter().filter(|kind| !kind.watches.is_empty()) {
            let watched = kind
                .watches
                .iter()
                .filter_map(|watch| if let Watched::Actors(set) = watch.watched { Some(set) } else { None });
            for set in watched.chain([kind.set]) {
                if room.sets.iter().all(|known| known.0 != set) {
                    room.sets.push((set, Vec::new()));
                }
            }
        }
        for index in 0..self.awake.len() {
            let key = self.awake[index].1;
            for (set, movers) in &mut room.sets {
                if self[key].sets.contains(set) && self[key].collides() && !self[key].asleep {
                    self.hitbox(key);
                    movers.push(self.mover(key));
                }
            }
        }
        if self.count(SLEEPERS) > 0 {
            self.index(SLEEPERS);
        }
    }

    #[inline(always)]
    fn mover(&self, key: ActorKey) -> Mover {
        let (actor, track) = (&self[key], self.track(&self[key]));
        let step = match *track.legs {
            [] => Some(Vec2::ZERO),
            [[from, to]] if to == track.position => Some(to - from),
            _ => None,
        };
        Mover { key, id: actor.id, end: track.end, reach: track.reach(), step }
    }
}

/// What pairing needs of an actor, side by side in memory with the others.
#[derive(Clone, Copy)]
struct Mover {
    key: ActorKey,
    id: u64,
    end: Rect,
    reach: Rect,
    /// Its motion in this tick, if that was one straight line.
    step: Option<Vec2>,
}

/// Memory that each collection reuses.
#[derive(Clone, Default)]
struct Room {
    sets: Vec<(SetId, Vec<Mover>)>,
    pairing: Pairing,
    ongoing: FxHashSet<(u64, u64, SetId)>,
}

/// Tests one watch, and notes its contacts.
struct Firing<'a> {
    world: &'a World,
    watch: &'a Watch,
    index: u32,
    contacts: &'a mut Vec<Contact>,
    ongoing: &'a mut FxHashSet<(u64, u64, SetId)>,
}

impl Firing<'_> {
    fn fire(&mut self, watcher: &Mover, other: Option<&Mover>, (time, side): (f64, Side)) {
        let id = other.map_or(0, |other| other.id);
        let (pair, order, other) =
            ((watcher.id.min(id), watcher.id.max(id)), (watcher.id, self.index), other.map(|other| other.key));
        self.contacts.push(Contact { time, pair, actor: watcher.key, other, side, tag: self.watch.tag, order });
    }

    #[inline]
    fn with_actor(&mut self, watcher: &Mover, other: &Mover, set: SetId) {
        let (world, pair) = (self.world, (watcher.id, other.id, set));
        let meet = |a: &Mover, b: &Mover| match a.step.zip(b.step) {
            Some((a_step, b_step)) => {
                first_overlap(a.end.moved(a_step * -1.0), a_step - b_step, b.end.moved(b_step * -1.0))
            }
            None => world.track(&world[a.key]).meets(&world.track(&world[b.key])),
        };
        // Both sides work it out in the same order, so they agree on the time to the last digit.
        let met = match watcher.id.cmp(&other.id) {
            Ordering::Less => meet(watcher, other),
            Ordering::Greater => meet(other, watcher).map(|(time, side)| (time, side.opposite())),
            Ordering::Equal => None,
        };
        let Some(met) = met else { return };
        if self.watch.repeats || !world.overlaps.ongoing.contains(&pair) {
            // An overlap that begins during a pause stays new until the pause ends.
            if world.is_frozen(watcher.key) {
                return;
            }
            self.fire(watcher, Some(other), met);
        }
        if !self.watch.repeats && watcher.end.overlaps(other.end) {
            self.ongoing.insert(pair);
        }
    }

    /// Sleepers stay in their own grid, so that they cost nothing until someone comes near.
    fn with_sleepers(&mut self, watchers: &[Mover], set: SetId) {
        let world = self.world;
        for watcher in watchers.iter().take_while(|_| world.count(SLEEPERS) > 0) {
            world.near(SLEEPERS, watcher.reach, |sleeper| {
                if world[sleeper].sets.contains(&set) {
                    self.with_actor(watcher, &world.mover(sleeper), set);
                }
            });
        }
    }

    fn with_tiles(&mut self, watcher: &Mover, name: &str) {
        let (world, track) = (self.world, self.world.track(&self.world[watcher.key]));
        let cells =
            world.level.iter().flat_map(|level| level.tiles_in(watcher.reach)).filter(|(_, tile)| *tile.name == *name);
        let met = cells
            .filter_map(|(end, _)| track.meets(&Track { end, position: Vec2::ZERO, legs: &[] }))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        met.filter(|_| !world.is_frozen(watcher.key)).into_iter().for_each(|met| self.fire(watcher, None, met));
    }
}
