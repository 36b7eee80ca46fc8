//! The pen layer on the GPU. Each frame adds only the marks that are new.

use pounce_engine::{Item, Mark, Rect, Scene, Vec2};

use crate::atlas::{Atlas, Region};
use crate::gpu::{Gpu, begin_pass};
use crate::quads::{Batches, Pipelines};

pub(crate) struct PenLayer {
    target: Option<(wgpu::Texture, Region)>,
    /// Which wiping of the pen the texture shows, and how many of its marks.
    shown: Option<(u64, usize)>,
    batches: Batches,
}

impl PenLayer {
    pub fn new(gpu: &Gpu) -> Self {
        Self { target: None, shown: None, batches: Batches::new(gpu) }
    }

    /// Brings the layer up to date, and returns it unless it is blank.
    pub fn update(
        &mut self,
        gpu: &Gpu,
        pipelines: &Pipelines,
        atlas: &mut Atlas,
        encoder: &mut wgpu::CommandEncoder,
        scene: &Scene<'_>,
        size: [u32; 2],
    ) -> Option<&Region> {
        let pen = Some(scene.pen).filter(|pen| pen.mark_count() > 0)?;
        if self.target.take_if(|(texture, _)| [texture.width(), texture.height()] != size).is_some() {
            self.shown = None;
        }
        let (texture, region) = self.target.get_or_insert_with(|| {
            let texture = gpu.texture_in(pipelines.format, size);
            let region = atlas.whole(&texture);
            (texture, region)
        });
        self.batches.begin(scene, f64::from(size[0]) / scene.size.x);
        let fresh =
            self.shown.filter(|(drawing, _)| *drawing == pen.drawing()).and_then(|(_, drawn)| pen.marks_after(drawn));
        let marks = fresh.or(pen.marks_after(0)).or_else(|| {
            let (pixels, held) = pen.flattened()?;
            self.batches.region(
                Rect::around(Vec2::ZERO, scene.size),
                &atlas.own_texture([pixels.width(), pixels.height()], pixels.data()),
                [1.0; 4],
            );
            pen.marks_after(held)
        });
        for mark in marks.unwrap_or_default() {
            match mark {
                Mark::Line { from, to, width, color } => self.batches.line(atlas, *from, *to, *width, *color),
                Mark::Stamp(item) => match &**item {
                    Item::Picture(picture) => self.batches.picture(atlas, picture),
                    Item::Rect(rect, color) => self.batches.rect(atlas, *rect, *color),
                    Item::Text { .. } | Item::Shade(_) | Item::Pen => {}
                },
            }
        }
        if fresh.is_none_or(|marks| !marks.is_empty()) {
            self.batches.draw(
                pipelines,
                &mut begin_pass(encoder, texture, fresh.is_none().then_some(wgpu::Color::TRANSPARENT)),
                |_, _| {},
            );
        }
        self.shown = Some((pen.drawing(), pen.mark_count()));
        Some(region)
    }
}
