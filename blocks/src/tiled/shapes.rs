//! Where Tiled shows an object's shape. Places are in pixels, and y is down.

use glam::DVec2;

use super::node::Node;
use super::rect::Rect;

/// The box around a shape, or around a tile that is held at `anchor`, a share of its size from its top left.
pub fn bounds(object: &Node, size: DVec2, anchor: DVec2) -> Rect {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(DVec2::new(x.parse().ok()?, y.parse().ok()?))
    };
    let outline = object.all("polygon").chain(object.all("polyline")).next();
    let mut points: Vec<DVec2> =
        outline.iter().flat_map(|line| line.text("points").split_whitespace()).filter_map(point).collect();
    if points.is_empty() {
        points.extend(Rect { min: DVec2::ZERO, max: size }.moved(-size * anchor).corners());
    }
    // It turns clockwise about its x and y.
    let (sin, cos) = libm::sincos(object.number("rotation").to_radians());
    // A quarter turn must be exact, or a point on a cell's edge could land in the cell beside it.
    let turn = DVec2::new(cos, sin).map(|part| (part * 1e10).round() / 1e10);
    let placed = |point: DVec2| DVec2::from(object.pair(["x", "y"])) + turn.rotate(point);
    Rect::holding(points.into_iter().map(placed)).unwrap_or_default()
}

pub fn size(object: &Node) -> DVec2 {
    DVec2::new(object.number("width"), object.number("height"))
}
