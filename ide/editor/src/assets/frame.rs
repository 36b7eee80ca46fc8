//! What the Costumes and Sounds tabs share: the card and the name's field.

use egui::{Rect, Stroke, Ui, vec2};
use pounce_blocks::unused_name;
use pounce_ui::{self as ui, Icon, Look, msg};

use crate::desk::Desk;
use crate::requests::{Purpose, Request, Shelf};
use crate::shelves::TILE;

/// The parts of a tab.
pub struct Frame {
    pub list: Ui,
    pub heading: Ui,
    pub room: Rect,
}

/// Paints the tab's card, and the buttons that add to it from the library and from files.
pub fn frame(ui: &mut Ui, rect: Rect, desk: &mut Desk, shelf: Shelf) -> Frame {
    ui::paint_card(ui, rect, ui::colors().card);
    let (side, main) = rect.split_left_right_at_x(rect.left() + TILE.x + 30.0);
    ui.painter().vline(side.right(), rect.y_range(), Stroke::new(1.0, ui::colors().line));
    let mut list = ui::column(ui, side.shrink2(vec2(10.0, 12.0)), "list");
    list.spacing_mut().item_spacing.y = 4.0;
    if ui::button(&mut list, Some(Icon::Plus), msg::LIBRARY, Look::PRIMARY).clicked() {
        desk.ask(if (shelf, desk.selection.target) == (Shelf::Costumes, 0) {
            Request::Backdrops
        } else {
            Request::Library(shelf)
        });
    }
    if ui::button(&mut list, Some(Icon::Folder), msg::IMPORT, Look::Outline).clicked() {
        desk.ask(Request::Files(Purpose::Import(shelf)));
    }
    let (heading, room) = main.shrink(12.0).split_top_bottom_at_y(main.top() + 44.0);
    let mut heading = ui::strip(ui, heading, &format!("heading {}", desk.selection.target), false);
    heading.spacing_mut().item_spacing.x = 4.0;
    Frame { list, heading, room: room.with_min_y(room.top() + 8.0) }
}

pub fn renamed<'a>(ui: &mut Ui, old: &str, others: impl Iterator<Item = &'a String> + Clone) -> Option<String> {
    let name = ui
        .push_id(old, |ui| ui::field(ui, msg::NAME, &ui::own(old), (ui.available_width() - 400.0).clamp(70.0, 170.0)))
        .inner
        .filter(|name| !name.trim().is_empty() && name.trim() != old)?;
    Some(unused_name(name.trim(), |name| others.clone().any(|other| other == name)))
}
