//! Sounds, and the music extension.

use pounce_engine::{AudioCommand, Mix};

use super::MenuInput;
use crate::choice::SoundEffect;
use crate::maths::round;
use crate::thread::Wait;
use crate::value::Value;
use crate::{RunProblem, Vm};

/// A tick starts no more notes than this, however fast a loop asks.
const MAX_QUEUED: usize = 64;

/// The index of the drum that stands in for a General MIDI percussion key.
pub(super) fn nearest_drum(key: f64) -> u8 {
    let in_menu = match round(key) as i32 {
        38 | 40 => 1,
        35 | 36 | 41 | 43 | 45 | 47 | 48 | 50 => 2,
        49 | 52 | 55 | 57 => 4,
        46 | 51 | 53 | 59 => 5,
        42 | 44 => 6,
        54 => 7,
        39 => 8,
        75 => 9,
        76 | 77 => 10,
        56 | 67 | 68 => 11,
        80 | 81 => 12,
        60 | 61 | 65 | 66 => 13,
        62..=64 => 14,
        69 | 70 => 15,
        73 | 74 => 16,
        58 => 17,
        71 | 72 | 78 | 79 => 18,
        _ => 3,
    };
    in_menu - 1
}

/// The index of the instrument that stands in for a General MIDI program, counted from 1.
pub(super) fn nearest_instrument(program: f64) -> u8 {
    let in_menu = match round(program) as i32 {
        1..=4 | 117..=120 => 1,
        5..=8 => 2,
        17..=24 => 3,
        25 | 26 | 105..=108 => 4,
        27..=32 => 5,
        33..=40 => 6,
        46 => 7,
        41..=52 | 111 => 8,
        57..=64 => 9,
        72 | 112 => 10,
        65..=68 => 11,
        73 | 74 | 79 | 80 => 12,
        75..=78 => 13,
        69..=71 | 110 => 14,
        53..=55 => 15,
        12 | 14 => 16,
        9..=11 | 15 | 16 | 109 | 113 | 114 => 17,
        115 => 18,
        13 | 56 | 116 => 19,
        81..=88 => 20,
        _ => 21,
    };
    in_menu - 1
}

impl Vm {
    /// A name first, and otherwise a position, which wraps round.
    fn sound_index(&mut self, wanted: Value) -> Option<usize> {
        let (name, sounds) = (self.memory.heap.name(wanted), &self.world.kinds[self.world[self.me].kind()].sounds);
        sounds.iter().position(|sound| sound.name == name && wanted.is_text()).or_else(|| {
            let digits = name
                .trim_start()
                .char_indices()
                .take_while(|(at, c)| c.is_ascii_digit() || (*at == 0 && "+-".contains(*c)))
                .count();
            let position: i64 = name.trim_start()[..digits].parse().ok()?;
            position.checked_sub(1)?.checked_rem_euclid(sounds.len() as i64).map(|index| index as usize)
        })
    }

    fn sound_of(&mut self, kind: usize, name: Value) -> Option<(usize, usize)> {
        let name = self.name(name);
        Some((kind, self.world.kinds[kind].sounds.iter().position(|sound| sound.name == name)?))
    }

    /// A sprite and an index among its sounds. A shared block may play the stage's sounds too.
    fn sound_named(&mut self, wanted: Value) -> Option<(usize, usize)> {
        let own = self.sound_index(wanted).map(|index| (self.actor().kind(), index));
        let is_shared = |vm: &Self| vm.program.shared_blocks.contains(&vm.running_block());
        if own.is_none() && is_shared(self) { self.sound_of(0, wanted) } else { own }
    }

    pub(super) fn stop_sound(&mut self, wanted: Value) {
        if let Some(source) = self.sound_named(wanted) {
            self.world.stop_sound(source);
        }
    }

    /// Any sprite's sound will do.
    pub(super) fn play_music(&mut self, wanted: Value) {
        let found = self
            .sound_named(wanted)
            .or_else(|| (0..self.world.kinds.len()).find_map(|kind| self.sound_of(kind, wanted)));
        match found {
            Some(source) => self.world.play_music(self.me, source),
            None => self.warn(|vm| RunProblem::NoSuchMusic { name: vm.memory.heap.shortened(wanted, 100) }),
        }
    }

    pub(super) fn play_sound(&mut self, wanted: Value, waits: bool) {
        let Some((kind, index)) = self.sound_named(wanted) else { return };
        let voice = self.world.play(self.me, (kind, index));
        if waits {
            let seconds = self.world.kinds[kind].sounds[index].seconds() / self.actor().rare.mix.speed();
            self.suspend(Wait::Sound { voice, tick: self.world.now() + self.ticks_in(seconds).max(1) });
        }
    }

    /// In Scratch these blocks wait a frame. An engine script keeps its promise to finish within the tick.
    fn set_mix(&mut self, mix: Mix) {
        self.world.set_mix(self.me, mix);
        if !self.thread().at_once {
            self.park(1);
        }
    }

    pub(super) fn set_volume(&mut self, volume: f64) {
        self.set_mix(Mix { volume: volume.clamp(0.0, 100.0), ..self.actor().rare.mix });
    }

    pub(super) fn clear_sound_effects(&mut self) {
        self.world.set_mix(self.me, Mix { pitch: 0.0, pan: 0.0, ..self.actor().rare.mix });
    }

    pub(super) fn set_sound_effect(&mut self, effect: MenuInput, amount: Value, adds: bool) {
        let mut mix = self.actor().rare.mix;
        let (value, limit) = match self.choice(effect).unwrap_or(SoundEffect::Pan) {
            SoundEffect::Pitch => (&mut mix.pitch, 360.0),
            SoundEffect::Pan => (&mut mix.pan, 100.0),
        };
        *value = (self.number(amount) as f32 + if adds { *value } else { 0.0 }).clamp(-limit, limit);
        self.set_mix(mix);
    }

    pub(super) fn set_tempo(&mut self, tempo: f64) {
        self.game.tempo = tempo.clamp(20.0, 500.0);
    }

    /// In seconds.
    pub(super) fn beats(&self, beats: Value) -> f64 {
        self.number(beats).clamp(0.0, 100.0) * 60.0 / self.game.tempo
    }

    /// A choice among `count` that is numbered from 1 and wraps round, as an index.
    pub(super) fn menu_index(&self, choice: Value, count: f64) -> u8 {
        (round(self.number(choice)) - 1.0).rem_euclid(count) as u8
    }

    fn perform_music(&mut self, command: AudioCommand, seconds: f64) {
        if self.world.audio.len() < MAX_QUEUED {
            self.world.audio.push(command);
        }
        self.wait_seconds(seconds);
    }

    pub(super) fn play_drum(&mut self, drum: u8, beats: Value) {
        self.perform_music(AudioCommand::Drum { drum, mix: self.actor().rare.mix }, self.beats(beats));
    }

    pub(super) fn play_note(&mut self, note: Value, beats: Value) {
        let (note, seconds) = (self.number(note).clamp(0.0, 130.0), self.beats(beats));
        if seconds > 0.0 {
            self.perform_music(
                AudioCommand::Note {
                    instrument: self.actor().rare.instrument,
                    note,
                    seconds,
                    mix: self.actor().rare.mix,
                },
                seconds,
            );
        }
    }
}
