//! Pictures: SVG and bitmaps, their pixels at any scale, and their outlines.

use std::cell::{OnceCell, RefCell};
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use resvg::tiny_skia::Pixmap;
use resvg::tiny_skia::Transform;

use crate::MediaProblem;
use crate::autotile::Quarters;
use crate::bitmap::{self, MAX_BITMAP};
use crate::geometry::{Rect, Vec2};
use crate::svg::Drawing;

/// The longest side of the pixels that sensing reads.
const MAX_MASK: f64 = 2048.0;
const PLACEHOLDER: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 64 64"><rect width="64" height="64" rx="10" fill="#c9ccd6"/><path d="M22 25a10 10 0 1 1 15 9q-5 3-5 7M32 50v1" fill="none" stroke="#fff" stroke-width="7" stroke-linecap="round"/></svg>"##;

enum Source {
    Vector(Box<Drawing>),
    Bitmap(Arc<[u8]>),
    /// One tile, put together from a sheet that has this many tiles across and down.
    Quarters(Rc<Art>, [u32; 2], Quarters),
}

pub struct Art {
    id: u64,
    source: Source,
    size: Vec2,
    /// Where an SVG's view box starts. Scratch measures the rotation centre from the drawing's own origin.
    origin: Vec2,
    problem: Option<MediaProblem>,
    /// Pixels at powers of two of the picture's size.
    masks: RefCell<Vec<(i32, Rc<Pixmap>)>>,
    outline: OnceCell<Vec<Vec2>>,
}

impl Art {
    /// Reads an SVG or a bitmap by its contents. Anything else becomes a placeholder with a [`problem`](Self::problem).
    /// A bitmap's pixels are not looked at until it is drawn.
    pub fn new(bytes: &Arc<[u8]>) -> Self {
        Self::read(bytes, false).unwrap_or_else(Self::placeholder)
    }

    /// The same, but an SVG with no view box is as big as its drawing, whatever size it claims, as in Scratch.
    pub fn fitted(bytes: &Arc<[u8]>) -> Self {
        Self::read(bytes, true).unwrap_or_else(Self::placeholder)
    }

    /// Itself, or a placeholder if it is a bitmap whose pixels are damaged.
    pub fn checked(self) -> Self {
        match &self.source {
            Source::Bitmap(bytes) => bitmap::decode(bytes).map_or_else(Self::placeholder, |_| self),
            Source::Vector(_) | Source::Quarters(..) => self,
        }
    }

    fn read(bytes: &Arc<[u8]>, fits: bool) -> Result<Self, MediaProblem> {
        let (source, size, origin) = if image::guess_format(bytes).is_ok() {
            (Source::Bitmap(bytes.clone()), bitmap::size(bytes)?, Vec2::ZERO)
        } else {
            let drawing = Drawing::read(bytes, fits)?;
            let (size, origin) = (drawing.size, drawing.origin);
            (Source::Vector(Box::new(drawing)), size, origin)
        };
        Ok(Self::of(source, size, origin))
    }

    pub(crate) fn of_quarters(sheet: Rc<Self>, tiles: [u32; 2], quarters: Quarters) -> Self {
        let size = Vec2::new(sheet.size.x / f64::from(tiles[0]), sheet.size.y / f64::from(tiles[1]));
        Self::of(Source::Quarters(sheet, tiles, quarters), size, Vec2::ZERO)
    }

