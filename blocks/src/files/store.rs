//! Turns a project into its files.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::manifest::{
    CostumeEntry, FORMAT, LevelEntry, ListEntry, MANIFEST, Manifest, SoundEntry, SpriteEntry, TurboWarpEntry,
};
use crate::archive::{Files, normal_path};
use crate::text::Scope;
use crate::{Asset, Costume, Level, Literal, Problem, ProblemKind, Project, Settings, Sound, Sprite, limits, text};

/// Lists are written in `project.toml` until they have taken about this many bytes of it. Then they get files.
const INLINE_LISTS: usize = 2_000_000;

/// Whether these contents may be put at a path.
type IsFree<'a> = &'a dyn Fn(&str, &[u8]) -> bool;

struct Folder<'a> {
    is_free: IsFree<'a>,
    /// The first limit that was passed.
    problem: Option<Problem>,
    files: Files,
    /// The paths in use, in lower case: some systems ignore case.
    taken: HashSet<String>,
    /// The number that was last put on the end of each wanted path.
    numbers: HashMap<String, u32>,
    /// The path given to each wanted path with these contents.
    placed: HashMap<(String, Contents), String>,
    /// What the lists have taken of [`INLINE_LISTS`], and the items of those that have files.
    inline_bytes: usize,
    filed_items: usize,
}

/// Equal bytes are equal contents. Thousands of sprites may share one large picture, so only its ends are hashed.
#[derive(PartialEq, Eq)]
struct Contents(Arc<[u8]>);

impl std::hash::Hash for Contents {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        let end = self.0.len().min(4096);
        (self.0.len(), &self.0[..end], &self.0[self.0.len() - end..]).hash(state);
    }
}

fn unless<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}

pub(super) fn project(project: &Project, is_free: IsFree<'_>) -> Result<Files, Problem> {
    let mut folder = Folder {
        is_free,
        problem: None,
        files: Files::new(),
        taken: Project::page_files().iter().map(String::as_str).chain([MANIFEST]).map(normal_path).collect(),
        numbers: HashMap::new(),
        placed: HashMap::new(),
        inline_bytes: 0,
        filed_items: 0,
    };
    for page in project.pages.iter().filter(|page| Project::is_page(&page.file)) {
        if !is_free(&page.file, &page.bytes) {
            return Err(ProblemKind::PageInTheWay { file: page.file.to_string() }.into());
        }
        folder.files.insert(page.file.clone(), page.bytes.clone());
    }
    let (settings, usual) = (project.settings, Settings::default());
    let manifest = Manifest {
        format: FORMAT,
        name: Some(project.name.clone()),
        id: unless(project.id.clone(), String::new()),
        about: unless(project.about.clone(), String::new()),
        lesson: unless(project.lesson.clone(), String::new()),
        tick_rate: Some(settings.tick_rate),
        width: unless(settings.width, usual.width),
        height: unless(settings.height, usual.height),
        fence: unless(settings.fence, usual.fence),
        actor_limit: unless(settings.actor_limit, usual.actor_limit),
        smooth: unless(settings.smooth, usual.smooth),
        tempo: unless(settings.tempo, usual.tempo),
        palette: project.palette.clone(),
        controls: project.controls.clone(),
        turbowarp: project.turbowarp.as_ref().map(|origin| TurboWarpEntry {
            extensions: origin.extensions.clone(),
            kept: origin.kept.clone(),
            files: origin.files.iter().map(|file| folder.add_asset(file)).collect(),
        }),
        stage: folder.sprite(project, 0),
        sprite: (1..project.targets.len()).map(|target| folder.sprite(project, target)).collect(),
        level: project.levels.iter().map(|level| folder.level(level)).collect::<Result<_, _>>()?,
        monitor: project.monitors.clone(),
    };
    let (text, mut allowance) =
        (project.annotations.write(&manifest, &Manifest::defaults())?, limits::Allowance::new());
    limits::check_items(folder.filed_items)?;
    limits::check_values(&text)?;
    project.check_size()?;
    folder.files.insert(MANIFEST.into(), text.as_bytes().into());
    folder.files.values().try_for_each(|bytes| allowance.spend(bytes.len()))?;
    folder.problem.map_or(Ok(folder.files), Err)
}

/// A name that every system accepts as a file's.
fn safe_name(name: &str) -> String {
    let allowed = |c: char| if c.is_control() || r#"<>:"/\|?*"#.contains(c) { '_' } else { c };
    let name: String = name.chars().map(allowed).take(60).collect();
    let name = name.trim_matches([' ', '.']);
    let device = name.split('.').next().unwrap_or_default().trim_end_matches(|c: char| c.is_ascii_digit() || c == ' ');
    let is_reserved = ["", "con", "prn", "aux", "nul", "com", "lpt"].contains(&device.to_lowercase().as_str())
        && !name.starts_with(|c: char| c.is_ascii_digit());
    if is_reserved { format!("_{name}") } else { name.to_owned() }
}

