//! What to draw, as data.

use std::ops::Range;
use std::rc::Rc;

use crate::camera::Lens;
use crate::item::Item;
use crate::{ActorKey, Art, Bubble, Dialogue, Label, Pen, Picture, Rect, Vec2, World};

/// A crowd is handed over so many at a time. They stay in the nearest cache, so the work on them can be a few short
/// loops, in which the processor waits for several actors' memory at once.
pub const BATCH: usize = 32;

/// What a scene is handed to.
pub trait Painter {
    fn item(&mut self, item: &Item);
    /// Actors that are one picture each, straight from the world's columns. There are no more than [`BATCH`].
    fn actors(&mut self, pictures: &[Picture<&Rc<Art>>]);
}

impl Painter for Vec<Item> {
    fn item(&mut self, item: &Item) {
        self.push(item.clone());
    }

    fn actors(&mut self, pictures: &[Picture<&Rc<Art>>]) {
        for &Picture { art, frame, pose, effects } in pictures {
            self.push(Item::Picture(Picture { art: art.clone(), frame, pose, effects }));
        }
    }
}

pub struct SceneBubble {
    pub bubble: Rc<Bubble>,
    /// The top of the speaker.
    pub head: Rect,
}

/// An actor that is drawn.
#[derive(Clone, Copy)]
pub(crate) struct Shown {
    pub rank: u64,
    pub key: ActorKey,
    pub depth: u8,
    pub sorts_by_y: bool,
    /// Whether it is one picture of its costume, and nothing more.
    pub is_plain: bool,
}

/// When and from where a scene is seen.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub lens: Lens,
    /// How far it is from the last tick but one to the last.
    pub share: f64,
    pub screen: Rect,
}

/// The origin is the middle of the screen, and y is up.
pub struct Scene<'a> {
    pub size: Vec2,
    /// Whether pictures keep to whole pixels, as in Scratch, rather than gliding between them.
    pub crisp: bool,
    pub bubbles: Vec<SceneBubble>,
    pub dialogue: Option<Dialogue>,
    pub pen: &'a Pen,
    /// Changes when a level starts: a good time to let go of art that is no longer drawn.
    pub chapter: u64,
    pub(crate) world: &'a World,
    pub(crate) moment: Moment,
    /// Back to front.
    pub(crate) shown: Vec<Shown>,
    /// All but the plain actors, which are read from the world's columns as they are drawn.
    pub(crate) items: Vec<Item>,
    /// Each run of plain actors: how many of the items come before it, and its place among the shown.
    pub(crate) crowds: Vec<(usize, Range<usize>)>,
}

impl Scene<'_> {
    /// Hands over what is in view, back to front.
    pub fn paint(&self, painter: &mut impl Painter) {
        let mut done = 0;
        for (before, crowd) in &self.crowds {
            self.items[done..*before].iter().for_each(|item| painter.item(item));
            self.world.paint_plain_actors(&self.shown[crowd.clone()], self.moment, painter);
            done = *before;
        }
        self.items[done..].iter().for_each(|item| painter.item(item));
    }

    /// The same as one list.
    pub fn items(&self) -> Vec<Item> {
        let mut all = Vec::new();
        self.paint(&mut all);
        all
    }

    /// The texts that are drawn in place of costumes.
    pub fn labels_mut(&mut self) -> impl Iterator<Item = &mut Label> {
        self.items.iter_mut().filter_map(|item| if let Item::Text { label, .. } = item { Some(label) } else { None })
    }
}
