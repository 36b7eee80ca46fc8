//! The onion skin: the costume before the one that is being drawn, shown faintly behind it.

use egui::emath::TSTransform;
use egui::{Color32, Painter, Rect, TextureHandle, TextureOptions, Ui};
use pounce_blocks::Costume;
use pounce_ui::{self as ui, Icon, Look, msg};

use super::{WHOLE, frame_of};
use crate::desk::Desk;

#[derive(Default)]
pub struct Onion {
    is_on: bool,
    /// The costume, its picture and its box.
    shown: Option<(Costume, TextureHandle, Rect)>,
}

impl Onion {
    pub fn button(&mut self, ui: &mut Ui) {
        self.is_on ^=
            ui::icon_button(ui, Icon::Onion, msg::ONION_SKIN, if self.is_on { Look::PRIMARY } else { Look::Outline })
                .clicked();
    }

    pub fn paint(&mut self, painter: &Painter, desk: &Desk, worn: usize, stage_to_screen: TSTransform) {
        let costumes = &desk.sprite().costumes;
        if !self.is_on || costumes.len() < 2 {
            return;
        }
        let before = &costumes[(worn + costumes.len() - 1) % costumes.len()];
        self.shown.take_if(|(shown, ..)| shown != before);
        let (_, texture, frame) = self.shown.get_or_insert_with(|| {
            let (art, frame) = frame_of(before);
            let size = frame.size() * (1024.0 / frame.size().max_elem()).min(4.0);
            let pixels = art.render_sharply(size.x as u32, size.y as u32);
            (before.clone(), ui::texture_of(painter.ctx(), &pixels, TextureOptions::LINEAR), frame)
        });
        painter.image(texture.id(), stage_to_screen * *frame, WHOLE, Color32::from_white_alpha(80));
    }
}
