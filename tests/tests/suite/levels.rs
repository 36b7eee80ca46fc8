//! The Levels tab, in a user's verbs, and Tiled maps.

use egui::{Event, Pos2, pos2};
use pounce_blocks::{Level, TileKind};

use crate::driver::Driver;

/// A cell of a new level, from its top left.
pub fn cell(column: u8, row: u8) -> Pos2 {
    pos2(264.0 + 24.0 * f32::from(column) + 12.0, 334.0 + 24.0 * f32::from(row) + 12.0)
}

pub fn mapper(scripts: &str) -> Driver {
    let mut child = Driver::with(scripts);
    child.open_tab("Levels");
    child.press("Add level");
    child
}

pub fn level(child: &Driver) -> Level {
    Level::clone(child.editor.project().levels.last().unwrap())
}

fn solid(child: &Driver) -> usize {
    level(child).rows.matches('#').count()
}

#[test]
fn a_click_toggles_and_each_tool_paints_its_own_way() {
    let mut child = mapper("");
    for wanted in [25, 24] {
        child.click(cell(3, 3));
        assert_eq!(solid(&child), wanted);
    }
    child.drag(cell(0, 2), cell(23, 2));
    assert_eq!(solid(&child), 48);
    child.press("Fill");
    child.click(cell(5, 0));
    assert_eq!(solid(&child), 96);
    child.press("Rectangle");
    child.drag(cell(12, 6), cell(10, 5));
    child.press("Eraser");
    child.drag(cell(0, 8), cell(3, 8));
    assert_eq!(solid(&child), 96 + 6 - 4);
    (0..4).for_each(|_| child.press("Undo"));
    assert_eq!(solid(&child), 24);
}

#[test]
fn play_from_here_starts_that_level_with_the_player_in_that_cell() {
    let mut child =
        mapper("when flag clicked\nstart level [level 1 v]\n\nwhen level [any v] starts\ngo to marker [start v]");
    child.press_all(&["Duplicate", "Play from here"]);
    child.click(cell(10, 2));
    let vm = child.editor.vm();
    assert_eq!((&*vm.world().level().unwrap().name, vm.targets()[1].x, vm.targets()[1].y), ("level 2", 180.0, 80.0));
    child.press("Move up");
    assert_eq!(level(&child).name, "level 1");
}

#[test]
fn a_level_goes_out_as_an_array_or_a_list_and_comes_back() {
    let mut child = mapper("");
    child.press_all(&[
        "Copy and paste this level",
        "Copy into a list",
        "Copy and paste this level",
        "Copy as an array",
    ]);
    assert!(
        child.clipboard.starts_with("level_1 = [\n  [0, 0,")
            && child.editor.project().stage().lists["level 1"].len() == 24 * 9
    );
    let first = level(&child);
    child.send(Event::Paste(child.clipboard.clone()));
    child.press("Add as a new level");
    assert_eq!((level(&child).name, level(&child).rows), ("level_1".into(), first.rows));
    child.send(Event::Paste("［［０，１］，［1， 9］］".into()));
    child.press("Replace this level");
    assert_eq!(level(&child).numbers(), [[0, 1], [1, 9]]);
}

#[test]
fn a_tiled_map_is_imported_and_what_was_left_out_is_said() {
    let tiles = pounce_engine::Art::new(&br#"<svg width="8" height="4"><rect width="2" height="4" fill="red"/><rect x="4" width="4" height="4" fill="blue"/></svg>"#[..].into());
    let xml = r#"<map orientation="orthogonal" width="3" height="2" tilewidth="4" tileheight="4">
        <tileset firstgid="1" tilewidth="4" tileheight="4"><image source="tiles.png"/><tile id="1"><properties><property name="collides" value="true"/></properties></tile></tileset>
        <layer width="3" height="2"><data encoding="csv">2147483649,0,0,2,2,2</data></layer><imagelayer name="sky"/>
        <objectgroup><object name="start" x="5" y="1"/></objectgroup></map>"#;
    let json = r#"{"orientation": "orthogonal", "width": 3, "height": 2, "tilewidth": 4, "tileheight": 4,
        "tilesets": [{"firstgid": 1, "tilewidth": 4, "tileheight": 4, "image": "tiles.png", "tiles": [{"id": 1, "properties": [{"name": "collides", "value": true}]}]}],
        "layers": [{"type": "tilelayer", "width": 3, "height": 2, "encoding": "base64", "data": "AQAAgAAAAAAAAAAAAgAAAAIAAAACAAAA"}, {"type": "imagelayer", "name": "sky"},
        {"type": "objectgroup", "objects": [{"name": "start", "x": 5, "y": 1}]}]}"#;
    let mut child = mapper("");
    std::fs::write(child.folder.path().join("tiles.png"), tiles.render(8, 4).encode_png().unwrap()).unwrap();
    for (file, text) in [("a.tmx", xml), ("b.tmj", json), ("c.tmx", &xml.replace("orthogonal", "isometric"))] {
        std::fs::write(child.folder.path().join(file), text).unwrap();
        child.press_all(&["Import a Tiled map", file, "Add"]);
        assert!(child.sees(if file == "c.tmx" {
            "only orthogonal maps"
        } else {
            "the image layer \"sky\" was left out"
        }));
        child.press("OK");
        let level = level(&child);
        assert_eq!(
            (&*level.rows, level.legend[&'a'].kind, level.legend[&'b'].kind),
            ("ac.\nbbb\n", Some(TileKind::Passable), Some(TileKind::Solid))
        );
        let flipped = pounce_engine::Art::new(&level.art[0].bytes).render(4, 4);
        assert!(level.legend[&'c'].marker.as_deref() == Some("start") && flipped.pixel(3, 0).unwrap().red() == 255);
    }
}

#[test]
fn full_width_rows_read_as_plain_ones() {
    let level = "rows = '＃．。＃墙'\n[legend]\n'#' = { tile = 'a' }\n'墙' = { tile = 'b' }";
    let files = [("project.toml", "format = 1\n[[level]]\nname = 'l'\nfile = 'l.toml'"), ("l.toml", level)];
    assert_eq!(pounce_tests::project_of(&files).levels[0].numbers(), [[1, 0, 0, 1, 2]]);
}

#[test]
fn a_copy_takes_the_next_number_in_either_language() {
    for (name, next) in [("level 1", "level 2"), ("第1关", "第2关"), ("第 1 关", "第 2 关"), ("草地", "草地2")]
    {
        assert_eq!(pounce_blocks::unused_name(name, |other| other == name), next);
    }
}
