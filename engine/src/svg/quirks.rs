//! Where Scratch, or the browser under it, draws an SVG otherwise than our rasteriser would.

use std::collections::HashSet;
use std::fmt::Write;

use resvg::tiny_skia::{Point, Transform};
use resvg::usvg::roxmltree::{Document, Node};
use svgtypes::{SimplePathSegment, SimplifyingPathParser};

use super::repair::Edits;

/// Scratch 2's own typeface has no open licence. This is its width, as a share of the built-in one's.
const SCRATCH_WIDTH: f32 = 0.86;

/// A text that the rasteriser draws as Scratch draws this one. `None` if that is the same text.
pub(super) fn applied(xml: &Document<'_>) -> Option<String> {
    let ids: HashSet<&str> = xml.descendants().filter_map(|node| node.attribute("id")).collect();
    let mut edits = Edits::default();
    for element in xml.descendants().filter(Node::is_element) {
        drop_missing_filter(element, &ids, &mut edits);
        if element.has_tag_name("text") {
            adjust_text(element, &mut edits);
        }
    }
    even_out_strokes(xml.root_element(), Transform::identity(), &mut edits);
    (!edits.is_empty()).then(|| edits.apply(xml.input_text()))
}

/// Scratch moves each group's transform, fill and outline onto the shapes in it. That spoils a shape that is used
/// again elsewhere, and leaves a clip, a mask or a filter behind.
pub(super) fn is_spoilt_in_scratch(xml: &Document<'_>) -> bool {
    let has_effect = |element: Node<'_, '_>| {
        let style = element.attribute("style").unwrap_or_default();
        ["clip-path", "mask", "filter"].into_iter().any(|name| {
            let own = element.attribute(name).or_else(|| style.split(';').find(|rule| rule.trim().starts_with(name)));
            own.is_some_and(|value| value.contains("url("))
        })
    };
    xml.descendants()
        .any(|node| node.has_tag_name("use") || (has_effect(node) && inherited(node, "transform").is_some()))
}

fn inherited<'a>(element: Node<'a, '_>, name: &str) -> Option<&'a str> {
    element.ancestors().find_map(|ancestor| ancestor.attribute(name))
}

/// A shape whose filter is not there is drawn plain, where the rasteriser would leave it out.
fn drop_missing_filter(element: Node<'_, '_>, ids: &HashSet<&str>, edits: &mut Edits) {
    let is_missing = |filter: &str| {
        let id = filter.split_once('#').and_then(|(_, rest)| rest.split([')', '"', '\'']).next());
        filter.contains("url(") && id.is_some_and(|id| !ids.contains(id))
    };
    if element.attribute("filter").is_some_and(is_missing) {
        edits.set(element, "filter", "none");
    }
    let is_missing_in_style = |rule: &str| rule.trim_start().starts_with("filter") && is_missing(rule);
    if let Some(style) = element.attribute("style").filter(|style| style.split(';').any(is_missing_in_style)) {
        let rules: Vec<_> = style.split(';').filter(|rule| !is_missing_in_style(rule)).collect();
        edits.set(element, "style", &rules.join(";"));
    }
}

fn adjust_text(text: Node<'_, '_>, edits: &mut Edits) {
    // In a browser this does not reach the lines inside.
    if text.has_attribute("alignment-baseline") && text.children().any(|line| line.has_tag_name("tspan")) {
        edits.set(text, "alignment-baseline", "auto");
    }
    let family = inherited(text, "font-family").unwrap_or_default().trim_matches(['"', '\'']);
    if family == "Serif" {
        // Unquoted, it would be read as the generic `serif`.
        edits.set(text, "font-family", "'Serif'");
    } else if family == "Scratch" {
        let width = SCRATCH_WIDTH;
        let x = text.descendants().find_map(|part| part.attribute("x")?.parse::<f32>().ok()).unwrap_or(0.0);
        let own = text.attribute("transform").unwrap_or_default();
        edits.set(text, "transform", &format!("{own} matrix({width} 0 0 1 {} 0)", x * (1.0 - width)));
    }
}

/// Scratch moves a path's transform into its points, so a squashed line is equally thick in every direction.
fn even_out_strokes(group: Node<'_, '_>, outer: Transform, edits: &mut Edits) {
    for child in group.children().filter(Node::is_element) {
        let own = child.attribute("transform").and_then(|text| text.parse::<svgtypes::Transform>().ok());
        let svgtypes::Transform { a, b, c, d, e, f } = own.unwrap_or_default();
        let total = outer.pre_concat(Transform::from_row(a as f32, b as f32, c as f32, d as f32, e as f32, f as f32));
        match child.tag_name().name() {
            "g" | "a" => even_out_strokes(child, total, edits),
            "path" => drop(even_out_stroke(child, outer, total, edits)),
            _ => {}
        }
    }
}

/// `None` if the path is left as it is.
fn even_out_stroke(path: Node<'_, '_>, outer: Transform, total: Transform, edits: &mut Edits) -> Option<()> {
    let along = libm::hypotf(total.sx, total.ky);
    let across = (total.sx * total.sy - total.kx * total.ky).abs() / along;
    if !across.is_finite() || (along - across).abs() <= 0.01 * along {
        return None;
    }
    let (stroke, fill) = (inherited(path, "stroke")?, inherited(path, "fill").unwrap_or_default());
    // A gradient, a clip or a mask is placed by the path's transform, and so must keep it.
    let needs_transform =
        [stroke, fill].into_iter().chain(path.attributes().map(|own| own.value())).any(|value| value.contains("url("));
    if stroke == "none" || needs_transform {
        return None;
    }
    let width: f32 = inherited(path, "stroke-width").unwrap_or("1").parse().ok()?;
    let Transform { sx, ky, kx, sy, tx, ty } = outer.invert()?;
    edits.set(path, "d", &transformed(path.attribute("d")?, total));
    edits.set(path, "transform", &format!("matrix({sx} {ky} {kx} {sy} {tx} {ty})"));
    edits.set(path, "stroke-width", &(width * ((along * along + across * across) / 2.0).sqrt()).to_string());
    Some(())
}

fn transformed(data: &str, transform: Transform) -> String {
    let mut out = String::new();
    for segment in SimplifyingPathParser::from(data).map_while(Result::ok) {
        let (command, points) = match segment {
            SimplePathSegment::MoveTo { x, y } => ('M', vec![(x, y)]),
            SimplePathSegment::LineTo { x, y } => ('L', vec![(x, y)]),
            SimplePathSegment::Quadratic { x1, y1, x, y } => ('Q', vec![(x1, y1), (x, y)]),
            SimplePathSegment::CurveTo { x1, y1, x2, y2, x, y } => ('C', vec![(x1, y1), (x2, y2), (x, y)]),
            SimplePathSegment::ClosePath => ('Z', Vec::new()),
        };
        out.push(command);
        for (x, y) in points {
            let mut point = Point::from_xy(x as f32, y as f32);
            transform.map_point(&mut point);
            let _ = write!(out, " {} {}", point.x, point.y);
        }
    }
    out
}
