//! Changing an actor's costume, size and animation, and working out its pose.

use crate::geometry::round_half_up;
use crate::looks::{Animation, Pose};
use crate::{ActorKey, Costume, Particle, Rect, Vec2, World};

impl World {
    #[inline]
    pub fn costume(&self, key: ActorKey) -> &Costume {
        &self.kinds[self.table.kind(key)].costumes[self.look(key).costume]
    }

    /// The pose in the actor's own coordinates.
    #[inline]
    pub(crate) fn pose(&self, key: ActorKey) -> Pose {
        self.look(key).pose_at(self.drawn_position(key))
    }

    #[inline]
    pub(crate) fn drawn_position(&self, key: ActorKey) -> Vec2 {
        if self.rules.fence { self.position(key).map(round_half_up) } else { self.position(key) }
    }

    /// 0 behind the map, 1 in front of it, and 2 pinned in front of everything.
    #[inline]
    pub(crate) fn depth(&self, key: ActorKey) -> u8 {
        if self[key].pinned { 2 } else { u8::from(self.look(key).details.parallax >= 1.0) }
    }

    pub fn set_visible(&mut self, key: ActorKey, visible: bool) {
        if std::mem::replace(&mut self[key].visible, visible) != visible {
            self.table.looks[key].outline_level = None;
        }
    }

    /// Ignores a direction that is not finite. The stage never turns.
    pub fn set_direction(&mut self, key: ActorKey, degrees: f64) {
        self.turn(key, degrees);
        self.follow_drawn_box(key);
    }

    /// The same, but a drawn hitbox stays as it is.
    #[inline]
    pub(crate) fn turn(&mut self, key: ActorKey, degrees: f64) {
        if degrees.is_finite() && self[key].kind > 0 {
            self.table.looks[key].direction = crate::wrap_direction(degrees);
        }
    }

    pub(crate) fn frame(&self, key: ActorKey) -> Rect {
        self.look(key).frame_in(self.costume(key))
    }

    pub(crate) fn bounds_in(&self, key: ActorKey, pose: Pose) -> Rect {
        let outline = self
            .look(key)
            .details
            .label
            .text
            .is_none()
            .then(|| Rect::holding(self.costume(key).outline().map(|point| pose.apply(point))));
        outline.flatten().unwrap_or_else(|| pose.frame_bounds(self.frame(key)))
    }

    /// Wears a costume, counting from 0 and wrapping round. It ends an animation, and `show text`.
    pub fn set_costume(&mut self, key: ActorKey, index: f64) {
        let count = self.kinds[self[key].kind()].costumes.len() as f64;
        let look = &mut self.table.looks[key];
        let costume = if index.is_finite() { (index + 0.5).floor().rem_euclid(count) as usize } else { 0 };
        if std::mem::replace(&mut look.costume, costume) != costume {
            look.outline_level = None;
        }
        if look.details.animation.is_some() || look.details.label.text.is_some() {
            look.details.animation = None;
            look.details.label.text = None;
        }
        self.follow_drawn_box(key);
    }

    /// Plays costumes in a loop, or once. Asking for the loop that is playing does not restart it, and nor does asking
    /// on every tick for the one that plays once.
    pub fn animate(&mut self, key: ActorKey, [first, last]: [usize; 2], every: u64, is_once: bool) {
        let (started, every) = (self.clock(key), every.max(1));
        let once = is_once.then_some(started);
        self.kinds[self.table.kind(key)].needs_tending = true;
        let goes_on = |playing: &Animation| {
            (playing.first, playing.last, playing.every, playing.once.is_some()) == (first, last, every, is_once)
                && playing.once.is_none_or(|asked| asked + 1 >= started)
        };
        match &mut self.table.looks[key].details.animation {
            Some(playing) if goes_on(playing) => playing.once = once,
            _ => {
                self.set_costume(key, first as f64);
                self.table.looks[key].details.animation = Some(Animation { first, last, every, started, once });
            }
        }
    }

    pub fn is_animating(&self, key: ActorKey) -> bool {
        self.look(key).details.animation.is_some_and(|animation| !animation.is_over(self.clock(key)))
    }

    pub(crate) fn step_animation(&mut self, key: ActorKey) {
        if let Some(animation @ Animation { first, last, every, started, once }) = self.look(key).details.animation {
            let steps = self.clock(key).saturating_sub(started) / every;
            let step =
                if once.is_some() { steps.min(animation.length() - 1) } else { steps % animation.length() } as usize;
            self.table.looks[key].costume = if first <= last { first + step } else { first - step };
            self.follow_drawn_box(key);
        }
    }

    /// The particles are in the coordinates of the actor that throws them.
    pub fn burst(&mut self, key: ActorKey, particle: Particle, count: usize, position: Vec2) {
        let is_pinned = self[key].pinned;
        self.particles.add(particle, count, crate::geometry::bounded(position), is_pinned, self.now);
    }

    /// Sets the size in percent, within Scratch's limits where there is a fence.
    pub fn set_size(&mut self, key: ActorKey, percent: f64) {
        let (costume, stage) = (self.costume(key).frame.size(), self.rules.stage);
        let (least, most) = match self.rules.fence {
            true => (
                (5.0 / costume.x).max(5.0 / costume.y).min(1.0),
                (1.5 * stage.x / costume.x).min(1.5 * stage.y / costume.y),
            ),
            false => (0.0, 1e4),
        };
        let exact = if self.rules.fence { percent / 100.0 * 100.0 } else { percent };
        self.force_size(key, exact.max(least * 100.0).min(most * 100.0));
    }

    /// Sets the size as a project stores it, with no limits.
    pub fn force_size(&mut self, key: ActorKey, percent: f64) {
        if self[key].kind > 0 {
            let look = &mut self.table.looks[key];
            look.size = percent.max(0.0);
            self.table.hitboxes[key].follow_scale(look.scale());
            self.moved(key);
        }
    }
}
