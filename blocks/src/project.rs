//! The project: sprites, their assets, levels and settings. Cloning one is cheap, which is how undo works.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::asset::Asset;
use crate::{
    Annotations, Block, BlockId, Category, Comment, Controls, Language, LessonCopy, Level, Literal, Menu, Op,
    Phrasebook, Problem, ProblemKind, Script, Shape, Signature, TurboWarp,
};

#[derive(Clone, Debug, PartialEq)]
pub struct Project {
    pub name: String,
    /// Saved values are kept under it. Empty means the name.
    pub id: String,
    pub about: String,
    /// The lesson that it was begun from, or is: a bundled one's name, or an id. Empty if there is none.
    pub lesson: String,
    pub settings: Settings,
    pub controls: Controls,
    /// Present if it came from a file that TurboWarp saved.
    pub turbowarp: Option<TurboWarp>,
    /// The stage, then the sprites.
    pub targets: Vec<Arc<Sprite>>,
    pub levels: Vec<Arc<Level>>,
    pub monitors: Vec<Monitor>,
    /// The categories and blocks that the palette is cut down to. Empty means all.
    pub palette: Vec<String>,
    /// Those of [`page_files`](Self::page_files) that it has.
    pub pages: Vec<Asset>,
    pub annotations: Annotations,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    pub tick_rate: u32,
    pub width: u32,
    pub height: u32,
    /// Keeps sprites on the stage and their sizes within Scratch's limits.
    pub fence: bool,
    /// The most clones and spawned actors alive at once.
    pub actor_limit: u32,
    /// Draws between the last two ticks.
    pub smooth: bool,
    /// Beats per minute.
    pub tempo: f64,
}

impl Settings {
    pub const SCRATCH: Self =
        Self { tick_rate: 30, width: 480, height: 360, fence: true, actor_limit: 300, smooth: false, tempo: 60.0 };
}

impl Default for Settings {
    fn default() -> Self {
        Self { tick_rate: 60, fence: false, actor_limit: 100_000, smooth: true, ..Self::SCRATCH }
    }
}

