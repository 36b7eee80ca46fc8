//! Opening and saving: folders, `.pounce` and `.sb3` archives, and lone `.blocks` files.

mod annotations;
mod archive;
mod disk;
mod folder;
pub(crate) mod limits;
mod load;
mod manifest;
mod migrate;
mod salvage;
mod store;
mod toml_text;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::sync::Arc;

pub use annotations::Annotations;
pub(crate) use archive::Archive;
pub(crate) use toml_text::parse as parse_toml;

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
    if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST)) && path.is_file() {
        return open(path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new(".")));
    }
    if path.is_dir() {
        if !folder::is_project(path) {
            return Err(FileError::at(path, "this folder has no project.toml, so it is not a Pounce project"));
        }
        return folder::open(path, |_, _| {});
    }
    let fail = |cause: String| FileError::at(path, cause);
    let bytes = disk::read(path).map_err(fail)?;
    if bytes.trim_ascii().is_empty() {
        return Err(fail("the file is empty".into()));
    }
    if ending(path) == "blocks" {
        return load::lone_script(&stem(path), &bytes).map_err(fail);
    }
    open_archive(bytes, &stem(path)).map_err(fail)
}

/// Whether a folder holds a project.
pub fn is_project_folder(path: &Path) -> bool {
    folder::is_project(path)
}

/// Opens the contents of a `.pounce` file, or of an `.sb3` file, which takes the `name`.
pub fn open_archive(bytes: Vec<u8>, name: &str) -> Result<Opened, String> {
    let mut archive = Archive::open(bytes)?;
    archive.check_size()?;
    if !archive.enter(MANIFEST) {
        return sb3::import(&mut archive, name);
    }
    let (is_from_version_0_1, mut migrated) = (archive.is_from_version_0_1(), indexmap::IndexSet::new());
    let mut opened = load::project(&mut |file| {
        let bytes = archive.read(file)?;
        if is_from_version_0_1 && let Some(text) = migrate::text_from_version_0_1(file, &bytes) {
            migrated.insert(format!("{file}: it was saved as GBK, and is now UTF-8"));
            return Ok(text);
        }
        Ok(bytes)
    })
    .map_err(|error| error.to_string())?;
    opened.warnings.extend(migrated);
    Ok(opened)
}

/// A number that changes when the project at a path does. `None` if nothing is there.
pub fn fingerprint(path: &Path) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    if folder::is_project(path) {
        let _ = folder::open(path, |file, bytes| (file, bytes).hash(&mut hasher));
    } else {
        disk::read(path).ok()?.hash(&mut hasher);
    }
    Some(hasher.finish())
}

/// Reads any file that is within the limits.
pub fn read_file(path: &Path) -> Result<Vec<u8>, FileError> {
    disk::read(path).map_err(|cause| FileError::at(path, cause))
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
    let bytes = read_file(path)?;
    limits::Allowance::new().spend(bytes.len()).map_err(|cause| FileError::at(path, cause))?;
    Ok(crate::Asset {
        file: format!("{into}/{}", path.file_name().unwrap_or_default().to_string_lossy()),
        bytes: bytes.into(),
    })
}

/// What a project is saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Folder,
    Archive,
    Scratch,
}

/// Whoever gives one of these endings means a kind of file, and not a folder with a dot in its name.
const OTHER_FORMATS: &[&str] = &[
    "7z", "aia", "apk", "app", "appimage", "bat", "bin", "blocks", "bmp", "bz2", "c", "cpp", "csv", "deb", "dmg",
    "doc", "docx", "exe", "gif", "gz", "hex", "htm", "html", "ipa", "iso", "jar", "jpeg", "jpg", "js", "json", "lnk",
    "love", "md", "mkcd", "mov", "mp3", "mp4", "msi", "ogg", "pdf", "pkg", "pmp", "png", "ppt", "pptx", "py", "rar",
    "rpm", "rs", "sb", "sb2", "sb4", "sh", "sprite2", "sprite3", "svg", "swf", "tar", "tgz", "tmj", "tmx", "toml",
    "tsx", "txt", "wasm", "wav", "webm", "webp", "xls", "xlsx", "xml", "xz", "yaml", "yml", "zip",
];

impl Form {
    /// The form that a path's ending names.
    pub fn of(path: &Path) -> Result<Self, FileError> {
        match ending(path).as_str() {
            _ if folder::is_project(path) => Ok(Self::Folder),
            "sb3" => Ok(Self::Scratch),
            _ if path.is_dir() => Ok(Self::Folder),
            "pounce" => Ok(Self::Archive),
            ending if OTHER_FORMATS.contains(&ending) => Err(FileError::at(
                path,
                format!("Pounce cannot write .{ending} files. It saves a folder, a .pounce file or an .sb3 file"),
            )),
            _ => Ok(Self::Folder),
        }
    }
}

/// Saves in the [`Form`] that the path names. It happens whole or not at all. For Scratch, pictures and sounds are
/// written as they are, so they must be in forms that it reads.
pub fn save(project: &Project, path: &Path) -> Result<(), FileError> {
    let fail = |cause: String| FileError::at(path, cause);
    let bytes = match Form::of(path)? {
        Form::Folder => return folder::save(project, path).map_err(fail),
        Form::Archive => store::project(project, &|_, _| true).and_then(|files| archive::pack(&files)),
        Form::Scratch => export(project).map(|export| export.value),
    };
    disk::write(path, &bytes.map_err(fail)?).map_err(fail)
}

/// The contents of an `.sb3` file. The warnings say what will be different in Scratch.
pub fn export(project: &Project) -> Result<Opened<Vec<u8>>, String> {
    let Opened { value: files, warnings } = sb3::export(project)?;
    Ok(Opened { value: archive::pack(&files)?, warnings })
}
