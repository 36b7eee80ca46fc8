//! The text form of scripts: scratchblocks notation, extended only as far as a lossless round trip needs.
//! `docs/format.md` describes it.

mod lex;
mod meaning;
mod read;
mod resolve;
mod scope;
mod wordings;
mod write;

pub use lex::narrow;
pub use meaning::numeral;
pub use read::{Parsed, read};
pub use scope::Scope;
pub use wordings::option;
pub use write::{write, write_blocks, write_heading};
