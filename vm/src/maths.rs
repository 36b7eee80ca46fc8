//! Scratch's arithmetic, and the random numbers. All of it is pure Rust, so every machine agrees.

use std::f64::consts::{LN_10, PI};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Round,
    Abs,
    Floor,
    Ceiling,
    Sqrt,
    Sin,
    Cos,
    Tan,
    Asin,
    Acos,
    Atan,
    Ln,
    Log,
    Exp,
    Exp10,
}

impl Function {
    /// Rounding, and then the menu's order.
    pub const ALL: [Self; 15] = {
        use Function::*;
        [Round, Abs, Floor, Ceiling, Sqrt, Sin, Cos, Tan, Asin, Acos, Atan, Ln, Log, Exp, Exp10]
    };

    pub fn named(name: &str) -> Option<Self> {
        pounce_blocks::Menu::Maths
            .options()
            .position(|(value, _)| value.eq_ignore_ascii_case(name))
            .map(|index| Self::ALL[index + 1])
    }

    #[inline]
    pub fn apply(self, n: f64) -> f64 {
        match self {
            Self::Abs => n.abs(),
            Self::Floor => floor(n),
            Self::Sqrt => n.sqrt(),
            _ => self.apply_slowly(n),
        }
    }

    #[inline(never)]
    fn apply_slowly(self, n: f64) -> f64 {
        let ten_places = |value: f64| round(value * 1e10) / 1e10 + 0.0;
        match self {
            Self::Abs | Self::Floor | Self::Sqrt => self.apply(n),
            Self::Round => round(n),
            Self::Ceiling => n.ceil(),
            Self::Sin => ten_places(libm::sin(PI * n / 180.0)),
            Self::Cos => ten_places(libm::cos(PI * n / 180.0)),
            Self::Tan => match n % 360.0 {
                90.0 | -270.0 => f64::INFINITY,
                -90.0 | 270.0 => f64::NEG_INFINITY,
                angle => ten_places(libm::tan(PI * angle / 180.0)),
            },
            Self::Asin => libm::asin(n) * 180.0 / PI,
            Self::Acos => libm::acos(n) * 180.0 / PI,
            Self::Atan => libm::atan(n) * 180.0 / PI,
            Self::Ln => libm::log(n),
            Self::Log => libm::log(n) / LN_10,
            Self::Exp => libm::exp(n),
            Self::Exp10 => libm::pow(10.0, n),
        }
    }
}

#[inline]
fn floor(n: f64) -> f64 {
    if n > 0.0 && n < 9e15 { n as i64 as f64 } else { n.floor() }
}

/// Halves go up, and what rounds to zero keeps its sign.
pub fn round(n: f64) -> f64 {
    let down = floor(n);
    (if n - down >= 0.5 { down + 1.0 } else { down }).copysign(n)
}

/// Turning leaves less than this on whole coordinates.
pub const DUST: f64 = 1e-9;

pub fn without_dust(exact: f64) -> f64 {
    if (exact - round(exact)).abs() < DUST { round(exact) } else { exact }
}

/// The remainder, with the divisor's sign.
#[inline]
pub fn modulo(n: f64, divisor: f64) -> f64 {
    let (whole, whole_divisor) = (n as i64, divisor as i64);
    if whole > 0
        && whole_divisor > 0
        && n < 9e15
        && divisor < 9e15
        && whole as f64 == n
        && whole_divisor as f64 == divisor
    {
        return (whole as u64 % whole_divisor as u64) as i64 as f64;
    }
    let rest = n % divisor;
    if rest / divisor < 0.0 { rest + divisor } else { rest }
}

/// SplitMix64.
#[derive(Clone, Copy, Debug, Hash)]
pub struct Random(pub u64);

impl Random {
    /// From 0 up to, but never, 1.
    pub fn next(&mut self) -> f64 {
        self.0 = self.0.wrapping_add(0x9E37_79B9_7F4A_7C15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94D0_49BB_1331_11EB);
        ((mixed ^ (mixed >> 31)) >> 11) as i64 as f64 / (1u64 << 53) as f64
    }

    pub fn below(&mut self, count: usize) -> usize {
        (self.next() * count as f64) as usize
    }

    pub fn between(&mut self, a: f64, b: f64, whole: bool) -> f64 {
        let (low, high) = if a <= b { (a, b) } else { (b, a) };
        match whole {
            _ if low == high => low,
            true => low + floor(self.next() * (high + 1.0 - low)),
            false => self.next() * (high - low) + low,
        }
    }
}
