//! What Scratch charges, in nanoseconds. `docs/teaching.md` gives the method by which `prices.txt` was measured.

use std::sync::LazyLock;

use pounce_blocks::{Block, Category, Kind, Op};
use rustc_hash::FxHashMap;

static PRICES: LazyLock<FxHashMap<&str, f64>> = LazyLock::new(|| {
    let lines = include_str!("prices.txt").lines().filter_map(|line| line.split_once(' '));
    lines.filter_map(|(name, price)| Some((name, price.parse().ok()?))).collect()
});

pub fn price(name: &str) -> f64 {
    PRICES.get(name).copied().unwrap_or_default()
}

/// The name of a block's price.
pub fn name_of(block: &Block) -> &'static str {
    match block.kind {
        Kind::Builtin(op) => op.spec().id,
        Kind::Call(..) => "procedures_call",
        Kind::Define(_) | Kind::Unknown(_) => "",
    }
}

/// The index in [`Cost::KINDS`](super::Cost::KINDS) that a block is listed under, and its price. A block that was not
/// measured costs what the simplest of its shape does.
pub fn of_block(name: &str) -> (usize, f64) {
    let op = Op::from_id(name);
    let kind = match op.map(|op| op.spec().category) {
        Some(Category::Pen) => super::model::PEN,
        Some(Category::Lists) => super::model::LISTS,
        Some(Category::Sensing) => super::model::SENSING,
        _ => super::model::BLOCKS,
    };
    let simplest =
        if op.is_some_and(|op| op.spec().shape.is_value()) { "data_variable" } else { "data_changevariableby" };
    (kind, PRICES.get(name).copied().unwrap_or_else(|| price(simplest)))
}
