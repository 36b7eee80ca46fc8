//! Curves that take a share of the time, from 0 to 1, to a share of the way.

use std::f64::consts::PI;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Curve {
    Linear,
    Sine,
    Quad,
    Cubic,
    Quart,
    Quint,
    Expo,
    Circ,
    Back,
    Elastic,
    Bounce,
}

/// The end of the way at which a curve is slow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum CurveEnd {
    In,
    Out,
    InOut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Easing(pub Curve, pub CurveEnd);

/// A ball that is dropped, and bounces three times.
fn dropped(time: f64) -> f64 {
    let (middle, height) = match time * 2.75 {
        ..1.0 => (0.0, 0.0),
        ..2.0 => (1.5, 0.75),
        ..2.5 => (2.25, 0.9375),
        _ => (2.625, 0.984375),
    };
    (time * 2.75 - middle) * (time * 2.75 - middle) + height
}

impl Easing {
    pub fn at(self, time: f64) -> f64 {
        match self.1 {
            _ if time <= 0.0 => 0.0,
            _ if time >= 1.0 => 1.0,
            CurveEnd::In => self.starting(time),
            CurveEnd::Out => 1.0 - self.starting(1.0 - time),
            CurveEnd::InOut if time < 0.5 => self.starting(2.0 * time) / 2.0,
            CurveEnd::InOut => 1.0 - self.starting(2.0 - 2.0 * time) / 2.0,
        }
    }

    fn starting(self, t: f64) -> f64 {
        let is_half = self.1 == CurveEnd::InOut;
        let rise = || libm::exp2(10.0 * t - 10.0);
        match self.0 {
            Curve::Linear => t,
            Curve::Sine => 1.0 - libm::cos(t * PI / 2.0),
            Curve::Quad => t * t,
            Curve::Cubic => t * t * t,
            Curve::Quart => t * t * t * t,
            Curve::Quint => t * t * t * t * t,
            Curve::Expo => rise(),
            Curve::Circ => 1.0 - (1.0 - t * t).sqrt(),
            Curve::Back => t * t * (t + (t - 1.0) * 1.70158 * if is_half { 1.525 } else { 1.0 }),
            Curve::Elastic => rise() * libm::cos((t - 1.0) * 2.0 * PI / if is_half { 0.45 } else { 0.3 }),
            Curve::Bounce => 1.0 - dropped(1.0 - t),
        }
    }
}
