//! Keys, the mouse and the stick: the events that come in, and what scripts can ask about them.

use std::fmt;
use std::str::FromStr;

use pounce_blocks::{Problem, ProblemKind};
use pounce_engine::{ActorKey, Vec2};

use crate::key::Key;

/// Its text form is a line of an input file, without the tick: `down space`, `mouse 10 -20`, `answer Ada`.
#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    KeyDown(Key),
    KeyUp(Key),
    /// In stage pixels from the middle of the screen.
    MouseMove(f64, f64),
    /// Player one's, from -1 to 1, to the right and up.
    Stick(f64, f64),
    MouseDown,
    MouseUp,
    /// Whether it is down. Only TurboWarp has a block that reads these.
    OtherButton(MouseButton, bool),
    /// A step of the mouse wheel. Up is away from the player.
    WheelUp,
    WheelDown,
    Answer(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MouseButton {
    Middle,
    Right,
}

impl FromStr for InputEvent {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let (verb, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        let words: Vec<_> = rest.split_whitespace().collect();
        let name = words.join(" ").to_lowercase();
        let key = || Key::named(&name).ok_or_else(|| ProblemKind::NoSuchKey { name: name.to_string() }.into());
        let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        let numbers = || words.iter().map(|word| number(word)).collect::<Vec<_>>();
        match (verb.to_lowercase().as_str(), name.as_str()) {
            ("down", "mouse") => Ok(Self::MouseDown),
            ("up", "mouse") => Ok(Self::MouseUp),
            (verb @ ("down" | "up"), "middle mouse") => Ok(Self::OtherButton(MouseButton::Middle, verb == "down")),
            (verb @ ("down" | "up"), "right mouse") => Ok(Self::OtherButton(MouseButton::Right, verb == "down")),
            ("wheel", "up") => Ok(Self::WheelUp),
            ("wheel", "down") => Ok(Self::WheelDown),
            ("wheel", _) => Err(ProblemKind::BadWheelEvent.into()),
            ("down", _) => key().map(Self::KeyDown),
            ("up", _) => key().map(Self::KeyUp),
            ("stick", _) => match numbers()[..] {
                [Some(x @ -1.0..=1.0), Some(y @ -1.0..=1.0)] => Ok(Self::Stick(x, y)),
                _ => Err(ProblemKind::BadStickEvent.into()),
            },
            ("mouse", _) => match numbers()[..] {
                [Some(x), Some(y)] => Ok(Self::MouseMove(x, y)),
                _ => Err(ProblemKind::BadMouseEvent.into()),
            },
            ("answer", _) => Ok(Self::Answer(rest.trim().to_owned())),
            _ => Err(ProblemKind::NotEvent { text: verb.to_string() }.into()),
        }
    }
}

impl fmt::Display for InputEvent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::KeyDown(key) => write!(f, "down {key}"),
            Self::KeyUp(key) => write!(f, "up {key}"),
            Self::MouseMove(x, y) => write!(f, "mouse {x} {y}"),
            Self::Stick(x, y) => write!(f, "stick {x} {y}"),
            Self::MouseDown => f.write_str("down mouse"),
            Self::MouseUp => f.write_str("up mouse"),
            Self::OtherButton(button, is_down) => {
                let name = if *button == MouseButton::Middle { "middle" } else { "right" };
                write!(f, "{} {name} mouse", if *is_down { "down" } else { "up" })
            }
            Self::WheelUp => f.write_str("wheel up"),
            Self::WheelDown => f.write_str("wheel down"),
            Self::Answer(text) => write!(f, "answer {text}"),
        }
    }
}

/// Ticks are the world's, and 0 is never.
#[derive(Clone, Copy)]
pub(crate) struct KeyState {
    pub key: Key,
    pub down: bool,
    pub pressed: u64,
    pub released: u64,
    pub used_up: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Input {
    pub keys: Vec<KeyState>,
    pub mouse: Vec2,
    pub mouse_down: bool,
    pub other_buttons: [bool; 2],
    pub last_key: Option<Key>,
    /// The keys that a dialogue took, and that are still down.
    pub taken: Vec<Key>,
    /// What came while the game was frozen.
    pub held_back: Vec<InputEvent>,
    pub stick: Vec2,
    /// The actor that was pressed and may be dragged, the place of the press, and the actor's offset from it.
    pub grip: Option<(ActorKey, Vec2, Vec2)>,
    pub drags_all: bool,
    pub dropped: Option<usize>,
    /// What `hold key` blocks will do, each before its tick.
    pub planned: Vec<(u64, InputEvent)>,
}

impl Input {
    /// The states that a key in a menu stands for.
    pub fn states(&mut self, key: Key) -> impl Iterator<Item = &mut KeyState> {
        self.keys.iter_mut().filter(move |state| state.key == key || (key == Key::ANY && state.key.is_any()))
    }

    /// The arrow keys stand in for a stick that is at rest.
    pub fn stick_or_arrows(&self) -> Vec2 {
        if self.stick != Vec2::ZERO {
            return self.stick;
        }
        let push = |key: Key| f64::from(u8::from(self.keys.iter().any(|state| state.key == key && state.down)));
        Vec2::new(push(Key::RIGHT) - push(Key::LEFT), push(Key::UP) - push(Key::DOWN))
    }

    /// Keeps a still tick's input for later. Earlier presses get no older.
    pub fn hold_back(&mut self, events: &[InputEvent]) {
        self.held_back.extend_from_slice(events);
        for tick in self.keys.iter_mut().flat_map(|state| [&mut state.pressed, &mut state.released]) {
            *tick += u64::from(*tick > 0);
        }
    }

    pub fn hold(&mut self, key: Key, now: u64, ticks: u64) {
        self.planned.extend([(now + 1, InputEvent::KeyDown(key)), (now + 1 + ticks, InputEvent::KeyUp(key))]);
    }

    pub(crate) fn state(&mut self, key: Key) -> &mut KeyState {
        let index = self.keys.iter().position(|state| state.key == key).unwrap_or_else(|| {
            self.keys.push(KeyState { key, down: false, pressed: 0, released: 0, used_up: false });
            self.keys.len() - 1
        });
        &mut self.keys[index]
    }
}
