//! Gamepads and touch buttons press a game's keys.

use egui::{Event, Pos2, Rect, TouchDeviceId, TouchId, TouchPhase, vec2};
use pounce_blocks::PadButton;
use pounce_player::Gamepad;
use pounce_tests::{number, play, project, project_of};

use crate::driver::Driver;
use crate::player::{Window, space};

/// Scripts that keep a variable named for each key at 1 while it is down.
fn watching(keys: &[&str]) -> String {
    let lines = keys.iter().map(|key| format!("\nset [{key} v] to (<key ({key} v) pressed?> + (0))"));
    format!("every tick{}", lines.collect::<String>())
}

fn held<'a>(window: &Window, keys: &[&'a str]) -> Vec<&'a str> {
    keys.iter().copied().filter(|key| window.number(key) == 1.0).collect()
}

fn pad(pressed: &[PadButton]) -> Gamepad {
    Gamepad { pressed: pressed.to_vec(), ..Gamepad::default() }
}

fn hold(window: &mut Window, pads: &[Gamepad]) {
    window.host.set_gamepads(pads);
    window.show(Vec::new());
}

fn touch(finger: u64, phase: TouchPhase, pos: Pos2) -> Event {
    Event::Touch { device_id: TouchDeviceId(0), id: TouchId(finger), phase, pos, force: None }
}

fn show_buttons(window: &mut Window) {
    window.show(vec![touch(9, TouchPhase::Start, Pos2::ZERO), touch(9, TouchPhase::End, Pos2::ZERO)]);
}

#[test]
fn a_pad_presses_the_keys_that_the_scripts_use_and_a_second_is_player_twos() {
    let keys = ["left arrow", "right arrow", "z", "space", "enter", "w"];
    let mut window = Window::new(&watching(&keys));
    hold(&mut window, &[pad(&[PadButton::Left, PadButton::A])]);
    assert_eq!(held(&window, &keys), ["left arrow", "space"]);
    hold(&mut window, &[Gamepad { stick: [0.9, 0.0], ..pad(&[PadButton::B, PadButton::Start]) }]);
    assert_eq!(held(&window, &keys), ["right arrow", "z", "enter"]);
    hold(&mut window, &[pad(&[]), pad(&[PadButton::Up])]);
    assert_eq!(held(&window, &keys), ["w"]);
    hold(&mut window, &[]);
    assert!(held(&window, &keys).is_empty());
}

#[test]
fn the_stick_comes_from_a_pad_the_arrows_or_an_input_file() {
    let scripts = "every tick\nset [x v] to (stick [x v])\nset [y v] to (stick [y v])";
    let mut window = Window::new(scripts);
    hold(&mut window, &[Gamepad { stick: [-0.6, 0.1], pressed: Vec::new() }]);
    assert_eq!([window.number("x"), window.number("y")], [-0.5, 0.0]);
    for (input, wanted) in [("1 down up arrow", [0.0, 1.0]), ("1 stick 0.25 -1", [0.25, -1.0])] {
        let vm = play(&project(scripts), input, 3).0;
        assert_eq!([number(&vm, "x"), number(&vm, "y")], wanted);
    }
}

#[test]
fn the_keys_that_scratch_lacks_can_be_asked_for() {
    for key in ["shift", "control", "escape", "enter", "tab", "backspace"] {
        let vm = play(&project(&watching(&[key, &key[..1]])), &format!("1 down {key}"), 3).0;
        assert_eq!([number(&vm, key), number(&vm, &key[..1])], [1.0, 0.0], "{key}");
    }
}

#[test]
fn fingers_press_several_buttons_at_once_upright_or_sideways() {
    let keys = ["left arrow", "right arrow", "space", "x"];
    for size in [vec2(360.0, 740.0), vec2(740.0, 360.0)] {
        let mut window = Window::new(&watching(&keys));
        window.size = size;
        assert!(window.buttons.is_empty());
        show_buttons(&mut window);
        let buttons = window.buttons.clone();
        let at = |key: &str| buttons.iter().find(|button| button.key.to_string() == key).unwrap().rect.center();
        assert_eq!(buttons.len(), keys.len());
        for button in &buttons {
            assert!(Rect::from_min_size(Pos2::ZERO, size).contains_rect(button.rect) && button.rect.width() >= 44.0);
            assert_eq!(buttons.iter().filter(|other| other.rect.intersects(button.rect)).count(), 1);
        }
        window.show(vec![touch(1, TouchPhase::Start, at("left arrow")), touch(2, TouchPhase::Start, at("space"))]);
        assert_eq!(held(&window, &keys), ["left arrow", "space"]);
        window.show(vec![touch(1, TouchPhase::Move, at("right arrow")), touch(2, TouchPhase::End, at("space"))]);
        assert_eq!(held(&window, &keys), ["right arrow"]);
        window.show(vec![space(true), space(false)]);
        assert!(window.buttons.is_empty() && held(&window, &keys).is_empty());
    }
}

#[test]
fn a_projects_own_controls_are_used_and_saved() {
    let keys = ["space", "x"];
    let manifest = "format = 1\n[controls]\npad1 = { a = 'x', b = '' }\ntouch = { space = false }
        [[sprite]]\nname = 'Cub'\nscripts = 'cub.blocks'";
    let game = project_of(&[("project.toml", manifest), ("cub.blocks", &watching(&keys))]);
    let mut window = Window::playing(&game);
    hold(&mut window, &[pad(&[PadButton::A])]);
    assert_eq!(held(&window, &keys), ["x"]);
    hold(&mut window, &[pad(&[PadButton::B])]);
    assert!(held(&window, &keys).is_empty());
    show_buttons(&mut window);
    assert_eq!(window.buttons.iter().map(|button| button.key.to_string()).collect::<Vec<_>>(), ["x"]);
    let saved = pounce_blocks::open_archive(pounce_blocks::to_archive(&game).unwrap(), "").unwrap();
    assert_eq!(saved.value.controls, game.controls);
}

#[test]
fn settings_changes_a_buttons_key_and_undo_takes_it_back() {
    let mut child = Driver::with(&watching(&["space"]));
    child.press_all(&["Settings", "Gamepad and touch…", "Player 2", "w", "space", "Done"]);
    assert_eq!(child.editor.project().controls.pad2[&PadButton::Up], "space");
    child.press("Undo");
    assert!(child.editor.project().controls.pad2.is_empty());
}
