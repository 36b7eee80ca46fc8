//! Puts the stage's picture among the panels.

use egui::epaint::Primitive;
use pounce_engine::Scene;
use pounce_render::{Gpu, Renderer};

use crate::stage::Screen;

pub struct Painter {
    pub gpu: Gpu,
    pub panels: egui_wgpu::Renderer,
    stage: Renderer,
    /// Only on a software adapter, and not where the window wants linear colours.
    copier: Option<wgpu::RenderPipeline>,
    shown: Option<Shown>,
}

struct Shown {
    texture: wgpu::Texture,
    id: egui::TextureId,
    blit: Option<Blit>,
}

#[derive(Clone)]
struct Blit(wgpu::RenderPipeline, wgpu::BindGroup);

impl egui_wgpu::CallbackTrait for Blit {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        pass.set_pipeline(&self.0);
        pass.set_bind_group(0, &self.1, &[]);
        pass.draw(0..3, 0..1);
    }
}

fn copier(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("painter.wgsl"));
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState { module, entry_point: None, buffers: &[], compilation_options: Default::default() },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            targets: &[Some(format.into())],
            compilation_options: Default::default(),
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}

impl Painter {
    pub fn new(gpu: Gpu, format: wgpu::TextureFormat) -> Self {
        let options = egui_wgpu::RendererOptions { dithering: false, ..Default::default() };
        Self {
            panels: egui_wgpu::Renderer::new(&gpu.device, format, options),
            stage: Renderer::for_playing(&gpu),
            copier: (gpu.is_software() && !format.is_srgb()).then(|| copier(&gpu.device, format)),
            shown: None,
            gpu,
        }
    }

    /// Swaps the stage's mesh for a plain copy, as egui's shader is several times slower on a software adapter.
    pub fn take_over_stage(&self, meshes: &mut [egui::ClippedPrimitive]) {
        let Some(Shown { id, blit: Some(blit), .. }) = &self.shown else { return };
        for clipped in meshes {
            if let Primitive::Mesh(mesh) = &clipped.primitive
                && mesh.texture_id == *id
            {
                clipped.primitive =
                    Primitive::Callback(egui_wgpu::Callback::new_paint_callback(mesh.calc_bounds(), blit.clone()));
            }
        }
    }
}

impl Screen for Painter {
    fn draw(&mut self, scene: &Scene<'_>, size: [u32; 2]) -> egui::TextureId {
        let (texture, device) = (self.stage.draw(scene, size), &self.gpu.device);
        if let Some(old) = self.shown.take_if(|shown| shown.texture != *texture) {
            self.panels.free_texture(&old.id);
        }
        let register = || {
            let view = texture.create_view(&Default::default());
            let entries = &[wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) }];
            let blit = self.copier.as_ref().map(|copier| {
                let layout = &copier.get_bind_group_layout(0);
                Blit(
                    copier.clone(),
                    device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries }),
                )
            });
            let id = self.panels.register_native_texture(device, &view, wgpu::FilterMode::Nearest);
            Shown { texture: texture.clone(), id, blit }
        };
        self.shown.get_or_insert_with(register).id
    }
}
