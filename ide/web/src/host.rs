//! The page as a [`Host`].

use std::borrow::Cow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use pounce_blocks::PadButton;
use pounce_engine::FontFile;
use pounce_player::files::has_ending;
use pounce_player::{FilePicker, Gamepad, Host, LongWork, Picked, SharedHost, Speakers, Storage, Work};
use wasm_bindgen::closure::Closure;

use crate::browser;
use crate::shell::wake;
use crate::speakers::WebAudio;
use crate::storage::PageStorage;

/// What is under it is kept in the browser. `keeping.js` has the name too.
const DATA_FOLDER: &str = "/data";
/// The whole history is read as the editor opens.
const HISTORY_BYTES: u64 = 100 << 20;
/// Long work goes on for this many milliseconds, and then lets the page answer.
const SLICE: f64 = 20.0;

/// By their numbers in a browser's standard layout.
const PAD_BUTTONS: [(u32, PadButton); 14] = {
    use PadButton::*;
    [
        (0, A),
        (1, B),
        (2, X),
        (3, Y),
        (4, L),
        (5, R),
        (6, L),
        (7, R),
        (8, Select),
        (9, Start),
        (12, Up),
        (13, Down),
        (14, Left),
        (15, Right),
    ]
};

struct Page;

pub fn host() -> SharedHost {
    Arc::new(Page)
}

fn random_number() -> u64 {
    let half = || (js_sys::Math::random() * f64::from(u32::MAX)) as u64;
    half() << 32 | half()
}

fn take_steps(mut steps: Box<dyn Iterator<Item = ()>>) {
    browser::soon(Closure::once_into_js(move || {
        let end = browser::now() + SLICE;
        if steps.any(|()| browser::now() > end) {
            take_steps(steps);
        }
    }));
}

impl Host for Page {
    fn storage(&self) -> &dyn Storage {
        &PageStorage
    }

    fn data_folder(&self) -> Option<PathBuf> {
        Some(DATA_FOLDER.into())
    }

    fn history(&self) -> Option<(PathBuf, u64)> {
        Some((Path::new(DATA_FOLDER).join("history"), HISTORY_BYTES))
    }

    fn has_folders(&self) -> bool {
        false
    }

    fn documents_folder(&self) -> PathBuf {
        PathBuf::new()
    }

    fn pick_file(&self, picker: FilePicker<'_>, picked: Picked) {
        let (what, endings) = match picker {
            FilePicker::Open { endings, .. } => ("file", endings),
            FilePicker::OpenWithOthers { endings, .. } => ("files", endings),
            FilePicker::Folder { .. } => ("folder", &[][..]),
            FilePicker::Save { name, .. } => return picked(Some(name.into())),
        };
        let endings: Vec<_> = endings.iter().map(|ending| ending.to_string()).collect();
        let accepted = endings.iter().map(|ending| format!(".{ending}")).collect::<Vec<_>>().join(",");
        let answer = move |paths: Vec<String>| {
            let is_wanted = |path: &&String| endings.iter().any(|ending| has_ending(Path::new(path), &[ending]));
            picked(paths.iter().find(is_wanted).or(paths.first()).map(PathBuf::from));
            wake();
        };
        browser::pick_files(what, &accepted, Closure::once_into_js(answer));
    }

    /// There is one thread, so work that is due now is done at once.
    fn spawn(&self, delay: Duration, work: Work) {
        if delay.is_zero() {
            work();
        } else {
            browser::set_timeout(Closure::once_into_js(work), delay.as_secs_f64() * 1000.0);
        }
    }

    fn spawn_long(&self, work: LongWork) {
        take_steps(work());
    }

    fn elapsed(&self) -> Duration {
        Duration::from_secs_f64(browser::now() / 1000.0)
    }

    fn unix_ms(&self) -> i64 {
        js_sys::Date::now() as i64
    }

    fn zone_ms(&self, unix_ms: i64) -> i64 {
        (js_sys::Date::new(&(unix_ms as f64).into()).get_timezone_offset() * -60_000.0) as i64
    }

    fn seed(&self) -> u64 {
        random_number()
    }

    fn unique_number(&self) -> u128 {
        u128::from(random_number()) << 64 | u128::from(random_number())
    }

    fn locale(&self) -> Option<String> {
        web_sys::window()?.navigator().language()
    }

    fn fonts(&self) -> Vec<FontFile> {
        // The editor has the whole Chinese font, and a game has the letters of its costumes.
        let font = browser::unpack_part("font.lzma").or_else(|| browser::read_part("font"));
        font.into_iter().map(|font| Arc::new(font) as FontFile).collect()
    }

    fn speakers(&self) -> Option<Box<dyn Speakers>> {
        Some(Box::new(WebAudio::default()))
    }

    fn microphone(&self) -> Option<Box<dyn pounce_player::Microphone>> {
        Some(Box::new(crate::speakers::PageMicrophone(browser::open_microphone())))
    }

    fn gamepads(&self) -> Vec<Gamepad> {
        let pad = |&[x, down, buttons]: &[f64; 3]| {
            let pressed = PAD_BUTTONS.iter().filter(|(number, _)| buttons as u32 & 1 << number != 0);
            Gamepad { stick: [x, -down], pressed: pressed.map(|(_, button)| *button).collect() }
        };
        browser::read_gamepads().as_chunks().0.iter().map(pad).collect()
    }

    fn has_touch_screen(&self) -> bool {
        browser::has_touch_screen()
    }

    fn page_part(&self, name: &str) -> Option<Cow<'static, [u8]>> {
        browser::read_part(name).map(Cow::Owned)
    }

    fn log(&self, warning: &str) {
        browser::show_notice(&pounce_ui::sentence(warning));
    }
}
