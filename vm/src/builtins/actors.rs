//! Pools, spawning, groups and the actor table.

use pounce_engine::{ActorKey, Mix, Origin, Vec2, WhenEmpty};

use super::MenuInput;
use crate::choice::{Property, Reading};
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

    pub(super) fn make_pool(&mut self, size: Value, sprite: Value, when_empty: MenuInput) {
        let when_empty = self.choice(when_empty).unwrap_or(WhenEmpty::Skip);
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
        if self.world[actor].origin() == Origin::Original {
            return;
        }
        let was_alive = self.actor().is_alive();
        self.remove_actor(actor);
        // A borrowed thread is not among its actor's, so it has not ended with those.
        if actor == self.me || (was_alive && !self.actor().is_alive()) {
            self.schedule.kill(self.current);
        }
    }

    pub(super) fn despawn_for_good(&mut self) {
        self.game.gone.extend(self.game.spawn_points.get(self.me).cloned());
        self.despawn(self.me);
    }

    /// An actor that is alive, by its id.
    pub(super) fn living(&self, id: Value) -> Option<ActorKey> {
        self.actor_with_id(id).filter(|actor| self.world[*actor].is_alive())
    }

    pub(super) fn attach(&mut self, id: Value, offset: Vec2) {
        let me = self.me;
        if let Some(leader) = self.living(id).filter(|_| self.actor().is_alive() && self.actor().kind() > 0)
            && !self.drawn().attach(me, leader, offset)
        {
            self.warn(|_| RunProblem::AttachedInCircle);
        }
    }

    pub(super) fn despawn_actor(&mut self, id: Value) {
        if let Some(actor) = self.actor_with_id(id) {
            self.despawn(actor);
        }
    }

    pub(super) fn last_spawned(&self) -> u64 {
        self.schedule.threads.get(self.current).map_or(0, |thread| thread.last_spawned)
    }

    pub(super) fn actor_exists(&self, id: Value) -> bool {
        self.actor_with_id(id).is_some_and(|actor| self.world[actor].is_alive())
    }

    /// A live actor, or `the other` for the rest of the tick in which it went.
    pub(super) fn actor_with_id(&self, id: Value) -> Option<ActorKey> {
        let id = Some(self.number(id)).filter(|id| *id == (*id as u64) as f64)? as u64;
        self.world.find(id).filter(|actor| self.world[*actor].is_alive() || self.cause().other == id)
    }

    fn offset_to_actor(&self, id: Value) -> Option<Vec2> {
        self.actor_with_id(id).map(|other| self.world.position(other) - self.here())
    }

    pub(super) fn point_towards_actor(&mut self, id: Value) {
        if let Some(offset) = self.offset_to_actor(id) {
            self.point_in(offset.direction());
        }
    }

    pub(super) fn distance_to_actor(&self, id: Value) -> f64 {
        self.offset_to_actor(id).map_or(f64::INFINITY, Vec2::length)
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
    pub(super) fn actor_property(&mut self, property: MenuInput, id: Value) -> Value {
        let Some(actor) = self.actor_with_id(id) else { return Value::ZERO };
        let name = self.name(property.value);
        if let Some(value) = self.own_variable(actor, &name) {
            return *value;
        }
        match self.choice(property) {
            Some(Property::XVelocity) => self.world.body(actor).velocity.x.into(),
            Some(Property::YVelocity) => self.world.body(actor).velocity.y.into(),
            Some(Property::MainState) => {
                self.memory.heap.text(self.world[actor].state_of("main").map_or("", |state| state))
            }
            Some(Property::SpriteName) => self.memory.heap.text(self.world.kinds[self.world[actor].kind()].name()),
            Some(property) => self.scratch_property(actor, property).unwrap_or(Value::ZERO),
            None => Value::ZERO,
        }
    }

    pub(super) fn set_actor_property(&mut self, property: MenuInput, id: Value, value: Value) {
        let Some(actor) = self.actor_with_id(id) else { return };
        let name = self.name(property.value);
        if let Some(variable) = self.own_variable(actor, &name) {
            *variable = value;
            return;
        }
        let number = self.number(value);
        let here = self.world.position(actor);
        self.schedule.redraw = true;
        match self.choice(property) {
            Some(Property::X) => self.world.teleport(actor, Vec2::new(number, here.y)),
            Some(Property::Y) => self.world.teleport(actor, Vec2::new(here.x, number)),
            Some(Property::Direction) => self.world.set_direction(actor, number),
            Some(Property::Size) => self.world.set_size(actor, number),
            Some(Property::CostumeNumber) => self.wear(actor, number - 1.0),
            Some(Property::CostumeName) => self.switch_costume(actor, MenuInput { value, reading: Reading::UNREAD }),
            Some(Property::Volume) => {
                self.world.set_mix(actor, Mix { volume: number.clamp(0.0, 100.0), ..self.world[actor].rare.mix })
            }
            Some(Property::XVelocity) => self.world.body_mut(actor).velocity.x = number,
            Some(Property::YVelocity) => self.world.body_mut(actor).velocity.y = number,
            Some(Property::BackdropNumber | Property::BackdropName | Property::SpriteName | Property::MainState)
            | None => {
                let sprite = self.world.kinds[self.world[actor].kind()].name().to_string();
                self.warn(|_| RunProblem::NoSuchVariable { sprite, name: name.to_string() });
            }
        }
    }

    pub(super) fn state_of(&mut self, machine: Value) -> Value {
        let machine = self.name(machine);
        self.memory.heap.text(self.world[self.me].state_of(&machine).map_or("", |state| state))
    }
}
