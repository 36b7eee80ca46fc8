//! How long work takes. With no person watching it is counted, so that the same input always gives the same frames.

use std::time::{Duration, Instant};

const COUNTED_SLICE: Duration = Duration::from_millis(1);

#[derive(Clone, Copy)]
pub enum Clock {
    Real(Instant),
    /// The slices of script that have run.
    Counted(u32),
}

impl Clock {
    pub fn now(self) -> Duration {
        match self {
            Self::Real(start) => start.elapsed(),
            Self::Counted(slices) => COUNTED_SLICE * slices,
        }
    }

    pub fn count_slice(&mut self) {
        if let Self::Counted(slices) = self {
            *slices = slices.saturating_add(1);
        }
    }

    /// How long a frame waits for another thread. On a counted clock, that is until it is done.
    pub fn patience(self, usual: Duration) -> Duration {
        match self {
            Self::Real(_) => usual,
            Self::Counted(_) => Duration::MAX,
        }
    }
}
