//! The editor, in a user's verbs.

use egui::{Event, Key, Modifiers, PointerButton, Rect, pos2, vec2};
use pounce_player::App;

use crate::driver::{CANVAS, Driver, PALETTE, STAGE};

/// From a block's first word to that of the block below it.
const BELOW: egui::Vec2 = vec2(0.0, 33.0);

#[test]
fn a_child_builds_a_script_runs_it_undoes_saves_and_reopens() {
    let mut child = Driver::on_gallery();
    child.press("New project");
    child.fetch("Events", "when", pos2(450.0, 200.0));
    child.fetch("Control", "repeat", child.find("when", CANVAS) + BELOW);
    child.fetch("Motion", "move", child.find("repeat", CANVAS) + BELOW + vec2(10.0, 0.0));
    child.click(child.find("10", CANVAS));
    child.type_text("7");
    child.press("Go");
    child.wait(20);
    assert_eq!((child.scripts().as_str(), child.x()), ("when flag clicked; repeat (10); move (7) steps; end", 70.0));

    child.press("Undo");
    assert_eq!(child.scripts(), "when flag clicked; repeat (10); move (10) steps; end");
    child.press("Save");
    child.type_text("My game");
    child.press("Save");
    assert!(child.folder.path().join("My game.pounce").is_file());
    child.press("Gallery");
    child.press("Open a Pounce or Scratch file");
    child.press("My game.pounce");
    child.press("Open");
    child.press("Go");
    child.wait(20);
    assert_eq!((child.scripts().as_str(), child.x()), ("when flag clicked; repeat (10); move (10) steps; end", 170.0));
    child.wait(60);
    assert!(!child.wants_frames, "an idle editor draws nothing");
}

#[test]
fn a_preview_opens_the_stack_and_changes_nothing_until_the_drop() {
    let mut child = Driver::with("show\nhide");
    let (gap, start) = (child.find("hide", CANVAS), child.find("move", PALETTE));
    child.button(start, PointerButton::Primary, true);
    child.send(Event::PointerMoved(gap));
    assert!(child.find("hide", CANVAS).y > gap.y + 30.0);
    assert_eq!(child.scripts(), "show; hide");
    child.button(gap, PointerButton::Primary, false);
    assert_eq!(child.scripts(), "show; move (10) steps; hide");
}

#[test]
fn c_blocks_wrap_and_caps_push_the_tail_out() {
    let mut child = Driver::with("show\nhide\nstamp");
    child.fetch("Control", "forever", child.find("show", CANVAS) - BELOW);
    assert_eq!(child.scripts(), "forever; show; hide; stamp; end");
    child.fetch("Control", "stop", child.find("hide", CANVAS));
    assert_eq!(child.scripts(), "forever; show; stop [all v]; end | hide; stamp");
}

#[test]
fn a_block_takes_those_below_unless_ctrl_or_alt_is_held() {
    for (modifiers, expected) in [
        (Modifiers::NONE, "show | hide; stamp"),
        (Modifiers::COMMAND, "show; stamp | hide"),
        (Modifiers::ALT, "show; hide; stamp | hide; stamp"),
    ] {
        let mut child = Driver::with("show\nhide\nstamp");
        child.modifiers = modifiers;
        child.move_block("hide", "show", vec2(250.0, 200.0));
        assert_eq!(child.scripts(), expected);
    }
}

#[test]
fn a_reporter_pushes_out_another_and_the_typed_value_returns() {
    let mut child = Driver::with("move (42) steps\nwait until <>\n\n(timer)\n\n(answer)");
    let slot = child.find("42", CANVAS) + vec2(12.0, 0.0);
    child.drag(child.find("timer", CANVAS), slot);
    child.drag(child.find("answer", CANVAS), slot);
    assert_eq!(child.scripts(), "move (answer :: over [42]) steps; wait until <> | (timer)");
    child.move_block("answer", "wait until", vec2(70.0, 16.0));
    assert_eq!(child.scripts(), "move (42) steps; wait until <> | (timer) | (answer)");
}

