//! Reading the state of a run: for reports, for saving, and as a hash.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::Arc;

use indexmap::IndexMap;
use pounce_blocks::{Literal, Project, Sprite};

use crate::value::Value;
use crate::{Vm, load};

/// A `say` or `think` block that ran.
#[derive(Clone, Debug, PartialEq)]
pub struct Say {
    pub frame: u64,
    pub sprite: String,
    pub text: String,
}

/// The stage or an original sprite as it stands.
#[derive(Clone, Debug, PartialEq)]
pub struct TargetState {
    pub name: String,
    pub x: f64,
    pub y: f64,
    pub direction: f64,
    pub size: f64,
    pub visible: bool,
    pub costume: String,
    pub variables: IndexMap<String, Literal>,
    pub lists: IndexMap<String, Vec<Literal>>,
}

impl Vm {
    /// Ticks since the VM was made.
    pub fn frames(&self) -> u64 {
        self.world.now()
    }

    pub fn says(&self) -> &[Say] {
        &self.says
    }

    /// The stage, then the sprites.
    pub fn targets(&self) -> Vec<TargetState> {
        let report = |value: &Value| self.memory.heap.reported(*value);
        let target = |(kind, sprite): (usize, &crate::program::SpriteInfo)| {
            let key = self.world.kinds[kind].original();
            let (actor, lists) = (&self.world[key], self.memory.lists(key, kind, sprite));
            TargetState {
                name: self.project.targets[kind].name.clone(),
                x: actor.position().x,
                y: actor.position().y,
                direction: actor.direction(),
                size: actor.size(),
                visible: actor.visible,
                costume: self.world.costume(key).name.to_string(),
                variables: sprite
                    .variables
                    .iter()
                    .cloned()
                    .zip(self.memory.variables(key, kind, sprite).iter().map(report))
                    .collect(),
                lists: sprite
                    .lists
                    .iter()
                    .cloned()
                    .zip(lists.iter().map(|items| items.iter().map(report).collect()))
                    .collect(),
            }
        };
        self.program.sprites.iter().enumerate().map(target).collect()
    }

    /// The project with its sprites, variables and monitors as they stand now, which is what Scratch saves.
    pub fn capture(&self) -> Project {
        let mut project = Project::clone(&self.project);
        let mut originals: Vec<_> =
            self.world.kinds.iter().map(|kind| self.world[kind.original()].rank()).enumerate().collect();
        originals.sort_by_key(|(_, rank)| *rank);
        let is_reordered = !originals[1..].is_sorted_by_key(|(kind, _)| (project.targets[*kind].layer, *kind));
        for (layer, (kind, _)) in originals.into_iter().enumerate() {
            let sprite = project.target_mut(kind);
            self.capture_target(kind, sprite);
            if is_reordered {
                sprite.layer = layer as i32;
            }
        }
        project.monitors.clone_from(&self.monitors);
        project
    }

    /// Copies an original's position and looks into a sprite.
    pub fn capture_pose(&self, kind: usize, sprite: &mut Sprite) {
        load::capture_pose(&self.world[self.world.kinds[kind].original()], sprite);
    }

    /// The reverse: puts an original where, and as, a sprite says.
    pub fn impose_pose(&mut self, kind: usize, sprite: &Sprite) {
        let original = self.world.kinds[kind].original();
        load::pose(&mut self.world, original, sprite, None);
    }

    pub(crate) fn capture_target(&self, kind: usize, sprite: &mut Sprite) {
        let (key, info, heap) = (self.world.kinds[kind].original(), &self.program.sprites[kind], &self.memory.heap);
        self.capture_pose(kind, sprite);
        for (name, value) in info.variables.iter().zip(self.memory.variables(key, kind, info)) {
            sprite.variables.entry(name.clone()).and_modify(|stored| *stored = heap.literal(*value));
        }
        for (name, items) in info.lists.iter().zip(self.memory.lists(key, kind, info)) {
            sprite
                .lists
                .entry(name.clone())
                .and_modify(|stored| *stored = Arc::new(items.iter().map(|item| heap.literal(*item)).collect()));
        }
    }

    /// Equal for two runs that are in the same state. It is comparable within one version of Pounce.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        let (mut scratch, camera) = (Default::default(), self.world.camera.position());
        (
            self.world.now(),
            self.memory.random,
            camera.x.to_bits(),
            camera.y.to_bits(),
            self.course,
            self.world.pen.mark_count(),
        )
            .hash(&mut hasher);
        self.world.level().map(pounce_engine::Level::cells).hash(&mut hasher);
        for key in self.world.front_to_back() {
            let (actor, kind) = (&self.world[key], self.world[key].kind());
            let (position, velocity, sprite) = (actor.position(), actor.body.velocity, &self.program.sprites[kind]);
            [position.x, position.y, velocity.x, velocity.y, actor.direction(), actor.size()]
                .map(f64::to_bits)
                .hash(&mut hasher);
            (actor.id(), kind, actor.costume(), actor.visible, actor.is_asleep(), &actor.label.text).hash(&mut hasher);
            (0..).map_while(|machine| actor.state(machine)).for_each(|state| state.hash(&mut hasher));
            let lists = self.memory.lists(key, kind, sprite).iter().map(Vec::as_slice);
            for values in lists.chain([self.memory.variables(key, kind, sprite)]) {
                values.len().hash(&mut hasher);
                values.iter().for_each(|value| {
                    (value.is_text(), self.memory.heap.units(*value, &mut scratch)).hash(&mut hasher)
                });
            }
            self.schedule.actors[key]
                .threads
                .iter()
                .for_each(|id| self.schedule.threads[*id].address.hash(&mut hasher));
        }
        hasher.finish()
    }
}
