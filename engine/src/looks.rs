//! How an actor looks: its costume, size, animation, text and bubble, and the pose that places them.

use std::rc::Rc;

use crate::{Rect, Vec2};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Align {
    #[default]
    Center,
    Left,
    Right,
}

impl Align {
    /// How far the middle of the text lies to the right of its position, in widths.
    pub fn shift(self) -> f64 {
        match self {
            Self::Center => 0.0,
            Self::Left => 0.5,
            Self::Right => -0.5,
        }
    }
}

/// Text that is drawn in place of the costume.
#[derive(Clone, Debug, PartialEq)]
pub struct Label {
    pub text: Option<Rc<str>>,
    pub size: f32,
    pub color: [u8; 3],
    pub align: Align,
    /// The widest that a line may be.
    pub wrap: Option<u16>,
}

impl Default for Label {
    fn default() -> Self {
        Self { text: None, size: 24.0, color: [255; 3], align: Align::Center, wrap: None }
    }
}

impl Label {
    /// A box around the text, from average letter widths: the world has no typeface to measure with.
    pub(crate) fn frame(&self, text: &str) -> Rect {
        let width = |line: &str| line.chars().map(|c| if c < '\u{2e80}' { 0.58 } else { 1.0 }).sum::<f64>();
        let widest = self.wrap.map_or(f64::MAX, |wrap| f64::from(wrap) / f64::from(self.size));
        let lines: f64 = text.lines().map(|line| (width(line) / widest).ceil().max(1.0)).sum();
        let size = Vec2::new(text.lines().map(width).fold(0.0, f64::max).min(widest), 1.25 * lines) * self.size.into();
        Rect::around(Vec2::new(size.x * self.align.shift(), 0.0), size)
    }
}

#[derive(Debug, PartialEq)]
pub struct Bubble {
    pub text: String,
    pub thought: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Animation {
    pub first: usize,
    pub last: usize,
    pub every: u64,
    pub started: u64,
    /// For one that plays once, the tick in which it was last asked for.
    pub once: Option<u64>,
}

impl Animation {
    pub fn length(&self) -> u64 {
        self.first.abs_diff(self.last) as u64 + 1
    }

    pub fn is_over(&self, clock: u64) -> bool {
        self.once.is_some() && clock.saturating_sub(self.started) / self.every >= self.length()
    }
}

/// Takes a costume's own coordinates to the world's or the screen's.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub position: Vec2,
    /// Where one pixel to the right in the costume, and one up, end up.
    pub right: Vec2,
    pub up: Vec2,
}

impl Pose {
    #[inline]
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.position + self.right * point.x + self.up * point.y
    }

    pub(crate) fn frame_bounds(&self, frame: Rect) -> Rect {
        let size = self.right.map(f64::abs) * frame.size().x + self.up.map(f64::abs) * frame.size().y;
        Rect::around(self.apply(frame.center()), size)
    }

    /// The larger of its two scales.
    #[inline]
    pub fn scale(&self) -> f64 {
        let squared = |side: Vec2| side.x * side.x + side.y * side.y;
        squared(self.right).max(squared(self.up)).sqrt()
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self { position: self.position * factor, right: self.right * factor, up: self.up * factor }
    }

    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { position: self.position + by, ..self }
    }
}
