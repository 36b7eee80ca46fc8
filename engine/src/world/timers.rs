//! What runs out by itself: tweens, cooldowns, flashes, the fade and a freeze.

use std::hash::{Hash, Hasher};
use std::rc::Rc;

use crate::extras::{Tween, Tweened};
use crate::{Actor, ActorKey, Easing, Vec2, World};

/// How dark the screen is, from 0 to 1, and where that is going.
#[derive(Clone, Copy, Default)]
pub(crate) struct Fade {
    pub darkness: f64,
    goal: f64,
    ticks_left: u64,
}

impl Actor {
    fn has_tweens(&self) -> bool {
        self.alive && self.extras.as_ref().is_some_and(|extras| !extras.tweens.is_empty())
    }

    pub fn hash_timers(&self, hasher: &mut impl Hasher) {
        let Some(extras) = &self.extras else { return };
        extras.cooldowns.hash(hasher);
        extras.tweens.iter().for_each(|tween| (tween.property, tween.to.to_bits(), tween.elapsed).hash(hasher));
    }
}

impl World {
    pub fn tweened(&self, key: ActorKey, property: Tweened) -> f64 {
        let look = self.look(key);
        match property {
            Tweened::Size => look.size,
            Tweened::X => self.position(key).x,
            Tweened::Y => self.position(key).y,
            Tweened::Direction => look.direction,
            Tweened::Ghost => look.effects.ghost.into(),
            Tweened::StretchX => look.details.stretch.x * 100.0,
            Tweened::StretchY => look.details.stretch.y * 100.0,
        }
    }

    /// Takes the first step at the end of this tick. A direction from -180 to 180 is reached the short way round.
    pub fn tween(&mut self, key: ActorKey, property: Tweened, to: f64, ticks: u64, easing: Easing) {
        let (mut from, to) = (self.tweened(key, property).min(1e15), to.clamp(-1e15, 1e15));
        if property == Tweened::Direction && to.abs() <= 180.0 {
            from = to - crate::wrap_direction(to - from);
        }
        let extras = self[key].extras.get_or_insert_default();
        extras.tweens.retain(|tween| tween.property != property);
        if ticks == 0 {
            return self.set_tweened(key, property, to);
        }
        extras.tweens.push(Tween { property, from, to, easing, ticks, elapsed: 0 });
        self.tweening.insert((self[key].id, key));
    }

    pub fn set_tweened(&mut self, key: ActorKey, property: Tweened, value: f64) {
        let Vec2 { x, y } = self.position(key);
        match property {
            Tweened::Size => self.set_size(key, value),
            Tweened::X => self.travel(key, Vec2::new(value, y)),
            Tweened::Y => self.travel(key, Vec2::new(x, value)),
            Tweened::Direction => self.set_direction(key, value),
            Tweened::Ghost => self.table.looks[key].effects.ghost = value.clamp(0.0, 100.0) as f32,
            Tweened::StretchX => self.table.looks[key].details.stretch.x = value.clamp(-1e6, 1e6) / 100.0,
            Tweened::StretchY => self.table.looks[key].details.stretch.y = value.clamp(-1e6, 1e6) / 100.0,
        }
    }

    pub(crate) fn step_tweens(&mut self) {
        let mut tweening = std::mem::take(&mut self.tweening);
        tweening.retain(|(_, key)| self.get(*key).is_some_and(Actor::has_tweens));
        for &(_, key) in &tweening {
            if self[key].asleep || self.is_frozen(key) {
                continue;
            }
            let mut tweens = std::mem::take(&mut self[key].extras.get_or_insert_default().tweens);
            for tween in &mut tweens {
                tween.elapsed += 1;
                let share = tween.easing.at(tween.elapsed as f64 / tween.ticks as f64);
                let value = if share == 1.0 { tween.to } else { tween.from + (tween.to - tween.from) * share };
                self.set_tweened(key, tween.property, value);
            }
            tweens.retain(|tween| tween.elapsed < tween.ticks);
            self[key].extras.get_or_insert_default().tweens = tweens;
        }
        self.tweening = tweening;
    }

    pub fn has_tweens(&self) -> bool {
        self.tweening.iter().any(|(_, key)| self.get(*key).is_some_and(|actor| actor.has_tweens() && !actor.asleep))
    }

    pub fn stop_tweens(&mut self) {
        for (_, key) in std::mem::take(&mut self.tweening) {
            if self.table.contains_key(key)
                && let Some(extras) = &mut self[key].extras
            {
                extras.tweens.clear();
            }
        }
    }

    /// Returns how many of the actor's cooldowns are running.
    pub fn start_cooldown(&mut self, key: ActorKey, name: Rc<str>, ticks: u64) -> usize {
        let now = self.clock(key);
        let cooldowns = &mut self[key].extras.get_or_insert_default().cooldowns;
        cooldowns.retain(|(other, end)| *other != name && *end > now);
        cooldowns.push((name, now + ticks));
        cooldowns.len()
    }

    /// Each running cooldown, with the ticks that it has left.
    pub fn cooldowns(&self, key: ActorKey) -> impl Iterator<Item = (&str, u64)> {
        let (now, all) = (self.clock(key), self[key].extras.iter().flat_map(|extras| &extras.cooldowns));
        all.filter(move |(_, end)| *end > now).map(move |(name, end)| (&**name, end - now))
    }

    pub fn flash(&mut self, key: ActorKey, color: [u8; 3], ticks: u64) {
        let end = self.clock(key) + ticks;
        self[key].extras.get_or_insert_default().flash = Some((color, end));
    }

    #[inline]
    pub(crate) fn flash_color(&self, key: ActorKey) -> Option<[u8; 3]> {
        let (color, end) = self[key].extras.as_ref()?.flash?;
        // A pause would hold it for as long as it lasted.
        (self.clock(key) < end && !self.is_frozen(key)).then_some(color)
    }

    pub fn fade_screen(&mut self, is_out: bool, ticks: u64) {
        let goal = f64::from(u8::from(is_out));
        self.fade = Fade { darkness: if ticks == 0 { goal } else { self.fade.darkness }, goal, ticks_left: ticks };
    }

    pub(crate) fn step_fade(&mut self) {
        let fade = &mut self.fade;
        if fade.ticks_left > 0 {
            fade.darkness += (fade.goal - fade.darkness) / fade.ticks_left as f64;
            fade.ticks_left -= 1;
        }
    }

    pub(crate) fn is_fading(&self) -> bool {
        self.fade.ticks_left > 0
    }

    /// Begins a tick in which no actor's time passes.
    pub fn begin_still_tick(&mut self) {
        self.pass_ticks(1);
        self.started += 1;
        self.camera.begin_tick();
    }
}
