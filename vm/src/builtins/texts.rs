//! Cutting, searching and changing texts. Searches ignore capitals, as Scratch's `contains` does.

use std::ops::Range;

use super::MenuInput;
use crate::choice::{TextCase, TextEnd};
use crate::lists::MAX_ITEMS;
use crate::text::MAX_TEXT;
use crate::value::Value;
use crate::{RunProblem, Vm};

/// One small letter for each unit, so that places in it are places in the text.
fn folded(units: &[u16]) -> String {
    let fold = |unit: &u16| match char::from_u32((*unit).into()) {
        Some(letter) => letter.to_lowercase().next(),
        None => char::from_u32(0x10_0000 + u32::from(*unit)),
    };
    units.iter().filter_map(fold).collect()
}

/// Where a part is in a text. An empty one is before and after every unit.
fn matches(whole: &[u16], part: &[u16]) -> Vec<Range<usize>> {
    let (text, mut counted, mut place) = (folded(whole), 0, 0);
    let range = |(byte, _): (usize, &str)| {
        place += text[std::mem::replace(&mut counted, byte)..byte].chars().count();
        place..place + part.len()
    };
    text.match_indices(&folded(part)).map(range).collect()
}

/// What lies between the matches.
fn pieces<'a>(whole: &'a [u16], separator: &[u16]) -> Vec<&'a [u16]> {
    let mut start = 0;
    let ends = matches(whole, separator).into_iter().chain(std::iter::once(whole.len()..whole.len()));
    ends.map(|found| &whole[std::mem::replace(&mut start, found.end)..found.start]).collect()
}

/// The same, but with nothing to split by they are the letters.
fn split<'a>(whole: &'a [u16], separator: &[u16]) -> Vec<&'a [u16]> {
    if separator.is_empty() { whole.chunks(1).collect() } else { pieces(whole, separator) }
}

fn with_case(text: &str, case: TextCase) -> String {
    let (mut changed, mut starts_word, mut starts_sentence) = (String::new(), true, true);
    for (index, letter) in text.chars().enumerate() {
        let is_upper = match case {
            TextCase::Lower => Some(false),
            TextCase::Upper => Some(true),
            TextCase::Mixed => Some(index % 2 == 0),
            TextCase::Title => starts_word.then_some(true),
            TextCase::ExactTitle => Some(starts_word),
            TextCase::Sentence => Some(starts_sentence),
            TextCase::Camel => Some(starts_word && !changed.is_empty()),
        };
        match is_upper {
            _ if case == TextCase::Camel && letter.is_whitespace() => {}
            Some(true) => changed.extend(letter.to_uppercase()),
            Some(false) => changed.extend(letter.to_lowercase()),
            None => changed.push(letter),
        }
        starts_word = letter.is_whitespace();
        starts_sentence = ".?!".contains(letter) || (starts_sentence && starts_word);
    }
    changed
}

impl Vm {
    /// A copy of a value's text. It burns fuel to match.
    pub(super) fn units(&mut self, value: Value) -> Vec<u16> {
        let units = self.memory.heap.units(value, &mut Default::default()).to_vec();
        self.schedule.burnt += units.len() as i64 / 2;
        units
    }

    pub(super) fn letters(&mut self, first: Value, last: Value, text: Value) -> Value {
        let (start, end) = ((self.number(first) as usize).max(1) - 1, self.number(last) as usize);
        let mut scratch = Default::default();
        let units = self.memory.heap.units(text, &mut scratch);
        let part = units.get(start..end.min(units.len())).unwrap_or_default().to_vec();
        self.text_of(&part)
    }

    fn text_of(&mut self, units: &[u16]) -> Value {
        self.schedule.burnt += units.len() as i64 / 8;
        self.memory.heap.text_of_units(units)
    }

    /// `None`, with a warning, if a text this long cannot be made.
    fn room_for(&mut self, length: usize) -> Option<()> {
        if length > MAX_TEXT {
            self.warn(|_| RunProblem::TextFull { most: MAX_TEXT });
        }
        (length <= MAX_TEXT).then_some(())
    }

    /// With nothing to look for, `inserts` puts the new text around every letter, as TurboWarp does.
    pub(super) fn replace_text(&mut self, [text, old, new]: [Value; 3], inserts: bool) -> Value {
        let [whole, old, new] = [text, old, new].map(|value| self.units(value));
        if old.is_empty() && !inserts {
            return text;
        }
        let pieces = pieces(&whole, &old);
        let length = pieces
            .iter()
            .map(|piece| piece.len())
            .sum::<usize>()
            .saturating_add((pieces.len() - 1).saturating_mul(new.len()));
        self.room_for(length).map_or(text, |()| self.text_of(&pieces.join(&new[..])))
    }

    pub(super) fn split_into_list(&mut self, text: Value, separator: Value, list: Value) {
        let (name, [whole, separator]) = (self.name(list), [text, separator].map(|value| self.units(value)));
        let Some(list) = self.program.list(self.actor().kind(), &name) else { return };
        let pieces = if whole.is_empty() { Vec::new() } else { split(&whole, &separator) };
        if pieces.len() > MAX_ITEMS {
            self.warn(|_| RunProblem::ListFull { most: MAX_ITEMS });
        }
        self.memory.lists[list] = pieces.into_iter().take(MAX_ITEMS).map(|piece| self.text_of(piece)).collect();
    }

    pub(super) fn text_piece(&mut self, item: Value, text: Value, separator: Value) -> Value {
        let ([whole, separator], index) =
            ([text, separator].map(|value| self.units(value)), self.number(item) as usize);
        self.text_of(split(&whole, &separator).get(index.wrapping_sub(1)).copied().unwrap_or_default())
    }

    pub(super) fn count_in_text(&mut self, part: Value, text: Value) -> usize {
        let [whole, part] = [text, part].map(|value| self.units(value));
        split(&whole, &part).len().saturating_sub(1)
    }

    pub(super) fn index_in_text(&mut self, part: Value, text: Value) -> usize {
        let [whole, part] = [text, part].map(|value| self.units(value));
        matches(&whole, &part).first().map_or(0, |found| found.start + 1)
    }

    pub(super) fn repeat_text(&mut self, text: Value, times: Value) -> Value {
        let (units, times) = (self.units(text), self.number(times) as usize);
        self.room_for(units.len().saturating_mul(times)).map_or(text, |()| self.text_of(&units.repeat(times)))
    }

    pub(super) fn text_codes(&mut self, text: Value) -> Value {
        let codes: Vec<String> = self.units(text).iter().map(u16::to_string).collect();
        self.memory.heap.text(&codes.join(" "))
    }

    pub(super) fn text_ends_with(&mut self, text: Value, end: MenuInput, part: Value) -> bool {
        let [whole, part] = [text, part].map(|value| self.units(value));
        if self.choice(end) == Some(TextEnd::Start) { whole.starts_with(&part) } else { whole.ends_with(&part) }
    }

    pub(super) fn change_text(&mut self, text: Value, change: impl FnOnce(&str) -> String) -> Value {
        let text = pounce_blocks::from_units(&self.units(text));
        self.memory.heap.text(&change(&text))
    }

    pub(super) fn change_case(&mut self, text: Value, case: MenuInput) -> Value {
        match self.choice(case) {
            Some(case) => self.change_text(text, |text| with_case(text, case)),
            None => text,
        }
    }
}
