//! Shows the drawing, with the handles of what is chosen.

use egui::emath::TSTransform;
use egui::{Color32, CursorIcon, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use kurbo::Point;
use pounce_engine::Art;
use pounce_ui::{self as ui, Icon};

use super::work::{Tool, Work, handles, knob};
use super::{Board, REACH};
use crate::assets::paint::{WHOLE, paint_chequers};
use crate::desk::Desk;

const RING: Stroke = Stroke { width: 1.5, color: ui::ACCENT };

fn paint_handles(painter: &Painter, work: &mut Work, place: impl Fn(Point) -> Pos2, zoom: f32) {
    if let Some(area) = work.marquee {
        let area = Rect::from_two_pos(place(area.origin()), place(Point::new(area.x1, area.y1)));
        painter.rect(area, 0, ui::ACCENT.gamma_multiply(0.1), RING, StrokeKind::Inside);
    }
    if let Some(bounds) = work.bounds_of(&work.chosen) {
        let corners: Vec<Pos2> = handles(bounds).map(|(_, handle)| place(work.pending * handle)).collect();
        let knob = place(work.pending * knob(bounds, (REACH / zoom).into()));
        painter.add(Shape::closed_line(corners[..4].to_vec(), RING));
        painter.line_segment([corners[4], knob], RING);
        painter.extend(corners.into_iter().map(|corner| {
            egui::epaint::CircleShape { center: corner, radius: 4.0, fill: Color32::WHITE, stroke: RING }.into()
        }));
        painter.circle_filled(knob, 8.0, ui::ACCENT);
        Icon::TurnRight.paint(painter, Rect::from_center_size(knob, Vec2::splat(11.0)), Color32::WHITE);
    }
    let Some(reshaping) = &mut work.reshaping else { return };
    for anchor in reshaping.contours.iter().flat_map(|contour| &contour.anchors) {
        painter.circle(place(anchor.point), 4.0, Color32::WHITE, RING);
    }
    if let Some(anchor) = reshaping.anchor() {
        for handle in anchor.handles.map(|handle| place(anchor.point + handle)) {
            painter.line_segment([place(anchor.point), handle], RING);
            painter.circle_filled(handle, 3.5, ui::ACCENT);
        }
        painter.circle_filled(place(anchor.point), 5.5, ui::ACCENT);
    }
}

impl Board {
    pub(super) fn to_screen(&self, surface: Rect, work: &Work) -> TSTransform {
        let center = work.drawing.center;
        self.view.of_stage(surface) * TSTransform::from_translation(-vec2(center.x as f32, center.y as f32))
    }

    pub(super) fn paint(&mut self, ui: &Ui, surface: Rect, desk: &Desk, work: &mut Work) {
        let (painter, transform, settings) =
            (ui.painter().with_clip_rect(surface), self.to_screen(surface, work), desk.project().settings);
        let (place, zoom) = (|point: Point| transform * pos2(point.x as f32, point.y as f32), transform.scaling);
        let stage = self.view.of_stage(surface)
            * Rect::from_center_size(Pos2::ZERO, vec2(settings.width as f32, settings.height as f32));
        paint_chequers(&painter, surface, surface.min, 16.0);
        painter.rect_stroke(stage, 0, Stroke::new(1.5, ui::LIGHT.faint_ink), StrokeKind::Outside);
        self.onion.paint(
            &painter,
            desk,
            self.showing.as_ref().map_or(0, |(place, _)| place[1]),
            self.view.of_stage(surface),
        );
        let seen = transform.inverse() * surface;
        let seen = kurbo::Rect::new(seen.left().into(), seen.top().into(), seen.right().into(), seen.bottom().into());
        self.picture.take_if(|(shown, _)| *shown != seen);
        let (_, texture) = self.picture.get_or_insert_with(|| {
            let (art, size) =
                (Art::new(&work.drawing.text(seen).into_bytes().into()), surface.size() * ui.pixels_per_point());
            (seen, ui::texture_of(ui.ctx(), &art.render(size.x as u32, size.y as u32), egui::TextureOptions::LINEAR))
        });
        painter.image(texture.id(), surface, WHOLE, Color32::WHITE);
        let size = if self.tool == Tool::Center { 30.0 } else { 16.0 };
        Icon::Target.paint(
            &painter,
            Rect::from_center_size(place(work.drawing.center), Vec2::splat(size)),
            ui::LIGHT.ink.gamma_multiply(size / 30.0),
        );
        let radius = self.style.brush_width as f32 * zoom * if self.tool == Tool::Eraser { 2.0 } else { 0.5 };
        if self.tool == Tool::Eraser {
            painter.add(Shape::line(
                work.trail.iter().map(|point| place(*point)).collect(),
                Stroke::new(2.0 * radius, Color32::WHITE),
            ));
            painter.extend(work.trail.iter().map(|point| Shape::circle_filled(place(*point), radius, Color32::WHITE)));
        }
        paint_handles(&painter, work, place, zoom);
        if let Some(pointer) = ui.ctx().pointer_hover_pos()
            && ui.rect_contains_pointer(surface)
        {
            ui.ctx().set_cursor_icon(match self.tool {
                Tool::Select | Tool::Reshape => CursorIcon::Default,
                Tool::Text => CursorIcon::Text,
                _ => CursorIcon::Crosshair,
            });
            if matches!(self.tool, Tool::Brush | Tool::Eraser) {
                painter.circle_stroke(pointer, radius, Stroke::new(1.0, ui::LIGHT.ink));
            }
        }
        ui.painter().rect_stroke(surface, 0, Stroke::new(1.0, ui::colors().line), StrokeKind::Outside);
    }
}
