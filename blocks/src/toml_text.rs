//! TOML as people type it, and as Pounce writes it.

use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::{Problem, ProblemKind};

/// Turns the full-width marks and digits that a Chinese keyboard types into TOML's own, except inside texts.
fn with_plain_marks(text: &str) -> String {
    let (mut out, mut closer, mut rest) = (String::new(), None, text);
    while let Some(c) = rest.chars().next() {
        let mut length = c.len_utf8();
        match (closer, c) {
            (None | Some("\"\"\""), _) if rest.starts_with("\"\"\"") => {
                closer = closer.xor(Some("\"\"\""));
                length = 3;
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
                let is_gap = matches!(c, '\u{3000}' | '\u{a0}' | '\u{feff}');
                out.push(if is_gap { ' ' } else { crate::text::narrow(c) });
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

/// A text that is valid TOML, with what it holds.
pub(crate) struct Document {
    pub text: String,
    pub table: toml::Table,
}

impl Document {
    pub fn parse(text: &str) -> Result<Self, Problem> {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        crate::limits::check_values(&text)?;
        let error = match toml::from_str(&text) {
            Ok(table) => return Ok(Self { text, table }),
            Err(error) => error,
        };
        let plain = with_plain_marks(&text);
        match toml::from_str(&plain) {
            Ok(table) => Ok(Self { text: plain, table }),
            Err(_) => Err(problem_in(&text, &error)),
        }
    }

    pub fn read<T: DeserializeOwned>(&self) -> Result<T, Problem> {
        toml::from_str(&self.text).map_err(|error| problem_in(&self.text, &error))
    }
}

pub(crate) fn parse<T: DeserializeOwned>(text: &str) -> Result<T, Problem> {
    Document::parse(text)?.read()
}

fn problem_in(text: &str, error: &toml::de::Error) -> Problem {
    // Serde hands back what an untagged enum says that it was `expecting`.
    let problem = Problem::from(match error.message().trim() {
        "costume" => ProblemKind::BadCostume,
        "sound" => ProblemKind::BadSound,
        "list" => ProblemKind::BadList,
        "value" => ProblemKind::BadValue,
        message => {
            let line = message.lines().collect::<Vec<_>>().join("; ");
            ProblemKind::BadToml { detail: line.replace("f64", "a number").replace("u32", "a whole number, 0 or more") }
        }
    });
    match error.span().filter(|span| span.end > 0).and_then(|span| text.get(..span.start)) {
        Some(before) => problem.on_line(before.matches('\n').count() + 1),
        None => problem,
    }
}

pub(crate) fn table_of(value: &impl Serialize) -> Result<toml::Table, Problem> {
    toml::Table::try_from(value).map_err(|error| ProblemKind::BadToml { detail: error.to_string() }.into())
}

/// Writes TOML that reads well in a diff: top-level tables get headings, and everything in them is inline.
pub(crate) fn print(table: &toml::Table) -> String {
    let (mut head, mut sections) = (String::new(), String::new());
    for (key, value) in table {
        match value {
            toml::Value::Table(inner) => sections += &format!("\n[{key}]\n{}", entries(inner, key == "legend")),
            toml::Value::String(rows) if key == "rows" => head += &format!("{key} = {}\n", multiline(rows)),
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
    head + &sections
}

fn entries(table: &toml::Table, keep_empty: bool) -> String {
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

pub(crate) fn multiline(text: &str) -> String {
    let mut out = String::from("\"\"\"\n");
    for c in text.chars() {
        match c {
            '\\' | '"' => out.extend(['\\', c]),
            _ if c.is_control() && c != '\n' => out += &format!("\\u{:04x}", u32::from(c)),
            _ => out.push(c),
        }
    }
    out + "\"\"\""
}

pub(crate) fn inline(value: &toml::Value) -> String {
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
