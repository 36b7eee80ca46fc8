//! Which boxes overlap: right now, or anywhere along the paths of a tick.

use rustc_hash::FxHashMap;

use crate::geometry::EPSILON;
use crate::ids::{BODIES, SLEEPERS, SOLIDS};
use crate::overlaps::{Contact, Crowd, Mover, Ongoing, Pair, Room, Watch, Watched};
use crate::pairing::Ration;
use crate::prefetch::prefetch;
use crate::small_rect::SmallRect;
use crate::track::{Track, first_overlap};
use crate::{ActorKey, Rect, SetId, Side, Solidity, Tile, World};

impl World {
    #[inline(always)]
    fn track(&self, key: ActorKey) -> Track<'_> {
        let place = &self.table.places[key];
        let legs = place.path.legs(self.overlaps.round, &self.overlaps.bends);
        Track { end: self.present_box(key), position: place.position, legs }
    }

    pub fn is_overlapping(&mut self, key: ActorKey, set: SetId) -> bool {
        let hitbox = self.hitbox(key);
        self.shape_grounds();
        self.index(set);
        let overlaps = |other: ActorKey| other != key && self[other].collides() && self.overlap(other, key);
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
        self.sort_into_sets(&mut room);
        let mut ongoing = std::mem::take(&mut self.overlaps.ongoing);
        room.were_ongoing.clear();
        for (pair, sides) in ongoing.drain(..) {
            let known = room.were_ongoing.entry(pair).or_default();
            *known = [known[0] | sides[0], known[1] | sides[1]];
        }
        for kind in &self.kinds {
            let crowd_of = |set: SetId| room.sets.iter().find(|known| known.0 == set).map(|known| &known.1);
            let Some(watchers) = crowd_of(kind.set).filter(|crowd| !crowd.keys.is_empty()) else { continue };
            for (index, watch) in kind.watches.iter().enumerate() {
                let mut firing = Firing {
                    world: self,
                    watch,
                    index: u16::try_from(index).unwrap_or(u16::MAX),
                    contacts,
                    ongoing: &mut ongoing,
                    were_ongoing: &room.were_ongoing,
                };
                match &watch.watched {
                    Watched::Tile(name) => watchers.keys.iter().for_each(|watcher| firing.with_tiles(*watcher, name)),
                    Watched::Actors(set) => {
                        let Some(targets) = crowd_of(*set) else { continue };
                        let mut ration = Ration::new(watchers.keys.len(), self.count(*set));
                        let two = |this: usize, that: usize| [watchers.member(this), targets.member(that)];
                        room.pairing.pairs(
                            &watchers.reaches,
                            &targets.reaches,
                            &mut ration,
                            |this, that| two(this, that).into_iter().for_each(|(_, mover)| prefetch(mover)),
                            |this, that, is_mutual| firing.with_actor(two(this, that), *set, is_mutual),
                        );
                        if self.count(*set) > targets.keys.len() && self.count(SLEEPERS) > 0 {
                            firing.with_sleepers(watchers, *set, &mut ration);
                        }
                        crowded.extend(ration.has_run_out.then_some(watch.tag));
                    }
                }
            }
        }
        self.overlaps.ongoing = ongoing;
        self.overlaps.room = room;
        self.overlaps.end_round();
        contacts.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then((a.pair, a.order).cmp(&(b.pair, b.order))));
        crowded
    }

    /// An actor's hitbox as the round began.
    fn first_box(&self, key: ActorKey) -> Rect {
        self.table.hitboxes[key].at(self.table.places[key].start_of(self.overlaps.round))
    }

    fn has_only_slid(&self, key: ActorKey) -> bool {
        let path = &self.table.places[key].path;
        self[key].sets.contains(&BODIES) && (path.round != self.overlaps.round || !path.ignores_solids)
    }

    /// Whether a solid has held a body off all through the round. The straight line of a slide may still cut its corner.
    fn has_held_off(&self, solid: ActorKey, body: ActorKey) -> bool {
        let is_barrier = match self.body(solid).solidity {
            Solidity::Solid => !self.first_box(solid).overlaps(self.first_box(body)),
            Solidity::OneWay => self.first_box(body).min.y >= self.first_box(solid).max.y - EPSILON,
            Solidity::Passable | Solidity::SlopeUp | Solidity::SlopeDown | Solidity::Drawn => false,
        };
        is_barrier && self.has_only_slid(body) && self[body].is_stopped_by(&self[solid])
    }

    /// Whether one that only jumped kept its distance from one that travelled, as a follower does.
    fn has_kept_away(&self, jumper: ActorKey, traveller: ActorKey) -> bool {
        let (place, track) = (&self.table.places[jumper], self.track(jumper));
        let jump = [place.start_of(self.overlaps.round), place.position];
        // A new actor's jump only sets it up.
        let has_jumped = track.legs.is_empty() && jump[0] != jump[1] && self[jumper].id < self.first_new_id;
        has_jumped && self.track(traveller).meets(&Track { legs: &[jump], ..track }).is_none()
    }

    /// Whether two actors whose paths cross, and that end apart, never overlapped all the same.
    #[cold]
    fn have_kept_apart(&self, a: ActorKey, b: ActorKey) -> bool {
        self.has_held_off(a, b) || self.has_held_off(b, a) || self.has_kept_away(a, b) || self.has_kept_away(b, a)
    }

    /// Lists the awake actors of every set that watches or is watched.
    fn sort_into_sets(&mut self, room: &mut Room) {
        for kind in self.kinds.iter().filter(|kind| !kind.watches.is_empty()) {
            let watched = kind
                .watches
                .iter()
                .filter_map(|watch| if let Watched::Actors(set) = watch.watched { Some(set) } else { None });
            for set in watched.chain([kind.set]) {
                if room.sets.iter().all(|known| known.0 != set) {
                    room.sets.push((set, Crowd::default()));
                }
            }
        }
        for (set, crowd) in &mut room.sets {
            crowd.clear(self.count(*set).min(self.awake.len()));
            if self.count(*set) > 0 {
                self.list_crowd(*set, crowd);
            }
        }
        if self.count(SLEEPERS) > 0 {
            self.index(SLEEPERS);
        }
    }

    #[inline(never)]
    fn list_crowd(&mut self, set: SetId, crowd: &mut Crowd) {
        let kind = self.kind_of(set);
        for index in 0..self.awake.len() {
            let key = self.awake[index];
            let is_member = match kind {
                Some(kind) => self.table.kind(key) == kind,
                None => self[key].sets.contains(&set),
            };
            if is_member && self[key].collides() && !self[key].asleep {
                self.hitbox(key);
                let (mover, reach) = (self.mover(key), self.track(key).reach());
                crowd.keys.push(key);
                crowd.movers.push(mover);
                crowd.reaches.push(SmallRect::of(reach));
            }
        }
    }

    #[inline(always)]
    fn mover(&self, key: ActorKey) -> Mover {
        let track = self.track(key);
        let has_jumped = track.legs.is_empty() && self.table.places[key].path.round == self.overlaps.round;
        let is_solid = self.count(SOLIDS) > 0 && self.body(key).solidity != Solidity::Passable;
        let step = track.straight_step();
        Mover {
            id: self[key].id,
            end: track.end,
            step: step.unwrap_or_default(),
            is_straight: step.is_some(),
            is_plain: !(is_solid || has_jumped),
        }
    }
}

