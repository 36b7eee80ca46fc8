//! Calling machine code, and taking the thread back from it.
#![allow(unsafe_code)]

use super::context::{Context, Leave, Pile, TALLEST_PILE, View, address_of};
use super::machine::Unit;
use crate::Vm;
use crate::bytecode::Pace;
use crate::interpreter::Exit;
use crate::lists::MAX_ITEMS;
use crate::program::Program;

impl Vm {
    /// Runs a unit from one of its entries. `None` if the next instruction is one for the interpreter.
    #[inline(always)]
    pub(super) fn enter(
        &mut self,
        program: &Program,
        unit: &Unit,
        entry: u16,
        tank: &mut i64,
        views: &mut Vec<View>,
    ) -> Option<Exit> {
        let (memory, thread) = (&mut self.memory, &mut self.schedule.threads[self.current]);
        if thread.stack.frames.len().max(thread.stack.values.len()) > TALLEST_PILE {
            return None;
        }
        views.clear();
        views.extend(unit.uses.lists.iter().map(|list| View::of(&mut memory.lists[*list as usize], MAX_ITEMS)));
        let motion = if unit.uses.motion {
            let (position, velocity, direction) = self.world.motion(self.me);
            [address_of(position), address_of(velocity), address_of(direction)]
        } else {
            [0; 3]
        };
        let mut context = Context {
            cells: address_of(memory.cells.as_mut_ptr()),
            lists: address_of(views.as_mut_ptr()),
            tallies: address_of(memory.tallies.as_mut_ptr()),
            motion,
            frames: Pile::of(&mut thread.stack.frames),
            values: Pile::of(&mut thread.stack.values),
            fuel: *tank,
            toll: 0,
            result: 0,
            address: thread.address,
            warp: thread.warp,
            at_once: thread.at_once,
            changed: false,
            must_leave: false,
            panic: None,
            program,
            vm: self,
        };
        // SAFETY: The unit was compiled from the program that this memory was installed for, so every cell and tally
        // that it names exists. It checks each index into a view, and the built-ins that it calls move nothing whose
        // address it holds.
        let leave = unsafe { (unit.code)(&mut context, entry.into()) };
        let (memory, thread) = (&mut context.vm.memory, &mut context.vm.schedule.threads[context.vm.current]);
        // SAFETY: It raises a length only over items that it has written, and never past the room.
        unsafe {
            thread.stack.frames.set_len(context.frames.length());
            thread.stack.values.set_len(context.values.length());
            for (list, view) in unit.uses.lists.iter().zip(views) {
                memory.lists[*list as usize].set_len(view.length as usize);
            }
        }
        thread.address = context.address;
        thread.warp = context.warp;
        *tank = context.fuel;
        memory.changed |= context.changed;
        if let Some(panic) = context.panic {
            std::panic::resume_unwind(panic);
        }
        match leave {
            Leave::Step => None,
            Leave::Outside => Some(Exit::Outside),
            Leave::OutOfFuel => Some(Exit::OutOfFuel),
            Leave::Collect => Some(Exit::Collect),
            Leave::Yield => Some(Exit::Yield(Pace::Ordinary)),
            Leave::YieldForever => Some(Exit::Yield(Pace::Forever)),
            Leave::End => Some(Exit::End),
        }
    }
}
