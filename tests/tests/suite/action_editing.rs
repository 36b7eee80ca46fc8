//! The editor's tools for bigger games, in a user's verbs.

use egui::{Event, Key, Modifiers, Rect, pos2, vec2};
use pounce_blocks::TileKind;

use crate::driver::{CANVAS, Driver, PALETTE};
use crate::levels::{cell, level, mapper};

#[test]
fn a_beginners_palette_keeps_the_new_blocks_under_more() {
    let mut child = Driver::with("");
    child.choose_category("Events");
    assert!(!child.sees("message value"));
    child.click(child.find("More", PALETTE));
    child.wait(20);
    child.drag(child.find("message value", PALETTE), pos2(500.0, 300.0));
    assert_eq!(child.scripts(), "(message value)");
}

#[test]
fn a_block_that_is_shared_moves_to_the_stage_and_one_that_returns_fits_a_slot() {
    let mut child = Driver::with("");
    child.choose_category("My Blocks");
    child.press("Make a block");
    child.type_text("hop");
    child.click(child.find_part("Share with all sprites").unwrap());
    child.press("OK");
    assert_eq!(child.scripts_of(0), "define hop :: shared");

    let mut child = Driver::with("define seven\nreturn (7)\n\nwhen flag clicked\nmove (33) steps");
    child.fetch("My Blocks", "seven", child.find("33", CANVAS) + vec2(14.0, 0.0));
    child.press("Go");
    child.wait(5);
    assert_eq!(child.x(), 7.0, "{}", child.scripts());
}

#[test]
fn renaming_a_local_renames_its_uses() {
    let mut child = Driver::with("let [speed] be (3)\nmove (speed) steps");
    child.click(child.boxes_of("speed").min_by(|a, b| a.top().total_cmp(&b.top())).unwrap().center());
    child.click(child.find_part("Rename").unwrap());
    child.type_text("pace");
    child.key(Modifiers::NONE, Key::Enter);
    assert!(child.scripts().ends_with("move (pace) steps"), "{}", child.scripts());
}

#[test]
fn the_inspector_shows_the_log() {
    let mut child = Driver::with("when flag clicked\nlog (join [got] [ here])");
    child.press_all(&["Inspect", "Go", "Log"]);
    assert!(child.sees("got here"));
}

#[test]
fn a_tile_painted_over_a_sprite_keeps_it_and_a_layer_has_its_own_cells() {
    let mut child = mapper("when I spawn\nshow");
    child.press("New brush");
    child.click(child.find_part("Spawn ").unwrap());
    child.click(cell(4, 4));
    child.press_all(&["ground", "Passable"]);
    child.click(cell(4, 4));
    assert!(level(&child).spawn_at(4, 4).is_some() && level(&child).rows.at(4, 4) == Some('#'));
    child.press_all(&["Main layer", "New layer in front"]);
    child.click(cell(6, 2));
    let painted = level(&child);
    let layer = painted.layers.last().unwrap();
    assert_eq!((layer.front, layer.rows.at(6, 2), painted.rows.at(6, 2)), (true, Some('#'), Some('.')));
}

#[test]
fn cells_are_moved_copied_and_undone() {
    let mut child = mapper("");
    let row = |child: &Driver, row: usize| level(child).rows.lines().nth(row).unwrap()[..8].to_owned();
    child.press("Select and move");
    child.drag(cell(0, 8), cell(1, 8));
    child.drag(cell(0, 8), cell(3, 2));
    assert_eq!([row(&child, 2), row(&child, 8)], ["...##...", "..######"]);
    child.send(Event::Copy);
    child.send(Event::PointerMoved(cell(5, 4)));
    child.send(Event::Paste(child.clipboard.clone()));
    assert_eq!([row(&child, 2), row(&child, 4)], ["...##...", ".....##."]);
    child.press_all(&["Undo", "Undo"]);
    assert_eq!([row(&child, 2), row(&child, 8)], ["........", "########"]);
}

#[test]
fn a_level_grows_on_each_side_and_lends_its_brushes() {
    let mut child = mapper("");
    child.press_all(&["Add a column at the left", "Add a row at the bottom", "Add a row at the top"]);
    child.press("Add a column at the right");
    assert_eq!((level(&child).size(), level(&child).rows.at(2, 8)), ((26, 11), Some('S')));
    child.press_all(&["Add level", "New brush", "Grass with edges and slopes", "level 1", "grass"]);
    let first = child.editor.project().levels[0].clone();
    assert!(first.legend.values().any(|entry| entry.tile.as_deref() == Some("grass")) && !first.art.is_empty());
    assert!(level(&child).legend.values().any(|entry| entry.kind == Some(TileKind::SlopeUp)));
}

#[test]
fn one_door_gets_its_own_destination_and_the_rooms_map_leads_there() {
    let mut child = mapper("when I spawn\nshow");
    let mut project = child.editor.project().clone();
    project.target_mut(1).variables.insert("room".into(), pounce_blocks::Literal::Number(0.0));
    child.editor.show_opened(pounce_blocks::Opened { value: project, warnings: Vec::new() }, None);
    child.wait(3);
    child.open_tab("Levels");
    child.press_all(&["Add level", "New brush"]);
    child.click(child.find_part("Spawn ").unwrap());
    child.drag(cell(22, 7), cell(23, 7));
    child.press("Select and move");
    child.click(cell(23, 7));
    child.press_all(&["Pick a level or a marker", "level 1"]);
    let doors = level(&child);
    let room =
        |column| doors.legend[&doors.spawn_at(column, 7).unwrap().1].variables.get("room").map(|room| room.to_string());
    assert_eq!([room(22), room(23)], [None, Some("level 1".into())]);
    child.press("See how the levels join");
    child.click(child.find("level 1", Rect::everything_right_of(260.0)));
    child.press("Brush");
    child.click(cell(3, 3));
    assert_eq!(child.editor.project().levels[0].rows.at(3, 3).map(|symbol| symbol == '.'), Some(false));
}
