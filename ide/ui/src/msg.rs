//! Pounce's own words, one item for each message in `blocks/languages/en/screen.ftl` and `command-line.ftl`.
//! The message `zoom-in` is `ZOOM_IN`. One with variables is a function, which takes them in the order of their names.

use serde::Serialize;
use serde_json::json;

use crate::words::{Message, say};

include!(concat!(env!("OUT_DIR"), "/msg.rs"));
