//! The sound device. One that is unplugged, or was never there, is looked for again.

use kira::backend::Backend;
use kira::clock::{ClockHandle, ClockSpeed, ClockTime};
use kira::sound::PlaybackState;
use kira::sound::static_sound::{StaticSoundData, StaticSoundHandle};
use kira::track::MainTrackBuilder;
use kira::{AudioManager, AudioManagerSettings, Decibels, Tween};
use pounce_engine::Mix;
use pounce_player::{Playing, Speakers};

/// The most sounds at once. Notes take few of them, and each sound of a sprite takes only one.
const VOICES: usize = 1024;
/// A device that has taken no samples for this many seconds has gone.
const STALL: f64 = 1.0;
/// The seconds between two looks for a device double, up to this.
const LONGEST_WAIT: f64 = 8.0;

trait Manager {
    fn play(&mut self, sound: StaticSoundData) -> Option<StaticSoundHandle>;
}

impl<B: Backend> Manager for AudioManager<B> {
    fn play(&mut self, sound: StaticSoundData) -> Option<StaticSoundHandle> {
        AudioManager::play(self, sound).ok()
    }
}

struct Device {
    manager: Box<dyn Manager>,
    /// It runs while the device takes samples. Drivers fail in many ways, and each of them stops it.
    pulse: ClockHandle,
    last_beat: ClockTime,
    seconds_stalled: f64,
}

pub struct Mixer {
    open: Box<dyn FnMut() -> Option<Device>>,
    device: Option<Device>,
    /// The seconds until the next look, and the wait after that.
    next_look: f64,
    wait: f64,
}

impl Mixer {
    /// Nothing is opened before the first sound, so a silent project never touches the device.
    pub fn new<B: Backend + 'static>(mut settings: impl FnMut() -> B::Settings + 'static) -> Self {
        let open = move || {
            let settings = AudioManagerSettings {
                capacities: Default::default(),
                main_track_builder: MainTrackBuilder::new().sound_capacity(VOICES),
                internal_buffer_size: 128,
                backend_settings: settings(),
            };
            let mut manager = AudioManager::<B>::new(settings).ok()?;
            let mut pulse = manager.add_clock(ClockSpeed::TicksPerSecond(100.0)).ok()?;
            pulse.start();
            Some(Device { manager: Box::new(manager), last_beat: pulse.time(), pulse, seconds_stalled: 0.0 })
        };
        Self { open: Box::new(open), device: None, next_look: 0.0, wait: STALL }
    }
}

impl Speakers for Mixer {
    fn watch(&mut self, seconds: f64) -> bool {
        self.next_look -= seconds;
        let Some(device) = &mut self.device else { return false };
        let beat = device.pulse.time();
        if std::mem::replace(&mut device.last_beat, beat) != beat {
            device.seconds_stalled = 0.0;
            self.wait = STALL;
        } else {
            // One long frame is no sign: the whole computer may have been asleep.
            device.seconds_stalled += seconds.min(STALL / 3.0);
        }
        self.device.take_if(|device| device.seconds_stalled > STALL).is_some()
    }

    fn play(&mut self, sound: &StaticSoundData, mix: Mix, position: f64, loops: bool) -> Option<Box<dyn Playing>> {
        if self.device.is_none() && self.next_look <= 0.0 {
            self.device = (self.open)();
            self.next_look = self.wait;
            self.wait = LONGEST_WAIT.min(2.0 * self.wait);
        }
        let mixed = sound.volume(loudness(mix)).panning(mix.pan / 100.0).playback_rate(mix.speed());
        let mixed = if loops { mixed.loop_region(..) } else { mixed };
        Some(Box::new(Voice(self.device.as_mut()?.manager.play(mixed.start_position(position))?)))
    }
}

fn loudness(mix: Mix) -> Decibels {
    Decibels((20.0 * (mix.volume / 100.0).log10() as f32).max(Decibels::SILENCE.0))
}

struct Voice(StaticSoundHandle);

impl Playing for Voice {
    fn adjust(&mut self, mix: Mix) {
        self.0.set_volume(loudness(mix), Tween::default());
        self.0.set_playback_rate(mix.speed(), Tween::default());
        self.0.set_panning(mix.pan / 100.0, Tween::default());
    }

    fn stop(&mut self) {
        self.0.stop(Tween::default());
    }

    fn is_over(&self) -> bool {
        self.0.state() == PlaybackState::Stopped
    }
}
