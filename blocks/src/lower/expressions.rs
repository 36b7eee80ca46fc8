//! Flattening what is in slots. Inputs are worked out left to right, so a value that a later call could change is
//! first put in a variable.

use std::sync::Arc;

use super::build::{call, called, constant, equals, item, set, text, value, variable, walk_slot, walk_slots_mut};
use super::flatten::{Flattener, result};
use super::layout::{Home, column, me};
use super::library::{Entry, LANGUAGE, LIBRARY, THE_LIST, THE_VARIABLE};
use super::names::{self, Named, own, tagged};
use super::steps::Step;
use crate::block::escape_label;
use crate::{Block, Kind, Menu, Op, Script, Shape, Slot, SlotKind};

fn mentions(slot: &Slot, test: impl Fn(&Block) -> bool) -> bool {
    let mut found = false;
    walk_slot(slot, &mut |block| found |= test(block));
    found
}

fn is_fixed(slot: &Slot) -> bool {
    slot.block.as_ref().is_none_or(|block| matches!(block.op(), Some(Op::Argument | Op::BooleanArgument)))
}

/// A definition's expression with a block's inputs in it. `None` if one of them would be worked out twice.
fn inlined(entry: &Entry, inputs: &[&Slot]) -> Option<Slot> {
    let parameters = &entry.script.signature()?.parameters;
    let mut holder = value(Op::Not, [entry.expression()?.clone()]).block?.duplicate();
    let mut uses = vec![0; inputs.len()];
    walk_slots_mut(&mut holder, &mut |slot| {
        let name =
            slot.block.as_ref().filter(|block| block.op() == Some(Op::Argument)).map(|block| &block.slots[0].text);
        if let Some(index) = parameters.iter().position(|parameter| Some(parameter) == name) {
            uses[index] += 1;
            *slot = inputs[index].clone();
        }
    });
    inputs.iter().zip(uses).all(|(input, uses)| uses == 1 || is_fixed(input)).then(|| holder.slots.remove(0))
}

impl Flattener<'_, '_> {
    /// A value that stays as it is now.
    pub fn held(&mut self, slot: Slot, out: &mut Vec<Step>) -> Slot {
        if is_fixed(&slot) {
            return slot;
        }
        let is_boolean = slot.block.as_ref().is_some_and(|block| block.shape() == Shape::Boolean);
        let local = self.local("value");
        out.push(set(&local, slot).into());
        if is_boolean { equals(variable(&local), true) } else { variable(&local) }
    }

    pub fn inputs(&mut self, block: &Block, out: &mut Vec<Step>) -> Vec<Slot> {
        let (mut done, result) = (Vec::<Slot>::new(), own("result"));
        let mut first_loose = 0;
        for (slot, kind) in block.slots.iter().zip(block.label().1) {
            let mut before = Vec::new();
            let flat = self.value(slot, kind == SlotKind::Boolean, &mut before);
            // The library's reporters change nothing but `result`.
            let is_users = |step: &Step| matches!(step, Step::Do(made, _) if called(made).is_some_and(|code| names::wanted(code).is_none()));
            let changes_anything = before.iter().any(is_users);
            for earlier in done[first_loose..].iter_mut().filter(|_| !before.is_empty()) {
                let reads_result =
                    |block: &Block| block.op() == Some(Op::Random) || block.variable_used() == Some(&result);
                if changes_anything || mentions(earlier, reads_result) {
                    *earlier = self.held(std::mem::take(earlier), out);
                }
            }
            if changes_anything {
                first_loose = done.len();
            }
            out.extend(before);
            done.push(flat);
        }
        done
    }

    /// The inputs of a block that is left out still make their calls, and draw their random numbers.
    pub fn leave_out(&mut self, block: &Block, out: &mut Vec<Step>) {
        for input in self.inputs(block, out) {
            if mentions(&input, |block: &Block| block.op() == Some(Op::Random)) {
                self.held(input, out);
            }
        }
    }

