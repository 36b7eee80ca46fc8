//! Reads a Scratch project's targets, assets and monitors. It repairs what it can and says so.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::Arc;

use indexmap::IndexMap;
use serde_json::Value;

use super::import_blocks::{Names, Reader};
use super::json::{members, text};
use crate::archive::Archive;
use crate::unicode::{decode_text, parse_json};
use crate::{
    Asset, Costume, Literal, Monitor, MonitorMode, Op, Opened, Problem, ProblemKind, Project, Settings, Sound, Sprite,
    unused_name,
};

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn read_json(archive: &mut Archive, file: &str) -> Result<Value, Problem> {
    let text = archive.read(file).and_then(|bytes| decode_text(&bytes)).map_err(|cause| cause.in_file(file))?;
    crate::limits::check_values(&text).map_err(|cause| cause.in_file(file))?;
    // Old versions of Scratch let raw backspaces into their files.
    let json: Value = parse_json(&text.replace('\u{8}', ""))
        .map_err(|error| ProblemKind::BadJson { file: file.to_string(), detail: error.to_string() })?;
    if json.get("objName").is_some() { Err(ProblemKind::OlderScratch { version: "2".into() }.into()) } else { Ok(json) }
}

pub(crate) fn import(archive: &mut Archive, name: &str) -> Result<Opened, Problem> {
    if !archive.enter("project.json") {
        return Err(match archive.enter("sprite.json") {
            true => ProblemKind::SpriteNotProject.into(),
            false => ProblemKind::ArchiveNotProject.into(),
        });
    }
    let json = read_json(archive, "project.json")?;
    let stage = items(&json["targets"]).find(|target| target["isStage"] == true).ok_or(ProblemKind::NoStage)?;
    let mut project = Project::new(name);
    project.settings = Settings { tempo: stage["tempo"].as_f64().unwrap_or(60.0), ..Settings::SCRATCH };
    let mut importer = Importer::new(archive);
    project.targets = vec![Arc::new(importer.target(stage, None)?)];
    let mut names = HashSet::new();
    for target in items(&json["targets"]).filter(|target| target["isStage"] != true) {
        let mut sprite = importer.target(target, Some(project.stage()))?;
        sprite.name = unused_name(&sprite.name, |name| names.contains(name));
        names.insert(sprite.name.clone());
        project.targets.push(Arc::new(sprite));
        project.check_size()?;
    }
    project.monitors = items(&json["monitors"]).filter_map(|monitor| importer.monitor(monitor)).collect();
    super::turbowarp::read(&json, importer.archive, &mut project);
    Ok(importer.finish(project))
}

pub(crate) fn import_sprite(archive: &mut Archive) -> Result<Opened<Sprite>, Problem> {
    if !archive.enter("sprite.json") {
        return Err(ProblemKind::NotSprite.into());
    }
    let json = read_json(archive, "sprite.json")?;
    let mut importer = Importer::new(archive);
    let mut sprite = importer.target(&json, Some(&Sprite::new("Stage")))?;
    // The names that it does not declare itself were its project's, and belong to the stage that it joins.
    let declares = |kind: &str, name: &str| members(&json[kind]).any(|(_, entry)| entry[0] == name);
    sprite.variables.retain(|name, _| declares("variables", name));
    sprite.lists.retain(|name, _| declares("lists", name));
    Ok(importer.finish(sprite))
}

struct Importer<'a> {
    archive: &'a mut Archive,
    warnings: Vec<Problem>,
    /// The opcodes that Pounce lacks.
    unknown: BTreeSet<String>,
    globals: Names,
    /// The name of every variable and list by its owner and id, for the monitors.
    every_name: HashMap<(Option<String>, String), String>,
}

/// Reads variables or lists. Scratch tells them apart by id, so names that `clash` are changed.
fn declarations<T>(
    json: &Value,
    names: &mut Names,
    clash: impl Fn(&str) -> bool,
    read: impl Fn(&Value) -> T,
) -> IndexMap<String, T> {
    let (mut declared, all): (IndexMap<String, T>, Vec<_>) = (IndexMap::new(), members(json).collect());
    for (id, entry) in all.into_iter().rev() {
        let name = unused_name(&text(&entry[0]), |name| declared.contains_key(name) || clash(name));
        names.insert(id.clone(), name.clone());
        declared.insert(name, read(&entry[1]));
    }
    declared.reverse();
    declared
}

impl<'a> Importer<'a> {
    fn new(archive: &'a mut Archive) -> Self {
        Self {
            archive,
            warnings: Vec::new(),
            unknown: BTreeSet::new(),
            globals: Names::default(),
            every_name: HashMap::new(),
        }
    }

    fn finish<T>(mut self, value: T) -> Opened<T> {
        if !self.unknown.is_empty() {
            let opcodes = self.unknown.into_iter().collect::<Vec<_>>().join(", ");
            self.warnings.push(ProblemKind::UnknownOpcodes { opcodes: opcodes.to_string() }.into());
        }
        Opened { value, warnings: self.warnings }
    }

