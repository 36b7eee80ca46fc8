//! Rows of characters, top row first. Dot and space are empty, and short rows count as padded.

use std::collections::BTreeMap;
use std::ops::{Deref, Range};

use serde::{Deserialize, Serialize};

/// A cell is given by its column, and its row from the top.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Grid(String);

impl Deref for Grid {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0
    }
}

impl From<String> for Grid {
    fn from(text: String) -> Self {
        Self(text)
    }
}

fn padded(line: &str, columns: usize) -> Vec<char> {
    line.chars().map(|c| if c == ' ' { '.' } else { c }).chain(std::iter::repeat('.')).take(columns).collect()
}

impl Grid {
    pub fn of(cells: &[Vec<char>]) -> Self {
        Self(cells.iter().flat_map(|row| row.iter().chain(&['\n'])).collect())
    }

    /// Columns and rows.
    pub fn size(&self) -> (usize, usize) {
        (self.lines().map(|row| row.chars().count()).max().unwrap_or(0), self.lines().count())
    }

    /// Each cell that is not empty, with its character.
    pub fn filled(&self) -> impl Iterator<Item = (usize, usize, char)> {
        self.lines().enumerate().flat_map(|(row, line)| {
            line.chars().enumerate().filter(|(_, c)| !matches!(c, '.' | ' ')).map(move |(column, c)| (column, row, c))
        })
    }

    /// Every cell. An empty one is a dot.
    pub fn cells(&self) -> Vec<Vec<char>> {
        let columns = self.size().0;
        self.lines().map(|line| padded(line, columns)).collect()
    }

    /// The cells of a rectangle. Those outside are empty.
    pub fn part(&self, columns: Range<usize>, rows: Range<usize>) -> Vec<Vec<char>> {
        let lines = self.lines().chain(std::iter::repeat("")).take(rows.end).skip(rows.start);
        lines.map(|line| padded(line, columns.end).split_off(columns.start)).collect()
    }

    /// What a cell holds. `None` is outside.
    pub fn at(&self, column: usize, row: usize) -> Option<char> {
        padded(self.lines().nth(row)?, self.size().0).get(column).copied()
    }

    /// Adds or cuts columns at the right and rows at the top, so that what stands on the ground stays there.
    pub fn resize(&mut self, columns: usize, rows: usize) {
        let mut lines: Vec<&str> = self.lines().rev().take(rows).collect();
        lines.resize(rows, "");
        *self = Self::of(&lines.iter().rev().map(|line| padded(line, columns)).collect::<Vec<_>>());
    }

    /// Adds empty columns at the left and rows at the bottom, or cuts them if negative.
    pub(crate) fn shift(&mut self, left: isize, bottom: isize) {
        let mut cells = self.cells();
        let columns = self.size().0.saturating_add_signed(left);
        for row in &mut cells {
            row.reverse();
            row.resize(columns, '.');
            row.reverse();
        }
        cells.resize(cells.len().saturating_add_signed(bottom), vec!['.'; columns]);
        *self = Self::of(&cells);
    }

    /// Puts characters in cells. Those outside are skipped.
    pub fn put(&mut self, cells: impl IntoIterator<Item = (usize, usize, char)>) {
        let columns = self.size().0;
        let mut touched: BTreeMap<usize, Vec<(usize, char)>> = BTreeMap::new();
        for (column, row, ink) in cells.into_iter().filter(|cell| cell.0 < columns) {
            touched.entry(row).or_default().push((column, ink));
        }
        let mut rows = String::with_capacity(self.len());
        for (row, line) in self.lines().enumerate() {
            match touched.get(&row) {
                Some(wanted) => {
                    let mut line = padded(line, columns);
                    wanted.iter().for_each(|(column, ink)| line[*column] = *ink);
                    rows.extend(line);
                }
                None => rows += line,
            }
            rows.push('\n');
        }
        self.0 = rows;
    }

    pub fn paint(&mut self, cells: impl IntoIterator<Item = (usize, usize)>, ink: char) {
        self.put(cells.into_iter().map(|(column, row)| (column, row, ink)));
    }

    /// Puts a character in a cell, and in all those like it that it is joined to.
    pub fn fill(&mut self, column: usize, row: usize, ink: char) {
        let (mut cells, mut waiting) = (self.cells(), vec![(column, row)]);
        let Some(old) = self.at(column, row).filter(|old| *old != ink) else { return };
        while let Some((x, y)) = waiting.pop() {
            if let Some(cell) = cells.get_mut(y).and_then(|row| row.get_mut(x)).filter(|cell| **cell == old) {
                *cell = ink;
                waiting.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
            }
        }
        *self = Self::of(&cells);
    }
}
