//! Turns an orthogonal Tiled map into a level. A level has one layer, so each cell's tiles are drawn into one picture.

mod node;
mod tiles;

use std::collections::HashMap;
use std::path::Path;

use indexmap::IndexSet;
use node::Node;
use pounce_blocks::{Asset, Block, Legend, Level, Op, Opened, Project, Script, TileKind};
use tiles::Tilesets;

pub const ENDINGS: [&str; 3] = ["tmx", "tmj", "json"];
const MOST_CELLS: i64 = 4_000_000;
const MOST_KINDS: usize = 20_000;

/// Each tile's column, row and number with its flips.
type Cells = Vec<(i64, i64, u32)>;

#[derive(Default)]
struct Import {
    /// Each with whether it is solid, if it says.
    layers: Vec<(Cells, Option<bool>)>,
    /// Names, and places in pixels.
    markers: Vec<(String, f64, f64)>,
    notes: IndexSet<String>,
}

/// The warnings say what was left out.
pub fn open(path: &Path) -> Result<Opened<Level>, String> {
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    Node::open(path)
        .and_then(|map| convert(&map, &name, path.parent().unwrap_or(Path::new(""))))
        .map_err(|cause| format!("{}: {cause}", path.display()))
}

/// A project that shows the level when its flag is pressed.
pub fn open_as_project(path: &Path) -> Result<Opened, String> {
    let Opened { value: level, warnings } = open(path)?;
    let (mut project, blocks) =
        (Project::new(&level.name), vec![Block::new(Op::WhenFlag), Block::named(Op::StartLevel, &level.name)]);
    project.target_mut(0).scripts.push(Script { position: None, blocks }.into());
    project.levels.push(level.into());
    Ok(Opened { value: project, warnings })
}

fn convert(map: &Node, name: &str, folder: &Path) -> Result<Opened<Level>, String> {
    match map.text("orientation") {
        "orthogonal" => {}
        "" => return Err("this is not a Tiled map".into()),
        other => return Err(format!("this map is {other}, and only orthogonal maps can be imported")),
    }
    let cell = ["tilewidth", "tileheight"].map(|side| map.number(side));
    if !cell.iter().all(|side| (1.0..=1024.0).contains(side)) {
        return Err("its tiles must be from 1 to 1024 pixels wide and high".into());
    }
    let mut import = Import::default();
    import.read_layers(map)?;
    let tilesets = Tilesets::read(map, folder, cell.map(|side| side as u32), &mut import.notes);
    import.note_if(cell[0] != cell[1], "the tiles are not square, so they were stretched");
    import.note_if(
        map.all("property").next().is_some() || !map.text("backgroundcolor").is_empty(),
        "the map's own properties and background colour were left out",
    );
    let (corner, [columns, rows]) = import.bounds(map)?;
    let mut level = Level::new(name, cell[0]);
    let mut grid = vec![vec!['.'; columns]; rows];
    let (mut stacks, has_hints) = (
        std::collections::BTreeMap::<_, Vec<_>>::new(),
        tilesets.has_hints() || import.layers.iter().any(|layer| layer.1 == Some(true)),
    );
    for (cells, blocks) in &import.layers {
        // With nothing to go by, a layer that covers nearly everything is a floor, and the others are walls.
        let is_solid =
            blocks.unwrap_or(!has_hints && (import.layers.len() == 1 || cells.len() * 10 < columns * rows * 9));
        cells.iter().for_each(|(x, y, tile)| {
            stacks
                .entry((y - corner[1], x - corner[0]))
                .or_default()
                .push((*tile, tilesets.blocks(*tile).unwrap_or(is_solid)))
        });
    }
    let mut symbols = HashMap::new();
    for ((row, column), stack) in stacks {
        if symbols.len() > MOST_KINDS {
            return Err(format!("it has more than {MOST_KINDS} different tiles"));
        }
        let symbol = *symbols.entry(stack).or_insert_with_key(|stack| add_tile(&mut level, &tilesets, stack));
        grid.get_mut(row as usize)
            .and_then(|row| row.get_mut(column as usize))
            .into_iter()
            .for_each(|cell| *cell = symbol);
    }
    for (name, x, y) in &import.markers {
        let [column, row] = [(x / cell[0]).floor() - corner[0] as f64, (y / cell[1]).floor() - corner[1] as f64];
        match grid
            .get_mut(row as usize)
            .and_then(|line| line.get_mut(column as usize))
            .filter(|_| column >= 0.0 && row >= 0.0)
        {
            Some(cell)
                if level.legend.get(cell).is_none_or(|entry| entry.marker.is_none())
                    && level.legend.len() < 2 * MOST_KINDS =>
            {
                *cell = level.add_entry(Legend {
                    marker: Some(name.clone()),
                    ..level.legend.get(cell).cloned().unwrap_or_default()
                })
            }
            _ => import
                .notes
                .extend([format!("the object {name:?} was left out, as it is off the map or shares a cell")]),
        }
    }
    import.note_if(import.layers.len() > 1, "the tile layers were merged into one, behind the sprites");
    import.note_if(!has_hints, "nothing says which tiles are solid, so that was guessed; check them in the Levels tab");
    level.set_grid(&grid);
    Ok(Opened { value: level, warnings: import.notes.into_iter().collect() })
}

