//! The heap of texts. They are UTF-16, as in Scratch, and lie in one arena. A joined text is given room at its
//! ends, and hands that room on to the next text joined onto it, so building one up takes linear time.

mod casts;
mod collect;

use std::cell::Cell;
use std::rc::Rc;

pub use casts::parse_number;
use pounce_blocks::{Literal, number_to_text};
use rustc_hash::FxHashMap;

use crate::value::{Unpacked, Value};

/// The most UTF-16 units in one text, and in all together.
pub const MAX_TEXT: usize = 10_000_000;
/// Nothing has a longer name than this.
const MAX_NAME: usize = 10_000;
const MAX_ARENA: usize = 150_000_000;

#[derive(Clone, Copy, Default, PartialEq)]
enum Reading {
    #[default]
    Unread,
    /// It reads as 0, but is not equal to 0.
    Blank,
    Read,
}

#[derive(Clone, Default)]
struct Entry {
    start: u32,
    length: u32,
    /// Free units before and after it that only this text may grow into.
    lead: u32,
    room: u32,
    /// NaN if it spells none.
    number: Cell<f64>,
    reading: Cell<Reading>,
    /// Whether it was typed into a slot, and spells a number just as that number prints.
    numeral: bool,
    marked: bool,
}

#[derive(Clone)]
pub struct Heap {
    arena: Vec<u16>,
    entries: Vec<Entry>,
    free: Vec<u32>,
    /// How much more may be allocated before the next collection.
    credit: isize,
    /// Whether a text was refused for its size since this was last cleared.
    pub overflowed: bool,
    /// Values that blocks have used as names.
    names: FxHashMap<Value, Rc<str>>,
}

/// Room for the text of a value that is not on the heap.
pub type Scratch = [u16; 28];

impl Default for Heap {
    fn default() -> Self {
        Self {
            arena: Vec::new(),
            entries: vec![Entry::default()],
            free: Vec::new(),
            credit: LEAST_CREDIT,
            overflowed: false,
            names: FxHashMap::default(),
        }
    }
}

#[inline]
fn spell(value: Value, scratch: &mut Scratch) -> usize {
    let mut copy = |text: &str| scratch.iter_mut().zip(text.bytes()).map(|(unit, byte)| *unit = byte.into()).count();
    let whole = match value.unpack() {
        Unpacked::Unit(unit) => {
            scratch[0] = unit;
            return 1;
        }
        Unpacked::Numeral(whole) => whole,
        Unpacked::Number(number) if f64::from(number as i32) == number => number as i32,
        Unpacked::Number(number) => return copy(&number_to_text(number)),
        Unpacked::Bool(flag) => return copy(if flag { "true" } else { "false" }),
        Unpacked::Text(_) => return 0,
    };
    let (sign, mut rest) = (usize::from(whole < 0), whole.unsigned_abs());
    let length = sign + rest.checked_ilog10().unwrap_or(0) as usize + 1;
    scratch[0] = b'-'.into();
    for unit in scratch[sign..length].iter_mut().rev() {
        *unit = u16::from(b'0') + (rest % 10) as u16;
        rest /= 10;
    }
    length
}

#[inline(always)]
fn unit_at(units: &[u16], index: u64) -> Value {
    if index < units.len() as u64 { Value::unit(units[index as usize]) } else { Value::EMPTY }
}

#[inline(never)]
fn spelled_letter(value: Value, index: u64) -> Value {
    let mut scratch = Scratch::default();
    let length = spell(value, &mut scratch);
    unit_at(&scratch[..length], index)
}

impl Heap {
    #[inline(always)]
    fn add(&mut self, start: usize, length: usize, lead: usize, room: usize) -> Value {
        let entry = Entry {
            start: start as u32,
            length: length as u32,
            lead: lead as u32,
            room: room as u32,
            ..Entry::default()
        };
        self.credit -= 16;
        match self.free.pop() {
            Some(handle) => {
                self.entries[handle as usize] = entry;
                Value::text(handle)
            }
            None => {
                self.entries.push(entry);
                Value::text(self.entries.len() as u32 - 1)
            }
        }
    }

    /// Keeps the units from `start` to the arena's end as a text.
    fn finish(&mut self, start: usize) -> Value {
        let length = self.arena.len() - start;
        if length > 1 && !self.refuses(length) {
            self.credit -= length as isize;
            return self.add(start, length, 0, 0);
        }
        let short = if length == 1 { Value::unit(self.arena[start]) } else { Value::EMPTY };
        self.arena.truncate(start);
        short
    }

