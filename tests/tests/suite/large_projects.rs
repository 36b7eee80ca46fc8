//! Getting around a large project and editing it, in a user's verbs. Each change is undone too.

use egui::{Event, Key, Modifiers, Pos2, Rect, pos2, vec2};
use pounce_blocks::Opened;

use crate::driver::{CANVAS, Driver, PALETTE, RAIL};

const SPRITES: Rect = Rect::from_min_max(pos2(878.0, 540.0), pos2(1366.0, 768.0));
const SHELF: Rect = Rect::from_min_max(pos2(0.0, 90.0), pos2(150.0, 768.0));

const MANIFEST: &str = "format = 1
[stage]
variables = { score = 0 }
lists = { names = ['Ada'] }
[[sprite]]
name = 'Hero'
scripts = 'hero.blocks'
variables = { speed = 3 }
costumes = ['red.svg', 'blue.svg']
[[sprite]]
name = 'Bat'
scripts = 'bat.blocks'
variables = { speed = 9 }
[[sprite]]
name = 'Owl'";

const HERO: &str = "when flag clicked\nchange [score v] by (speed)\nhop\nbroadcast [go v]\n
define hop\nchange y by (10)\nswitch costume to [blue v]";
const BAT: &str = "when I receive [go v]\nmove (speed) steps\nif <(score) > (2)> then\nsay [Eek]\nend";

fn open(child: &mut Driver) {
    let art = |color: &str| {
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9" fill="{color}"/></svg>"#
        )
    };
    let files = [
        ("project.toml", MANIFEST),
        ("hero.blocks", HERO),
        ("bat.blocks", BAT),
        ("red.svg", &art("red")),
        ("blue.svg", &art("blue")),
    ];
    child.editor.show_opened(Opened { value: pounce_tests::project_of(&files), warnings: Vec::new() }, None);
    child.wait(3);
}

fn maker() -> Driver {
    let mut child = Driver::on_gallery();
    open(&mut child);
    child
}

fn menu_of(child: &mut Driver, words: &str, area: Rect, rows: &[&str]) {
    child.right_click(child.find(words, area));
    child.press_all(rows);
}

fn sprite_names(child: &Driver) -> Vec<&str> {
    child.editor.project().targets[1..].iter().map(|sprite| sprite.name.as_str()).collect()
}

fn costume_names(child: &Driver, target: usize) -> Vec<&str> {
    child.editor.project().targets[target].costumes.iter().map(|costume| costume.name.as_str()).collect()
}

fn place_of(child: &Driver, name: &str) -> Pos2 {
    child.find(name, Rect::EVERYTHING)
}

#[test]
fn dividers_folds_and_the_dark_theme_are_remembered() {
    let home = tempfile::tempdir().unwrap();
    let reopened = || {
        let mut child = Driver::keeping_data_in(Some(home.path()));
        open(&mut child);
        child
    };
    let mut child = reopened();
    for (divider, by) in [("Width of the stage", 100.0), ("Width of the palette", -60.0)] {
        let was = place_of(&child, divider);
        child.drag(was, was + vec2(by, 0.0));
        assert!((place_of(&reopened(), divider).x - was.x - by).abs() <= 1.0, "{divider}");
    }
    child.press_all(&["Fold the palette away", "Fold the stage away", "Dark theme"]);
    pounce_ui::set_dark(&egui::Context::default(), false);
    let mut child = reopened();
    assert!(place_of(&child, "Width of the stage").x - place_of(&child, "Width of the palette").x > 1090.0);
    assert!(pounce_ui::colors().background.r() < 40);
    child.press("Go");
    assert_eq!(pounce_tests::number(child.editor.vm(), "score"), 3.0);
    child.choose_category("Looks");
    assert!(child.sees("next costume"));
}

#[test]
fn no_block_is_clipped_in_the_narrowest_palette() {
    let mut child = Driver::with("");
    let divider = place_of(&child, "Width of the palette");
    child.drag(divider, pos2(200.0, divider.y));
    child.send(Event::PointerMoved(pos2(150.0, 400.0)));
    let mut seen = std::collections::BTreeSet::new();
    for _ in 0..40 {
        let (unit, phase) = (egui::MouseWheelUnit::Point, egui::TouchPhase::Move);
        child.send(Event::MouseWheel {
            unit,
            delta: vec2(0.0, -400.0),
            modifiers: Modifiers::NONE,
            phase,
            source: egui::MouseWheelSource::Wheel,
        });
        assert_eq!(child.cut_off, [""; 0]);
        seen.extend(child.shown().map(str::to_owned));
    }
    assert!(seen.contains("move and slide") && seen.contains("erase all"));
}

