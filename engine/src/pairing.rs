//! Finds the pairs of boxes that meet, among many that have all just moved. It files them in a grid made afresh,
//! whose cells suit their sizes and lie in order in memory. That beats keeping a [`Grid`](crate::grid) up to date.

use crate::Rect;
use crate::geometry::{floor, most};
use crate::prefetch::AHEAD;
use crate::small_rect::SmallRect;
use crate::strips::Strips;

/// With no more boxes than this on one side, trying every pair is quicker.
const FEW: usize = 4;
const NOWHERE: [i32; 4] = [0, -1, 0, -1];

/// The cells are made larger until the boxes take no more than this many each, on average.
const MOST_CELLS_EACH: usize = 16;

/// The pairs that each watcher is sure of, and those that all share besides. Neither adds up to more than `MOST_PAIRS`.
const PAIRS_EACH: usize = 16;
const SHARED_PAIRS: usize = 100_000;
const MOST_PAIRS: usize = 1_000_000;
/// A pair costs as much as this many boxes that were tried and did not meet.
const TRIES_PER_PAIR: usize = 32;

/// The work that one watch may do in a tick. A crowd on one spot has pairs by the square of its number, so without
/// this it would take all the memory there is.
pub(crate) struct Ration {
    /// In tries.
    each: usize,
    own: usize,
    shared: usize,
    pub has_run_out: bool,
}

impl Ration {
    pub fn new(watchers: usize, targets: usize) -> Self {
        let each = (MOST_PAIRS / watchers.max(1)).clamp(1, PAIRS_EACH);
        let shared = (SHARED_PAIRS + PAIRS_EACH * (watchers + targets)).min(MOST_PAIRS);
        Self { each: each * TRIES_PER_PAIR, own: 0, shared: shared * TRIES_PER_PAIR, has_run_out: false }
    }

    pub fn next_watcher(&mut self) {
        self.own = self.each;
    }

