//! What machine code is given.

use std::any::Any;

use crate::Vm;
use crate::interpreter::MAX_STACK;
use crate::program::Program;
use crate::text::Heap;

/// Machine code leaves taller stacks to the interpreter, which alone finds that a thread has gone too deep.
pub const TALLEST_PILE: usize = MAX_STACK / 4;

/// An address has 64 bits here on every machine, so that one emitter serves them all.
pub fn address_of<T: ?Sized>(item: *const T) -> u64 {
    item.expose_provenance() as u64
}

/// A vector of eight-byte items, which machine code may fill up to `room` items.
#[derive(Clone, Copy)]
#[repr(C)]
pub struct View {
    pub start: u64,
    pub length: u64,
    pub room: u64,
}

impl View {
    pub(crate) fn of<T>(items: &mut Vec<T>, most: usize) -> Self {
        const { assert!(size_of::<T>() == 8) };
        Self {
            start: items.as_mut_ptr().expose_provenance() as u64,
            length: items.len() as u64,
            room: items.capacity().min(most) as u64,
        }
    }
}

/// The same for a stack, by the addresses of its bottom, its top and the end of its room.
#[repr(C)]
pub struct Pile {
    pub floor: u64,
    pub top: u64,
    pub limit: u64,
}

impl Pile {
    pub(crate) fn of<T>(items: &mut Vec<T>) -> Self {
        let View { start, length, room } = View::of(items, TALLEST_PILE);
        Self { floor: start, top: start + 8 * length, limit: start + 8 * room }
    }

    pub(crate) fn length(&self) -> usize {
        (self.top - self.floor) as usize / 8
    }
}

#[repr(C)]
pub struct Context<'a> {
    pub cells: u64,
    /// The address of a [`View`] for each of the unit's lists.
    pub lists: u64,
    pub tallies: u64,
    /// The addresses of the running actor's position, velocity and direction, if the unit reads them.
    pub motion: [u64; 3],
    pub vm: &'a mut Vm,
    pub program: &'a Program,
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
    /// Whether a helper has found the heap full, or has panicked.
    pub must_leave: bool,
    pub panic: Option<Box<dyn Any + Send>>,
}

impl Context<'_> {
    #[inline(always)]
    pub fn heap(&self) -> &Heap {
        &self.vm.memory.heap
    }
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
    Yield,
    YieldForever,
    End,
}

pub type Code = unsafe extern "C" fn(&mut Context<'_>, u32) -> Leave;
