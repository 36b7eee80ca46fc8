//! Turns an orthogonal Tiled map into a level that looks as Tiled shows it.

mod layers;
mod merge;
mod node;
mod objects;
mod rect;
mod shapes;
mod source;
mod tiles;

use std::collections::HashMap;
use std::path::Path;

use glam::DVec2;
use layers::{Layers, Style};
use merge::Stacks;
use node::{MOST_CELLS, Node};
use source::{Folder, Notes, Read};
use tiles::Tilesets;

use crate::{Block, Grid, Layer, Legend, Level, Op, Opened, Problem, ProblemKind, Project, Script};

pub const ENDINGS: [&str; 3] = ["tmx", "tmj", "json"];
/// The most different cells, and the most pixels in all their pictures.
const MOST_KINDS: usize = 20_000;
const MOST_KIND_PIXELS: f64 = 1e9;
/// Where a map says nothing of what is solid, a layer with exactly one of these names is offered as solid.
const SOLID_NAMES: [&str; 6] = ["collision", "collisions", "solid", "solids", "wall", "walls"];

pub struct Map {
    name: String,
    tilesets: Tilesets,
    layers: Layers,
    /// The column and row of its top left cell, and how many it has of each.
    corner: [i64; 2],
    size: [usize; 2],
    notes: Notes,
}

/// A project that shows the level when its flag is pressed.
pub fn open_as_project(path: &Path, read: Read<'_>) -> Result<Opened, Problem> {
    let map = Map::open(path, read)?;
    let solid = map.solid_layers();
    let Opened { value: level, mut warnings } = map.level(&solid).map_err(|cause| cause.in_file(path))?;
    if !map.says_what_is_solid() {
        let taken = map.layer_names().zip(solid).filter(|(_, is_solid)| *is_solid).map(|(name, _)| format!("{name:?}"));
        warnings.push(match taken.collect::<Vec<_>>().join(", ") {
            names if names.is_empty() => ProblemKind::NothingSolid.into(),
            names => ProblemKind::SolidByName { layers: names.to_string() }.into(),
        });
    }
    let mut project = Project::new(&level.name);
    let blocks = vec![Block::new(Op::WhenFlag), Block::named(Op::StartLevel, &level.name)];
    project.target_mut(0).scripts.push(Script { position: None, blocks }.into());
    project.levels.push(level.into());
    Ok(Opened { value: project, warnings })
}

impl Map {
    pub fn open(path: &Path, read: Read<'_>) -> Result<Self, Problem> {
        Node::open(path, read).and_then(|map| Self::read(&map, path, read)).map_err(|cause| cause.in_file(path))
    }

    fn read(map: &Node, path: &Path, read: Read<'_>) -> Result<Self, Problem> {
        match map.text("orientation") {
            "orthogonal" => {}
            "" => return Err(ProblemKind::NotMap.into()),
            other => return Err(ProblemKind::NotOrthogonal { orientation: other.to_string() }.into()),
        }
        let [width, height] = map.pair(["tilewidth", "tileheight"]);
        if ![width, height].iter().all(|side| (1.0..=1024.0).contains(side)) {
            return Err(ProblemKind::BadMapTileSize.into());
        }
        let (folder, mut notes, mut layers) = (Folder::of(path, read), Notes::new(), Layers::default());
        let tilesets = Tilesets::read(map, folder, DVec2::new(width, height), &mut notes);
        layers.read(map, Style::PLAIN, &mut objects::Objects::new(folder, &tilesets), &mut notes)?;
        // Large tiles overlap in the order that they are drawn.
        let order = map.text("renderorder");
        let [right, down] =
            [order.starts_with("left"), order.ends_with("up")].map(|is_back| if is_back { -1 } else { 1 });
        for layer in &mut layers.tiles {
            layer.cells.sort_by_key(|(x, y, _)| (y * down, x * right));
        }
        if width != height {
            notes.insert(ProblemKind::TilesStretched.into());
        }
        if map.all("property").next().is_some() || map.has("backgroundcolor") {
            notes.insert(ProblemKind::MapPropertiesLeftOut.into());
        }
        let (corner, size) = bounds(map, &layers)?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        Ok(Self { name, tilesets, layers, corner, size, notes })
    }

    /// To Tiled nothing is solid, unless a tile has a collision shape, or a tile or a layer has a property.
    pub fn says_what_is_solid(&self) -> bool {
        self.tilesets.has_solids() || self.layers.tiles.iter().any(|layer| layer.style.blocks == Some(true))
    }

