//! Who sleeps, who wakes, and who is despawned out of view.

use crate::culling::{OffScreen, Sighting};
use crate::ids::SLEEPERS;
use crate::{ActorKey, Origin, Rect, Vec2, World};

/// An actor that has never been seen is despawned once it has fled this share of the view's width.
const FLIGHT: f64 = 0.5;

/// It takes at least this many ticks, so one jump to another place out of view is no flight.
const FLIGHT_TICKS: f64 = 4.0;

fn distance_between(a: Rect, b: Rect) -> f64 {
    let gap = |axis: usize| (a.min[axis] - b.max[axis]).max(b.min[axis] - a.max[axis]).max(0.0);
    Vec2::new(gap(0), gap(1)).length()
}

impl World {
    /// The view and its margin. Beyond this, off-screen rules apply.
    pub(crate) fn lively_area(&self) -> Rect {
        self.view().grown(self.camera.margin)
    }

    /// The same, in the coordinates of an actor with any parallax.
    fn lively_area_for(&self, key: ActorKey, lively: Rect) -> Rect {
        lively.moved(self.camera.position() * (self.look(key).details.parallax - 1.0))
    }

    pub fn set_off_screen(&mut self, key: ActorKey, rule: OffScreen) {
        self[key].off_screen = rule;
        self.kinds[self.table.kind(key)].needs_tending = true;
        if rule == OffScreen::Despawn && self.hitbox(key).meets(self.lively_area_for(key, self.lively_area())) {
            self[key].rare.sighting = Sighting::Seen;
        }
    }

    pub(crate) fn wake_those_near(&mut self) {
        if self.count(SLEEPERS) > 0 {
            let area = self.lively_area();
            let sleepers = self.gather(SLEEPERS, area);
            for &key in &sleepers {
                if self.present_box(key).meets(area) {
                    self.wake(key);
                }
            }
            self.found = sleepers;
        }
    }

    pub(crate) fn wake(&mut self, key: ActorKey) {
        if std::mem::take(&mut self[key].asleep) {
            self.leave(key, SLEEPERS);
            self.awake.push(key);
            self.woken.push(key);
            self.awake_changed = true;
        }
    }

    #[inline]
    pub(crate) fn cull(&mut self, key: ActorKey, lively: Rect) {
        let actor = &self[key];
        if actor.off_screen == OffScreen::KeepRunning || !actor.collides() {
            return;
        }
        let (rule, lively) = (actor.off_screen, self.lively_area_for(key, lively));
        let is_far_scenery = self.look(key).details.parallax != 1.0;
        if self.hitbox(key).meets(lively) {
            if !matches!(self[key].rare.sighting, Sighting::Seen) {
                self[key].rare.sighting = Sighting::Seen;
            }
        } else if rule == OffScreen::Sleep && !is_far_scenery {
            self[key].asleep = true;
            self.awake_changed = true;
            self.join(key, SLEEPERS);
        } else if rule == OffScreen::Despawn && self[key].origin != Origin::Original && self.has_left(key, lively) {
            self.remove(key);
        }
    }

    /// Whether an actor that is out of view was seen before, or is flying away unseen.
    fn has_left(&mut self, key: ActorKey, lively: Rect) -> bool {
        let flight = FLIGHT * self.view().size().x;
        let now = distance_between(self.present_box(key), lively);
        let fled = match self[key].rare.sighting {
            Sighting::Seen => return true,
            Sighting::Unknown => 0.0,
            Sighting::Unseen { position, distance, fled } => {
                // One that the camera leaves behind is not fleeing, and nor is one that the camera is catching up.
                let by_itself = now - distance_between(self.table.hitboxes[key].at(position), lively);
                let further = by_itself.min(now - f64::from(distance)).min(flight / FLIGHT_TICKS);
                (f64::from(fled) + further).max(0.0)
            }
        };
        self[key].rare.sighting =
            Sighting::Unseen { position: self.position(key), distance: now as f32, fled: fled as f32 };
        fled >= flight
    }
}
