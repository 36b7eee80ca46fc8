//! Keeps a project's saved values in the user's data folder, in one JSON file named for the project's id.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indexmap::IndexMap;
use pounce_blocks::{Literal, Project};
use pounce_vm::Vm;

/// A script may save on every tick, but the disk is written no more often than this.
const REST: Duration = Duration::from_secs(1);

pub struct SavedValues {
    path: PathBuf,
    unwritten: Option<IndexMap<String, Literal>>,
    written_at: Option<Instant>,
    pub problem: Option<String>,
}

/// The most bytes of an id that a file's name spells out.
const SPELLED: usize = 72;

fn spelled(bytes: &[u8]) -> String {
    let plain = |byte: &u8| match byte {
        b'a'..=b'z' | b'0'..=b'9' | b'-' => char::from(*byte).to_string(),
        _ => format!("_{byte:02x}"),
    };
    bytes.iter().take(SPELLED).map(plain).collect()
}

/// A file name that no other id has, and that no system forbids.
fn file_name(id: &str) -> String {
    if id.len() < SPELLED { file_name_in_version_0_1(id) } else { format!("values.{:x}.json", md5::compute(id)) }
}

/// Long ids that began alike shared one.
fn file_name_in_version_0_1(id: &str) -> String {
    format!("values-{}.json", spelled(id.as_bytes()))
}

fn id_of(project: &Project) -> &str {
    if project.id.is_empty() { &project.name } else { &project.id }
}

fn read(path: &Path) -> Result<IndexMap<String, Literal>, String> {
    let bytes = pounce_blocks::read_file(path).map_err(|error| error.cause)?;
    serde_json::from_str(&pounce_blocks::decode_text(&bytes)?).map_err(|error| error.to_string())
}

impl SavedValues {
    /// Gives the VM what was saved before.
    pub fn open(home: &Path, vm: &mut Vm) -> Self {
        let id = id_of(vm.project());
        let [path, older] = [file_name(id), file_name_in_version_0_1(id)].map(|name| home.join("saved").join(name));
        let mut problem = None;
        if let Some(stored) = [&path, &older].into_iter().find(|path| path.exists()) {
            match read(stored) {
                Ok(values) => vm.set_saved_values(values),
                Err(error) => {
                    let aside = stored.with_extension("damaged");
                    let _ = std::fs::rename(stored, &aside);
                    problem = Some(format!(
                        "The saved values could not be read ({error}). They were moved to {}.",
                        aside.display()
                    ));
                }
            }
        }
        Self { path, unwritten: None, written_at: None, problem }
    }

    /// Keeps the values under another id from now on. Those under the old one stay there too.
    pub fn change_id(&mut self, id: &str, vm: &Vm) {
        self.write();
        self.path.set_file_name(file_name(id));
        self.unwritten = Some(vm.saved_values().clone()).filter(|values| !values.is_empty());
        self.write();
    }

    pub fn keep(&mut self, vm: &mut Vm) {
        self.unwritten = vm.changed_saved_values().cloned().or(self.unwritten.take());
        if !vm.is_running() || self.written_at.is_none_or(|at| at.elapsed() > REST) {
            self.write();
        }
    }

    pub fn write(&mut self) {
        let Some(values) = self.unwritten.take() else { return };
        let json: serde_json::Map<_, _> = values.into_iter().map(|(name, value)| (name, value.to_json())).collect();
        if let Err(error) =
            pounce_blocks::replace_file(&self.path, serde_json::Value::from(json).to_string().as_bytes())
        {
            self.problem = Some(format!("The game's values could not be saved. {error}"));
        }
        self.written_at = Some(Instant::now());
    }
}

impl Drop for SavedValues {
    fn drop(&mut self) {
        self.write();
    }
}
