//! Draws one scene after another into a texture.

use pounce_engine::{Align, Item, Label, Rect, Scene, SceneBubble, Vec2};

use crate::atlas::Atlas;
use crate::bubbles::Bubbles;
use crate::gpu::{Gpu, begin_pass};
use crate::pen::PenLayer;
use crate::quads::{Batches, Pipelines};
use crate::text::{Placed, Setting, Text};
use crate::underlay::Underlay;

const BUBBLE_INK: [u8; 4] = [0x57, 0x5e, 0x75, 0xff];

pub struct Renderer {
    gpu: Gpu,
    pipelines: Pipelines,
    atlas: Atlas,
    batches: Batches,
    pen: PenLayer,
    text: Text,
    bubbles: Bubbles,
    underlay: Option<Underlay>,
    target: wgpu::Texture,
    chapter: u64,
    /// The scene's size, and the target's pixels per stage pixel.
    stage: Vec2,
    sharpness: f64,
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        let atlas = Atlas::new(gpu);
        Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::new(gpu, &atlas),
            atlas,
            batches: Batches::default(),
            pen: PenLayer::default(),
            text: Text::new(gpu),
            bubbles: Bubbles::default(),
            underlay: None,
            target: gpu.texture([1, 1]),
            chapter: 0,
            stage: Vec2::ZERO,
            sharpness: 0.0,
        }
    }

    /// For moving pictures. On a software adapter, it gives up placing the back of a scene between pixels, for speed.
    pub fn for_playing(gpu: &Gpu) -> Self {
        Self { underlay: gpu.is_software().then(Underlay::default), ..Self::new(gpu) }
    }

    /// Draws a scene at this many pixels. The texture is the same one for as long as the size is.
    pub fn draw(&mut self, scene: &Scene<'_>, size: [u32; 2]) -> &wgpu::Texture {
        let size = size.map(|side| side.clamp(1, self.gpu.longest_side()));
        if [self.target.width(), self.target.height()] != size {
            self.target = self.gpu.texture(size);
        }
        let sharpness = f64::from(size[0]) / scene.size.x;
        self.atlas.begin_frame(sharpness != self.sharpness, scene.chapter != self.chapter);
        (self.stage, self.sharpness, self.chapter) = (scene.size, sharpness, scene.chapter);
        self.batches.begin(scene, sharpness);
        self.text.begin_frame();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let done = self.underlay.as_mut().map_or(0, |underlay| {
            let (done, pixels) = underlay.draw(scene, size);
            self.gpu.upload(&self.target, [0, 0], size, pixels);
            done
        });
        for item in &scene.items[done..] {
            match item {
                Item::Picture(picture) => self.batches.picture(&mut self.atlas, picture),
                Item::Rect(rect, color) => self.batches.rect(&mut self.atlas, *rect, *color),
                Item::Text { label, position, scale, opacity } => self.label(label, *position, *scale, *opacity),
                Item::Pen => {
                    let layer = self.pen.update(&self.gpu, &self.pipelines, &mut self.atlas, &mut encoder, scene, size);
                    layer
                        .into_iter()
                        .for_each(|layer| self.batches.region(Rect::around(Vec2::ZERO, scene.size), layer, [1.0; 4]));
                }
            }
        }
        scene.bubbles.iter().for_each(|bubble| self.bubble(bubble));
        self.text.prepare(&self.gpu, size);
        let mut pass = begin_pass(&mut encoder, &self.target, self.underlay.is_none().then_some(wgpu::Color::WHITE));
        self.batches.draw(&self.gpu, &self.pipelines, &mut pass, |run, pass| self.text.draw(run, pass));
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        &self.target
    }

    /// How many draw calls the last scene took, not counting the pen's.
    pub fn draw_calls(&self) -> usize {
        self.batches.len()
    }

    /// `corner` is in the scene's coordinates.
    fn put_text(&mut self, mut placed: Placed) {
        placed.corner =
            Vec2::new(self.stage.x / 2.0 + placed.corner.x, self.stage.y / 2.0 - placed.corner.y) * self.sharpness;
        placed.scale *= self.sharpness as f32;
        let run = self.batches.text_run(self.text.runs.len());
        self.text.runs.resize_with(run + 1, Vec::new);
        self.text.runs[run].push(placed);
    }

    /// Light text gets a dark outline, so that it reads on any backdrop.
    fn label(&mut self, label: &Label, position: Vec2, scale: f64, opacity: f32) {
        let Some(text) = label.text.clone() else { return };
        let shaped = self.text.shape(Setting {
            text,
            metrics: [label.size, label.size * 1.25].map(f32::to_bits),
            bold: true,
            wrap: None,
            align: label.align,
        });
        let corner = position + Vec2::new(label.align.shift() - 0.5, 0.5).times(shaped.size) * scale;
        let ([r, g, b], thickness) = (label.color, (f64::from(label.size) * scale / 16.0).max(1.0));
        let is_light = 2 * u32::from(r) + 5 * u32::from(g) + u32::from(b) > 8 * 150;
        let outline = (0..8).filter(|_| is_light).map(|step| {
            (
                Vec2::from_direction(f64::from(step) * 45.0) * thickness,
                [0x24, 0x1c, 0x3c, (opacity.powi(8) * 255.0) as u8],
            )
        });
        for (offset, color) in outline.chain([(Vec2::ZERO, [r, g, b, (opacity * 255.0) as u8])]) {
            self.put_text(Placed { shaped: shaped.clone(), corner: corner + offset, scale: scale as f32, color });
        }
    }

    fn bubble(&mut self, bubble: &SceneBubble) {
        let text = bubble.bubble.text.as_str().into();
        let shaped = self.text.shape(Setting {
            text,
            metrics: [13.5, 16.0].map(f32::to_bits),
            bold: false,
            wrap: Some(170),
            align: Align::Left,
        });
        let (picture, corner) = self.bubbles.place(bubble, shaped.size, self.stage);
        self.batches.picture(&mut self.atlas, &picture);
        self.put_text(Placed { shaped, corner, scale: 1.0, color: BUBBLE_INK });
    }
}
