//! The tile map. Every query visits only the cells it asks about, so the size of the map costs nothing.

use std::ops::Range;
use std::rc::Rc;

use crate::geometry::{EPSILON, least, most};
use crate::slope::{Slope, Stop};
use crate::{Costume, Rect, Sheet, Solidity, Vec2};

#[derive(Clone)]
pub struct Tile {
    pub name: Rc<str>,
    pub solidity: Solidity,
    pub color: Option<[u8; 3]>,
    pub costume: Option<Costume>,
    pub sheet: Option<Rc<Sheet>>,
}

impl Tile {
    /// Whether the part of its cell that it fills overlaps a box.
    pub(crate) fn overlaps(&self, cell: Rect, area: Rect) -> bool {
        Slope::of(cell, self.solidity).map_or_else(|| cell.overlaps(area), |slope| slope.part_in(area).is_some())
    }
}

/// More tiles, which are only drawn.
#[derive(Clone)]
pub struct Layer {
    pub map: Level,
    pub is_front: bool,
    pub parallax: f64,
}

/// Copies of a level share their cells until one is changed.
#[derive(Clone)]
pub struct Level {
    pub name: Rc<str>,
    /// The world position of its bottom left corner.
    origin: Vec2,
    tile_size: f64,
    /// Its inverse. Multiplying is quicker, and boxes have more slack than it loses.
    per_pixel: f64,
    /// Columns and rows.
    size: [usize; 2],
    /// Bottom row first. 0 is empty, and `n` is `tiles[n - 1]`.
    cells: Rc<Vec<u16>>,
    tiles: Rc<Vec<Tile>>,
    markers: Rc<Vec<(Rc<str>, Vec2)>>,
    layers: Rc<Vec<Layer>>,
    /// Whether any kind of tile is a slope.
    has_slopes: bool,
}

impl Level {
    /// An empty level whose bottom left corner is that of a stage of this size.
    pub fn new(name: &str, stage: Vec2, tile_size: f64, columns: usize, rows: usize) -> Self {
        let cells = Rc::new(vec![0; columns * rows]);
        Self {
            name: name.into(),
            origin: stage * -0.5,
            tile_size,
            per_pixel: tile_size.recip(),
            size: [columns, rows],
            cells,
            tiles: Rc::default(),
            markers: Rc::default(),
            layers: Rc::default(),
            has_slopes: false,
        }
    }

    /// Adds a kind of tile, and returns the number by which cells hold it.
    pub fn add_tile(&mut self, tile: Tile) -> u16 {
        self.has_slopes |= tile.solidity.is_slope();
        if self.tiles.len() < usize::from(u16::MAX) {
            Rc::make_mut(&mut self.tiles).push(tile);
        }
        self.tiles.len() as u16
    }

    /// An empty level with the same corner and the same kinds of tile.
    pub fn blank(&self, columns: usize, rows: usize) -> Self {
        Self { size: [columns, rows], cells: Rc::new(vec![0; columns * rows]), layers: Rc::default(), ..self.clone() }
    }

    pub fn add_layer(&mut self, layer: Layer) {
        Rc::make_mut(&mut self.layers).push(layer);
    }

    pub(crate) fn layers(&self) -> &[Layer] {
        &self.layers
    }

    pub(crate) fn has_slopes(&self) -> bool {
        self.has_slopes
    }

    pub(crate) fn tile_size(&self) -> f64 {
        self.tile_size
    }

    /// Columns and rows.
    pub(crate) fn size(&self) -> [usize; 2] {
        self.size
    }

    /// A point as columns and rows from the bottom left corner, with the fraction.
    pub(crate) fn in_cells(&self, point: Vec2) -> Vec2 {
        (point - self.origin).map(|distance| distance / self.tile_size)
    }

    /// The tile in a cell, which may lie outside.
    pub(crate) fn tile_in(&self, [column, row]: [i32; 2]) -> Option<&Tile> {
        self.holds([column, row]).then(|| self.tile(self.number_at(column as usize, row as usize))).flatten()
    }

    pub(crate) fn holds(&self, [column, row]: [i32; 2]) -> bool {
        (column as usize) < self.size[0] && (row as usize) < self.size[1]
    }

