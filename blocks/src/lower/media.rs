//! What lowering needs to know about pictures and sounds. This crate reads neither.

use crate::{Asset, Costume};

/// In stage pixels from the costume's centre, with y up.
pub struct Measures {
    /// The bottom left and top right corners of the whole picture.
    pub frame: [[f64; 2]; 2],
    /// A ring of points round its opaque pixels. It is empty if there are none.
    pub outline: Vec<[f64; 2]>,
}

/// A letter of the stage's typeface, 32 pixels high.
pub struct Letter {
    /// The `d` of an SVG path, from the left end of its base line.
    pub path: String,
    pub advance: f64,
}

pub trait Media {
    fn measure(&self, costume: &Costume) -> Measures;

    fn seconds(&self, sound: &Asset) -> f64;

    /// A PNG of the whole picture, stretched to this size.
    fn render(&self, costume: &Costume, size: [u32; 2]) -> Vec<u8>;

    /// A PNG of one cell of an autotile. `is_joined` is asked about the cells so many to the right and up.
    fn render_autotile(&self, sheet: &Asset, is_joined: &dyn Fn([i32; 2]) -> bool, side: u32) -> Vec<u8>;

    fn letter(&self, letter: char) -> Letter;
}
