//! The shapes, texts and pictures inside an element, each with its place and the style that it inherits.

use kurbo::{Affine, BezPath, Ellipse, ParamCurveNearest, Point, Rect, RoundedRect, Shape};

use super::xml::{Element, rounded};

/// The properties that a group hands down.
const INHERITED: [&str; 17] = [
    "fill",
    "fill-opacity",
    "fill-rule",
    "stroke",
    "stroke-opacity",
    "stroke-width",
    "stroke-linecap",
    "stroke-linejoin",
    "stroke-miterlimit",
    "stroke-dasharray",
    "stroke-dashoffset",
    "font-family",
    "font-size",
    "font-weight",
    "font-style",
    "text-anchor",
    "color",
];
/// The attributes that give a shape its outline.
const GEOMETRY: [&str; 14] =
    ["x", "y", "width", "height", "rx", "ry", "cx", "cy", "r", "x1", "y1", "x2", "y2", "points"];
const TOLERANCE: f64 = 0.02;

pub struct Leaf {
    /// The indices that lead to it.
    pub address: Vec<usize>,
    pub matrix: Affine,
    /// In its own coordinates. Text and pictures have none.
    pub path: Option<BezPath>,
    /// An element of its name that has every property that it inherits.
    pub style: Element,
}

/// An element with the properties that it lacks taken from its parent.
pub fn inheriting(mut element: Element, parent: &Element) -> Element {
    for name in INHERITED {
        if let (None, Some(value)) = (element.property(name), parent.property(name)) {
            element = element.with(name, value);
        }
    }
    element
}

/// Only the properties that an element has or inherits.
pub fn style_of(element: &Element, parent: &Element) -> Element {
    inheriting(inheriting(Element::new(&element.name), element), parent)
}

fn path_of(element: &Element) -> Option<BezPath> {
    let (number, point) =
        (|name: &str| element.number(name), |x: &str, y: &str| Point::new(element.number(x), element.number(y)));
    let mut path = match element.name.as_str() {
        "path" => return BezPath::from_svg(element.get("d")?).ok(),
        "line" => return Some(kurbo::Line::new(point("x1", "y1"), point("x2", "y2")).to_path(TOLERANCE)),
        "polyline" => return BezPath::from_svg(&format!("M{}", element.get("points")?)).ok(),
        "polygon" => BezPath::from_svg(&format!("M{}", element.get("points")?)).ok()?,
        "circle" => Ellipse::new(point("cx", "cy"), (number("r"), number("r")), 0.0).to_path(1.0),
        "ellipse" => Ellipse::new(point("cx", "cy"), (number("rx"), number("ry")), 0.0).to_path(1.0),
        "rect" => {
            let (rect, radius) = (
                Rect::from_origin_size(point("x", "y"), (number("width"), number("height"))),
                number("rx").max(number("ry")),
            );
            return Some(if radius > 0.0 {
                RoundedRect::from_rect(rect, radius).to_path(1.0)
            } else {
                rect.to_path(1.0)
            });
        }
        _ => return None,
    };
    if path.elements().is_empty() {
        return None;
    }
    path.close_path();
    Some(path)
}

/// Makes a shape of any kind into this path.
pub fn set_path(element: &mut Element, path: &BezPath) {
    use kurbo::PathEl::*;
    let short = |point: Point| Point::new(rounded(point.x / 100.0) * 100.0, rounded(point.y / 100.0) * 100.0);
    let written = |points: &[Point]| {
        points
            .iter()
            .map(|point| short(*point))
            .map(|point| format!("{} {} ", point.x as f32, point.y as f32))
            .collect::<String>()
    };
    let command = |step: kurbo::PathEl| match step {
        MoveTo(to) => format!("M{}", written(&[to])),
        LineTo(to) => format!("L{}", written(&[to])),
        QuadTo(by, to) => format!("Q{}", written(&[by, to])),
        CurveTo(first, second, to) => format!("C{}", written(&[first, second, to])),
        ClosePath => "Z".into(),
    };
    element.name = "path".into();
    element.attributes.retain(|name, _| !GEOMETRY.contains(&name.as_str()));
    element.attributes.insert("d".into(), path.iter().map(command).collect());
}

/// From the back to the front.
pub fn leaves(element: &Element, outer: Affine, parent: &Element) -> Vec<Leaf> {
    let (matrix, style) = (outer * element.transform(), style_of(element, parent));
    if !["g", "a"].contains(&element.name.as_str()) {
        return vec![Leaf { address: Vec::new(), matrix, path: path_of(element), style }];
    }
    let mut all = Vec::new();
    for (index, child) in element.drawn_children() {
        for mut leaf in leaves(child, matrix, &style) {
            leaf.address.insert(0, index);
            all.push(leaf);
        }
    }
    all
}

impl Leaf {
    pub fn is_filled(&self) -> bool {
        self.style.get("fill") != Some("none") && self.style.name != "line"
    }

    /// In its own coordinates, and 0 if it has no outline.
    pub fn stroke_width(&self) -> f64 {
        match (self.style.get("stroke"), self.style.get("stroke-width")) {
            (None | Some("none"), _) => 0.0,
            (_, None) => 1.0,
            _ => self.style.number("stroke-width"),
        }
    }

    pub fn scale(&self) -> f64 {
        self.matrix.determinant().abs().sqrt().max(1e-9)
    }

    pub fn bounds(&self) -> Option<Rect> {
        let edge = self.stroke_width() * self.scale() / 2.0;
        Some((self.matrix * self.path.as_ref()?).bounding_box().inflate(edge, edge))
    }

    /// Whether a point is within `reach` of its outline.
    pub fn is_edge_at(&self, point: Point, reach: f64) -> bool {
        let reach = reach + self.stroke_width() * self.scale() / 2.0;
        let is_near = |path: &BezPath| {
            (self.matrix * path).segments().any(|segment| segment.nearest(point, 0.1).distance_sq <= reach * reach)
        };
        self.path.as_ref().is_some_and(is_near)
    }

    pub fn encloses(&self, point: Point) -> bool {
        let Some(path) = &self.path else { return false };
        let mut closed = BezPath::new();
        for step in path.iter() {
            if matches!(step, kurbo::PathEl::MoveTo(_)) && !closed.elements().is_empty() {
                closed.close_path();
            }
            closed.push(step);
        }
        closed.extend((!closed.elements().is_empty()).then_some(kurbo::PathEl::ClosePath));
        let winding = closed.winding(self.matrix.inverse() * point);
        if self.style.get("fill-rule") == Some("evenodd") { winding % 2 != 0 } else { winding != 0 }
    }
}