#[test]
fn sprites_go_into_folders_and_are_dragged_into_order() {
    let mut child = maker();
    child.undoably(|child| {
        menu_of(child, "Bat", SPRITES, &["Move to a new folder…"]);
        child.type_text("Enemies");
        child.press("OK");
    });
    child.undoably(|child| child.drag(child.find("Owl", SPRITES), child.find("Enemies (1)", SPRITES)));
    child.undoably(|child| child.drag(child.find("Owl", SPRITES), child.find("Bat", SPRITES)));
    assert_eq!(sprite_names(&child), ["Hero", "Owl", "Bat"]);
    child.press("Enemies (2)");
    assert!(!child.sees("Bat"));
    let saved =
        pounce_blocks::open_archive(pounce_blocks::to_archive(child.editor.project()).unwrap(), "").unwrap().value;
    assert_eq!(saved.targets[3].folder, "Enemies");
}

#[test]
fn costumes_are_dragged_into_order_and_onto_another_sprite() {
    let mut child = maker();
    child.open_tab("Costumes");
    child.undoably(|child| child.drag(child.find("red", SHELF), child.find("blue", SHELF)));
    assert_eq!(costume_names(&child, 1), ["blue", "red"]);
    child.undoably(|child| child.drag(child.find("blue", SHELF), child.find("Owl", SPRITES)));
    assert_eq!((costume_names(&child, 3).pop(), costume_names(&child, 1).len()), (Some("blue"), 2));
    menu_of(&mut child, "blue", SHELF, &["Move to a new folder…"]);
    child.type_text("Cold");
    child.press("OK");
    assert!(child.sees("Cold (1)") && costume_names(&child, 1) == ["blue", "red"]);
}

#[test]
fn variables_are_marked_and_their_values_are_listed_as_the_game_runs() {
    let mut child = maker();
    child.choose_category("Variables");
    let tops = ["For all sprites", "score", "For this sprite only", "speed"].map(|words| {
        child.boxes_of(words).filter(|at| PALETTE.contains(at.center())).map(|at| at.top()).fold(f32::MAX, f32::min)
    });
    assert!(tops.is_sorted() && tops[3] < f32::MAX);
    child.press_all(&["All values", "Go"]);
    let table = SPRITES.with_min_y(460.0);
    assert!(child.sees("length 1: Ada") && child.find("9", table).y > child.find("Bat", table).y);
    child.undoably(|child| {
        child.click(child.find("score", table));
        child.type_text("77");
        child.press("OK");
    });
    assert!(child.sees("77"));
}

#[test]
fn every_use_is_found_and_back_and_forward_retrace_the_way() {
    let mut child = maker();
    let finder = CANVAS.with_min_x(495.0);
    child.choose_category("Variables");
    menu_of(&mut child, "speed", PALETTE, &["Find every use"]);
    assert!(
        child.boxes_of("Hero").any(|at| finder.contains(at.center()))
            && !child.boxes_of("Bat").any(|at| finder.contains(at.center()))
    );
    child.key(Modifiers::NONE, Key::Escape);
    menu_of(&mut child, "broadcast", CANVAS, &["Find every use"]);
    child.click(child.find("Bat", finder));
    assert!(child.sees("Eek"));
    child.press("Back");
    assert!(child.sees("define") && !child.sees("Eek"));
    child.key(Modifiers::ALT, Key::ArrowRight);
    assert!(child.sees("Eek"));
}

#[test]
fn the_outline_leads_to_a_script_that_is_out_of_sight() {
    let mut child = Driver::with(&format!(
        "when flag clicked\n{}\nwhen I receive [far v]\nsay [Found]",
        "next costume\n".repeat(60)
    ));
    assert!(child.boxes_of("Found").count() == 0);
    child.press("Outline of scripts");
    child.type_text("far");
    child.key(Modifiers::NONE, Key::Enter);
    assert!(child.boxes_of("Found").count() == 1);
}

