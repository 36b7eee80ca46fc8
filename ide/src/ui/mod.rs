//! Pounce's own look: colours, type, icons and buttons, shared by the player and the editor.

mod icons;
mod pictures;
mod theme;
mod widgets;

pub use icons::Icon;
pub use pictures::{paint_picture, picture};
pub use theme::*;
pub use widgets::*;