    /// A block that Scratch has, with plain inputs, and with the names that its variable or list now has.
    pub fn plain(&mut self, block: &Block, out: &mut Vec<Step>) -> Block {
        let mut slots = self.inputs(block, out);
        for (slot, kind) in slots.iter_mut().zip(block.label().1) {
            match kind {
                SlotKind::Field(Menu::List) => slot.text = self.list(block, &slot.text),
                SlotKind::Field(Menu::Variable) => match self.home(&slot.text) {
                    Home::Variable(name) => slot.text = name,
                    Home::Column(_) => self.refuse(block),
                },
                _ => {}
            }
        }
        Block {
            id: block.id,
            kind: block.kind.clone(),
            slots,
            bodies: Vec::new(),
            is_off: false,
            comment: block.comment.clone(),
        }
    }

    pub fn value(&mut self, slot: &Slot, is_test: bool, out: &mut Vec<Step>) -> Slot {
        let Some(block) = &slot.block else { return slot.clone() };
        let covering = |made: Block| Slot { text: slot.text.clone(), block: Some(Box::new(made)) };
        let op = match &block.kind {
            Kind::Builtin(op) => *op,
            Kind::Call(code, _) => return self.custom_reporter(block, code, is_test, out),
            _ if self.findings.layout.is_none() => return covering(self.plain(block, out)),
            _ => {
                self.refuse(block);
                return Slot::default();
            }
        };
        match op {
            Op::Variable => match self.home(&block.slots[0].text) {
                Home::Variable(name) => covering(Block { slots: vec![text(name)], ..Block::clone(block) }),
                Home::Column(list) => item(me(), &list),
            },
            Op::And | Op::Or if self.findings.project.turbowarp.is_some() => self.short_circuit(block, out),
            _ if self.is_plain(op) => covering(self.plain(block, out)),
            Op::PropertyOf => self.property_of(block, out),
            _ => {
                let slots = self.inputs(block, out);
                self.library_reporter(
                    &Block {
                        id: block.id,
                        kind: block.kind.clone(),
                        slots,
                        bodies: Vec::new(),
                        is_off: false,
                        comment: None,
                    },
                    out,
                )
            }
        }
    }

    fn custom_reporter(&mut self, block: &Block, code: &Arc<str>, is_test: bool, out: &mut Vec<Step>) -> Slot {
        let inputs = self.inputs(block, out);
        out.push(call(code, inputs).into());
        let mut definitions = self.findings.project.definitions(self.sprite);
        let definition = definitions.find(|script| script.signature().is_some_and(|signature| signature.code == *code));
        match definition.and_then(|script| script.returned_shape()) {
            None => text(""),
            Some(Shape::Boolean) if is_test => equals(result(), true),
            Some(_) => result(),
        }
    }

    /// TurboWarp works out the right of an `and` or an `or` only if the left does not decide.
    fn short_circuit(&mut self, block: &Block, out: &mut Vec<Step>) -> Slot {
        let (left, mut before) = (self.value(&block.slots[0], true, out), Vec::new());
        let right = self.value(&block.slots[1], true, &mut before);
        if before.is_empty() {
            return Block { slots: vec![left, right], ..block.clone() }.into();
        }
        let (local, truth) = (self.local("value"), |slot: Slot| value(Op::Not, [value(Op::Not, [slot])]));
        out.push(set(&local, truth(left)).into());
        before.push(set(&local, truth(right)).into());
        out.push(Step::when(equals(variable(&local), block.op() == Some(Op::And)), before));
        equals(variable(&local), true)
    }

    fn library_reporter(&mut self, block: &Block, out: &mut Vec<Step>) -> Slot {
        if let Some((entry, chosen)) = LIBRARY.version_of(block)
            && (self.findings.layout.is_some() || entry.part == LANGUAGE)
        {
            let inputs = block.slots.iter().enumerate().filter(|(index, _)| Some(*index) != chosen);
            if let Some(expression) = inlined(entry, &inputs.map(|(_, slot)| slot).collect::<Vec<_>>()) {
                self.findings.parts.insert(entry.part);
                return expression;
            }
        }
        self.library_call(block, out);
        if block.shape() == Shape::Boolean { equals(result(), true) } else { result() }
    }