    /// Each cell's tile number, bottom row first.
    pub fn cells(&self) -> &[u16] {
        &self.cells
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub(crate) fn tile(&self, number: u16) -> Option<&Tile> {
        self.tiles.get(usize::from(number).wrapping_sub(1))
    }

    /// Rows count from the bottom.
    pub fn set_cell(&mut self, column: usize, row: usize, tile: u16) {
        Rc::make_mut(&mut self.cells)[row * self.size[0] + column] = tile;
    }

    pub fn add_marker(&mut self, name: &str, position: Vec2) {
        Rc::make_mut(&mut self.markers).push((name.into(), position));
    }

    pub fn marker(&self, name: &str) -> Option<Vec2> {
        self.markers.iter().find(|marker| *marker.0 == *name).map(|marker| marker.1)
    }

    pub fn cell(&self, column: usize, row: usize) -> Rect {
        let corner = |column: usize, row: usize| {
            self.origin + Vec2::new((column as i32).into(), (row as i32).into()) * self.tile_size
        };
        Rect { min: corner(column, row), max: corner(column + 1, row + 1) }
    }

    pub fn bounds(&self) -> Rect {
        Rect { min: self.origin, max: self.cell(self.size[0], self.size[1]).min }
    }

    /// The columns or rows from the one that holds `low` to the one that holds `high`.
    #[inline]
    pub(crate) fn span(&self, axis: usize, low: f64, high: f64) -> Range<usize> {
        let (count, cells) = (f64::from(self.size[axis] as i32), |at: f64| (at - self.origin[axis]) * self.per_pixel);
        let within = |cells: f64| most(least(cells, count), 0.0) as i32 as usize;
        let high = cells(high);
        within(cells(low))..if high < 0.0 { 0 } else { (within(high) + 1).min(self.size[axis]) }
    }

    /// The column and row that hold a point.
    pub fn locate(&self, point: Vec2) -> Option<(usize, usize)> {
        let index = |axis: usize| {
            Some((point[axis] - self.origin[axis]) / self.tile_size)
                .filter(|at| (0.0..self.size[axis] as f64).contains(at))
        };
        Some((index(0)? as usize, index(1)? as usize))
    }

    #[inline]
    pub(crate) fn number_at(&self, column: usize, row: usize) -> u16 {
        self.cells[row * self.size[0] + column]
    }

    /// Whether a box may overlap a solid tile.
    #[inline]
    pub(crate) fn may_block(&self, area: Rect) -> bool {
        let area = area.grown(-EPSILON / 2.0);
        let (columns, mut rows) = (self.span(0, area.min.x, area.max.x), self.span(1, area.min.y, area.max.y));
        let is_solid = |column: usize, row: usize| {
            self.tile(self.number_at(column, row)).is_some_and(|tile| tile.solidity.is_barrier())
        };
        rows.any(|row| columns.clone().any(|column| is_solid(column, row)))
    }

    /// The box of the cells that a small area overlaps, if they lie within the level and stop nothing.
    #[inline]
    pub(crate) fn open_cells(&self, area: Rect) -> Option<Rect> {
        const MOST_CELLS: usize = 16;
        let (low, high) = ((area.min - self.origin) * self.per_pixel, (area.max - self.origin) * self.per_pixel);
        let size = Vec2::new(f64::from(self.size[0] as i32), f64::from(self.size[1] as i32));
        if !(low.x >= 0.0 && low.y >= 0.0 && high.x < size.x && high.y < size.y) {
            return None;
        }
        let [left, bottom, right, top] = [low.x, low.y, high.x, high.y].map(|at| at as i32 as usize);
        let corners = self.number_at(left, bottom)
            | self.number_at(right, bottom)
            | self.number_at(left, top)
            | self.number_at(right, top);
        let is_passable = |column: usize, row: usize| {
            self.tile(self.number_at(column, row)).is_none_or(|tile| tile.solidity == Solidity::Passable)
        };
        let is_open = (corners == 0) & (right - left <= 1) & (top - bottom <= 1)
            || ((right - left + 1) * (top - bottom + 1) <= MOST_CELLS
                && (bottom..top + 1).all(|row| (left..right + 1).all(|column| is_passable(column, row))));
        is_open.then(|| Rect { min: self.cell(left, bottom).min, max: self.cell(right, top).max })
    }

    /// The tiles that meet an area, each with its cell.
    #[inline]
    pub(crate) fn tiles_in(&self, area: Rect) -> impl Iterator<Item = (Rect, &Tile)> {
        let columns = self.span(0, area.min.x, area.max.x);
        let cells =
            self.span(1, area.min.y, area.max.y).flat_map(move |row| columns.clone().map(move |column| (column, row)));
        cells.filter_map(|(column, row)| {
            self.tile(self.number_at(column, row)).map(|tile| (self.cell(column, row), tile))
        })
    }

    /// The nearest slope that a box meets within a distance, with its tile's number.
    pub(crate) fn first_slope(&self, moving: Rect, axis: usize, distance: f64) -> Option<(Stop, u16)> {
        let area = moving.union(moving.moved(Vec2::along(axis, distance))).grown(EPSILON);
        let mut lines = self.span(axis, area.min[axis], area.max[axis]);
        let across = self.span(1 - axis, moving.min[1 - axis], moving.max[1 - axis]);
        let mut best: Option<(Stop, u16)> = None;
        while let Some(line) = if distance > 0.0 { lines.next() } else { lines.next_back() } {
            for at in across.clone() {
                let (column, row) = if axis == 0 { (line, at) } else { (at, line) };
                let number = self.number_at(column, row);
                let Some(tile) = self.tile(number) else { continue };
                let stop = Slope::of(self.cell(column, row), tile.solidity)
                    .and_then(|slope| slope.stop(moving, axis, distance));
                if let Some(stop) = stop.filter(|stop| best.is_none_or(|(best, _)| stop.gap < best.gap)) {
                    best = Some((stop, number));
                }
            }
            // No later line is nearer than the lines so far, unless the box already lies across it.
            let edge = if axis == 0 { self.cell(line, 0) } else { self.cell(0, line) };
            let reached =
                if distance > 0.0 { edge.max[axis] - moving.max[axis] } else { moving.min[axis] - edge.min[axis] };
            if best.is_some_and(|(best, _)| best.gap <= reached) {
                break;
            }
        }
        best
    }

    /// Looks ahead of a box, line by line, for the first tile to which `gap` gives a distance.
    /// Among the tiles of that line, it takes the one most squarely in the way.
    #[inline(always)]
    pub(crate) fn first_in_way(
        &self,
        moving: Rect,
        axis: usize,
        distance: f64,
        gap: impl Fn(Rect, Solidity) -> Option<f64>,
    ) -> Option<(f64, u16)> {
        // Only lines that begin ahead of the box can stop it, and most steps reach none.
        let mut lines = match distance > 0.0 {
            true => self.span(
                axis,
                moving.max[axis] + self.tile_size - 2.0 * EPSILON,
                moving.max[axis] + distance + EPSILON,
            ),
            false => self.span(
                axis,
                moving.min[axis] + distance - EPSILON,
                moving.min[axis] - self.tile_size + 2.0 * EPSILON,
            ),
        };
        if lines.is_empty() {
            return None;
        }
        let across = self.span(1 - axis, moving.min[1 - axis] + EPSILON / 2.0, moving.max[1 - axis] - EPSILON / 2.0);
        while let Some(line) = if distance > 0.0 { lines.next() } else { lines.next_back() } {
            let mut best: Option<(f64, f64, u16)> = None;
            for at in across.clone() {
                let (column, row) = if axis == 0 { (line, at) } else { (at, line) };
                let number = self.number_at(column, row);
                let Some(tile) = self.tile(number) else { continue };
                let cell = self.cell(column, row);
                let aside = (cell.center()[1 - axis] - moving.center()[1 - axis]).abs();
                if let Some(gap) = gap(cell, tile.solidity)
                    && best.is_none_or(|best| aside < best.0)
                {
                    best = Some((aside, gap, number));
                }
            }
            if let Some((_, gap, number)) = best {
                return Some((gap, number));
            }
        }
        None
    }
}
