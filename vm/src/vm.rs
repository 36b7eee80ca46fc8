//! The VM's state. All of it is plain data in one struct, so a clone is a snapshot.

use std::collections::VecDeque;
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use pounce_blocks::{BlockId, Literal, Monitor, Project, Script};
use pounce_engine::{ActorKey, AudioCommand, Bubble, Scene, Vec2, World};
use rustc_hash::FxHashSet;

use crate::cost::Meter;
use crate::debug::Debugger;
use crate::input::Input;
use crate::load::{Assets, Course};
use crate::memory::Memory;
use crate::program::Program;
use crate::schedule::{Check, Schedule};
use crate::thread::ThreadId;
use crate::{BlockPlace, RunProblem, Say, Warning};

#[derive(Clone, Debug)]
pub struct Options {
    pub seed: u64,
    /// The time of the first tick, in milliseconds since 1970, and how far local time is ahead of that.
    pub start_ms: f64,
    pub zone_ms: f64,
    /// Whether to keep every bubble for [`Vm::says`].
    pub record_says: bool,
}

impl Default for Options {
    /// Noon on 1 January 2026, so that a run with no clock is repeatable.
    fn default() -> Self {
        Self { seed: 0, start_ms: 1_767_268_800_000.0, zone_ms: 0.0, record_says: false }
    }
}

/// What runs the bytecode. Every tier gives the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tier {
    Interpreter,
    /// The interpreter, until a background thread has made machine code of what is hot.
    #[default]
    Native,
    /// Machine code for everything, made on the spot. It is for testing that the tiers agree.
    Eager,
}

#[derive(Clone)]
pub(crate) struct Question {
    pub thread: ThreadId,
    pub actor: ActorKey,
    pub text: String,
    /// Whether a visible sprite asks it in a bubble, rather than the answer box.
    pub in_bubble: bool,
}

#[derive(Clone)]
pub struct Vm {
    pub(crate) project: Rc<Project>,
    /// Scripts that were clicked in the palette.
    pub(crate) extras: Vec<(usize, Arc<Script>)>,
    pub(crate) program: Rc<Program>,
    pub(crate) assets: Assets,
    pub(crate) courses: Rc<[Course]>,
    pub(crate) options: Options,

    pub(crate) world: World,
    pub(crate) memory: Memory,
    pub(crate) schedule: Schedule,
    pub(crate) input: Input,
    /// The thread that is running, and its actor.
    pub(crate) current: ThreadId,
    pub(crate) me: ActorKey,

    /// The index of the level being played, if it is one of the project's.
    pub(crate) course: Option<usize>,
    /// The world's tick at which the timer read 0.
    pub(crate) timer_start: u64,
    pub(crate) tempo: f64,
    pub(crate) counter: f64,
    pub(crate) questions: VecDeque<Question>,
    pub(crate) answer: String,
    /// Bubbles that go away by themselves, each with its actor's tick number for that.
    pub(crate) fading: Vec<(ActorKey, Rc<Bubble>, u64)>,
    pub(crate) monitors: Vec<Monitor>,
    pub(crate) saved: IndexMap<String, Literal>,
    pub(crate) saved_changed: bool,

    pub(crate) meter: Option<Box<Meter>>,
    pub(crate) check: Option<Box<Check>>,
    pub(crate) debugger: Debugger,
    pub(crate) tier: Tier,
    pub(crate) outside_changes: u64,
    /// The level and the point that the first tick ends at, and the last actor that went to a marker.
    pub(crate) detour: Option<(usize, Vec2, Option<ActorKey>)>,

    pub(crate) says: Vec<Say>,
    pub(crate) report: Option<(BlockId, String)>,
    pub(crate) warnings: Vec<Warning>,
    warned: FxHashSet<BlockId>,
}

