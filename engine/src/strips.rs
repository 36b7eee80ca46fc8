//! Finds the pairs that meet in an even crowd: many boxes, none much larger than the others. Each is filed once, by its
//! lowest corner, so the neighbours of a box lie in a few runs of memory.

use crate::{Rect, Vec2};

/// Rounding keeps the order of numbers, so two boxes that meet still do as these.
#[derive(Clone, Copy, Default)]
pub(crate) struct SmallRect {
    min: [f32; 2],
    max: [f32; 2],
}

impl SmallRect {
    #[inline(always)]
    pub fn of(rect: Rect) -> Self {
        Self { min: [rect.min.x as f32, rect.min.y as f32], max: [rect.max.x as f32, rect.max.y as f32] }
    }

    #[inline(always)]
    pub fn widened(self) -> Rect {
        let [min, max] = [self.min, self.max].map(|[x, y]| Vec2::new(x.into(), y.into()));
        Rect { min, max }
    }

    #[inline(always)]
    pub fn meets(self, other: Self) -> bool {
        (self.min[0] <= other.max[0])
            & (other.min[0] <= self.max[0])
            & (self.min[1] <= other.max[1])
            & (other.min[1] <= self.max[1])
    }
}

/// A crowd is not even if a box is tried against more than this many others, on average.
const MOST_TRIES_EACH: usize = 24;
/// So many boxes are tried at once, whether or not the run is that long. That spares a guess at where it ends.
const BATCH: usize = 4;

#[derive(Clone, Copy, Default)]
struct Cells {
    origin: [f32; 2],
    per_pixel: f32,
    /// The last column and row.
    last: [f32; 2],
    columns: usize,
    /// No box is wider or taller than this.
    longest: [f32; 2],
}

#[inline(always)]
fn between(value: f32, low: f32, high: f32) -> f32 {
    let value = if value > low { value } else { low };
    if value < high { value } else { high }
}

impl Cells {
    /// About one for each box.
    fn for_boxes(boxes: &[SmallRect]) -> Self {
        let (mut low, mut high, mut longest) = ([f32::MAX; 2], [f32::MIN; 2], [0.0; 2]);
        for rect in boxes {
            for axis in [0, 1] {
                low[axis] = between(rect.min[axis], f32::MIN, low[axis]);
                high[axis] = between(rect.min[axis], high[axis], f32::MAX);
                longest[axis] = between(rect.max[axis] - rect.min[axis], longest[axis], f32::MAX);
            }
        }
        let (count, [width, height]) = (boxes.len() as f32, [0, 1].map(|axis| high[axis] - low[axis]));
        let side =
            (width / count * height).sqrt().max((width + height) / count).max(longest[0]).max(longest[1]).max(1.0);
        let last = [width, height].map(|length| between(length / side, 0.0, count).floor());
        Self {
            origin: low,
            per_pixel: side.recip(),
            last,
            columns: last[0] as usize + 1,
            longest: longest.map(|side| side * 1.001),
        }
    }

    #[inline(always)]
    fn line(&self, axis: usize, at: f32) -> usize {
        between((at - self.origin[axis]) * self.per_pixel, 0.0, self.last[axis]) as i32 as usize
    }
}

#[derive(Clone, Default)]
pub(crate) struct Strips {
    /// Where each cell's boxes start, and then where the last one's end.
    starts: Vec<u32>,
    cell_of: Vec<u32>,
    /// In the order of their cells, and then a batch that is there only to be read.
    boxes: Vec<SmallRect>,
    indices: Vec<u32>,
    /// The index of one of these, and of one of those.
    pub pairs: Vec<[u32; 2]>,
}

/// Keeps no more room than is asked for.
fn fill<T: Copy>(items: &mut Vec<T>, length: usize, item: T) {
    items.clear();
    if length > items.capacity() {
        items.reserve_exact(length + length / 8 + 256);
    }
    items.resize(length, item);
}

impl Strips {
    fn file(&mut self, cells: &Cells, boxes: &[SmallRect]) {
        fill(&mut self.starts, cells.columns * (cells.last[1] as usize + 1) + 1, 0);
        fill(&mut self.cell_of, boxes.len(), 0);
        fill(&mut self.indices, boxes.len() + BATCH, 0);
        fill(&mut self.boxes, boxes.len() + BATCH, SmallRect::default());
        for (rect, cell) in boxes.iter().zip(&mut self.cell_of) {
            *cell = (cells.line(1, rect.min[1]) * cells.columns + cells.line(0, rect.min[0])) as u32;
            self.starts[*cell as usize] += 1;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        for (index, (rect, cell)) in boxes.iter().zip(&self.cell_of).enumerate() {
            let place = &mut self.starts[*cell as usize];
            *place -= 1;
            self.boxes[*place as usize] = *rect;
            self.indices[*place as usize] = index as u32;
        }
    }

    /// Lists the [`pairs`](Self::pairs). If both are one list, each is listed once. Returns false, and gives up, if the
    /// crowd is not even or it would take more than `most_tries`.
    pub fn pair(&mut self, these: &[SmallRect], those: &[SmallRect], most_tries: usize) -> bool {
        let (cells, is_one_list) = (Cells::for_boxes(those), std::ptr::eq(these, those));
        self.file(&cells, those);
        let (mut tries_left, mut found) = (most_tries.min(MOST_TRIES_EACH * (these.len() + those.len())), 0);
        let Self { starts, boxes, indices, pairs, .. } = self;
        for (place, rect) in if is_one_list { &boxes[..these.len()] } else { these }.iter().enumerate() {
            let this = if is_one_list { indices[place] } else { place as u32 };
            let (left, right) = (cells.line(0, rect.min[0] - cells.longest[0]), cells.line(0, rect.max[0]));
            let bottom = cells.line(1, rect.min[1] - if is_one_list { 0.0 } else { cells.longest[1] });
            for row in bottom..cells.line(1, rect.max[1]) + 1 {
                let (first, end) =
                    (starts[row * cells.columns + left] as usize, starts[row * cells.columns + right + 1] as usize);
                let mut next = if is_one_list { first.max(place + 1) } else { first };
                let Some(left) = tries_left.checked_sub(end.saturating_sub(next) + 1) else { return false };
                tries_left = left;
                loop {
                    if pairs.len() < found + BATCH {
                        pairs.resize(found + found / 8 + 1024, [0; 2]);
                    }
                    for (offset, (other, that)) in
                        boxes[next..next + BATCH].iter().zip(&indices[next..next + BATCH]).enumerate()
                    {
                        pairs[found] = [this, *that];
                        found += usize::from(rect.meets(*other) & (next + offset < end));
                    }
                    next += BATCH;
                    if next >= end {
                        break;
                    }
                }
            }
        }
        pairs.truncate(found);
        true
    }
}
