//! Small things that a maker runs into, in a user's verbs.

use egui::{Event, Key, Modifiers, vec2};

use crate::driver::{Driver, STAGE};

fn variable(child: &Driver, name: &str) -> String {
    child.editor.vm().targets()[0].variables[name].to_string()
}

#[test]
fn inspect_opens_from_any_tab() {
    let mut child = Driver::with("");
    child.open_tab("Levels");
    assert!(!child.sees("Messages"));
    child.press("Inspect");
    assert!(child.sees("Messages"));
}

#[test]
fn a_typed_comparison_that_has_no_block_is_built_from_its_opposite() {
    for (typed, built) in [
        ("1 >= 2", "<not <(1) < (2)>>"),
        ("1 ≤ 2", "<not <(1) > (2)>>"),
        ("1 != 2", "<not <(1) = (2)>>"),
        ("if 1 >= 2", "if <not <(1) < (2)>> then; end"),
        ("1 == 2", ""),
    ] {
        let mut child = Driver::with("");
        child.key(Modifiers::COMMAND, Key::K);
        child.type_text(typed);
        child.key(Modifiers::NONE, Key::Enter);
        assert_eq!(child.scripts(), built);
    }
}

#[test]
fn a_new_brush_scrolls_into_view() {
    let mut child = Driver::with("");
    child.open_tab("Levels");
    child.press("Add level");
    for _ in 0..12 {
        child.press_all(&["New brush", "Marker"]);
        child.wait(30);
    }
    let [top, bottom] = ["Paint with", "New brush"].map(|words| child.find(words, egui::Rect::EVERYTHING).y);
    assert!(child.boxes_of("marker12").any(|brush| brush.top() > top && brush.bottom() < bottom));
}

#[test]
fn the_largest_actor_limit_fits_its_field() {
    let mut child = Driver::with("");
    child.press("Settings");
    assert!(child.sees("100000") && !child.cut_off.contains(&"100000".to_owned()));
}

#[test]
fn a_key_is_the_character_that_it_types_until_its_place_is_let_go() {
    let test = |name: &str| format!("set [{name} v] to <key (join [{name}] []) pressed?>\n");
    let mut child =
        Driver::with(&format!("when flag clicked\nforever\n{}end", ["@", "2", "ц", "w"].map(test).concat()));
    child.key(Modifiers::COMMAND, Key::Enter);
    let event = |key: Key, pressed: bool| Event::Key {
        key,
        physical_key: Some(key),
        pressed,
        repeat: false,
        modifiers: Modifiers::NONE,
    };
    let held = |child: &Driver| {
        ["@", "2", "ц", "w"].into_iter().filter(|name| variable(child, name) == "true").collect::<String>()
    };
    for (key, typed, wanted) in [(Key::Num2, "@", "@"), (Key::Num2, "2", "2"), (Key::W, "ц", "цw")] {
        child.frame(vec![event(key, true), Event::Text(typed.into())]);
        child.wait(3);
        assert_eq!(held(&child), wanted);
        child.send(event(key, false));
        assert_eq!(held(&child), "");
    }
}

#[test]
fn the_wheel_over_the_stage_starts_the_arrows_hats() {
    let mut child = Driver::with(
        "when [up arrow v] key pressed\nchange [n v] by (10)\n\nwhen [down arrow v] key pressed\nchange [n v] by (1)",
    );
    child.send(Event::PointerMoved(STAGE.center()));
    for away in [1.0, 1.0, -1.0] {
        let (unit, phase) = (egui::MouseWheelUnit::Line, egui::TouchPhase::Move);
        child.send(Event::MouseWheel {
            unit,
            delta: vec2(0.0, away),
            phase,
            source: egui::MouseWheelSource::Wheel,
            modifiers: Modifiers::NONE,
        });
    }
    assert_eq!(variable(&child, "n"), "21");
}
