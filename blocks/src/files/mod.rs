//! A project's files, as bytes in and bytes out: a folder's, `.pounce` and `.sb3` archives, and lone `.blocks` files.

mod load;
mod manifest;
mod migrate;
mod store;

use std::collections::HashMap;
use std::sync::Arc;

pub use manifest::MANIFEST;

use crate::archive::{self, Archive, Files};
use crate::limits::Allowance;
use crate::{Opened, Problem, ProblemKind, Project, Sprite, sb3};

/// Opens a project whose files `read` gives, by their paths from its folder. It asks for each once.
pub fn open_folder(mut read: impl FnMut(&str) -> Result<Arc<[u8]>, Problem>) -> Result<Opened, Problem> {
    let (mut known, mut allowance) = (HashMap::<String, Arc<[u8]>>::new(), Allowance::new());
    load::project(&mut |file| {
        if let Some(bytes) = known.get(file) {
            return Ok(bytes.clone());
        }
        let bytes = read(file)?;
        allowance.spend(bytes.len())?;
        known.insert(file.to_owned(), bytes.clone());
        Ok(bytes)
    })
}

/// Opens a project whose files are in memory.
pub fn open_embedded<'a>(file: impl Fn(&str) -> Option<&'a [u8]>) -> Result<Opened, Problem> {
    open_folder(|path| Ok(file(path).ok_or(ProblemKind::NotFound)?.into()))
}

/// Opens the contents of a lone `.blocks` file, as a project with one sprite.
pub fn open_script(bytes: &[u8], name: &str) -> Result<Opened, Problem> {
    load::lone_script(name, bytes)
}

/// Opens the contents of a `.pounce` file, or of an `.sb3` file, which takes the `name`.
pub fn open_archive(bytes: Vec<u8>, name: &str) -> Result<Opened, Problem> {
    let mut archive = Archive::open(bytes)?;
    archive.check_size()?;
    if !archive.enter(MANIFEST) {
        return sb3::import(&mut archive, name);
    }
    let (is_from_version_0_1, mut migrated) = (archive.is_from_version_0_1(), indexmap::IndexSet::new());
    let mut opened = load::project(&mut |file| {
        let bytes = archive.read(file)?;
        if is_from_version_0_1 && let Some(text) = migrate::text_from_version_0_1(file, &bytes) {
            migrated.insert(ProblemKind::WasGbk.in_file(file));
            return Ok(text);
        }
        Ok(bytes)
    })?;
    opened.warnings.extend(migrated);
    Ok(opened)
}

/// The projects that were zipped to be sent, each with its path in the archive. Zips within zips are looked into.
pub fn open_wrapped(bytes: Vec<u8>) -> Vec<(String, Result<Project, Problem>)> {
    let mut found = Vec::new();
    unwrap(bytes, "", &mut Allowance::new(), &mut found);
    found
}

fn unwrap(bytes: Vec<u8>, outer: &str, allowance: &mut Allowance, found: &mut Vec<(String, Result<Project, Problem>)>) {
    const DEEPEST: usize = 3;
    const MOST_PROJECTS: usize = 500;
    let Ok(mut archive) = Archive::open(bytes) else { return };
    if archive.enter(MANIFEST) || archive.enter("project.json") {
        return;
    }
    for file in archive.paths() {
        let is_litter = file.split('/').any(|part| part.starts_with('.') || part == "__macosx");
        if is_litter || found.len() >= MOST_PROJECTS {
            continue;
        }
        let path = format!("{outer}{file}");
        let inner = archive.read(&file).and_then(|bytes| allowance.spend(bytes.len()).map(|()| bytes.to_vec()));
        match inner {
            Ok(inner) if !inner.starts_with(b"PK") => {}
            Ok(inner) => match open_archive(inner.clone(), &file) {
                Ok(opened) => found.push((path, Ok(opened.value))),
                Err(problem) if file.ends_with(".pounce") || file.ends_with(".sb3") => found.push((path, Err(problem))),
                Err(_) if outer.matches(".zip/").count() < DEEPEST && file.ends_with(".zip") => {
                    unwrap(inner, &format!("{path}/"), allowance, found);
                }
                Err(_) => {}
            },
            Err(problem) => return found.push((path, Err(problem))),
        }
    }
}

/// Opens the contents of a Scratch `.sprite3` file.
pub fn open_sprite(bytes: Vec<u8>) -> Result<Opened<Sprite>, Problem> {
    sb3::import_sprite(&mut Archive::open(bytes)?)
}

/// A project's files, by their paths from its folder. `is_free` says whether some contents may be put at a path.
pub fn to_folder(project: &Project, is_free: &dyn Fn(&str, &[u8]) -> bool) -> Result<Files, Problem> {
    store::project(project, is_free)
}

/// The contents of a `.pounce` file.
pub fn to_archive(project: &Project) -> Result<Vec<u8>, Problem> {
    archive::pack(&store::project(project, &|_, _| true)?)
}

/// The contents of an `.sb3` file. The warnings say what will be different in Scratch. Pictures and sounds are
/// written as they are, so they must be in forms that it reads.
pub fn to_scratch(project: &Project) -> Result<Opened<Vec<u8>>, Problem> {
    let Opened { value: files, warnings } = sb3::export(project)?;
    Ok(Opened { value: archive::pack(&files)?, warnings })
}

/// The contents of a `.sprite3` file for a project's first sprite, on the same terms.
pub fn to_scratch_sprite(project: &Project) -> Result<Opened<Vec<u8>>, Problem> {
    let Opened { value: files, warnings } = sb3::export_sprite(project)?;
    Ok(Opened { value: archive::pack(&files)?, warnings })
}
