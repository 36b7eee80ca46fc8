//! Translations of what Pounce hands to projects: the library's names, and the texts in examples.

use std::cell::OnceCell;

use pounce_blocks::{Language, Phrasebook};

pub struct Content {
    language: Language,
    library: OnceCell<Phrasebook>,
    examples: OnceCell<Phrasebook>,
}

impl Content {
    pub fn new(language: Language) -> Self {
        Self { language, library: OnceCell::new(), examples: OnceCell::new() }
    }

    fn look_up(&self, book: &OnceCell<Phrasebook>, file: &str, text: &str) -> String {
        let book = book.get_or_init(|| Phrasebook::parse(self.language.file(file)).unwrap_or_default());
        book.exact(text).unwrap_or(text).to_owned()
    }

    pub fn library_name(&self, name: &str) -> String {
        self.look_up(&self.library, "library.toml", name)
    }

    pub fn example_text(&self, text: &str) -> String {
        self.look_up(&self.examples, "examples.toml", text)
    }
}
