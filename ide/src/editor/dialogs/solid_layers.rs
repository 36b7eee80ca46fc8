//! Asks which layers of a Tiled map are solid, when the map does not say.

use egui::Ui;

use super::{CANCEL, MAIN, Outcome, Step, buttons};
use crate::tiled::Map;
use crate::ui::{self, Look};

pub struct SolidLayersDialog {
    map: Map,
    solid: Vec<bool>,
}

impl SolidLayersDialog {
    pub fn new(map: Map) -> Self {
        Self { solid: map.solid_layers(), map }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Step {
        ui::heading(ui, "Which layers are solid?");
        ui::note(ui, "The map does not say. Tick the layers that sprites stand on or bump into.");
        egui::ScrollArea::vertical().max_height(260.0).show(ui, |ui| {
            for (name, is_solid) in self.map.layer_names().zip(&mut self.solid) {
                ui.checkbox(is_solid, name);
            }
        });
        match buttons(ui, "Add", Look::PRIMARY, true, &[CANCEL]) {
            Some(MAIN) => Step::Then(Outcome::AddLevel(self.map.level(&self.solid).map(Box::new))),
            Some(_) => Step::Close,
            None => Step::Stay,
        }
    }
}
