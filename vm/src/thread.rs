//! A running script. It is plain data, so it can be paused, copied and moved into an edited program.

use pounce_engine::{ActorKey, Easing, Side, Tweened, Vec2};

use crate::bytecode::{Address, Instruction};
use crate::named_values::NamedValues;
use crate::program::{Program, ScriptId};
use crate::value::Value;

slotmap::new_key_type! {
    pub struct ThreadId;
}

/// A call, in one word that machine code can store and compare whole.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub struct Frame(pub u64);

impl Frame {
    /// `site` is an index into the program's calls, and `warp` whether the caller was in warp.
    pub fn new(site: u32, warp: bool) -> Self {
        Self(u64::from(site) << 1 | u64::from(warp))
    }

    pub fn site(self) -> usize {
        (self.0 >> 1) as usize
    }

    pub fn warp(self) -> bool {
        self.0 & 1 == 1
    }
}

/// What a thread allocates. It outlives the thread, for the next one.
#[derive(Clone, Default)]
pub struct Stack {
    pub frames: Vec<Frame>,
    /// Each caller's locals, and then the script's own while it is not running.
    pub values: Vec<Value>,
    /// The threads that `broadcast and wait` started.
    pub awaited: Vec<ThreadId>,
}

impl Stack {
    pub fn size(&self) -> usize {
        self.frames.len() + self.values.len()
    }
}

/// Why a thread is not ready. A `clock` is its actor's tick number, which a pause stops, and a `tick` is the world's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Wait {
    #[default]
    None,
    Until {
        clock: u64,
    },
    /// Until the tick after this one.
    Tick(u64),
    /// For the awaited threads. They are not looked at again before `tick`.
    Threads {
        tick: u64,
    },
    Glide {
        from: Vec2,
        to: Vec2,
        clock: u64,
        ticks: f64,
        /// TurboWarp's glides follow a curve, and may change another property than the position. That is in `x`.
        easing: Option<Easing>,
        property: Option<Tweened>,
    },
    /// These three are promises in Scratch, so they end only between ticks.
    Parked {
        clock: u64,
    },
    Sound {
        voice: u64,
        tick: u64,
    },
    Answer,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Place {
    /// Running at once, on the agenda.
    #[default]
    Detached,
    /// At this index in the order of passes.
    Ordered(u32),
    /// Out of the order while its actor sleeps.
    Shelved,
}

#[derive(Clone, Default)]
pub struct Thread {
    pub script: ScriptId,
    pub actor: ActorKey,
    pub address: Address,
    pub stack: Stack,
    pub wait: Wait,
    pub place: Place,
    pub done: bool,
    /// It was restarted or stopped while running, and ends at its next yield.
    pub doomed: bool,
    pub warp: bool,
    /// Whether a `broadcast and wait` started it.
    pub is_awaited: bool,
    /// It is under an engine hat and has not yet yielded, so its loops do not either.
    pub at_once: bool,
    pub under_engine_hat: bool,
    /// The fuel count at which this step must yield.
    pub deadline: i64,
    pub cause: Cause,
    pub last_spawned: u64,
    /// What came with `tell`, if that started it.
    pub message: Option<Value>,
    pub variables: Option<Box<NamedValues>>,
}

/// What started a script.
#[derive(Clone, Copy, Debug, Default)]
pub struct Cause {
    /// The id that `the other` gives.
    pub other: u64,
    pub side: Option<Side>,
    /// How many transitions, spawns and level starts led to it within this step.
    pub depth: u32,
}

impl Thread {
    /// Leaves nothing of its last script but the stack, which that has emptied.
    #[inline(always)]
    pub fn cleared(&mut self) -> &mut Self {
        self.wait = Wait::None;
        self.place = Place::Detached;
        self.done = false;
        self.doomed = false;
        self.warp = false;
        self.at_once = false;
        self.under_engine_hat = false;
        self.cause = Cause::default();
        self.last_spawned = 0;
        self.message = None;
        self.variables = None;
        self.is_awaited = false;
        self
    }

    /// Every value that it holds.
    pub fn values(&self) -> [&[Value]; 3] {
        [&self.stack.values, self.message.as_slice(), self.variables.as_deref().map_or(&[], NamedValues::values)]
    }

    pub fn size(&self) -> usize {
        self.stack.size() + self.variables.as_ref().map_or(0, |variables| variables.values().len())
    }

    pub fn is_edge_test(&self) -> bool {
        self.at_once && !self.under_engine_hat
    }

    /// The script or custom block that it is inside.
    pub fn innermost(&self, program: &Program) -> ScriptId {
        self.stack.frames.last().map_or(self.script, |frame| program.calls[frame.site()].callee)
    }

    /// How many cells that uses.
    pub fn locals(&self, program: &Program) -> usize {
        program.script(self.innermost(program)).locals as usize
    }

    #[inline]
    pub fn store_locals(&mut self, program: &Program, cells: &[Value]) {
        let count = self.locals(program);
        if count > 0 {
            self.stack.values.extend_from_slice(&cells[..count]);
        }
    }

    /// A thread that has not run yet has none stored.
    #[inline]
    pub fn load_locals(&mut self, program: &Program, cells: &mut [Value]) {
        let count = self.locals(program);
        if let Some(start) = self.stack.values.len().checked_sub(count)
            && count > 0
        {
            cells[..count].copy_from_slice(&self.stack.values[start..]);
            self.stack.values.truncate(start);
        }
    }

    /// Goes back to the caller. Returns false if there is none.
    #[inline(always)]
    pub fn pop_frame(&mut self, program: &Program, cells: &mut [Value]) -> bool {
        let Some(frame) = self.stack.frames.pop() else { return false };
        let site = &program.calls[frame.site()];
        for cell in cells[..site.saved as usize].iter_mut().rev() {
            *cell = self.stack.values.pop().unwrap_or_default();
        }
        self.address = site.returns_to;
        self.warp = frame.warp();
        true
    }

    /// In Scratch, a promise at the very end of a loop's body stands in for that turn's yield.
    pub fn skip_end_of_turn(&mut self, program: &Program, cells: &mut [Value]) {
        loop {
            match program.code[self.address as usize] {
                Instruction::Jump { target } => self.address = target,
                Instruction::Return { early: false } if self.pop_frame(program, cells) => {}
                Instruction::Turn { .. } | Instruction::Repeat { .. } => return self.address += 1,
                _ => return,
            }
        }
    }

    /// Whether the call on top is to a block that is among the six nearest enclosing calls and C blocks.
    pub fn has_just_recursed(&self, program: &Program) -> bool {
        let mut sites = self.stack.frames.iter().rev().map(|frame| &program.calls[frame.site()]);
        let Some(call) = sites.next() else { return false };
        let mut distance = call.nesting;
        for outer in sites.take(6) {
            if distance < 6 && outer.callee == call.callee {
                return true;
            }
            distance += 1 + outer.nesting;
        }
        false
    }
}
