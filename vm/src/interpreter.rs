//! The interpreter's inner loop. It touches only memory and one thread, and hands everything else back.

use crate::bytecode::{Instruction, Pace};
use crate::lists::{self, MAX_ITEMS};
use crate::maths::modulo;
use crate::memory::Memory;
use crate::program::Program;
use crate::thread::{Frame, Thread};
use crate::value::Value;

/// The most calls and saved locals, together, that one thread may hold.
pub const MAX_STACK: usize = 4_000_000;

/// Why the loop stopped. The thread's address is that of the next instruction.
pub enum Exit {
    /// The last instruction needs the rest of the VM.
    Outside,
    Yield(Pace),
    OutOfFuel,
    Collect,
    TooDeep,
    /// The watcher wants a halt before the next instruction.
    Halt,
    End,
}

/// `halts` is asked before each instruction. One that always says no costs nothing.
#[inline(never)]
pub fn interpret(
    program: &Program,
    memory: &mut Memory,
    thread: &mut Thread,
    tank: &mut i64,
    mut halts: impl FnMut(usize) -> bool,
) -> Exit {
    let Memory { cells, lists, heap, random, changed, tallies, .. } = memory;
    let (code, cells, lists) = (&program.code[..], &mut cells[..], &mut lists[..]);
    let (mut next, mut fuel) = (thread.address as usize, *tank);
    macro_rules! cell {
        ($cell:expr) => {
            cells[$cell as usize]
        };
    }
    macro_rules! arithmetic {
        ($to:expr, $a:expr, $operator:tt, $b:expr) => {{
            let (a, b) = (cell!($a), cell!($b));
            let result = a.raw() $operator b.raw();
            cell!($to) = if result.is_nan() {
                std::hint::cold_path();
                (heap.number(a) $operator heap.number(b)).into()
            } else {
                Value::real(result)
            };
        }};
    }
    // A real branch, not a conditional move: the processor must be able to guess the next instruction.
    macro_rules! jump_if {
        ($test:expr, $target:expr) => {
            if $test {
                next = $target as usize;
            } else {
                std::hint::black_box(());
            }
        };
    }
    macro_rules! place {
        ($list:expr, $index:expr) => {
            match (cell!($index).raw() as i32 as usize).wrapping_sub(1) {
                place if place < $list.len() => Some(place),
                _ => lists::place(heap, random, cell!($index), $list.len()),
            }
        };
    }
    let exit = loop {
        if halts(next) {
            break Exit::Halt;
        }
        let instruction = &code[next];
        next += 1;
        match *instruction {
            Instruction::Move { to, from } => cell!(to) = cell!(from),
            Instruction::Add { to, a, b } => arithmetic!(to, a, +, b),
            Instruction::Subtract { to, a, b } => arithmetic!(to, a, -, b),
            Instruction::Multiply { to, a, b } => arithmetic!(to, a, *, b),
            Instruction::Divide { to, a, b } => arithmetic!(to, a, /, b),
            Instruction::Modulo { to, a, b } => cell!(to) = modulo(heap.number(cell!(a)), heap.number(cell!(b))).into(),
            Instruction::Maths { to, function, a } => cell!(to) = function.apply(heap.number(cell!(a))).into(),

            Instruction::Join { to, a, b } => {
                cell!(to) = heap.join(cell!(a), cell!(b));
                fuel -= heap.joining_fuel(cell!(to));
                if heap.wants_collection() {
                    break Exit::Collect;
                }
            }
            Instruction::Letter { to, position, text } => {
                cell!(to) = heap.letter(heap.number(cell!(position)), cell!(text))
            }
            Instruction::Length { to, text } => cell!(to) = heap.length(cell!(text)).into(),
            Instruction::Contains { to, whole, part } => {
                fuel -= heap.length(cell!(whole)) as i64 / 8;
                cell!(to) = heap.contains(cell!(whole), cell!(part)).into();
            }

            Instruction::Item { to, list, index } => {
                let list = &lists[list as usize];
                cell!(to) = place!(list, index).map_or(Value::EMPTY, |place| list[place]);
            }
            Instruction::Replace { list, index, item } => {
                let list = &mut lists[list as usize];
                if let Some(place) = place!(list, index) {
                    list[place] = cell!(item);
                    *changed = true;
                }
            }
            Instruction::Append { list, item } => {
                let list = &mut lists[list as usize];
                if list.len() >= MAX_ITEMS {
                    break Exit::Outside;
                }
                list.push(cell!(item));
                *changed = true;
            }
            // Work that grows with a list burns fuel to match, so that a loop of it still yields in good time.
            Instruction::Insert { list, index, item } => {
                lists::insert(heap, random, &mut lists[list as usize], cell!(index), cell!(item));
                fuel -= lists[list as usize].len() as i64 / 256;
                *changed = true;
            }
            Instruction::Delete { list, index } => {
                lists::delete(heap, random, &mut lists[list as usize], cell!(index));
                fuel -= lists[list as usize].len() as i64 / 256;
                *changed = true;
            }
            Instruction::Clear { list } => {
                *changed |= !lists[list as usize].is_empty();
                lists[list as usize].clear();
            }
            Instruction::Count { to, list } => cell!(to) = lists[list as usize].len().into(),
            Instruction::Find { to, list, item } => {
                fuel -= lists[list as usize].len() as i64 / 8;
                cell!(to) = lists::find(heap, &lists[list as usize], cell!(item)).into();
            }
            Instruction::Contents { to, list } => {
                fuel -= lists[list as usize].len() as i64;
                cell!(to) = heap.join_items(&lists[list as usize]);
                if heap.wants_collection() {
                    break Exit::Collect;
                }
            }

            Instruction::Jump { target } => next = target as usize,
            Instruction::JumpIf { when, test, target } => {
                let test = cell!(test);
                jump_if!((test == true.into() || (test != false.into() && heap.truth(test))) == when, target);
            }
            Instruction::JumpIfLess { when, a, b, target } => {
                let (a, b) = (cell!(a), cell!(b));
                let less = if a.raw().is_nan() || b.raw().is_nan() {
                    std::hint::cold_path();
                    fuel -= heap.comparing_fuel(a, b);
                    a.quick().partial_cmp(&b.quick()).unwrap_or_else(|| heap.compare(a, b)).is_lt()
                } else {
                    a.raw() < b.raw()
                };
                jump_if!(less == when, target);
            }
            Instruction::JumpIfEqual { when, a, b, target } => {
                let (a, b) = (cell!(a), cell!(b));
                let equal = if a.raw().is_nan() || b.raw().is_nan() {
                    fuel -= heap.comparing_fuel(a, b);
                    heap.equal(a, b)
                } else {
                    a.raw() == b.raw()
                };
                jump_if!(equal == when, target);
            }
            Instruction::Countdown { counter, target } => {
                let left = cell!(counter).raw();
                if left > 0.0 {
                    cell!(counter) = Value::real(left - 1.0);
                    next = target as usize;
                }
            }
            Instruction::Turn { pace, fuel: cost } => {
                fuel -= i64::from(cost);
                if !(thread.warp || pace == Pace::Never || (thread.at_once && pace == Pace::Ordinary)) {
                    break Exit::Yield(pace);
                } else if fuel <= 0 {
                    break Exit::OutOfFuel;
                }
            }
            Instruction::Repeat { counter, target, fuel: cost } => {
                fuel -= i64::from(cost);
                let left = cell!(counter).raw();
                if !(thread.warp || thread.at_once) {
                    break Exit::Yield(Pace::Ordinary);
                } else if fuel <= 0 {
                    break Exit::OutOfFuel;
                } else if left > 0.0 {
                    cell!(counter) = Value::real(left - 1.0);
                    next = target as usize;
                }
            }
            Instruction::Tally { stretch } => tallies[stretch as usize] += 1,
            Instruction::TallySearch { stretch, list, found } => {
                let place = cell!(found).raw() as usize;
                tallies[stretch as usize] += if place > 0 { place } else { lists[list as usize].len() } as i64;
            }
            Instruction::Yield => break Exit::Yield(Pace::Ordinary),
            Instruction::Call { site: index } => {
                let (site, stack) = (&program.calls[index as usize], &mut thread.stack);
                // There are only a few, so a loop beats a call to `memcpy`.
                cells[..site.saved as usize].iter().for_each(|local| stack.values.push(*local));
                stack.frames.push(Frame::new(index, thread.warp));
                for (local, argument) in
                    program.operands[site.arguments as usize..][..site.argument_count as usize].iter().enumerate()
                {
                    cells[local] = cell!(*argument);
                }
                if stack.frames.len() + stack.values.len() > MAX_STACK {
                    break Exit::TooDeep;
                }
                thread.warp |= site.warp;
                next = site.entry as usize;
                fuel -= i64::from(site.fuel);
                if !(thread.warp || thread.at_once) && thread.has_just_recursed(program) {
                    break Exit::Yield(Pace::Ordinary);
                } else if fuel <= 0 {
                    break Exit::OutOfFuel;
                }
            }
            Instruction::Return { .. } => {
                if !thread.pop_frame(program, cells) {
                    break Exit::End;
                }
                next = thread.address as usize;
            }
            Instruction::Builtin(_)
            | Instruction::Edge { .. }
            | Instruction::NextActor { .. }
            | Instruction::RestoreOther { .. }
            | Instruction::Report { .. } => break Exit::Outside,
        }
    };
    thread.address = next as u32;
    *tank = fuel;
    exit
}

/// The watcher that never halts.
pub fn unwatched(_: usize) -> bool {
    false
}

/// What runs the bytecode. Every tier gives the same results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Tier {
    Interpreter,
    /// The interpreter, until a background thread has made machine code of what is hot.
    #[default]
    Native,
    /// Machine code for everything, made on the spot. It is for testing that the tiers agree.
    Eager,
}
