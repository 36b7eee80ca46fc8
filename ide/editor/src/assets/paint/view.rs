//! How the sheet is shown: zoom, the grid, the onion skin and the handles.

use egui::emath::TSTransform;
use egui::{Color32, CursorIcon, Painter, Pos2, Rect, Stroke, StrokeKind, TextureOptions, Ui, Vec2, pos2, vec2};

use super::sheet::{self, Sheet};
use super::{Easel, Tool, Work};
use crate::desk::Desk;
use pounce_ui::{self as ui, Icon, msg};

const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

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

    fn of_stage(&self, surface: Rect) -> TSTransform {
        TSTransform::new(surface.center().to_vec2() - self.middle * self.zoom, self.zoom)
    }

    /// Takes the sheet's pixels to the screen.
    pub fn of_sheet(&self, surface: Rect, sheet: &Sheet) -> TSTransform {
        self.of_stage(surface) * TSTransform::new(-sheet.center.to_vec2() / sheet.resolution, sheet.resolution.recip())
    }

    fn zoom_by(&mut self, factor: f32, about: Vec2) {
        let zoom = (self.zoom * factor).clamp(0.05, 40.0);
        (self.middle, self.zoom) = (self.middle + about / self.zoom - about / zoom, zoom);
    }

    pub fn steer(&mut self, ui: &mut Ui, surface: Rect) {
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(surface)) {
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

/// The chequers that show what is clear.
fn paint_chequers(painter: &Painter, area: Rect, corner: Pos2, side: f32) {
    let (first, last, mut mesh) =
        (((area.min - corner) / side).floor(), (area.max - corner) / side, egui::Mesh::default());
    mesh.add_colored_rect(area, Color32::WHITE);
    for (x, y) in (first.x as i32..=last.x as i32)
        .flat_map(|x| (first.y as i32..=last.y as i32).map(move |y| (x, y)))
        .filter(|(x, y)| (x + y) % 2 == 0)
    {
        mesh.add_colored_rect(
            Rect::from_min_size(corner + vec2(x as f32, y as f32) * side, Vec2::splat(side)).intersect(area),
            ui::rgb(0xeeedf6),
        );
    }
    painter.add(mesh);
}

impl Easel {
    pub(super) fn paint(&mut self, ui: &Ui, surface: Rect, desk: &Desk, work: &Work) {
        let (painter, transform) = (ui.painter().with_clip_rect(surface), self.view.of_sheet(surface, &work.sheet));
        let (whole, pixel) = (transform * sheet::bounds(&work.sheet.pixels), transform.scaling);
        painter.rect_filled(surface, 0, ui::LINE);
        if whole.intersects(surface) {
            paint_chequers(
                &painter,
                whole.intersect(surface),
                whole.min,
                if self.is_pixel_art && pixel >= 8.0 { pixel } else { 16.0 },
            );
        }
        let (costumes, worn) = (&desk.sprite().costumes, self.showing.as_ref().map_or(0, |(place, _)| place[1]));
        if self.has_onion_skin && costumes.len() > 1 {
            let (texture, frame) = self.onion.get_or_insert_with(|| {
                let (art, frame) = sheet::frame_of(&costumes[(worn + costumes.len() - 1) % costumes.len()]);
                let size = frame.size() * (1024.0 / frame.size().max_elem()).min(4.0);
                (
                    ui::texture_of(ui.ctx(), &art.render_sharply(size.x as u32, size.y as u32), TextureOptions::LINEAR),
                    frame,
                )
            });
            painter.image(texture.id(), self.view.of_stage(surface) * *frame, WHOLE, Color32::from_white_alpha(80));
        }
        let magnification = if self.is_pixel_art || work.sheet.resolution < 2.0 {
            egui::TextureFilter::Nearest
        } else {
            egui::TextureFilter::Linear
        };
        let texture = self.texture.get_or_insert_with(|| {
            ui::texture_of(ui.ctx(), &work.sheet.pixels, TextureOptions { magnification, ..TextureOptions::LINEAR })
        });
        painter.image(texture.id(), whole, WHOLE, Color32::WHITE);
        let size = if self.tool == Tool::Center { 30.0 } else { 16.0 };
        Icon::Target.paint(
            &painter,
            Rect::from_center_size(transform * work.sheet.center, Vec2::splat(size)),
            ui::INK.gamma_multiply(size / 30.0),
        );
        let ring = Stroke::new(1.5, ui::ACCENT);
        if let Some(chosen) =
            work.marquee.or(work.selection.as_ref().map(|selection| selection.place)).map(|rect| transform * rect)
        {
            painter.rect_stroke(chosen, 0, ring, StrokeKind::Outside);
            painter.circle(chosen.max, 5.0, Color32::WHITE, ring);
        }
        if let Some(pointer) = ui.ctx().pointer_hover_pos().filter(|_| ui.rect_contains_pointer(surface)) {
            ui.ctx().set_cursor_icon(if self.tool == Tool::Text { CursorIcon::Text } else { CursorIcon::Crosshair });
            if matches!(self.tool, Tool::Brush | Tool::Eraser) {
                painter.circle_stroke(
                    pointer,
                    self.ink(&work.sheet, false).width * pixel / 2.0,
                    Stroke::new(1.0, ui::INK),
                );
            }
        }
        ui.painter().rect_stroke(surface, 0, Stroke::new(1.0, ui::LINE), StrokeKind::Outside);
    }
}
