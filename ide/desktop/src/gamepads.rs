//! The gamepads, which a thread of their own follows.

use std::sync::{Mutex, PoisonError};

use gilrs::{Axis, Button, Gilrs};
use pounce_blocks::PadButton;
use pounce_player::Gamepad;

const BUTTONS: [(Button, PadButton); 14] = [
    (Button::DPadUp, PadButton::Up),
    (Button::DPadDown, PadButton::Down),
    (Button::DPadLeft, PadButton::Left),
    (Button::DPadRight, PadButton::Right),
    (Button::South, PadButton::A),
    (Button::East, PadButton::B),
    (Button::West, PadButton::X),
    (Button::North, PadButton::Y),
    (Button::LeftTrigger, PadButton::L),
    (Button::LeftTrigger2, PadButton::L),
    (Button::RightTrigger, PadButton::R),
    (Button::RightTrigger2, PadButton::R),
    (Button::Select, PadButton::Select),
    (Button::Start, PadButton::Start),
];

static LATEST: Mutex<Vec<Gamepad>> = Mutex::new(Vec::new());

pub fn latest() -> Vec<Gamepad> {
    LATEST.lock().unwrap_or_else(PoisonError::into_inner).clone()
}

fn state_of(pad: gilrs::Gamepad<'_>) -> Gamepad {
    Gamepad {
        stick: [Axis::LeftStickX, Axis::LeftStickY].map(|axis| pad.value(axis).into()),
        pressed: BUTTONS.iter().filter(|(button, _)| pad.is_pressed(*button)).map(|(_, own)| *own).collect(),
    }
}

/// Calls `tell_window` whenever a pad changes.
pub fn watch(tell_window: impl Fn() + Send + 'static) {
    std::thread::spawn(move || {
        let Ok(mut pads) = Gilrs::new() else { return };
        loop {
            let states: Vec<_> = pads.gamepads().map(|(_, pad)| state_of(pad)).collect();
            if states != latest() {
                *LATEST.lock().unwrap_or_else(PoisonError::into_inner) = states;
                tell_window();
            }
            pads.next_event_blocking(None);
        }
    });
}
