//! Finds the pairs that meet in an even crowd: many boxes, none much larger than the others. Each is filed once, by its
//! lowest corner, so the neighbours of a box lie in a few runs of memory.

use glam::{Vec4, Vec4Swizzles};

use crate::growth;
use crate::small_rect::SmallRect;

/// A crowd is not even if a box is tried against more than this many others, on average.
const MOST_TRIES_EACH: usize = 24;
/// So many boxes are tried at once, whether or not the run is that long. That spares a guess at where it ends.
const BATCH: usize = 4;
/// Cells are this many times as tall as they are wide, so that few boxes reach into a second row.
const TALLNESS: f32 = 4.0;

/// Each vector holds x, y, x and y.
#[derive(Clone, Copy, Default)]
struct Cells {
    origin: Vec4,
    per_pixel: Vec4,
    /// The last column and row.
    last: Vec4,
    columns: usize,
    /// No box is wider or taller than this.
    longest: Vec4,
}

impl Cells {
    /// About one for each box.
    fn for_boxes(boxes: &[SmallRect]) -> Self {
        let (mut low, mut high, mut longest) = (Vec4::MAX, Vec4::MIN, Vec4::ZERO);
        for sides in boxes.iter().map(|rect| rect.sides()) {
            low = sides.min(low);
            high = sides.max(high);
            longest = (sides.zwzw() - sides.xyxy()).max(longest);
        }
        let (count, lengths) = (boxes.len() as f32, (high - low).xyxy());
        let side = (lengths.x / count * lengths.y).sqrt().max((lengths.x + lengths.y) / count).max(1.0);
        let shape = Vec4::new(1.0, TALLNESS, 1.0, TALLNESS) / TALLNESS.sqrt();
        let cell = (shape * side).max(longest);
        let last = (lengths / cell).max(Vec4::ZERO).min(Vec4::splat(count)).floor();
        Self {
            origin: low.xyxy(),
            per_pixel: cell.recip(),
            last,
            columns: last.x as usize + 1,
            longest: longest * 1.001,
        }
    }

    /// The first column and row, and the last.
    #[inline(always)]
    fn span(&self, sides: Vec4) -> [usize; 4] {
        // Adding this leaves the nearest whole number in the low bits, which is quicker than a cast.
        const SHIFT: f32 = 12_582_912.0;
        let lines = ((sides - self.origin) * self.per_pixel - 0.5).max(Vec4::ZERO).min(self.last) + SHIFT;
        lines.to_array().map(|line| (line.to_bits() - SHIFT.to_bits()) as usize)
    }
}

#[derive(Clone, Default)]
pub(crate) struct Strips {
    /// Where each cell's boxes start, and then where the last one's end.
    starts: Vec<u32>,
    cell_of: Vec<u32>,
    /// The boxes' indices in the order of their cells.
    indices: Vec<u32>,
    /// Their left, bottom, right and top sides in that order, and then a batch that is there only to be read.
    sides: [Vec<f32>; 4],
    /// Each is one of these, the place of a batch, and a bit for each box of the batch that it meets.
    meetings: Vec<[u32; 3]>,
    /// The index of one of these, and of one of those.
    pub pairs: Vec<[u32; 2]>,
}

/// Keeps no more room than is asked for. What the items hold is left over.
fn resize<T: Clone + Default>(items: &mut Vec<T>, length: usize) -> &mut [T] {
    if length > items.capacity() {
        items.reserve_exact(length + length / 8 + 256 - items.len());
    }
    items.resize(length, T::default());
    items
}

impl Strips {
    #[inline(never)]
    fn file(&mut self, cells: &Cells, boxes: &[SmallRect]) {
        self.starts.clear();
        let starts = resize(&mut self.starts, cells.columns * (cells.last.y as usize + 1) + 1);
        let (cell_of, indices) = (resize(&mut self.cell_of, boxes.len()), resize(&mut self.indices, boxes.len()));
        for (rect, cell) in boxes.iter().zip(&mut *cell_of) {
            let [column, row, ..] = cells.span(rect.sides());
            *cell = (row * cells.columns + column) as u32;
        }
        cell_of.iter().for_each(|cell| starts[*cell as usize] += 1);
        let mut total = 0;
        for start in &mut *starts {
            total += *start;
            *start = total;
        }
        for (cell, index) in cell_of.iter().zip(0..) {
            let place = &mut starts[*cell as usize];
            *place -= 1;
            indices[*place as usize] = index;
        }
        let [lefts, bottoms, rights, tops] = self.sides.each_mut().map(|sides| resize(sides, boxes.len() + BATCH));
        for (place, index) in indices.iter().enumerate() {
            [lefts[place], bottoms[place], rights[place], tops[place]] = boxes[*index as usize].sides().to_array();
        }
    }

    /// Lists the [`pairs`](Self::pairs). If both are one list, each is listed once. Returns false, and gives up, if the
    /// crowd is not even or it would take more than `most_tries`.
    #[inline(never)]
    pub fn pair(&mut self, these: &[SmallRect], those: &[SmallRect], most_tries: usize) -> bool {
        let (cells, is_one_list) = (Cells::for_boxes(those), std::ptr::eq(these, those));
        self.file(&cells, those);
        let mut tries_left = most_tries.min(MOST_TRIES_EACH * (these.len() + those.len()));
        let (starts, sides) = (&self.starts[..], self.sides.each_ref().map(|sides| &sides[..those.len() + BATCH]));
        // In one list, a box has been tried against those in the rows below it already.
        let further_back = cells.longest * Vec4::new(1.0, if is_one_list { 0.0 } else { 1.0 }, 0.0, 0.0);
        let mut found = 0;
        for (place, rect) in these.iter().enumerate() {
            let (this, own) = match is_one_list {
                true => (self.indices[place], Vec4::from_array(sides.map(|sides| sides[place]))),
                false => (place as u32, rect.sides()),
            };
            let [left, bottom, right, top] = cells.span(own - further_back);
            for row in bottom..top + 1 {
                let [first, end] = [left, right + 1].map(|column| starts[row * cells.columns + column] as usize);
                let mut next = if is_one_list { first.max(place + 1) } else { first };
                let Some(left) = tries_left.checked_sub(end.saturating_sub(next) + 1) else { return false };
                tries_left = left;
                loop {
                    if found == self.meetings.len() {
                        self.meetings.resize(found + found / 8 + 1024, [0; 3]);
                    }
                    let [lefts, bottoms, rights, tops] =
                        sides.map(|sides| Vec4::from_slice(&sides[next..next + BATCH]));
                    let meets = own.xxxx().cmple(rights)
                        & own.yyyy().cmple(tops)
                        & own.zzzz().cmpge(lefts)
                        & own.wwww().cmpge(bottoms);
                    let bits = meets.bitmask() & ((1 << end.saturating_sub(next).min(BATCH)) - 1);
                    self.meetings[found] = [this, next as u32, bits];
                    found += usize::from(bits != 0);
                    next += BATCH;
                    if next >= end {
                        break;
                    }
                }
            }
        }
        self.pairs.clear();
        for &[this, batch, mut bits] in &self.meetings[..found] {
            while bits != 0 {
                growth::push(&mut self.pairs, [this, self.indices[(batch + bits.trailing_zeros()) as usize]]);
                bits &= bits - 1;
            }
        }
        true
    }
}
