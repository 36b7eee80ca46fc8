//! Turns the window's key events into a game's. As in Scratch, a key is the character that it types.

use egui::Event;
use pounce_vm::{InputEvent, Key};

#[derive(Default)]
pub struct Keyboard {
    /// Each with the place on the keyboard whose release ends it: Shift may be let go first.
    held: Vec<(egui::Key, Key)>,
}

fn key_named(key: egui::Key) -> Option<Key> {
    Key::named(match key {
        egui::Key::ArrowLeft => "left arrow",
        egui::Key::ArrowRight => "right arrow",
        egui::Key::ArrowUp => "up arrow",
        egui::Key::ArrowDown => "down arrow",
        egui::Key::ShiftLeft | egui::Key::ShiftRight => "shift",
        egui::Key::ControlLeft | egui::Key::ControlRight => "control",
        egui::Key::Minus => "-",
        egui::Key::Quote => "'",
        _ => key.symbol_or_name(),
    })
}

fn typed_letter(event: Option<&Event>) -> Option<char> {
    let Some(Event::Text(text)) = event else { return None };
    text.parse().ok()
}

impl Keyboard {
    /// Unless the game `has_keys`, it hears only of those that are let go. Keys that are pressed with Control are
    /// shortcuts, unless it `uses_control`.
    pub fn read(&mut self, events: &[Event], has_keys: bool, uses_control: impl Fn() -> bool) -> Vec<InputEvent> {
        let mut input = Vec::new();
        for (index, event) in events.iter().enumerate() {
            let follows_press = index > 0 && matches!(events[index - 1], Event::Key { pressed: true, .. });
            match *event {
                Event::Key { key, physical_key, pressed: true, modifiers, .. }
                    if has_keys && (!modifiers.command || uses_control()) =>
                {
                    let typed = typed_letter(events.get(index + 1));
                    self.press(physical_key.unwrap_or(key), key_named(key), typed, &mut input);
                }
                Event::Key { key, physical_key, pressed: false, .. } => {
                    let released = self.held.extract_if(.., |(place, _)| *place == physical_key.unwrap_or(key));
                    input.extend(released.map(|(_, key)| InputEvent::KeyUp(key)));
                }
                // The window tells of no key for some letters, and so not of its release either.
                Event::Text(ref text) if has_keys && !follows_press && typed_letter(Some(event)).is_some() => {
                    input.extend(
                        Key::named(text).into_iter().flat_map(|key| [InputEvent::KeyDown(key), InputEvent::KeyUp(key)]),
                    );
                }
                Event::WindowFocused(false) => input.extend(self.held.drain(..).map(|(_, key)| InputEvent::KeyUp(key))),
                _ => {}
            }
        }
        input
    }

    fn press(&mut self, place: egui::Key, named: Option<Key>, typed: Option<char>, input: &mut Vec<InputEvent>) {
        let by_typing = typed.and_then(|letter| Key::named(&letter.to_string()));
        // A letter of another alphabet also counts as the Latin one in its place, so that W, A, S and D still steer.
        let is_latin_place = place.name().len() == 1 && place.name().chars().all(char::is_alphabetic);
        let by_name = named.filter(|named| {
            typed.is_none_or(|letter| letter.is_alphabetic() && is_latin_place) && Some(*named) != by_typing
        });
        for key in by_typing.into_iter().chain(by_name) {
            if !self.held.contains(&(place, key)) {
                self.held.push((place, key));
            }
            input.push(InputEvent::KeyDown(key));
        }
    }
}
