//! Writes one sitting's versions, and keeps the history within its room.

use std::path::PathBuf;
use std::sync::Arc;

use pounce_blocks::{Problem, Project, Standing};
use pounce_player::{Entry, Host, Lock, SharedHost, Storage, files};

use super::history::{self, ABOUT, LOCK, Sitting, UNSAVED, Version};
use crate::document::OwnFile;

const MOST_VERSIONS: usize = 20;
const MOST_SITTINGS: usize = 40;
/// One sitting may take this part of the history's room. The newest versions, and unsaved work, stay whatever their size.
const SITTINGS_IN_ROOM: u64 = 5;

pub struct Draft {
    pub project: Project,
    /// What scripts have made of its variables and lists.
    pub standing: Option<Arc<Standing>>,
    pub file: OwnFile,
    pub is_unsaved: bool,
}

pub struct Writer {
    host: SharedHost,
    folder: PathBuf,
    /// The bytes that the whole history may take.
    room: u64,
    /// It is taken at the first write.
    lock: Option<Lock>,
    /// The project as it was opened, until the first write.
    opened: Option<Project>,
    last_time: i64,
}

fn size(storage: &dyn Storage, versions: &[Version]) -> u64 {
    let size = |(_, file): &Version| if let Some(Entry::File { bytes }) = storage.entry(file) { bytes } else { 0 };
    versions.iter().map(size).sum()
}

fn remove_old_sittings(host: &dyn Host, room: u64) {
    let (storage, mut used) = (host.storage(), 0);
    for (index, old) in history::sittings(host).iter().enumerate() {
        used += size(storage, &old.versions);
        let is_spare = if old.was_cut_off(storage) {
            index >= 2 * MOST_SITTINGS
        } else {
            index >= MOST_SITTINGS || (index > 0 && used > room)
        };
        if is_spare && !old.is_in_use(storage) {
            storage.remove(&old.folder);
        }
    }
}

/// Keeps the first and the last, and between them more of the recent ones than of the old.
fn thin(storage: &dyn Storage, mut versions: Vec<Version>, room: u64) {
    while versions.len() > MOST_VERSIONS || (versions.len() > 3 && size(storage, &versions) > room) {
        let worth = |index: &usize| {
            (versions[index - 1].0 - versions[index + 1].0) as f64 / (versions[0].0 - versions[*index].0 + 1) as f64
        };
        let least = (1..versions.len() - 1).min_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or(1);
        storage.remove(&versions.remove(least).1);
    }
}

impl Writer {
    /// `None` if the host keeps nothing.
    pub fn new(host: &SharedHost, opened: Project) -> Option<Self> {
        let (history, room) = host.history()?;
        let folder = history.join(format!("sitting-{:016x}", host.unique_number() as u64));
        Some(Self { host: host.clone(), folder, room, lock: None, opened: Some(opened), last_time: 0 })
    }

    pub fn write_draft(&mut self, Draft { project, standing, file, is_unsaved }: &Draft) -> Result<(), Problem> {
        if let Some(opened) = self.opened.take()
            && !opened.same_as(project)
        {
            self.write(&opened, file, false)?;
        }
        // Values that have grown past the limits must not keep the blocks from being written.
        if let Some(standing) = standing
            && self.write(&standing.onto(project), file, *is_unsaved).is_ok()
        {
            return Ok(());
        }
        self.write(project, file, *is_unsaved)
    }

    fn write(&mut self, project: &Project, file: &OwnFile, is_unsaved: bool) -> Result<(), Problem> {
        let storage = self.host.storage();
        if self.lock.is_none() {
            remove_old_sittings(&*self.host, self.room);
            self.lock = Some(storage.lock(&self.folder.join(LOCK))?);
        }
        self.last_time = self.host.unix_ms().max(self.last_time + 1);
        let about = Sitting {
            name: project.name.clone(),
            path: file.path.clone().filter(|path| path.to_str().is_some()),
            fingerprint: file.fingerprint,
            ..Sitting::default()
        };
        storage.write(&self.folder.join(ABOUT), &serde_json::to_vec(&about).unwrap_or_default())?;
        if is_unsaved {
            storage.write(&self.folder.join(UNSAVED), b"")?;
        }
        files::save(storage, project, &self.folder.join(format!("{}.pounce", self.last_time)))?;
        if !is_unsaved {
            self.settle();
        }
        thin(storage, Sitting::read(storage, self.folder.clone()).versions, self.room / SITTINGS_IN_ROOM);
        Ok(())
    }

    pub fn settle(&self) {
        self.host.storage().remove(&self.folder.join(UNSAVED));
    }
}
