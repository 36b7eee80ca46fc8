//! Levels as they are stored: rows of characters, and a legend that says what each character means.

use std::collections::HashSet;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Annotations, Asset, Grid, Literal, Problem, ProblemKind, parse_color};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    #[serde(skip)]
    pub name: String,
    /// Where it was read from, so that saving a folder keeps the name.
    #[serde(skip)]
    pub file: Option<String>,
    #[serde(default = "usual_tile_size", serialize_with = "crate::literal::serialize_number")]
    pub tile_size: f64,
    /// The main rows. They give the level its size, and only they collide.
    pub rows: Grid,
    #[serde(default)]
    pub legend: IndexMap<char, Legend>,
    #[serde(default, rename = "layer", skip_serializing_if = "Vec::is_empty")]
    pub layers: Vec<Layer>,
    /// The pictures that the legend names.
    #[serde(skip)]
    pub art: Vec<Asset>,
    #[serde(skip)]
    pub annotations: Annotations,
}

fn usual_tile_size() -> f64 {
    40.0
}

/// More rows, whose bottom left corner is that of the main ones.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layer {
    pub name: String,
    /// Whether it is drawn in front of the actors, rather than behind the main rows.
    pub front: bool,
    #[serde(serialize_with = "crate::literal::serialize_number")]
    pub parallax: f64,
    pub rows: Grid,
}

impl Default for Layer {
    fn default() -> Self {
        Self { name: String::new(), front: false, parallax: 1.0, rows: Grid::default() }
    }
}

/// What one character puts in its cell: any of a tile, a marker and an actor.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Legend {
    pub tile: Option<String>,
    pub kind: Option<TileKind>,
    pub color: Option<String>,
    /// A picture file in the project, or the name of a sprite's costume.
    pub costume: Option<String>,
    /// The same, for a sheet of edges and corners.
    pub autotile: Option<String>,
    pub marker: Option<String>,
    pub spawn: Option<String>,
    pub direction: Option<f64>,
    #[serde(skip_serializing_if = "IndexMap::is_empty")]
    pub variables: IndexMap<String, Literal>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum TileKind {
    #[default]
    Solid,
    OneWay,
    Passable,
    /// These two rise and fall to the right.
    SlopeUp,
    SlopeDown,
}

impl Legend {
    /// The name of the tile that it lays, if it lays one.
    pub fn tile_name(&self) -> Option<&str> {
        let has_looks = self.kind.is_some() || self.color.is_some() || self.pictures().next().is_some();
        self.tile.as_deref().or(has_looks.then_some("tile"))
    }

    pub fn pictures(&self) -> impl Iterator<Item = &String> {
        self.costume.iter().chain(&self.autotile)
    }

    pub(crate) fn pictures_mut(&mut self) -> impl Iterator<Item = &mut String> {
        self.costume.iter_mut().chain(&mut self.autotile)
    }
}

impl Level {
    pub fn new(name: impl Into<String>, tile_size: f64) -> Self {
        Self {
            name: name.into(),
            file: None,
            tile_size,
            rows: Grid::default(),
            layers: Vec::new(),
            legend: IndexMap::new(),
            art: Vec::new(),
            annotations: Annotations::default(),
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        self.rows.size()
    }

    /// The main rows, then each layer's.
    pub fn grids(&self) -> impl Iterator<Item = &Grid> {
        std::iter::once(&self.rows).chain(self.layers.iter().map(|layer| &layer.rows))
    }

    fn grids_mut(&mut self) -> impl Iterator<Item = &mut Grid> {
        std::iter::once(&mut self.rows).chain(self.layers.iter_mut().map(|layer| &mut layer.rows))
    }

    /// Each cell of a grid that is not empty, as its column, its row from the bottom and its index in the legend.
    pub fn cells<'a>(&'a self, grid: &'a Grid) -> impl Iterator<Item = (usize, usize, usize)> {
        let rows = grid.size().1;
        grid.filled().filter_map(move |(column, row, c)| Some((column, rows - 1 - row, self.legend.get_index_of(&c)?)))
    }

    /// Adds or cuts columns at the right and rows at the top.
    pub fn resize(&mut self, columns: usize, rows: usize) {
        self.grids_mut().for_each(|grid| grid.resize(columns, rows));
    }

