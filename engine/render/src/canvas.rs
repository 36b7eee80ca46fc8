//! Pixels that the processor draws on. Positions count from the top left, and shares are out of [`WHOLE`].

use std::ops::Range;

use pounce_engine::{Rect, Vec2};

use crate::raster::{Pixel, Raster, Run};

pub(crate) const WHOLE: u32 = 256;
/// Every other byte of a spread colour.
const LANES: u64 = 0x00ff_00ff_00ff_00ff;

/// A colour with a spare byte above each channel, so that one multiplication scales all four.
fn spread(pixel: Pixel) -> u64 {
    let packed = u64::from(u32::from_le_bytes(pixel));
    (packed | (packed << 24)) & LANES
}

fn mix(from: u64, to: u64, share: u64) -> u64 {
    ((from * (u64::from(WHOLE) - share) + to * share) >> 8) & LANES
}

fn packed(color: u64) -> Pixel {
    ((color | (color >> 24)) as u32).to_le_bytes()
}

fn faded(pixel: Pixel, share: u32) -> Pixel {
    let (color, scaled) =
        (u32::from_le_bytes(pixel), |pairs: u32| (((pairs & 0x00ff_00ff) * share) >> 8) & 0x00ff_00ff);
    (scaled(color) | (scaled(color >> 8) << 8)).to_le_bytes()
}

fn cover(target: &mut Pixel, source: Pixel) {
    let through = faded(*target, WHOLE - (u32::from_le_bytes(source) >> 24));
    *target = u32::from_le_bytes(source).wrapping_add(u32::from_le_bytes(through)).to_le_bytes();
}

#[derive(Default)]
pub(crate) struct Canvas {
    pub size: [usize; 2],
    pub pixels: Vec<Pixel>,
}

impl Canvas {
    pub fn clear(&mut self, size: [usize; 2]) {
        self.size = size;
        self.pixels.clear();
        self.pixels.resize(size[0] * size[1], [255; 4]);
    }

    pub fn swap_red_and_blue(&mut self) {
        for pixel in &mut self.pixels {
            let color = u32::from_le_bytes(*pixel);
            *pixel = ((color & 0xff00_ff00) | (color & 0x00ff_00ff).rotate_left(16)).to_le_bytes();
        }
    }

    /// The pixels along an axis whose middles lie between two positions.
    fn between(&self, axis: usize, from: f64, to: f64) -> Range<usize> {
        let [from, to] = [from, to].map(|at| ((at + 0.5) as usize).min(self.size[axis]));
        from.min(to)..to
    }

    pub fn fill(&mut self, from: Vec2, to: Vec2, color: Pixel) {
        let [columns, rows] = [0, 1].map(|axis| self.between(axis, from[axis], to[axis]));
        rows.for_each(|row| self.pixels[row * self.size[0]..][columns.clone()].fill(color));
    }

    /// The part of a stretch of one row that is on the canvas, and how many pixels were cut from its start.
    fn stretch(&mut self, [left, y]: [isize; 2], length: usize) -> (&mut [Pixel], usize) {
        let [width, height] = self.size.map(|side| side as isize);
        let (from, to) = (left.max(0), (left + length as isize).min(width));
        if !(0..height).contains(&y) || from >= to {
            return (&mut [], 0);
        }
        (&mut self.pixels[(y * width + from) as usize..(y * width + to) as usize], (from - left) as usize)
    }

    /// Draws a raster pixel for pixel.
    pub fn copy(&mut self, raster: &Raster, [left, top]: [isize; 2], opacity: u32) {
        for Run { row, columns, is_opaque } in &raster.runs {
            let (target, cut) = self.stretch([left + columns.start as isize, top + *row as isize], columns.len());
            let source = &raster.pixels[row * raster.size[0] + columns.start + cut..][..target.len()];
            match (opacity, is_opaque) {
                (WHOLE, true) => target.copy_from_slice(source),
                (WHOLE, false) => target.iter_mut().zip(source).for_each(|(target, source)| cover(target, *source)),
                _ => target.iter_mut().zip(source).for_each(|(target, source)| cover(target, faded(*source, opacity))),
            }
        }
    }

    /// Draws a raster smoothly over a parallelogram, given its top left corner and the two sides from there.
    pub fn sample(&mut self, raster: &Raster, corner: Vec2, [across, down]: [Vec2; 2], opacity: u32) {
        const ONE: f64 = 65536.0;
        let ([width, height], area) = (raster.size, across.x * down.y - across.y * down.x);
        let size = Vec2::new(width as f64, height as f64);
        let to_texels = |by: Vec2| {
            Vec2::new(by.x * down.y - by.y * down.x, by.y * across.x - by.x * across.y).times(size) * area.recip()
        };
        let (step, last) = (to_texels(Vec2::new(1.0, 0.0)), raster.size.map(|side| (side as i64 - 1) << 16));
        let Some(bounds) = Rect::holding([corner, corner + across, corner + down, corner + across + down]) else {
            return;
        };
        for row in self.between(1, bounds.min.y, bounds.max.y) {
            let (start, mut from, mut to) =
                (to_texels(Vec2::new(0.0, row as f64 + 0.5) - corner), bounds.min.x, bounds.max.x);
            for axis in (0..2).filter(|axis| step[*axis].abs() > 1e-9) {
                let [one, other] = [0.0, size[axis]].map(|edge| (edge - start[axis]) / step[axis]);
                from = from.max(one.min(other));
                to = to.min(one.max(other));
            }
            let columns = self.between(0, from, to);
            let first = (start + step * (columns.start as f64 + 0.5)).map(|at| at - 0.5);
            let [mut at, step] = [first, step].map(|pair| [pair.x, pair.y].map(|texels| (texels * ONE) as i64));
            for target in &mut self.pixels[row * self.size[0]..][columns] {
                let [u, v] = [0, 1].map(|axis| at[axis].max(0).min(last[axis]));
                at = [at[0].wrapping_add(step[0]), at[1].wrapping_add(step[1])];
                let (index, right) = ((v >> 16) as usize * width + (u >> 16) as usize, usize::from(u < last[0]));
                let below = index + if v < last[1] { width } else { 0 };
                let near = [index, index + right, below, below + right].map(|index| raster.pixels[index]);
                if near.iter().fold(0, |any, pixel| any | u32::from_le_bytes(*pixel)) != 0 {
                    let ([a, b, c, d], [x, y]) = (near.map(spread), [u, v].map(|at| (at as u64 >> 8) & 255));
                    let color = mix(mix(a, b, x), mix(c, d, x), y);
                    cover(target, packed(mix(0, color, opacity.into())));
                }
            }
        }
    }

    /// Puts a colour that is not premultiplied through a mask, which has a byte for each pixel.
    pub fn stencil(&mut self, mask: &[u8], width: usize, [left, top]: [isize; 2], [r, g, b, a]: [u8; 4]) {
        let share = |byte: u8| u32::from(byte) + u32::from(byte >> 7);
        for (line, y) in mask.chunks(width.max(1)).zip(top..) {
            let (target, cut) = self.stretch([left, y], line.len());
            for (target, coverage) in target.iter_mut().zip(&line[cut..]) {
                cover(target, faded([r, g, b, 255], (share(*coverage) * share(a)) >> 8));
            }
        }
    }
}
