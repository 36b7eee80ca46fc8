//! Who an actor is: an original sprite, a clone, or something spawned from a pool.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::culling::Sighting;
use crate::extras::Extras;
use crate::ground::Ground;
use crate::pause::Frozen;
use crate::states::Machine;
use crate::{Mix, OffScreen, SetId, Shared};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Original,
    Clone,
    Spawned,
}

/// The column that says who an actor is, and what it takes part in. Fields that the world indexes are changed through
/// the world's methods.
#[derive(Clone, Default)]
pub struct Actor {
    pub(crate) id: u64,
    pub(crate) kind: u32,
    pub(crate) origin: Origin,
    pub(crate) sets: SmallVec<[SetId; 4]>,
    /// False from its removal until the end of that tick, when it is freed.
    pub(crate) alive: bool,
    pub(crate) template: bool,
    pub(crate) asleep: bool,
    pub(crate) visible: bool,
    pub(crate) pinned: bool,
    /// Whether the grids have yet to hear of its last move.
    pub(crate) unindexed: bool,
    pub ignores_pause: bool,
    pub pen_is_down: bool,
    pub(crate) off_screen: OffScreen,
    pub(crate) extras: Option<Box<Extras>>,
    pub rare: Shared<Rare>,
}

const _: () = assert!(size_of::<Actor>() <= 64);

/// The rest of an actor, which most never change.
#[derive(Clone, Default)]
pub struct Rare {
    pub mix: Mix,
    pub instrument: u8,
    pub draggable: bool,
    pub(crate) frozen: Frozen,
    pub(crate) sighting: Sighting,
    pub(crate) machines: SmallVec<[Machine; 1]>,
    /// Its shape, if it is solid as drawn.
    pub(crate) ground: Option<Rc<Ground>>,
    /// The tick in which it was last carried sideways, and by whom. Two solids under it must not both do so.
    pub(crate) carried: (u64, u64),
    /// The id of the solid that last pressed it against another, or 0.
    pub(crate) squeezed_by: u64,
    pub(crate) passes_through: SmallVec<[SetId; 2]>,
}

impl Actor {
    /// Ids count up from 1 and are never used again, so id order is the order of creation.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// The index of its sprite. 0 is the stage.
    #[inline]
    pub fn kind(&self) -> usize {
        self.kind as usize
    }

    pub fn origin(&self) -> Origin {
        self.origin
    }

    pub fn is_alive(&self) -> bool {
        self.alive
    }

    pub fn is_asleep(&self) -> bool {
        self.asleep
    }

    pub fn is_visible(&self) -> bool {
        self.visible
    }

    /// Whether it is part of the game: alive, and not the original of a template.
    pub fn is_present(&self) -> bool {
        self.alive && !self.template
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.visible && self.is_present() && self.kind > 0
    }

    pub(crate) fn collides(&self) -> bool {
        self.is_present() && !self.pinned && self.kind > 0
    }

    pub fn pass_through(&mut self, set: SetId) {
        if !self.rare.passes_through.contains(&set) {
            self.rare.passes_through.push(set);
        }
    }

    /// What a copy does not take over from its parent. A shared part is written only if it must be.
    pub(crate) fn forget_the_past(&mut self, clock: u64) {
        self.template = false;
        self.asleep = false;
        self.extras = None;
        if self.rare.squeezed_by != 0
            || !matches!(self.rare.sighting, Sighting::Unknown)
            || !self.rare.machines.is_empty()
        {
            self.rare.squeezed_by = 0;
            self.rare.sighting = Sighting::Unknown;
            self.rare.machines.iter_mut().for_each(|machine| machine.entered = clock);
        }
    }
}
