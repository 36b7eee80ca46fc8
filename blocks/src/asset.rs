//! A file that a project holds, such as a picture or a sound.

use std::sync::Arc;

use crate::{Problem, ProblemKind};

/// A file inside the project. It has no bytes if it was missing.
#[derive(Clone, Debug)]
pub struct Asset {
    pub file: String,
    pub bytes: Arc<[u8]>,
}

impl PartialEq for Asset {
    fn eq(&self, other: &Self) -> bool {
        self.file == other.file && (Arc::ptr_eq(&self.bytes, &other.bytes) || self.bytes == other.bytes)
    }
}

impl Asset {
    pub(crate) fn unless_empty(bytes: Arc<[u8]>) -> Result<Arc<[u8]>, Problem> {
        if bytes.is_empty() { Err(ProblemKind::EmptyFile.into()) } else { Ok(bytes) }
    }

    /// The file's name without its folder or ending.
    pub fn stem(&self) -> &str {
        let name = self.file.rsplit(['/', '\\']).next().unwrap_or_default();
        name.rsplit_once('.').map_or(name, |(stem, _)| stem)
    }

    /// In lower case.
    pub fn ending(&self) -> String {
        let ending = self.file.rsplit_once('.').map(|(_, ending)| ending.to_lowercase());
        ending.filter(|ending| ending.chars().all(|c| c.is_ascii_alphanumeric())).unwrap_or_else(|| "bin".into())
    }
}
