//! The dialogue box, and where its parts lie on the screen.

use std::rc::Rc;

use crate::{Rect, Vec2};

#[derive(Clone, Debug, PartialEq)]
pub struct Dialogue {
    pub speaker: Rc<str>,
    pub text: Rc<str>,
    /// The share of the text that has been typed out, from 0 to 1.
    pub typed: f64,
    pub options: Option<[Rc<str>; 2]>,
    /// The index of the option that a key would take.
    pub selected: usize,
}

impl Dialogue {
    /// The box's sizes are multiples of this, so that it looks the same on any stage.
    pub fn unit(stage: Vec2) -> f64 {
        (stage.y / 360.0).min(stage.x / 400.0)
    }

    /// The box, with this much height.
    pub fn frame(stage: Vec2, height: f64) -> Rect {
        let unit = Self::unit(stage);
        let (half, bottom) = ((stage.x / 2.0 - 14.0 * unit).min(270.0 * unit), 12.0 * unit - stage.y / 2.0);
        Rect { min: Vec2::new(-half, bottom), max: Vec2::new(half, bottom + height) }
    }

    /// An option's button. The two lie along the bottom of the box.
    pub fn button(stage: Vec2, index: usize) -> Rect {
        let unit = Self::unit(stage);
        let row = Self::frame(stage, 54.0 * unit).grown(-12.0 * unit);
        let left = Rect { min: row.min, max: Vec2::new(-5.0 * unit, row.max.y) };
        if index == 0 { left } else { left.mirrored() }
    }
}
