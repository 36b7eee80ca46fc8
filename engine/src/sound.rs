//! Sounds, and the commands that ask the host to play them. A sound takes its real time with no device at all.

use std::cell::OnceCell;
use std::io::Cursor;
use std::rc::Rc;
use std::sync::Arc;

use symphonia::core::formats::TrackType;
use symphonia::core::io::MediaSourceStream;

use crate::{ActorKey, World};

/// Half an hour at 48 kHz.
const MAX_FRAMES: usize = 48_000 * 1800;

pub struct Sound {
    pub name: Rc<str>,
    bytes: Arc<[u8]>,
    seconds: OnceCell<f64>,
}

#[derive(Default)]
pub struct Samples {
    pub rate: u32,
    /// Left and right.
    pub frames: Vec<[f32; 2]>,
}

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
    /// A level has started, so decoded sounds may be let go.
    Release,
}

/// The last time that one sound of one sprite was played. Playing it again starts it again.
#[derive(Clone)]
pub(crate) struct Voice {
    id: u64,
    source: (usize, usize),
    actor: ActorKey,
}

impl Sound {
    pub fn new(name: &str, bytes: Arc<[u8]>) -> Self {
        Self { name: name.into(), bytes, seconds: OnceCell::new() }
    }

    fn open(&self) -> Option<Box<dyn symphonia::core::formats::FormatReader>> {
        let stream = MediaSourceStream::new(Box::new(Cursor::new(self.bytes.clone())), Default::default());
        symphonia::default::get_probe().probe(&Default::default(), stream, Default::default(), Default::default()).ok()
    }

    /// Whether it starts as a WAV or MP3 file does.
    pub fn is_readable(&self) -> bool {
        self.open().is_some()
    }

    /// Why it will not play whole, as far as its header tells.
    pub fn problem(&self) -> Option<&'static str> {
        let Some(format) = self.open() else { return Some("it is damaged, or is not WAV or MP3") };
        let frames = format.default_track(TrackType::Audio)?.num_frames?;
        // Recorders that stream write a length that the file could never hold.
        (MAX_FRAMES as u64 + 1..self.bytes.len() as u64 * 50).contains(&frames).then_some("it is over 30 minutes long")
    }

    /// Reads PCM or ADPCM WAV, or MP3, by the file's own header. A damaged file gives what comes before the damage.
    pub fn decode(&self) -> Option<Samples> {
        let mut format = self.open()?;
        let parameters = format.default_track(TrackType::Audio)?.codec_params.as_ref()?.audio()?.clone();
        let mut decoder = symphonia::default::get_codecs().make_audio_decoder(&parameters, &Default::default()).ok()?;
        let (mut samples, mut chunk) =
            (Samples { rate: parameters.sample_rate.filter(|rate| *rate > 0)?, frames: Vec::new() }, Vec::<f32>::new());
        while let (Ok(Some(packet)), true) = (format.next_packet(), samples.frames.len() < MAX_FRAMES) {
            let Ok(decoded) = decoder.decode(&packet) else { continue };
            decoded.copy_to_vec_interleaved(&mut chunk);
            let frames = chunk.chunks_exact(decoded.spec().channels().count().max(1));
            samples.frames.extend(frames.map(|frame| [frame[0], *frame.get(1).unwrap_or(&frame[0])]));
        }
        Some(samples)
    }

    pub fn seconds(&self) -> f64 {
        *self
            .seconds
            .get_or_init(|| self.decode().map_or(0.0, |samples| samples.frames.len() as f64 / f64::from(samples.rate)))
    }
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
