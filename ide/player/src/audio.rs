//! Plays the VM's audio commands. A sound goes on in silence while there is no device, and is heard when there is.

use std::rc::Rc;
use std::sync::Arc;
use std::task::Poll;
use std::time::Duration;

use kira::sound::static_sound::StaticSoundData;
use pounce_engine::{AudioCommand, Mix, Sound};

use crate::host::SharedHost;
use crate::sound_bank::{SoundBank, playable};
use crate::speakers::{Playing, Speakers};

/// As in Scratch, a note or a drum is not played while this many are sounding. Sounds are never held back.
const MOST_NOTES: usize = 30;
/// The voice of a sound that the editor plays.
const PREVIEW: u64 = u64::MAX;
/// How often a sound that is being decoded, and the device under one that is playing, are looked at.
const WHILE_DECODING: Duration = Duration::from_millis(20);
const WHILE_PLAYING: Duration = Duration::from_millis(300);
/// The seconds that one piece of music takes to give way to the next.
const FADE: f64 = 0.8;

/// What a voice that is music has besides.
struct Music {
    bytes: Arc<[u8]>,
    volume: f64,
    /// How far it has faded in, from 0 to 1.
    level: f64,
    is_wanted: bool,
}

enum Source {
    Decoding(Rc<Sound>),
    Ready(Box<StaticSoundData>),
}

struct Voice {
    /// Notes, drums and music have none.
    id: Option<u64>,
    source: Source,
    mix: Mix,
    /// How far into the sound it is, in seconds.
    position: f64,
    handle: Option<Box<dyn Playing>>,
    music: Option<Music>,
}

pub struct Audio {
    /// With none, nothing is played.
    pub speakers: Option<Box<dyn Speakers>>,
    pub bank: SoundBank,
    voices: Vec<Voice>,
    is_paused: bool,
}

impl Voice {
    fn is_over(&self) -> bool {
        match (&self.handle, &self.source) {
            _ if self.music.is_some() => false,
            (Some(handle), _) => handle.is_over(),
            (None, Source::Ready(data)) => self.position >= data.duration().as_secs_f64(),
            (None, Source::Decoding(_)) => false,
        }
    }

    fn fade(&mut self, seconds: f64) {
        let Some(music) = &mut self.music else { return };
        music.level = (music.level + if music.is_wanted { seconds } else { -seconds } / FADE).clamp(0.0, 1.0);
        let mix = Mix { volume: music.volume * music.level, ..Mix::default() };
        if mix != self.mix {
            self.adjust(mix);
        }
    }

    fn adjust(&mut self, mix: Mix) {
        self.mix = mix;
        if let Some(handle) = &mut self.handle {
            handle.adjust(mix);
        }
    }
}

impl Audio {
    pub fn new(host: &SharedHost) -> Self {
        Self { speakers: host.speakers(), bank: SoundBank::new(host), voices: Vec::new(), is_paused: false }
    }

    /// What it starts is heard from the next [`update`](Self::update).
    pub fn perform(&mut self, command: AudioCommand) {
        if self.speakers.is_none() {
            return;
        }
        match command {
            AudioCommand::Play { voice, sound, mix } => self.start(Some(voice), Source::Decoding(sound), mix),
            AudioCommand::Note { instrument, note, seconds, mix } => {
                self.start_note(mix, || pounce_engine::note(instrument, note, seconds))
            }
            AudioCommand::Drum { drum, mix } => self.start_note(mix, || pounce_engine::drum(drum)),
            AudioCommand::Adjust { voice, mix } => self
                .voices
                .iter_mut()
                .filter(|playing| playing.id == Some(voice))
                .for_each(|playing| playing.adjust(mix)),
            AudioCommand::Stop { voice } => self.stop(|playing| playing.id == Some(voice)),
            AudioCommand::StopAll => self.stop(|_| true),
            AudioCommand::Release => self.bank.release(),
        }
    }

    fn start(&mut self, id: Option<u64>, source: Source, mix: Mix) {
        self.voices.push(Voice { id, source, mix, position: 0.0, handle: None, music: None });
    }

