//! Zip archives, including those that were unpacked and zipped again inside a folder.

use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use indexmap::IndexMap;

use super::Files;
use super::disk::MAX_FILE;

pub(crate) struct Archive {
    zip: zip::ZipArchive<Cursor<Vec<u8>>>,
    /// Each entry's index, by its path in lower case.
    entries: IndexMap<String, usize>,
    /// The folder inside the archive that holds the project.
    root: String,
    unpacked: IndexMap<usize, Arc<[u8]>>,
    /// How many more bytes may be unpacked.
    allowance: u64,
}

fn normal(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches("./").to_lowercase()
}

impl Archive {
    pub fn open(bytes: Vec<u8>) -> Result<Self, String> {
        if bytes.starts_with(b"ScratchV0") {
            return Err(crate::sb3::older_scratch("1"));
        }
        let is_zip = bytes.starts_with(b"PK");
        let mut zip = zip::ZipArchive::new(Cursor::new(bytes)).map_err(|_| match is_zip {
            true => "the archive is damaged or was only partly copied",
            false => "this is not a project: Pounce opens folders and .pounce, .sb3 and .blocks files",
        })?;
        let mut entries = IndexMap::new();
        for index in 0..zip.len() {
            let name = zip.by_index_raw(index).ok().and_then(|entry| super::decode_text(entry.name_raw()).ok());
            entries.extend(name.map(|name| (normal(&name), index)));
        }
        Ok(Self { zip, entries, root: String::new(), unpacked: IndexMap::new(), allowance: 2 * MAX_FILE })
    }

    /// Makes the outermost folder that holds `file` the root. Returns false if there is none.
    pub fn enter(&mut self, file: &str) -> bool {
        let folders = self.entries.keys().filter_map(|path| path.strip_suffix(file));
        let root =
            folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).min_by_key(|folder| folder.len());
        root.map(|root| self.root = root.to_owned()).is_some()
    }

    pub fn read(&mut self, file: &str) -> Result<Arc<[u8]>, String> {
        let index = *self.entries.get(&(self.root.clone() + &normal(file))).ok_or("it is missing from the archive")?;
        if let Some(bytes) = self.unpacked.get(&index) {
            return Ok(bytes.clone());
        }
        let damaged = |error: &dyn std::fmt::Display| format!("it cannot be unpacked ({error})");
        let (mut bytes, limit) = (Vec::new(), self.allowance.min(MAX_FILE));
        let entry = self.zip.by_index(index).map_err(|error| damaged(&error))?;
        if entry.size() <= limit {
            entry.take(limit + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        } else {
            return Err(too_large());
        }
        self.allowance = self.allowance.saturating_sub(bytes.len() as u64);
        if bytes.len() as u64 > limit {
            return Err(too_large());
        }
        Ok(self.unpacked.entry(index).or_insert(bytes.into()).clone())
    }
}

fn too_large() -> String {
    format!("it unpacks to more than the limit of {} MB a file and {} MB a project", MAX_FILE >> 20, MAX_FILE >> 19)
}

pub(super) fn pack(files: &Files) -> Result<Vec<u8>, String> {
    let pack = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (file, bytes) in files {
            zip.start_file(file, zip::write::SimpleFileOptions::default())?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    pack().map_err(|error| error.to_string())
}