    fn refuses(&mut self, length: usize) -> bool {
        let refused = length > MAX_TEXT || self.arena.len() + length > MAX_ARENA;
        if refused && !std::mem::replace(&mut self.overflowed, true) {
            self.credit = -1;
        }
        refused
    }

    pub fn text(&mut self, text: &str) -> Value {
        let start = self.arena.len();
        pounce_blocks::to_units(text, &mut self.arena);
        self.finish(start)
    }

    pub fn text_of_units(&mut self, units: &[u16]) -> Value {
        let start = self.arena.len();
        self.arena.extend_from_slice(units);
        self.finish(start)
    }

    /// The text typed into a slot.
    pub fn typed(&mut self, text: &str) -> Value {
        if let Some(whole) = text.parse::<i32>().ok().filter(|whole| whole.to_string() == text) {
            return Value::numeral(whole);
        }
        let value = self.text(text);
        if let Some(handle) = value.handle() {
            self.entries[handle as usize].numeral =
                text.parse().is_ok_and(|number: f64| number.is_finite() && number_to_text(number) == text);
        }
        value
    }

    pub fn load(&mut self, literal: &Literal) -> Value {
        match literal {
            Literal::Number(number) => (*number).into(),
            Literal::Bool(flag) => (*flag).into(),
            Literal::Text(text) => self.text(text),
        }
    }

    /// A value as a project stores it.
    pub fn literal(&self, value: Value) -> Literal {
        match value.unpack() {
            Unpacked::Number(number) => Literal::Number(number),
            Unpacked::Bool(flag) => Literal::Bool(flag),
            _ => Literal::Text(self.string(value)),
        }
    }

    /// The same, but a number that was typed into a slot is a number, as whoever typed it thinks.
    pub fn reported(&self, value: Value) -> Literal {
        match value.unpack() {
            Unpacked::Numeral(whole) => Literal::Number(whole.into()),
            Unpacked::Text(handle) if self.entries[handle as usize].numeral => Literal::Number(self.number(value)),
            _ => self.literal(value),
        }
    }

    /// Any value as text.
    #[inline]
    pub fn units<'a>(&'a self, value: Value, scratch: &'a mut Scratch) -> &'a [u16] {
        match value.handle() {
            Some(handle) => self.stored(handle),
            None => {
                let length = spell(value, scratch);
                &scratch[..length]
            }
        }
    }

    #[inline]
    fn stored(&self, handle: u32) -> &[u16] {
        let entry = &self.entries[handle as usize];
        &self.arena[entry.start as usize..][..entry.length as usize]
    }

    pub fn string(&self, value: Value) -> String {
        pounce_blocks::from_units(self.units(value, &mut Scratch::default()))
    }

    /// No more than the first `most` units.
    pub fn shortened(&self, value: Value, most: usize) -> String {
        let mut scratch = Scratch::default();
        let units = self.units(value, &mut scratch);
        String::from_utf16_lossy(&units[..units.len().min(most)])
    }

    /// The length of a text that is on the heap, and otherwise 0.
    #[inline]
    pub fn bulk(&self, value: Value) -> usize {
        value.handle().map_or(0, |handle| self.entries[handle as usize].length as usize)
    }

    /// In bytes.
    pub fn size(&self) -> usize {
        2 * self.arena.len() + size_of::<Entry>() * self.entries.len()
    }

    /// Work on long texts burns fuel to match, so that a loop of it still pauses in good time.
    #[inline]
    pub fn joining_fuel(&self, joined: Value) -> i64 {
        self.bulk(joined) as i64 / 1024
    }

    #[inline]
    pub fn comparing_fuel(&self, a: Value, b: Value) -> i64 {
        if a.handle().is_some() { self.bulk(a).min(self.bulk(b)) as i64 / 128 } else { 0 }
    }

    /// The same, remembered, since menus ask for the same few names again and again.
    #[inline]
    pub fn name(&mut self, value: Value) -> Rc<str> {
        if let Some(name) = self.names.get(&value) {
            return name.clone();
        }
        let name: Rc<str> = self.shortened(value, MAX_NAME).into();
        self.credit -= 64 + name.len() as isize;
        self.names.insert(value, name.clone());
        name
    }

    #[inline]
    pub fn length(&self, value: Value) -> usize {
        if value.handle().is_some() { self.bulk(value) } else { spell(value, &mut Scratch::default()) }
    }

