//! Costumes on the GPU. Each is rasterised once per scale, at the window's sharpness, into shared pages.

use pounce_engine::Art;
use rustc_hash::FxHashMap;

use crate::gpu::Gpu;

/// The shared page starts at this size, and doubles when it is full, so that one draw call can reach all of it.
const PAGE: u32 = 2048;
const LARGEST_PAGE: u32 = 8192;
/// A picture with a longer side than this gets a texture of its own.
const LARGEST_SHARED: u32 = 600;
/// The atlas starts again once it holds this many pixels, and at least twice what the last frame drew.
const CROWDED: u64 = 24 << 20;

#[derive(Clone)]
pub(crate) struct Region {
    pub page: wgpu::BindGroup,
    /// Left, top, width and height.
    pub pixels: [u16; 4],
}

/// Where one piece of art lies at one size. It is small, as a frame looks one up for every sprite.
#[derive(Clone, Copy, Default)]
pub(crate) struct Patch {
    /// Left, top, width and height. The width is 0 until it has been rasterised.
    pub pixels: [u16; 4],
    /// An index into the groups.
    page: u32,
    /// The last that drew it.
    frame: u32,
}

/// The half-octaves of scale that art is rasterised at. At the lowest, any picture is a pixel or two.
const STEPS: std::ops::Range<i32> = -28..36;

/// The sizes at which one piece of art can be held.
#[derive(Clone, Copy)]
struct Sizes {
    /// The index of its patch for the first step. The others follow.
    first: u32,
    /// The step at which it has all the pixels that it may.
    last_step: i32,
}

impl Sizes {
    #[inline(always)]
    fn index(self, step: i32) -> usize {
        self.first as usize + (step.min(self.last_step).max(STEPS.start) - STEPS.start) as usize
    }
}

struct Page {
    texture: wgpu::Texture,
    group: wgpu::BindGroup,
    /// Squares of the first size, each with its corner.
    spaces: Vec<([u32; 2], etagere::AtlasAllocator)>,
}

