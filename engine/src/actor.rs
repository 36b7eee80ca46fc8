//! An actor: an original sprite, a clone, or something spawned from a pool.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::culling::Sighting;
use crate::extras::Extras;
use crate::looks::Animation;
use crate::pause::Frozen;
use crate::states::Machine;
use crate::track::Path;
use crate::{ActorKey, Body, Bubble, Effects, Label, Mix, OffScreen, PenState, SetId, Vec2};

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

/// Fields that the world indexes are changed through the world's methods.
// The fields that drawing reads come first and stay in order, so that it touches few cache lines.
#[derive(Clone, Default)]
#[repr(C)]
pub struct Actor {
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
    pub(crate) kind: usize,
    /// A number that sorts as the drawing order does.
    pub(crate) rank: u64,
    pub parallax: f64,
    pub(crate) position: Vec2,
    /// Where it stood before the tick `moved_in`, for drawing between ticks.
    pub(crate) previous: Vec2,
    pub(crate) moved_in: u64,
    pub(crate) direction: f64,
    pub(crate) size: f64,
    pub stretch: Vec2,
    pub(crate) costume: usize,
    pub bubble: Option<Rc<Bubble>>,
    pub label: Label,
    pub effects: Effects,
    pub(crate) extras: Option<Box<Extras>>,

    pub(crate) origin: Origin,
    pub draggable: bool,
    /// The power of two at which Scratch would have found its outline, since it last changed its looks.
    pub(crate) outline_level: Option<i8>,
    pub instrument: u8,
    pub(crate) id: u64,
    /// The tick in which it was made.
    pub(crate) born: u64,
    pub(crate) frozen: Frozen,
    pub(crate) off_screen: OffScreen,
    pub(crate) sighting: Sighting,
    pub(crate) sets: SmallVec<[SetId; 4]>,
    pub body: Body,
    pub(crate) path: Path,
    pub(crate) animation: Option<Animation>,
    pub(crate) machines: SmallVec<[Machine; 1]>,
    /// Its neighbours in the drawing order.
    pub(crate) behind: Option<ActorKey>,
    pub(crate) in_front: Option<ActorKey>,
    pub pen: PenState,
    pub mix: Mix,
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
        if self.pinned { 2 } else { u8::from(self.parallax >= 1.0) }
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

    /// Ignores a direction that is not finite. The stage never turns.
    pub fn set_direction(&mut self, degrees: f64) {
        if degrees.is_finite() && self.kind > 0 {
            self.direction = crate::wrap_direction(degrees);
        }
    }
}
