//! Counts the work that Scratch would do, without doing it. Nothing here changes a result.

mod advice;
mod meter;
mod model;
pub(crate) mod prices;
mod scripts;

use std::rc::Rc;

pub use advice::{Advice, advise};
use indexmap::IndexMap;
pub(crate) use meter::Meter;
pub use meter::Sender;
pub use model::{Cost, Search, Traffic};
use pounce_blocks::BlockId;
use rustc_hash::FxHashMap;
pub use scripts::ScriptCost;

use crate::Vm;

/// A block that makes up names as it goes has no more than this many told apart.
const NAMES_PER_BLOCK: usize = 200;
/// Scratch hands a color test of more points than this to the graphics card.
const MOST_COLOR_POINTS: u64 = 20_000;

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
            if stretch.is_search {
                cost.search.items_searched += runs;
                continue;
            }
            cost.blocks += runs * stretch.blocks.len() as i64;
            cost.reporters += runs * i64::from(stretch.reporters);
            let spent = |kind: usize| (*runs as f64 * stretch.prices[kind]) as i64;
            cost.plain_ns += spent(model::BLOCKS);
            cost.pen_ns += spent(model::PEN);
            cost.list_ns += spent(model::LISTS);
            cost.sensing_ns += spent(model::SENSING);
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
            for (block, price) in &stretch.blocks {
                *heat.entry(*block).or_default() += *runs as f64 * price / 1e6;
            }
        }
        for (block, ms) in self.watchers.meter.iter().flat_map(|meter| &meter.extras) {
            *heat.entry(*block).or_default() += ms;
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

    /// Charges the running block for what its price does not cover.
    fn charge_block(&mut self, ms: f64) {
        let Some(meter) = &mut self.watchers.meter else { return };
        let address = self.schedule.threads[self.current].address as usize;
        *meter.extras.entry(self.program.origins[address - 1]).or_default() += ms;
    }

    pub(crate) fn count_clone(&mut self) {
        if let Some(meter) = &mut self.watchers.meter {
            meter.total.clones += 1;
            self.charge_block(prices::price("clone") / 1e6);
        }
    }

    pub(crate) fn count_bubble(&mut self, text: &str) {
        let is_new = !text.is_empty()
            && self.world.look(self.me).details.bubble.as_ref().is_none_or(|bubble| bubble.text != text);
        if let Some(meter) = self.watchers.meter.as_mut().filter(|_| is_new) {
            meter.total.bubbles_drawn += 1;
            self.charge_block(prices::price("bubble_drawn") / 1e6);
        }
    }

    pub(crate) fn count_stamp(&mut self) {
        self.watchers.meter.iter_mut().for_each(|meter| meter.total.stamps += 1);
    }

    pub(crate) fn count_search(&mut self, search: Search) {
        if let Some(meter) = &mut self.watchers.meter {
            meter.total.search += search;
            self.charge_block(search.scratch_ms());
        }
    }

    pub(crate) fn count_color_test(&mut self, points: u64) {
        let Some(meter) = &mut self.watchers.meter else { return };
        let strokes = self.world.pen.strokes();
        let pen_reads = i64::from(std::mem::replace(&mut meter.strokes_read, strokes) != strokes);
        self.count_search(Search {
            color_tests: 1,
            color_points: points.min(MOST_COLOR_POINTS) as i64,
            pen_reads,
            ..Search::default()
        });
    }

    /// How often each kind of block has run, by its id.
    pub fn block_runs(&self) -> IndexMap<&'static str, i64> {
        let mut all = IndexMap::new();
        for (stretch, runs) in self.program.stretches.iter().zip(&self.memory.tallies).filter(|(_, runs)| **runs > 0) {
            stretch.names.iter().for_each(|name| *all.entry(*name).or_default() += runs);
        }
        all
    }

    pub(crate) fn count_tick(&mut self, threads: usize, runs_engine_hats: bool) {
        let monitors = self.monitors().iter().filter(|monitor| self.is_measuring() && monitor.visible).count();
        let Some(meter) = &mut self.watchers.meter else { return };
        meter.total.monitors_kept += monitors as i64;
        let (world, strokes) = (&self.world, self.world.pen.strokes());
        let standing = |(kind, hats): &(usize, u32)| world.count(world.kinds[*kind].set()) as i64 * i64::from(*hats);
        meter.standing = if runs_engine_hats { self.program.tickers.iter().map(standing).sum() } else { 0 };
        meter.total.ticks += 1;
        meter.total.pen_strokes += (strokes - std::mem::replace(&mut meter.strokes_seen, strokes)) as i64;
        meter.total.targets_kept += (world.kinds.len() + world.copies()) as i64;
        meter.total.threads_kept += threads as i64 + meter.standing;
    }
}
