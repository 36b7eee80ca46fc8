//! All that differs between a desktop, a page and a test.

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pounce_engine::FontFile;
use pounce_vm::Tier;

use crate::controls::Gamepad;
use crate::speakers::{Microphone, Speakers};
use crate::storage::Storage;

pub type SharedHost = Arc<dyn Host>;
pub type Work = Box<dyn FnOnce() + Send>;
/// Long work. Calling it gives its short steps.
pub type LongWork = Box<dyn FnOnce() -> Box<dyn Iterator<Item = ()>> + Send>;
/// Takes the path that was chosen, if one was.
pub type Picked = Box<dyn FnOnce(Option<PathBuf>)>;

/// What the host's own file dialog is to ask for, and the folder that it starts in.
pub enum FilePicker<'a> {
    Open {
        folder: &'a Path,
        endings: &'a [&'a str],
    },
    /// The file names others, which a host without folders must ask for too.
    OpenWithOthers {
        folder: &'a Path,
        endings: &'a [&'a str],
    },
    Save {
        folder: &'a Path,
        endings: &'a [&'a str],
        name: &'a str,
    },
    Folder {
        folder: &'a Path,
    },
}

pub trait Host: Send + Sync {
    fn storage(&self) -> &dyn Storage;
    /// Where preferences, autosaves and saved values are kept. With none, they are not.
    fn data_folder(&self) -> Option<PathBuf>;
    /// Where autosaves are kept, and how many bytes they may take.
    fn history(&self) -> Option<(PathBuf, u64)>;
    /// Whether the user's own folders can be listed. If not, a file comes in when it is picked, and is handed to the
    /// user each time that it is written.
    fn has_folders(&self) -> bool {
        true
    }
    /// Where file dialogs start.
    fn documents_folder(&self) -> PathBuf;
    fn pick_file(&self, picker: FilePicker<'_>, picked: Picked);

    /// Does work off the frame, once the delay is over.
    fn spawn(&self, delay: Duration, work: Work);
    /// The same. A host with one thread takes a few steps between frames.
    fn spawn_long(&self, work: LongWork) {
        self.spawn(Duration::ZERO, Box::new(|| work().for_each(drop)));
    }

    /// The native tier compiles on a thread of its own.
    fn tier(&self) -> Tier {
        Tier::Native
    }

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
    fn speakers(&self) -> Option<Box<dyn Speakers>>;
    fn microphone(&self) -> Option<Box<dyn Microphone>>;

    /// In the order of their players. The host draws a frame when one changes.
    fn gamepads(&self) -> Vec<Gamepad>;
    /// Whether fingers are the main way to point.
    fn has_touch_screen(&self) -> bool {
        false
    }
    /// One of the files that pages are made of. `None` if this Pounce was built without them.
    fn page_part(&self, name: &str) -> Option<Cow<'static, [u8]>>;
    /// Tells of something that the window has no place for.
    fn log(&self, warning: &str);
}
