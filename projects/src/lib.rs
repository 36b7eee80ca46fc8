//! The games, lessons, starters and art library that ship inside Pounce.
//!
//! Each picture and sound is stored once. A project's `borrowed.txt` lists those that lie in another's folder, as
//! `its own path = the path from here`. A lesson's `solution/` holds only the files that differ from the lesson's.

mod teaching;

use std::sync::Arc;

use include_dir::{Dir, include_dir};
use pounce_blocks::{Asset, Costume, Literal, Opened, Problem, Project, Sound, Sprite};
pub use teaching::{pack_teaching_files, unpack_teaching_files};

static GAMES: [(&str, Dir<'_>); 5] = [
    ("mossbell", include_dir!("$CARGO_MANIFEST_DIR/mossbell")),
    ("platformer", include_dir!("$CARGO_MANIFEST_DIR/platformer")),
    ("runner", include_dir!("$CARGO_MANIFEST_DIR/runner")),
    ("shooter", include_dir!("$CARGO_MANIFEST_DIR/shooter")),
    ("cat-adventure", include_dir!("$CARGO_MANIFEST_DIR/cat-adventure")),
];
static LESSONS: Dir<'_> = include_dir!("$OUT_DIR/lessons");
static STARTERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/starters");
static EXTRAS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/library");

/// The name of a project that has not been given one.
pub const UNTITLED: &str = "Untitled";

fn games() -> impl Iterator<Item = (&'static str, &'static Dir<'static>)> {
    GAMES.iter().map(|(name, folder)| (*name, folder))
}

/// The names of the bundled games, in the gallery's order.
pub fn names() -> impl Iterator<Item = &'static str> {
    games().map(|(name, _)| name)
}

/// `lesson-1` and so on. Each has a solution, named as `lesson-1-solution` is.
pub fn lessons() -> impl Iterator<Item = String> {
    (1..=LESSONS.dirs().count()).map(|number| format!("lesson-{number}"))
}

/// The usual name of a bundled lesson or solution. `None` for anything else.
pub fn lesson_named(name: &str) -> Option<&str> {
    match name {
        "storm" => Some("lesson-6"),
        "storm-cured" => Some("lesson-6-solution"),
        name => name.starts_with("lesson-").then_some(name),
    }
}

/// Where a bundled project's files are.
struct Source {
    folder: &'static Dir<'static>,
    /// The folders among the teaching files that come before it.
    teaching: Vec<String>,
}

fn source(name: &str) -> Option<Source> {
    let Some(lesson) = lesson_named(name).and_then(|name| name.strip_prefix("lesson-")) else {
        let game = GAMES.iter().find(|game| game.0 == name).map(|game| &game.1);
        let folder = game.or_else(|| STARTERS.get_dir(name.strip_prefix("starter-")?))?;
        return Some(Source { folder, teaching: Vec::new() });
    };
    let number = lesson.strip_suffix("-solution").unwrap_or(lesson);
    let folder = LESSONS.dirs().find(|folder| folder.path().to_string_lossy().starts_with(&format!("{number}-")))?;
    let own = format!("lessons/{}", folder.path().display());
    if number == lesson {
        return Some(Source { folder, teaching: vec![own] });
    }
    (!teaching::files().is_empty()).then(|| Source { folder, teaching: vec![format!("{own}/solution"), own] })
}

fn own_file(folder: &'static Dir<'static>, file: &str) -> Option<&'static [u8]> {
    Some(folder.get_file(folder.path().join(file))?.contents())
}

/// A file by its path from this crate's folder.
fn stored_file(path: &str) -> Option<&'static [u8]> {
    let (top, rest) = path.split_once('/')?;
    let others = [("lessons", &LESSONS), ("starters", &STARTERS), ("library", &EXTRAS)];
    let (_, folder) = games().chain(others).find(|(name, _)| *name == top)?;
    own_file(folder, rest)
}

/// The files that a folder takes from others, each by its path in the project.
fn borrowed(folder: &'static Dir<'static>) -> impl Iterator<Item = (&'static str, &'static [u8])> {
    let list = own_file(folder, "borrowed.txt").and_then(|bytes| str::from_utf8(bytes).ok()).unwrap_or_default();
    list.lines().filter_map(|line| {
        let (path, source) = line.split_once(" = ")?;
        Some((path, stored_file(source)?))
    })
}

impl Source {
    fn file(&self, path: &str) -> Option<&'static [u8]> {
        let for_teachers = self.teaching.iter().find_map(|folder| teaching::files().get(&format!("{folder}/{path}")));
        let from_another = || borrowed(self.folder).find(|(known, _)| *known == path).map(|(_, bytes)| bytes);
        for_teachers.map(String::as_bytes).or_else(|| own_file(self.folder, path)).or_else(from_another)
    }
}

/// `None` if nothing bundled has this name.
pub fn open(name: &str) -> Option<Result<Opened, Problem>> {
    let source = source(name)?;
    Some(pounce_blocks::open_embedded(|path| source.file(path)))
}

/// A project's picture for the gallery, as a PNG.
pub fn picture(name: &str) -> Option<&'static [u8]> {
    source(name)?.file("picture.png")
}

/// Pounce's icon, as an SVG.
pub fn logo() -> Asset {
    extra("art/logo.svg")
}

fn extra(file: &str) -> Asset {
    Asset { file: file.into(), bytes: EXTRAS.get_file(file).map(|file| Arc::from(file.contents())).unwrap_or_default() }
}

/// The library's files in `art` or `sounds`, shelf by shelf: the extras, then each game's own. The first game has
/// the most, so it comes last.
pub fn library(kind: &str) -> Vec<(&'static str, Vec<Asset>)> {
    let shelves = [("extras", &EXTRAS)].into_iter().chain(games().skip(1)).chain(games().take(1));
    shelves.map(|(name, folder)| (name, shelf(folder, kind))).collect()
}

/// Sheets for autotiling, and the slopes that go with them.
pub fn tile_sheets() -> Vec<Asset> {
    shelf(&EXTRAS, "tiles")
}

fn shelf(folder: &'static Dir<'static>, kind: &str) -> Vec<Asset> {
    let mut assets = Vec::new();
    for file in folder.get_dir(kind).into_iter().flat_map(Dir::files) {
        assets.push(Asset { file: file.path().to_string_lossy().replace('\\', "/"), bytes: file.contents().into() });
    }
    for (path, bytes) in borrowed(folder).filter(|(path, _)| path.starts_with(kind)) {
        assets.push(Asset { file: path.into(), bytes: bytes.into() });
    }
    assets.sort_by(|a, b| a.file.cmp(&b.file));
    assets
}

/// What a new project starts as: the cub, on a white stage.
pub fn starter() -> Project {
    let mut project = Project::new(UNTITLED);
    project.target_mut(0).variables.insert("score".into(), Literal::Number(0.0));
    let costumes = ["art/cub1.svg", "art/cub2.svg"].map(|file| Costume::new(extra(file))).into();
    let sounds = vec![Sound::new("chirp", extra("sounds/chirp.ogg"))];
    project.add_sprite(Sprite { costumes, sounds, ..Sprite::new("Cub") });
    project
}
