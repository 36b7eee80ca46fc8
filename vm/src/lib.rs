//! Runs a project: the compiler, the interpreter, the scheduler and the built-in blocks.
//! It knows nothing of windows, files or the clock. The host calls [`Vm::tick`], then reads the scene and drains
//! the audio commands.

mod builtins;
mod bytecode;
mod choice;
mod compile;
mod cost;
mod debug;
mod disasm;
mod hash;
mod hints;
mod input;
mod inspect;
mod interpreter;
mod key;
mod lists;
mod live;
mod load;
mod marking;
mod maths;
mod memory;
mod monitors;
mod named_values;
#[cfg(feature = "native")]
mod native;
mod problem;
mod program;
mod replay;
mod report;
mod schedule;
mod state;
mod text;
mod thread;
mod value;
mod vm;
mod watchers;

pub use cost::{Advice, Cost, MessageCost, ScriptCost, Search, Sender, Traffic, advise};
pub use disasm::{Line, disassemble};
pub use input::{InputEvent, MouseButton};
pub use inspect::TargetState;
pub use interpreter::Tier;
pub use key::Key;
pub use lists::MAX_ITEMS;
pub use load::solidity_of;
pub use marking::{Mark, Marking, resemblance};
pub use monitors::MonitorValue;
#[cfg(all(feature = "native", not(target_arch = "wasm32")))]
pub use native::start_compiler;
pub use problem::{BlockPlace, RunProblem, Warning};
pub use replay::{Ending, Replay};
pub use report::{cost_report, report};
pub use schedule::{Budget, Progress};
pub use state::Say;
pub use vm::{Options, Vm};
pub use watchers::{Halt, LogLine, Verdict};