#[test]
fn blocks_are_deleted_by_the_palette_and_the_delete_key_and_copied_by_a_sprite() {
    let mut child = Driver::with("show\nhide\nstamp\npen up");
    child.drag(child.find("stamp", CANVAS), child.find("Stage", Rect::EVERYTHING));
    child.drag(child.find("pen up", CANVAS), PALETTE.center());
    child.click(child.find("hide", CANVAS));
    child.key(Modifiers::NONE, Key::Delete);
    assert_eq!((child.scripts().as_str(), child.scripts_of(0).as_str()), ("show; stamp", "stamp; pen up"));
    (0..3).for_each(|_| child.key(Modifiers::COMMAND, Key::Z));
    assert_eq!((child.scripts().as_str(), child.scripts_of(0).as_str()), ("show; hide; stamp; pen up", ""));
}

#[test]
fn clicking_runs_and_stops_and_edits_apply_meanwhile() {
    let mut child = Driver::with("forever\nchange x by (1)\nend\n\n((6) * (7))");
    child.click(child.find("move", PALETTE));
    assert_eq!(child.x(), 10.0);
    child.click(child.find("*", CANVAS));
    assert!(child.sees("42"));
    child.click(child.find("forever", CANVAS));
    child.click(child.find("1", CANVAS));
    child.type_text("-3");
    let before = child.x();
    child.wait(10);
    assert!((child.x() - (before - 30.0)).abs() <= 3.0);
    child.click(child.find("forever", CANVAS));
    assert!(!child.editor.vm().is_running());
}

#[test]
fn menus_tab_and_renaming() {
    let mut child = Driver::with("go to x: (1) y: (2)\nchange [score v] by (score)\ngo to [random position v]");
    child.click(child.find("1", CANVAS));
    child.key(Modifiers::NONE, Key::Tab);
    child.type_text("9");
    child.click(child.find("random position", CANVAS));
    child.press("mouse-pointer");
    child.right_click(child.find("score", CANVAS));
    child.press("Rename variable");
    child.type_text("coins");
    child.press("OK");
    assert_eq!(child.scripts(), "go to x: (1) y: (9); change [coins v] by (coins); go to [mouse-pointer v]");
    child.right_click(child.find("coins", CANVAS));
    child.press("Delete variable");
    assert!(child.sees("It is used 2 times"));
    child.press("Delete");
    assert_eq!(child.scripts(), "go to x: (1) y: (9); go to [mouse-pointer v]");
}

#[test]
fn making_a_variable_and_a_block_with_an_input() {
    let mut child = Driver::with("");
    child.choose_category("Variables");
    child.press("Make a variable");
    child.type_text("lives");
    child.press("OK");
    child.find("lives", STAGE);
    child.choose_category("My Blocks");
    child.press("Make a block");
    child.type_text("hop");
    child.press("Number or text");
    child.type_text("height");
    child.press("OK");
    child.fetch("Motion", "move", child.find("define", CANVAS) + BELOW + vec2(0.0, 8.0));
    child.move_block("height", "10", vec2(12.0, 0.0));
    child.fetch("My Blocks", "hop", pos2(450.0, 500.0));
    child.drag(child.find("define", CANVAS), PALETTE.center());
    assert!(child.sees("still used once"));
    assert_eq!(child.scripts(), "define hop (height); move (height) steps | hop []");
}

#[test]
fn the_canvas_pans_and_zooms_about_the_pointer() {
    let mut child = Driver::with("show\nhide");
    let before = child.find("show", CANVAS);
    child.drag(pos2(700.0, 500.0), pos2(740.0, 560.0));
    let at = child.find("show", CANVAS);
    assert!(at.distance(before + vec2(40.0, 60.0)) < 1.0);
    child.send(Event::PointerMoved(at));
    child.send(Event::Zoom(2.0));
    assert!(child.find("show", CANVAS).distance(at) < 2.0 && child.find("hide", CANVAS).y > at.y + 60.0);
}

#[test]
fn sprites_are_dragged_on_the_stage_and_keys_and_answers_reach_them() {
    let mut child = Driver::with("when [space v] key pressed\nask [How far?] and wait\nchange x by (answer)");
    child.drag(STAGE.center(), STAGE.center() + vec2(50.0, 0.0));
    assert_eq!(child.editor.project().targets[1].x, 50.0);
    child.key(Modifiers::NONE, Key::Space);
    child.type_text("25");
    child.key(Modifiers::NONE, Key::Enter);
    assert_eq!(child.x(), 75.0);
}

