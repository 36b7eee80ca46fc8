//! Finds the custom block that each call means. One that the stage shares is compiled anew for each sprite that calls
//! it, so that its variables are that sprite's and cost no more than usual.

use std::sync::Arc;

use pounce_blocks::{Block, Kind, Project, Script};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::program::ScriptId;

/// A script to compile.
#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub sprite: usize,
    pub script: &'a Arc<Script>,
    /// Whether it is the stage's, and not that sprite's own.
    pub is_borrowed: bool,
}

#[derive(Default)]
pub struct Procedures<'a> {
    /// By sprite, whether borrowed, and label. Of duplicate definitions, the first.
    ids: FxHashMap<(usize, bool, &'a str), (ScriptId, &'a Arc<Script>)>,
    /// The labels that are called from a slot.
    pub asked_for_values: FxHashSet<&'a str>,
}

impl<'a> Procedures<'a> {
    /// Adds to `sources` each of the stage's definitions that a sprite needs.
    pub fn gather(project: &'a Project, sources: &mut Vec<Source<'a>>) -> Self {
        let mut procedures = Self::default();
        for (id, source) in (0..).zip(sources.iter()) {
            if let Some(signature) = source.script.signature() {
                procedures.ids.entry((source.sprite, false, &signature.code)).or_insert((id, source.script));
            }
        }
        let shares = project.stage().scripts.iter().any(|script| script.is_shared());
        let mut next = 0;
        while let Some(&source) = sources.get(next) {
            source.script.walk(&mut |block| {
                let Kind::Call(code, shape) = &block.kind else { return };
                if shape.is_value() {
                    procedures.asked_for_values.insert(code);
                }
                if shares && let Some(script) = procedures.on_stage(source, code) {
                    procedures.ids.entry((source.sprite, true, code)).or_insert_with(|| {
                        sources.push(Source { sprite: source.sprite, script, is_borrowed: true });
                        (sources.len() as ScriptId - 1, script)
                    });
                }
            });
            next += 1;
        }
        procedures
    }

    /// The stage's definition, if that is what a sprite's call means. A sprite's own comes first, but inside a
    /// borrowed block the stage's does, shared or not.
    fn on_stage(&self, caller: Source<'a>, code: &'a str) -> Option<&'a Arc<Script>> {
        let (_, script) = self.ids.get(&(0, false, code)).filter(|_| caller.sprite > 0)?;
        let has_own = self.ids.contains_key(&(caller.sprite, false, code));
        (caller.is_borrowed || (script.is_shared() && !has_own)).then_some(script)
    }

    pub fn find(&self, caller: Source<'a>, code: &'a str) -> Option<(ScriptId, &'a Arc<Script>)> {
        self.ids.get(&(caller.sprite, self.on_stage(caller, code).is_some(), code)).copied()
    }
}

/// Whether working out a reporter calls a custom block.
pub fn calls(block: &Block) -> bool {
    matches!(block.kind, Kind::Call(..)) || block.slots.iter().filter_map(|slot| slot.block.as_deref()).any(calls)
}

/// The most locals that a block's inputs can take while they wait for calls.
pub fn held_cells(block: &Block) -> u32 {
    let inputs = block.slots.iter().filter_map(|slot| slot.block.as_deref());
    inputs.filter(|input| calls(input)).map(|input| block.slots.len() as u32 + held_cells(input)).max().unwrap_or(0)
}
