//! Counts the work that Scratch would do, without doing it. Nothing here changes a result.

mod advice;
mod meter;
mod model;

use std::rc::Rc;

pub use advice::{Advice, advise};
use indexmap::IndexMap;
pub(crate) use meter::Meter;
pub use meter::Sender;
pub use model::{Cost, Traffic};
use pounce_blocks::BlockId;
use rustc_hash::FxHashMap;

use crate::Vm;

/// A block that makes up names as it goes has no more than this many told apart.
const NAMES_PER_BLOCK: usize = 200;

#[derive(Clone, Debug)]
pub struct MessageCost {
    pub name: String,
    pub traffic: Traffic,
    /// Costliest first.
    pub senders: Vec<Sender>,
    /// Each hat, with its sprite.
    pub receivers: Vec<(usize, BlockId)>,
}

impl Vm {
    /// Starts or stops counting. Call it between ticks.
    pub fn set_measuring(&mut self, on: bool) {
        if on != self.watchers.meter.is_some() {
            self.cut_tick_short();
            self.watchers.meter = on.then(Box::default);
            self.adopt(Some(&self.project.clone()));
            self.measure_afresh();
        }
    }

    pub fn is_measuring(&self) -> bool {
        self.watchers.meter.is_some()
    }

    /// Forgets what has been counted.
    pub fn measure_afresh(&mut self) {
        self.memory.tallies.fill(0);
        if let Some(meter) = &mut self.watchers.meter {
            **meter = Meter { standing: meter.standing, strokes_seen: self.world.pen.strokes(), ..Meter::default() };
        }
    }

    /// The work since measuring began.
    pub fn cost(&self) -> Cost {
        let mut cost = self.watchers.meter.as_ref().map(|meter| meter.total).unwrap_or_default();
        for (stretch, runs) in self.program.stretches.iter().zip(&self.memory.tallies) {
            cost.blocks += runs * stretch.blocks.len() as i64;
            cost.reporters += runs * i64::from(stretch.reporters);
        }
        cost
    }

    /// Costliest first.
    pub fn message_costs(&self) -> Vec<MessageCost> {
        let mut sends: Vec<_> = self.watchers.meter.iter().flat_map(|meter| meter.sends.values().flatten()).collect();
        sends.sort_by(|a, b| {
            b.1.traffic.scratch_ms().total_cmp(&a.1.traffic.scratch_ms()).then(a.1.block.cmp(&b.1.block))
        });
        let mut messages = IndexMap::<String, MessageCost>::new();
        for (name, sender) in sends {
            let message = messages.entry(name.to_uppercase()).or_insert_with_key(|key| {
                let scripts = self.program.messages.get(key).into_iter().flatten().flat_map(|(_, scripts)| scripts);
                let receivers = scripts.map(|id| self.program.script(*id)).map(|script| (script.sprite, script.top));
                MessageCost {
                    name: name.to_string(),
                    traffic: Traffic::default(),
                    senders: Vec::new(),
                    receivers: receivers.collect(),
                }
            });
            message.traffic += sender.traffic;
            message.senders.push(sender.clone());
        }
        messages.sort_by(|_, a, _, b| b.traffic.scratch_ms().total_cmp(&a.traffic.scratch_ms()));
        messages.into_values().collect()
    }

    /// Each block's modelled milliseconds. A message is charged to its sender, and shared again among its hats.
    pub fn heat(&self) -> FxHashMap<BlockId, f64> {
        let mut heat = FxHashMap::default();
        for (stretch, runs) in self.program.stretches.iter().zip(&self.memory.tallies).filter(|(_, runs)| **runs > 0) {
            for (block, reporters) in &stretch.blocks {
                *heat.entry(*block).or_default() +=
                    *runs as f64 * (model::BLOCK + f64::from(*reporters) * model::REPORTER) / 1e6;
            }
        }
        for message in self.message_costs() {
            let audience = |sprite: usize| self.world.count(self.world.kinds[sprite].set()).max(1) as f64;
            let all: f64 = message.receivers.iter().map(|(sprite, _)| audience(*sprite)).sum();
            let hats = message
                .receivers
                .iter()
                .map(|(sprite, hat)| (*hat, message.traffic.scratch_ms() * audience(*sprite) / all));
            for (block, ms) in
                message.senders.iter().map(|sender| (sender.block, sender.traffic.scratch_ms())).chain(hats)
            {
                *heat.entry(block).or_default() += ms;
            }
        }
        heat
    }

