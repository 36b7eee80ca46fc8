//! A compiled project. It never changes: an edit makes a new one.

use std::ops::Range;
use std::rc::Rc;

use indexmap::IndexSet;
use pounce_blocks::{BlockId, Op};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};

use crate::Key;
use crate::bytecode::{Address, BuiltinCall, Cell, Instruction};
use crate::hints::Hint;

/// An index into [`Program::scripts`].
pub type ScriptId = u32;

#[derive(Default)]
pub struct Program {
    pub code: Vec<Instruction>,
    /// The block that each instruction came from.
    pub origins: Vec<BlockId>,
    /// The argument cells of calls and built-ins.
    pub operands: Vec<Cell>,
    pub calls: Vec<CallSite>,
    pub scripts: Vec<ScriptInfo>,
    /// The stage, then the sprites.
    pub sprites: Vec<SpriteInfo>,
    /// In order of address.
    pub resumes: Vec<Resume>,
    pub constants: Vec<(Cell, Constant)>,
    pub cell_count: u32,
    pub flag: Listeners,
    pub edges: Listeners,
    pub keys: FxHashMap<Key, Listeners>,
    /// By name in capitals, since case is ignored, and also as the hats spell it, to spare the conversion.
    pub messages: FxHashMap<String, Listeners>,
    pub backdrops: FxHashMap<String, Listeners>,
    /// Whether any script starts with a tick, state or overlap hat.
    pub has_engine_hats: bool,
    /// The sprites that have `when I receive` hats, and those that have tick hats, each with how many.
    pub receivers: Vec<(usize, u32)>,
    pub tickers: Vec<(usize, u32)>,
    /// Where each stack block starts, in order.
    pub statements: Vec<(Address, BlockId)>,
    pub hints: Vec<Hint>,
    /// The stage's blocks that are compiled for other sprites too.
    pub shared_blocks: FxHashSet<BlockId>,
    /// Empty unless it is measured.
    pub stretches: Vec<Stretch>,
}

/// Blocks that run one after another, and so share a count.
#[derive(Default)]
pub struct Stretch {
    /// Each with its price in nanoseconds, which includes its reporters'.
    pub blocks: Vec<(BlockId, f64)>,
    pub reporters: u32,
    /// Whether it is one block that searches a list, and the count is of items.
    pub is_search: bool,
    /// The name of each block's and reporter's price, and their sum for each kind of cost.
    pub names: Vec<&'static str>,
    pub prices: [f64; crate::Cost::KINDS.len()],
}

/// The sprites that have a certain hat, in order, each with its scripts in order.
pub type Listeners = Vec<(usize, Vec<ScriptId>)>;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Constant {
    /// A number's bits.
    Number(u64),
    Bool(bool),
    Text(String),
}

pub struct ScriptInfo {
    pub top: BlockId,
    pub sprite: usize,
    pub hat: Option<Op>,
    /// What the hat's menu holds.
    pub choice: Rc<str>,
    pub parameters: Vec<String>,
    /// The names that `let` and `count` make, in order. Their cells follow the parameters'.
    pub lets: IndexSet<String, FxBuildHasher>,
    /// Whether it is one of the stage's custom blocks, compiled for a sprite that calls it.
    pub is_borrowed: bool,
    /// Where an event starts it, and where a click does: after the hat's own test.
    pub entry: Address,
    pub body: Address,
    /// The cells that its parameters, its own variables and its loops take.
    pub locals: u32,
    /// Whether it is a custom block that runs without screen refresh.
    #[cfg_attr(not(feature = "native"), expect(dead_code))]
    pub warp: bool,
    /// What one run costs, outside its loops.
    pub fuel: u32,
    pub bearing: Bearing,
    /// Whether it can only run from top to bottom.
    pub is_straight: bool,
    /// All of it, if it is no more than a few built-ins.
    pub few_builtins: Vec<BuiltinCall>,
}

/// What starts the script under a hat.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Trigger {
    Flag,
    /// The hat's test has just begun to hold.
    Edge,
    Key,
    Message,
    Backdrop,
    Click,
    Clone,
    Spawn,
    Level,
    Tick,
    AfterTick,
    Overlap,
    EnterState,
    TickInState,
    LeaveState,
    Check,
}

/// What a script can do to end a pause.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Bearing {
    None,
    /// It restarts the game, or starts other scripts.
    MayLeadToEnd,
    /// It has a `resume game` block.
    Resumes,
}

#[derive(Clone, Copy)]
pub struct CallSite {
    pub callee: ScriptId,
    pub entry: Address,
    pub returns_to: Address,
    pub arguments: u32,
    pub argument_count: u32,
    /// How many of the caller's locals are in use.
    pub saved: u32,
    pub fuel: u32,
    /// The C blocks around the call.
    pub nesting: u32,
    pub warp: bool,
}

/// A place where a thread can stand between ticks. A live edit moves threads by these.
pub struct Resume {
    pub address: Address,
    pub script: ScriptId,
    pub block: BlockId,
    /// The loops that it is inside, and the blocks whose earlier inputs wait for a call. Outermost first, each with its cells.
    pub loops: Vec<(BlockId, Range<Cell>)>,
}

#[derive(Default)]
pub struct SpriteInfo {
    pub variables: IndexSet<String, FxBuildHasher>,
    pub first_variable: usize,
    pub lists: IndexSet<String, FxBuildHasher>,
    pub first_list: usize,
    pub clicked: Vec<ScriptId>,
    pub cloned: Vec<ScriptId>,
    pub spawned: Vec<ScriptId>,
    pub tick: Vec<ScriptId>,
    pub after_tick: Vec<ScriptId>,
    pub overlap: Vec<ScriptId>,
    pub level: Vec<ScriptId>,
    pub states: FxHashMap<Rc<str>, StateHats>,
    /// Whether it has a block that slides.
    pub slides: bool,
}

#[derive(Default)]
pub struct StateHats {
    pub enter: Vec<ScriptId>,
    pub tick: Vec<ScriptId>,
    pub leave: Vec<ScriptId>,
}

impl SpriteInfo {
    pub fn variable_cells(&self) -> Range<usize> {
        self.first_variable..self.first_variable + self.variables.len()
    }

    pub fn list_slots(&self) -> Range<usize> {
        self.first_list..self.first_list + self.lists.len()
    }
}

impl Program {
    pub fn script(&self, script: ScriptId) -> &ScriptInfo {
        &self.scripts[script as usize]
    }

    /// The sprite whose scripts hold a block that a sprite is running.
    pub fn owner_of(&self, block: BlockId, runner: usize) -> usize {
        if self.shared_blocks.contains(&block) { 0 } else { runner }
    }

    /// Where the code of the script at this index lies.
    pub fn addresses(&self, script: usize) -> Range<Address> {
        self.scripts[script].entry..self.scripts.get(script + 1).map_or(self.code.len() as Address, |next| next.entry)
    }

    /// The slot of the list that a sprite means by this name.
    pub fn list(&self, sprite: usize, name: &str) -> Option<usize> {
        [sprite, 0]
            .into_iter()
            .map(|owner| &self.sprites[owner])
            .find_map(|owner| Some(owner.first_list + owner.lists.get_index_of(name)?))
    }

    pub fn variable(&self, sprite: usize, name: &str) -> Option<usize> {
        let mut owners = [sprite, 0].into_iter().map(|owner| &self.sprites[owner]);
        owners.find_map(|owner| Some(owner.first_variable + owner.variables.get_index_of(name)?))
    }
}
