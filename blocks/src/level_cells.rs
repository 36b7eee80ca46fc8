//! Painting, copying and moving a level's cells. Rows count from the level's top.

use std::ops::Range;

use crate::{Asset, Grid, Layer, Legend, Level, TileKind};

/// Cells that were copied, with all that another level needs to show them.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    /// Columns and rows.
    pub size: [usize; 2],
    /// Each layer without its rows, and its cells. `None` is the rows that are being edited.
    parts: Vec<(Option<Layer>, Vec<Vec<char>>)>,
    /// A level with no cells, for its legend and its art.
    source: Level,
}

impl Legend {
    fn is_thing(&self) -> bool {
        self.tile_name().is_none()
    }

    /// Whether a sprite or a marker has room in its cell.
    fn leaves_room(&self) -> bool {
        !self.is_thing()
            && self.kind.unwrap_or_default() != TileKind::Solid
            && self.spawn.is_none()
            && self.marker.is_none()
    }
}

impl Level {
    /// The cells of the main rows or of a layer, in a rectangle.
    pub fn part(&self, layer: Option<usize>, columns: Range<usize>, rows: Range<usize>) -> Vec<Vec<char>> {
        let Some(grid) = layer.map(|layer| &self.layers[layer].rows) else { return self.rows.part(columns, rows) };
        let (own, main) = (grid.lines().count(), self.rows.lines().count());
        let shifted = |row: usize| (row + own).saturating_sub(main);
        let found = grid.part(columns.clone(), shifted(rows.start)..shifted(rows.end));
        std::iter::repeat_n(vec!['.'; columns.len()], rows.len() - found.len()).chain(found).collect()
    }

    /// An entry of another level's legend, with its pictures brought into this level.
    fn with_own_art(&mut self, entry: &Legend, art: &[Asset]) -> Legend {
        let mut entry = entry.clone();
        for picture in entry.pictures_mut() {
            let Some(asset) = art.iter().find(|asset| asset.file == *picture) else { continue };
            let is_taken = |file: &str| self.art.iter().any(|own| own.file == file && own.bytes != asset.bytes);
            let (stem, ending) = asset.file.rsplit_once('.').unwrap_or((&asset.file, "png"));
            *picture = format!("{}.{ending}", crate::unused_name(stem, |stem| is_taken(&format!("{stem}.{ending}"))));
            if self.art.iter().all(|own| own.file != *picture) {
                self.art.push(Asset { file: picture.clone(), ..asset.clone() });
            }
        }
        entry
    }

    pub fn replace_entry(&mut self, symbol: char, entry: &Legend, art: &[Asset]) {
        self.legend.insert(symbol, Legend::default());
        self.drop_unused_art();
        let entry = self.with_own_art(entry, art);
        self.legend.insert(symbol, entry);
    }

    /// The character for an entry of another level's legend, which is added if it is not here yet.
    pub fn adopt(&mut self, entry: &Legend, art: &[Asset]) -> char {
        let entry = self.with_own_art(entry, art);
        let known = self.legend.iter().find(|(_, known)| **known == entry).map(|(symbol, _)| *symbol);
        known.unwrap_or_else(|| self.add_entry(entry))
    }

    fn layer_like(&mut self, like: Layer) -> usize {
        self.layers.iter().position(|layer| layer.name == like.name).unwrap_or_else(|| {
            self.layers.push(like);
            self.layers.len() - 1
        })
    }

