//! Draws one scene after another into a texture.

use std::rc::Rc;

use pounce_engine::{Align, Art, Dialogue, Item, Label, Painter, Picture, Pixmap, Rect, Scene, SceneBubble, Vec2};

use crate::atlas::Atlas;
use crate::bubbles::Bubbles;
use crate::dialogue::DialogueBox;
use crate::gpu::{Download, FORMAT, Gpu, begin_pass};
use crate::lettering::{Letterer, Letterings};
use crate::pen::PenLayer;
use crate::quads::{Batches, Pipelines};
use crate::text::{Placed, Setting, Shaped, Text};
use crate::underlay::Underlay;

const BUBBLE_INK: [u8; 4] = [0x57, 0x5e, 0x75, 0xff];

enum Words {
    Glyphs(Vec<Placed>),
    Picture(Picture),
}

pub struct Renderer {
    gpu: Gpu,
    pipelines: Pipelines,
    atlas: Atlas,
    batches: Batches,
    pen: PenLayer,
    text: Text,
    letterings: Letterings,
    bubbles: Bubbles,
    dialogue_box: DialogueBox,
    underlay: Option<Underlay>,
    target: wgpu::Texture,
    photo: Option<Download>,
    chapter: u64,
    /// The scene's size, and the target's pixels per stage pixel.
    stage: Vec2,
    sharpness: f64,
}

/// A scene on its way into a renderer.
struct Frame<'a> {
    renderer: &'a mut Renderer,
    scene: &'a Scene<'a>,
    /// It draws the items up to the first that needs a shader.
    underlay: Option<&'a mut Underlay>,
    encoder: &'a mut wgpu::CommandEncoder,
}

impl Painter for Frame<'_> {
    fn item(&mut self, item: &Item) {
        self.underlay.take_if(|underlay| !self.renderer.underlay_item(underlay, self.scene, item));
        if self.underlay.is_none() {
            self.renderer.put_item(self.scene, item, self.encoder);
        }
    }

    fn actors(&mut self, mut pictures: &[Picture<&Rc<Art>>]) {
        if let Some(underlay) = &mut self.underlay {
            pictures = &pictures[pictures.iter().take_while(|picture| underlay.picture(**picture)).count()..];
        }
        if !pictures.is_empty() {
            self.underlay = None;
            self.renderer.batches.pictures(&mut self.renderer.atlas, pictures);
        }
    }
}

impl Renderer {
    pub fn new(gpu: &Gpu) -> Self {
        Self::with_format(gpu, FORMAT)
    }

    fn with_format(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let atlas = Atlas::new(gpu);
        Self {
            gpu: gpu.clone(),
            pipelines: Pipelines::new(gpu, &atlas, format),
            atlas,
            batches: Batches::new(gpu),
            pen: PenLayer::new(gpu),
            text: Text::new(gpu, format),
            letterings: Letterings::default(),
            bubbles: Bubbles::default(),
            dialogue_box: DialogueBox::default(),
            underlay: None,
            target: gpu.texture_in(format, [1, 1]),
            photo: None,
            chapter: 0,
            stage: Vec2::ZERO,
            sharpness: 0.0,
        }
    }

    /// For moving pictures in a window of this format. On a software adapter, it gives up placing upright pictures
    /// between pixels, for speed, and draws in the window's order of channels, so that the result can be copied there.
    pub fn for_playing(gpu: &Gpu, window: wgpu::TextureFormat) -> Self {
        if gpu.is_software() { Self::with_underlay(gpu, window) } else { Self::new(gpu) }
    }

    /// One whose processor draws what it can, whatever the adapter.
    pub fn with_underlay(gpu: &Gpu, window: wgpu::TextureFormat) -> Self {
        let format = if window == wgpu::TextureFormat::Bgra8Unorm { window } else { FORMAT };
        Self { underlay: Some(Underlay::default()), ..Self::with_format(gpu, format) }
    }

    /// Text with a letter that no font has will be drawn by this.
    pub fn set_letterer(&mut self, letterer: Letterer) {
        self.letterings.letterer = Some(letterer);
    }

