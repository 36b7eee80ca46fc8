//! Scratch's pixel sensing, on the CPU. It tests the whole-numbered points of the world where two boxes meet.

use std::rc::Rc;

use crate::art::Pixmap;
use crate::looks::Pose;
use crate::{ActorKey, Effects, Item, Picture, Rect, SetId, Vec2, World};

/// With no fence, an actor is sensed this far from its position and no further.
const REACH: f64 = 2048.0;

/// Reads a posed picture's pixels.
pub(crate) struct Sampler {
    /// `None` is a plain rectangle.
    mask: Option<Rc<Pixmap>>,
    fill: [f32; 4],
    /// The place in the picture, from 0 to 1, of the origin, and how it changes with x and with y.
    origin: Vec2,
    per_x: Vec2,
    per_y: Vec2,
    effects: Effects,
    size: Vec2,
    /// Whether neighbouring pixels blend, as they do for an SVG that is scaled or turned.
    blends: bool,
    pub bounds: Rect,
}

impl Sampler {
    fn of_frame(frame: Rect, pose: Pose, fill: [f32; 4]) -> Self {
        let (right, down, corner) =
            (pose.right * frame.size().x, pose.up * -frame.size().y, pose.apply(Vec2::new(frame.min.x, frame.max.y)));
        let inverse = (right.x * down.y - right.y * down.x).recip();
        let (per_x, per_y) = (Vec2::new(down.y, -right.y) * inverse, Vec2::new(-down.x, right.x) * inverse);
        let origin = Vec2::ZERO - per_x * corner.x - per_y * corner.y;
        Self {
            mask: None,
            fill,
            origin,
            per_x,
            per_y,
            effects: Effects::default(),
            size: frame.size(),
            blends: false,
            bounds: pose.frame_bounds(frame),
        }
    }

    pub fn of_rect(rect: Rect, [r, g, b]: [u8; 3]) -> Self {
        let pose = Pose { position: Vec2::ZERO, right: Vec2::new(1.0, 0.0), up: Vec2::new(0.0, 1.0) };
        Self::of_frame(rect, pose, [r, g, b, 255].map(|channel| f32::from(channel) / 255.0))
    }

    /// `coarsest` is the lowest power of two of its size at which an SVG is sampled.
    pub fn of_picture(picture: &Picture, coarsest: i32) -> Self {
        let Picture { art, frame, pose, effects } = picture;
        let is_square_on = (pose.right.x == 0.0 || pose.right.y == 0.0) && (pose.scale() - 1.0).abs() < 0.01;
        let blends = art.is_vector() && (!is_square_on || effects.distorts());
        Self {
            mask: Some(art.mask(art.level_for(pose.scale()).max(coarsest))),
            effects: *effects,
            blends,
            ..Self::of_frame(*frame, *pose, [0.0; 4])
        }
    }

    /// The place in the mask, in its pixels, that shows at a point.
    #[inline]
    fn locate(&self, point: Vec2) -> Option<Vec2> {
        const SLACK: f64 = 1e-6;
        let mut at = self.origin + self.per_x * point.x + self.per_y * point.y;
        if !(at.x > -SLACK && at.x < 1.0 + SLACK && at.y > -SLACK && at.y < 1.0 + SLACK) {
            return None;
        }
        if self.effects.distorts() {
            at = self.effects.distort(at.map(|part| part.max(0.0)), self.size);
        }
        Some(
            self.mask
                .as_ref()
                .map_or(at, |mask| Vec2::new(at.x * f64::from(mask.width() - 1), at.y * f64::from(mask.height() - 1))),
        )
    }

    #[inline]
    pub fn is_opaque(&self, point: Vec2) -> bool {
        let Some(at) = self.locate(point) else { return false };
        let Some(mask) = &self.mask else { return true };
        let (x, y) = (at.x as u32, at.y as u32);
        if self.blends { is_opaque_near(mask, x, y) } else { texel(mask, x, y)[3] > 0 }
    }

    /// The premultiplied colour at a point, from 0 to 1.
    #[inline]
    pub fn color(&self, point: Vec2) -> [f32; 4] {
        let Some(at) = self.locate(point) else { return [0.0; 4] };
        let Some(mask) = &self.mask else { return self.fill };
        self.effects.tint(texel(mask, at.x as u32, at.y as u32).map(|channel| f32::from(channel) / 255.0))
    }
}

#[inline]
fn texel(mask: &Pixmap, x: u32, y: u32) -> [u8; 4] {
    let pixel = if x < mask.width() { mask.pixels().get((y * mask.width() + x) as usize) } else { None };
    pixel.map_or([0; 4], |pixel| [pixel.red(), pixel.green(), pixel.blue(), pixel.alpha()])
}

