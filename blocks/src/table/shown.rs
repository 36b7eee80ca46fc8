//! How blocks and menu options are worded on the screen, in each language.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Menu, Op, Part};
use crate::Language;

pub(crate) const ENGLISH: &str = include_str!("../../data/wordings-en.txt");
pub(crate) const CHINESE: &str = include_str!("../../data/wordings-zh-CN.txt");

/// A file's lines, each as the id of a block or an option and one of its wordings.
pub(crate) fn lines(file: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    file.lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "))
}

/// Reads `@value` or `@Menu.value`.
pub(crate) fn option_named(id: &str) -> Option<(Option<Menu>, &str)> {
    let id = id.strip_prefix('@')?;
    id.split_once('.').and_then(|(menu, value)| Some((Some(Menu::named(menu)?), value))).or(Some((None, id)))
}

/// Reads a wording such as `移动 {1} 步`. A word that starts with `@` is an icon, and a part of its own.
pub(crate) fn parts_of(op: Op, wording: &'static str) -> Vec<Part<'static>> {
    let mut parts = Vec::new();
    for (at, piece) in wording.split(['{', '}']).enumerate() {
        match piece.parse::<usize>() {
            Ok(slot) if at % 2 == 1 && (1..=op.spec().slots.len()).contains(&slot) => parts.push(Part::Slot(slot - 1)),
            _ if piece.contains('@') => parts.extend(piece.split_whitespace().map(Part::Words)),
            _ => parts.extend(Some(piece.trim()).filter(|words| !words.is_empty()).map(Part::Words)),
        }
    }
    parts
}

#[derive(Default)]
struct Shown {
    blocks: HashMap<(Language, Op), Vec<Part<'static>>>,
    /// In Chinese.
    options: HashMap<(Option<Menu>, &'static str), &'static str>,
}

static SHOWN: LazyLock<Shown> = LazyLock::new(|| {
    let mut shown = Shown::default();
    let english = lines(ENGLISH).filter(|(_, wording)| wording.contains('@')).map(|line| (Language::English, line));
    for (language, (id, wording)) in english.chain(lines(CHINESE).map(|line| (Language::Chinese, line))) {
        if let Some(op) = Op::from_id(id) {
            shown.blocks.entry((language, op)).or_insert_with(|| parts_of(op, wording));
        } else if let Some(option) = option_named(id) {
            shown.options.entry(option).or_insert(wording);
        }
    }
    shown
});

impl Op {
    /// The label as the editor shows it. The words `@greenFlag`, `@turnRight` and `@turnLeft` stand for icons.
    pub fn wording(self, language: Language) -> &'static [Part<'static>] {
        SHOWN.blocks.get(&(language, if self == Self::IfElse { Self::If } else { self })).unwrap_or(&self.spec().parts)
    }
}

impl Menu {
    /// What people read for one of the fixed options. `None` for any other value.
    pub fn option_label(self, value: &str, language: Language) -> Option<&'static str> {
        let (value, english) = self.options().find(|option| option.0 == value)?;
        let chinese = [Some(self), None].into_iter().find_map(|menu| SHOWN.options.get(&(menu, value)));
        Some(chinese.filter(|_| language == Language::Chinese).map_or(english, |label| label))
    }
}