    /// Fades over to the game's music, if it has changed.
    pub fn follow_music(&mut self, wanted: Option<(&Rc<Sound>, f64)>) {
        let mut is_playing = false;
        for music in self.voices.iter_mut().filter_map(|voice| voice.music.as_mut()) {
            let own = wanted.filter(|(sound, _)| Arc::ptr_eq(sound.bytes(), &music.bytes));
            music.is_wanted = own.is_some();
            music.volume = own.map_or(music.volume, |(_, volume)| volume);
            is_playing |= music.is_wanted;
        }
        if let Some((sound, volume)) =
            wanted.filter(|(sound, _)| !is_playing && self.speakers.is_some() && sound.is_readable())
        {
            // The first music starts at once.
            let level = if self.voices.iter().any(|voice| voice.music.is_some()) { 0.0 } else { 1.0 };
            let music = Some(Music { bytes: sound.bytes().clone(), volume, level, is_wanted: true });
            let mix = Mix { volume: volume * level, ..Mix::default() };
            self.voices.push(Voice {
                id: None,
                source: Source::Decoding(sound.clone()),
                mix,
                position: 0.0,
                handle: None,
                music,
            });
        }
    }

    fn start_note(&mut self, mix: Mix, synthesise: impl FnOnce() -> pounce_engine::Samples) {
        if self.voices.iter().filter(|voice| voice.id.is_none() && voice.music.is_none()).count() < MOST_NOTES {
            // The pitch effect does not reach notes.
            self.start(None, Source::Ready(playable(synthesise()).into()), Mix { pitch: 0.0, ..mix });
        }
    }

    fn stop(&mut self, is_chosen: impl Fn(&Voice) -> bool) {
        for mut handle in self.voices.extract_if(.., |voice| is_chosen(voice)).filter_map(|voice| voice.handle) {
            handle.stop();
        }
    }

    /// A paused sound is stopped, and started again from where it had got to.
    pub fn set_paused(&mut self, paused: bool) {
        if paused && !self.is_paused {
            self.voices.iter_mut().filter_map(|voice| voice.handle.take()).for_each(|mut handle| handle.stop());
        }
        self.is_paused = paused;
    }

    /// Lets real time pass.
    pub fn advance(&mut self, seconds: f64) {
        let is_device_gone = self.speakers.as_mut().is_some_and(|speakers| speakers.watch(seconds));
        for voice in &mut self.voices {
            if is_device_gone {
                voice.handle = None;
            }
            if let (false, Source::Ready(data)) = (self.is_paused, &voice.source) {
                voice.position += seconds * voice.mix.speed();
                if voice.music.is_some() {
                    voice.position %= data.duration().as_secs_f64().max(1e-3);
                }
                voice.fade(seconds);
            }
        }
        self.stop(|voice| {
            voice.music.as_ref().is_some_and(|music| !music.is_wanted && (music.level == 0.0 || voice.handle.is_none()))
        });
        self.voices.retain(|voice| !voice.is_over());
    }

    /// Hands the device each voice that it does not have.
    pub fn update(&mut self) {
        let Some(speakers) = &mut self.speakers else { return };
        self.voices.retain_mut(|voice| {
            if let Source::Decoding(sound) = &voice.source {
                match self.bank.get(sound) {
                    Poll::Ready(Some(data)) => voice.source = Source::Ready(data.into()),
                    Poll::Ready(None) => return false,
                    Poll::Pending => {}
                }
            }
            if let (Source::Ready(data), None) = (&voice.source, &voice.handle)
                && (!self.is_paused || voice.id == Some(PREVIEW))
            {
                voice.handle = speakers.play(data, voice.mix, voice.position, voice.music.is_some());
            }
            true
        });
    }

    /// Plays a sound outside the game, for the editor.
    pub fn preview(&mut self, sound: Sound) {
        self.perform(AudioCommand::Stop { voice: PREVIEW });
        self.perform(AudioCommand::Play { voice: PREVIEW, sound: Rc::new(sound), mix: Mix::default() });
    }

    /// How long until it next needs looking at, if it does.
    pub fn next_look(&self) -> Option<Duration> {
        let wait = |voice: &Voice| match voice.source {
            Source::Decoding(_) => Some(WHILE_DECODING),
            Source::Ready(_)
                if !self.is_paused
                    && voice.music.as_ref().is_some_and(|music| !music.is_wanted || music.level < 1.0) =>
            {
                Some(WHILE_DECODING)
            }
            Source::Ready(_) => (!self.is_paused).then_some(WHILE_PLAYING),
        };
        self.voices.iter().filter_map(wait).min()
    }
}
