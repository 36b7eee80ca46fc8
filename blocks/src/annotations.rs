//! What people write in a TOML file beside what Pounce reads: comments, and keys of their own.
//! A file that has any is saved by changing only the values that differ.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;
use toml::{Table, Value};
use toml_edit::{DocumentMut, Item, TableLike};

use crate::toml_text::{self, Document, table_of};
use crate::{Problem, ProblemKind};

/// The keys of these tables are people's own names, in an order that matters.
const NAME_TABLES: [&str; 3] = ["variables", "lists", "legend"];

/// The text of the file that a project or a level came from, if it has annotations.
#[derive(Clone, Debug, Default)]
pub struct Annotations(Option<Arc<str>>);

/// They make no difference to what a project is.
impl PartialEq for Annotations {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Annotations {
    /// Those of a document that was read as `understood`, and its keys that mean nothing to Pounce.
    pub(crate) fn of(document: Document, understood: &impl Serialize) -> Result<(Self, Vec<String>), Problem> {
        let mut unknown = Vec::new();
        find_unknown(&document.table, &table_of(understood)?, &mut unknown);
        let has_any = !unknown.is_empty() || comments(&document.text).next().is_some();
        let telling = unknown.into_iter().filter(|(_, value)| !is_empty(value)).map(|(key, _)| key.clone()).collect();
        Ok((Self(has_any.then(|| document.text.into())), telling))
    }

    /// The text of a file that holds `value`. A key that `defaults` has stays even when `value` leaves it out.
    pub(crate) fn write<T: Serialize + DeserializeOwned>(
        &self,
        value: &T,
        defaults: &Table,
    ) -> Result<String, Problem> {
        let now = table_of(value)?;
        let Some(old_text) = &self.0 else { return Ok(toml_text::print(&now)) };
        let was = table_of(&toml_text::parse::<T>(old_text)?)?;
        let mut document =
            old_text.parse::<DocumentMut>().map_err(|error| ProblemKind::BadToml { detail: error.to_string() })?;
        update_table(document.as_table_mut(), &was, &now, Context { key: None, defaults });
        forget_positions(document.as_table_mut());
        Ok(with_every_comment(document.to_string(), old_text))
    }
}

fn is_empty(value: &Value) -> bool {
    match value {
        Value::String(text) => text.is_empty(),
        Value::Array(items) => items.is_empty(),
        Value::Table(table) => table.is_empty(),
        _ => false,
    }
}

fn find_unknown<'a>(written: &'a Table, understood: &Table, unknown: &mut Vec<(&'a String, &'a Value)>) {
    for (key, value) in written {
        match (value, understood.get(key)) {
            (_, None) => unknown.push((key, value)),
            (Value::Table(written), Some(Value::Table(understood))) => find_unknown(written, understood, unknown),
            (Value::Array(written), Some(Value::Array(understood))) => {
                for pair in written.iter().zip(understood) {
                    if let (Value::Table(written), Value::Table(understood)) = pair {
                        find_unknown(written, understood, unknown);
                    }
                }
            }
            _ => {}
        }
    }
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    let tokens = toml_parser::Source::new(text).lex();
    let comments = tokens.filter(|token| token.kind() == toml_parser::lexer::TokenKind::Comment);
    comments.map(|token| &text[token.span().start()..token.span().end()])
}

/// Adds at the end the comments whose keys have gone.
fn with_every_comment(mut text: String, old_text: &str) -> String {
    let mut kept: HashMap<&str, usize> = HashMap::new();
    for comment in comments(&text) {
        *kept.entry(comment).or_default() += 1;
    }
    let mut orphans = String::new();
    for comment in comments(old_text) {
        match kept.get_mut(comment) {
            Some(count @ 1..) => *count -= 1,
            _ => orphans += &format!("{comment}\n"),
        }
    }
    if !orphans.is_empty() {
        text += &format!("\n{orphans}");
    }
    text
}

/// Where a value stands in its file.
#[derive(Clone, Copy)]
struct Context<'a> {
    /// `None` is the top level.
    key: Option<&'a str>,
    defaults: &'a Table,
}

/// Makes a table that was read as `was` say `now`. Keys that are in neither are left alone.
fn update_table(table: &mut dyn TableLike, was: &Table, now: &Table, context: Context<'_>) {
    let no_defaults = Table::new();
    let holds_names = context.key.is_some_and(|key| NAME_TABLES.contains(&key));
    for key in was.keys().filter(|key| !now.contains_key(*key)) {
        match (table.get_mut(key), context.defaults.get(key)) {
            (Some(item), Some(default)) => update_item(item, &was[key], default, context),
            _ => drop(table.remove(key)),
        }
    }
    let is_heading = |item: &Item| item.as_table().is_some_and(|table| !table.is_dotted());
    let has_headings = context.key.is_none() || table.iter().any(|(_, item)| is_heading(item));
    for (key, value) in now {
        let defaults = context.defaults.get(key).and_then(Value::as_table).unwrap_or(&no_defaults);
        // A variable may be called `lists`.
        let inner = Context { key: Some(if holds_names { "" } else { key }), defaults };
        match (table.get_mut(key), was.get(key)) {
            (Some(item), Some(old)) => update_item(item, old, value, inner),
            (None, Some(old)) if old == value => {}
            _ if is_empty(value) && !holds_names => {}
            _ => drop(table.insert(key, new_item(value, has_headings, context.key.is_none()))),
        }
    }
}

