//! Finds built-in blocks and menu options by how they are worded, in any language.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::lex::{Node, narrow};
use crate::table::shown;
use crate::{Language, Menu, Op, Part, Shape};

/// Stands for an input in a key.
const INPUT: char = '\u{1}';

/// One way to write a block.
pub(super) struct Wording {
    pub op: Op,
    /// The slot that each written input fills.
    pub slots: Vec<usize>,
}

#[derive(Default)]
struct Index {
    blocks: HashMap<String, Vec<Wording>>,
    /// The values that a folded label can stand for, each in one menu or in any.
    options: HashMap<String, Vec<(Option<Menu>, &'static str)>>,
    keywords: Vec<(Keyword, &'static str)>,
}

/// The words of the text form that are no block's wording.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Keyword {
    Define,
    /// The same, in a language that puts no space after it.
    JoinedDefine,
    End,
    Else,
    /// What an unknown block starts with if it is a hat.
    When,
}

const KEYWORD_IDS: [(&str, Keyword); 5] = [
    ("keyword.define", Keyword::Define),
    ("keyword.joined-define", Keyword::JoinedDefine),
    ("keyword.end", Keyword::End),
    ("keyword.else", Keyword::Else),
    ("keyword.when", Keyword::When),
];

impl Keyword {
    /// In every language, in small letters.
    pub fn spellings(self) -> impl Iterator<Item = &'static str> {
        INDEX.keywords.iter().filter(move |(keyword, _)| *keyword == self).map(|(_, word)| *word)
    }

    pub fn is(self, word: &str) -> bool {
        self.spellings().any(|spelling| word.chars().flat_map(char::to_lowercase).eq(spelling.chars()))
    }
}

static INDEX: LazyLock<Index> = LazyLock::new(|| {
    let mut index = Index::default();
    let mut add = |op: Op, parts: &[Part<'_>]| {
        let slots =
            parts.iter().filter_map(|part| if let Part::Slot(slot) = part { Some(*slot) } else { None }).collect();
        index.blocks.entry(key_of_parts(parts)).or_default().push(Wording { op, slots });
    };
    // An `if` gains its second stack at `else`.
    for &op in Op::ALL.iter().filter(|op| !op.is_name() && op.spec().shape != Shape::E) {
        add(op, &op.spec().parts);
    }
    for (id, label) in Language::all().flat_map(shown::lines) {
        if let Some(option) = shown::option_named(id) {
            index.options.entry(fold_option(label)).or_default().push(option);
        } else if let Some(op) = Op::from_id(id).filter(|op| op.spec().shape != Shape::E) {
            add(op, &shown::parts_of(op, label));
        } else if let Some((_, keyword)) = KEYWORD_IDS.iter().find(|(known, _)| *known == id) {
            index.keywords.push((*keyword, label));
        }
    }
    index
});

/// Capitals, spaces and punctuation make no difference to a wording.
fn fold(words: &str) -> impl Iterator<Item = char> {
    let matters = |c: &char| !c.is_whitespace() && !":?,%\\\u{fe0f}".contains(*c);
    words.chars().map(narrow).filter(matters).flat_map(char::to_lowercase)
}

fn fold_option(label: &str) -> String {
    let plain = label.chars().map(narrow).filter(|c| !c.is_whitespace() && *c != '-');
    plain.flat_map(char::to_lowercase).collect()
}

fn key<'a>(pieces: impl Iterator<Item = Option<&'a str>>) -> String {
    let mut key = String::new();
    for piece in pieces {
        match piece {
            Some(words) => key.extend(fold(words)),
            None => key.push(INPUT),
        }
    }
    key
}

pub(super) fn key_of_parts(parts: &[Part<'_>]) -> String {
    key(parts.iter().map(|part| if let Part::Words(words) = part { Some(*words) } else { None }))
}

pub(super) fn key_of_nodes(nodes: &[Node]) -> String {
    key(nodes.iter().map(Node::word))
}

pub(super) fn find(key: &str) -> &'static [Wording] {
    INDEX.blocks.get(key).map_or(&[], Vec::as_slice)
}

/// The value of the menu's fixed option with this label.
pub fn option(menu: Menu, label: &str) -> Option<&'static str> {
    let mut options = menu.options().peekable();
    options.peek()?;
    let folded = fold_option(label);
    let others = INDEX.options.get(&folded).map_or(&[][..], Vec::as_slice);
    let found = options.find(|(value, shown)| {
        *value == label
            || others.contains(&(None, value))
            || others.contains(&(Some(menu), value))
            || fold_option(shown) == folded
    });
    found.map(|(value, _)| value)
}

/// The built-in block whose wording is closest.
pub(super) fn nearest(key: &str, is_value: bool) -> Op {
    let key: String = key.chars().take(100).collect();
    let fitting = INDEX.blocks.iter().filter(|(_, found)| found[0].op.spec().shape.is_value() == is_value);
    let distance = |known: &str| (1000.0 * (1.0 - strsim::normalized_damerau_levenshtein(known, &key))) as u32;
    let best = fitting.min_by_key(|(known, found)| (distance(known), found[0].op as usize));
    best.map_or(Op::Move, |(_, found)| found[0].op)
}
