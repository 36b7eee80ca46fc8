//! The language that this thread speaks, and the one place where messages and problems become words.

use std::cell::RefCell;
use std::fmt::{self, Display};
use std::rc::Rc;
use std::sync::Arc;

use fluent_bundle::{FluentArgs, FluentBundle, FluentResource, FluentValue};
use pounce_blocks::{Category, Language, Phrasebook, decode_text};
use serde::Serialize;
use serde_json::{Map, Value};

use crate::content::Content;

const FILES: [&str; 3] = ["screen.ftl", "problems.ftl", "command-line.ftl"];

/// A message with no variables. It is worded when it is shown.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Message(pub(crate) &'static str);

impl Message {
    pub fn text(self) -> String {
        words().format(self.0, None)
    }
}

impl Display for Message {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.text())
    }
}

struct Words {
    language: Language,
    bundle: FluentBundle<FluentResource>,
    content: Content,
    /// The open project's own phrases, and the file that they came from.
    own: Option<(Arc<[u8]>, Phrasebook)>,
    edition: u64,
}

thread_local!(static WORDS: RefCell<Rc<Words>> = RefCell::new(Rc::new(Words::new(Language::ENGLISH, None, 0))));

fn words() -> Rc<Words> {
    WORDS.with_borrow(Rc::clone)
}

fn bundle_of(language: Language, files: &[&str]) -> FluentBundle<FluentResource> {
    let mut bundle = FluentBundle::new(vec![language.tag().parse().unwrap_or_default()]);
    // No font here has the marks that isolate right-to-left text.
    bundle.set_use_isolating(false);
    let mut layers = vec![Language::ENGLISH, language];
    layers.dedup();
    for layer in layers {
        for file in files {
            let resource = FluentResource::try_new(layer.file(file).to_owned());
            bundle.add_resource_overriding(resource.unwrap_or_else(|(readable_part, _)| readable_part));
        }
    }
    bundle
}

fn format(bundle: &FluentBundle<FluentResource>, id: &str, variables: Option<&FluentArgs<'_>>) -> String {
    match bundle.get_message(id).and_then(|message| message.value()) {
        Some(pattern) => bundle.format_pattern(pattern, variables, &mut Vec::new()).into_owned(),
        None => id.to_owned(),
    }
}

/// A name with a line break or a terminal's code in it must not break the message that it is in.
fn without_controls(text: &str) -> String {
    let escaped = |letter: char| if letter.is_control() { letter.escape_default().to_string() } else { letter.into() };
    text.chars().map(escaped).collect()
}

impl Words {
    fn new(language: Language, own_file: Option<&Arc<[u8]>>, edition: u64) -> Self {
        let read = |file: &[u8]| decode_text(file).and_then(|text| Phrasebook::parse(&text)).unwrap_or_default();
        let own = own_file.map(|file| (file.clone(), read(file)));
        Self { language, bundle: bundle_of(language, &FILES), content: Content::new(language), own, edition }
    }

    fn format(&self, id: &str, variables: Option<&FluentArgs<'_>>) -> String {
        format(&self.bundle, id, variables)
    }

    fn own(&self, text: &str) -> String {
        self.own.as_ref().map_or(text.into(), |(_, book)| book.translate(text)).into_owned()
    }

    fn variable(&self, value: &Value) -> FluentValue<'static> {
        match value {
            Value::Number(number) => number.as_f64().unwrap_or_default().into(),
            Value::String(text) => without_controls(&self.own(text)).into(),
            Value::Object(fields) => self.say(fields).into(),
            Value::Null | Value::Bool(_) | Value::Array(_) => FluentValue::None,
        }
    }

    fn say(&self, fields: &Map<String, Value>) -> String {
        let variables = fields.iter().map(|(name, value)| (name.as_str(), self.variable(value))).collect();
        let mut text = self.format(fields.get("id").and_then(Value::as_str).unwrap_or_default(), Some(&variables));
        let placed = |id: &str, name: &str, place: &Value, problem: String| {
            let variables = [(name, self.variable(place)), ("problem", problem.into())].into_iter().collect();
            self.format(id, Some(&variables))
        };
        if let Some(line @ Value::Number(_)) = fields.get("on_line") {
            text = placed("on-line", "line", line, text);
        }
        for file in fields.get("in_files").and_then(Value::as_array).into_iter().flatten().rev() {
            text = placed("in-file", "file", file, text);
        }
        text
    }
}

/// Sets the language, and the file of the open project's own translations into it.
pub fn speak(language: Language, own_file: Option<&Arc<[u8]>>) {
    let now = words();
    let is_same_file = now.own.as_ref().map(|(file, _)| file.as_ptr()) == own_file.map(|file| file.as_ptr());
    if now.language != language || !is_same_file {
        WORDS.set(Rc::new(Words::new(language, own_file, now.edition + 1)));
    }
}

/// Words something in another language than the screen's, and without the open project's translations.
pub fn in_language<T>(language: Language, word: impl FnOnce() -> T) -> T {
    let usual = WORDS.replace(Rc::new(Words::new(language, None, edition())));
    let worded = word();
    WORDS.set(usual);
    worded
}

pub fn language() -> Language {
    words().language
}

/// Changes whenever anything would be worded differently.
pub fn edition() -> u64 {
    words().edition
}

/// Words a problem. Its `id` names the message, and its other fields, which may be problems too, are the variables.
pub fn say(problem: &impl Serialize) -> String {
    match serde_json::to_value(problem) {
        Ok(Value::Object(fields)) => words().say(&fields),
        _ => String::new(),
    }
}

/// A problem as the window shows it.
pub fn explain(problem: &impl Serialize) -> String {
    sentence(say(problem))
}

/// With a capital letter, and with quotation marks for backticks.
pub fn sentence(text: impl Display) -> String {
    capitalised(&text.to_string().replace('`', "\""))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

pub fn category_title(category: Category) -> String {
    words().format(&format!("category-{}", category.keyword()), None)
}

/// What a language's own speakers call it.
pub fn language_name(language: Language) -> &'static str {
    let name = |line: &'static str| line.strip_prefix("language-name = ");
    language.file(FILES[0]).lines().find_map(name).unwrap_or(language.tag())
}

/// A name or a text of the open project's, as its own translations give it.
pub fn own(text: &str) -> String {
    words().own(text)
}

pub fn has_own_words() -> bool {
    words().own.is_some()
}

/// The name of something in the library.
pub fn library_name(name: &str) -> String {
    words().content.library_name(name)
}

/// A text or a name in a block's example, or one that a block starts with.
pub fn example_text(text: &str) -> String {
    words().content.example_text(text)
}
