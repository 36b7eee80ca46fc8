//! What a new project starts from.

use std::sync::Arc;

use egui::{Ui, vec2};
use pounce_ui::{self as ui, Look, Message, msg};

use super::parts::{Outcome, Step, buttons};
use crate::requests::Leaving;

const STARTERS: [(Option<&str>, Message); 3] = [
    (None, msg::EMPTY_GAME),
    (Some("starter-platformer"), msg::PLATFORMER),
    (Some("starter-top-down"), msg::TOP_DOWN_GAME),
];

pub struct Starters([Arc<[u8]>; 3]);

impl Starters {
    pub fn new() -> Self {
        let cub = || pounce_projects::starter().targets[1].costumes[0].asset.bytes.clone();
        Self(STARTERS.map(|(name, _)| name.and_then(pounce_projects::picture).map_or_else(cub, Arc::from)))
    }

    /// Returns the one that was clicked.
    pub fn tiles(&self, ui: &mut Ui) -> Option<Leaving> {
        STARTERS.iter().zip(&self.0).fold(None, |chosen, ((name, title), picture)| {
            let (response, room) = ui::tile(ui, vec2(200.0, 142.0), &title.text(), false);
            ui::paint_picture(ui.painter(), picture, room, 1.5);
            response.clicked().then(|| Leaving::New(name.map(str::to_owned))).or(chosen)
        })
    }

    pub(super) fn show(&self, ui: &mut Ui) -> Step {
        ui.set_width(620.0);
        ui::heading(ui, msg::START_A_NEW_PROJECT);
        let chosen = ui.horizontal(|ui| self.tiles(ui)).inner;
        let pressed = buttons(ui, msg::CANCEL, Look::Outline, true, &[]);
        chosen.map_or(pressed.map_or(Step::Stay, |_| Step::Close), |leaving| Step::Then(Outcome::Ask(leaving)))
    }
}
