//! Levels as they are stored: rows of characters, and a legend that says what each character means.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Asset, Literal, Project, parse_color};

const MAX_CELLS: usize = 64_000_000;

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
    #[serde(default, skip_serializing)]
    pub legend: IndexMap<char, Legend>,
    /// The pictures that the legend's `costume` keys name.
    #[serde(skip)]
    pub art: Vec<Asset>,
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

impl Level {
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

    /// The picture that a legend's `costume` names.
    pub fn picture<'a>(&'a self, project: &'a Project, name: &str) -> Option<&'a Asset> {
        let worn = || project.targets.iter().flat_map(|target| &target.costumes).find(|costume| costume.name == name);
        self.art.iter().find(|art| art.file == name).or_else(|| worn().map(|costume| &costume.asset))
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
        let mut lines: Vec<String> = self.rows.lines().map(str::to_owned).collect();
        for (column, row) in cells.into_iter().filter(|(column, _)| *column < columns) {
            if let Some(line) = lines.get_mut(row) {
                let padded = line.chars().chain(std::iter::repeat('.')).take(columns);
                *line = padded.enumerate().map(|(at, c)| if at == column { ink } else { c }).collect();
            }
        }
        self.rows = lines.into_iter().map(|line| line + "\n").collect();
    }

    pub(crate) fn check(&self) -> Result<(), String> {
        if !(1.0..=10_000.0).contains(&self.tile_size) {
            return Err(format!("tile_size is {}, and must be from 1 to 10000", self.tile_size));
        }
        let (columns, rows) = self.size();
        if columns.saturating_mul(rows) > MAX_CELLS {
            return Err(format!("the map is {columns} by {rows} cells, and the most is {MAX_CELLS} in all"));
        }
        for (row, line) in self.rows.lines().enumerate() {
            let unknown = |(_, c): &(usize, char)| !matches!(c, '.' | ' ') && !self.legend.contains_key(c);
            if let Some((column, c)) = line.chars().enumerate().find(unknown) {
                return Err(format!("row {}, column {} has {c:?}, which is not in the legend", row + 1, column + 1));
            }
        }
        let mut colors = self.legend.iter().filter_map(|(c, entry)| Some((c, entry.color.as_ref()?)));
        match colors.find(|(_, color)| parse_color(color).is_none()) {
            Some((c, color)) => Err(format!("the color of {c:?} is {color:?}, and must look like \"#5aa04b\"")),
            None => Ok(()),
        }
    }
}
