//! The `pounce` program: the command line, the player and the editor.

mod autosave;
mod cli;
mod editor;
mod export;
mod graphics;
mod identity;
mod job;
mod marking;
mod painter;
mod player;
mod preferences;
mod shutdown;
mod stage;
mod tiled;
mod ui;
mod window;

pub use cli::main;
pub use cli::replay::Replay;
pub use editor::Editor;
pub use export::for_scratch;
pub use marking::mark;
pub use painter::Painter;
pub use stage::{Screen, Session, Speakers};
pub use tiled::open_as_project as open_tiled_map;
pub use window::App;
