//! The shape and place of speech and thought bubbles.

use std::rc::Rc;

use pounce_engine::{Art, Effects, Picture, Pose, Rect, SceneBubble, Vec2};
use rustc_hash::FxHashMap;

const PADDING: f64 = 10.0;
const LEAST_WIDTH: f64 = 50.0;
const TAIL: f64 = 12.0;
/// Room around the body for its outline.
const EDGE: f64 = 2.0;

#[derive(Default)]
pub(crate) struct Bubbles {
    /// By the body's width and height, and whether it is a thought.
    shapes: FxHashMap<(u32, u32, bool), Rc<Art>>,
}

/// A rounded box whose tail is at its bottom left.
fn shape(width: u32, height: u32, thought: bool) -> Art {
    let (right, bottom) = (width - 16, height - 16);
    let tail = if thought { "H38a6 5 0 0 1-12 0H16" } else { "H32q-5 10-18 11q-3 0-1-2q5-4 3-9" };
    let dots = if thought {
        format!(r#"<circle cx="22" cy="{}" r="2.5"/><circle cx="14" cy="{}" r="1.6"/>"#, height + 7, height + 10)
    } else {
        String::new()
    };
    let body = format!(
        r#"<path d="M16 0H{right}a16 16 0 0 1 16 16V{bottom}a16 16 0 0 1-16 16{tail}a16 16 0 0 1-16-16V16a16 16 0 0 1 16-16z"/>{dots}"#
    );
    let (all_width, all_height) = (f64::from(width) + 2.0 * EDGE, f64::from(height) + 2.0 * EDGE + TAIL);
    let svg = format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{all_width}" height="{all_height}"><g transform="translate({EDGE} {EDGE})"><g stroke="#000" stroke-opacity=".15" stroke-width="4" stroke-linejoin="round" fill="none">{body}</g><g fill="#fff">{body}</g></g></svg>"##
    );
    Art::new(&svg.as_bytes().into())
}

impl Bubbles {
    /// The bubble for text of this size, and the top left corner of that text. It goes to the speaker's right if it fits.
    pub fn place(&mut self, bubble: &SceneBubble, text: Vec2, stage: Vec2) -> (Picture, Vec2) {
        let body = Vec2::new(text.x.max(LEAST_WIDTH).ceil() + 2.0 * PADDING, text.y.max(16.0).ceil() + 2.0 * PADDING);
        if self.shapes.len() > 200 {
            self.shapes.clear();
        }
        let art = self
            .shapes
            .entry((body.x as u32, body.y as u32, bubble.bubble.thought))
            .or_insert_with_key(|&(width, height, thought)| Rc::new(shape(width, height, thought)))
            .clone();
        let (size, half, head) = (art.size(), stage * 0.5, bubble.head);
        let on_left = head.max.x + size.x > half.x && head.min.x - size.x > -half.x;
        let left = if on_left { head.min.x - size.x } else { head.max.x }.min(half.x - size.x).max(-half.x).round();
        let top = (head.max.y - 7.0 + size.y).min(half.y).max(size.y - half.y).round();
        let right = Vec2::new(if on_left { -1.0 } else { 1.0 }, 0.0);
        let pose =
            Pose { position: Vec2::new(left + size.x / 2.0, top - size.y / 2.0), right, up: Vec2::new(0.0, 1.0) };
        (
            Picture { art, frame: Rect::around(Vec2::ZERO, size), pose, effects: Effects::default() },
            Vec2::new(left + EDGE + PADDING, top - EDGE - PADDING),
        )
    }
}
