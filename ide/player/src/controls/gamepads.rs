//! Turns the state of the host's gamepads into a game's input.

use pounce_blocks::PadButton;
use pounce_vm::InputEvent;

use super::held::HeldKeys;
use super::map::ControlMap;

/// A stick at rest wanders this far from the middle.
const DEAD_ZONE: f64 = 0.2;
/// Pushed this far along an axis, it presses that direction's key.
const PRESSES_KEY: f64 = 0.5;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Gamepad {
    /// From -1 to 1, to the right and up.
    pub stick: [f64; 2],
    pub pressed: Vec<PadButton>,
}

impl Gamepad {
    fn buttons(&self) -> impl Iterator<Item = PadButton> {
        let [x, y] = self.stick;
        let pushes = [(PadButton::Up, y), (PadButton::Down, -y), (PadButton::Left, -x), (PadButton::Right, x)];
        let pushed = pushes.into_iter().filter(|(_, push)| *push > PRESSES_KEY).map(|(button, _)| button);
        pushed.chain(self.pressed.iter().copied())
    }

    /// It starts from 0 at the edge of the dead zone, and moves in hundredths, so that a steady hand sends few events.
    fn steadied_stick(&self) -> [f64; 2] {
        self.stick.map(|push| {
            let hundredths = ((push.abs().min(1.0) - DEAD_ZONE) / (1.0 - DEAD_ZONE) * 100.0).round();
            if hundredths > 0.0 { hundredths.copysign(push) / 100.0 } else { 0.0 }
        })
    }
}

#[derive(Default)]
pub struct Gamepads {
    held: HeldKeys,
    stick: [f64; 2],
}

impl Gamepads {
    pub fn is_at_rest(&self) -> bool {
        self.held.is_empty() && self.stick == [0.0; 2]
    }

    /// The first pad is player one's, and the second player two's.
    pub fn read(&mut self, pads: &[Gamepad], map: &ControlMap, now: f64) -> Vec<InputEvent> {
        let (mut keys, mut events) = (Vec::new(), Vec::new());
        for (pad, map) in pads.iter().zip(&map.pads) {
            keys.extend(pad.buttons().filter_map(|button| map[button as usize]));
        }
        let stick = pads.first().map(Gamepad::steadied_stick).unwrap_or_default();
        if std::mem::replace(&mut self.stick, stick) != stick {
            events.push(InputEvent::Stick(stick[0], stick[1]));
        }
        self.held.hold(&keys, now, &mut events);
        events
    }
}
