//! Turns a project into its files.

use std::collections::HashMap;
use std::sync::Arc;

use super::disk::normal;
use super::manifest::{self, AssetEntry, FORMAT, LevelEntry, Manifest, SpriteEntry};
use super::{Files, MANIFEST, limits};
use crate::text::{self, Scope};
use crate::{Asset, Level, Literal, Project, Settings, Sprite};

/// Whether these contents may be put at a path.
type IsFree<'a> = &'a dyn Fn(&str, &[u8]) -> bool;

struct Folder<'a> {
    is_free: IsFree<'a>,
    /// The first limit that was passed.
    problem: Option<String>,
    files: Files,
    /// What each path holds, by the path in lower case: some systems ignore case.
    taken: HashMap<String, Entry>,
}

/// A path as it is spelled, and its contents if other assets may share them.
type Entry = (String, Option<Arc<[u8]>>);

fn unless<T: PartialEq>(value: T, usual: T) -> Option<T> {
    (value != usual).then_some(value)
}

pub(super) fn project(project: &Project, is_free: IsFree<'_>) -> Result<Files, String> {
    let mut folder = Folder { is_free, problem: None, files: Files::new(), taken: HashMap::new() };
    for reserved in Project::PAGES.into_iter().chain([MANIFEST]) {
        folder.taken.insert(normal(reserved), Default::default());
    }
    for page in project.pages.iter().filter(|page| Project::PAGES.contains(&page.file.as_str())) {
        if !is_free(&page.file, &page.bytes) {
            return Err(format!("another {} is already there; choose an empty folder", page.file));
        }
        folder.files.insert(page.file.clone(), page.bytes.clone());
    }
    let (settings, usual) = (project.settings, Settings::default());
    let manifest = Manifest {
        format: FORMAT,
        name: Some(project.name.clone()),
        id: unless(project.id.clone(), String::new()),
        about: unless(project.about.clone(), String::new()),
        tick_rate: Some(settings.tick_rate),
        width: unless(settings.width, usual.width),
        height: unless(settings.height, usual.height),
        fence: unless(settings.fence, usual.fence),
        actor_limit: unless(settings.actor_limit, usual.actor_limit),
        smooth: unless(settings.smooth, usual.smooth),
        tempo: unless(settings.tempo, usual.tempo),
        palette: project.palette.clone(),
        stage: folder.sprite(project, 0),
        sprite: (1..project.targets.len()).map(|target| folder.sprite(project, target)).collect(),
        level: project.levels.iter().map(|level| folder.level(level)).collect::<Result<_, _>>()?,
        monitor: project.monitors.clone(),
        unknown: toml::Table::new(),
    };
    let (text, mut allowance) = (manifest::print(&manifest)?, limits::Allowance::new());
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
    /// Adds a file at a free path near the one wanted. Assets that are alike share one.
    fn add(&mut self, wanted: &str, bytes: Arc<[u8]>, is_asset: bool) -> String {
        let (stem, ending) = wanted.rsplit_once('.').unwrap_or((wanted, "bin"));
        let stem = stem.split(['/', '\\']).filter(|part| *part != ".").map(safe_name).collect::<Vec<_>>().join("/");
        let mut path = format!("{stem}.{}", safe_name(ending));
        for number in 2.. {
            match self.taken.get(&normal(&path)) {
                Some((path, Some(shared))) if is_asset && *shared == bytes => return path.clone(),
                None if (is_asset && bytes.is_empty()) || (self.is_free)(&path, &bytes) => break,
                _ => path = format!("{stem}-{number}.{}", safe_name(ending)),
            }
        }
        self.taken.insert(normal(&path), (path.clone(), is_asset.then(|| bytes.clone())));
        // An asset that was missing stays missing, so that the real file is not overwritten if it comes back.
        if !(is_asset && bytes.is_empty()) {
            self.files.insert(path.clone(), bytes);
        }
        path
    }

    fn asset(&mut self, name: &str, asset: &Asset, center: Option<[f64; 2]>, resolution: Option<f64>) -> AssetEntry {
        let file = self.add(&asset.file, asset.bytes.clone(), true);
        let name = unless(name, Asset { file: file.clone(), bytes: asset.bytes.clone() }.stem()).map(str::to_owned);
        if name.is_none() && center.is_none() && resolution.is_none() {
            return AssetEntry::File(file);
        }
        AssetEntry::Table { name, file, center, resolution }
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
            scripts: file.map(|file| self.add(&file, text.as_bytes().into(), false)),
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
            costumes: sprite
                .costumes
                .iter()
                .map(|c| self.asset(&c.name, &c.asset, c.center, unless(c.resolution, 1.0)))
                .collect(),
            sounds: sprite.sounds.iter().map(|sound| self.asset(&sound.name, &sound.asset, None, None)).collect(),
            variables: sprite.variables.clone(),
            lists: sprite.lists.iter().map(|(name, items)| (name.clone(), items.to_vec())).collect(),
            unknown: toml::Table::new(),
        }
    }

    fn level(&mut self, level: &Level) -> Result<LevelEntry, String> {
        let mut legend = level.legend.clone();
        for picture in legend.values_mut().filter_map(|entry| entry.costume.as_mut()) {
            if let Some(art) = level.art.iter().find(|art| art.file == *picture) {
                *picture = self.add(&art.file, art.bytes.clone(), true);
            }
        }
        let mut text = format!("tile_size = {}\nrows = \"\"\"\n", crate::number_to_text(level.tile_size));
        for c in level.rows.chars() {
            match c {
                '\\' | '"' => text.extend(['\\', c]),
                _ if c.is_control() && c != '\n' => text += &format!("\\u{:04x}", u32::from(c)),
                _ => text.push(c),
            }
        }
        text += "\"\"\"\n\n[legend]\n";
        text += &manifest::entries(&toml::Table::try_from(&legend).map_err(|error| error.to_string())?, true);
        let file = level.file.clone().unwrap_or_else(|| format!("{}.level.toml", safe_name(&level.name)));
        Ok(LevelEntry { name: level.name.clone(), file: Some(self.add(&file, text.as_bytes().into(), false)) })
    }
}
