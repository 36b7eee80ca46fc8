//! Walking up and down slopes and drawn ground. A body that meets one lifts, goes on and drops again, a little at a
//! time. Each of those moves is an exact sweep, so it never ends inside anything.

use crate::geometry::{EPSILON, bounded};
use crate::{ActorKey, Hit, Level, Side, Vec2, World};

/// The longest stride, unless one slide would then take more strides than the most.
const STRIDE: f64 = 4.0;
const MOST_STRIDES: f64 = 20_000.0;
/// In drawn ground, a step of up to this many pixels is climbed if the ground does not go on rising steeply:
/// if it rises by no more than `RISE` over the next `RUN`. The difference allows for a shaky hand.
const BUMP: f64 = 4.0;
const RUN: f64 = 8.0;
const RISE: f64 = 10.0;

impl World {
    #[inline]
    pub(super) fn has_slopes(&self) -> bool {
        !self.drawn_solids.is_empty() || self.level.as_ref().is_some_and(Level::has_slopes)
    }

    #[inline(never)]
    pub(super) fn sweep_over_slopes(&mut self, key: ActorKey, by: Vec2, chain: usize) -> [Option<Hit>; 2] {
        let (from, gravity) = (self.position(key), self.body(key).physics.gravity);
        let is_pulled_down = by.y < 0.0 || (by.y == 0.0 && gravity > 0.0);
        if is_pulled_down && let (_, footing @ Some(_)) = self.sweep(key, from, 1, -1e-3) {
            let wall = self.walk(key, from.x + by.x, footing, chain);
            return [wall, self.sweep_straight(key, Vec2::new(0.0, by.y), chain)[1]];
        }
        let mut hits = self.sweep_straight(key, by, chain);
        let landing = hits[1].filter(|hit| hit.side == Side::Below);
        if landing.is_some_and(|hit| hit.is_sloped) {
            // The rest of the way went straight on from where it landed, which may have been off the slope.
            let here = self.position(key);
            if let (drop, Some(_)) = self.sweep(key, here, 1, -by.x.abs() - BUMP) {
                self.slide_freely(key, here + Vec2::new(0.0, drop), chain);
            }
        }
        if hits[0].is_some_and(|hit| hit.is_sloped) {
            hits[0] = self.walk(key, from.x + by.x, landing, chain);
            if is_pulled_down && hits[1].is_none() {
                hits[1] = self.sweep(key, self.position(key), 1, -1e-3).1;
            }
        }
        hits
    }

    /// Goes to an x, up whatever can be climbed. With a `footing`, it keeps to the ground on the way down too.
    /// Returns what stopped it.
    fn walk(&mut self, key: ActorKey, goal: f64, mut footing: Option<Hit>, chain: usize) -> Option<Hit> {
        let mut at = self.position(key);
        let goal = bounded(Vec2::new(goal, 0.0)).x;
        let stride = self.level.as_ref().map_or(STRIDE, |level| STRIDE.min(level.tile_size() / 2.0));
        let (mut wall, mut strides) = (None, 0.0);
        while at.x != goal && wall.is_none() && strides < 8.0 * MOST_STRIDES {
            strides += 1.0;
            let (from, left) = (at, goal - at.x);
            let wanted = if footing.is_some() && strides < MOST_STRIDES { left.clamp(-stride, stride) } else { left };
            let (free, hit) = self.sweep(key, at, 0, wanted);
            at.x += free;
            if let Some(hit) = hit {
                match self.climb(key, at, (goal - at.x).clamp(-stride, stride), hit) {
                    Some(higher) => at = higher,
                    None => wall = Some(hit),
                }
            }
            if (goal - at.x).abs() < EPSILON {
                at.x = goal;
            }
            if let Some(old) = footing {
                let drop;
                (drop, footing) = self.sweep(key, at, 1, -(at.x - from.x).abs().min(stride) - self.slack(old));
                // Between two flat tops it falls, as it does where there are no slopes.
                footing.take_if(|new| !(old.is_sloped || new.is_sloped) && drop < -EPSILON);
                at.y += if footing.is_some() { drop } else { 0.0 };
            }
            if at.y != from.y {
                self.slide_freely(key, from, chain);
                self.slide_freely(key, at, chain);
            }
        }
        self.slide_freely(key, at, chain);
        wall
    }

    /// The size of a pixel of the drawn ground that was hit.
    fn ground_pixel(&self, hit: Hit) -> Option<f64> {
        Some(self[self.find(hit.actor)?].rare.ground.as_ref()?.pixel)
    }

    /// How much further than a slope would fall this ground may.
    fn slack(&self, hit: Hit) -> f64 {
        self.ground_pixel(hit).map_or(1e-3, |pixel| BUMP * pixel)
    }

    /// Where a body that is flush against a slope gets to, in going some of a distance along x. `None` if it cannot.
    pub(super) fn climb(&self, key: ActorKey, at: Vec2, distance: f64, hit: Hit) -> Option<Vec2> {
        if !hit.is_sloped {
            return None;
        }
        let Some(pixel) = self.ground_pixel(hit) else { return self.step_over(key, at, distance.abs(), distance) };
        let distance = distance.clamp(-pixel, pixel);
        let is_gentle = || {
            let run = (RUN * pixel).copysign(distance);
            self.step_over(key, at, RISE * pixel, run).is_some_and(|end| (end.x - at.x - run).abs() < EPSILON)
        };
        let bump = || is_gentle().then(|| self.step_over(key, at, BUMP * pixel, distance)).flatten();
        self.step_over(key, at, pixel, distance).or_else(bump)
    }

    /// Lifts, goes on, and drops by no more than it was lifted. `None` if that gets it no further.
    fn step_over(&self, key: ActorKey, mut at: Vec2, lift: f64, distance: f64) -> Option<Vec2> {
        let lifted = self.sweep(key, at, 1, lift + 8.0 * EPSILON).0;
        at.y += lifted;
        let (gone, hit) = self.sweep(key, at, 0, distance);
        at.x += gone;
        at.y += self.sweep(key, at, 1, -lifted.max(0.0)).0;
        (hit.is_none() || gone * distance.signum() > 100.0 * EPSILON).then_some(at)
    }
}
