//! The commands that ask the host to play sounds. A sound takes its real time with no device at all.

use std::rc::Rc;

use crate::{ActorKey, Sound, World};

/// How an actor's sounds are played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix {
    /// From 0 to 100.
    pub volume: f64,
    /// 120 is an octave up.
    pub pitch: f32,
    /// From -100, left, to 100.
    pub pan: f32,
}

impl Default for Mix {
    fn default() -> Self {
        Self { volume: 100.0, pitch: 0.0, pan: 0.0 }
    }
}

impl Mix {
    pub fn speed(self) -> f64 {
        libm::exp2(f64::from(self.pitch) / 120.0)
    }
}

#[derive(Clone)]
pub enum AudioCommand {
    Play {
        voice: u64,
        sound: Rc<Sound>,
        mix: Mix,
    },
    Adjust {
        voice: u64,
        mix: Mix,
    },
    Stop {
        voice: u64,
    },
    /// `instrument` and `drum` count from 0, and `note` is a MIDI number.
    Note {
        instrument: u8,
        note: f64,
        seconds: f64,
        mix: Mix,
    },
    Drum {
        drum: u8,
        mix: Mix,
    },
    StopAll,
    /// A level has started, so decoded sounds that the last one did not use may be let go.
    Release,
}

/// The last time that one sound of one sprite was played. Playing it again starts it again.
#[derive(Clone)]
pub(crate) struct Voice {
    id: u64,
    source: (usize, usize),
    actor: ActorKey,
}

impl World {
    /// Starts one of an actor's sounds, and returns its voice.
    pub fn play(&mut self, key: ActorKey, index: usize) -> u64 {
        let (source, id) = ((self[key].kind, index), self.next_voice);
        if let Some(at) = self.voices.iter().position(|voice| voice.source == source) {
            let voice = self.voices.swap_remove(at).id;
            // A sound that is started twice in one tick is heard once.
            let queued = self
                .audio
                .iter()
                .rposition(|command| matches!(command, AudioCommand::Play { voice: queued, .. } if *queued == voice));
            match queued {
                Some(queued) => drop(self.audio.remove(queued)),
                None => self.audio.push(AudioCommand::Stop { voice }),
            }
        }
        self.next_voice += 1;
        self.voices.push(Voice { id, source, actor: key });
        self.audio.push(AudioCommand::Play {
            voice: id,
            sound: self.kinds[source.0].sounds[index].clone(),
            mix: self[key].mix,
        });
        id
    }

    pub fn stop_voice(&mut self, voice: u64) {
        if let Some(at) = self.voices.iter().position(|playing| playing.id == voice) {
            self.voices.swap_remove(at);
            self.audio.push(AudioCommand::Stop { voice });
        }
    }

    /// Whether a voice has been stopped or started again.
    pub fn was_cut_off(&self, voice: u64) -> bool {
        self.voices.iter().all(|playing| playing.id != voice)
    }

    pub fn set_mix(&mut self, key: ActorKey, mix: Mix) {
        if std::mem::replace(&mut self[key].mix, mix) != mix {
            self.audio.extend(
                self.voices
                    .iter()
                    .filter(|voice| voice.actor == key)
                    .map(|voice| AudioCommand::Adjust { voice: voice.id, mix }),
            );
        }
    }

    pub fn stop_sounds(&mut self) {
        self.voices.clear();
        self.audio.clear();
        self.audio.push(AudioCommand::StopAll);
    }
}