impl Folder<'_> {
    /// Adds a file at a free path near the one wanted. Those that want one path for the same contents share it.
    fn add(&mut self, wanted: &str, bytes: Arc<[u8]>) -> String {
        let path = self.place(wanted, &bytes, self.is_free);
        self.files.insert(path.clone(), bytes);
        path
    }

    /// An asset that was missing stays missing, so that the real file is not overwritten if it comes back.
    fn add_asset(&mut self, asset: &Asset) -> String {
        if asset.bytes.is_empty() {
            return self.place(&asset.file, &asset.bytes, &|_, _| true);
        }
        self.add(&asset.file, asset.bytes.clone())
    }

    fn place(&mut self, wanted: &str, bytes: &Arc<[u8]>, is_free: IsFree<'_>) -> String {
        let (stem, ending) = wanted.rsplit_once('.').unwrap_or((wanted, "bin"));
        let stem = stem.split(['/', '\\']).filter(|part| *part != ".").map(safe_name).collect::<Vec<_>>().join("/");
        let numbered = |number: u32| match number {
            1 => format!("{stem}.{}", safe_name(ending)),
            _ => format!("{stem}-{number}.{}", safe_name(ending)),
        };
        let wanted = normal_path(&numbered(1));
        let path = self.placed.entry((wanted.clone(), Contents(bytes.clone()))).or_insert_with(|| {
            let number = self.numbers.entry(wanted).or_default();
            loop {
                *number += 1;
                let path = numbered(*number);
                if is_free(&path, bytes) && self.taken.insert(normal_path(&path)) {
                    return path;
                }
            }
        });
        path.clone()
    }

    /// Its file, and its name unless that is the file's.
    fn named_asset(&mut self, name: &str, asset: &Asset) -> (String, Option<String>) {
        let placed = Asset { file: self.add_asset(asset), bytes: Arc::default() };
        let name = unless(name, placed.stem()).map(str::to_owned);
        (placed.file, name)
    }

    fn costume(&mut self, costume: &Costume) -> CostumeEntry {
        let ((file, name), folder) =
            (self.named_asset(&costume.name, &costume.asset), unless(costume.folder.clone(), String::new()));
        match (name, costume.center, unless(costume.resolution, 1.0), costume.hitbox, folder) {
            (None, None, None, None, None) => CostumeEntry::File(file),
            (name, center, resolution, hitbox, folder) => {
                CostumeEntry::Table { name, file, center, resolution, hitbox, folder }
            }
        }
    }

    fn sound(&mut self, sound: &Sound) -> SoundEntry {
        match (self.named_asset(&sound.name, &sound.asset), unless(sound.folder.clone(), String::new())) {
            ((file, None), None) => SoundEntry::File(file),
            ((file, name), folder) => SoundEntry::Table { name, file, folder },
        }
    }

    fn list(&mut self, owner: &str, name: &str, items: &[Literal]) -> ListEntry {
        let length = |item: &Literal| if let Literal::Text(text) = item { text.len() + 8 } else { 8 };
        let bytes: usize = items.iter().map(length).sum();
        if self.inline_bytes + bytes <= INLINE_LISTS {
            self.inline_bytes += bytes;
            return ListEntry::Items(items.to_vec());
        }
        self.filed_items += items.len();
        let json: serde_json::Value = items.iter().map(Literal::to_json).collect();
        let wanted = format!("lists/{}/{}.json", safe_name(&owner.to_lowercase()), safe_name(name));
        ListEntry::File { file: self.add(&wanted, json.to_string().as_bytes().into()) }
    }

    fn sprite(&mut self, project: &Project, target: usize) -> SpriteEntry {
        let (sprite, usual) = (&project.targets[target], Sprite::new("Stage"));
        let text = text::write(sprite, Scope::new(project, target));
        self.problem = self.problem.take().or(limits::check_script(&text).err());
        let file = sprite
            .scripts_file
            .clone()
            .or_else(|| (!text.is_empty()).then(|| format!("{}.blocks", safe_name(&sprite.name.to_lowercase()))));
        SpriteEntry {
            name: Some(sprite.name.clone()).filter(|name| target > 0 || *name != usual.name),
            folder: unless(sprite.folder.clone(), String::new()),
            scripts: file.map(|file| self.add(&file, text.as_bytes().into())),
            x: unless(sprite.x, usual.x),
            y: unless(sprite.y, usual.y),
            direction: unless(sprite.direction, usual.direction),
            size: unless(sprite.size, usual.size),
            visible: unless(sprite.visible, usual.visible),
            draggable: unless(sprite.draggable, usual.draggable),
            rotation_style: unless(sprite.rotation_style, usual.rotation_style),
            volume: unless(sprite.volume, usual.volume),
            layer: unless(sprite.layer, usual.layer),
            costume: unless(sprite.costume, 0).map(|index| Literal::Number(index as f64 + 1.0)),
            costumes: sprite.costumes.iter().map(|costume| self.costume(costume)).collect(),
            sounds: sprite.sounds.iter().map(|sound| self.sound(sound)).collect(),
            variables: sprite.variables.clone(),
            lists: sprite
                .lists
                .iter()
                .map(|(name, items)| (name.clone(), self.list(&sprite.name, name, items)))
                .collect(),
        }
    }

    fn level(&mut self, level: &Level) -> Result<LevelEntry, Problem> {
        let mut stored = level.clone();
        for picture in stored.legend.values_mut().flat_map(crate::Legend::pictures_mut) {
            if let Some(art) = level.art.iter().find(|art| art.file == *picture) {
                *picture = self.add_asset(art);
            }
        }
        let text = level.annotations.write(&stored, &toml::Table::new())?;
        let file = level.file.clone().unwrap_or_else(|| format!("{}.level.toml", safe_name(&level.name)));
        Ok(LevelEntry { name: level.name.clone(), file: Some(self.add(&file, text.as_bytes().into())) })
    }
}
