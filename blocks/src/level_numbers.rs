//! A level as a two-dimensional array of numbers, the way that text languages and Scratch lists keep maps.

use std::collections::HashMap;

use crate::text::narrow;
use crate::{Legend, Level, Problem, ProblemKind};

const COLORS: [&str; 6] = ["#5aa04b", "#b9854f", "#3a8ee6", "#e04a6a", "#ffb020", "#7d8699"];
const MOST_KINDS: usize = 4096;

impl Level {
    /// The number of each legend entry. A tile that is named by a number keeps it, and the others count from 1.
    pub fn entry_numbers(&self) -> Vec<(char, u32)> {
        let own = |entry: &Legend| entry.tile.as_ref()?.parse::<u32>().ok().filter(|number| *number > 0);
        let taken: std::collections::HashSet<_> = self.legend.values().filter_map(own).collect();
        let mut free = (1..).filter(|number| !taken.contains(number));
        self.legend.iter().filter_map(|(c, entry)| Some((*c, own(entry).or_else(|| free.next())?))).collect()
    }

    /// Top row first. 0 is empty.
    pub fn numbers(&self) -> Vec<Vec<u32>> {
        let numbers: HashMap<_, _> = self.entry_numbers().into_iter().collect();
        self.rows.cells().iter().map(|row| row.iter().map(|c| numbers.get(c).copied().unwrap_or(0)).collect()).collect()
    }

    /// Replaces the map. A number that the legend lacks becomes a new solid tile.
    pub fn set_numbers(&mut self, rows: &[Vec<u32>]) -> Result<(), Problem> {
        let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
        Self::check_area(columns.saturating_mul(rows.len()))?;
        if rows.iter().flatten().collect::<std::collections::HashSet<_>>().len() > MOST_KINDS {
            return Err(ProblemKind::TooManyNumbers { most: MOST_KINDS }.into());
        }
        let mut symbols: HashMap<_, _> = self.entry_numbers().into_iter().map(|(c, number)| (number, c)).collect();
        symbols.insert(0, '.');
        let mut symbol = |number: &u32| {
            let color = Some(COLORS[*number as usize % COLORS.len()].to_owned());
            *symbols.entry(*number).or_insert_with(|| {
                self.add_entry(Legend { tile: Some(number.to_string()), color, ..Legend::default() })
            })
        };
        let mut line =
            |row: &Vec<u32>| row.iter().chain(std::iter::repeat(&0)).take(columns).map(&mut symbol).collect();
        let grid: Vec<Vec<char>> = rows.iter().map(&mut line).collect();
        self.rows = crate::Grid::of(&grid);
        Ok(())
    }

    /// `level_1 = [[0, 1], [1, 1]]`, a row to a line, which Python and JavaScript both read.
    pub fn to_array(&self) -> String {
        let name: String = self.name.chars().map(|c| if c.is_alphanumeric() { c } else { '_' }).collect();
        let row = |row: Vec<u32>| format!("  [{}],\n", row.iter().map(u32::to_string).collect::<Vec<_>>().join(", "));
        let lead = if name.starts_with(char::is_alphabetic) { "" } else { "level_" };
        format!("{lead}{name} = [\n{}]\n", self.numbers().into_iter().map(row).collect::<String>())
    }

    /// Reads rows of numbers, in brackets or a row to a line, and the name before `=` if there is one.
    pub fn read_array(text: &str) -> Result<(Option<String>, Vec<Vec<u32>>), Problem> {
        let text: String = text.chars().map(narrow).map(|c| if c == '\r' { '\n' } else { c }).collect();
        let lines = text.lines().filter_map(|line| line.split("//").next()?.split('#').next());
        let text = lines.collect::<Vec<_>>().join("\n");
        let (head, body) = text.split_once('=').unwrap_or(("", &text));
        let mut words = head.split([':', '[']).next().unwrap_or_default().split_whitespace();
        let is_nested = body.matches(['[', '{']).count() > 1;
        let mut rows = Vec::new();
        for row in body.split(if is_nested { &[']', '}'][..] } else { &['\n'] }) {
            let cells =
                row.split(|c: char| c.is_whitespace() || "[]{},;、".contains(c)).filter(|cell| !cell.is_empty());
            // Tiled and others write -1 for an empty cell.
            let read = |cell: &str| {
                if cell == "-1" { Some(0) } else { cell.parse().ok() }
                    .ok_or_else(|| ProblemKind::NotTileNumber { text: cell.chars().take(20).collect() })
            };
            rows.extend(Some(cells.map(read).collect::<Result<Vec<u32>, _>>()?).filter(|row| !row.is_empty()));
        }
        if rows.is_empty() {
            Err(ProblemKind::NoNumbers.into())
        } else {
            Ok((words.next_back().map(str::to_owned), rows))
        }
    }
}
