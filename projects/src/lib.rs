//! The games and the art library that ship inside Pounce.

use std::sync::Arc;

use include_dir::{Dir, include_dir};
use pounce_blocks::{Asset, Costume, FileError, Literal, Opened, Project, Sound, Sprite};

static GAMES: [(&str, Dir<'_>); 4] = [
    ("platformer", include_dir!("$CARGO_MANIFEST_DIR/platformer")),
    ("runner", include_dir!("$CARGO_MANIFEST_DIR/runner")),
    ("shooter", include_dir!("$CARGO_MANIFEST_DIR/shooter")),
    ("cat-adventure", include_dir!("$CARGO_MANIFEST_DIR/cat-adventure")),
];
static EXTRAS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/library");

/// The name of a project that has not been given one.
pub const UNTITLED: &str = "Untitled";

/// The names of the bundled games, in the gallery's order.
pub fn names() -> impl Iterator<Item = &'static str> {
    GAMES.iter().map(|(name, _)| *name)
}

fn folder(name: &str) -> Option<&'static Dir<'static>> {
    GAMES.iter().find(|game| game.0 == name).map(|game| &game.1)
}

/// `None` if no game has this name.
pub fn open(name: &str) -> Option<Result<Opened, FileError>> {
    folder(name).map(|folder| pounce_blocks::open_embedded(|file| Some(folder.get_file(file)?.contents())))
}

/// A game's picture for the gallery, as a PNG.
pub fn picture(name: &str) -> Option<&'static [u8]> {
    Some(folder(name)?.get_file("picture.png")?.contents())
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
