//! Opening and saving: folders, `.pounce` and `.sb3` archives, and lone `.blocks` files.

mod archive;
mod disk;
mod load;
mod manifest;
mod store;

use std::path::Path;
use std::sync::Arc;

pub(crate) use archive::Archive;
pub use disk::decode_text;

use crate::{Project, Sprite, sb3};

const MANIFEST: &str = "project.toml";

/// Why a file could not be opened or saved.
#[derive(Debug, thiserror::Error)]
#[error("{file}: {cause}")]
pub struct FileError {
    pub file: String,
    pub cause: String,
}

impl FileError {
    fn at(path: &Path, cause: impl ToString) -> Self {
        Self { file: path.display().to_string(), cause: cause.to_string() }
    }
}

/// Something that was read, and what was repaired or left out on the way.
#[derive(Debug)]
pub struct Opened<T = Project> {
    pub value: T,
    pub warnings: Vec<String>,
}

/// A project's files by their relative paths.
pub(crate) type Files = indexmap::IndexMap<String, Arc<[u8]>>;

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Opens a folder or its `project.toml`, a `.pounce` or `.sb3` file, or a lone `.blocks` file.
pub fn open(path: &Path) -> Result<Opened, FileError> {
    if path.file_name().is_some_and(|name| name == MANIFEST) && path.is_file() {
        return open(path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new(".")));
    }
    if path.is_dir() {
        if !path.join(MANIFEST).exists() {
            return Err(FileError::at(path, "this folder has no project.toml, so it is not a Pounce project"));
        }
        let opened = load::project(&mut |file| disk::read_inside(path, file));
        return opened.map_err(|error| FileError::at(&path.join(error.file), error.cause));
    }
    let fail = |cause: String| FileError::at(path, cause);
    let bytes = disk::read(path).map_err(fail)?;
    if bytes.trim_ascii().is_empty() {
        return Err(fail("the file is empty".into()));
    }
    if ending(path) == "blocks" {
        return load::lone_script(&stem(path), &bytes).map_err(fail);
    }
    let mut archive = Archive::open(bytes).map_err(fail)?;
    if archive.enter(MANIFEST) {
        load::project(&mut |file| archive.read(file)).map_err(|error| fail(error.to_string()))
    } else {
        sb3::import(&mut archive, &stem(path)).map_err(fail)
    }
}

/// Opens a project whose files are in memory.
pub fn open_embedded<'a>(file: impl Fn(&str) -> Option<&'a [u8]>) -> Result<Opened, FileError> {
    load::project(&mut |path| file(path).map(Arc::from).ok_or_else(|| "there is no such file".to_owned()))
}

/// Opens a Scratch `.sprite3` file.
pub fn open_sprite(path: &Path) -> Result<Opened<Sprite>, FileError> {
    let archive = disk::read(path).and_then(Archive::open);
    archive.and_then(|mut archive| sb3::import_sprite(&mut archive)).map_err(|cause| FileError::at(path, cause))
}

/// Writes a file whole or not at all, making its folder if need be.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<(), FileError> {
    disk::write(path, bytes).map_err(|cause| FileError::at(path, cause))
}

/// Reads a picture or a sound, to be kept in the project's folder `into`.
pub fn open_asset(path: &Path, into: &str) -> Result<crate::Asset, FileError> {
    let bytes = disk::read(path).map_err(|cause| FileError::at(path, cause))?;
    Ok(crate::Asset {
        file: format!("{into}/{}", path.file_name().unwrap_or_default().to_string_lossy()),
        bytes: bytes.into(),
    })
}

/// Saves as `.pounce`, as `.sb3` or as a folder, by the path's ending. Each file is replaced whole or not at all.
pub fn save(project: &Project, path: &Path) -> Result<(), FileError> {
    let fail = |cause: String| FileError::at(path, cause);
    let files = match ending(path).as_str() {
        "sb3" => sb3::export(project).map_err(fail)?,
        "blocks" | "toml" | "sb2" | "sprite3" | "zip" => {
            return Err(fail("a project can be saved as a folder, a .pounce file or an .sb3 file".into()));
        }
        "pounce" => store::project(project).map_err(fail)?,
        _ => {
            // The manifest is last, so it never names a file that is not there yet.
            let files = store::project(project).map_err(fail)?;
            return files.iter().try_for_each(|(file, bytes)| replace_file(&path.join(file), bytes));
        }
    };
    archive::pack(&files).and_then(|bytes| disk::write(path, &bytes)).map_err(fail)
}