    /// Those of its tile layers, from the back.
    pub fn layer_names(&self) -> impl Iterator<Item = &str> {
        self.layers.tiles.iter().map(|layer| layer.name.as_str())
    }

    /// Whether each tile layer is solid, as far as the map tells.
    pub fn solid_layers(&self) -> Vec<bool> {
        let goes_by_names = !self.says_what_is_solid();
        let is_named_solid = |name: &str| goes_by_names && SOLID_NAMES.contains(&name.to_lowercase().as_str());
        self.layers
            .tiles
            .iter()
            .map(|layer| layer.style.blocks.unwrap_or_else(|| is_named_solid(&layer.name)))
            .collect()
    }

    /// `solid` says which tile layers are. The warnings say what was left out.
    pub fn level(&self, solid: &[bool]) -> Result<Opened<Level>, Problem> {
        let (cell, [columns, rows]) = (self.tilesets.cell(), self.size);
        let most_kinds = MOST_KINDS.min((MOST_KIND_PIXELS / (cell.x * cell.y)) as usize);
        let mut level = Level::new(&self.name, cell.x);
        let (mut painter, mut symbols) = (merge::Painter::new(&self.tilesets), HashMap::new());
        let mut lay = |level: &mut Level, stacks: Stacks| {
            Level::check_area(columns * rows * (level.layers.len() + 2))?;
            let mut grid = vec![vec!['.'; columns]; rows];
            for ([row, column], stack) in stacks {
                if let Some(symbol) = self.cell_in(&mut grid, column, row) {
                    *symbol = *symbols.entry(stack).or_insert_with_key(|stack| painter.add_tile(level, stack));
                }
                if symbols.len() > most_kinds {
                    return Err(Problem::from(ProblemKind::TooManyTileKinds { most: most_kinds }));
                }
            }
            Ok(grid)
        };
        let sorted = merge::sort(&self.tilesets, &self.layers.tiles, solid)?;
        let mut grid = lay(&mut level, sorted.main)?;
        for ((stacks, front), layer) in sorted.layers.into_iter().zip(&self.layers.tiles) {
            if !stacks.is_empty() {
                let rows = Grid::of(&lay(&mut level, stacks)?);
                level.layers.push(Layer { name: layer.name.clone(), front, parallax: layer.style.parallax, rows });
            }
        }
        let mut notes = self.notes.clone();
        notes.extend(sorted.has_merged.then(|| ProblemKind::LayersMerged.into()));
        for (name, place) in &self.layers.markers {
            let [column, row] = [0, 1].map(|axis| (place[axis] / cell[axis]).floor() as i64);
            let is_free = |symbol: &&mut char| level.legend.get(&**symbol).is_none_or(|entry| entry.marker.is_none());
            match self.cell_in(&mut grid, column, row).filter(is_free) {
                Some(symbol) if level.legend.len() < 2 * MOST_KINDS => {
                    let under = level.legend.get(&*symbol).cloned().unwrap_or_default();
                    *symbol = level.add_entry(Legend { marker: Some(name.clone()), ..under });
                }
                _ => drop(notes.insert(ProblemKind::ObjectLeftOut { name: name.to_string() }.into())),
            }
        }
        level.rows = Grid::of(&grid);
        Ok(Opened { value: level, warnings: notes.into_iter().collect() })
    }

    fn cell_in<'a>(&self, grid: &'a mut [Vec<char>], column: i64, row: i64) -> Option<&'a mut char> {
        let from_corner = |index: i64, axis: usize| usize::try_from(index.checked_sub(self.corner[axis])?).ok();
        grid.get_mut(from_corner(row, 1)?)?.get_mut(from_corner(column, 0)?)
    }
}

/// The top left cell, and the columns and rows.
fn bounds(map: &Node, layers: &Layers) -> Result<([i64; 2], [usize; 2]), Problem> {
    let cells = || layers.tiles.iter().flat_map(|layer| &layer.cells).map(|(x, y, _)| [*x, *y]);
    let is_infinite = ["1", "true"].contains(&map.text("infinite"));
    let [(left, columns), (top, rows)] =
        [(0, "width"), (1, "height")].map(|(axis, side)| match cells().map(|cell| cell[axis]).min() {
            Some(least) if is_infinite => (least, cells().map(|cell| cell[axis] - least + 1).max().unwrap_or(1)),
            _ => (0, map.number(side) as i64),
        });
    if columns < 1 || rows < 1 || columns.saturating_mul(rows) > MOST_CELLS {
        return Err(ProblemKind::BadMapSize { columns, rows, most: MOST_CELLS }.into());
    }
    Ok(([left, top], [columns as usize, rows as usize]))
}