#[test]
fn a_tap_within_one_frame_still_counts_as_pressed() {
    let mut child = Driver::with("every tick\nif <key [a v] pressed?> then\nchange x by (1)\nend");
    child.press("Go");
    child.frame(
        [true, false]
            .map(|pressed| Event::Key {
                key: Key::A,
                physical_key: None,
                pressed,
                repeat: false,
                modifiers: Modifiers::NONE,
            })
            .into(),
    );
    child.wait(5);
    assert_eq!(child.x(), 1.0);
}

#[test]
fn a_duplicate_follows_the_pointer_and_a_list_is_edited_on_the_stage() {
    let mut child = Driver::with("define hop\nshow");
    child.right_click(child.find("define", CANVAS));
    child.press("Duplicate");
    child.click(pos2(600.0, 500.0));
    assert_eq!(child.scripts(), "define hop; show | define hop copy; show");
    child.choose_category("Lists");
    child.press("Make a list");
    child.type_text("bag");
    child.press("OK");
    child.press("Add an item");
    child.type_text("rope");
    child.key(Modifiers::NONE, Key::Enter);
    assert_eq!(child.editor.vm().targets()[0].lists["bag"], [pounce_blocks::Literal::Text("rope".into())]);
}

#[test]
fn the_eyedropper_takes_a_color_from_the_stage() {
    let mut child = Driver::with("set pen color to [#123456]\npen down");
    child.click(child.find("set pen color to", CANVAS) + vec2(66.0, 0.0));
    child.press("Pick from the stage");
    child.click(STAGE.min + vec2(20.0, 20.0));
    assert_eq!(child.scripts(), "set pen color to [#ffffff]; pen down");
}

#[test]
fn sprites_come_from_sprite3_files_and_the_library_and_undo_away() {
    let mut child = Driver::with("");
    let json = br#"{"name": "Cub", "blocks": {"a": {"opcode": "data_changevariableby", "topLevel": true, "fields": {"VARIABLE": ["score", "x"]}, "inputs": {"VALUE": [1, [4, "2"]]}}}}"#;
    crate::files::zip(&child.folder.path().join("twin.sprite3"), &[("sprite.json", json)]);
    for button in ["Add a sprite from a picture or a .sprite3 file", "twin.sprite3", "Add", "Add sprite", "fox"] {
        child.press(button);
    }
    let names = |child: &Driver| child.editor.vm().targets().into_iter().map(|target| target.name).collect::<Vec<_>>();
    assert_eq!(names(&child), ["Stage", "Cub", "Cub2", "Fox"]);
    assert!(child.scripts_of(2) == "change [score v] by (2)" && child.editor.project().targets[2].variables.is_empty());
    (0..2).for_each(|_| child.press("Undo"));
    assert_eq!(names(&child), ["Stage", "Cub"]);
}

#[test]
fn a_painted_level_holds_up_a_body() {
    let mut child = Driver::with(
        "when flag clicked\nstart level [level 1 v]\nset hitbox to width: (20) height: (20)\nset physics [gravity v] to (1)\n\nevery tick\nmove and slide",
    );
    child.click(child.find("Levels", Rect::everything_above(90.0)));
    child.press("Add level");
    child.press("Go");
    child.wait(60);
    assert_eq!(child.editor.vm().targets()[1].y, -130.0);
    child.drag(pos2(276.0, 514.0), pos2(600.0, 514.0));
    assert_eq!(child.editor.vm().targets()[1].y, -90.0);
}

#[test]
fn closing_with_changes_asks_first_and_a_bad_file_loses_nothing() {
    let mut child = Driver::with("show");
    std::fs::write(child.folder.path().join("broken.pounce"), "PK, but no more").unwrap();
    child.key(Modifiers::COMMAND, Key::O);
    for button in ["broken.pounce", "Open", "Don't save"] {
        child.press(button);
    }
    assert!(child.sees("broken.pounce: the archive is damaged"));
    child.press("OK");
    child.editor.ask_to_close();
    child.wait(3);
    child.press("Cancel");
    assert!(!child.editor.is_finished() && child.scripts() == "show");
}

#[test]
fn the_gallery_plays_a_game_and_shows_its_inside() {
    let mut child = Driver::on_gallery();
    child.click(child.find("Play", Rect::everything_left_of(340.0)));
    assert!(child.editor.vm().is_running() && !child.sees("Motion"));
    child.press("See inside");
    assert!(child.editor.vm().is_running() && child.sees("set hitbox to width:"));
}