/// A sprite, or the stage.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    pub name: String,
    /// Where the editor lists it. Empty is no folder.
    pub folder: String,
    pub scripts: Vec<Arc<Script>>,
    /// Where its scripts were read from, so that saving a folder keeps the name.
    pub scripts_file: Option<String>,
    /// Comments that belong to no block.
    pub comments: Vec<Comment>,
    pub variables: IndexMap<String, Literal>,
    pub lists: IndexMap<String, Arc<Vec<Literal>>>,
    pub costumes: Vec<Costume>,
    pub costume: usize,
    pub sounds: Vec<Sound>,
    pub x: f64,
    pub y: f64,
    pub direction: f64,
    pub size: f64,
    pub visible: bool,
    pub draggable: bool,
    pub rotation_style: RotationStyle,
    pub volume: f64,
    /// Higher is in front. Among equals, the later sprite is.
    pub layer: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum RotationStyle {
    #[default]
    #[serde(rename = "all around")]
    AllAround,
    #[serde(rename = "left-right")]
    LeftRight,
    #[serde(rename = "don't rotate")]
    Fixed,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Costume {
    pub name: String,
    pub asset: Asset,
    /// The point it turns about, in the picture's own pixels from its top left. `None` is the middle.
    pub center: Option<[f64; 2]>,
    /// A bitmap's pixels per stage pixel.
    pub resolution: f64,
    /// Left, bottom, right and top, in stage pixels from the centre.
    pub hitbox: Option<[f64; 4]>,
    pub folder: String,
}

impl Costume {
    pub fn new(asset: Asset) -> Self {
        Self {
            name: asset.stem().to_owned(),
            asset,
            center: None,
            resolution: 1.0,
            hitbox: None,
            folder: String::new(),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sound {
    pub name: String,
    pub asset: Asset,
    pub folder: String,
}

impl Sound {
    pub fn new(name: impl Into<String>, asset: Asset) -> Self {
        Self { name: name.into(), asset, folder: String::new() }
    }
}

/// A value shown on the stage.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Monitor {
    /// The id of the reporter block.
    pub block: String,
    /// What that block's slot holds, such as the variable's name.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub name: String,
    /// Whose value it is. `None` is the stage.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sprite: Option<String>,
    pub mode: MonitorMode,
    pub visible: bool,
    /// Its top left corner, from the stage's.
    pub x: i32,
    pub y: i32,
    /// A list's size. 0 is the usual one.
    pub width: i32,
    pub height: i32,
    #[serde(serialize_with = "crate::literal::serialize_number")]
    pub min: f64,
    #[serde(serialize_with = "crate::literal::serialize_number")]
    pub max: f64,
    /// Whether a slider moves in whole numbers.
    pub whole: bool,
}

impl Default for Monitor {
    fn default() -> Self {
        let block = Op::Variable.spec().id.to_owned();
        let mode = MonitorMode::Normal;
        Self {
            block,
            name: String::new(),
            sprite: None,
            mode,
            visible: true,
            x: 5,
            y: 5,
            width: 0,
            height: 0,
            min: 0.0,
            max: 100.0,
            whole: true,
        }
    }
}

impl Monitor {
    pub fn op(&self) -> Option<Op> {
        Op::from_id(&self.block)
    }

    /// A monitor for a value that has none yet, in the first row that `others` leave free.
    pub fn beside(others: &[Self], op: Op, name: &str, sprite: Option<&str>) -> Self {
        let shown = |y: &i32| others.iter().any(|other| other.visible && other.x < 60 && (other.y - y).abs() < 22);
        let y = (0..12).map(|row| 5 + 27 * row).find(|y| !shown(y)).unwrap_or(5);
        Self { block: op.spec().id.into(), name: name.into(), sprite: sprite.map(str::to_owned), y, ..Self::default() }
    }

    pub fn is_same_value(&self, other: &Self) -> bool {
        (&self.block, &self.name, &self.sprite) == (&other.block, &other.name, &other.sprite)
    }

    pub fn shows(&self, op: Op, name: &str, sprite: Option<&str>) -> bool {
        self.block == op.spec().id && self.name == name && self.sprite.as_deref() == sprite
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MonitorMode {
    Normal,
    Large,
    Slider,
}

impl Sprite {
    pub fn new(name: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            folder: String::new(),
            scripts: Vec::new(),
            scripts_file: None,
            comments: Vec::new(),
            variables: IndexMap::new(),
            lists: IndexMap::new(),
            costumes: Vec::new(),
            costume: 0,
            sounds: Vec::new(),
            x: 0.0,
            y: 0.0,
            direction: 90.0,
            size: 100.0,
            visible: true,
            draggable: false,
            rotation_style: RotationStyle::AllAround,
            volume: 100.0,
            layer: 0,
        }
    }

    pub fn walk<'a>(&'a self, visit: &mut impl FnMut(&'a Block)) {
        self.scripts.iter().for_each(|script| script.walk(visit));
    }

    pub fn find(&self, id: BlockId) -> Option<&Block> {
        self.scripts.iter().find_map(|script| script.find(id))
    }

    pub fn signatures(&self) -> impl Iterator<Item = &Arc<Signature>> {
        self.scripts.iter().filter_map(|script| script.signature())
    }

    /// Visits each choice made in a menu of a built-in block.
    pub fn walk_menus<'a>(&'a self, visit: &mut impl FnMut(Op, Menu, &'a str)) {
        self.scripts.iter().for_each(|script| script.walk_menus(visit));
    }

    /// Gives a sprite with no costume a plain one, and a stage a white backdrop.
    pub(crate) fn dress(&mut self, is_stage: bool) {
        const SQUARE: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="32" height="32" viewBox="0 0 32 32"><rect width="32" height="32" rx="6" fill="#8a6cf0"/><circle cx="13" cy="13" r="4" fill="#fff"/><circle cx="24" cy="13" r="4" fill="#fff"/><circle cx="14.5" cy="13" r="2" fill="#2b2350"/><circle cx="25.5" cy="13" r="2" fill="#2b2350"/></svg>"##;
        const BLANK: &str = r#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2" viewBox="0 0 2 2"/>"#;
        if self.costumes.is_empty() {
            let (file, svg) = if is_stage { ("art/backdrop1.svg", BLANK) } else { ("art/costume1.svg", SQUARE) };
            self.costumes.push(Costume::new(Asset { file: file.into(), bytes: svg.as_bytes().into() }));
        }
        self.costume = self.costume.min(self.costumes.len() - 1);
    }
}

impl Script {
    /// Visits each choice made in a menu of a built-in block. The script's own variables count as [`Menu::Local`].
    pub fn walk_menus<'a>(&'a self, visit: &mut impl FnMut(Op, Menu, &'a str)) {
        self.walk_with_locals(&mut |block, is_local| {
            let Some(op) = block.op() else { return };
            for (spec, slot) in op.spec().slots.iter().zip(&block.slots) {
                if let (Some(menu), None) = (spec.kind.menu(), &slot.block) {
                    visit(op, if is_local && menu == Menu::Variable { Menu::Local } else { menu }, &slot.text);
                }
            }
        });
    }

    pub fn is_shared(&self) -> bool {
        self.signature().is_some_and(|signature| signature.shared)
    }
}

impl Project {
    /// Whether any script has one of these blocks.
    pub fn uses(&self, wanted: &[Op]) -> bool {
        let mut is_used = false;
        for target in &self.targets {
            target.walk(&mut |block| is_used |= block.op().is_some_and(|op| wanted.contains(&op)));
        }
        is_used
    }

    /// The picture that a legend's `costume` names.
    pub fn legend_picture<'a>(&'a self, level: &'a Level, name: &str) -> Option<&'a Asset> {
        let worn = || self.targets.iter().flat_map(|target| &target.costumes).find(|costume| costume.name == name);
        level.art.iter().find(|art| art.file == name).or_else(|| worn().map(|costume| &costume.asset))
    }

    /// The files that belong to a project just by lying beside its `project.toml`: its pages, its translations, and a
    /// lesson's copies of itself.
    pub fn page_files() -> Vec<String> {
        let others = || Language::all().filter(|language| *language != Language::ENGLISH).map(Language::tag);
        let mut files = Vec::new();
        for page in ["lesson", "teacher"] {
            files.push(format!("{page}.md"));
            files.extend(others().map(|tag| format!("{page}.{tag}.md")));
        }
        files.extend(others().map(|tag| format!("{tag}.toml")));
        files.extend([LessonCopy::Start, LessonCopy::Solution].map(|copy| copy.file().to_owned()));
        files
    }

    pub fn is_page(file: &str) -> bool {
        Self::page_files().iter().any(|page| page == file)
    }

    /// The `lesson` or `teacher` page, in this language if it can be had.
    pub fn page(&self, name: &str, language: Language) -> Option<&Asset> {
        let mut files = vec![format!("{name}.{}.md", language.tag()), format!("{name}.md")];
        files.extend(Language::all().map(|other| format!("{name}.{}.md", other.tag())));
        files.iter().find_map(|file| self.pages.iter().find(|page| page.file == *file))
    }

    /// The file that says how its own words are shown in a language.
    pub fn phrases_file(&self, language: Language) -> Option<&Arc<[u8]>> {
        let page = self.pages.iter().find(|page| page.file.strip_suffix(".toml") == Some(language.tag()))?;
        Some(&page.bytes)
    }

    pub fn phrases(&self, language: Language) -> Option<Phrasebook> {
        Phrasebook::parse(&crate::decode_text(self.phrases_file(language)?).ok()?).ok()
    }

    /// Whether the palette has this block, or with `None` its whole category.
    pub fn offers(&self, category: Category, op: Option<Op>) -> bool {
        let names = |name: &String| name == category.keyword() || op.is_some_and(|op| name == op.spec().id);
        self.palette.is_empty() || self.palette.iter().any(names)
    }

    pub(crate) fn check_size(&self) -> Result<(), Problem> {
        let most = crate::limits::SPRITES;
        Level::check_area(self.levels.iter().map(|level| level.area()).sum())?;
        (self.targets.len() <= most + 1).then_some(()).ok_or_else(|| ProblemKind::TooManySprites { most }.into())
    }

    /// A project with a white stage and no sprites.
    pub fn new(name: impl Into<String>) -> Self {
        let mut stage = Sprite::new("Stage");
        stage.dress(true);
        Self {
            name: name.into(),
            id: String::new(),
            about: String::new(),
            lesson: String::new(),
            settings: Settings::default(),
            controls: Controls::default(),
            turbowarp: None,
            targets: vec![Arc::new(stage)],
            levels: Vec::new(),
            monitors: Vec::new(),
            palette: Vec::new(),
            pages: Vec::new(),
            annotations: Annotations::default(),
        }
    }

    /// Whether a picture or a sound could not be read when it was opened.
    pub fn has_missing_assets(&self) -> bool {
        let costumes = self.targets.iter().flat_map(|target| &target.costumes).map(|costume| &costume.asset);
        let sounds = self.targets.iter().flat_map(|target| &target.sounds).map(|sound| &sound.asset);
        let tiles = self.levels.iter().flat_map(|level| &level.art);
        costumes.chain(sounds).chain(tiles).any(|asset| asset.bytes.is_empty())
    }

    /// The definitions that a target can call: its own, then those that the stage shares.
    pub fn definitions(&self, target: usize) -> impl Iterator<Item = &Arc<Script>> {
        let own = self.targets[target].scripts.iter().filter(|script| script.signature().is_some());
        own.chain(self.stage().scripts.iter().filter(move |script| target > 0 && script.is_shared()))
    }

    pub fn stage(&self) -> &Sprite {
        &self.targets[0]
    }

    pub fn target_mut(&mut self, index: usize) -> &mut Sprite {
        Arc::make_mut(&mut self.targets[index])
    }

    /// The index of the sprite with this name. The stage is never found.
    pub fn sprite_named(&self, name: &str) -> Option<usize> {
        (1..self.targets.len()).find(|&index| self.targets[index].name == name)
    }

    /// Adds a sprite in front of the others, under a name that no other has, and returns its index.
    pub fn add_sprite(&mut self, mut sprite: Sprite) -> usize {
        sprite.name = unused_name(&sprite.name, |name| self.sprite_named(name).is_some());
        sprite.layer = self.targets.iter().map(|target| target.layer).max().unwrap_or(0);
        sprite.dress(false);
        self.targets.push(Arc::new(sprite));
        self.declare_used_names();
        self.targets.len() - 1
    }

    /// Gives the stage every variable and list that a script uses and nothing declares.
    pub fn declare_used_names(&mut self) {
        let (mut variables, mut lists) = (Vec::new(), Vec::new());
        let mut seen = HashSet::new();
        for (index, sprite) in self.targets.iter().enumerate() {
            let locals = sprite.local_names();
            for script in &sprite.scripts {
                // A shared block uses its callers' names, and a loose piece may have been pulled from under a `let`.
                let own =
                    if index == 0 && script.is_shared() { &self.targets[..] } else { std::slice::from_ref(sprite) };
                let is_loose = script.blocks[0].shape() != Shape::Hat;
                script.walk_menus(&mut |_, menu, name| {
                    let mut owners = own.iter().chain(&self.targets[..1]);
                    let missing = match menu {
                        Menu::Variable if is_loose && locals.contains(name) => return,
                        Menu::Variable if !owners.any(|owner| owner.variables.contains_key(name)) => &mut variables,
                        Menu::List if !owners.any(|owner| owner.lists.contains_key(name)) => &mut lists,
                        _ => return,
                    };
                    if seen.insert((menu, name)) {
                        missing.push(name.to_owned());
                    }
                });
            }
        }
        if !(variables.is_empty() && lists.is_empty()) {
            let stage = self.target_mut(0);
            stage.variables.extend(variables.into_iter().map(|name| (name, Literal::Number(0.0))));
            stage.lists.extend(lists.into_iter().map(|name| (name, Arc::default())));
        }
    }
}

/// `name`, or the same with the lowest number on its end that is free. In Chinese, one letter may follow the number.
pub fn unused_name(name: &str, taken: impl Fn(&str) -> bool) -> String {
    let is_digit = |c: char| c.is_ascii_digit();
    let counted = name.strip_suffix(|c: char| !c.is_ascii()).map(str::trim_end).filter(|rest| rest.ends_with(is_digit));
    let (stem, counter) = name.split_at(counted.map_or(name.len(), str::len));
    let numbered = (2..).map(|number: u32| format!("{}{number}{counter}", stem.trim_end_matches(is_digit)));
    std::iter::once(name.to_owned()).chain(numbered).find(|name| !taken(name)).unwrap_or_default()
}

/// Something that was read or written, and what was repaired or left out on the way.
#[derive(Debug)]
pub struct Opened<T = Project> {
    pub value: T,
    pub warnings: Vec<Problem>,
}
