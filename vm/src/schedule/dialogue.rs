//! The dialogue box: its queue, its typing, and the input that it takes from the game.

use std::rc::Rc;

use pounce_engine::Dialogue;

use crate::state::Talk;
use crate::thread::Wait;
use crate::value::Value;
use crate::{InputEvent, Key, Vm};

const LETTERS_A_SECOND: f64 = 60.0;
const MOST_LETTERS: usize = 1000;

impl Vm {
    fn words(&self, value: Value) -> Rc<str> {
        self.memory.heap.shortened(value, MOST_LETTERS).into()
    }

    pub(crate) fn talk(&mut self, text: Value, speaker: Value) {
        let (text, speaker) = (self.words(text), self.words(speaker));
        self.queue_dialogue(Dialogue { speaker, text, typed: 0.0, options: None, selected: 0 });
    }

    /// What the same actor has just said stays in the box, as the question.
    pub(crate) fn choose(&mut self, first: Value, second: Value) {
        let last = self.world.dialogue.as_ref().filter(|_| self.world.talker == Some(self.me));
        let (speaker, text) = last.map(|last| (last.speaker.clone(), last.text.clone())).unwrap_or_default();
        let options = Some([self.words(first), self.words(second)]);
        self.queue_dialogue(Dialogue { speaker, text, typed: 1.0, options, selected: 0 });
    }

    fn queue_dialogue(&mut self, dialogue: Dialogue) {
        self.speech.talks.push_back(Talk { thread: self.current, actor: self.me, dialogue });
        self.show_dialogue();
        self.suspend(Wait::Answer);
    }

    fn show_dialogue(&mut self) {
        if let Some(talk) = self.speech.talks.front() {
            self.world.talker = Some(talk.actor);
            self.world.dialogue = Some(talk.dialogue.clone());
            self.schedule.redraw = true;
        }
    }

    /// It waits for the end of the tick, so that the others do not move between two lines.
    pub(super) fn close_dialogue(&mut self) {
        let is_orphan = |talk: &mut Talk| {
            self.schedule.threads.get(talk.thread).is_none_or(|thread| thread.done || thread.wait != Wait::Answer)
        };
        while self.speech.talks.pop_front_if(is_orphan).is_some() {}
        if self.speech.talks.is_empty() {
            self.world.talker = None;
            self.world.dialogue = None;
        }
        self.show_dialogue();
    }

    pub(super) fn type_dialogue(&mut self) {
        let Some(Talk { dialogue, .. }) = self.speech.talks.front_mut() else { return };
        let letters = LETTERS_A_SECOND / f64::from(self.project.settings.tick_rate);
        dialogue.typed = (dialogue.typed + letters / dialogue.text.chars().count() as f64 + 1e-9).min(1.0);
        self.show_dialogue();
    }

    /// Returns whether the dialogue has taken the event, so that the game never sees it.
    pub(super) fn offer_to_dialogue(&mut self, event: &InputEvent) -> bool {
        match event {
            // A key that it took stays its own until it is let go, however often it repeats.
            InputEvent::KeyDown(key) if self.input.taken.contains(key) => return true,
            InputEvent::KeyUp(key) => self.input.taken.retain(|taken| taken != key),
            _ => {}
        }
        let Some(Talk { dialogue, .. }) = self.speech.talks.front_mut() else { return false };
        let (stage, mouse) = (self.world.rules.stage, self.input.mouse);
        let under_mouse = (0..2).find(|index| Dialogue::button(stage, *index).contains(mouse));
        let is_done = match (event, &dialogue.options) {
            (InputEvent::KeyDown(key), _) if self.input.state(*key).down || !key.is_any() => return false,
            (InputEvent::KeyDown(key @ (Key::LEFT | Key::UP | Key::RIGHT | Key::DOWN)), Some(_)) => {
                dialogue.selected = usize::from(matches!(*key, Key::RIGHT | Key::DOWN));
                false
            }
            (InputEvent::KeyDown(_), Some(_)) | (InputEvent::Answer(_), None) => true,
            (InputEvent::KeyDown(_) | InputEvent::MouseDown, None) => {
                std::mem::replace(&mut dialogue.typed, 1.0) >= 1.0
            }
            (InputEvent::MouseDown, Some(_)) => under_mouse.inspect(|index| dialogue.selected = *index).is_some(),
            (InputEvent::Answer(text), Some(options)) => {
                let named = options.iter().position(|option| option.trim().to_lowercase() == text.to_lowercase());
                named.inspect(|index| dialogue.selected = *index).is_some()
            }
            _ => return false,
        };
        if let InputEvent::KeyDown(key) = event {
            self.input.taken.push(*key);
        }
        self.show_dialogue();
        if is_done {
            self.finish_talk();
        }
        true
    }

    fn finish_talk(&mut self) {
        let Some(Talk { thread, dialogue, .. }) = self.speech.talks.pop_front() else { return };
        if let Some(options) = dialogue.options {
            self.speech.choice = options[dialogue.selected].clone();
        }
        if let Some(thread) = self.schedule.threads.get_mut(thread) {
            thread.wait = Wait::Parked { clock: 0 };
        }
        self.show_dialogue();
    }
}
