//! The program in a game's page.

#[cfg(target_arch = "wasm32")]
mod game;

fn main() {}
