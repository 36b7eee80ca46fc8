//! A web page as the host of the player and the editor. What only a browser can do is in the scripts of `page/`.
#![cfg(target_arch = "wasm32")]

mod browser;
mod host;
mod rehearsal;
mod screen;
mod shell;
mod speakers;
mod storage;

pub use host::host;
pub use shell::{install, wake};
