//! Reading and drawing an SVG as Scratch does.

mod quirks;
mod repair;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, roxmltree};

use crate::{MediaProblem, Vec2};

const MAX_BYTES: usize = 64 << 20;
const MAX_NODES: u32 = 1_000_000;
const MAX_NESTING: usize = 200;
/// The size of text that names none, in a browser.
const FONT_SIZE: f32 = 16.0;
/// Of a letter that has no shape, at a size of 32.
const SPACE_WIDTH: f64 = 8.3;

pub(crate) struct Drawing {
    /// `None` draws nothing.
    tree: Option<usvg::Tree>,
    /// Takes the tree to the picture's own pixels.
    transform: Transform,
    pub size: Vec2,
    /// Where its view box starts.
    pub origin: Vec2,
    /// Whether some of its bytes were not UTF-8.
    pub is_garbled: bool,
}

fn parse(text: &str) -> Result<roxmltree::Document<'_>, MediaProblem> {
    let options = roxmltree::ParsingOptions { allow_dtd: true, nodes_limit: MAX_NODES, ..Default::default() };
    roxmltree::Document::parse_with_options(text, options).map_err(|_| MediaProblem::NotPicture)
}

/// A file as well-formed XML, and whether some of its bytes were not UTF-8.
fn well_formed(bytes: &[u8]) -> Result<(String, bool), MediaProblem> {
    if bytes.len() > MAX_BYTES {
        return Err(MediaProblem::SvgTooLarge { megabytes: MAX_BYTES >> 20 });
    }
    let (text, _, is_garbled) = encoding_rs::UTF_8.decode(bytes);
    if text.starts_with("<\0") || text.starts_with("\0<") {
        return Err(MediaProblem::SvgNotUtf8);
    } else if nesting(&text) > MAX_NESTING {
        return Err(MediaProblem::SvgTooDeep { most: MAX_NESTING });
    }
    let text = repair::with_namespace(text.trim_start());
    Ok((if parse(&text).is_ok() { text } else { repair::mended(text) }, is_garbled))
}

fn view_box(xml: &roxmltree::Document<'_>) -> Option<(Vec2, Vec2)> {
    let svgtypes::ViewBox { x, y, w, h } = xml.root_element().attribute("viewBox")?.parse().ok()?;
    // Browsers hold these in single precision.
    let single = |x: f64, y: f64| Vec2::new(x, y).map(|number| f64::from(number as f32));
    Some((single(x, y), single(w, h)))
}

/// `None` if it has no size.
fn tree_of(xml: &roxmltree::Document<'_>) -> Result<Option<usvg::Tree>, MediaProblem> {
    // Scratch keeps the square pixels of a bitmap inside an SVG.
    let image_rendering = usvg::ImageRendering::OptimizeSpeed;
    let options =
        usvg::Options { font_family: "Noto Sans".into(), font_size: FONT_SIZE, image_rendering, ..Default::default() };
    let fonts = crate::fonts::for_texts(xml.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()));
    let mut resolvers = usvg::Resolvers { font: &fonts, ..Default::default() };
    // A picture may embed others, but may not read files. One that is embedded is known by its contents.
    resolvers.image_href.resolve_string = Box::new(|_, _, _| None);
    let by_type = usvg::ImageHrefResolver::default_data_resolver();
    resolvers.image_href.resolve_data =
        Box::new(move |_, data, options, resolvers| by_type("text/plain", data, options, resolvers));
    match usvg::Tree::from_xmltree(xml, &options, &resolvers) {
        Ok(tree) => Ok(Some(tree)),
        Err(usvg::Error::InvalidSize) => Ok(None),
        Err(error) => Err(MediaProblem::SvgDamaged { detail: error.to_string() }),
    }
}

impl Drawing {
    /// One with no view box is as big as its drawing if it `fits`, or if it claims no size.
    pub fn read(bytes: &[u8], fits: bool) -> Result<Self, MediaProblem> {
        let (text, is_garbled) = well_formed(bytes)?;
        let written = parse(&text)?;
        let edited = quirks::applied(&written);
        let xml = match &edited {
            Some(edited) => parse(edited)?,
            None => written,
        };
        let (mut tree, view_box) = (tree_of(&xml)?, view_box(&xml));
        let fits = fits || tree.is_none();
        if tree.is_none() && view_box.is_none() {
            tree = tree_of(&parse(&repair::with_box(&xml, Vec2::ZERO, Vec2::new(1.0, 1.0)))?)?;
        }
        let blank =
            Self { tree: None, transform: Transform::identity(), size: Vec2::ZERO, origin: Vec2::ZERO, is_garbled };
        let Some(tree) = tree else { return Ok(blank) };
        let claimed = Vec2::new(tree.size().width().into(), tree.size().height().into());
        let (origin, size, transform) = match (view_box, tree.root().abs_bounding_box()) {
            (Some((origin, size)), _) => {
                (origin, size, Transform::from_scale((size.x / claimed.x) as f32, (size.y / claimed.y) as f32))
            }
            (None, Some(drawn)) if fits => {
                let strokes = xml.descendants().filter_map(|node| node.attribute("stroke-width")?.parse::<f32>().ok());
                let stroke = strokes.filter(|width| width.is_finite()).fold(0.0, f32::max);
                let (left, top) = (drawn.left() - stroke / 2.0, drawn.top() - stroke / 2.0);
                let size = Vec2::new((drawn.width() + stroke).into(), (drawn.height() + stroke).into());
                (Vec2::new(left.into(), top.into()), size, Transform::from_translate(-left, -top))
            }
            (None, None) if fits => return Ok(blank),
            (None, _) => (Vec2::ZERO, claimed, Transform::identity()),
        };
        Ok(Self { tree: Some(tree), transform, size, origin, is_garbled })
    }

