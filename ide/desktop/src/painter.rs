//! Puts the stage's picture among the panels. It can move to a new graphics device, with all its pictures.

use std::collections::HashMap;
use std::panic::AssertUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use egui::epaint::{ImageDelta, Primitive};
use egui::{ClippedPrimitive, ImageData};
use egui_wgpu::ScreenDescriptor;
use pounce_engine::Scene;
use pounce_player::Screen;
use pounce_render::{Gpu, Renderer, begin_pass};
use pounce_ui::msg;

pub struct Painter {
    gpu: Gpu,
    panels: egui_wgpu::Renderer,
    stage: Renderer,
    shown: Option<(wgpu::Texture, egui::TextureId)>,
    /// A copy of each of egui's textures. It sends them only once.
    pictures: HashMap<egui::TextureId, ImageDelta>,
    is_lost: Arc<AtomicBool>,
    generation: u64,
}

impl Painter {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let is_lost = Arc::new(AtomicBool::new(false));
        // A fault in drawing must not take unsaved work down with it.
        gpu.device.on_uncaptured_error(Arc::new(|error| {
            eprintln!("{}", msg::warning(msg::frame_not_drawn(error.to_string())))
        }));
        gpu.device.set_device_lost_callback({
            let is_lost = is_lost.clone();
            move |_, _| is_lost.store(true, Ordering::Relaxed)
        });
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            panels: egui_wgpu::Renderer::new(&gpu.device, format, options),
            stage: Renderer::for_playing(&gpu, format),
            shown: None,
            pictures: HashMap::new(),
            is_lost,
            generation: 0,
            gpu,
        }
    }

    pub fn gpu(&self) -> &Gpu {
        &self.gpu
    }

    /// If so, it draws nothing until it is moved to another.
    pub fn has_lost_its_device(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }

    pub fn move_to(&mut self, gpu: Gpu, format: wgpu::TextureFormat) {
        let old = std::mem::replace(self, Self::new(gpu, format));
        self.generation = old.generation + 1;
        for (id, picture) in old.pictures {
            self.update_texture(id, &picture);
        }
    }

    /// Runs work on the device. A device can go at any moment, and its libraries may then panic.
    fn on_device<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> Option<T> {
        if self.has_lost_its_device() {
            return None;
        }
        let result = std::panic::catch_unwind(AssertUnwindSafe(|| work(self)));
        self.is_lost.fetch_or(result.is_err(), Ordering::Relaxed);
        result.ok()
    }

    pub fn update_texture(&mut self, id: egui::TextureId, change: &ImageDelta) {
        match (change.pos, self.pictures.get_mut(&id)) {
            (Some([x, y]), Some(whole)) => {
                let (ImageData::Color(whole), ImageData::Color(patch)) = (&mut whole.image, &change.image);
                let (width, pixels) = (whole.width(), Arc::make_mut(whole).pixels_mut());
                for (row, line) in patch.pixels().chunks(patch.width().max(1)).enumerate() {
                    pixels[(y + row) * width + x..][..line.len()].copy_from_slice(line);
                }
            }
            _ => drop(self.pictures.insert(id, change.clone())),
        }
        self.on_device(|Self { gpu, panels, .. }| panels.update_texture(&gpu.device, &gpu.queue, id, change));
    }

    pub fn free_texture(&mut self, id: egui::TextureId) {
        self.pictures.remove(&id);
        self.panels.free_texture(&id);
    }

    /// The stage's mesh, its corner in the window and its picture, if that can go there pixel for pixel.
    fn find_stage(
        &self,
        window: &wgpu::Texture,
        meshes: &[ClippedPrimitive],
        scale: f32,
    ) -> Option<(usize, wgpu::Origin3d, &wgpu::Texture)> {
        let (picture, id) = self.shown.as_ref()?;
        let (index, bounds) = meshes.iter().enumerate().find_map(|(index, clipped)| match &clipped.primitive {
            Primitive::Mesh(mesh) if mesh.texture_id == *id => Some((index, mesh.calc_bounds())),
            _ => None,
        })?;
        let [x, y, right, bottom] =
            [bounds.left(), bounds.top(), bounds.right(), bounds.bottom()].map(|at| (at * scale).round() as u32);
        let is_whole =
            meshes[index].clip_rect.contains_rect(bounds) && right <= window.width() && bottom <= window.height();
        let is_alike =
            [x + picture.width(), y + picture.height()] == [right, bottom] && picture.format() == window.format();
        (is_whole && is_alike && window.usage().contains(wgpu::TextureUsages::COPY_DST)).then_some((
            index,
            wgpu::Origin3d { x, y, z: 0 },
            picture,
        ))
    }

    pub fn paint(&mut self, window: &wgpu::Texture, meshes: &mut [ClippedPrimitive], pixels_per_point: f32) {
        self.on_device(|painter| painter.paint_meshes(window, meshes, pixels_per_point));
    }

    /// Where the window takes copies, the stage is copied in: a software adapter's simplest shader is far slower.
    fn paint_meshes(&mut self, window: &wgpu::Texture, meshes: &mut [ClippedPrimitive], pixels_per_point: f32) {
        let (Gpu { device, queue, .. }, size_in_pixels) = (&self.gpu, [window.width(), window.height()]);
        let (screen, mut encoder) =
            (ScreenDescriptor { size_in_pixels, pixels_per_point }, device.create_command_encoder(&Default::default()));
        let uploads = self.panels.update_buffers(device, queue, &mut encoder, meshes, &screen);
        let [r, g, b, a] = pounce_ui::colors().background.to_normalized_gamma_f32().map(f64::from);
        let mut clear = Some(wgpu::Color { r, g, b, a });
        let mut draw = |encoder: &mut wgpu::CommandEncoder, meshes: &[ClippedPrimitive]| {
            self.panels.render(&mut begin_pass(encoder, window, clear.take()).forget_lifetime(), meshes, &screen);
        };
        if let Some((index, origin, picture)) = self.find_stage(window, meshes, pixels_per_point) {
            draw(&mut encoder, &meshes[..index]);
            let to = wgpu::TexelCopyTextureInfo { origin, ..window.as_image_copy() };
            encoder.copy_texture_to_texture(picture.as_image_copy(), to, picture.size());
            // egui always starts from the first mesh, but passes over those that are clipped away.
            meshes[..=index].iter_mut().for_each(|drawn| drawn.clip_rect = egui::Rect::ZERO);
        }
        draw(&mut encoder, meshes);
        queue.submit(uploads.into_iter().chain([encoder.finish()]));
    }

    fn draw_stage(&mut self, scene: &Scene<'_>, size: [u32; 2]) -> egui::TextureId {
        let texture = self.stage.draw(scene, size);
        if let Some((_, old)) = self.shown.take_if(|(shown, _)| shown != texture) {
            self.panels.free_texture(&old);
        }
        let register = || {
            let view = texture.create_view(&Default::default());
            (texture.clone(), self.panels.register_native_texture(&self.gpu.device, &view, wgpu::FilterMode::Linear))
        };
        self.shown.get_or_insert_with(register).1
    }
}

impl Screen for Painter {
    fn draw(&mut self, scene: &Scene<'_>, size: [u32; 2]) -> egui::TextureId {
        self.on_device(|painter| painter.draw_stage(scene, size)).unwrap_or_default()
    }

    fn photograph(&mut self) -> Option<pounce_engine::Pixmap> {
        self.on_device(|painter| painter.stage.photograph()).flatten()
    }

    fn generation(&self) -> u64 {
        self.generation
    }
}
