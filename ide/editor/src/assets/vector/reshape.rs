//! The reshape tool: a path as points that can be dragged, each with two handles.

use kurbo::{BezPath, CubicBez, ParamCurve, ParamCurveNearest, PathEl, Point, Vec2};

use super::drawing::Drawing;
use super::leaves::{Leaf, set_path};

#[derive(Clone, Copy)]
pub struct Anchor {
    pub point: Point,
    /// From the point to the control of the curve before it, and of the curve after it.
    pub handles: [Vec2; 2],
}

#[derive(Clone, Default)]
pub struct Contour {
    pub anchors: Vec<Anchor>,
    is_closed: bool,
}

/// In the drawing's coordinates.
pub struct Reshaping {
    item: usize,
    leaf: Leaf,
    pub contours: Vec<Contour>,
    /// The indices of a contour and of its anchor.
    pub chosen: Option<[usize; 2]>,
    /// The handle of it that is held. `None` is the anchor itself.
    held: Option<usize>,
}

impl Contour {
    fn curve_to(&mut self, first: Point, second: Point, point: Point) {
        self.anchors.last_mut().into_iter().for_each(|last| last.handles[1] = first - last.point);
        self.anchors.push(Anchor { point, handles: [second - point, Vec2::ZERO] });
    }

    fn close(&mut self) {
        self.is_closed = true;
        if let [first, .., last] = &mut self.anchors[..]
            && first.point.distance(last.point) < 1e-3
        {
            first.handles[0] = last.handles[0];
            self.anchors.pop();
        }
    }

    /// The curve after each anchor.
    fn curves(&self) -> impl Iterator<Item = CubicBez> {
        let next = self.anchors.iter().skip(1).chain(self.anchors.first().filter(|_| self.is_closed));
        self.anchors
            .iter()
            .zip(next)
            .map(|(a, b)| CubicBez::new(a.point, a.point + a.handles[1], b.point + b.handles[0], b.point))
    }
}

fn contours(path: &BezPath) -> Vec<Contour> {
    let (mut all, mut here) = (Vec::<Contour>::new(), Point::ZERO);
    for step in path.iter() {
        if let PathEl::MoveTo(_) = step {
            all.push(Contour::default());
        }
        let Some(contour) = all.last_mut() else { continue };
        match step {
            PathEl::MoveTo(to) | PathEl::LineTo(to) => contour.curve_to(here, to, to),
            PathEl::QuadTo(by, to) => contour.curve_to(here.lerp(by, 2.0 / 3.0), to.lerp(by, 2.0 / 3.0), to),
            PathEl::CurveTo(first, second, to) => contour.curve_to(first, second, to),
            PathEl::ClosePath => contour.close(),
        }
        here = step.end_point().unwrap_or(here);
    }
    all
}

impl Reshaping {
    pub fn of(item: usize, leaf: Leaf) -> Option<Self> {
        let contours = contours(&(leaf.matrix * leaf.path.as_ref()?));
        leaf.matrix.determinant().is_normal().then_some(Self { item, leaf, contours, chosen: None, held: None })
    }

    pub fn anchor(&mut self) -> Option<&mut Anchor> {
        self.chosen.map(|[contour, anchor]| &mut self.contours[contour].anchors[anchor])
    }

    /// Takes hold of a handle or an anchor, or else adds an anchor on the outline. Returns whether any was in reach.
    pub fn grab(&mut self, at: Point, reach: f64) -> bool {
        let is_held = |anchor: &Anchor, side: usize| {
            anchor.handles[side] != Vec2::ZERO
                && (anchor.point + anchor.handles[side]).distance(at) < reach.min(anchor.point.distance(at))
        };
        self.held = self.anchor().and_then(|anchor| (0..2).find(|side| is_held(anchor, *side)));
        if self.held.is_none() {
            let all = self.contours.iter().enumerate().flat_map(|(contour, ring)| {
                ring.anchors
                    .iter()
                    .enumerate()
                    .map(move |(index, anchor)| (anchor.point.distance(at), [contour, index]))
            });
            let nearest = all.filter(|(distance, _)| *distance <= reach).min_by(|a, b| a.0.total_cmp(&b.0));
            self.chosen = nearest.map(|(_, place)| place).or_else(|| self.split(at, reach));
        }
        self.chosen.is_some()
    }

    fn split(&mut self, at: Point, reach: f64) -> Option<[usize; 2]> {
        let mut all =
            self.contours.iter().enumerate().flat_map(|(contour, ring)| {
                ring.curves().enumerate().map(move |(index, curve)| (contour, index, curve))
            });
        let (contour, index, curve) = all.find(|(.., curve)| curve.nearest(at, 0.01).distance_sq <= reach * reach)?;
        drop(all);
        let (along, is_straight) = (curve.nearest(at, 0.01).t, curve.p0 == curve.p1 && curve.p2 == curve.p3);
        let (before, after, anchors) =
            (curve.subsegment(0.0..along), curve.subsegment(along..1.0), &mut self.contours[contour].anchors);
        let (next, mut handles) = ((index + 1) % anchors.len(), [Vec2::ZERO; 2]);
        if !is_straight {
            anchors[index].handles[1] = before.p1 - before.p0;
            anchors[next].handles[0] = after.p2 - after.p3;
            handles = [before.p2 - before.p3, after.p1 - after.p0];
        }
        anchors.insert(index + 1, Anchor { point: before.p3, handles });
        Some([contour, index + 1])
    }

    /// The other handle stays in line with one that is dragged, unless it `breaks`.
    pub fn drag(&mut self, by: Vec2, breaks: bool) {
        let held = self.held;
        let Some(anchor) = self.anchor() else { return };
        let Some(side) = held else { return anchor.point += by };
        anchor.handles[side] += by;
        if !breaks && anchor.handles[side] != Vec2::ZERO {
            anchor.handles[1 - side] = -anchor.handles[side].normalize() * anchor.handles[1 - side].length();
        }
    }

    pub fn set_curved(&mut self, is_curved: bool) {
        let Some([contour, index]) = self.chosen else { return };
        let Contour { anchors, is_closed } = &mut self.contours[contour];
        let (count, point) = (anchors.len(), anchors[index].point);
        let neighbour = |at: usize| {
            if *is_closed { anchors[at % count].point } else { anchors[at.clamp(count, 2 * count - 1) - count].point }
        };
        let [before, after] = [count + index - 1, count + index + 1].map(neighbour);
        let along = if is_curved && before != after { (after - before).normalize() / 3.0 } else { Vec2::ZERO };
        anchors[index].handles = [-along * point.distance(before), along * point.distance(after)];
    }

    /// A contour keeps two anchors.
    pub fn delete_anchor(&mut self) {
        if let Some([contour, index]) = self.chosen.take()
            && self.contours[contour].anchors.len() > 2
        {
            self.contours[contour].anchors.remove(index);
        }
    }

    pub fn write(&self, drawing: &mut Drawing) {
        let mut path = BezPath::new();
        for contour in self.contours.iter().filter(|contour| !contour.anchors.is_empty()) {
            path.move_to(contour.anchors[0].point);
            for CubicBez { p0, p1, p2, p3 } in contour.curves() {
                if p0 == p1 && p2 == p3 { path.line_to(p3) } else { path.curve_to(p1, p2, p3) }
            }
            path.extend(contour.is_closed.then_some(PathEl::ClosePath));
        }
        if let Some(element) = drawing.items[self.item].edit().at(&self.leaf.address) {
            set_path(element, &(self.leaf.matrix.inverse() * path));
        }
    }
}