fn new_value(value: &Value) -> toml_edit::Value {
    let text = match value {
        Value::String(rows) if rows.ends_with('\n') => toml_text::multiline(rows),
        _ => toml_text::inline(value),
    };
    text.parse().expect("Pounce writes valid TOML")
}

fn new_item(value: &Value, has_headings: bool, is_top_level: bool) -> Item {
    let item = Item::Value(new_value(value));
    match value {
        Value::Table(_) if has_headings => item.into_table().map_or_else(|item| item, Item::Table),
        Value::Array(_) if is_top_level => item.into_array_of_tables().map_or_else(|item| item, Item::ArrayOfTables),
        _ => item,
    }
}

/// A costume or a sound that is only a file's name, in its long form.
fn as_table(value: &Value) -> Option<Table> {
    match value {
        Value::Table(table) => Some(table.clone()),
        Value::String(_) => Some(Table::from_iter([("file".to_owned(), value.clone())])),
        _ => None,
    }
}

fn update_item(item: &mut Item, was: &Value, now: &Value, context: Context<'_>) {
    // Tables are equal whatever the order of their keys.
    if toml_text::inline(was) == toml_text::inline(now) {
        return;
    }
    if let (Value::Array(was), Value::Array(now)) = (was, now) {
        return update_array(item, was, now, context);
    }
    if let (Some(table), Value::Table(was), Some(now)) = (item.as_table_like_mut(), was, as_table(now)) {
        update_table(table, was, &now, context);
        if context.key.is_some_and(|key| NAME_TABLES.contains(&key)) {
            put_in_order(item, &now);
        }
        return;
    }
    let mut value = new_value(now);
    if let Some(old) = item.as_value() {
        *value.decor_mut() = old.decor().clone();
    }
    *item = Item::Value(value);
}

fn put_in_order(item: &mut Item, order: &Table) {
    let places: HashMap<&str, usize> = order.keys().map(String::as_str).zip(0..).collect();
    let compare = |a: &toml_edit::Key, b: &toml_edit::Key| places.get(a.get()).cmp(&places.get(b.get()));
    if let Some(table) = item.as_table_mut() {
        table.sort_values_by(|a, _, b, _| compare(a, b));
    } else if let Some(table) = item.as_inline_table_mut() {
        table.sort_values_by(|a, _, b, _| compare(a, b));
    }
}

fn update_array(item: &mut Item, was: &[Value], now: &[Value], context: Context<'_>) {
    let has_headings = item.is_array_of_tables();
    let mut old: Vec<Item> = match &*item {
        Item::ArrayOfTables(tables) => tables.iter().cloned().map(Item::Table).collect(),
        _ => item.as_array().into_iter().flatten().cloned().map(Item::Value).collect(),
    };
    let elements = now.iter().zip(origins(was, now)).map(|(value, origin)| match origin {
        Some(index) => {
            let mut element = std::mem::take(&mut old[index]);
            update_item(&mut element, &was[index], value, context);
            element
        }
        None if has_headings => new_item(&Value::Table(as_table(value).unwrap_or_default()), true, false),
        None => Item::Value(new_value(value)),
    });
    if let Some(array) = item.as_array_mut() {
        array.clear();
        elements.filter_map(|element| element.into_value().ok()).for_each(|value| array.push_formatted(value));
    } else {
        *item = Item::ArrayOfTables(elements.filter_map(|element| element.into_table().ok()).collect());
    }
}

/// Something by which an element, given with its index, may be known again.
type Mark<'a> = &'a dyn Fn(usize, &Value) -> Option<String>;

/// For each element of `now`, the index in `was` of the one that it used to be, though it may have been moved,
/// changed or renamed.
fn origins(was: &[Value], now: &[Value]) -> Vec<Option<usize>> {
    let text_at = |value: &Value, key: &str| Some(value.get(key)?.as_str()?.to_owned());
    let marks: [Mark<'_>; 5] = [
        &|_, value| Some(toml_text::inline(value)),
        &|_, value| text_at(value, "name"),
        &|_, value| text_at(value, "scripts"),
        &|_, value| text_at(value, "file").or(value.as_str().map(str::to_owned)),
        &|index, _| (was.len() == now.len()).then(|| index.to_string()),
    ];
    let (mut origins, mut is_taken) = (vec![None; now.len()], vec![false; was.len()]);
    for mark in marks {
        let mut free: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (index, value) in was.iter().enumerate().filter(|(index, _)| !is_taken[*index]) {
            if let Some(mark) = mark(index, value) {
                free.entry(mark).or_default().push_back(index);
            }
        }
        for (index, origin) in origins.iter_mut().enumerate().filter(|(_, origin)| origin.is_none()) {
            *origin = mark(index, &now[index]).and_then(|mark| free.get_mut(&mark)?.pop_front());
            if let Some(origin) = *origin {
                is_taken[origin] = true;
            }
        }
    }
    origins
}

/// Headings are written where they were read, unless that is forgotten. Then a moved sprite takes its own along.
fn forget_positions(table: &mut toml_edit::Table) {
    table.set_position(None);
    for (_, item) in table.iter_mut() {
        match item {
            Item::Table(inner) => forget_positions(inner),
            Item::ArrayOfTables(tables) => tables.iter_mut().for_each(forget_positions),
            Item::Value(_) | Item::None => {}
        }
    }
}