    /// Draws a scene at this many pixels. The texture is the same one for as long as the size is.
    pub fn draw(&mut self, scene: &Scene<'_>, size: [u32; 2]) -> &wgpu::Texture {
        let size = size.map(|side| side.clamp(1, self.gpu.longest_side()));
        if [self.target.width(), self.target.height()] != size {
            self.target = self.gpu.texture_in(self.target.format(), size);
        }
        let sharpness = f64::from(size[0]) / scene.size.x;
        self.atlas.begin_frame(sharpness != self.sharpness, scene.chapter != self.chapter);
        self.stage = scene.size;
        self.sharpness = sharpness;
        self.chapter = scene.chapter;
        self.batches.begin(scene, sharpness);
        self.text.begin_frame();
        self.letterings.begin_frame();
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let mut underlay = self.underlay.take();
        if let Some(underlay) = &mut underlay {
            underlay.begin(scene, size);
        }
        scene.paint(&mut Frame { renderer: self, scene, underlay: underlay.as_mut(), encoder: &mut encoder });
        if let Some(underlay) = &mut underlay {
            self.upload(underlay);
        }
        self.underlay = underlay;
        scene.bubbles.iter().for_each(|bubble| self.bubble(bubble));
        scene.dialogue.iter().for_each(|dialogue| self.dialogue(dialogue));
        self.text.prepare(&self.gpu, size);
        let mut pass = begin_pass(&mut encoder, &self.target, self.underlay.is_none().then_some(wgpu::Color::WHITE));
        self.batches.draw(&self.pipelines, &mut pass, |run, pass| self.text.draw(run, pass));
        drop(pass);
        self.gpu.queue.submit([encoder.finish()]);
        &self.target
    }

    /// The picture that was drawn last as the asking began. Ask once a frame until it comes.
    pub fn photograph(&mut self) -> Option<Pixmap> {
        self.photo.get_or_insert_with(|| self.gpu.begin_download(&self.target));
        self.gpu.device.poll(wgpu::PollType::Poll).ok()?;
        let photo = self.photo.take_if(|photo| photo.is_over())?;
        let mut pixels = Pixmap::new(photo.size[0], photo.size[1])?;
        pixels.data_mut().copy_from_slice(&photo.pixels().ok()?);
        Some(pixels)
    }

    /// How many draw calls the last scene took, not counting the pen's.
    pub fn draw_calls(&self) -> usize {
        self.batches.len()
    }

    fn put_item(&mut self, scene: &Scene<'_>, item: &Item, encoder: &mut wgpu::CommandEncoder) {
        let screen = Rect::around(Vec2::ZERO, scene.size);
        match item {
            Item::Picture(picture) => self.batches.picture(&mut self.atlas, picture),
            Item::Rect(rect, color) => self.batches.rect(&mut self.atlas, *rect, *color),
            Item::Text { label, position, scale, opacity } => self.put_label(label, *position, *scale, *opacity),
            Item::Shade(opacity) => self.batches.region(screen, self.atlas.white(), [0.0, 0.0, 0.0, *opacity]),
            Item::Pen => {
                let size = [self.target.width(), self.target.height()];
                if let Some(layer) = self.pen.update(&self.gpu, &self.pipelines, &mut self.atlas, encoder, scene, size)
                {
                    self.batches.region(screen, layer, [1.0; 4]);
                }
            }
        }
    }

    /// Returns whether the processor could draw it.
    fn underlay_item(&mut self, underlay: &mut Underlay, scene: &Scene<'_>, item: &Item) -> bool {
        match item {
            Item::Picture(picture) => underlay.picture(picture.borrowed()),
            Item::Rect(rect, color) => {
                underlay.rect(*rect, *color);
                true
            }
            Item::Text { label, position, scale, opacity } => match self.label(label, *position, *scale, *opacity) {
                Words::Glyphs(layers) => layers.iter().all(|placed| self.text.paint(placed, &mut underlay.canvas)),
                Words::Picture(picture) => underlay.picture(picture.borrowed()),
            },
            Item::Shade(opacity) => {
                underlay.shade(*opacity);
                true
            }
            Item::Pen => scene.pen.mark_count() == 0,
        }
    }

