//! Keys, and their names.

use std::fmt;

/// The keys that type nothing take control characters, so that a symbol such as `←` is only itself.
pub const NAMED_KEYS: [(&str, Key); 12] = [
    ("space", Key(' ')),
    ("enter", Key('\n')),
    ("left arrow", Key('\u{11}')),
    ("up arrow", Key('\u{12}')),
    ("right arrow", Key('\u{13}')),
    ("down arrow", Key('\u{14}')),
    ("any", Key('\0')),
    ("shift", Key('\u{e}')),
    ("control", Key('\u{f}')),
    ("escape", Key('\u{1b}')),
    ("tab", Key('\t')),
    ("backspace", Key('\u{8}')),
];

/// A key, by the character that it types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(char);

impl Key {
    pub const SPACE: Self = NAMED_KEYS[0].1;
    pub const ENTER: Self = NAMED_KEYS[1].1;
    pub const LEFT: Self = NAMED_KEYS[2].1;
    pub const UP: Self = NAMED_KEYS[3].1;
    pub const RIGHT: Self = NAMED_KEYS[4].1;
    pub const DOWN: Self = NAMED_KEYS[5].1;
    pub const ANY: Self = NAMED_KEYS[6].1;
    pub const CONTROL: Self = NAMED_KEYS[8].1;
    pub const ESCAPE: Self = NAMED_KEYS[9].1;

    /// Whether it counts as `any`. The keys that Scratch lacks do not, so that Alt-Tab starts no game.
    pub(crate) fn is_any(self) -> bool {
        NAMED_KEYS[7..].iter().all(|named| named.1 != self)
    }

    /// The key with a name from the menu, or a single character.
    pub fn named(name: &str) -> Option<Self> {
        let mut chars = name.chars();
        match (chars.next(), chars.next()) {
            (Some(c), None) => c.to_lowercase().next().map(Self),
            _ => NAMED_KEYS.iter().find(|named| named.0.eq_ignore_ascii_case(name)).map(|named| named.1),
        }
    }

    /// As Scratch reads a key from a script: any text but the exact name of one means its first letter.
    pub(crate) fn loosely(name: &str) -> Self {
        let exact = NAMED_KEYS.iter().find(|named| named.0 == name);
        exact.map_or_else(|| Self::first_letter_of(name), |named| named.1)
    }

    pub(crate) fn first_letter_of(text: &str) -> Self {
        Self(text.chars().flat_map(char::to_lowercase).next().unwrap_or(char::MAX))
    }

    /// The key that a number stands for, as in old projects.
    pub(crate) fn from_code(code: f64) -> Option<Self> {
        match code as u8 {
            _ if code.fract() != 0.0 => None,
            code @ (32 | 48..=90) => Some(Self(char::from(code).to_ascii_lowercase())),
            code @ 37..=40 => Some(NAMED_KEYS[usize::from(code) - 35].1),
            _ => None,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED_KEYS.iter().find(|named| named.1 == *self) {
            Some((name, _)) => f.write_str(name),
            None => self.0.fmt(f),
        }
    }
}