    /// Adds columns at the left and rows at the bottom, or cuts them if negative.
    pub fn shift(&mut self, left: isize, bottom: isize) {
        self.grids_mut().for_each(|grid| grid.shift(left, bottom));
    }

    /// Changes the main rows, or a layer as far up as those reach. Rows count from the level's top in both.
    pub fn edit_grid(&mut self, layer: Option<usize>, change: impl FnOnce(&mut Grid)) {
        let (columns, rows) = self.size();
        let Some(layer) = layer.and_then(|layer| self.layers.get_mut(layer)) else { return change(&mut self.rows) };
        let (own_columns, own_rows) = layer.rows.size();
        let above: String = layer.rows.split_inclusive('\n').take(own_rows.saturating_sub(rows)).collect();
        layer.rows.resize(columns.max(own_columns), rows);
        change(&mut layer.rows);
        layer.rows = (above + &layer.rows).into();
    }

    /// Adds to the legend, under a character that is free, and returns that.
    pub fn add_entry(&mut self, entry: Legend) -> char {
        let mut symbols =
            ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('\u{4e00}'..'\u{9fff}').chain('\u{20000}'..);
        let mut later = symbols.clone().skip(self.legend.len());
        let is_free = |c: &char| !self.legend.contains_key(c);
        let symbol = if self.legend.len() < 62 { symbols.find(is_free) } else { later.find(is_free) }.unwrap_or('?');
        self.legend.insert(symbol, entry);
        symbol
    }

    /// Takes an entry out of the legend, and off the map.
    pub fn remove_entry(&mut self, symbol: char) {
        self.legend.shift_remove(&symbol);
        self.grids_mut().for_each(|grid| *grid = grid.replace(symbol, ".").into());
        self.drop_unused_art();
    }

    pub fn drop_unused_art(&mut self) {
        self.art.retain(|art| self.legend.values().flat_map(Legend::pictures).any(|picture| *picture == art.file));
    }

    pub(crate) fn area(&self) -> usize {
        self.grids().map(Grid::size).fold(0, |area, (columns, rows)| area.saturating_add(columns.saturating_mul(rows)))
    }

    /// Refuses more cells than a project's levels may have together.
    pub fn check_area(cells: usize) -> Result<(), Problem> {
        let most = crate::limits::CELLS;
        (cells <= most).then_some(()).ok_or_else(|| ProblemKind::TooManyCells { cells, most }.into())
    }

    /// Full-width characters that are not in the legend stand for their plain forms.
    pub(crate) fn narrow_rows(&mut self) {
        let symbols: HashSet<char> = self.legend.keys().copied().collect();
        let plain = |c: char| match c {
            _ if symbols.contains(&c) => c,
            '。' | '\u{3000}' => '.',
            _ => crate::text::narrow(c),
        };
        for grid in self.grids_mut().filter(|grid| !grid.is_ascii()) {
            *grid = grid.chars().map(plain).collect::<String>().into();
        }
    }

    pub(crate) fn check(&self) -> Result<(), Problem> {
        if !(1.0..=10_000.0).contains(&self.tile_size) {
            return Err(ProblemKind::BadTileSize { size: self.tile_size.to_string() }.into());
        }
        Self::check_area(self.area())?;
        if self.legend.len() > 60_000 {
            return Err(ProblemKind::LegendTooLong.into());
        }
        for (layer, grid) in self.grids().enumerate() {
            if let Some((column, row, symbol)) = grid.filled().find(|cell| !self.legend.contains_key(&cell.2)) {
                let cause = ProblemKind::NotInLegend { row: row + 1, column: column + 1, symbol }.into();
                return Err(if layer == 0 { cause } else { ProblemKind::InLayer { number: layer, cause }.into() });
            }
        }
        if let Some(layer) = self.layers.iter().find(|layer| !(-1000.0..=1000.0).contains(&layer.parallax)) {
            return Err(ProblemKind::BadParallax { value: layer.parallax.to_string() }.into());
        }
        let mut colors = self.legend.iter().filter_map(|(c, entry)| Some((c, entry.color.as_ref()?)));
        match colors.find(|(_, color)| parse_color(color).is_none()) {
            Some((c, color)) => Err(ProblemKind::BadTileColor { symbol: *c, color: color.to_string() }.into()),
            None => Ok(()),
        }
    }
}
