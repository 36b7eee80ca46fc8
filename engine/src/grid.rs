//! The grid for single queries. Each box is filed once, by its lowest corner, on the level whose cells are big enough to
//! hold it. So a move is constant time whatever the size, and a query looks one box further down and left.

use slotmap::SecondaryMap;

use crate::geometry::{floor, most};
use crate::{ActorKey, Rect};

pub(crate) const SMALLEST_CELL: f64 = 32.0;
/// Each level's cells are four times as wide as the last's.
const LEVELS: usize = 24;
const NONE: u32 = u32::MAX;

#[derive(Clone, Copy, PartialEq)]
struct Cell {
    x: i32,
    y: i32,
    level: u32,
}

#[derive(Clone)]
struct Entry {
    rect: Rect,
    key: ActorKey,
    cell: Cell,
    /// The next entry in its bucket.
    next: u32,
    previous: u32,
}

#[derive(Clone, Default)]
pub(crate) struct Grid {
    entries: Vec<Entry>,
    index: SecondaryMap<ActorKey, u32>,
    /// The first entry of each bucket. Cells share buckets, so the world can be any size.
    buckets: Vec<u32>,
    on_level: [u32; LEVELS],
    /// On each level, no box since it was last empty has had a longer side than this.
    longest: [f64; LEVELS],
    /// A bit for each level that is in use.
    levels: u32,
}

/// Cells per pixel: a power of two, made from its bits.
#[inline]
fn density(level: u32) -> f64 {
    f64::from_bits(SMALLEST_CELL.recip().to_bits() - (u64::from(2 * level) << 52))
}

#[inline(always)]
fn cell_of(rect: Rect) -> Cell {
    let (extent, mut level) = (most(rect.size().x, rect.size().y), 0);
    while level < LEVELS as u32 - 1 && extent * density(level) > 1.0 {
        level += 1;
    }
    let per_pixel = density(level);
    Cell { x: floor(rect.min.x * per_pixel), y: floor(rect.min.y * per_pixel), level }
}

impl Grid {
    fn bucket(&self, cell: Cell) -> usize {
        let row = (cell.y as u32).wrapping_add(cell.level << 20).wrapping_mul(0x9E37_79B1) >> 8;
        (cell.x as u32).wrapping_add(row) as usize & (self.buckets.len() - 1)
    }

    fn link(&mut self, at: u32) {
        let cell = self.entries[at as usize].cell;
        let bucket = self.bucket(cell);
        let next = std::mem::replace(&mut self.buckets[bucket], at);
        self.entries[at as usize].next = next;
        self.entries[at as usize].previous = NONE;
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = at;
        }
        self.on_level[cell.level as usize] += 1;
        self.levels |= 1 << cell.level;
    }

    fn unlink(&mut self, at: u32) {
        let Entry { cell, next, previous, .. } = self.entries[at as usize];
        let bucket = self.bucket(cell);
        match self.entries.get_mut(previous as usize) {
            Some(previous) => previous.next = next,
            None => self.buckets[bucket] = next,
        }
        if let Some(next) = self.entries.get_mut(next as usize) {
            next.previous = previous;
        }
        self.on_level[cell.level as usize] -= 1;
        if self.on_level[cell.level as usize] == 0 {
            self.levels &= !(1 << cell.level);
            self.longest[cell.level as usize] = 0.0;
        }
    }

    /// Adds a box, or moves it.
    #[inline]
    pub fn place(&mut self, key: ActorKey, rect: Rect) {
        let cell = cell_of(rect);
        self.file(key, rect, cell);
        let longest = &mut self.longest[cell.level as usize];
        *longest = most(most(rect.size().x, rect.size().y), *longest);
    }

    #[inline]
    fn file(&mut self, key: ActorKey, rect: Rect, cell: Cell) {
        if let Some(&at) = self.index.get(key) {
            self.entries[at as usize].rect = rect;
            if self.entries[at as usize].cell != cell {
                self.unlink(at);
                self.entries[at as usize].cell = cell;
                self.link(at);
            }
            return;
        }
        let at = self.entries.len() as u32;
        self.entries.push(Entry { rect, key, cell, next: NONE, previous: NONE });
        self.index.insert(key, at);
        if self.entries.len() * 4 <= self.buckets.len() {
            return self.link(at);
        }
        self.buckets = vec![NONE; (self.entries.len() * 8).next_power_of_two()];
        self.on_level = [0; LEVELS];
        (0..=at).for_each(|at| self.link(at));
    }

    pub fn remove(&mut self, key: ActorKey) {
        let Some(at) = self.index.remove(key) else { return };
        let last = self.entries.len() as u32 - 1;
        self.unlink(at);
        let longest = self.longest;
        if at != last {
            self.unlink(last);
        }
        self.entries.swap_remove(at as usize);
        if at != last {
            self.index.insert(self.entries[at as usize].key, at);
            self.link(at);
            self.longest = longest;
        }
    }

    /// Tries each box that meets `area`, once, until one passes the test.
    #[inline]
    pub fn any(&self, area: Rect, mut test: impl FnMut(ActorKey) -> bool) -> bool {
        let mut levels = self.levels;
        while levels != 0 {
            let level = levels.trailing_zeros();
            levels &= levels - 1;
            let per_pixel = density(level);
            let longest = self.longest[level as usize] * 1.000_001;
            let span = |axis: usize| {
                i64::from(floor((area.min[axis] - longest) * per_pixel))
                    ..i64::from(floor(area.max[axis] * per_pixel)) + 1
            };
            let (columns, rows) = (span(0), span(1));
            if (columns.end - columns.start).saturating_mul(rows.end - rows.start) >= self.entries.len() as i64 {
                let mut met = self.entries.iter().filter(|entry| entry.cell.level == level && entry.rect.meets(area));
                if met.any(|entry| test(entry.key)) {
                    return true;
                }
                continue;
            }
            for y in rows {
                for x in columns.clone() {
                    let cell = Cell { x: x as i32, y: y as i32, level };
                    let mut at = self.buckets[self.bucket(cell)];
                    while let Some(entry) = self.entries.get(at as usize) {
                        if entry.rect.meets(area) && entry.cell == cell && test(entry.key) {
                            return true;
                        }
                        at = entry.next;
                    }
                }
            }
        }
        false
    }
}
