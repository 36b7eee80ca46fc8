//! The history on disk: a folder for each sitting, which holds its versions as ordinary `.pounce` files named by
//! their time. A sitting is locked while its editor runs, and marked while it has work that is saved nowhere else.

use std::fs::File;
use std::path::{Path, PathBuf};

use pounce_blocks::Project;
use serde::{Deserialize, Serialize};

const MOST_VERSIONS: usize = 20;
const MOST_SITTINGS: usize = 40;
/// In bytes, for one sitting and for all. The newest versions, and unsaved work, stay whatever their size.
const SITTING_ROOM: u64 = 200 << 20;
const ROOM: u64 = 1 << 30;
const UNSAVED: &str = "unsaved";

/// The user's own file, if the project has one, and what it held when it was last opened or saved.
#[derive(Clone, Default)]
pub struct OwnFile {
    pub path: Option<PathBuf>,
    pub fingerprint: Option<u64>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Sitting {
    pub name: String,
    /// The parts of its [`OwnFile`].
    path: Option<PathBuf>,
    fingerprint: Option<u64>,
    #[serde(skip)]
    folder: PathBuf,
    /// Each with its time in milliseconds since 1970, newest first.
    #[serde(skip)]
    pub versions: Vec<(i64, PathBuf)>,
}

fn size((_, file): &(i64, PathBuf)) -> u64 {
    file.metadata().map_or(0, |about| about.len())
}

impl Sitting {
    fn read(folder: PathBuf) -> Self {
        let about = std::fs::read(folder.join("about.json")).ok().and_then(|json| serde_json::from_slice(&json).ok());
        let version = |file: PathBuf| Some((file.file_name()?.to_str()?.strip_suffix(".pounce")?.parse().ok()?, file));
        let mut versions: Vec<_> =
            folder.read_dir().into_iter().flatten().flatten().filter_map(|entry| version(entry.path())).collect();
        versions.sort_by(|a, b| b.cmp(a));
        Self { folder, versions, ..about.unwrap_or_default() }
    }

    pub fn own_file(&self) -> OwnFile {
        OwnFile { path: self.path.clone(), fingerprint: self.fingerprint }
    }

    fn is_in_use(&self) -> bool {
        File::open(self.folder.join("lock"))
            .is_ok_and(|lock| matches!(lock.try_lock(), Err(std::fs::TryLockError::WouldBlock)))
    }

    /// Whether its editor ended with work unsaved, and was not told to.
    pub fn was_cut_off(&self) -> bool {
        self.folder.join(UNSAVED).exists() && !self.is_in_use()
    }

    pub fn settle(&self) {
        let _ = std::fs::remove_file(self.folder.join(UNSAVED));
    }
}

/// Those that have a version, latest first.
pub fn sittings(home: &Path) -> Vec<Sitting> {
    let folders = home.join("history").read_dir().into_iter().flatten().flatten();
    let mut sittings: Vec<_> =
        folders.map(|entry| Sitting::read(entry.path())).filter(|sitting| !sitting.versions.is_empty()).collect();
    sittings.sort_by_key(|sitting| std::cmp::Reverse(sitting.versions[0].0));
    sittings
}

pub struct Writer {
    home: PathBuf,
    /// The sitting's folder and lock, once it has any.
    own: Option<(PathBuf, File)>,
    last: i64,
}

impl Writer {
    pub fn new(home: &Path) -> Self {
        Self { home: home.to_owned(), own: None, last: 0 }
    }

    fn begin(&self) -> std::io::Result<(PathBuf, File)> {
        let (mut used, history) = (0, self.home.join("history"));
        for (index, old) in sittings(&self.home).iter().enumerate() {
            used += old.versions.iter().map(size).sum::<u64>();
            let is_spare = if old.was_cut_off() {
                index >= 2 * MOST_SITTINGS
            } else {
                index >= MOST_SITTINGS || (index > 0 && used > ROOM)
            };
            if is_spare && !old.is_in_use() {
                let _ = std::fs::remove_dir_all(&old.folder);
            }
        }
        std::fs::create_dir_all(&history)?;
        let folder = tempfile::Builder::new().prefix("sitting-").tempdir_in(history)?.keep();
        let lock = File::create(folder.join("lock"))?;
        // Some network drives have no locks. Then another editor may offer this work too soon, which loses nothing.
        let _ = lock.try_lock();
        Ok((folder, lock))
    }

    pub fn write(&mut self, project: &Project, file: &OwnFile, is_unsaved: bool) -> Result<(), String> {
        let own = self
            .own
            .take()
            .map_or_else(|| self.begin(), Ok)
            .map_err(|error| format!("{}: {error}", self.home.display()))?;
        let folder = self.own.insert(own).0.clone();
        self.last = jiff::Timestamp::now().as_millisecond().max(self.last + 1);
        let about = Sitting {
            name: project.name.clone(),
            path: file.path.clone().filter(|path| path.to_str().is_some()),
            fingerprint: file.fingerprint,
            ..Sitting::default()
        };
        let write = || {
            pounce_blocks::replace_file(&folder.join("about.json"), &serde_json::to_vec(&about).unwrap_or_default())?;
            is_unsaved.then(|| pounce_blocks::replace_file(&folder.join(UNSAVED), b"")).transpose()?;
            pounce_blocks::save(project, &folder.join(format!("{}.pounce", self.last)))
        };
        write().map_err(|error| error.to_string())?;
        if !is_unsaved {
            self.settle();
        }
        thin(Sitting::read(folder).versions);
        Ok(())
    }

    pub fn settle(&self) {
        let _ = self.own.as_ref().map(|(folder, _)| std::fs::remove_file(folder.join(UNSAVED)));
    }
}

/// Keeps the first and the last, and between them more of the recent ones than of the old.
fn thin(mut versions: Vec<(i64, PathBuf)>) {
    while versions.len() > MOST_VERSIONS
        || (versions.len() > 3 && versions.iter().map(size).sum::<u64>() > SITTING_ROOM)
    {
        let worth = |index: &usize| {
            (versions[index - 1].0 - versions[index + 1].0) as f64 / (versions[0].0 - versions[*index].0 + 1) as f64
        };
        let least = (1..versions.len() - 1).min_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or(1);
        let _ = std::fs::remove_file(versions.remove(least).1);
    }
}
