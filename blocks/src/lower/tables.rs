//! The lists and variables that tell the library about one project's settings, sprites, keys and sounds.

use std::collections::HashSet;
use std::sync::Arc;

use indexmap::IndexSet;

use super::layout::{Home, Layout};
use super::media::Media;
use super::names::Data;
use super::routines::Routines;
use super::steps::Step;
use crate::{Literal, Menu, Op, Project, RotationStyle, Settings, Sound};

/// How much a stage must shrink or grow to fit Scratch's.
pub fn stage_scale(settings: Settings) -> f64 {
    let Settings { width, height, .. } = Settings::SCRATCH;
    (f64::from(width) / f64::from(settings.width)).min(f64::from(height) / f64::from(settings.height))
}

pub fn fill_settings(project: &Project, data: &mut Data) {
    let settings = project.settings;
    data.set("tick rate", f64::from(settings.tick_rate));
    data.set("chosen answer", String::new());
    data.set("stage width", f64::from(settings.width));
    data.set("stage height", f64::from(settings.height));
    data.set("stage scale", stage_scale(settings));
    data.set("actor limit", f64::from(settings.actor_limit));
    data.set("nobody", project.targets.len() + 1);
    data.set("next id", project.targets.len() + 1);
    let mut machines = HashSet::from(["main"]);
    for sprite in &project.targets {
        sprite.walk_menus(&mut |_, menu, name| {
            machines.extend(name.split_once(':').filter(|_| menu == Menu::State).map(|(machine, _)| machine))
        });
    }
    data.set("machines", machines.len());
}

/// The keys that the game must watch. Any key moves a dialogue on, and "any" is read after the others.
pub fn keys(project: &Project, layout: &Layout) -> Vec<String> {
    let mut keys: IndexSet<&str> = project.used_keys().into_keys().collect();
    if layout.has_dialogue {
        let is_in_scratch =
            |key: &&str| key.len() == 1 || key.ends_with("arrow") || ["space", "enter", "any"].contains(key);
        keys.extend(Menu::Key.options().map(|option| option.0).filter(is_in_scratch));
    }
    keys.sort_by_key(|key| *key == "any");
    keys.into_iter().map(str::to_owned).collect()
}

pub fn fill_keys(keys: &[String], data: &mut Data) {
    data.fill("key name", keys.iter().cloned());
    for list in ["key down", "key pressed at", "key released at", "key used up"] {
        data.fill(list, vec![0; keys.len()]);
    }
}

/// The rows of the stage and the originals, and the blank one.
pub fn fill_actors(project: &Project, layout: &Layout, routines: &Routines, data: &mut Data) {
    let (sprites, mut first_costume) = (&project.targets, 1);
    for (index, sprite) in sprites.iter().enumerate() {
        let style = match sprite.rotation_style {
            RotationStyle::AllAround => "all around",
            RotationStyle::LeftRight => "left-right",
            RotationStyle::Fixed => "don't rotate",
        };
        data.add("actor rotation style", style.to_owned());
        data.add("actor x", sprite.x);
        data.add("actor y", sprite.y);
        data.add("actor direction", sprite.direction - ((sprite.direction + 179.0) / 360.0).floor() * 360.0);
        data.add("actor size", sprite.size);
        data.add("actor visible", usize::from(sprite.visible));
        data.add("actor costume", first_costume + sprite.costume);
        data.add("sprite is template", usize::from(layout.is_template[index]));
        first_costume += sprite.costumes.len();
        for (name, value) in sprite.variables.iter().filter(|_| index > 0) {
            match layout.variable(project, index, name) {
                Home::Variable(name) => drop(data.variables.insert(name, value.clone())),
                Home::Column(list) => {
                    let zeros = || Arc::new(vec![Literal::Number(0.0); sprites.len() + 1]);
                    Arc::make_mut(data.lists.entry(list).or_insert_with(zeros))[index] = value.clone();
                }
            }
        }
        data.lists.extend(sprite.lists.iter().map(|(name, items)| (Layout::list(project, index, name), items.clone())));
    }
    let mut layers: Vec<usize> = (0..sprites.len()).collect();
    layers[1..].sort_by_key(|index| sprites[*index].layer);
    data.fill("layers", layers.into_iter().map(|index| index + 1));
    for list in ["pool used", "pool size", "pool rule", "speaker", "speaker id", "speech ends"] {
        data.fill(list, vec![0; sprites.len()]);
    }
    let mut uses = vec![HashSet::new(); sprites.len()];
    for routine in &routines.all {
        uses[routine.sprite].extend(routine.top.as_ref().and_then(|top| top.op()));
        routine.walk(&mut |step| {
            uses[routine.sprite].extend(if let Step::Do(_, origin) = step { origin.op } else { None })
        });
    }
    use Op::*;
    let by_itself = [
        EveryTick,
        EveryTicks,
        AfterEveryTick,
        EveryTickInState,
        WhenKey,
        WhenClicked,
        WhenStageClicked,
        WhenOverlap,
        WhileOverlap,
    ];
    for (list, ops) in [
        ("sprite slides", &[MoveAndSlide, SlideBy][..]),
        ("sprite resumes", &[ResumeGame]),
        ("sprite is lively", &by_itself),
    ] {
        data.fill(list, uses.iter().map(|used| usize::from(ops.iter().any(|op| used.contains(op)))));
    }
}

/// Returns every sprite's sounds.
pub fn fill_sounds(project: &Project, media: &dyn Media, data: &mut Data) -> Vec<Sound> {
    let mut sounds = Vec::new();
    for (index, sprite) in project.targets.iter().enumerate() {
        data.add("first sound", sounds.len() + 1);
        for sound in &sprite.sounds {
            data.add("sound key", format!("{}: {}", index + 1, sound.name));
            data.add("sound name", sound.name.clone());
            data.add("sound seconds", media.seconds(&sound.asset));
            sounds.push(Sound::new(format!("{}: {}", sprite.name, sound.name), sound.asset.clone()));
        }
    }
    data.add("first sound", sounds.len() + 1);
    sounds
}
