//! The outlines of blocks, in canvas units. Everything is a multiple of 4.

use std::f32::consts::{FRAC_PI_2, PI};

use egui::{Pos2, Rect, Vec2, pos2, vec2};

const CORNER: f32 = 4.0;
const NOTCH_START: f32 = 12.0;
const NOTCH_WIDTH: f32 = 36.0;
pub const NOTCH_DEPTH: f32 = 8.0;
/// The width of a C block's spine.
pub const SPINE: f32 = 16.0;
pub const HAT_HEIGHT: f32 = 20.0;
const HAT_WIDTH: f32 = 96.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Top {
    Notch,
    Hat,
    /// The round shoulders of `define`.
    Dome,
}

/// The gap in a C block, and whether what is in it can join onto the arm below.
pub struct Mouth {
    pub top: f32,
    pub bottom: f32,
    pub has_tab: bool,
}

fn arc(points: &mut Vec<Pos2>, center: Pos2, radius: f32, from: f32, turn: f32) {
    let steps = ((radius.sqrt() * turn.abs() * 1.3) as u32).max(3);
    points.extend((0..=steps).map(|step| center + Vec2::angled(from + turn * step as f32 / steps as f32) * radius));
}

/// The notch of the block whose left edge is at `left`, walked rightwards or back.
fn notch(points: &mut Vec<Pos2>, left: f32, y: f32, rightwards: bool) {
    const HALF: [(f32, f32); 6] = [(0.0, 0.0), (2.2, 0.5), (4.0, 2.0), (8.0, 6.0), (9.8, 7.5), (12.0, NOTCH_DEPTH)];
    let across = HALF.into_iter().chain(HALF.into_iter().rev().map(|(x, depth)| (NOTCH_WIDTH - x, depth)));
    points.extend(
        across.map(|(x, depth)| pos2(left + NOTCH_START + if rightwards { x } else { NOTCH_WIDTH - x }, y + depth)),
    );
}

/// A hat, stack, cap, C or E block, clockwise.
pub fn stack(rect: Rect, top: Top, mouths: &[Mouth], has_tab: bool) -> Vec<Pos2> {
    let (mut points, Rect { min, max }) = (Vec::new(), rect);
    let corner = |points: &mut Vec<Pos2>, x: f32, y: f32, quarter: f32| {
        arc(points, pos2(x, y), CORNER, quarter * FRAC_PI_2, FRAC_PI_2)
    };
    match top {
        Top::Dome => {
            arc(&mut points, min + vec2(HAT_HEIGHT, 0.0), HAT_HEIGHT, PI, FRAC_PI_2);
            arc(&mut points, pos2(max.x - HAT_HEIGHT, min.y), HAT_HEIGHT, -FRAC_PI_2, FRAC_PI_2);
        }
        Top::Hat => points.extend(
            (0..=20)
                .map(|step| step as f32 / 20.0)
                .map(|along| min + vec2(along * HAT_WIDTH, -68.0 * along * (1.0 - along))),
        ),
        Top::Notch => {
            corner(&mut points, min.x + CORNER, min.y + CORNER, 2.0);
            notch(&mut points, min.x, min.y, true);
        }
    }
    if top != Top::Dome {
        corner(&mut points, max.x - CORNER, min.y + CORNER, 3.0);
    }
    for mouth in mouths {
        let inner = min.x + SPINE;
        corner(&mut points, max.x - CORNER, mouth.top - CORNER, 0.0);
        notch(&mut points, inner, mouth.top, false);
        arc(&mut points, pos2(inner + CORNER, mouth.top + CORNER), CORNER, -FRAC_PI_2, -FRAC_PI_2);
        arc(&mut points, pos2(inner + CORNER, mouth.bottom - CORNER), CORNER, PI, -FRAC_PI_2);
        if mouth.has_tab {
            notch(&mut points, inner, mouth.bottom, true);
        }
        corner(&mut points, max.x - CORNER, mouth.bottom + CORNER, 3.0);
    }
    corner(&mut points, max.x - CORNER, max.y - CORNER, 0.0);
    if has_tab {
        notch(&mut points, min.x, max.y, false);
    }
    corner(&mut points, min.x + CORNER, max.y - CORNER, 1.0);
    points
}

pub fn rounded(rect: Rect, radius: f32) -> Vec<Pos2> {
    let (mut points, inner) = (Vec::new(), rect.shrink(radius));
    for (quarter, center) in
        [inner.right_bottom(), inner.left_bottom(), inner.left_top(), inner.right_top()].into_iter().enumerate()
    {
        arc(&mut points, center, radius, quarter as f32 * FRAC_PI_2, FRAC_PI_2);
    }
    points.dedup_by(|a, b| a.distance_sq(*b) < 0.01);
    points.pop_if(|last| last.distance_sq(inner.right_bottom() + vec2(radius, 0.0)) < 0.01);
    points
}

/// A reporter, or a slot for one.
pub fn pill(rect: Rect) -> Vec<Pos2> {
    rounded(rect, rect.size().min_elem() / 2.0)
}

/// A boolean, or a slot for one.
pub fn hexagon(rect: Rect) -> Vec<Pos2> {
    let point = vec2(rect.size().min_elem() / 2.0, 0.0);
    let mut points = vec![
        rect.left_top() + point,
        rect.right_top() - point,
        rect.right_center(),
        rect.right_bottom() - point,
        rect.left_bottom() + point,
        rect.left_center(),
    ];
    points.dedup();
    points
}
