//! Puts the stage's picture among the panels.

use egui::ClippedPrimitive;
use egui::epaint::Primitive;
use egui_wgpu::ScreenDescriptor;
use pounce_engine::Scene;
use pounce_render::{Gpu, Renderer, begin_pass};

use crate::stage::Screen;

pub struct Painter {
    pub gpu: Gpu,
    pub panels: egui_wgpu::Renderer,
    stage: Renderer,
    shown: Option<(wgpu::Texture, egui::TextureId)>,
}

impl Painter {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            panels: egui_wgpu::Renderer::new(&gpu.device, format, options),
            stage: Renderer::for_playing(&gpu, format),
            shown: None,
            gpu,
        }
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

    /// Where the window takes copies, the stage is copied in: a software adapter's simplest shader is far slower.
    pub fn paint(&mut self, window: &wgpu::Texture, meshes: &mut [ClippedPrimitive], pixels_per_point: f32) {
        let (Gpu { device, queue, .. }, size_in_pixels) = (&self.gpu, [window.width(), window.height()]);
        let (screen, mut encoder) =
            (ScreenDescriptor { size_in_pixels, pixels_per_point }, device.create_command_encoder(&Default::default()));
        let uploads = self.panels.update_buffers(device, queue, &mut encoder, meshes, &screen);
        let [r, g, b, a] = crate::ui::BACKGROUND.to_normalized_gamma_f32().map(f64::from);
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
}

impl Screen for Painter {
    fn draw(&mut self, scene: &Scene<'_>, size: [u32; 2]) -> egui::TextureId {
        let texture = self.stage.draw(scene, size);
        if let Some((_, old)) = self.shown.take_if(|(shown, _)| shown != texture) {
            self.panels.free_texture(&old);
        }
        let register = || {
            let view = texture.create_view(&Default::default());
            (texture.clone(), self.panels.register_native_texture(&self.gpu.device, &view, wgpu::FilterMode::Nearest))
        };
        self.shown.get_or_insert_with(register).1
    }
}
