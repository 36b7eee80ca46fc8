//! Edits to the document. Each copies only the scripts that it changes.

use std::sync::Arc;

use crate::block::split_code;
use crate::{Block, BlockId, Kind, Menu, Op, Project, Script, Shape, Signature, SignaturePart, Slot, Sprite};

/// How far a block that is pushed out lands from the script it was in.
const BUMP: [i32; 2] = [36, 56];

/// Where blocks can be put.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Place {
    Canvas([i32; 2]),
    After(BlockId),
    /// On top of the script that starts with this block.
    Above(BlockId),
    /// At the start of one of a C block's stacks.
    Inside(BlockId, usize),
    Slot(BlockId, usize),
}

/// The things that menus name and people can rename.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum NameKind {
    Variable,
    List,
}

impl NameKind {
    pub fn menu(self) -> Menu {
        if self == Self::List { Menu::List } else { Menu::Variable }
    }

    pub fn reporter(self) -> Op {
        if self == Self::List { Op::List } else { Op::Variable }
    }
}

/// The stack that holds a block, and its index there.
fn stack_of(stack: &mut Vec<Block>, id: BlockId) -> Option<(&mut Vec<Block>, usize)> {
    match stack.iter().position(|block| block.id == id) {
        Some(index) => Some((stack, index)),
        None => stack.iter_mut().flat_map(|block| &mut block.bodies).find_map(|body| stack_of(body, id)),
    }
}

impl Sprite {
    fn script_with(&mut self, id: BlockId) -> Option<&mut Script> {
        self.scripts.iter_mut().find(|script| script.find(id).is_some()).map(Arc::make_mut)
    }

    /// Changes one block in place.
    pub fn edit(&mut self, id: BlockId, change: impl FnOnce(&mut Block)) {
        let mut change = Some(change);
        for top in self.script_with(id).into_iter().flat_map(|script| &mut script.blocks) {
            top.walk_mut(&mut |block| {
                if let Some(change) = change.take_if(|_| block.id == id) {
                    change(block);
                }
            });
        }
    }

    /// Changes every block that `wanted` picks.
    pub fn edit_all(&mut self, wanted: impl Fn(&Block) -> bool, change: impl Fn(&mut Block)) {
        for script in &mut self.scripts {
            let mut any = false;
            script.walk(&mut |block| any |= wanted(block));
            if any {
                let mut visit = |block: &mut Block| {
                    if wanted(block) {
                        change(block)
                    }
                };
                Arc::make_mut(script).blocks.iter_mut().for_each(|block| block.walk_mut(&mut visit));
            }
        }
    }

    /// Removes a block and those below it, or the block `alone`, closing the gap.
    pub fn take(&mut self, id: BlockId, alone: bool) -> Vec<Block> {
        let Some(script) = self.script_with(id) else { return Vec::new() };
        let mut taken = Vec::new();
        if let Some((stack, index)) = stack_of(&mut script.blocks, id) {
            taken = if alone { vec![stack.remove(index)] } else { stack.split_off(index) };
        } else {
            let mut visit = |block: &mut Block| {
                taken.extend(
                    block.slots.iter_mut().filter_map(|slot| slot.block.take_if(|inner| inner.id == id)).map(|b| *b),
                );
            };
            script.blocks.iter_mut().for_each(|block| block.walk_mut(&mut visit));
        }
        self.scripts.retain(|script| !script.blocks.is_empty());
        taken
    }

    /// Puts blocks in a place. A leading C block with an empty mouth wraps what it lands on. Whatever no longer
    /// fits is pushed out to `spare`, as are the blocks themselves if the place has gone.
    pub fn put(&mut self, mut blocks: Vec<Block>, place: Place, spare: [i32; 2]) {
        if blocks.is_empty() {
            return;
        }
        let mut position = [spare[0].saturating_add(BUMP[0]), spare[1].saturating_add(BUMP[1])];
        match place {
            Place::Canvas(at) => position = at,
            Place::Slot(id, index) => self.edit(id, |block| {
                if let Some(slot) = block.slots.get_mut(index) {
                    let old = slot.block.replace(Box::new(blocks.remove(0)));
                    blocks.extend(old.map(|old| *old));
                }
            }),
            Place::Inside(id, body) => self.edit(id, |block| {
                if let Some(body) = block.bodies.get_mut(body) {
                    splice(body, 0, &mut blocks, true);
                }
            }),
            Place::After(id) | Place::Above(id) => {
                if let Some((stack, index)) = self.script_with(id).and_then(|script| stack_of(&mut script.blocks, id)) {
                    let after = place == Place::After(id);
                    splice(stack, index + usize::from(after), &mut blocks, after);
                }
            }
        }
        if !blocks.is_empty() {
            self.scripts.push(Arc::new(Script { position: Some(position), blocks }));
        }
    }

