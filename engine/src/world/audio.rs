//! Starting and stopping actors' sounds.

use crate::audio::{AudioCommand, Mix, Voice};
use crate::{ActorKey, World};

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

    pub fn stop_voice(&mut self, voice: u64) {
        if let Some(at) = self.voices.iter().position(|playing| playing.id == voice) {
            self.voices.swap_remove(at);
            self.audio.push(AudioCommand::Stop { voice });
        }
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
