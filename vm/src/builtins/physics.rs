//! Bodies and the camera.

use pounce_engine::{Hit, OffScreen, Side, Solidity};

use crate::value::{Unpacked, Value};
use crate::{RunProblem, Vm};

impl Vm {
    fn unknown_choice(&mut self, choice: Value) {
        self.warn(|vm| RunProblem::NoSuchChoice { choice: vm.memory.heap.string(choice).to_string() });
    }

    #[inline]
    pub(super) fn axis(&self, axis: Value) -> Option<usize> {
        let Unpacked::Unit(letter) = axis.unpack() else { return None };
        b"xy".iter().position(|axis| u16::from(*axis) == letter | 0x20)
    }

    pub(super) fn side(&mut self, side: Value) -> Option<Side> {
        match &*self.name(side) {
            "left" => Some(Side::Left),
            "right" => Some(Side::Right),
            "below" => Some(Side::Below),
            "above" => Some(Side::Above),
            _ => None,
        }
    }

    pub(super) fn hit(&mut self, side: Value) -> Option<Hit> {
        self.side(side).and_then(|side| self.actor().body.hit(side))
    }

    #[inline]
    pub(super) fn set_velocity(&mut self, axis: Value, speed: Value, adds: bool) {
        let (Some(index), speed) = (self.axis(axis), self.number(speed)) else { return self.unknown_choice(axis) };
        let velocity = &mut self.world[self.me].body.velocity[index];
        *velocity = speed + if adds { *velocity } else { 0.0 };
    }

    pub(super) fn set_physics(&mut self, setting: Value, value: Value) {
        let (name, value) = (self.name(setting), self.number(value).clamp(-1e12, 1e12));
        let physics = &mut self.world[self.me].body.physics;
        match &*name {
            "gravity" => physics.gravity = value,
            "friction" => physics.friction = value.max(0.0),
            "max speed" => physics.max_speed = value.abs(),
            "max fall speed" => physics.max_fall_speed = value.abs(),
            "bounce" => physics.bounce = value,
            "wall bounce" => physics.wall_bounce = value,
            "bounce threshold" => physics.bounce_threshold = value,
            _ => self.unknown_choice(setting),
        }
    }

    pub(super) fn make_me(&mut self, kind: Value) {
        let solidity = match &*self.name(kind) {
            "solid" => Solidity::Solid,
            "one-way" => Solidity::OneWay,
            "passable" => Solidity::Passable,
            _ => return self.unknown_choice(kind),
        };
        self.world.set_solidity(self.me, solidity);
    }

    pub(super) fn set_camera(&mut self, setting: Value, value: Value) {
        let (name, value) = (self.name(setting), self.number(value).clamp(-1e12, 1e12));
        let camera = &mut self.world.camera;
        match &*name {
            "smoothing" => camera.smoothing = value.clamp(0.0, 1.0),
            "dead zone" => camera.dead_zone = value.max(0.0),
            "look-ahead" => camera.look_ahead = value,
            "zoom" => camera.zoom = value.clamp(0.05, 20.0),
            "margin" => camera.margin = value.max(0.0),
            _ => self.unknown_choice(setting),
        }
    }

    pub(super) fn camera_value(&mut self, which: Value) -> f64 {
        let (name, camera) = (self.name(which), &self.world.camera);
        match &*name {
            "zoom" => camera.zoom,
            _ => self.axis(which).map_or(0.0, |axis| camera.position()[axis]),
        }
    }

    pub(super) fn set_off_screen_rule(&mut self, rule: Value) {
        let rule = match &*self.name(rule) {
            "sleep" => OffScreen::Sleep,
            "despawn" => OffScreen::Despawn,
            "keep running" => OffScreen::KeepRunning,
            _ => return self.unknown_choice(rule),
        };
        self.world.set_off_screen(self.me, rule);
    }
}
