//! Pounce's own look and words: colours, type, icons, buttons and translations, shared by the player and the editor.

mod content;
mod filter;
mod icons;
pub mod msg;
mod pictures;
mod strokes;
mod theme;
mod widgets;
mod words;

pub use filter::filtered;
pub use icons::Icon;
pub use pictures::{escaped, forget_unused_pictures, paint_picture, paint_svg, picture, png, texture_of};
pub use strokes::{Pen, Touch, pan_and_zoom};
pub use theme::*;
pub use widgets::*;
pub use words::*;
