//! The boxes and arrows of the message and state diagrams.

use egui::{Color32, Pos2, Rect, Sense, Shape, Stroke, Ui, Vec2, vec2};
use pounce_ui as ui;

/// Paints a named box, and returns whether it was clicked.
pub fn node(ui: &Ui, rect: Rect, name: &str, fill: Color32, scale: f32) -> bool {
    let response = ui.interact(rect, ui.scope_id().with((name, rect.left() as i32, rect.top() as i32)), Sense::CLICK);
    let (words, ink) = (
        ui::one_line(ui, name, ui::bold(12.5 * scale), rect.width() - 8.0),
        if fill.intensity() > 0.72 { ui::LIGHT.ink } else { Color32::WHITE },
    );
    ui.painter().rect(
        rect,
        9,
        fill,
        Stroke::new(if response.hovered() { 2.0 } else { 0.0 }, ui::colors().ink),
        egui::StrokeKind::Outside,
    );
    ui.painter().galley(rect.center() - words.size() / 2.0, words, ink);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
    response.on_hover_cursor(egui::CursorIcon::PointingHand).clicked()
}

pub fn arrow(ui: &Ui, from: Pos2, to: Pos2, stroke: Stroke) {
    let back = (from - to).normalized() * (7.0 + stroke.width);
    ui.painter().line_segment([from, to + back * 0.8], stroke);
    ui.painter().add(Shape::convex_polygon(
        vec![to, to + back + back.rot90() * 0.55, to + back - back.rot90() * 0.55],
        stroke.color,
        Stroke::NONE,
    ));
}

/// Where a line from a box's middle leaves it.
pub fn edge(rect: Rect, towards: Vec2) -> Pos2 {
    rect.center() + towards * ((rect.size() / 2.0 + vec2(3.0, 3.0)) / towards.abs()).min_elem().min(1.0)
}
