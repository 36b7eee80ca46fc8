//! Plays the VM's audio commands through kira. With no sound device it does nothing.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::{AudioManager, Decibels, Frame, Tween};
use pounce_engine::{AudioCommand, Mix, Samples, Sound};

#[derive(Default)]
pub struct Audio {
    /// Opened for the first sound, so that a silent project never touches the device.
    device: OnceCell<Option<AudioManager>>,
    /// By the sound's address, which the entry keeps alive.
    decoded: HashMap<*const Sound, (Rc<Sound>, Option<StaticSoundData>)>,
    /// Each with its voice. Notes and drums have none.
    playing: Vec<(Option<u64>, StaticSoundHandle)>,
}

fn data(samples: Samples) -> StaticSoundData {
    let frames = samples.frames.into_iter().map(|[left, right]| Frame { left, right }).collect();
    StaticSoundData { sample_rate: samples.rate, frames, settings: Default::default(), slice: None }
}

fn loudness(mix: Mix) -> Decibels {
    Decibels((20.0 * (mix.volume / 100.0).log10() as f32).max(Decibels::SILENCE.0))
}

impl Audio {
    pub fn perform(&mut self, command: &AudioCommand) {
        match command {
            AudioCommand::Play { voice, sound, mix } => self.play(Some(*voice), *mix, |audio| {
                let (_, decoded) =
                    audio.decoded.entry(Rc::as_ptr(sound)).or_insert_with(|| (sound.clone(), sound.decode().map(data)));
                decoded.as_ref().map(|decoded| decoded.playback_rate(mix.speed()))
            }),
            AudioCommand::Note { instrument, note, seconds, mix } => {
                self.play(None, *mix, |_| Some(data(pounce_engine::note(*instrument, *note, *seconds))))
            }
            AudioCommand::Drum { drum, mix } => self.play(None, *mix, |_| Some(data(pounce_engine::drum(*drum)))),
            AudioCommand::Adjust { voice, mix } => self.each(Some(*voice), |handle| {
                handle.set_volume(loudness(*mix), Tween::default());
                handle.set_playback_rate(mix.speed(), Tween::default());
                handle.set_panning(mix.pan / 100.0, Tween::default());
            }),
            AudioCommand::Stop { voice } => self.each(Some(*voice), |handle| handle.stop(Tween::default())),
            AudioCommand::StopAll => self.each(None, |handle| handle.stop(Tween::default())),
            AudioCommand::Release => self.decoded.clear(),
        }
    }

    pub fn set_paused(&mut self, paused: bool) {
        self.each(None, |handle| match (paused, handle.state()) {
            (true, PlaybackState::Playing | PlaybackState::Resuming) => handle.pause(Tween::default()),
            (false, PlaybackState::Paused | PlaybackState::Pausing) => handle.resume(Tween::default()),
            _ => {}
        });
    }

    /// Acts on one voice, or on everything.
    fn each(&mut self, wanted: Option<u64>, act: impl Fn(&mut StaticSoundHandle)) {
        self.playing
            .iter_mut()
            .filter(|(voice, _)| wanted.is_none() || *voice == wanted)
            .for_each(|(_, handle)| act(handle));
    }

    fn play(&mut self, voice: Option<u64>, mix: Mix, sound: impl FnOnce(&mut Self) -> Option<StaticSoundData>) {
        if self.device.get_or_init(|| AudioManager::new(Default::default()).ok()).is_none() {
            return;
        }
        self.playing.retain(|(_, handle)| handle.state() != PlaybackState::Stopped);
        if let (Some(sound), Some(Some(device))) = (sound(self), self.device.get_mut()) {
            self.playing.extend(
                device.play(sound.volume(loudness(mix)).panning(mix.pan / 100.0)).map(|handle| (voice, handle)),
            );
        }
    }
}
