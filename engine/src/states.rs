//! State machines. An actor is in at most one state of each machine.

use std::rc::Rc;

#[derive(Clone, Debug)]
pub(crate) struct Machine {
    /// The whole name, such as `health: hurt`.
    pub state: Rc<str>,
    /// The actor's tick number when it entered.
    pub entered: u64,
}

/// The machine that a state belongs to: what stands before the colon in its name, or `main`.
pub fn machine_of(state: &str) -> &str {
    state.split_once([':', '：']).map_or("main", |(machine, _)| machine.trim())
}
