//! Variables that a script makes by name as it runs, as TurboWarp's temporary ones are.

use std::rc::Rc;

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;

use crate::lists::MAX_ITEMS;
use crate::value::Value;

#[derive(Clone, Default)]
pub struct NamedValues {
    names: IndexSet<Rc<str>, FxBuildHasher>,
    values: Vec<Value>,
}

impl NamedValues {
    pub fn get(&self, name: &str) -> Option<Value> {
        Some(self.values[self.names.get_index_of(name)?])
    }

    /// Returns false if there is no room for another.
    pub fn set(&mut self, name: Rc<str>, value: Value) -> bool {
        match self.names.get_index_of(&name) {
            Some(index) => self.values[index] = value,
            None if self.values.len() >= MAX_ITEMS => return false,
            None => {
                self.names.insert(name);
                self.values.push(value);
            }
        }
        true
    }

    pub fn remove(&mut self, name: &str) {
        if let Some((index, _)) = self.names.shift_remove_full(name) {
            self.values.remove(index);
        }
    }

    pub fn values(&self) -> &[Value] {
        &self.values
    }

    /// With commas between.
    pub fn names(&self) -> String {
        self.names.iter().map(|name| &**name).collect::<Vec<_>>().join(",")
    }
}
