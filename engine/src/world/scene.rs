//! Making the scene: back to front, in screen coordinates, with nothing that is out of view.

use std::rc::Rc;

use crate::item::Item;
use crate::looks::Pose;
use crate::sampler::Picture;
use crate::scene::{BATCH, Moment, Painter, Scene, SceneBubble, Shown};
use crate::{ActorKey, Art, Costume, Rect, Vec2, World};

/// An actor that repeats is drawn no more often than this along each axis.
const MOST_REPEATS: f64 = 128.0;

/// The offsets of the copies of a box that cover the screen along the axes that repeat.
fn repeats(bounds: Rect, screen: Rect, axes: [bool; 2]) -> impl Iterator<Item = Vec2> {
    let [columns, rows] = [0, 1].map(|axis| {
        let side = bounds.size()[axis];
        let (first, count) = match axes[axis] && side > 0.0 {
            true => (((screen.min[axis] - bounds.min[axis]) / side).floor(), screen.size()[axis] / side + 2.0),
            false => (0.0, 1.0),
        };
        (0..count.min(MOST_REPEATS) as u32).map(move |index| (first + f64::from(index)) * side)
    });
    rows.flat_map(move |y| columns.clone().map(move |x| Vec2::new(x, y)))
}

impl World {
    #[inline]
    pub(crate) fn picture(&self, key: ActorKey, pose: Pose) -> Picture {
        Picture::of(self.look(key), self.costume(key), pose)
    }

    fn back_to_front(&self) -> Vec<Shown> {
        let mut shown = Vec::with_capacity(self.awake.len());
        shown.extend(self.awake.iter().filter_map(|&key| {
            self.get(key).filter(|actor| actor.is_shown())?;
            let look = self.look(key);
            let is_plain = look.repeats == [false; 2]
                && look.details.label.text.is_none()
                && look.details.bubble.is_none()
                && self.flash_color(key).is_none();
            Some(Shown { rank: self.rank(key), key, depth: self.depth(key), sorts_by_y: look.sorts_by_y, is_plain })
        }));
        shown.sort_by_key(|actor| (actor.depth, actor.rank));
        // The actors that are drawn in order of y change places among themselves.
        let places: Vec<usize> = (0..shown.len()).filter(|place| shown[*place].sorts_by_y).collect();
        let mut sorted: Vec<(Shown, f64)> =
            places.iter().map(|place| (shown[*place], self.position(shown[*place].key).y)).collect();
        sorted.sort_by(|(a, a_y), (b, b_y)| a.depth.cmp(&b.depth).then(b_y.total_cmp(a_y)));
        places.into_iter().zip(sorted).for_each(|(place, (actor, _))| shown[place] = actor);
        shown
    }

