//! The camera: the one place where world coordinates become screen coordinates.

use crate::{ActorKey, Rect, Vec2};

/// Distances are world pixels.
#[derive(Clone, Debug)]
pub struct Camera {
    pub(crate) position: Vec2,
    pub(crate) previous: Vec2,
    pub target: Option<ActorKey>,
    /// Share of the remaining distance covered each tick.
    pub smoothing: f64,
    /// The target moves freely this far from the centre, so small steps leave the view still.
    pub dead_zone: f64,
    pub look_ahead: f64,
    pub zoom: f64,
    pub margin: f64,
    /// The way the target last moved. It is kept at rest, so that stopping does not swing the view back.
    pub(crate) heading: Vec2,
    pub(crate) snaps: bool,
    /// Strength, ticks left and ticks in all.
    shake: (f64, u32, u32),
}

impl Default for Camera {
    fn default() -> Self {
        let zero = Vec2::ZERO;
        Self {
            position: zero,
            previous: zero,
            target: None,
            smoothing: 0.1,
            dead_zone: 0.0,
            look_ahead: 0.0,
            zoom: 1.0,
            margin: 100.0,
            heading: zero,
            snaps: false,
            shake: (0.0, 0, 0),
        }
    }
}

/// A camera at one moment of drawing.
#[derive(Clone, Copy)]
pub(crate) struct Lens {
    pub position: Vec2,
    pub zoom: f64,
}

impl Lens {
    pub fn to_screen(self, point: Vec2) -> Vec2 {
        (point - self.position) * self.zoom
    }

    pub fn view(self, stage: Vec2) -> Rect {
        Rect::around(self.position, stage * self.zoom.recip())
    }
}

impl Camera {
    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Points at a position, and ends following.
    pub fn move_to(&mut self, position: Vec2) {
        self.position = crate::geometry::bounded(position);
        self.target = None;
        self.previous = self.position;
    }

    pub fn shake(&mut self, strength: f64, ticks: u32) {
        self.shake = (strength.clamp(-1e4, 1e4), ticks, ticks);
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.shake.1 > 0 || (self.position - self.previous).length() > 0.01
    }

    pub(crate) fn snap(&mut self) {
        self.snaps = true;
        self.heading = Vec2::ZERO;
    }

    pub(crate) fn begin_tick(&mut self) {
        self.previous = self.position;
        self.shake.1 = self.shake.1.saturating_sub(1);
    }

    pub(crate) fn lens(&self) -> Lens {
        Lens { position: self.position, zoom: self.zoom }
    }

    /// The lens for drawing, part of the way from the last tick to this one, shaken.
    pub(crate) fn lens_between(&self, share: f64) -> Lens {
        let (strength, left, total) = self.shake;
        let phase = f64::from(left);
        let shake =
            Vec2::new(libm::sin(phase * 2.4), libm::cos(phase * 3.7)) * (strength * phase / f64::from(total.max(1)));
        Lens { position: self.previous.lerp(self.position, share) + shake, zoom: self.zoom }
    }

    /// The camera's next position on one axis.
    pub(crate) fn step(&self, camera: f64, target: f64) -> f64 {
        let offset = target - camera;
        camera + (offset - offset.clamp(-self.dead_zone, self.dead_zone)) * self.smoothing
    }
}
