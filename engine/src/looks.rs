//! How an actor looks: its costume, size, animation, text and bubble, and the pose that places them.

use std::rc::Rc;

use crate::motion::round_half_up;
use crate::{Actor, ActorKey, Costume, Rect, RotationStyle, Vec2, World};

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
}

impl Default for Label {
    fn default() -> Self {
        Self { text: None, size: 24.0, color: [255; 3], align: Align::Center }
    }
}

impl Label {
    /// A box around the text, from average letter widths: the world has no typeface to measure with.
    fn frame(&self, text: &str) -> Rect {
        let width = |line: &str| line.chars().map(|c| if c < '\u{2e80}' { 0.58 } else { 1.0 }).sum::<f64>();
        let size = Vec2::new(text.lines().map(width).fold(0.0, f64::max), 1.25 * text.lines().count() as f64)
            * self.size.into();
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
    every: u64,
    started: u64,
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
    pub fn apply(&self, point: Vec2) -> Vec2 {
        self.position + self.right * point.x + self.up * point.y
    }

    pub(crate) fn frame_bounds(&self, frame: Rect) -> Rect {
        let size = self.right.map(f64::abs) * frame.size().x + self.up.map(f64::abs) * frame.size().y;
        Rect::around(self.apply(frame.center()), size)
    }

    /// The larger of its two scales.
    pub fn scale(&self) -> f64 {
        self.right.length().max(self.up.length())
    }

    pub(crate) fn scaled(self, factor: f64) -> Self {
        Self { position: self.position * factor, right: self.right * factor, up: self.up * factor }
    }

    pub(crate) fn moved(self, by: Vec2) -> Self {
        Self { position: self.position + by, ..self }
    }
}

impl Actor {
    pub(crate) fn is_mirrored(&self) -> bool {
        self.rotation_style == RotationStyle::LeftRight && self.direction < 0.0
    }

    /// The box of its costume or text, around its position.
    #[inline]
    pub(crate) fn frame_in(&self, costume: &Costume) -> Rect {
        self.label.text.as_ref().map_or(costume.frame, |text| self.label.frame(text))
    }

    #[inline]
    pub(crate) fn pose_at(&self, position: Vec2) -> Pose {
        let right = match self.rotation_style {
            RotationStyle::AllAround if self.direction != 90.0 => Vec2::from_direction(self.direction),
            _ => Vec2::new(1.0, 0.0),
        };
        let flip = if self.is_mirrored() { -1.0 } else { 1.0 };
        let scale = self.stretch * self.scale();
        Pose { position, right: right * (scale.x * flip), up: Vec2::new(-right.y, right.x) * scale.y }
    }
}

impl World {
    pub fn costume(&self, key: ActorKey) -> &Costume {
        &self.kinds[self[key].kind].costumes[self[key].costume]
    }

    /// The pose in the actor's own coordinates.
    #[inline]
    pub(crate) fn pose(&self, key: ActorKey) -> Pose {
        self[key].pose_at(self.drawn_position(&self[key]))
    }

    #[inline]
    pub(crate) fn drawn_position(&self, actor: &Actor) -> Vec2 {
        if self.rules.fence { actor.position.map(round_half_up) } else { actor.position }
    }

    pub(crate) fn frame(&self, key: ActorKey) -> Rect {
        self[key].frame_in(self.costume(key))
    }

    pub(crate) fn bounds_in(&self, key: ActorKey, pose: Pose) -> Rect {
        let outline = self[key]
            .label
            .text
            .is_none()
            .then(|| Rect::holding(self.costume(key).outline().map(|point| pose.apply(point))));
        outline.flatten().unwrap_or_else(|| pose.frame_bounds(self.frame(key)))
    }

    /// Wears a costume, counting from 0 and wrapping round. It ends an animation, and `show text`.
    pub fn set_costume(&mut self, key: ActorKey, index: f64) {
        let count = self.kinds[self[key].kind].costumes.len() as f64;
        let actor = &mut self[key];
        let costume = if index.is_finite() { (index + 0.5).floor().rem_euclid(count) as usize } else { 0 };
        if std::mem::replace(&mut actor.costume, costume) != costume {
            actor.outline_level = None;
        }
        (actor.animation, actor.label.text) = (None, None);
    }

    /// Loops through costumes. Asking for the loop that is already playing does not restart it.
    pub fn animate(&mut self, key: ActorKey, first: usize, last: usize, every: u64) {
        let (started, every) = (self.clock(key), every.max(1));
        match &mut self[key].animation {
            Some(playing) if (playing.first, playing.last, playing.every) == (first, last, every) => {}
            _ => {
                self.set_costume(key, first as f64);
                self[key].animation = Some(Animation { first, last, every, started });
            }
        }
    }

    pub(crate) fn step_animation(&mut self, key: ActorKey) {
        if let Some(Animation { first, last, every, started }) = self[key].animation {
            let step = (self.clock(key).saturating_sub(started) / every) as usize % (first.abs_diff(last) + 1);
            self[key].costume = if first <= last { first + step } else { first - step };
        }
    }

    /// Sets the size in percent, within Scratch's limits where there is a fence.
    pub fn set_size(&mut self, key: ActorKey, percent: f64) {
        let (costume, stage) = (self.costume(key).frame.size(), self.rules.stage);
        let (least, most) = match self.rules.fence {
            true => (
                (5.0 / costume.x).max(5.0 / costume.y).min(1.0),
                (1.5 * stage.x / costume.x).min(1.5 * stage.y / costume.y),
            ),
            false => (0.0, 1e4),
        };
        let exact = if self.rules.fence { percent / 100.0 * 100.0 } else { percent };
        self.force_size(key, exact.max(least * 100.0).min(most * 100.0));
    }

    /// Sets the size as a project stores it, with no limits.
    pub fn force_size(&mut self, key: ActorKey, percent: f64) {
        if self[key].kind > 0 {
            self[key].size = percent.max(0.0);
            self.moved(key);
        }
    }
}
