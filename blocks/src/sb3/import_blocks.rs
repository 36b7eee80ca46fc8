//! Turns Scratch's flat table of linked blocks into trees.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use serde_json::{Value, json};

use super::json::{BODIES, code, members, text};
use crate::block::{MAX_NESTING, split_code};
use crate::{
    Block, Comment, Kind, Menu, Op, Problem, ProblemKind, Script, Shape, Signature, Slot, SlotKind, Sprite, Unknown,
};

/// Variables', lists' and messages' names by id.
pub(super) type Names = HashMap<String, String>;

pub(super) struct Reader<'a> {
    blocks: &'a Value,
    /// The sprite's, then the stage's.
    names: [&'a Names; 2],
    unknown: &'a mut BTreeSet<String>,
    comments: HashMap<&'a str, Comment>,
    loose_comments: Vec<Comment>,
    /// The ids of each custom block's inputs, as its first definition gives them.
    input_ids: HashMap<String, Vec<Value>>,
    /// A damaged file can link blocks in a ring.
    seen: HashSet<&'a str>,
    depth: usize,
    too_deep: bool,
}

/// A list that a mutation holds as JSON inside JSON.
fn nested_list(value: &Value) -> Vec<Value> {
    value
        .as_str()
        .and_then(|text| crate::unicode::parse_json(text).ok())
        .or_else(|| value.as_array().cloned())
        .unwrap_or_default()
}

/// An extension's block may have changed since Pounce learnt it. One that has is kept as an unknown block.
fn has_known_slots(op: Op, json: &Value) -> bool {
    let is_known = |part: &str, is_field: bool| {
        members(&json[part]).all(|(name, _)| {
            let mut slots = op.spec().slots.iter();
            BODIES.contains(&name.as_str())
                || slots.any(|slot| slot.name == name && matches!(slot.kind, SlotKind::Field(_)) == is_field)
        })
    };
    !op.needs_turbowarp() || (is_known("inputs", false) && is_known("fields", true))
}

fn whole(value: &Value) -> i32 {
    value.as_f64().unwrap_or(0.0).round() as i32
}