    fn of(source: Source, size: Vec2, origin: Vec2) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        Self { id, source, size, origin, problem: None, masks: RefCell::default(), outline: OnceCell::new() }
    }

    fn placeholder(problem: MediaProblem) -> Self {
        let placeholder = Self::read(&PLACEHOLDER.as_bytes().into(), false).expect("the placeholder is valid SVG");
        Self { problem: Some(problem), ..placeholder }
    }

    /// Tells this picture from every other, for caches.
    #[inline]
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its size in its own pixels.
    #[inline]
    pub fn size(&self) -> Vec2 {
        self.size
    }

    #[inline]
    pub fn is_vector(&self) -> bool {
        match &self.source {
            Source::Vector(_) => true,
            Source::Bitmap(_) => false,
            Source::Quarters(sheet, ..) => sheet.is_vector(),
        }
    }

    /// Why a placeholder stands in for the file.
    pub fn problem(&self) -> Option<MediaProblem> {
        self.problem.clone()
    }

    /// Why its words may be wrong, though its shapes are drawn.
    pub fn text_problem(&self) -> Option<MediaProblem> {
        match &self.source {
            Source::Vector(drawing) if drawing.is_garbled => Some(MediaProblem::SvgNotUtf8),
            _ => None,
        }
    }

    /// Where an SVG's view box starts.
    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    /// The whole picture at this many pixels, with premultiplied alpha.
    pub fn render(&self, width: u32, height: u32) -> Pixmap {
        self.render_part(
            width,
            height,
            Vec2::new(width.into(), height.into()).map(|side| side.clamp(1.0, MAX_BITMAP.into())),
        )
    }

    /// The same, but an enlarged bitmap keeps its square pixels.
    pub fn render_sharply(&self, width: u32, height: u32) -> Pixmap {
        let is_enlarged = !self.is_vector() && f64::from(width) > self.size.x;
        let Some(mut large) = Pixmap::new(width.min(MAX_BITMAP), height.min(MAX_BITMAP)).filter(|_| is_enlarged) else {
            return self.render(width, height);
        };
        let scale = Transform::from_scale(width as f32 / self.size.x as f32, height as f32 / self.size.y as f32);
        large.draw_pixmap(0, 0, self.render_cropped(1.0).as_ref(), &Default::default(), scale, None);
        large
    }

    /// The picture at a scale, less any part of a pixel at the right and the bottom, as Scratch draws it.
    pub fn render_cropped(&self, scale: f64) -> Pixmap {
        let size = self.size * scale;
        self.render_part(size.x as u32, size.y as u32, size)
    }

    /// The top left of the picture, when the whole of an SVG would take `whole` pixels.
    fn render_part(&self, width: u32, height: u32, whole: Vec2) -> Pixmap {
        let (width, height) = (width.clamp(1, MAX_BITMAP), height.clamp(1, MAX_BITMAP));
        match &self.source {
            Source::Vector(drawing) => drawing.render(width, height, whole),
            Source::Bitmap(bytes) => bitmap::render(bytes, width, height)
                .unwrap_or_else(|problem| Self::placeholder(problem).render(width, height)),
            Source::Quarters(sheet, tiles, quarters) => sheet.cut(*tiles, *quarters, [width, height]),
        }
    }

    fn cut(&self, tiles: [u32; 2], quarters: Quarters, size: [u32; 2]) -> Pixmap {
        let [width, height] = [0, 1].map(|axis| size[axis].min(MAX_BITMAP / tiles[axis]));
        let sheet = self.render(width * tiles[0], height * tiles[1]);
        let mut tile = Pixmap::new(width, height).expect("neither side is 0");
        for (index, pixel) in (0..).zip(tile.pixels_mut()) {
            let (x, y) = (index % width, index / width);
            let [column, row] = quarters[usize::from(2 * x >= width) + 2 * usize::from(2 * y >= height)];
            *pixel = sheet.pixel(column / 2 * width + x, row / 2 * height + y).unwrap_or(*pixel);
        }
        tile
    }

    /// The power of two of its size at which it is sensed when drawn at `scale`. A bitmap has only its own pixels.
    pub(crate) fn level_for(&self, scale: f64) -> i32 {
        let longest = self.size.x.max(self.size.y).ceil().max(1.0);
        let is_finest = |level: i32| level >= 0 && libm::scalbn(longest, level + 1) > MAX_MASK;
        if !self.is_vector() {
            return 0;
        }
        (-8..).find(|level| libm::scalbn(1.0, *level) >= scale || is_finest(*level)).unwrap_or(0)
    }

    /// The pixels that sensing reads.
    pub(crate) fn mask(&self, level: i32) -> Rc<Pixmap> {
        if let Some((_, mask)) = self.masks.borrow().iter().find(|(cached, _)| *cached == level) {
            return mask.clone();
        }
        let mask = Rc::new(self.render_cropped(libm::scalbn(1.0, level).min(MAX_MASK / self.size.x.max(self.size.y))));
        self.masks.borrow_mut().push((level, mask.clone()));
        mask
    }

    /// Frees the pixels that sensing made. They come back when next needed.
    pub(crate) fn release(&self) {
        self.masks.take();
    }

    /// The corners of the convex hull of its opaque pixels, from its top left.
    fn outline(&self) -> &[Vec2] {
        self.outline.get_or_init(|| {
            let size = self.size * (MAX_MASK / self.size.x.max(self.size.y)).min(1.0);
            let mask = self.render(size.x.round() as u32, size.y.round() as u32);
            let ends = mask.pixels().chunks(mask.width() as usize).enumerate().filter_map(|(y, row)| {
                let (first, last) =
                    (row.iter().position(|pixel| pixel.alpha() > 0)?, row.iter().rposition(|pixel| pixel.alpha() > 0)?);
                Some([y, y + 1].map(|y| [y as f64, first as f64, last as f64 + 1.0]))
            });
            let pixel = Vec2::new(self.size.x / f64::from(mask.width()), self.size.y / f64::from(mask.height()));
            hull(ends.flatten()).map(|point| point.times(pixel)).collect()
        })
    }
}

