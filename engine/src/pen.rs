//! The pen layer. It is a log of marks, which the renderer draws at the window's sharpness.
//! The CPU draws them too, but only when a script senses colour or the log grows long.

use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::art::Pixmap;
use crate::effects::{from_hsv, to_hsv};
use crate::{ActorKey, Item, Rect, Vec2, World};

/// Marks older than this many survive only as the CPU's pixels.
const KEPT: usize = 250_000;

/// An actor's pen. The colour's parts go from 0 to 100.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PenState {
    pub down: bool,
    pub size: f32,
    pub hue: f32,
    pub saturation: f32,
    pub brightness: f32,
    pub transparency: f32,
    /// Scratch 2's lightness, from 0 to 200.
    pub shade: f32,
}

impl Default for PenState {
    fn default() -> Self {
        Self {
            down: false,
            size: 1.0,
            hue: 66.66,
            saturation: 100.0,
            brightness: 100.0,
            transparency: 0.0,
            shade: 50.0,
        }
    }
}

impl PenState {
    pub fn set_color(&mut self, [r, g, b, alpha]: [u8; 4]) {
        [self.hue, self.saturation, self.brightness] =
            to_hsv([r, g, b].map(|channel| f32::from(channel) / 255.0)).map(|part| part * 100.0);
        (self.transparency, self.shade) = (100.0 - f32::from(alpha) / 2.55, self.brightness / 2.0);
    }

    /// Works the colour out from the hue and the shade, as Scratch 2 did.
    pub fn apply_shade(&mut self) {
        let shade = if self.shade > 100.0 { 200.0 - self.shade } else { self.shade };
        let mix = |pure: f32| {
            if shade < 50.0 { pure * (10.0 + shade) / 60.0 } else { pure + (1.0 - pure) * (shade - 50.0) / 60.0 }
        };
        [self.hue, self.saturation, self.brightness] =
            to_hsv(from_hsv([self.hue / 100.0, 1.0, 1.0]).map(mix)).map(|part| part * 100.0);
    }

    /// Premultiplied, from 0 to 1.
    fn color(&self) -> [f32; 4] {
        let alpha = 1.0 - self.transparency / 100.0;
        let rgb = from_hsv([self.hue, self.saturation, self.brightness].map(|part| part / 100.0));
        let [r, g, b] = rgb.map(|channel| (channel * 255.0 + 0.01).floor() / 255.0 * alpha);
        [r, g, b, alpha]
    }
}

/// In screen coordinates.
#[derive(Clone)]
pub enum Mark {
    /// It has round ends. The colour is premultiplied.
    Line {
        from: Vec2,
        to: Vec2,
        width: f32,
        color: [f32; 4],
    },
    Stamp(Box<Item>),
}

#[derive(Clone, Default)]
pub struct Pen {
    drawing: u64,
    /// How many marks since the last clear have left the log.
    dropped: usize,
    log: Vec<Mark>,
    /// The first `painted` marks since the last clear, at the stage's size.
    pixels: Option<Rc<Pixmap>>,
    painted: usize,
    strokes: u64,
}

impl Pen {
    /// Tells this drawing from every one before a wipe, and from those of other worlds.
    pub fn drawing(&self) -> u64 {
        self.drawing
    }

    /// How many marks have been made since the last clear.
    pub fn mark_count(&self) -> usize {
        self.dropped + self.log.len()
    }

    /// How many have ever been made.
    pub fn strokes(&self) -> u64 {
        self.strokes
    }

    /// How many it still holds as marks.
    pub fn logged(&self) -> usize {
        self.log.len()
    }

    /// The marks after the first `drawn`, unless some have left the log.
    pub fn marks_after(&self, drawn: usize) -> Option<&[Mark]> {
        self.log.get(drawn.checked_sub(self.dropped)?..)
    }

    /// Pixels to start from, and how many marks they hold, for one who has missed marks that left the log.
    pub fn flattened(&self) -> Option<(&Pixmap, usize)> {
        Some((self.pixels.as_deref()?, self.painted))
    }

    pub fn clear(&mut self) {
        self.log.clear();
        (self.drawing, self.dropped, self.pixels, self.painted) = (0, 0, None, 0);
    }

    fn add(&mut self, mark: Mark, stage: Vec2) {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        if self.mark_count() == 0 {
            self.drawing = NEXT.fetch_add(1, Ordering::Relaxed);
        }
        self.log.push(mark);
        self.strokes += 1;
        // One old mark is painted for each new one, so that no frame has to paint them all.
        if self.log.len() > KEPT {
            self.paint_up_to(self.mark_count() - KEPT, stage);
            if self.log.len() > KEPT + KEPT / 4 {
                self.dropped += self.log.drain(..KEPT / 4).len();
            }
        }
    }

    pub(crate) fn catch_up(&mut self, stage: Vec2) {
        self.paint_up_to(self.mark_count(), stage);
    }

