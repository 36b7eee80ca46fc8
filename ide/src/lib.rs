//! The `pounce` program: the command line, the player and the editor.

mod autosave;
mod cli;
mod editor;
mod marking;
mod painter;
mod player;
mod preferences;
mod stage;
mod tiled;
mod ui;
mod window;

pub use cli::main;
pub use cli::replay::Replay;
pub use editor::Editor;
pub use marking::mark;
pub use stage::{Screen, Session};
pub use window::App;
