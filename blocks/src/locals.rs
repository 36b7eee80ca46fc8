//! The variables that `let` and `count` make. Below such a block, to the end of its script, the name means that one.

use std::collections::HashSet;

use indexmap::IndexSet;

use crate::{Block, BlockId, Menu, Op, Script, SlotKind, Sprite};

impl Block {
    /// The name that a `let` or a `count` makes.
    pub fn local_made(&self) -> Option<&str> {
        matches!(self.op(), Some(Op::Let | Op::Count)).then(|| self.slots[0].text.as_str())
    }

    /// The variable that this block reads or writes.
    pub(crate) fn variable_used(&self) -> Option<&str> {
        let first = self.op()?.spec().slots.first()?;
        (first.kind == SlotKind::Field(Menu::Variable)).then(|| self.slots[0].text.as_str())
    }

    fn walk_with_locals<'a>(&'a self, locals: &mut HashSet<&'a str>, visit: &mut impl FnMut(&'a Self, bool)) {
        visit(self, !locals.is_empty() && self.variable_used().is_some_and(|name| locals.contains(name)));
        for input in self.slots.iter().filter_map(|slot| slot.block.as_deref()) {
            input.walk_with_locals(locals, visit);
        }
        locals.extend(self.local_made());
        for block in self.bodies.iter().flatten() {
            block.walk_with_locals(locals, visit);
        }
    }
}

impl Script {
    /// Visits each block, with whether the variable that it uses is one of the script's own.
    pub(crate) fn walk_with_locals<'a>(&'a self, visit: &mut impl FnMut(&'a Block, bool)) {
        let mut locals = HashSet::new();
        self.blocks.iter().for_each(|block| block.walk_with_locals(&mut locals, visit));
    }
}

impl Sprite {
    /// The names that its `let` and `count` blocks make.
    pub fn local_names(&self) -> IndexSet<&str> {
        let mut names = IndexSet::new();
        self.walk(&mut |block| names.extend(block.local_made()));
        names
    }

    /// The blocks whose variable is a script's own.
    pub fn local_uses(&self) -> HashSet<BlockId> {
        let mut uses = HashSet::new();
        for script in &self.scripts {
            script.walk_with_locals(&mut |block, is_local| uses.extend(is_local.then_some(block.id)));
        }
        uses
    }

    /// Changes the name in a `let` or a `count`. Its uses follow, unless another block of the script makes it too.
    pub fn rename_local(&mut self, maker: BlockId, new: &str) {
        let Some(script) = self.scripts.iter().find(|script| script.find(maker).is_some()) else { return };
        let Some(old) = script.find(maker).and_then(Block::local_made) else { return };
        let (mut makers, mut renamed) = (0, HashSet::new());
        script.walk_with_locals(&mut |block, is_local| {
            makers += usize::from(block.local_made() == Some(old));
            if is_local && block.variable_used() == Some(old) {
                renamed.insert(block.id);
            }
        });
        if makers > 1 {
            renamed.clear();
        }
        renamed.insert(maker);
        self.edit_all(|block| renamed.contains(&block.id), |block| block.slots[0].text = new.to_owned());
    }
}
