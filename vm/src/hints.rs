//! Blocks that run without fault, and yet cannot do what their writer meant.

use pounce_blocks::{Block, BlockId, Kind, Menu, Op, Project, Script};

use crate::{Key, RunProblem};

pub struct Hint {
    pub sprite: usize,
    pub block: BlockId,
    pub problem: RunProblem,
}

pub fn find(project: &Project) -> Vec<Hint> {
    let mut hints = Vec::new();
    for (sprite, target) in project.targets.iter().enumerate() {
        for script in target.scripts.iter().filter(|script| script.blocks[0].shape() == pounce_blocks::Shape::Hat) {
            script.walk(&mut |block| {
                let problem = unknown_key(block).or_else(|| saved_list(block));
                hints.extend(problem.map(|problem| Hint { sprite, block: block.id, problem }));
            });
            for block in unseen_loops(script) {
                hints.push(Hint { sprite, block, problem: RunProblem::UnseenLoop });
            }
        }
    }
    hints
}

fn unknown_key(block: &Block) -> Option<RunProblem> {
    let mut slots = block.op()?.spec().slots.iter().zip(&block.slots);
    let (_, slot) = slots.find(|(spec, slot)| spec.kind.menu() == Some(Menu::Key) && slot.block.is_none())?;
    let (name, key) = (&slot.text, Key::loosely(&slot.text).to_string());
    let is_unknown = !name.is_empty() && Key::named(name).is_none();
    is_unknown.then(|| RunProblem::LooseKey { name: name.to_string(), key: key.to_string() })
}

fn saved_list(block: &Block) -> Option<RunProblem> {
    let saves_list = block.op() == Some(Op::Save) && block.slots[0].block.as_ref()?.op() == Some(Op::List);
    saves_list.then_some(RunProblem::SavedList)
}

/// The loops that would be animations in an ordinary script, and that an engine hat runs at once.
fn unseen_loops(script: &Script) -> Vec<BlockId> {
    let mut loops = Vec::new();
    if script.blocks[0].category().is_some_and(pounce_blocks::Category::is_engine) {
        find_unseen_loops(&script.blocks[1..], &mut loops);
    }
    loops
}

/// Returns whether the blocks may wait. The rest of a script that has waited is an ordinary script.
fn find_unseen_loops(blocks: &[Block], loops: &mut Vec<BlockId>) -> bool {
    blocks.iter().any(|block| {
        if block.op() == Some(Op::Repeat) && is_animation(&block.bodies[0]) {
            loops.push(block.id);
        }
        may_wait(block) || block.bodies.iter().any(|body| find_unseen_loops(body, loops))
    })
}

fn is_animation(body: &[Block]) -> bool {
    use Op::*;
    let changes_looks = |block: &Block| matches!(block.op(), Some(ChangeEffect | ChangeSize | NextCostume));
    let moves = |block: &Block| matches!(block.op(), Some(Move | ChangeX | ChangeY | TurnLeft | TurnRight));
    body.iter().any(changes_looks) && body.iter().all(|block| changes_looks(block) || moves(block))
}

fn may_wait(block: &Block) -> bool {
    use Op::*;
    let Kind::Builtin(op) = block.kind else { return matches!(block.kind, Kind::Call(..)) };
    let waits_for_others = matches!(op, Wait | WaitTicks | WaitUntil | BroadcastAndWait | SwitchBackdropAndWait | Ask);
    let takes_time = matches!(op, Forever | SayFor | ThinkFor | GlideTo | GlideToXy | Talk | Choose | FadeScreen);
    waits_for_others || takes_time || matches!(op, PlayUntilDone | PlayDrum | PlayMidiDrum | PlayNote | Rest)
}
