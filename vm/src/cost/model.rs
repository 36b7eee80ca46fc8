//! What counted work would cost in Scratch. The coefficients were measured on the official scratch-vm, and
//! `docs/teaching.md` gives the method.

use std::ops::{AddAssign, Sub};

/// All in nanoseconds. A broadcast includes its block and the turn of a loop, and a start the script's first block.
const BROADCAST: f64 = 748.0;
const TARGET_SCANNED: f64 = 18.9;
const HAT_COMPARED: f64 = 14.3;
const THREAD_STARTED: f64 = 463.0;
const THREAD_RESTARTED: f64 = 263.0;
const SCANNED_ON_START: f64 = 3.38;
const SCANNED_ON_RESTART: f64 = 3.67;
pub(super) const BLOCK: f64 = 169.0;
pub(super) const REPORTER: f64 = 0.22 * BLOCK;
/// Made, started and deleted, less the three blocks that do that.
const CLONE: f64 = 48.0 * BLOCK;
/// Drawing was not measured, so a stroke is charged only as one more block.
const PEN_STROKE: f64 = BLOCK;
/// What a frame costs with nothing to do: by itself, for each target, and for each thread that it looks at.
const FRAME: f64 = 2200.0;
const TARGET_KEPT: f64 = 34.5;
const THREAD_KEPT: f64 = 190.0;

macro_rules! counts {
    ($(#[$about:meta])* $name:ident { $($(#[$doc:meta])* $field:ident: $kind:ty,)* }) => {
        $(#[$about])*
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct $name { $($(#[$doc])* pub $field: $kind,)* }

        impl AddAssign for $name {
            fn add_assign(&mut self, other: Self) {
                $(self.$field += other.$field;)*
            }
        }

        /// The work done between two readings.
        impl Sub for $name {
            type Output = Self;

            fn sub(self, earlier: Self) -> Self {
                Self { $($field: self.$field - earlier.$field,)* }
            }
        }
    };
}

counts! {
    /// The work that Scratch does to deliver broadcasts.
    Traffic {
        broadcasts: i64,
        targets_scanned: i64,
        hats_compared: i64,
        threads_started: i64,
        threads_restarted: i64,
        /// Threads passed in searches that found nothing, and in those that found one to restart.
        scanned_on_start: i64,
        scanned_on_restart: i64,
        /// The restarts that ended a script part-way, and those that lost a message which had not been handled yet.
        cut_off: i64,
        lost: i64,
    }
}

counts! {
    /// All the work that the model counts.
    Cost {
        ticks: i64,
        traffic: Traffic,
        /// Stack blocks and turns of loops.
        blocks: i64,
        reporters: i64,
        clones: i64,
        pen_strokes: i64,
        /// Each summed over the ticks. A tick script counts as the `forever` loop that it would be in Scratch.
        targets_kept: i64,
        threads_kept: i64,
    }
}

impl Traffic {
    /// Restarts included.
    pub fn receivers(&self) -> i64 {
        self.threads_started + self.threads_restarted
    }

    pub fn scratch_ms(&self) -> f64 {
        let terms = [
            (self.broadcasts, BROADCAST),
            (self.targets_scanned, TARGET_SCANNED),
            (self.hats_compared, HAT_COMPARED),
            (self.threads_started, THREAD_STARTED),
            (self.threads_restarted, THREAD_RESTARTED),
            (self.scanned_on_start, SCANNED_ON_START),
            (self.scanned_on_restart, SCANNED_ON_RESTART),
        ];
        terms.iter().map(|(count, each)| *count as f64 * each).sum::<f64>() / 1e6
    }
}

impl Cost {
    /// The names of the parts of [`ms_by_kind`](Self::ms_by_kind).
    pub const KINDS: [&str; 5] = ["broadcasts", "blocks", "clones", "pen", "upkeep"];

    pub fn ms_by_kind(&self) -> [f64; 5] {
        let blocks = (self.blocks - 2 * self.traffic.broadcasts - self.traffic.threads_started).max(0);
        let nanoseconds = [
            self.traffic.scratch_ms() * 1e6,
            blocks as f64 * BLOCK + self.reporters as f64 * REPORTER,
            self.clones as f64 * CLONE,
            self.pen_strokes as f64 * PEN_STROKE,
            self.ticks as f64 * FRAME + self.targets_kept as f64 * TARGET_KEPT + self.threads_kept as f64 * THREAD_KEPT,
        ];
        nanoseconds.map(|part| part / 1e6)
    }

    pub fn scratch_ms(&self) -> f64 {
        self.ms_by_kind().iter().sum()
    }

    /// An amount, shared among the ticks.
    pub fn per_tick(&self, amount: f64) -> f64 {
        amount / self.ticks.max(1) as f64
    }
}
