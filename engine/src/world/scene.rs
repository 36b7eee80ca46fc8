//! Making the scene: back to front, in screen coordinates, with nothing that is out of view.

use crate::item::Item;
use crate::looks::Pose;
use crate::prefetch::{AHEAD, prefetch};
use crate::sampler::Picture;
use crate::scene::{Scene, SceneBubble};
use crate::{ActorKey, Rect, Vec2, World};

/// An actor that repeats is drawn no more often than this along each axis.
const MOST_REPEATS: f64 = 128.0;

/// An actor that is drawn.
#[derive(Clone, Copy)]
struct Shown {
    rank: u64,
    key: ActorKey,
    depth: u8,
    sorts_by_y: bool,
}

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
    pub(crate) fn picture(&self, key: ActorKey, pose: Pose) -> Picture {
        Picture::of(&self[key], self.costume(key), pose)
    }

    fn back_to_front(&self) -> Vec<Shown> {
        // This loop is short, so that the processor fetches many actors from memory at once.
        let mut shown = Vec::with_capacity(self.awake.len());
        shown.extend(self.awake.iter().filter_map(|&(_, key)| {
            let actor = self.get(key).filter(|actor| actor.is_shown())?;
            Some(Shown { rank: actor.rank, key, depth: actor.depth(), sorts_by_y: actor.sorts_by_y })
        }));
        shown.sort_by_key(|actor| (actor.depth, actor.rank));
        // The actors that are drawn in order of y change places among themselves.
        let places: Vec<usize> = (0..shown.len()).filter(|place| shown[*place].sorts_by_y).collect();
        let mut sorted: Vec<(Shown, f64)> =
            places.iter().map(|place| (shown[*place], self[shown[*place].key].position.y)).collect();
        sorted.sort_by(|(a, a_y), (b, b_y)| a.depth.cmp(&b.depth).then(b_y.total_cmp(a_y)));
        places.into_iter().zip(sorted).for_each(|(place, (actor, _))| shown[place] = actor);
        shown
    }

    /// The picture `share` of the way from the last tick to this one. From the back: the backdrop, actors with a
    /// parallax below 1, the map, the pen, other actors, particles, the map's front layers, pinned actors and the fade.
    pub fn scene(&self, share: f64) -> Scene<'_> {
        let (lens, screen) = (self.camera.lens_between(share), Rect::around(Vec2::ZERO, self.rules.stage));
        let shown = self.back_to_front();
        let (behind, rest) = shown.split_at(shown.partition_point(|actor| actor.depth == 0));
        let (in_front, pinned) = rest.split_at(rest.partition_point(|actor| actor.depth == 1));
        let (mut items, mut bubbles) = (Vec::with_capacity(shown.len() + 2), Vec::new());
        items.push(Item::Picture(self.picture(self.stage(), self.pose(self.stage()))));
        let mut add = |actors: &[Shown], items: &mut Vec<Item>| {
            for (index, Shown { key, .. }) in actors.iter().enumerate() {
                if let Some([near, .., far]) = actors.get(index + AHEAD..=index + 2 * AHEAD) {
                    self.expect(far.key);
                    prefetch(&*self[near.key].looks);
                }
                let (actor, costume) = (&self[*key], self.costume(*key));
                let position = match share < 1.0 && actor.moved_in == self.now {
                    true => actor.previous.lerp(actor.position, share),
                    false => self.drawn_position(actor),
                };
                let pose = lens.project(actor, actor.pose_at(position));
                let bounds = pose.frame_bounds(actor.frame_in(costume));
                let item = |pose: Pose| match self.flash_color(*key, actor) {
                    Some(color) => Item::of(actor, costume, pose).filled(color),
                    None => Item::of(actor, costume, pose),
                };
                if actor.repeats != [false; 2] {
                    let offsets =
                        repeats(bounds, screen, actor.repeats).filter(|offset| bounds.moved(*offset).meets(screen));
                    items.extend(offsets.map(|offset| item(pose.moved(offset))));
                } else if bounds.meets(screen) {
                    items.push(item(pose));
                    if let Some(bubble) = actor.looks.bubble.clone() {
                        bubbles.push(SceneBubble { bubble, head: self.head(*key, pose) });
                    }
                }
            }
        };
        add(behind, &mut items);
        if !self.map_hidden {
            self.layer_items(false, screen, lens, &mut items);
            self.map_items(lens.view(self.rules.stage), lens, &mut items);
        }
        items.push(Item::Pen);
        add(in_front, &mut items);
        let time = self.now as f64 + share;
        self.particles.draw(false, time, lens, screen, &mut items);
        if !self.map_hidden {
            self.layer_items(true, screen, lens, &mut items);
        }
        add(pinned, &mut items);
        self.particles.draw(true, time, lens, screen, &mut items);
        items.extend((self.fade.darkness > 0.0).then_some(Item::Shade(self.fade.darkness as f32)));
        let from_stage = self[self.stage()]
            .looks
            .bubble
            .clone()
            .map(|bubble| SceneBubble { bubble, head: Rect::around(Vec2::new(0.0, screen.min.y), Vec2::ZERO) });
        bubbles.extend(from_stage);
        Scene {
            size: self.rules.stage,
            crisp: self.rules.fence,
            items,
            bubbles,
            dialogue: self.dialogue.clone(),
            pen: &self.pen,
            chapter: self.level_starts,
        }
    }

    /// The box around the top few pixels of an actor, which is where its bubble points.
    fn head(&self, key: ActorKey, pose: Pose) -> Rect {
        let whole = self.bounds_in(key, pose);
        let top =
            self.costume(key).outline().map(|point| pose.apply(point)).filter(|point| point.y > whole.max.y - 8.0);
        Rect::holding(top)
            .filter(|_| self[key].looks.label.text.is_none())
            .unwrap_or(Rect { min: Vec2::new(whole.min.x, whole.max.y), ..whole })
    }
}
