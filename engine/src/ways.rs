//! Shortest ways over a level's cells. A search spreads out from its goal, only as far as anyone has asked, and is kept
//! for everyone else who wants the same goal.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::Level;

/// A block of cells, by its bottom left one.
pub(crate) type Node = [i32; 2];

/// The costs of a straight step and of a diagonal one.
const STRAIGHT: u32 = 29;
const DIAGONAL: u32 = 41;
const STEPS: [Node; 8] = [[1, 0], [-1, 0], [0, 1], [0, -1], [1, 1], [-1, 1], [1, -1], [-1, -1]];
/// A search gives up once it has reached this many places.
const MOST_NODES: usize = 1_000_000;
/// The most searches that are kept, and the most places that those not in use may hold.
const MOST_SEARCHES: usize = 16;
const MOST_KEPT: usize = 2 * MOST_NODES;

/// A cell to get to, for bodies that take this many columns and rows.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Goal {
    pub cell: Node,
    pub footprint: [i32; 2],
}

#[derive(Clone, Copy)]
struct Reached {
    cost: u32,
    /// The next place on the way to the goal. At the goal it is the place itself.
    next: Node,
}

#[derive(Clone)]
struct Search {
    goal: Goal,
    reached: FxHashMap<Node, Reached>,
    frontier: BinaryHeap<Reverse<(u32, Node)>>,
}

#[derive(Clone, Default)]
pub(crate) struct Ways {
    /// The last one used comes last. Snapshots share them.
    searches: Vec<Rc<Search>>,
    /// The count of the map's changes that they are for.
    map: u64,
}

impl Goal {
    pub fn fits(self, level: &Level, [column, row]: Node) -> bool {
        let is_open =
            |cell: Node| level.holds(cell) && level.tile_in(cell).is_none_or(|tile| !tile.solidity.is_barrier());
        (row..row + self.footprint[1])
            .all(|row| (column..column + self.footprint[0]).all(|column| is_open([column, row])))
    }
}

impl Search {
    fn new(level: &Level, goal: Goal) -> Self {
        let mut search = Self { goal, reached: FxHashMap::default(), frontier: BinaryHeap::new() };
        for down in 0..goal.footprint[1] {
            for left in 0..goal.footprint[0] {
                let node = [goal.cell[0] - left, goal.cell[1] - down];
                if goal.fits(level, node) {
                    search.reached.insert(node, Reached { cost: 0, next: node });
                    search.frontier.push(Reverse((0, node)));
                }
            }
        }
        search
    }

    /// Whether going on could not find a shorter way from here.
    fn has_settled(&self, node: Node) -> bool {
        let Some(Reverse((cheapest, _))) = self.frontier.peek() else { return true };
        self.reached.len() >= MOST_NODES || self.reached.get(&node).is_some_and(|reached| reached.cost <= *cheapest)
    }

    fn spread(&mut self, level: &Level) {
        let Some(Reverse((cost, node))) = self.frontier.pop() else { return };
        if self.reached[&node].cost < cost {
            return;
        }
        let open = STEPS.map(|[right, up]| self.goal.fits(level, [node[0] + right, node[1] + up]));
        for (index, [right, up]) in STEPS.into_iter().enumerate() {
            let is_diagonal = right != 0 && up != 0;
            let cuts_corner = is_diagonal && !(open[usize::from(right < 0)] && open[2 + usize::from(up < 0)]);
            let (other, cost) = ([node[0] + right, node[1] + up], cost + if is_diagonal { DIAGONAL } else { STRAIGHT });
            if open[index] && !cuts_corner && self.reached.get(&other).is_none_or(|known| cost < known.cost) {
                self.reached.insert(other, Reached { cost, next: node });
                self.frontier.push(Reverse((cost, other)));
            }
        }
    }
}

impl Ways {
    /// The next place on a shortest way from a place. `work` counts the places that had to be searched.
    pub fn next(&mut self, level: &Level, map: u64, goal: Goal, from: Node, work: &mut u64) -> Option<Node> {
        if std::mem::replace(&mut self.map, map) != map {
            self.searches.clear();
        }
        if self.searches.last().is_none_or(|search| search.goal != goal) {
            let known = self.searches.iter().position(|search| search.goal == goal);
            let search = known.map_or_else(|| Rc::new(Search::new(level, goal)), |index| self.searches.remove(index));
            while self.searches.len() >= MOST_SEARCHES
                || self.searches.iter().map(|search| search.reached.len()).sum::<usize>() > MOST_KEPT
            {
                self.searches.remove(0);
            }
            self.searches.push(search);
        }
        let search = self.searches.last_mut()?;
        while !search.has_settled(from) {
            Rc::make_mut(search).spread(level);
            *work += (goal.footprint[0] * goal.footprint[1]) as u64;
        }
        search.reached.get(&from).map(|reached| reached.next)
    }
}
