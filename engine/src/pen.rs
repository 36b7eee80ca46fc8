//! The pen layer. It is a log of marks, which the renderer draws at the window's sharpness.
//! The CPU draws them too, but only when a script senses colour or the log grows long.

use std::rc::Rc;
use std::sync::atomic::{AtomicU64, Ordering};

use crate::art::Pixmap;
use crate::{Item, Rect, Vec2};

/// Marks older than this many survive only as the CPU's pixels.
const KEPT: usize = 250_000;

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
        self.drawing = 0;
        self.dropped = 0;
        self.pixels = None;
        self.painted = 0;
    }

    pub(crate) fn add(&mut self, mark: Mark, stage: Vec2) {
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
