//! The desktop as a [`Host`].

use std::borrow::Cow;
use std::collections::BTreeSet;
use std::hash::{BuildHasher, RandomState};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use pounce_engine::FontFile;
use pounce_player::{FilePicker, Gamepad, Host, Picked, Speakers, Storage, Work};
use pounce_ui::msg;

use crate::disk::Disk;
use crate::mixer::Mixer;

/// Blocks nest 600 deep, and reading and writing them recurses.
const STACK_BYTES: usize = 16 << 20;
const PAGE_PARTS: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/page_parts.rs"));
const HISTORY: &str = "history";
const HISTORY_BYTES: u64 = 1 << 30;

pub struct Desktop {
    data_folder: Option<PathBuf>,
    /// On Windows the data folder is copied over the network at each sign-in, and this one is not.
    local_folder: Option<PathBuf>,
    started: Instant,
}

impl Desktop {
    pub fn keeping_data_in(data_folder: Option<PathBuf>) -> Self {
        Self { local_folder: data_folder.clone(), data_folder, started: Instant::now() }
    }

    pub fn for_this_user() -> Self {
        let Some(own) = directories::ProjectDirs::from("", "", "Pounce") else { return Self::keeping_data_in(None) };
        let (data, local) = (own.data_dir(), own.data_local_dir());
        if data != local {
            move_history(&data.join(HISTORY), &local.join(HISTORY));
        }
        Self { data_folder: Some(data.to_owned()), local_folder: Some(local.to_owned()), started: Instant::now() }
    }
}

/// Version 0.1 kept autosaves in the data folder. The two may be on different drives, so each file is copied.
fn move_history(from: &Path, to: &Path) {
    for sitting in Disk.list(from).unwrap_or_default() {
        let copy = |file: &PathBuf| Disk.write(&to.join(file.strip_prefix(from).unwrap_or(file)), &Disk.read(file)?);
        let is_in_use = Disk.is_locked(&sitting.join("lock"));
        if !is_in_use && Disk.list(&sitting).and_then(|files| files.iter().try_for_each(copy)).is_ok() {
            Disk.remove(&sitting);
        }
    }
}

/// The standard library takes a hasher's keys from the system's own source of randomness.
fn random_number() -> u64 {
    RandomState::new().hash_one(0)
}

#[expect(unsafe_code, reason = "a system has hundreds of megabytes of fonts, and few of their pages are ever read")]
fn mapped(path: &Path) -> Option<FontFile> {
    // SAFETY: installed fonts are replaced by renaming, and are not written in place.
    Some(Arc::new(unsafe { memmap2::Mmap::map(&std::fs::File::open(path).ok()?) }.ok()?))
}

impl Host for Desktop {
    fn storage(&self) -> &dyn Storage {
        &Disk
    }

    fn data_folder(&self) -> Option<PathBuf> {
        self.data_folder.clone()
    }

    fn history(&self) -> Option<(PathBuf, u64)> {
        Some((self.local_folder.as_ref()?.join(HISTORY), HISTORY_BYTES))
    }

    fn documents_folder(&self) -> PathBuf {
        match directories::UserDirs::new() {
            Some(user) => user.document_dir().unwrap_or(user.home_dir()).to_owned(),
            None => Disk.absolute(Path::new(".")),
        }
    }

    fn pick_file(&self, picker: FilePicker<'_>, picked: Picked) {
        let dialog = |folder: &Path| rfd::FileDialog::new().set_directory(folder);
        picked(match picker {
            FilePicker::Open { folder, endings } | FilePicker::OpenWithOthers { folder, endings } => {
                dialog(folder).add_filter("Pounce", endings).pick_file()
            }
            FilePicker::Save { folder, endings, name } => {
                dialog(folder).add_filter("Pounce", endings).set_file_name(name).save_file()
            }
            FilePicker::Folder { folder } => dialog(folder).pick_folder(),
        });
    }

    /// If there is no thread to be had, the work is dropped.
    fn spawn(&self, delay: Duration, work: Work) {
        let _ = std::thread::Builder::new().stack_size(STACK_BYTES).spawn(move || {
            std::thread::sleep(delay);
            work();
        });
    }

    fn elapsed(&self) -> Duration {
        self.started.elapsed()
    }

    fn unix_ms(&self) -> i64 {
        jiff::Timestamp::now().as_millisecond()
    }

    fn zone_ms(&self, unix_ms: i64) -> i64 {
        let time = jiff::Timestamp::from_millisecond(unix_ms).unwrap_or_default();
        i64::from(jiff::tz::TimeZone::system().to_offset(time).seconds()) * 1000
    }

    fn seed(&self) -> u64 {
        random_number()
    }

    fn unique_number(&self) -> u128 {
        u128::from(random_number()) << 64 | u128::from(random_number())
    }

    fn locale(&self) -> Option<String> {
        sys_locale::get_locale()
    }

    fn fonts(&self) -> Vec<FontFile> {
        let mut fonts = fontdb::Database::new();
        fonts.load_system_fonts();
        let mut files = BTreeSet::new();
        for face in fonts.faces() {
            if let fontdb::Source::File(path) = &face.source {
                files.insert(path);
            }
        }
        let bundled: FontFile = Arc::new(pounce_engine::CHINESE_FONT);
        [bundled].into_iter().chain(files.into_iter().filter_map(|path| mapped(path))).collect()
    }

    fn speakers(&self) -> Option<Box<dyn Speakers>> {
        Some(Box::new(Mixer::new::<kira::DefaultBackend>(Default::default)))
    }

    fn microphone(&self) -> Option<Box<dyn pounce_player::Microphone>> {
        Some(Box::new(crate::microphone::SystemMicrophone::open()?))
    }

    fn gamepads(&self) -> Vec<Gamepad> {
        crate::gamepads::latest()
    }

    fn page_part(&self, name: &str) -> Option<Cow<'static, [u8]>> {
        PAGE_PARTS.iter().find(|(known, _)| *known == name).map(|(_, bytes)| Cow::Borrowed(*bytes))
    }

    fn log(&self, warning: &str) {
        eprintln!("{}", msg::warning(warning));
    }
}
