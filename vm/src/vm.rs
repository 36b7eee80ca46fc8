//! The VM's state. All of it is plain data, so a clone is a snapshot.

use std::rc::Rc;

use indexmap::IndexMap;
use pounce_blocks::{BlockId, Literal, Project};
use pounce_engine::{ActorKey, AudioCommand, Scene, Vec2, World};

use crate::input::Input;
use crate::memory::Memory;
use crate::program::Program;
use crate::schedule::Schedule;
use crate::state::{Game, Loaded, Saved, Speech, Warnings};
use crate::thread::ThreadId;
use crate::watchers::Watchers;
use crate::{BlockPlace, RunProblem, Tier, Warning};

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

#[derive(Clone)]
pub struct Vm {
    pub(crate) project: Rc<Project>,
    pub(crate) program: Rc<Program>,
    pub(crate) loaded: Loaded,
    pub(crate) options: Options,

    pub(crate) world: World,
    pub(crate) memory: Memory,
    pub(crate) schedule: Schedule,
    pub(crate) input: Input,
    pub(crate) game: Game,
    pub(crate) speech: Speech,
    pub(crate) saved: Saved,
    /// The thread that is running, and its actor.
    pub(crate) current: ThreadId,
    pub(crate) me: ActorKey,

    pub(crate) watchers: Watchers,
    pub(crate) warnings: Warnings,
}

impl Vm {
    /// Compiles a project and sets its sprites on the stage. Nothing runs until a flag, a click or a key.
    pub fn new(project: &Project, options: Options) -> Self {
        let mut vm = Self {
            project: Rc::new(project.clone()),
            program: Rc::default(),
            loaded: Loaded::default(),
            world: World::new(crate::load::rules(project)),
            memory: Memory::new(options.seed),
            options,
            schedule: Schedule::default(),
            input: Input::default(),
            game: Game::new(project),
            speech: Speech::default(),
            saved: Saved::default(),
            current: ThreadId::default(),
            me: ActorKey::default(),
            watchers: Watchers::default(),
            warnings: Warnings::default(),
        };
        vm.adopt(None);
        vm
    }

    pub fn set_tier(&mut self, tier: Tier) {
        self.schedule.tier = tier;
    }

    /// How often machine code has been entered since the last edit.
    #[cfg(feature = "native")]
    pub fn native_runs(&self) -> u64 {
        self.loaded.native.borrow().runs()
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
        &self.warnings.given
    }

    /// The value of the reporter that was last clicked.
    pub fn take_report(&mut self) -> Option<(BlockId, String)> {
        self.watchers.report.take()
    }

    /// The question that awaits an answer. It is empty if a sprite's bubble shows it.
    pub fn question(&self) -> Option<&str> {
        self.speech.questions.front().map(|question| if question.in_bubble { "" } else { question.text.as_str() })
    }

    pub fn set_saved_values(&mut self, saved: IndexMap<String, Literal>) {
        self.saved.values = saved;
    }

    pub fn saved_values(&self) -> &IndexMap<String, Literal> {
        &self.saved.values
    }

    /// The saved values, if a script has changed them since this was last asked.
    pub fn changed_saved_values(&mut self) -> Option<&IndexMap<String, Literal>> {
        std::mem::take(&mut self.saved.has_changed).then_some(&self.saved.values)
    }

    pub(crate) fn forget_warnings(&mut self) {
        self.warnings.given.retain(|warning| warning.place.is_none());
        self.warnings.blocks.clear();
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
        if self.warnings.blocks.insert(block) {
            let sprite = self.program.owner_of(block, sprite);
            self.warnings.given.push(Warning { place: Some(BlockPlace { sprite, block }), problem: problem(self) });
        }
    }
}
