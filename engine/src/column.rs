//! One part of every actor, side by side in memory, so that a pass reads only the parts that it needs.

use std::ops::{Index, IndexMut};

use crate::prefetch::{AHEAD, prefetch};
use crate::{ActorKey, growth};

#[derive(Clone)]
pub(crate) struct Column<T>(Vec<T>);

/// The first row is never used.
impl<T: Default> Default for Column<T> {
    fn default() -> Self {
        Self(vec![T::default()])
    }
}

impl<T> Column<T> {
    pub fn rows(&self) -> &[T] {
        &self.0
    }

    /// The row may be the one after the last.
    pub fn put(&mut self, row: usize, item: T) {
        match self.0.get_mut(row) {
            Some(old) => *old = item,
            None => growth::push(&mut self.0, item),
        }
    }

    /// Keeps no more than `length` rows, and room for between `least` and `most`.
    pub fn fit(&mut self, length: usize, least: usize, most: usize) {
        self.0.truncate(length);
        self.0.shrink_to(most);
        self.0.reserve_exact(least.saturating_sub(self.0.len()));
    }

    #[inline(always)]
    pub fn prefetch(&self, key: ActorKey) {
        self.0.get(key.row()).into_iter().for_each(prefetch);
    }

    /// For a pass in the order of rows that reads this column too seldom for the processor to notice.
    #[inline(always)]
    pub fn prefetch_after(&self, key: ActorKey) {
        self.0.get(key.row() + AHEAD).into_iter().for_each(prefetch);
    }
}

impl<T> Index<ActorKey> for Column<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, key: ActorKey) -> &T {
        &self.0[key.row()]
    }
}

impl<T> IndexMut<ActorKey> for Column<T> {
    #[inline(always)]
    fn index_mut(&mut self, key: ActorKey) -> &mut T {
        &mut self.0[key.row()]
    }
}
