//! Asks which layers of a Tiled map are solid, when the map does not say.

use egui::Ui;
use pounce_blocks::tiled::Map;
use pounce_ui::{self as ui, Look, msg};

use super::parts::{Button, Outcome, Step, buttons};

pub struct SolidLayersDialog {
    map: Map,
    solid: Vec<bool>,
}

impl SolidLayersDialog {
    pub fn new(map: Map) -> Self {
        Self { solid: map.solid_layers(), map }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Step {
        ui::heading(ui, msg::WHICH_LAYERS_ARE_SOLID);
        ui::note(ui, msg::SOLID_LAYERS_NOTE);
        egui::ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            for (name, is_solid) in self.map.layer_names().zip(&mut self.solid) {
                ui.checkbox(is_solid, name);
            }
        });
        match buttons(ui, msg::ADD, Look::PRIMARY, true, &[msg::CANCEL]) {
            Some(Button::Main) => Step::Then(Outcome::AddLevel(Box::new(self.map.level(&self.solid)))),
            Some(_) => Step::Close,
            None => Step::Stay,
        }
    }
}
