//! Which part of the sheet is in view, and at what zoom.

use egui::emath::TSTransform;
use egui::{Rect, Ui, Vec2, vec2};
use pounce_blocks::Costume;
use pounce_ui::{self as ui, Icon, msg};

use super::sheet::Sheet;
use crate::desk::Desk;

#[derive(Default)]
pub struct View {
    /// What is in the middle, in stage pixels from the rotation centre.
    pub middle: Vec2,
    /// Points to a stage pixel.
    zoom: f32,
}

impl View {
    pub fn onto(frame: Rect, surface: Rect) -> Self {
        let room = (frame.size() * if frame.width() > 400.0 { 1.04 } else { 1.5 }).max(Vec2::splat(112.0));
        Self { middle: frame.center().to_vec2(), zoom: (surface.size() / room).min_elem().clamp(0.05, 16.0) }
    }

    /// Onto a costume, or the whole stage for a backdrop.
    pub fn of_costume(desk: &Desk, costume: &Costume, surface: Rect) -> Self {
        let settings = desk.project().settings;
        let stage = Rect::from_center_size(egui::Pos2::ZERO, vec2(settings.width as f32, settings.height as f32));
        Self::onto(if desk.selection.target == 0 { stage } else { super::frame_of(costume).1 }, surface)
    }

    pub(crate) fn of_stage(&self, surface: Rect) -> TSTransform {
        TSTransform::new(surface.center().to_vec2() - self.middle * self.zoom, self.zoom)
    }

    /// Takes the sheet's pixels to the screen.
    pub fn of_sheet(&self, surface: Rect, sheet: &Sheet) -> TSTransform {
        self.of_stage(surface) * TSTransform::new(-sheet.center.to_vec2() / sheet.resolution, sheet.resolution.recip())
    }

    fn zoom_by(&mut self, factor: f32, about: Vec2) {
        let zoom = (self.zoom * factor).clamp(0.05, 40.0);
        self.middle = self.middle + about / self.zoom - about / zoom;
        self.zoom = zoom;
    }

    pub fn steer(&mut self, ui: &mut Ui, surface: Rect) {
        if let Some(pointer) = ui.ctx().pointer_hover_pos()
            && ui.rect_contains_pointer(surface)
        {
            let (pan, zoom) = ui::pan_and_zoom(ui);
            self.middle = (self.middle - pan / self.zoom).clamp(Vec2::splat(-2048.0), Vec2::splat(2048.0));
            self.zoom_by(zoom, pointer - surface.center());
        }
        let mut buttons =
            ui::column(ui, Rect::from_min_size(surface.left_bottom() - vec2(40.0, 70.0), vec2(32.0, 70.0)), "zoom");
        for (icon, name, factor) in [(Icon::Plus, msg::ZOOM_IN, 1.5), (Icon::Minus, msg::ZOOM_OUT, 1.0 / 1.5)] {
            if ui::action(&mut buttons, icon, name, true) {
                self.zoom_by(factor, Vec2::ZERO);
            }
        }
    }
}
