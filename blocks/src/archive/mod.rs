//! Zip archives, including those that were unpacked and zipped again inside a folder.

mod salvage;

use std::io::{Cursor, Read, Write};
use std::sync::Arc;

use indexmap::IndexMap;
use unicode_normalization::UnicodeNormalization;

use crate::limits::{Allowance, too_large};
use crate::{Problem, ProblemKind};

/// The comment of each archive that Pounce writes. Version 0.1 wrote none.
const SIGNATURE: &str = "Pounce";

/// A project's files by their relative paths.
pub type Files = IndexMap<String, Arc<[u8]>>;

/// A path as it is compared. Windows ignores case, and macOS splits accents from their letters.
pub fn normal_path(path: &str) -> String {
    path.replace('\\', "/").trim_start_matches("./").nfc().collect::<String>().to_lowercase()
}

type Zip = zip::ZipArchive<Cursor<Arc<[u8]>>>;

pub(crate) struct Archive {
    zip: Zip,
    /// Each entry's index, by its path in lower case.
    entries: IndexMap<String, usize>,
    has_garbled_names: bool,
    /// The folder inside the archive that holds the project.
    root: String,
    unpacked: IndexMap<usize, Arc<[u8]>>,
    allowance: Allowance,
}

impl Archive {
    pub fn open(bytes: Vec<u8>) -> Result<Self, Problem> {
        if bytes.starts_with(b"ScratchV0") {
            return Err(ProblemKind::OlderScratch { version: "1".into() }.into());
        }
        let bytes = Arc::<[u8]>::from(bytes);
        let mut zip = match Zip::new(Cursor::new(bytes.clone())) {
            Ok(zip) => zip,
            Err(_) if bytes.starts_with(b"PK") => {
                let mended = pack(&salvage::entries(&bytes)?)?;
                Zip::new(Cursor::new(mended.into())).map_err(|_| ProblemKind::ArchiveDamaged)?
            }
            Err(_) => {
                return Err(ProblemKind::NotProject.into());
            }
        };
        let mut entries = IndexMap::new();
        for index in 0..zip.len() {
            if let Ok(entry) = zip.by_index_raw(index) {
                entries.insert(normal_path(&String::from_utf8_lossy(entry.name_raw())), index);
            }
        }
        let has_garbled_names = entries.keys().any(|path| path.contains(char::REPLACEMENT_CHARACTER));
        Ok(Self {
            zip,
            entries,
            has_garbled_names,
            root: String::new(),
            unpacked: IndexMap::new(),
            allowance: Allowance::new(),
        })
    }

    /// Whether Pounce 0.1 wrote it: it has no signature, and no entry has a date.
    pub fn is_from_version_0_1(&mut self) -> bool {
        let no_date = Some(zip::DateTime::default());
        self.zip.comment().is_empty() && self.zip.by_index_raw(0).is_ok_and(|entry| entry.last_modified() == no_date)
    }

    fn why_missing(&self) -> ProblemKind {
        if self.has_garbled_names { ProblemKind::MissingAmongGarbledNames } else { ProblemKind::MissingFromArchive }
    }

    /// Makes the outermost folder that holds `file` the root. Returns false if there is none.
    pub fn enter(&mut self, file: &str) -> bool {
        let folders = self.entries.keys().filter_map(|path| path.strip_suffix(file));
        let root =
            folders.filter(|folder| folder.is_empty() || folder.ends_with('/')).min_by_key(|folder| folder.len());
        root.map(|root| self.root = root.to_owned()).is_some()
    }

    /// As they are compared, and without folders.
    pub fn paths(&self) -> Vec<String> {
        self.entries.keys().filter(|path| !path.ends_with('/')).cloned().collect()
    }

    /// Refuses at once an archive that says it unpacks to too much.
    pub fn check_size(&mut self) -> Result<(), Problem> {
        let mut allowance = Allowance::new();
        (0..self.zip.len()).try_for_each(|index| {
            allowance.spend(self.zip.by_index_raw(index).map_or(0, |entry| entry.size().min(u32::MAX.into()) as usize))
        })
    }

    pub fn read(&mut self, file: &str) -> Result<Arc<[u8]>, Problem> {
        let index = *self.entries.get(&(self.root.clone() + &normal_path(file))).ok_or(self.why_missing())?;
        if let Some(bytes) = self.unpacked.get(&index) {
            return Ok(bytes.clone());
        }
        let damaged = |error: &dyn std::fmt::Display| ProblemKind::CannotUnpack { detail: error.to_string() };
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

pub(crate) fn pack(files: &Files) -> Result<Vec<u8>, Problem> {
    let pack = || -> zip::result::ZipResult<Vec<u8>> {
        let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
        zip.set_comment(SIGNATURE)?;
        for (file, bytes) in files {
            // These are packed already, and a save must not keep anyone waiting.
            let is_packed = [".png", ".jpg", ".jpeg", ".mp3", ".ogg"].iter().any(|ending| file.ends_with(ending));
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
    pack().map_err(|error| ProblemKind::System { detail: error.to_string() }.into())
}
