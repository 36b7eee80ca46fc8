//! Which key each gamepad button presses, and which keys have a button on a touch screen.

use pounce_blocks::{KeyUse, PadButton, PadKeys, Project};
use pounce_vm::Key;

/// In the order of [`PadButton::ALL`].
const ARROWS: [Key; 4] = [Key::UP, Key::DOWN, Key::LEFT, Key::RIGHT];
/// The buttons that take the other keys, easiest to reach first.
const FREE_BUTTONS: [PadButton; 8] = {
    use PadButton::*;
    [A, B, X, Y, R, L, Select, Start]
};

/// The key of each of [`PadButton::ALL`].
pub type PadMap = [Option<Key>; 12];

pub struct ControlMap {
    pub pads: [PadMap; 2],
    pub touch: Vec<Key>,
    /// The keys that steer: up, down, left and right.
    pub directions: [Key; 4],
    /// Every key that the scripts use.
    pub used: Vec<Key>,
}

fn with_choices(mut map: PadMap, choices: &PadKeys) -> PadMap {
    for (button, name) in choices {
        map[*button as usize] = Key::named(name);
    }
    map
}

fn steering(directions: [Key; 4]) -> PadMap {
    std::array::from_fn(|index| directions.get(index).copied())
}

/// Enter and Escape go where players look for them, and the rest take the free buttons in turn.
fn first_pad(directions: [Key; 4], others: &[Key]) -> PadMap {
    let mut map = steering(directions);
    let (menu_keys, action_keys) =
        others.iter().partition::<Vec<Key>, _>(|key| [Key::ENTER, Key::ESCAPE].contains(key));
    for key in menu_keys {
        map[if key == Key::ENTER { PadButton::Start } else { PadButton::Select } as usize] = Some(key);
    }
    let free: Vec<_> = FREE_BUTTONS.into_iter().filter(|button| map[*button as usize].is_none()).collect();
    for (button, key) in free.into_iter().zip(action_keys) {
        map[button as usize] = Some(key);
    }
    map
}

impl ControlMap {
    /// What the project gets if it chooses nothing.
    pub fn automatic(project: &Project) -> Self {
        let (mut used, mut needed) = (Vec::new(), Vec::new());
        for (name, need) in project.used_keys() {
            let Some(key) = Key::named(name) else { continue };
            let key = if key == Key::ANY { Key::SPACE } else { key };
            if !used.contains(&key) {
                used.push(key);
            }
            if need == KeyUse::Needed && !needed.contains(&key) {
                needed.push(key);
            }
        }
        needed.sort_by_key(|key| (*key != Key::SPACE, key.to_string().parse::<u8>().is_ok()));
        let wasd = ["w", "s", "a", "d"].map(|name| Key::named(name).unwrap_or(Key::ANY));
        let has_opposites = wasd.chunks(2).any(|pair| pair.iter().all(|key| needed.contains(key)));
        let directions = if has_opposites && !ARROWS.iter().any(|key| needed.contains(key)) { wasd } else { ARROWS };
        let others: Vec<_> = needed.iter().copied().filter(|key| !directions.contains(key)).collect();
        let second = if directions == ARROWS { wasd } else { ARROWS };
        Self { pads: [first_pad(directions, &others), steering(second)], touch: needed, directions, used }
    }

    pub fn of(project: &Project) -> Self {
        let (mut map, controls) = (Self::automatic(project), &project.controls);
        map.pads = [with_choices(map.pads[0], &controls.pad1), with_choices(map.pads[1], &controls.pad2)];
        for (name, is_shown) in &controls.touch {
            let Some(key) = Key::named(name) else { continue };
            if !is_shown {
                map.touch.retain(|shown| *shown != key);
            } else if !map.touch.contains(&key) {
                map.touch.push(key);
            }
        }
        map
    }
}

/// A key's name in the screen's language.
pub fn key_label(key: Key) -> String {
    let name = key.to_string();
    pounce_blocks::Menu::Key.option_label(&name, pounce_ui::language()).map_or(name, str::to_owned)
}
