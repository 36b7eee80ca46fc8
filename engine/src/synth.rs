//! The music extension's instruments and drums, made from sine waves and noise.

use std::f32::consts::TAU;

use crate::Samples;

const RATE: u32 = 32_000;
/// Seconds over which a note fades once it is let go.
const RELEASE: f32 = 0.12;

struct Instrument {
    /// Each overtone's multiple of the note's frequency, and its strength.
    partials: &'static [(f32, f32)],
    /// Seconds to reach full strength.
    attack: f32,
    /// How fast it dies away while held, per second. Overtones die sooner.
    decay: f32,
    vibrato: f32,
}

const fn instrument(partials: &'static [(f32, f32)], attack: f32, decay: f32, vibrato: f32) -> Instrument {
    Instrument { partials, attack, decay, vibrato }
}

const SAW: &[(f32, f32)] = &[(1.0, 1.0), (2.0, 0.5), (3.0, 0.33), (4.0, 0.25), (5.0, 0.2), (6.0, 0.16), (7.0, 0.14)];
const HOLLOW: &[(f32, f32)] = &[(1.0, 1.0), (3.0, 0.5), (5.0, 0.25), (7.0, 0.12)];
const STRING: &[(f32, f32)] = &[(1.0, 1.0), (2.0, 0.6), (3.0, 0.25), (4.0, 0.18), (5.0, 0.08)];
const SOFT: &[(f32, f32)] = &[(1.0, 1.0), (2.0, 0.22), (3.0, 0.06)];

/// In the order of the menu.
const INSTRUMENTS: [Instrument; 21] = [
    instrument(STRING, 0.003, 2.0, 0.0),
    instrument(&[(1.0, 1.0), (2.0, 0.3), (7.0, 0.1)], 0.003, 1.6, 0.0),
    instrument(&[(0.5, 0.6), (1.0, 1.0), (2.0, 0.7), (3.0, 0.4), (4.0, 0.3)], 0.01, 0.0, 0.001),
    instrument(STRING, 0.002, 3.2, 0.0),
    instrument(SAW, 0.002, 1.2, 0.002),
    instrument(&[(0.5, 1.0), (1.0, 0.6), (1.5, 0.2)], 0.005, 2.5, 0.0),
    instrument(STRING, 0.002, 9.0, 0.0),
    instrument(SAW, 0.09, 0.0, 0.005),
    instrument(&[(1.0, 0.7), (2.0, 1.0), (3.0, 0.7), (4.0, 0.5), (5.0, 0.3)], 0.05, 0.1, 0.001),
    instrument(HOLLOW, 0.04, 0.0, 0.001),
    instrument(&[(1.0, 1.0), (2.0, 0.8), (3.0, 0.6), (5.0, 0.35), (6.0, 0.2)], 0.03, 0.1, 0.006),
    instrument(SOFT, 0.06, 0.0, 0.005),
    instrument(&[(1.0, 1.0), (3.0, 0.12)], 0.04, 0.2, 0.003),
    instrument(&[(1.0, 0.4), (2.0, 1.0), (3.0, 0.8), (4.0, 0.25)], 0.04, 0.0, 0.002),
    instrument(&[(1.0, 1.0), (1.006, 0.8), (2.0, 0.4), (3.0, 0.3)], 0.14, 0.0, 0.007),
    instrument(&[(1.0, 1.0), (1.012, 0.3), (4.0, 0.3)], 0.002, 1.4, 0.0),
    instrument(&[(2.0, 1.0), (6.3, 0.25), (11.0, 0.1)], 0.001, 3.0, 0.0),
    instrument(&[(1.0, 1.0), (2.01, 0.8), (2.98, 0.4), (4.2, 0.2)], 0.006, 4.0, 0.0),
    instrument(&[(1.0, 1.0), (3.9, 0.4), (9.2, 0.1)], 0.001, 6.5, 0.0),
    instrument(SAW, 0.005, 0.2, 0.0),
    instrument(&[(1.0, 1.0), (0.995, 0.8), (2.004, 0.5), (3.0, 0.2)], 0.25, 0.0, 0.002),
];

