//! Turns trees of blocks into Scratch's flat table.

use serde_json::{Map, Value, json};

use super::json::{BODIES, code};
use crate::block::split_code;
use crate::{Block, Comment, Kind, Menu, NameKind, Op, Project, Shape, Signature, Slot, SlotKind};

/// Scratch refuses a file with more characters than this in one comment.
const LONGEST_COMMENT: usize = 8000;

pub(super) fn name_id(owner: usize, kind: NameKind, name: &str) -> String {
    format!("{}{owner}-{:x}", if kind == NameKind::List { "list" } else { "variable" }, md5::compute(name))
}

pub(super) fn message_id(name: &str) -> String {
    format!("message-{:x}", md5::compute(name))
}

fn input_ids(code: &str) -> Vec<String> {
    (1..=split_code(code).1.len()).map(|number| format!("input{number}")).collect()
}

/// What holds a slot's literal: the code of a short form, a menu's opcode and field, or nothing.
fn shadow_of(kind: SlotKind) -> Value {
    match kind {
        SlotKind::Number => code::NUMBER.into(),
        SlotKind::Angle => code::ANGLE.into(),
        SlotKind::Color => code::COLOR.into(),
        SlotKind::Note => json!(["note", "NOTE"]),
        SlotKind::Boolean => Value::Null,
        SlotKind::Menu(Menu::Message) => code::MESSAGE.into(),
        _ => kind.menu().and_then(Menu::shadow).map_or(code::TEXT.into(), |menu| json!(menu)),
    }
}

/// The length of the part of a text that fits in one comment. It ends between words if it can.
fn comment_break(text: &str) -> usize {
    let Some((limit, _)) = text.char_indices().nth(LONGEST_COMMENT) else { return text.len() };
    text[..limit].rfind([' ', '\n']).filter(|gap| *gap > limit / 2).map_or(limit, |gap| gap + 1)
}

pub(super) struct Writer<'a> {
    project: &'a Project,
    target: usize,
    blocks: Map<String, Value>,
    comments: Map<String, Value>,
    /// Where the script being written stands.
    position: [i32; 2],
}

impl<'a> Writer<'a> {
    /// A target's `blocks` and `comments`.
    pub fn write(project: &'a Project, target: usize) -> (Map<String, Value>, Map<String, Value>) {
        let mut writer = Self { project, target, blocks: Map::new(), comments: Map::new(), position: [0, 0] };
        let (sprite, mut free_y) = (&project.targets[target], 0);
        for script in &sprite.scripts {
            writer.position = script.position.unwrap_or([0, free_y]);
            free_y += 120;
            script.walk(&mut |block| {
                free_y += if block.shape().is_value() { 0 } else { 56 + 32 * block.bodies.len() as i32 }
            });
            if let Some(top) = writer.stack(&script.blocks, None) {
                let ([x, y], json) = (writer.position, &mut writer.blocks[&top]);
                json["topLevel"] = true.into();
                json["x"] = x.into();
                json["y"] = y.into();
            }
        }
        sprite.comments.iter().for_each(|comment| drop(writer.comment(comment, None)));
        (writer.blocks, writer.comments)
    }

    fn add(&mut self, opcode: &str, parent: Option<&str>, shadow: bool) -> String {
        let id = format!("block{}-{}", self.target, self.blocks.len());
        let json = json!({"opcode": opcode, "next": null, "parent": parent, "inputs": {}, "fields": {}, "shadow": shadow, "topLevel": false});
        self.blocks.insert(id.clone(), json);
        id
    }

    /// A text that is too long for one comment goes on in others below it.
    fn comment(&mut self, comment: &Comment, mut block: Option<&str>) -> String {
        let next_id = |writer: &Self| format!("comment{}-{}", writer.target, writer.comments.len());
        let first = next_id(self);
        let [x, mut y, width, height] =
            comment.frame.unwrap_or([self.position[0].saturating_add(480), self.position[1], 240, 120]);
        let mut rest = comment.text.as_str();
        loop {
            let (text, after) = rest.split_at(comment_break(rest));
            let json = json!({"blockId": block.take(), "x": x, "y": y, "width": width, "height": height, "minimized": comment.minimized, "text": text});
            self.comments.insert(next_id(self), json);
            if after.is_empty() {
                return first;
            }
            rest = after;
            y = y.saturating_add(height);
        }
    }

    fn stack(&mut self, blocks: &[Block], parent: Option<&str>) -> Option<String> {
        let (mut first, mut previous): (Option<String>, Option<String>) = (None, None);
        for block in blocks {
            let id = self.block(block, previous.as_deref().or(parent));
            if let Some(previous) = &previous {
                self.blocks[previous]["next"] = id.as_str().into();
            }
            first.get_or_insert_with(|| id.clone());
            previous = Some(id);
        }
        first
    }

    fn block(&mut self, block: &Block, parent: Option<&str>) -> String {
        let id = self.add("", parent, false);
        self.blocks[&id]["opcode"] = match &block.kind {
            Kind::Builtin(op) => self.builtin(&id, *op, block),
            Kind::Define(signature) => self.definition(&id, signature),
            Kind::Call(code, _) => self.call(&id, code, block),
            Kind::Unknown(unknown) => self.unknown(&id, unknown.origin.as_ref().unwrap_or(&Value::Null), block),
        };
        for (name, body) in BODIES.iter().zip(&block.bodies) {
            if let Some(first) = self.stack(body, Some(&id)) {
                self.blocks[&id]["inputs"][name] = json!([2, first]);
            }
        }
        if let Some(comment) = &block.comment {
            self.blocks[&id]["comment"] = self.comment(comment, Some(&id)).into();
        }
        id
    }

