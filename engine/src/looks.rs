//! How an actor looks: its costume, size, animation, text and bubble, and the pose that places them.

use std::rc::Rc;

use crate::geometry::{least, most};
use crate::{Costume, Effects, PenState, Rect, Shared, Vec2};

/// In percent. A larger actor is drawn, and saved, at this size.
pub const LARGEST_SIZE: f64 = 1e9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RotationStyle {
    #[default]
    AllAround,
    LeftRight,
    Fixed,
}

/// The column that a frame reads to draw an actor.
#[derive(Clone, Default)]
pub struct Look {
    pub(crate) costume: usize,
    pub(crate) direction: f64,
    pub(crate) size: f64,
    pub effects: Effects,
    pub details: Shared<Details>,
    pub rotation_style: RotationStyle,
    /// Whether it is mirrored because the actor that it is attached to faces left.
    pub(crate) flipped: bool,
    pub sorts_by_y: bool,
    /// Whether it is drawn again and again along x, and along y.
    pub repeats: [bool; 2],
    /// The power of two at which Scratch would have found its outline, since it last changed its looks.
    pub(crate) outline_level: Option<i8>,
}

/// The part of a look that a crowd mostly has in common.
#[derive(Clone)]
pub struct Details {
    pub stretch: Vec2,
    pub parallax: f64,
    pub bubble: Option<Rc<Bubble>>,
    pub label: Label,
    pub pen: PenState,
    pub(crate) animation: Option<Animation>,
}

impl Default for Details {
    fn default() -> Self {
        Self {
            stretch: Vec2::new(1.0, 1.0),
            parallax: 1.0,
            bubble: None,
            label: Label::default(),
            pen: PenState::default(),
            animation: None,
        }
    }
}

impl Look {
    pub fn costume(&self) -> usize {
        self.costume
    }

    #[inline]
    pub fn direction(&self) -> f64 {
        self.direction
    }

    pub fn size(&self) -> f64 {
        self.size
    }

    /// Its size as a factor that sums stay finite with. The size itself can be Infinity, as in Scratch.
    #[inline]
    pub(crate) fn scale(&self) -> f64 {
        least(self.size, LARGEST_SIZE) / 100.0
    }

    pub(crate) fn is_mirrored(&self) -> bool {
        match self.rotation_style {
            RotationStyle::LeftRight => self.direction < 0.0,
            RotationStyle::Fixed => self.flipped,
            RotationStyle::AllAround => false,
        }
    }

    /// The box of its costume or text, around its position.
    #[inline]
    pub(crate) fn frame_in(&self, costume: &Costume) -> Rect {
        self.details.label.text.as_ref().map_or(costume.frame, |text| self.details.label.frame(text))
    }

    #[inline(always)]
    pub(crate) fn pose_at(&self, position: Vec2) -> Pose {
        let right = match self.rotation_style {
            RotationStyle::AllAround if self.direction != 90.0 => Vec2::from_direction(self.direction),
            _ => Vec2::new(1.0, 0.0),
        };
        let flip = if self.is_mirrored() { -1.0 } else { 1.0 };
        let mut scale = self.details.stretch * self.scale();
        // Pointing left has turned it upside down, and this makes a mirror image of that.
        if self.flipped && self.rotation_style == RotationStyle::AllAround {
            scale.y = -scale.y;
        }
        Pose { position, right: right * (scale.x * flip), up: Vec2::new(-right.y, right.x) * scale.y }
    }
}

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
#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

    #[inline]
    pub(crate) fn frame_bounds(&self, frame: Rect) -> Rect {
        let size = self.right.map(f64::abs) * frame.size().x + self.up.map(f64::abs) * frame.size().y;
        Rect::around(self.apply(frame.center()), size)
    }

    /// The larger of its two scales.
    #[inline]
    pub fn scale(&self) -> f64 {
        let squared = |side: Vec2| side.x * side.x + side.y * side.y;
        most(squared(self.right), squared(self.up)).sqrt()
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self { position: self.position * factor, right: self.right * factor, up: self.up * factor }
    }

    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { position: self.position + by, ..self }
    }
}
