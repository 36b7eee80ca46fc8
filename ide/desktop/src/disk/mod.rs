//! The disk as [`Storage`].

mod file;
mod folder;

use std::fs::{File, TryLockError};
use std::path::{Path, PathBuf};

use file::plain;
use pounce_blocks::{Opened, Problem, Project};
use pounce_player::{Entry, Lock, Storage};

pub struct Disk;

impl Storage for Disk {
    fn entry(&self, path: &Path) -> Option<Entry> {
        let about = path.metadata().ok()?;
        Some(if about.is_dir() { Entry::Folder } else { Entry::File { bytes: about.len() } })
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        let entries = folder.read_dir().map_err(|error| plain(error).in_file(folder))?;
        Ok(entries.flatten().map(|entry| entry.path()).collect())
    }

    fn read(&self, path: &Path) -> Result<Vec<u8>, Problem> {
        file::read(path).map_err(|problem| problem.in_file(path))
    }

    fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Problem> {
        file::write(path, bytes).map_err(|problem| problem.in_file(path))
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<(), Problem> {
        file::rename(from, to).map_err(|problem| problem.in_file(from))
    }

    fn remove(&self, path: &Path) {
        let _ = if path.is_dir() { std::fs::remove_dir_all(path) } else { std::fs::remove_file(path) };
    }

    fn lock(&self, path: &Path) -> Result<Lock, Problem> {
        self.write(path, b"")?;
        let lock = File::create(path).map_err(|error| plain(error).in_file(path))?;
        // Some network drives have no locks. Then another editor may offer this one's work too soon, which loses nothing.
        let _ = lock.try_lock();
        Ok(Box::new(lock))
    }

    fn is_locked(&self, path: &Path) -> bool {
        File::open(path).is_ok_and(|lock| matches!(lock.try_lock(), Err(TryLockError::WouldBlock)))
    }

    fn absolute(&self, path: &Path) -> PathBuf {
        std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
    }

    fn is_project_folder(&self, path: &Path) -> bool {
        path.is_dir() && folder::is_project(path)
    }

    fn open_folder(&self, path: &Path, seen: &mut dyn FnMut(&str, &[u8])) -> Result<Opened, Problem> {
        folder::open(path, seen)
    }

    fn save_folder(&self, project: &Project, path: &Path) -> Result<(), Problem> {
        folder::save(project, path).map_err(|problem| problem.in_file(path))
    }
}
