//! What few actors have at any moment: tweens, cooldowns, a flash and attachments. A copy of an actor starts with none.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::{ActorKey, Easing, Vec2};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tweened {
    Size,
    X,
    Y,
    Direction,
    Ghost,
    StretchX,
    StretchY,
}

#[derive(Clone, Copy)]
pub(crate) struct Tween {
    pub property: Tweened,
    pub from: f64,
    pub to: f64,
    pub easing: Easing,
    pub ticks: u64,
    pub elapsed: u64,
}

/// Times are the actor's own tick numbers.
#[derive(Clone, Default)]
pub(crate) struct Extras {
    pub tweens: Vec<Tween>,
    /// Each with the first tick in which it is over.
    pub cooldowns: SmallVec<[(Rc<str>, u64); 2]>,
    pub flash: Option<([u8; 3], u64)>,
    /// The actor that it is attached to, and its offset while that faces right.
    pub leader: Option<(ActorKey, Vec2)>,
    pub followers: Vec<ActorKey>,
}