    fn paint_up_to(&mut self, count: usize, stage: Vec2) {
        let fresh = &self.log[self.painted - self.dropped..count.max(self.painted) - self.dropped];
        if fresh.is_empty() {
            return;
        }
        self.pixels = self.pixels.take().or_else(|| Pixmap::new(stage.x as u32, stage.y as u32).map(Rc::new));
        let Some(pixels) = self.pixels.as_mut().map(Rc::make_mut) else { return };
        for mark in fresh {
            match mark {
                Mark::Line { from, to, width, color } => paint_line(pixels, *from, *to, f64::from(*width), *color),
                Mark::Stamp(item) => {
                    item.sampler().into_iter().for_each(|stamp| paint(pixels, stamp.bounds, |point| stamp.color(point)))
                }
            }
        }
        self.painted += fresh.len();
    }

    /// The colour at a point on the screen, as of the last `catch_up`.
    #[inline]
    pub(crate) fn color(&self, point: Vec2) -> [f32; 4] {
        let pixel = self.pixels.as_ref().and_then(|pixels| {
            let (width, height) = (f64::from(pixels.width()), f64::from(pixels.height()));
            let (x, y) = ((point.x / width + 0.5) * (width - 1.0), (0.5 - point.y / height) * (height - 1.0));
            pixels.pixel(x as u32, y as u32).filter(|_| x >= 0.0 && y >= 0.0 && x < width)
        });
        pixel.map_or([0.0; 4], |p| [p.red(), p.green(), p.blue(), p.alpha()].map(|channel| f32::from(channel) / 255.0))
    }
}

/// Blends the colour at each pixel's centre within an area of the screen.
fn paint(pixels: &mut Pixmap, area: Rect, color: impl Fn(Vec2) -> [f32; 4]) {
    let (width, height) = (pixels.width() as usize, pixels.height() as usize);
    let half = Vec2::new(width as f64, height as f64) * 0.5;
    for y in (half.y - area.max.y) as usize..((half.y - area.min.y).ceil() as usize).min(height) {
        for x in (half.x + area.min.x) as usize..((half.x + area.max.x).ceil() as usize).min(width) {
            let over = color(Vec2::new(x as f64 + 0.5 - half.x, half.y - y as f64 - 0.5));
            let pixel = &mut pixels.data_mut()[(y * width + x) * 4..][..4];
            if over[3] > 0.0 {
                let blend = |channel: usize| over[channel] * 255.0 + f32::from(pixel[channel]) * (1.0 - over[3]) + 0.5;
                let blended = [0, 1, 2, 3].map(|channel| blend(channel) as u8);
                pixel.copy_from_slice(&blended);
            }
        }
    }
}

fn paint_line(pixels: &mut Pixmap, from: Vec2, to: Vec2, width: f64, color: [f32; 4]) {
    let (step, reach, top) = (to - from, width / 2.0 + 0.5, f64::from(pixels.height()) / 2.0);
    let per_length = (step.x * step.x + step.y * step.y).max(1e-12).recip();
    let coverage = |point: Vec2| {
        let out = point - from;
        let along = ((out.x * step.x + out.y * step.y) * per_length).clamp(0.0, 1.0);
        (reach - (out - step * along).length()).clamp(0.0, 1.0) as f32
    };
    // Row by row, so that a long slanted line does not visit its whole box.
    for row in
        (top - from.y.max(to.y) - reach) as u32..((top - from.y.min(to.y) + reach).ceil() as u32).min(pixels.height())
    {
        let y = top - f64::from(row) - 0.5;
        let x_at = |y: f64, flat: f64| {
            from.x + step.x * if step.y == 0.0 { flat } else { ((y - from.y) / step.y).clamp(0.0, 1.0) }
        };
        let (a, b) = (x_at(y - reach, 0.0), x_at(y + reach, 1.0));
        let area = Rect { min: Vec2::new(a.min(b) - reach, y - 0.25), max: Vec2::new(a.max(b) + reach, y + 0.25) };
        paint(pixels, area, |point| {
            let coverage = coverage(point);
            color.map(|channel| channel * coverage)
        });
    }
}

impl World {
    /// Draws from `from` to the actor's position, if its pen is down.
    #[inline(always)]
    pub fn trail(&mut self, key: ActorKey, from: Vec2) {
        if self[key].pen.down {
            self.draw_line(key, from);
        }
    }

    fn draw_line(&mut self, key: ActorKey, from: Vec2) {
        let (actor, lens) = (&self[key], self.camera.lens());
        // A line of odd width is sharp only if it runs through the middle of pixels.
        let nudge = if actor.pen.size == 1.0 || actor.pen.size == 3.0 { Vec2::new(0.5, 0.5) } else { Vec2::ZERO };
        let screen = |point: Vec2| nudge + if actor.pinned { point } else { lens.to_screen(point) };
        let width = actor.pen.size * if actor.pinned { 1.0 } else { lens.zoom as f32 };
        let line = Mark::Line { from: screen(from), to: screen(actor.position), width, color: actor.pen.color() };
        self.pen.add(line, self.rules.stage);
    }

    pub fn stamp(&mut self, key: ActorKey) {
        self.need_scale(key, 1.0);
        let picture = self.picture(key, self.camera.lens().project(&self[key], self.pose(key)));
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
