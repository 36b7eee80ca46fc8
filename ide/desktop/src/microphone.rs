//! The system's usual microphone.

use std::sync::mpsc::{Receiver, channel};

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use pounce_player::Microphone;

pub struct SystemMicrophone {
    _stream: cpal::Stream,
    heard: Receiver<Vec<f32>>,
    rate: u32,
}

impl SystemMicrophone {
    pub fn open() -> Option<Self> {
        let device = cpal::default_host().default_input_device()?;
        let config = device.default_input_config().ok()?.config();
        let ((sender, heard), channels, rate) = (channel(), usize::from(config.channels), config.sample_rate);
        let hear = move |samples: &[f32], _: &cpal::InputCallbackInfo| {
            let mixed = samples.chunks(channels).map(|frame| frame.iter().sum::<f32>() / channels as f32);
            // No one listens once the recording is over.
            let _ = sender.send(mixed.collect());
        };
        let stream = device.build_input_stream(config, hear, drop, None).ok()?;
        stream.play().ok()?;
        Some(Self { _stream: stream, heard, rate })
    }
}

impl Microphone for SystemMicrophone {
    fn take_samples(&mut self) -> Option<(Vec<f32>, u32)> {
        Some((self.heard.try_iter().flatten().collect(), self.rate))
    }
}
