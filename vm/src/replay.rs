//! Input files: one event a line, after the number of the tick that it comes before.

use std::collections::VecDeque;
use std::str::FromStr;

use pounce_blocks::{Problem, ProblemKind, text};
use serde::Serialize;

use crate::{Budget, InputEvent, Vm};

/// Why a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    Stop,
    Idle,
    Limit,
}

#[derive(Clone, Debug, Default)]
pub struct Replay {
    events: VecDeque<(u64, InputEvent)>,
    /// From the lines `# seed 12` and `# frames 300`, which count only under the title of a saved play-through.
    pub seed: Option<u64>,
    pub frames: Option<u64>,
}

/// Full-width digits and signs mean the same, but an answer stays as it was typed.
fn plain(line: &str) -> String {
    let (head, answer) = line.split_at(line.find("answer").unwrap_or(line.len()));
    let line: String = head.chars().map(text::narrow).chain(answer.chars()).collect();
    line.trim_start_matches('\u{feff}').trim().to_owned()
}

fn read_event(line: &str) -> Result<(u64, InputEvent), Problem> {
    let (tick, event) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
    match tick.parse() {
        Ok(tick @ 1..) => Ok((tick, event.parse()?)),
        _ => Err(ProblemKind::NotTick { text: tick.to_owned() }.into()),
    }
}

impl FromStr for Replay {
    type Err = Problem;

    /// Blank lines, and lines that start with `#`, are skipped.
    fn from_str(text: &str) -> Result<Self, Problem> {
        let text = text.replace("\r\n", "\n");
        let mut events = Vec::new();
        for (index, line) in text.split(['\n', '\r']).map(plain).enumerate() {
            if !line.is_empty() && !line.starts_with('#') {
                events.push(read_event(&line).map_err(|problem| problem.on_line(index + 1))?);
            }
        }
        events.sort_by_key(|(tick, _)| *tick);
        let header = |line: usize, name: &str| plain(text.lines().nth(line)?).strip_prefix(name)?.trim().parse().ok();
        let has_title = text.lines().next().is_some_and(|line| plain(line) == Self::TITLE);
        let (seed, frames) = if has_title { (header(1, "# seed"), header(2, "# frames")) } else { (None, None) };
        Ok(Self { events: events.into(), seed, frames })
    }
}

impl Replay {
    pub const TITLE: &str = "# A Pounce play-through";

    /// Takes the events that come before this tick.
    pub fn take(&mut self, tick: u64) -> impl Iterator<Item = InputEvent> {
        let due = self.events.partition_point(|(at, _)| *at <= tick);
        self.events.drain(..due).map(|(_, event)| event)
    }

    /// Runs on a virtual clock until the project stops, or up to `last_tick`. Returns the [`ending`](Self::ending).
    pub fn play(&mut self, vm: &mut Vm, last_tick: u64) -> Ending {
        for tick in vm.frames() + 1..=last_tick {
            vm.tick(&self.take(tick).collect::<Vec<_>>(), Budget::for_rate(vm.project().settings.tick_rate));
            vm.drain_audio().for_each(drop);
            if self.ending(vm) != Ending::Limit {
                break;
            }
        }
        self.ending(vm)
    }

    /// Why a run ended, if it ends now.
    pub fn ending(&self, vm: &Vm) -> Ending {
        match (vm.was_stopped(), vm.is_running() || !self.is_finished()) {
            (true, _) => Ending::Stop,
            (_, true) => Ending::Limit,
            _ => Ending::Idle,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.events.is_empty()
    }
}
