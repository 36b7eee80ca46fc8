//! Lowers a project that uses the engine. One sprite, the Game, runs every script over the actor table, because
//! Scratch cannot make another sprite do something at once. The Painter draws, and the project's sprites stand in for
//! their actors.

use std::sync::Arc;

use indexmap::IndexSet;

use super::arrange::add_column;
use super::build::{argument, block, call, equals, if_then, item, replace, script, set, text, variable};
use super::hats::Hats;
use super::layout::{Home, Layout, column};
use super::library::{LIBRARY, PARTS, Parts};
use super::media::Media;
use super::names::{self, Data, Sharing, own};
use super::pictures::{self, Pictures};
use super::routines::{Findings, Routines};
use super::steps::to_blocks;
use super::threads::Threads;
use super::{Obstacle, Refusal, maps, saving, tables};
use crate::{Block, Language, Menu, Op, ProblemKind, Project, Script, Settings, Sprite, unused_name};

/// The parts whose hats belong to other sprites than the Game.
const PAINTER: &str = "painter";
const JUKEBOX: &str = "jukebox";

/// A sprite's scripts, each with the part of the library that it is from.
type Shelved = Vec<(&'static str, Script)>;

/// The hats of some parts, and all of the library that they and some other scripts need.
fn from_library(hats_of: &[&'static str], others: &[Script], parts: &Parts) -> Shelved {
    let hats = hats_of.iter().flat_map(|part| LIBRARY.hats(part, parts).into_iter().map(|script| (*part, script)));
    let mut shelved: Shelved = hats.collect();
    let roots: Vec<Script> = shelved.iter().map(|(_, script)| script).chain(others).cloned().collect();
    shelved.extend(LIBRARY.needed_by(&roots, parts));
    shelved
}

fn add_parts(sprite: &mut Sprite, shelved: &Shelved) {
    for (part, _) in PARTS {
        let scripts = shelved.iter().filter(|(from, _)| *from == part).map(|(_, script)| script.clone());
        add_column(sprite, &LIBRARY.headings[part].text, scripts.collect());
    }
}

/// The lists that have an item for each actor: the engine's, and those of the sprites' variables.
fn columns<'a>(scripts: impl Iterator<Item = &'a Script>) -> [IndexSet<String>; 2] {
    let mut columns = [IndexSet::new(), IndexSet::new()];
    for name in scripts.flat_map(lists_in) {
        let Some(wanted) = names::wanted(&name) else { continue };
        if wanted.starts_with("actor ") && name == own(wanted) {
            columns[0].insert(name);
        } else if wanted.strip_prefix("own ").is_some_and(|variable| name == column(variable)) {
            columns[1].insert(name);
        }
    }
    columns
}

fn lists_in(script: &Script) -> Vec<String> {
    let mut lists = Vec::new();
    script.walk_menus(&mut |_, menu, name| lists.extend((menu == Menu::List).then(|| name.to_owned())));
    lists
}

/// The English code of one of the library's own definitions.
fn left_to_export(script: &Script) -> Option<&str> {
    let code = &script.signature()?.code;
    names::wanted(code).filter(|english| **code == own(english))
}

/// The bodies of the definitions that the library leaves to the export.
fn filled_in(english: &str, threads: &Threads<'_>, [engine, variables]: &[IndexSet<String>; 2]) -> Option<Vec<Block>> {
    let input = |name: &str| argument(&own(name));
    let copy = |list: &String| replace(input("target"), list, item(input("source"), list));
    let set_if_named = |list: &String| {
        let name = names::wanted(list).and_then(|name| name.strip_prefix("own ")).unwrap_or_default();
        if_then(equals(input("name"), name), vec![replace(input("actor"), list, input("value"))])
    };
    Some(match english {
        "do part %s" => to_blocks(&threads.dispatch(1, threads.part_codes.len() + 1), false),
        "add a row" => engine.iter().chain(variables).map(|list| block(Op::ListAdd, [text(0), text(list)])).collect(),
        "copy row %s to row %s" => engine.iter().map(copy).collect(),
        "copy the variables of row %s to row %s" => variables.iter().map(copy).collect(),
        "set own %s of %s to %s" => variables.iter().map(set_if_named).collect(),
        _ => return None,
    })
}

/// What a project's sprite does now: it takes its original's place, and copies its variables.
fn stand_in(project: &Project, layout: &Layout, index: usize) -> Script {
    let mut blocks = vec![call(&own("stand in for sprite %s"), vec![text(index + 1)])];
    for name in project.targets[index].variables.keys() {
        blocks.push(match layout.variable(project, index, name) {
            Home::Variable(home) => set(name, variable(&home)),
            Home::Column(list) => set(name, item(text(index + 1), &list)),
        });
    }
    script(Block::named(Op::WhenReceive, &own("draw")), blocks)
}

fn note_in(list: &str, item: &str, hat: Block) -> Script {
    script(hat, vec![block(Op::ListAdd, [text(item), text(own(list))])])
}

/// The project's own sprites, with no scripts or sounds, on Scratch's stage.
fn stripped(project: &Project, layout: &Layout, media: &dyn Media) -> Project {
    let settings = Settings { tempo: project.settings.tempo, ..Settings::SCRATCH };
    let mut lowered = Project { settings, levels: Vec::new(), turbowarp: None, palette: Vec::new(), ..project.clone() };
    let scale = tables::stage_scale(project.settings);
    for (index, sprite) in lowered.targets.iter_mut().map(Arc::make_mut).enumerate() {
        sprite.scripts.clear();
        sprite.comments.clear();
        sprite.sounds.clear();
        if index > 0 {
            sprite.lists.clear();
            sprite.x *= scale;
            sprite.y *= scale;
            sprite.size *= scale;
            sprite.visible &= !layout.is_template[index];
        } else if scale != 1.0 {
            sprite.costumes.iter_mut().for_each(|backdrop| *backdrop = pictures::scaled(media, backdrop, [scale; 2]));
        }
    }
    let margin = |side: u32, room: f64| (room - f64::from(side) * scale) / 2.0;
    for monitor in &mut lowered.monitors {
        monitor.x = (f64::from(monitor.x) * scale + margin(project.settings.width, 480.0)) as i32;
        monitor.y = (f64::from(monitor.y) * scale + margin(project.settings.height, 360.0)) as i32;
        let Some(owner) = monitor.sprite.as_ref().and_then(|name| project.sprite_named(name)) else { continue };
        monitor.name = match (monitor.op(), layout.variable(project, owner, &monitor.name)) {
            (Some(Op::List), _) => Layout::list(project, owner, &monitor.name),
            (Some(Op::Variable), Home::Variable(home)) => home,
            _ => continue,
        };
        monitor.sprite = None;
    }
    lowered
}

pub fn lower(project: &Project, media: &dyn Media, language: Language) -> Result<Project, Refusal> {
    let layout = Layout::of(project);
    let mut findings = Findings::new(project, Some(&layout), language);
    findings.parts.insert("tick");
    findings.parts.extend(project.settings.fence.then_some("fence"));
    findings.parts.extend(project.levels.iter().any(|level| maps::has_slopes(level)).then_some("slopes"));
    let routines = Routines::of(&mut findings);
    let hats = Hats::of(&routines, &mut findings);
    findings.obstacles.extend(maps::obstacle(project));
    for sprite in project.targets.iter().filter(|sprite| sprite.draggable) {
        let problem = ProblemKind::DraggingNotInScratch { sprite: sprite.name.clone() }.into();
        findings.obstacles.push(Obstacle { problem, place: None });
    }
    findings.refuse_if_blocked()?;
    let Findings { parts, made, .. } = findings;
    let mut threads = Threads::make(project, &routines, &hats, language);

    let mut data = Data::default();
    let keys = if parts.contains("keys") { tables::keys(project, &layout) } else { Vec::new() };
    tables::fill_settings(project, &mut data);
    tables::fill_keys(&keys, &mut data);
    tables::fill_actors(project, &layout, &routines, &mut data);
    hats.fill(project, &routines, &mut data);
    data.fill("script waits", threads.script_waits.iter().map(|waits| usize::from(*waits)));
    let sounds = tables::fill_sounds(project, media, &mut data);
    let mut pictures = Pictures::of(project, media, &parts, &mut data);
    if parts.contains("map") || parts.contains("stamps") {
        maps::fill(project, &mut pictures, &mut data);
    }

    let mut made: Vec<Script> = made.into_values().collect();
    made.iter_mut().for_each(|script| LIBRARY.trim(&mut script.blocks, &parts));
    let own_scripts = std::mem::take(&mut threads.scripts);
    let game_hats: Vec<_> = parts.iter().copied().filter(|part| ![PAINTER, JUKEBOX].contains(part)).collect();
    let mut in_game = from_library(&game_hats, &[own_scripts.concat(), made.clone()].concat(), &parts);
    for (_, script) in &mut in_game {
        script.blocks.extend(
            left_to_export(script)
                .and_then(|english| saving::filled_in(english, project, &layout))
                .into_iter()
                .flatten(),
        );
    }
    in_game.extend(LIBRARY.needed_by(&Vec::from_iter(in_game.iter().map(|(_, script)| script.clone())), &parts));
    in_game.extend(made.into_iter().map(|script| ("actors", script)));
    in_game.extend(keys.iter().map(|key| ("keys", note_in("keys hit", key, Block::named(Op::WhenKey, key)))));
    let in_painter = from_library(&[PAINTER], &[], &parts);
    // A clone would get copies of what is the Painter's own.
    data.shared.extend(["items", "paintings"].map(own));
    data.shared.extend(in_painter.iter().flat_map(|(_, script)| lists_in(script)));
    let stand_ins: Vec<Script> = (1..project.targets.len()).map(|index| stand_in(project, &layout, index)).collect();
    let in_stand_ins = from_library(&[], &stand_ins, &parts);
    let shelved = [&in_game, &in_painter, &in_stand_ins].into_iter().flatten().map(|(_, script)| script);
    let columns = columns(shelved.chain(own_scripts.iter().flatten()).chain(&stand_ins));
    for list in columns.iter().flatten() {
        Arc::make_mut(data.lists.entry(list.clone()).or_default()).resize(project.targets.len() + 1, 0.0.into());
    }
    for (_, script) in &mut in_game {
        if let Some(body) = left_to_export(script).and_then(|english| filled_in(english, &threads, &columns)) {
            script.blocks.extend(body);
        }
    }

    let mut lowered = stripped(project, &layout, media);
    for (index, script) in stand_ins.into_iter().enumerate() {
        let library = in_stand_ins
            .iter()
            .map(|(_, script)| Script { blocks: script.blocks.iter().map(Block::duplicate).collect(), position: None });
        add_column(
            lowered.target_mut(index + 1),
            &LIBRARY.headings["stand-in"].text,
            [script].into_iter().chain(library).collect(),
        );
    }
    if parts.contains("clicks") {
        lowered.target_mut(0).scripts.push(note_in("clicked", "1", Block::new(Op::WhenStageClicked)).into());
    }
    let (book, front) =
        (names::phrases(language), project.targets.iter().map(|sprite| sprite.layer).max().unwrap_or(0));
    let mut add_sprite = |name: &str, sprite: Sprite| {
        let name = unused_name(&book.translate(name), |name| lowered.sprite_named(name).is_some());
        lowered.targets.push(Arc::new(Sprite { name, layer: front, ..sprite }));
    };
    let mut game = Sprite { sounds: sounds.clone(), ..Sprite::new("") };
    game.costumes = if parts.contains("stamps") { pictures.costumes.clone() } else { pictures::blanks() };
    game.costume = game.costumes.iter().position(|costume| costume.name == "dot").unwrap_or(0);
    for (sprite, scripts) in project.targets.iter().zip(own_scripts) {
        let notes = sprite.comments.iter().map(|comment| format!("\n{}", comment.text));
        let heading =
            book.translate(&format!("The scripts of {}.", sprite.name)).into_owned() + &notes.collect::<String>();
        add_column(&mut game, &heading, scripts);
    }
    add_parts(&mut game, &in_game);
    add_sprite("Game", game);
    if parts.contains(JUKEBOX) {
        let mut jukebox = Sprite { sounds, costumes: pictures::blanks(), visible: false, ..Sprite::new("") };
        add_parts(&mut jukebox, &from_library(&[JUKEBOX], &[], &parts));
        add_sprite("Jukebox", jukebox);
    }
    // It is in front, so it hears "draw" before its clones and the stand-ins do.
    let mut painter = Sprite { costumes: pictures.costumes, visible: false, ..Sprite::new("") };
    add_parts(&mut painter, &in_painter);
    add_sprite("Painter", painter);
    names::settle(&mut lowered, &data, Sharing::TheStage, language);
    lowered.declare_used_names();
    Ok(lowered)
}
