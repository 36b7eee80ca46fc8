//! Carrying scripts, sprites and assets to another sprite or project, with what they need.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use crate::{Block, Costume, Kind, Menu, NameKind, Project, Script, Sound, Sprite, unused_name};

impl Script {
    /// A copy with ids of its own, and no place yet.
    pub fn duplicate(&self) -> Self {
        Self { position: None, blocks: self.blocks.iter().map(Block::duplicate).collect() }
    }
}

impl Sprite {
    /// It goes last, under a name that no other has, and is worn.
    pub fn add_costume(&mut self, costume: Costume) {
        let name = unused_name(&costume.name, |name| self.costumes.iter().any(|other| other.name == name));
        self.costume = self.costumes.len();
        self.costumes.push(Costume { name, ..costume });
    }

    pub fn add_sound(&mut self, sound: Sound) {
        let name = unused_name(&sound.name, |name| self.sounds.iter().any(|other| other.name == name));
        self.sounds.push(Sound { name, ..sound });
    }
}

fn copy_entry<T: Clone>(to: &mut IndexMap<String, T>, from: &IndexMap<String, T>, name: &str) {
    to.extend(from.get(name).map(|value| (name.to_owned(), value.clone())));
}

fn copy_named<T: Clone>(to: &mut Vec<T>, from: &[T], is_it: impl Fn(&T) -> bool) {
    if !to.iter().any(&is_it) {
        to.extend(from.iter().find(|item| is_it(item)).cloned());
    }
}

impl Project {
    /// Gives a target copies of scripts that belong to `source`'s target `from`. The custom blocks, variables, lists,
    /// costumes and sounds that they use come too, unless it has some of those names.
    pub fn bring_scripts(&mut self, target: usize, source: &Self, from: usize, scripts: Vec<Script>) {
        let mut waiting = Vec::new();
        for mut script in scripts {
            self.targets[target].rename_if_defined(&mut script.blocks);
            waiting.push(self.target_mut(target).scripts.push_mut(Arc::new(script)).clone());
        }
        while let Some(script) = waiting.pop() {
            script.walk_menus(&mut |_, menu, name| self.bring_named(target, source, from, menu, name));
            script.walk(&mut |block| {
                let Kind::Call(code, _) = &block.kind else { return };
                let defines =
                    |script: &&Arc<Script>| script.signature().is_some_and(|signature| signature.code == *code);
                if self.definitions(target).all(|known| !defines(&known))
                    && let Some(definition) = source.definitions(from).find(defines)
                {
                    let owner = self.target_mut(if definition.is_shared() { 0 } else { target });
                    waiting.push(owner.scripts.push_mut(Arc::new(definition.duplicate())).clone());
                }
            });
        }
    }

    fn bring_named(&mut self, target: usize, source: &Self, from: usize, menu: Menu, name: &str) {
        let theirs = &source.targets[from];
        let kind = match menu {
            Menu::Variable => NameKind::Variable,
            Menu::List => NameKind::List,
            Menu::Costume | Menu::Particle if target > 0 => {
                return copy_named(&mut self.target_mut(target).costumes, &theirs.costumes, |costume| {
                    costume.name == name
                });
            }
            Menu::Backdrop => {
                return copy_named(&mut self.target_mut(0).costumes, &source.stage().costumes, |costume| {
                    costume.name == name
                });
            }
            Menu::Sound => {
                return copy_named(&mut self.target_mut(target).sounds, &theirs.sounds, |sound| sound.name == name);
            }
            _ => return,
        };
        if !self.targets[self.owner_of(target, kind, name)].declares(kind, name) {
            let owner = source.owner_of(from, kind, name);
            let (to, from) = (self.target_mut(if owner == 0 { 0 } else { target }), &source.targets[owner]);
            match kind {
                NameKind::Variable => copy_entry(&mut to.variables, &from.variables, name),
                NameKind::List => copy_entry(&mut to.lists, &from.lists, name),
            }
        }
    }

    /// Adds a copy of one of `source`'s sprites with what it needs, and returns its index. The sprites that it spawns or
    /// clones come too, unless there are some of those names.
    pub fn bring_sprite(&mut self, source: &Self, from: usize) -> usize {
        let (first, mut wanted, mut done) = (self.targets.len(), IndexSet::from([from]), 0);
        while let Some(&from) = wanted.get_index(done) {
            let sprite = &source.targets[from];
            let target = self.add_sprite(Sprite { scripts: Vec::new(), scripts_file: None, ..Sprite::clone(sprite) });
            let scripts =
                sprite.scripts.iter().map(|script| Script { position: script.position, ..script.duplicate() });
            self.bring_scripts(target, source, from, scripts.collect());
            sprite.walk_menus(&mut |_, menu, name| {
                if matches!(menu, Menu::Sprite | Menu::CloneOf) && self.sprite_named(name).is_none() {
                    wanted.extend(source.sprite_named(name));
                }
            });
            done += 1;
        }
        first
    }
}
