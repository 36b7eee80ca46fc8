//! A host that touches nothing outside itself, so that the same input always gives the same frames.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};
use std::time::Duration;

use pounce_blocks::{Problem, ProblemKind};
use pounce_engine::FontFile;

use crate::controls::Gamepad;
use crate::host::{FilePicker, Host, Picked, Work};
use crate::speakers::{Microphone, Speakers};
use crate::storage::{Entry, Lock, Storage};

/// Its clock moves this far each time that it is read, so work is counted and not timed.
const CLOCK_STEP: Duration = Duration::from_micros(333);

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct MemoryHost {
    storage: Arc<dyn Storage>,
    documents_folder: PathBuf,
    data_folder: Option<PathBuf>,
    clock: Mutex<Duration>,
    /// Each with the time that it still has to wait.
    delayed: Mutex<Vec<(Duration, Work)>>,
    gamepads: Mutex<Vec<Gamepad>>,
}

impl Default for MemoryHost {
    fn default() -> Self {
        Self::over(Arc::new(MemoryStorage::default()), "/".into(), Some("/.data".into()))
    }
}

impl MemoryHost {
    /// One whose files are kept elsewhere.
    pub fn over(storage: Arc<dyn Storage>, documents_folder: PathBuf, data_folder: Option<PathBuf>) -> Self {
        Self {
            storage,
            documents_folder,
            data_folder,
            clock: Mutex::default(),
            delayed: Mutex::default(),
            gamepads: Mutex::default(),
        }
    }

    pub fn set_gamepads(&self, gamepads: &[Gamepad]) {
        *locked(&self.gamepads) = gamepads.to_vec();
    }

    /// Moves the clock on, and does the delayed work that falls due.
    pub fn pass_time(&self, time: Duration) {
        *locked(&self.clock) += time;
        let waiting = std::mem::take(&mut *locked(&self.delayed));
        for (delay, work) in waiting {
            self.spawn(delay.saturating_sub(time), work);
        }
    }
}

impl Host for MemoryHost {
    fn storage(&self) -> &dyn Storage {
        &*self.storage
    }

    fn data_folder(&self) -> Option<PathBuf> {
        self.data_folder.clone()
    }

    fn history(&self) -> Option<(PathBuf, u64)> {
        Some((self.data_folder.as_ref()?.join("history"), 1 << 30))
    }

    fn documents_folder(&self) -> PathBuf {
        self.documents_folder.clone()
    }

    fn pick_file(&self, _: FilePicker<'_>, picked: Picked) {
        picked(None);
    }

    fn spawn(&self, delay: Duration, work: Work) {
        if delay.is_zero() { work() } else { locked(&self.delayed).push((delay, work)) }
    }

    /// Everything happens on the caller's thread.
    fn tier(&self) -> pounce_vm::Tier {
        pounce_vm::Tier::Interpreter
    }

    fn elapsed(&self) -> Duration {
        let mut clock = locked(&self.clock);
        *clock += CLOCK_STEP;
        *clock
    }

    fn unix_ms(&self) -> i64 {
        pounce_vm::Options::default().start_ms as i64 + locked(&self.clock).as_millis() as i64
    }

    fn zone_ms(&self, _: i64) -> i64 {
        0
    }

    fn seed(&self) -> u64 {
        0
    }

    fn unique_number(&self) -> u128 {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        NEXT.fetch_add(1, Ordering::Relaxed).into()
    }

    fn locale(&self) -> Option<String> {
        None
    }

    fn fonts(&self) -> Vec<FontFile> {
        Vec::new()
    }

    fn speakers(&self) -> Option<Box<dyn Speakers>> {
        None
    }

    fn microphone(&self) -> Option<Box<dyn Microphone>> {
        Some(Box::new(Hum))
    }

    fn gamepads(&self) -> Vec<Gamepad> {
        locked(&self.gamepads).clone()
    }

    fn page_part(&self, _: &str) -> Option<Cow<'static, [u8]>> {
        None
    }

    fn log(&self, _: &str) {}
}

/// A microphone that hears a sixtieth of a second of one note each time.
struct Hum;

impl Microphone for Hum {
    fn take_samples(&mut self) -> Option<(Vec<f32>, u32)> {
        Some(((0..400u16).map(|step| (f32::from(step) * std::f32::consts::TAU / 100.0).sin() / 2.0).collect(), 24_000))
    }
}

/// A folder exists while a file is in it.
#[derive(Default)]
struct MemoryStorage {
    files: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
    locks: Mutex<BTreeMap<PathBuf, Weak<()>>>,
}

impl Storage for MemoryStorage {
    fn entry(&self, path: &Path) -> Option<Entry> {
        let files = locked(&self.files);
        match files.get(path) {
            Some(bytes) => Some(Entry::File { bytes: bytes.len() as u64 }),
            None if path.parent().is_none() || files.keys().any(|file| file.starts_with(path)) => Some(Entry::Folder),
            None => None,
        }
    }

    fn list(&self, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
        if !self.is_folder(folder) {
            return Err(ProblemKind::NotFound.in_file(folder));
        }
        let child = |file: &PathBuf| Some(folder.join(file.strip_prefix(folder).ok()?.iter().next()?));
        let mut children: Vec<_> = locked(&self.files).keys().filter_map(child).collect();
        children.dedup();
        Ok(children)
    }

    fn read(&self, file: &Path) -> Result<Vec<u8>, Problem> {
        locked(&self.files).get(file).cloned().ok_or_else(|| ProblemKind::NotFound.in_file(file))
    }

    fn write(&self, file: &Path, bytes: &[u8]) -> Result<(), Problem> {
        if self.is_folder(file) {
            return Err(ProblemKind::IsFolder.in_file(file));
        }
        locked(&self.files).insert(file.to_owned(), bytes.to_vec());
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> Result<(), Problem> {
        self.write(to, &self.read(from)?)?;
        self.remove(from);
        Ok(())
    }

    fn remove(&self, path: &Path) {
        locked(&self.files).retain(|file, _| !file.starts_with(path));
    }

    fn lock(&self, file: &Path) -> Result<Lock, Problem> {
        self.write(file, b"")?;
        let lock = Arc::new(());
        locked(&self.locks).insert(file.to_owned(), Arc::downgrade(&lock));
        Ok(Box::new(lock))
    }

    fn is_locked(&self, file: &Path) -> bool {
        locked(&self.locks).get(file).is_some_and(|lock| lock.strong_count() > 0)
    }
}
