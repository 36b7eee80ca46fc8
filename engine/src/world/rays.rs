//! Rays from the middle of an actor's hitbox, against tiles and solid actors.

use crate::geometry::{EPSILON, floor};
use crate::ids::SOLIDS;
use crate::slope::Slope;
use crate::{ActorKey, Level, Rect, Solidity, Vec2, World};

#[derive(Clone, Copy)]
struct Ray {
    from: Vec2,
    /// Its length is 1.
    heading: Vec2,
    reach: f64,
    /// Whether the top of a one-way platform stops it.
    lands: bool,
}

impl Ray {
    fn at(self, distance: f64) -> Vec2 {
        self.from + self.heading * distance
    }

    /// The distance at which a tile or a hitbox stops it.
    fn stopped_by(self, solid: Rect, solidity: Solidity) -> Option<f64> {
        let [enters, leaves] = solid.ray_span(self.from, self.heading)?;
        if let Some(slope) = Slope::of(solid, solidity) {
            let [first, last] = [enters, leaves].map(|distance| slope.height_of(self.at(distance)));
            let crossing = enters + (leaves - enters) * first / (first - last);
            return if first < -EPSILON { Some(enters) } else { (last < -EPSILON).then_some(crossing) };
        }
        let comes_down = self.lands && self.heading.y < 0.0 && self.at(enters).y >= solid.max.y - EPSILON;
        (solidity == Solidity::Solid || (solidity == Solidity::OneWay && comes_down)).then_some(enters)
    }

    /// Visits the cells along it, and adds their number to `work`.
    fn first_tile(self, level: &Level, work: &mut u64) -> Option<f64> {
        let [enters, _] = level.bounds().ray_span(self.from, self.heading)?;
        let start = level.in_cells(self.at(enters));
        let mut cell = [0, 1].map(|axis| floor(start[axis]).clamp(0, level.size()[axis] as i32 - 1));
        let step = [0, 1].map(|axis| if self.heading[axis] > 0.0 { 1 } else { -1 });
        let is_solid = |cell: [i32; 2]| level.tile_in(cell).is_some_and(|tile| tile.solidity == Solidity::Solid);
        while level.holds(cell) {
            *work += 1;
            let area = level.cell(cell[0] as usize, cell[1] as usize);
            if let Some(distance) = level.tile_in(cell).and_then(|tile| self.stopped_by(area, tile.solidity)) {
                return Some(distance);
            }
            let [x, y] = [0, 1].map(|axis| match self.heading[axis] {
                0.0 => f64::INFINITY,
                part => (if part > 0.0 { area.max[axis] } else { area.min[axis] } - self.from[axis]) / part,
            });
            if x.min(y) > self.reach {
                break;
            }
            // Two tiles that meet at a corner leave no gap to see through.
            if (x - y).abs() <= EPSILON
                && is_solid([cell[0] + step[0], cell[1]])
                && is_solid([cell[0], cell[1] + step[1]])
            {
                return Some(x);
            }
            let axis = usize::from(y < x);
            cell[axis] += step[axis];
        }
        None
    }
}

impl World {
    /// Infinity if nothing stops it within its reach.
    fn cast(&mut self, key: ActorKey, ray: Ray, target: Option<ActorKey>, work: &mut u64) -> f64 {
        self.index_solids();
        let mut nearest = self.level.as_ref().and_then(|level| ray.first_tile(level, work)).unwrap_or(f64::INFINITY);
        let end = ray.at(nearest.min(ray.reach).min(1e15));
        self.near(SOLIDS, Rect::holding([ray.from, end]).unwrap_or_default(), |other| {
            let solid = &self[other];
            *work += 1;
            if Some(other) != target && self[key].is_stopped_by(solid) {
                let distance = match &solid.rare.ground {
                    Some(ground) => ground.ray(ray.from - self.position(other), ray.heading, ray.reach),
                    None => ray.stopped_by(self.present_box(other), self.body(other).solidity),
                };
                nearest = nearest.min(distance.unwrap_or(f64::INFINITY));
            }
        });
        if nearest < ray.reach { nearest } else { f64::INFINITY }
    }

    pub fn can_see(&mut self, key: ActorKey, other: ActorKey, work: &mut u64) -> bool {
        let [from, to] = [key, other].map(|key| self.hitbox(key).center());
        let reach = (to - from).length();
        let ray = Ray { from, heading: (to - from).map(|part| part / reach), reach, lands: false };
        reach == 0.0 || self.cast(key, ray, Some(other), work) == f64::INFINITY
    }

    pub fn distance_to_solid(&mut self, key: ActorKey, direction: f64, work: &mut u64) -> f64 {
        if !direction.is_finite() {
            return f64::INFINITY;
        }
        let (from, heading) = (self.hitbox(key).center(), Vec2::from_direction(direction));
        self.cast(key, Ray { from, heading, reach: f64::INFINITY, lands: true }, None, work)
    }
}
