//! Who a pause freezes, and how time passes for them.

use crate::pause::Frozen;
use crate::{ActorKey, World};

impl World {
    #[inline]
    fn pauser(&self) -> Option<ActorKey> {
        self.talker.or(self.paused_by)
    }

    #[inline]
    pub fn is_paused(&self) -> bool {
        self.pauser().is_some()
    }

    #[inline]
    pub fn is_frozen(&self, key: ActorKey) -> bool {
        self.pauser().is_some_and(|pauser| pauser != key && !self[key].ignores_pause)
    }

    /// The actors that go on running during a pause.
    pub fn unfrozen(&self) -> impl Iterator<Item = ActorKey> {
        let is_running = |key: &ActorKey| self.get(*key).is_some_and(|actor| actor.alive && !actor.asleep);
        self.awake.iter().copied().filter(is_running).filter(|key| !self.is_frozen(*key))
    }

    pub(crate) fn count_frozen_tick(&mut self) {
        if !self.is_paused() {
            return;
        }
        for row in 0..self.table.end() {
            let Some(key) = self.table.key_at(row).filter(|key| self.is_frozen(*key)) else { continue };
            let actor = &mut self.table.actors[key];
            actor.rare.frozen.ticks += 1;
            actor.rare.frozen.miss(self.now);
        }
    }

    /// Notes that an actor's turn has come, in case a pause that began earlier in this tick takes it away.
    #[inline]
    pub fn offer_turn(&mut self, key: ActorKey) {
        if self.is_frozen(key) {
            self.table.actors[key].rare.frozen.miss(self.now);
        }
    }

    /// How many ticks ago something happened, as an actor feels it. What happened while it was frozen, it feels in
    /// its first tick afterwards. `None` until then.
    pub fn ticks_since(&self, key: ActorKey, tick: u64) -> Option<u64> {
        let Frozen { first, last, .. } = self[key].rare.frozen;
        let felt_in = match tick {
            _ if last == 0 || tick > last => tick,
            _ if tick >= first => last + 1,
            // The ticks that it missed do not count.
            _ => tick + (last - first + 1),
        };
        self.now.checked_sub(felt_in)
    }

    /// Whether an actor was frozen when something happened.
    pub fn has_missed(&self, key: ActorKey, tick: u64) -> bool {
        (self[key].rare.frozen.first.max(1)..=self[key].rare.frozen.last).contains(&tick)
    }
}
