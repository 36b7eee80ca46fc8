//! What can go wrong while a project runs. It carries on, with a warning.

use pounce_blocks::BlockId;
use pounce_engine::MediaProblem;
use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    pub place: Option<BlockPlace>,
    pub problem: RunProblem,
}

/// The block that a warning is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BlockPlace {
    /// The index of its sprite.
    pub sprite: usize,
    pub block: BlockId,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum RunProblem {
    // Pictures and sounds that a project has.
    MediaPlaceholder { file: String, cause: MediaProblem },
    MediaCutOff { file: String, cause: MediaProblem },
    MediaGarbled { file: String, cause: MediaProblem },

    // Names that mean nothing.
    NoSuchSprite { name: String },
    NoSuchVariable { sprite: String, name: String },
    LevelSetsNoVariable { name: String, sprite: String },
    NoSuchLevel { name: String },
    NoNextLevel,
    NoSuchMarker { name: String },
    MarkerWithoutLevel { name: String },
    NoSuchTile { name: String },
    NoCostumeToAnimate,
    NoSuchParticle { name: String },
    NoSuchMusic { name: String },
    CallerLacksVariable { sprite: String, name: String },
    NoSuchChoice { choice: String },
    GroupNamedAsSprite,
    BadColumns,

    // Limits on running.
    PoolEmpty { size: usize, sprite: String },
    ActorLimit { sprite: String, limit: usize },
    CloneTurnover { most: usize },
    Crowd,
    LoopTooLong,
    CallsTooDeep,
    ChainCut { most: u32 },
    EndlessRelay,
    EndlessEcho,
    ListFull { most: usize },
    ListsFull { most: usize },
    TextFull { most: usize },
    SavedValueTooLong { most: usize },
    TooManySavedValues { most: usize },
    SavedGameTooLarge { most: usize },
    TooManyTellings,

    // Blocks that cannot do what was meant.
    UnseenLoop,
    LooseKey { name: String, key: String },
    SavedList,
    AttachedInCircle,
    ExactPosition,
    BroadcastStorm { name: String, receivers: i64, sent: i64 },
    ScriptCutOff { name: String },
    MessageLost { name: String },

    // Checks.
    Expectation { hint: String },
    SpriteNeeded { name: String },
    TooSlowToCheck,
    CheckStillWaiting { ticks: u64 },
}
