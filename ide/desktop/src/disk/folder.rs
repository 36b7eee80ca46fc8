//! A project as a folder. A save touches many files, yet happens whole or not at all.
//!
//! The changed files are first written into [`DRAFT`], which one rename then turns into [`SAVED`]. From that
//! moment the new project is the one that opens, since readers look there first. Last, each file moves to its place.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use pounce_blocks::{MANIFEST, Opened, Problem, ProblemKind, Project, normal_path};

use super::file;
use super::file::{self as disk, Finder, plain};

const DRAFT: &str = ".pounce-draft";
const SAVED: &str = ".pounce-saved";

pub(super) fn is_project(folder: &Path) -> bool {
    folder.join(SAVED).join(MANIFEST).is_file() || Finder::new(folder).find(MANIFEST).is_file()
}

/// Opens the project, and shows `seen` each file that it is made of.
pub(super) fn open(folder: &Path, seen: &mut dyn FnMut(&str, &[u8])) -> Result<Opened, Problem> {
    let saved = folder.join(SAVED);
    let (newer, in_place) = (is_real_folder(&saved).then(|| Finder::new(&saved)), Finder::new(folder));
    let opened = pounce_blocks::open_folder(|file| {
        let bytes = match newer.as_ref().map(|newer| newer.read(file)) {
            Some(Ok(bytes)) => bytes,
            _ => in_place.read(file)?,
        };
        seen(file, &bytes);
        Ok(bytes)
    });
    opened.map_err(|mut problem| {
        if let Some(file) = problem.in_files.first_mut() {
            *file = folder.join(&file).display().to_string();
        }
        problem
    })
}

fn is_real_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|about| about.is_dir())
}

pub(super) fn save(project: &Project, folder: &Path) -> Result<(), Problem> {
    let folder = &disk::follow_links(folder)?;
    std::fs::create_dir_all(folder).map_err(plain)?;
    finish(folder)?;
    // Only the files of the project that is there may be replaced. Anything else is someone's own.
    let mut own = HashSet::from([MANIFEST.to_owned()]);
    let _ = open(folder, &mut |file, _| own.extend([normal_path(file)]));
    let finder = Finder::new(folder);
    let holds = |file: &str, bytes: &[u8]| finder.read(file).is_ok_and(|old| *old == *bytes);
    let is_free = |file: &str, bytes: &[u8]| {
        own.contains(&normal_path(file)) || !finder.find(file).exists() || holds(file, bytes)
    };
    let (files, draft) = (pounce_blocks::to_folder(project, &is_free)?, folder.join(DRAFT));
    let write = || {
        for (file, bytes) in files.iter().filter(|(file, bytes)| !holds(file, bytes)) {
            place_for(&finder, file)?;
            disk::write(&draft.join(file), bytes)?;
        }
        if draft.exists() {
            disk::flush_folder(&draft);
            file::rename(&draft, &folder.join(SAVED))?;
            disk::flush_folder(folder);
        }
        Ok(())
    };
    write().inspect_err(|_: &Problem| drop(std::fs::remove_dir_all(&draft)))?;
    finish(folder)
}

/// Where a file goes. Refuses a place that a link leads out of the project, or that cannot take a file.
fn place_for(finder: &Finder<'_>, file: &str) -> Result<PathBuf, Problem> {
    let fail = |problem: Problem| problem.in_file(file);
    let (folder, path) = (finder.folder, disk::follow_links(&finder.find(file)).map_err(fail)?);
    let nearest = path.ancestors().skip(1).find(|ancestor| ancestor.symlink_metadata().is_ok()).unwrap_or(folder);
    if !nearest.canonicalize().map_err(plain)?.starts_with(folder.canonicalize().map_err(plain)?) {
        return Err(fail(ProblemKind::OutsideProject.into()));
    } else if !nearest.is_dir() || path.is_dir() {
        return Err(ProblemKind::InTheWay.in_file(file));
    }
    disk::check_writable(&path).map_err(fail)?;
    Ok(path)
}

/// Moves the files of the last save to their places, and clears away a draft that never became a save.
fn finish(folder: &Path) -> Result<(), Problem> {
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
            file::rename(&entry.path(), &place)?;
        }
        disk::flush_folder(&folder.join(inner));
    }
    for ours in [saved, folder.join(DRAFT)].iter().filter(|ours| ours.symlink_metadata().is_ok()) {
        std::fs::remove_dir_all(ours).map_err(plain)?;
    }
    Ok(())
}
