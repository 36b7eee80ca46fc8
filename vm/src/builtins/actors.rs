//! Pools, spawning, groups and the actor table.

use pounce_engine::{ActorKey, Origin, Vec2, WhenEmpty};

use crate::schedule::Task;
use crate::thread::Cause;
use crate::value::Value;
use crate::{RunProblem, Vm};

impl Vm {
    /// The sprite that a menu names. Anything else is warned about.
    fn kind_named(&mut self, name: Value) -> Option<usize> {
        let kind = self.set_of(name).and_then(|set| self.world.kind_of(set));
        if kind.is_none() {
            self.warn(|vm| RunProblem::NoSuchSprite { name: vm.memory.heap.string(name).to_string() });
        }
        kind
    }

    pub(super) fn make_pool(&mut self, size: Value, sprite: Value, when_empty: Value) {
        let when_empty = match &*self.name(when_empty) {
            "grow" => WhenEmpty::Grow,
            "reuse oldest" => WhenEmpty::ReuseOldest,
            _ => WhenEmpty::Skip,
        };
        if let Some(kind) = self.kind_named(sprite) {
            self.world.make_pool(kind, self.number(size) as usize, when_empty);
        }
    }

    pub(super) fn spawn_block(&mut self, sprite: Value, position: Vec2, direction: f64) {
        self.thread().last_spawned = 0;
        let Some((kind, depth)) = self.kind_named(sprite).and_then(|kind| Some((kind, self.deeper()?))) else { return };
        let actor = match self.spawn(kind, position, direction) {
            Ok(actor) => actor,
            Err(refusal) => return self.warn(|vm| vm.explain(refusal, kind)),
        };
        self.thread().last_spawned = self.world[actor].id();
        let cause = Cause { other: self.actor().id(), side: None, depth };
        self.program.clone().sprites[kind]
            .spawned
            .iter()
            .for_each(|&script| self.at_once(Task::Start { script, actor, cause }));
    }

    pub(super) fn despawn(&mut self, actor: ActorKey) {
        if self.world[actor].origin() != Origin::Original {
            self.remove_actor(actor);
        }
    }

    /// A live actor, or `the other` for the rest of the tick in which it went.
    pub(super) fn actor_with_id(&self, id: Value) -> Option<ActorKey> {
        let id = Some(self.number(id)).filter(|id| *id == (*id as u64) as f64)? as u64;
        self.world.find(id).filter(|actor| self.world[*actor].is_alive() || self.cause().other == id)
    }

    pub(super) fn offset_to_actor(&self, id: Value) -> Option<Vec2> {
        self.actor_with_id(id).map(|other| self.world[other].position() - self.actor().position())
    }

    pub(super) fn nearest(&mut self, name: Value) -> Option<ActorKey> {
        let set = self.set_of(name)?;
        self.schedule.burnt += self.world.count(set) as i64;
        self.world.nearest(self.me, set)
    }

    pub(super) fn join_group(&mut self, name: Value) {
        let group = self.world.set_or_group(&self.memory.heap.name(name));
        match self.world.kind_of(group) {
            None => self.world.join(self.me, group),
            Some(kind) if kind == self.actor().kind() => {}
            Some(_) => self.warn(|_| RunProblem::GroupNamedAsSprite),
        }
    }

    /// The actor's own variables come first, so a new property never hides one.
    pub(super) fn actor_property(&mut self, actor: ActorKey, property: Value) -> Value {
        let name = self.name(property);
        if let Some(value) = self.own_variable(actor, &name) {
            return *value;
        }
        match &*name {
            "x velocity" => self.world[actor].body.velocity.x.into(),
            "y velocity" => self.world[actor].body.velocity.y.into(),
            "sprite name" => self.memory.heap.text(self.world.kinds[self.world[actor].kind()].name()),
            name => self.scratch_property(actor, name).unwrap_or(Value::ZERO),
        }
    }

    pub(super) fn set_actor_property(&mut self, actor: ActorKey, property: Value, value: Value) {
        let (name, number, here) = (self.name(property), self.number(value), self.world[actor].position());
        if let Some(variable) = self.own_variable(actor, &name) {
            return *variable = value;
        }
        self.schedule.redraw = true;
        match &*name {
            "x position" => self.world.teleport(actor, Vec2::new(number, here.y)),
            "y position" => self.world.teleport(actor, Vec2::new(here.x, number)),
            "direction" => self.world[actor].set_direction(number),
            "size" => self.world.set_size(actor, number),
            "costume #" => self.wear(actor, number - 1.0),
            "costume name" => self.switch_costume(actor, value),
            "volume" => self
                .world
                .set_mix(actor, pounce_engine::Mix { volume: number.clamp(0.0, 100.0), ..self.world[actor].mix }),
            "x velocity" => self.world[actor].body.velocity.x = number,
            "y velocity" => self.world[actor].body.velocity.y = number,
            _ => self.warn(|vm| RunProblem::NoSuchVariable {
                sprite: vm.world.kinds[vm.world[actor].kind()].name().to_string(),
                name: name.to_string(),
            }),
        }
    }
}
