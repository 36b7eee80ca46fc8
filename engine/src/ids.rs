//! What names an actor or a set of them, without holding it.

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
