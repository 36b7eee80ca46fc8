//! Input files: one event a line, after the number of the tick that it comes before.

use std::collections::VecDeque;
use std::path::Path;
use std::str::FromStr;

use anyhow::{Result, anyhow};
use pounce_vm::{Budget, InputEvent, Vm};

#[derive(Clone, Debug, Default)]
pub struct Replay {
    events: VecDeque<(u64, InputEvent)>,
    /// From the lines `# seed 12` and `# frames 300`, which count only under the title of a saved play-through.
    pub(crate) seed: Option<u64>,
    pub(crate) frames: Option<u64>,
}

impl FromStr for Replay {
    type Err = String;

    /// Blank lines, and lines that start with `#`, are skipped.
    fn from_str(text: &str) -> Result<Self, String> {
        let mut events = Vec::new();
        // Full-width digits and signs mean the same, but an answer stays as it was typed.
        let text = text.replace("\r\n", "\n");
        let plain = |line: &str| {
            let (head, answer) = line.split_at(line.find("answer").unwrap_or(line.len()));
            head.chars()
                .map(pounce_blocks::text::narrow)
                .chain(answer.chars())
                .collect::<String>()
                .trim_start_matches('\u{feff}')
                .trim()
                .to_owned()
        };
        for (index, line) in text
            .split(['\n', '\r'])
            .map(plain)
            .enumerate()
            .filter(|(_, line)| !line.is_empty() && !line.starts_with('#'))
        {
            let (tick, event) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            let tick = tick
                .parse()
                .ok()
                .filter(|tick| *tick >= 1)
                .ok_or_else(|| format!("{tick:?} is not a tick; a line starts with a whole number from 1"));
            events.push(
                tick.and_then(|tick: u64| Ok((tick, event.parse()?)))
                    .map_err(|cause| format!("line {}: {cause}", index + 1))?,
            );
        }
        events.sort_by_key(|(tick, _)| *tick);
        let header = |line: usize, name: &str| plain(text.lines().nth(line)?).strip_prefix(name)?.trim().parse().ok();
        let has_title = text.lines().next().is_some_and(|line| plain(line) == Self::TITLE);
        let [seed, frames] = [header(1, "# seed"), header(2, "# frames")].map(|value| value.filter(|_| has_title));
        Ok(Self { events: events.into(), seed, frames })
    }
}

impl Replay {
    pub(crate) const TITLE: &str = "# A Pounce play-through";

    pub fn open(path: &Path) -> Result<Self> {
        let bytes = pounce_blocks::read_file(path)?;
        pounce_blocks::decode_text(&bytes)
            .and_then(|text| text.parse())
            .map_err(|cause| anyhow!("{}: {cause}", path.display()))
    }

    /// Takes the events that come before this tick.
    pub fn take(&mut self, tick: u64) -> impl Iterator<Item = InputEvent> {
        let due = self.events.partition_point(|(at, _)| *at <= tick);
        self.events.drain(..due).map(|(_, event)| event)
    }

    /// Runs on a virtual clock until the project stops, or up to `last_tick`. Returns the [`ending`](Self::ending).
    pub fn play(&mut self, vm: &mut Vm, last_tick: u64) -> &'static str {
        for tick in vm.frames() + 1..=last_tick {
            vm.tick(&self.take(tick).collect::<Vec<_>>(), Budget::for_rate(vm.project().settings.tick_rate));
            vm.drain_audio().for_each(drop);
            if self.ending(vm) != "limit" {
                break;
            }
        }
        self.ending(vm)
    }

    /// Why a run ended, if it ends now: `stop`, `idle` or `limit`.
    pub fn ending(&self, vm: &Vm) -> &'static str {
        match (vm.was_stopped(), vm.is_running() || !self.is_finished()) {
            (true, _) => "stop",
            (_, true) => "limit",
            _ => "idle",
        }
    }

    pub fn is_finished(&self) -> bool {
        self.events.is_empty()
    }
}
