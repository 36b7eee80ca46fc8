//! The engine's unseen parts as rectangles on the screen, for teaching.

use crate::grid::SMALLEST_CELL;
use crate::{Item, Rect, Vec2, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Hitboxes,
    Grid,
    DeadZone,
    CullingMargin,
    TileRows,
}

/// No overlay has more rectangles than this.
const MOST: usize = 5000;

impl World {
    /// Each rectangle comes with a count: for a cell of the grid, the boxes that meet it, and for a hitbox, 1 if its
    /// actor is awake. Looking changes nothing.
    pub fn overlay(&self, overlay: Overlay) -> Vec<(Rect, usize)> {
        let (lens, area) = (self.camera.lens(), self.lively_area());
        let on_screen = |(rect, count): (Rect, usize)| {
            (Rect { min: lens.to_screen(rect.min), max: lens.to_screen(rect.max) }, count)
        };
        let actors = self.front_to_back().filter(|key| {
            *key != self.stage()
                && self[*key].is_present()
                && self[*key].visible
                && !self[*key].pinned
                && self.look(*key).details.parallax == 1.0
        });
        let boxes = actors.map(|key| (self.likely_hitbox(key), usize::from(!self[key].asleep)));
        let boxes = boxes.filter(|(rect, _)| rect.meets(area.grown(self.rules.stage.x))).take(MOST);
        match overlay {
            Overlay::Hitboxes => boxes.map(on_screen).collect(),
            Overlay::DeadZone => {
                vec![on_screen((Rect::around(lens.position, Vec2::ZERO).grown(self.camera.dead_zone), 0))]
            }
            Overlay::CullingMargin => vec![on_screen((area, 0))],
            Overlay::Grid => {
                let side = SMALLEST_CELL * if lens.zoom < 0.5 { 16.0 } else { 1.0 };
                let (boxes, view): (Vec<_>, _) = (boxes.take(1000).collect(), self.view());
                let span = |axis: usize| (view.min[axis] / side).floor() as i64..(view.max[axis] / side).ceil() as i64;
                let cells = span(1).flat_map(|y| span(0).map(move |x| Vec2::new(x as f64, y as f64) * side));
                let cells = cells.take(MOST).map(|min| Rect { min, max: min + Vec2::new(side, side) });
                cells
                    .map(|cell| on_screen((cell, boxes.iter().filter(|(rect, _)| rect.overlaps(cell)).count())))
                    .collect()
            }
            Overlay::TileRows => {
                let mut items = Vec::new();
                self.map_items(self.view(), lens, &mut items);
                let rect = |item: Item| match item {
                    Item::Rect(rect, _) => Some((rect, 0)),
                    Item::Picture(picture) => Some((picture.pose.frame_bounds(picture.frame), 0)),
                    _ => None,
                };
                items.into_iter().filter_map(rect).take(MOST).collect()
            }
        }
    }
}
