//! Bodies and the camera.

use pounce_engine::{Hit, Vec2};

use super::MenuInput;
use crate::Vm;
use crate::choice::{Axis, CameraSetting, CameraValue, PhysicsSetting};
use crate::value::Value;

impl Vm {
    #[inline]
    pub(super) fn move_and_slide(&mut self) {
        let me = self.me;
        self.drawn().move_and_slide(me);
    }

    pub(super) fn slide_by(&mut self, offset: Vec2) {
        let me = self.me;
        self.drawn().slide(me, offset);
    }

    pub(super) fn hit(&mut self, side: MenuInput) -> Option<Hit> {
        let side = self.choice(side)?;
        self.body().hit(side)
    }

    pub(super) fn tile_hit(&mut self, side: MenuInput) -> Value {
        let tile = self.hit(side).and_then(|hit| self.world.tile_hit(hit));
        self.memory.heap.text(tile.map_or("empty", |name| name))
    }

    pub(super) fn is_solid_beside(&mut self, side: MenuInput) -> bool {
        self.choice(side).is_some_and(|side| self.world.is_solid_beside(self.me, side))
    }

    pub(super) fn was_hit_from(&mut self, side: MenuInput) -> bool {
        self.choice(side).is_some_and(|side| self.cause().side == Some(side))
    }

    pub(super) fn is_overlapping(&mut self, actors: Value) -> bool {
        self.set_of(actors).is_some_and(|set| self.world.is_overlapping(self.me, set))
    }

    pub(super) fn is_overlapping_tile(&mut self, tile: Value) -> bool {
        self.world.is_overlapping_tile(self.me, &self.memory.heap.name(tile))
    }

    pub(super) fn can_see(&mut self, id: Value) -> bool {
        self.living(id).is_some_and(|other| self.sense(|world, me, work| world.can_see(me, other, work)))
    }

    pub(super) fn distance_to_solid(&mut self, direction: f64) -> f64 {
        self.sense(|world, me, work| world.distance_to_solid(me, direction, work))
    }

    pub(super) fn steer(&mut self, id: Value, speed: f64) {
        match self.living(id) {
            Some(other) => self.sense(|world, me, work| world.steer(me, other, speed, work)),
            None => self.world.body_mut(self.me).velocity = Vec2::ZERO,
        }
    }

    pub(super) fn pass_through(&mut self, actors: Value) {
        let set = self.world.set_or_group(&self.memory.heap.name(actors));
        self.world[self.me].pass_through(set);
    }

    #[inline]
    pub(super) fn velocity(&mut self, axis: MenuInput) -> f64 {
        self.choice(axis).map_or(0.0, |axis: Axis| self.body().velocity[axis as usize])
    }

    #[inline]
    pub(super) fn set_velocity(&mut self, axis: MenuInput, speed: Value, adds: bool) {
        let Some(axis) = self.required_choice::<Axis>(axis) else { return };
        let speed = self.number(speed);
        let velocity = &mut self.world.body_mut(self.me).velocity[axis as usize];
        *velocity = speed + if adds { *velocity } else { 0.0 };
    }

    pub(super) fn set_velocity_in_direction(&mut self, speed: Value, direction: Value) {
        let velocity = Vec2::from_direction(self.number(direction)) * self.number(speed);
        // Adding 0 turns -0 into 0.
        self.world.body_mut(self.me).velocity = velocity.map(|speed| speed + 0.0);
    }

    pub(super) fn set_physics(&mut self, setting: MenuInput, value: Value) {
        let Some(setting) = self.required_choice(setting) else { return };
        let value = self.number(value).clamp(-1e12, 1e12);
        let mut physics = *self.body().physics;
        match setting {
            PhysicsSetting::Gravity => physics.gravity = value,
            PhysicsSetting::Friction => physics.friction = value.max(0.0),
            PhysicsSetting::MaxSpeed => physics.max_speed = value.abs(),
            PhysicsSetting::MaxFallSpeed => physics.max_fall_speed = value.abs(),
            PhysicsSetting::Bounce => physics.bounce = value,
            PhysicsSetting::WallBounce => physics.wall_bounce = value,
            PhysicsSetting::BounceThreshold => physics.bounce_threshold = value,
        }
        self.world.set_physics(self.me, physics);
    }

    pub(super) fn make_me(&mut self, solidity: MenuInput) {
        if let Some(solidity) = self.required_choice(solidity) {
            self.world.set_solidity(self.me, solidity);
        }
    }

    pub(super) fn set_camera(&mut self, setting: MenuInput, value: Value) {
        let Some(setting) = self.required_choice(setting) else { return };
        let value = self.number(value).clamp(-1e12, 1e12);
        let camera = &mut self.world.camera;
        match setting {
            CameraSetting::Smoothing => camera.smoothing = value.clamp(0.0, 1.0),
            CameraSetting::DeadZone => camera.dead_zone = value.max(0.0),
            CameraSetting::LookAhead => camera.look_ahead = value,
            CameraSetting::Zoom => camera.zoom = value.clamp(0.05, 20.0),
            CameraSetting::Margin => camera.margin = value.max(0.0),
        }
    }

    pub(super) fn move_camera(&mut self, to: Vec2) {
        self.drawn().camera.move_to(to);
    }

    pub(super) fn camera_value(&mut self, which: MenuInput) -> f64 {
        match self.choice(which) {
            Some(CameraValue::X) => self.world.camera.position().x,
            Some(CameraValue::Y) => self.world.camera.position().y,
            Some(CameraValue::Zoom) => self.world.camera.zoom,
            None => 0.0,
        }
    }

    pub(super) fn set_off_screen_rule(&mut self, rule: MenuInput) {
        if let Some(rule) = self.required_choice(rule) {
            self.world.set_off_screen(self.me, rule);
        }
    }
}
