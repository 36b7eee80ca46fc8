//! The cells and lists that instructions address, and each actor's own variables.
//!
//! A sprite's variables have fixed cells. They hold the values of whichever of its actors ran last, and are
//! swapped when another runs, so a sprite with no copies never pays for having variables of its own.

use pounce_engine::ActorKey;
use rustc_hash::FxHashMap;
use slotmap::SecondaryMap;

use crate::maths::Random;
use crate::program::{Constant, Program, SpriteInfo};
use crate::text::Heap;
use crate::value::Value;

/// An actor's variables and lists while they are not in the cells.
#[derive(Clone, Default)]
pub struct Own {
    pub variables: Vec<Value>,
    pub lists: Vec<Vec<Value>>,
}

#[derive(Clone)]
pub struct Memory {
    pub cells: Vec<Value>,
    pub lists: Vec<Vec<Value>>,
    pub heap: Heap,
    pub random: Random,
    /// Whether anything but a variable has changed in this pass.
    pub changed: bool,
    /// How often each of the program's stretches has run.
    pub tallies: Vec<i64>,
    /// Whose values are in each sprite's cells.
    resident: Vec<Option<ActorKey>>,
    /// An actor whose sprite has no variables or lists may have none.
    pub own: SecondaryMap<ActorKey, Own>,
    /// From actors that have gone, to spare the allocations.
    pub spare: Vec<Own>,
    /// The sprite and the place among its variables that the two menus of an `of` block meant last time.
    pub property_cache: FxHashMap<[Value; 2], (usize, usize)>,
}

/// One by one, as a wider read of values that a script has just written would wait for them to reach the cache.
#[inline(always)]
fn copy_few(to: &mut [Value], from: &[Value]) {
    for (to, from) in to.iter_mut().zip(from) {
        *to = *from;
        std::hint::black_box(());
    }
}

impl Memory {
    pub fn new(seed: u64) -> Self {
        Self {
            cells: Vec::new(),
            lists: Vec::new(),
            heap: Heap::default(),
            random: Random(seed),
            changed: false,
            tallies: Vec::new(),
            resident: Vec::new(),
            own: SecondaryMap::new(),
            spare: Vec::new(),
            property_cache: FxHashMap::default(),
        }
    }

    /// Makes the cells for a program. Every actor's values must be in its `Own`.
    pub fn install(&mut self, program: &Program) {
        self.cells = vec![Value::ZERO; program.cell_count as usize];
        self.lists = vec![Vec::new(); program.sprites.last().map_or(0, |sprite| sprite.list_slots().end) + 1];
        self.tallies = vec![0; program.stretches.len()];
        self.resident = vec![None; program.sprites.len()];
        self.property_cache.clear();
        for (cell, constant) in &program.constants {
            self.cells[*cell as usize] = match constant {
                Constant::Number(bits) => f64::from_bits(*bits).into(),
                Constant::Bool(flag) => (*flag).into(),
                Constant::Text(text) => self.heap.typed(text),
            };
        }
    }

    #[inline(always)]
    pub fn bring_in(&mut self, actor: ActorKey, kind: usize, sprite: &SpriteInfo) {
        if self.resident[kind] != Some(actor) && !(sprite.variables.is_empty() && sprite.lists.is_empty()) {
            self.put_away(kind, sprite);
            let own = &mut self.own[actor];
            copy_few(&mut self.cells[sprite.variable_cells()], &own.variables);
            if !own.lists.is_empty() {
                self.lists[sprite.list_slots()].swap_with_slice(&mut own.lists);
            }
            self.resident[kind] = Some(actor);
        }
    }

    #[inline(always)]
    pub fn put_away(&mut self, kind: usize, sprite: &SpriteInfo) {
        if let Some(own) = self.resident[kind].take().and_then(|actor| self.own.get_mut(actor)) {
            copy_few(&mut own.variables, &self.cells[sprite.variable_cells()]);
            if !own.lists.is_empty() {
                own.lists.swap_with_slice(&mut self.lists[sprite.list_slots()]);
            }
        }
    }

    pub fn variables(&self, actor: ActorKey, kind: usize, sprite: &SpriteInfo) -> &[Value] {
        if self.resident[kind] == Some(actor) {
            &self.cells[sprite.variable_cells()]
        } else {
            self.own.get(actor).map_or(&[], |own| &own.variables)
        }
    }

    pub fn variables_mut(&mut self, actor: ActorKey, kind: usize, sprite: &SpriteInfo) -> &mut [Value] {
        if self.resident[kind] == Some(actor) {
            &mut self.cells[sprite.variable_cells()]
        } else {
            self.own.get_mut(actor).map_or(&mut [], |own| &mut own.variables)
        }
    }

    pub fn lists(&self, actor: ActorKey, kind: usize, sprite: &SpriteInfo) -> &[Vec<Value>] {
        if self.resident[kind] == Some(actor) {
            &self.lists[sprite.list_slots()]
        } else {
            self.own.get(actor).map_or(&[], |own| &own.lists)
        }
    }

    /// Gives a new actor copies of its parent's variables and lists, and returns how many values that took.
    pub fn inherit(&mut self, child: ActorKey, parent: ActorKey, kind: usize, sprite: &SpriteInfo) -> usize {
        if sprite.variables.is_empty() && sprite.lists.is_empty() {
            return 0;
        }
        let mut own = self.spare.pop().unwrap_or_default();
        self.variables(parent, kind, sprite).clone_into(&mut own.variables);
        self.lists(parent, kind, sprite).clone_into(&mut own.lists);
        let copied = own.variables.len() + own.lists.iter().map(Vec::len).sum::<usize>();
        self.own.insert(child, own);
        copied
    }

    pub fn release(&mut self, actor: ActorKey) {
        let is_small = |own: &Own| own.lists.iter().all(|list| list.capacity() < 1 << 10);
        self.spare.extend(self.own.remove(actor).filter(is_small));
    }

    /// How many values all variables and lists hold.
    pub fn size(&self) -> usize {
        let lists = self.own.values().flat_map(|own| own.lists.iter().chain([&own.variables]));
        self.lists.iter().chain(lists).map(Vec::len).sum()
    }

    /// Frees unused texts. `stacks` are the values that threads hold.
    pub fn collect<'a>(&'a mut self, stacks: impl Iterator<Item = &'a [Value]>) {
        self.property_cache.clear();
        let own = self.own.values().flat_map(|own| own.lists.iter().chain([&own.variables]));
        self.heap.collect(self.lists.iter().chain([&self.cells]).chain(own).map(Vec::as_slice).chain(stacks));
    }
}
