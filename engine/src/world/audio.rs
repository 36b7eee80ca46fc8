//! Starting and stopping actors' sounds.

use std::rc::Rc;

use crate::audio::{AudioCommand, Mix, Music, Voice};
use crate::{ActorKey, Sound, World};

impl World {
    /// Has an actor start a sound, given by its sprite and its index there. Returns its voice.
    pub fn play(&mut self, key: ActorKey, source: (usize, usize)) -> u64 {
        let id = self.next_voice;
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
            sound: self.kinds[source.0].sounds[source.1].clone(),
            mix: self[key].rare.mix,
        });
        id
    }

    pub fn stop_voice(&mut self, voice: u64) {
        if let Some(at) = self.voices.iter().position(|playing| playing.id == voice) {
            self.voices.swap_remove(at);
            self.audio.push(AudioCommand::Stop { voice });
        }
    }

    pub fn stop_sound(&mut self, source: (usize, usize)) {
        let sound = &self.kinds[source.0].sounds[source.1];
        self.music.take_if(|music| Rc::ptr_eq(&music.sound, sound));
        if let Some(voice) = self.voices.iter().find(|voice| voice.source == source) {
            self.stop_voice(voice.id);
        }
    }

    /// The same music again changes nothing, whichever sprite has it.
    pub fn play_music(&mut self, key: ActorKey, source: (usize, usize)) {
        let sound = self.kinds[source.0].sounds[source.1].clone();
        let is_same = |music: &Music| Rc::ptr_eq(&music.sound, &sound) || music.sound.bytes() == sound.bytes();
        if !self.music.as_ref().is_some_and(is_same) {
            self.music = Some(Music { sound, actor: key, volume: self[key].rare.mix.volume });
        }
    }

    pub fn stop_music(&mut self) {
        self.music = None;
    }

    /// The music, and its volume. It is a state and not a command, so that it is right after a rewind too.
    pub fn music(&self) -> Option<(&Rc<Sound>, f64)> {
        self.music.as_ref().map(|music| (&music.sound, music.volume))
    }

    /// Whether a voice has been stopped or started again.
    pub fn was_cut_off(&self, voice: u64) -> bool {
        self.voices.iter().all(|playing| playing.id != voice)
    }

    pub fn set_mix(&mut self, key: ActorKey, mix: Mix) {
        if let Some(music) = self.music.as_mut().filter(|music| music.actor == key) {
            music.volume = mix.volume;
        }
        if std::mem::replace(&mut self[key].rare.mix, mix) != mix {
            self.audio.extend(
                self.voices
                    .iter()
                    .filter(|voice| voice.actor == key)
                    .map(|voice| AudioCommand::Adjust { voice: voice.id, mix }),
            );
        }
    }

    pub fn stop_sounds(&mut self) {
        self.music = None;
        self.voices.clear();
        self.audio.clear();
        self.audio.push(AudioCommand::StopAll);
    }
}
