//! Scratch's motion blocks.

use pounce_engine::{ActorKey, RotationStyle, Vec2};

use crate::Vm;
use crate::maths::round;
use crate::thread::Wait;
use crate::value::Value;

impl Vm {
    /// x or y, without the dust that turning leaves on whole numbers.
    pub(super) fn coordinate(&self, actor: ActorKey, axis: usize) -> f64 {
        let exact = self.world[actor].position()[axis];
        if (exact - round(exact)).abs() < 1e-9 { round(exact) } else { exact }
    }

    #[inline]
    fn note_move(&mut self) {
        self.schedule.redraw |= (self.actor().visible && self.actor().kind() > 0) || self.actor().pen.down;
    }

    #[inline]
    pub(crate) fn travel(&mut self, to: Vec2) {
        self.world.travel(self.me, to);
        self.note_move();
    }

    #[inline]
    pub(super) fn teleport(&mut self, to: Vec2) {
        self.world.teleport(self.me, to);
        self.note_move();
    }

    pub(super) fn point_in(&mut self, direction: f64) {
        if direction.is_finite() && self.actor().kind() > 0 {
            self.redrawn().set_direction(direction);
        }
    }

    /// The mouse, in the running actor's coordinates.
    pub(super) fn mouse(&self) -> Vec2 {
        self.world.from_screen(self.me, self.input.mouse)
    }

    pub(super) fn place_named(&mut self, name: Value) -> Option<Vec2> {
        match &*self.name(name) {
            "_mouse_" => Some(self.mouse()),
            "_random_" => {
                let view = self.world.view_for(self.me);
                let share = Vec2::new(self.memory.random.next() - 0.5, self.memory.random.next() - 0.5);
                Some((view.center() + view.size().times(share)).map(round))
            }
            _ => self.actor_named(name).map(|other| self.world[other].position()),
        }
    }

    pub(super) fn point_towards(&mut self, name: Value) {
        let direction = match &*self.name(name) {
            "_random_" => Some(round(self.memory.random.next() * 360.0) - 180.0),
            _ => self.place_named(name).map(|place| (place - self.actor().position()).direction()),
        };
        direction.into_iter().for_each(|direction| self.point_in(direction));
    }

    pub(super) fn glide(&mut self, seconds: Value, to: Vec2) {
        let ticks = self.number(seconds) * f64::from(self.project.settings.tick_rate);
        if ticks <= 0.0 {
            return self.travel(to);
        }
        self.suspend(Wait::Glide { from: self.actor().position(), to, clock: self.world.clock(self.me), ticks });
    }

    pub(super) fn bounce_on_edge(&mut self) {
        if self.world.bounce_on_edge(self.me) {
            self.note_move();
        }
    }

    pub(super) fn set_rotation_style(&mut self, style: Value) {
        self.redrawn().rotation_style = match &*self.name(style) {
            "left-right" => RotationStyle::LeftRight,
            "don't rotate" => RotationStyle::Fixed,
            "all around" => RotationStyle::AllAround,
            _ => return,
        };
    }
}
