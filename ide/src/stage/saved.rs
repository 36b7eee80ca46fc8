//! Keeps a project's saved values in the user's data folder, in one JSON file named for the project's id.

use std::path::PathBuf;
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

/// A file name that no other id has, and that no system forbids.
fn file_name(id: &str) -> String {
    let plain = |byte: u8| {
        if byte.is_ascii_lowercase() || byte.is_ascii_digit() || byte == b'-' {
            char::from(byte).to_string()
        } else {
            format!("_{byte:02x}")
        }
    };
    format!("values-{}.json", id.bytes().take(72).map(plain).collect::<String>())
}

impl SavedValues {
    /// Gives the VM what was saved before.
    pub fn open(project: &Project, vm: &mut Vm) -> Option<Self> {
        let folder = crate::preferences::home()?.join("saved");
        let path = folder.join(file_name(if project.id.is_empty() { &project.name } else { &project.id }));
        let mut problem = None;
        match std::fs::read(&path).map(|bytes| serde_json::from_slice(&bytes)) {
            Ok(Ok(values)) => vm.set_saved_values(values),
            Ok(Err(error)) => {
                let aside = path.with_extension("damaged");
                let _ = std::fs::rename(&path, &aside);
                problem = Some(format!(
                    "The saved values could not be read ({error}). They were moved to {}.",
                    aside.display()
                ));
            }
            Err(_) => {}
        }
        Some(Self { path, unwritten: None, written_at: None, problem })
    }

    pub fn keep(&mut self, vm: &mut Vm) {
        self.unwritten = vm.changed_saved_values().cloned().or(self.unwritten.take());
        if !vm.is_running() || self.written_at.is_none_or(|at| at.elapsed() > REST) {
            self.write();
        }
    }

    fn write(&mut self) {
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
