//! The ticks that an actor has missed in pauses.

/// The time that an actor has spent frozen.
#[derive(Clone, Copy, Default)]
pub(crate) struct Frozen {
    /// In all pauses.
    pub ticks: u64,
    /// The first and the last of the world's ticks that it missed in the latest one. 0 is never.
    pub first: u64,
    pub last: u64,
}

impl Frozen {
    pub(crate) fn miss(&mut self, tick: u64) {
        if self.last == 0 || self.last + 1 < tick {
            self.first = tick;
        }
        self.last = tick;
    }
}
