//! Ends a pause that nobody is left to end.

use pounce_blocks::Op;
use pounce_engine::ActorKey;

use crate::Vm;
use crate::program::{Bearing, ScriptInfo};

/// Whether a hat can start its script while every other actor is frozen.
fn starts_by_itself(script: &ScriptInfo) -> bool {
    use Op::*;
    let is_input = matches!(script.hat, Some(WhenKey | WhenClicked | WhenStageClicked | WhenGreater | WhenTouching));
    let is_tick = matches!(script.hat, Some(EveryTick | EveryTicks | AfterEveryTick | EveryTickInState));
    is_input || is_tick || matches!(script.hat, Some(WhenOverlap | WhileOverlap | WhileOverlapTile))
}

impl Vm {
    pub(super) fn end_abandoned_pause(&mut self) {
        let Some(pauser) = self.world.paused_by.filter(|_| self.world.talker.is_none()) else { return };
        // For each sprite, whether it has `resume game`, and whether its hats alone could lead to that.
        let mut sprites = vec![(false, false); self.program.sprites.len()];
        for script in &self.program.scripts {
            sprites[script.sprite].0 |= script.bearing == Bearing::Resumes;
            sprites[script.sprite].1 |= script.bearing != Bearing::None && starts_by_itself(script);
        }
        let has_resume = |actor: ActorKey| sprites[self.world[actor].kind()].0;
        let is_lively = |actor: ActorKey| {
            let mut threads = self.schedule.actors[actor].threads.iter().map(|id| &self.schedule.threads[*id]);
            (sprites[self.world[actor].kind()].1 && self.world[actor].is_present())
                || threads.any(|thread| !thread.done && self.program.script(thread.script).bearing != Bearing::None)
        };
        // A sprite that can only pause means it to last, as at the end of a game.
        let is_meant_to_last = self.world.unfrozen().any(|actor| actor == pauser && !has_resume(actor));
        let can_be_resumed = self.world.unfrozen().any(has_resume) && self.world.unfrozen().any(is_lively);
        if !is_meant_to_last && !can_be_resumed {
            self.world.paused_by = None;
        }
    }
}
