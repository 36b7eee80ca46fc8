//! Following an actor with the camera, and what each actor sees through it.

use crate::{ActorKey, Rect, Vec2, World};

impl World {
    /// The part of the world that is on the screen.
    pub fn view(&self) -> Rect {
        self.camera.lens().view(self.rules.stage)
    }

    /// A point on the screen, in an actor's own coordinates.
    pub fn from_screen(&self, key: ActorKey, point: Vec2) -> Vec2 {
        if self[key].pinned {
            point
        } else {
            point * self.camera.zoom.recip() + self.camera.position * self[key].looks.parallax
        }
    }

    pub fn pin(&mut self, key: ActorKey) {
        self[key].pinned = true;
        self.wake(key);
    }

    pub fn is_on_screen(&self, key: ActorKey) -> bool {
        let drawn = self.bounds_in(key, self.camera.lens().project(&self[key], self.pose(key)));
        drawn.overlaps(Rect::around(Vec2::ZERO, self.rules.stage))
    }

    pub(crate) fn move_camera(&mut self) {
        let snaps = std::mem::take(&mut self.camera.snaps);
        let Some(target) = self.camera.target.and_then(|key| self.actors.get(key)).filter(|actor| actor.alive) else {
            return;
        };
        let (half, camera) = (self.view().size() * 0.5, &mut self.camera);
        let mut motion = if target.moved_in == self.now { target.position - target.previous } else { Vec2::ZERO };
        // Looking ahead up and down would make every jump rock the view.
        if target.body.physics.gravity != 0.0 {
            motion.y = 0.0;
        }
        if motion.length() > 0.01 {
            camera.heading = motion * motion.length().recip();
        }
        let goal = target.position + camera.heading * camera.look_ahead;
        for axis in [0, 1] {
            let mut next = if snaps { target.position[axis] } else { camera.step(camera.position[axis], goal[axis]) };
            if let Some(bounds) = self.level.as_ref().map(crate::Level::bounds) {
                next = next.min(bounds.max[axis] - half[axis]).max(bounds.min[axis] + half[axis]);
            }
            camera.position[axis] = next;
        }
        if snaps {
            camera.previous = camera.position;
        }
    }
}
