//! Drawing actors' trails and stamps on the pen layer.

use crate::pen::Mark;
use crate::{ActorKey, Item, Vec2, World};

impl World {
    /// Draws from `from` to the actor's position, if its pen is down.
    #[inline(always)]
    pub fn trail(&mut self, key: ActorKey, from: Vec2) {
        if self[key].pen_is_down {
            self.draw_line(key, from);
        }
    }

    fn draw_line(&mut self, key: ActorKey, from: Vec2) {
        let (actor, pen, lens) = (&self[key], &self.look(key).details.pen, self.camera.lens());
        // A line of odd width is sharp only if it runs through the middle of pixels.
        let nudge = if pen.size == 1.0 || pen.size == 3.0 { Vec2::new(0.5, 0.5) } else { Vec2::ZERO };
        let screen = |point: Vec2| nudge + if actor.pinned { point } else { lens.to_screen(point) };
        let width = pen.size * if actor.pinned { 1.0 } else { lens.zoom as f32 };
        let line = Mark::Line { from: screen(from), to: screen(self.position(key)), width, color: pen.color() };
        self.pen.add(line, self.rules.stage);
    }

    pub fn stamp(&mut self, key: ActorKey) {
        self.need_scale(key, 1.0);
        let picture = self.picture(key, self.project(self.camera.lens(), key, self.pose(key)));
        self.pen.add(Mark::Stamp(Box::new(Item::Picture(picture))), self.rules.stage);
    }

    /// Stamps the tiles that are in view, and returns how many stamps that took.
    pub fn stamp_map(&mut self) -> usize {
        let mut items = Vec::new();
        self.map_items(self.view(), self.camera.lens(), &mut items);
        let count = items.len();
        items.into_iter().for_each(|item| self.pen.add(Mark::Stamp(Box::new(item)), self.rules.stage));
        count
    }
}
