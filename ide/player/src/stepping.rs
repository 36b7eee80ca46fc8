//! Pausing, stepping and breakpoints.

use pounce_blocks::BlockId;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Tick,
    Block,
}

#[derive(Default)]
pub struct Stepping {
    pub breakpoints: Vec<BlockId>,
    /// Whether it has halted at a block that has not been shown yet.
    pub has_halted: bool,
    pub(crate) is_paused: bool,
    /// How far a paused project is to go.
    pub(crate) step: Option<Step>,
}

impl Stepping {
    pub(crate) fn may_run(&self) -> bool {
        !self.is_paused || self.step.is_some()
    }
}
