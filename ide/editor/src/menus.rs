//! The controls that the toolbar and the gallery both have.

use egui::{Color32, Ui};
use pounce_blocks::Language;
use pounce_player::Preferences;
use pounce_ui::{self as ui, Icon, Look};

use crate::requests::Leaving;

pub const ON_BAR: Look = Look::Bare(Color32::WHITE);

/// With one other language, it is named for that and changes to it. With more, it opens a menu.
pub fn language_button(ui: &mut Ui, preferences: &mut Preferences) {
    let (now, mut chosen) = (preferences.language(), None);
    let others: Vec<_> = Language::all().filter(|language| *language != now).collect();
    if let [other] = others[..] {
        if ui::button(ui, Some(Icon::Globe), ui::language_name(other), ON_BAR).clicked() {
            chosen = Some(other);
        }
    } else {
        ui::menu(&ui::button(ui, Some(Icon::Globe), ui::language_name(now), ON_BAR), 180.0, |ui| {
            for language in Language::all() {
                if ui::name_row(ui, None, ui::language_name(language), language == now).clicked() {
                    chosen = Some(language);
                }
            }
        });
    }
    if let Some(language) = chosen {
        preferences.set_language(language);
        ui.ctx().request_repaint();
    }
}

pub fn recent(ui: &mut Ui, preferences: &Preferences) -> Option<Leaving> {
    preferences.recent.iter().fold(None, |chosen, path| {
        let row = ui::name_row(ui, Some(Icon::File), &path.file_name().unwrap_or_default().to_string_lossy(), false);
        row.on_hover_text(path.display().to_string()).clicked().then(|| Leaving::Open(path.clone())).or(chosen)
    })
}
