//! Text as files hold it, and as scripts do.
//!
//! Scripts count in UTF-16 units, so `letter of` can split an emoji, and a project can store one half of it. A
//! `String` cannot. There, each half is one of the last 2048 characters of Unicode, which are for private use.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use crate::{Problem, ProblemKind};

const HALVES: RangeInclusive<u32> = 0xD800..=0xDFFF;
const FIRST_STAND_IN: u32 = 0x10_F800;

/// Reads UTF-8, or UTF-16 that starts with a byte-order mark.
pub fn decode_text(bytes: &[u8]) -> Result<String, Problem> {
    let (text, _, has_errors) = encoding_rs::UTF_8.decode(bytes);
    // UTF-16 with no mark can be valid UTF-8, but then every other letter is a zero.
    if has_errors || text.chars().take(2).any(|c| c == '\0') {
        return Err(ProblemKind::NotUtf8.into());
    }
    Ok(text.into_owned())
}

fn stand_in(half: u16) -> char {
    char::from_u32(FIRST_STAND_IN + u32::from(half) - HALVES.start()).unwrap_or(char::REPLACEMENT_CHARACTER)
}

fn half_for(c: char) -> Option<u16> {
    u32::from(c).checked_sub(FIRST_STAND_IN).map(|offset| (HALVES.start() + offset) as u16)
}

/// A script's text as a project stores it. [`to_units`] gives the same units back.
pub fn from_units(units: &[u16]) -> String {
    let mut text = String::with_capacity(units.len());
    for decoded in char::decode_utf16(units.iter().copied()) {
        match decoded {
            Ok(c) if half_for(c).is_none() => text.push(c),
            Ok(c) => text.extend(c.encode_utf16(&mut [0; 2]).iter().copied().map(stand_in)),
            Err(lone) => text.push(stand_in(lone.unpaired_surrogate())),
        }
    }
    text
}

/// Adds a stored text to `units`.
pub fn to_units(text: &str, units: &mut Vec<u16>) {
    for c in text.chars() {
        match half_for(c) {
            Some(half) => units.push(half),
            None => units.extend_from_slice(c.encode_utf16(&mut [0; 2])),
        }
    }
}

/// Prints JSON, with each half as the escape that JavaScript gives it.
pub fn print_json(json: &serde_json::Value) -> String {
    let plain = json.to_string();
    let mut text = String::with_capacity(plain.len());
    for c in plain.chars() {
        match half_for(c) {
            Some(half) => text += &format!("\\u{half:04x}"),
            None => text.push(c),
        }
    }
    text
}

/// Reads JSON in which an escape may be half of an emoji.
pub(crate) fn parse_json<T: serde::de::DeserializeOwned>(text: &str) -> serde_json::Result<T> {
    serde_json::from_str(&without_escaped_halves(text))
}

fn without_escaped_halves(json: &str) -> Cow<'_, str> {
    if !json.contains("\\u") {
        return json.into();
    }
    let escaped_half = |text: &str| {
        let unit = u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok()?;
        HALVES.contains(&unit.into()).then_some(unit)
    };
    let (mut out, mut rest) = (String::with_capacity(json.len()), json);
    while let Some(at) = rest.find('\\') {
        out += &rest[..at];
        rest = &rest[at..];
        let mut halves = Vec::new();
        while let Some(half) = escaped_half(rest) {
            halves.push(half);
            rest = &rest["\\ud83d".len()..];
        }
        out += &from_units(&halves);
        if halves.is_empty() {
            let escape = if rest.starts_with("\\\\") { 2 } else { 1 };
            out += &rest[..escape];
            rest = &rest[escape..];
        }
    }
    (out + rest).into()
}
