//! The world: every actor, and the order of a tick's beginning and end.

mod attachments;
mod audio;
mod bodies;
mod camera;
mod columns;
mod culling;
mod edges;
mod layers;
mod level;
mod looks;
mod map;
mod motion;
mod overlaps;
mod overlay;
mod pause;
mod pen;
mod pools;
mod rays;
mod reset;
mod scene;
mod sensing;
mod sets;
mod slopes;
mod solids;
mod states;
mod steering;
mod timers;

use std::cell::Cell;
use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;

pub use overlay::Overlay;
use rustc_hash::FxHashMap;

use crate::audio::{Music, Voice};
use crate::ids::BODIES;
use crate::overlaps::Overlaps;
use crate::particles::Particles;
use crate::pools::{IDLE_TICKS, Pool};
use crate::sets::Sets;
use crate::table::{Row, Table};
use crate::ways::Ways;
use crate::{
    Actor, ActorKey, AudioCommand, Camera, Costume, Dialogue, Level, Look, Origin, Pen, Physics, SetId, Shared, Sound,
    Vec2, Watch,
};

/// The project's settings that the world needs.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    pub stage: Vec2,
    /// Keeps sprites on the stage and on whole pixels, as Scratch does.
    pub fence: bool,
    /// The most clones and spawned actors alive at once.
    pub actor_limit: usize,
}

/// What all the actors of one sprite share.
#[derive(Clone)]
pub struct Kind {
    pub(crate) name: Rc<str>,
    /// Never empty.
    pub(crate) costumes: Rc<[Costume]>,
    /// The largest scale at which each costume has been needed. Scratch senses an SVG that finely, and no more.
    pub(crate) largest_scales: Vec<Cell<f64>>,
    pub sounds: Rc<[Rc<Sound>]>,
    /// Its overlap hats.
    pub watches: Rc<[Watch]>,
    pub(crate) original: ActorKey,
    pub(crate) set: SetId,
    pub(crate) pool: Pool,
    /// Whether any of its actors has had an off-screen rule or an animation, which each tick ends by following.
    pub(crate) needs_tending: bool,
}

impl Kind {
    pub fn name(&self) -> &Rc<str> {
        &self.name
    }

    pub fn costumes(&self) -> &[Costume] {
        &self.costumes
    }

    pub fn original(&self) -> ActorKey {
        self.original
    }

    pub fn set(&self) -> SetId {
        self.set
    }
}

#[derive(Clone)]
pub struct World {
    pub rules: Rules,
    /// The stage, then the sprites.
    pub kinds: Vec<Kind>,
    pub camera: Camera,
    pub pen: Pen,
    /// The host drains these.
    pub audio: Vec<AudioCommand>,
    pub map_hidden: bool,
    /// The actor that the pointer holds. Scripts cannot move it.
    pub dragged: Option<ActorKey>,
    /// The actor that paused the game.
    pub paused_by: Option<ActorKey>,
    /// The actor whose dialogue pauses the others, and its box.
    pub talker: Option<ActorKey>,
    pub dialogue: Option<Dialogue>,
    /// The sleepers that have woken. Whoever runs their scripts drains these.
    pub woken: Vec<ActorKey>,
    pub(crate) table: Table,
    pub(crate) by_id: FxHashMap<u64, ActorKey>,
    pub(crate) next_id: u64,
    /// The first id that was given out in this tick.
    pub(crate) first_new_id: u64,
    /// Those that were last set, for other actors to share.
    pub(crate) recent_physics: VecDeque<Shared<Physics>>,
    /// Live clones and spawned actors.
    pub(crate) copies: usize,
    /// In id order. Those that were removed or fell asleep stay until the end of the tick.
    pub(crate) awake: Vec<ActorKey>,
    pub(crate) awake_changed: bool,
    pub(crate) removed: Vec<ActorKey>,
    pub(crate) layers: Layers,
    pub(crate) sets: Sets,
    pub(crate) overlaps: Overlaps,
    pub(crate) level: Option<Level>,
    /// Counts level starts, so that holders of art and sound know when to let go.
    pub(crate) level_starts: u64,
    pub(crate) map_changes: u64,
    pub(crate) voices: Vec<Voice>,
    pub(crate) next_voice: u64,
    pub(crate) music: Option<Music>,
    /// These two are in id order, and may hold actors that no longer belong.
    pub(crate) tweening: BTreeSet<(u64, ActorKey)>,
    pub(crate) leaders: BTreeSet<(u64, ActorKey)>,
    /// The actors that are solid as drawn, and the same holds for it.
    pub(crate) drawn_solids: BTreeSet<(u64, ActorKey)>,
    pub(crate) has_drawn_boxes: bool,
    pub(crate) particles: Particles,
    pub(crate) fade: timers::Fade,
    pub(crate) ways: Ways,
    /// Ticks since the world was made.
    pub(crate) now: u64,
    /// `now` at the last reset, and the still ticks since.
    started: u64,
    /// Room for a query's results, kept to spare the allocation.
    pub(crate) found: Vec<ActorKey>,
}

