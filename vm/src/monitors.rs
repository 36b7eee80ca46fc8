//! The values shown on the stage.

use pounce_blocks::{Literal, Monitor, Op};

use crate::Vm;
use crate::builtins::{Inputs, Work, work};
use crate::choice::Reading;
use crate::value::Value;

const LONGEST_SHOWN: usize = 20_000;

pub enum MonitorValue {
    Single(String),
    /// The list's length, and the items that were asked for.
    List(usize, Vec<String>),
}

impl Vm {
    /// The project's monitors, as scripts have shown and hidden them.
    pub fn monitors(&self) -> &[Monitor] {
        &self.game.monitors
    }

    fn monitor_owner(&self, monitor: &Monitor) -> Option<usize> {
        monitor.sprite.as_ref().map_or(Some(0), |name| self.project.sprite_named(name))
    }

    /// `None` if it shows something that is no longer there. A list gives only the `rows` asked for.
    pub fn read_monitor(&mut self, monitor: &Monitor, rows: std::ops::Range<usize>) -> Option<MonitorValue> {
        let (kind, op) = (self.monitor_owner(monitor)?, monitor.op()?);
        let (actor, sprite) = (self.world.kinds[kind].original(), &self.program.sprites[kind]);
        let value = match op {
            Op::List => {
                let items = &self.memory.lists(actor, kind, sprite)[sprite.lists.get_index_of(&monitor.name)?];
                let shown = items
                    .iter()
                    .skip(rows.start)
                    .take(rows.len())
                    .map(|item| self.memory.heap.shortened(*item, LONGEST_SHOWN));
                return Some(MonitorValue::List(items.len(), shown.collect()));
            }
            Op::Variable => *self.own_variable(actor, &monitor.name)?,
            // Looking must not change the game, as drawing a random number would.
            _ if op.spec().slots.len() > 1 => return None,
            _ => {
                let Work::Reporter(report) = work(op) else { return None };
                let values = [self.memory.heap.text(&monitor.name), Value::ZERO, Value::ZERO, Value::ZERO, Value::ZERO];
                self.me = actor;
                report(self, &Inputs { values, readings: [Reading::UNREAD; _] })
            }
        };
        let rounded =
            value.as_number().filter(|number| number.abs() < 1e15).map(|number| ((number * 1e6).round() / 1e6).into());
        Some(MonitorValue::Single(self.memory.heap.shortened(rounded.unwrap_or(value), LONGEST_SHOWN)))
    }

    /// Sets the variable that a monitor shows.
    pub fn set_monitored(&mut self, monitor: &Monitor, value: &Literal) {
        self.watchers.outside_changes += 1;
        let actor = self.monitor_owner(monitor).map(|kind| self.world.kinds[kind].original());
        let value = self.memory.heap.load(value);
        actor
            .and_then(|actor| self.own_variable(actor, &monitor.name))
            .into_iter()
            .for_each(|variable| *variable = value);
    }

    /// Changes an item of the list that a monitor shows, adds one at its end, or with no text deletes one.
    pub fn set_monitored_item(&mut self, monitor: &Monitor, index: usize, text: Option<&str>) {
        self.watchers.outside_changes += 1;
        let Some((kind, slot)) =
            self.monitor_owner(monitor).and_then(|kind| Some((kind, self.program.list(kind, &monitor.name)?)))
        else {
            return;
        };
        self.memory.bring_in(self.world.kinds[kind].original(), kind, &self.program.sprites[kind]);
        let (item, list) = (text.map(|text| self.memory.heap.typed(text)), &mut self.memory.lists[slot]);
        let kept = list.len().min(index)..list.len().min(index + 1);
        list.splice(kept, item.filter(|_| index < crate::lists::MAX_ITEMS));
    }

    /// Gives a sprite's list the items that its project declares.
    pub fn reset_list(&mut self, kind: usize, name: &str) {
        let Some(slot) = self.program.list(kind, name) else { return };
        self.watchers.outside_changes += 1;
        self.memory.bring_in(self.world.kinds[kind].original(), kind, &self.program.sprites[kind]);
        let declared = self.project.targets[kind].lists.get(name).into_iter().flat_map(|items| items.iter());
        self.memory.lists[slot] = declared.map(|item| self.memory.heap.load(item)).collect();
    }

    /// Shows or hides a monitor that the project has.
    pub fn set_monitor_visible(&mut self, like: &Monitor, visible: bool) {
        self.game
            .monitors
            .iter_mut()
            .filter(|monitor| monitor.is_same_value(like))
            .for_each(|monitor| monitor.visible = visible);
    }

    pub(crate) fn show_monitor(&mut self, op: Op, name: Value, visible: bool) {
        let (name, kind) = (self.memory.heap.name(name), self.world[self.me].kind());
        let own = &self.program.sprites[kind];
        let is_own = kind > 0 && if op == Op::List { &own.lists } else { &own.variables }.contains(&*name);
        let sprite = is_own.then(|| self.project.targets[kind].name.as_str());
        match self.game.monitors.iter_mut().find(|monitor| monitor.shows(op, &name, sprite)) {
            Some(monitor) => monitor.visible = visible,
            None if visible => self.game.monitors.push(Monitor::beside(&self.game.monitors, op, &name, sprite)),
            None => {}
        }
    }

    /// Takes the edited project's monitors. Those that the edit did not touch stay as scripts left them.
    pub(crate) fn merge_monitors(&mut self, old: &[Monitor]) {
        let live = std::mem::replace(&mut self.game.monitors, self.project.monitors.clone());
        for was in live {
            match (
                self.game.monitors.iter_mut().find(|monitor| monitor.is_same_value(&was)),
                old.iter().find(|monitor| monitor.is_same_value(&was)),
            ) {
                (Some(monitor), Some(old)) if old.visible == monitor.visible => monitor.visible = was.visible,
                (None, None) => self.game.monitors.push(was),
                _ => {}
            }
        }
    }
}