    /// Paints cells. In the main rows, a sprite or a marker that would give way to a tile with room for it, or the
    /// other way round, goes to the layer called `spare`. Erasing the main rows erases those there too.
    pub fn paint(&mut self, layer: Option<usize>, cells: &[(usize, usize)], ink: char, spare: &str) {
        let (columns, rows) = self.size();
        let mut cells: Vec<_> =
            cells.iter().copied().filter(|(column, row)| *column < columns && *row < rows).collect();
        let (Some(top), Some(bottom)) = (cells.iter().map(|cell| cell.1).min(), cells.iter().map(|cell| cell.1).max())
        else {
            return;
        };
        let mut aside = Vec::new();
        if layer.is_none()
            && let Some(new) = self.legend.get(&ink)
        {
            let under = self.part(None, 0..columns, top..bottom + 1);
            cells.retain(|&(column, row)| {
                let symbol = under[row - top][column];
                let Some(old) = self.legend.get(&symbol) else { return true };
                let keeps_tile = new.is_thing() && old.leaves_room();
                aside.extend(keeps_tile.then_some((column, row, ink)));
                aside.extend((old.is_thing() && new.leaves_room()).then_some((column, row, symbol)));
                !keeps_tile
            });
        } else if layer.is_none() && self.layers.iter().any(|layer| layer.name == spare) {
            aside.extend(cells.iter().map(|&(column, row)| (column, row, '.')));
        }
        self.edit_grid(layer, |grid| grid.paint(cells, ink));
        if !aside.is_empty() {
            let spare = self.layer_like(Layer { name: spare.to_owned(), ..Layer::default() });
            self.edit_grid(Some(spare), |grid| grid.put(aside));
        }
    }

    /// A layer alone, or the main rows with every layer that scrolls with them.
    fn moving_together(&self, layer: Option<usize>) -> Vec<Option<usize>> {
        let others = (0..self.layers.len()).filter(|other| layer.is_none() && self.layers[*other].parallax == 1.0);
        std::iter::once(layer).chain(others.map(Some)).collect()
    }

    pub fn copy(&self, layer: Option<usize>, columns: Range<usize>, rows: Range<usize>) -> Patch {
        let part = |own: Option<usize>| {
            let like =
                own.filter(|_| own != layer).map(|own| Layer { rows: Grid::default(), ..self.layers[own].clone() });
            (like, self.part(own, columns.clone(), rows.clone()))
        };
        let source = Self { legend: self.legend.clone(), art: self.art.clone(), ..Self::new("", self.tile_size) };
        Patch {
            size: [columns.len(), rows.len()],
            parts: self.moving_together(layer).into_iter().map(part).collect(),
            source,
        }
    }

    pub fn clear(&mut self, layer: Option<usize>, columns: Range<usize>, rows: Range<usize>) {
        for layer in self.moving_together(layer) {
            let cells = rows.clone().flat_map(|row| columns.clone().map(move |column| (column, row)));
            self.edit_grid(layer, |grid| grid.paint(cells, '.'));
        }
    }

    /// Puts a patch's top left corner in a cell. Its empty cells leave what is there.
    pub fn paste(&mut self, layer: Option<usize>, patch: &Patch, [left, top]: [usize; 2]) {
        let mut symbols = std::collections::HashMap::new();
        for (like, cells) in &patch.parts {
            let mut placed = Vec::new();
            for (column, row, symbol) in Grid::of(cells).filled() {
                let Some(entry) = patch.source.legend.get(&symbol) else { continue };
                let is_same = self.legend.get(&symbol) == Some(entry) && entry.pictures().next().is_none();
                let own = *symbols
                    .entry(symbol)
                    .or_insert_with(|| if is_same { symbol } else { self.adopt(entry, &patch.source.art) });
                placed.push((left + column, top + row, own));
            }
            if !placed.is_empty() {
                let layer = like.clone().map(|like| self.layer_like(like)).or(layer);
                self.edit_grid(layer, |grid| grid.put(placed));
            }
        }
    }

    /// The sprite that is painted in a cell, as its layer and its character.
    pub fn spawn_at(&self, column: usize, row: usize) -> Option<(Option<usize>, char)> {
        let layers = std::iter::once(None).chain((0..self.layers.len()).map(Some));
        let mut symbols = layers.map(|layer| (layer, self.part(layer, column..column + 1, row..row + 1)[0][0]));
        symbols.find(|(_, symbol)| self.legend.get(symbol).is_some_and(|entry| entry.spawn.is_some()))
    }

    /// Changes the sprite in one cell, and no other that was painted with the same brush.
    pub fn change_spawn_at(&mut self, column: usize, row: usize, entry: Legend) {
        let Some((layer, symbol)) = self.spawn_at(column, row) else { return };
        if self.grids().map(|grid| grid.matches(symbol).count()).sum::<usize>() == 1 {
            self.legend.insert(symbol, entry);
        } else {
            let own = self.add_entry(entry);
            self.edit_grid(layer, |grid| grid.paint([(column, row)], own));
        }
    }
}
