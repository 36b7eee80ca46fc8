//! Reads a block as a person would type it, with its inputs and no brackets: `if key right arrow pressed`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::rc::Rc;

use pounce_blocks::{Block, Menu, Op, Shape, SlotKind, text};

use super::choices;
use super::wording::{Word, words};
use crate::desk::Desk;

/// Longer phrases are not read, as the search tries every way to share one among the slots.
const LONGEST: usize = 80;
/// Signs that no block has, each with the sign and the block that mean its opposite.
const OPPOSITES: [(&str, &str, Op); 7] = [
    (">=", "<", Op::Less),
    ("≥", "<", Op::Less),
    ("<=", ">", Op::Greater),
    ("≤", ">", Op::Greater),
    ("!=", "=", Op::Equals),
    ("≠", "=", Op::Equals),
    ("<>", "=", Op::Equals),
];

pub struct Reading {
    pub block: Block,
    /// Letters of the label that have not been typed.
    pub untyped: usize,
    /// Whether a slot took words that could be anything.
    pub has_free_text: bool,
    has_inputs: bool,
}

type Options = Rc<[(String, String)]>;

pub struct Reader<'a> {
    desk: &'a Desk,
    conditions: Vec<&'a Block>,
    options: RefCell<HashMap<Menu, Options>>,
}

/// Spaces and a label's punctuation need not be typed.
fn is_optional(letter: char) -> bool {
    letter.is_whitespace() || "?:,".contains(text::narrow(letter))
}

/// What is left of `typed` after `label`, and how many of the label's letters it stopped short of.
fn after<'t>(mut typed: &'t str, label: &str) -> Option<(&'t str, usize)> {
    let mut untyped = 0;
    for wanted in label.chars().filter(|letter| !is_optional(*letter)) {
        let mut rest = typed.trim_start_matches(is_optional).chars();
        match rest.next() {
            Some(letter) if !letter.to_lowercase().eq(wanted.to_lowercase()) => return None,
            letter => untyped += usize::from(letter.is_none()),
        }
        typed = rest.as_str();
    }
    Some((typed.trim_start_matches(is_optional), untyped))
}

/// Every way to take some letters off the front, fewest first.
fn splits(typed: &str) -> impl Iterator<Item = (&str, &str)> {
    typed.char_indices().map(|(at, letter)| typed.split_at(at + letter.len_utf8()))
}

impl<'a> Reader<'a> {
    pub fn new(desk: &'a Desk, palette: impl Iterator<Item = &'a Block>) -> Self {
        Self {
            desk,
            conditions: palette.filter(|block| block.shape() == Shape::Boolean).collect(),
            options: RefCell::default(),
        }
    }

    /// `None` unless the phrase is the block's label, or the start of it, with at least one input.
    pub fn read(&self, block: &Block, typed: &str) -> Option<Reading> {
        let typed = Some(typed.trim()).filter(|typed| typed.chars().count() <= LONGEST)?;
        self.whole(block, typed).filter(|reading| reading.has_inputs)
    }

    /// There is no block for `1 >= 2`, so it is read as `not <1 < 2>`.
    fn whole(&self, block: &Block, typed: &str) -> Option<Reading> {
        let narrow: String = typed.chars().map(text::narrow).collect();
        let opposite = OPPOSITES.iter().find(|(sign, ..)| narrow.contains(sign));
        let Some((sign, other_sign, op)) = opposite.filter(|_| block.op() == Some(Op::Not)) else {
            return self.rest(block, &words(block), typed, false);
        };
        let comparison = Block::new(*op);
        let inner = self.rest(&comparison, &words(&comparison), &narrow.replacen(sign, other_sign, 1), false)?;
        let mut negated = block.duplicate();
        negated.slots[0].block = Some(Box::new(inner.block));
        Some(Reading { block: negated, ..inner })
    }

    /// Free text and conditions are read only once some of the label `has_begun`, or they would match anything.
    fn rest(&self, block: &Block, label: &[Word], typed: &str, has_begun: bool) -> Option<Reading> {
        match label.split_first() {
            None => typed.trim().is_empty().then(|| Reading {
                block: block.duplicate(),
                untyped: 0,
                has_free_text: false,
                has_inputs: false,
            }),
            Some((Word::Text(words), label)) => {
                let (typed, untyped) = after(typed, words)?;
                self.rest(block, label, typed, true)
                    .map(|reading| Reading { untyped: reading.untyped + untyped, ..reading })
            }
            Some((&Word::Slot(index, kind), label)) => {
                let rest = |typed: &str| self.rest(block, label, typed, has_begun);
                self.filled(block, index, kind, typed.trim_start(), has_begun, rest)
                    .map(|reading| Reading { has_inputs: true, ..reading })
                    .or_else(|| rest(typed))
            }
        }
    }

    /// The best reading in which a slot takes the front of the phrase, and `rest` reads what is left.
    fn filled(
        &self,
        block: &Block,
        index: usize,
        kind: SlotKind,
        typed: &str,
        has_begun: bool,
        rest: impl Fn(&str) -> Option<Reading>,
    ) -> Option<Reading> {
        let with = |text: &str, mut reading: Reading| {
            reading.block.slots[index].text = text.to_owned();
            reading
        };
        let by_menu = |menu: Menu| {
            let ask = || choices::options(self.desk.project(), self.desk.selection.target, block, menu).into();
            let options = self.options.borrow_mut().entry(menu).or_insert_with(ask).clone();
            let chosen = |value: &str, name: &str| {
                let (typed, untyped) = after(typed, name).filter(|(left, _)| left.len() < typed.len())?;
                rest(typed).map(|reading| with(value, Reading { untyped: reading.untyped + untyped, ..reading }))
            };
            let readings =
                options.iter().filter_map(|(value, label)| chosen(value, label).or_else(|| chosen(value, value)));
            let respelled = |(front, back): (&str, &str)| Some(with(text::option(menu, front)?, rest(back)?));
            readings.chain(splits(typed).filter_map(respelled)).min_by_key(|reading| reading.untyped)
        };
        let by_condition = |(front, back): (&str, &str)| {
            let mut reading = rest(back)?;
            let read = |condition: &&Block| self.whole(condition, front);
            let inner = self
                .conditions
                .iter()
                .filter_map(read)
                .filter(|inner| !inner.has_free_text)
                .min_by_key(|inner| inner.untyped)?;
            reading.untyped += inner.untyped;
            reading.block.slots[index].block = Some(Box::new(inner.block));
            Some(reading)
        };
        let by_typing = |(front, back): (&str, &str)| {
            let number: String = front.trim().chars().map(text::narrow).collect();
            if number.parse::<f64>().is_ok_and(f64::is_finite) && !back.starts_with(|next: char| next.is_numeric()) {
                rest(back).map(|reading| with(&number, reading))
            } else {
                // What follows the `>` of `1 >= 2` is the rest of a sign, and no text to compare with.
                let is_sign = block.shape() == Shape::Boolean && number.starts_with(['=', '<', '>']);
                let reading = (kind == SlotKind::Text && has_begun && !is_sign).then(|| rest(back))??;
                Some(with(front.trim(), Reading { has_free_text: true, ..reading }))
            }
        };
        match kind.menu() {
            Some(menu) => by_menu(menu),
            None if kind == SlotKind::Boolean => splits(typed)
                .filter(|_| has_begun && block.shape() != Shape::Boolean)
                .filter_map(by_condition)
                .min_by_key(|reading| reading.untyped),
            None => splits(typed).filter_map(by_typing).min_by_key(|reading| (reading.has_free_text, reading.untyped)),
        }
    }
}
