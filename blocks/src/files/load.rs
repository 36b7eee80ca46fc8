//! Builds a project from `project.toml` and the files that it names.

use std::collections::HashSet;
use std::sync::Arc;

use super::manifest::{
    CostumeEntry, FORMAT, LevelEntry, ListEntry, MANIFEST, Manifest, SoundEntry, SpriteEntry, TurboWarpEntry,
};
use crate::text::Scope;
use crate::toml_text::Document;
use crate::{
    Annotations, Asset, Block, Costume, Kind, Level, Literal, Menu, Op, Opened, Problem, ProblemKind, Project,
    Settings, Slot, Sound, Sprite, TurboWarp, decode_text, limits, text,
};

type Read<'a> = &'a mut dyn FnMut(&str) -> Result<Arc<[u8]>, Problem>;

struct Loader<'a> {
    read: Read<'a>,
    warnings: Vec<Problem>,
    /// In the lists that have been read from files of their own.
    items: usize,
}

fn fail(file: &str) -> impl Fn(Problem) -> Problem {
    move |problem| problem.in_file(file)
}

pub(super) fn project(read: Read<'_>) -> Result<Opened, Problem> {
    let mut loader = Loader { read, warnings: Vec::new(), items: 0 };
    let document = loader.text(MANIFEST).and_then(|text| manifest_document(&text)).map_err(fail(MANIFEST))?;
    let manifest: Manifest = document.read().map_err(fail(MANIFEST))?;
    let mut project = Project::new(manifest.name.clone().unwrap_or_else(|| "Untitled".into()));
    project.annotations = loader.annotations(MANIFEST, document, &manifest)?;
    project.settings = settings(&manifest).map_err(fail(MANIFEST))?;
    manifest.controls.check().map_err(fail(MANIFEST))?;
    project.controls = manifest.controls;
    project.turbowarp = manifest.turbowarp.map(|TurboWarpEntry { extensions, kept, files }| TurboWarp {
        extensions,
        kept,
        files: files.into_iter().map(|file| loader.asset(file)).collect(),
    });
    project.id = manifest.id.unwrap_or_default();
    project.about = manifest.about.unwrap_or_default();
    project.lesson = manifest.lesson.unwrap_or_default();
    project.monitors = manifest.monitor;
    project.palette = manifest.palette;
    project.pages = Project::page_files().iter().filter_map(|file| loader.page(file)).collect();
    let means_nothing = |name: &&String| {
        Op::from_id(name).is_none() && crate::Category::ALL.iter().all(|category| category.keyword() != *name)
    };
    for name in project.palette.iter().filter(means_nothing) {
        loader.warnings.push(ProblemKind::UnknownInPalette { name: name.clone() }.in_file(MANIFEST));
    }
    for monitor in project.monitors.iter().filter(|monitor| monitor.op().is_none() && !monitor.block.contains('_')) {
        loader.warnings.push(ProblemKind::UnknownMonitor { name: monitor.block.clone() }.in_file(MANIFEST));
    }
    project.targets = vec![Arc::new(loader.sprite(manifest.stage, true)?)];
    let mut names = HashSet::new();
    for entry in manifest.sprite {
        let sprite = loader.sprite(entry, false)?;
        if !names.insert(sprite.name.clone()) {
            return Err(ProblemKind::TwinSprites { name: sprite.name.to_string() }.in_file(MANIFEST));
        }
        project.targets.push(Arc::new(sprite));
        project.check_size().map_err(fail(MANIFEST))?;
    }
    let mut cells = 0;
    for entry in manifest.level {
        let level = loader.level(entry, &project)?;
        cells += level.area();
        Level::check_area(cells).map_err(fail(MANIFEST))?;
        project.levels.push(Arc::new(level));
    }
    for target in 0..project.targets.len() {
        if let Some(file) = project.targets[target].scripts_file.clone() {
            let warnings =
                loader.text(&file).and_then(|text| add_scripts(&mut project, target, &text)).map_err(fail(&file))?;
            loader.warnings.extend(warnings.into_iter().map(fail(&file)));
        }
    }
    settle_names(&mut project);
    Ok(Opened { value: project, warnings: loader.warnings })
}

pub(super) fn lone_script(name: &str, bytes: &[u8]) -> Result<Opened, Problem> {
    let mut project = Project::new(name);
    let sprite = project.add_sprite(Sprite::new("Sprite1"));
    let warnings = add_scripts(&mut project, sprite, &decode_text(bytes)?)?;
    settle_names(&mut project);
    Ok(Opened { value: project, warnings: warnings.into_iter().map(fail(&format!("{name}.blocks"))).collect() })
}

