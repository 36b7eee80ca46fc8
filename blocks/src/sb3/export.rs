//! Writes a project of plain Scratch blocks as an `.sb3` file's contents.

use std::collections::{BTreeSet, HashSet};
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::export_blocks::{Writer, message_id, name_id};
use super::{differences, turbowarp};
use crate::archive::Files;
use crate::{
    Asset, Block, Costume, Kind, Menu, Monitor, MonitorMode, NameKind, Op, Opened, Part, Problem, ProblemKind, Project,
    unused_name,
};

const CORE: [&str; 10] =
    ["motion", "looks", "sound", "event", "control", "sensing", "operator", "data", "procedures", "argument"];

/// Scratch's own name for the stage in menus. It refuses a file with a sprite of this name.
const STAGE: &str = "_stage_";

/// The files, and what will be different in Scratch.
pub(crate) fn export(project: &Project) -> Result<Opened<Files>, Problem> {
    let mut extensions = check(project)?;
    extensions.extend(project.turbowarp.iter().flat_map(|origin| origin.extensions.clone()));
    let with_settings = project.turbowarp.as_ref().map(|_| turbowarp::with_settings_comment(project));
    let project = with_settings.as_ref().unwrap_or(project);
    if project.sprite_named(STAGE).is_some() {
        return Err(ProblemKind::ReservedName { name: STAGE.to_string() }.into());
    }
    let mut warnings = differences::in_play(project);
    let mut files = Files::new();
    let mut targets: Vec<Value> =
        (0..project.targets.len()).map(|index| target(project, index, &mut files, &mut warnings)).collect();
    let mut back_to_front: Vec<usize> = (0..project.targets.len()).collect();
    back_to_front[1..].sort_by_key(|&target| project.targets[target].layer);
    for (layer, target) in back_to_front.into_iter().enumerate() {
        targets[target]["layerOrder"] = layer.into();
    }
    let monitors: Vec<Value> = project.monitors.iter().filter_map(|shown| monitor(project, shown)).collect();
    let shown = project.monitors.iter().filter(|monitor| monitor.visible).count();
    if monitors.iter().filter(|monitor| monitor["visible"] == true).count() < shown {
        warnings.push(ProblemKind::MonitorsLeftOut.into());
    }
    let meta = json!({"semver": "3.0.0", "vm": "0.2.0", "agent": "Pounce"});
    let mut json = json!({"targets": targets, "monitors": monitors, "extensions": extensions, "meta": meta});
    if let Some(origin) = &project.turbowarp {
        turbowarp::write(origin, &mut json, &mut files);
    }
    let json = crate::print_json(&json);
    warnings.extend(differences::in_size(project, json.len()));
    files.shift_insert(0, "project.json".into(), json.as_bytes().into());
    Ok(Opened { value: files, warnings })
}

pub(crate) fn export_sprite(project: &Project) -> Result<Opened<Files>, Problem> {
    check(project)?;
    let (mut files, mut warnings) = (Files::new(), Vec::new());
    let json = crate::print_json(&target(project, 1, &mut files, &mut warnings));
    files.shift_insert(0, "sprite.json".into(), json.as_bytes().into());
    Ok(Opened { value: files, warnings })
}

/// Refuses the blocks that Scratch lacks, and lists the extensions that the others need.
fn check(project: &Project) -> Result<BTreeSet<String>, Problem> {
    let (mut refused, mut extensions) = (BTreeSet::new(), BTreeSet::new());
    let mut visit = |block: &Block| {
        let opcode = match &block.kind {
            kind if project.turbowarp.is_none() && turbowarp::is_its_own(kind) => None,
            Kind::Builtin(op) if op.is_pounce_only() => None,
            Kind::Builtin(op) => Some(op.spec().id),
            Kind::Define(signature) if signature.shared => {
                refused.insert(format!("`{}`", crate::text::write_heading(block)));
                return;
            }
            Kind::Unknown(unknown) => unknown.origin.as_ref().and_then(|origin| origin["opcode"].as_str()),
            Kind::Define(_) | Kind::Call(..) => return,
        };
        match opcode {
            Some(opcode) => extensions.extend(
                opcode
                    .split_once('_')
                    .map(|(prefix, _)| prefix.to_owned())
                    .filter(|prefix| !CORE.contains(&prefix.as_str())),
            ),
            None => {
                let words: Vec<_> = block
                    .label()
                    .0
                    .iter()
                    .map(|part| if let Part::Words(words) = part { *words } else { "()" })
                    .collect();
                refused.insert(format!("`{}`", words.join(" ").replace(" ?", "?")));
            }
        }
    };
    project.targets.iter().for_each(|target| target.walk(&mut visit));
    if refused.is_empty() {
        return Ok(extensions);
    }
    let blocks = refused.into_iter().collect::<Vec<_>>().join(", ");
    Err(ProblemKind::NotInScratch { blocks: blocks.to_string() }.into())
}

fn asset(name: &str, asset: &Asset, files: &mut Files) -> Value {
    let (id, ending) = (format!("{:x}", md5::compute(&asset.bytes)), asset.ending().replace("jpeg", "jpg"));
    let file = format!("{id}.{ending}");
    if !asset.bytes.is_empty() {
        files.insert(file.clone(), Arc::clone(&asset.bytes));
    }
    json!({"name": name, "assetId": id, "dataFormat": ending, "md5ext": file})
}

