//! Builds the block that a line or a pair of brackets means, with its inputs.

use std::sync::Arc;

use super::lex::{Group, Node};
use super::meaning::{Meaning, Position, code_of, menu_choice, numeral};
use super::scope::Scope;
use super::wordings;
use super::wordings::Keyword;
use crate::{Block, Kind, Language, Menu, Op, Part, Problem, ProblemKind, Shape, Slot, SlotKind, Unknown, parse_color};

impl Scope<'_> {
    /// Builds the block. Each unknown one adds a complaint.
    pub(super) fn block(&self, group: &Group, position: Position, complaints: &mut Vec<Problem>) -> Block {
        let mut block = match self.meaning(group, position) {
            Meaning::Name(op, name) => return Block::named(op, &name),
            Meaning::Builtin(wording) => {
                let mut block = Block::new(wording.op);
                for (node, &index) in group.inputs().zip(&wording.slots) {
                    self.fill(&mut block.slots[index], node, wording.op.spec().slots[index].kind, complaints);
                    if let Node::Text { text, exact: false, .. } = node
                        && wording.op.compares()
                        && let Some(number) = numeral(text)
                    {
                        block.slots[index].text = number;
                    }
                }
                return block;
            }
            Meaning::Call(code) => Block::call(code, position.shape()),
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
    fn fill(&self, slot: &mut Slot, node: &Node, kind: SlotKind, complaints: &mut Vec<Problem>) {
        let choose = |text: &str, exact: bool| match kind.menu() {
            Some(menu) if !exact => self.choice(menu, text),
            _ => text.to_owned(),
        };
        if let Some((text, exact)) = menu_choice(node)
            && !self.is_declared_name(node, kind)
        {
            slot.text = choose(&text, exact);
            return;
        }
        let (group, position) = match node {
            Node::Text { text, exact, .. } => return slot.text = choose(text, *exact),
            Node::Round(group) => (group, Position::Round),
            Node::Pointed(group) => (group, Position::Pointed),
            Node::Word(_) => return,
        };
        if let Some(words) = group.plain()
            && group.notes.is_empty()
        {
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
            if let Some(number) = numeral(&words)
                && position == Position::Round
            {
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

pub(crate) fn unknown(
    group: &Group,
    position: Position,
    hints: Option<Language>,
    complaints: &mut Vec<Problem>,
) -> Block {
    let key = wordings::key_of_nodes(&group.nodes);
    let is_hat = group.has_note("hat")
        || (!group.has_note("stack") && Keyword::When.spellings().any(|start| key.starts_with(start)));
    let shape = match position {
        Position::Line if group.has_note("loop") => Shape::C,
        Position::Line if is_hat => Shape::Hat,
        _ => position.shape(),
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
