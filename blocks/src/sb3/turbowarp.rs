//! TurboWarp's additions to `project.json`. Its settings are a line of JSON in a comment on the stage.

use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::json::{members, text};
use crate::archive::{Archive, Files};
use crate::{Asset, Comment, Kind, Op, Project, Settings, TurboWarp};

const MARK: &str = " // _twconfig_";
const SCRATCH_KEYS: [&str; 4] = ["targets", "monitors", "extensions", "meta"];
/// What an extension keeps, for the project or for one target.
const STORAGE: &str = "extensionStorage";
const MOST_ACTORS: u32 = 1_000_000;

fn settings_line(comments: &[Comment]) -> Option<&str> {
    comments.iter().flat_map(|comment| comment.text.lines()).find(|line| line.ends_with(MARK))
}

/// TurboWarp writes `Infinity` bare, which JSON does not allow.
fn parse(line: &str) -> Value {
    let json = line.trim_end_matches(MARK).replace("Infinity", &MOST_ACTORS.to_string());
    serde_json::from_str(&json).ok().filter(Value::is_object).unwrap_or_else(|| json!({}))
}

fn read_settings(stored: &Value, usual: Settings) -> Settings {
    let within = |value: &Value, low: u32, high: u32| Some((value.as_f64()?.round() as u32).clamp(low, high));
    let options = &stored["runtimeOptions"];
    Settings {
        // A rate of 0 is the screen's.
        tick_rate: if stored["framerate"] == 0 {
            60
        } else {
            within(&stored["framerate"], 1, 1000).unwrap_or(usual.tick_rate)
        },
        width: within(&stored["width"], 16, 4096).unwrap_or(usual.width),
        height: within(&stored["height"], 16, 4096).unwrap_or(usual.height),
        fence: options["fencing"].as_bool().unwrap_or(usual.fence),
        actor_limit: within(&options["maxClones"], 0, MOST_ACTORS).unwrap_or(usual.actor_limit),
        smooth: stored["interpolation"].as_bool().unwrap_or(usual.smooth),
        ..usual
    }
}

/// Whether a block is one that only TurboWarp would run.
pub(super) fn is_its_own(kind: &Kind) -> bool {
    match kind {
        Kind::Builtin(op) => Op::needs_turbowarp(*op),
        Kind::Call(_, shape) => shape.is_value(),
        Kind::Define(_) | Kind::Unknown(_) => false,
    }
}

/// Takes the settings and the extra keys, if TurboWarp saved the file.
pub(super) fn read(json: &Value, archive: &mut Archive, project: &mut Project) {
    let stored = settings_line(&project.stage().comments).map(parse);
    let mut is_marked = stored.is_some() || json["meta"]["platform"]["name"] == "TurboWarp";
    project.targets.iter().for_each(|target| target.walk(&mut |block| is_marked |= is_its_own(&block.kind)));
    if !is_marked && json.get("extensionURLs").is_none() {
        return;
    }
    project.settings = read_settings(&stored.unwrap_or_default(), project.settings);
    let extra = members(json).filter(|(key, _)| !SCRATCH_KEYS.contains(&key.as_str()));
    let mut kept: Map<_, _> = extra.map(|(key, value)| (key.clone(), value.clone())).collect();
    let targets = json["targets"].as_array().into_iter().flatten();
    let storages: Map<_, _> =
        targets.filter_map(|target| Some((text(&target["name"]), target.get(STORAGE)?.clone()))).collect();
    if !storages.is_empty() {
        kept.insert("targets".into(), storages.into());
    }
    let fonts = json["customFonts"].as_array().into_iter().flatten().filter_map(|font| font["md5ext"].as_str());
    let files = fonts.filter_map(|name| Some(Asset { file: format!("fonts/{name}"), bytes: archive.read(name).ok()? }));
    project.turbowarp = Some(TurboWarp {
        extensions: json["extensions"].as_array().into_iter().flatten().map(text).collect(),
        kept: Value::from(kept).to_string(),
        files: files.collect(),
    });
}

/// The project with a comment that gives its settings as they are now.
pub(super) fn with_settings_comment(project: &Project) -> Project {
    let mut project = project.clone();
    let (settings, old) = (project.settings, settings_line(&project.stage().comments).map(str::to_owned));
    let mut stored = parse(old.as_deref().unwrap_or_default());
    if read_settings(&stored, Settings { tempo: settings.tempo, ..Settings::SCRATCH }) == settings {
        return project;
    }
    stored["framerate"] = settings.tick_rate.into();
    stored["width"] = settings.width.into();
    stored["height"] = settings.height.into();
    stored["interpolation"] = settings.smooth.into();
    if !stored["runtimeOptions"].is_object() {
        stored["runtimeOptions"] = json!({"miscLimits": true});
    }
    stored["runtimeOptions"]["fencing"] = settings.fence.into();
    stored["runtimeOptions"]["maxClones"] = settings.actor_limit.into();
    let (line, comments) = (format!("{stored}{MARK}"), &mut project.target_mut(0).comments);
    match old {
        Some(old) => comments.iter_mut().for_each(|comment| comment.text = comment.text.replace(&old, &line)),
        None => comments.push(Comment { text: line, ..Comment::default() }),
    }
    project
}

/// Puts back what [`read`] kept.
pub(super) fn write(origin: &TurboWarp, json: &mut Value, files: &mut Files) {
    let kept: Value = serde_json::from_str(&origin.kept).unwrap_or_default();
    for (key, value) in members(&kept).filter(|(key, _)| !SCRATCH_KEYS.contains(&key.as_str())) {
        json[key] = value.clone();
    }
    for target in json["targets"].as_array_mut().into_iter().flatten() {
        if let Some(storage) = kept["targets"].get(text(&target["name"])) {
            target[STORAGE] = storage.clone();
        }
    }
    json["meta"]["platform"] = json!({"name": "TurboWarp", "url": "https://turbowarp.org/"});
    for asset in &origin.files {
        files.insert(asset.file.rsplit('/').next().unwrap_or_default().to_owned(), Arc::clone(&asset.bytes));
    }
}
