//! The `pounce` program: the command line, the player and the editor.

mod cli;

pub use cli::main;
pub use cli::replay::Replay;
