//! A project as a folder. A save touches many files, yet happens whole or not at all.
//!
//! The changed files are first written into [`DRAFT`], which one rename then turns into [`SAVED`]. From that
//! moment the new project is the one that opens, since readers look there first. Last, each file moves to its place.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::disk::{self, Finder, plain};
use super::limits::Allowance;
use super::{FileError, MANIFEST, Opened, load, store};
use crate::Project;

const DRAFT: &str = ".pounce-draft";
const SAVED: &str = ".pounce-saved";

pub(super) fn is_project(folder: &Path) -> bool {
    folder.join(SAVED).join(MANIFEST).is_file() || Finder::new(folder).find(MANIFEST).is_file()
}

/// Opens the project, and shows `seen` each file that it is made of.
pub(super) fn open(folder: &Path, mut seen: impl FnMut(&str, &Arc<[u8]>)) -> Result<Opened, FileError> {
    let (saved, mut allowance) = (Some(folder.join(SAVED)).filter(|saved| is_real_folder(saved)), Allowance::new());
    let (saved, in_place) = (saved.as_deref().map(Finder::new), Finder::new(folder));
    let mut known = std::collections::HashMap::<String, Arc<[u8]>>::new();
    let opened = load::project(&mut |file| {
        if let Some(bytes) = known.get(file) {
            return Ok(bytes.clone());
        }
        let newer = saved.as_ref().and_then(|saved| saved.read(file).ok());
        let bytes = newer.map_or_else(|| in_place.read(file), Ok)?;
        allowance.spend(bytes.len())?;
        seen(file, &bytes);
        Ok(known.entry(file.to_owned()).or_insert(bytes).clone())
    });
    opened.map_err(|error| FileError::at(&folder.join(error.file), error.cause))
}

fn is_real_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|about| about.is_dir())
}

pub(super) fn save(project: &Project, folder: &Path) -> Result<(), String> {
    let folder = &disk::follow_links(folder)?;
    std::fs::create_dir_all(folder).map_err(plain)?;
    finish(folder)?;
    // Only the files of the project that is there may be replaced. Anything else is someone's own.
    let mut own = HashSet::from([MANIFEST.to_owned()]);
    let _ = open(folder, |file, _| own.extend([disk::normal(file)]));
    let finder = Finder::new(folder);
    let holds = |file: &str, bytes: &[u8]| finder.read(file).is_ok_and(|old| *old == *bytes);
    let is_free = |file: &str, bytes: &[u8]| {
        own.contains(&disk::normal(file)) || !finder.find(file).exists() || holds(file, bytes)
    };
    let (files, draft) = (store::project(project, &is_free)?, folder.join(DRAFT));
    let write = || {
        for (file, bytes) in files.iter().filter(|(file, bytes)| !holds(file, bytes)) {
            place_for(&finder, file)?;
            disk::write(&draft.join(file), bytes)?;
        }
        if draft.exists() {
            disk::flush_folder(&draft);
            std::fs::rename(&draft, folder.join(SAVED)).map_err(plain)?;
            disk::flush_folder(folder);
        }
        Ok(())
    };
    write().inspect_err(|_: &String| drop(std::fs::remove_dir_all(&draft)))?;
    finish(folder)
}

/// Where a file goes. Refuses a place that a link leads out of the project, or that cannot take a file.
fn place_for(finder: &Finder<'_>, file: &str) -> Result<PathBuf, String> {
    let fail = |cause: String| format!("{file}: {cause}");
    let (folder, path) = (finder.folder, disk::follow_links(&finder.find(file)).map_err(fail)?);
    let nearest = path.ancestors().skip(1).find(|ancestor| ancestor.symlink_metadata().is_ok()).unwrap_or(folder);
    if !nearest.canonicalize().map_err(plain)?.starts_with(folder.canonicalize().map_err(plain)?) {
        return Err(fail(disk::OUTSIDE.into()));
    } else if !nearest.is_dir() || path.is_dir() {
        return Err(format!("{file}: something else is in its way"));
    }
    disk::check_writable(&path).map_err(fail)?;
    Ok(path)
}

/// Moves the files of the last save to their places, and clears away a draft that never became a save.
fn finish(folder: &Path) -> Result<(), String> {
    let (saved, mut waiting) = (folder.join(SAVED), vec![PathBuf::new()]);
    let finder = Finder::new(folder);
    while is_real_folder(&saved)
        && let Some(inner) = waiting.pop()
    {
        for entry in std::fs::read_dir(saved.join(&inner)).map_err(plain)?.flatten() {
            let file = inner.join(entry.file_name());
            if is_real_folder(&entry.path()) {
                waiting.push(file);
                continue;
            }
            let place = place_for(&finder, &file.to_string_lossy())?;
            place.parent().map_or(Ok(()), std::fs::create_dir_all).map_err(plain)?;
            std::fs::rename(entry.path(), place).map_err(plain)?;
        }
        disk::flush_folder(&folder.join(inner));
    }
    for ours in [saved, folder.join(DRAFT)].iter().filter(|ours| ours.symlink_metadata().is_ok()) {
        std::fs::remove_dir_all(ours).map_err(plain)?;
    }
    Ok(())
}