/// Whether any of the four pixels that blend at a place is opaque.
#[inline]
pub(crate) fn is_opaque_near(mask: &Pixmap, x: u32, y: u32) -> bool {
    [(0, 0), (1, 0), (0, 1), (1, 1)]
        .iter()
        .any(|(right, down)| texel(mask, x.saturating_add(*right), y.saturating_add(*down))[3] > 0)
}

/// The whole-numbered points in and just around a box. Each one that is asked for adds to `work`.
fn any_point(area: Rect, work: &mut u64, mut test: impl FnMut(Vec2) -> bool) -> bool {
    let (min, max) = (area.min.map(f64::floor), area.max.map(f64::ceil));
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
        if actor.pinned || actor.kind == 0 || actor.parallax != 1.0 {
            return lens.project(actor, self.pose(key)).scaled(lens.zoom.recip()).moved(lens.position);
        }
        self.pose(key)
    }

    fn sampler(&self, key: ActorKey) -> Sampler {
        self.sampler_down_to(key, 0)
    }

    fn sampler_down_to(&self, key: ActorKey, coarsest: i32) -> Sampler {
        let pose = self.world_pose(key);
        if self[key].label.text.is_some() {
            return Sampler::of_frame(self.frame(key), pose, [0.0; 4]);
        }
        let mut sampler = Sampler::of_picture(&self.picture(key, pose), coarsest);
        if !self[key].effects.distorts() {
            // Blending reaches a little beyond the opaque pixels.
            sampler.bounds = self
                .bounds_in(key, pose)
                .grown(2.0 * pose.scale())
                .intersection(sampler.bounds)
                .unwrap_or(sampler.bounds);
        }
        sampler
    }

    /// A box around an actor that costs no pixels to find.
    fn rough_bounds(&self, key: ActorKey) -> Rect {
        self.world_pose(key).frame_bounds(self.frame(key)).grown(1.0)
    }

    /// Scratch senses nothing beyond the stage.
    fn sensed_area(&self, key: ActorKey, bounds: Rect) -> Option<Rect> {
        bounds.intersection(if self.rules.fence {
            self.view()
        } else {
            Rect::around(self.world_pose(key).position, Vec2::ZERO).grown(REACH)
        })
    }

    /// Whether an opaque pixel of the actor is at a point on the screen.
    pub fn covers(&self, key: ActorKey, screen: Vec2) -> bool {
        let point = self.from_screen(self.stage(), screen);
        // As in Scratch, a shrunken sprite is tested as small as it is drawn, so thin parts can still be hit.
        self.rough_bounds(key).contains(point) && self.sampler_down_to(key, i32::MIN).is_opaque(point)
    }

    /// The front actor that shows at a point on the screen.
    pub fn pick(&self, screen: Vec2, wanted: impl Fn(&crate::Actor) -> bool) -> Option<ActorKey> {
        self.front_to_back().find(|&key| {
            self[key].is_shown() && self[key].effects.ghost < 100.0 && wanted(&self[key]) && self.covers(key, screen)
        })
    }

    pub fn touches_edge(&self, key: ActorKey) -> bool {
        let (view, bounds) = (self.view_for(key), self.edge_bounds(key));
        !(view.contains(bounds.min) && view.contains(bounds.max))
    }

    /// Whether a visible actor shares an opaque pixel with a visible member of a set. `work` counts the points tested.
    pub fn touches(&self, key: ActorKey, set: SetId, work: &mut u64) -> bool {
        let (rough, mut mine) = (self.rough_bounds(key), None);
        *work += self.count(set) as u64;
        let mut near = self.members(set).filter(|&other| {
            other != key && self[other].visible && self.dragged != Some(other) && self.rough_bounds(other).meets(rough)
        });
        self[key].visible
            && near.any(|other| {
                let (mine, theirs) = (mine.get_or_insert_with(|| self.sampler(key)), self.sampler(other));
                let area =
                    self.sensed_area(key, mine.bounds).and_then(|area| area.intersection(theirs.bounds.grown(1.0)));
                area.is_some_and(|area| any_point(area, work, |point| mine.is_opaque(point) && theirs.is_opaque(point)))
            })
    }

    /// Whether `wanted` shows beneath the actor, or beneath those of its pixels that have the colour `own`.
    pub fn touches_color(&mut self, key: ActorKey, wanted: [u8; 3], own: Option<[u8; 3]>, work: &mut u64) -> bool {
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
        let (far, near): (Vec<_>, Vec<_>) = others.partition(|key| self[*key].depth() == 0);
        let (above_pen, mut map): (Vec<_>, _) = (near.into_iter().map(|key| self.sampler(key)).collect(), Vec::new());
        if !self.map_hidden {
            self.map_items(area.grown(1.0), crate::camera::Lens { position: Vec2::ZERO, zoom: 1.0 }, &mut map);
        }
        let behind_map = far.into_iter().chain([self.stage()]).map(|key| self.sampler(key));
        let (below_pen, lens): (Vec<_>, _) =
            (map.iter().filter_map(Item::sampler).chain(behind_map).collect(), self.camera.lens());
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
