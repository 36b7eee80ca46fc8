//! Running a `when checking` script. It takes its step at the end of each tick, in warp, and waits outside the
//! schedule, so that nothing the game does can stop or pause it.

use pounce_blocks::BlockId;

use super::Task;
use crate::builtins::MenuInput;
use crate::choice::Figure;
use crate::thread::{Thread, ThreadId, Wait};
use crate::value::Value;
use crate::watchers::{Check, Verdict};
use crate::{InputEvent, RunProblem, Vm};

impl Vm {
    /// Presses the flag, with the script under this hat watching. Tick until there is a [`verdict`](Self::verdict).
    pub fn begin_check(&mut self, hat: BlockId) {
        self.set_measuring(true);
        self.green_flag();
        let waiting =
            self.program.scripts.iter().zip(0..).find(|(script, _)| script.top == hat).map(|(info, script)| {
                let actor = self.world.kinds[info.sprite].original();
                (Thread { script, actor, address: info.body, warp: true, ..Thread::default() }, 0)
            });
        self.watchers.check = Some(Box::new(Check { waiting, ..Check::default() }));
    }

    pub fn verdict(&self) -> Option<&Verdict> {
        self.watchers.check.as_ref()?.verdict.as_ref()
    }

    /// Puts the check's step on the agenda, if it is due.
    pub(super) fn wake_check(&mut self) {
        let Some(mut check) = self.watchers.check.take() else { return };
        let (now, schedule) = (self.world.now(), &self.schedule);
        let is_over = |id: &ThreadId| schedule.threads.get(*id).is_none_or(|thread| thread.done);
        if let Some((mut thread, _)) =
            check.waiting.take_if(|(thread, tick)| now >= *tick && thread.stack.awaited.iter().all(is_over))
        {
            if let Wait::Glide { to, property: None, .. } = std::mem::take(&mut thread.wait) {
                self.world.travel(thread.actor, to);
            }
            thread.stack.awaited.clear();
            thread.deadline = schedule.burnt + super::step::WARP_ALLOWANCE;
            check.events.extend(check.held.take().map(InputEvent::KeyUp));
            let id = self.schedule.threads.insert(Box::new(thread));
            check.now = self.cost();
            check.stepping = Some((id, self.watchers.meter.clone(), self.memory.tallies.clone()));
            self.schedule.agenda.push(Task::Run(id));
        }
        self.watchers.check = Some(check);
    }

    /// Takes a thread whose step is over out of the schedule, if it is the check's.
    #[cold]
    pub(super) fn rest_check(&mut self, id: ThreadId) -> bool {
        let Some(check) = &mut self.watchers.check else { return false };
        let Some((_, meter, tallies)) = check.stepping.take_if(|stepping| stepping.0 == id) else { return false };
        self.watchers.meter = meter;
        self.memory.tallies = tallies;
        match self.schedule.threads.remove(id).map(|thread| *thread).filter(|thread| !thread.done) {
            Some(thread) => {
                let ticks = match thread.wait {
                    Wait::Until { clock } | Wait::Parked { clock } => {
                        clock.saturating_sub(self.world.clock(thread.actor))
                    }
                    Wait::Glide { ticks, .. } => ticks.min(1e15).ceil() as u64,
                    _ => 1,
                };
                check.waiting = Some((thread, self.world.now() + ticks));
            }
            None => drop(check.verdict.get_or_insert(Verdict::Passed)),
        }
        true
    }

    /// Outside a check, the key goes down at once and comes up after the wait.
    pub(crate) fn hold_key(&mut self, key: MenuInput, ticks: u64) {
        let key = self.key_named(key);
        match &mut self.watchers.check {
            Some(check) if check.stepping.as_ref().is_some_and(|stepping| stepping.0 == self.current) => {
                check.events.push(InputEvent::KeyDown(key));
                check.held = Some(key);
            }
            Some(_) => {}
            None => self.input.hold(key, self.world.now(), ticks),
        }
        self.suspend(Wait::Until { clock: self.world.clock(self.me) + ticks });
    }

    /// Outside a check, the hint is a warning.
    pub(crate) fn expect(&mut self, condition: Value, hint: Value) {
        if self.memory.heap.truth(condition) {
            return;
        }
        let hint = RunProblem::Expectation { hint: self.memory.heap.shortened(hint, 1000) };
        match &mut self.watchers.check {
            Some(check) if check.stepping.as_ref().is_some_and(|stepping| stepping.0 == self.current) => {
                check.verdict = Some(Verdict::Failed(hint))
            }
            _ => self.warn(|_| hint),
        }
        self.schedule.kill(self.current);
    }

    pub(crate) fn measure_again(&mut self) {
        match &mut self.watchers.check {
            Some(check) => check.start = check.now,
            None => self.measure_afresh(),
        }
    }

    /// Only a check can read the meter, so that switching it on never changes a game.
    pub(crate) fn measured(&mut self, figure: MenuInput) -> f64 {
        let figure = self.choice(figure);
        let cost = self.watchers.check.as_ref().map(|check| check.now - check.start).unwrap_or_default();
        cost.per_tick(match figure {
            Some(Figure::Broadcasts) => cost.traffic.broadcasts as f64,
            Some(Figure::Receivers) => cost.traffic.receivers() as f64,
            Some(Figure::Restarts) => cost.traffic.threads_restarted as f64,
            Some(Figure::Clones) => cost.clones as f64,
            Some(Figure::PenStrokes) => cost.pen_strokes as f64,
            Some(Figure::Blocks) => (cost.blocks + cost.reporters) as f64,
            Some(Figure::ScratchMs) => cost.scratch_ms(),
            None => f64::NAN,
        })
    }
}
