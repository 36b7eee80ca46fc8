//! What a host plays sounds on.

use kira::sound::static_sound::StaticSoundData;
use pounce_engine::Mix;

pub trait Speakers {
    /// Starts a sound, `position` seconds in. `None` if there is no device for now.
    fn play(&mut self, sound: &StaticSoundData, mix: Mix, position: f64, loops: bool) -> Option<Box<dyn Playing>>;

    /// Lets time pass. Returns true if the device has just been found to be gone, with all that it was playing.
    fn watch(&mut self, _seconds: f64) -> bool {
        false
    }
}

pub trait Playing {
    fn adjust(&mut self, mix: Mix);
    fn stop(&mut self);
    fn is_over(&self) -> bool;
}

/// It listens until it is dropped.
pub trait Microphone {
    /// What it has heard since it was last asked, and how many of those samples make a second. `None` once it has failed.
    fn take_samples(&mut self) -> Option<(Vec<f32>, u32)>;
}
