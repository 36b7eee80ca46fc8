//! Reading and writing single files, with causes that people can act on.

use std::io::{ErrorKind, Write};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::limits;

pub(super) const OUTSIDE: &str = "it lies outside the project's folder";

pub(super) fn plain(error: std::io::Error) -> String {
    match error.kind() {
        ErrorKind::NotFound => "there is no such file or folder".into(),
        ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => "you are not allowed to use this place".into(),
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => "the disk is full".into(),
        ErrorKind::IsADirectory => "this is a folder, not a file".into(),
        ErrorKind::AlreadyExists | ErrorKind::NotADirectory => "a file is in the way of its folder".into(),
        _ => error.to_string(),
    }
}

pub(super) fn read(path: &Path) -> Result<Vec<u8>, String> {
    let about = std::fs::metadata(path).map_err(plain)?;
    if !about.is_file() {
        return Err("this is not an ordinary file".into());
    }
    if about.len() > limits::PROJECT {
        return Err(limits::too_large());
    }
    std::fs::read(path).map_err(plain)
}

/// A path as it is compared. Windows ignores case, and macOS splits accents from their letters.
pub(super) fn normal(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches("./").nfc().collect::<String>().to_lowercase()
}

/// Where a file is in a folder, however another system has spelled it.
pub(super) fn find(folder: &Path, file: &str) -> PathBuf {
    let step = |path: PathBuf, part: &str| {
        let (exact, wanted) = (path.join(part), normal(part));
        let mut others = (!exact.exists()).then(|| path.read_dir().ok()).flatten().into_iter().flatten().flatten();
        others.find(|other| normal(&other.file_name().to_string_lossy()) == wanted).map_or(exact, |other| other.path())
    };
    file.split(['/', '\\']).fold(folder.to_owned(), step)
}

/// A rename would replace a file that its owner has locked.
pub(super) fn check_writable(path: &Path) -> Result<(), String> {
    match std::fs::metadata(path) {
        Ok(old) if old.permissions().readonly() => Err("the file is read-only".into()),
        _ => Ok(()),
    }
}

/// Makes the renames in a folder outlast a power cut. Not every system can, or needs to.
pub(super) fn flush_folder(folder: &Path) {
    let _ = std::fs::File::open(folder).and_then(|folder| folder.sync_all());
}

/// Reads a file that a project names, unless it lies outside the project.
pub(super) fn read_inside(folder: &Path, file: &str) -> Result<Arc<[u8]>, String> {
    let file = file.replace('\\', "/");
    if !Path::new(&file).components().all(|part| matches!(part, Component::Normal(_) | Component::CurDir)) {
        return Err(OUTSIDE.into());
    }
    let path = find(folder, &file).canonicalize().map_err(plain)?;
    if !path.starts_with(folder.canonicalize().map_err(plain)?) {
        return Err(OUTSIDE.into());
    }
    read(&path).map(Arc::from)
}

/// Replaces a file in one step, once its new contents are on the disk.
pub(super) fn write(path: &Path, bytes: &[u8]) -> Result<(), String> {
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
    file.persist(path).map_err(|error| plain(error.error))?;
    flush_folder(folder);
    Ok(())
}

/// Reads text as editors save it: UTF-8 or UTF-16, with or without a byte-order mark, or GBK.
pub fn decode_text(bytes: &[u8]) -> Result<String, String> {
    use encoding_rs::{Encoding, GBK, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
    let (encodings, start) = match (Encoding::for_bom(bytes), bytes) {
        (Some((encoding, length)), _) => (vec![encoding], length),
        (None, [1..=255, 0, ..]) => (vec![UTF_16LE], 0),
        (None, [0, 1..=255, ..]) => (vec![UTF_16BE], 0),
        _ => (vec![UTF_8, GBK, WINDOWS_1252], 0),
    };
    let text = encodings
        .iter()
        .find_map(|encoding| encoding.decode_without_bom_handling_and_without_replacement(&bytes[start..]));
    let is_text = |text: &std::borrow::Cow<'_, str>| {
        std::str::from_utf8(bytes).is_ok_and(|text| !text.starts_with('\0')) || !text.contains(|c: char| c < '\u{8}')
    };
    text.filter(is_text).map(|text| text.into_owned()).ok_or_else(|| "this is not a text file".to_owned())
}
