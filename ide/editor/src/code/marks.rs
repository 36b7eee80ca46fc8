//! What is shown on blocks besides themselves: warnings, heat and breakpoints.

use egui::{Align2, Color32, Painter, Rect, Sense, Stroke, Ui, Vec2, vec2};
use pounce_ui::{self as ui, Icon};
use pounce_vm::BlockPlace;

use super::Code;
use super::layout::Spot;
use super::wording::name_for_screen_reader;
use crate::desk::Desk;

fn paint_heat(painter: &Painter, row: Rect, share: f32) {
    let color = ui::CAUTION.lerp_to_gamma(ui::rgb(0xd4112b), (share * 3.0).min(1.0));
    painter.rect_stroke(row, 6, Stroke::new(2.0 + 5.0 * share, color.gamma_multiply(0.85)), egui::StrokeKind::Outside);
    let badge = Rect::from_min_size(row.right_center() + vec2(10.0, -10.0), vec2(44.0, 20.0));
    painter.rect_filled(badge, 10, color);
    painter.text(
        badge.center(),
        Align2::CENTER_CENTER,
        format!("{:.0}%", share * 100.0),
        ui::bold(12.5),
        Color32::WHITE,
    );
}

impl Code {
    pub(super) fn show_marks(&self, ui: &Ui, painter: &Painter, desk: &Desk) {
        let (transform, vm) = (self.transform(), &desk.session.vm);
        let (view, halt) = (transform.inverse() * self.canvas, vm.halt().map(|halt| halt.block));
        for placed in self.placed.iter().filter(|placed| placed.bounds().intersects(view)) {
            let mut rows = std::collections::HashMap::new();
            for hit in placed
                .layout
                .hits
                .iter()
                .rev()
                .filter(|hit| hit.spot == Spot::Body && hit.rect.translate(placed.at).intersects(view))
            {
                rows.insert(hit.block, transform * hit.rect.translate(placed.at));
            }
            for (block, row) in &rows {
                let beside = Rect::from_center_size(row.left_center() - vec2(11.0, 0.0), Vec2::splat(22.0));
                self.surroundings.heat.get(block).into_iter().for_each(|share| paint_heat(painter, *row, *share));
                if desk.session.stepping.breakpoints.contains(block) {
                    painter.circle(beside.center(), 7.0, ui::DANGER, Stroke::new(2.0, Color32::WHITE));
                }
                if halt == Some(*block) {
                    painter.rect_stroke(*row, 6, Stroke::new(3.0, ui::colors().ink), egui::StrokeKind::Outside);
                    Icon::Play.paint(painter, beside.translate(vec2(-3.0, 0.0)), ui::colors().ink);
                }
                if let Some(warning) = vm
                    .warnings()
                    .iter()
                    .find(|warning| warning.place == Some(BlockPlace { sprite: desk.selection.target, block: *block }))
                {
                    Icon::Warning.paint(painter, beside, Color32::WHITE);
                    ui.interact(beside.intersect(self.canvas), egui::Id::unique(block), Sense::hover())
                        .on_hover_text(ui::explain(&warning.problem));
                }
            }
            if let Some(script) = placed.script()
                && ui.ctx().has_accesskit_node(ui::canvas_id())
            {
                script.walk(&mut |block| {
                    let has_own_row = !block.shape().is_value() || block.id == script.id();
                    if has_own_row && let Some(row) = rows.get(&block.id) {
                        name_for_screen_reader(ui, block, *row);
                    }
                });
            }
        }
    }
}
