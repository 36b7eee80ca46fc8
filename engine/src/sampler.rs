//! Reads the pixel of a posed picture that shows at a point, rounding as Scratch does.

use std::rc::Rc;

use crate::art::Pixmap;
use crate::geometry::floor;
use crate::looks::Pose;
use crate::{Art, Costume, Effects, Look, Rect, Vec2};

/// Absorbs the rounding in a place on the edge of a picture.
const SLACK: f64 = 1e-6;

/// Reads a posed picture's pixels.
pub(crate) struct Sampler {
    /// `None` is a plain rectangle.
    mask: Option<Rc<Pixmap>>,
    fill: [f32; 4],
    /// The place in the picture, from 0 to 1, of the origin, and how it changes with x and with y.
    origin: Vec2,
    per_x: Vec2,
    per_y: Vec2,
    pub effects: Effects,
    size: Vec2,
    /// Whether neighbouring pixels blend, as they do for an SVG that is scaled or turned.
    blends: bool,
    /// The place in the mask of the picture's bottom right corner.
    last: Vec2,
    pub bounds: Rect,
}

impl Sampler {
    pub fn of_frame(frame: Rect, pose: Pose, fill: [f32; 4]) -> Self {
        let (right, down, corner) =
            (pose.right * frame.size().x, pose.up * -frame.size().y, pose.apply(Vec2::new(frame.min.x, frame.max.y)));
        let inverse = (right.x * down.y - right.y * down.x).recip();
        let (per_x, per_y) = (Vec2::new(down.y, -right.y) * inverse, Vec2::new(-down.x, right.x) * inverse);
        let origin = Vec2::ZERO - per_x * corner.x - per_y * corner.y;
        Self {
            mask: None,
            fill,
            origin,
            per_x,
            per_y,
            effects: Effects::default(),
            size: frame.size(),
            blends: false,
            last: Vec2::ZERO,
            bounds: pose.frame_bounds(frame),
        }
    }

    pub fn of_rect(rect: Rect, [r, g, b]: [u8; 3]) -> Self {
        let pose = Pose { position: Vec2::ZERO, right: Vec2::new(1.0, 0.0), up: Vec2::new(0.0, 1.0) };
        Self::of_frame(rect, pose, [r, g, b, 255].map(|channel| f32::from(channel) / 255.0))
    }

    /// `level` is the power of two of its size at which an SVG is sampled.
    pub fn of_picture(picture: &Picture, level: i32) -> Self {
        let Picture { art, frame, pose, effects } = picture;
        let is_square_on = (pose.right.x == 0.0 || pose.right.y == 0.0) && (pose.scale() - 1.0).abs() < 0.01 - SLACK;
        let blends = art.is_vector() && (!is_square_on || effects.distorts());
        let mask = art.mask(level);
        // Scratch doubles a bitmap that has one pixel to a stage pixel.
        let pixel = if !art.is_vector() && art.size() == frame.size() { 0.5 } else { 1.0 };
        let last = Vec2::new(f64::from(mask.width()) - pixel, f64::from(mask.height()) - pixel);
        Self { mask: Some(mask), effects: *effects, blends, last, ..Self::of_frame(*frame, *pose, [0.0; 4]) }
    }

    /// The place in the picture that shows at a point, and whether that is inside it. Each part goes from 0 to 1.
    #[inline]
    fn locate(&self, point: Vec2) -> (Vec2, bool) {
        let at = self.origin + self.per_x * point.x + self.per_y * point.y;
        let at = at.map(|part| if part.abs() < SLACK { 0.0 } else { part });
        let is_inside = at.x >= 0.0 && at.x < 1.0 + SLACK && at.y >= 0.0 && at.y < 1.0 + SLACK;
        (if is_inside && self.effects.distorts() { self.effects.distort(at, self.size) } else { at }, is_inside)
    }

    /// As in Scratch, a point just outside the picture reads the pixel that it rounds down to.
    #[inline]
    pub fn is_opaque(&self, point: Vec2) -> bool {
        let (at, is_inside) = self.locate(point);
        let Some(mask) = &self.mask else { return is_inside };
        let at = at.times(self.last);
        // What lies to the left or above wraps round to far beyond the other side.
        let (x, y) = (floor(at.x) as u32, floor(at.y) as u32);
        !(at.x + at.y).is_nan() && if self.blends { is_opaque_near(mask, x, y) } else { texel(mask, x, y)[3] > 0 }
    }

    /// The premultiplied colour at a point, from 0 to 1.
    #[inline]
    pub fn color(&self, point: Vec2) -> [f32; 4] {
        let (at, true) = self.locate(point) else { return [0.0; 4] };
        let Some(mask) = &self.mask else { return self.fill };
        let at = at.times(self.last);
        self.effects.tint(texel(mask, at.x as u32, at.y as u32).map(|channel| f32::from(channel) / 255.0))
    }
}

#[inline]
fn texel(mask: &Pixmap, x: u32, y: u32) -> [u8; 4] {
    let pixel =
        if x < mask.width() && y < mask.height() { mask.pixels().get((y * mask.width() + x) as usize) } else { None };
    pixel.map_or([0; 4], |pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
}

/// Whether any of the four pixels that blend at a place is opaque.
#[inline]
pub(crate) fn is_opaque_near(mask: &Pixmap, x: u32, y: u32) -> bool {
    [(0, 0), (1, 0), (0, 1), (1, 1)]
        .iter()
        .any(|(right, down)| texel(mask, x.wrapping_add(*right), y.wrapping_add(*down))[3] > 0)
}

/// One that is drawn at once may only borrow its art.
#[derive(Clone, Copy)]
pub struct Picture<A = Rc<Art>> {
    pub art: A,
    /// The picture's box, before the pose.
    pub frame: Rect,
    pub pose: Pose,
    pub effects: Effects,
}

impl Picture {
    #[inline]
    pub fn borrowed(&self) -> Picture<&Rc<Art>> {
        Picture { art: &self.art, frame: self.frame, pose: self.pose, effects: self.effects }
    }

    #[inline]
    pub(crate) fn of(look: &Look, costume: &Costume, pose: Pose) -> Self {
        Self { art: costume.art.clone(), frame: costume.frame, pose, effects: look.effects }
    }
}
