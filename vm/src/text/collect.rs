//! Frees the texts that nothing holds. Handles stay as they are, and the arena closes up.

use super::Heap;
use crate::text::LEAST_CREDIT;
use crate::value::Value;

impl Heap {
    #[inline]
    pub fn wants_collection(&self) -> bool {
        self.credit < 0
    }

    /// `roots` must hold every value that is still in use.
    pub fn collect<'a>(&mut self, roots: impl Iterator<Item = &'a [Value]>) {
        let (mut live, mut scanned) = (Vec::new(), 0);
        for values in roots {
            scanned += values.len() + 1;
            for handle in values.iter().filter_map(|value| value.handle()) {
                let entry = &mut self.entries[handle as usize];
                if !std::mem::replace(&mut entry.marked, true) {
                    live.push((entry.start, handle));
                }
            }
        }
        self.names.retain(|value, _| value.handle().is_some_and(|handle| self.entries[handle as usize].marked));
        self.free.clear();
        self.free.extend((1..self.entries.len() as u32).rev().filter(|handle| !self.entries[*handle as usize].marked));
        // Texts that share units go on sharing them: each run of overlapping ones moves as a whole.
        live.sort_unstable();
        let (mut copied_to, mut shift) = (0, 0);
        for (start, handle) in live {
            let entry = &mut self.entries[handle as usize];
            let (from, end) = (start.max(copied_to), start + entry.length);
            shift += from - copied_to;
            copied_to = from.max(end);
            self.arena.copy_within(from as usize..copied_to as usize, (from - shift) as usize);
            entry.start = start - shift;
            entry.lead = 0;
            entry.room = 0;
            entry.marked = false;
        }
        self.arena.truncate((copied_to - shift) as usize);
        let work = 2 * self.arena.len() + 4 * scanned + 16 * (self.entries.len() - self.free.len());
        self.credit = LEAST_CREDIT + work as isize;
    }
}
