//! Pictures: SVG and bitmaps, their pixels at any scale, and their outlines.

use std::cell::{OnceCell, RefCell};
use std::io::Cursor;
use std::rc::Rc;
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

pub use resvg::tiny_skia::Pixmap;
use resvg::tiny_skia::{IntSize, Transform};
use resvg::usvg;

use crate::geometry::{Rect, Vec2};

/// The longest side of a bitmap that is decoded.
const MAX_BITMAP: u32 = 8192;
const MAX_SVG: usize = 64 << 20;
const MAX_SVG_NODES: u32 = 1_000_000;
const MAX_SVG_NESTING: usize = 200;
/// The longest side of the pixels that sensing reads.
const MAX_MASK: f64 = 2048.0;
const UNREADABLE: &str = "it is damaged, or is not SVG, PNG or JPEG";
const PLACEHOLDER: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="64" height="64" viewBox="0 0 64 64"><rect width="64" height="64" rx="10" fill="#c9ccd6"/><path d="M22 25a10 10 0 1 1 15 9q-5 3-5 7M32 50v1" fill="none" stroke="#fff" stroke-width="7" stroke-linecap="round"/></svg>"##;

enum Source {
    /// The tree, and what takes its drawing to the picture's own pixels.
    Vector(Box<usvg::Tree>, Transform),
    Bitmap(Arc<[u8]>),
}

pub struct Art {
    id: u64,
    source: Source,
    size: Vec2,
    /// Where an SVG's view box starts. Scratch measures the rotation centre from the drawing's own origin.
    origin: Vec2,
    problem: Option<String>,
    /// Pixels at powers of two of the picture's size.
    masks: RefCell<Vec<(i32, Rc<Pixmap>)>>,
    outline: OnceCell<Vec<Vec2>>,
}

impl Art {
    /// Reads SVG, PNG or JPEG by its contents. Anything else becomes a placeholder with a [`problem`](Self::problem).
    pub fn new(bytes: &Arc<[u8]>) -> Self {
        Self::read(bytes, false)
    }

    /// The same, but an SVG with no view box is as big as its drawing, whatever size it claims, as in Scratch.
    pub fn fitted(bytes: &Arc<[u8]>) -> Self {
        Self::read(bytes, true)
    }

    fn read(bytes: &Arc<[u8]>, fits: bool) -> Self {
        let read = if image::guess_format(bytes).is_ok() { Self::bitmap(bytes) } else { Self::vector(bytes, fits) };
        read.unwrap_or_else(|problem| {
            let placeholder = Self::vector(PLACEHOLDER.as_bytes(), false).expect("the placeholder is valid SVG");
            Self { problem: Some(problem), ..placeholder }
        })
    }

