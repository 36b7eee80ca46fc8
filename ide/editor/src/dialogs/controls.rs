//! Which key each gamepad button presses, and which keys a touch screen has buttons for. Each change applies at once.

use egui::Ui;
use pounce_blocks::{Controls, Menu, PadButton};
use pounce_player::{ControlMap, key_label};
use pounce_ui::{self as ui, Icon, Look, msg};
use pounce_vm::Key;

use super::parts::{Button, Step, buttons};
use crate::desk::Desk;

fn button_label(button: PadButton) -> String {
    match button {
        PadButton::Up => msg::PAD_UP.text(),
        PadButton::Down => msg::PAD_DOWN.text(),
        PadButton::Left => msg::PAD_LEFT.text(),
        PadButton::Right => msg::PAD_RIGHT.text(),
        PadButton::Select => msg::PAD_SELECT.text(),
        PadButton::Start => msg::PAD_START.text(),
        PadButton::A | PadButton::B | PadButton::X | PadButton::Y | PadButton::L | PadButton::R => {
            format!("{button:?}")
        }
    }
}

fn label_of(key: Option<Key>) -> String {
    key.map_or_else(|| msg::NO_KEY.text(), key_label)
}

/// The keys that the scripts use come first.
fn keys_to_offer(map: &ControlMap) -> Vec<Key> {
    let in_menu = Menu::Key.options().filter_map(|(name, _)| Key::named(name));
    map.used.iter().copied().chain(in_menu.filter(|key| *key != Key::ANY && !map.used.contains(key))).collect()
}

/// Returns the key that was chosen, which may be none.
fn choose_key(ui: &mut Ui, now: Option<Key>, map: &ControlMap) -> Option<Option<Key>> {
    let mut chosen = None;
    let look = if now.is_some() { Look::Outline } else { Look::Bare(ui::colors().faint_ink) };
    ui::menu(&ui::button(ui, None, label_of(now), look), 160.0, |ui| {
        for key in [None].into_iter().chain(keys_to_offer(map).into_iter().map(Some)) {
            if ui::name_row(ui, None, &label_of(key), key == now).clicked() {
                chosen = Some(key);
            }
        }
    });
    chosen
}

fn pad(ui: &mut Ui, player: usize, map: &ControlMap, controls: &mut Controls, held: &[PadButton]) {
    let choices = if player == 0 { &mut controls.pad1 } else { &mut controls.pad2 };
    egui::Grid::new("pad").min_col_width(44.0).show(ui, |ui| {
        for row in 0..4 {
            for button in [row, row + 4, row + 8].map(|index| PadButton::ALL[index]) {
                // A button that is held lights up, so that it can be found.
                let ink = if held.contains(&button) { ui::GO } else { ui::colors().ink };
                ui.label(egui::RichText::new(button_label(button)).font(ui::bold(13.0)).color(ink));
                if let Some(key) = choose_key(ui, map.pads[player][button as usize], map) {
                    choices.insert(button, key.map(|key| key.to_string()).unwrap_or_default());
                }
            }
            ui.end_row();
        }
    });
}

fn touch(ui: &mut Ui, map: &ControlMap, controls: &mut Controls) {
    let is_listed = |key: &Key| map.used.contains(key) || map.touch.contains(key);
    let (listed, others) = keys_to_offer(map).into_iter().partition::<Vec<_>, _>(is_listed);
    let added = map.touch.iter().filter(|key| !listed.contains(key));
    ui.horizontal_wrapped(|ui| {
        for key in listed.iter().chain(added) {
            let mut is_shown = map.touch.contains(key);
            if ui.checkbox(&mut is_shown, key_label(*key)).changed() {
                controls.touch.insert(key.to_string(), is_shown);
            }
        }
        ui::menu(&ui::button(ui, Some(Icon::Plus), msg::ADD_A_KEY, Look::Outline), 160.0, |ui| {
            for key in others {
                if ui::name_row(ui, None, &key_label(key), false).clicked() {
                    controls.touch.insert(key.to_string(), true);
                }
            }
        });
    });
}

/// `player` is the one whose pad is shown.
pub(super) fn show(ui: &mut Ui, desk: &mut Desk, player: &mut usize) -> Step {
    let (map, mut controls) = (desk.session.controls(), desk.project().controls.clone());
    ui.set_width(540.0);
    ui::heading(ui, msg::CONTROLS_TITLE);
    ui::note(ui, msg::CONTROLS_NOTE);
    ui.horizontal(|ui| {
        for (index, name) in [msg::PLAYER_ONE, msg::PLAYER_TWO].into_iter().enumerate() {
            if ui::button(ui, Some(Icon::Gamepad), name, Look::toggle(*player == index, ui::ACCENT)).clicked() {
                *player = index;
            }
        }
    });
    let held = desk.host().gamepads().into_iter().nth(*player).unwrap_or_default().pressed;
    pad(ui, *player, map, &mut controls, &held);
    ui.add_space(6.0);
    ui::caption(ui, msg::TOUCH_BUTTONS);
    touch(ui, map, &mut controls);
    let others = if controls == Controls::default() { &[][..] } else { &[msg::CONTROLS_AUTOMATIC] };
    let pressed = buttons(ui, msg::DONE, Look::PRIMARY, true, others);
    if let Some(Button::Other(_)) = pressed {
        controls = Controls::default();
    }
    if controls != desk.project().controls {
        desk.edit(|project| project.controls = controls);
    }
    if pressed == Some(Button::Main) { Step::Close } else { Step::Stay }
}