    /// Puts the script that starts with `top` in the first mouth of `blocks`.
    pub fn wrap(&mut self, mut blocks: Vec<Block>, top: BlockId) {
        if let Some(script) = self.script_with(top) {
            splice(&mut script.blocks, 0, &mut blocks, true);
        }
    }

    pub fn move_script(&mut self, top: BlockId, position: [i32; 2]) {
        if let Some(script) = self.script_with(top) {
            script.position = Some(position);
        }
    }

    /// Gives a copy of a definition a label that this sprite does not have yet.
    pub fn rename_if_defined(&self, blocks: &mut [Block]) {
        if let Some(Kind::Define(signature)) = blocks.first_mut().map(|block| &mut block.kind) {
            while self.signatures().any(|other| other.code == signature.code) {
                Arc::make_mut(signature).code = format!("{} copy", signature.code).into();
            }
        }
    }

    pub fn calls_to(&self, code: &str) -> usize {
        let mut count = 0;
        self.walk(&mut |block| count += usize::from(matches!(&block.kind, Kind::Call(called, _) if **called == *code)));
        count
    }

    fn redefine(&mut self, definition: BlockId, new: &Signature, origins: &[Option<usize>]) {
        let Some(script) = self.script_with(definition) else { return };
        let Some(old) = script.signature().cloned() else { return };
        let renamed = |name: &str| {
            let was = old.parameters.iter().position(|parameter| parameter == name)?;
            new.parameters.get(origins.iter().position(|origin| *origin == Some(was))?)
        };
        for top in &mut script.blocks {
            top.walk_mut(&mut |block| {
                if matches!(block.op(), Some(Op::Argument | Op::BooleanArgument))
                    && let Some(name) = renamed(&block.slots[0].text)
                {
                    block.slots[0].text.clone_from(name);
                }
            });
        }
        script.blocks[0].kind = Kind::Define(Arc::new(new.clone()));
        self.follow_definition(&old, new, origins);
    }

    /// Changes the calls of a custom block whose label and inputs have changed.
    fn follow_definition(&mut self, old: &Signature, new: &Signature, origins: &[Option<usize>]) {
        let inputs = split_code(&new.code).1.len();
        self.edit_all(
            |block| matches!(&block.kind, Kind::Call(code, _) if *code == old.code),
            |block| {
                let kept = |index: usize| block.slots.get(origins.get(index).copied().flatten()?).cloned();
                block.slots = (0..inputs).map(|index| kept(index).unwrap_or_default()).collect();
                block.kind = Kind::Call(new.code.clone(), block.shape());
            },
        );
    }

    /// Renames a choice in this sprite's menus.
    pub fn rename_choice(&mut self, in_menu: impl Fn(Menu) -> bool, old: &str, new: &str) {
        let names = |op: Op, index: usize, slot: &Slot| {
            op.spec().slots[index].kind.menu().is_some_and(&in_menu) && slot.text == old
        };
        let locals = self.local_uses();
        self.edit_all(
            |block| {
                !locals.contains(&block.id)
                    && block.op().is_some_and(|op| block.slots.iter().enumerate().any(|(i, slot)| names(op, i, slot)))
            },
            |block| {
                let Some(op) = block.op() else { return };
                let slots = block.slots.iter_mut().enumerate().filter(|(i, slot)| names(op, *i, slot));
                slots.for_each(|(_, slot)| slot.text = new.to_owned());
            },
        );
    }

    pub fn declares(&self, kind: NameKind, name: &str) -> bool {
        if kind == NameKind::List { self.lists.contains_key(name) } else { self.variables.contains_key(name) }
    }
}

