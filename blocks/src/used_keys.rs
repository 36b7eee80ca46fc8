//! Finds the keys that scripts use, following a key's name through custom blocks' inputs, variables and lists.

use std::collections::{HashMap, HashSet};

use indexmap::{IndexMap, IndexSet};

use crate::{Block, Kind, Literal, Menu, Op, Project, Slot};

const ARROWS: [&str; 4] = ["up arrow", "down arrow", "left arrow", "right arrow"];

/// A place that a key's name can pass through. Variables and lists of one name count as one.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Holder<'a> {
    Input { sprite: usize, name: &'a str },
    Variable(&'a str),
    List(&'a str),
}

#[derive(Clone, Copy)]
enum Source<'a> {
    Text(&'a str),
    Holder(Holder<'a>),
}

/// What a slot holds, if that can be told without running it.
fn source(slot: &Slot, sprite: usize) -> Option<Source<'_>> {
    let Some(block) = &slot.block else { return Some(Source::Text(&slot.text)) };
    let is_blank = |slot: &Slot| slot.block.is_none() && slot.text.is_empty();
    match (block.op()?, &block.slots[..]) {
        (Op::Argument, [name]) => Some(Source::Holder(Holder::Input { sprite, name: &name.text })),
        (Op::Variable, [name]) => Some(Source::Holder(Holder::Variable(&name.text))),
        (Op::ListItem, [_, name]) => Some(Source::Holder(Holder::List(&name.text))),
        // This is how Scratchers name a key that the menu lacks.
        (Op::Join, [text, blank] | [blank, text]) if is_blank(blank) => source(text, sprite),
        _ => None,
    }
}

/// The slot in which a block of the game, and not of a check, names a key.
fn key_slot(block: &Block) -> Option<&Slot> {
    let op = block.op().filter(|op| *op != Op::HoldKey)?;
    let position = op.spec().slots.iter().position(|spec| spec.kind.menu() == Some(Menu::Key))?;
    block.slots.get(position)
}

/// What is ever put in each holder.
#[derive(Default)]
struct Flows<'a>(HashMap<Holder<'a>, Vec<Source<'a>>>);

impl<'a> Flows<'a> {
    fn add(&mut self, holder: Holder<'a>, source: Option<Source<'a>>) {
        self.0.entry(holder).or_default().extend(source);
    }

    fn add_sprite(&mut self, project: &'a Project, index: usize) {
        let sprite = &project.targets[index];
        let text = |value: &'a Literal| if let Literal::Text(text) = value { Some(Source::Text(text)) } else { None };
        for (name, value) in &sprite.variables {
            self.add(Holder::Variable(name), text(value));
        }
        for (name, items) in &sprite.lists {
            self.0.entry(Holder::List(name)).or_default().extend(items.iter().take(MOST_ITEMS).filter_map(text));
        }
        let signatures: HashMap<_, _> = project
            .definitions(index)
            .filter_map(|script| script.signature())
            .map(|signature| (&signature.code, signature))
            .collect();
        sprite.walk(&mut |block| match (&block.kind, &block.slots[..]) {
            (Kind::Builtin(Op::SetVariable | Op::Let), [name, value]) => {
                self.add(Holder::Variable(&name.text), source(value, index))
            }
            (Kind::Builtin(Op::ListAdd), [item, name]) => self.add(Holder::List(&name.text), source(item, index)),
            (Kind::Call(code, _), slots) => {
                let Some(signature) = signatures.get(code) else { return };
                for (name, slot) in signature.parameters.iter().zip(slots) {
                    self.add(
                        Holder::Input { sprite: if signature.shared { 0 } else { index }, name },
                        source(slot, index),
                    );
                }
            }
            _ => {}
        });
    }

    /// The texts that can come from these sources.
    fn texts(&self, mut waiting: Vec<Source<'a>>) -> IndexSet<&'a str> {
        let (mut texts, mut seen) = (IndexSet::new(), HashSet::new());
        waiting.reverse();
        while let Some(source) = waiting.pop() {
            match source {
                Source::Text(text) => drop(texts.insert(text)),
                Source::Holder(holder) if seen.insert(holder) => {
                    waiting.extend(self.0.get(&holder).into_iter().flatten().rev());
                }
                Source::Holder(_) => {}
            }
        }
        texts
    }
}

/// A list of keys is no longer than a keyboard.
const MOST_ITEMS: usize = 200;
/// Past this many uses of keys, none is taken for a spare, so that the search stays quick.
const MOST_USES: usize = 2000;

/// Adds each use of keys under a block: one key block alone, or several that `or` joins.
fn find_uses<'a>(block: &'a Block, sprite: usize, uses: &mut Vec<Vec<Source<'a>>>, joined: &mut HashSet<*const Block>) {
    if joined.contains(&std::ptr::from_ref(block)) {
        return;
    }
    let (mut sources, mut waiting) = (Vec::new(), vec![block]);
    while let Some(part) = waiting.pop() {
        match part.op() {
            Some(Op::Or) => waiting.extend(part.slots.iter().rev().filter_map(|slot| slot.block.as_deref())),
            Some(Op::Talk | Op::Choose) => sources.push(Source::Text("space")),
            Some(Op::Stick) => sources.extend(ARROWS.map(Source::Text)),
            _ => sources.extend(key_slot(part).and_then(|slot| source(slot, sprite))),
        }
        if !std::ptr::eq(part, block) {
            joined.insert(part);
        }
    }
    if !sources.is_empty() {
        uses.push(sources);
    }
}

/// How much a game needs a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum KeyUse {
    /// Wherever it is read, an arrow or space does the same.
    Spare,
    Needed,
}

impl Project {
    /// The texts that scripts use as keys, in the order of their first use.
    pub fn used_keys(&self) -> IndexMap<&str, KeyUse> {
        let (mut flows, mut uses, mut joined) = (Flows::default(), Vec::new(), HashSet::new());
        for (index, sprite) in self.targets.iter().enumerate() {
            flows.add_sprite(self, index);
            sprite.walk(&mut |block| find_uses(block, index, &mut uses, &mut joined));
        }
        if uses.len() > MOST_USES {
            return flows.texts(uses.concat()).into_iter().map(|key| (key, KeyUse::Needed)).collect();
        }
        let is_main = |key: &str| key == "space" || ARROWS.contains(&key);
        let mut keys = IndexMap::new();
        for sources in uses {
            let is_choice = sources.len() > 1;
            let texts = flows.texts(sources);
            let has_main = is_choice && texts.iter().any(|key| is_main(key));
            for key in texts {
                let need = if has_main && !is_main(key) { KeyUse::Spare } else { KeyUse::Needed };
                keys.entry(key).and_modify(|known: &mut KeyUse| *known = need.max(*known)).or_insert(need);
            }
        }
        keys
    }
}
