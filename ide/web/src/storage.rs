//! The page's files as [`Storage`]: those that the browser keeps, and those that were picked or dropped.

use std::path::{Path, PathBuf};

use pounce_blocks::{Problem, ProblemKind};
use pounce_player::{Entry, Lock, Storage};

use crate::browser;

pub struct PageStorage;

struct HeldLock(String);

impl Drop for HeldLock {
    fn drop(&mut self) {
        browser::set_lock(&self.0, false);
    }
}

/// Every path here was made from text.
fn text(path: &Path) -> &str {
    path.to_str().unwrap_or_default()
}

impl Storage for PageStorage {
    fn entry(&self, path: &Path) -> Option<Entry> {
        match browser::file_size(text(path)) {
            Some(bytes) => Some(Entry::File { bytes: bytes as u64 }),
            None => (!browser::names_in(text(path)).is_empty()).then_some(Entry::Folder),
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        Ok(browser::names_in(text(folder)).iter().map(|name| folder.join(name)).collect())
    }

    fn read(&self, file: &Path) -> Result<Vec<u8>, Problem> {
        let size = browser::file_size(text(file));
        pounce_blocks::check_file_size(size.unwrap_or_default() as u64).map_err(|problem| problem.in_file(file))?;
        let cause = if size.is_some() { ProblemKind::NotAllowed } else { ProblemKind::NotFound };
        browser::read_file(text(file)).ok_or_else(|| cause.in_file(file))
    }

    /// The browser finishes it later. If that fails, the page says so.
    fn write(&self, file: &Path, bytes: &[u8]) -> Result<(), Problem> {
        browser::write_file(text(file), bytes);
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<(), Problem> {
        self.write(to, &self.read(from)?)?;
        self.remove(from);
        Ok(())
    }

    fn remove(&self, path: &Path) {
        browser::remove_files(text(path));
    }

    fn lock(&self, file: &Path) -> Result<Lock, Problem> {
        browser::set_lock(text(file), true);
        Ok(Box::new(HeldLock(text(file).to_owned())))
    }

    fn is_locked(&self, file: &Path) -> bool {
        browser::is_locked(text(file))
    }
}
