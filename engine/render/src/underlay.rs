//! The back of a scene, copied together by the processor. A software adapter takes many times longer over the same
//! backdrops, layers and tiles, as it runs a shader for every pixel of each.

use std::ops::Range;

use pounce_engine::{Art, Effects, Item, Picture, Rect, Scene, Vec2};
use rustc_hash::FxHashMap;

/// Rasters are let go once they hold this many times the target's pixels, but for those of the last frame.
const CROWDED: usize = 16;

type Pixel = [u8; 4];

/// Pixels in a row that are all opaque, or all partly so.
struct Run {
    row: usize,
    columns: Range<usize>,
    is_opaque: bool,
}

struct Raster {
    width: usize,
    pixels: Vec<Pixel>,
    runs: Vec<Run>,
    last_frame: u64,
}

impl Raster {
    fn new(art: &Art, [width, height]: [u32; 2], is_mirrored: bool) -> Self {
        let rendered = art.render(width, height);
        let (width, mut pixels) = (rendered.width() as usize, rendered.data().as_chunks().0.to_vec());
        let mut runs = Vec::new();
        for (row, line) in pixels.chunks_mut(width).enumerate() {
            if is_mirrored {
                line.reverse();
            }
            let (kind, mut end) = (|pixel: &Pixel| (pixel[3] == 0, pixel[3] == 255), 0);
            for run in line.chunk_by(|a, b| kind(a) == kind(b)) {
                let (is_clear, is_opaque) = kind(&run[0]);
                end += run.len();
                runs.extend((!is_clear).then_some(Run { row, columns: end - run.len()..end, is_opaque }));
            }
        }
        Self { width, pixels, runs, last_frame: 0 }
    }
}

#[derive(Default)]
pub(crate) struct Underlay {
    size: [usize; 2],
    pixels: Vec<Pixel>,
    /// By the art's id, the size in pixels, and whether it is mirrored.
    rasters: FxHashMap<(u64, [u32; 2], bool), Raster>,
    frame: u64,
}

/// Premultiplied `source` over `target`.
fn blend(target: &mut [Pixel], source: &[Pixel]) {
    for (target, source) in target.iter_mut().zip(source) {
        let (below, through) = (u32::from_le_bytes(*target), 256 - u32::from(source[3]));
        let scaled = |pairs: u32| (((pairs & 0x00ff_00ff) * through) >> 8) & 0x00ff_00ff;
        *target = u32::from_le_bytes(*source).wrapping_add(scaled(below) | (scaled(below >> 8) << 8)).to_le_bytes();
    }
}

impl Underlay {
    /// Draws the items up to the first that needs a shader. Returns how many that was, and the pixels.
    pub fn draw(&mut self, scene: &Scene<'_>, size: [u32; 2]) -> (usize, &[u8]) {
        let size = size.map(|side| side as usize);
        let held: usize = self.rasters.values().map(|raster| raster.pixels.len()).sum();
        if std::mem::replace(&mut self.size, size) != size || held > CROWDED * size[0] * size[1] {
            self.rasters.retain(|_, raster| raster.last_frame == self.frame);
        }
        self.frame += 1;
        self.pixels.clear();
        self.pixels.resize(size[0] * size[1], [255; 4]);
        let scale = Vec2::new(size[0] as f64 / scene.size.x, size[1] as f64 / scene.size.y);
        let to_pixels = |at: Vec2| Vec2::new(scene.size.x / 2.0 + at.x, scene.size.y / 2.0 - at.y).times(scale);
        let mut draws = |item: &&Item| match item {
            Item::Picture(picture) => !scene.crisp && self.picture(picture, scale, to_pixels),
            Item::Rect(Rect { min, max }, [r, g, b]) => {
                self.fill(to_pixels(Vec2::new(min.x, max.y)), to_pixels(Vec2::new(max.x, min.y)), [*r, *g, *b, 255]);
                true
            }
            Item::Pen => scene.pen.mark_count() == 0,
            Item::Text { .. } => false,
        };
        (scene.items.iter().take_while(|item| draws(item)).count(), self.pixels.as_flattened())
    }

    fn fill(&mut self, from: Vec2, to: Vec2, color: Pixel) {
        let [columns, rows] = [0, 1].map(|axis| {
            let [from, to] = [from, to].map(|corner| (corner[axis].round() as usize).min(self.size[axis]));
            from.min(to)..to
        });
        rows.for_each(|row| self.pixels[row * self.size[0]..][columns.clone()].fill(color));
    }

    /// Takes only vector art that is upright, at full size and without effects, and puts it on whole pixels.
    fn picture(
        &mut self,
        Picture { art, frame, pose, effects }: &Picture,
        scale: Vec2,
        to_pixels: impl Fn(Vec2) -> Vec2,
    ) -> bool {
        // Rounding up leaves no gaps between tiles.
        let size = frame.size().times(scale).map(|side| (side - 0.01).ceil());
        let is_upright = (pose.right.x.abs() - 1.0).abs() + (pose.up.y - 1.0).abs() + pose.right.y.abs() < 1e-9;
        let is_modest = (0..2).all(|axis| (1.0..=2.0 * self.size[axis] as f64).contains(&size[axis]));
        if !(art.is_vector() && is_upright && is_modest && *effects == Effects::default()) {
            return false;
        }
        let (is_mirrored, size) = (pose.right.x < 0.0, [size.x as u32, size.y as u32]);
        let corner = to_pixels(pose.apply(Vec2::new(if is_mirrored { frame.max.x } else { frame.min.x }, frame.max.y)));
        let [left, top] = [corner.x, corner.y].map(|at| (at + 0.5).floor().clamp(-1e6, 1e6) as isize);
        let raster =
            self.rasters.entry((art.id(), size, is_mirrored)).or_insert_with(|| Raster::new(art, size, is_mirrored));
        raster.last_frame = self.frame;
        let [width, height] = self.size.map(|side| side as isize);
        for Run { row, columns, is_opaque } in &raster.runs {
            let (y, from, to) =
                (top + *row as isize, (left + columns.start as isize).max(0), (left + columns.end as isize).min(width));
            if (0..height).contains(&y) && from < to {
                let target = &mut self.pixels[(y * width + from) as usize..(y * width + to) as usize];
                let source = &raster.pixels[row * raster.width + (from - left) as usize..][..target.len()];
                if *is_opaque { target.copy_from_slice(source) } else { blend(target, source) }
            }
        }
        true
    }
}