/// The corners of the convex hull of rows, each given from the top down as its y, first x and last x.
pub(crate) fn hull(rows: impl Iterator<Item = [f64; 3]>) -> impl Iterator<Item = Vec2> {
    let (mut left, mut right) = (Vec::new(), Vec::new());
    for [y, first, last] in rows {
        extend_hull(&mut left, Vec2::new(first, y), 1.0);
        extend_hull(&mut right, Vec2::new(last, y), -1.0);
    }
    left.into_iter().chain(right)
}

/// Adds a point to one side of a hull that is built from the top down, dropping those it puts inside.
fn extend_hull(side: &mut Vec<Vec2>, point: Vec2, inward: f64) {
    while let [.., a, b] = side[..] {
        if ((b.x - a.x) * (point.y - a.y) - (b.y - a.y) * (point.x - a.x)) * inward <= 0.0 {
            break;
        }
        side.pop();
    }
    side.push(point);
}

/// A picture as a sprite wears it.
#[derive(Clone)]
pub struct Costume {
    pub name: Rc<str>,
    pub art: Rc<Art>,
    /// The picture's box around the rotation centre, in stage pixels at full size.
    pub frame: Rect,
    /// A box that was drawn on it, in the same terms.
    pub hitbox: Option<Rect>,
    pub(crate) hulls: crate::art::Hulls,
}

impl Costume {
    /// `center` is in the picture's own pixels from its top left, and `resolution` is how many make a stage pixel.
    pub fn new(name: &str, art: Rc<Art>, center: Option<[f64; 2]>, resolution: f64) -> Self {
        let center = center.filter(|center| art.problem.is_none() && center.iter().all(|n| n.is_finite()));
        let center = center.map_or(art.size * 0.5, |[x, y]| Vec2::new(x, y) - art.origin);
        let pixel = if art.is_vector() || !resolution.is_normal() { 1.0 } else { 1.0 / resolution.abs() };
        let min = Vec2::new(-center.x, center.y - art.size.y) * pixel;
        Self {
            name: name.into(),
            frame: Rect { min, max: min + art.size * pixel },
            art,
            hitbox: None,
            hulls: Rc::default(),
        }
    }

    /// The hull of its opaque pixels, around the rotation centre.
    pub fn outline(&self) -> impl Iterator<Item = Vec2> {
        let pixel = self.frame.size().x / self.art.size.x;
        self.art
            .outline()
            .iter()
            .map(move |point| Vec2::new(self.frame.min.x + point.x * pixel, self.frame.max.y - point.y * pixel))
    }
}

/// A costume's hulls, by the power of two at which it was sampled. Their points go from -0.5 to 0.5.
pub(crate) type Hulls = Rc<RefCell<Vec<(i32, Rc<[Vec2]>)>>>;
