//! The library, for reading and for copying into a project.

use std::sync::Arc;

use super::build::called;
use super::library::{LIBRARY, PARTS, Parts};
use super::names::{self, Data, Sharing};
use crate::{Block, Language, Op, Project, Script};

/// Some of the library's scripts, on the stage of a project that declares their names.
pub struct Inside {
    /// The name of the file that they begin in, and what that says about itself.
    pub part: &'static str,
    pub heading: String,
    pub project: Project,
    marked: Vec<Script>,
}

/// The definition that starts a hat's scripts, or does the work of a block that lowering writes out itself.
fn definition_behind(op: Op) -> Option<&'static str> {
    Some(match op {
        Op::EveryTick | Op::EveryTicks | Op::AfterEveryTick => "one tick",
        Op::WhenSpawned => "spawn %s at x: %s y: %s direction: %s",
        Op::WhenOverlap | Op::WhileOverlap | Op::WhileOverlapTile => "run the overlap scripts",
        Op::WhenLevelStarts => "fill level start number %s",
        Op::WhenEnterState | Op::WhenLeaveState => "change machine %s to state %s",
        Op::EveryTickInState => "run the \"every tick in state\" scripts",
        Op::ForEach => "for each %s the next id after %s and before %s",
        Op::Count => "count from %s to %s",
        Op::Let => "keep %s",
        _ => return None,
    })
}

fn entry_for(block: &Block) -> Option<&'static super::library::Entry> {
    let op = block.op().filter(|op| op.is_pounce_only())?;
    if let Some(english) = definition_behind(op) {
        return LIBRARY.definition(&names::own(english));
    }
    // A menu that holds a reporter, or no choice yet, is shown with its first.
    let mut usual = Block::new(op);
    for (spec, slot) in op.spec().slots.iter().zip(&mut usual.slots) {
        spec.kind
            .menu()
            .and_then(|menu| menu.options().next())
            .into_iter()
            .for_each(|option| slot.text = option.0.into());
    }
    LIBRARY.version_of(block).or_else(|| LIBRARY.version_of(&usual)).map(|found| found.0)
}

pub fn has_plain_version(block: &Block) -> bool {
    entry_for(block).is_some()
}

fn inside(part: &'static str, marked: Vec<Script>, language: Language) -> Inside {
    let mut project = Project::new("");
    project.target_mut(0).scripts = marked.iter().cloned().map(Arc::new).collect();
    names::settle(&mut project, &Data::default(), Sharing::TheStage, language);
    let english = names::wanted(&LIBRARY.headings[part].text).unwrap_or_default();
    Inside { part, heading: names::phrases(language).translate(english).into_owned(), project, marked }
}

fn all_parts() -> Parts {
    PARTS.iter().map(|(part, _)| *part).collect()
}

/// A block's plain version, and then the definitions that it uses, nearest first.
pub fn look_inside(block: &Block, language: Language) -> Option<Inside> {
    let first = entry_for(block)?;
    let (mut entries, mut next) = (vec![first], 0);
    while let Some(entry) = entries.get(next).copied() {
        entry.script.walk(&mut |block| {
            let callee = called(block).and_then(|code| LIBRARY.definition(code));
            let new = callee.filter(|callee| !entries.iter().any(|known| std::ptr::eq(*known, *callee)));
            entries.extend(new);
        });
        next += 1;
    }
    Some(inside(first.part, entries.into_iter().map(|entry| LIBRARY.copy(entry, &all_parts())).collect(), language))
}

/// One whole file of the library, by its name.
pub fn plain_part(name: &str, language: Language) -> Option<Inside> {
    let part = PARTS.iter().find(|(part, _)| *part == name)?.0;
    let entries = LIBRARY.entries.iter().filter(|entry| entry.part == part);
    Some(inside(part, entries.map(|entry| LIBRARY.copy(entry, &all_parts())).collect(), language))
}

/// Copies the definitions into a sprite, with all that they need, under names that nothing else has.
pub fn take_plain_blocks(inside: &Inside, project: &mut Project, sprite: usize, language: Language) {
    let mut scripts: Vec<Script> =
        inside.marked.iter().filter(|script| script.signature().is_some()).cloned().collect();
    let needed = LIBRARY.needed_by(&scripts, &all_parts());
    scripts.extend(needed.into_iter().map(|(_, script)| script));
    let fresh = |script: Script| {
        Arc::new(Script { position: None, blocks: script.blocks.iter().map(Block::duplicate).collect() })
    };
    project.target_mut(sprite).scripts.extend(scripts.into_iter().map(fresh));
    names::settle(project, &Data::default(), Sharing::EachSprite, language);
}
