//! Making sound effects, and writing sounds as WAV.

use std::f32::consts::TAU;

use pounce_blocks::Asset;
use pounce_engine::Samples;
use pounce_ui::{Message, msg};

const RATE: u32 = 22_050;

#[derive(Clone, Copy, PartialEq)]
pub enum Effect {
    Jump,
    Coin,
    Hit,
    Laser,
    Boom,
}

impl Effect {
    pub const ALL: [(Self, Message); 5] = [
        (Self::Jump, msg::JUMP),
        (Self::Coin, msg::COIN),
        (Self::Hit, msg::HIT),
        (Self::Laser, msg::LASER),
        (Self::Boom, msg::BOOM),
    ];

    /// Each seed gives another of its kind.
    pub fn make(self, seed: u64) -> Samples {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut between = |low: f32, high: f32| low + (high - low) * random.f32();
        // Its length, its first pitch, what that is multiplied by at the end, and its share of noise.
        let (seconds, pitch, bend, noise) = match self {
            Self::Jump => (between(0.16, 0.3), between(180.0, 380.0), between(2.0, 3.4), 0.0),
            Self::Coin => {
                (between(0.25, 0.45), between(750.0, 1250.0), [4.0 / 3.0, 1.5, 2.0][between(0.0, 2.99) as usize], 0.0)
            }
            Self::Hit => (between(0.1, 0.2), between(220.0, 520.0), between(0.15, 0.4), between(0.35, 0.65)),
            Self::Laser => (between(0.14, 0.28), between(1100.0, 2200.0), between(0.1, 0.25), 0.0),
            Self::Boom => (between(0.5, 0.9), between(90.0, 200.0), between(0.15, 0.3), 0.9),
        };
        let (length, duty, mut phase, mut hiss) = ((seconds * RATE as f32) as usize, between(0.3, 0.5), 0.0f32, 0.0);
        let frame = |index: usize| {
            let along = index as f32 / length as f32;
            let step = pitch * bend.powf(if self == Self::Coin { f32::from(along > 0.2) } else { along }) / RATE as f32;
            hiss = if (phase * 16.0).floor() != ((phase + step) * 16.0).floor() { between(-1.0, 1.0) } else { hiss };
            phase = (phase + step).fract();
            let tone = 0.55 * if phase < duty { 1.0 } else { -1.0 } + 0.45 * (phase * TAU).sin();
            [0.45 * (index as f32 / 60.0).min(1.0) * (1.0 - along).powf(1.5) * (tone * (1.0 - noise) + hiss * noise); 2]
        };
        Samples { rate: RATE, frames: (0..length).map(frame).collect() }
    }
}

pub fn wav(name: &str, samples: &Samples) -> Asset {
    Asset { file: format!("sounds/{}.wav", name.replace(['/', '\\'], "_")), bytes: samples.to_wav().into() }
}
