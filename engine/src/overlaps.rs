//! Which boxes overlap: right now, or anywhere along the paths of a tick.

use std::rc::Rc;

use rustc_hash::FxHashSet;

use crate::geometry::EPSILON;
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
    spare: FxHashSet<(u64, u64, SetId)>,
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

/// A box and the legs of its path. Each takes an equal share of the tick, and a teleport leaves a gap between two.
#[derive(Clone, Copy)]
struct Track<'a> {
    end: Rect,
    position: Vec2,
    legs: &'a [[Vec2; 2]],
}

impl Track<'_> {
    /// Standing where it ended counts as a leg, unless the last one brought it there.
    #[inline]
    fn leg_count(&self) -> usize {
        self.legs.len() + usize::from(self.legs.last().is_none_or(|[_, end]| *end != self.position))
    }

    /// The box at a share of one leg.
    #[inline]
    fn at(&self, leg: usize, share: f64) -> Rect {
        self.legs.get(leg).map_or(self.end, |[from, to]| self.end.moved(from.lerp(*to, share) - self.position))
    }

    #[inline]
    fn reach(&self) -> Rect {
        self.legs
            .as_flattened()
            .iter()
            .fold(self.end, |reach, point| reach.union(self.end.moved(*point - self.position)))
    }

    /// When it first overlaps `other`, and on which of its sides.
    fn meets(&self, other: &Track<'_>) -> Option<(f64, Side)> {
        let (tracks, counts) = ([self, other], [self.leg_count() as f64, other.leg_count() as f64]);
        let (mut legs, mut start) = ([0, 0], 0.0);
        while start < 1.0 {
            let ends = [0, 1].map(|track| (legs[track] + 1) as f64 / counts[track]);
            let end = ends[0].min(ends[1]);
            let boxes = |time: f64| {
                [0, 1].map(|track| tracks[track].at(legs[track], time * counts[track] - legs[track] as f64))
            };
            let ([a, b], [a_later, b_later]) = (boxes(start), boxes(end));
            if let Some((share, side)) = first_overlap(a, (a_later.min - a.min) - (b_later.min - b.min), b) {
                return Some((start + (end - start) * share, side));
            }
            (legs, start) = ([0, 1].map(|track| legs[track] + usize::from(ends[track] == end)), end);
        }
        None
    }
}

/// The share of `motion` after which `moving` first overlaps `still`, and on which of its sides.
fn first_overlap(moving: Rect, motion: Vec2, still: Rect) -> Option<(f64, Side)> {
    if moving.overlaps(still) {
        let depth = |axis: usize| (moving.max[axis] - still.min[axis]).min(still.max[axis] - moving.min[axis]);
        let axis = usize::from(depth(1) <= depth(0));
        return Some((0.0, Side::of(axis, still.center()[axis] > moving.center()[axis])));
    }
    let (mut enter, mut leave, mut side) = (f64::NEG_INFINITY, 1.0f64, Side::Below);
    for axis in [0, 1] {
        if motion[axis] == 0.0 {
            if !moving.overlaps_on(axis, still) {
                return None;
            }
            continue;
        }
        let near = (still.min[axis] - moving.max[axis] + EPSILON) / motion[axis];
        let far = (still.max[axis] - moving.min[axis] - EPSILON) / motion[axis];
        let (first, last) = if motion[axis] > 0.0 { (near, far) } else { (far, near) };
        if first >= enter {
            (enter, side) = (first, Side::of(axis, motion[axis] > 0.0));
        }
        leave = leave.min(last);
    }
    (enter < leave && leave > 0.0).then_some((enter.max(0.0), side))
}

impl World {
    fn track<'a>(&self, actor: &'a Actor) -> Track<'a> {
        let legs = if actor.path_round == self.overlaps.round { &actor.path[..] } else { &[] };
        Track { end: actor.hitbox(), position: actor.position, legs }
    }

    /// The box that holds an actor's hitbox all along this tick's path.
    #[inline(always)]
    pub(crate) fn reach(&mut self, key: ActorKey) -> Rect {
        self.hitbox(key);
        self.track(&self[key]).reach()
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
        let mut ongoing = std::mem::take(&mut self.overlaps.spare);
        ongoing.clear();
        for kind in 0..self.kinds.len() {
            for watch in self.kinds[kind].watches.clone().iter() {
                if let Watched::Actors(set) = watch.watched {
                    self.index(set);
                }
            }
        }
        for index in 0..self.awake.len() {
            let key = self.awake[index].1;
            if !self.kinds[self[key].kind].watches.is_empty() && self[key].collides() && !self[key].asleep {
                self.hitbox(key);
                self.contacts_of(key, contacts, &mut ongoing);
            }
        }
        self.overlaps.spare = std::mem::replace(&mut self.overlaps.ongoing, ongoing);
        self.overlaps.end_round();
        contacts.sort_unstable_by(|a, b| a.time.total_cmp(&b.time).then((a.pair, a.order).cmp(&(b.pair, b.order))));
    }

    fn contacts_of(&self, key: ActorKey, contacts: &mut Vec<Contact>, ongoing: &mut FxHashSet<(u64, u64, SetId)>) {
        let (actor, frozen) = (&self[key], self.is_frozen(key));
        let track = self.track(actor);
        let reach = track.reach();
        for (index, watch) in self.kinds[actor.kind].watches.iter().enumerate() {
            let mut fire = |(time, side): (f64, Side), other: Option<ActorKey>, id: u64| {
                let (pair, order) = ((actor.id.min(id), actor.id.max(id)), (actor.id, index as u32));
                contacts.extend((!frozen).then_some(Contact {
                    time,
                    pair,
                    actor: key,
                    other,
                    side,
                    tag: watch.tag,
                    order,
                }));
            };
            match &watch.watched {
                Watched::Actors(set) => self.near(*set, reach, |other_key| {
                    if other_key == key || !self[other_key].collides() {
                        return;
                    }
                    let other = &self[other_key];
                    // Both sides work it out in the same order, so they agree on the time to the last digit.
                    let (theirs, pair) = (self.track(other), (actor.id, other.id, *set));
                    let met = if actor.id < other.id {
                        track.meets(&theirs)
                    } else {
                        theirs.meets(&track).map(|(time, side)| (time, side.opposite()))
                    };
                    let Some(met) = met else { return };
                    let is_new = watch.repeats || !self.overlaps.ongoing.contains(&pair);
                    if is_new {
                        fire(met, Some(other_key), other.id);
                    }
                    // An overlap that begins during a pause stays new until the pause ends.
                    if !(watch.repeats || (frozen && is_new)) && track.end.overlaps(theirs.end) {
                        ongoing.insert(pair);
                    }
                }),
                Watched::Tile(name) => {
                    let cells = self
                        .level
                        .iter()
                        .flat_map(|level| level.tiles_in(reach))
                        .filter(|(_, tile)| tile.name == *name);
                    let met = cells.filter_map(|(end, _)| track.meets(&Track { end, position: Vec2::ZERO, legs: &[] }));
                    met.min_by(|a, b| a.0.total_cmp(&b.0)).into_iter().for_each(|met| fire(met, None, 0));
                }
            }
        }
    }
}
