//! A game's levels, as the library's lists.

use std::collections::HashMap;

use super::Obstacle;
use super::names::Data;
use super::pictures::{Pictures, png, svg};
use super::tables::stage_scale;
use crate::{Costume, Grid, Legend, Level, Literal, ProblemKind, Project, TileKind};

/// The most items that Scratch lets a list have.
const MOST_CELLS: usize = 200_000;
const PLAIN_TILE: &str = "#7d8699";
const AROUND: [[i32; 2]; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];

/// What stands in the way of lowering the levels.
pub fn obstacle(project: &Project) -> Option<Obstacle> {
    let sizes = project.levels.iter().flat_map(|level| level.grids()).map(Grid::size);
    let is_too_large = sizes.map(|(columns, rows)| columns * rows).sum::<usize>() > MOST_CELLS;
    is_too_large
        .then(|| Obstacle { problem: ProblemKind::TooManyCellsForScratch { most: MOST_CELLS }.into(), place: None })
}

pub fn has_slopes(level: &Level) -> bool {
    level.legend.values().any(|entry| matches!(entry.kind, Some(TileKind::SlopeUp | TileKind::SlopeDown)))
}

struct Maps<'a, 'b> {
    project: &'a Project,
    pictures: &'a mut Pictures<'b>,
    data: &'a mut Data,
    /// The side of a tile's costume.
    side: f64,
    /// Each tile's number, by its level, its legend entry and which neighbours an autotile joins.
    tiles: HashMap<(usize, usize, [bool; 8]), usize>,
    /// The number of each costume, by its file.
    costumes: HashMap<std::sync::Arc<[u8]>, usize>,
}

pub fn fill(project: &Project, pictures: &mut Pictures<'_>, data: &mut Data) {
    let largest = project.levels.iter().map(|level| level.tile_size).fold(0.0, f64::max);
    let side = (if largest > 0.0 { largest } else { 40.0 } * stage_scale(project.settings)).round().clamp(8.0, 256.0);
    // Tiles are drawn a little too large, so that no crack shows between them.
    data.set("tile picture size", side - 0.75);
    let mut maps = Maps { project, pictures, data, side, tiles: HashMap::new(), costumes: HashMap::new() };
    let plain = maps.costume(maps.square(PLAIN_TILE));
    maps.data.set("plain tile", plain);
    for (index, level) in project.levels.iter().enumerate() {
        maps.add_level(index + 1, level);
    }
    maps.mark_firsts();
    data.add("first spawn value", data.length("spawn values") + 1);
    data.set("stored cells", data.length("map"));
}