/// Moves `blocks` into `stack`, leaving in `blocks` the tail that a cap pushed out.
fn splice(stack: &mut Vec<Block>, index: usize, blocks: &mut Vec<Block>, may_wrap: bool) {
    let mut tail = stack.split_off(index);
    if let Some(mouth) = blocks[0].bodies.first_mut().filter(|mouth| may_wrap && mouth.is_empty()) {
        *mouth = std::mem::take(&mut tail);
    }
    stack.append(blocks);
    if stack.last().map(Block::shape).is_some_and(Shape::is_cap) { *blocks = tail } else { stack.append(&mut tail) }
}

impl Project {
    /// The targets whose calls mean this definition of `owner`'s.
    pub fn callers_of(&self, owner: usize, signature: &Signature) -> Vec<usize> {
        let has_own = |target: usize| self.targets[target].signatures().any(|own| own.code == signature.code);
        let sees_it = |target: &usize| *target == owner || (owner == 0 && signature.shared && !has_own(*target));
        (0..self.targets.len()).filter(sees_it).collect()
    }

    /// Changes a custom block's label and inputs, and its calls. `origins` gives each new input's old index.
    pub fn redefine(&mut self, owner: usize, definition: BlockId, new: &Signature, origins: &[Option<usize>]) {
        let script = self.targets[owner].scripts.iter().find(|script| script.id() == definition);
        let Some(old) = script.and_then(|script| script.signature()).cloned() else { return };
        for caller in self.callers_of(owner, &old).into_iter().filter(|caller| *caller != owner) {
            self.target_mut(caller).follow_definition(&old, new, origins);
        }
        self.target_mut(owner).redefine(definition, new, origins);
    }

    /// The index of the target whose variable or list `target` means by this name.
    pub fn owner_of(&self, target: usize, kind: NameKind, name: &str) -> usize {
        if self.targets[target].declares(kind, name) { target } else { 0 }
    }

    /// The targets whose scripts can see `owner`'s variable or list.
    fn users_of(&self, owner: usize, kind: NameKind, name: &str) -> Vec<usize> {
        (0..self.targets.len()).filter(|&target| self.owner_of(target, kind, name) == owner).collect()
    }

    pub fn count_uses(&self, owner: usize, kind: NameKind, name: &str) -> usize {
        let mut count = 0;
        for user in self.users_of(owner, kind, name) {
            self.targets[user]
                .walk_menus(&mut |_, menu, used| count += usize::from(menu == kind.menu() && used == name));
        }
        count
    }

    /// Renames a variable or list, and every use of it.
    pub fn rename(&mut self, owner: usize, kind: NameKind, old: &str, new: &str) {
        for user in self.users_of(owner, kind, old) {
            self.target_mut(user).rename_choice(|menu| menu == kind.menu(), old, new);
        }
        let sprite = (owner > 0).then(|| self.targets[owner].name.clone());
        for monitor in self.monitors.iter_mut().filter(|monitor| monitor.shows(kind.reporter(), old, sprite.as_deref()))
        {
            monitor.name = new.to_owned();
        }
        let target = self.target_mut(owner);
        if kind == NameKind::List {
            return rename_key(&mut target.lists, old, new);
        }
        rename_key(&mut target.variables, old, new);
        // `of actor` blocks and shared blocks name no sprite, so they follow only when no sprite still has the old name.
        let orphaned = owner > 0 && !self.targets[1..].iter().any(|target| target.variables.contains_key(old));
        if orphaned && !self.stage().variables.contains_key(old) {
            self.target_mut(0).rename_choice(|menu| menu == Menu::Variable, old, new);
        }
        let object = sprite.as_deref().unwrap_or("_stage_");
        let reads = |block: &Block| match block.op() {
            Some(Op::PropertyOf) => block.slots[0].text == old && block.slots[1].text == object,
            Some(Op::ActorProperty | Op::SetActorProperty) => orphaned && block.slots[0].text == old,
            _ => false,
        };
        for target in &mut self.targets {
            Arc::make_mut(target).edit_all(reads, |block| block.slots[0].text = new.to_owned());
        }
        self.edit_legends(|entry| {
            if entry.spawn.is_some() && entry.spawn == sprite {
                rename_key(&mut entry.variables, old, new)
            }
        });
    }

