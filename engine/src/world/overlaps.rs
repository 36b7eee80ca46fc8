//! Which boxes overlap: right now, or anywhere along the paths of a tick.

use std::cmp::Ordering;

use rustc_hash::FxHashSet;

use crate::geometry::EPSILON;
use crate::ids::{BODIES, SLEEPERS};
use crate::overlaps::{Contact, Mover, Room, Watch, Watched};
use crate::pairing::Ration;
use crate::track::{Track, first_overlap};
use crate::{Actor, ActorKey, Rect, SetId, Side, Solidity, Tile, Vec2, World};

impl World {
    fn track<'a>(&self, actor: &'a Actor) -> Track<'a> {
        let legs = if actor.path.round == self.overlaps.round { &actor.path.legs[..] } else { &[] };
        Track { end: actor.hitbox(), position: actor.position, legs }
    }

    pub fn is_overlapping(&mut self, key: ActorKey, set: SetId) -> bool {
        let hitbox = self.hitbox(key);
        self.shape_grounds();
        self.index(set);
        let overlaps = |other: ActorKey| other != key && self[other].collides() && self[other].overlaps(&self[key]);
        !self[key].pinned && !self[key].template && self.any_near(set, hitbox, overlaps)
    }

    pub fn is_overlapping_tile(&mut self, key: ActorKey, name: &str) -> bool {
        let hitbox = self.hitbox(key);
        let level = self.level.as_ref().filter(|_| self[key].collides());
        level.is_some_and(|level| {
            level.tiles_in(hitbox).any(|(cell, tile)| *tile.name == *name && tile.overlaps(cell, hitbox))
        })
    }

    /// Starts keeping paths, which only overlap hats need.
    pub fn keep_paths(&mut self) {
        self.overlaps.round = self.overlaps.round.max(1);
    }

    /// Fills `contacts` with this tick's firings, in order of contact. Those of one pair are next to each other.
    /// Returns the tag of each watch whose crowd was so thick that some pairs were left out.
    pub fn collect_contacts(&mut self, contacts: &mut Vec<Contact>) -> Vec<u32> {
        let mut crowded = Vec::new();
        contacts.clear();
        self.lead_all();
        self.shape_grounds();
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
                        let mut ration = Ration::new(watchers.1.len(), self.count(*set));
                        let visit = |a: &Mover, b: &Mover| firing.with_actor(a, b, *set);
                        room.pairing.pairs(&watchers.1, targets, |mover| mover.reach, &mut ration, visit);
                        if self.count(*set) > targets.len() && self.count(SLEEPERS) > 0 {
                            firing.with_sleepers(&watchers.1, *set, &mut ration);
                        }
                        crowded.extend(ration.has_run_out.then_some(watch.tag));
                    }
                }
            }
        }
        std::mem::swap(&mut self.overlaps.ongoing, &mut room.ongoing);
        self.overlaps.room = room;
        self.overlaps.end_round();
        contacts.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then((a.pair, a.order).cmp(&(b.pair, b.order))));
        crowded
    }

    /// Where an actor stood as the round began.
    fn start_of(&self, actor: &Actor) -> Vec2 {
        if actor.path.round == self.overlaps.round { actor.path.start } else { actor.position }
    }

    fn has_only_slid(&self, actor: &Actor) -> bool {
        actor.sets.contains(&BODIES) && (actor.path.round != self.overlaps.round || !actor.path.ignores_solids)
    }

    /// Whether a solid has held a body off all through the round. The straight line of a slide may still cut its corner.
    fn has_held_off(&self, solid: &Actor, body: &Actor) -> bool {
        let [solid_box, body_box] = [solid, body].map(|actor| actor.hitbox_at(self.start_of(actor)));
        let is_barrier = match solid.body.solidity {
            Solidity::Solid => !solid_box.overlaps(body_box),
            Solidity::OneWay => body_box.min.y >= solid_box.max.y - EPSILON,
            Solidity::Passable | Solidity::SlopeUp | Solidity::SlopeDown | Solidity::Drawn => false,
        };
        is_barrier && self.has_only_slid(body) && body.is_stopped_by(solid)
    }

    /// Whether one that only jumped kept its distance from one that travelled, as a follower does.
    fn has_kept_away(&self, jumper: &Actor, traveller: &Actor) -> bool {
        let (jump, track, other) =
            ([[self.start_of(jumper), jumper.position]], self.track(jumper), self.track(traveller));
        // A new actor's jump only sets it up.
        let has_jumped = track.legs.is_empty() && jump[0][0] != jump[0][1] && jumper.born < self.now;
        has_jumped && other.meets(&Track { legs: &jump, ..track }).is_none()
    }

    /// Whether two actors whose paths cross, and that end apart, never overlapped all the same.
    #[cold]
    fn have_kept_apart(&self, a: &Actor, b: &Actor) -> bool {
        self.has_held_off(a, b) || self.has_held_off(b, a) || self.has_kept_away(a, b) || self.has_kept_away(b, a)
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
        let ends_overlap = watcher.end.overlaps(other.end);
        if !world.drawn_solids.is_empty() {
            let [a, b] = [watcher, other].map(|mover| &world[mover.key]);
            if (a.body.ground.is_some() || b.body.ground.is_some()) && !a.overlaps(b) {
                return;
            }
        }
        if !ends_overlap && world.have_kept_apart(&world[watcher.key], &world[other.key]) {
            return;
        }
        if self.watch.repeats || !world.overlaps.ongoing.contains(&pair) {
            // An overlap that begins during a pause stays new until the pause ends.
            if world.is_frozen(watcher.key) {
                return;
            }
            self.fire(watcher, Some(other), met);
        }
        if !self.watch.repeats && ends_overlap {
            self.ongoing.insert(pair);
        }
    }

    /// Sleepers stay in their own grid, so that they cost nothing until someone comes near.
    fn with_sleepers(&mut self, watchers: &[Mover], set: SetId, ration: &mut Ration) {
        let world = self.world;
        for watcher in watchers {
            ration.next_watcher();
            world.any_near(SLEEPERS, watcher.reach, |sleeper| {
                let is_watched = world[sleeper].sets.contains(&set);
                let is_allowed = ration.spend(is_watched);
                if is_allowed && is_watched {
                    self.with_actor(watcher, &world.mover(sleeper), set);
                }
                !is_allowed
            });
        }
    }

    fn with_tiles(&mut self, watcher: &Mover, name: &str) {
        let (world, actor) = (self.world, &self.world[watcher.key]);
        let Some(level) = world.level.as_ref().filter(|_| !world.is_frozen(watcher.key)) else { return };
        let track = world.track(actor);
        let was_held_off = |cell: Rect, tile: &Tile| {
            (tile.solidity.is_slope() || (tile.solidity == Solidity::Solid && world.has_only_slid(actor)))
                && !tile.overlaps(cell, actor.hitbox_at(world.start_of(actor)))
                && !tile.overlaps(cell, watcher.end)
        };
        for leg in 0..track.leg_count() {
            let (from, to) = (track.at(leg, 0.0), track.at(leg, 1.0));
            let cells =
                level.tiles_in(from.union(to)).filter(|(cell, tile)| *tile.name == *name && !was_held_off(*cell, tile));
            let meetings = cells.filter_map(|(cell, _)| first_overlap(from, to.min - from.min, cell));
            if let Some((share, side)) = meetings.min_by(|a, b| a.0.total_cmp(&b.0)) {
                return self.fire(watcher, None, ((leg as f64 + share) / track.leg_count() as f64, side));
            }
        }
    }
}
