//! Real time goes in, and comes out as whole ticks.

/// After a stall the game slows down for a moment, rather than leaping ahead. In seconds.
pub const LONGEST_FRAME: f64 = 0.1;

#[derive(Default)]
pub struct Pace {
    /// Real time that has not yet been ticked, in ticks.
    owed: f64,
    /// Whether the last tick was held back beyond its time.
    pub is_lagging: bool,
}

impl Pace {
    /// The first tick is due at once.
    pub fn begin(&mut self) {
        self.owed = 1.0;
    }

    /// Takes ticks of real time, or gives them back if they are negative.
    pub fn add(&mut self, ticks: f64) {
        self.owed += ticks;
    }

    pub fn is_due(&self) -> bool {
        self.owed >= 1.0
    }

    /// Forgets all but one of the ticks that are due, and returns how many that was.
    pub fn drop_backlog(&mut self) -> u64 {
        let behind = (self.owed.floor() - 1.0).max(0.0);
        self.owed -= behind;
        behind as u64
    }

    /// How far it is to the next tick, from 0 to 1.
    pub fn share(&self) -> f64 {
        self.owed.clamp(0.0, 1.0)
    }

    pub fn seconds_to_next_tick(&self, rate: f64) -> f64 {
        ((1.0 - self.owed).max(0.0) / rate).min(LONGEST_FRAME / 2.0)
    }
}
