//! The Costumes tab.

use egui::{Rect, Ui};
use pounce_blocks::{Costume, unused_name};
use pounce_ui::{self as ui, Icon, Look, msg};

use super::frame::{Frame, frame, renamed, tiles};
use super::paint::Easel;
use crate::arrange;
use crate::assets::paint::blank_costume;
use crate::desk::Desk;
use crate::requests::{Request, Shelf};

#[derive(Default)]
pub struct Costumes {
    easel: Easel,
}

impl Costumes {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, desk: &mut Desk) {
        let Frame { mut list, mut heading, room } = frame(ui, rect, desk, Shelf::Costumes);
        let (target, sprite) = (desk.selection.target, desk.live_sprite(desk.selection.target));
        // A running game changes costumes by itself, and must not pull the sheet from under the brush.
        let worn = if desk.session.vm.is_running() { desk.sprite().costume } else { sprite.costume };
        let names = sprite.costumes.iter().map(|costume| &costume.name);
        self.easel.show(ui, room, desk, worn);
        if ui::button(&mut list, Some(Icon::Brush), msg::PAINT, Look::Outline).clicked() {
            let name = unused_name(&blank_costume().name, |name| names.clone().any(|other| other == name));
            desk.edit_pose(target, |sprite| {
                sprite.costume = sprite.costumes.len();
                sprite.costumes.push(Costume { name, ..blank_costume() });
            });
        }
        let paint = |ui: &Ui, index: usize, room: Rect| {
            ui::paint_picture(ui.painter(), &sprite.costumes[index].asset.bytes, room, 2.0)
        };
        if let Some(index) = tiles(&mut list, names.clone(), worn, paint) {
            desk.edit_pose(target, |sprite| sprite.costume = index);
        }
        if let Some(name) = renamed(&mut heading, &sprite.costumes[worn].name, names) {
            desk.edit(|project| project.rename_costume(target, worn, &name));
        }
        if let Some(arrange) = arrange::buttons(&mut heading, worn, sprite.costumes.len(), 1) {
            desk.edit_pose(target, |sprite| {
                sprite.costume = arrange.apply(&mut sprite.costumes, worn, |costume| &mut costume.name)
            });
        }
        if ui::button(&mut heading, Some(Icon::Scissors), msg::SLICE, Look::Outline)
            .on_hover_text(msg::ABOUT_SLICE.text())
            .clicked()
        {
            desk.ask(Request::Slice(worn, sprite.costumes[worn].clone()));
        }
        heading.add_space(6.0);
        if self.easel.is_vector() {
            ui::note(&mut heading, msg::VECTOR_NOTE);
        }
    }
}
