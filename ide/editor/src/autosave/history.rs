//! The stored history: a folder for each sitting, which holds its versions as ordinary `.pounce` files named by
//! their time. A sitting is locked while its editor runs, and marked while it has work that is saved nowhere else.

use std::path::PathBuf;

use pounce_player::{Host, Storage};
use serde::{Deserialize, Serialize};

use crate::document::OwnFile;

pub const ABOUT: &str = "about.json";
pub const LOCK: &str = "lock";
pub const UNSAVED: &str = "unsaved";

/// Its time in milliseconds since 1970, and its file.
pub type Version = (i64, PathBuf);

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sitting {
    pub name: String,
    /// The parts of its [`OwnFile`].
    pub(super) path: Option<PathBuf>,
    pub(super) fingerprint: Option<u64>,
    #[serde(skip)]
    pub(super) folder: PathBuf,
    /// Newest first.
    #[serde(skip)]
    pub versions: Vec<Version>,
}

impl Sitting {
    pub(super) fn read(storage: &dyn Storage, folder: PathBuf) -> Self {
        let about = storage.read(&folder.join(ABOUT)).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let version = |file: PathBuf| Some((file.file_name()?.to_str()?.strip_suffix(".pounce")?.parse().ok()?, file));
        let mut versions: Vec<_> = storage.list(&folder).into_iter().flatten().filter_map(version).collect();
        versions.sort_by(|a, b| b.cmp(a));
        Self { folder, versions, ..about.unwrap_or_default() }
    }

    pub fn own_file(&self) -> OwnFile {
        OwnFile { path: self.path.clone(), fingerprint: self.fingerprint }
    }

    pub(super) fn is_in_use(&self, storage: &dyn Storage) -> bool {
        storage.is_locked(&self.folder.join(LOCK))
    }

    /// Whether its editor ended with work unsaved, and was not told to.
    pub fn was_cut_off(&self, storage: &dyn Storage) -> bool {
        storage.exists(&self.folder.join(UNSAVED)) && !self.is_in_use(storage)
    }

    pub fn settle(&self, storage: &dyn Storage) {
        storage.remove(&self.folder.join(UNSAVED));
    }
}

/// Those that have a version, latest first.
pub fn sittings(host: &dyn Host) -> Vec<Sitting> {
    let folders = host.history().and_then(|(history, _)| host.storage().list(&history).ok()).unwrap_or_default();
    let mut sittings: Vec<_> = folders.into_iter().map(|folder| Sitting::read(host.storage(), folder)).collect();
    sittings.retain(|sitting| !sitting.versions.is_empty());
    sittings.sort_by_key(|sitting| std::cmp::Reverse(sitting.versions[0].0));
    sittings
}
