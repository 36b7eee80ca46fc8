//! Typefaces. The built-in ones decide how text collides, so they are the same everywhere. The host hands in the rest.

use std::sync::{Arc, LazyLock, OnceLock};

use resvg::usvg::FontdbResolver;
use resvg::usvg::fontdb::{Database, Family, Language, Query, Source};

pub const REGULAR_FONT: &[u8] = notosans::REGULAR_TTF;
pub static MEDIUM_FONT: &[u8] = include_bytes!("../fonts/NotoSans-Medium.ttf");
pub const BOLD_FONT: &[u8] = notosans::BOLD_TTF;

/// The open typefaces that Scratch's paint editor offers, by the names that it gives them.
pub static FACES: [(&str, &[u8]); 6] = [
    ("Sans Serif", MEDIUM_FONT),
    ("Serif", include_bytes!("../fonts/SourceSerifPro.otf")),
    ("Handwriting", include_bytes!("../fonts/Handlee.ttf")),
    ("Marker", include_bytes!("../fonts/Knewave.ttf")),
    ("Curly", include_bytes!("../fonts/Griffy.ttf")),
    ("Pixel", include_bytes!("../fonts/Grand9K-Pixel.ttf")),
];

/// The GB2312 characters, which each host hands in as its first font. So they collide the same everywhere too, and a
/// game's page can leave out those that it does not use.
pub const CHINESE_FONT: &[u8] = include_bytes!("../fonts/NotoSansCJKsc-GB2312.otf");

/// A system's own font has rarer characters too, so the bundled one comes last.
const CHINESE: [&str; 10] = [
    "Noto Sans CJK SC",
    "Source Han Sans SC",
    "Microsoft YaHei",
    "PingFang SC",
    "Hiragino Sans GB",
    "WenQuanYi Micro Hei",
    "WenQuanYi Zen Hei",
    "SimHei",
    "Droid Sans Fallback",
    "Noto Sans GB2312",
];

/// The contents of a font file.
pub type FontFile = Arc<dyn AsRef<[u8]> + Send + Sync>;
type FontSource = Box<dyn Fn() -> Vec<FontFile> + Send + Sync>;

static SOURCE: OnceLock<FontSource> = OnceLock::new();

/// Call it once, before anything is drawn. Finding fonts takes a while, so `find` waits for a letter that needs them.
pub fn set_font_source(find: impl Fn() -> Vec<FontFile> + Send + Sync + 'static) {
    SOURCE.get_or_init(|| Box::new(find));
}

pub fn host_fonts() -> &'static [FontFile] {
    static FOUND: LazyLock<Vec<FontFile>> = LazyLock::new(|| SOURCE.get().map(|find| find()).unwrap_or_default());
    &FOUND
}

static BUILT_IN: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::new();
    fonts.load_font_data(REGULAR_FONT.to_vec());
    fonts.load_font_data(BOLD_FONT.to_vec());
    for (name, bytes) in FACES {
        let mut file = Database::new();
        file.load_font_source(Source::Binary(Arc::new(bytes)));
        for mut face in file.faces().cloned() {
            face.families = vec![(name.into(), Language::English_UnitedStates)];
            fonts.push_face_info(face);
        }
    }
    with_fallback(fonts)
});

static WITH_HOST: LazyLock<Arc<Database>> = LazyLock::new(|| {
    let mut fonts = Database::clone(&BUILT_IN);
    for file in host_fonts() {
        fonts.load_font_source(Source::Binary(file.clone()));
    }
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
    FontdbResolver::new(move || Arc::clone(if is_covered { &BUILT_IN } else { &WITH_HOST }))
}

/// One of the host's fonts with Chinese characters, as its file and its index in that file.
pub fn chinese_font() -> Option<(Vec<u8>, u32)> {
    let id = WITH_HOST.query(&Query { families: &CHINESE.map(Family::Name), ..Query::default() })?;
    WITH_HOST.with_face_data(id, |bytes, index| (bytes.to_vec(), index))
}