    fn builtin(&mut self, id: &str, op: Op, block: &Block) -> Value {
        for (spec, slot) in op.spec().slots.iter().zip(&block.slots) {
            let SlotKind::Field(menu) = spec.kind else {
                self.input(id, spec.name, slot, &shadow_of(spec.kind));
                continue;
            };
            let named =
                |kind: NameKind| name_id(self.project.owner_of(self.target, kind, &slot.text), kind, &slot.text);
            let reference = match menu {
                Menu::Variable => Some(named(NameKind::Variable)),
                Menu::List => Some(named(NameKind::List)),
                Menu::Message => Some(message_id(&slot.text)),
                _ => None,
            };
            self.blocks[id]["fields"][spec.name] = json!([slot.text, reference]);
        }
        if op == Op::Stop {
            self.blocks[id]["mutation"] =
                json!({"tagName": "mutation", "children": [], "hasnext": (!block.shape().is_cap()).to_string()});
        }
        op.spec().id.into()
    }

    fn input(&mut self, id: &str, name: &str, slot: &Slot, shadow: &Value) {
        let literal = match shadow.as_u64() {
            Some(code::MESSAGE) => Some(json!([code::MESSAGE, slot.text, message_id(&slot.text)])),
            // Scratch refuses a file whose color is not six digits.
            Some(code::COLOR) if slot.text.len() != 7 || crate::parse_color(&slot.text).is_none() => {
                Some(json!([code::TEXT, slot.text]))
            }
            Some(code) => Some(json!([code, slot.text])),
            None => shadow[0].as_str().zip(shadow[1].as_str()).map(|(opcode, field)| {
                let menu = self.add(opcode, Some(id), true);
                self.blocks[&menu]["fields"][field] = json!([slot.text, null]);
                menu.into()
            }),
        };
        let literal = literal.or_else(|| (!slot.text.is_empty()).then(|| json!([code::TEXT, slot.text])));
        let top = slot.block.as_ref().map(|block| self.block(block, Some(id)));
        self.blocks[id]["inputs"][name] = match (top, literal) {
            (Some(top), Some(literal)) => json!([3, top, literal]),
            (Some(top), None) => json!([2, top]),
            (None, Some(literal)) => json!([1, literal]),
            (None, None) => return,
        };
    }

    fn mutation(code: &str, warp: bool) -> Value {
        json!({"tagName": "mutation", "children": [], "proccode": code, "argumentids": json!(input_ids(code)).to_string(), "warp": warp.to_string()})
    }

    fn definition(&mut self, id: &str, signature: &Signature) -> Value {
        let prototype = self.add("procedures_prototype", Some(id), true);
        let mut defaults = Vec::new();
        let reporters = signature.parts().into_iter().filter_map(|part| part.reporter());
        for (input, reporter) in input_ids(&signature.code).into_iter().zip(reporters) {
            defaults.push(if reporter.op() == Some(Op::BooleanArgument) { "false" } else { "" });
            let shadow = self.block(&reporter, Some(&prototype));
            self.blocks[&shadow]["shadow"] = true.into();
            self.blocks[&prototype]["inputs"][input] = json!([1, shadow]);
        }
        let mut mutation = Self::mutation(&signature.code, signature.warp);
        mutation["argumentnames"] = json!(signature.parameters).to_string().into();
        mutation["argumentdefaults"] = json!(defaults).to_string().into();
        self.blocks[&prototype]["mutation"] = mutation;
        self.blocks[id]["inputs"]["custom_block"] = json!([1, prototype]);
        "procedures_definition".into()
    }

    fn call(&mut self, id: &str, code: &str, block: &Block) -> Value {
        for ((input, slot), kind) in input_ids(code).iter().zip(&block.slots).zip(block.label().1) {
            self.input(id, input, slot, &shadow_of(kind));
        }
        let warp = self.project.targets[self.target]
            .signatures()
            .find(|signature| *signature.code == *code)
            .is_some_and(|signature| signature.warp);
        self.blocks[id]["mutation"] = Self::mutation(code, warp);
        if block.shape().is_value() {
            self.blocks[id]["mutation"]["return"] = if block.shape() == Shape::Boolean { "2" } else { "1" }.into();
        }
        "procedures_call".into()
    }

    fn unknown(&mut self, id: &str, origin: &Value, block: &Block) -> Value {
        for (index, slot) in block.slots.iter().enumerate() {
            let was = &origin["slots"][index];
            if let Some(field) = was["field"].as_str() {
                self.blocks[id]["fields"][field] = json!([slot.text, was["id"]]);
            } else if let Some(input) = was["input"].as_str() {
                self.input(id, input, slot, &was["shadow"]);
            }
        }
        if let Some(mutation) = origin.get("mutation") {
            self.blocks[id]["mutation"] = mutation.clone();
        }
        origin["opcode"].clone()
    }
}
