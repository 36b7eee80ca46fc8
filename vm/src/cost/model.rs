//! What counted work would cost in Scratch. The coefficients were measured on the official scratch-vm, and
//! `docs/teaching.md` gives the method.

use std::ops::{AddAssign, Sub};

use super::prices::price;

/// The parts of a broadcast, in nanoseconds, before they are scaled to the other prices.
const BROADCAST: f64 = 748.0;
const TARGET_SCANNED: f64 = 18.9;
const HAT_COMPARED: f64 = 14.3;
const THREAD_STARTED: f64 = 463.0;
const THREAD_RESTARTED: f64 = 263.0;
const SCANNED_ON_START: f64 = 3.38;
const SCANNED_ON_RESTART: f64 = 3.67;

/// Indices in [`Cost::KINDS`].
const BROADCASTS: usize = 0;
pub(super) const BLOCKS: usize = 1;
const CLONES: usize = 2;
pub(super) const PEN: usize = 3;
const UPKEEP: usize = 4;
pub(super) const LISTS: usize = 5;
pub(super) const SENSING: usize = 6;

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
    /// The work of blocks whose cost depends on what they find.
    Search {
        items_searched: i64,
        touch_tests: i64,
        /// The sprites and clones whose boxes `touching` compared, and the points that it then tested.
        actors_asked: i64,
        points_touched: i64,
        color_tests: i64,
        color_points: i64,
        /// The color tests that came after the pen had drawn, for which Scratch reads the whole pen layer back.
        pen_reads: i64,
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
        /// What the blocks cost by themselves, in nanoseconds, by the kind that they are listed under.
        plain_ns: i64,
        pen_ns: i64,
        list_ns: i64,
        sensing_ns: i64,
        /// The strokes that were stamps, whose blocks have paid for them.
        stamps: i64,
        search: Search,
        /// Each summed over the ticks. A tick script counts as the `forever` loop that it would be in Scratch.
        targets_kept: i64,
        threads_kept: i64,
        monitors_kept: i64,
        /// The speech bubbles whose words had changed.
        bubbles_drawn: i64,
    }
}

fn charge(terms: &[(i64, &str)]) -> f64 {
    terms.iter().map(|(count, name)| *count as f64 * price(name)).sum()
}

impl Search {
    fn list_ns(&self) -> f64 {
        charge(&[(self.items_searched, "item_searched")])
    }

    fn sensing_ns(&self) -> f64 {
        charge(&[
            (self.touch_tests, "touch_test"),
            (self.actors_asked, "actor_asked"),
            (self.points_touched, "point_touched"),
            (self.color_tests, "color_test"),
            (self.color_points, "color_point"),
            (self.pen_reads, "pen_read"),
        ])
    }

    pub(super) fn scratch_ms(&self) -> f64 {
        (self.list_ns() + self.sensing_ns()) / 1e6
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
        terms.iter().map(|(count, each)| *count as f64 * each).sum::<f64>() * price("broadcast_scale") / 1e6
    }
}

impl Cost {
    /// The names of the parts of [`ms_by_kind`](Self::ms_by_kind).
    pub const KINDS: [&str; 7] = ["broadcasts", "blocks", "clones", "pen", "upkeep", "lists", "sensing"];

    pub fn ms_by_kind(&self) -> [f64; 7] {
        let mut nanoseconds = [0.0; 7];
        nanoseconds[BROADCASTS] = self.traffic.scratch_ms() * 1e6;
        nanoseconds[BLOCKS] = self.plain_ns as f64 + charge(&[(self.bubbles_drawn, "bubble_drawn")]);
        nanoseconds[CLONES] = charge(&[(self.clones, "clone")]);
        nanoseconds[PEN] = self.pen_ns as f64 + charge(&[((self.pen_strokes - self.stamps).max(0), "pen_line")]);
        nanoseconds[UPKEEP] = charge(&[
            (self.ticks, "frame"),
            (self.targets_kept, "target_kept"),
            (self.threads_kept, "thread_kept"),
            (self.monitors_kept, "monitor_kept"),
        ]);
        nanoseconds[LISTS] = self.list_ns as f64 + self.search.list_ns();
        nanoseconds[SENSING] = self.sensing_ns as f64 + self.search.sensing_ns();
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