    #[inline(always)]
    pub fn letter(&self, position: f64, text: Value) -> Value {
        let index = (position as i64 as u64).wrapping_sub(1);
        match text.handle() {
            Some(handle) => unit_at(self.stored(handle), index),
            None => spelled_letter(text, index),
        }
    }

    /// Copies a value's text to a place in the arena.
    #[inline]
    fn write(&mut self, at: usize, value: Value, spelled: &Scratch, length: usize) {
        match value.handle() {
            Some(handle) => {
                let start = self.entries[handle as usize].start as usize;
                self.arena.copy_within(start..start + length, at);
            }
            None if length == 1 => self.arena[at] = spelled[0],
            None => self.arena[at..at + length].copy_from_slice(&spelled[..length]),
        }
    }

    /// The commonest case, one letter put on an end that has room for it, is done here.
    #[inline(always)]
    pub fn join(&mut self, a: Value, b: Value) -> Value {
        let (handle, unit, is_after) = match (a.unpack(), b.unpack()) {
            (Unpacked::Text(handle), Unpacked::Unit(unit)) => (handle, unit, true),
            (Unpacked::Unit(unit), Unpacked::Text(handle)) => (handle, unit, false),
            _ => return self.join_any(a, b),
        };
        let entry = &mut self.entries[handle as usize];
        if if is_after { entry.room } else { entry.lead } == 0 || entry.length as usize >= MAX_TEXT {
            return self.join_any(a, b);
        }
        let (start, length) = (entry.start as usize - usize::from(!is_after), entry.length as usize);
        let (lead, room) = (
            std::mem::take(&mut entry.lead) - u32::from(!is_after),
            std::mem::take(&mut entry.room) - u32::from(is_after),
        );
        self.arena[start + if is_after { length } else { 0 }] = unit;
        self.add(start, length + 1, lead as usize, room as usize)
    }

    #[inline(never)]
    fn join_any(&mut self, a: Value, b: Value) -> Value {
        let (mut first, mut second) = (Scratch::default(), Scratch::default());
        let (left, right) = (self.units(a, &mut first).len(), self.units(b, &mut second).len());
        let length = left + right;
        if length <= 1 || self.refuses(length) {
            return match (left, right) {
                (0, 1) if b.handle().is_none() => Value::unit(second[0]),
                (1, 0) if a.handle().is_none() => Value::unit(first[0]),
                _ => {
                    if left == 0 {
                        b
                    } else {
                        a
                    }
                }
            };
        }
        if let Some(entry) = a
            .handle()
            .map(|handle| &mut self.entries[handle as usize])
            .filter(|entry| entry.room as usize >= right && left > 0)
        {
            let (start, lead, room) =
                (entry.start as usize, std::mem::take(&mut entry.lead), std::mem::take(&mut entry.room));
            self.write(start + left, b, &second, right);
            return self.add(start, length, lead as usize, room as usize - right);
        }
        if let Some(entry) = b
            .handle()
            .map(|handle| &mut self.entries[handle as usize])
            .filter(|entry| entry.lead as usize >= left && right > 0)
        {
            let (start, lead, room) =
                (entry.start as usize - left, std::mem::take(&mut entry.lead), std::mem::take(&mut entry.room));
            self.write(start, a, &first, left);
            return self.add(start, length, lead as usize - left, room as usize);
        }
        let slack = |grows_here: bool| if grows_here || length > 64 { length / 2 + 8 } else { 0 };
        let (lead, room) = (slack(left < right), slack(left >= right));
        let start = self.arena.len() + lead;
        self.arena.resize(start + length + room, 0);
        self.credit -= (lead + length + room) as isize;
        self.write(start, a, &first, left);
        self.write(start + left, b, &second, right);
        self.add(start, length, lead, room)
    }

    /// A list as text: its items with spaces between, unless each is a text of one unit.
    pub fn join_items(&mut self, items: &[Value]) -> Value {
        let spaced = !items.iter().all(|item| item.is_text() && self.length(*item) == 1);
        let start = self.arena.len();
        for (index, item) in items.iter().enumerate() {
            let mut spelled = Scratch::default();
            let length = self.units(*item, &mut spelled).len();
            self.arena.extend((spaced && index > 0).then_some(u16::from(b' ')));
            let at = self.arena.len();
            if at - start > MAX_TEXT {
                break;
            }
            self.arena.resize(at + length, 0);
            self.write(at, *item, &spelled, length);
        }
        self.finish(start)
    }
}

const LEAST_CREDIT: isize = 1 << 17;
