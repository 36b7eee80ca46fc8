//! What the tools leave on a sheet. Places are in its own pixels.

use egui::{Pos2, Rect, Vec2};
use pounce_engine::{Art, Pixmap};
use resvg::tiny_skia::{self as skia, BlendMode, FillRule, LineCap, PathBuilder, Transform};

use super::sheet::{bounds, stamp};

/// How far a pixel's channels may be from the first one's, and still be filled.
const TOLERANCE: u8 = 40;

#[derive(Clone, Copy)]
pub struct Ink {
    /// `None` erases.
    pub color: Option<[u8; 3]>,
    pub width: f32,
    /// Whole pixels, with no smoothing.
    pub is_hard: bool,
}

fn rect(rect: Rect) -> Option<skia::Rect> {
    skia::Rect::from_ltrb(rect.left(), rect.top(), rect.right(), rect.bottom())
}

impl Ink {
    pub const ERASER: Self = Self { color: None, width: 1.0, is_hard: true };

    fn paint(self) -> skia::Paint<'static> {
        let ([r, g, b], blend_mode) =
            self.color.map_or(([0; 3], BlendMode::DestinationOut), |color| (color, BlendMode::SourceOver));
        let mut paint = skia::Paint { anti_alias: !self.is_hard, blend_mode, ..Default::default() };
        paint.set_color_rgba8(r, g, b, 255);
        paint
    }

    fn fill_path(self, pixels: &mut Pixmap, path: PathBuilder) {
        path.finish()
            .into_iter()
            .for_each(|path| pixels.fill_path(&path, &self.paint(), FillRule::EvenOdd, Transform::identity(), None));
    }

    pub fn line(self, pixels: &mut Pixmap, from: Pos2, to: Pos2) {
        if self.is_hard {
            let (from, to) = (from.floor(), to.floor());
            let steps = (to - from).abs().max_elem().min(10_000.0) as u32;
            for point in (0..=steps).map(|step| from.lerp(to, step as f32 / steps.max(1) as f32).round()) {
                self.shape(
                    pixels,
                    Rect::from_min_size(point - Vec2::splat((self.width / 2.0).ceil() - 1.0), Vec2::splat(self.width)),
                    false,
                    true,
                );
            }
            return;
        }
        let (mut path, stroke) =
            (PathBuilder::new(), skia::Stroke { width: self.width, line_cap: LineCap::Round, ..Default::default() });
        path.move_to(from.x, from.y);
        path.line_to(to.x + 0.01, to.y);
        path.finish()
            .into_iter()
            .for_each(|path| pixels.stroke_path(&path, &self.paint(), &stroke, Transform::identity(), None));
    }

    /// A rectangle or an ellipse. An outline lies inside its box.
    pub fn shape(self, pixels: &mut Pixmap, within: Rect, is_round: bool, is_filled: bool) {
        let mut path = PathBuilder::new();
        for edge in [within].into_iter().chain((!is_filled).then(|| within.shrink(self.width))).filter_map(rect) {
            if is_round { path.push_oval(edge) } else { path.push_rect(edge) }
        }
        self.fill_path(pixels, path);
    }

    /// Fills all that is joined to a point and looks like it.
    pub fn flood(self, pixels: &mut Pixmap, at: Pos2) {
        let (width, [r, g, b]) = (pixels.width() as usize, self.color.unwrap_or_default());
        if !bounds(pixels).contains(at) {
            return;
        }
        let (data, start) = (pixels.data_mut().as_chunks_mut::<4>().0, at.y as usize * width + at.x as usize);
        let Some(&old) = data.get(start) else { return };
        let (mut seen, mut waiting, ink) = (vec![false; data.len()], vec![start], [r, g, b, 255]);
        while let Some(index) = waiting.pop() {
            let Some(pixel) = data.get_mut(index) else { continue };
            if seen[index] {
                continue;
            }
            seen[index] = true;
            if pixel.iter().zip(old).all(|(a, b)| a.abs_diff(b) <= if self.is_hard { 0 } else { TOLERANCE }) {
                *pixel = ink;
                let sideways =
                    [(index % width > 0).then(|| index - 1), (index % width + 1 < width).then_some(index + 1)];
                waiting.extend(sideways.into_iter().flatten().chain([index.wrapping_sub(width), index + width]));
            } else if old[3] == 0 {
                // Painting behind an outline's soft edge leaves no pale seam.
                let clear = u32::from(255 - pixel[3]);
                pixel.iter_mut().zip(ink).for_each(|(channel, ink)| *channel += (u32::from(ink) * clear / 255) as u8);
            }
        }
    }

    /// Writes a line of text whose left end is centred on a point.
    pub fn write(self, pixels: &mut Pixmap, at: Pos2, text: &str, size: f32) {
        let ([r, g, b], whole) = (self.color.unwrap_or_default(), bounds(pixels));
        let svg = format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}"><text x="{}" y="{}" font-size="{size}" font-weight="bold" fill="rgb({r},{g},{b})" text-rendering="{}" xml:space="preserve">{}</text></svg>"#,
            whole.width(),
            whole.height(),
            at.x,
            at.y + size * 0.38,
            if self.is_hard { "optimizeSpeed" } else { "auto" },
            pounce_ui::escaped(text),
        );
        let words = Art::new(&svg.as_bytes().into()).render(pixels.width(), pixels.height());
        stamp(pixels, &words, whole);
    }
}
