//! A window's surface and graphics device. When either is lost, both are made anew.

use std::sync::Arc;
use std::time::{Duration, Instant};

use pounce_render::{Gpu, GpuError};
use wgpu::CurrentSurfaceTexture;
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use crate::painter::Painter;

/// A driver that is being replaced takes a while to come back. It is tried this often, and for this long.
const RETRY: Duration = Duration::from_millis(500);
const PATIENCE: Duration = Duration::from_secs(60);

struct Target {
    surface: wgpu::Surface<'static>,
    config: wgpu::SurfaceConfiguration,
}

pub struct Graphics {
    /// `None` while it is lost.
    target: Option<Target>,
    pub painter: Painter,
    window: Arc<Window>,
    display: OwnedDisplayHandle,
    /// Since the last frame that was shown: the first and the latest try to make them anew.
    tries: Option<[Instant; 2]>,
}

fn connect(window: &Arc<Window>, display: &OwnedDisplayHandle) -> Result<(Target, Gpu), GpuError> {
    let described = || wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(display.clone()));
    pounce_render::on_best_backend(described, |instance| connect_to(instance, window))
}

fn connect_to(instance: &wgpu::Instance, window: &Arc<Window>) -> Result<(Target, Gpu), GpuError> {
    let surface = instance.create_surface(window.clone()).map_err(|_| GpuError::NoAdapter)?;
    let gpu = Gpu::new(instance, Some(&surface))?;
    let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or(GpuError::NoAdapter)?;
    let is_plain = |format: &wgpu::TextureFormat| {
        matches!(format, wgpu::TextureFormat::Rgba8Unorm | wgpu::TextureFormat::Bgra8Unorm)
    };
    let offered = surface.get_capabilities(&gpu.adapter);
    config.format = offered.formats.into_iter().find(is_plain).unwrap_or(config.format);
    if gpu.is_software() {
        config.usage |= offered.usages & wgpu::TextureUsages::COPY_DST;
    }
    // It is configured when its size is first found to differ.
    config.present_mode = wgpu::PresentMode::AutoVsync;
    config.width = 0;
    Ok((Target { surface, config }, gpu))
}

impl Graphics {
    pub fn new(window: Arc<Window>, display: OwnedDisplayHandle) -> Result<Self, GpuError> {
        let (target, gpu) = connect(&window, &display)?;
        Ok(Self {
            painter: Painter::new(gpu, target.config.format),
            target: Some(target),
            window,
            display,
            tries: None,
        })
    }

    /// Call it before each frame. It fails once it has tried for long enough.
    pub fn renew_if_lost(&mut self) -> Result<(), GpuError> {
        let now = Instant::now();
        let is_resting = self.tries.is_some_and(|[_, latest]| now < latest + RETRY);
        if (self.target.is_some() && !self.painter.has_lost_its_device()) || is_resting {
            return Ok(());
        }
        let first = self.tries.map_or(now, |[first, _]| first);
        if now > first + PATIENCE {
            return Err(GpuError::Lost);
        }
        // A window can have only one surface, so the old one goes first.
        self.target = None;
        self.tries = Some([first, now]);
        if let Ok((target, gpu)) = connect(&self.window, &self.display) {
            self.painter.move_to(gpu, target.config.format);
            self.target = Some(target);
        }
        Ok(())
    }

    /// Returns whether the frame was shown.
    pub fn present(&mut self, meshes: &mut [egui::ClippedPrimitive], pixels_per_point: f32) -> bool {
        if self.painter.has_lost_its_device() {
            return false;
        }
        let Some(Target { surface, config }) = &mut self.target else { return false };
        let (gpu, size) = (self.painter.gpu(), self.window.inner_size());
        let size = [size.width, size.height].map(|side| side.clamp(1, gpu.device.limits().max_texture_dimension_2d));
        if [config.width, config.height] != size {
            [config.width, config.height] = size;
            surface.configure(&gpu.device, config);
        }
        let frame = match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(frame) | CurrentSurfaceTexture::Suboptimal(frame) => frame,
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded | CurrentSurfaceTexture::Outdated => {
                config.width = 0;
                self.tries = None;
                return false;
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.target = None;
                return false;
            }
        };
        self.painter.paint(&frame.texture, meshes, pixels_per_point);
        if self.painter.has_lost_its_device() {
            return false;
        }
        self.window.pre_present_notify();
        self.painter.gpu().queue.present(frame);
        self.tries = None;
        true
    }
}
