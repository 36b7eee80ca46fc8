//! The smaller parts of the VM's state.

use std::collections::{BTreeSet, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

use indexmap::IndexMap;
use pounce_blocks::{BlockId, Literal, Monitor, Project, Script};
use pounce_engine::{ActorKey, Bubble, Dialogue};
use rustc_hash::FxHashSet;
use slotmap::SecondaryMap;

use crate::Warning;
use crate::load::{Assets, Course};
use crate::named_values::NamedValues;
use crate::thread::ThreadId;

/// What is kept beside the project and its program, and changes only with an edit.
#[derive(Clone, Default)]
pub(crate) struct Loaded {
    /// Scripts that were clicked in the palette.
    pub extras: Vec<(usize, Arc<Script>)>,
    pub assets: Assets,
    pub courses: Rc<[Course]>,
    /// The program's machine code, which snapshots share.
    #[cfg(feature = "native")]
    pub native: Rc<std::cell::RefCell<crate::native::Library>>,
}

/// What scripts set for the whole game, rather than for an actor.
#[derive(Clone)]
pub(crate) struct Game {
    /// The index of the level being played, if it is one of the project's.
    pub course: Option<usize>,
    pub last_at_marker: Option<ActorKey>,
    /// Who came along into this level.
    pub traveller: Option<ActorKey>,
    /// Where in a level each actor was spawned, and the places that stay empty.
    pub spawn_points: SecondaryMap<ActorKey, SpawnPoint>,
    pub gone: BTreeSet<SpawnPoint>,
    pub turbowarp: TurboWarpState,
    /// The world's tick at which the timer read 0.
    pub timer_start: u64,
    pub tempo: f64,
    pub counter: f64,
    pub monitors: Vec<Monitor>,
}

impl Game {
    pub fn new(project: &Project) -> Self {
        Self {
            course: None,
            last_at_marker: None,
            traveller: None,
            spawn_points: SecondaryMap::new(),
            gone: BTreeSet::new(),
            turbowarp: TurboWarpState::default(),
            timer_start: 1,
            tempo: project.settings.tempo.max(20.0),
            counter: 0.0,
            monitors: project.monitors.clone(),
        }
    }
}

/// It goes by names and cells, so that a saved game still fits a project that has been edited.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct SpawnPoint {
    pub level: Rc<str>,
    pub sprite: Rc<str>,
    /// The column, and the row from the bottom.
    pub cell: [u32; 2],
}

/// What TurboWarp's extensions keep.
#[derive(Clone, Default)]
pub(crate) struct TurboWarpState {
    pub variables: NamedValues,
    pub storage_name: String,
}

/// A `talk` or a `choose` that waits for the player.
#[derive(Clone)]
pub(crate) struct Talk {
    pub thread: ThreadId,
    pub actor: ActorKey,
    pub dialogue: Dialogue,
}

/// Questions and bubbles.
#[derive(Clone, Default)]
pub(crate) struct Speech {
    pub questions: VecDeque<Question>,
    pub answer: String,
    /// The first is showing.
    pub talks: VecDeque<Talk>,
    pub choice: Rc<str>,
    /// Bubbles that go away by themselves, each with its actor's tick number for that.
    pub fading: Vec<(ActorKey, Rc<Bubble>, u64)>,
    pub says: Vec<Say>,
}

#[derive(Clone)]
pub(crate) struct Question {
    pub thread: ThreadId,
    pub actor: ActorKey,
    pub text: String,
    /// Whether a visible sprite asks it in a bubble, rather than the answer box.
    pub in_bubble: bool,
}

/// A `say` or `think` block that ran.
#[derive(Clone, Debug, PartialEq)]
pub struct Say {
    pub frame: u64,
    pub sprite: String,
    pub text: String,
}

/// The values that outlast the game.
#[derive(Clone, Default)]
pub(crate) struct Saved {
    pub values: IndexMap<String, Literal>,
    pub has_changed: bool,
}

#[derive(Clone, Default)]
pub(crate) struct Warnings {
    pub given: Vec<Warning>,
    /// The blocks that have warned since the flag.
    pub blocks: FxHashSet<BlockId>,
}
