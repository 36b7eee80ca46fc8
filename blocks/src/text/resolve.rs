//! Decides which block a line or a pair of brackets means.

use std::sync::Arc;

use super::lex::{Group, Node, narrow};
use super::{Scope, wordings};
use crate::{
    Block, Category, Kind, Language, Menu, Op, Parameter, Part, Problem, ProblemKind, Shape, Signature, SignaturePart,
    Slot, SlotKind, Unknown, parse_color,
};

/// Where a group stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    Line,
    Round,
    Pointed,
}

/// The signature that a `define` line declares.
pub(super) fn signature(group: &Group) -> Option<Signature> {
    let (first, rest) = group.nodes.split_first()?;
    let first = first.word().filter(|_| !group.has_note("unknown") && !group.has_note("call"))?;
    let glued = if first.eq_ignore_ascii_case("define") { "" } else { first.strip_prefix("定义")? };
    let mut parts = vec![SignaturePart::Label(glued.to_owned())];
    parts.extend(rest.iter().map(signature_part));
    let mut signature = Signature::from_parts(&parts, group.has_note("warp"));
    if let Some(code) = group.note("custom") {
        signature.code = code.into();
    }
    Some(signature)
}

fn signature_part(node: &Node) -> SignaturePart {
    let (name, boolean) = match node {
        Node::Word(word) => return SignaturePart::Label(word.clone()),
        Node::Text { text, .. } => (text.clone(), false),
        Node::Round(inner) => (inner.name().unwrap_or_default(), false),
        // A condition that covers a text stands in a round slot.
        Node::Pointed(inner) => (inner.name().unwrap_or_default(), inner.note("over").is_none()),
    };
    SignaturePart::Input(Parameter { name, boolean })
}

/// The label code that spells a group.
pub(super) fn code_of(group: &Group) -> Arc<str> {
    Signature::from_parts(&group.nodes.iter().map(signature_part).collect::<Vec<_>>(), false).code
}

/// The number in round brackets, with full-width digits made plain.
pub(super) fn numeral(text: &str) -> Option<String> {
    let text: String = text.chars().map(narrow).collect();
    let digits = text.trim_start_matches(['-', '+']);
    let is_number = digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') && text.parse::<f64>().is_ok();
    (is_number || digits == "Infinity").then_some(text)
}

/// What was chosen in `[name v]` or `(name v)`, and whether it must be taken exactly.
fn menu_choice(node: &Node) -> Option<(String, bool)> {
    match node {
        Node::Text { text, menu: true, exact } => Some((text.clone(), *exact)),
        Node::Round(group) if group.nodes.last().and_then(Node::word) == Some("v") && group.nodes.len() > 1 => {
            // `((1) Piano v)` has brackets of its own.
            let word = |node: &Node| match node {
                Node::Round(inner) => inner.plain().map(|words| format!("({words})")),
                _ => node.word().map(str::to_owned),
            };
            let words: Option<Vec<_>> = group.nodes[..group.nodes.len() - 1].iter().map(word).collect();
            Some((words?.join(" "), false))
        }
        _ => None,
    }
}

/// How well a written input suits a slot, to tell apart blocks that are worded alike.
fn fit(node: &Node, kind: SlotKind) -> i32 {
    let choice = menu_choice(node);
    let written = choice.as_ref().map(|(text, _)| text.as_str());
    let written = written.or(if let Node::Text { text, .. } = node { Some(text) } else { None });
    match (kind.menu(), written) {
        (Some(menu), Some(text)) if wordings::option(menu, text).is_some() => 4,
        (Some(_), _) if choice.is_some() => 1,
        (Some(_), None) if matches!(kind, SlotKind::Field(_)) => -3,
        (None, _) if choice.is_some() => -2,
        (None, _) => 1,
        _ => 0,
    }
}

