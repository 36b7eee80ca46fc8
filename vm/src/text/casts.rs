//! Scratch's casts and comparisons, which are JavaScript's with a few twists.

use std::cmp::Ordering;

use super::{Heap, Reading, Scratch};
use crate::value::{Unpacked, Value};

fn is_space(c: char) -> bool {
    c == '\u{feff}' || (c.is_whitespace() && c != '\u{85}')
}

/// JavaScript's `Number(text)`, or `None` if the text is blank.
pub fn parse_number(text: &str) -> Option<f64> {
    let text = text.trim_matches(is_space);
    let radix = match text.as_bytes() {
        [] => return None,
        [b'0', b'x' | b'X', _, ..] => 16,
        [b'0', b'o' | b'O', _, ..] => 8,
        [b'0', b'b' | b'B', _, ..] => 2,
        _ => {
            // Rust would also take `inf` and `nan`, in any case.
            let unsigned = text.strip_prefix(['+', '-']).unwrap_or(text);
            let is_decimal = unsigned == "Infinity" || unsigned.starts_with(|c: char| c.is_ascii_digit() || c == '.');
            return Some(text.parse().ok().filter(|_| is_decimal).unwrap_or(f64::NAN));
        }
    };
    let digit = |c: char| c.to_digit(radix).map_or(f64::NAN, f64::from);
    let rounded_once = u128::from_str_radix(&text[2..], radix).ok().filter(|_| !text.contains('+'));
    Some(
        rounded_once.map_or_else(
            || text[2..].chars().fold(0.0, |sum, c| sum * f64::from(radix) + digit(c)),
            |whole| whole as f64,
        ),
    )
}

fn parse_units(units: &[u16]) -> Option<f64> {
    let cannot_start = |unit: &u16| (0x21..0x80).contains(unit) && !b"0123456789+-.I".contains(&(*unit as u8));
    if units.first().is_some_and(cannot_start) {
        Some(f64::NAN)
    } else {
        parse_number(&String::from_utf16_lossy(units))
    }
}

fn lower_ascii(unit: u16) -> u16 {
    unit | if unit.wrapping_sub(u16::from(b'A')) < 26 { 0x20 } else { 0 }
}

fn lower(units: &[u16]) -> Vec<u16> {
    let mut out = Vec::with_capacity(units.len());
    // Halves of a pair, as `letter of` gives them, stay as they are.
    match String::from_utf16(units) {
        Ok(text) => out.extend(text.to_lowercase().encode_utf16()),
        Err(_) => out.extend(units.iter().map(|unit| lower_ascii(*unit))),
    }
    out
}

fn is_ascii(units: &[u16]) -> bool {
    units.iter().all(|unit| *unit < 0x80)
}

impl Heap {
    /// What a value counts as in a comparison: NaN unless it spells a number. `None` if it is blank.
    #[inline]
    pub fn spelled_number(&self, value: Value) -> Option<f64> {
        match value.unpack() {
            Unpacked::Number(number) => Some(number),
            Unpacked::Numeral(whole) => Some(whole.into()),
            Unpacked::Bool(flag) => Some(u8::from(flag).into()),
            Unpacked::Unit(digit @ 0x30..=0x39) => Some((digit - 0x30).into()),
            Unpacked::Unit(unit) => (!char::from_u32(unit.into()).is_some_and(is_space)).then_some(f64::NAN),
            Unpacked::Text(handle) => {
                let entry = &self.entries[handle as usize];
                if entry.reading.get() == Reading::Unread {
                    let number = parse_units(self.stored(handle));
                    entry.number.set(number.unwrap_or(0.0));
                    entry.reading.set(if number.is_some() { Reading::Read } else { Reading::Blank });
                }
                (entry.reading.get() == Reading::Read).then(|| entry.number.get())
            }
        }
    }

    #[inline(always)]
    pub fn number(&self, value: Value) -> f64 {
        let quick = value.quick();
        if quick.is_nan() { self.slow_number(value) } else { quick }
    }

