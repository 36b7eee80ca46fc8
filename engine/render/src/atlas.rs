//! Costumes on the GPU. Each is rasterised once per scale, at the window's sharpness, into shared pages.

use pounce_engine::Art;
use rustc_hash::FxHashMap;

use crate::gpu::Gpu;

const PAGE: u32 = 2048;
/// A picture with a longer side than this gets a texture of its own.
const LARGEST_SHARED: u32 = 600;
/// The atlas starts again once it holds this many pixels, and at least twice what the last frame drew.
const CROWDED: u64 = 24 << 20;

#[derive(Clone)]
pub(crate) struct Region {
    pub page: wgpu::BindGroup,
    /// Left, top, width and height.
    pub pixels: [f32; 4],
}

struct Page {
    texture: wgpu::Texture,
    group: wgpu::BindGroup,
    space: etagere::AtlasAllocator,
}

pub(crate) struct Atlas {
    gpu: Gpu,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// The page that is being filled. Full ones live on in their regions.
    page: Option<Page>,
    /// By the art's id and half-octave of scale, each with the last frame that drew it.
    regions: FxHashMap<(u64, i32), (Region, u64)>,
    white: Option<Region>,
    frame: u64,
    held: u64,
    drawn: u64,
}

impl Atlas {
    pub fn new(gpu: &Gpu) -> Self {
        let entry = |binding: u32, ty: wgpu::BindingType| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let (sample_type, view_dimension) =
            (wgpu::TextureSampleType::Float { filterable: true }, wgpu::TextureViewDimension::D2);
        let entries = &[
            entry(0, wgpu::BindingType::Texture { sample_type, view_dimension, multisampled: false }),
            entry(1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering)),
        ];
        let layout = gpu.device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries });
        let linear = wgpu::FilterMode::Linear;
        let sampler = gpu.device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        Self {
            gpu: gpu.clone(),
            layout,
            sampler,
            page: None,
            regions: FxHashMap::default(),
            white: None,
            frame: 0,
            held: 0,
            drawn: 0,
        }
    }

    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    /// Starts a frame. If it is to `forget`, everything is rasterised again as it is next drawn.
    pub fn begin_frame(&mut self, forget: bool) {
        if forget || self.held > CROWDED.max(2 * self.drawn) {
            self.regions.clear();
            (self.page, self.white, self.held) = (None, None, 0);
        }
        (self.frame, self.drawn) = (self.frame + 1, 0);
    }

    /// The whole of a texture.
    pub fn whole(&self, texture: &wgpu::Texture) -> Region {
        let view = texture.create_view(&Default::default());
        let entries = &[
            wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
            wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&self.sampler) },
        ];
        let page = self.gpu.device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &self.layout,
            entries,
        });
        Region { page, pixels: [0.0, 0.0, texture.width() as f32, texture.height() as f32] }
    }

    pub fn own_texture(&self, size: [u32; 2], rgba: &[u8]) -> Region {
        let texture = self.gpu.texture(size);
        self.gpu.upload(&texture, [0, 0], size, rgba);
        self.whole(&texture)
    }

    fn store(&mut self, size: [u32; 2], rgba: &[u8]) -> Region {
        self.held += u64::from(size[0] * size[1]);
        if size[0].max(size[1]) > LARGEST_SHARED {
            return self.own_texture(size, rgba);
        }
        loop {
            if let Some(page) = &mut self.page
                && let Some(place) = page.space.allocate(etagere::size2(size[0] as i32 + 1, size[1] as i32 + 1))
            {
                let corner = place.rectangle.min.to_u32().to_array();
                self.gpu.upload(&page.texture, corner, size, rgba);
                return Region {
                    page: page.group.clone(),
                    pixels: [corner[0], corner[1], size[0], size[1]].map(|pixels| pixels as f32),
                };
            }
            let texture = self.gpu.texture([PAGE, PAGE]);
            self.page = Some(Page {
                group: self.whole(&texture).page,
                texture,
                space: etagere::AtlasAllocator::new(etagere::size2(PAGE as i32, PAGE as i32)),
            });
        }
    }

    /// One white pixel, for plain rectangles.
    pub fn white(&mut self) -> &Region {
        let white = self.white.take().unwrap_or_else(|| self.store([1, 1], &[255; 4]));
        self.white.insert(white)
    }

    /// The art, with enough pixels to be drawn at `scale` on a target with this `sharpness`.
    /// A sprite at full size gets exactly the pixels that it covers.
    pub fn art(&mut self, art: &Art, scale: f64, sharpness: f64, crisp: bool) -> &Region {
        let longest = art.size().x.max(art.size().y);
        let most = (f64::from(self.gpu.longest_side()) / longest).min(if art.is_vector() { f64::MAX } else { 1.0 });
        let step = (2.0 * scale.min(most / sharpness).log2() - 0.01).ceil();
        let key = (art.id(), step as i32);
        if !self.regions.contains_key(&key) {
            let scale = (sharpness * (step / 2.0).exp2()).min(most);
            let size = (art.size() * scale).map(f64::round);
            let pixels =
                if crisp && step == 0.0 { art.render_cropped(scale) } else { art.render(size.x as u32, size.y as u32) };
            let region = self.store([pixels.width(), pixels.height()], pixels.data());
            self.regions.insert(key, (region, 0));
        }
        let (region, frame) = self.regions.get_mut(&key).expect("it was just added");
        if std::mem::replace(frame, self.frame) != self.frame {
            self.drawn += (region.pixels[2] * region.pixels[3]) as u64;
        }
        region
    }
}