impl Vm {
    /// Compiles a project and sets its sprites on the stage. Nothing runs until a flag, a click or a key.
    pub fn new(project: &Project, options: Options) -> Self {
        let mut vm = Self {
            project: Rc::new(project.clone()),
            extras: Vec::new(),
            program: Rc::default(),
            assets: Assets::default(),
            courses: Rc::new([]),
            world: World::new(crate::load::rules(project)),
            memory: Memory::new(options.seed),
            options,
            schedule: Schedule::default(),
            input: Input::default(),
            current: ThreadId::default(),
            me: ActorKey::default(),
            course: None,
            timer_start: 1,
            tempo: project.settings.tempo.max(20.0),
            counter: 0.0,
            questions: VecDeque::new(),
            answer: String::new(),
            fading: Vec::new(),
            monitors: project.monitors.clone(),
            saved: IndexMap::new(),
            saved_changed: false,
            meter: None,
            check: None,
            debugger: Debugger::default(),
            tier: Tier::default(),
            outside_changes: 0,
            detour: None,
            says: Vec::new(),
            report: None,
            warnings: Vec::new(),
            warned: FxHashSet::default(),
        };
        vm.adopt(None);
        vm
    }

    pub fn set_tier(&mut self, tier: Tier) {
        self.tier = tier;
    }

    /// The project as it was last given.
    pub fn project(&self) -> &Project {
        &self.project
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// What to draw, `share` of the way from the last tick but one to the last.
    pub fn scene(&self, share: f64) -> Scene<'_> {
        self.world.scene(if self.project.settings.smooth { share } else { 1.0 })
    }

    /// The colour that `touching color` finds at a point, in stage pixels from the middle of the screen.
    pub fn color_at(&mut self, x: f64, y: f64) -> [u8; 3] {
        self.world.color_at(Vec2::new(x, y))
    }

    pub fn drain_audio(&mut self) -> impl Iterator<Item = AudioCommand> {
        for voice in self.schedule.orphaned_voices.drain(..) {
            self.world.stop_voice(voice);
        }
        self.world.audio.drain(..)
    }

    /// Each block warns once between flags.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The value of the reporter that was last clicked.
    pub fn take_report(&mut self) -> Option<(BlockId, String)> {
        self.report.take()
    }

    /// The question that awaits an answer. It is empty if a sprite's bubble shows it.
    pub fn question(&self) -> Option<&str> {
        self.questions.front().map(|question| if question.in_bubble { "" } else { question.text.as_str() })
    }

    pub fn set_saved_values(&mut self, saved: IndexMap<String, Literal>) {
        self.saved = saved;
    }

    pub fn saved_values(&self) -> &IndexMap<String, Literal> {
        &self.saved
    }

    /// The saved values, if a script has changed them since this was last asked.
    pub fn changed_saved_values(&mut self) -> Option<&IndexMap<String, Literal>> {
        std::mem::take(&mut self.saved_changed).then_some(&self.saved)
    }

    pub(crate) fn forget_warnings(&mut self) {
        self.warnings.retain(|warning| warning.place.is_none());
        self.warned.clear();
    }

    pub(crate) fn give_hints(&mut self) {
        for hint in &self.program.clone().hints {
            self.warn_at(hint.sprite, hint.block, |_| hint.problem.clone());
        }
    }

    /// Warns about the block that the running thread has just reached.
    #[cold]
    pub(crate) fn warn(&mut self, problem: impl FnOnce(&Self) -> RunProblem) {
        let thread = &self.schedule.threads[self.current];
        self.warn_at(
            self.world[thread.actor].kind(),
            self.program.origins[thread.address.saturating_sub(1) as usize],
            problem,
        );
    }

    pub(crate) fn warn_at(&mut self, sprite: usize, block: BlockId, problem: impl FnOnce(&Self) -> RunProblem) {
        if self.warned.insert(block) {
            self.warnings.push(Warning { place: Some(BlockPlace { sprite, block }), problem: problem(self) });
        }
    }
}