    fn property_of(&mut self, block: &Block, out: &mut Vec<Step>) -> Slot {
        let (project, name, owner) = (self.findings.project, &block.slots[0].text, &block.slots[1]);
        let Some(layout) = self.findings.layout else { return Slot::default() };
        let sprite =
            constant(owner).and_then(|owner| if owner == "_stage_" { Some(0) } else { project.sprite_named(owner) });
        let is_built_in = Menu::Property
            .options()
            .any(|option| option.0 == name && name.starts_with("backdrop") == (sprite == Some(0)));
        let id = match sprite.filter(|sprite| !layout.is_template[*sprite]) {
            Some(sprite) if is_built_in => text(sprite + 1),
            Some(sprite) if !project.targets[sprite].variables.contains_key(name) => return text(0),
            Some(sprite) => {
                return match layout.variable(project, sprite, name) {
                    Home::Variable(name) => variable(&name),
                    Home::Column(list) => item(text(sprite + 1), &list),
                };
            }
            None => {
                let owner = self.value(owner, false, out);
                out.push(call(&own("the actor called %s"), vec![owner]).into());
                result()
            }
        };
        if name.starts_with("backdrop") && is_built_in {
            let which = if name == "backdrop name" { "name" } else { "number" };
            return self.library_reporter(&Block::named(Op::BackdropInfo, which), out);
        }
        self.library_reporter(&Block { slots: vec![text(name), id], ..Block::new(Op::ActorProperty) }, out)
    }

    /// The code of the definition that does a block. One that names a list or a sprite's variable gets a copy of its own.
    pub fn instance(&mut self, block: &Block, entry: &Entry, chosen: Option<usize>) -> Arc<str> {
        let usual = entry.code().cloned().unwrap_or_default();
        let Some((menu, name)) =
            chosen.and_then(|index| Some((block.label().1[index].menu()?, &block.slots[index].text)))
        else {
            return usual;
        };
        let is_own = self.findings.layout.is_some_and(|layout| layout.own_variables.contains(name));
        let (entry, hole, list) = match menu {
            Menu::List => (Some(entry), THE_LIST, self.list(block, name)),
            Menu::ActorProperty if is_own || usual.contains(THE_VARIABLE) => {
                let any = Block::named(block.op().unwrap_or(Op::ActorProperty), THE_VARIABLE);
                (LIBRARY.version_of(&any).map(|found| found.0), THE_VARIABLE, column(name))
            }
            _ => return usual,
        };
        let Some((entry, english)) = entry.and_then(|entry| Some((entry, names::wanted(entry.code()?)?))) else {
            return usual;
        };
        let book = names::phrases(self.findings.language);
        let label = book.translate(english).replace(&*book.translate(hole), &escape_label(name));
        let code: Arc<str> = tagged(&label, &list).into();
        let owner = if self.findings.layout.is_some() { 0 } else { self.sprite };
        self.findings.made.entry((owner, code.clone())).or_insert_with(|| {
            let mut blocks: Vec<_> = entry.script.blocks.iter().map(Block::duplicate).collect();
            let mut rename = |kind: Named, old: &mut String| match kind {
                Named::Code if Some(&**old) == entry.code().map(|code| &**code) => *old = code.to_string(),
                Named::Data(_) if *old == own(hole) => old.clone_from(&list),
                _ => {}
            };
            for block in &mut blocks {
                block.walk_mut(&mut |block| names::visit(block, &mut rename));
                walk_slots_mut(block, &mut |slot| {
                    if slot.text == hole {
                        slot.text.clone_from(name);
                    }
                });
            }
            Script { position: None, blocks }
        });
        code
    }
}
