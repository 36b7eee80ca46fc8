//! Reading sounds: WAV, MP3, Ogg Vorbis, FLAC and AAC, each by its contents.

use std::cell::OnceCell;
use std::io::Cursor;
use std::rc::Rc;
use std::sync::Arc;

use symphonia::core::codecs::audio::well_known::{CODEC_ID_MP3, CODEC_ID_VORBIS};
use symphonia::core::codecs::audio::{AudioCodecParameters, AudioDecoder};
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;

use crate::MediaProblem;
use crate::wav::Wav;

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

/// A file's audio track, ready to be read.
struct Track {
    format: Box<dyn FormatReader>,
    parameters: AudioCodecParameters,
    id: u32,
    rate: u32,
    is_mp3: bool,
    /// How many frames its header claims.
    frames: Option<u64>,
}

fn decoder_for(parameters: &AudioCodecParameters) -> Option<Box<dyn AudioDecoder>> {
    symphonia::default::get_codecs().make_audio_decoder(parameters, &Default::default()).ok()
}

impl Track {
    fn open(bytes: &Arc<[u8]>) -> Option<Self> {
        let bytes = Wav::parse(bytes).and_then(|wav| wav.mended()).unwrap_or_else(|| bytes.clone());
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let probe = symphonia::default::get_probe();
        let format = probe.probe(&Default::default(), stream, Default::default(), Default::default()).ok()?;
        let track = format.default_track(TrackType::Audio)?;
        let parameters = track.codec_params.as_ref()?.audio()?.clone();
        // A Vorbis decoder is slow to make, and Ogg's checksums have already vouched for the headers.
        if parameters.codec != CODEC_ID_VORBIS {
            decoder_for(&parameters)?;
        }
        let (id, frames, is_mp3) = (track.id, track.num_frames, parameters.codec == CODEC_ID_MP3);
        let rate = parameters.sample_rate.filter(|rate| *rate > 0)?;
        Some(Self { format, parameters, id, rate, is_mp3, frames })
    }

    /// Adds up the lengths of its packets, which is far quicker than decoding them.
    fn seconds(mut self) -> Option<f64> {
        let base = self.format.default_track(TrackType::Audio)?.time_base?;
        let mut length = 0.0;
        while let Ok(Some(packet)) = self.format.next_packet() {
            if packet.track_id == self.id {
                length += packet.dur.get() as f64;
                // Symphonia 0.6 takes the encoder's padding out of `dur` for Ogg, but not for MP3.
                if self.is_mp3 {
                    length -= (packet.trim_start.get() + packet.trim_end.get()).min(packet.dur.get()) as f64;
                }
            }
        }
        let seconds = length * f64::from(base.numer.get()) / f64::from(base.denom.get());
        Some(seconds.min(MAX_FRAMES as f64 / f64::from(self.rate)))
    }
}

impl Sound {
    pub fn new(name: &str, bytes: Arc<[u8]>) -> Self {
        Self { name: name.into(), bytes, seconds: OnceCell::new() }
    }

    pub fn bytes(&self) -> &Arc<[u8]> {
        &self.bytes
    }

    /// Whether it starts as a sound file does.
    pub fn is_readable(&self) -> bool {
        Track::open(&self.bytes).is_some()
    }

    /// Why it will not play whole, as far as its header tells.
    pub fn problem(&self) -> Option<MediaProblem> {
        let Some(track) = Track::open(&self.bytes) else { return Some(MediaProblem::NotSound) };
        // Recorders that stream write a length that the file could never hold.
        let too_long = MAX_FRAMES as u64 + 1..self.bytes.len() as u64 * 50;
        too_long.contains(&track.frames?).then_some(MediaProblem::SoundTooLong)
    }

    /// The ending under which Scratch plays the file as it is.
    pub(crate) fn portable_ending(&self) -> Option<&'static str> {
        match Wav::parse(&self.bytes) {
            Some(wav) => wav.is_portable().then_some("wav"),
            None => Track::open(&self.bytes)?.is_mp3.then_some("mp3"),
        }
    }

    /// A damaged file gives what comes before the damage.
    pub fn decode(&self) -> Option<Samples> {
        let mut track = Track::open(&self.bytes)?;
        let mut decoder = decoder_for(&track.parameters)?;
        let (mut samples, mut chunk) = (Samples { rate: track.rate, frames: Vec::new() }, Vec::<f32>::new());
        while samples.frames.len() < MAX_FRAMES
            && let Ok(Some(packet)) = track.format.next_packet()
        {
            if packet.track_id == track.id
                && let Ok(decoded) = decoder.decode(&packet)
            {
                decoded.copy_to_vec_interleaved(&mut chunk);
                let frames = chunk.chunks_exact(decoded.spec().channels().count().max(1));
                samples.frames.extend(frames.map(|frame| [frame[0], *frame.get(1).unwrap_or(&frame[0])]));
            }
        }
        Some(samples)
    }

    /// Found without decoding it.
    pub fn seconds(&self) -> f64 {
        *self.seconds.get_or_init(|| match Wav::parse(&self.bytes).and_then(|wav| wav.length()) {
            Some((frames, rate)) => frames.min(MAX_FRAMES) as f64 / f64::from(rate),
            None => Track::open(&self.bytes).and_then(Track::seconds).unwrap_or(0.0),
        })
    }
}

impl Samples {
    /// A 16-bit WAV file, with one channel if both are alike.
    pub fn to_wav(&self) -> Vec<u8> {
        let channels = 1 + u16::from(self.frames.iter().any(|[left, right]| left != right));
        let sample_rate = self.rate.min(768_000);
        let spec =
            hound::WavSpec { channels, sample_rate, bits_per_sample: 16, sample_format: hound::SampleFormat::Int };
        let mut bytes = Cursor::new(Vec::new());
        // Writing to memory cannot fail.
        let _ = hound::WavWriter::new(&mut bytes, spec).and_then(|mut writer| {
            for sample in self.frames.iter().flat_map(|frame| &frame[..channels.into()]) {
                writer.write_sample((sample * 32768.0).round() as i16)?;
            }
            writer.finalize()
        });
        bytes.into_inner()
    }
}
