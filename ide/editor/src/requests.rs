//! What views ask the editor for. A request is data, so no view knows a dialog.

use std::path::PathBuf;
use std::sync::Arc;

use pounce_blocks::lower::Inside;
use pounce_blocks::{BlockId, Costume, Menu, NameKind, Problem, Project, Signature};

use crate::document::OwnFile;

#[derive(Default)]
pub struct Requests {
    pub waiting: Option<Request>,
    /// A short message that has not been shown yet.
    pub news: Option<String>,
    /// Whether a dialog is open. The editor sets it.
    pub is_answering: bool,
    /// Blocks that have been picked up outside the canvas, with the pointer's place on them.
    pub picked_up: Option<(Vec<pounce_blocks::Block>, egui::Vec2)>,
}

pub enum Request {
    /// With the text that its field starts with.
    Name(Naming, String),
    /// Make a block, or edit the definition that is given.
    Block(Option<(BlockId, Arc<Signature>)>),
    Files(Purpose),
    Library(Shelf),
    Backdrops,
    Backpack,
    /// Write a list to a file.
    ExportList {
        owner: usize,
        name: String,
    },
    Controls,
    /// The index of a costume, and the costume.
    Slice(usize, Costume),
    Inside(Box<Inside>),
    PasteLevel(String),
    Delete(Deletion),
    /// Tell what was repaired or left out in opening a file, if anything was.
    Repairs(Vec<Problem>),
}

impl Request {
    pub fn name(naming: Naming, text: &str) -> Self {
        Self::Name(naming, text.to_owned())
    }
}

/// What is being added.
#[derive(Clone, Copy, PartialEq)]
pub enum Shelf {
    Sprites,
    Costumes,
    Sounds,
    Tiles,
}

/// A sprite, or one of a sprite's costumes or sounds.
#[derive(Clone, Copy, PartialEq)]
pub struct Shelved {
    pub shelf: Shelf,
    pub target: usize,
    pub index: usize,
}

impl Shelved {
    pub fn sprite(target: usize) -> Self {
        Self { shelf: Shelf::Sprites, target, index: target }
    }
}

pub const PICTURE_ENDINGS: [&str; 7] = ["svg", "png", "jpg", "jpeg", "gif", "bmp", "webp"];
pub const SOUND_ENDINGS: [&str; 6] = ["wav", "mp3", "ogg", "flac", "m4a", "aac"];

/// What a file is being chosen for.
#[derive(Clone)]
pub enum Purpose {
    Open,
    /// Save, and then perhaps leave.
    Save(Option<Leaving>),
    /// Save as a folder of text files.
    SaveFolder,
    Import(Shelf),
    ImportMap,
    ImportList {
        owner: usize,
        name: String,
    },
    /// Write these contents, under a name with this stem and ending.
    Write(String, &'static str, Arc<[u8]>),
    /// Write a game's page, under a name with this stem.
    Share(String, Arc<[u8]>),
    /// Choose the folder of a class's projects.
    Class,
}

/// Something that would put the open project away.
#[derive(Clone)]
pub enum Leaving {
    Quit,
    Gallery,
    /// From a starter, or else empty.
    New(Option<String>),
    Open(PathBuf),
    Bundled(String),
    /// A project that is in no file.
    Made(Box<Project>),
    /// A lesson, a pupil's project, and the index of the check whose verdict it is to be paused at.
    Verdict(Arc<Project>, Arc<Project>, usize),
    /// A version from the autosave history, and the user's file that it belongs to.
    Version(PathBuf, OwnFile),
}

/// `uses` counts the blocks that name the thing.
pub enum Deletion {
    Name { owner: usize, kind: NameKind, name: String, uses: usize },
    Sprite { target: usize, name: String, uses: usize },
}

pub enum Naming {
    /// `is_own` is "for this sprite only".
    NewName {
        kind: NameKind,
        is_own: bool,
    },
    Name {
        owner: usize,
        kind: NameKind,
        old: String,
    },
    /// Not a name, but what a variable holds.
    Value {
        owner: usize,
        name: String,
    },
    NewChoice(Menu, SlotRef),
    Choice(Menu, String),
    /// A new folder for this.
    Folder(Shelved),
}

/// Where a block lives.
#[derive(Clone, Copy, PartialEq)]
pub enum Home {
    Palette,
    Canvas,
}

#[derive(Clone, Copy)]
pub struct SlotRef {
    pub home: Home,
    pub block: BlockId,
    pub index: usize,
}
