//! What Pounce remembers about its user: the language, and recent files.

use std::path::{Path, PathBuf};

use pounce_blocks::Language;
use serde::{Deserialize, Serialize};

const RECENT: usize = 8;

/// The folder that holds preferences, saved values and autosaves.
pub fn home() -> Option<PathBuf> {
    Some(directories::ProjectDirs::from("", "", "Pounce")?.data_dir().to_owned())
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// `None` follows the system.
    language: Option<String>,
    pub recent: Vec<PathBuf>,
    /// What a newer Pounce has stored.
    #[serde(flatten)]
    others: serde_json::Map<String, serde_json::Value>,
    #[serde(skip)]
    file: Option<PathBuf>,
    #[serde(skip)]
    system: Language,
}

impl Preferences {
    /// With no home, nothing is read or written.
    pub fn open(home: Option<PathBuf>, follows_system: bool) -> Self {
        let file = home.map(|home| home.join("preferences.json"));
        let read = |file: &PathBuf| {
            serde_json::from_str(&pounce_blocks::decode_text(&pounce_blocks::read_file(file).ok()?).ok()?).ok()
        };
        let system = sys_locale::get_locale().filter(|_| follows_system).map(|locale| Language::for_locale(&locale));
        let stored: Self = file.as_ref().and_then(read).unwrap_or_default();
        Self { file, system: system.unwrap_or_default(), ..stored }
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

    /// Preferences that cannot be written still hold until the window closes.
    fn write(&self) {
        if let (Some(file), Ok(json)) = (&self.file, serde_json::to_vec_pretty(self)) {
            let _ = pounce_blocks::replace_file(file, &json);
        }
    }
}
