//! The built-in typefaces, and the search for a system one that has Chinese.

use std::sync::{Arc, LazyLock};

use resvg::usvg::FontdbResolver;
use resvg::usvg::fontdb::{Database, Family, Language, Query, Source};

pub const REGULAR_FONT: &[u8] = notosans::REGULAR_TTF;
pub const BOLD_FONT: &[u8] = notosans::BOLD_TTF;

/// The open typefaces that Scratch's paint editor offers, by the names that it gives them.
const FROM_SCRATCH_MENU: [(&str, &[u8]); 3] = [
    ("Handwriting", include_bytes!("../fonts/Handlee.ttf")),
    ("Marker", include_bytes!("../fonts/Knewave.ttf")),
    ("Curly", include_bytes!("../fonts/Griffy.ttf")),
];

const CHINESE: [&str; 9] = [
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "SimHei",
    "Droid Sans Fallback",
];

static BUILT_IN: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_data(REGULAR_FONT.to_vec());
    fonts.load_font_data(BOLD_FONT.to_vec());
    for (name, bytes) in FROM_SCRATCH_MENU {
        let mut file = Database::new();
        file.load_font_source(Source::Binary(Arc::new(bytes)));
        for mut face in file.faces().cloned() {
            face.families = vec![(name.into(), Language::English_UnitedStates)];
            fonts.push_face_info(face);
        }
    }
    with_fallback(fonts)
});

static WITH_SYSTEM: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&BUILT_IN);
    fonts.load_system_fonts();
    with_fallback(fonts)
});

/// A typeface that is not there becomes the built-in one.
fn with_fallback(mut fonts: Database) -> Arc<Database> {
    fonts.set_serif_family("Noto Sans");
    fonts.set_sans_serif_family("Noto Sans");
    Arc::new(fonts)
}

/// Whether the built-in typeface has every letter of a text: Latin, Greek, Cyrillic and punctuation.
pub fn is_built_in(text: &str) -> bool {
    text.chars().all(|c| c < '\u{530}' || ('\u{2000}'..'\u{2100}').contains(&c))
}

/// Text that the built-in typeface covers looks, and so collides, the same on every machine.
pub(crate) fn for_texts<'a>(mut texts: impl Iterator<Item = &'a str>) -> FontdbResolver {
    let is_covered = texts.all(is_built_in);
    FontdbResolver::new(move || Arc::clone(if is_covered { &BUILT_IN } else { &WITH_SYSTEM }))
}

/// A system font with Chinese characters, as its file and its index in that file.
pub fn chinese_font() -> Option<(Vec<u8>, u32)> {
    let id = WITH_SYSTEM.query(&Query { families: &CHINESE.map(Family::Name), ..Query::default() })?;
    WITH_SYSTEM.with_face_data(id, |bytes, index| (bytes.to_vec(), index))
}
