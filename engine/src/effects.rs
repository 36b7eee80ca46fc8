//! Scratch's seven picture effects, for sensing and stamps. The renderer's shader does the same sums.

use crate::geometry::Vec2;

/// The amounts as scripts set them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Effects {
    pub color: f32,
    pub fisheye: f32,
    pub whirl: f32,
    pub pixelate: f32,
    pub mosaic: f32,
    pub brightness: f32,
    pub ghost: f32,
    /// A colour that replaces all of the picture's own. No script sets it on an actor.
    pub fill: Option<[u8; 3]>,
}

impl Effects {
    #[inline]
    pub fn distorts(&self) -> bool {
        (self.fisheye != 0.0) | (self.whirl != 0.0) | (self.pixelate != 0.0) | (self.mosaic != 0.0)
    }

    /// Copies along each side.
    #[inline]
    pub fn mosaic_count(&self) -> f32 {
        if self.mosaic == 0.0 { 1.0 } else { ((self.mosaic.abs() + 10.0) / 10.0).round().clamp(1.0, 512.0) }
    }

    /// Where in the picture, from 0 to 1, the colour at `at` comes from. `size` is the costume's.
    pub(crate) fn distort(&self, mut at: Vec2, size: Vec2) -> Vec2 {
        const MIDDLE: Vec2 = Vec2::new(0.5, 0.5);
        if self.mosaic != 0.0 {
            at = (at * f64::from(self.mosaic_count())).map(f64::fract);
        }
        if self.pixelate != 0.0 {
            let cells = size * (10.0 / f64::from(self.pixelate.abs()));
            at = at.times(cells).map(|cell| cell.floor() + 0.5).times(cells.map(f64::recip));
        }
        if self.whirl != 0.0 {
            let out = at - MIDDLE;
            let nearness = (1.0 - out.length() * 2.0).max(0.0);
            let (sin, cos) = libm::sincos(-f64::from(self.whirl).to_radians() * nearness * nearness);
            at = MIDDLE + Vec2::new(cos * out.x + sin * out.y, cos * out.y - sin * out.x);
        }
        if self.fisheye != 0.0 && at != MIDDLE {
            let out = (at - MIDDLE) * 2.0;
            let power = (f64::from(self.fisheye) / 100.0 + 1.0).max(0.0);
            let radius = libm::pow(out.length().min(1.0), power) * out.length().max(1.0);
            at = MIDDLE + out * (0.5 * radius / out.length());
        }
        at
    }

    /// Applies the colour, brightness and ghost effects to a premultiplied colour, from 0 to 1.
    pub fn tint(&self, color: [f32; 4]) -> [f32; 4] {
        let [r, g, b, alpha] = color;
        let shown = 1.0 - self.ghost / 100.0;
        if let Some([r, g, b]) = self.fill {
            return [r, g, b, 255].map(|channel| f32::from(channel) / 255.0 * alpha * shown);
        }
        if alpha == 0.0 || (self.color == 0.0 && self.brightness == 0.0) {
            return color.map(|channel| channel * shown);
        }
        let mut rgb = [r, g, b].map(|channel| channel / alpha);
        if self.color != 0.0 {
            // Greys and blacks get a little colour first, so that the effect shows on them too.
            let [hue, saturation, value] = match to_hsv(rgb) {
                [_, _, value] if value < 0.055 => [0.0, 1.0, 0.055],
                [_, saturation, value] if saturation < 0.09 => [0.0, 0.09, value],
                hsv => hsv,
            };
            rgb = from_hsv([hue + self.color / 200.0, saturation, value]);
        }
        let [r, g, b] = rgb.map(|channel| (channel + self.brightness / 100.0).clamp(0.0, 1.0) * alpha * shown);
        [r, g, b, alpha * shown]
    }
}

pub(crate) fn to_hsv([r, g, b]: [f32; 3]) -> [f32; 3] {
    let value = r.max(g).max(b);
    let spread = value - r.min(g).min(b);
    if spread == 0.0 {
        return [0.0, 0.0, value];
    }
    let sixths = if value == r {
        (g - b) / spread
    } else if value == g {
        2.0 + (b - r) / spread
    } else {
        4.0 + (r - g) / spread
    };
    [(sixths / 6.0).rem_euclid(1.0), spread / value, value]
}

pub(crate) fn from_hsv([hue, saturation, value]: [f32; 3]) -> [f32; 3] {
    let hue = if (0.0..1.0).contains(&hue) { hue } else { hue.rem_euclid(1.0) };
    [5.0, 3.0, 1.0].map(|phase: f32| {
        let sixths = phase + hue * 6.0;
        let sixths = if sixths >= 6.0 { sixths - 6.0 } else { sixths };
        value - value * saturation * sixths.min(4.0 - sixths).clamp(0.0, 1.0)
    })
}
