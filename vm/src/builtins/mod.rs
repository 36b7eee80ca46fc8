//! The built-in blocks. [`table`] declares each, and the other files hold those that take more than a line.

mod actors;
mod control;
mod feel;
mod game;
mod inputs;
mod levels;
mod looks;
mod motion;
mod pen;
mod physics;
mod reach;
mod saved_game;
mod sensing;
mod sound;
mod table;
mod texts;
mod turbowarp;

pub(crate) use inputs::{Inputs, MenuInput};
use pounce_engine::{Actor, Body, Look, Vec2};
pub(crate) use reach::only_changes_the_world;
pub(crate) use table::{Work, work};

use crate::Vm;

impl Vm {
    #[inline]
    fn here(&self) -> Vec2 {
        self.world.position(self.me)
    }

    #[inline]
    fn actor(&self) -> &Actor {
        &self.world[self.me]
    }

    #[inline]
    fn body(&self) -> &Body {
        self.world.body(self.me)
    }

    #[inline]
    fn look(&self) -> &Look {
        self.world.look(self.me)
    }

    /// The running actor's look, for a change that asks for a redraw if it can be seen.
    #[inline]
    fn redrawn(&mut self) -> &mut Look {
        self.schedule.redraw |= self.actor().is_visible();
        self.world.look_mut(self.me)
    }

    /// The world, for a change that always asks for a redraw.
    #[inline]
    fn drawn(&mut self) -> &mut pounce_engine::World {
        self.schedule.redraw = true;
        &mut self.world
    }

    /// The built-in block that is running.
    fn running_block(&self) -> pounce_blocks::BlockId {
        self.program.origins[self.schedule.threads[self.current].address as usize - 1]
    }

    fn cause(&self) -> crate::thread::Cause {
        self.schedule.threads.get(self.current).map(|thread| thread.cause).unwrap_or_default()
    }
}
