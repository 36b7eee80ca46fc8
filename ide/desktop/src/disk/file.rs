//! Reading and writing single files, with causes that people can act on.

use std::cell::RefCell;
use std::collections::HashMap;
use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pounce_blocks::{Problem, ProblemKind, normal_path};

const MOST_LINKS: usize = 40;
/// The rests between tries at a file that is held double up to this, which makes five seconds in all.
const LONGEST_REST: Duration = Duration::from_millis(2560);

pub(super) fn plain(error: std::io::Error) -> Problem {
    match error.kind() {
        ErrorKind::NotFound => ProblemKind::NotFound.into(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => ProblemKind::NotAllowed.into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => ProblemKind::DiskFull.into(),
        ErrorKind::IsADirectory => ProblemKind::IsFolder.into(),
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => ProblemKind::FileInTheWay.into(),
        _ => ProblemKind::System { detail: error.to_string() }.into(),
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, Problem> {
    let about = std::fs::metadata(path).map_err(plain)?;
    if !about.is_file() {
        return Err(ProblemKind::NotOrdinaryFile.into());
    }
    pounce_blocks::check_file_size(about.len())?;
    patiently(|| std::fs::read(path))
}

/// Finds files in a folder, however another system has spelled them. It lists each folder inside at most once.
pub(super) struct Finder<'a> {
    pub folder: &'a Path,
    /// The paths in a folder, by their [`normal_path`] names.
    listings: RefCell<HashMap<PathBuf, HashMap<String, PathBuf>>>,
}

impl<'a> Finder<'a> {
    pub fn new(folder: &'a Path) -> Self {
        Self { folder, listings: RefCell::default() }
    }

    pub fn find(&self, file: &str) -> PathBuf {
        file.split(['/', '\\']).fold(self.folder.to_owned(), |folder, name| self.find_in(folder, name))
    }

    fn find_in(&self, folder: PathBuf, name: &str) -> PathBuf {
        let exact = folder.join(name);
        if exact.exists() {
            return exact;
        }
        let mut listings = self.listings.borrow_mut();
        let listing = listings.entry(folder).or_insert_with_key(|folder| {
            let entries = folder.read_dir().into_iter().flatten().flatten();
            entries.map(|entry| (normal_path(&entry.file_name().to_string_lossy()), entry.path())).collect()
        });
        listing.get(&normal_path(name)).cloned().unwrap_or(exact)
    }

    /// Reads a file that a project names, unless it lies outside the project.
    pub fn read(&self, file: &str) -> Result<Arc<[u8]>, Problem> {
        let file = file.replace('\\', "/");
        if !Path::new(&file).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
            return Err(ProblemKind::OutsideProject.into());
        }
        let path = self.find(&file).canonicalize().map_err(plain)?;
        if !path.starts_with(self.folder.canonicalize().map_err(plain)?) {
            return Err(ProblemKind::OutsideProject.into());
        }
        read(&path).map(Arc::from)
    }
}

/// The file that a link leads to, even if that is not there yet. A rename onto the link would replace the link.
pub(super) fn follow_links(path: &Path) -> Result<PathBuf, Problem> {
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        let Ok(target) = path.read_link() else { return Ok(path) };
        path = path.parent().unwrap_or(Path::new("")).join(target);
    }
    Err(ProblemKind::LinkLoop.into())
}

/// A rename would replace a file that its owner has locked.
pub(super) fn check_writable(path: &Path) -> Result<(), Problem> {
    match std::fs::metadata(path) {
        Ok(old) if old.permissions().readonly() => Err(ProblemKind::ReadOnly.into()),
        _ => Ok(()),
    }
}

/// Makes the renames in a folder outlast a power cut. Not every system can, or needs to.
pub(super) fn flush_folder(folder: &Path) {
    let _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
}

/// On Windows, a virus scanner or a sync program holds a file for a moment after it changes.
fn patiently<T>(mut attempt: impl FnMut() -> std::io::Result<T>) -> Result<T, Problem> {
    // Access denied, sharing violation, and lock violation.
    let is_held = |error: &std::io::Error| cfg!(windows) && matches!(error.raw_os_error(), Some(5 | 32 | 33));
    let mut rest = Duration::from_millis(5);
    loop {
        match attempt() {
            Err(error) if is_held(&error) && rest <= LONGEST_REST => std::thread::sleep(rest),
            result => return result.map_err(plain),
        }
        rest *= 2;
    }
}

pub(super) fn rename(from: &Path, to: &Path) -> Result<(), Problem> {
    patiently(|| std::fs::rename(from, to))
}

/// Replaces a file in one step, once its new contents are on the disk.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), Problem> {
    let path = &follow_links(path)?;
    let old = std::fs::metadata(path).ok();
    if old.as_ref().is_some_and(|old| old.len() == bytes.len() as u64) && read(path).is_ok_and(|old| old == bytes) {
        return Ok(());
    }
    check_writable(path)?;
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    std::fs::create_dir_all(folder).map_err(plain)?;
    // An ordinary `create` gives the usual permissions, where a temporary file's own are private.
    let create = |path: &Path| std::fs::File::create_new(path);
    let mut file = tempfile::Builder::new().prefix(".saving").make_in(folder, create).map_err(plain)?;
    if let Some(old) = old.filter(|old| old.is_file()) {
        file.as_file().set_permissions(old.permissions()).map_err(plain)?;
    }
    file.write_all(bytes).and_then(|()| file.as_file().sync_all()).map_err(plain)?;
    let mut new = file.into_temp_path();
    rename(&new, path)?;
    new.disable_cleanup(true);
    flush_folder(folder);
    Ok(())
}
