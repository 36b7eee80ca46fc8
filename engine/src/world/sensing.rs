//! Scratch's pixel sensing, on the CPU. It tests the whole-numbered points of the world where two boxes meet.

use crate::looks::Pose;
use crate::sampler::Sampler;
use crate::{ActorKey, Item, Rect, SetId, Vec2, World};

/// With no fence, an actor is sensed this far from its position and no further.
const REACH: f64 = 2048.0;

/// A box grown to whole numbers.
fn whole(area: Rect) -> Rect {
    Rect { min: area.min.map(f64::floor), max: area.max.map(f64::ceil) }
}

/// The points of a [`whole`] box. Each one that is asked for adds to `work`.
fn any_point(Rect { min, max }: Rect, work: &mut u64, mut test: impl FnMut(Vec2) -> bool) -> bool {
    (min.y as i64..=max.y as i64).any(|y| {
        *work += (max.x - min.x) as u64 + 1;
        (min.x as i64..=max.x as i64).any(|x| test(Vec2::new(x as f64, y as f64)))
    })
}

/// Whether two colours agree in all but the low `bits` of each channel.
fn agree(sensed: [f32; 4], wanted: [u8; 3], bits: [u8; 3]) -> bool {
    (0..3).all(|channel| (sensed[channel] * 255.0 + 0.5) as u8 >> bits[channel] == wanted[channel] >> bits[channel])
}

impl World {
    /// The pose in world coordinates, even of a pinned or a far actor.
    fn world_pose(&self, key: ActorKey) -> Pose {
        let (actor, lens) = (&self[key], self.camera.lens());
        if actor.pinned || actor.kind == 0 || self.look(key).details.parallax != 1.0 {
            return self.project(lens, key, self.pose(key)).scaled(lens.zoom.recip()).moved(lens.position);
        }
        self.pose(key)
    }

    /// Notes that an actor's costume has been needed at a scale, and returns the largest such scale.
    #[inline]
    pub(crate) fn need_scale(&self, key: ActorKey, scale: f64) -> f64 {
        let largest = &self.kinds[self[key].kind()].largest_scales[self.look(key).costume];
        largest.set(largest.get().max(scale));
        largest.get()
    }

    /// Notes the scales at which this frame is drawn.
    pub(crate) fn note_drawn_scales(&self) {
        for key in self.table.keys().filter(|key| self[*key].visible) {
            self.need_scale(key, self.look(key).scale());
        }
    }

    /// The power of two of its size at which an actor's SVG is sensed.
    pub(crate) fn sensing_level(&self, key: ActorKey) -> i32 {
        let scale = self.world_pose(key).scale();
        self.costume(key).art.level_for(match self.rules.fence {
            // A turn leaves a little rounding in the scale, which must not take it past a power of two.
            true => self.need_scale(key, scale * (1.0 - 1e-12)),
            false => scale.max(1.0),
        })
    }

    fn sampler(&self, key: ActorKey) -> Sampler {
        self.sampler_at(key, self.sensing_level(key))
    }

    fn sampler_at(&self, key: ActorKey, level: i32) -> Sampler {
        let pose = self.world_pose(key);
        if self.look(key).details.label.text.is_some() {
            return Sampler::of_frame(self.frame(key), pose, [0.0; 4]);
        }
        let mut sampler = Sampler::of_picture(&self.picture(key, pose), level);
        // There is no need to look further from the opaque pixels than blending reaches.
        let pixel = pose.scale() * (self.frame(key).size().x / self.costume(key).art.size().x).max(1.0);
        let near_pixels = self.bounds_in(key, pose).grown(2.0 * pixel.max(1.0));
        if self.rules.fence && pose == self.pose(key) {
            sampler.bounds = self.scratch_bounds(key);
        }
        if !self.look(key).effects.distorts() {
            sampler.bounds = near_pixels.intersection(sampler.bounds).unwrap_or(sampler.bounds);
        }
        sampler
    }

    /// A box around an actor that costs no pixels to find.
    fn rough_bounds(&self, key: ActorKey) -> Rect {
        self.world_pose(key).frame_bounds(self.frame(key)).grown(1.0)
    }

    /// Where an actor with these bounds can sense anything. Scratch senses nothing beyond the stage.
    fn sensed_area(&self, key: ActorKey, bounds: Rect) -> Option<Rect> {
        let limit = match self.rules.fence {
            true => self.view(),
            false => Rect::around(self.world_pose(key).position, Vec2::ZERO).grown(REACH),
        };
        bounds.intersection(limit).map(whole).filter(|area| area.size().x > 0.0 && area.size().y > 0.0)
    }

    /// Whether an opaque pixel of the actor is at a point on the screen.
    pub fn covers(&self, key: ActorKey, screen: Vec2) -> bool {
        let point = self.from_screen(self.stage(), screen);
        // As in Scratch, a shrunken sprite is tested as small as it is drawn, so thin parts can still be hit.
        let level = || match self.rules.fence {
            true => self.sensing_level(key),
            false => self.costume(key).art.level_for(self.world_pose(key).scale()),
        };
        self.rough_bounds(key).contains(point) && self.sampler_at(key, level()).is_opaque(point)
    }