/// Refuses a format that this version does not read.
fn manifest_document(text: &str) -> Result<Document, Problem> {
    if text.trim().is_empty() {
        return Err(ProblemKind::EmptyManifest.into());
    }
    let document = Document::parse(text)?;
    match document.table.get("format").map(toml::Value::as_integer) {
        Some(Some(1..=FORMAT)) => Ok(document),
        Some(Some(newer @ 1..)) => Err(ProblemKind::NewerFormat { format: newer }.into()),
        Some(_) => Err(ProblemKind::BadFormat { format: FORMAT }.into()),
        None => Err(ProblemKind::NoFormat { format: FORMAT }.into()),
    }
}

fn settings(manifest: &Manifest) -> Result<Settings, Problem> {
    let usual = Settings::default();
    let within = |key: &str, value: Option<u32>, usual: u32, low: u32, high: u32| match value.unwrap_or(usual) {
        value if (low..=high).contains(&value) => Ok(value),
        value => Err(ProblemKind::OutOfRange { key: key.to_string(), value, low, high }),
    };
    Ok(Settings {
        tick_rate: within("tick_rate", manifest.tick_rate, usual.tick_rate, 1, 1000)?,
        width: within("width", manifest.width, usual.width, 16, 4096)?,
        height: within("height", manifest.height, usual.height, 16, 4096)?,
        actor_limit: within("actor_limit", manifest.actor_limit, usual.actor_limit, 0, 1_000_000)?,
        fence: manifest.fence.unwrap_or(usual.fence),
        smooth: manifest.smooth.unwrap_or(usual.smooth),
        tempo: manifest.tempo.unwrap_or(usual.tempo),
    })
}

fn add_scripts(project: &mut Project, target: usize, text: &str) -> Result<Vec<Problem>, Problem> {
    let parsed = text::read(text, Scope::new(project, target))?;
    let sprite = project.target_mut(target);
    sprite.scripts = parsed.scripts.into_iter().map(Arc::new).collect();
    sprite.comments = parsed.comments;
    Ok(parsed.warnings)
}

/// Declares the names that nothing declares. A bare `(name)` that only list blocks use otherwise is that list.
fn settle_names(project: &mut Project) {
    let (mut lists, mut variables) = (HashSet::new(), HashSet::new());
    for sprite in &project.targets {
        variables.extend(sprite.variables.keys().cloned());
        sprite.walk_menus(&mut |op, menu, name| match menu {
            Menu::List => drop(lists.insert(name.to_owned())),
            Menu::Variable if op != Op::Variable => drop(variables.insert(name.to_owned())),
            _ => {}
        });
    }
    let means_list = |block: &Block| {
        block.op() == Some(Op::Variable)
            && lists.contains(&block.slots[0].text)
            && !variables.contains(&block.slots[0].text)
    };
    // Scripts that set a variable called `choice`, and show no choice, mean that variable by `(choice)`.
    let has_choose = project.uses(&[Op::Choose]);
    let means_variable = |block: &Block| block.op() == Some(Op::Choice) && variables.contains("choice") && !has_choose;
    for sprite in project.targets.iter_mut().map(Arc::make_mut) {
        let locals = sprite.local_uses();
        sprite.edit_all(
            |block| means_list(block) && !locals.contains(&block.id),
            |block| block.kind = Kind::Builtin(Op::List),
        );
        sprite.edit_all(means_variable, |block| {
            block.kind = Kind::Builtin(Op::Variable);
            block.slots = vec![Slot::with_text("choice")];
        });
    }
    project.declare_used_names();
}

