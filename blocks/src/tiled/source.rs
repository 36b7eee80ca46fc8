//! The files that a map names, and the notes of what was left out.

use std::path::{Path, PathBuf};

use crate::Problem;

/// Gives the contents of a file.
pub type Read<'a> = &'a dyn Fn(&Path) -> Result<Vec<u8>, Problem>;
pub type Notes = indexmap::IndexSet<Problem>;

/// The folder of the file that is being read.
#[derive(Clone, Copy)]
pub struct Folder<'a> {
    pub path: &'a Path,
    pub read: Read<'a>,
}

impl<'a> Folder<'a> {
    pub fn of(file: &'a Path, read: Read<'a>) -> Self {
        Self { path: file.parent().unwrap_or(Path::new("")), read }
    }

    pub fn find(self, file: &str) -> PathBuf {
        self.path.join(file.replace('\\', "/"))
    }
}