    /// Reads a sprite, or the stage when there is none yet.
    fn target(&mut self, json: &Value, stage: Option<&Sprite>) -> Result<Sprite, Problem> {
        let usual = Sprite::new(text(&json["name"]));
        let number = |key: &str, usual: f64| {
            json[key].as_f64().or_else(|| json[key].as_str()?.parse().ok()).filter(|n| n.is_finite()).unwrap_or(usual)
        };
        let mut names = Names::default();
        // A sprite's own variable would hide the stage's of that name, which its scripts reach by id.
        let hides_global = |name: &str, kind: &str| {
            let uses = |id: &str| {
                json[kind].get(id).is_none() && json["blocks"].to_string().contains(&Value::from(id).to_string())
            };
            let is_global = stage.is_some_and(|stage| {
                if kind == "lists" { stage.lists.contains_key(name) } else { stage.variables.contains_key(name) }
            });
            is_global && self.globals.iter().any(|(id, global)| global == name && uses(id))
        };
        let variables =
            declarations(&json["variables"], &mut names, |name| hides_global(name, "variables"), Literal::from_json);
        let read_list = |list: &Value| Arc::new(items(list).map(Literal::from_json).collect());
        let lists = declarations(&json["lists"], &mut names, |name| hides_global(name, "lists"), read_list);
        let owner = stage.map(|_| usual.name.clone());
        self.every_name.extend(names.iter().map(|(id, name)| ((owner.clone(), id.clone()), name.clone())));
        if stage.is_none() {
            names.extend(members(&json["broadcasts"]).map(|(id, name)| (id.clone(), text(name))));
            self.globals = names.clone();
        }
        let folder = usual.name.to_lowercase().replace(['/', '\\'], "_");
        let mut sprite = Sprite {
            variables,
            lists,
            costumes: items(&json["costumes"]).map(|costume| self.costume(costume, &folder)).collect(),
            sounds: items(&json["sounds"])
                .map(|sound| Sound {
                    folder: String::new(),
                    name: text(&sound["name"]),
                    asset: self.asset(sound, &format!("sounds/{folder}")),
                })
                .collect(),
            costume: number("currentCostume", 0.0) as usize,
            x: number("x", 0.0),
            y: number("y", 0.0),
            direction: number("direction", 90.0),
            size: number("size", 100.0),
            visible: json["visible"] != false,
            draggable: json["draggable"] == true,
            rotation_style: serde_json::from_value(json["rotationStyle"].clone()).unwrap_or_default(),
            volume: number("volume", 100.0),
            layer: number("layerOrder", 0.0) as i32,
            ..usual
        };
        sprite.dress(stage.is_none());
        Reader::new(json, [&names, &self.globals], &mut self.unknown).read_into(&mut sprite)?;
        sprite.declare_missing(stage);
        Ok(sprite)
    }

    fn costume(&mut self, json: &Value, folder: &str) -> Costume {
        let asset = self.asset(json, &format!("art/{folder}"));
        let center = json["rotationCenterX"].as_f64().zip(json["rotationCenterY"].as_f64()).map(<[f64; 2]>::from);
        let resolution = json["bitmapResolution"].as_f64().filter(|_| asset.ending() != "svg").unwrap_or(1.0);
        Costume {
            hitbox: None,
            folder: String::new(),
            name: text(&json["name"]),
            center: center.filter(|_| !asset.bytes.is_empty()),
            asset,
            resolution,
        }
    }

    fn asset(&mut self, json: &Value, folder: &str) -> Asset {
        let usual = || format!("{}.{}", text(&json["assetId"]), text(&json["dataFormat"]));
        let (stored, name) = (json["md5ext"].as_str().map_or_else(usual, str::to_owned), text(&json["name"]));
        let bytes = self.archive.read(&stored).and_then(Asset::unless_empty).unwrap_or_else(|cause| {
            let cause = ProblemKind::StoredAs { name: name.clone(), file: stored.clone(), cause }.into();
            self.warnings.push(ProblemKind::Placeholder { cause }.into());
            Arc::default()
        });
        let ending = Asset { file: stored, bytes: Arc::default() }.ending();
        Asset { file: format!("{folder}/{}.{ending}", name.replace(['/', '\\'], "_")), bytes }
    }

    fn monitor(&self, json: &Value) -> Option<Monitor> {
        let block = json["opcode"].as_str()?.to_owned();
        let mut sprite = json["spriteName"].as_str().map(str::to_owned);
        let mut name = members(&json["params"]).next().map(|(_, value)| text(value)).unwrap_or_default();
        if matches!(Op::from_id(&block), Some(Op::Variable | Op::List)) {
            let id = text(&json["id"]);
            let own = self.every_name.get(&(sprite.clone(), id.clone()));
            sprite.take_if(|_| own.is_none() && self.globals.contains_key(&id));
            name = own.or(self.globals.get(&id)).cloned().unwrap_or(name);
        }
        let whole = |key: &str| json[key].as_f64().unwrap_or(0.0) as i32;
        let bound = |key: &str, older: &str, usual: f64| json[key].as_f64().or(json[older].as_f64()).unwrap_or(usual);
        Some(Monitor {
            block,
            name,
            sprite,
            mode: serde_json::from_value(json["mode"].clone()).unwrap_or(MonitorMode::Normal),
            visible: json["visible"] == true,
            x: whole("x"),
            y: whole("y"),
            width: whole("width"),
            height: whole("height"),
            min: bound("sliderMin", "min", 0.0),
            max: bound("sliderMax", "max", 100.0),
            whole: json["isDiscrete"] != false,
        })
    }
}

impl Sprite {
    /// Scratch gives a target its own variable or list when it meets a name that nothing declares.
    fn declare_missing(&mut self, stage: Option<&Self>) {
        let mut used = Vec::new();
        self.walk_menus(&mut |_, menu, name| used.push((menu, name.to_owned())));
        for (menu, name) in used {
            if menu == crate::Menu::Variable && stage.is_none_or(|stage| !stage.variables.contains_key(&name)) {
                self.variables.entry(name).or_insert(Literal::Number(0.0));
            } else if menu == crate::Menu::List && stage.is_none_or(|stage| !stage.lists.contains_key(&name)) {
                self.lists.entry(name).or_default();
            }
        }
    }
}
