//! As much of a scene as the processor can draw, from the back. A software adapter takes many times longer over the
//! same pictures, as it runs a shader for every pixel of each.

use std::rc::Rc;

use pounce_engine::{Art, Effects, Picture, Pose, Rect, Scene, Vec2};
use rustc_hash::FxHashMap;

use crate::atlas::half_octave;
use crate::canvas::{Canvas, WHOLE};
use crate::raster::Raster;

/// Rasters are let go once they hold this many times the target's pixels, but for those of the last frame.
const CROWDED: usize = 16;
/// At this many times, no more are made.
const FULL: usize = 24;
/// A scale that lasts this many frames, as a camera's zoom does, gets rasters of its own.
const STEADY: u64 = 10;
/// Only so many scales do, or a crowd of different sizes would all be rasterised in one frame.
const MOST_SCALES: usize = 8;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Key {
    art: u64,
    size: [u32; 2],
    is_mirrored: bool,
    /// The bits of the colour and brightness effects.
    tint: [u32; 2],
    fill: Option<[u8; 3]>,
}

#[derive(Default)]
pub(crate) struct Underlay {
    pub canvas: Canvas,
    /// Each with the last frame that drew it.
    rasters: FxHashMap<Key, (Raster, u64)>,
    /// The pixels in all of them.
    held: usize,
    /// The bits of each upright scale in use, with the first and last frames of its use.
    scales: FxHashMap<[u64; 2], [u64; 2]>,
    frame: u64,
    /// The scene's size, and the pixels that one of its own takes to the right and up.
    stage: Vec2,
    scale: Vec2,
}

impl Underlay {
    pub fn begin(&mut self, scene: &Scene<'_>, size: [u32; 2]) {
        let size = size.map(|side| side as usize);
        if self.canvas.size != size || self.held > CROWDED * size[0] * size[1] {
            self.rasters.retain(|_, (_, frame)| *frame == self.frame);
            self.held = self.rasters.values().map(|(raster, _)| raster.pixels.len()).sum();
        }
        self.canvas.clear(size);
        self.scales.retain(|_, [_, last]| *last == self.frame);
        self.frame += 1;
        self.stage = scene.size;
        self.scale = Vec2::new(size[0] as f64 / scene.size.x, -(size[1] as f64) / scene.size.y);
    }

    fn to_pixels(&self, at: Vec2) -> Vec2 {
        (at + self.stage.times(Vec2::new(0.5, -0.5))).times(self.scale)
    }

    pub fn rect(&mut self, Rect { min, max }: Rect, [r, g, b]: [u8; 3]) {
        let [from, to] = [Vec2::new(min.x, max.y), Vec2::new(max.x, min.y)].map(|corner| self.to_pixels(corner));
        self.canvas.fill(from, to, [r, g, b, 255]);
    }

    pub fn shade(&mut self, opacity: f32) {
        let left = ((1.0 - opacity) * 256.0) as u16;
        for pixel in &mut self.canvas.pixels {
            let [r, g, b, _] = pixel.map(|channel| ((u16::from(channel) * left) >> 8) as u8);
            *pixel = [r, g, b, pixel[3]];
        }
    }

    /// Whether a pose is upright, and at full size or a steady one.
    fn is_settled(&mut self, Pose { right, up, .. }: &Pose) -> bool {
        if right.y.abs() > 1e-9 || up.y < 0.0 {
            return false;
        } else if (right.x.abs() - 1.0).abs() + (up.y - 1.0).abs() < 1e-9 {
            return true;
        }
        let scale = [right.x.abs(), up.y].map(f64::to_bits);
        if self.scales.len() >= MOST_SCALES && !self.scales.contains_key(&scale) {
            return false;
        }
        let [first, last] = self.scales.entry(scale).or_insert([self.frame; 2]);
        *last = self.frame;
        *last - *first >= STEADY
    }

    /// Makes a raster unless it is there already, and keeps it for this frame. False if there is no room for it.
    fn provide(&mut self, key: Key, art: &Art, effects: &Effects) -> bool {
        if let Some((_, used)) = self.rasters.get_mut(&key) {
            *used = self.frame;
            return true;
        }
        let plain = Key { is_mirrored: false, tint: [0; 2], fill: None, ..key };
        if self.held > FULL * self.canvas.pixels.len() || (key != plain && !self.provide(plain, art, effects)) {
            return false;
        }
        let raster = if key == plain {
            Raster::new(art, key.size)
        } else {
            self.rasters[&plain].0.varied(effects, key.is_mirrored)
        };
        self.held += raster.pixels.len();
        self.rasters.insert(key, (raster, self.frame));
        true
    }

    /// Draws a picture, unless it is distorted, huge or one too many. One with a settled pose goes on whole pixels.
    pub fn picture(&mut self, Picture { art, frame, ref pose, ref effects }: Picture<&Rc<Art>>) -> bool {
        let opacity = (((1.0 - effects.ghost / 100.0) * WHOLE as f32).round() as u32).min(WHOLE);
        let sides = [pose.right * frame.size().x, pose.up * -frame.size().y].map(|side| side.times(self.scale));
        if opacity == 0 || sides.iter().any(|side| side.length() < 1e-3) {
            return true;
        }
        let is_settled = self.is_settled(pose);
        let size = if is_settled {
            Vec2::new(sides[0].x, sides[1].y)
        } else {
            frame.size().times(self.scale) * (f64::from(half_octave(pose.scale())) / 2.0).exp2()
        };
        // Rounding up leaves no gaps between tiles.
        let size = size.map(|side| (side.abs() - 0.01).ceil().max(1.0));
        if effects.distorts() || !(0..2).all(|axis| size[axis] <= 2.0 * self.canvas.size[axis] as f64) {
            return false;
        }
        let is_mirrored = is_settled && pose.right.x < 0.0;
        let corner =
            self.to_pixels(pose.apply(Vec2::new(if is_mirrored { frame.max.x } else { frame.min.x }, frame.max.y)));
        let tint = [effects.color, effects.brightness].map(f32::to_bits);
        let key = Key { art: art.id(), size: [size.x as u32, size.y as u32], is_mirrored, tint, fill: effects.fill };
        if !self.provide(key, art, effects) {
            return false;
        }
        let (raster, _) = &self.rasters[&key];
        if is_settled {
            self.canvas.copy(
                raster,
                [corner.x, corner.y].map(|at| (at + 0.5).floor().clamp(-1e6, 1e6) as isize),
                opacity,
            );
        } else {
            self.canvas.sample(raster, corner, sides, opacity);
        }
        true
    }
}