impl<'a> Reader<'a> {
    pub fn new(target: &'a Value, names: [&'a Names; 2], unknown: &'a mut BTreeSet<String>) -> Self {
        let blocks = &target["blocks"];
        let (mut comments, mut loose_comments, mut input_ids) = (HashMap::new(), Vec::new(), HashMap::new());
        for (_, json) in members(&target["comments"]) {
            let frame = json["x"].is_number().then(|| ["x", "y", "width", "height"].map(|key| whole(&json[key])));
            let comment =
                Comment { text: text(&json["text"]), frame, minimized: json["minimized"] == true, shift: [0, 0] };
            match json["blockId"].as_str().filter(|id| blocks[id].is_object() && !comments.contains_key(id)) {
                Some(id) => drop(comments.insert(id, comment)),
                None => loose_comments.push(comment),
            }
        }
        for (_, block) in members(blocks).filter(|(_, block)| block["opcode"] == "procedures_prototype") {
            let mutation = &block["mutation"];
            input_ids.entry(text(&mutation["proccode"])).or_insert_with(|| nested_list(&mutation["argumentids"]));
        }
        Self {
            blocks,
            names,
            unknown,
            comments,
            loose_comments,
            input_ids,
            seen: HashSet::new(),
            depth: 0,
            too_deep: false,
        }
    }

    pub fn read_into(mut self, sprite: &mut Sprite) -> Result<(), Problem> {
        for (id, json) in members(self.blocks) {
            let (blocks, x, y) = if json.is_array() {
                (self.name_block(json).into_iter().collect(), &json[3], &json[4])
            } else if json["topLevel"] == true && json["shadow"] != true {
                (self.stack(Some(id), None), &json["x"], &json["y"])
            } else {
                continue;
            };
            if !blocks.is_empty() {
                sprite.scripts.push(Arc::new(Script { position: Some([whole(x), whole(y)]), blocks }));
            }
        }
        let mut orphans: Vec<_> = self.comments.into_iter().collect();
        orphans.sort_by_key(|(id, _)| *id);
        sprite.comments =
            self.loose_comments.into_iter().chain(orphans.into_iter().map(|(_, comment)| comment)).collect();
        if self.too_deep {
            Err(ProblemKind::SpriteNestedTooDeep { sprite: sprite.name.to_string(), most: MAX_NESTING }.into())
        } else {
            Ok(())
        }
    }

    /// Follows the links from `id`. `value` is the shape that an unknown block takes inside an input.
    fn stack(&mut self, mut id: Option<&'a str>, value: Option<Shape>) -> Vec<Block> {
        let mut blocks = Vec::new();
        self.too_deep |= self.depth >= MAX_NESTING;
        self.depth += 1;
        while let Some(current) = id.filter(|id| !self.too_deep && self.blocks[id].is_object() && self.seen.insert(id))
        {
            let json = &self.blocks[current];
            let mut block = self.block(json, value);
            block.comment = self.comments.remove(current).map(Box::new);
            blocks.push(block);
            id = json["next"].as_str();
        }
        self.depth -= 1;
        blocks
    }

    fn block(&mut self, json: &'a Value, value: Option<Shape>) -> Block {
        let opcode = json["opcode"].as_str().unwrap_or_default();
        let mut block = match opcode {
            "procedures_definition" => return self.definition(json),
            "procedures_call" => return self.call(json, value),
            _ => match Op::from_id(opcode).filter(|op| !op.is_pounce_only() && has_known_slots(*op, json)) {
                Some(op) => self.builtin(op, json),
                None => self.unknown_block(opcode, json, value),
            },
        };
        block.bodies = BODIES[..block.shape().bodies()]
            .iter()
            .map(|name| self.stack(json["inputs"][name][1].as_str(), None))
            .collect();
        block
    }

    fn builtin(&mut self, op: Op, json: &'a Value) -> Block {
        let slots = op.spec().slots.iter().map(|spec| match json["fields"].get(spec.name) {
            Some(field) if matches!(spec.kind.menu(), Some(Menu::Variable | Menu::List)) => {
                Slot::with_text(self.name(&field[0], &field[1]))
            }
            Some(field) => Slot::with_text(text(&field[0])),
            None => self.input(&json["inputs"][spec.name], spec.kind, spec.default),
        });
        Block::of(Kind::Builtin(op), slots.collect())
    }

    fn name(&self, name: &Value, id: &Value) -> String {
        id.as_str()
            .and_then(|id| self.names.iter().find_map(|names| names.get(id)))
            .cloned()
            .unwrap_or_else(|| text(name))
    }

    /// A variable or list reporter in its short form.
    fn name_block(&self, short: &Value) -> Option<Block> {
        let op = match short[0].as_u64()? {
            code::VARIABLE => Op::Variable,
            code::LIST => Op::List,
            _ => return None,
        };
        Some(Block::named(op, &self.name(&short[1], &short[2])))
    }

    /// The text of a literal or a menu, if that is what this is.
    fn shadow_text(&self, shadow: &Value) -> Option<String> {
        if let Some(id) = shadow.as_str() {
            let json = &self.blocks[id];
            let is_literal = json["shadow"] == true && json["opcode"].as_str().and_then(Op::from_id).is_none();
            let (_, field) = members(&json["fields"]).next().filter(|_| is_literal)?;
            return Some(if json["opcode"] == "event_broadcast_menu" {
                self.name(&field[0], &field[1])
            } else {
                text(&field[0])
            });
        }
        match shadow[0].as_u64()? {
            code::MESSAGE => Some(self.name(&shadow[1], &shadow[2])),
            code::VARIABLE | code::LIST => None,
            _ => Some(text(&shadow[1])),
        }
    }

    /// Reads `[kind, top, hidden shadow]`.
    fn input(&mut self, input: &'a Value, kind: SlotKind, default: &str) -> Slot {
        if let Some(text) = self.shadow_text(&input[1]) {
            return Slot { text, block: None };
        }
        let shape = if kind == SlotKind::Boolean { Shape::Boolean } else { Shape::Reporter };
        let block =
            self.name_block(&input[1]).or_else(|| self.stack(input[1].as_str(), Some(shape)).into_iter().next());
        let block = block.filter(|block| block.shape().is_value());
        let text = self
            .shadow_text(&input[2])
            .filter(|hidden| !hidden.is_empty())
            .unwrap_or_else(|| if block.is_some() { default } else { "" }.to_owned());
        Slot { text, block: block.map(Box::new) }
    }

    fn definition(&mut self, json: &Value) -> Block {
        let mutation = &self.blocks[json["inputs"]["custom_block"][1].as_str().unwrap_or_default()]["mutation"];
        let code = text(&mutation["proccode"]);
        let mut parameters: Vec<_> = nested_list(&mutation["argumentnames"]).iter().map(text).collect();
        parameters.resize(split_code(&code).1.len(), String::new());
        Block::define(Signature {
            code: code.into(),
            parameters,
            warp: text(&mutation["warp"]) == "true",
            shared: false,
        })
    }

    fn call(&mut self, json: &'a Value, value: Option<Shape>) -> Block {
        let code = text(&json["mutation"]["proccode"]);
        let ids = self.input_ids.get(&code).cloned().unwrap_or_else(|| nested_list(&json["mutation"]["argumentids"]));
        let shape = match text(&json["mutation"]["return"]).as_str() {
            "1" => Shape::Reporter,
            "2" => Shape::Boolean,
            _ => value.unwrap_or(Shape::Stack),
        };
        let mut block = Block::call(code.into(), shape);
        let kinds = block.label().1;
        for ((slot, id), kind) in block.slots.iter_mut().zip(ids).zip(kinds) {
            *slot = self.input(&json["inputs"][text(&id)], kind, "");
        }
        block
    }

    fn unknown_block(&mut self, opcode: &str, json: &'a Value, value: Option<Shape>) -> Block {
        self.unknown.insert(opcode.to_owned());
        let (mut code, mut slots, mut origins) = (crate::block::escape_label(opcode), Vec::new(), Vec::new());
        for (name, field) in members(&json["fields"]) {
            code += " %s";
            slots.push(Slot::with_text(text(&field[0])));
            origins.push(json!({"field": name, "id": field[1]}));
        }
        for (name, input) in members(&json["inputs"]).filter(|(name, _)| !BODIES.contains(&name.as_str())) {
            // What held the literal: the code of a short form, or a menu's opcode and field.
            let held = &input[if input[0] == 3 { 2 } else { 1 }];
            let menu = &self.blocks[held.as_str().unwrap_or_default()];
            let shadow = match members(&menu["fields"]).next() {
                _ if self.shadow_text(held).is_none() => Value::Null,
                Some((field, _)) => json!([menu["opcode"], field]),
                None => held[0].clone(),
            };
            code += if shadow.is_null() { " %b" } else { " %s" };
            slots.push(self.input(input, if shadow.is_null() { SlotKind::Boolean } else { SlotKind::Text }, ""));
            origins.push(json!({"input": name, "shadow": shadow}));
        }
        let shape = match BODIES.map(|name| json["inputs"].get(name).is_some()) {
            [_, true] => Shape::E,
            [true, _] => Shape::C,
            _ if json["topLevel"] == true && opcode.to_lowercase().contains("when") => Shape::Hat,
            _ => Shape::Stack,
        };
        let mut origin = json!({"opcode": opcode, "slots": origins});
        if let Some(mutation) = json.get("mutation") {
            origin["mutation"] = mutation.clone();
        }
        Block::of(Kind::Unknown(Arc::new(Unknown { code, shape: value.unwrap_or(shape), origin: Some(origin) })), slots)
    }
}
