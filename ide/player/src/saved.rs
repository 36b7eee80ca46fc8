//! Keeps a project's saved values in the user's data folder, in one JSON file named for the project's id.

use std::path::{Path, PathBuf};
use std::time::Duration;

use indexmap::IndexMap;
use pounce_blocks::{Literal, Problem, ProblemKind, Project};
use pounce_vm::Vm;
use serde::Serialize;

use crate::files;
use crate::host::SharedHost;
use crate::storage::Storage;

/// A script may save on every tick, but the disk is written no more often than this.
const REST: Duration = Duration::from_secs(1);

#[derive(Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum SavedValuesProblem {
    SavedValuesUnreadable { cause: Problem, file: String },
    SavedValuesUnwritten { cause: Problem },
}

pub struct SavedValues {
    host: SharedHost,
    path: PathBuf,
    /// The values as this game last read or wrote them. The file may have those of another window too.
    known: IndexMap<String, Literal>,
    unwritten: Option<IndexMap<String, Literal>>,
    written_at: Option<Duration>,
    pub problem: Option<SavedValuesProblem>,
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

fn read(storage: &dyn Storage, path: &Path) -> Result<IndexMap<String, Literal>, Problem> {
    let text = files::read_text(storage, path).map_err(|problem| problem.within(path))?;
    let file = path.file_name().unwrap_or_default().display().to_string();
    Ok(serde_json::from_str(&text).map_err(|error| ProblemKind::BadJson { file, detail: error.to_string() })?)
}

impl SavedValues {
    /// Gives the VM what was saved before. `None` if the host keeps nothing.
    pub fn open(host: &SharedHost, vm: &mut Vm) -> Option<Self> {
        let (storage, folder, id) = (host.storage(), host.data_folder()?.join("saved"), id_of(vm.project()));
        let [path, older] = [file_name(id), file_name_in_version_0_1(id)].map(|name| folder.join(name));
        let mut problem = None;
        if let Some(stored) = [&path, &older].into_iter().find(|path| storage.exists(path)) {
            match read(storage, stored) {
                Ok(values) => vm.set_saved_values(values),
                Err(cause) => {
                    let aside = stored.with_extension("damaged");
                    let _ = storage.rename(stored, &aside);
                    problem =
                        Some(SavedValuesProblem::SavedValuesUnreadable { cause, file: aside.display().to_string() });
                }
            }
        }
        Some(Self {
            host: host.clone(),
            path,
            known: vm.saved_values().clone(),
            unwritten: None,
            written_at: None,
            problem,
        })
    }

    /// Keeps the values under another id from now on. Those under the old one stay there too.
    pub fn change_id(&mut self, id: &str, vm: &Vm) {
        self.write();
        self.path.set_file_name(file_name(id));
        self.known.clear();
        self.unwritten = Some(vm.saved_values().clone()).filter(|values| !values.is_empty());
        self.write();
    }

    pub fn keep(&mut self, vm: &mut Vm) {
        self.unwritten = vm.changed_saved_values().cloned().or(self.unwritten.take());
        if !vm.is_running() || self.written_at.is_none_or(|at| self.host.elapsed() - at > REST) {
            self.write();
        }
    }

    /// Only what this game has changed replaces what is stored.
    pub fn write(&mut self) {
        let Some(values) = self.unwritten.take() else { return };
        let mut stored = read(self.host.storage(), &self.path).unwrap_or_else(|_| self.known.clone());
        stored.retain(|name, _| values.contains_key(name) || !self.known.contains_key(name));
        let changed = values.iter().filter(|(name, value)| self.known.get(*name) != Some(value));
        stored.extend(changed.map(|(name, value)| (name.clone(), value.clone())));
        let json: serde_json::Map<_, _> = stored.into_iter().map(|(name, value)| (name, value.to_json())).collect();
        match self.host.storage().write(&self.path, serde_json::Value::from(json).to_string().as_bytes()) {
            Ok(()) => self.known = values,
            Err(cause) => self.problem = Some(SavedValuesProblem::SavedValuesUnwritten { cause }),
        }
        self.written_at = Some(self.host.elapsed());
    }
}

impl Drop for SavedValues {
    fn drop(&mut self) {
        self.write();
    }
}
