//! Sound by the browser's own mixer, which plays on however slow the frames are.

use std::sync::{Arc, Weak};

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use pounce_engine::Mix;
use pounce_player::{Playing, Speakers};

use crate::browser::{self, SoundBuffer, Voice};

#[derive(Default)]
pub struct WebAudio {
    /// The browser's copy of each sound, for as long as its samples last.
    copies: Vec<(Weak<[Frame]>, SoundBuffer)>,
}

impl Speakers for WebAudio {
    fn play(&mut self, sound: &StaticSoundData, mix: Mix, position: f64, loops: bool) -> Option<Box<dyn Playing>> {
        self.copies.retain(|(frames, _)| frames.strong_count() > 0);
        let frames = Arc::downgrade(&sound.frames);
        if !self.copies.iter().any(|(known, _)| known.ptr_eq(&frames)) {
            let (left, right): (Vec<_>, Vec<_>) = sound.frames.iter().map(|frame| (frame.left, frame.right)).unzip();
            self.copies.push((frames.clone(), browser::make_sound(&left, &right, sound.sample_rate)?));
        }
        let (_, copy) = self.copies.iter().find(|(known, _)| known.ptr_eq(&frames))?;
        Some(Box::new(browser::play_sound(copy, position, mix.volume / 100.0, mix.pan / 100.0, mix.speed(), loops)?))
    }
}

impl Playing for Voice {
    fn adjust(&mut self, mix: Mix) {
        Voice::adjust(self, mix.volume / 100.0, mix.pan / 100.0, mix.speed());
    }

    fn stop(&mut self) {
        Voice::stop(self);
    }

    fn is_over(&self) -> bool {
        Voice::is_over(self)
    }
}

pub struct PageMicrophone(pub browser::Listener);

impl pounce_player::Microphone for PageMicrophone {
    fn take_samples(&mut self) -> Option<(Vec<f32>, u32)> {
        (!self.0.has_failed()).then(|| (self.0.take_samples(), self.0.rate()))
    }
}

impl Drop for PageMicrophone {
    fn drop(&mut self) {
        self.0.close();
    }
}
