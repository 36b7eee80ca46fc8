//! What to draw, as data.

use std::rc::Rc;

use crate::item::Item;
use crate::{Bubble, Dialogue, Pen, Rect, Vec2};

pub struct SceneBubble {
    pub bubble: Rc<Bubble>,
    /// The top of the speaker.
    pub head: Rect,
}

/// The origin is the middle of the screen, and y is up.
pub struct Scene<'a> {
    pub size: Vec2,
    /// Whether pictures keep to whole pixels, as in Scratch, rather than gliding between them.
    pub crisp: bool,
    pub items: Vec<Item>,
    pub bubbles: Vec<SceneBubble>,
    pub dialogue: Option<Dialogue>,
    pub pen: &'a Pen,
    /// Changes when a level starts: a good time to let go of art that is no longer drawn.
    pub chapter: u64,
}
