//! All that differs between a desktop, a page and a test.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pounce_engine::FontFile;

use crate::speakers::Speakers;
use crate::storage::Storage;

pub type SharedHost = Arc<dyn Host>;
pub type Work = Box<dyn FnOnce() + Send>;

/// What the host's own file dialog is to ask for, and the folder that it starts in.
pub enum FilePicker<'a> {
    Open { folder: &'a Path, endings: &'a [&'a str] },
    Save { folder: &'a Path, endings: &'a [&'a str], name: &'a str },
    Folder { folder: &'a Path },
}

pub trait Host: Send + Sync {
    fn storage(&self) -> &dyn Storage;
    /// Where preferences, autosaves and saved values are kept. With none, they are not.
    fn data_folder(&self) -> Option<PathBuf>;
    /// Where file dialogs start.
    fn documents_folder(&self) -> PathBuf;
    fn pick_file(&self, picker: FilePicker<'_>) -> Option<PathBuf>;

    /// Does work off the frame, once the delay is over.
    fn spawn(&self, delay: Duration, work: Work);

    /// The time since some moment. It never goes back.
    fn elapsed(&self) -> Duration;
    /// The date, in milliseconds since 1970.
    fn unix_ms(&self) -> i64;
    /// How far local time is ahead at a date.
    fn zone_ms(&self, unix_ms: i64) -> i64;

    /// For a game's random numbers.
    fn seed(&self) -> u64;
    /// A number that is never given twice, on any computer.
    fn unique_number(&self) -> u128;

    /// Such as `zh_CN`.
    fn locale(&self) -> Option<String>;
    /// The fonts for letters that the built-in ones lack.
    fn fonts(&self) -> Vec<FontFile>;
    fn speakers(&self) -> Option<Speakers>;
    /// Tells of something that the window has no place for.
    fn log(&self, warning: &str);
}
