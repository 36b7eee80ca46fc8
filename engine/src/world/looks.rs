//! Changing an actor's costume, size and animation, and working out its pose.

use crate::geometry::round_half_up;
use crate::looks::{Animation, Pose};
use crate::{Actor, ActorKey, Costume, Particle, Rect, RotationStyle, Vec2, World};

impl Actor {
    pub(crate) fn is_mirrored(&self) -> bool {
        match self.rotation_style {
            RotationStyle::LeftRight => self.direction < 0.0,
            RotationStyle::Fixed => self.flipped,
            RotationStyle::AllAround => false,
        }
    }

    /// The box of its costume or text, around its position.
    #[inline]
    pub(crate) fn frame_in(&self, costume: &Costume) -> Rect {
        self.looks.label.text.as_ref().map_or(costume.frame, |text| self.looks.label.frame(text))
    }

    #[inline]
    pub(crate) fn pose_at(&self, position: Vec2) -> Pose {
        let right = match self.rotation_style {
            RotationStyle::AllAround if self.direction != 90.0 => Vec2::from_direction(self.direction),
            _ => Vec2::new(1.0, 0.0),
        };
        let flip = if self.is_mirrored() { -1.0 } else { 1.0 };
        let mut scale = self.looks.stretch * self.scale();
        // Pointing left has turned it upside down, and this makes a mirror image of that.
        if self.flipped && self.rotation_style == RotationStyle::AllAround {
            scale.y = -scale.y;
        }
        Pose { position, right: right * (scale.x * flip), up: Vec2::new(-right.y, right.x) * scale.y }
    }
}

impl World {
    #[inline]
    pub fn costume(&self, key: ActorKey) -> &Costume {
        &self.kinds[self[key].kind].costumes[self[key].costume]
    }

    /// The pose in the actor's own coordinates.
    #[inline]
    pub(crate) fn pose(&self, key: ActorKey) -> Pose {
        self[key].pose_at(self.drawn_position(&self[key]))
    }

    #[inline]
    pub(crate) fn drawn_position(&self, actor: &Actor) -> Vec2 {
        if self.rules.fence { actor.position.map(round_half_up) } else { actor.position }
    }

    pub(crate) fn frame(&self, key: ActorKey) -> Rect {
        self[key].frame_in(self.costume(key))
    }

    pub(crate) fn bounds_in(&self, key: ActorKey, pose: Pose) -> Rect {
        let outline = self[key]
            .looks
            .label
            .text
            .is_none()
            .then(|| Rect::holding(self.costume(key).outline().map(|point| pose.apply(point))));
        outline.flatten().unwrap_or_else(|| pose.frame_bounds(self.frame(key)))
    }

    /// Wears a costume, counting from 0 and wrapping round. It ends an animation, and `show text`.
    pub fn set_costume(&mut self, key: ActorKey, index: f64) {
        let count = self.kinds[self[key].kind].costumes.len() as f64;
        let actor = &mut self[key];
        let costume = if index.is_finite() { (index + 0.5).floor().rem_euclid(count) as usize } else { 0 };
        if std::mem::replace(&mut actor.costume, costume) != costume {
            actor.outline_level = None;
        }
        if actor.looks.animation.is_some() || actor.looks.label.text.is_some() {
            actor.looks.animation = None;
            actor.looks.label.text = None;
        }
        self.follow_drawn_box(key);
    }

    /// Plays costumes in a loop, or once. Asking for the loop that is playing does not restart it, and nor does asking
    /// on every tick for the one that plays once.
    pub fn animate(&mut self, key: ActorKey, [first, last]: [usize; 2], every: u64, is_once: bool) {
        let (started, every) = (self.clock(key), every.max(1));
        let once = is_once.then_some(started);
        self.kinds[self.actors.kind(key)].needs_tending = true;
        let goes_on = |playing: &Animation| {
            (playing.first, playing.last, playing.every, playing.once.is_some()) == (first, last, every, is_once)
                && playing.once.is_none_or(|asked| asked + 1 >= started)
        };
        match &mut self[key].looks.animation {
            Some(playing) if goes_on(playing) => playing.once = once,
            _ => {
                self.set_costume(key, first as f64);
                self[key].looks.animation = Some(Animation { first, last, every, started, once });
            }
        }
    }

    pub fn is_animating(&self, key: ActorKey) -> bool {
        self[key].looks.animation.is_some_and(|animation| !animation.is_over(self.clock(key)))
    }

    pub(crate) fn step_animation(&mut self, key: ActorKey) {
        if let Some(animation @ Animation { first, last, every, started, once }) = self[key].looks.animation {
            let steps = self.clock(key).saturating_sub(started) / every;
            let step =
                if once.is_some() { steps.min(animation.length() - 1) } else { steps % animation.length() } as usize;
            self[key].costume = if first <= last { first + step } else { first - step };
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
            self[key].size = percent.max(0.0);
            self.moved(key);
        }
    }
}
