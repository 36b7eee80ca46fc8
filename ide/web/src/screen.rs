//! Draws the stage on the device that eframe has opened.

use egui_wgpu::RenderState;
use pounce_engine::Scene;
use pounce_player::{Screen, TouchButton};
use pounce_render::{Gpu, Lettering, Renderer};
use wasm_bindgen::JsValue;

use crate::browser;

pub struct PageScreen {
    state: RenderState,
    stage: Renderer,
    shown: Option<(wgpu::Texture, egui::TextureId)>,
    generation: u64,
    /// Those of the frame that is being made.
    pub buttons: Vec<TouchButton>,
}

fn draw_lettering(lettering: &Lettering<'_>) -> Option<Vec<u8>> {
    let Lettering { text, size, line_height, is_bold, wrap, align, color, outline } = lettering;
    let json = serde_json::json!({
        "text": text, "size": size, "lineHeight": line_height, "isBold": is_bold, "wrap": wrap,
        "align": align, "color": color, "outline": outline,
    });
    browser::draw_lettering(&json.to_string())
}

impl PageScreen {
    pub fn new(state: RenderState, generation: u64) -> Self {
        let gpu = Gpu { adapter: state.adapter.clone(), device: state.device.clone(), queue: state.queue.clone() };
        // A fault in drawing must not take unsaved work down with it.
        gpu.device.on_uncaptured_error(std::sync::Arc::new(drop));
        let mut stage = Renderer::for_playing(&gpu, state.target_format);
        stage.set_letterer(draw_lettering);
        Self { state, stage, shown: None, generation, buttons: Vec::new() }
    }
}

/// Lays an element over each button. `zoom` is the page's pixels in one of egui's points.
pub fn place_buttons(buttons: &[TouchButton], zoom: f32) {
    let names = buttons.iter().map(|button| JsValue::from(button.key.to_string())).collect();
    let sides = |TouchButton { rect, .. }: &TouchButton| [rect.left(), rect.top(), rect.width(), rect.height()];
    browser::place_buttons(names, &buttons.iter().flat_map(sides).map(|side| side * zoom).collect::<Vec<_>>());
}

impl Screen for PageScreen {
    fn draw(&mut self, scene: &Scene<'_>, size: [u32; 2]) -> egui::TextureId {
        let (texture, mut panels) = (self.stage.draw(scene, size), self.state.renderer.write());
        if let Some((_, old)) = self.shown.take_if(|(shown, _)| shown != texture) {
            panels.free_texture(&old);
        }
        let register = || {
            let view = texture.create_view(&Default::default());
            (texture.clone(), panels.register_native_texture(&self.state.device, &view, wgpu::FilterMode::Linear))
        };
        self.shown.get_or_insert_with(register).1
    }

    fn photograph(&mut self) -> Option<pounce_engine::Pixmap> {
        self.stage.photograph()
    }

    fn name_buttons(&mut self, buttons: &[TouchButton]) {
        self.buttons = buttons.to_vec();
    }

    fn generation(&self) -> u64 {
        self.generation
    }
}
