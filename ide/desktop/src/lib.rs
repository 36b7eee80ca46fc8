//! The `pounce` program: the command line, and the window, disk and threads that host the player and the editor.

mod cli;
mod disk;
mod failure;
mod gamepads;
mod graphics;
mod host;
mod microphone;
mod mixer;
mod painter;
mod shutdown;
mod window;

pub use cli::main;
pub use disk::Disk;
pub use host::Desktop;
pub use mixer::Mixer;
pub use painter::Painter;