    fn of(source: Source, size: Vec2, origin: Vec2) -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(1);
        let id = NEXT.fetch_add(1, Ordering::Relaxed);
        Self { id, source, size, origin, problem: None, masks: RefCell::default(), outline: OnceCell::new() }
    }

    fn bitmap(bytes: &Arc<[u8]>) -> Result<Self, String> {
        let reader =
            image::ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|error| error.to_string())?;
        let (width, height) = reader.into_dimensions().map_err(|_| UNREADABLE)?;
        // Decoding waits until it is drawn, but a PNG that was only partly copied can be told at once.
        if bytes.starts_with(b"\x89PNG") && !bytes.windows(4).rev().any(|mark| mark == b"IEND") {
            return Err(UNREADABLE.into());
        } else if width.max(height) > MAX_BITMAP {
            return Err(format!("it is {width} by {height} pixels, and the most is {MAX_BITMAP} a side"));
        }
        Ok(Self::of(Source::Bitmap(bytes.clone()), Vec2::new(width.into(), height.into()), Vec2::ZERO))
    }

    fn vector(bytes: &[u8], fits: bool) -> Result<Self, String> {
        if bytes.len() > MAX_SVG {
            return Err(format!("it is an SVG of more than {} MB", MAX_SVG >> 20));
        }
        let usual = if std::str::from_utf8(bytes).is_ok() { encoding_rs::UTF_8 } else { encoding_rs::GBK };
        let mut text = (if bytes.starts_with(b"<\0") { encoding_rs::UTF_16LE } else { usual })
            .decode(bytes)
            .0
            .trim_start()
            .replace("data:img/png", "data:image/png");
        if let Some(start) = text.find("<svg").filter(|_| !text.contains("xmlns=")) {
            text.insert_str(start + 4, r#" xmlns="http://www.w3.org/2000/svg""#);
        }
        let parsing =
            usvg::roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MAX_SVG_NODES, ..Default::default() };
        if nesting(&text) > MAX_SVG_NESTING {
            return Err(format!("it is an SVG that is nested more than {MAX_SVG_NESTING} deep"));
        }
        let xml = usvg::roxmltree::Document::parse_with_options(&text, parsing).map_err(|_| UNREADABLE)?;
        let numbers = |name: &str| {
            xml.root_element().attribute(name).map(|value| {
                value.split([' ', ',']).filter_map(|n| n.parse::<f32>().ok().map(f64::from)).collect::<Vec<f64>>()
            })
        };
        // Scratch keeps the square pixels of a bitmap inside an SVG.
        let image_rendering = usvg::ImageRendering::OptimizeSpeed;
        let options = usvg::Options { font_family: "Noto Sans".into(), image_rendering, ..Default::default() };
        let fonts = crate::fonts::for_text(&text);
        let mut resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
        // A picture may embed others, but may not read files.
        resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
        let tree = match usvg::Tree::from_xmltree(&xml, &options, &resolvers) {
            Ok(tree) => Box::new(tree),
            Err(usvg::Error::InvalidSize) => {
                let blank = Self::vector(br#"<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>"#, false)?;
                return Ok(Self { size: Vec2::ZERO, ..blank });
            }
            Err(error) => return Err(format!("it is a damaged SVG ({error})")),
        };
        let (size, origin, transform) = match numbers("viewBox").as_deref() {
            Some(&[x, y, width, height]) if width > 0.0 && height > 0.0 => {
                let fit =
                    Transform::from_scale(width as f32 / tree.size().width(), height as f32 / tree.size().height());
                (Vec2::new(width, height), Vec2::new(x, y), fit)
            }
            _ if let Some(drawing) = tree.root().abs_bounding_box().filter(|_| fits) => {
                let strokes = xml.descendants().filter_map(|node| node.attribute("stroke-width")?.parse::<f32>().ok());
                let stroke = strokes.filter(|width| width.is_finite()).fold(0.0, f32::max);
                let (left, top) = (drawing.left() - stroke / 2.0, drawing.top() - stroke / 2.0);
                let size = Vec2::new((drawing.width() + stroke).into(), (drawing.height() + stroke).into());
                (size, Vec2::new(left.into(), top.into()), Transform::from_translate(-left, -top))
            }
            _ => {
                (Vec2::new(tree.size().width().into(), tree.size().height().into()), Vec2::ZERO, Transform::identity())
            }
        };
        Ok(Self::of(Source::Vector(tree, transform), size, origin))
    }

    /// Tells this picture from every other, for caches.
    pub fn id(&self) -> u64 {
        self.id
    }

    /// Its size in its own pixels.
    pub fn size(&self) -> Vec2 {
        self.size
    }

    pub fn is_vector(&self) -> bool {
        matches!(self.source, Source::Vector(..))
    }

    /// Why a placeholder stands in for the file.
    pub fn problem(&self) -> Option<&str> {
        self.problem.as_deref()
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
        let mut pixmap = Pixmap::new(width, height).expect("the size is within limits");
        match &self.source {
            Source::Vector(..) if self.size == Vec2::ZERO => {}
            Source::Vector(tree, transform) => {
                let scale = (whole.x / self.size.x, whole.y / self.size.y);
                let [right, down] = nudge(tree.root()).unwrap_or_default();
                let transform = transform.post_scale(scale.0 as f32, scale.1 as f32).post_translate(right, down);
                resvg::render(tree, transform, &mut pixmap.as_mut());
            }
            Source::Bitmap(bytes) => {
                let Ok(mut image) = image::load_from_memory(bytes).map(image::DynamicImage::into_rgba8) else {
                    return Self::new(&Arc::default()).render(width, height);
                };
                for pixel in image.pixels_mut().filter(|pixel| pixel[3] < 255) {
                    let alpha = u32::from(pixel[3]);
                    pixel.0[..3]
                        .iter_mut()
                        .for_each(|channel| *channel = ((u32::from(*channel) * alpha + 127) / 255) as u8);
                }
                if image.dimensions() != (width, height) {
                    image = image::imageops::resize(&image, width, height, image::imageops::FilterType::Triangle);
                }
                pixmap = IntSize::from_wh(width, height)
                    .and_then(|size| Pixmap::from_vec(image.into_raw(), size))
                    .unwrap_or(pixmap);
            }
        }
        pixmap
    }

    /// The power of two of its size at which it is sensed when drawn at `scale`. A bitmap has only its own pixels.
    pub(crate) fn level_for(&self, scale: f64) -> i32 {
        match self.source {
            Source::Vector(..) => (-8..4).find(|level| libm::scalbn(1.0, *level) >= scale).unwrap_or(4),
            Source::Bitmap(_) => 0,
        }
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

/// Where two pixels of an embedded bitmap are equally near, browsers take its earlier one. This shift does too.
fn nudge(group: &usvg::Group) -> Option<[f32; 2]> {
    group.children().iter().find_map(|node| match node {
        usvg::Node::Group(inner) => nudge(inner),
        usvg::Node::Image(image) => {
            Some([image.abs_transform().sx, image.abs_transform().sy].map(|scale| 0.002f32.copysign(scale)))
        }
        _ => None,
    })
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
    pub(crate) hulls: crate::edges::Hulls,
}

impl Costume {
    /// `center` is in the picture's own pixels from its top left, and `resolution` is how many make a stage pixel.
    pub fn new(name: &str, art: Rc<Art>, center: Option<[f64; 2]>, resolution: f64) -> Self {
        let center = center.filter(|center| art.problem.is_none() && center.iter().all(|n| n.is_finite()));
        let center = center.map_or(art.size * 0.5, |[x, y]| Vec2::new(x, y) - art.origin);
        let pixel = if art.is_vector() || !resolution.is_normal() { 1.0 } else { 1.0 / resolution.abs() };
        let min = Vec2::new(-center.x, center.y - art.size.y) * pixel;
        Self { name: name.into(), frame: Rect { min, max: min + art.size * pixel }, art, hulls: Rc::default() }
    }

    /// The hull of its opaque pixels, around the rotation centre.
    pub(crate) fn outline(&self) -> impl Iterator<Item = Vec2> {
        let pixel = self.frame.size().x / self.art.size.x;
        self.art
            .outline()
            .iter()
            .map(move |point| Vec2::new(self.frame.min.x + point.x * pixel, self.frame.max.y - point.y * pixel))
    }
}

/// How deeply an XML text's elements nest. Reading and drawing both recurse.
pub fn nesting(xml: &str) -> usize {
    let (mut depth, mut deepest) = (0usize, 0);
    for tag in xml.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?'])) {
        let is_empty = tag.split_once('>').is_some_and(|(inside, _)| inside.ends_with('/'));
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!is_empty) };
        deepest = deepest.max(depth);
    }
    deepest
}
