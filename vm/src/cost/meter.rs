//! The counts that are kept as a game runs.

use std::rc::Rc;

use pounce_blocks::BlockId;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::model::{Cost, Traffic};

/// A block that sends a message, and what that has cost.
#[derive(Clone, Debug)]
pub struct Sender {
    pub sprite: usize,
    pub block: BlockId,
    pub traffic: Traffic,
}

/// The messages that one block has sent, by name.
type Sent = SmallVec<[(Rc<str>, Sender); 1]>;

#[derive(Clone, Default)]
pub(crate) struct Meter {
    /// All but the blocks that the program's tallies hold.
    pub total: Cost,
    pub sends: FxHashMap<BlockId, Sent>,
    /// The tick scripts that were standing at the end of the last tick.
    pub standing: i64,
    pub strokes_seen: u64,
    /// The pen's strokes at the last color test.
    pub strokes_read: u64,
    /// The milliseconds that blocks have cost beyond their prices.
    pub extras: FxHashMap<BlockId, f64>,
}