impl World {
    pub fn new(rules: Rules) -> Self {
        Self {
            rules,
            kinds: Vec::new(),
            camera: Camera::default(),
            pen: Pen::default(),
            audio: Vec::new(),
            map_hidden: false,
            dragged: None,
            paused_by: None,
            woken: Vec::new(),
            table: Table::new(),
            by_id: FxHashMap::default(),
            next_id: 1,
            first_new_id: 1,
            recent_physics: VecDeque::new(),
            copies: 0,
            awake: Vec::new(),
            awake_changed: false,
            removed: Vec::new(),
            layers: Layers::default(),
            sets: Sets::new(),
            overlaps: Overlaps::default(),
            level: None,
            level_starts: 0,
            map_changes: 0,
            voices: Vec::new(),
            next_voice: 0,
            music: None,
            talker: None,
            dialogue: None,
            tweening: BTreeSet::new(),
            leaders: BTreeSet::new(),
            drawn_solids: BTreeSet::new(),
            has_drawn_boxes: false,
            particles: Particles::default(),
            fade: Default::default(),
            ways: Ways::default(),
            now: 0,
            started: 0,
            found: Vec::new(),
        }
    }

    /// Adds a sprite with its original, in front of all others. The first is the stage.
    pub fn add_kind(&mut self, name: &str, costumes: Rc<[Costume]>) -> ActorKey {
        assert!(!costumes.is_empty(), "a sprite needs a costume");
        self.has_drawn_boxes |= costumes.iter().any(|costume| costume.hitbox.is_some());
        let (kind, set) = (self.kinds.len(), self.sets.add());
        let sets = [set].into_iter().collect();
        let actor = Actor { kind: kind as u32, sets, visible: true, ..Actor::default() };
        let look = Look { direction: 90.0, size: 100.0, ..Look::default() };
        let original = self.admit(Row { actor, look, ..Row::default() }, None);
        self.kinds.push(Kind {
            name: name.into(),
            largest_scales: vec![Cell::new(0.0); costumes.len()],
            costumes,
            sounds: Rc::new([]),
            watches: Rc::new([]),
            original,
            set,
            pool: Pool::default(),
            needs_tending: false,
        });
        if kind > 0 {
            self.sets.name_sprite(set, kind, name, name);
        }
        original
    }

    /// Gives a sprite a new name and costumes.
    pub fn redefine(&mut self, kind: usize, name: &str, costumes: Rc<[Costume]>) {
        assert!(!costumes.is_empty(), "a sprite needs a costume");
        self.has_drawn_boxes |= costumes.iter().any(|costume| costume.hitbox.is_some());
        if kind > 0 {
            self.sets.name_sprite(self.kinds[kind].set, kind, &self.kinds[kind].name, name);
        }
        for key in self.table.keys().filter(|key| self.table.kind(*key) == kind).collect::<Vec<_>>() {
            let look = &mut self.table.looks[key];
            look.costume = look.costume.min(costumes.len() - 1);
            look.details.animation.take_if(|animation| animation.first.max(animation.last) >= costumes.len());
        }
        self.kinds[kind].largest_scales = vec![Cell::new(0.0); costumes.len()];
        self.kinds[kind].name = name.into();
        self.kinds[kind].costumes = costumes;
        if self.has_drawn_boxes {
            let members: Vec<_> = self.members(self.kinds[kind].set).collect();
            members.into_iter().for_each(|key| self.follow_drawn_box(key));
        }
    }

    /// A template's original is not drawn, counted or collided with. Solids carry and push actors that `slide`.
    pub fn set_role(&mut self, kind: usize, template: bool, slides: bool) {
        let original = self.kinds[kind].original;
        if self[original].template != template {
            self.unlist(original);
            self[original].template = template;
            self.enlist(original);
        }
        if slides {
            let members: Vec<_> = self.members(self.kinds[kind].set).chain([original]).collect();
            members.into_iter().for_each(|key| self.join(key, BODIES));
        }
    }

