//! Putting actors in states, and asking about them.

use std::rc::Rc;

use crate::states::{Machine, machine_of};
use crate::{Actor, ActorKey, World};

impl Actor {
    fn machine(&self, name: &str) -> Option<usize> {
        self.rare.machines.iter().position(|machine| machine_of(&machine.state) == name)
    }

    pub fn state_of(&self, machine: &str) -> Option<&Rc<str>> {
        self.state(self.machine(machine)?)
    }

    /// The state of its `index`th machine, in the order that they were first used.
    pub fn state(&self, index: usize) -> Option<&Rc<str>> {
        self.rare.machines.get(index).map(|machine| &machine.state)
    }

    pub fn is_in_state(&self, state: &str) -> bool {
        self.rare.machines.iter().any(|machine| *machine.state == *state)
    }
}

impl World {
    pub fn set_state(&mut self, key: ActorKey, state: Rc<str>) {
        let (entered, actor) = (self.clock(key), &mut self[key]);
        match actor.machine(machine_of(&state)) {
            Some(index) => actor.rare.machines[index] = Machine { state, entered },
            None => actor.rare.machines.push(Machine { state, entered }),
        }
    }

    pub fn ticks_in_state(&self, key: ActorKey, machine: &str) -> u64 {
        self[key]
            .machine(machine)
            .map_or(0, |index| self.clock(key).saturating_sub(self[key].rare.machines[index].entered))
    }
}
