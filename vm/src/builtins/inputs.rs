//! A block's inputs, and what built-ins read them as.

use std::ops::Index;
use std::rc::Rc;

use pounce_blocks::parse_color;
use pounce_engine::{ActorKey, SetId, Vec2};

use crate::bytecode::Readings;
use crate::choice::{Choice, Reading, Target};
use crate::value::Value;
use crate::{RunProblem, Vm};

/// In the order of the block's label.
pub(crate) struct Inputs {
    pub values: [Value; 5],
    pub readings: Readings,
}

/// The input of a menu that has fixed options.
#[derive(Clone, Copy)]
pub(crate) struct MenuInput {
    pub value: Value,
    pub reading: Reading,
}

impl Inputs {
    #[inline]
    pub fn menu(&self, slot: usize) -> MenuInput {
        MenuInput { value: self.values[slot], reading: self.readings.get(slot).copied().unwrap_or(Reading::UNREAD) }
    }
}

impl Index<usize> for Inputs {
    type Output = Value;

    #[inline]
    fn index(&self, slot: usize) -> &Value {
        &self.values[slot]
    }
}

impl Vm {
    /// The fixed option that a menu's input is, if it is one.
    #[inline]
    pub(crate) fn choice<C: Choice>(&mut self, menu: MenuInput) -> Option<C> {
        if menu.reading == Reading::UNREAD {
            return self.reported_choice(menu.value);
        }
        menu.reading.choice()
    }

    #[inline(never)]
    fn reported_choice<C: Choice>(&mut self, value: Value) -> Option<C> {
        Reading::of::<C>(&self.name(value)).choice()
    }

    /// The same, with a warning if it is none.
    #[inline]
    pub(super) fn required_choice<C: Choice>(&mut self, menu: MenuInput) -> Option<C> {
        let choice = self.choice(menu);
        if choice.is_none() {
            self.warn(|vm| RunProblem::NoSuchChoice { choice: vm.memory.heap.string(menu.value) });
        }
        choice
    }

    #[inline]
    pub(super) fn number(&self, value: Value) -> f64 {
        self.memory.heap.number(value)
    }

    #[inline]
    pub(super) fn point(&self, x: Value, y: Value) -> Vec2 {
        Vec2::new(self.number(x), self.number(y))
    }

    #[inline]
    pub(crate) fn name(&mut self, value: Value) -> Rc<str> {
        self.memory.heap.name(value)
    }

    /// A colour as `#rrggbb`, or as a number that may have alpha in its top byte.
    pub(super) fn rgba(&mut self, value: Value) -> [u8; 4] {
        if let Some(text) = value.is_text().then(|| self.name(value)).filter(|text| text.starts_with('#')) {
            let [r, g, b] = parse_color(&text).unwrap_or_default();
            return [r, g, b, 255];
        }
        // Only its low 32 bits count. The remainder of Infinity is NaN, which has none.
        let [alpha, r, g, b] = ((self.number(value) % 4_294_967_296.0) as i64 as u32).to_be_bytes();
        [r, g, b, if alpha == 0 { 255 } else { alpha }]
    }

    pub(super) fn rgb(&mut self, value: Value) -> [u8; 3] {
        let [r, g, b, _] = self.rgba(value);
        [r, g, b]
    }

    #[inline]
    pub(crate) fn set_of(&mut self, name: Value) -> Option<SetId> {
        self.world.set_named(&self.memory.heap.name(name))
    }

    /// Who a menu of sprites means: the original, or for a template or a group its nearest actor.
    pub(super) fn actor_named(&mut self, menu: MenuInput) -> Option<ActorKey> {
        match self.choice(menu) {
            Some(Target::Myself) => Some(self.me),
            Some(Target::Stage) => Some(self.world.stage()),
            Some(Target::Random | Target::Mouse | Target::Edge) | None => {
                let set = self.set_of(menu.value)?;
                let original = self.world.kind_of(set).map(|kind| self.world.kinds[kind].original());
                if original.is_some_and(|original| self.world[original].is_present()) {
                    return original;
                }
                self.world.nearest(self.me, set).or(original)
            }
        }
    }

    pub(super) fn whole_ticks(&self, value: Value) -> u64 {
        crate::maths::round(self.number(value)).min(1e15) as u64
    }
}