fn add_tile(level: &mut Level, tilesets: &Tilesets, stack: &[(u32, bool)]) -> char {
    let blocking = stack.iter().rfind(|(_, is_solid)| *is_solid);
    let art = tilesets.draw(stack.iter().map(|(tile, _)| *tile));
    let art =
        art.map(|png| Asset { file: format!("tiles/{}-{}.png", level.name, level.art.len() + 1), bytes: png.into() });
    let entry = Legend {
        tile: blocking.or(stack.last()).map(|(tile, _)| tilesets.name(*tile)),
        kind: Some(if blocking.is_some() { TileKind::Solid } else { TileKind::Passable }),
        color: art.is_none().then(|| if blocking.is_some() { "#7d8699" } else { "#d5d9e2" }.to_owned()),
        costume: art.as_ref().map(|art| art.file.clone()),
        ..Legend::default()
    };
    level.art.extend(art);
    level.add_entry(entry)
}

impl Import {
    fn note_if(&mut self, applies: bool, note: &str) {
        self.notes.extend(applies.then(|| note.to_owned()));
    }

    fn read_layers(&mut self, parent: &Node) -> Result<(), String> {
        for layer in parent
            .children
            .iter()
            .filter(|child| ["layer", "objectgroup", "imagelayer", "group"].contains(&child.kind.as_str()))
        {
            let name = layer.text("name");
            let is_shifted = layer.number("offsetx") != 0.0
                || layer.number("offsety") != 0.0
                || !["", "1"].contains(&layer.text("opacity"));
            self.note_if(
                is_shifted || !layer.text("parallaxx").is_empty(),
                "the layers' offsets, parallax and opacity were left out",
            );
            match layer.kind.as_str() {
                "group" => self.read_layers(layer)?,
                "objectgroup" => self.read_objects(layer),
                "imagelayer" => self.note_if(true, &format!("the image layer {name:?} was left out")),
                _ if ["0", "false"].contains(&layer.text("visible")) => {
                    self.note_if(true, &format!("the hidden layer {name:?} was left out"))
                }
                _ => {
                    let says = |words: &[&str]| words.iter().any(|word| name.to_lowercase().contains(word));
                    let is_scenery =
                        says(&["background", "foreground", "decor", "floor", "sky", "bg"]).then_some(false);
                    let blocks = layer
                        .collides()
                        .or(is_scenery)
                        .or(says(&["wall", "solid", "collision", "platform"]).then_some(true));
                    let cells = layer.cells().map_err(|cause| format!("the layer {name:?} cannot be read: {cause}"))?;
                    self.layers.push((cells, blocks));
                    Level::check_area(4 * self.layers.iter().map(|layer| layer.0.len()).sum::<usize>())?;
                }
            }
        }
        Ok(())
    }

    fn read_objects(&mut self, layer: &Node) {
        let mut unnamed = 0;
        for object in layer.all("object") {
            let name = ["name", "class", "type"].into_iter().map(|key| object.text(key)).find(|name| !name.is_empty());
            // A tile object stands on its point, and any other hangs from it.
            let down = if object.text("gid").is_empty() { 0.5 } else { -0.5 };
            let (x, y) = (
                object.number("x") + object.number("width") / 2.0,
                object.number("y") + object.number("height") * down,
            );
            self.markers.extend(name.map(|name| (name.to_owned(), x, y)));
            self.note_if(name.is_some(), "named objects became markers, without their shapes, pictures or properties");
            unnamed += usize::from(name.is_none());
        }
        self.note_if(
            unnamed > 0,
            &format!("objects with no name were left out: {unnamed} in the layer {:?}", layer.text("name")),
        );
    }

    /// The top left cell, and the columns and rows.
    fn bounds(&self, map: &Node) -> Result<([i64; 2], [usize; 2]), String> {
        let cells = || self.layers.iter().flat_map(|layer| &layer.0).map(|(x, y, _)| [*x, *y]);
        let is_infinite = ["1", "true"].contains(&map.text("infinite"));
        let [(left, columns), (top, rows)] = [(0, "width"), (1, "height")].map(|(axis, side)| {
            match cells().map(|cell| cell[axis]).min().filter(|_| is_infinite) {
                Some(least) => (least, cells().map(|cell| cell[axis] - least + 1).max().unwrap_or(1)),
                None => (0, map.number(side) as i64),
            }
        });
        if columns < 1 || rows < 1 || columns.saturating_mul(rows) > MOST_CELLS {
            return Err(format!("it is {columns} by {rows} cells, and a map must have from 1 to {MOST_CELLS}"));
        }
        Ok(([left, top], [columns as usize, rows as usize]))
    }
}