pub(super) enum Meaning {
    Name(Op, String),
    Call(Arc<str>),
    Builtin(&'static wordings::Wording),
    Unknown,
}

impl Scope<'_> {
    pub(super) fn meaning(&self, group: &Group, position: Position) -> Meaning {
        if group.has_note("unknown") {
            return Meaning::Unknown;
        }
        let noted = Category::ALL.into_iter().find(|category| group.has_note(category.keyword()));
        let noted = noted.or(group.has_note("variable").then_some(Category::Variables));
        let noted = noted.or(group.has_note("custom-arg").then_some(Category::Custom));
        let name = group.name().filter(|_| position != Position::Line);
        let pointed = position == Position::Pointed;
        if let Some(name) = &name {
            let op = match noted {
                Some(Category::Custom) => Some(if pointed { Op::BooleanArgument } else { Op::Argument }),
                Some(Category::Variables) if group.has_note("variable") => {
                    self.declared(name, false).or(Some(Op::Variable))
                }
                Some(Category::Variables) => Some(Op::Variable),
                Some(Category::Lists) => Some(Op::List),
                Some(_) => None,
                None => self.declared(name, pointed),
            };
            if let Some(op) = op {
                return Meaning::Name(op, name.clone());
            }
        }
        let key = wordings::key_of_nodes(&group.nodes);
        if position == Position::Line && matches!(noted, None | Some(Category::Custom)) {
            if let Some(code) = group.note("custom") {
                return Meaning::Call(code.into());
            }
            let spelled = || code_of(group);
            match self.customs.get(&key).map(Vec::as_slice) {
                Some([only]) => return Meaning::Call(only.clone()),
                Some(codes @ [first, ..]) => {
                    return Meaning::Call(Some(spelled()).filter(|code| codes.contains(code)).unwrap_or(first.clone()));
                }
                _ if noted.is_some() => return Meaning::Call(spelled()),
                _ => {}
            }
        }
        let score = |wording: &&wordings::Wording| {
            let spec = wording.op.spec();
            let inputs: i32 =
                group.inputs().zip(&wording.slots).map(|(node, &slot)| fit(node, spec.slots[slot].kind)).sum();
            inputs + 100 * i32::from(noted == Some(spec.category))
        };
        let usable = wordings::find(&key).iter().filter(|w| position == Position::Line || w.op.spec().shape.is_value());
        match (usable.rev().max_by_key(score), name) {
            (Some(wording), _) => Meaning::Builtin(wording),
            (None, Some(name)) if !pointed => Meaning::Name(Op::Variable, name),
            _ => Meaning::Unknown,
        }
    }

    /// Builds the block. Each unknown one adds a complaint.
    pub(super) fn block(&self, group: &Group, position: Position, complaints: &mut Vec<Problem>) -> Block {
        let mut block = match self.meaning(group, position) {
            Meaning::Name(op, name) => return Block::named(op, &name),
            Meaning::Builtin(wording) => {
                let mut block = Block::new(wording.op);
                for (node, &index) in group.inputs().zip(&wording.slots) {
                    self.fill(&mut block.slots[index], node, wording.op.spec().slots[index].kind, complaints);
                }
                return block;
            }
            Meaning::Call(code) => Block::call(code),
            Meaning::Unknown => {
                let hints = self.hints_left.replace(self.hints_left.get().saturating_sub(1)) > 0;
                unknown(group, position, hints.then_some(self.hint_language), complaints)
            }
        };
        let kinds = block.label().1;
        block.slots.resize(kinds.len(), Slot::default());
        for ((slot, node), kind) in block.slots.iter_mut().zip(group.inputs()).zip(kinds) {
            self.fill(slot, node, kind, complaints);
        }
        block
    }

    /// Whether round brackets hold a declared name, and the slot takes one. `(my v)` is then no menu.
    fn is_declared_name(&self, node: &Node, kind: SlotKind) -> bool {
        let Node::Round(group) = node else { return false };
        let is_declared = || group.plain().is_some_and(|name| self.declared(&name, false).is_some());
        kind.accepts(Shape::Reporter) && (!group.notes.is_empty() || is_declared())
    }

