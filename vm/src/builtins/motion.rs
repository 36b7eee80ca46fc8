//! Scratch's motion blocks.

use pounce_engine::{Easing, Tweened, Vec2};

use super::MenuInput;
use crate::Vm;
use crate::choice::Target;
use crate::maths::round;
use crate::thread::Wait;
use crate::value::Value;

impl Vm {
    #[inline]
    fn note_move(&mut self) {
        self.schedule.redraw |= (self.actor().is_visible() && self.actor().kind() > 0) || self.actor().pen_is_down;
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
            self.redrawn();
            self.world.set_direction(self.me, direction);
        }
    }

    /// The mouse, in the running actor's coordinates.
    pub(super) fn mouse(&self) -> Vec2 {
        self.world.from_screen(self.me, self.input.mouse)
    }

    pub(super) fn place_named(&mut self, name: MenuInput) -> Option<Vec2> {
        match self.choice(name) {
            Some(Target::Mouse) => Some(self.mouse()),
            Some(Target::Random) => {
                let view = self.world.view_for(self.me);
                let share = Vec2::new(self.memory.random.next() - 0.5, self.memory.random.next() - 0.5);
                Some((view.center() + view.size().times(share)).map(round))
            }
            Some(Target::Edge | Target::Myself | Target::Stage) | None => {
                self.actor_named(name).map(|other| self.world.position(other))
            }
        }
    }

    #[inline]
    pub(super) fn step_forward(&mut self, steps: f64) {
        self.travel(self.here() + Vec2::from_direction(self.look().direction()) * steps);
    }

    pub(super) fn go_to(&mut self, name: MenuInput) {
        if let Some(place) = self.place_named(name) {
            self.teleport(place);
        }
    }

    pub(super) fn point_towards(&mut self, name: MenuInput) {
        if self.choice(name) == Some(Target::Random) {
            let direction = round(self.memory.random.next() * 360.0) - 180.0;
            self.point_in(direction);
        } else if let Some(place) = self.place_named(name) {
            self.point_in((place - self.here()).direction());
        }
    }

    pub(super) fn glide_to(&mut self, seconds: Value, name: MenuInput) {
        if let Some(place) = self.place_named(name) {
            self.glide(seconds, place);
        }
    }

    pub(super) fn glide(&mut self, seconds: Value, to: Vec2) {
        self.glide_along(seconds, [self.here(), to], None, None);
    }

    pub(super) fn glide_along(
        &mut self,
        seconds: Value,
        [from, to]: [Vec2; 2],
        easing: Option<Easing>,
        property: Option<Tweened>,
    ) {
        let ticks = self.number(seconds) * f64::from(self.project.settings.tick_rate);
        if ticks <= 0.0 {
            return self.glide_to_point(to, property);
        }
        self.suspend(Wait::Glide { from, to, clock: self.world.clock(self.me), ticks, easing, property });
    }

    pub(crate) fn glide_to_point(&mut self, point: Vec2, property: Option<Tweened>) {
        match property {
            Some(property) => {
                self.world.set_tweened(self.me, property, point.x);
                self.redrawn();
            }
            None => self.travel(point),
        }
    }

    pub(super) fn bounce_on_edge(&mut self) {
        if self.world.bounce_on_edge(self.me) {
            self.note_move();
        }
    }

    pub(super) fn set_rotation_style(&mut self, style: MenuInput) {
        if let Some(style) = self.choice(style) {
            self.redrawn().rotation_style = style;
            self.world.follow_drawn_box(self.me);
        }
    }
}
