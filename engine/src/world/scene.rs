//! Making the scene: back to front, in screen coordinates, with nothing that is out of view.

use crate::item::Item;
use crate::looks::Pose;
use crate::sampler::Picture;
use crate::scene::{Scene, SceneBubble};
use crate::{Actor, ActorKey, Costume, Rect, Vec2, World};

/// An actor that repeats is drawn no more often than this along each axis.
const MOST_REPEATS: f64 = 128.0;

/// An actor that is drawn, after its depth and its rank.
type Shown<'a> = ((u8, u64), ActorKey, &'a Actor, &'a Costume);

/// The actors that are drawn in order of y change places among themselves.
fn sort_by_y(shown: &mut [Shown<'_>]) {
    let places: Vec<usize> = (0..shown.len()).filter(|place| shown[*place].2.sorts_by_y).collect();
    let mut sorted: Vec<Shown<'_>> = places.iter().map(|place| shown[*place]).collect();
    sorted.sort_by(|a, b| a.0.0.cmp(&b.0.0).then(b.2.position.y.total_cmp(&a.2.position.y)));
    places.into_iter().zip(sorted).for_each(|(place, actor)| shown[place] = actor);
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

    /// The picture `share` of the way from the last tick to this one. From the back: the backdrop, actors with a
    /// parallax below 1, the map, the pen, other actors, particles, the map's front layers, pinned actors and the fade.
    pub fn scene(&self, share: f64) -> Scene<'_> {
        let (lens, screen) = (self.camera.lens_between(share), Rect::around(Vec2::ZERO, self.rules.stage));
        // A short loop comes first, so that the processor fetches many actors from memory at once.
        let mut shown = Vec::with_capacity(self.awake.len());
        shown.extend(self.awake.iter().filter_map(|(_, key)| {
            let actor = self.get(*key).filter(|actor| actor.is_shown())?;
            Some(((actor.depth(), actor.rank), *key, actor, &self.kinds[actor.kind].costumes[actor.costume]))
        }));
        shown.sort_by_key(|(place, ..)| *place);
        sort_by_y(&mut shown);
        let (behind, rest) = shown.split_at(shown.partition_point(|((depth, _), ..)| *depth == 0));
        let (in_front, pinned) = rest.split_at(rest.partition_point(|((depth, _), ..)| *depth == 1));
        let (mut items, mut bubbles) = (Vec::with_capacity(shown.len() + 2), Vec::new());
        items.push(Item::Picture(self.picture(self.stage(), self.pose(self.stage()))));
        let mut add = |actors: &[Shown<'_>], items: &mut Vec<Item>| {
            for (_, key, actor, costume) in actors {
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
                    if let Some(bubble) = actor.bubble.clone() {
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
            .filter(|_| self[key].label.text.is_none())
            .unwrap_or(Rect { min: Vec2::new(whole.min.x, whole.max.y), ..whole })
    }
}
