//! The games, lessons, starters and art library that ship inside Pounce.

use std::sync::Arc;

use include_dir::{Dir, include_dir};
use pounce_blocks::{Asset, Costume, Literal, Opened, Problem, Project, Sound, Sprite};

static GAMES: [(&str, Dir<'_>); 4] = [
    ("platformer", include_dir!("$CARGO_MANIFEST_DIR/platformer")),
    ("runner", include_dir!("$CARGO_MANIFEST_DIR/runner")),
    ("shooter", include_dir!("$CARGO_MANIFEST_DIR/shooter")),
    ("cat-adventure", include_dir!("$CARGO_MANIFEST_DIR/cat-adventure")),
];
static LESSONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/lessons");
static STARTERS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/starters");
static EXTRAS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/library");

/// The name of a project that has not been given one.
pub const UNTITLED: &str = "Untitled";

/// The names of the bundled games, in the gallery's order.
pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|(name, _)| *name)
}

/// `lesson-1` and so on. Each has a solution, named as `lesson-1-solution` is.
pub fn lessons() -> impl Iterator<Item = String> {
    (1..=LESSONS.dirs().count()).map(|number| format!("lesson-{number}"))
}

/// A bundled project's folder, and the one that it takes its lesson and translations from.
fn folder(name: &str) -> Option<[&'static Dir<'static>; 2]> {
    let name = match name {
        "storm" => "lesson-6",
        "storm-cured" => "lesson-6-solution",
        name => name,
    };
    let Some(lesson) = name.strip_prefix("lesson-") else {
        let game = GAMES.iter().find(|game| game.0 == name).map(|game| &game.1);
        return game.or_else(|| STARTERS.get_dir(name.strip_prefix("starter-")?)).map(|folder| [folder; 2]);
    };
    let number = lesson.strip_suffix("-solution").unwrap_or(lesson);
    let starter = LESSONS.dirs().find(|folder| folder.path().to_string_lossy().starts_with(&format!("{number}-")))?;
    Some([if number == lesson { starter } else { starter.get_dir(starter.path().join("solution"))? }, starter])
}

fn file(folder: &'static Dir<'static>, file: &str) -> Option<&'static [u8]> {
    Some(folder.get_file(folder.path().join(file))?.contents())
}

/// `None` if nothing bundled has this name.
pub fn open(name: &str) -> Option<Result<Opened, Problem>> {
    let [own, shared] = folder(name)?;
    Some(pounce_blocks::open_embedded(|path| file(if Project::is_page(path) { shared } else { own }, path)))
}

/// A project's picture for the gallery, as a PNG.
pub fn picture(name: &str) -> Option<&'static [u8]> {
    file(folder(name)?[1], "picture.png")
}

/// Pounce's icon, as an SVG.
pub fn logo() -> Asset {
    extra("art/logo.svg")
}

fn extra(file: &str) -> Asset {
    Asset { file: file.into(), bytes: EXTRAS.get_file(file).map(|file| Arc::from(file.contents())).unwrap_or_default() }
}

/// The library's files in `art` or `sounds`, shelf by shelf: the extras, then each game's own.
pub fn library(kind: &str) -> Vec<(&'static str, Vec<Asset>)> {
    let shelves = [("extras", &EXTRAS)].into_iter().chain(GAMES.iter().map(|(name, folder)| (*name, folder)));
    let asset = |file: &include_dir::File<'_>| Asset {
        file: file.path().to_string_lossy().replace('\\', "/"),
        bytes: file.contents().into(),
    };
    shelves
        .map(|(name, folder)| (name, folder.get_dir(kind).into_iter().flat_map(Dir::files).map(asset).collect()))
        .collect()
}

/// What a new project starts as: the cub, on a white stage.
pub fn starter() -> Project {
    let mut project = Project::new(UNTITLED);
    project.target_mut(0).variables.insert("score".into(), Literal::Number(0.0));
    let costumes = ["art/cub1.svg", "art/cub2.svg"].map(|file| Costume::new(extra(file))).into();
    let sounds = vec![Sound { name: "chirp".into(), asset: extra("sounds/chirp.wav") }];
    project.add_sprite(Sprite { costumes, sounds, ..Sprite::new("Cub") });
    project
}
