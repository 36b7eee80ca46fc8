//! Blocks in the hand: where they would land, and the preview of that. Nothing changes until they are dropped.

use std::rc::Rc;

use egui::{Pos2, Rect, Vec2};
use pounce_blocks::{Block, BlockId, Place, Shape, Sprite};

use super::canvas::{Placed, whole};
use super::layout::Layout;

/// In canvas units. A preview holds on from further away, and a rival must be nearer by the bias.
const SNAP_RADIUS: f32 = 48.0;
const HOLD_RADIUS: f32 = 68.0;
const BIAS: f32 = 20.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Landing {
    /// A place in a script, and its position on the canvas.
    At(Place, Pos2),
    /// On top of the script that starts with this block and lies here.
    Above(BlockId, Vec2),
    /// Around that script.
    Around(BlockId, Vec2),
}

pub struct Drag {
    pub blocks: Vec<Block>,
    pub layout: Rc<Layout>,
    /// From the first block's corner to the pointer, in canvas units.
    pub grip: Vec2,
    /// The sprite without these blocks, and how that lies on the canvas.
    pub rest: Sprite,
    pub resting: Vec<Placed>,
    pub landing: Option<Landing>,
    /// The slot to ring, or else the sprite with a ghost block in the landing place.
    pub slot: Option<Rect>,
    pub preview: Option<Sprite>,
    pub ghost: BlockId,
    pub has_been_over_canvas: bool,
}

impl Drag {
    pub fn new(blocks: Vec<Block>, layout: Rc<Layout>, grip: Vec2, rest: Sprite, resting: Vec<Placed>) -> Self {
        Self {
            blocks,
            layout,
            grip,
            rest,
            resting,
            landing: None,
            slot: None,
            preview: None,
            ghost: BlockId::fresh(),
            has_been_over_canvas: false,
        }
    }

    /// The first block's empty mouth, if it has one.
    fn mouth(&self) -> Option<Vec2> {
        let first = self.blocks.first().filter(|first| first.bodies.first().is_some_and(Vec::is_empty))?;
        self.layout.snaps.iter().find(|snap| snap.place == Place::Inside(first.id, 0)).map(|snap| snap.at.to_vec2())
    }

    /// Every place that the blocks fit, with how far it is from where they are, and the slot if it is one.
    fn candidates(&self, corner: Pos2) -> Vec<(f32, Landing, Option<Rect>)> {
        let (first, last) = (self.blocks[0].shape(), self.blocks[self.blocks.len() - 1].shape());
        let reach = self.layout.bounds.translate(corner.to_vec2()).expand(HOLD_RADIUS + 8.0);
        let own = corner + Vec2::new(0.0, if first.is_value() { self.layout.height / 2.0 } else { 0.0 });
        let mut found = Vec::new();
        for (placed, script) in self
            .resting
            .iter()
            .filter(|placed| placed.bounds().intersects(reach))
            .filter_map(|placed| Some((placed, placed.script()?)))
        {
            for snap in &placed.layout.snaps {
                let fits = snap.slot.map_or(!first.is_value() && first != Shape::Hat, |(_, kind)| kind.accepts(first));
                let at = snap.at + placed.at;
                found.extend(fits.then(|| {
                    (
                        at.distance(own),
                        Landing::At(snap.place, at),
                        snap.slot.map(|(rect, _)| rect.translate(placed.at)),
                    )
                }));
            }
            let top = script.blocks[0].shape();
            if !first.is_value() && !top.is_value() && top != Shape::Hat {
                let bottom = corner + Vec2::new(0.0, self.layout.height);
                found.extend(
                    (!last.is_cap())
                        .then(|| (bottom.distance(placed.at.to_pos2()), Landing::Above(script.id(), placed.at), None)),
                );
                found.extend(self.mouth().map(|mouth| {
                    ((corner + mouth).distance(placed.at.to_pos2()), Landing::Around(script.id(), placed.at), None)
                }));
            }
        }
        found
    }

    /// Finds the landing for blocks whose corner is at this canvas point. `None` is off the canvas.
    pub fn aim(&mut self, corner: Option<Pos2>) {
        self.has_been_over_canvas |= corner.is_some();
        let radius = if self.landing.is_some() { HOLD_RADIUS } else { SNAP_RADIUS };
        let score = |(distance, landing, _): &(f32, Landing, Option<Rect>)| {
            distance - if Some(*landing) == self.landing { BIAS } else { 0.0 }
        };
        let near = corner
            .map(|corner| self.candidates(corner))
            .unwrap_or_default()
            .into_iter()
            .filter(|(distance, ..)| *distance <= radius);
        let best = near.min_by(|a, b| score(a).total_cmp(&score(b)));
        if best.map(|best| best.1) != self.landing {
            self.landing = best.map(|best| best.1);
            self.slot = best.and_then(|best| best.2);
            self.preview =
                if self.slot.is_some() { None } else { self.landing.map(|landing| self.with_ghost(landing)) };
        }
    }

    fn with_ghost(&self, landing: Landing) -> Sprite {
        let joining = if matches!(landing, Landing::Above(..)) { self.blocks.len() - 1 } else { 0 };
        let own = self
            .layout
            .hits
            .iter()
            .filter(|hit| hit.block == self.blocks[joining].id && hit.spot == super::layout::Spot::Body);
        let height = own.fold(Rect::NOTHING, |all, hit| all.union(hit.rect));
        let mut ghost = self.blocks[joining].clone();
        ghost.walk_mut(&mut |block| (block.id, block.comment) = (self.ghost, None));
        self.land(vec![ghost], landing, height.bottom() - height.top().max(0.0))
    }

    fn land(&self, blocks: Vec<Block>, landing: Landing, height: f32) -> Sprite {
        let mut sprite = self.rest.clone();
        match landing {
            Landing::At(place, at) => sprite.put(blocks, place, whole(at.to_vec2() + Vec2::new(0.0, height))),
            Landing::Above(top, at) => {
                sprite.move_script(top, whole(at - Vec2::new(0.0, height)));
                sprite.put(blocks, Place::Above(top), whole(at));
            }
            Landing::Around(top, at) => {
                sprite.move_script(top, whole(at - self.mouth().unwrap_or_default()));
                sprite.wrap(blocks, top);
            }
        }
        sprite
    }

    /// The sprite after dropping the blocks with their corner here.
    pub fn drop_at(&self, corner: Pos2) -> Sprite {
        self.land(
            self.blocks.clone(),
            self.landing.unwrap_or(Landing::At(Place::Canvas(whole(corner.to_vec2())), corner)),
            self.layout.height,
        )
    }
}