    /// Its top left, when the whole of it would take `whole` pixels.
    pub fn render(&self, width: u32, height: u32, whole: Vec2) -> Pixmap {
        let mut pixmap = Pixmap::new(width, height).expect("the size is within limits");
        if let Some(tree) = &self.tree {
            let [right, down] = nudge(tree.root()).unwrap_or_default();
            let scaled = self.transform.post_scale((whole.x / self.size.x) as f32, (whole.y / self.size.y) as f32);
            resvg::render(tree, scaled.post_translate(right, down), &mut pixmap.as_mut());
        }
        pixmap
    }
}

/// A file as UTF-8, with a view box and a size that agree, so that any program gives it this box.
pub fn with_box(bytes: &[u8], origin: Vec2, size: Vec2) -> Result<String, MediaProblem> {
    Ok(repair::with_box(&parse(&well_formed(bytes)?.0)?, origin, size))
}

/// Whether a file is an SVG that Scratch would draw wrongly.
pub fn is_spoilt_in_scratch(bytes: &[u8]) -> bool {
    well_formed(bytes).is_ok_and(|(text, _)| parse(&text).is_ok_and(|xml| quirks::is_spoilt_in_scratch(&xml)))
}

/// An SVG's shapes, with its text set in the typefaces that the stage uses.
pub fn svg_tree(text: &str) -> Option<usvg::Tree> {
    let xml = parse(text).ok()?;
    match quirks::applied(&xml) {
        Some(edited) => tree_of(&parse(&edited).ok()?).ok()?,
        None => tree_of(&xml).ok()?,
    }
}

/// All the text in a file, if it is an SVG.
pub fn svg_text(bytes: &[u8]) -> Option<String> {
    let (file, _) = well_formed(bytes).ok()?;
    Some(parse(&file).ok()?.descendants().filter(|node| node.is_text()).filter_map(|node| node.text()).collect())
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

/// How deeply an XML text's elements nest. Reading and drawing both recurse.
fn nesting(xml: &str) -> usize {
    let (mut depth, mut deepest) = (0usize, 0);
    for tag in xml.split('<').skip(1).filter(|tag| !tag.starts_with(['!', '?'])) {
        let is_empty = tag.split_once('>').is_some_and(|(inside, _)| inside.ends_with('/'));
        depth = if tag.starts_with('/') { depth.saturating_sub(1) } else { depth + usize::from(!is_empty) };
        deepest = deepest.max(depth);
    }
    deepest
}

/// A letter of the stage's bold typeface, 32 pixels high: the `d` of an SVG path from the left end of its base line,
/// and how far the next letter is.
pub fn letter_shape(letter: char) -> (String, f64) {
    use resvg::tiny_skia::PathSegment;
    let text =
        format!(r#"<text xml:space="preserve" font-size="32" font-weight="bold">&#{};</text>"#, u32::from(letter));
    let read = |text: &str| {
        tree_of(&parse(&format!(r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{text}</svg>"#)).ok()?)
            .ok()?
    };
    let tree = read(&text);
    let Some(usvg::Node::Text(text)) = tree.as_ref().and_then(|tree| tree.root().children().first()) else {
        return (String::new(), SPACE_WIDTH);
    };
    let mut path = String::new();
    for node in text.flattened().children() {
        let usvg::Node::Path(shape) = node else { continue };
        for segment in shape.data().segments() {
            let (verb, points) = match segment {
                PathSegment::MoveTo(to) => ('M', vec![to]),
                PathSegment::LineTo(to) => ('L', vec![to]),
                PathSegment::QuadTo(by, to) => ('Q', vec![by, to]),
                PathSegment::CubicTo(first, second, to) => ('C', vec![first, second, to]),
                PathSegment::Close => ('Z', Vec::new()),
            };
            path.push(verb);
            path.extend(points.iter().map(|point| format!("{:.2} {:.2} ", point.x, point.y)));
        }
    }
    (path, text.bounding_box().width().into())
}
