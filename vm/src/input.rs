//! Keys and the mouse: the events that come in, and what scripts can ask about them.

use std::fmt;
use std::str::FromStr;

use pounce_engine::{ActorKey, Vec2};

use crate::Vm;
use crate::thread::Wait;
use pounce_blocks::{Problem, ProblemKind};

/// A pointer must move this far before a press on a sprite becomes a drag.
const DRAG_DISTANCE: f64 = 3.0;
/// The keys that type nothing take control characters, so that a symbol such as `←` is only itself.
const NAMED: [(&str, char); 7] = [
    ("space", ' '),
    ("enter", '\n'),
    ("left arrow", '\u{11}'),
    ("up arrow", '\u{12}'),
    ("right arrow", '\u{13}'),
    ("down arrow", '\u{14}'),
    ("any", '\0'),
];

/// A key, by the character that it types.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(char);

impl Key {
    pub(crate) const ANY: Self = Self('\0');
    const UP: Self = Self(NAMED[3].1);
    const DOWN: Self = Self(NAMED[5].1);

    /// The key with a name from the menu, or a single character.
    pub fn named(name: &str) -> Option<Self> {
        let mut chars = name.chars();
        match (chars.next(), chars.next()) {
            (Some(c), None) => c.to_lowercase().next().map(Self),
            _ => NAMED.iter().find(|named| named.0.eq_ignore_ascii_case(name)).map(|named| Self(named.1)),
        }
    }

    /// As Scratch reads a key from a script: any text but the exact name of one means its first letter.
    pub(crate) fn loosely(name: &str) -> Self {
        let exact = NAMED.iter().find(|named| named.0 == name).map(|named| named.1);
        Self(exact.or_else(|| name.chars().flat_map(char::to_lowercase).next()).unwrap_or(char::MAX))
    }

    /// The key that a number stands for, as in old projects.
    pub(crate) fn from_code(code: f64) -> Option<Self> {
        match code as u8 {
            _ if code.fract() != 0.0 => None,
            code @ (32 | 48..=90) => Some(Self(char::from(code).to_ascii_lowercase())),
            code @ 37..=40 => Some(Self(NAMED[usize::from(code) - 35].1)),
            _ => None,
        }
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match NAMED.iter().find(|named| named.1 == self.0) {
            Some((name, _)) => f.write_str(name),
            None => self.0.fmt(f),
        }
    }
}

/// Its text form is a line of an input file, without the tick: `down space`, `mouse 10 -20`, `answer Ada`.
#[derive(Clone, Debug, PartialEq)]
pub enum InputEvent {
    KeyDown(Key),
    KeyUp(Key),
    /// In stage pixels from the middle of the screen.
    MouseMove(f64, f64),
    MouseDown,
    MouseUp,
    /// A step of the mouse wheel. Up is away from the player.
    WheelUp,
    WheelDown,
    Answer(String),
}

impl FromStr for InputEvent {
    type Err = Problem;

