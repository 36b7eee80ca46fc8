//! The level's tiles as things to draw.

use crate::autotile::joins_ground;
use crate::camera::Lens;
use crate::figures::Figure;
use crate::{Effects, Item, Layer, Level, Picture, Pose, Rect, Solidity, Tile, Vec2, World};

/// The share of its cell that a one-way tile with no costume fills, from the top.
const PLANK: f64 = 0.3;

impl World {
    /// The main tiles in an area.
    pub(crate) fn map_items(&self, area: Rect, lens: Lens, items: &mut Vec<Item>) {
        if let Some(level) = &self.level {
            level.draw(area, lens, items);
        }
    }

    /// What the layers behind, or those in front, show in an area of the world.
    pub(crate) fn sensed_layers(&self, is_front: bool, area: Rect, items: &mut Vec<Item>) {
        for layer in self.layers_of_map(is_front) {
            let position = self.camera.position() * (layer.parallax - 1.0);
            layer.map.draw(area.grown(1.0).moved(position), Lens { position, zoom: 1.0 }, items);
        }
    }

    fn layers_of_map(&self, is_front: bool) -> impl Iterator<Item = &Layer> {
        self.level.iter().flat_map(Level::layers).filter(move |layer| layer.is_front == is_front)
    }

    /// The same for a part of the screen.
    pub(crate) fn layer_items(&self, is_front: bool, screen: Rect, lens: Lens, items: &mut Vec<Item>) {
        for layer in self.layers_of_map(is_front) {
            let lens = Lens { position: lens.position * layer.parallax, ..lens };
            let [min, max] = [screen.min, screen.max].map(|corner| corner * lens.zoom.recip() + lens.position);
            layer.map.draw(Rect { min, max }, lens, items);
        }
    }
}

impl Level {
    /// Neighbours of one colour in a row become one rectangle.
    fn draw(&self, area: Rect, lens: Lens, items: &mut Vec<Item>) {
        for row in self.span(1, area.min.y, area.max.y) {
            let mut columns = self.span(0, area.min.x, area.max.x).peekable();
            while let Some(column) = columns.next() {
                let number = self.number_at(column, row);
                let Some(tile) = self.tile(number) else { continue };
                let mut cell = self.cell(column, row);
                if let Some(picture) = self.picture(tile, [column as i32, row as i32], cell, lens) {
                    items.push(Item::Picture(picture));
                } else if let Some(color) = tile.color {
                    while let Some(next) = columns.next_if(|next| self.number_at(*next, row) == number) {
                        cell.max.x = self.cell(next, row).max.x;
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

    /// `None` for a tile that is a plain rectangle.
    fn picture(&self, tile: &Tile, [column, row]: [i32; 2], cell: Rect, lens: Lens) -> Option<Picture> {
        let is_joined = |[right, up]: [i32; 2]| {
            let other = [column + right, row + up];
            let joins = |other: &Tile| joins_ground(other.solidity, other.name == tile.name, [right, up]);
            // The ground goes on past the level's edge.
            let inside = [0, 1].map(|axis| other[axis].clamp(0, self.size()[axis] as i32 - 1));
            self.tile_in(inside).is_some_and(joins)
        };
        let (art, fill, flip) = match (&tile.sheet, &tile.costume, tile.solidity) {
            (Some(sheet), ..) => (sheet.tile(is_joined), None, 1.0),
            (_, Some(costume), _) => (costume.art.clone(), None, 1.0),
            (.., Solidity::SlopeUp) => (Figure::Wedge.art(), tile.color, 1.0),
            (.., Solidity::SlopeDown) => (Figure::Wedge.art(), tile.color, -1.0),
            _ => return None,
        };
        let (right, up) = (Vec2::new(lens.zoom * flip, 0.0), Vec2::new(0.0, lens.zoom));
        let pose = Pose { position: lens.to_screen(cell.center()), right, up };
        Some(Picture {
            art,
            frame: Rect::around(Vec2::ZERO, cell.size()),
            pose,
            effects: Effects { fill, ..Effects::default() },
        })
    }
}
