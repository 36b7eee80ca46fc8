//! What a Pounce project is: the block table, the document, edits and undo, and every file format.
//! Nothing here runs a block or draws a pixel.

mod block;
mod edit;
mod files;
mod history;
mod language;
mod level;
mod level_numbers;
mod literal;
mod project;
mod sb3;
mod standing;
mod table;
pub mod text;
mod unicode;

pub use block::{Block, BlockId, Comment, Kind, Parameter, Script, Signature, SignaturePart, Slot, Unknown};
pub use edit::{NameKind, Place};
pub use files::{
    Annotations, FileError, Form, Opened, export, fingerprint, is_project_folder, open, open_archive, open_asset,
    open_embedded, open_sprite, read_file, replace_file, save,
};
pub use history::History;
pub use language::{Language, Phrasebook};
pub use level::{Legend, Level, TileKind};
pub use literal::{Literal, number_to_text, parse_color};
pub use project::{Asset, Costume, Monitor, MonitorMode, Project, RotationStyle, Settings, Sound, Sprite, unused_name};
pub use standing::{Standing, former_index};
pub use table::{Category, Menu, Op, Part, Shape, SlotKind, SlotSpec, Spec};
pub use unicode::{decode_text, from_units, print_json, to_units};