    /// The front actor that shows at a point on the screen.
    pub fn pick(&self, screen: Vec2, wanted: impl Fn(&crate::Actor) -> bool) -> Option<ActorKey> {
        let mut found = self.front_to_back().filter(|&key| {
            self[key].is_shown()
                && self.look(key).effects.ghost < 100.0
                && wanted(&self[key])
                && self.covers(key, screen)
        });
        let front = found.next()?;
        if !self.look(front).sorts_by_y {
            return Some(front);
        }
        let sorted = std::iter::once(front).chain(found.filter(|key| self.look(*key).sorts_by_y));
        sorted.min_by(|a, b| self.position(*a).y.total_cmp(&self.position(*b).y))
    }

    pub fn touches_edge(&mut self, key: ActorKey) -> bool {
        let (view, bounds) = (self.view_for(key), self.edge_bounds(key));
        !(view.contains(bounds.min) && view.contains(bounds.max))
    }

    /// Whether a visible actor shares an opaque pixel with a visible member of a set. `work` counts the points tested.
    pub fn touches(&self, key: ActorKey, set: SetId, work: &mut u64) -> bool {
        let (rough, mut mine) = (self.rough_bounds(key), None);
        self.need_scale(key, 1.0);
        *work += self.count(set) as u64;
        let mut near = self.members(set).filter(|&other| {
            other != key && self[other].visible && self.dragged != Some(other) && self.rough_bounds(other).meets(rough)
        });
        self[key].visible
            && near.any(|other| {
                let (mine, theirs) = (mine.get_or_insert_with(|| self.sampler(key)), self.sampler(other));
                let area = self.sensed_area(key, mine.bounds).and_then(|area| area.intersection(whole(theirs.bounds)));
                area.is_some_and(|area| any_point(area, work, |point| mine.is_opaque(point) && theirs.is_opaque(point)))
            })
    }

    /// Whether `wanted` shows beneath the actor, or beneath those of its pixels that have the colour `own`.
    pub fn touches_color(&mut self, key: ActorKey, wanted: [u8; 3], own: Option<[u8; 3]>, work: &mut u64) -> bool {
        self.need_scale(key, 1.0);
        let mut mine = self.sampler(key);
        mine.effects.ghost = 0.0;
        let Some(area) = self.sensed_area(key, mine.bounds) else { return false };
        self.pen.catch_up(self.rules.stage);
        let seen = self.seen_in(area, Some(key));
        any_point(area, work, |point| {
            let is_mine = match own {
                Some(own) => Some(mine.color(point)).is_some_and(|color| color[3] > 0.0 && agree(color, own, [2; 3])),
                None => mine.is_opaque(point),
            };
            is_mine && agree(seen(point), wanted, [3, 3, 4])
        })
    }

    /// The colour that sensing finds at a point on the screen.
    pub fn color_at(&mut self, screen: Vec2) -> [u8; 3] {
        self.pen.catch_up(self.rules.stage);
        let point = self.from_screen(self.stage(), screen).map(f64::round);
        let [r, g, b, _] = self.seen_in(Rect::around(point, Vec2::ZERO), None)(point);
        [r, g, b].map(|channel| (channel * 255.0 + 0.5) as u8)
    }

    /// Gives the colour at any point of an area, as it would be without one actor.
    fn seen_in(&self, area: Rect, without: Option<ActorKey>) -> impl Fn(Vec2) -> [f32; 4] {
        let others = self
            .front_to_back()
            .filter(|&key| Some(key) != without && self[key].is_shown() && self.rough_bounds(key).meets(area));
        let (far, near): (Vec<_>, Vec<_>) = others.partition(|key| self.depth(*key) == 0);
        let (above_pen, mut map): (Vec<_>, _) = (near.into_iter().map(|key| self.sampler(key)).collect(), Vec::new());
        let (mut front, flat) = (Vec::new(), crate::camera::Lens { position: Vec2::ZERO, zoom: 1.0 });
        if !self.map_hidden {
            self.sensed_layers(false, area, &mut map);
            self.map_items(area.grown(1.0), flat, &mut map);
            self.sensed_layers(true, area, &mut front);
        }
        let above_pen: Vec<_> = front.iter().rev().filter_map(Item::sampler).chain(above_pen).collect();
        let behind_map = far.into_iter().chain([self.stage()]).map(|key| self.sampler(key));
        let (below_pen, lens): (Vec<_>, _) =
            (map.iter().rev().filter_map(Item::sampler).chain(behind_map).collect(), self.camera.lens());
        move |point| {
            let (color, pen) = (
                |sampler: &Sampler| sampler.color(point),
                std::iter::once_with(|| self.pen.color(lens.to_screen(point))),
            );
            seen_through(above_pen.iter().map(color).chain(pen).chain(below_pen.iter().map(color)))
        }
    }
}

/// What layers, front one first, look like on white.
#[inline]
fn seen_through(layers: impl Iterator<Item = [f32; 4]>) -> [f32; 4] {
    let (mut seen, mut clear) = ([0.0; 4], 1.0);
    for layer in layers {
        seen = std::array::from_fn(|channel| seen[channel] + layer[channel] * clear);
        clear *= 1.0 - layer[3];
        if clear <= 0.0 {
            break;
        }
    }
    seen.map(|channel| channel + clear)
}
