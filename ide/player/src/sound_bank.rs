//! Decoded sounds. A long one is decoded once, off the frame.

use std::sync::Arc;
use std::task::Poll;

use kira::Frame;
use kira::sound::static_sound::StaticSoundData;
use pounce_engine::{Samples, Sound};

use crate::host::{Host, SharedHost};
use crate::job::Job;

/// A sound of more seconds than this is long.
const LONG: f64 = 3.0;
/// Once the decoded sounds take more bytes than this, those that were wanted longest ago go.
const ROOM: usize = 400 << 20;

struct Entry {
    /// It keeps their address, which is its key, from being used again.
    _bytes: Arc<[u8]>,
    is_long: bool,
    job: Option<Job<Option<StaticSoundData>>>,
    /// `None` if it is not ready, or cannot be read.
    data: Option<StaticSoundData>,
}

pub struct SoundBank {
    host: SharedHost,
    /// The one that was wanted last comes last.
    entries: indexmap::IndexMap<*const u8, Entry>,
}

pub fn playable(samples: Samples) -> StaticSoundData {
    let frames = samples.frames.into_iter().map(|[left, right]| Frame { left, right }).collect();
    StaticSoundData { sample_rate: samples.rate, frames, settings: Default::default(), slice: None }
}

impl Entry {
    fn new(host: &dyn Host, sound: &Sound) -> Self {
        let (bytes, is_long) = (sound.bytes().clone(), sound.seconds() > LONG);
        let mut entry = Self { _bytes: bytes.clone(), is_long, job: None, data: None };
        if is_long {
            entry.job = Some(Job::start(host, move || Sound::new("", bytes).decode().map(playable)));
        } else {
            entry.data = sound.decode().map(playable);
        }
        entry
    }

    fn size(&self) -> usize {
        self.data.as_ref().map_or(0, |data| size_of_val(&*data.frames))
    }
}

impl SoundBank {
    pub fn new(host: &SharedHost) -> Self {
        Self { host: host.clone(), entries: Default::default() }
    }

    /// `None` if the sound cannot be read.
    pub fn get(&mut self, sound: &Sound) -> Poll<Option<StaticSoundData>> {
        let key = sound.bytes().as_ptr();
        let mut entry = self.entries.shift_remove(&key).unwrap_or_else(|| Entry::new(&*self.host, sound));
        if let Some(job) = &mut entry.job {
            let decoded = job.poll();
            if decoded.is_some() || job.is_over() {
                entry.job = None;
                entry.data = decoded.flatten();
            }
        }
        let answer = if entry.job.is_some() { Poll::Pending } else { Poll::Ready(entry.data.clone()) };
        let mut size = entry.size() + self.entries.values().map(Entry::size).sum::<usize>();
        while size > ROOM
            && let Some((_, oldest)) = self.entries.shift_remove_index(0)
        {
            size -= oldest.size();
        }
        self.entries.insert(key, entry);
        answer
    }

    /// Lets go of the sounds that are quick to decode again.
    pub fn release(&mut self) {
        self.entries.retain(|_, entry| entry.is_long);
    }
}
