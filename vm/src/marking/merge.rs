//! Puts a lesson's checks into a pupil's project, in place of whatever the pupil has made of them.

use std::collections::HashSet;
use std::sync::Arc;

use pounce_blocks::{Block, BlockId, Category, Menu, Op, Project, Script, Sprite};

use super::renames;
use crate::RunProblem;

/// A check's name, with its hat or the reason that it cannot run.
pub type Check = (String, Result<BlockId, RunProblem>);

/// Returns the project to run, and its checks.
pub fn merge(original: &Project, pupil: &Project) -> (Project, Vec<Check>) {
    let ((lesson, sprites), mut project, mut hats) = (renames::follow(original, pupil), pupil.clone(), Vec::new());
    project.targets.iter_mut().for_each(|sprite| Arc::make_mut(sprite).scripts.retain(|script| !script.is_check()));
    let written = written_names(&project);
    for (&ours, &theirs) in &sprites {
        undo_play(&lesson.targets[ours], project.target_mut(theirs), &written);
    }
    for (index, source) in lesson.targets.iter().enumerate().filter(|(_, source)| source.checks().next().is_some()) {
        let place = sprites.get(&index).copied();
        match place {
            Some(place) => lend(source, project.target_mut(place)),
            None if source.is_judge() => project.targets.push(source.clone()),
            None => {}
        }
        let has_place = place.is_some() || source.is_judge();
        let missing = || RunProblem::SpriteNeeded { name: original.targets[index].name.clone() };
        hats.extend(source.checks().map(|script| has_place.then(|| script.id()).ok_or_else(missing)));
    }
    project.declare_used_names();
    (project, original.check_names().into_iter().zip(hats).collect())
}

/// The variables and lists that scripts change.
fn written_names(project: &Project) -> HashSet<String> {
    let mut names = HashSet::new();
    for sprite in &project.targets {
        sprite.walk_menus(&mut |op, menu, name| {
            if matches!(menu, Menu::Variable | Menu::List | Menu::ActorProperty) && !op.spec().shape.is_value() {
                names.insert(name.to_owned());
            }
        });
    }
    names
}

/// A project is saved as its last run left it. What a run changes is put back as the lesson has it, so that a mark
/// does not depend on when Save was pressed.
fn undo_play(start: &Sprite, sprite: &mut Sprite, written: &HashSet<String>) {
    for (name, value) in sprite.variables.iter_mut().filter(|(name, _)| written.contains(*name)) {
        start.variables.get(name).into_iter().for_each(|first| value.clone_from(first));
    }
    for (name, items) in sprite.lists.iter_mut().filter(|(name, _)| written.contains(*name)) {
        start.lists.get(name).into_iter().for_each(|first| items.clone_from(first));
    }
    let mut used = HashSet::new();
    sprite.walk(&mut |block| used.extend(block.op()));
    let uses = |ops: &[Op]| ops.iter().any(|op| used.contains(op));
    let moves =
        |op: &Op| matches!(op.spec().category, Category::Motion | Category::Physics) && !op.spec().shape.is_value();
    if used.iter().any(moves) || uses(&[Op::GoToMarker, Op::Tween]) {
        sprite.x = start.x;
        sprite.y = start.y;
        sprite.direction = start.direction;
    }
    if uses(&[Op::SetSize, Op::ChangeSize, Op::Tween]) {
        sprite.size = start.size;
    }
    if uses(&[Op::Show, Op::Hide]) {
        sprite.visible = start.visible;
    }
    if uses(&[Op::SwitchCostume, Op::NextCostume, Op::Animate]) {
        let first = &start.costumes[start.costume].asset.file;
        sprite.costume =
            sprite.costumes.iter().position(|costume| costume.asset.file == *first).unwrap_or(sprite.costume);
    }
}

/// Gives the pupil's sprite the checks, and the custom blocks that it lacks and that the game itself does not use.
fn lend(source: &Sprite, sprite: &mut Sprite) {
    let is_of_game = |script: &&Arc<Script>| !script.is_check() && script.signature().is_none();
    let game = Sprite { scripts: source.scripts.iter().filter(is_of_game).cloned().collect(), ..Sprite::new("") };
    for script in &source.scripts {
        let is_wanted = |code: &str| game.calls_to(code) == 0 && sprite.signatures().all(|own| *own.code != *code);
        if script.is_check() {
            sprite.scripts.push(script.clone());
        } else if script.signature().is_some_and(|signature| is_wanted(&signature.code)) {
            let blocks = script.blocks.iter().map(Block::duplicate).collect();
            sprite.scripts.push(Arc::new(Script { position: None, blocks }));
        }
    }
}
