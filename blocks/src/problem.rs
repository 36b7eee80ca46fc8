//! What can go wrong in reading or writing a project. A problem is a value, and only the program's edge words it:
//! a kind's name is the id of its message in `languages/*/problems.ftl`, and its fields are the message's variables.

use std::path::Path;

use serde::Serialize;

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
pub struct Problem {
    #[serde(flatten)]
    pub kind: Box<ProblemKind>,
    /// The file that it is in, after any archive that holds that.
    pub in_files: Vec<String>,
    /// From 1.
    pub on_line: Option<usize>,
}

impl Problem {
    /// The file may hold one that the problem already names.
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Self {
        self.in_files.insert(0, file.as_ref().display().to_string());
        self
    }

    pub fn on_line(self, line: usize) -> Self {
        Self { on_line: Some(line), ..self }
    }

    /// For a place that names the outermost file already.
    pub fn within(mut self, file: impl AsRef<Path>) -> Self {
        if self.in_files.first().is_some_and(|first| Path::new(first) == file.as_ref()) {
            self.in_files.remove(0);
        }
        self
    }
}

impl From<ProblemKind> for Problem {
    fn from(kind: ProblemKind) -> Self {
        Self { kind: Box::new(kind), in_files: Vec::new(), on_line: None }
    }
}

impl ProblemKind {
    pub fn in_file(self, file: impl AsRef<Path>) -> Problem {
        Problem::from(self).in_file(file)
    }
}

/// A `detail` is in the words of the system or of a library.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum ProblemKind {
    // Reading and writing files.
    NotFound,
    NotAllowed,
    DiskFull,
    IsFolder,
    FileInTheWay,
    InTheWay,
    NotOrdinaryFile,
    ReadOnly,
    LinkLoop,
    OutsideProject,
    System { detail: String },
    EmptyFile,
    NotUtf8,
    OtherFormat { ending: String },
    NoPageParts,
    TooLargeForPage { megabytes: usize },
    PageInTheWay { file: String },

    // Archives.
    NotProject,
    FolderNotProject,
    ArchiveNotProject,
    ArchiveDamaged,
    CannotUnpack { detail: String },
    MissingFromArchive,
    MissingAmongGarbledNames,
    WasGbk,

    // Limits.
    TooLarge { file_mb: u64, project_mb: u64 },
    TooManyValues { most: usize },
    TooManyWords { most: usize },
    TooManyItems { most: usize },
    TooManySprites { most: usize },
    TooManyCells { cells: usize, most: usize },
    NestedTooDeep { most: usize },
    SpriteNestedTooDeep { sprite: String, most: usize },

    // project.toml, and the files that it names.
    BadToml { detail: String },
    BadCostume,
    BadSound,
    BadList,
    BadValue,
    BadListFile { detail: String },
    EmptyManifest,
    NewerFormat { format: i64 },
    BadFormat { format: i64 },
    NoFormat { format: i64 },
    OutOfRange { key: String, value: u32, low: u32, high: u32 },
    UnknownKey { key: String },
    UnknownInPalette { name: String },
    UnknownMonitor { name: String },
    UnnamedSprite,
    TwinSprites { name: String },
    NoSuchCostume { sprite: String, name: String },
    Placeholder { cause: Problem },
    Untranslated { cause: Problem },

    // Levels.
    BadTileSize { size: String },
    LegendTooLong,
    InLayer { number: usize, cause: Problem },
    BadParallax { value: String },
    NotInLegend { row: usize, column: usize, symbol: char },
    BadTileColor { symbol: char, color: String },
    SpawnsNoSprite { name: String },
    TooManyNumbers { most: usize },
    NotTileNumber { text: String },
    NoNumbers,

    // Scripts as text.
    UnclosedBracket,
    ElseWithoutIf,
    ElseInLoop,
    MenuTakesNoReporter { choice: String },
    ExtensionBlock { block: String },
    UnknownBlock { block: String },
    MisspeltBlock { block: String, nearest: String },

    // Scratch's files.
    OlderScratch { version: String },
    BadJson { file: String, detail: String },
    NoStage,
    SpriteNotProject,
    NotSprite,
    UnknownOpcodes { opcodes: String },
    StoredAs { name: String, file: String, cause: Problem },
    NotInScratch { blocks: String },
    ReservedName { name: String },
    RenamedForScratch { sprite: String, old: String, new: String },
    MonitorsLeftOut,
    OtherTickRate { rate: u32 },
    OtherStageSize { width: u32, height: u32 },
    NoFence,
    OtherCloneLimit { limit: u32 },
    KeyNotInScratch { name: String },
    LevelsLeftOut,
    PagesLeftOut,
    BlocksTooLargeToShare { megabytes: usize },
    AssetTooLargeToShare { name: String, megabytes: usize },

    // Lowering to Scratch's blocks.
    OwnListInScratch { sprite: String, name: String },
    DraggingNotInScratch { sprite: String },
    TooManyScriptsForScratch { most: usize },
    TooManyCellsForScratch { most: usize },
    ChecksLeftOut,
    OffBlocksLeftOut,
    DrawnHitboxNotInScratch { sprite: String },
    LooseBlocksLeftOut,
    SavedForOneRun,
    NoLogInScratch,
    EngineInBlocks,
    TicksShareFrames { rate: u32 },
    StageScaled { percent: u32 },
    RoundedAngles,
    SimplerParticles,
    SimplerFlash,
    SimplerStretch,
    SimplerText,
    SimplerDialogue,
    SimplerAutotiles,
    SimplerMusic,
    SimplerSounds,
    OneBubble,
    SharedPen,

    // Tiled's maps.
    NotMap,
    MapDamaged { detail: String },
    MapTooDeep,
    NotOrthogonal { orientation: String },
    BadMapTileSize,
    BadMapSize { columns: i64, rows: i64, most: i64 },
    TooManyTileKinds { most: usize },
    TooManyPieces { most: usize },
    TilesDamaged,
    UnknownCompression { name: String },
    LayerUnreadable { name: String, cause: Problem },
    PlainTiles { cause: Problem },
    TilePictureMissing { name: String },
    NothingSolid,
    SolidByName { layers: String },
    TilesStretched,
    LayersMerged,
    ShapesBecameCells,
    AnimationLeftOut,
    MapPropertiesLeftOut,
    ParallaxLeftOut,
    ImageLayerLeftOut { name: String },
    ObjectsBecameMarkers,
    UnnamedObjectsLeftOut { count: usize, layer: String },
    ObjectLeftOut { name: String },

    // Input files.
    NotTick { text: String },
    NotEvent { text: String },
    NoSuchKey { name: String },
    BadMouseEvent,
    BadStickEvent,
    BadWheelEvent,
    // Marking.
    NoKnownLesson,

    // Recording.
    NoMicrophone,
    TooManyLines { most: usize },

    // Saving a running project.
    ListTooLarge { list: String },
    Internal,
}