impl Loader<'_> {
    fn text(&mut self, file: &str) -> Result<String, Problem> {
        decode_text(&(self.read)(file)?)
    }

    fn page(&mut self, file: &str) -> Option<Asset> {
        let bytes = (self.read)(file).ok()?;
        match decode_text(&bytes) {
            _ if file.ends_with(".pounce") => {}
            Err(cause) => self.warnings.push(cause.in_file(file)),
            Ok(text) if file.ends_with(".toml") => {
                if let Err(cause) = crate::Phrasebook::parse(&text) {
                    self.warnings.push(ProblemKind::Untranslated { cause }.in_file(file));
                }
            }
            Ok(_) => {}
        }
        Some(Asset { file: file.to_owned(), bytes })
    }

    fn asset(&mut self, file: String) -> Asset {
        let bytes = (self.read)(&file).and_then(Asset::unless_empty).unwrap_or_else(|cause| {
            self.warnings.push(ProblemKind::Placeholder { cause }.in_file(&file));
            Arc::default()
        });
        Asset { file, bytes }
    }

    /// Warns of each key that means nothing, as it may be misspelt.
    fn annotations(
        &mut self,
        file: &str,
        document: Document,
        understood: &impl serde::Serialize,
    ) -> Result<Annotations, Problem> {
        let (annotations, unknown) = Annotations::of(document, understood).map_err(fail(file))?;
        self.warnings.extend(unknown.into_iter().map(|key| ProblemKind::UnknownKey { key }.in_file(file)));
        Ok(annotations)
    }

    fn costume(&mut self, entry: CostumeEntry) -> Costume {
        match entry {
            CostumeEntry::File(file) => Costume::new(self.asset(file)),
            CostumeEntry::Table { name, file, center, resolution, hitbox, folder } => {
                let plain = Costume::new(self.asset(file));
                Costume {
                    name: name.unwrap_or(plain.name),
                    asset: plain.asset,
                    center,
                    resolution: resolution.unwrap_or(1.0),
                    hitbox: hitbox.filter(|sides| sides.iter().all(|side| side.is_finite())),
                    folder: folder.unwrap_or_default(),
                }
            }
        }
    }

    fn sound(&mut self, entry: SoundEntry) -> Sound {
        let (name, asset, folder) = match entry {
            SoundEntry::File(file) => (None, self.asset(file), None),
            SoundEntry::Table { name, file, folder } => (name, self.asset(file), folder),
        };
        Sound { name: name.unwrap_or_else(|| asset.stem().to_owned()), asset, folder: folder.unwrap_or_default() }
    }

    fn list(&mut self, entry: ListEntry) -> Result<Vec<Literal>, Problem> {
        let file = match entry {
            ListEntry::Items(items) => return Ok(items),
            ListEntry::File { file } => file,
        };
        let text = self.text(&file).map_err(fail(&file))?;
        limits::check_values(&text).map_err(fail(&file))?;
        let items: Vec<Literal> = crate::unicode::parse_json(&text)
            .map_err(|error| ProblemKind::BadListFile { detail: error.to_string() }.in_file(&file))?;
        self.items += items.len();
        limits::check_items(self.items).map_err(fail(MANIFEST))?;
        Ok(items)
    }

    fn sprite(&mut self, entry: SpriteEntry, is_stage: bool) -> Result<Sprite, Problem> {
        let name = entry.name.or(is_stage.then(|| "Stage".into()));
        let name = name.ok_or_else(|| ProblemKind::UnnamedSprite.in_file(MANIFEST))?;
        let usual = Sprite::new(name);
        let finite = |value: Option<f64>, usual: f64| value.filter(|value| value.is_finite()).unwrap_or(usual);
        let lists = entry.lists.into_iter().map(|(name, list)| Ok((name, Arc::new(self.list(list)?))));
        let lists = lists.collect::<Result<_, Problem>>()?;
        let mut sprite = Sprite {
            folder: entry.folder.unwrap_or_default(),
            scripts_file: entry.scripts,
            variables: entry.variables,
            lists,
            costumes: entry.costumes.into_iter().map(|costume| self.costume(costume)).collect(),
            sounds: entry.sounds.into_iter().map(|sound| self.sound(sound)).collect(),
            x: finite(entry.x, usual.x),
            y: finite(entry.y, usual.y),
            direction: finite(entry.direction, usual.direction),
            size: finite(entry.size, usual.size),
            visible: entry.visible.unwrap_or(usual.visible),
            draggable: entry.draggable.unwrap_or(usual.draggable),
            rotation_style: entry.rotation_style.unwrap_or(usual.rotation_style),
            volume: finite(entry.volume, usual.volume),
            layer: entry.layer.unwrap_or(usual.layer),
            ..usual
        };
        sprite.costume = match entry.costume {
            Some(Literal::Text(name)) => {
                let found = sprite.costumes.iter().position(|costume| costume.name == name);
                found.ok_or_else(|| {
                    ProblemKind::NoSuchCostume { sprite: sprite.name.to_string(), name: name.to_string() }
                        .in_file(MANIFEST)
                })?
            }
            Some(Literal::Number(number)) => (number - 1.0) as usize,
            _ => 0,
        };
        sprite.dress(is_stage);
        Ok(sprite)
    }

    fn level(&mut self, entry: LevelEntry, project: &Project) -> Result<Level, Problem> {
        let file = entry.file.unwrap_or_else(|| format!("{}.level.toml", entry.name));
        let document = self.text(&file).and_then(|text| Document::parse(&text)).map_err(fail(&file))?;
        let mut level: Level = document.read().map_err(fail(&file))?;
        level.annotations = self.annotations(&file, document, &level)?;
        level.narrow_rows();
        level.check().map_err(fail(&file))?;
        for legend in level.legend.values() {
            if let Some(sprite) = legend.spawn.as_ref().filter(|sprite| project.sprite_named(sprite).is_none()) {
                self.warnings.push(ProblemKind::SpawnsNoSprite { name: sprite.clone() }.in_file(&file));
            }
            let is_worn = |name: &String| {
                project.targets.iter().flat_map(|target| &target.costumes).any(|costume| costume.name == *name)
            };
            for picture in legend.pictures() {
                if !is_worn(picture) && !level.art.iter().any(|art| art.file == *picture) {
                    level.art.push(self.asset(picture.clone()));
                }
            }
        }
        Ok(Level { name: entry.name, file: Some(file), ..level })
    }
}
