//! An actor's pen: its colour and size.

use crate::effects::{from_hsv, to_hsv};

/// An actor's pen. The colour's parts go from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PenState {
    pub size: f32,
    pub hue: f32,
    pub saturation: f32,
    pub brightness: f32,
    pub transparency: f32,
    /// Scratch 2's lightness, from 0 to 200.
    pub shade: f32,
}

impl Default for PenState {
    fn default() -> Self {
        Self { size: 1.0, hue: 66.66, saturation: 100.0, brightness: 100.0, transparency: 0.0, shade: 50.0 }
    }
}

impl PenState {
    pub fn set_color(&mut self, [r, g, b, alpha]: [u8; 4]) {
        [self.hue, self.saturation, self.brightness] =
            to_hsv([r, g, b].map(|channel| f32::from(channel) / 255.0)).map(|part| part * 100.0);
        self.transparency = 100.0 - f32::from(alpha) / 2.55;
        self.shade = self.brightness / 2.0;
    }

    /// Works the colour out from the hue and the shade, as Scratch 2 did.
    pub fn apply_shade(&mut self) {
        let shade = if self.shade > 100.0 { 200.0 - self.shade } else { self.shade };
        let mix = |pure: f32| {
            if shade < 50.0 { pure * (10.0 + shade) / 60.0 } else { pure + (1.0 - pure) * (shade - 50.0) / 60.0 }
        };
        [self.hue, self.saturation, self.brightness] =
            to_hsv(from_hsv([self.hue / 100.0, 1.0, 1.0]).map(mix)).map(|part| part * 100.0);
    }

    /// Premultiplied, from 0 to 1.
    pub(crate) fn color(&self) -> [f32; 4] {
        let alpha = 1.0 - self.transparency / 100.0;
        let rgb = from_hsv([self.hue, self.saturation, self.brightness].map(|part| part / 100.0));
        let [r, g, b] = rgb.map(|channel| (channel * 255.0 + 0.01).floor() / 255.0 * alpha);
        [r, g, b, alpha]
    }
}
