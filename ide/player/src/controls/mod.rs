//! Keyboards, gamepads and touch buttons, which all press a game's keys.

mod gamepads;
mod held;
mod keyboard;
mod map;
mod touch;
pub(crate) mod touch_layout;

pub use gamepads::Gamepad;
pub(crate) use gamepads::Gamepads;
pub(crate) use keyboard::Keyboard;
pub use map::{ControlMap, key_label};
pub(crate) use touch::TouchPad;
pub use touch_layout::TouchButton;
