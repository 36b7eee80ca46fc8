//! An actor: an original sprite, a clone, or something spawned from a pool.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::culling::Sighting;
use crate::extras::Extras;
use crate::ground::Ground;
use crate::looks::Animation;
use crate::path::Path;
use crate::pause::Frozen;
use crate::states::Machine;
use crate::{ActorKey, Body, Bubble, Effects, Label, Mix, OffScreen, PenState, SetId, Shared, Vec2};

/// In percent. A larger actor is drawn, and saved, at this size.
pub const LARGEST_SIZE: f64 = 1e9;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    Original,
    Clone,
    Spawned,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum RotationStyle {
    #[default]
    AllAround,
    LeftRight,
    Fixed,
}

/// What a tick or a frame reads of every actor. Fields that the world indexes are changed through the world's methods.
// The fields stay in this order, so that drawing and moving each touch few cache lines.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Actor {
    /// Its neighbours in the drawing order.
    pub(crate) behind: Option<ActorKey>,
    pub(crate) in_front: Option<ActorKey>,
    /// A number that sorts as the drawing order does.
    pub(crate) rank: u64,
    pub(crate) costume: usize,
    pub(crate) direction: f64,
    pub(crate) extras: Option<Box<Extras>>,
    pub looks: Shared<Looks>,
    /// False from its removal until the end of that tick, when it is freed.
    pub(crate) alive: bool,
    pub(crate) template: bool,
    pub(crate) asleep: bool,
    pub visible: bool,
    pub(crate) pinned: bool,
    /// Whether the grids have yet to hear of its last move.
    pub(crate) unindexed: bool,
    pub ignores_pause: bool,
    pub rotation_style: RotationStyle,
    /// Whether it is mirrored because the actor that it is attached to faces left.
    pub(crate) flipped: bool,
    pub sorts_by_y: bool,
    /// Whether it is drawn again and again along x, and along y.
    pub repeats: [bool; 2],
    pub(crate) origin: Origin,
    pub(crate) off_screen: OffScreen,
    /// The power of two at which Scratch would have found its outline, since it last changed its looks.
    pub(crate) outline_level: Option<i8>,
    pub(crate) kind: usize,
    pub(crate) size: f64,
    pub(crate) position: Vec2,
    /// Where it stood before the tick `moved_in`, for drawing between ticks.
    pub(crate) previous: Vec2,
    pub(crate) moved_in: u64,
    pub(crate) id: u64,
    pub(crate) sets: SmallVec<[SetId; 4]>,
    pub(crate) path: Path,
    pub body: Body,
    pub rare: Shared<Rare>,
}

const _: () = assert!(size_of::<Actor>() <= 360);

/// The part of an actor's appearance that a crowd mostly has in common.
#[derive(Clone)]
#[repr(C)]
pub struct Looks {
    pub effects: Effects,
    pub stretch: Vec2,
    pub parallax: f64,
    pub bubble: Option<Rc<Bubble>>,
    pub label: Label,
    pub pen: PenState,
    pub(crate) animation: Option<Animation>,
}

impl Default for Looks {
    fn default() -> Self {
        Self {
            effects: Effects::default(),
            stretch: Vec2::new(1.0, 1.0),
            parallax: 1.0,
            bubble: None,
            label: Label::default(),
            pen: PenState::default(),
            animation: None,
        }
    }
}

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
    pub fn kind(&self) -> usize {
        self.kind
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

    /// Whether it is part of the game: alive, and not the original of a template.
    pub fn is_present(&self) -> bool {
        self.alive && !self.template
    }

    pub(crate) fn is_shown(&self) -> bool {
        self.visible && self.is_present() && self.kind > 0
    }

    /// 0 behind the map, 1 in front of it, and 2 pinned in front of everything.
    pub(crate) fn depth(&self) -> u8 {
        if self.pinned { 2 } else { u8::from(self.looks.parallax >= 1.0) }
    }

    pub(crate) fn collides(&self) -> bool {
        self.is_present() && !self.pinned && self.kind > 0
    }

    pub fn position(&self) -> Vec2 {
        self.position
    }

    pub fn direction(&self) -> f64 {
        self.direction
    }

    pub fn size(&self) -> f64 {
        self.size
    }

    /// Its size as a factor that sums stay finite with. The size itself can be Infinity, as in Scratch.
    #[inline]
    pub fn scale(&self) -> f64 {
        crate::geometry::least(self.size, LARGEST_SIZE) / 100.0
    }

    pub fn set_visible(&mut self, visible: bool) {
        if std::mem::replace(&mut self.visible, visible) != visible {
            self.outline_level = None;
        }
    }

    pub fn costume(&self) -> usize {
        self.costume
    }

    /// Higher is in front.
    pub fn rank(&self) -> u64 {
        self.rank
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
        self.moved_in = 0;
        self.extras = None;
        self.set_flipped(false);
        self.outline_level = None;
        self.path = Path::default();
        self.body.forget_contacts();
        if self.looks.bubble.is_some() {
            self.looks.bubble = None;
        }
        if self.rare.squeezed_by != 0
            || !matches!(self.rare.sighting, Sighting::Unknown)
            || !self.rare.machines.is_empty()
        {
            self.rare.squeezed_by = 0;
            self.rare.sighting = Sighting::Unknown;
            self.rare.machines.iter_mut().for_each(|machine| machine.entered = clock);
        }
    }

    /// Ignores a direction that is not finite. The stage never turns.
    pub fn set_direction(&mut self, degrees: f64) {
        if degrees.is_finite() && self.kind > 0 {
            self.direction = crate::wrap_direction(degrees);
        }
    }
}
