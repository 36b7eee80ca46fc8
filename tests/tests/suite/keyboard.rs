//! Scripts without a pointer, names for screen readers, input methods, and text and pictures in and out.

use egui::{Event, ImeEvent, Key, Modifiers};

use crate::driver::{CANVAS, Driver};

/// Types words, and presses the keys that are named after a `!`.
fn keys(child: &mut Driver, script: &[&str]) {
    for step in script {
        match step.strip_prefix('!') {
            Some(name) => child.key(Modifiers::NONE, Key::from_name(name).unwrap()),
            None => child.type_text(step),
        }
    }
}

#[test]
fn a_script_is_built_with_the_keys_alone() {
    let mut child = Driver::with("");
    child.key(Modifiers::COMMAND, Key::Space);
    keys(
        &mut child,
        &["when flag", "!Enter", "repeat 3", "!Enter", "move", "!Enter", "!Right", "7", "!Enter", "if then", "!Enter"],
    );
    keys(
        &mut child,
        &[
            "!Right",
            "key pressed",
            "!Enter",
            "!Right",
            "!Enter",
            "!Down",
            "!Enter",
            "hide",
            "!Enter",
            "!Down",
            "!Down",
            "say [done]",
            "!Enter",
        ],
    );
    assert_eq!(
        child.scripts(),
        "when flag clicked; repeat (3); move (7) steps; if <key [up arrow v] pressed?> then; hide; end; end; say [done]"
    );
    assert!(child.sees("if (key up arrow pressed?) then") && child.sees("when green flag clicked"));
    keys(&mut child, &["!Up"]);
    assert!(child.sees("End of repeat 3"));
    child.key(Modifiers::COMMAND, Key::Enter);
    child.wait(10);
    assert_eq!(child.x(), 21.0);
}

#[test]
fn a_block_is_typed_with_its_inputs_and_no_brackets() {
    let english = [
        ("say You win!", "say [You win!]"),
        ("say Hi for 3 seconds", "say [Hi] for (3) seconds"),
        ("set y velocity to -2.5", "set [y v] velocity to (-2.5)"),
        ("set x to 5", "set x to (5)"),
        ("if key right arrow pressed", "if <key [right arrow v] pressed?> then; end"),
        ("if on ground then", "if <on ground?> then; end"),
        ("when up arrow key", "when [up arrow v] key pressed"),
    ];
    let chinese = [
        ("移动５步", "move (5) steps"),
        ("说你赢了", "say [你赢了]"),
        ("如果按下右箭头", "if <key [right arrow v] pressed?> then; end"),
    ];
    for (typed, script) in english.into_iter().chain(chinese) {
        let mut child = Driver::with("");
        if !typed.is_ascii() {
            child.press("简体中文");
        }
        child.key(Modifiers::COMMAND, Key::K);
        keys(&mut child, &[typed, "!Enter"]);
        assert_eq!(child.scripts(), script);
    }
}

#[test]
fn a_letter_in_the_frame_after_enter_starts_the_next_block_and_a_condition_fills_the_gap() {
    let mut child = Driver::with("");
    child.key(Modifiers::COMMAND, Key::K);
    child.type_text("if");
    child.frame(vec![Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed: true,
        repeat: false,
        modifiers: Modifiers::NONE,
    }]);
    child.frame(vec![Event::Text("m".into())]);
    keys(&mut child, &["ouse down"]);
    assert!(child.sees("mouse down") && !child.shown().any(|words| words == "ouse down"));
    child.frame(vec![Event::Key {
        key: Key::Enter,
        physical_key: None,
        pressed: false,
        repeat: false,
        modifiers: Modifiers::NONE,
    }]);
    keys(&mut child, &["!Enter", "qqq"]);
    assert_eq!(child.scripts(), "if <mouse down?> then; end");
    assert!(child.sees("No block has these words."));
}

#[test]
fn find_goes_to_a_block_in_another_sprite() {
    let mut child = Driver::with("say [needle]");
    child.press("Stage");
    child.key(Modifiers::COMMAND, Key::F);
    keys(&mut child, &["NEED", "!Enter", "!Delete"]);
    assert_eq!(child.scripts(), "");
}

#[test]
fn an_input_method_works_twice_in_a_row_and_is_off_for_the_stage() {
    let mut child = Driver::with("say [old]");
    assert!(!child.takes_text);
    child.click(child.find("old", CANVAS));
    for (spelling, word) in [("ni hao", "你好"), ("shi jie", "世界")] {
        assert!(child.takes_text);
        for text in [&spelling[..2], spelling, ""] {
            child.send(Event::Ime(ImeEvent::Preedit { text: text.into(), active_range_chars: None }));
        }
        child.send(Event::Ime(ImeEvent::Commit(word.into())));
    }
    child.key(Modifiers::NONE, Key::Enter);
    assert!(child.scripts() == "say [你好世界]" && !child.takes_text);
}

#[test]
fn a_script_saves_as_svg_and_png() {
    let mut child = Driver::with("when flag clicked\nsay [a < b & c]");
    let sizes =
        [("Save as an SVG picture…", "Cub.svg"), ("Save as a PNG picture…", "Cub.png")].map(|(command, file)| {
            child.right_click(child.find("say", CANVAS));
            child.press_all(&[command, "Save"]);
            let art = pounce_engine::Art::new(&std::fs::read(child.folder.path().join(file)).unwrap().into());
            assert!(art.problem().is_none() && art.render(40, 40).pixel(10, 30).unwrap().alpha() > 0);
            art.size()
        });
    assert_eq!(sizes[0] * 2.0, sizes[1]);
}

#[test]
fn an_input_method_starts_the_next_block_from_the_canvas() {
    let mut child = Driver::with("");
    child.press("简体中文");
    child.key(Modifiers::COMMAND, Key::K);
    for (spelling, words) in [("", "显示"), ("", "隐藏"), ("xia", "下一个造型")] {
        assert!(child.takes_text);
        child.send(Event::Ime(ImeEvent::Preedit { text: spelling.into(), active_range_chars: None }));
        child.send(Event::Ime(ImeEvent::Commit(words.into())));
        child.key(Modifiers::NONE, Key::Enter);
    }
    assert_eq!(child.scripts(), "show; hide; next costume");
    child.key(Modifiers::COMMAND, Key::Enter);
    assert!(!child.takes_text);
}
