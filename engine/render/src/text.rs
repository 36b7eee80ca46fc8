//! Text on the stage, by glyphon. Shaped lines are kept for as long as they are drawn.

use std::rc::Rc;
use std::sync::Arc;

use glyphon::cosmic_text::Align as TextAlign;
use glyphon::{
    Attrs, Buffer, Color, Family, FontSystem, Metrics, Shaping, SwashCache, SwashContent, TextArea, TextAtlas,
    TextRenderer, Viewport, Weight, fontdb,
};
use pounce_engine::{Align, BOLD_FONT, Label, REGULAR_FONT, Vec2, is_built_in};
use rustc_hash::FxHashMap;

use crate::canvas::Canvas;
use crate::gpu::Gpu;

/// Bigger glyphs than this, in the target's pixels, would crowd the others out of glyphon's atlas.
const LARGEST: f32 = 600.0;
/// The most glyphs that are kept for the processor to draw.
const MOST_GLYPHS: usize = 2000;

/// Text, and how it is set. Sizes are in stage pixels.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Setting {
    pub text: Rc<str>,
    /// The bits of the font size and of the line height.
    pub metrics: [u32; 2],
    pub bold: bool,
    pub wrap: Option<u32>,
    pub align: Align,
}

impl Setting {
    pub fn of(label: &Label) -> Self {
        let metrics = [label.size, label.size * 1.25].map(f32::to_bits);
        Self {
            text: label.text.clone().unwrap_or_default(),
            metrics,
            bold: true,
            wrap: label.wrap.map(u32::from),
            align: label.align,
        }
    }
}

pub(crate) struct Shaped {
    buffer: Buffer,
    pub size: Vec2,
    /// Whether it has a letter that no font has.
    pub lacks_letters: bool,
}

/// Shaped text at a place, in the target's pixels from its top left.
pub(crate) struct Placed {
    pub shaped: Rc<Shaped>,
    pub corner: Vec2,
    pub scale: f32,
    pub color: [u8; 4],
}

impl Placed {
    fn fits(&self) -> bool {
        (0.5..LARGEST).contains(&(self.shaped.buffer.metrics().font_size * self.scale))
    }
}

pub(crate) struct Text {
    fonts: FontSystem,
    has_host_fonts: bool,
    glyphs: SwashCache,
    atlas: TextAtlas,
    viewport: Viewport,
    /// Each with whether this frame has used it.
    shaped: FxHashMap<Setting, (Rc<Shaped>, bool)>,
    /// Sprites can lie between texts, so each unbroken run of them has a renderer.
    renderers: Vec<TextRenderer>,
    pub runs: Vec<Vec<Placed>>,
}

impl Text {
    pub fn new(gpu: &Gpu, format: wgpu::TextureFormat) -> Self {
        let mut fonts = fontdb::Database::new();
        [REGULAR_FONT, BOLD_FONT]
            .into_iter()
            .for_each(|font| drop(fonts.load_font_source(fontdb::Source::Binary(Arc::new(font)))));
        let cache = glyphon::Cache::new(&gpu.device);
        Self {
            fonts: FontSystem::new_with_locale_and_db("zh-CN".into(), fonts),
            has_host_fonts: false,
            glyphs: SwashCache::new(),
            atlas: TextAtlas::with_color_mode(&gpu.device, &gpu.queue, &cache, format, glyphon::ColorMode::Web),
            viewport: Viewport::new(&gpu.device, &cache),
            shaped: FxHashMap::default(),
            renderers: Vec::new(),
            runs: Vec::new(),
        }
    }

    pub fn begin_frame(&mut self) {
        self.runs.clear();
        self.shaped.retain(|_, (_, used)| std::mem::take(used));
        self.atlas.trim();
        if self.glyphs.image_cache.len() > MOST_GLYPHS {
            self.glyphs.image_cache.clear();
        }
    }