#[test]
fn all_warnings_are_listed_with_their_blocks() {
    let mut child =
        Driver::with("when flag clicked\nstart level [nowhere v]\nspawn [Nobody v] at x: (0) y: (0) direction: (0)");
    child.press("Go");
    let warnings: Vec<_> =
        child.editor.vm().warnings().iter().map(|warning| pounce_ui::explain(&warning.problem)).collect();
    child.press("Warnings: 2");
    assert!(warnings.iter().all(|warning| child.sees(warning)));
}

#[test]
fn typing_narrows_a_menu_and_enter_chooses() {
    let mut child = Driver::with("when [space v] key pressed");
    child.click(child.find("space", CANVAS));
    child.type_text("lef");
    assert!(child.sees("left arrow") && !child.sees("up arrow"));
    child.key(Modifiers::NONE, Key::Enter);
    assert_eq!(child.scripts(), "when [left arrow v] key pressed");
}

#[test]
fn a_block_is_switched_for_a_relative_and_keeps_its_inputs() {
    let mut child = Driver::with("say ((x position) + (2))\nif <mouse down?> then\nshow\nelse\nhide\nend");
    child.undoably(|child| {
        menu_of(child, "+", CANVAS, &["Switch for…"]);
        child.type_text("mod");
        child.key(Modifiers::NONE, Key::Enter);
    });
    assert!(child.scripts().starts_with("say ((x position) mod (2)); if"));
    // Each of its relatives would lose what is under `else`.
    child.right_click(child.find("if", CANVAS));
    assert!(child.sees("Turn off") && !child.sees("Switch for…"));
}

#[test]
fn every_relative_keeps_an_input_in_a_slot_of_its_own_kind() {
    for &op in pounce_blocks::Op::ALL {
        let mut block = pounce_blocks::Block::new(op);
        block.slots.iter_mut().enumerate().for_each(|(index, slot)| slot.text = format!("kept {index}"));
        for relative in block.relatives() {
            assert_eq!((relative.id, relative.shape().is_value()), (block.id, block.shape().is_value()));
            for (slot, kind) in relative.slots.iter().zip(relative.label().1) {
                let from = block.slots.iter().position(|old| old.text == slot.text);
                assert!(
                    from.is_none_or(|from| block.label().1[from].menu().is_some() == kind.menu().is_some()),
                    "{op:?}"
                );
            }
        }
    }
}

#[test]
fn a_block_that_is_turned_off_is_skipped_and_stays_so() {
    let mut child = Driver::with("when flag clicked\nset x to (5)\nrepeat (3)\nchange x by (100)\nend");
    child.undoably(|child| menu_of(child, "repeat", CANVAS, &["Turn off"]));
    child.press("Go");
    child.wait(20);
    assert_eq!(child.x(), 5.0);
    let saved =
        pounce_blocks::open_archive(pounce_blocks::to_archive(child.editor.project()).unwrap(), "").unwrap().value;
    assert!(saved.targets[1].scripts[0].blocks[2].is_off);
    menu_of(&mut child, "repeat", CANVAS, &["Turn on"]);
    child.press("Go");
    child.wait(20);
    assert!(child.x() > 200.0);
}

#[test]
fn several_scripts_are_chosen_moved_and_deleted_together() {
    let mut child = Driver::with("pen down\n\nnext costume\n\nreset timer");
    let places = |child: &Driver| ["pen down", "next costume", "reset timer"].map(|words| child.find(words, CANVAS));
    let was = places(&child);
    child.modifiers = Modifiers::SHIFT;
    child.drag(was[0] + vec2(200.0, -40.0), was[1]);
    child.modifiers = Modifiers::NONE;
    child.undoably(|child| child.drag(was[0], was[0] + vec2(150.0, 30.0)));
    let moved: Vec<_> = places(&child).into_iter().zip(was).map(|(now, was)| ((now - was) / 10.0).round()).collect();
    assert_eq!(moved, [vec2(15.0, 3.0), vec2(15.0, 3.0), vec2(0.0, 0.0)]);
    child.undoably(|child| child.key(Modifiers::NONE, Key::Delete));
    assert_eq!(child.scripts(), "reset timer");
    child.key(Modifiers::COMMAND, Key::A);
    child.drag(was[2], RAIL.center());
    assert_eq!(child.scripts(), "");
}

