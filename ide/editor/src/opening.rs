//! Finding the project that a path or a name means.

use std::path::Path;

use pounce_blocks::{Opened, Problem, Project};
use pounce_player::{Storage, files};

/// Whether a path is a file or a project's folder, and so no name of a bundled project.
pub fn is_stored(storage: &dyn Storage, path: &Path) -> bool {
    storage.is_file(path) || storage.is_project_folder(path)
}

/// A bundled project as the gallery gives it: with names in the screen's language, and knowing which lesson it is.
pub fn from_gallery(name: &str) -> Option<Project> {
    let project = pounce_projects::open(name)?.ok()?.value.translated(pounce_ui::language());
    Some(Project { lesson: pounce_projects::lesson_named(name).unwrap_or_default().to_owned(), ..project })
}

/// Opens a project or a Tiled map, or else the bundled project of that name.
pub fn open(storage: &dyn Storage, path: &Path) -> Result<Opened, Problem> {
    if !is_stored(storage, path)
        && let Some(bundled) = path.to_str().and_then(pounce_projects::open)
    {
        return bundled;
    }
    files::open(storage, path)
}