/// In the order of the menu: a tone's frequency, how far it slides, its share beside noise, the decay per
/// second, and how many times a second the sound rattles.
const DRUMS: [(f32, f32, f32, f32, f32); 18] = [
    (190.0, -0.3, 0.35, 18.0, 0.0),
    (130.0, -0.65, 0.98, 12.0, 0.0),
    (820.0, -0.1, 0.6, 70.0, 0.0),
    (3100.0, 0.0, 0.05, 2.8, 0.0),
    (5200.0, 0.0, 0.08, 7.0, 0.0),
    (5200.0, 0.0, 0.08, 45.0, 0.0),
    (4300.0, 0.0, 0.35, 12.0, 38.0),
    (1100.0, 0.0, 0.1, 22.0, 85.0),
    (2400.0, 0.0, 1.0, 42.0, 0.0),
    (900.0, -0.05, 0.95, 45.0, 0.0),
    (560.0, 0.0, 0.92, 14.0, 280.0),
    (4100.0, 0.0, 1.0, 3.5, 0.0),
    (420.0, -0.12, 0.93, 24.0, 0.0),
    (230.0, -0.1, 0.95, 15.0, 0.0),
    (6000.0, 0.0, 0.0, 26.0, 0.0),
    (1500.0, 0.3, 0.4, 8.0, 48.0),
    (2200.0, 0.0, 0.5, 4.0, 30.0),
    (380.0, 0.9, 1.0, 9.0, 0.0),
];

fn record(seconds: f32, mut wave: impl FnMut(f32) -> f32) -> Samples {
    Samples {
        rate: RATE,
        frames: (0..(seconds * RATE as f32) as u32).map(|frame| [wave(frame as f32 / RATE as f32); 2]).collect(),
    }
}

/// A note by its MIDI number, held for up to ten seconds.
pub fn note(instrument: u8, note: f64, seconds: f64) -> Samples {
    let Instrument { partials, attack, decay, vibrato } = INSTRUMENTS[usize::from(instrument) % INSTRUMENTS.len()];
    let (frequency, held) = (440.0 * ((note as f32 - 69.0) / 12.0).exp2(), seconds.min(10.0) as f32);
    let gain = 0.4 / partials.iter().map(|partial| partial.1).sum::<f32>();
    record(held + RELEASE, |time| {
        let turns = frequency * (time + vibrato * (TAU * 5.5 * time).sin() / (TAU * 5.5));
        let audible = partials.iter().filter(|partial| partial.0 * frequency < RATE as f32 / 2.0);
        let sum: f32 = audible
            .map(|(ratio, strength)| {
                strength * (TAU * (turns * ratio).fract()).sin() * (-decay * ratio.sqrt() * time).exp()
            })
            .sum();
        sum * gain * (time / attack).min(1.0) * ((held + RELEASE - time) / RELEASE).min(1.0)
    })
}

pub fn drum(drum: u8) -> Samples {
    let (frequency, slide, tone, decay, rattle) = DRUMS[usize::from(drum) % DRUMS.len()];
    let (mut phase, mut random, mut low) = (0.0f32, 1u32, 0.0f32);
    record(6.0 / decay, |time| {
        phase += frequency * (1.0 + slide * (1.0 - (-25.0 * time).exp())) / RATE as f32;
        random = random.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        let noise = (random >> 8) as f32 / (1 << 23) as f32 - 1.0;
        // Higher drums keep only the hiss of the noise.
        low += (noise - low) * (frequency / 8000.0);
        let pulse = 0.6 + 0.4 * (TAU * rattle * time).cos();
        0.55 * (tone * (TAU * phase.fract()).sin() + (1.0 - tone) * (noise - low))
            * pulse
            * (-decay * time).exp()
            * (time * 2000.0).min(1.0)
    })
}
