//! Levels as they are stored: rows of characters, and a legend that says what each character means.

use std::collections::BTreeMap;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Annotations, Asset, Literal, Problem, ProblemKind, parse_color};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Level {
    #[serde(skip)]
    pub name: String,
    /// Where it was read from, so that saving a folder keeps the name.
    #[serde(skip)]
    pub file: Option<String>,
    #[serde(default = "usual_tile_size", serialize_with = "crate::literal::serialize_number")]
    pub tile_size: f64,
    /// One line per row, top row first. Dot and space are empty, and short rows are padded.
    pub rows: String,
    #[serde(default)]
    pub legend: IndexMap<char, Legend>,
    /// The pictures that the legend's `costume` keys name.
    #[serde(skip)]
    pub art: Vec<Asset>,
    #[serde(skip)]
    pub annotations: Annotations,
}

fn usual_tile_size() -> f64 {
    40.0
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
}

fn padded(line: &str, columns: usize) -> Vec<char> {
    line.chars().map(|c| if c == ' ' { '.' } else { c }).chain(std::iter::repeat('.')).take(columns).collect()
}

impl Level {
    pub fn new(name: impl Into<String>, tile_size: f64) -> Self {
        Self {
            name: name.into(),
            file: None,
            tile_size,
            rows: String::new(),
            legend: IndexMap::new(),
            art: Vec::new(),
            annotations: Annotations::default(),
        }
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.rows.lines().map(|row| row.chars().count()).max().unwrap_or(0), self.rows.lines().count())
    }

    /// Each cell that is not empty, as its column, its row from the top and its index in the legend.
    pub fn cells(&self) -> impl Iterator<Item = (usize, usize, usize)> {
        self.rows.lines().enumerate().flat_map(move |(row, line)| {
            let filled = line.chars().enumerate().filter(|(_, c)| !matches!(c, '.' | ' '));
            filled.filter_map(move |(column, c)| Some((column, row, self.legend.get_index_of(&c)?)))
        })
    }

    /// Adds or cuts columns at the right and rows at the top, so that what stands on the ground stays there.
    pub fn resize(&mut self, columns: usize, rows: usize) {
        let mut lines: Vec<&str> = self.rows.lines().rev().take(rows).collect();
        lines.resize(rows, "");
        self.rows = lines
            .iter()
            .rev()
            .flat_map(|line| line.chars().chain(std::iter::repeat('.')).take(columns).chain(['\n']))
            .collect();
    }

    /// Puts a character in cells, each given by its column and its row from the top. Those outside are skipped.
    pub fn paint(&mut self, cells: impl IntoIterator<Item = (usize, usize)>, ink: char) {
        let columns = self.size().0;
        let mut touched: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        cells
            .into_iter()
            .filter(|cell| cell.0 < columns)
            .for_each(|(column, row)| touched.entry(row).or_default().push(column));
        let mut rows = String::with_capacity(self.rows.len());
        for (row, line) in self.rows.lines().enumerate() {
            match touched.get(&row) {
                Some(wanted) => {
                    let mut line = padded(line, columns);
                    wanted.iter().for_each(|column| line[*column] = ink);
                    rows.extend(line);
                }
                None => rows += line,
            }
            rows.push('\n');
        }
        self.rows = rows;
    }

    /// Every cell, top row first. An empty one is a dot.
    pub fn grid(&self) -> Vec<Vec<char>> {
        let columns = self.size().0;
        self.rows.lines().map(|line| padded(line, columns)).collect()
    }

    pub fn set_grid(&mut self, grid: &[Vec<char>]) {
        self.rows = grid.iter().flat_map(|row| row.iter().chain(&['\n'])).collect();
    }

    /// What a cell holds. `None` is outside.
    pub fn at(&self, column: usize, row: usize) -> Option<char> {
        padded(self.rows.lines().nth(row)?, self.size().0).get(column).copied()
    }

    /// Puts a character in a cell, and in all those like it that it is joined to.
    pub fn fill(&mut self, column: usize, row: usize, ink: char) {
        let (mut grid, mut waiting) = (self.grid(), vec![(column, row)]);
        let Some(old) = self.at(column, row).filter(|old| *old != ink) else { return };
        while let Some((x, y)) = waiting.pop() {
            if let Some(cell) = grid.get_mut(y).and_then(|row| row.get_mut(x)).filter(|cell| **cell == old) {
                *cell = ink;
                waiting.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
            }
        }
        self.set_grid(&grid);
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
        self.rows = self.rows.replace(symbol, ".");
        self.drop_unused_art();
    }

    pub fn drop_unused_art(&mut self) {
        self.art.retain(|art| self.legend.values().any(|entry| entry.costume.as_ref() == Some(&art.file)));
    }

    pub(crate) fn area(&self) -> usize {
        let (columns, rows) = self.size();
        columns.saturating_mul(rows)
    }

    /// Refuses more cells than a project's levels may have together.
    pub fn check_area(cells: usize) -> Result<(), Problem> {
        let most = crate::limits::CELLS;
        (cells <= most).then_some(()).ok_or_else(|| ProblemKind::TooManyCells { cells, most }.into())
    }

    /// Full-width characters that are not in the legend stand for their plain forms.
    pub(crate) fn narrow_rows(&mut self) {
        let plain = |c: char| match c {
            _ if self.legend.contains_key(&c) => c,
            '。' | '\u{3000}' => '.',
            _ => crate::text::narrow(c),
        };
        if !self.rows.is_ascii() {
            self.rows = self.rows.chars().map(plain).collect();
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
        for (row, line) in self.rows.lines().enumerate() {
            let unknown = |(_, c): &(usize, char)| !matches!(c, '.' | ' ') && !self.legend.contains_key(c);
            if let Some((column, c)) = line.chars().enumerate().find(unknown) {
                return Err(ProblemKind::NotInLegend { row: row + 1, column: column + 1, symbol: c }.into());
            }
        }
        let mut colors = self.legend.iter().filter_map(|(c, entry)| Some((c, entry.color.as_ref()?)));
        match colors.find(|(_, color)| parse_color(color).is_none()) {
            Some((c, color)) => Err(ProblemKind::BadTileColor { symbol: *c, color: color.to_string() }.into()),
            None => Ok(()),
        }
    }
}
