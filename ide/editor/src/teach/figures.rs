//! Figures and tables, as the inspector's pages show them.

use egui::{Color32, Rect, Ui, vec2};
use pounce_ui::{self as ui, Message};

use crate::desk::Desk;

/// Milliseconds a tick below which nothing is shown as costly: a quarter of the budget.
pub fn worth_a_worry(desk: &Desk) -> f64 {
    250.0 / f64::from(desk.project().settings.tick_rate)
}

/// A figure with as many decimals as are worth reading.
pub fn figure(value: f64) -> String {
    let decimals = [100.0, 1.0].iter().position(|least| value.abs() >= *least).unwrap_or(2);
    format!("{value:.*}", if value.fract() == 0.0 { 0 } else { decimals })
}

/// Paints a row of a table. `edges` are where its cells begin, as shares of its width.
pub fn paint_cells(ui: &Ui, row: Rect, edges: &[f32], cells: &[String], font: &egui::FontId, ink: Color32) {
    for (index, (edge, text)) in edges.iter().zip(cells).enumerate() {
        let words =
            ui::one_line(ui, text, font.clone(), row.width() * (edges.get(index + 1).unwrap_or(&1.0) - edge) - 6.0);
        ui.painter().galley(row.left_center() + vec2(4.0 + row.width() * edge, -words.size().y / 2.0), words, ink);
    }
}

pub fn table_heading(ui: &mut Ui, edges: &[f32], names: &[Message], scale: f32) {
    let row = ui.allocate_exact_size(vec2(ui.available_width(), 18.0 * scale), egui::Sense::hover()).0;
    paint_cells(
        ui,
        row,
        edges,
        &names.iter().map(|name| name.text()).collect::<Vec<_>>(),
        &ui::bold(11.5 * scale),
        ui::colors().faint_ink,
    );
    ui.spacing_mut().item_spacing.y = 1.0;
}

/// The background of a row in a ranking, with a bar across this share of it.
pub fn paint_share(ui: &Ui, row: &egui::Response, share: f32) {
    ui.painter().rect_filled(
        row.rect,
        6,
        if row.hovered() || row.has_focus() { ui::colors().accent_soft } else { ui::colors().paper },
    );
    let bar = row.rect.with_max_x(row.rect.left() + row.rect.width() * share);
    ui.painter().rect_filled(bar, 6, ui::DANGER.gamma_multiply(0.2));
}