    /// Pays for one try, if the watcher can.
    pub fn spend(&mut self, is_pair: bool) -> bool {
        let cost = if is_pair { TRIES_PER_PAIR } else { 1 };
        match [&mut self.own, &mut self.shared].into_iter().find(|purse| **purse >= cost) {
            Some(purse) => {
                *purse -= cost;
                true
            }
            None => {
                self.has_run_out = true;
                false
            }
        }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Pairing {
    strips: Strips,
    sides: [Filed; 2],
}

/// Boxes, each in every cell that it meets.
#[derive(Clone, Default)]
struct Filed {
    /// Where each cell's entries start, and then where the last one's end.
    starts: Vec<u32>,
    /// A box and its index.
    entries: Vec<(Rect, u32)>,
    /// Each box's cells, as its first and last column and row.
    spans: Vec<[i32; 4]>,
}

/// The cells wrap round, so the world can be any size.
#[derive(Clone, Copy)]
struct Cells {
    per_pixel: f64,
    /// There are two to this power along each side.
    bits: u32,
}

impl Cells {
    #[inline(always)]
    fn index(self, column: i32, row: i32) -> usize {
        let mask = (1 << self.bits) - 1;
        ((row & mask) << self.bits | column & mask) as usize
    }

    #[inline(always)]
    fn span(self, rect: Rect) -> [i32; 4] {
        let [left, bottom, right, top] = [rect.min.x, rect.min.y, rect.max.x, rect.max.y]
            .map(|at| floor(at * self.per_pixel).min(i32::MAX - (1 << 16)));
        [left, right.min(left + (1 << self.bits) - 1), bottom, top.min(bottom + (1 << self.bits) - 1)]
    }

    /// Two boxes may share several cells. The one that holds the corner of what they share reports them.
    #[inline(always)]
    fn reporter(self, [a_left, _, a_bottom, _]: [i32; 4], [b_left, _, b_bottom, _]: [i32; 4]) -> usize {
        self.index(a_left.max(b_left), a_bottom.max(b_bottom))
    }

    #[inline(always)]
    fn each(self, [left, right, bottom, top]: [i32; 4], mut visit: impl FnMut(usize)) {
        (bottom..top + 1).for_each(|row| (left..right + 1).for_each(|column| visit(self.index(column, row))));
    }
}

impl Filed {
    /// Boxes outside `area` are left out. Returns false if the cells are too small for the boxes.
    fn fill(&mut self, cells: Cells, area: Rect, boxes: impl Iterator<Item = Rect> + Clone) -> bool {
        self.starts.clear();
        self.starts.resize((1 << (2 * cells.bits)) + 1, 0);
        self.spans.clear();
        self.spans.extend(boxes.clone().map(|rect| if rect.meets(area) { cells.span(rect) } else { NOWHERE }));
        let taken = |[left, right, bottom, top]: &[i32; 4]| ((right - left + 1) * (top - bottom + 1)) as u64;
        if self.spans.iter().map(taken).sum::<u64>() > (MOST_CELLS_EACH * self.spans.len() + self.starts.len()) as u64 {
            return false;
        }
        self.spans.iter().for_each(|span| cells.each(*span, |cell| self.starts[cell] += 1));
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        self.entries.resize(total as usize, Default::default());
        for (index, (rect, span)) in boxes.zip(&self.spans).enumerate() {
            cells.each(*span, |cell| {
                self.starts[cell] -= 1;
                self.entries[self.starts[cell] as usize] = (rect, index as u32);
            });
        }
        true
    }

    #[inline(always)]
    fn cell(&self, cell: usize) -> &[(Rect, u32)] {
        &self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }
}

impl Pairing {
    /// Visits the index of each of `these` with that of each of `those` whose box meets its own. If both are one list,
    /// nothing is paired with itself, and a visit may say that it stands for both ways round. In a thick crowd, the
    /// ration leaves some out. `expect` may hear of a pair a little before its visit.
    #[inline]
    pub fn pairs(
        &mut self,
        these: &[SmallRect],
        those: &[SmallRect],
        ration: &mut Ration,
        expect: impl Fn(usize, usize),
        mut visit: impl FnMut(usize, usize, bool),
    ) {
        let is_one_list = std::ptr::eq(these, those);
        if these.len().min(those.len()) <= FEW {
            for (this, a) in these.iter().enumerate() {
                let others = those.iter().enumerate().skip(if is_one_list { this + 1 } else { 0 });
                others.filter(|(_, b)| a.meets(**b)).for_each(|(that, _)| visit(this, that, is_one_list));
            }
        } else if self.strips.pair(these, those, ration.shared / TRIES_PER_PAIR) {
            let pairs = &self.strips.pairs;
            for (index, [this, that]) in pairs.iter().enumerate() {
                if let Some([this, that]) = pairs.get(index + AHEAD) {
                    expect(*this as usize, *that as usize);
                }
                visit(*this as usize, *that as usize, is_one_list);
            }
        } else {
            self.uneven_pairs(these, those, ration, &mut visit);
        }
    }

    #[inline(never)]
    fn uneven_pairs(
        &mut self,
        these: &[SmallRect],
        those: &[SmallRect],
        ration: &mut Ration,
        visit: &mut dyn FnMut(usize, usize, bool),
    ) {
        let (count, is_one_list) = (these.len() + those.len(), std::ptr::eq(these, those));
        let rect = |small: &SmallRect| small.widened();
        // A rare huge box must not make the cells huge for all the others.
        let extent = |item: &SmallRect| most(rect(item).size().x, rect(item).size().y).min(256.0);
        let mean = these.iter().chain(those).map(extent).sum::<f64>() / count as f64;
        let mut cells =
            Cells { per_pixel: most(4.0 * mean, 4.0).recip(), bits: ((count / 2).ilog2() / 2).clamp(2, 10) };
        let [first, second] = &mut self.sides;
        let area = these.iter().map(rect).reduce(Rect::union).unwrap_or_default();
        while !(first.fill(cells, area, these.iter().map(rect))
            && (is_one_list || second.fill(cells, area, those.iter().map(rect))))
        {
            cells.per_pixel /= 4.0;
        }
        let second = if is_one_list { &*first } else { &*second };
        let tries =
            (0..1 << (2 * cells.bits)).map(|cell| first.cell(cell).len() as u64 * second.cell(cell).len() as u64);
        if tries.sum::<u64>() > (ration.shared / TRIES_PER_PAIR) as u64 {
            let rects = these.iter().map(rect);
            let visit = |this: usize, that: usize| visit(this, that, false);
            return rationed_pairs(rects, [first, second], cells, ration, visit);
        }
        for cell in 0..1 << (2 * cells.bits) {
            let others = second.cell(cell);
            for (place, (a, this)) in first.cell(cell).iter().enumerate() {
                for (_, that) in others[if is_one_list { place + 1 } else { 0 }..].iter().filter(|(b, _)| a.meets(*b)) {
                    if cells.reporter(first.spans[*this as usize], second.spans[*that as usize]) == cell {
                        visit(*this as usize, *that as usize, is_one_list);
                    }
                }
            }
        }
    }
}

/// Goes through the first boxes one by one, so that each gets its share of the ration. It visits their indices.
#[cold]
fn rationed_pairs(
    rects: impl Iterator<Item = Rect>,
    [first, second]: [&Filed; 2],
    cells: Cells,
    ration: &mut Ration,
    mut visit: impl FnMut(usize, usize),
) {
    let is_one_list = std::ptr::eq(first, second);
    // Two crowds may share a cell and not meet.
    let extents: Vec<Option<Rect>> = (0..1 << (2 * cells.bits))
        .map(|cell| second.cell(cell).iter().map(|(rect, _)| *rect).reduce(Rect::union))
        .collect();
    for (this, (a, span)) in rects.zip(&first.spans).enumerate() {
        ration.next_watcher();
        cells.each(*span, |cell| {
            if !extents[cell].is_some_and(|extent| extent.meets(a)) {
                return;
            }
            for &(b, that) in second.cell(cell) {
                let that = that as usize;
                let is_pair =
                    a.meets(b) && !(is_one_list && this == that) && cells.reporter(*span, second.spans[that]) == cell;
                if !ration.spend(is_pair) {
                    return;
                } else if is_pair {
                    visit(this, that);
                }
            }
        });
    }
}
