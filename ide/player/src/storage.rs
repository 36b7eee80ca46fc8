//! Bytes that are kept under paths. Each problem names its path.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pounce_blocks::{MANIFEST, Opened, Problem, Project};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
    File { bytes: u64 },
    Folder,
}

/// Dropping it lets the lock go.
pub type Lock = Box<dyn Send>;

pub trait Storage: Send + Sync {
    fn entry(&self, path: &Path) -> Option<Entry>;
    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Problem>;
    fn read(&self, file: &Path) -> Result<Vec<u8>, Problem>;
    /// It happens whole or not at all, and makes the file's folder if need be.
    fn write(&self, file: &Path, bytes: &[u8]) -> Result<(), Problem>;
    fn rename(&self, from: &Path, to: &Path) -> Result<(), Problem>;
    /// Removes a file, or a folder with all that is in it, if it can.
    fn remove(&self, path: &Path);
    /// Makes a file, and holds it for as long as the lock or the program lasts.
    fn lock(&self, file: &Path) -> Result<Lock, Problem>;
    fn is_locked(&self, file: &Path) -> bool;

    /// A path that means the same wherever the program is started.
    fn absolute(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn is_project_folder(&self, path: &Path) -> bool {
        self.is_file(&path.join(MANIFEST))
    }

    /// Opens a project's folder, and shows `seen` each file that it is made of.
    fn open_folder(&self, folder: &Path, seen: &mut dyn FnMut(&str, &[u8])) -> Result<Opened, Problem> {
        let opened = pounce_blocks::open_folder(|file| {
            let path = folder.join(file);
            let bytes = self.read(&path).map_err(|problem| problem.within(&path))?;
            seen(file, &bytes);
            Ok(Arc::from(bytes))
        });
        opened.map_err(|problem| problem.in_file(folder))
    }

    fn save_folder(&self, project: &Project, folder: &Path) -> Result<(), Problem> {
        let files = pounce_blocks::to_folder(project, &|_, _| true).map_err(|problem| problem.in_file(folder))?;
        files.iter().try_for_each(|(file, bytes)| self.write(&folder.join(file), bytes))
    }

    fn exists(&self, path: &Path) -> bool {
        self.entry(path).is_some()
    }

    fn is_file(&self, path: &Path) -> bool {
        matches!(self.entry(path), Some(Entry::File { .. }))
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.entry(path) == Some(Entry::Folder)
    }
}