    /// The picture `share` of the way from the last tick to this one. From the back: the backdrop, actors with a
    /// parallax below 1, the map, the pen, other actors, particles, the map's front layers, pinned actors and the fade.
    pub fn scene(&self, share: f64) -> Scene<'_> {
        let (lens, screen) = (self.camera.lens_between(share), Rect::around(Vec2::ZERO, self.rules.stage));
        let mut scene = Scene {
            size: self.rules.stage,
            crisp: self.rules.fence,
            bubbles: Vec::new(),
            dialogue: self.dialogue.clone(),
            pen: &self.pen,
            chapter: self.level_starts,
            world: self,
            moment: Moment { lens, share, screen },
            shown: self.back_to_front(),
            items: vec![Item::Picture(self.picture(self.stage(), self.pose(self.stage())))],
            crowds: Vec::new(),
        };
        self.add_actors(0, &mut scene);
        if !self.map_hidden {
            self.layer_items(false, screen, lens, &mut scene.items);
            self.map_items(lens.view(self.rules.stage), lens, &mut scene.items);
        }
        scene.items.push(Item::Pen);
        self.add_actors(1, &mut scene);
        let time = self.now as f64 + share;
        self.particles.draw(false, time, lens, screen, &mut scene.items);
        if !self.map_hidden {
            self.layer_items(true, screen, lens, &mut scene.items);
        }
        self.add_actors(2, &mut scene);
        self.particles.draw(true, time, lens, screen, &mut scene.items);
        scene.items.extend((self.fade.darkness > 0.0).then_some(Item::Shade(self.fade.darkness as f32)));
        if let Some(bubble) = self.look(self.stage()).details.bubble.clone() {
            scene.bubbles.push(SceneBubble { bubble, head: Rect::around(Vec2::new(0.0, screen.min.y), Vec2::ZERO) });
        }
        scene
    }

    fn add_actors(&self, depth: u8, scene: &mut Scene<'_>) {
        let [mut next, end] = [depth, depth + 1].map(|depth| scene.shown.partition_point(|actor| actor.depth < depth));
        while next < end {
            let plain = scene.shown[next..end].iter().take_while(|actor| actor.is_plain).count();
            if plain > 0 {
                scene.crowds.push((scene.items.len(), next..next + plain));
                next += plain;
            } else {
                self.add_actor(scene.shown[next].key, scene);
                next += 1;
            }
        }
    }

    #[inline(always)]
    fn pose_on_screen(&self, key: ActorKey, Moment { lens, share, .. }: Moment) -> Pose {
        let place = &self.table.places[key];
        let position = match share < 1.0 && place.moved_in == self.now {
            true => place.previous.lerp(place.position, share),
            false => self.drawn_position(key),
        };
        self.project(lens, key, self.look(key).pose_at(position))
    }

    pub(crate) fn paint_plain_actors(&self, actors: &[Shown], moment: Moment, painter: &mut impl Painter) {
        let stage = self.picture(self.stage(), Pose::default());
        let mut pictures = [stage.borrowed(); BATCH];
        for batch in actors.chunks(BATCH) {
            let count = self.pictures_in_view(batch, moment, &mut pictures);
            painter.actors(&pictures[..count]);
        }
    }

    /// Fills in some from the start, and returns how many.
    fn pictures_in_view<'a>(
        &'a self,
        batch: &[Shown],
        moment: Moment,
        pictures: &mut [Picture<&'a Rc<Art>>; BATCH],
    ) -> usize {
        let mut count = 0;
        for &Shown { key, .. } in batch {
            let (Costume { art, frame, .. }, pose) = (self.costume(key), self.pose_on_screen(key, moment));
            if moment.screen.contains(pose.position) || pose.frame_bounds(*frame).meets(moment.screen) {
                pictures[count] = Picture { art, frame: *frame, pose, effects: self.look(key).effects };
                count += 1;
            }
        }
        count
    }

    fn add_actor(&self, key: ActorKey, scene: &mut Scene<'_>) {
        let (look, costume, screen) = (self.look(key), self.costume(key), scene.moment.screen);
        let pose = self.pose_on_screen(key, scene.moment);
        let bounds = pose.frame_bounds(look.frame_in(costume));
        let item = |pose: Pose| match self.flash_color(key) {
            Some(color) => Item::of(look, costume, pose).filled(color),
            None => Item::of(look, costume, pose),
        };
        if look.repeats != [false; 2] {
            let offsets = repeats(bounds, screen, look.repeats).filter(|offset| bounds.moved(*offset).meets(screen));
            scene.items.extend(offsets.map(|offset| item(pose.moved(offset))));
        } else if bounds.meets(screen) {
            scene.items.push(item(pose));
            if let Some(bubble) = look.details.bubble.clone() {
                scene.bubbles.push(SceneBubble { bubble, head: self.head(key, pose) });
            }
        }
    }

    /// The box around the top few pixels of an actor, which is where its bubble points.
    fn head(&self, key: ActorKey, pose: Pose) -> Rect {
        let whole = self.bounds_in(key, pose);
        let top =
            self.costume(key).outline().map(|point| pose.apply(point)).filter(|point| point.y > whole.max.y - 8.0);
        Rect::holding(top)
            .filter(|_| self.look(key).details.label.text.is_none())
            .unwrap_or(Rect { min: Vec2::new(whole.min.x, whole.max.y), ..whole })
    }
}