    fn upload(&self, underlay: &mut Underlay) {
        if self.target.format() != FORMAT {
            underlay.canvas.swap_red_and_blue();
        }
        let size = [self.target.width(), self.target.height()];
        self.gpu.upload(&self.target, [0, 0], size, underlay.canvas.pixels.as_flattened());
    }

    /// `corner` is in the scene's coordinates.
    fn place_text(&self, shaped: Rc<Shaped>, corner: Vec2, scale: f64, color: [u8; 4]) -> Placed {
        let corner = Vec2::new(self.stage.x / 2.0 + corner.x, self.stage.y / 2.0 - corner.y) * self.sharpness;
        Placed { shaped, corner, scale: scale as f32 * self.sharpness as f32, color }
    }

    fn put_text(&mut self, placed: Placed) {
        let run = self.batches.text_run(self.text.runs.len());
        self.text.runs.resize_with(run + 1, Vec::new);
        self.text.runs[run].push(placed);
    }

    fn put_label(&mut self, label: &Label, position: Vec2, scale: f64, opacity: f32) {
        match self.label(label, position, scale, opacity) {
            Words::Glyphs(layers) => layers.into_iter().for_each(|placed| self.put_text(placed)),
            Words::Picture(picture) => self.batches.picture(&mut self.atlas, &picture),
        }
    }

    fn dialogue(&mut self, dialogue: &Dialogue) {
        let parts = self.dialogue_box.lay_out(dialogue, self.stage, |label| self.text.shape(Setting::of(label)).size);
        parts.panels.iter().for_each(|panel| self.batches.picture(&mut self.atlas, panel));
        parts.labels.iter().for_each(|(label, position)| self.put_label(label, *position, 1.0, 1.0));
    }

    /// Light text gets a dark outline, so that it reads on any backdrop.
    fn label(&mut self, label: &Label, position: Vec2, scale: f64, opacity: f32) -> Words {
        let setting = Setting::of(label);
        let shaped = self.text.shape(setting.clone());
        let corner = position + Vec2::new(label.align.shift() - 0.5, 0.5).times(shaped.size) * scale;
        let ([r, g, b], thickness) = (label.color, (f64::from(label.size) * scale / 16.0).max(1.0));
        let is_light = 2 * u32::from(r) + 5 * u32::from(g) + u32::from(b) > 8 * 150;
        if shaped.lacks_letters
            && let Some(lettered) = self.letterings.draw(&setting, label.color, is_light, scale * self.sharpness)
        {
            let middle = position + Vec2::new(label.align.shift() * lettered.size.x * scale, 0.0);
            return Words::Picture(lettered.picture(middle, scale, opacity));
        }
        let outline = (0..8).filter(|_| is_light).map(|step| {
            (
                Vec2::from_direction(f64::from(step) * 45.0) * thickness,
                [0x24, 0x1c, 0x3c, (opacity.powi(8) * 255.0) as u8],
            )
        });
        let layers = outline.chain([(Vec2::ZERO, [r, g, b, (opacity * 255.0) as u8])]);
        Words::Glyphs(
            layers.map(|(offset, color)| self.place_text(shaped.clone(), corner + offset, scale, color)).collect(),
        )
    }

    fn bubble(&mut self, bubble: &SceneBubble) {
        let text = bubble.bubble.text.as_str().into();
        let setting =
            Setting { text, metrics: [13.5, 16.0].map(f32::to_bits), bold: false, wrap: Some(170), align: Align::Left };
        let (shaped, [r, g, b, _]) = (self.text.shape(setting.clone()), BUBBLE_INK);
        let lettered =
            shaped.lacks_letters.then(|| self.letterings.draw(&setting, [r, g, b], false, self.sharpness)).flatten();
        let size = lettered.as_ref().map_or(shaped.size, |lettered| lettered.size);
        let (picture, corner) = self.bubbles.place(bubble, size, self.stage);
        self.batches.picture(&mut self.atlas, &picture);
        match lettered {
            Some(lettered) => {
                let middle = corner + size.times(Vec2::new(0.5, -0.5));
                self.batches.picture(&mut self.atlas, &lettered.picture(middle, 1.0, 1.0));
            }
            None => self.put_text(self.place_text(shaped, corner, 1.0, BUBBLE_INK)),
        }
    }
}
