//! Writes a game, or the editor, as one web page. It is a template, followed by the parts that its script loads.
//! `ide/web/page/parts.js` reads what this writes.

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::fmt::Write;

use allsorts::Font;
use allsorts::binary::read::ReadScope;
use allsorts::font::MatchingPresentation;
use allsorts::subset::{CmapTarget, SubsetProfile, subset};
use allsorts::tables::OpenTypeFont;
use pounce_blocks::{Language, Problem, ProblemKind, Project};
use pounce_player::Host;
use pounce_ui::{self as ui, Message, msg};

/// A page holds its parts as text and as bytes at once, and the program has only 4 GB.
const MOST_MEGABYTES: usize = 250;
/// A part is cut into pieces of this many bytes, between which the progress bar moves. It is a multiple of 7.
const PIECE: usize = 7 << 16;
const ESCAPE: u8 = b'~';

/// What the page may have to say while the program cannot.
const WORDS: [(&str, Message); 11] = [
    ("play", msg::PLAY),
    ("dismiss", msg::DISMISS),
    ("reload", msg::PAGE_RELOAD),
    ("oldBrowser", msg::PAGE_NEEDS_NEWER_BROWSER),
    ("noWebgl", msg::PAGE_NEEDS_WEBGL),
    ("damaged", msg::PAGE_DAMAGED),
    ("fault", msg::PAGE_FAULT),
    ("workRefused", msg::PAGE_WORK_REFUSED),
    ("workFull", msg::PAGE_WORK_FULL),
    ("valuesRefused", msg::PAGE_VALUES_REFUSED),
    ("valuesFull", msg::PAGE_VALUES_FULL),
];

type Part = (&'static str, Cow<'static, [u8]>);

fn built_part(host: &dyn Host, name: &'static str) -> Result<Part, Problem> {
    Ok((name, host.page_part(name).ok_or(ProblemKind::NoPageParts)?))
}

fn words() -> Part {
    let all = || serde_json::Map::from_iter(WORDS.map(|(name, message)| (name.to_owned(), message.text().into())));
    let by_language = Language::all().map(|language| (language.tag(), ui::in_language(language, all)));
    ("words", serde_json::Value::from_iter(by_language).to_string().into_bytes().into())
}

/// Seven bits go in each ASCII character, which adds half as much as base 64 does. The characters that HTML would
/// change or act on are escaped.
fn push_bytes(page: &mut String, bytes: &[u8]) {
    let mut push = |seven_bits: u32| match (seven_bits & 0x7f) as u8 {
        code @ (0 | b'\r' | b'<' | ESCAPE) => page.extend([ESCAPE, code ^ 1].map(char::from)),
        code => page.push(code.into()),
    };
    let (mut bits, mut count) = (0, 0);
    for byte in bytes {
        bits |= u32::from(*byte) << count;
        count += 8;
        while count >= 7 {
            push(bits);
            bits >>= 7;
            count -= 7;
        }
    }
    if count > 0 {
        push(bits);
    }
}

/// The whole page is ASCII, so it means the same whatever character set a site claims for it.
fn as_text(text: &str) -> String {
    let letter = |c: char| if c.is_ascii() { c.to_string() } else { format!("&#{};", u32::from(c)) };
    ui::escaped(text).chars().map(letter).collect()
}

fn assemble((_, template): &Part, title: &str, parts: &[Part]) -> Vec<u8> {
    let mut page = String::from_utf8_lossy(template).replacen("<title>", &format!("<title>{}", as_text(title)), 1);
    for language in Language::all() {
        let advice = ui::in_language(language, || msg::PAGE_NEEDS_NEWER_BROWSER.text());
        let _ = writeln!(page, r#"<p class="unscripted">{}</p>"#, as_text(&advice));
    }
    let (total, mut done) = (parts.iter().map(|(_, bytes)| bytes.len()).sum::<usize>(), 0);
    for (name, bytes) in parts {
        for piece in bytes.chunks(PIECE) {
            done += piece.len();
            let _ = write!(page, r#"<script type="text/plain" data-part="{name}">"#);
            push_bytes(&mut page, piece);
            let _ = writeln!(page, "</script><style>#bar{{width:{:.0}%}}</style>", done as f64 / total as f64 * 80.0);
        }
    }
    // A page without this was cut short.
    page.push_str("<i id=\"end\"></i>\n");
    page.into_bytes()
}

/// The browser draws letters that the built-in fonts lack, but not those in a costume, where they also collide. So a
/// page has the part of the Chinese font that its costumes use.
fn font_for_costumes(project: &Project) -> Option<Vec<u8>> {
    let costumes = project.targets.iter().flat_map(|target| &target.costumes);
    let text: String = costumes.filter_map(|costume| pounce_engine::svg_text(&costume.asset.bytes)).collect();
    if pounce_engine::is_built_in(&text) {
        return None;
    }
    let whole = pounce_engine::host_fonts().first()?;
    let tables = ReadScope::new((**whole).as_ref()).read::<OpenTypeFont<'_>>().ok()?.table_provider(0).ok()?;
    let mut font = Font::new(tables).ok()?;
    let glyph = |letter: char| font.lookup_glyph_index(letter, MatchingPresentation::NotRequired, None).0;
    // Every font begins with the glyph for a missing letter.
    let glyphs = Vec::from_iter(BTreeSet::from_iter(text.chars().map(glyph).chain([0])));
    subset(&font.font_table_provider, &glyphs, &SubsetProfile::Minimal, CmapTarget::Unicode).ok()
}

fn archive_for_page(project: &Project) -> Result<Vec<u8>, Problem> {
    let archive = pounce_blocks::to_archive(project)?;
    if archive.len() > MOST_MEGABYTES * 1_000_000 {
        return Err(ProblemKind::TooLargeForPage { megabytes: MOST_MEGABYTES }.into());
    }
    Ok(archive)
}

/// A page that plays a project. A lesson's pages stay behind, as the teacher's has the answers.
pub fn game_page(host: &dyn Host, project: &Project) -> Result<Vec<u8>, Problem> {
    let template = built_part(host, "player.html")?;
    let mut game = project.clone();
    game.pages.retain(|page| page.file.ends_with(".toml"));
    let archive = archive_for_page(&game)?;
    let mut parts = vec![words(), built_part(host, "unpack.wasm")?, built_part(host, "player.wasm.lzma")?];
    parts.extend(font_for_costumes(&game).map(|font| ("font", font.into())));
    parts.push(("project", archive.into()));
    Ok(assemble(&template, &project.name, &parts))
}

/// It carries the player's parts too, for Share, and its own template, for handing a lesson out.
fn editor_with(host: &dyn Host, title: &str, last: Part) -> Result<Vec<u8>, Problem> {
    let mut parts = vec![words()];
    for name in ["unpack.wasm", "editor.wasm.lzma", "font.lzma", "player.html", "player.wasm.lzma", "editor.html"] {
        parts.push(built_part(host, name)?);
    }
    parts.push(last);
    Ok(assemble(&built_part(host, "editor.html")?, title, &parts))
}

pub fn editor_page(host: &dyn Host) -> Result<Vec<u8>, Problem> {
    editor_with(host, "Pounce", ("teaching", pounce_projects::pack_teaching_files().into()))
}

/// The editor, opening on a lesson. It has no solution and no teacher's page, of that lesson or of the gallery's.
pub fn pupils_page(host: &dyn Host, lesson: &Project) -> Result<Vec<u8>, Problem> {
    editor_with(host, &lesson.name, ("project", archive_for_page(&lesson.for_pupils()?)?.into()))
}
