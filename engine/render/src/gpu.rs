//! Finding a graphics adapter, and the textures that everything else here uses.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Colours are blended as they are stored, with no gamma step, as browsers and so Scratch do.
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Debug)]
pub enum GpuError {
    NoAdapter,
    /// With the driver's own words.
    Unusable(String),
    /// It went, and did not come back.
    Lost,
}

/// Tries `connect` on each backend in turn, unless `WGPU_BACKEND` names one. On Windows, Vulkan is last and is loaded
/// only if need be, as old drivers crash in it.
pub fn on_best_backend<T>(
    described: impl Fn() -> wgpu::InstanceDescriptor,
    connect: impl Fn(&wgpu::Instance) -> Result<T, GpuError>,
) -> Result<T, GpuError> {
    use wgpu::Backends;
    let order = match Backends::from_env() {
        Some(chosen) => vec![chosen],
        None if cfg!(windows) => vec![Backends::DX12, Backends::GL, Backends::VULKAN],
        None => vec![Backends::all()],
    };
    let mut connected = Err(GpuError::NoAdapter);
    for backends in order {
        connected =
            connected.or_else(|_| connect(&wgpu::Instance::new(wgpu::InstanceDescriptor { backends, ..described() })));
    }
    connected
}

#[derive(Clone)]
pub struct Gpu {
    pub adapter: wgpu::Adapter,
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
}

impl Gpu {
    /// An adapter that can draw to `surface`.
    pub fn new(instance: &wgpu::Instance, surface: Option<&wgpu::Surface<'_>>) -> Result<Self, GpuError> {
        let options = wgpu::RequestAdapterOptions { compatible_surface: surface, ..Default::default() };
        let adapter = pollster::block_on(instance.request_adapter(&options)).map_err(|_| GpuError::NoAdapter)?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let wanted = wgpu::DeviceDescriptor {
            required_limits,
            memory_hints: wgpu::MemoryHints::MemoryUsage,
            ..Default::default()
        };
        let (device, queue) = pollster::block_on(adapter.request_device(&wanted))
            .map_err(|error| GpuError::Unusable(error.to_string()))?;
        Ok(Self { adapter, device, queue })
    }

    /// An adapter for drawing with no window.
    pub fn offscreen() -> Result<Self, GpuError> {
        on_best_backend(wgpu::InstanceDescriptor::new_without_display_handle_from_env, |instance| {
            Self::new(instance, None)
        })
    }

    /// Whether the processor stands in for a graphics card.
    pub fn is_software(&self) -> bool {
        let about = self.adapter.get_info();
        // A browser tells only the name of Windows's stand-in.
        about.device_type == wgpu::DeviceType::Cpu || about.name.contains("Microsoft Basic Render")
    }

    pub(crate) fn longest_side(&self) -> u32 {
        self.device.limits().max_texture_dimension_2d.min(4096)
    }

    pub(crate) fn texture(&self, size: [u32; 2]) -> wgpu::Texture {
        self.texture_in(FORMAT, size)
    }

    pub fn texture_in(&self, format: wgpu::TextureFormat, [width, height]: [u32; 2]) -> wgpu::Texture {
        use wgpu::TextureUsages as Usage;
        self.device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format,
            usage: Usage::TEXTURE_BINDING | Usage::RENDER_ATTACHMENT | Usage::COPY_DST | Usage::COPY_SRC,
            view_formats: &[],
        })
    }

    pub(crate) fn upload(&self, texture: &wgpu::Texture, [x, y]: [u32; 2], [width, height]: [u32; 2], rgba: &[u8]) {
        let to = wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x, y, z: 0 }, ..texture.as_image_copy() };
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None };
        self.queue.write_texture(to, rgba, layout, wgpu::Extent3d { width, height, depth_or_array_layers: 1 });
    }

    /// A texture's pixels as RGBA, top row first.
    pub fn download(&self, texture: &wgpu::Texture) -> Result<Vec<u8>, GpuError> {
        let download = self.begin_download(texture);
        self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|error| GpuError::Unusable(error.to_string()))?;
        download.pixels()
    }

    pub(crate) fn begin_download(&self, texture: &wgpu::Texture) -> Download {
        let padded = (4 * texture.width()).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let (size, usage) =
            (u64::from(padded * texture.height()), wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
        let buffer =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(padded), rows_per_image: None };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        let is_over = Arc::new(AtomicBool::new(false));
        let signal = is_over.clone();
        buffer.map_async(wgpu::MapMode::Read, .., move |_| signal.store(true, Ordering::Release));
        Download { buffer, is_over, size: [texture.width(), texture.height()], format: texture.format() }
    }
}

/// A texture's pixels, on their way from the graphics card. A browser cannot wait for them.
pub(crate) struct Download {
    buffer: wgpu::Buffer,
    is_over: Arc<AtomicBool>,
    pub size: [u32; 2],
    format: wgpu::TextureFormat,
}

impl Download {
    pub fn is_over(&self) -> bool {
        self.is_over.load(Ordering::Acquire)
    }

    pub fn pixels(&self) -> Result<Vec<u8>, GpuError> {
        let mapped = self.buffer.get_mapped_range(..).map_err(|error| GpuError::Unusable(error.to_string()))?;
        let lines = mapped.chunks(mapped.len() / self.size[1] as usize);
        let mut pixels: Vec<u8> = lines.flat_map(|line| &line[..4 * self.size[0] as usize]).copied().collect();
        if self.format == wgpu::TextureFormat::Bgra8Unorm {
            pixels.chunks_mut(4).for_each(|pixel| pixel.swap(0, 2));
        }
        Ok(pixels)
    }
}

pub fn begin_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    target: &wgpu::Texture,
    clear: Option<wgpu::Color>,
) -> wgpu::RenderPass<'a> {
    let ops =
        wgpu::Operations { load: clear.map_or(wgpu::LoadOp::Load, wgpu::LoadOp::Clear), store: wgpu::StoreOp::Store };
    let view = target.create_view(&Default::default());
    let color = wgpu::RenderPassColorAttachment { view: &view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() })
}
