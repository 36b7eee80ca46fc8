//! How large a project may be. `docs/format.md` lists these. Each is checked before the memory is spent, and
//! again in saving, so that nothing is called saved that would not open.

use crate::{Problem, ProblemKind};

/// The most bytes in one file, and in all of a project's files, unpacked.
const FILE: u64 = 256 << 20;
const PROJECT: u64 = 512 << 20;
pub(crate) const SPRITES: usize = 20_000;
/// In all of a project's levels.
pub(crate) const CELLS: usize = 64_000_000;
/// In all of a project's lists that have files of their own. It is a little more than a running project can hold.
pub(crate) const ITEMS: usize = 30_000_000;
/// Values in one TOML or JSON file, and words and inputs in one file of scripts.
const VALUES: usize = 3_000_000;
const PIECES: usize = 4_000_000;

pub(crate) fn too_large() -> Problem {
    ProblemKind::TooLarge { file_mb: FILE >> 20, project_mb: PROJECT >> 20 }.into()
}

/// What is left of the bytes that a project may have.
pub(crate) struct Allowance(u64);

impl Allowance {
    pub fn new() -> Self {
        Self(PROJECT)
    }

    /// The most that the next file may have.
    pub fn next(&self) -> u64 {
        self.0.min(FILE)
    }

    pub fn spend(&mut self, bytes: usize) -> Result<(), Problem> {
        let fits = bytes as u64 <= self.next();
        self.0 = self.0.saturating_sub(bytes as u64);
        fits.then_some(()).ok_or_else(too_large)
    }
}

/// Counts the marks that start a value. Those inside a text of one line start none.
pub(crate) fn check_values(text: &str) -> Result<(), Problem> {
    let (mut count, mut quote, mut is_escaped) = (0, None, false);
    for byte in text.bytes() {
        match (quote, byte) {
            (_, b'\n') => (quote, is_escaped) = (None, false),
            _ if std::mem::take(&mut is_escaped) => {}
            (Some(b'"'), b'\\') => is_escaped = true,
            (Some(open), _) => quote = quote.filter(|_| byte != open),
            (None, b'"' | b'\'') => quote = Some(byte),
            (None, b',' | b'[' | b'{' | b'=') => count += 1,
            _ => {}
        }
    }
    (count <= VALUES).then_some(()).ok_or_else(|| ProblemKind::TooManyValues { most: VALUES }.into())
}

pub(crate) fn check_script(text: &str) -> Result<(), Problem> {
    let is_mark = |c: char| "\n\r()[]<>/".contains(crate::text::narrow(c));
    let count = text.split_whitespace().count() + text.matches(is_mark).count();
    (count <= PIECES).then_some(()).ok_or_else(|| ProblemKind::TooManyWords { most: PIECES }.into())
}

pub(crate) fn check_items(count: usize) -> Result<(), Problem> {
    (count <= ITEMS).then_some(()).ok_or_else(|| ProblemKind::TooManyItems { most: ITEMS }.into())
}

/// Refuses a file that could hold no project, before it is read.
pub fn check_file_size(bytes: u64) -> Result<(), Problem> {
    if bytes > PROJECT { Err(too_large()) } else { Ok(()) }
}

/// Refuses a picture or a sound that no project could hold.
pub fn check_asset_size(bytes: usize) -> Result<(), Problem> {
    Allowance::new().spend(bytes)
}
