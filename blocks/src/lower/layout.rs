//! Where a game keeps each sprite's own variables, and which sprites have copies.

use std::collections::HashSet;

use indexmap::IndexSet;

use super::build::constant;
use super::names::{own, tagged};
use crate::{Block, Op, Project};

pub struct Layout {
    /// Whether each sprite may be cloned or spawned.
    pub is_copied: Vec<bool>,
    pub is_template: Vec<bool>,
    /// A dialogue takes keys away from the game.
    pub has_dialogue: bool,
    /// The variables that some block reads or writes by an actor's id.
    by_id: HashSet<String>,
    /// The names of all the sprites' own variables.
    pub own_variables: IndexSet<String>,
}

pub enum Home {
    Variable(String),
    /// A list with an item for each actor.
    Column(String),
}

pub fn column(variable: &str) -> String {
    tagged(&format!("own {variable}"), "column")
}

pub fn me() -> crate::Slot {
    super::build::variable(&own("me"))
}

impl Layout {
    pub fn of(project: &Project) -> Self {
        let count = project.targets.len();
        let own_variables: IndexSet<String> =
            project.targets[1..].iter().flat_map(|sprite| sprite.variables.keys().cloned()).collect();
        let mut is_template: Vec<bool> = (project.targets.iter())
            .map(|sprite| sprite.scripts.iter().any(|script| script.blocks[0].op() == Some(Op::WhenSpawned)))
            .collect();
        for level in &project.levels {
            let painted: HashSet<_> = level.grids().flat_map(|grid| level.cells(grid)).map(|cell| cell.2).collect();
            let sprites =
                painted.into_iter().filter_map(|entry| project.sprite_named(level.legend[entry].spawn.as_ref()?));
            sprites.for_each(|sprite| is_template[sprite] = true);
        }
        is_template[0] = false;
        let mut layout = Self {
            is_copied: is_template.clone(),
            is_template,
            has_dialogue: false,
            by_id: HashSet::new(),
            own_variables,
        };
        for (index, sprite) in project.targets.iter().enumerate() {
            for script in &sprite.scripts {
                let users = if script.is_shared() { 0..count } else { index..index + 1 };
                script.walk(&mut |block| layout.note(project, block, users.clone()));
            }
        }
        layout.is_copied[0] = false;
        layout
    }

    fn note(&mut self, project: &Project, block: &Block, users: std::ops::Range<usize>) {
        match (block.op(), block.slots.first().and_then(constant)) {
            (Some(Op::CreateClone), Some("_myself_")) => self.is_copied[users].fill(true),
            (Some(Op::CreateClone | Op::Spawn), Some(name)) => {
                project.sprite_named(name).into_iter().for_each(|sprite| self.is_copied[sprite] = true)
            }
            (Some(Op::CreateClone | Op::Spawn), None) => self.is_copied.fill(true),
            (Some(Op::ActorProperty | Op::SetActorProperty), Some(name)) => drop(self.by_id.insert(name.to_owned())),
            (Some(Op::ActorProperty | Op::SetActorProperty), None) => self.by_id.extend(self.own_variables.clone()),
            (Some(Op::Talk | Op::Choose), _) => self.has_dialogue = true,
            (Some(Op::PropertyOf), Some(name)) => {
                let owner = constant(&block.slots[1]);
                if owner != Some("_stage_") && owner.and_then(|owner| project.sprite_named(owner)).is_none() {
                    self.by_id.insert(name.to_owned());
                }
            }
            _ => {}
        }
    }

    pub fn variable(&self, project: &Project, sprite: usize, name: &str) -> Home {
        if sprite == 0 || !project.targets[sprite].variables.contains_key(name) {
            Home::Variable(name.to_owned())
        } else if self.is_copied[sprite] || self.by_id.contains(name) {
            Home::Column(column(name))
        } else {
            Home::Variable(of_sprite(project, sprite, name))
        }
    }

    pub fn list(project: &Project, sprite: usize, name: &str) -> String {
        let is_own = sprite > 0 && project.targets[sprite].lists.contains_key(name);
        if is_own { of_sprite(project, sprite, name) } else { name.to_owned() }
    }
}

fn of_sprite(project: &Project, sprite: usize, name: &str) -> String {
    tagged(&format!("{}: {name}", project.targets[sprite].name), sprite)
}
