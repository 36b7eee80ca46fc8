//! The Costumes and Sounds tabs: a list on the left, and the chosen one being edited beside it.

mod adding;
mod costumes;
mod effects;
mod frame;
mod paint;
mod sounds;

pub use adding::{PICTURE_ENDINGS, SOUND_ENDINGS, add, import};
pub use costumes::Costumes;
pub use paint::slices;
pub use sounds::{Sounds, paint_speaker};

pub use crate::assets::paint::blank_costume;
