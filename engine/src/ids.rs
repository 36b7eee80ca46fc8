//! What names an actor or a set of them, without holding it.

use slotmap::{Key, KeyData};

/// A sprite's actors, or a group.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SetId(pub(crate) u32);

pub(crate) const SOLIDS: SetId = SetId(0);

/// The actors that slide, and so can be carried and pushed.
pub(crate) const BODIES: SetId = SetId(1);

pub(crate) const SLEEPERS: SetId = SetId(2);

slotmap::new_key_type! {
    /// Finds an actor in the world. It never finds the next user of the same slot.
    pub struct ActorKey;
}

impl ActorKey {
    pub(crate) fn new(row: usize, version: u32) -> Self {
        KeyData::from_ffi(u64::from(version) << 32 | row as u64).into()
    }

    #[inline(always)]
    pub(crate) fn row(self) -> usize {
        self.data().as_ffi() as u32 as usize
    }

    #[inline(always)]
    pub(crate) fn version(self) -> u32 {
        (self.data().as_ffi() >> 32) as u32
    }
}
