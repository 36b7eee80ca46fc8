//! Projects' ids, under which their saved values are kept.

use std::hash::{BuildHasher, RandomState};

const DIGITS: usize = 32;

/// An id that no other project has.
pub fn fresh_id() -> String {
    // The standard library takes these keys from the system's own source of randomness.
    let keys = RandomState::new();
    format!("{:016x}{:016x}", keys.hash_one(0), keys.hash_one(1))
}

/// Whether an id came from [`fresh_id`], and not from a name or a bundled game.
pub fn is_random(id: &str) -> bool {
    id.len() == DIGITS && id.bytes().all(|digit| digit.is_ascii_hexdigit())
}
