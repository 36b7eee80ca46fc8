//! Choosing the categories and the single blocks that a lesson's palette shows.

use egui::Ui;
use pounce_blocks::{Block, Category, Op, Shelf};
use pounce_ui::{self as ui, msg};

use crate::code::spoken;
use crate::desk::Desk;

fn tick_box(ui: &mut Ui, palette: &mut Vec<String>, name: &str, label: String) {
    let mut is_on = palette.iter().any(|known| known == name);
    if ui.checkbox(&mut is_on, label).changed() {
        palette.retain(|known| known != name);
        palette.extend(is_on.then(|| name.to_owned()));
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk) {
    let mut palette = desk.project().palette.clone();
    ui::note(ui, msg::LESSON_PALETTE_NOTE);
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for category in Category::ALL {
            let ops = Op::ALL.iter().filter(|op| op.spec().category == category && op.spec().shelf != Shelf::Hidden);
            let chosen = ops.clone().filter(|op| palette.iter().any(|name| name == op.spec().id)).count();
            ui.horizontal(|ui| {
                ui.allocate_ui(egui::vec2(160.0, 24.0), |ui| {
                    ui.set_min_width(160.0);
                    tick_box(ui, &mut palette, category.keyword(), ui::category_title(category));
                });
                egui::CollapsingHeader::new(msg::single_blocks(chosen)).id_salt(category).show(ui, |ui| {
                    ops.for_each(|op| tick_box(ui, &mut palette, op.spec().id, spoken(&Block::new(*op))));
                });
            });
        }
    });
    if palette != desk.project().palette {
        desk.edit(|project| project.palette = palette);
    }
}
