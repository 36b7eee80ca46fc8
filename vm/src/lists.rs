//! Scratch's rules for lists. The interpreter handles the plain cases itself.

use crate::maths::Random;
use crate::text::{Heap, Scratch};
use crate::value::Value;

pub const MAX_ITEMS: usize = 200_000;

fn is_word(heap: &Heap, value: Value, word: &str) -> bool {
    value.handle().is_some()
        && heap.units(value, &mut Scratch::default()).iter().copied().eq(word.bytes().map(u16::from))
}

/// The place from 0 that an index means among `length` places.
#[inline(never)]
pub fn place(heap: &Heap, random: &mut Random, index: Value, length: usize) -> Option<usize> {
    let place = match heap.number(index) {
        0.0 if is_word(heap, index, "last") => length.wrapping_sub(1),
        0.0 if is_word(heap, index, "random") || is_word(heap, index, "any") => random.below(length),
        number => (number as usize).wrapping_sub(1),
    };
    (place < length).then_some(place)
}

#[inline(never)]
pub fn insert(heap: &Heap, random: &mut Random, list: &mut Vec<Value>, index: Value, item: Value) {
    if let Some(place) = place(heap, random, index, list.len() + 1).filter(|place| *place < MAX_ITEMS) {
        list.insert(place, item);
        if list.len() > MAX_ITEMS {
            list.pop();
        }
    }
}

#[inline(never)]
pub fn delete(heap: &Heap, random: &mut Random, list: &mut Vec<Value>, index: Value) {
    if let Some(place) = place(heap, random, index, list.len()) {
        list.remove(place);
    } else if is_word(heap, index, "all") {
        list.clear();
    }
}

/// The item's position from 1, or 0.
#[inline(never)]
pub fn find(heap: &Heap, list: &[Value], item: Value) -> usize {
    list.iter().position(|other| heap.equal(*other, item)).map_or(0, |place| place + 1)
}
