//! Short ways to make blocks.

use std::sync::Arc;

use crate::{Block, Comment, Kind, Op, Script, Shape, Signature, Slot};

impl From<Block> for Slot {
    fn from(block: Block) -> Self {
        Self { text: String::new(), block: Some(Box::new(block)) }
    }
}

pub fn text(text: impl ToString) -> Slot {
    Slot::with_text(text.to_string())
}

pub fn block<const N: usize>(op: Op, slots: [Slot; N]) -> Block {
    Block { slots: slots.into(), ..Block::new(op) }
}

pub fn value<const N: usize>(op: Op, slots: [Slot; N]) -> Slot {
    block(op, slots).into()
}

pub fn variable(name: &str) -> Slot {
    Block::named(Op::Variable, name).into()
}

pub fn argument(name: &str) -> Slot {
    Block::named(Op::Argument, name).into()
}

pub fn set(name: &str, to: Slot) -> Block {
    block(Op::SetVariable, [text(name), to])
}

pub fn change(name: &str, by: Slot) -> Block {
    block(Op::ChangeVariable, [text(name), by])
}

pub fn item(index: Slot, list: &str) -> Slot {
    value(Op::ListItem, [index, text(list)])
}

pub fn replace(index: Slot, list: &str, with: Slot) -> Block {
    block(Op::ListReplace, [index, text(list), with])
}

pub fn equals(left: Slot, right: impl ToString) -> Slot {
    value(Op::Equals, [left, text(right)])
}

pub fn stop() -> Block {
    Block::named(Op::Stop, "this script")
}

pub fn with_bodies<const N: usize>(block: Block, bodies: [Vec<Block>; N]) -> Block {
    Block { bodies: bodies.into(), ..block }
}

pub fn if_then(test: Slot, body: Vec<Block>) -> Block {
    with_bodies(block(Op::If, [test]), [body])
}

pub fn call(code: &str, slots: Vec<Slot>) -> Block {
    Block::of(Kind::Call(code.into(), Shape::Stack), slots)
}

pub fn define(code: &str, parameters: Vec<String>, warp: bool) -> Block {
    Block::define(Signature { code: code.into(), parameters, warp, shared: false })
}

pub fn script(top: Block, body: Vec<Block>) -> Script {
    Script { position: None, blocks: std::iter::once(top).chain(body).collect() }
}

pub fn comment(text: String) -> Option<Box<Comment>> {
    Some(Box::new(Comment { text, ..Comment::default() }))
}

/// What a slot holds, unless a reporter covers it.
pub fn constant(slot: &Slot) -> Option<&str> {
    slot.block.is_none().then_some(&slot.text)
}

pub fn called(block: &Block) -> Option<&Arc<str>> {
    if let Kind::Call(code, _) = &block.kind { Some(code) } else { None }
}

pub fn walk_slot<'a>(slot: &'a Slot, visit: &mut impl FnMut(&'a Block)) {
    slot.block.iter().for_each(|block| block.walk(visit));
}

/// Visits each slot in a block and in those inside it. What the visit puts in a slot is not visited.
pub fn walk_slots_mut(block: &mut Block, visit: &mut impl FnMut(&mut Slot)) {
    for slot in &mut block.slots {
        slot.block.iter_mut().for_each(|inner| walk_slots_mut(inner, visit));
        visit(slot);
    }
    block.bodies.iter_mut().flatten().for_each(|inner| walk_slots_mut(inner, visit));
}
