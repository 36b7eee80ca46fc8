//! Finds the pairs of boxes that meet, among many that have all just moved. It files them in a grid made afresh,
//! whose cells suit their sizes and lie in order in memory. That beats keeping a [`Grid`](crate::grid) up to date.

use crate::Rect;
use crate::geometry::most;
use crate::grid::floor;

/// With no more boxes than this on one side, trying every pair is quicker.
const FEW: usize = 4;
const NOWHERE: [i32; 4] = [0, -1, 0, -1];

#[derive(Clone, Default)]
pub(crate) struct Pairing {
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

    #[inline(always)]
    fn each(self, [left, right, bottom, top]: [i32; 4], mut visit: impl FnMut(usize)) {
        (bottom..top + 1).for_each(|row| (left..right + 1).for_each(|column| visit(self.index(column, row))));
    }
}

impl Filed {
    /// Boxes outside `area` are left out.
    fn fill(&mut self, cells: Cells, area: Rect, boxes: impl Iterator<Item = Rect> + Clone) {
        self.starts.clear();
        self.starts.resize((1 << (2 * cells.bits)) + 1, 0);
        self.spans.clear();
        self.spans.extend(boxes.clone().map(|rect| if rect.meets(area) { cells.span(rect) } else { NOWHERE }));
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
    }

    #[inline(always)]
    fn cell(&self, cell: usize) -> &[(Rect, u32)] {
        &self.entries[self.starts[cell] as usize..self.starts[cell + 1] as usize]
    }
}

impl Pairing {
    /// Visits, once, each of `these` with each of `those` whose box meets its own. If both are one list, nothing
    /// is paired with itself, and each pair is visited both ways round.
    #[inline]
    pub fn pairs<T>(&mut self, these: &[T], those: &[T], rect: impl Fn(&T) -> Rect, mut visit: impl FnMut(&T, &T)) {
        if these.len().min(those.len()) <= FEW {
            let all = these.iter().flat_map(|this| those.iter().map(move |that| (this, that)));
            return all
                .filter(|(this, that)| rect(this).meets(rect(that)) && !std::ptr::eq(*this, *that))
                .for_each(|(this, that)| visit(this, that));
        }
        let (count, is_one_list) = (these.len() + those.len(), std::ptr::eq(these, those));
        // A rare huge box must not make the cells huge for all the others.
        let extent = |item: &T| most(rect(item).size().x, rect(item).size().y).min(256.0);
        let mean = these.iter().chain(those).map(extent).sum::<f64>() / count as f64;
        let cells = Cells { per_pixel: most(4.0 * mean, 4.0).recip(), bits: ((count / 2).ilog2() / 2).clamp(2, 10) };
        let [first, second] = &mut self.sides;
        let area = these.iter().map(&rect).reduce(Rect::union).unwrap_or_default();
        first.fill(cells, area, these.iter().map(&rect));
        if !is_one_list {
            second.fill(cells, area, those.iter().map(&rect));
        }
        let second = if is_one_list { &*first } else { &*second };
        for cell in 0..1 << (2 * cells.bits) {
            let others = second.cell(cell);
            for (place, (a, this)) in first.cell(cell).iter().enumerate() {
                for (_, that) in others[if is_one_list { place + 1 } else { 0 }..].iter().filter(|(b, _)| a.meets(*b)) {
                    // Two boxes may share several cells. The one that holds the corner of what they share reports them.
                    let ([a_left, _, a_bottom, _], [b_left, _, b_bottom, _]) =
                        (first.spans[*this as usize], second.spans[*that as usize]);
                    let (this, that) = (&these[*this as usize], &those[*that as usize]);
                    if cells.index(a_left.max(b_left), a_bottom.max(b_bottom)) == cell {
                        visit(this, that);
                        if is_one_list {
                            visit(that, this);
                        }
                    }
                }
            }
        }
    }
}
