//! A sprite's bounds as Scratch works them out, for bouncing off the edge and touching it.
//!
//! Scratch takes the centres of the outermost opaque pixels and places them in single precision. A bounce leaves
//! that rounding in the sprite's position, so a project only runs as it did if the same rounding is made here.

use std::rc::Rc;

use crate::art::hull;
use crate::sampler::is_opaque_near;
use crate::{ActorKey, Costume, Effects, LARGEST_SIZE, Rect, RotationStyle, Vec2, World};

fn single(value: f64) -> f64 {
    f64::from(value as f32)
}

impl Costume {
    fn sample_hull(&self, level: i32, effects: &Effects) -> Rc<[Vec2]> {
        let (mask, size) = (self.art.mask(level), self.frame.size());
        let last = Vec2::new(f64::from(mask.width() - 1), f64::from(mask.height() - 1));
        let is_opaque = |x: f64, y: f64| {
            let at = effects.distort(Vec2::new(x / size.x, y / size.y).map(single), size).times(last);
            x >= 0.0 && is_opaque_near(&mask, at.x as u32, at.y as u32)
        };
        let steps = |side: f64| (0..side.ceil().min(4096.0) as u32).map(f64::from);
        let ends = steps(size.y).filter_map(|y| {
            // The search from the right steps back from the costume's width, which need not be whole.
            let first = steps(size.x).find(|x| is_opaque(*x, y))?;
            Some([y, first, steps(size.x).map(|step| size.x - 1.0 - step).find(|x| is_opaque(*x, y)).unwrap_or(first)])
        });
        let centered = |point: Vec2| {
            Vec2::new(0.5 - point.x / size.x - 0.5 / size.x, point.y / size.y - 0.5 + 0.5 / size.y).map(single)
        };
        hull(ends).map(centered).collect()
    }

    fn hull(&self, level: i32, effects: &Effects) -> Rc<[Vec2]> {
        if effects.distorts() {
            return self.sample_hull(level, effects);
        }
        let known = self.hulls.borrow().iter().find(|(known, _)| *known == level).map(|(_, hull)| hull.clone());
        known.unwrap_or_else(|| {
            let hull = self.sample_hull(level, effects);
            self.hulls.borrow_mut().push((level, hull.clone()));
            hull
        })
    }
}

impl World {
    /// The bounds that meet the edge: Scratch's where there is a fence, and otherwise those of the opaque pixels.
    pub(crate) fn edge_bounds(&mut self, key: ActorKey) -> Rect {
        if !self.rules.fence || self.look(key).details.label.text.is_some() {
            return self.bounds_in(key, self.pose(key));
        }
        self.find_outline(key);
        self.scratch_bounds(key)
    }

    /// Scratch finds an outline when it first needs one: for the edge, or to place a bubble. It finds none for a
    /// hidden sprite.
    pub fn find_outline(&mut self, key: ActorKey) {
        if self.rules.fence && self[key].visible && self.look(key).outline_level.is_none() {
            self.table.looks[key].outline_level = Some(self.sensing_level(key) as i8);
        }
    }

    /// The bounds of the outline if one has been found, and otherwise of the costume's whole box.
    pub(crate) fn scratch_bounds(&self, key: ActorKey) -> Rect {
        let (look, costume, pose) = (self.look(key), self.costume(key), self.pose(key));
        let direction = if look.rotation_style == RotationStyle::AllAround { look.direction } else { 90.0 };
        let (sin, cos) = libm::sincos((270.0 - direction) * std::f64::consts::PI / 180.0);
        let (sin, cos, flip) = (single(sin), single(cos), if look.is_mirrored() { -1.0 } else { 1.0 });
        let percent = (look.details.stretch.times(Vec2::new(flip, 1.0)) * look.size.min(LARGEST_SIZE)).map(single);
        let (size, pivot) = (costume.frame.size(), Vec2::new(-costume.frame.min.x, costume.frame.max.y).map(single));
        let (scaled, offset) = (
            size.times(percent).map(|side| single(side / 100.0)),
            (pivot - size * 0.5).times(percent).map(|side| single(side / 100.0)),
        );
        let (across, down) =
            ((Vec2::new(cos, sin) * scaled.x).map(single), (Vec2::new(-sin, cos) * scaled.y).map(single));
        let middle = (Vec2::new(cos, sin) * offset.x + Vec2::new(sin, -cos) * offset.y + pose.position).map(single);
        let points = look.outline_level.map(|level| costume.hull(level.into(), &look.effects)).unwrap_or_default();
        let placed = points.iter().map(|point| (across * point.x + down * point.y + middle).map(single));
        Rect::holding(placed).unwrap_or_else(|| Rect::around(middle, across.map(f64::abs) + down.map(f64::abs)))
    }
}
