//! Tiled maps become the level that Tiled shows.

use std::path::Path;

use pounce_blocks::{Level, TileKind};
use pounce_engine::Art;
use pounce_tests::bitmap;

const GREEN: [u8; 3] = [0, 255, 0];
const RED: [u8; 3] = [255, 0, 0];
const COLLIDES: &str = r#"<properties><property name="collides" type="bool" value="true"/></properties>"#;

/// Tile 1 is green. Tile 2 is red, and two cells tall. Tile 3 is green, and is lava.
fn map(tileset_attributes: &str, tile_2: &str, layers: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="3" height="3" tilewidth="4" tileheight="4">
        <tileset firstgid="1" tilewidth="4" tileheight="8" {tileset_attributes}><tile id="0"><image source="grass.png"/></tile>
        <tile id="1"><image source="tree.png"/>{tile_2}</tile><tile id="2" type="lava"><image source="grass.png"/></tile></tileset>{layers}</map>"#
    )
}

fn layer(attributes: &str, cells: &str) -> String {
    let data: Vec<_> = cells.split_whitespace().flat_map(|row| row.chars().map(String::from)).collect();
    format!(r#"<layer width="3" height="3" {attributes}><data encoding="csv">{}</data></layer>"#, data.join(","))
}

fn write(folder: &Path, map: &str) {
    let template = r#"<template><object name="start" width="12" height="4"/></template>"#;
    let files = [
        ("grass.png", bitmap(4, 4, GREEN, "png")),
        ("tree.png", bitmap(4, 8, RED, "png")),
        ("start.tx", template.into()),
        ("map.tmx", map.into()),
    ];
    files.iter().for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
}

fn import(map: &str) -> Level {
    let folder = tempfile::tempdir().unwrap();
    write(folder.path(), map);
    Level::clone(&pounce_tests::open(&folder.path().join("map.tmx")).unwrap().value.levels[0])
}

/// A word for each row, and for each cell the letter that `show` gives its frontmost entry, or a dot.
fn chart(level: &Level, show: impl Fn(&pounce_blocks::Legend) -> Option<char>) -> String {
    let side = |front: bool| level.layers.iter().filter(move |layer| layer.front == front).map(|layer| &layer.rows);
    let mut cells = [['.'; 3]; 3];
    for grid in side(false).chain([&level.rows]).chain(side(true)) {
        for (column, row, entry) in level.cells(grid) {
            cells[2 - row][column] = show(&level.legend[entry]).unwrap_or(cells[2 - row][column]);
        }
    }
    cells.map(String::from_iter).join(" ")
}

fn solids(level: &Level) -> String {
    chart(level, |entry| (entry.kind == Some(TileKind::Solid)).then_some('#'))
}

fn colors(level: &Level) -> String {
    chart(level, |entry| {
        let art = level.art.iter().find(|art| Some(&art.file) == entry.costume.as_ref())?;
        let pixel = Art::new(&art.bytes).render(4, 4).pixel(2, 2)?;
        [(GREEN, 'g'), (RED, 'r')]
            .iter()
            .find(|(color, _)| *color == [pixel.red(), pixel.green(), pixel.blue()])
            .map(|known| known.1)
    })
}

#[test]
fn the_file_says_what_is_solid_and_a_name_is_only_a_label() {
    let ground = layer(r#"name="Ground""#, "111 111 111");
    assert_eq!(solids(&import(&map("", "", &ground))), "... ... ...");
    let walls = layer(r#"name="Walls""#, "111 000 020");
    assert_eq!(solids(&import(&map("", COLLIDES, &walls))), "... .#. .#.");
    let trunk = r#"<objectgroup><object x="1" y="5" width="2" height="3"/></objectgroup>"#;
    assert_eq!(solids(&import(&map("", trunk, &walls))), "... ... .#.");
    let grouped = format!("{ground}<group>{COLLIDES}{}</group>", layer("", "000 000 101"));
    assert_eq!(solids(&import(&map("", "", &grouped))), "... ... #.#");
}

#[test]
fn hidden_layers_and_groups_are_not_drawn_but_may_block() {
    let hidden = layer(r#"name="Collision" visible="0""#, "000 000 101");
    let level = import(&map(
        "",
        "",
        &format!(r#"{}{hidden}<group visible="0">{}</group>"#, layer("", "110 110 110"), layer("", "000 222 000")),
    ));
    assert_eq!((colors(&level), solids(&level)), ("gg. gg. gg.".into(), "... ... #.#".into()));
    assert!(level.legend.values().all(|entry| entry.color.is_none()));
}

#[test]
fn large_tiles_grow_upwards_and_offsets_move_them() {
    let tree = |attributes: &str| layer(attributes, "000 000 200");
    assert_eq!(colors(&import(&map("", "", &tree("")))), "... r.. r..");
    assert_eq!(colors(&import(&map(r#"tilerendersize="grid""#, "", &tree("")))), "... ... r..");
    assert_eq!(
        colors(&import(&map("", "", &format!(r#"<group offsetx="8">{}</group>"#, tree(r#"offsety="-4""#))))),
        "..r ..r ..."
    );
}

#[test]
fn a_decoration_does_not_hide_the_class_of_the_tile_under_it() {
    let level = import(&map("", "", &(layer("", "331 000 000") + &layer("", "011 000 000"))));
    let main_rows = Level { layers: Vec::new(), ..level.clone() };
    assert!(chart(&main_rows, |entry| entry.tile.as_ref()?.chars().next()).starts_with("ll"));
}

#[test]
fn a_layer_behind_the_solid_one_stays_a_layer_with_its_parallax() {
    let walls = layer(r#"name="Walls""#, "000 000 020");
    let level =
        import(&map("", COLLIDES, &(layer(r#"name="Sky" parallaxx="0.5" parallaxy="0.5""#, "111 111 111") + &walls)));
    let sky = &level.layers[0];
    assert_eq!((&*sky.name, sky.front, sky.parallax, sky.rows.filled().count()), ("Sky", false, 0.5, 9));
}

#[test]
fn objects_lie_where_tiled_shows_them() {
    let cases = [
        ("", r#"<object template="start.tx" x="0" y="8"/>"#, "... ... .S."),
        ("", r#"<object name="start" gid="1" x="4" y="4"/>"#, ".S. ... ..."),
        (
            r#"objectalignment="topleft""#,
            r#"<object name="start" gid="1" x="4" y="4" width="4" height="4"/>"#,
            "... .S. ...",
        ),
        ("", r#"<object name="start" x="12" y="0" width="12" height="4" rotation="90"/>"#, "... ..S ..."),
        ("", r#"<object type="start" x="12" y="12"><polygon points="0,0 -4,0 -4,-4"/></object>"#, "... ... ..S"),
    ];
    for (attributes, object, place) in cases {
        let level = import(&map(attributes, "", &format!("<objectgroup>{object}</objectgroup>")));
        assert_eq!(chart(&level, |entry| (entry.marker.as_deref()? == "start").then_some('S')), place, "{object}");
    }
}

#[test]
fn the_editor_asks_which_layers_are_solid_when_the_map_does_not_say() {
    let mut child = crate::driver::Driver::with("");
    write(
        child.folder.path(),
        &map("", "", &(layer(r#"name="Sky""#, "111 111 111") + &layer(r#"name="Rocks""#, "000 000 110"))),
    );
    child.open_tab("Levels");
    child.press_all(&["Import a Tiled map", "map.tmx", "Add", "Rocks", "Add"]);
    assert_eq!(solids(&child.editor.project().levels[0]), "... ... ##.");
}
