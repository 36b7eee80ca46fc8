//! Scratch 3 files: a zip archive of `project.json` and assets.

mod differences;
mod export;
mod export_blocks;
mod import;
mod import_blocks;

pub(crate) use export::export;
pub(crate) use import::{import, import_sprite};

const BODIES: [&str; 2] = ["SUBSTACK", "SUBSTACK2"];

/// The codes that start the short array form of a literal or a name.
mod code {
    pub const NUMBER: u64 = 4;
    pub const ANGLE: u64 = 8;
    pub const COLOR: u64 = 9;
    pub const TEXT: u64 = 10;
    pub const MESSAGE: u64 = 11;
    pub const VARIABLE: u64 = 12;
    pub const LIST: u64 = 13;
}
