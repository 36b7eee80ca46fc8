//! Opening and saving projects by their paths.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;

use pounce_blocks::{MANIFEST, Opened, Problem, ProblemKind, Project, tiled};

use crate::storage::Storage;

/// Whoever gives one of these endings means a kind of file, and not a folder with a dot in its name.
const OTHER_FORMATS: &[&str] = &[
    "7z", "aia", "apk", "app", "appimage", "bat", "bin", "blocks", "bmp", "bz2", "c", "cpp", "csv", "deb", "dmg",
    "doc", "docx", "exe", "gif", "gz", "hex", "htm", "html", "ipa", "iso", "jar", "jpeg", "jpg", "js", "json", "lnk",
    "love", "md", "mkcd", "mov", "mp3", "mp4", "msi", "ogg", "pdf", "pkg", "pmp", "png", "ppt", "pptx", "py", "rar",
    "rpm", "rs", "sb", "sb2", "sb4", "sh", "sprite2", "sprite3", "svg", "swf", "tar", "tgz", "tmj", "tmx", "toml",
    "tsx", "txt", "wasm", "wav", "webm", "webp", "xls", "xlsx", "xml", "xz", "yaml", "yml", "zip",
];

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    endings.contains(&ending(path).as_str())
}

/// What a project is saved as.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    Folder,
    Archive,
    Scratch,
}

impl Form {
    /// The form that a path's ending names.
    pub fn of(storage: &dyn Storage, path: &Path) -> Result<Self, Problem> {
        match ending(path).as_str() {
            _ if storage.is_project_folder(path) => Ok(Self::Folder),
            "sb3" => Ok(Self::Scratch),
            _ if storage.is_folder(path) => Ok(Self::Folder),
            "pounce" => Ok(Self::Archive),
            ending if OTHER_FORMATS.contains(&ending) => {
                Err(ProblemKind::OtherFormat { ending: ending.to_owned() }.in_file(path))
            }
            _ => Ok(Self::Folder),
        }
    }
}

/// Opens a folder or its `project.toml`, a `.pounce` or `.sb3` file, a lone `.blocks` file, or a Tiled map.
pub fn open(storage: &dyn Storage, path: &Path) -> Result<Opened, Problem> {
    if path.file_name().is_some_and(|name| name.eq_ignore_ascii_case(MANIFEST)) && storage.is_file(path) {
        return open(storage, path.parent().filter(|parent| !parent.as_os_str().is_empty()).unwrap_or(Path::new(".")));
    } else if storage.is_project_folder(path) {
        return storage.open_folder(path, &mut |_, _| {});
    } else if storage.is_folder(path) {
        return Err(ProblemKind::FolderNotProject.in_file(path));
    } else if has_ending(path, &tiled::ENDINGS) {
        return tiled::open_as_project(path, &|file| storage.read(file));
    }
    let bytes = storage.read(path)?;
    let name = path.file_stem().unwrap_or_default().to_string_lossy();
    let opened = if bytes.trim_ascii().is_empty() {
        Err(ProblemKind::EmptyFile.into())
    } else if has_ending(path, &["blocks"]) {
        pounce_blocks::open_script(&bytes, &name)
    } else {
        pounce_blocks::open_archive(bytes, &name)
    };
    opened.map_err(|problem| problem.in_file(path))
}

/// Saves in the [`Form`] that the path names.
pub fn save(storage: &dyn Storage, project: &Project, path: &Path) -> Result<(), Problem> {
    let bytes = match Form::of(storage, path)? {
        Form::Folder => return storage.save_folder(project, path),
        Form::Archive => pounce_blocks::to_archive(project),
        Form::Scratch => pounce_blocks::to_scratch(project).map(|export| export.value),
    };
    storage.write(path, &bytes.map_err(|problem| problem.in_file(path))?)
}

/// A number that changes when the project at a path does. `None` if nothing is there.
pub fn fingerprint(storage: &dyn Storage, path: &Path) -> Option<u64> {
    let mut hasher = DefaultHasher::new();
    if storage.is_project_folder(path) {
        let _ = storage.open_folder(path, &mut |file, bytes| (file, bytes).hash(&mut hasher));
    } else {
        storage.read(path).ok()?.hash(&mut hasher);
    }
    Some(hasher.finish())
}

pub fn read_text(storage: &dyn Storage, file: &Path) -> Result<String, Problem> {
    pounce_blocks::decode_text(&storage.read(file)?).map_err(|problem| problem.in_file(file))
}
