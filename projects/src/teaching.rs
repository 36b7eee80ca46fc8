//! The lessons' solutions and teachers' pages. A program for a page has none inside it, so that a pupil's page can do
//! without them.

use std::collections::BTreeMap;
use std::sync::OnceLock;

#[cfg(not(target_arch = "wasm32"))]
const BUILT_IN: &str = include_str!(concat!(env!("OUT_DIR"), "/teaching.json"));
#[cfg(target_arch = "wasm32")]
const BUILT_IN: &str = "{}";

/// Texts, by their paths from this crate's folder.
static FILES: OnceLock<BTreeMap<String, String>> = OnceLock::new();

pub(crate) fn files() -> &'static BTreeMap<String, String> {
    FILES.get_or_init(|| serde_json::from_str(BUILT_IN).unwrap_or_default())
}

/// For the editor's page to carry.
pub fn pack_teaching_files() -> Vec<u8> {
    serde_json::to_vec(files()).unwrap_or_default()
}

/// Takes what was packed. Call it before any project is opened.
pub fn unpack_teaching_files(packed: &[u8]) {
    FILES.get_or_init(|| serde_json::from_slice(packed).unwrap_or_default());
}