fn costume(costume: &Costume, files: &mut Files) -> Value {
    let mut json = asset(&costume.name, &costume.asset, files);
    json["bitmapResolution"] = (costume.resolution.round().max(1.0) as u32).into();
    if let Some([x, y]) = costume.center {
        json["rotationCenterX"] = x.into();
        json["rotationCenterY"] = y.into();
    }
    json
}

/// Scratch refuses a sprite with two costumes or sounds that are alike in every way, so no two get one name.
fn with_distinct_names(mut entries: Vec<Value>, sprite: &str, warnings: &mut Vec<Problem>) -> Vec<Value> {
    let name_of = |entry: &Value| super::json::text(&entry["name"]);
    let (mut taken, mut seen): (HashSet<_>, _) = (entries.iter().map(name_of).collect(), HashSet::new());
    for entry in entries.iter_mut() {
        let old = name_of(entry);
        if !seen.insert(old.clone()) {
            let new = unused_name(&old, |name| taken.contains(name));
            warnings.push(
                ProblemKind::RenamedForScratch {
                    sprite: sprite.to_string(),
                    old: old.to_string(),
                    new: new.to_string(),
                }
                .into(),
            );
            entry["name"] = new.as_str().into();
            taken.insert(new);
        }
    }
    entries
}

fn target(project: &Project, index: usize, files: &mut Files, warnings: &mut Vec<Problem>) -> Value {
    let sprite = &project.targets[index];
    let variables = sprite.variables.iter().map(|(name, value)| {
        let cloud = (index == 0 && name.starts_with('☁')).then_some(Value::Bool(true));
        (
            name_id(index, NameKind::Variable, name),
            [name.as_str().into(), value.to_json()].into_iter().chain(cloud).collect(),
        )
    });
    let lists = sprite.lists.iter().map(|(name, items)| {
        (
            name_id(index, NameKind::List, name),
            json!([name, items.iter().map(|item| item.to_json()).collect::<Vec<_>>()]),
        )
    });
    let mut messages = Map::new();
    for target in project.targets.iter().filter(|_| index == 0) {
        target.walk(&mut |block| {
            let slots = block.op().map_or(&[][..], |op| &op.spec().slots).iter().zip(&block.slots);
            let names = slots.filter(|(spec, _)| spec.kind.menu() == Some(Menu::Message));
            messages.extend(names.map(|(_, slot)| (message_id(&slot.text), slot.text.as_str().into())));
        });
    }
    let (blocks, comments) = Writer::write(project, index);
    let costumes = sprite.costumes.iter().map(|worn| costume(worn, files)).collect();
    let sounds = sprite.sounds.iter().map(|sound| asset(&sound.name, &sound.asset, files)).collect();
    let mut json = json!({
        "isStage": index == 0,
        "name": if index == 0 { "Stage" } else { &sprite.name },
        "variables": variables.collect::<Map<_, _>>(),
        "lists": lists.collect::<Map<_, _>>(),
        "broadcasts": messages,
        "blocks": blocks,
        "comments": comments,
        "currentCostume": sprite.costume,
        "costumes": with_distinct_names(costumes, &sprite.name, warnings),
        "sounds": with_distinct_names(sounds, &sprite.name, warnings),
        "volume": sprite.volume,
    });
    let own = match index {
        0 => {
            json!({"tempo": project.settings.tempo, "videoTransparency": 50, "videoState": "off", "textToSpeechLanguage": null})
        }
        _ => json!({
            "visible": sprite.visible, "x": sprite.x, "y": sprite.y, "size": sprite.size, "direction": sprite.direction,
            "draggable": sprite.draggable, "rotationStyle": sprite.rotation_style,
        }),
    };
    super::json::members(&own).for_each(|(key, value)| json[key] = value.clone());
    json
}

fn monitor(project: &Project, monitor: &Monitor) -> Option<Value> {
    let op = monitor.op().filter(|op| !op.is_pounce_only())?;
    let owner = monitor.sprite.as_ref().map_or(Some(0), |name| project.sprite_named(name))?;
    let field = op.spec().slots.first().map(|slot| (slot.name.to_owned(), monitor.name.as_str().into()));
    let id = match op {
        Op::Variable => name_id(owner, NameKind::Variable, &monitor.name),
        Op::List => name_id(owner, NameKind::List, &monitor.name),
        _ => {
            let owner = (owner > 0).then(|| format!("sprite{owner}"));
            let choice = field.as_ref().map(|_| monitor.name.to_lowercase());
            owner
                .into_iter()
                .chain([monitor.block.split_once('_')?.1.to_owned()])
                .chain(choice)
                .collect::<Vec<_>>()
                .join("_")
        }
    };
    let mode = match monitor.mode {
        _ if op == Op::List => "list",
        MonitorMode::Normal => "default",
        MonitorMode::Large => "large",
        MonitorMode::Slider => "slider",
    };
    Some(json!({
        "id": id, "mode": mode, "opcode": monitor.block, "params": field.into_iter().collect::<Map<_, _>>(),
        "spriteName": monitor.sprite, "value": if op == Op::List { json!([]) } else { json!(0) },
        "width": monitor.width, "height": monitor.height, "x": monitor.x, "y": monitor.y, "visible": monitor.visible,
        "sliderMin": monitor.min, "sliderMax": monitor.max, "isDiscrete": monitor.whole,
    }))
}
