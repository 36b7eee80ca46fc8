//! What Pounce remembers about its user: the language, and recent files.

use std::path::{Path, PathBuf};

use pounce_blocks::Language;
use serde::{Deserialize, Serialize};

use crate::files;
use crate::host::SharedHost;

const RECENT: usize = 8;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    /// `None` follows the system.
    language: Option<String>,
    pub recent: Vec<PathBuf>,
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

    /// Preferences that cannot be written still hold until the window closes.
    fn write(&self) {
        if let (Some((host, file)), Ok(json)) = (&self.file, serde_json::to_vec_pretty(self)) {
            let _ = host.storage().write(file, &json);
        }
    }
}
