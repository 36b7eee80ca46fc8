//! Blocks that can be switched for one another in place.

use crate::Op::{self, *};
use crate::{Block, Slot};

const FAMILIES: &[&[Op]] = &[
    &[TurnRight, TurnLeft],
    &[SetX, ChangeX, SetY, ChangeY],
    &[GoTo, GlideTo],
    &[GoToXy, GlideToXy],
    &[XPosition, YPosition, Direction],
    &[Say, SayFor, Think, ThinkFor],
    &[Show, Hide],
    &[SetSize, ChangeSize],
    &[SetEffect, ChangeEffect],
    &[NextCostume, NextBackdrop],
    &[SwitchBackdrop, SwitchBackdropAndWait],
    &[StartSound, PlayUntilDone, StopSound],
    &[SetSoundEffect, ChangeSoundEffect],
    &[SetVolume, ChangeVolume],
    &[Broadcast, BroadcastAndWait],
    &[Wait, WaitTicks],
    &[If, IfElse, RepeatUntil, While],
    &[MouseX, MouseY],
    &[KeyPressed, KeyJustPressed, KeyJustReleased],
    &[Add, Subtract, Multiply, Divide, Mod, Min, Max],
    &[Greater, AtLeast, Equals, Unequal, AtMost, Less],
    &[And, Or],
    &[SetVariable, ChangeVariable],
    &[ShowVariable, HideVariable],
    &[ListInsert, ListReplace],
    &[ShowList, HideList],
    &[EveryTick, AfterEveryTick, EveryTicks],
    &[PauseGame, ResumeGame],
    &[SaveGame, LoadGame, DeleteSavedGame],
    &[WhenSpawned, WhenCloned],
    &[Despawn, DespawnForGood],
    &[SetVelocity, ChangeVelocity],
    &[WhenOverlap, WhileOverlap],
    &[ShowMap, HideMap],
    &[WhenEnterState, EveryTickInState, WhenLeaveState],
    &[Animate, AnimateOnce],
    &[PenDown, PenUp],
    &[SetPenParameter, ChangePenParameter],
    &[SetPenSize, ChangePenSize],
];

impl Block {
    /// This block as each of its relatives, with its id, comment and inputs. One that would lose a block is left out.
    pub fn relatives(&self) -> Vec<Self> {
        let Some(own) = self.op() else { return Vec::new() };
        let family = FAMILIES.iter().filter(|family| family.contains(&own)).flat_map(|family| family.iter());
        let relatives = family.filter(|op| **op != own).map(|op| self.switched(own, *op));
        relatives.filter(|relative| relative.count() == self.count()).collect()
    }

    fn count(&self) -> usize {
        let mut count = 0;
        self.walk(&mut |_| count += 1);
        count
    }

    /// An input goes to the slot of its name. If the two blocks have as many inputs, the rest keep their places.
    fn switched(&self, old: Op, new: Op) -> Self {
        let (were, are, fresh) = (&old.spec().slots, &new.spec().slots, Self::new(new));
        let carried = |(index, default): (usize, Slot)| {
            let by_name = were.iter().position(|was| was.name == are[index].name);
            let from = by_name.or((were.len() == are.len()).then_some(index));
            from.map_or(default, |from| self.slots[from].clone())
        };
        let slots = fresh.slots.into_iter().enumerate().map(carried).collect();
        let mut switched = Self { kind: fresh.kind, slots, ..self.clone() };
        switched.bodies.resize(fresh.bodies.len(), Vec::new());
        switched
    }
}