impl Maps<'_, '_> {
    fn square(&self, color: &str) -> Costume {
        let [red, green, blue] = crate::parse_color(color).unwrap_or_default();
        svg(
            "",
            [self.side; 2],
            &format!(r#"<rect width="{0}" height="{0}" fill="rgb({red},{green},{blue})"/>"#, self.side),
        )
    }

    fn costume(&mut self, costume: Costume) -> usize {
        let name = format!("tile {}", self.costumes.len() + 1);
        let add = || self.pictures.add(Costume { name, ..costume.clone() }, 1.0, 0.0, self.data);
        *self.costumes.entry(costume.asset.bytes.clone()).or_insert_with(add)
    }

    fn picture(&self, level: &Level, entry: &Legend, joined: [bool; 8]) -> Option<Costume> {
        let (media, pixels) = (self.pictures.media, 2 * self.side as u32);
        let asset = |name: &Option<String>| self.project.legend_picture(level, name.as_ref()?);
        if let Some(sheet) = asset(&entry.autotile) {
            let is_joined = |step: [i32; 2]| AROUND.iter().zip(joined).any(|(known, joins)| joins && *known == step);
            return Some(png("", media.render_autotile(sheet, &is_joined, pixels)));
        } else if let Some(picture) = asset(&entry.costume) {
            return Some(png("", media.render(&Costume::new(picture.clone()), [pixels; 2])));
        }
        entry
            .color
            .as_deref()
            .or((entry.kind != Some(TileKind::Passable)).then_some(PLAIN_TILE))
            .map(|color| self.square(color))
    }

    fn tile(&mut self, number: usize, level: &Level, entry: usize, joined: [bool; 8]) -> usize {
        let (key, entry) = ((number, entry, joined), &level.legend[entry]);
        let Some(name) = entry.tile_name() else { return 0 };
        if let Some(known) = self.tiles.get(&key) {
            return *known;
        }
        let costume = self.picture(level, entry, joined).map_or(0, |costume| self.costume(costume));
        let solidity: usize = match entry.kind.unwrap_or_default() {
            TileKind::Passable => 0,
            TileKind::OneWay => 2,
            TileKind::Solid => 1,
            TileKind::SlopeUp => 3,
            TileKind::SlopeDown => 4,
        };
        self.data.add("tile costume", costume);
        self.data.add("tile solidity", solidity);
        self.data.add("tile key", format!("{number}: {name}"));
        let tile = self.data.add("tile name", name.to_owned());
        self.tiles.insert(key, tile);
        tile
    }

    /// Returns the layer's number.
    fn add_layer(&mut self, number: usize, level: &Level, grid: &Grid, parallax: f64) -> usize {
        let (columns, rows) = grid.size();
        let mut entries = vec![None; columns * rows];
        level.cells(grid).for_each(|(column, row, entry)| entries[row * columns + column] = Some(entry));
        self.data.add("layer start", self.data.length("map") + 1);
        for (cell, entry) in entries.iter().enumerate() {
            let tile = entry.map_or(0, |entry| {
                let joins = |[right, up]: [i32; 2]| {
                    let [column, row] =
                        [(cell % columns) as i32 + right, (cell / columns) as i32 + up].map(|at| at as usize);
                    let name = |entry: usize| level.legend[entry].tile_name();
                    column >= columns || row >= rows || entries[row * columns + column].and_then(name) == name(entry)
                };
                // A corner matters only where both sides are joined.
                let matters = |[right, up]: [i32; 2]| right * up == 0 || (joins([right, 0]) && joins([0, up]));
                let is_sheet = level.legend[entry].autotile.is_some();
                self.tile(number, level, entry, AROUND.map(|step| is_sheet && matters(step) && joins(step)))
            });
            self.data.add("map", tile);
        }
        self.data.add("layer columns", columns);
        self.data.add("layer rows", rows);
        self.data.add("layer parallax", parallax)
    }

    /// Notes where the next level's layers and spawns begin.
    fn mark_firsts(&mut self) {
        self.data.add("first layer", self.data.length("layer start") + 1);
        self.data.add("first spawn", self.data.length("spawn sprite") + 1);
    }

    fn add_level(&mut self, number: usize, level: &Level) {
        self.mark_firsts();
        self.data.add("level names", level.name.clone());
        self.data.add("level tile size", level.tile_size);
        self.data.add("level has slopes", usize::from(has_slopes(level)));
        // A tile that is painted nowhere can still be laid by `set tile`.
        for entry in 0..level.legend.len() {
            self.tile(number, level, entry, [false; 8]);
        }
        for front in [false, true] {
            for layer in level.layers.iter().filter(|layer| layer.front == front) {
                self.add_layer(number, level, &layer.rows, layer.parallax);
            }
            if !front {
                let main = self.add_layer(number, level, &level.rows, 1.0);
                self.data.add("main layer", main);
            }
        }
        let stage = [self.project.settings.width, self.project.settings.height].map(f64::from);
        for (column, row, entry) in level.grids().flat_map(|grid| level.cells(grid)) {
            let edge = |axis: usize, cell: usize| stage[axis] * -0.5 + cell as f64 * level.tile_size;
            let ([x, y], entry) = (
                [(0, column), (1, row)].map(|(axis, cell)| (edge(axis, cell) + edge(axis, cell + 1)) * 0.5),
                &level.legend[entry],
            );
            if let Some(marker) = &entry.marker {
                self.data.add("marker key", format!("{number}: {marker}"));
                self.data.add("marker x", x);
                self.data.add("marker y", y);
            }
            if let Some(sprite) = entry.spawn.as_ref().and_then(|name| self.project.sprite_named(name)) {
                self.add_spawn(sprite, [x, y], entry);
            }
        }
    }

    fn add_spawn(&mut self, index: usize, [x, y]: [f64; 2], entry: &Legend) {
        let sprite = &self.project.targets[index];
        self.data.add("spawn sprite", index + 1);
        self.data.add("spawn x", x);
        self.data.add("spawn y", y);
        self.data.add("spawn direction", entry.direction.unwrap_or(sprite.direction));
        self.data.add("first spawn value", self.data.length("spawn values") + 1);
        for (name, value) in entry.variables.iter().filter(|(name, _)| sprite.variables.contains_key(*name)) {
            self.data.add("spawn value name", name.clone());
            self.data.add("spawn values", Literal::clone(value));
        }
    }
}
