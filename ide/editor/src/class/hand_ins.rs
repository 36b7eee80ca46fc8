//! Finding the projects in a class's folder, however they were named or wrapped.

use std::path::{Path, PathBuf};

use pounce_blocks::{Problem, Project};
use pounce_player::Storage;
use pounce_player::files::has_ending;

const PROJECT_ENDINGS: [&str; 5] = ["pounce", "sb3", "sb2", "blocks", "zip"];
/// What systems, and marking itself, leave in a folder.
const LITTER: [&str; 5] = ["csv", "db", "ini", "lnk", "tmp"];
const DEEPEST: usize = 4;

/// A file or a project's folder, and the name that it gives its pupil.
pub struct File {
    path: PathBuf,
    pupil: String,
}

pub struct HandIn {
    pub pupil: String,
    pub file: String,
    pub project: Result<Project, Problem>,
}

fn is_hidden(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with(['.', '~']) || name == "__macosx"
}

/// Without the endings that a project's file may have gathered, as in `ada.pounce.zip`.
fn without_endings(path: &Path) -> PathBuf {
    let mut path = path.with_extension("");
    while has_ending(&path, &PROJECT_ENDINGS) {
        path.set_extension("");
    }
    path
}

/// What is at a path: itself if it is a project or a file, and otherwise all that is in it and its folders, by name.
pub fn find(storage: &dyn Storage, top: &Path) -> Vec<File> {
    let (mut found, mut waiting) = (Vec::new(), vec![(top.to_owned(), 0)]);
    while let Some((path, depth)) = waiting.pop() {
        if depth > 0 && (is_hidden(&path) || has_ending(&path, &LITTER)) {
            continue;
        } else if storage.is_project_folder(&path) || !storage.is_folder(&path) {
            found.push(path);
        } else if depth < DEEPEST {
            waiting.extend(storage.list(&path).into_iter().flatten().map(|inner| (inner, depth + 1)));
        }
    }
    // A picture or a note that came with a project is no hand-in of its own.
    let is_project = |path: &PathBuf| has_ending(path, &PROJECT_ENDINGS) || storage.is_project_folder(path);
    let projects: Vec<PathBuf> = found.iter().filter(|path| is_project(path)).cloned().collect();
    let came_with = |path: &Path, project: &PathBuf| {
        without_endings(path) == without_endings(project)
            || (path.parent() != Some(top) && path.parent() == project.parent())
    };
    let is_archive = |path: &Path| storage.read(path).is_ok_and(|bytes| pounce_blocks::open_archive(bytes, "").is_ok());
    found.retain(|path| {
        is_project(path) || !projects.iter().any(|project| came_with(path, project)) || is_archive(path)
    });
    found.sort_by_cached_key(|path| (path.to_string_lossy().to_lowercase(), path.clone()));
    let file = |path: PathBuf| {
        let own = match path.strip_prefix(top) {
            Ok(inner) if inner.file_name().is_some() => inner,
            _ => path.file_name().map_or(&*path, Path::new),
        };
        let pupil = if storage.is_folder(&path) { own.to_owned() } else { without_endings(own) };
        File { pupil: pupil.to_string_lossy().into_owned(), path }
    };
    found.into_iter().map(file).collect()
}

impl File {
    pub fn failed(&self, problem: Problem) -> HandIn {
        HandIn { pupil: self.pupil.clone(), file: self.path.display().to_string(), project: Err(problem) }
    }

    /// One hand-in, or one for each project in a zip of several.
    pub fn open(&self, storage: &dyn Storage) -> Vec<HandIn> {
        let (pupil, file) = (self.pupil.clone(), self.path.display().to_string());
        let problem = match crate::opening::open(storage, &self.path) {
            Ok(opened) if !has_ending(&self.path, &["zip"]) => {
                return vec![HandIn { pupil, file, project: Ok(opened.value) }];
            }
            opened => opened.map(|opened| opened.value).map_err(|problem| problem.within(&self.path)),
        };
        let inside = storage.read(&self.path).map(pounce_blocks::open_wrapped).unwrap_or_default();
        if inside.is_empty() {
            return vec![HandIn { pupil, file, project: problem }];
        }
        let is_alone = inside.len() == 1;
        let hand_in = |(name, project): (String, Result<Project, Problem>)| HandIn {
            pupil: if is_alone {
                pupil.clone()
            } else {
                format!("{pupil}/{}", without_endings(Path::new(&name)).display())
            },
            file: format!("{file}/{name}"),
            project,
        };
        inside.into_iter().map(hand_in).collect()
    }
}
