//! Instanced quads: pictures, plain rectangles and pen lines, batched by texture.

use std::ops::Range;
use std::rc::Rc;

use pounce_engine::{Art, BATCH, Effects, Picture, Rect, Scene, Vec2};

use crate::atlas::{Atlas, Patch, Region, half_octave};
use crate::gpu::Gpu;
use crate::instances::{Instance, Instances};

/// The sharpness at which the shader stops blending pixels.
const NEAREST: f32 = 1000.0;

/// The pixels that a picture is drawn from, and how sharply they are enlarged.
#[derive(Clone, Copy)]
struct Source {
    patch: Patch,
    sharpness: f32,
}

/// `share` is from 0 to 1.
#[inline(always)]
fn channel(share: f32) -> u16 {
    (share * f32::from(u16::MAX) + 0.5) as u16
}

/// `size` is the costume's.
#[cold]
fn warp(effects: &Effects, size: Vec2) -> [f32; 4] {
    let cells = |side: f64| if effects.pixelate == 0.0 { 0.0 } else { side as f32 * 10.0 / effects.pixelate.abs() };
    [(effects.fisheye / 100.0 + 1.0).max(0.0), -effects.whirl.to_radians(), cells(size.x), cells(size.y)]
}

pub(crate) struct Pipelines {
    pub format: wgpu::TextureFormat,
    plain: wgpu::RenderPipeline,
    effects: wgpu::RenderPipeline,
    line: wgpu::RenderPipeline,
}

impl Pipelines {
    pub fn new(gpu: &Gpu, atlas: &Atlas, format: wgpu::TextureFormat) -> Self {
        let (device, bind_group_layouts) = (&gpu.device, &[Some(atlas.layout())]);
        let module = &device.create_shader_module(wgpu::include_wgsl!("quads.wgsl"));
        let layout =
            device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor { bind_group_layouts, ..Default::default() });
        let attributes = &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x4, 2 => Uint16x4, 3 => Unorm16x4, 4 => Float32x4, 5 => Float32x4];
        let buffers = &[Some(wgpu::VertexBufferLayout {
            array_stride: size_of::<Instance>() as u64,
            step_mode: wgpu::VertexStepMode::Instance,
            attributes,
        })];
        let targets = &[Some(wgpu::ColorTargetState {
            blend: Some(wgpu::BlendState::PREMULTIPLIED_ALPHA_BLENDING),
            ..format.into()
        })];
        let pipeline = |name: &str| {
            device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                label: Some(name),
                layout: Some(&layout),
                vertex: wgpu::VertexState {
                    module,
                    entry_point: Some("place"),
                    buffers,
                    compilation_options: Default::default(),
                },
                fragment: Some(wgpu::FragmentState {
                    module,
                    entry_point: Some(name),
                    targets,
                    compilation_options: Default::default(),
                }),
                primitive: wgpu::PrimitiveState {
                    topology: wgpu::PrimitiveTopology::TriangleStrip,
                    ..Default::default()
                },
                depth_stencil: None,
                multisample: Default::default(),
                multiview_mask: None,
                cache: None,
            })
        };
        Self { format, plain: pipeline("plain"), effects: pipeline("effects"), line: pipeline("line") }
    }
}

enum Batch {
    /// A batch pays for the effects' shader only if something in it has one.
    Quads { page: wgpu::BindGroup, lines: bool, has_effects: bool, buffer: usize, instances: Range<u32> },
    /// The text run with this index.
    Text(usize),
}

/// What one pass draws, in order. Positions are the scene's.
pub(crate) struct Batches {
    instances: Instances,
    batches: Vec<Batch>,
    /// Takes the scene's coordinates to clip space.
    to_clip: Vec2,
    /// The target's pixels per stage pixel.
    sharpness: f64,
    crisp: bool,
}

impl Batches {
    pub fn new(gpu: &Gpu) -> Self {
        Self { instances: Instances::new(gpu), batches: Vec::new(), to_clip: Vec2::ZERO, sharpness: 0.0, crisp: false }
    }

    pub fn begin(&mut self, scene: &Scene<'_>, sharpness: f64) {
        self.batches.clear();
        self.to_clip = scene.size.map(|side| 2.0 / side);
        self.sharpness = sharpness;
        self.crisp = scene.crisp;
    }

    pub fn len(&self) -> usize {
        self.batches.len()
    }

    #[inline(always)]
    fn instance(&self, corner: Vec2, across: Vec2, down: Vec2, source: [u16; 4], color: [f32; 4]) -> Instance {
        let [corner, [ax, ay], [dx, dy]] =
            [corner, across, down].map(|v| v.times(self.to_clip)).map(|v| [v.x as f32, v.y as f32]);
        Instance {
            corner,
            sides: [ax, ay, dx, dy],
            source,
            color: color.map(channel),
            warp: [1.0, 0.0, 0.0, 0.0],
            look: [1.0, 0.0, 0.0, 1.0],
        }
    }

    #[inline(always)]
    fn push(&mut self, instance: Instance, page: &wgpu::BindGroup, is_line: bool, needs_effects: bool) {
        let (buffer, index) = self.instances.push(instance);
        match self.batches.last_mut() {
            Some(Batch::Quads { page: last, lines, has_effects, instances, .. })
                if last == page && *lines == is_line && index > 0 =>
            {
                *has_effects = *has_effects || needs_effects;
                instances.end = index + 1;
            }
            _ => self.batches.push(Batch::Quads {
                page: page.clone(),
                lines: is_line,
                has_effects: needs_effects,
                buffer,
                instances: index..index + 1,
            }),
        }
    }

