//! The languages that Pounce speaks. Each is a folder in `languages/`, named by its tag.

use include_dir::{Dir, include_dir};

static FOLDERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/languages");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Language(&'static str);

impl Default for Language {
    fn default() -> Self {
        Self::ENGLISH
    }
}

fn without_region(tag: &str) -> &str {
    tag.split(['-', '_', '.', '@']).next().unwrap_or(tag)
}

impl Language {
    /// What another language lacks is taken from this one.
    pub const ENGLISH: Self = Self("en");

    /// English comes first.
    pub fn all() -> impl Iterator<Item = Self> {
        let others = FOLDERS.dirs().filter_map(|folder| folder.path().to_str()).map(Self);
        [Self::ENGLISH].into_iter().chain(others.filter(|other| *other != Self::ENGLISH))
    }

    pub fn tag(self) -> &'static str {
        self.0
    }

    /// The nearest to a locale such as `zh_CN.UTF-8` or `en-GB`.
    pub fn for_locale(locale: &str) -> Self {
        let wanted = locale.split('.').next().unwrap_or(locale).replace('_', "-");
        let is_related = |language: &Self| without_region(language.0).eq_ignore_ascii_case(without_region(locale));
        let exact = Self::all().find(|language| language.0.eq_ignore_ascii_case(&wanted));
        exact.or_else(|| Self::all().find(is_related)).unwrap_or_default()
    }

    /// The text of a file in its folder. It is empty if there is no such file.
    pub fn file(self, name: &str) -> &'static str {
        FOLDERS.get_file(format!("{}/{name}", self.0)).and_then(|file| file.contents_utf8()).unwrap_or_default()
    }
}
