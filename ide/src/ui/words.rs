//! The language of the screen. The source holds the English, and `ide/text` its translations.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::{Arc, LazyLock};

use pounce_blocks::{Language, Phrasebook, Project};

fn book(text: &str) -> Phrasebook {
    Phrasebook::parse(text).unwrap_or_default()
}

static BOOKS: LazyLock<[Phrasebook; 2]> = LazyLock::new(|| {
    [book(include_str!("../../text/screen.zh-CN.toml")), book(include_str!("../../text/blocks.zh-CN.toml"))]
});
static LIBRARY: LazyLock<Phrasebook> = LazyLock::new(|| book(include_str!("../../text/library.zh-CN.toml")));
static EXAMPLES: LazyLock<Phrasebook> = LazyLock::new(|| book(include_str!("../../text/examples.zh-CN.toml")));

#[derive(Default)]
struct Words {
    language: Language,
    /// The open project's own phrases, and the file that they came from.
    own: Option<(Arc<[u8]>, Phrasebook)>,
    /// Counts changes to either.
    edition: u64,
    recent: HashMap<String, String>,
}

thread_local!(static WORDS: RefCell<Words> = RefCell::default());

pub fn language() -> Language {
    WORDS.with_borrow(|words| words.language)
}

/// Changes whenever anything would be worded differently.
pub fn edition() -> u64 {
    WORDS.with_borrow(|words| words.edition)
}

/// Call it at the start of a frame.
pub fn speak(language: Language, project: &Project) {
    let file = project
        .pages
        .iter()
        .find(|page| language != Language::English && page.file == Project::PHRASES)
        .map(|page| &page.bytes);
    WORDS.with_borrow_mut(|words| {
        if words.language != language || words.own.as_ref().map(|own| own.0.as_ptr()) != file.map(|file| file.as_ptr())
        {
            let own = file.map(|file| (file.clone(), project.phrases(language).unwrap_or_default()));
            *words = Words { language, own, edition: words.edition + 1, recent: HashMap::new() };
        }
    });
}

/// Pounce's own words, or a message that was made from them, in the screen's language.
pub fn tr(english: &str) -> String {
    WORDS.with_borrow_mut(|words| {
        if words.language == Language::English {
            return english.to_owned();
        } else if let Some(known) =
            BOOKS.iter().find_map(|book| book.exact(english)).or(words.recent.get(english).map(String::as_str))
        {
            return known.to_owned();
        } else if words.recent.len() > 2000 {
            words.recent.clear();
        }
        let mut text = BOOKS[0].translate(english).into_owned();
        if let Some((_, own)) = &words.own {
            let name =
                |(index, part): (usize, &str)| own.exact(part).filter(|_| index % 2 == 1).unwrap_or(part).to_owned();
            text = own.translate(&text).split('"').enumerate().map(name).collect::<Vec<_>>().join("\"");
        }
        words.recent.entry(english.to_owned()).or_insert(text).clone()
    })
}

/// A name or a text of the open project's, as its own translations give it.
pub fn own(text: &str) -> String {
    WORDS.with_borrow(|words| words.own.as_ref().map_or(text.into(), |(_, book)| book.translate(text)).into_owned())
}

pub fn has_own_words() -> bool {
    WORDS.with_borrow(|words| words.own.is_some())
}

/// The name of something in the library.
pub fn library_name(english: &str) -> String {
    LIBRARY.exact(english).filter(|_| language() != Language::English).unwrap_or(english).to_owned()
}

/// A text or a name in a block's example.
pub fn example_text(english: &str) -> String {
    EXAMPLES.exact(english).filter(|_| language() != Language::English).unwrap_or(english).to_owned()
}

/// A message as the window shows it: translated, with a capital letter, and with quotation marks for backticks.
pub fn sentence(english: &str) -> String {
    capitalised(&tr(english).replace('`', "\""))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}
