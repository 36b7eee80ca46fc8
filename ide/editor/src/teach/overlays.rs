//! The engine's unseen parts, drawn over the stage.

use egui::{Color32, Painter, Rect, Stroke, StrokeKind, Ui, vec2};
use pounce_engine::{Overlay, World};
use pounce_ui::{self as ui, Message, msg};

const OVERLAYS: [(Overlay, u32, Message, Message); 5] = [
    (Overlay::Grid, 0x14a3a8, msg::GRID, msg::ABOUT_GRID),
    (Overlay::TileRows, 0xff8c1a, msg::TILE_ROWS, msg::ABOUT_TILE_ROWS),
    (Overlay::Hitboxes, 0xff2d6f, msg::HITBOXES, msg::ABOUT_HITBOXES),
    (Overlay::DeadZone, 0x3a8ee6, msg::DEAD_ZONE, msg::ABOUT_DEAD_ZONE),
    (Overlay::CullingMargin, 0x3dba54, msg::CULLING_MARGIN, msg::ABOUT_CULLING_MARGIN),
];

#[derive(Default)]
pub struct Overlays([bool; 5]);

impl Overlays {
    pub fn choose(&mut self, ui: &mut Ui) {
        egui::Grid::new("overlays").spacing(vec2(14.0, 3.0)).show(ui, |ui| {
            for (is_on, (_, color, name, about)) in self.0.iter_mut().zip(OVERLAYS) {
                ui.checkbox(
                    is_on,
                    egui::RichText::new(name.text())
                        .color(ui::rgb(color).lerp_to_gamma(ui::colors().ink, 0.3))
                        .family(ui::bold(1.0).family),
                );
                ui.label(about.text());
                ui.end_row();
            }
        });
    }

    pub fn paint(&self, painter: &Painter, stage: Rect, world: &World) {
        let place = |within: Rect, rect: pounce_engine::Rect| {
            let point = |point: pounce_engine::Vec2| {
                within.center() + vec2(point.x as f32, -point.y as f32) * (within.width() / world.rules.stage.x as f32)
            };
            Rect::from_two_pos(point(rect.min), point(rect.max))
        };
        for (overlay, color) in
            OVERLAYS.iter().zip(self.0).filter(|(_, is_on)| *is_on).map(|(row, _)| (row.0, ui::rgb(row.1)))
        {
            // The margin lies outside the view, so it is shown on a small map.
            let view = if overlay == Overlay::CullingMargin {
                Rect::from_center_size(stage.lerp_inside(vec2(0.76, 0.24)), stage.size() * 0.17)
            } else {
                stage
            };
            if overlay == Overlay::CullingMargin {
                let map = Rect::from_center_size(view.center(), stage.size() * 0.44);
                painter.rect_filled(map, 6, Color32::from_black_alpha(190));
                painter.rect_stroke(view, 0, Stroke::new(1.5, Color32::WHITE), StrokeKind::Inside);
                for (rect, is_awake) in world.overlay(Overlay::Hitboxes) {
                    painter.with_clip_rect(map).rect_filled(
                        place(view, rect).expand(0.7),
                        0,
                        if is_awake > 0 { ui::rgb(0xffe45c) } else { ui::colors().faint_ink },
                    );
                }
            }
            for (rect, count) in world.overlay(overlay) {
                let (fill, width) =
                    if overlay == Overlay::Grid { ((0.18 * count as f32).min(0.7), 0.6) } else { (0.12, 1.8) };
                painter.rect(
                    place(view, rect).expand(0.3),
                    0,
                    color.gamma_multiply(fill),
                    Stroke::new(width, color),
                    StrokeKind::Middle,
                );
            }
        }
    }
}
