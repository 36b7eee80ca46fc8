//! The Costumes and Sounds tabs: a list on the left, and the chosen one being edited beside it.

mod adding;
mod clipboard;
mod costumes;
mod effects;
mod frame;
mod hitbox;
mod paint;
mod recorder;
mod sounds;
mod vector;

pub use adding::{add, import};
pub use costumes::Costumes;
pub use paint::slices;
pub use sounds::Sounds;

pub use crate::assets::paint::blank_costume;
