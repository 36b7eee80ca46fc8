//! `project.toml` as it is written. `docs/format.md` describes each key.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Literal, Monitor, RotationStyle};

/// The newest format that this version reads, and the one that it writes.
pub(super) const FORMAT: i64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub format: i64,
    pub name: Option<String>,
    pub id: Option<String>,
    pub about: Option<String>,
    pub tick_rate: Option<u32>,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub fence: Option<bool>,
    pub actor_limit: Option<u32>,
    pub smooth: Option<bool>,
    pub tempo: Option<f64>,
    #[serde(default)]
    pub palette: Vec<String>,
    #[serde(default)]
    pub stage: SpriteEntry,
    #[serde(default)]
    pub sprite: Vec<SpriteEntry>,
    #[serde(default)]
    pub level: Vec<LevelEntry>,
    #[serde(default)]
    pub monitor: Vec<Monitor>,
    #[serde(flatten)]
    pub unknown: toml::Table,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SpriteEntry {
    pub name: Option<String>,
    pub scripts: Option<String>,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub direction: Option<f64>,
    pub size: Option<f64>,
    pub visible: Option<bool>,
    pub draggable: Option<bool>,
    pub rotation_style: Option<RotationStyle>,
    pub volume: Option<f64>,
    pub layer: Option<i32>,
    /// A name, or a number from 1.
    pub costume: Option<Literal>,
    pub costumes: Vec<AssetEntry>,
    pub sounds: Vec<AssetEntry>,
    pub variables: IndexMap<String, Literal>,
    pub lists: IndexMap<String, Vec<Literal>>,
    #[serde(flatten)]
    pub unknown: toml::Table,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "a costume or sound is a file name, or a table with a `file` key")]
pub(super) enum AssetEntry {
    File(String),
    Table { name: Option<String>, file: String, center: Option<[f64; 2]>, resolution: Option<f64> },
}

#[derive(Serialize, Deserialize)]
pub(super) struct LevelEntry {
    pub name: String,
    pub file: Option<String>,
}

/// Turns the full-width marks and digits that a Chinese keyboard types into TOML's own, except inside texts.
fn with_plain_marks(text: &str) -> String {
    let (mut out, mut closer, mut rest) = (String::new(), None, text);
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        match (closer, c) {
            (None | Some("\"\"\""), _) if rest.starts_with("\"\"\"") => {
                (closer, length) = (closer.xor(Some("\"\"\"")), 3);
                out += "\"\"\"";
            }
            (Some("\"" | "\"\"\""), '\\') => {
                length += rest[1..].chars().next().map_or(0, char::len_utf8);
                out += &rest[..length];
            }
            (None, '“' | '”' | '＂') | (Some("”"), '“' | '”' | '＂' | '"') => {
                closer = closer.xor(Some("”"));
                out.push('"');
            }
            (None, _) => {
                closer = [('"', "\""), ('\'', "'"), ('#', "\n")].iter().find(|pair| pair.0 == c).map(|pair| pair.1);
                out.push(if matches!(c, '\u{3000}' | '\u{a0}') { ' ' } else { crate::text::narrow(c) });
            }
            (Some(end), _) => {
                closer = closer.filter(|_| !rest.starts_with(end));
                out.push(c);
            }
        }
        rest = &rest[length..];
    }
    out
}

/// Reads TOML, with an error on one line.
pub(crate) fn parse<T: serde::de::DeserializeOwned>(text: &str) -> Result<T, String> {
    let text = &text.replace("\r\n", "\n").replace('\r', "\n");
    super::limits::check_values(text)?;
    toml::from_str(text).or_else(|error| toml::from_str(&with_plain_marks(text)).map_err(|_| error)).map_err(|error| {
        let message = error
            .message()
            .lines()
            .collect::<Vec<_>>()
            .join("; ")
            .replace("f64", "a number")
            .replace("u32", "a whole number, 0 or more");
        match error.span().filter(|span| span.end > 0).and_then(|span| text.get(..span.start)) {
            Some(before) => format!("line {}: {message}", before.matches('\n').count() + 1),
            None => message,
        }
    })
}

/// Writes TOML that reads well in a diff: top-level tables get headings, and everything in them is inline.
pub(super) fn print(document: &impl Serialize) -> Result<String, String> {
    let table = toml::Table::try_from(document).map_err(|error| error.to_string())?;
    let (mut head, mut sections) = (String::new(), String::new());
    for (key, value) in &table {
        match value {
            toml::Value::Table(inner) => sections += &format!("\n[{key}]\n{}", entries(inner, false)),
            toml::Value::Array(items) if items.first().is_some_and(toml::Value::is_str) => {
                head += &entries(&toml::Table::from_iter([(key.clone(), value.clone())]), false);
            }
            toml::Value::Array(items) => {
                items
                    .iter()
                    .filter_map(toml::Value::as_table)
                    .for_each(|inner| sections += &format!("\n[[{key}]]\n{}", entries(inner, false)));
            }
            _ => head += &format!("{key} = {}\n", inline(value)),
        }
    }
    Ok(head + &sections)
}

pub(super) fn entries(table: &toml::Table, keep_empty: bool) -> String {
    let mut out = String::new();
    for (name, value) in table {
        let (name, line) = (key(name), inline(value));
        match value {
            _ if !keep_empty && (line == "[]" || line == "{}") => {}
            toml::Value::Array(items) if line.len() > 90 => {
                out += &format!(
                    "{name} = [\n{}]\n",
                    items.iter().map(|item| format!("  {},\n", inline(item))).collect::<String>()
                );
            }
            toml::Value::Table(inner) if line.len() > 110 => {
                out.extend(inner.iter().map(|(inner, value)| format!("{name}.{} = {}\n", key(inner), inline(value))));
            }
            _ => out += &format!("{name} = {line}\n"),
        }
    }
    out
}

fn key(name: &str) -> String {
    let is_bare = !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || "_-".contains(c));
    if is_bare { name.to_owned() } else { quoted(name) }
}

/// JSON's escapes are TOML's too, and keep a text on one line.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string().replace('\u{7f}', "\\u007f")
}

fn inline(value: &toml::Value) -> String {
    match value {
        toml::Value::String(text) => quoted(text),
        toml::Value::Float(number) if number.is_finite() => match crate::number_to_text(*number) {
            digits if number.abs() < 9e15 => digits,
            _ => format!("{number:e}"),
        },
        toml::Value::Array(items) => format!("[{}]", items.iter().map(inline).collect::<Vec<_>>().join(", ")),
        toml::Value::Table(table) if table.is_empty() => "{}".into(),
        toml::Value::Table(table) => {
            format!(
                "{{ {} }}",
                table
                    .iter()
                    .map(|(name, value)| format!("{} = {}", key(name), inline(value)))
                    .collect::<Vec<_>>()
                    .join(", ")
            )
        }
        other => other.to_string(),
    }
}
