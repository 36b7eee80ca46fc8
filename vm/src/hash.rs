//! The state of a run as one number.

use std::hash::{Hash, Hasher};

use pounce_engine::{ActorKey, Level};
use rustc_hash::FxHashMap;
use siphasher::sip::SipHasher13;

use crate::Vm;
use crate::value::Value;

/// A list can hold one text many times over, so a text longer than this is hashed only once.
const LONG_TEXT: usize = 1000;

/// Writes indexes, lengths and variants in 64 bits. A `usize` has only 32 in a browser.
#[derive(Default)]
struct WideHasher(SipHasher13);

impl Hasher for WideHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0.write(bytes);
    }

    fn write_usize(&mut self, number: usize) {
        self.write(&(number as u64).to_le_bytes());
    }

    fn write_isize(&mut self, number: isize) {
        self.write(&(number as i64).to_le_bytes());
    }

    fn finish(&self) -> u64 {
        self.0.finish()
    }
}

fn hash_of(units: &[u16]) -> u64 {
    let mut hasher = WideHasher::default();
    units.hash(&mut hasher);
    hasher.finish()
}

impl Vm {
    /// Equal for two runs that are in the same state, on any machine. It is comparable within one version of Pounce.
    pub fn state_hash(&self) -> u64 {
        let mut hasher = WideHasher::default();
        let camera = self.world.camera.position();
        (self.world.now(), self.memory.random, camera.x.to_bits(), camera.y.to_bits()).hash(&mut hasher);
        (self.game.course, self.world.pen.mark_count()).hash(&mut hasher);
        (&self.game.gone, &self.speech.choice, self.speech.talks.len(), self.schedule.still_ticks).hash(&mut hasher);
        self.world.level().map(Level::cells).hash(&mut hasher);
        let mut long_texts = FxHashMap::default();
        for actor in self.world.front_to_back() {
            self.hash_actor(actor, &mut hasher);
            self.hash_values(actor, &mut hasher, &mut long_texts);
            // Measuring moves addresses, but not the places where a thread can stand.
            for thread in self.schedule.actors[actor].threads.iter().map(|id| &self.schedule.threads[*id]) {
                self.program.resumes.partition_point(|resume| resume.address < thread.address).hash(&mut hasher);
            }
        }
        hasher.finish()
    }

    fn hash_actor(&self, key: ActorKey, hasher: &mut WideHasher) {
        let (actor, look) = (&self.world[key], self.world.look(key));
        let (position, velocity) = (self.world.position(key), self.world.body(key).velocity);
        [position.x, position.y, velocity.x, velocity.y, look.direction(), look.size()].map(f64::to_bits).hash(hasher);
        (actor.id(), actor.kind(), look.costume(), actor.is_visible(), actor.is_asleep(), &look.details.label.text)
            .hash(hasher);
        actor.hash_timers(hasher);
        for state in (0..).map_while(|machine| actor.state(machine)) {
            state.hash(hasher);
        }
    }

    fn hash_values(&self, actor: ActorKey, hasher: &mut WideHasher, long_texts: &mut FxHashMap<Value, u64>) {
        let kind = self.world[actor].kind();
        let sprite = &self.program.sprites[kind];
        let mut scratch = Default::default();
        let lists = self.memory.lists(actor, kind, sprite).iter().map(Vec::as_slice);
        for values in lists.chain([self.memory.variables(actor, kind, sprite)]) {
            values.len().hash(hasher);
            for value in values {
                let units = self.memory.heap.units(*value, &mut scratch);
                if units.len() > LONG_TEXT {
                    long_texts.entry(*value).or_insert_with(|| hash_of(units)).hash(hasher);
                } else {
                    (value.is_text(), units).hash(hasher);
                }
            }
        }
    }
}