    pub fn region(&mut self, rect: Rect, region: &Region, color: [f32; 4]) {
        let (corner, size) = (Vec2::new(rect.min.x, rect.max.y), rect.size());
        self.push(
            self.instance(corner, Vec2::new(size.x, 0.0), Vec2::new(0.0, -size.y), region.pixels, color),
            &region.page,
            false,
            false,
        );
    }

    pub fn rect(&mut self, atlas: &mut Atlas, rect: Rect, [r, g, b]: [u8; 3]) {
        self.region(rect, atlas.white(), [r, g, b, 255].map(|channel| f32::from(channel) / 255.0));
    }

    pub fn picture(&mut self, atlas: &mut Atlas, picture: &Picture) {
        if let Some(source) = self.source(atlas, &picture.borrowed()) {
            self.push_picture(atlas, &picture.borrowed(), source);
        }
    }

    /// There may be no more than a [`BATCH`].
    pub fn pictures(&mut self, atlas: &mut Atlas, pictures: &[Picture<&Rc<Art>>]) {
        let mut sources = [None; BATCH];
        for (source, picture) in sources.iter_mut().zip(pictures) {
            *source = self.source(atlas, picture);
        }
        for (source, picture) in sources.iter().zip(pictures) {
            if let Some(source) = source {
                self.push_picture(atlas, picture, *source);
            }
        }
    }

    /// `None` if nothing of it would show.
    #[inline(always)]
    fn source(&self, atlas: &mut Atlas, Picture { art, frame, pose, effects }: &Picture<&Rc<Art>>) -> Option<Source> {
        let scale = pose.scale() * (frame.size().x / art.size().x);
        if effects.ghost >= 100.0 || !(f64::MIN_POSITIVE..f64::INFINITY).contains(&scale) {
            return None;
        }
        // An enlarged bitmap keeps its square pixels. A shrunken one is smoothed first, except in a crisp scene.
        let keeps_pixels = !art.is_vector() && (self.crisp || scale * self.sharpness >= 1.0);
        let is_as_drawn = || (scale - 1.0).abs() < 0.01 && pose.right.x * pose.right.y == 0.0 && !effects.distorts();
        let sharpness = if keeps_pixels && (!self.crisp || scale * self.sharpness > 1.0) {
            (scale * self.sharpness) as f32
        } else if keeps_pixels || (self.crisp && is_as_drawn()) {
            NEAREST
        } else {
            1.0
        };
        let step = if keeps_pixels { i32::MAX } else { half_octave(scale) };
        Some(Source { patch: atlas.art(art, step, self.sharpness, self.crisp), sharpness })
    }

    #[inline(always)]
    fn push_picture(
        &mut self,
        atlas: &Atlas,
        Picture { frame, pose, effects, .. }: &Picture<&Rc<Art>>,
        source: Source,
    ) {
        let (across, down) = (pose.right * frame.size().x, pose.up * -frame.size().y);
        let (corner, opacity) = (pose.apply(Vec2::new(frame.min.x, frame.max.y)), 1.0 - effects.ghost / 100.0);
        let mut instance = self.instance(corner, across, down, source.patch.pixels, [opacity; 4]);
        let hue = effects.color / 200.0;
        let hue = if hue.abs() < 1.0 { hue } else { hue.fract() };
        instance.look = [1.0, hue, effects.brightness / 100.0, source.sharpness];
        let mut has_effects = (effects.color != 0.0) | (effects.brightness != 0.0);
        if effects.distorts() {
            instance.warp = warp(effects, frame.size());
            instance.look[0] = effects.mosaic_count();
            has_effects = true;
        }
        if let Some([r, g, b]) = effects.fill {
            // Full brightness makes it white, and the quad's colour then paints it.
            instance.look[2] = 1.0;
            instance.color = [r, g, b, 255].map(|part| channel(f32::from(part) / 255.0 * opacity));
            has_effects = true;
        }
        self.push(instance, atlas.page_of(source.patch), false, has_effects);
    }

    pub fn line(&mut self, atlas: &mut Atlas, from: Vec2, to: Vec2, width: f32, color: [f32; 4]) {
        let (length, radius) = ((to - from).length(), f64::from(width) / 2.0);
        let reach = radius + 0.5 / self.sharpness;
        let along = if length > 1e-9 { (to - from) * length.recip() } else { Vec2::new(1.0, 0.0) };
        let aside = Vec2::new(along.y, -along.x);
        let mut instance = self.instance(
            from - (along + aside) * reach,
            along * (length + 2.0 * reach),
            aside * (2.0 * reach),
            [0; 4],
            color,
        );
        instance.warp = [(length * self.sharpness) as f32, (radius * self.sharpness) as f32, 0.0, 0.0];
        self.push(instance, &atlas.white().page, true, false);
    }

    /// The text run that comes next: the last one if nothing has been drawn since, and otherwise `fresh`.
    pub fn text_run(&mut self, fresh: usize) -> usize {
        if let Some(Batch::Text(run)) = self.batches.last() {
            return *run;
        }
        self.batches.push(Batch::Text(fresh));
        fresh
    }

    pub fn draw(
        &mut self,
        pipelines: &Pipelines,
        pass: &mut wgpu::RenderPass<'_>,
        draw_text: impl Fn(usize, &mut wgpu::RenderPass<'_>),
    ) {
        let buffers = self.instances.finish();
        for batch in &self.batches {
            match batch {
                Batch::Text(run) => draw_text(*run, pass),
                Batch::Quads { page, lines, has_effects, buffer, instances } => {
                    pass.set_pipeline(if *lines {
                        &pipelines.line
                    } else if *has_effects {
                        &pipelines.effects
                    } else {
                        &pipelines.plain
                    });
                    pass.set_bind_group(0, page, &[]);
                    pass.set_vertex_buffer(0, buffers[*buffer].slice(..));
                    pass.draw(0..4, instances.clone());
                }
            }
        }
    }
}
