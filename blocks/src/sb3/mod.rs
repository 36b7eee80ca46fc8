//! Scratch 3 files: a zip archive of `project.json` and assets.

mod differences;
mod export;
mod export_blocks;
mod import;
mod import_blocks;
mod json;
mod turbowarp;

pub(crate) use export::{export, export_sprite};
pub(crate) use import::{import, import_sprite};
