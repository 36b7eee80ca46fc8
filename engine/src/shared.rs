//! A part of an actor that its copies, and snapshots of the world, share until one of them changes it.

use std::ops::{Deref, DerefMut};
use std::rc::Rc;

#[derive(Clone, Debug, Default)]
pub struct Shared<T>(Rc<T>);

impl<T: Clone> Shared<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(Rc::new(value))
    }

    pub(crate) fn is_shared(&self) -> bool {
        Rc::strong_count(&self.0) > 1
    }

    /// Moves into a spare one's memory, if nothing else uses that. A later change then allocates nothing.
    pub(crate) fn move_into(&mut self, mut spare: Self) {
        if let Some(room) = Rc::get_mut(&mut spare.0) {
            room.clone_from(&self.0);
            *self = spare;
        }
    }
}

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.0
    }
}

impl<T: Clone> DerefMut for Shared<T> {
    #[inline]
    fn deref_mut(&mut self) -> &mut T {
        Rc::make_mut(&mut self.0)
    }
}
