//! A picture's pixels at one size, and where in each row there is anything to draw.

use std::ops::Range;

use pounce_engine::{Art, Effects};

/// Premultiplied RGBA.
pub(crate) type Pixel = [u8; 4];

/// Pixels in a row that are all opaque, or all partly so.
pub(crate) struct Run {
    pub row: usize,
    pub columns: Range<usize>,
    pub is_opaque: bool,
}

pub(crate) struct Raster {
    pub size: [usize; 2],
    pub pixels: Vec<Pixel>,
    pub runs: Vec<Run>,
}

impl Raster {
    pub fn new(art: &Art, [width, height]: [u32; 2]) -> Self {
        let rendered = art.render_sharply(width, height);
        let (size, mut runs) = ([rendered.width(), rendered.height()].map(|side| side as usize), Vec::new());
        let pixels = rendered.data().as_chunks().0.to_vec();
        for (row, line) in pixels.chunks(size[0]).enumerate() {
            let (kind, mut end) = (|pixel: &Pixel| (pixel[3] == 0, pixel[3] == 255), 0);
            for run in line.chunk_by(|a, b| kind(a) == kind(b)) {
                let (is_clear, is_opaque) = kind(&run[0]);
                end += run.len();
                runs.extend((!is_clear).then_some(Run { row, columns: end - run.len()..end, is_opaque }));
            }
        }
        Self { size, pixels, runs }
    }

    /// A copy with the colour and brightness effects, and perhaps mirrored.
    pub fn varied(&self, effects: &Effects, is_mirrored: bool) -> Self {
        let (effects, mut last) = (Effects { ghost: 0.0, ..*effects }, ([0; 4], [0; 4]));
        let tint = |pixel: &Pixel| {
            if *pixel != last.0 {
                let color = effects.tint(pixel.map(|channel| f32::from(channel) / 255.0));
                last = (*pixel, color.map(|channel| ((channel * 255.0 + 0.5) as u8).min(pixel[3])));
            }
            last.1
        };
        let (mut pixels, width): (Vec<Pixel>, usize) = (self.pixels.iter().map(tint).collect(), self.size[0]);
        if is_mirrored {
            pixels.chunks_mut(width).for_each(<[Pixel]>::reverse);
        }
        let run = |run: &Run| {
            let Range { start, end } = run.columns;
            Run { columns: if is_mirrored { width - end..width - start } else { start..end }, ..*run }
        };
        Self { size: self.size, pixels, runs: self.runs.iter().map(run).collect() }
    }
}
