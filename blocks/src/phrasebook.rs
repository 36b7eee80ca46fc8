//! Translations of content, such as the names and texts in a project. Pounce's own words are Fluent messages.

use std::borrow::Cow;

use indexmap::IndexMap;

use crate::Problem;

/// Translations by their English. `{}` or `{name}` in a phrase stands for a part that changes.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Phrasebook {
    phrases: IndexMap<String, String>,
    /// The phrases that have changing parts, wordiest first.
    templates: Vec<usize>,
}

/// How deeply the changing parts of a phrase are themselves looked up.
const DEPTH: u32 = 4;
const LONGEST: usize = 2000;

/// A phrase's fixed pieces, and the names of the parts between them.
fn split(phrase: &str) -> (Vec<&str>, Vec<&str>) {
    let (mut fixed, mut names, mut rest) = (Vec::new(), Vec::new(), phrase);
    while let Some((before, (name, after))) =
        rest.split_once('{').and_then(|(before, after)| Some((before, after.split_once('}')?)))
    {
        fixed.push(before);
        names.push(name);
        rest = after;
    }
    fixed.push(rest);
    (fixed, names)
}

/// The changing parts of `text`, if the template fits it.
fn parts<'a>(fixed: &[&str], text: &'a str) -> Option<Vec<&'a str>> {
    let [first, middle @ .., last] = fixed else { return None };
    let (mut rest, mut parts) = (text.strip_prefix(first)?.strip_suffix(last)?, Vec::new());
    for piece in middle {
        let (part, after) = rest.split_once(piece)?;
        parts.push(part);
        rest = after;
    }
    parts.push(rest);
    Some(parts)
}

impl Phrasebook {
    /// Reads lines of `"English" = "translation"`.
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let phrases: IndexMap<String, String> = crate::toml_text::parse(text)?;
        let english = |index: &usize| split(phrases.get_index(*index).map_or("", |phrase| phrase.0)).0;
        let wordiness = |index: &usize| english(index).concat().len();
        let mut templates: Vec<_> =
            (0..phrases.len()).filter(|index| english(index).len() > 1 && wordiness(index) > 0).collect();
        templates.sort_by_cached_key(|index| std::cmp::Reverse(wordiness(index)));
        Ok(Self { phrases, templates })
    }

    pub fn entries(&self) -> impl Iterator<Item = (&str, &str)> {
        self.phrases.iter().map(|(english, translation)| (english.as_str(), translation.as_str()))
    }

    pub fn exact(&self, english: &str) -> Option<&str> {
        self.phrases.get(english).map(String::as_str)
    }

    /// The translation of a phrase, or of the template that it was made from. Other text comes back as it is.
    pub fn translate<'a>(&'a self, text: &'a str) -> Cow<'a, str> {
        self.translate_within(text, DEPTH)
    }

    fn translate_within<'a>(&'a self, text: &'a str, depth: u32) -> Cow<'a, str> {
        if let Some(exact) = self.exact(text) {
            return exact.into();
        }
        let fill = |index: &usize| {
            let (english, translation) = self.phrases.get_index(*index)?;
            let lead = english.split('{').next().filter(|lead| text.starts_with(lead));
            let (fixed, names) = lead.map(|_| split(english))?;
            let (parts, (pieces, wanted)) = (parts(&fixed, text)?, split(translation));
            let mut out = pieces[0].to_owned();
            for (position, (name, piece)) in wanted.iter().zip(&pieces[1..]).enumerate().take(16) {
                let index = names.iter().position(|known| known == name && !name.is_empty()).unwrap_or(position);
                let part = *parts.get(index)?;
                // A quoted part is someone's own name for something.
                out += &if part.starts_with('"') { part.into() } else { self.translate_within(part, depth - 1) };
                out += piece;
            }
            Some(out).filter(|out| out.len() <= 4 * LONGEST)
        };
        let templates = if depth > 0 && text.len() <= LONGEST { &self.templates[..] } else { &[] };
        templates.iter().find_map(fill).map_or(text.into(), Cow::Owned)
    }
}
