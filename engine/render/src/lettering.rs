//! Text with a letter that no font has, which a host may be able to draw. A browser has fonts but does not lend them.

use std::rc::Rc;

use pounce_engine::{Art, Effects, Picture, Pose, Rect, Vec2};
use rustc_hash::FxHashMap;

use crate::atlas::half_octave;
use crate::text::Setting;

/// Its sizes are in the pixels of the picture that is wanted.
pub struct Lettering<'a> {
    pub text: &'a str,
    pub size: f64,
    pub line_height: f64,
    pub is_bold: bool,
    /// The widest that a line may be.
    pub wrap: Option<f64>,
    /// From 0 for the left to 1 for the right.
    pub align: f64,
    pub color: [u8; 3],
    /// The width of a dark outline, and so of the picture's margin.
    pub outline: f64,
}

/// Draws text as a PNG.
pub type Letterer = fn(&Lettering<'_>) -> Option<Vec<u8>>;

#[derive(Clone, PartialEq, Eq, Hash)]
struct Wanted {
    setting: Setting,
    color: [u8; 3],
    is_outlined: bool,
    half_octaves: i32,
}

#[derive(Default)]
pub(crate) struct Letterings {
    pub letterer: Option<Letterer>,
    /// Each with whether this frame has used it.
    drawn: FxHashMap<Wanted, (Option<Rc<Art>>, bool)>,
}

/// A picture of some text, and its size in stage pixels.
pub(crate) struct Lettered {
    art: Rc<Art>,
    pub size: Vec2,
}

impl Lettered {
    pub fn picture(self, middle: Vec2, scale: f64, opacity: f32) -> Picture {
        let pose = Pose { position: middle, right: Vec2::new(scale, 0.0), up: Vec2::new(0.0, scale) };
        let effects = Effects { ghost: 100.0 * (1.0 - opacity), ..Effects::default() };
        Picture { art: self.art, frame: Rect::around(Vec2::ZERO, self.size), pose, effects }
    }
}

impl Letterings {
    pub fn begin_frame(&mut self) {
        self.drawn.retain(|_, (_, used)| std::mem::take(used));
    }

    /// `sharpness` is the screen's pixels in one of the text's own.
    pub fn draw(&mut self, setting: &Setting, color: [u8; 3], is_outlined: bool, sharpness: f64) -> Option<Lettered> {
        let (letterer, half_octaves) = (self.letterer?, half_octave(sharpness));
        let scale = (f64::from(half_octaves) / 2.0).exp2();
        let draw = || {
            let [size, line_height] = setting.metrics.map(|bits| f64::from(f32::from_bits(bits)) * scale);
            let png = letterer(&Lettering {
                text: &setting.text,
                size,
                line_height,
                is_bold: setting.bold,
                wrap: setting.wrap.map(|width| f64::from(width) * scale),
                align: 0.5 - setting.align.shift(),
                color,
                outline: if is_outlined { (size / 16.0).max(scale) } else { 0.0 },
            })?;
            Some(Rc::new(Art::new(&png.into())))
        };
        let wanted = Wanted { setting: setting.clone(), color, is_outlined, half_octaves };
        let (art, used) = self.drawn.entry(wanted).or_insert_with(|| (draw(), true));
        *used = true;
        art.clone().map(|art| Lettered { size: art.size() * (1.0 / scale), art })
    }
}
