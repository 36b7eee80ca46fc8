//! Autotiling. Each quarter of a cell is cut from a sheet, by whether the three cells around that corner are joined.
//!
//! A sheet is five tiles in a row: a lone block, a pillar, a bar, four inner corners, and the inside.
//! A square sheet is an island of three by three tiles, and has no inner corners.

use std::cell::RefCell;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::{Art, Solidity, Vec2};

/// For the top left, top right, bottom left and bottom right quarters, the column and row of one in the sheet.
pub(crate) type Quarters = [[u32; 2]; 4];

pub struct Sheet {
    art: Rc<Art>,
    made: RefCell<FxHashMap<Quarters, Rc<Art>>>,
}

/// Whether a tile that lies this many cells to the right and up carries the ground on.
pub fn joins_ground(solidity: Solidity, has_same_name: bool, [right, up]: [i32; 2]) -> bool {
    match solidity {
        Solidity::SlopeUp => up > 0 || right < 0,
        Solidity::SlopeDown => up > 0 || right > 0,
        _ => has_same_name,
    }
}

/// How many tiles a sheet of this size has across and down, and which of its quarters make a cell.
/// `is_joined` is asked about the cells so many to the right and up.
pub fn sheet_quarters(sheet: Vec2, is_joined: impl Fn([i32; 2]) -> bool) -> ([u32; 2], Quarters) {
    let is_island = sheet.x < 2.0 * sheet.y;
    let quarters = [[0, 0], [1, 0], [0, 1], [1, 1]].map(|[column, row]: [u32; 2]| {
        let (right, up) = (2 * column as i32 - 1, 1 - 2 * row as i32);
        let (across, upright) = (is_joined([right, 0]), is_joined([0, up]));
        if is_island {
            let place = |half: u32, is_joined: bool| if is_joined { 2 + half } else { 5 * half };
            return [place(column, across), place(row, upright)];
        }
        let tile = 2 * u32::from(across) + u32::from(upright) + u32::from(across && upright && is_joined([right, up]));
        [2 * tile + column, row]
    });
    (if is_island { [3, 3] } else { [5, 1] }, quarters)
}

impl Sheet {
    pub fn new(art: Rc<Art>) -> Self {
        Self { art, made: RefCell::default() }
    }

    pub fn tile(&self, is_joined: impl Fn([i32; 2]) -> bool) -> Rc<Art> {
        let (tiles, quarters) = sheet_quarters(self.art.size(), is_joined);
        let cut = || Rc::new(Art::of_quarters(self.art.clone(), tiles, quarters));
        self.made.borrow_mut().entry(quarters).or_insert_with(cut).clone()
    }
}