    fn fill(&self, slot: &mut Slot, node: &Node, kind: SlotKind, complaints: &mut Vec<Problem>) {
        let choose = |text: &str, exact: bool| match kind.menu() {
            Some(menu) if !exact => self.choice(menu, text),
            _ => text.to_owned(),
        };
        if let Some((text, exact)) = menu_choice(node).filter(|_| !self.is_declared_name(node, kind)) {
            slot.text = choose(&text, exact);
            return;
        }
        let (group, position) = match node {
            Node::Text { text, exact, .. } => return slot.text = choose(text, *exact),
            Node::Round(group) => (group, Position::Round),
            Node::Pointed(group) => (group, Position::Pointed),
            Node::Word(_) => return,
        };
        if let Some(words) = group.plain().filter(|_| group.notes.is_empty()) {
            let undeclared = || self.declared(&words, false).is_none();
            let is_option = |menu: Menu| {
                wordings::option(menu, &words).is_some()
                    || (menu.lists_sprites() && self.project.sprite_named(&words).is_some())
            };
            let is_choice = || {
                kind.menu().is_some_and(is_option)
                    && undeclared()
                    && wordings::find(&wordings::key_of_nodes(&group.nodes)).is_empty()
            };
            if let Some(number) = numeral(&words).filter(|_| position == Position::Round) {
                return slot.text = number;
            } else if words.is_empty()
                || parse_color(&words).is_some()
                || matches!(kind, SlotKind::Field(_))
                || is_choice()
            {
                return slot.text = choose(&words, false);
            }
        }
        if matches!(kind, SlotKind::Field(_)) {
            return complaints.push(ProblemKind::MenuTakesNoReporter { choice: slot.text.to_string() }.into());
        }
        if let Some(covered) = group.note("over") {
            slot.text = covered.to_owned();
        }
        slot.block = Some(Box::new(self.block(group, position, complaints)));
    }
}

fn wording_in(op: Op, language: Language) -> String {
    if language == Language::ENGLISH {
        return super::write_heading(&Block::new(op));
    }
    let word = |part: &Part<'static>| match *part {
        Part::Words("@greenFlag") => "⚑",
        Part::Words(text) if text.starts_with('@') => "",
        Part::Words(text) => text,
        Part::Slot(_) => "()",
    };
    op.wording(language).iter().map(word).collect::<Vec<_>>().join(" ")
}

fn unknown(group: &Group, position: Position, hints: Option<Language>, complaints: &mut Vec<Problem>) -> Block {
    let key = wordings::key_of_nodes(&group.nodes);
    let is_hat = group.has_note("hat")
        || (!group.has_note("stack") && ["when", "当"].iter().any(|start| key.starts_with(start)));
    let shape = match position {
        Position::Round => Shape::Reporter,
        Position::Pointed => Shape::Boolean,
        Position::Line if group.has_note("loop") => Shape::C,
        Position::Line if is_hat => Shape::Hat,
        Position::Line => Shape::Stack,
    };
    let origin = group.note("unknown").and_then(|json| serde_json::from_str(json).ok());
    let code = code_of(group).to_string();
    let shown: String = code.replace("%s", "()").replace("%b", "<>").chars().take(80).collect();
    complaints.push(match (&origin, hints) {
        (Some(_), _) => ProblemKind::ExtensionBlock { block: shown.to_string() }.into(),
        (None, None) => ProblemKind::UnknownBlock { block: shown.to_string() }.into(),
        (None, Some(language)) => {
            let nearest = wording_in(wordings::nearest(&key, shape.is_value()), language);
            ProblemKind::MisspeltBlock { block: shown.to_string(), nearest: nearest.to_string() }.into()
        }
    });
    let mut block = Block::of(Kind::Unknown(Arc::new(Unknown { code, shape, origin })), Vec::new());
    block.bodies = vec![Vec::new(); shape.bodies()];
    block
}