/// Tests one watch, and notes its contacts.
struct Firing<'a> {
    world: &'a World,
    watch: &'a Watch,
    index: u16,
    contacts: &'a mut Vec<Contact>,
    ongoing: &'a mut Ongoing,
    were_ongoing: &'a FxHashMap<Pair, [bool; 2]>,
}

impl Firing<'_> {
    /// Each is a key and an id.
    fn fire(&mut self, (actor, own): (ActorKey, u64), other: Option<(ActorKey, u64)>, (time, side): (f64, Side)) {
        let id = other.map_or(0, |(_, id)| id);
        let (pair, order, other) = ((own.min(id), own.max(id)), (own > id, self.index), other.map(|(key, _)| key));
        self.contacts.push(Contact { time, pair, actor, other, side, tag: self.watch.tag, order });
    }

    /// The first watches the second. If it `is_mutual`, the second watches the first too.
    #[inline]
    fn with_actor(&mut self, two: [(&ActorKey, &Mover); 2], set: SetId, is_mutual: bool) {
        // Both sides work it out from the lower id, so they agree on the time to the last digit.
        let (world, watcher) = (self.world, usize::from(two[0].1.id > two[1].1.id));
        let two @ [(a_key, a), (b_key, b)] = [two[watcher], two[1 - watcher]];
        let met = if a.is_straight & b.is_straight {
            first_overlap(a.end.moved(a.step * -1.0), a.step - b.step, b.end.moved(b.step * -1.0))
        } else {
            world.track(*a_key).meets(&world.track(*b_key))
        };
        let Some((time, side)) = met.filter(|_| a.id != b.id) else { return };
        let ends_overlap = a.end.overlaps(b.end);
        if !(a.is_plain & b.is_plain) {
            let (first, second) = (*two[watcher].0, *two[1 - watcher].0);
            let is_drawn = world[first].rare.ground.is_some() || world[second].rare.ground.is_some();
            if (is_drawn && !world.overlap(first, second)) || (!ends_overlap && world.have_kept_apart(first, second)) {
                return;
            }
        }
        let pair = (a.id as u32, b.id as u32, set);
        let mut goes_on =
            if self.watch.repeats { [false; 2] } else { self.were_ongoing.get(&pair).copied().unwrap_or_default() };
        // An overlap that begins during a pause stays new until the pause ends.
        for own in 0..2 {
            if !is_mutual && own != watcher {
                goes_on[own] = false;
            } else if !goes_on[own] && !world.is_frozen(*two[own].0) {
                let [me, other] = [own, 1 - own].map(|index| (*two[index].0, two[index].1.id));
                self.fire(me, Some(other), (time, if own == 0 { side } else { side.opposite() }));
                goes_on[own] = true;
            }
        }
        if !self.watch.repeats && ends_overlap {
            self.ongoing.push((pair, goes_on));
        }
    }

    /// Sleepers stay in their own grid, so that they cost nothing until someone comes near.
    fn with_sleepers(&mut self, watchers: &Crowd, set: SetId, ration: &mut Ration) {
        let world = self.world;
        for watcher in watchers.keys.iter().zip(&watchers.movers) {
            ration.next_watcher();
            world.any_near(SLEEPERS, world.track(*watcher.0).reach(), |sleeper| {
                let is_watched = world[sleeper].sets.contains(&set);
                let is_allowed = ration.spend(is_watched);
                if is_allowed && is_watched {
                    self.with_actor([watcher, (&sleeper, &world.mover(sleeper))], set, false);
                }
                !is_allowed
            });
        }
    }

    fn with_tiles(&mut self, watcher: ActorKey, name: &str) {
        let world = self.world;
        let Some(level) = world.level.as_ref().filter(|_| !world.is_frozen(watcher)) else { return };
        let track = world.track(watcher);
        let was_held_off = |cell: Rect, tile: &Tile| {
            (tile.solidity.is_slope() || (tile.solidity == Solidity::Solid && world.has_only_slid(watcher)))
                && !tile.overlaps(cell, world.first_box(watcher))
                && !tile.overlaps(cell, track.end)
        };
        for leg in 0..track.leg_count() {
            let (from, to) = (track.at(leg, 0.0), track.at(leg, 1.0));
            let cells =
                level.tiles_in(from.union(to)).filter(|(cell, tile)| *tile.name == *name && !was_held_off(*cell, tile));
            let meetings = cells.filter_map(|(cell, _)| first_overlap(from, to.min - from.min, cell));
            if let Some((share, side)) = meetings.min_by(|a, b| a.0.total_cmp(&b.0)) {
                return self.fire(
                    (watcher, world[watcher].id),
                    None,
                    ((leg as f64 + share) / track.leg_count() as f64, side),
                );
            }
        }
    }
}
