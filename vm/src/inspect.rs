//! Reading the state of a run: for reports and for saving.

use std::collections::VecDeque;
use std::sync::Arc;

use indexmap::IndexMap;
use pounce_blocks::{Literal, Problem, ProblemKind, Project, Sprite};

use crate::state::Say;
use crate::value::Value;
use crate::{LogLine, Vm, load};

/// A list can hold one long text many times over. No more text than this is copied into a report.
const MOST_TEXT: usize = 20_000_000;

/// What is left of the letters that a capture may copy. It starts as all that a run's texts can hold without repeats.
pub(crate) struct Room {
    letters: usize,
    /// The first list that did not fit.
    too_large: Option<String>,
}

impl Default for Room {
    fn default() -> Self {
        Self { letters: 150_000_000, too_large: None }
    }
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

    /// The seed with which a new VM would draw the same random numbers from here on.
    pub fn seed(&self) -> u64 {
        self.memory.random.0
    }

    pub fn says(&self) -> &[Say] {
        &self.speech.says
    }

    pub fn log(&self) -> &VecDeque<LogLine> {
        &self.watchers.log
    }

    /// An actor's own variables, as text.
    pub fn variables_of(&self, actor: pounce_engine::ActorKey) -> impl Iterator<Item = (&str, String)> {
        let kind = self.world[actor].kind();
        let (sprite, heap) = (&self.program.sprites[kind], &self.memory.heap);
        let values = self.memory.variables(actor, kind, sprite).iter().map(|value| heap.shortened(*value, 40));
        sprite.variables.iter().map(String::as_str).zip(values)
    }

    /// Roughly the bytes that a clone of the VM takes.
    pub fn size(&self) -> usize {
        let (threads, level) =
            (self.schedule.threads.values(), self.world.level().map_or(0, |level| level.cells().len()));
        let stacks: usize = threads.map(|thread| 32 + thread.stack.size()).sum();

        8 * (self.memory.size() + stacks)
            + self.memory.heap.size()
            + self.world.actors_size()
            + 80 * self.memory.own.len()
            + 2 * level
            + 64 * self.world.pen.logged()
    }

    /// Counts the changes that came from outside, other than by input. A replay cannot cross one.
    pub fn outside_changes(&self) -> u64 {
        self.watchers.outside_changes
    }

    /// The stage, then the sprites.
    pub fn targets(&self) -> Vec<TargetState> {
        let (heap, room) = (&self.memory.heap, std::cell::Cell::new(MOST_TEXT));
        let report = |value: &Value| match room.get().checked_sub(heap.bulk(*value)) {
            Some(left) => {
                room.set(left);
                heap.reported(*value)
            }
            None => Literal::Text(heap.shortened(*value, 100)),
        };
        let target = |(kind, sprite): (usize, &crate::program::SpriteInfo)| {
            let key = self.world.kinds[kind].original();
            let (look, lists) = (self.world.look(key), self.memory.lists(key, kind, sprite));
            TargetState {
                name: self.project.targets[kind].name.clone(),
                x: self.world.position(key).x,
                y: self.world.position(key).y,
                direction: look.direction(),
                size: look.size(),
                visible: self.world[key].is_visible(),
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
    /// It fails if the lists hold more text than any project can.
    pub fn capture(&self) -> Result<Project, Problem> {
        let mut project = Project::clone(&self.project);
        let mut originals: Vec<_> =
            self.world.kinds.iter().map(|kind| self.world.rank(kind.original())).enumerate().collect();
        originals.sort_by_key(|(_, rank)| *rank);
        let mut room = Room::default();
        let is_reordered = !originals[1..].is_sorted_by_key(|(kind, _)| (project.targets[*kind].layer, *kind));
        for (layer, (kind, _)) in originals.into_iter().enumerate() {
            let sprite = project.target_mut(kind);
            self.capture_target(kind, sprite, &mut room);
            if is_reordered {
                sprite.layer = layer as i32;
            }
        }
        project.monitors.clone_from(&self.game.monitors);
        match room.too_large {
            Some(list) => Err(ProblemKind::ListTooLarge { list: list.to_string() }.into()),
            None => Ok(project),
        }
    }

    /// Copies an original's position and looks into a sprite.
    pub fn capture_pose(&self, kind: usize, sprite: &mut Sprite) {
        load::capture_pose(&self.world, self.world.kinds[kind].original(), sprite);
    }

    /// The reverse: puts an original where, and as, a sprite says.
    pub fn impose_pose(&mut self, kind: usize, sprite: &Sprite) {
        self.watchers.outside_changes += 1;
        let original = self.world.kinds[kind].original();
        load::pose(&mut self.world, original, sprite, None);
    }

    pub(crate) fn capture_target(&self, kind: usize, sprite: &mut Sprite, room: &mut Room) {
        let (key, info, heap) = (self.world.kinds[kind].original(), &self.program.sprites[kind], &self.memory.heap);
        self.capture_pose(kind, sprite);
        for (name, value) in info.variables.iter().zip(self.memory.variables(key, kind, info)) {
            sprite.variables.entry(name.clone()).and_modify(|stored| *stored = heap.literal(*value));
        }
        for (name, items) in info.lists.iter().zip(self.memory.lists(key, kind, info)) {
            let Some(left) = room.letters.checked_sub(items.iter().map(|item| heap.bulk(*item)).sum()) else {
                room.too_large.get_or_insert_with(|| name.clone());
                continue;
            };
            room.letters = left;
            sprite
                .lists
                .entry(name.clone())
                .and_modify(|stored| *stored = Arc::new(items.iter().map(|item| heap.literal(*item)).collect()));
        }
    }
}
