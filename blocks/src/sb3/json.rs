//! The parts of `project.json` that reading and writing share.

use serde_json::Value;

use crate::Literal;

pub(crate) const BODIES: [&str; 2] = ["SUBSTACK", "SUBSTACK2"];

pub(super) fn text(value: &Value) -> String {
    Literal::from_json(value).to_string()
}

pub(super) fn members(value: &Value) -> impl Iterator<Item = (&String, &Value)> {
    value.as_object().into_iter().flatten()
}

/// The codes that start the short array form of a literal or a name.
pub mod code {
    pub const NUMBER: u64 = 4;
    pub const ANGLE: u64 = 8;
    pub const COLOR: u64 = 9;
    pub const TEXT: u64 = 10;
    pub const MESSAGE: u64 = 11;
    pub const VARIABLE: u64 = 12;
    pub const LIST: u64 = 13;
}
