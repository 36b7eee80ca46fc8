//! Following an actor with the camera, and what each actor sees through it.

use crate::camera::Lens;
use crate::{ActorKey, Pose, Rect, Vec2, World};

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
            point * self.camera.zoom.recip() + self.camera.position * self.look(key).details.parallax
        }
    }

    /// Takes a pose from an actor's own coordinates to the screen's.
    #[inline]
    pub(crate) fn project(&self, lens: Lens, key: ActorKey, pose: Pose) -> Pose {
        if self[key].pinned || self[key].kind == 0 {
            pose
        } else {
            pose.moved(lens.position * -self.look(key).details.parallax).scaled(lens.zoom)
        }
    }

    pub fn pin(&mut self, key: ActorKey) {
        self[key].pinned = true;
        self.wake(key);
    }

    pub fn is_on_screen(&self, key: ActorKey) -> bool {
        let drawn = self.bounds_in(key, self.project(self.camera.lens(), key, self.pose(key)));
        drawn.overlaps(Rect::around(Vec2::ZERO, self.rules.stage))
    }

    pub(crate) fn move_camera(&mut self) {
        let snaps = std::mem::take(&mut self.camera.snaps);
        let Some(key) = self.camera.target.filter(|key| self.get(*key).is_some_and(|actor| actor.alive)) else {
            return;
        };
        let target = &self.table.places[key];
        let (half, camera) = (self.view().size() * 0.5, &mut self.camera);
        let mut motion = if target.moved_in == self.now { target.position - target.previous } else { Vec2::ZERO };
        // Looking ahead up and down would make every jump rock the view.
        if self.table.bodies[key].physics.gravity != 0.0 {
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