    #[inline(never)]
    fn slow_number(&self, value: Value) -> f64 {
        self.spelled_number(value).filter(|number| !number.is_nan()).unwrap_or(0.0)
    }

    #[inline]
    pub fn truth(&self, value: Value) -> bool {
        match value.unpack() {
            Unpacked::Bool(flag) => flag,
            Unpacked::Number(number) => number != 0.0 && !number.is_nan(),
            Unpacked::Numeral(whole) => whole != 0,
            Unpacked::Unit(unit) => unit != u16::from(b'0'),
            Unpacked::Text(handle) => {
                let units = self.stored(handle);
                !units.is_empty() && !units.iter().map(|unit| lower_ascii(*unit)).eq(b"false".map(u16::from))
            }
        }
    }

    /// As numbers if both spell one, and otherwise as text, ignoring case.
    #[inline(never)]
    pub fn compare(&self, a: Value, b: Value) -> Ordering {
        if let (Unpacked::Unit(a @ 0x21..0x80), Unpacked::Unit(b @ 0x21..0x80)) = (a.unpack(), b.unpack()) {
            return lower_ascii(a).cmp(&lower_ascii(b));
        }
        if let Some(order) =
            self.spelled_number(a).filter(|a| !a.is_nan()).and_then(|a| a.partial_cmp(&self.spelled_number(b)?))
        {
            return order;
        }
        let (mut first, mut second) = (Scratch::default(), Scratch::default());
        let (a, b) = (self.units(a, &mut first), self.units(b, &mut second));
        match a.iter().zip(b).find(|(a, b)| lower_ascii(**a) != lower_ascii(**b)) {
            Some((a, b)) if (a | b) < 0x80 => lower_ascii(*a).cmp(&lower_ascii(*b)),
            Some(_) => lower(a).cmp(&lower(b)),
            None => a.len().cmp(&b.len()),
        }
    }

    #[inline(always)]
    pub fn equal(&self, a: Value, b: Value) -> bool {
        match (a.unpack(), b.unpack()) {
            (Unpacked::Unit(a @ ..0x80), Unpacked::Unit(b @ ..0x80)) => lower_ascii(a) == lower_ascii(b),
            _ => match a.quick().partial_cmp(&b.quick()) {
                Some(order) => order.is_eq(),
                None => self.slow_equal(a, b),
            },
        }
    }

    /// A finite number equals only what spells that number, so it need not be turned into text.
    #[inline(never)]
    fn slow_equal(&self, a: Value, b: Value) -> bool {
        // There is only one empty text, and nothing else equals it.
        if a == Value::EMPTY || b == Value::EMPTY {
            return a == b;
        }
        match (a.quick(), b.quick()) {
            (number, _) if number.is_finite() => self.spelled_number(b) == Some(number),
            (_, number) if number.is_finite() => self.spelled_number(a) == Some(number),
            _ => self.compare(a, b).is_eq(),
        }
    }

    /// Whether `part` is inside `whole`, ignoring case.
    pub fn contains(&self, whole: Value, part: Value) -> bool {
        let (mut first, mut second) = (Scratch::default(), Scratch::default());
        let (whole, part) = (self.units(whole, &mut first), self.units(part, &mut second));
        let search = |whole: &[u16], part: &[u16]| {
            part.is_empty()
                || whole
                    .windows(part.len())
                    .any(|window| window.iter().zip(part).all(|(a, b)| lower_ascii(*a) == lower_ascii(*b)))
        };
        if is_ascii(whole) && is_ascii(part) { search(whole, part) } else { search(&lower(whole), &lower(part)) }
    }

    /// Whether `pick random` takes this bound as a whole number.
    pub fn is_whole(&self, value: Value) -> bool {
        match value.as_number() {
            None if !value.quick().is_nan() => true,
            // JavaScript asks whether the number survives printing and reading as an integer.
            Some(number) => number.is_nan() || (number.fract() == 0.0 && number.abs() < 1e21),
            None => !self.units(value, &mut Scratch::default()).contains(&u16::from(b'.')),
        }
    }
}
