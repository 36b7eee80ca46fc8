//! Puts a lesson's checks into a pupil's project, in place of whatever the pupil has made of them.

use std::sync::Arc;

use pounce_blocks::{Block, BlockId, Op, Project, Script, Sprite};

use crate::RunProblem;

fn is_check(script: &Script) -> bool {
    script.blocks[0].op() == Some(Op::WhenChecking)
}

fn checks(sprite: &Sprite) -> impl Iterator<Item = &Arc<Script>> {
    sprite.scripts.iter().filter(|script| is_check(script))
}

pub fn check_names(lesson: &Project) -> Vec<String> {
    lesson
        .targets
        .iter()
        .flat_map(|sprite| checks(sprite))
        .map(|script| script.blocks[0].slots[0].text.clone())
        .collect()
}

/// A check's name, with its hat or the reason that it cannot run.
type Check = (String, Result<BlockId, RunProblem>);

/// Returns the project to run, and its checks.
pub fn merge(lesson: &Project, pupil: &Project) -> (Project, Vec<Check>) {
    let (mut project, mut hats) = (pupil.clone(), Vec::new());
    project.targets.iter_mut().for_each(|sprite| Arc::make_mut(sprite).scripts.retain(|script| !is_check(script)));
    for (index, source) in lesson.targets.iter().enumerate().filter(|(_, source)| checks(source).next().is_some()) {
        let only_checks = source.scripts.iter().all(|script| is_check(script) || script.signature().is_some());
        let place = if index == 0 { Some(0) } else { project.sprite_named(&source.name) };
        // A pupil with one sprite may call it anything.
        let place = place.or((project.targets.len() == 2 && lesson.targets.len() == 2).then_some(1));
        let is_judge = index > 0 && only_checks && (place.is_none() || source.name == "Checks");
        let place = match place {
            Some(place) if !is_judge => {
                lend(source, project.target_mut(place));
                Some(place)
            }
            None if !is_judge => None,
            _ => {
                let place = project.sprite_named(&source.name).unwrap_or(project.targets.len());
                project.targets.splice(place..project.targets.len().min(place + 1), [source.clone()]);
                Some(place)
            }
        };
        let missing = || RunProblem::SpriteNeeded { name: source.name.to_string() };
        hats.extend(checks(source).map(|script| place.map(|_| script.id()).ok_or_else(missing)));
    }
    project.declare_used_names();
    (project, check_names(lesson).into_iter().zip(hats).collect())
}

/// Gives the pupil's sprite the checks, and the custom blocks that it lacks and that the game itself does not use.
fn lend(source: &Sprite, sprite: &mut Sprite) {
    let game = Sprite {
        scripts: source
            .scripts
            .iter()
            .filter(|script| !is_check(script) && script.signature().is_none())
            .cloned()
            .collect(),
        ..Sprite::new("")
    };
    for script in &source.scripts {
        let is_wanted = |code: &str| game.calls_to(code) == 0 && sprite.signatures().all(|own| *own.code != *code);
        if is_check(script) {
            sprite.scripts.push(script.clone());
        } else if script.signature().is_some_and(|signature| is_wanted(&signature.code)) {
            sprite.scripts.push(Arc::new(Script {
                position: None,
                blocks: script.blocks.iter().map(Block::duplicate).collect(),
            }));
        }
    }
}
