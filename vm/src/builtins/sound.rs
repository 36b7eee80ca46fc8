//! Sounds, and the music extension.

use pounce_engine::{AudioCommand, Mix};

use crate::Vm;
use crate::maths::round;
use crate::thread::Wait;
use crate::value::Value;

/// A tick starts no more notes than this, however fast a loop asks.
const MAX_QUEUED: usize = 64;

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

    pub(super) fn play_sound(&mut self, wanted: Value, waits: bool) {
        let Some(index) = self.sound_index(wanted) else { return };
        let voice = self.world.play(self.me, index);
        if waits {
            let seconds = self.world.kinds[self.actor().kind()].sounds[index].seconds() / self.actor().mix.speed();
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
        self.set_mix(Mix { volume: volume.clamp(0.0, 100.0), ..self.actor().mix });
    }

    pub(super) fn set_sound_effect(&mut self, effect: Value, amount: Value, adds: bool) {
        let (mut mix, name) = (self.actor().mix, self.name(effect));
        let (value, limit) =
            if name.eq_ignore_ascii_case("pitch") { (&mut mix.pitch, 360.0) } else { (&mut mix.pan, 100.0) };
        *value = (self.number(amount) as f32 + if adds { *value } else { 0.0 }).clamp(-limit, limit);
        self.set_mix(mix);
    }

    /// In seconds.
    pub(super) fn beats(&self, beats: Value) -> f64 {
        self.number(beats).clamp(0.0, 100.0) * 60.0 / self.tempo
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

    pub(super) fn play_drum(&mut self, drum: Value, beats: Value) {
        self.perform_music(
            AudioCommand::Drum { drum: self.menu_index(drum, 18.0), mix: self.actor().mix },
            self.beats(beats),
        );
    }

    pub(super) fn play_note(&mut self, note: Value, beats: Value) {
        let (note, seconds) = (self.number(note).clamp(0.0, 130.0), self.beats(beats));
        if seconds > 0.0 {
            self.perform_music(
                AudioCommand::Note { instrument: self.actor().instrument, note, seconds, mix: self.actor().mix },
                seconds,
            );
        }
    }
}
