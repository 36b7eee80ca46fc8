//! The editor: views of code, art, sound, levels and lessons over one document. It reaches the world only through a
//! [`Host`](pounce_player::Host).

mod arrange;
mod assets;
mod autosave;
mod backup;
mod carrying;
pub mod class;
mod classroom;
mod code;
mod desk;
mod desk_page;
mod dialogs;
mod document;
mod editor;
mod engine_media;
mod export;
mod export_cost;
mod filing;
mod film;
mod gallery;
mod levels;
mod list_files;
mod menus;
mod new_project;
mod notices;
mod opening;
mod pages;
mod pickers;
mod problem;
mod requests;
mod saving;
mod selection;
mod shelves;
mod sprites;
mod teach;
mod toolbar;
mod trail;
mod values;
mod web_page;

pub use editor::Editor;
pub use export::{Export, for_scratch, in_plain_blocks};
pub use export_cost::{ExportRun, export_to_measure};
pub use new_project::fresh_id;
pub use opening::{is_stored, open};
pub use problem::AssetProblem;
pub use web_page::{editor_page, game_page, pupils_page};
