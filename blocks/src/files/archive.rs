//! Zip archives, including those that were unpacked and zipped again inside a folder.

use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use indexmap::IndexMap;

use super::Files;
use super::disk::normal;
use super::limits::{Allowance, too_large};

pub(crate) struct Archive {
    zip: zip::ZipArchive<Cursor<Vec<u8>>>,
    /// Each entry's index, by its path in lower case.
    entries: IndexMap<String, usize>,
    /// The folder inside the archive that holds the project.
    root: String,
    unpacked: IndexMap<usize, Arc<[u8]>>,
    allowance: Allowance,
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
        Ok(Self { zip, entries, root: String::new(), unpacked: IndexMap::new(), allowance: Allowance::new() })
    }

    /// Makes the outermost folder that holds `file` the root. Returns false if there is none.
    pub fn enter(&mut self, file: &str) -> bool {
        let folders = self.entries.keys().filter_map(|path| path.strip_suffix(file));
        let root =
            folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).min_by_key(|folder| folder.len());
        root.map(|root| self.root = root.to_owned()).is_some()
    }

    /// Refuses at once an archive that says it unpacks to too much.
    pub fn check_size(&mut self) -> Result<(), String> {
        let mut allowance = Allowance::new();
        (0..self.zip.len()).try_for_each(|index| {
            allowance.spend(self.zip.by_index_raw(index).map_or(0, |entry| entry.size().min(u32::MAX.into()) as usize))
        })
    }

    pub fn read(&mut self, file: &str) -> Result<Arc<[u8]>, String> {
        let index = *self.entries.get(&(self.root.clone() + &normal(file))).ok_or("it is missing from the archive")?;
        if let Some(bytes) = self.unpacked.get(&index) {
            return Ok(bytes.clone());
        }
        let damaged = |error: &dyn std::fmt::Display| format!("it cannot be unpacked ({error})");
        let (mut bytes, limit) = (Vec::new(), self.allowance.next());
        let entry = self.zip.by_index(index).map_err(|error| damaged(&error))?;
        if entry.size() <= limit {
            entry.take(limit + 1).read_to_end(&mut bytes).map_err(|error| damaged(&error))?;
        } else {
            return Err(too_large());
        }
        self.allowance.spend(bytes.len())?;
        Ok(self.unpacked.entry(index).or_insert(bytes.into()).clone())
    }
}

pub(super) fn pack(files: &Files) -> Result<Vec<u8>, String> {
    let pack = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        for (file, bytes) in files {
            // These are packed already, and a save must not keep anyone waiting.
            let is_packed = [".png", ".jpg", ".jpeg", ".mp3"].iter().any(|ending| file.ends_with(ending));
            let options = zip::write::SimpleFileOptions::default();
            zip.start_file(
                file,
                match is_packed {
                    true => options.compression_method(zip::CompressionMethod::Stored),
                    false => options.compression_level(Some(if bytes.len() > 1 << 18 { 1 } else { 6 })),
                },
            )?;
            zip.write_all(bytes)?;
        }
        Ok(zip.finish()?.into_inner())
    };
    pack().map_err(|error| error.to_string())
}
