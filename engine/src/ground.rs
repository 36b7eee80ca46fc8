//! Ground in the shape of a costume: its opaque pixels, as runs in upright columns.

use std::ops::Range;

use crate::geometry::{EPSILON, floor};
use crate::{Costume, Pose, Rect, Vec2};

/// Ground with a longer side than this has columns wider than a pixel.
const MOST_COLUMNS: f64 = 4096.0;

/// Places are from the actor's position.
#[derive(Debug)]
pub(crate) struct Ground {
    /// The picture and the pose that it was made from.
    source: (u64, Rect, Pose),
    /// The left side of the first column, and the width of each.
    left: f64,
    pub pixel: f64,
    /// In each column, the bottom and top of each run.
    columns: Vec<Vec<[f64; 2]>>,
    pub bounds: Rect,
}

impl Ground {
    /// `pose` has no position.
    pub fn new(costume: &Costume, pose: Pose) -> Self {
        let (frame, whole) = (costume.frame, pose.frame_bounds(costume.frame));
        let pixel = (whole.size().x.max(whole.size().y) / MOST_COLUMNS).max(1.0);
        let [width, height] = [pose.right.length() * frame.size().x, pose.up.length() * frame.size().y]
            .map(|side| (side / pixel).round() as u32);
        let picture = costume.art.render_sharply(width.max(1), height.max(1));
        let inverse = (pose.right.x * pose.up.y - pose.right.y * pose.up.x).recip();
        let is_opaque = |point: Vec2| {
            let x = (point.x * pose.up.y - point.y * pose.up.x) * inverse - frame.min.x;
            let y = frame.max.y - (point.y * pose.right.x - point.x * pose.right.y) * inverse;
            let (x, y) =
                (x / frame.size().x * f64::from(picture.width()), y / frame.size().y * f64::from(picture.height()));
            let is_inside = (0.0..f64::from(picture.width())).contains(&x) && y >= 0.0;
            is_inside && picture.pixel(x as u32, y as u32).is_some_and(|pixel| pixel.alpha() >= 120)
        };
        let [across, up] = [0, 1].map(|axis| (whole.size()[axis] / pixel).round() as u32);
        let column = |column: u32| {
            let mut runs: Vec<[f64; 2]> = Vec::new();
            let mut was_opaque = false;
            for row in 0..up {
                let corner = whole.min + Vec2::new(column.into(), row.into()) * pixel;
                let is_opaque = is_opaque(corner + Vec2::new(0.5, 0.5) * pixel);
                match runs.last_mut() {
                    Some(run) if is_opaque && was_opaque => run[1] = corner.y + pixel,
                    _ => runs.extend(is_opaque.then_some([corner.y, corner.y + pixel])),
                }
                was_opaque = is_opaque;
            }
            runs
        };
        let source = (costume.art.id(), frame, pose);
        let mut ground =
            Self { source, left: whole.min.x, pixel, columns: (0..across).map(column).collect(), bounds: whole };
        ground.bounds = ground.boxes(0..across as usize).reduce(Rect::union).unwrap_or_default();
        ground
    }

    pub fn is_of(&self, costume: &Costume, pose: Pose) -> bool {
        self.source == (costume.art.id(), costume.frame, pose)
    }

    /// The columns from the one that holds `low` to the one that holds `high`.
    fn span(&self, low: f64, high: f64) -> Range<usize> {
        let column = |x: f64| floor((x - self.left) / self.pixel);
        let within = |column: i32| (column.max(0) as usize).min(self.columns.len());
        within(column(low))..within(column(high).saturating_add(1))
    }

    fn boxes(&self, columns: Range<usize>) -> impl DoubleEndedIterator<Item = Rect> {
        columns.flat_map(move |column| {
            let [left, right] = [column, column + 1].map(|column| self.left + column as f64 * self.pixel);
            let run =
                move |[bottom, top]: &[f64; 2]| Rect { min: Vec2::new(left, *bottom), max: Vec2::new(right, *top) };
            self.columns[column].iter().map(run)
        })
    }

    /// The bounds of the runs that a box overlaps.
    pub fn part_in(&self, area: Rect) -> Option<Rect> {
        self.boxes(self.span(area.min.x, area.max.x)).filter(|run| run.overlaps(area)).reduce(Rect::union)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.boxes(self.span(point.x, point.x)).any(|run| run.contains(point))
    }

    /// How far a box can go along an axis, if it meets the ground within about `distance`.
    pub fn gap(&self, moving: Rect, axis: usize, distance: f64) -> Option<f64> {
        let area = moving.union(moving.moved(Vec2::along(axis, distance))).grown(EPSILON);
        let mut gaps =
            self.boxes(self.span(area.min.x, area.max.x)).filter_map(|run| moving.gap_to(run, axis, distance));
        match axis {
            0 if distance > 0.0 => gaps.next(),
            0 => gaps.next_back(),
            _ => gaps.reduce(f64::min),
        }
    }

    /// How far along a ray of length 1 the ground begins, if that is within `reach`.
    pub fn ray(&self, from: Vec2, heading: Vec2, reach: f64) -> Option<f64> {
        let end = from.x + heading.x * reach.min(1e15);
        let runs = self.boxes(self.span(from.x.min(end), from.x.max(end)));
        runs.filter_map(|run| run.ray(from, heading)).reduce(f64::min)
    }
}
