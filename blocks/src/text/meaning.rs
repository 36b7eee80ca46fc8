//! Decides which block a line or a pair of brackets means. The writer asks too, so that what it writes reads back.

use std::sync::Arc;

use super::lex::{Group, Node, narrow};
use super::wordings::Keyword;
use super::{Scope, wordings};
use crate::{Category, Op, Parameter, Shape, Signature, SignaturePart, SlotKind};

/// Where a group stands.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Position {
    Line,
    Round,
    Pointed,
}

impl Position {
    pub fn shape(self) -> Shape {
        match self {
            Self::Line => Shape::Stack,
            Self::Round => Shape::Reporter,
            Self::Pointed => Shape::Boolean,
        }
    }
}

/// The signature that a `define` line declares.
pub(super) fn signature(group: &Group) -> Option<Signature> {
    let (first, rest) = group.nodes.split_first()?;
    let first = first.word().filter(|_| !group.has_note("unknown") && !group.has_note("call"))?;
    let glued = if Keyword::Define.is(first) {
        ""
    } else {
        Keyword::JoinedDefine.spellings().find_map(|word| first.strip_prefix(word))?
    };
    let mut parts = vec![SignaturePart::Label(glued.to_owned())];
    parts.extend(rest.iter().map(signature_part));
    let mut signature = Signature::from_parts(&parts, group.has_note("warp"));
    signature.shared = group.has_note("shared");
    if let Some(code) = group.note("custom") {
        signature.code = code.into();
    }
    Some(signature)
}

/// The number in round brackets, with full-width digits made plain.
pub fn numeral(text: &str) -> Option<String> {
    let text: String = text.chars().map(narrow).collect();
    let digits = text.trim_start_matches(['-', '+']);
    let is_number = digits.starts_with(|c: char| c.is_ascii_digit() || c == '.') && text.parse::<f64>().is_ok();
    (is_number || digits == "Infinity").then_some(text)
}

pub(super) enum Meaning {
    Name(Op, String),
    Call(Arc<str>),
    Builtin(&'static wordings::Wording),
    Unknown,
}

pub(crate) fn signature_part(node: &Node) -> SignaturePart {
    let (name, boolean) = match node {
        Node::Word(word) => return SignaturePart::Label(word.clone()),
        Node::Text { text, .. } => (text.clone(), false),
        Node::Round(inner) => (inner.name().unwrap_or_default(), false),
        // A condition that covers a text stands in a round slot.
        Node::Pointed(inner) => (inner.name().unwrap_or_default(), inner.note("over").is_none()),
    };
    SignaturePart::Input(Parameter { name, boolean })
}

pub(super) fn is_return(key: &str) -> bool {
    wordings::find(key).iter().any(|wording| wording.op == Op::Return)
}

/// The label code that spells a group.
pub(super) fn code_of(group: &Group) -> Arc<str> {
    Signature::from_parts(&group.nodes.iter().map(signature_part).collect::<Vec<_>>(), false).code
}

/// What was chosen in `[name v]` or `(name v)`, and whether it must be taken exactly.
pub(crate) fn menu_choice(node: &Node) -> Option<(String, bool)> {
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

impl Scope<'_> {
    pub(super) fn meaning(&self, group: &Group, position: Position) -> Meaning {
        if group.has_note("unknown") {
            return Meaning::Unknown;
        }
        if let Some(code) = group.note("custom") {
            return Meaning::Call(code.into());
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
        let custom = matches!(noted, None | Some(Category::Custom)).then(|| self.custom_block(group, &key)).flatten();
        match &custom {
            Some(code) if position == Position::Line || self.reporters.contains(code) => {
                return Meaning::Call(code.clone());
            }
            None if position == Position::Line && noted == Some(Category::Custom) && !is_return(&key) => {
                return Meaning::Call(code_of(group));
            }
            _ => {}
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
            _ => custom.map_or(Meaning::Unknown, Meaning::Call),
        }
    }

    /// The custom block with these words. Of several, the one with these kinds of input.
    fn custom_block(&self, group: &Group, key: &str) -> Option<Arc<str>> {
        match self.customs.get(key)?.as_slice() {
            [only] => Some(only.clone()),
            codes => Some(code_of(group)).filter(|code| codes.contains(code)).or(codes.first().cloned()),
        }
    }

    pub(super) fn is_declared_name(&self, node: &Node, kind: SlotKind) -> bool {
        let Node::Round(group) = node else { return false };
        let is_declared = || group.plain().is_some_and(|name| self.declared(&name, false).is_some());
        kind.accepts(Shape::Reporter) && (!group.notes.is_empty() || is_declared())
    }
}