    fn from_str(text: &str) -> Result<Self, Problem> {
        let (verb, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
        let words: Vec<_> = rest.split_whitespace().collect();
        let name = words.join(" ").to_lowercase();
        let key = || Key::named(&name).ok_or_else(|| ProblemKind::NoSuchKey { name: name.to_string() }.into());
        let number = |word: &str| word.parse().ok().filter(|number: &f64| number.is_finite());
        match (verb.to_lowercase().as_str(), name.as_str()) {
            ("down", "mouse") => Ok(Self::MouseDown),
            ("up", "mouse") => Ok(Self::MouseUp),
            ("wheel", "up") => Ok(Self::WheelUp),
            ("wheel", "down") => Ok(Self::WheelDown),
            ("wheel", _) => Err(ProblemKind::BadWheelEvent.into()),
            ("down", _) => key().map(Self::KeyDown),
            ("up", _) => key().map(Self::KeyUp),
            ("mouse", _) => match words.iter().map(|word| number(word)).collect::<Vec<_>>()[..] {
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
            Self::MouseDown => f.write_str("down mouse"),
            Self::MouseUp => f.write_str("up mouse"),
            Self::WheelUp => f.write_str("wheel up"),
            Self::WheelDown => f.write_str("wheel down"),
            Self::Answer(text) => write!(f, "answer {text}"),
        }
    }
}

/// Ticks are the world's, and 0 is never.
#[derive(Clone, Copy)]
pub(crate) struct KeyState {
    key: Key,
    pub down: bool,
    pub pressed: u64,
    pub released: u64,
    pub used_up: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Input {
    keys: Vec<KeyState>,
    pub mouse: Vec2,
    pub mouse_down: bool,
    /// The actor that was pressed and may be dragged, the place of the press, and the actor's offset from it.
    grip: Option<(ActorKey, Vec2, Vec2)>,
    drags_all: bool,
    dropped: Option<usize>,
    /// What `hold key` blocks will do, each before its tick.
    pub planned: Vec<(u64, InputEvent)>,
}

impl Input {
    /// The states that a key in a menu stands for.
    pub fn states(&mut self, key: Key) -> impl Iterator<Item = &mut KeyState> {
        self.keys.iter_mut().filter(move |state| key == Key::ANY || state.key == key)
    }

    pub fn hold(&mut self, key: Key, now: u64, ticks: u64) {
        self.planned.extend([(now + 1, InputEvent::KeyDown(key)), (now + 1 + ticks, InputEvent::KeyUp(key))]);
    }

    fn state(&mut self, key: Key) -> &mut KeyState {
        let index = self.keys.iter().position(|state| state.key == key).unwrap_or_else(|| {
            self.keys.push(KeyState { key, down: false, pressed: 0, released: 0, used_up: false });
            self.keys.len() - 1
        });
        &mut self.keys[index]
    }
}

impl Vm {
    /// Lets the pointer drag every sprite, as an editor does, not only those that are draggable.
    pub fn set_drag_all(&mut self, all: bool) {
        self.outside_changes += u64::from(std::mem::replace(&mut self.input.drags_all, all) != all);
    }

    /// The index of the sprite whose original the pointer has just let go of.
    pub fn take_dropped(&mut self) -> Option<usize> {
        self.input.dropped.take()
    }

    /// Applies a tick's input, and what `hold key` blocks have asked for.
    pub(crate) fn apply_all(&mut self, input: &[InputEvent]) {
        input.iter().for_each(|event| self.apply(event));
        if self.check.is_some() || !self.input.planned.is_empty() {
            let now = self.world.now();
            let mut events: Vec<_> =
                self.input.planned.extract_if(.., |(tick, _)| *tick <= now).map(|(_, event)| event).collect();
            events.extend(self.check.iter_mut().flat_map(|check| check.events.drain(..)));
            events.iter().for_each(|event| self.apply(event));
        }
    }

    /// The keys that are down, and where the mouse is, as the events that would bring that about.
    pub fn standing_input(&self) -> Vec<InputEvent> {
        let keys = self.input.keys.iter().filter(|state| state.down).map(|state| InputEvent::KeyDown(state.key));
        let mouse = [InputEvent::MouseMove(self.input.mouse.x, self.input.mouse.y)];
        keys.chain(mouse).chain(self.input.mouse_down.then_some(InputEvent::MouseDown)).collect()
    }

    fn apply(&mut self, event: &InputEvent) {
        let now = self.world.now();
        match event {
            InputEvent::KeyDown(key) => {
                // A key that repeats while held starts hats, but is no new press.
                let state = self.input.state(*key);
                if !std::mem::replace(&mut state.down, true) {
                    (state.pressed, state.used_up) = (now, false);
                }
                self.start_key_hats(*key);
                self.start_key_hats(Key::ANY);
            }
            // As in Scratch, the wheel starts the arrows' hats and holds no key down.
            InputEvent::WheelUp => self.start_key_hats(Key::UP),
            InputEvent::WheelDown => self.start_key_hats(Key::DOWN),
            InputEvent::KeyUp(key) => {
                let state = self.input.state(*key);
                if std::mem::take(&mut state.down) {
                    state.released = now;
                }
            }
            InputEvent::MouseMove(x, y) => self.move_mouse(Vec2::new(*x, *y)),
            InputEvent::MouseDown if !self.input.mouse_down => self.press_mouse(),
            InputEvent::MouseDown => {}
            InputEvent::MouseUp => self.release_mouse(),
            InputEvent::Answer(text) => {
                if let Some(question) = self.questions.front().map(|question| question.thread) {
                    self.answer.clone_from(text);
                    self.schedule
                        .threads
                        .get_mut(question)
                        .into_iter()
                        .for_each(|thread| thread.wait = Wait::Parked { clock: 0 });
                    self.next_question();
                }
            }
        }
    }

    fn start_key_hats(&mut self, key: Key) {
        if let Some(listeners) = self.program.clone().keys.get(&key) {
            self.start_listeners(listeners, false);
        }
    }

    fn move_mouse(&mut self, to: Vec2) {
        let half = self.world.rules.stage * 0.5;
        self.input.mouse = Vec2::new(to.x.clamp(-half.x, half.x), to.y.clamp(-half.y, half.y));
        let Some((actor, press, offset)) =
            self.input.grip.filter(|grip| self.world.get(grip.0).is_some_and(|actor| actor.is_alive()))
        else {
            return;
        };
        if self.world.dragged.is_none() && (to - press).length() > DRAG_DISTANCE {
            self.world.dragged = Some(actor);
            self.world.change_layer(actor, f64::INFINITY);
        }
        if self.world.dragged.is_some() {
            self.world.place(actor, self.world.from_screen(actor, self.input.mouse) + offset);
        }
    }

    fn press_mouse(&mut self) {
        let (mouse, stage) = (self.input.mouse, self.world.stage());
        let actor = self.world.pick(mouse, |_| true).unwrap_or(stage);
        let grips = actor != stage && (self.world[actor].draggable || self.input.drags_all);
        self.input.mouse_down = true;
        self.input.grip =
            grips.then(|| (actor, mouse, self.world[actor].position() - self.world.from_screen(actor, mouse)));
        if !grips {
            self.click(actor);
        }
    }

    /// A sprite that can be dragged is clicked when it is let go without having moved.
    fn release_mouse(&mut self) {
        self.input.mouse_down = false;
        let gripped = self
            .input
            .grip
            .take()
            .and_then(|(key, ..)| Some((key, self.world.get(key).filter(|actor| actor.is_alive())?.kind())));
        match (gripped, self.world.dragged.take()) {
            (Some((actor, _)), None) => self.click(actor),
            (Some((actor, kind)), Some(_)) => {
                self.input.dropped = (self.world.kinds[kind].original() == actor).then_some(kind)
            }
            _ => {}
        }
    }

    fn click(&mut self, actor: ActorKey) {
        if !self.world.is_frozen(actor) {
            for &script in &self.program.clone().sprites[self.world[actor].kind()].clicked {
                self.schedule.start(&self.program, script, actor, true);
            }
        }
    }
}