    /// Gives an actor its id and its place, directly behind `parent` or else in front of all.
    pub(crate) fn admit(&mut self, mut row: Row, parent: Option<ActorKey>) -> ActorKey {
        row.actor.id = self.next_id;
        row.actor.alive = true;
        row.actor.unindexed = false;
        let key = self.table.insert(row);
        self.by_id.insert(self.next_id, key);
        crate::growth::push(&mut self.awake, key);
        self.next_id += 1;
        self.link_behind(key, parent);
        self.enlist(key);
        key
    }

    /// The actor with this id, even if it was removed in this tick.
    pub fn find(&self, id: u64) -> Option<ActorKey> {
        self.by_id.get(&id).copied()
    }

    pub fn stage(&self) -> ActorKey {
        self.kinds[0].original
    }

    /// Live clones and spawned actors.
    pub fn copies(&self) -> usize {
        self.copies
    }

    /// The `index`th actor in id order that was awake as the tick began or has been made since, with its kind.
    #[inline]
    pub fn awake(&self, index: usize) -> Option<(ActorKey, usize)> {
        self.awake.get(index).map(|key| (*key, self.table.kind(*key)))
    }

    /// Whether an actor runs its tick hats in this tick.
    #[inline]
    pub fn ticks(&self, key: ActorKey) -> bool {
        let actor = &self[key];
        actor.is_present()
            && !actor.asleep
            && (actor.id < self.first_new_id || actor.origin == Origin::Original)
            && !self.is_frozen(key)
    }

    /// An actor's tick number: ticks since the reset, less those it spent frozen.
    pub fn clock(&self, key: ActorKey) -> u64 {
        self.now - self.started - self[key].rare.frozen.ticks
    }

    /// Roughly the bytes that a clone takes for the actors. Their shared parts are not copied.
    pub fn actors_size(&self) -> usize {
        self.table.size() + 100 * self.table.len()
    }

    /// Ticks since the world was made.
    pub fn now(&self) -> u64 {
        self.now
    }

    /// Whether the picture moves by itself.
    pub fn is_lively(&self) -> bool {
        let changes = |key: ActorKey| self.is_animating(key) || self.flash_color(key).is_some();
        self.camera.is_moving()
            || self.is_fading()
            || !self.particles.is_empty()
            || self.awake.iter().any(|key| self.table.contains_key(*key) && changes(*key))
    }

    /// Lets ticks go by in which nothing runs.
    pub fn skip(&mut self, ticks: u64) {
        self.pass_ticks(ticks);
    }

    pub(crate) fn pass_ticks(&mut self, ticks: u64) {
        self.now += ticks;
        if ticks > 0 {
            self.first_new_id = self.next_id;
        }
    }

    pub fn begin_tick(&mut self) {
        self.pass_ticks(1);
        self.camera.begin_tick();
        self.count_frozen_tick();
    }

    /// Steps tweens, moves the camera, culls, and animates. Actors that this removes are in [`removed`](Self::removed).
    pub fn end_tick(&mut self) {
        self.step_tweens();
        self.lead_all();
        self.step_fade();
        self.particles.drop_spent(self.now);
        self.move_camera();
        self.wake_those_near();
        if self.kinds.iter().any(|kind| kind.needs_tending) {
            self.cull_and_animate();
        }
        if self.rules.fence {
            self.note_drawn_scales();
        }
    }

    fn cull_and_animate(&mut self) {
        let lively = self.lively_area();
        for index in 0..self.awake.len() {
            let key = self.awake[index];
            if self.kinds[self.table.kind(key)].needs_tending && self[key].is_present() && !self.is_frozen(key) {
                self.cull(key, lively);
                self.step_animation(key);
            }
        }
    }

    /// The actors that were removed since [`free_removed`](Self::free_removed). They can still be read.
    pub fn removed(&self) -> &[ActorKey] {
        &self.removed
    }

    /// Returns removed actors to their pools, and tidies the tables.
    pub fn free_removed(&mut self) {
        self.index_moves();
        for key in self.removed.drain(..) {
            self.table.places[key].path.forget(self.overlaps.round, &mut self.overlaps.bends);
            self.by_id.remove(&self.table.actors[key].id);
            self.kinds[self.table.kind(key)].pool.spare.push(self.table.remove(key));
        }
        if std::mem::take(&mut self.awake_changed) {
            self.awake.retain(|key| self.table.get(*key).is_some_and(|actor| !actor.asleep));
            self.awake.sort_unstable_by_key(|key| self.table.actors[*key].id);
            self.awake.dedup();
        }
        self.sets.compact(&self.table);
        if self.now.is_multiple_of(IDLE_TICKS) {
            self.kinds.iter_mut().for_each(|kind| kind.pool.trim());
            self.table.trim(self.kinds.iter().map(|kind| kind.pool.spare.len()).sum());
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Layers {
    front: Option<ActorKey>,
}
