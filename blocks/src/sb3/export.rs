//! Writes a project of plain Scratch blocks as an `.sb3` file's contents.

use std::collections::BTreeSet;
use std::sync::Arc;

use serde_json::{Map, Value, json};

use super::export_blocks::{Writer, message_id, name_id};
use crate::files::Files;
use crate::{Asset, Block, Category, Costume, Kind, Menu, Monitor, MonitorMode, NameKind, Op, Part, Project};

const CORE: [&str; 10] =
    ["motion", "looks", "sound", "event", "control", "sensing", "operator", "data", "procedures", "argument"];

pub(crate) fn export(project: &Project) -> Result<Files, String> {
    let extensions = check(project)?;
    let mut files = Files::new();
    let mut layers: Vec<usize> = (0..project.targets.len()).collect();
    layers[1..].sort_by_key(|&target| project.targets[target].layer);
    let targets: Vec<Value> = (0..project.targets.len())
        .map(|index| {
            let mut json = target(project, index, &mut files);
            json["layerOrder"] = layers.iter().position(|&target| target == index).into();
            json
        })
        .collect();
    let monitors: Vec<Value> = project.monitors.iter().filter_map(|shown| monitor(project, shown)).collect();
    let meta = json!({"semver": "3.0.0", "vm": "0.2.0", "agent": "Pounce"});
    let json = json!({"targets": targets, "monitors": monitors, "extensions": extensions, "meta": meta});
    files.shift_insert(0, "project.json".into(), json.to_string().as_bytes().into());
    Ok(files)
}

/// Refuses the blocks that Scratch lacks, and lists the extensions that the others need.
fn check(project: &Project) -> Result<BTreeSet<String>, String> {
    let (mut refused, mut extensions) = (BTreeSet::new(), BTreeSet::new());
    let mut visit = |block: &Block| {
        let opcode = match &block.kind {
            Kind::Builtin(op) => Some(op.spec().id).filter(|_| !block.category().is_some_and(Category::is_engine)),
            Kind::Unknown(unknown) => unknown.origin.as_ref().and_then(|origin| origin["opcode"].as_str()),
            Kind::Define(_) | Kind::Call(_) => return,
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
    Err(format!("Scratch does not have these blocks: {blocks}. Take them out, or save as a .pounce file"))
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
        (json["rotationCenterX"], json["rotationCenterY"]) = (x.into(), y.into());
    }
    json
}

fn target(project: &Project, index: usize, files: &mut Files) -> Value {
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
    let mut json = json!({
        "isStage": index == 0,
        "name": if index == 0 { "Stage" } else { &sprite.name },
        "variables": variables.collect::<Map<_, _>>(),
        "lists": lists.collect::<Map<_, _>>(),
        "broadcasts": messages,
        "blocks": blocks,
        "comments": comments,
        "currentCostume": sprite.costume,
        "costumes": sprite.costumes.iter().map(|worn| costume(worn, files)).collect::<Vec<_>>(),
        "sounds": sprite.sounds.iter().map(|sound| asset(&sound.name, &sound.asset, files)).collect::<Vec<_>>(),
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
    super::import::members(&own).for_each(|(key, value)| json[key] = value.clone());
    json
}

fn monitor(project: &Project, monitor: &Monitor) -> Option<Value> {
    let op = monitor.op().filter(|op| !op.spec().category.is_engine())?;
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
