//! Cutting a sprite sheet into costumes.

use egui::{Rect, Sense, Stroke, Ui, vec2};
use pounce_blocks::{Costume, unused_name};
use pounce_ui::{self as ui, Look, msg};

use super::parts::{Button, Step, buttons};
use crate::assets;
use crate::desk::Desk;

pub struct SliceDialog {
    index: usize,
    costume: Costume,
    size: egui::Vec2,
    /// Columns and rows.
    cells: [u32; 2],
}

impl SliceDialog {
    /// It starts by guessing that the sheet is one strip of squares.
    pub fn new(index: usize, costume: &Costume) -> Self {
        let size = pounce_engine::Art::new(&costume.asset.bytes).size().map(|side| side.max(1.0));
        let cells = [size.x / size.y, size.y / size.x].map(|count| (count.round() as u32).clamp(1, 64));
        Self {
            index,
            costume: costume.clone(),
            size: vec2(size.x as f32, size.y as f32),
            cells: if cells == [1, 1] { [2, 2] } else { cells },
        }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Step {
        ui.set_width(520.0);
        ui::heading(ui, msg::SLICE_A_SPRITE_SHEET);
        let room = ui.allocate_exact_size(vec2(520.0, 280.0), Sense::hover()).0;
        let sheet = Rect::from_center_size(room.center(), self.size * (room.size() / self.size).min_elem());
        ui.painter().rect_filled(sheet, 0, ui::colors().background);
        egui::Image::new(&ui::picture(ui.ctx(), &self.costume.asset.bytes, sheet.size(), 100.0)).paint_at(ui, sheet);
        let ([columns, rows], line) = (self.cells, Stroke::new(1.0, ui::ACCENT));
        ui.painter().extend((0..=columns).map(|cut| {
            egui::Shape::vline(sheet.left() + sheet.width() * cut as f32 / columns as f32, sheet.y_range(), line)
        }));
        ui.painter().extend((0..=rows).map(|cut| {
            egui::Shape::hline(sheet.x_range(), sheet.top() + sheet.height() * cut as f32 / rows as f32, line)
        }));
        for (count, label) in self.cells.iter_mut().zip([msg::COLUMNS, msg::ROWS]) {
            ui.add(egui::Slider::new(count, 1..=64).logarithmic(true).text(label.text()));
        }
        ui::note(ui, msg::slice_size(self.size.y as u32 / rows, self.size.x as u32 / columns));
        let pressed = buttons(ui, msg::SLICE, Look::PRIMARY, columns * rows > 1, &[msg::CANCEL]);
        if let Some(slices) = (pressed == Some(Button::Main))
            .then(|| assets::slices(&self.costume, self.cells))
            .filter(|slices| !slices.is_empty())
        {
            desk.edit_pose(desk.selection.target, |sprite| {
                let others = sprite.costumes.clone();
                let named = |slice: Costume| Costume {
                    name: unused_name(&slice.name, |name| others.iter().any(|other| other.name == name)),
                    ..slice
                };
                sprite.costumes.splice(self.index..=self.index, slices.into_iter().map(named));
                sprite.costume = self.index;
            });
        }
        pressed.map_or(Step::Stay, |_| Step::Close)
    }
}
