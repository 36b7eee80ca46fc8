//! The backpack: what has been put by for other projects.

use std::path::PathBuf;

use egui::{Rect, Ui, Vec2, vec2};
use pounce_ui::{self as ui, Icon, Look, msg};

use super::parts::{Button, Step, buttons};
use crate::carrying::{self, Parcel};
use crate::desk::Desk;
use crate::shelves::paint_speaker;

pub struct BackpackDialog {
    parcels: Vec<(PathBuf, Parcel)>,
    /// They can be put back until the dialog closes.
    thrown_away: Vec<Parcel>,
}

/// Returns whether it was chosen, and whether its bin was.
fn tile(ui: &mut Ui, parcel: &Parcel, index: usize) -> (bool, bool) {
    let name = ui::own(parcel.name());
    let (response, room) = ui::tile(ui, vec2(150.0, 116.0), &name, false);
    match parcel.picture() {
        Some(picture) => ui::paint_picture(ui.painter(), picture, room, 2.0),
        None if parcel.is_sound() => paint_speaker(ui, room),
        None => Icon::Blocks.paint(ui.painter(), Rect::from_center_size(room.center(), Vec2::splat(44.0)), ui::CAUTION),
    }
    let corner = Rect::from_min_size(response.rect.right_top() + vec2(-34.0, 2.0), Vec2::splat(32.0));
    let mut corner = ui::strip(ui, corner, &format!("bin {index}"), false);
    let bin = ui::icon_button(&mut corner, Icon::Bin, msg::throw_away(&name), Look::Bare(ui::colors().faint_ink));
    (response.on_hover_text(name).clicked(), bin.clicked())
}

impl BackpackDialog {
    pub fn new(desk: &Desk) -> Self {
        Self { parcels: carrying::backpack(&**desk.host()), thrown_away: Vec::new() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Step {
        let (mut taken, mut binned) = (None, None);
        ui.set_width(640.0);
        ui::heading(ui, msg::BACKPACK);
        ui::note(ui, if self.parcels.is_empty() { msg::EMPTY_BACKPACK_HINT } else { msg::BACKPACK_HINT });
        egui::ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
            ui.horizontal_wrapped(|ui| {
                for (index, (_, parcel)) in self.parcels.iter().enumerate() {
                    match tile(ui, parcel, index) {
                        (_, true) => binned = Some(index),
                        (true, _) => taken = Some(parcel),
                        _ => {}
                    }
                }
            });
        });
        if let Some(parcel) = taken {
            parcel.unpack(desk);
            return Step::Close;
        }
        if let Some(index) = binned {
            let (file, parcel) = self.parcels.remove(index);
            desk.host().storage().remove(&file);
            self.thrown_away.push(parcel);
        }
        let others: &[_] = if self.thrown_away.is_empty() { &[] } else { &[msg::PUT_IT_BACK] };
        match buttons(ui, msg::CLOSE, Look::Outline, true, others) {
            Some(Button::Main) => return Step::Close,
            Some(Button::Other(_)) => self.put_back(desk),
            None => {}
        }
        Step::Stay
    }

    fn put_back(&mut self, desk: &mut Desk) {
        if let Some(parcel) = self.thrown_away.pop() {
            carrying::put_in_backpack(desk, &parcel);
            self.parcels = carrying::backpack(&**desk.host());
        }
    }
}
