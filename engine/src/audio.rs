//! The commands that ask the host to play sounds. A sound takes its real time with no device at all.

use std::rc::Rc;

use crate::{ActorKey, Sound};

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
    pub id: u64,
    pub source: (usize, usize),
    pub actor: ActorKey,
}

/// The sound that loops.
#[derive(Clone)]
pub(crate) struct Music {
    pub sound: Rc<Sound>,
    /// The actor that asked for it, and whose volume it has.
    pub actor: ActorKey,
    pub volume: f64,
}