    /// Keeps the totals of a program that is about to be replaced.
    pub(crate) fn bank_tallies(&mut self) {
        let cost = self.cost();
        self.watchers.meter.iter_mut().for_each(|meter| meter.total = cost);
    }

    /// Charges the running block for a broadcast. The schedule has counted its searches.
    pub(crate) fn count_broadcast(&mut self, name: Rc<str>) {
        let Some(meter) = &mut self.watchers.meter else { return };
        let (world, mut traffic) = (&self.world, self.schedule.searches);
        let hats = |(kind, hats): &(usize, u32)| world.count(world.kinds[*kind].set()) as i64 * i64::from(*hats);
        traffic.broadcasts = 1;
        traffic.targets_scanned = (world.kinds.len() + world.copies()) as i64;
        traffic.hats_compared = self.program.receivers.iter().map(hats).sum();
        traffic.scanned_on_start += meter.standing * traffic.threads_started;
        traffic.scanned_on_restart += meter.standing * traffic.threads_restarted;
        meter.total.traffic += traffic;
        self.charge_sender(name, traffic);
    }

    /// A telling is listed as a message with one receiver, but it is no broadcast in the totals.
    pub(crate) fn count_telling(&mut self, name: Rc<str>, scripts: usize) {
        let Some(meter) = &mut self.watchers.meter else { return };
        let traffic = Traffic { threads_started: scripts as i64, targets_scanned: 1, ..Traffic::default() };
        meter.total.traffic += traffic;
        self.charge_sender(name, Traffic { broadcasts: 1, ..traffic });
    }

    fn charge_sender(&mut self, name: Rc<str>, traffic: Traffic) {
        let Some(meter) = &mut self.watchers.meter else { return };
        let block = self.program.origins[self.schedule.threads[self.current].address as usize - 1];
        let sends = meter.sends.entry(block).or_default();
        let name = if sends.len() > NAMES_PER_BLOCK && sends.iter().all(|(known, _)| *known != name) {
            "…".into()
        } else {
            name
        };
        match sends.iter_mut().find(|(known, _)| Rc::ptr_eq(known, &name) || *known == name) {
            Some((_, sender)) => sender.traffic += traffic,
            None => sends.push((
                name,
                Sender { sprite: self.program.owner_of(block, self.world[self.me].kind()), block, traffic },
            )),
        }
    }

    pub(crate) fn count_clone(&mut self) {
        self.watchers.meter.iter_mut().for_each(|meter| meter.total.clones += 1);
    }

    pub(crate) fn count_tick(&mut self, threads: usize, runs_engine_hats: bool) {
        let Some(meter) = &mut self.watchers.meter else { return };
        let (world, strokes) = (&self.world, self.world.pen.strokes());
        let standing = |(kind, hats): &(usize, u32)| world.count(world.kinds[*kind].set()) as i64 * i64::from(*hats);
        meter.standing = if runs_engine_hats { self.program.tickers.iter().map(standing).sum() } else { 0 };
        meter.total.ticks += 1;
        meter.total.pen_strokes += (strokes - std::mem::replace(&mut meter.strokes_seen, strokes)) as i64;
        meter.total.targets_kept += (world.kinds.len() + world.copies()) as i64;
        meter.total.threads_kept += threads as i64 + meter.standing;
    }
}