    /// Deletes a variable or list, and every block that uses it.
    pub fn delete_name(&mut self, owner: usize, kind: NameKind, name: &str) {
        for user in self.users_of(owner, kind, name) {
            let mut doomed = Vec::new();
            self.targets[user].walk(&mut |block| {
                let kinds = block.op().map_or(&[][..], |op| &op.spec().slots);
                if kinds
                    .iter()
                    .zip(&block.slots)
                    .any(|(spec, slot)| spec.kind.menu() == Some(kind.menu()) && slot.text == name)
                {
                    doomed.push(block.id);
                }
            });
            let locals = self.targets[user].local_uses();
            for id in doomed.into_iter().filter(|id| !locals.contains(id)) {
                self.target_mut(user).take(id, true);
            }
        }
        let sprite = (owner > 0).then(|| self.targets[owner].name.clone());
        self.monitors.retain(|monitor| !monitor.shows(kind.reporter(), name, sprite.as_deref()));
        match kind {
            NameKind::Variable => drop(self.target_mut(owner).variables.shift_remove(name)),
            NameKind::List => drop(self.target_mut(owner).lists.shift_remove(name)),
        }
    }

    /// Renames a message, state or group wherever a menu names it.
    pub fn rename_everywhere(&mut self, in_menu: impl Fn(Menu) -> bool, old: &str, new: &str) {
        for target in &mut self.targets {
            Arc::make_mut(target).rename_choice(&in_menu, old, new);
        }
    }

    pub fn rename_sprite(&mut self, index: usize, new: &str) {
        let old = std::mem::replace(&mut self.target_mut(index).name, new.to_owned());
        self.rename_everywhere(Menu::lists_sprites, &old, new);
        let rename = |name: &mut Option<String>| {
            if name.as_ref() == Some(&old) {
                *name = Some(new.to_owned())
            }
        };
        self.monitors.iter_mut().for_each(|monitor| rename(&mut monitor.sprite));
        self.edit_legends(|entry| rename(&mut entry.spawn));
    }

    /// The values of painted sprites follow too, as a door's destination is one.
    pub fn rename_level(&mut self, index: usize, new: &str) {
        let old = std::mem::replace(&mut Arc::make_mut(&mut self.levels[index]).name, new.to_owned());
        self.rename_everywhere(|menu| matches!(menu, Menu::Level | Menu::AnyLevel), &old, new);
        let old = crate::Literal::Text(old);
        self.edit_legends(|entry| {
            entry
                .variables
                .values_mut()
                .filter(|value| **value == old)
                .for_each(|value| *value = crate::Literal::Text(new.to_owned()))
        });
    }

    pub fn rename_costume(&mut self, target: usize, costume: usize, new: &str) {
        let old = std::mem::replace(&mut self.target_mut(target).costumes[costume].name, new.to_owned());
        if target == 0 {
            self.rename_everywhere(|menu| matches!(menu, Menu::Backdrop | Menu::BackdropName), &old, new);
        } else {
            self.target_mut(target).rename_choice(|menu| matches!(menu, Menu::Costume | Menu::Particle), &old, new);
        }
        if self.targets.iter().flat_map(|target| &target.costumes).all(|costume| costume.name != old) {
            self.edit_legends(|entry| {
                entry.pictures_mut().filter(|name| **name == old).for_each(|name| *name = new.to_owned())
            });
        }
    }

    pub fn rename_sound(&mut self, target: usize, sound: usize, new: &str) {
        let sprite = self.target_mut(target);
        let old = std::mem::replace(&mut sprite.sounds[sound].name, new.to_owned());
        sprite.rename_choice(|menu| menu == Menu::Sound, &old, new);
    }

    pub fn delete_sprite(&mut self, index: usize) {
        let sprite = self.targets.remove(index);
        self.monitors.retain(|monitor| monitor.sprite.as_ref() != Some(&sprite.name));
    }

    fn edit_legends(&mut self, change: impl Fn(&mut crate::Legend)) {
        for level in &mut self.levels {
            let mut legend = level.legend.clone();
            legend.values_mut().for_each(&change);
            if legend != level.legend {
                Arc::make_mut(level).legend = legend;
            }
        }
    }
}

fn rename_key<T>(map: &mut indexmap::IndexMap<String, T>, old: &str, new: &str) {
    if let Some((index, _, value)) = map.shift_remove_full(old) {
        map.shift_remove(new);
        map.shift_insert(index.min(map.len()), new.to_owned(), value);
    }
}

impl SignaturePart {
    /// The reporter that reads this input inside the definition.
    pub fn reporter(&self) -> Option<Block> {
        let Self::Input(input) = self else { return None };
        Some(Block::named(if input.boolean { Op::BooleanArgument } else { Op::Argument }, &input.name))
    }
}
