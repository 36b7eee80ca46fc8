//! What Pounce remembers about its user: the language, the window's look, recent files, and a pupil's name and progress.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use pounce_blocks::Language;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::host::SharedHost;

const RECENT: usize = 8;

/// The sizes of the editor's panels, in points. One that has not been dragged follows the window.
#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Layout {
    pub lesson: Option<f32>,
    pub palette: Option<f32>,
    pub stage: Option<f32>,
    pub inspector: Option<f32>,
    pub is_palette_folded: bool,
    pub is_stage_folded: bool,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// `None` follows the system.
    language: Option<String>,
    pub recent: Vec<PathBuf>,
    pub is_dark: bool,
    pub layout: Layout,
    /// The name that work is handed in under.
    pub pupil: Option<String>,
    /// For each lesson, the most checks that have passed, and how many it has.
    pub progress: BTreeMap<String, [usize; 2]>,
    /// What a newer Pounce has stored.
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
    /// With none, nothing is written.
    #[serde(skip)]
    file: Option<(SharedHost, PathBuf)>,
    #[serde(skip)]
    system: Language,
}

impl Preferences {
    pub fn open(host: &SharedHost) -> Self {
        let file = host.data_folder().map(|folder| folder.join("preferences.json"));
        let read = |file: &PathBuf| serde_json::from_str(&files::read_text(host.storage(), file).ok()?).ok();
        let stored: Self = file.as_ref().and_then(read).unwrap_or_default();
        let system = host.locale().map(|locale| Language::for_locale(&locale)).unwrap_or_default();
        Self { file: file.map(|file| (host.clone(), file)), system, ..stored }
    }

    pub fn language(&self) -> Language {
        self.language.as_deref().map_or(self.system, Language::for_locale)
    }

    pub fn set_language(&mut self, language: Language) {
        self.language = (language != self.system).then(|| language.tag().to_owned());
        self.write();
    }

    pub fn note_file(&mut self, path: &Path) {
        self.recent.retain(|known| known != path);
        self.recent.splice(..0, path.to_str().map(PathBuf::from));
        self.recent.truncate(RECENT);
        self.write();
    }

    pub fn set_pupil(&mut self, name: String) {
        self.pupil = Some(name);
        self.write();
    }

    pub fn note_progress(&mut self, lesson: &str, passed: usize, checks: usize) {
        let [best, of] = self.progress.entry(lesson.to_owned()).or_default();
        *best = passed.max(*best).min(checks);
        *of = checks;
        self.write();
    }

    /// Preferences that cannot be written still hold until the window closes.
    pub fn write(&self) {
        if let (Some((host, file)), Ok(json)) = (&self.file, serde_json::to_vec_pretty(self)) {
            let _ = host.storage().write(file, &json);
        }
    }
}
