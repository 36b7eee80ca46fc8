//! What a Pounce project is: the block table, the document, edits and undo, and every file format as bytes in and
//! bytes out. Nothing here runs a block, draws the stage or touches a disk.

mod annotations;
mod archive;
mod asset;
mod block;
mod controls;
mod edit;
mod files;
mod grid;
mod history;
mod language;
mod lesson;
mod level;
mod level_cells;
mod level_numbers;
mod limits;
mod literal;
mod locals;
pub mod lower;
mod parcel;
mod phrasebook;
mod problem;
mod project;
mod relatives;
mod sb3;
mod standing;
mod table;
pub mod text;
pub mod tiled;
mod toml_text;
mod translate;
mod turbowarp;
mod unicode;
mod used_keys;

pub use annotations::Annotations;
pub use archive::{Files, normal_path};
pub use asset::Asset;
pub use block::{Block, BlockId, Comment, Kind, Parameter, Script, Signature, SignaturePart, Slot, Unknown};
pub use controls::{Controls, PadButton, PadKeys};
pub use edit::{NameKind, Place};
pub use files::{
    MANIFEST, open_archive, open_embedded, open_folder, open_script, open_sprite, open_wrapped, to_archive, to_folder,
    to_scratch, to_scratch_sprite,
};
pub use grid::Grid;
pub use history::History;
pub use language::Language;
pub use lesson::LessonCopy;
pub use level::{Layer, Legend, Level, TileKind};
pub use level_cells::Patch;
pub use limits::{check_asset_size, check_file_size};
pub use literal::{Literal, number_to_text, parse_color};
pub use phrasebook::Phrasebook;
pub use problem::{Problem, ProblemKind};
pub use project::{
    Costume, Monitor, MonitorMode, Opened, Project, RotationStyle, Settings, Sound, Sprite, unused_name,
};
pub use standing::{Standing, former_index};
pub use table::{Category, Menu, Op, Part, Shape, Shelf, SlotKind, SlotSpec, Spec};
pub use turbowarp::TurboWarp;
pub use unicode::{decode_text, from_units, print_json, to_units};
pub use used_keys::KeyUse;