    pub fn shape(&mut self, setting: Setting) -> Rc<Shaped> {
        // Reading the host's fonts takes a while, so it waits for a letter that needs them.
        if !self.has_host_fonts && !is_built_in(&setting.text) {
            let mut fonts = self.fonts.db().clone();
            for file in pounce_engine::host_fonts() {
                fonts.load_font_source(fontdb::Source::Binary(file.clone()));
            }
            self.fonts = FontSystem::new_with_locale_and_db("zh-CN".into(), fonts);
            self.has_host_fonts = true;
        }
        let (shaped, used) = self.shaped.entry(setting).or_insert_with_key(|setting| {
            let [size, line] = setting.metrics.map(f32::from_bits);
            let mut buffer = Buffer::new(&mut self.fonts, Metrics::new(size, line));
            let attrs = Attrs::new().family(Family::Name("Noto Sans")).weight(if setting.bold {
                Weight::BOLD
            } else {
                Weight::NORMAL
            });
            let align = match setting.align {
                Align::Center => TextAlign::Center,
                Align::Left => TextAlign::Left,
                Align::Right => TextAlign::Right,
            };
            buffer.set_size(setting.wrap.map(|width| width as f32), None);
            buffer.set_text(&setting.text, &attrs, Shaping::Advanced, Some(align));
            buffer.shape_until_scroll(&mut self.fonts, false);
            let (width, lines) = buffer
                .layout_runs()
                .fold((0.0, 0.0), |(width, lines): (f32, f32), run| (width.max(run.line_w), lines + 1.0));
            buffer.set_size(Some(setting.wrap.map_or(width + 1.0, |wrap| (width + 0.01).min(wrap as f32))), None);
            buffer.shape_until_scroll(&mut self.fonts, false);
            let lacks_letters = buffer.layout_runs().flat_map(|run| run.glyphs).any(|glyph| glyph.glyph_id == 0);
            (Rc::new(Shaped { buffer, lacks_letters, size: Vec2::new(width.into(), (lines * line).into()) }), false)
        });
        *used = true;
        shaped.clone()
    }

    /// Draws text with the processor, unless it has a glyph in colours of its own.
    pub fn paint(&mut self, placed: &Placed, canvas: &mut Canvas) -> bool {
        let Placed { shaped, corner, scale, color } = placed;
        let mut glyphs =
            shaped.buffer.layout_runs().flat_map(|run| run.glyphs.iter().map(move |glyph| (glyph, run.line_y)));
        !placed.fits()
            || glyphs.all(|(glyph, line)| {
                let glyph = glyph.physical((corner.x as f32, corner.y as f32), *scale);
                let Some(image) = self.glyphs.get_image(&mut self.fonts, glyph.cache_key) else { return true };
                let (is_mask, place) = (image.content == SwashContent::Mask, image.placement);
                let left = glyph.x as isize + place.left as isize;
                let top = glyph.y as isize + (line * scale).round() as isize - place.top as isize;
                if is_mask {
                    canvas.stencil(&image.data, place.width as usize, [left, top], *color);
                }
                is_mask
            })
    }

    pub fn prepare(&mut self, gpu: &Gpu, [width, height]: [u32; 2]) {
        self.viewport.update(&gpu.queue, glyphon::Resolution { width, height });
        self.renderers.resize_with(self.runs.len().max(self.renderers.len()), || {
            TextRenderer::new(&mut self.atlas, &gpu.device, Default::default(), None)
        });
        for (renderer, run) in self.renderers.iter_mut().zip(&self.runs) {
            let fitting = run.iter().filter(|placed| placed.fits());
            let areas = fitting.map(|Placed { shaped, corner, scale, color: [r, g, b, a] }| TextArea {
                buffer: &shaped.buffer,
                left: corner.x as f32,
                top: corner.y as f32,
                scale: *scale,
                bounds: glyphon::TextBounds { left: 0, top: 0, right: width as i32, bottom: height as i32 },
                default_color: Color::rgba(*r, *g, *b, *a),
                custom_glyphs: &[],
            });
            // If the glyph atlas is full, this run is left out of one frame, and trimming makes room for the next.
            let _ = renderer.prepare(
                &gpu.device,
                &gpu.queue,
                &mut self.fonts,
                &mut self.atlas,
                &self.viewport,
                areas,
                &mut self.glyphs,
            );
        }
    }

    pub fn draw(&self, run: usize, pass: &mut wgpu::RenderPass<'_>) {
        let _ = self.renderers[run].render(&self.atlas, &self.viewport, pass);
    }
}
