//! How blocks and menu options are worded on the screen, in each language.

use std::collections::HashMap;
use std::sync::LazyLock;

use super::{Menu, Op, Part};
use crate::Language;

/// The lines of a language's `blocks.txt`, each as the id of a block or an option, and some words for it.
pub(crate) fn lines(language: Language) -> impl Iterator<Item = (&'static str, &'static str)> {
    language.file("blocks.txt").lines().filter(|line| !line.starts_with('#')).filter_map(|line| line.split_once(" = "))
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
    help: HashMap<(Language, Op), &'static str>,
    options: HashMap<(Language, Option<Menu>, &'static str), &'static str>,
}

static SHOWN: LazyLock<Shown> = LazyLock::new(|| {
    let mut shown = Shown::default();
    for language in Language::all() {
        // The table has the English. Its file adds only the wordings that have icons.
        for (id, words) in lines(language).filter(|(_, words)| language != Language::ENGLISH || words.contains('@')) {
            if let Some(op) = Op::from_id(id) {
                shown.blocks.entry((language, op)).or_insert_with(|| parts_of(op, words));
            } else if let Some(op) = id.strip_suffix(".help").and_then(Op::from_id) {
                shown.help.insert((language, op), words);
            } else if let Some((menu, value)) = option_named(id) {
                shown.options.entry((language, menu, value)).or_insert(words);
            }
        }
    }
    shown
});

impl Op {
    /// The label as the editor shows it. The words `@greenFlag`, `@turnRight` and `@turnLeft` stand for icons.
    pub fn wording(self, language: Language) -> &'static [Part<'static>] {
        SHOWN.blocks.get(&(language, if self == Self::IfElse { Self::If } else { self })).unwrap_or(&self.spec().parts)
    }

    pub fn help(self, language: Language) -> &'static str {
        SHOWN.help.get(&(language, self)).unwrap_or(&self.spec().help)
    }
}

impl Menu {
    /// What people read for one of the fixed options. `None` for any other value.
    pub fn option_label(self, value: &str, language: Language) -> Option<&'static str> {
        let (value, english) = self.options().find(|option| option.0 == value)?;
        let own = [Some(self), None].into_iter().find_map(|menu| SHOWN.options.get(&(language, menu, value)));
        Some(own.unwrap_or(&english))
    }
}
