//! Clearing a game away, as the green flag does.

use crate::hitbox::Hitbox;
use crate::ids::BODIES;
use crate::particles::Particles;
use crate::pause::Frozen;
use crate::pools::Pool;
use crate::{Body, Camera, OffScreen, Origin, World};

impl World {
    /// It clears copies, bodies, states, groups, pools, the level, the camera and a pause.
    pub fn reset(&mut self) {
        let copies: Vec<_> = self.table.keys().filter(|key| self[*key].origin != Origin::Original).collect();
        copies.into_iter().for_each(|key| self.remove(key));
        for kind in 0..self.kinds.len() {
            self.kinds[kind].pool = Pool::default();
            self.reset_original(kind);
        }
        self.level = None;
        self.map_hidden = false;
        self.paused_by = None;
        self.particles = Particles::default();
        self.fade = Default::default();
        self.map_changes += 1;
        self.camera = Camera::default();
        self.started = self.now;
        self.overlaps.forget();
    }

    fn reset_original(&mut self, kind: usize) {
        let (key, set) = (self.kinds[kind].original, self.kinds[kind].set);
        self.wake(key);
        for joined in self[key].sets.clone().into_iter().filter(|joined| ![set, BODIES].contains(joined)) {
            self.leave(key, joined);
        }
        let actor = &mut self.table.actors[key];
        actor.rare.ground = None;
        actor.rare.carried = (0, 0);
        actor.rare.squeezed_by = 0;
        actor.rare.passes_through.clear();
        actor.rare.frozen = Frozen::default();
        actor.rare.machines.clear();
        actor.extras = None;
        actor.ignores_pause = false;
        actor.pinned = false;
        actor.off_screen = OffScreen::KeepRunning;
        let look = &mut self.table.looks[key];
        look.flipped = false;
        look.sorts_by_y = false;
        look.repeats = [false; 2];
        look.details.animation = None;
        look.details.parallax = 1.0;
        self.table.bodies[key] = Body::default();
        self.table.hitboxes[key] = Hitbox::default();
        self.table.places[key].path.forget(self.overlaps.round, &mut self.overlaps.bends);
        self.moved(key);
    }
}
