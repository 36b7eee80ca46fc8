//! Shows the sheet, with its chequers, the onion skin and the handles.

use egui::{Color32, CursorIcon, Painter, Pos2, Rect, Stroke, StrokeKind, TextureOptions, Ui, Vec2, pos2, vec2};
use pounce_ui as ui;
use pounce_ui::Icon;

use super::{Easel, Tool, Work, sheet};
use crate::desk::Desk;

pub const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));

/// The chequers that show what is clear.
pub fn paint_chequers(painter: &Painter, area: Rect, corner: Pos2, side: f32) {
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
        painter.rect_filled(surface, 0, ui::colors().line);
        if whole.intersects(surface) {
            paint_chequers(
                &painter,
                whole.intersect(surface),
                whole.min,
                if self.is_pixel_art && pixel >= 8.0 { pixel } else { 16.0 },
            );
        }
        self.onion.paint(
            &painter,
            desk,
            self.showing.as_ref().map_or(0, |(place, _)| place[1]),
            self.view.of_stage(surface),
        );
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
            ui::LIGHT.ink.gamma_multiply(size / 30.0),
        );
        let ring = Stroke::new(1.5, ui::ACCENT);
        if let Some(chosen) =
            work.marquee.or(work.selection.as_ref().map(|selection| selection.place)).map(|rect| transform * rect)
        {
            painter.rect_stroke(chosen, 0, ring, StrokeKind::Outside);
            painter.circle(chosen.max, 5.0, Color32::WHITE, ring);
        }
        if let Some(pointer) = ui.ctx().pointer_hover_pos()
            && ui.rect_contains_pointer(surface)
        {
            ui.ctx().set_cursor_icon(if self.tool == Tool::Text { CursorIcon::Text } else { CursorIcon::Crosshair });
            if matches!(self.tool, Tool::Brush | Tool::Eraser) {
                painter.circle_stroke(
                    pointer,
                    self.ink(&work.sheet, false).width * pixel / 2.0,
                    Stroke::new(1.0, ui::LIGHT.ink),
                );
            }
        }
        ui.painter().rect_stroke(surface, 0, Stroke::new(1.0, ui::colors().line), StrokeKind::Outside);
    }
}
