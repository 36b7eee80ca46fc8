//! `save game` and `load game`. The game is one saved value, a JSON text in which everything goes by its name.

use indexmap::IndexMap;
use pounce_blocks::Literal;
use serde::{Deserialize, Serialize};

use crate::lists::MAX_ITEMS;
use crate::state::SpawnPoint;
use crate::value::Value;
use crate::{RunProblem, Vm};

/// No slot can be typed with this name.
const KEY: &str = "\ngame";
/// Each value counts as a few letters more than it has.
const MOST_LETTERS: usize = 2_000_000;
const LETTERS_EACH: usize = 4;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedGame {
    level: Option<String>,
    /// Each is a level, a sprite and a cell.
    gone: Vec<(String, String, [u32; 2])>,
    stage: SavedTarget,
    sprites: IndexMap<String, SavedTarget>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct SavedTarget {
    variables: IndexMap<String, serde_json::Value>,
    lists: IndexMap<String, Vec<serde_json::Value>>,
}

impl Vm {
    /// The actor whose values stand for a sprite's: the one that came along into this level, or else its original.
    fn keeper_of(&self, kind: usize) -> pounce_engine::ActorKey {
        let is_of_kind = |key: &_| self.world.get(*key).is_some_and(|actor| actor.is_alive() && actor.kind() == kind);
        self.game.traveller.filter(is_of_kind).unwrap_or(self.world.kinds[kind].original())
    }

    fn values_of(&self, kind: usize) -> (&[Value], &[Vec<Value>]) {
        let (key, sprite) = (self.keeper_of(kind), &self.program.sprites[kind]);
        (self.memory.variables(key, kind, sprite), self.memory.lists(key, kind, sprite))
    }

    fn saved_target(&self, kind: usize) -> SavedTarget {
        let (sprite, (variables, lists)) = (&self.program.sprites[kind], self.values_of(kind));
        let json = |value: &Value| self.memory.heap.literal(*value).to_json();
        SavedTarget {
            variables: sprite.variables.iter().cloned().zip(variables.iter().map(json)).collect(),
            lists: sprite
                .lists
                .iter()
                .cloned()
                .zip(lists.iter().map(|items| items.iter().map(json).collect()))
                .collect(),
        }
    }

    pub(super) fn save_game(&mut self) {
        let kinds = 0..self.world.kinds.len();
        let values = kinds
            .clone()
            .map(|kind| self.values_of(kind))
            .flat_map(|(variables, lists)| lists.iter().flatten().chain(variables));
        let letters: usize = values.map(|value| self.memory.heap.bulk(*value) + LETTERS_EACH).sum();
        self.schedule.burnt += (100 + letters.min(MOST_LETTERS) + 20 * self.game.gone.len()) as i64;
        if letters > MOST_LETTERS {
            return self.warn(|_| RunProblem::SavedGameTooLarge { most: MOST_LETTERS });
        }
        let game = SavedGame {
            level: self.game.course.map(|course| self.loaded.courses[course].level.name.to_string()),
            gone: self
                .game
                .gone
                .iter()
                .map(|point| (point.level.to_string(), point.sprite.to_string(), point.cell))
                .collect(),
            stage: self.saved_target(0),
            sprites: kinds
                .skip(1)
                .map(|kind| (self.world.kinds[kind].name().to_string(), self.saved_target(kind)))
                .collect(),
        };
        let text = Literal::Text(serde_json::to_string(&game).unwrap_or_default());
        self.saved.has_changed |= self.saved.values.get(KEY) != Some(&text);
        self.saved.values.insert(KEY.to_owned(), text);
    }

    pub(super) fn has_saved_game(&self) -> bool {
        self.saved.values.contains_key(KEY)
    }

    pub(super) fn delete_saved_game(&mut self) {
        self.saved.has_changed |= self.saved.values.shift_remove(KEY).is_some();
    }

    pub(super) fn load_game(&mut self) {
        let Some(Literal::Text(text)) = self.saved.values.get(KEY) else { return };
        self.schedule.burnt += text.len() as i64;
        let game: SavedGame = serde_json::from_str(text).unwrap_or_default();
        self.restore_target(0, &game.stage);
        for (name, saved) in &game.sprites {
            if let Some(kind) = self.world.set_named(name).and_then(|set| self.world.kind_of(set)) {
                self.restore_target(kind, saved);
            }
        }
        let points = game.gone.into_iter().map(|(level, sprite, cell)| SpawnPoint {
            level: level.into(),
            sprite: sprite.into(),
            cell,
        });
        self.game.gone = points.collect();
        let Some(name) = game.level else { return };
        match self.loaded.courses.iter().position(|course| *course.level.name == *name) {
            Some(course) => drop(self.start_course(course, None)),
            None => self.warn(|_| RunProblem::NoSuchLevel { name }),
        }
    }

    /// What the project no longer has is skipped, and what it has gained keeps its value.
    fn restore_target(&mut self, kind: usize, saved: &SavedTarget) {
        let (program, original) = (self.program.clone(), self.world.kinds[kind].original());
        let (sprite, memory) = (&program.sprites[kind], &mut self.memory);
        memory.bring_in(original, kind, sprite);
        let mut load = |json: &serde_json::Value| match Literal::from_json(json) {
            Literal::Text(text) => memory.heap.typed(&text),
            other => memory.heap.load(&other),
        };
        for (cell, name) in sprite.variable_cells().zip(&sprite.variables) {
            memory.cells[cell] = saved.variables.get(name).map_or(memory.cells[cell], &mut load);
        }
        for (slot, items) in
            sprite.list_slots().zip(&sprite.lists).filter_map(|(slot, name)| Some((slot, saved.lists.get(name)?)))
        {
            memory.lists[slot] = items.iter().take(MAX_ITEMS).map(&mut load).collect();
        }
        let runner = self.world[self.me].kind();
        self.memory.bring_in(self.me, runner, &program.sprites[runner]);
    }
}
