//! Calling machine code, and taking the thread back from it.
#![allow(unsafe_code)]

use super::context::{Context, Leave, Pile, TALLEST_PILE, View, address_of};
use super::machine::Unit;
use crate::interpreter::Exit;
use crate::lists::MAX_ITEMS;
use crate::memory::Memory;
use crate::thread::Thread;

/// Runs a unit from one of its entries. `None` if the next instruction is one for the interpreter.
#[inline(always)]
pub fn enter(
    unit: &Unit,
    entry: u16,
    memory: &mut Memory,
    thread: &mut Thread,
    tank: &mut i64,
    views: &mut Vec<View>,
) -> Option<Exit> {
    let Memory { cells, lists, heap, random, changed, tallies, .. } = memory;
    views.clear();
    views.extend(unit.lists.iter().map(|list| View::of(&mut lists[*list as usize], MAX_ITEMS)));
    let mut context = Context {
        cells: address_of(cells),
        lists: address_of(views),
        tallies: address_of(tallies),
        heap,
        random,
        frames: Pile::of(&mut thread.stack.frames),
        values: Pile::of(&mut thread.stack.values),
        fuel: *tank,
        toll: 0,
        result: 0,
        address: thread.address,
        warp: thread.warp,
        at_once: thread.at_once,
        changed: *changed,
        wants_collection: false,
    };
    if context.frames.length() > TALLEST_PILE || context.values.length() > TALLEST_PILE {
        return None;
    }
    // SAFETY: The unit was compiled from the program that this memory was installed for, so every cell and tally
    // that it names exists. It checks each index into a view, and raises a length only over items that it has
    // written, and never past the room.
    let leave = unsafe {
        let leave = (unit.code)(&mut context, entry.into());
        thread.stack.frames.set_len(context.frames.length());
        thread.stack.values.set_len(context.values.length());
        unit.lists.iter().zip(views).for_each(|(list, view)| lists[*list as usize].set_len(view.length as usize));
        leave
    };
    thread.address = context.address;
    thread.warp = context.warp;
    *tank = context.fuel;
    *changed = context.changed;
    match leave {
        Leave::Step => None,
        Leave::Outside => Some(Exit::Outside),
        Leave::OutOfFuel => Some(Exit::OutOfFuel),
        Leave::Collect => Some(Exit::Collect),
    }
}