pub(crate) struct Atlas {
    gpu: Gpu,
    longest_side: f64,
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// The page that is being filled. Full ones live on among the groups.
    page: Option<Page>,
    /// The textures that hold art.
    groups: Vec<wgpu::BindGroup>,
    /// By the art's id.
    sizes: FxHashMap<u64, Sizes>,
    patches: Vec<Patch>,
    white: Option<Region>,
    frame: u32,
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
            longest_side: gpu.longest_side().into(),
            layout,
            sampler,
            page: None,
            groups: Vec::new(),
            sizes: FxHashMap::default(),
            patches: Vec::new(),
            white: None,
            frame: 0,
            held: 0,
            drawn: 0,
        }
    }

    pub fn layout(&self) -> &wgpu::BindGroupLayout {
        &self.layout
    }

    /// Starts a frame. Everything is rasterised again as it is next drawn if the sharpness has changed, or if much is
    /// held that is not in use. A new level is a good time to find that out.
    pub fn begin_frame(&mut self, is_resized: bool, is_new_level: bool) {
        if is_resized || self.held > CROWDED.max(2 * self.drawn) || (is_new_level && self.held > CROWDED / 2) {
            self.groups.clear();
            self.sizes.clear();
            self.patches.clear();
            self.page = None;
            self.white = None;
            self.held = 0;
        }
        self.frame = self.frame.wrapping_add(1);
        self.drawn = 0;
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
        Region { page, pixels: [0, 0, texture.width() as u16, texture.height() as u16] }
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
        let wanted = etagere::size2(size[0] as i32 + 1, size[1] as i32 + 1);
        loop {
            if let Some(page) = &mut self.page
                && let Some((at, place)) = page
                    .spaces
                    .iter_mut()
                    .find_map(|(at, space)| Some((*at, space.allocate(wanted)?.rectangle.min.to_u32())))
            {
                let corner = [at[0] + place.x, at[1] + place.y];
                self.gpu.upload(&page.texture, corner, size, rgba);
                return Region {
                    page: page.group.clone(),
                    pixels: [corner[0], corner[1], size[0], size[1]].map(|pixels| pixels as u16),
                };
            }
            self.grow();
        }
    }

    /// Doubles the page, or starts another if it cannot be larger.
    fn grow(&mut self) {
        let most = LARGEST_PAGE.min(self.gpu.device.limits().max_texture_dimension_2d);
        let old = self.page.take().filter(|old| 2 * old.texture.width() <= most);
        let used = old.as_ref().map_or(0, |old| old.texture.width());
        let texture = self.gpu.texture([PAGE.max(2 * used); 2]);
        let (group, steps) = (self.whole(&texture).page, (0..texture.width()).step_by(PAGE as usize));
        let corners = steps.clone().flat_map(|y| steps.clone().map(move |x| [x, y])).filter(|[x, y]| x.max(y) >= &used);
        let spaces = corners
            .map(|corner| (corner, etagere::AtlasAllocator::new(etagere::size2(PAGE as i32, PAGE as i32))))
            .collect();
        if let Some(old) = old {
            let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
            encoder.copy_texture_to_texture(old.texture.as_image_copy(), texture.as_image_copy(), old.texture.size());
            self.gpu.queue.submit([encoder.finish()]);
            let groups = self.groups.iter_mut().chain(self.white.as_mut().map(|white| &mut white.page));
            groups.filter(|held| **held == old.group).for_each(|held| *held = group.clone());
        }
        self.page = Some(Page { texture, group, spaces });
    }

    /// One white pixel, for plain rectangles.
    pub fn white(&mut self) -> &Region {
        let white = self.white.take().unwrap_or_else(|| self.store([1, 1], &[255; 4]));
        self.white.insert(white)
    }

    /// The art, with enough pixels to be drawn at a [`half_octave`] of scale on a target with this `sharpness`.
    /// A sprite at full size gets exactly the pixels that it covers.
    #[inline(always)]
    pub fn art(&mut self, art: &Art, step: i32, sharpness: f64, crisp: bool) -> Patch {
        let index = match self.sizes.get(&art.id()).map(|sizes| sizes.index(step)) {
            Some(index) if self.patches[index].pixels[2] > 0 => index,
            _ => self.rasterise(art, step, sharpness, crisp),
        };
        let patch = &mut self.patches[index];
        let is_first = std::mem::replace(&mut patch.frame, self.frame) != self.frame;
        self.drawn += u64::from(is_first) * u64::from(patch.pixels[2]) * u64::from(patch.pixels[3]);
        Patch { pixels: patch.pixels, page: patch.page, frame: self.frame }
    }

    #[inline(always)]
    pub fn page_of(&self, patch: Patch) -> &wgpu::BindGroup {
        &self.groups[patch.page as usize]
    }

    /// Returns the index of its patch.
    #[cold]
    fn rasterise(&mut self, art: &Art, step: i32, sharpness: f64, crisp: bool) -> usize {
        let longest = art.size().x.max(art.size().y);
        let most = (self.longest_side / longest).min(if art.is_vector() { f64::MAX } else { 1.0 });
        let last_step = half_octave(most / sharpness).clamp(STEPS.start, STEPS.end - 1);
        let step = step.clamp(STEPS.start, last_step);
        let scale = (sharpness * (f64::from(step) / 2.0).exp2()).min(most);
        let size = (art.size() * scale).map(f64::round);
        let pixels =
            if crisp && step == 0 { art.render_cropped(scale) } else { art.render(size.x as u32, size.y as u32) };
        let region = self.store([pixels.width(), pixels.height()], pixels.data());
        let page = self.groups.iter().rposition(|group| *group == region.page).unwrap_or(self.groups.len());
        self.groups.extend((page == self.groups.len()).then_some(region.page));
        let sizes = *self.sizes.entry(art.id()).or_insert_with(|| {
            let first = self.patches.len();
            self.patches.resize(first + (STEPS.start..last_step + 1).len(), Patch::default());
            Sizes { first: first as u32, last_step }
        });
        self.patches[sizes.index(step)] = Patch { pixels: region.pixels, page: page as u32, frame: 0 };
        sizes.index(step)
    }
}

/// The lowest power of the square root of 2 that is about as large as a scale, read from the bits of its square.
pub(crate) fn half_octave(scale: f64) -> i32 {
    ((scale * scale * 0.993).to_bits() >> 52) as i32 - 1022
}
