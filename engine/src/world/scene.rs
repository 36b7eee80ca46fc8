//! Making the scene: back to front, in screen coordinates, with nothing that is out of view.

use crate::camera::Lens;
use crate::item::Item;
use crate::looks::Pose;
use crate::sampler::Picture;
use crate::scene::{Scene, SceneBubble};
use crate::{Actor, ActorKey, Costume, Effects, Rect, Solidity, Vec2, World};

/// The share of its cell that a one-way tile with no costume fills, from the top.
const PLANK: f64 = 0.3;

impl World {
    pub(crate) fn picture(&self, key: ActorKey, pose: Pose) -> Picture {
        Picture::of(&self[key], self.costume(key), pose)
    }

    /// The picture `share` of the way from the last tick to this one. From the back: the backdrop, actors with a
    /// parallax below 1, the map, the pen, other actors, and pinned actors.
    pub fn scene(&self, share: f64) -> Scene<'_> {
        let (lens, screen) = (self.camera.lens_between(share), Rect::around(Vec2::ZERO, self.rules.stage));
        // A short loop comes first, so that the processor fetches many actors from memory at once.
        let mut shown = Vec::with_capacity(self.awake.len());
        shown.extend(self.awake.iter().filter_map(|(_, key)| {
            let actor = self.get(*key).filter(|actor| actor.is_shown())?;
            Some(((actor.depth(), actor.rank), *key, actor, &self.kinds[actor.kind].costumes[actor.costume]))
        }));
        shown.sort_by_key(|(place, ..)| *place);
        let (behind, in_front) = shown.split_at(shown.partition_point(|((depth, _), ..)| *depth == 0));
        let (mut items, mut bubbles) = (Vec::with_capacity(shown.len() + 2), Vec::new());
        items.push(Item::Picture(self.picture(self.stage(), self.pose(self.stage()))));
        let mut add = |actors: &[(_, ActorKey, &Actor, &Costume)], items: &mut Vec<Item>| {
            for (_, key, actor, costume) in actors {
                let position = match share < 1.0 && actor.moved_in == self.now {
                    true => actor.previous.lerp(actor.position, share),
                    false => self.drawn_position(actor),
                };
                let pose = lens.project(actor, actor.pose_at(position));
                if pose.frame_bounds(actor.frame_in(costume)).meets(screen) {
                    items.push(Item::of(actor, costume, pose));
                    if let Some(bubble) = actor.bubble.clone() {
                        bubbles.push(SceneBubble { bubble, head: self.head(*key, pose) });
                    }
                }
            }
        };
        add(behind, &mut items);
        if !self.map_hidden {
            self.map_items(lens.view(self.rules.stage), lens, &mut items);
        }
        items.push(Item::Pen);
        add(in_front, &mut items);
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

    /// The tiles in an area. Neighbours of one colour in a row become one rectangle.
    pub(crate) fn map_items(&self, area: Rect, lens: Lens, items: &mut Vec<Item>) {
        let Some(level) = &self.level else { return };
        for row in level.span(1, area.min.y, area.max.y) {
            let mut columns = level.span(0, area.min.x, area.max.x).peekable();
            while let Some(column) = columns.next() {
                let number = level.number_at(column, row);
                let Some(tile) = level.tile(number) else { continue };
                let mut cell = level.cell(column, row);
                if let Some(costume) = &tile.costume {
                    let pose = Pose {
                        position: lens.to_screen(cell.center()),
                        right: Vec2::new(lens.zoom, 0.0),
                        up: Vec2::new(0.0, lens.zoom),
                    };
                    items.push(Item::Picture(Picture {
                        art: costume.art.clone(),
                        frame: Rect::around(Vec2::ZERO, cell.size()),
                        pose,
                        effects: Effects::default(),
                    }));
                } else if let Some(color) = tile.color {
                    while let Some(next) = columns.next_if(|next| level.number_at(*next, row) == number) {
                        cell.max.x = level.cell(next, row).max.x;
                    }
                    if tile.solidity == Solidity::OneWay {
                        cell.min.y = cell.max.y - cell.size().y * PLANK;
                    }
                    items
                        .push(Item::Rect(Rect { min: lens.to_screen(cell.min), max: lens.to_screen(cell.max) }, color));
                }
            }
        }
    }
}
