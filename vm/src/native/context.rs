//! What machine code is given, and the call into it.
#![allow(unsafe_code)]

use super::machine::Unit;
use crate::interpreter::{Exit, MAX_STACK};
use crate::lists::MAX_ITEMS;
use crate::maths::Random;
use crate::memory::Memory;
use crate::text::Heap;
use crate::thread::Thread;
use crate::value::Value;

/// A vector of eight-byte items, which machine code may fill up to `room` items.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct View {
    pub start: *mut u64,
    pub length: usize,
    pub room: usize,
}

impl View {
    fn of<T>(items: &mut Vec<T>, most: usize) -> Self {
        const { assert!(size_of::<T>() == 8) };
        Self { start: items.as_mut_ptr().cast(), length: items.len(), room: items.capacity().min(most) }
    }
}

/// The same for a stack, by the addresses of its bottom, its top and the end of its room.
#[repr(C)]
pub struct Pile {
    pub floor: *mut u64,
    pub top: *mut u64,
    pub limit: *mut u64,
}

impl Pile {
    fn of<T>(items: &mut Vec<T>) -> Self {
        let View { start, length, room } = View::of(items, MAX_STACK / 2);
        Self { floor: start, top: start.wrapping_add(length), limit: start.wrapping_add(room) }
    }

    fn length(&self) -> usize {
        (self.top.addr() - self.floor.addr()) / 8
    }
}

#[repr(C)]
pub struct Context<'a> {
    pub cells: *mut Value,
    /// One for each of the unit's lists.
    pub lists: *mut View,
    pub tallies: *mut i64,
    pub heap: &'a mut Heap,
    pub random: &'a mut Random,
    pub frames: Pile,
    pub values: Pile,
    pub fuel: i64,
    /// What a helper wants burnt.
    pub toll: i64,
    /// What a helper returned, when it was called in the way that keeps every register.
    pub result: u64,
    pub address: u32,
    pub warp: bool,
    pub at_once: bool,
    pub changed: bool,
    pub wants_collection: bool,
}

/// Why machine code returned.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[repr(u32)]
pub enum Leave {
    /// The interpreter must run the next instruction.
    Step,
    Outside,
    OutOfFuel,
    Collect,
}

pub type Code = unsafe extern "C" fn(&mut Context<'_>, u32) -> Leave;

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
        cells: cells.as_mut_ptr(),
        lists: views.as_mut_ptr(),
        tallies: tallies.as_mut_ptr(),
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
    if context.frames.length() > MAX_STACK / 2 || context.values.length() > MAX_STACK / 2 {
        return None;
    }
    // SAFETY: The unit was compiled from the program that this memory was installed for, so every cell and tally
    // that it names exists. It checks each index into a view, and raises a length only over items that it has
    // written, and never past the room.
    let leave = unsafe {
        let leave = (unit.code)(&mut context, entry.into());
        thread.stack.frames.set_len(context.frames.length());
        thread.stack.values.set_len(context.values.length());
        unit.lists.iter().zip(views).for_each(|(list, view)| lists[*list as usize].set_len(view.length));
        leave
    };
    (thread.address, thread.warp, *tank, *changed) = (context.address, context.warp, context.fuel, context.changed);
    match leave {
        Leave::Step => None,
        Leave::Outside => Some(Exit::Outside),
        Leave::OutOfFuel => Some(Exit::OutOfFuel),
        Leave::Collect => Some(Exit::Collect),
    }
}