#[test]
fn a_blocks_comment_is_dragged_and_keeps_its_place_in_the_file() {
    let mut child = Driver::with("show\nnext costume // flap");
    let (comment, block) = (child.find("flap", CANVAS), child.find("next costume", CANVAS));
    child.undoably(|child| child.drag(comment, comment + vec2(54.0, 108.0)));
    assert!(child.find("flap", CANVAS).distance(comment + vec2(54.0, 108.0)) < 2.0);
    assert!(child.find("next costume", CANVAS).distance(block) < 1.0);
    let saved =
        pounce_blocks::open_archive(pounce_blocks::to_archive(child.editor.project()).unwrap(), "").unwrap().value;
    assert_eq!(saved.targets[1].scripts[0].blocks[1].comment.as_ref().unwrap().shift, [80, 160]);
}

#[test]
fn the_backpack_carries_things_to_another_project_with_what_they_need() {
    let home = tempfile::tempdir().unwrap();
    let mut child = Driver::keeping_data_in(Some(home.path()));
    open(&mut child);
    menu_of(&mut child, "change", CANVAS, &["Put in the backpack"]);
    menu_of(&mut child, "Bat", SPRITES, &["Put in the backpack"]);

    let mut child = Driver::keeping_data_in(Some(home.path()));
    child.press_all(&["New project", "Backpack"]);
    child.undoably(|child| child.click(child.find_part("change score").unwrap()));
    let cub = &child.editor.project().targets[1];
    assert!(
        child.scripts().contains("define hop")
            && cub.variables["speed"].to_string() == "3"
            && costume_names(&child, 1).contains(&"blue")
    );
    assert!(child.editor.project().stage().variables.contains_key("score"));
    child.press_all(&["Backpack", "Throw away \"Bat\"", "Put it back"]);
    child.undoably(|child| child.press("Bat"));
    assert!(child.scripts_of(2).contains("Eek"));
}

#[test]
fn a_sprite_and_a_costume_are_exported_and_come_back() {
    let mut child = maker();
    menu_of(&mut child, "Hero", SPRITES, &["Export…"]);
    child.save_as("plain");
    child.send(Event::Paste("every tick\nmove and slide".into()));
    menu_of(&mut child, "Hero", SPRITES, &["Export…"]);
    child.save_as("engine");
    for file in ["plain.sprite3", "engine.pounce"] {
        child.undoably(|child| child.press_all(&["Add a sprite from a picture or a .sprite3 file", file, "Add"]));
    }
    assert!(
        child.scripts_of(4).contains("define hop")
            && child.scripts_of(5) == child.scripts()
            && costume_names(&child, 4) == ["red", "blue"]
    );
    child.open_tab("Costumes");
    menu_of(&mut child, "blue", SHELF, &["Export…"]);
    child.save_as("sky");
    assert!(std::fs::read_to_string(child.folder.path().join("sky.svg")).unwrap().contains("blue"));
}

#[test]
fn a_list_is_imported_as_people_save_it_and_exported() {
    let mut child = maker();
    child.choose_category("Lists");
    let utf16: Vec<u8> = "\u{feff}007\r\n小明, Jr.\r\n".encode_utf16().flat_map(u16::to_le_bytes).collect();
    let files: [(&str, &[u8]); 4] = [
        ("unix.txt", "007\n小明, Jr.".as_bytes()),
        ("marked.txt", "\u{feff}007\r小明, Jr.\r".as_bytes()),
        ("wide.txt", &utf16),
        ("sheet.csv", "007\r\n\"小明, Jr.\"\r\n".as_bytes()),
    ];
    for (file, bytes) in files {
        std::fs::write(child.folder.path().join(file), bytes).unwrap();
        child.undoably(|child| {
            menu_of(child, "names", PALETTE.with_max_y(260.0).with_max_x(165.0), &["Import its items…", file, "Add"])
        });
        assert!(
            child.editor.vm().targets()[0].lists["names"].iter().map(ToString::to_string).eq(["007", "小明, Jr."]),
            "{file}"
        );
        child.key(Modifiers::COMMAND, Key::Z);
    }
    menu_of(&mut child, "names", PALETTE.with_max_y(260.0).with_max_x(165.0), &["Export its items…"]);
    child.save_as("out");
    assert_eq!(std::fs::read_to_string(child.folder.path().join("out.txt")).unwrap(), "Ada\n");
}
