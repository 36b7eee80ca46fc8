//! A project's own choices for gamepads and touch screens. What it does not choose follows from the keys that it uses.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{Menu, Problem, ProblemKind};

/// The stick counts as the four directions. A is the lowest of the four round buttons, B the right one, X the left one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum PadButton {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    X,
    Y,
    L,
    R,
    Select,
    Start,
}

impl PadButton {
    pub const ALL: [Self; 12] = {
        use PadButton::*;
        [Up, Down, Left, Right, A, B, X, Y, L, R, Select, Start]
    };
}

/// The name of the key that each button presses. An empty name presses none.
pub type PadKeys = BTreeMap<PadButton, String>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    pub pad1: PadKeys,
    pub pad2: PadKeys,
    /// Whether a key has a button on a touch screen.
    pub touch: BTreeMap<String, bool>,
}

impl Controls {
    pub(crate) fn check(&self) -> Result<(), Problem> {
        let is_key = |name: &str| {
            name.chars().count() <= 1 || Menu::Key.options().any(|(option, _)| option.eq_ignore_ascii_case(name))
        };
        match self.pad1.values().chain(self.pad2.values()).chain(self.touch.keys()).find(|name| !is_key(name)) {
            Some(name) => Err(ProblemKind::NoSuchKey { name: name.clone() }.into()),
            None => Ok(()),
        }
    }
}
