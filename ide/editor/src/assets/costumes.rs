//! The Costumes tab.

use egui::{Rect, Ui};
use pounce_ui::{self as ui, Icon, Look, msg};

use super::clipboard::Clipboard;
use super::frame::{Frame, frame, renamed};
use super::hitbox::HitboxEditor;
use super::paint::{Easel, blank_costume, to_bitmap, to_vector};
use super::vector::Board;
use crate::desk::Desk;
use crate::requests::{Request, Shelf, Shelved};
use crate::{arrange, shelves};

#[derive(Default)]
pub struct Costumes {
    easel: Easel,
    board: Board,
    /// Present while the hitbox is being drawn.
    hitbox: Option<HitboxEditor>,
    clipboard: Clipboard,
}

impl Costumes {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, desk: &mut Desk) {
        let Frame { mut list, mut heading, room } = frame(ui, rect, desk, Shelf::Costumes);
        let (target, live) = (desk.selection.target, desk.live_sprite(desk.selection.target).costume);
        // A running game changes costumes by itself, and must not pull the sheet from under the brush.
        let worn = if desk.session.vm.is_running() { desk.sprite().costume } else { live };
        let is_vector = self.board.follow(desk, worn, room);
        match &mut self.hitbox {
            Some(hitbox) if target > 0 => hitbox.show(ui, room, desk, worn),
            _ if is_vector => self.board.show(ui, room, desk, &mut self.clipboard),
            _ => self.easel.show(ui, room, desk, worn, &mut self.clipboard),
        }
        self.heading(&mut heading, desk, worn, is_vector);
        if ui::button(&mut list, Some(Icon::Brush), msg::PAINT, Look::Outline).clicked() {
            desk.edit_pose(target, |sprite| sprite.add_costume(blank_costume()));
        }
        if let Some(index) = shelves::show(&mut list, desk, Shelf::Costumes, worn) {
            desk.edit_pose(target, |sprite| sprite.costume = index.min(sprite.costumes.len() - 1));
        }
    }

    fn heading(&mut self, ui: &mut Ui, desk: &mut Desk, worn: usize, is_vector: bool) {
        let (target, costumes) = (desk.selection.target, desk.sprite().costumes.clone());
        if let Some(name) = renamed(ui, &costumes[worn].name, costumes.iter().map(|costume| &costume.name)) {
            desk.edit(|project| project.rename_costume(target, worn, &name));
        }
        if let Some(arrange) = arrange::buttons(ui, worn, costumes.len(), 1) {
            desk.edit_pose(target, |sprite| {
                sprite.costume = arrange.apply(&mut sprite.costumes, worn, |costume| &mut costume.name)
            });
        }
        if ui::icon_button(ui, Icon::Scissors, msg::SLICE, Look::Outline)
            .on_hover_text(msg::ABOUT_SLICE.text())
            .clicked()
        {
            desk.ask(Request::Slice(worn, costumes[worn].clone()));
        }
        let look = if self.hitbox.is_some() { Look::PRIMARY } else { Look::Outline };
        if target > 0 && ui::icon_button(ui, Icon::Hitbox, msg::DRAW_THE_HITBOX, look).clicked() {
            self.hitbox = self.hitbox.is_none().then(HitboxEditor::default);
        }
        shelves::menu_button(ui, desk, Shelved { shelf: Shelf::Costumes, target, index: worn });
        if ui::button(ui, None, if is_vector { msg::TO_BITMAP } else { msg::TO_VECTOR }, Look::Outline).clicked() {
            let converted = if is_vector { to_bitmap(&costumes[worn]) } else { to_vector(&costumes[worn]) };
            desk.edit_sprite(None, |sprite| sprite.costumes[worn] = converted);
        }
    }
}
