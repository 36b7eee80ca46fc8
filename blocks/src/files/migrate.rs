//! Brings what earlier versions saved up to date.

use std::sync::Arc;

use crate::Project;

/// Version 0.1 read GBK, and copied a project's pages and SVG pictures into its archives as they came.
/// Returns such a file as UTF-8, and `None` for any other.
pub(super) fn text_from_version_0_1(file: &str, bytes: &[u8]) -> Option<Arc<[u8]>> {
    let was_copied = Project::is_page(file) || bytes.trim_ascii_start().starts_with(b"<");
    if !was_copied || crate::decode_text(bytes).is_ok() {
        return None;
    }
    let text = encoding_rs::GBK.decode_without_bom_handling_and_without_replacement(bytes)?;
    Some(text.as_bytes().into())
}
