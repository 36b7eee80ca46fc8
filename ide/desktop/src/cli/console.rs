//! What the commands share: opening what they are given, and printing.

use std::io::Write;
use std::path::Path;

use pounce_blocks::{Opened, ProblemKind, Project};
use pounce_player::files;
use pounce_ui::{msg, say};
use pounce_vm::Replay;

use crate::disk::Disk;
use crate::failure::Failure;

pub fn open(path: &Path) -> Result<Opened, Failure> {
    pounce_editor::open(&Disk, path).map_err(|cause| {
        if *cause.kind == ProblemKind::NotFound && path.extension().is_none() && !path.exists() {
            Failure::NoSuchProject { cause, games: pounce_projects::names().collect::<Vec<_>>().join(", ") }
        } else {
            cause.into()
        }
    })
}

pub fn open_and_warn(path: &Path) -> Result<Project, Failure> {
    let opened = open(path)?;
    opened.warnings.iter().for_each(|warning| warn(&say(warning)));
    Ok(opened.value)
}

pub fn open_replay(path: Option<&Path>) -> Result<Replay, Failure> {
    let Some(path) = path else { return Ok(Replay::default()) };
    Ok(files::read_text(&Disk, path)?.parse::<Replay>().map_err(|problem| problem.in_file(path))?)
}

pub fn warn(warning: &str) {
    eprintln!("{}", msg::warning(warning));
}

/// A reader that has gone away, as `head` does, is no error.
pub fn print(text: &str) {
    let _ = std::io::stdout().write_all(text.as_bytes());
}

/// Joins the console that started the program, if one did. Returns whether what is printed goes anywhere.
#[cfg(windows)]
#[expect(unsafe_code, reason = "the console is joined through a C function")]
pub fn attach() -> bool {
    use std::os::windows::io::AsRawHandle;

    use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
    // SAFETY: it takes a number, and changes only those standard handles that the program was not given.
    unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    !std::io::stderr().as_raw_handle().is_null()
}

#[cfg(not(windows))]
pub fn attach() -> bool {
    true
}
