//! Runs a project: the compiler, the interpreter, the scheduler and the built-in blocks.
//! It knows nothing of windows, files or the clock. The host calls [`Vm::tick`], then reads the scene and drains
//! the audio commands.

mod builtins;
mod bytecode;
mod compile;
mod disasm;
mod input;
mod inspect;
mod interpreter;
mod lists;
mod live;
mod load;
mod maths;
mod memory;
mod monitors;
mod program;
mod schedule;
mod text;
mod thread;
mod value;
mod vm;

pub use disasm::disassemble;
pub use input::{InputEvent, Key};
pub use inspect::{Say, TargetState};
pub use monitors::MonitorValue;
pub use schedule::{Budget, Progress};
pub use vm::{Options, Vm, Warning};
