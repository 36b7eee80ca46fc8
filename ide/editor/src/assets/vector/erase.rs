//! The eraser cuts its path out of the shapes that it crosses. Text and pictures are left whole.

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::float::simplify::SimplifyShape;
use i_overlay::float::single::SingleFloatOverlay;
use kurbo::{BezPath, PathEl, Shape, Stroke, StrokeOpts};

use super::drawing::Drawing;
use super::leaves::{Leaf, set_path};
use super::xml::Element;

/// How far a straightened curve may stray, in stage pixels.
const TOLERANCE: f64 = 0.04;

type Rings = Vec<Vec<[f64; 2]>>;

fn rings(path: &BezPath, tolerance: f64) -> Rings {
    let mut rings = Rings::new();
    kurbo::flatten(path, tolerance, |step| match step {
        PathEl::MoveTo(to) => rings.push(vec![[to.x, to.y]]),
        PathEl::LineTo(to) => rings.last_mut().into_iter().for_each(|ring| ring.push([to.x, to.y])),
        _ => {}
    });
    rings.retain(|ring| ring.len() > 2 && ring.as_flattened().iter().all(|number| number.is_finite()));
    rings
}

fn thickened(path: &BezPath, width: f64) -> BezPath {
    kurbo::stroke(path, &Stroke::new(width), &StrokeOpts::default(), TOLERANCE)
}

/// What is left of a shape, or of a line's ink, if the cut reaches it.
fn cut_from(leaf: &Leaf, cut: &BezPath) -> Option<BezPath> {
    let (path, tolerance) = (leaf.path.as_ref()?, TOLERANCE / leaf.scale());
    if !leaf.bounds()?.overlaps(cut.bounding_box()) || !leaf.matrix.determinant().is_normal() {
        return None;
    }
    let body = match leaf.is_filled() {
        true if leaf.style.get("fill-rule") == Some("evenodd") => {
            rings(path, tolerance).simplify_shape(FillRule::EvenOdd).concat()
        }
        true => rings(path, tolerance),
        false => rings(&thickened(path, leaf.stroke_width()), tolerance),
    };
    let cut = rings(&(leaf.matrix.inverse() * cut), tolerance);
    if body.is_empty() || body.overlay(&cut, OverlayRule::Intersect, FillRule::NonZero).is_empty() {
        return None;
    }
    let mut left = BezPath::new();
    for ring in body.overlay(&cut, OverlayRule::Difference, FillRule::NonZero).concat() {
        left.move_to((ring[0][0], ring[0][1]));
        ring[1..].iter().for_each(|[x, y]| left.line_to((*x, *y)));
        left.close_path();
    }
    Some(left)
}

fn turn_outline_into_fill(element: &mut Element, style: &Element) {
    element.set_property("fill", style.get("stroke").unwrap_or("none"));
    element.set_property("fill-opacity", style.get("stroke-opacity").unwrap_or("1"));
    element.set_property("stroke", "none");
}

pub fn erase(drawing: &mut Drawing, along: &BezPath, width: f64) {
    let cut = thickened(along, width);
    for item in (0..drawing.items.len()).rev() {
        let (leaves, mut emptied) = (drawing.leaves(item), 0);
        for leaf in &leaves {
            let Some(left) = cut_from(leaf, &cut) else { continue };
            let Some(element) = drawing.items[item].edit().at(&leaf.address) else { continue };
            set_path(element, &left);
            if !leaf.is_filled() {
                turn_outline_into_fill(element, &leaf.style);
            }
            emptied += usize::from(left.is_empty());
        }
        if emptied > 0 && emptied == leaves.len() {
            drawing.items.remove(item);
        }
    }
}
