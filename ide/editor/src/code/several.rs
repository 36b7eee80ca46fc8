//! Several scripts at once: choosing them, and moving, copying and deleting them together.

use egui::{Painter, Pos2, Rect, Stroke, StrokeKind};
use pounce_blocks::{BlockId, Script};
use pounce_ui as ui;

use super::canvas::{self, Placed, whole};
use super::interaction::Gesture;
use super::{Code, spoken};
use crate::carrying::{self, Parcel};
use crate::desk::Desk;

impl Code {
    /// The top block of the script that holds this one.
    pub(super) fn top_of(&self, block: BlockId) -> Option<BlockId> {
        self.placed
            .iter()
            .filter_map(Placed::script)
            .find(|script| script.find(block).is_some())
            .map(|script| script.id())
    }

    pub(super) fn is_chosen(&self, block: BlockId) -> bool {
        !self.chosen.is_empty() && self.top_of(block).is_some_and(|top| self.chosen.contains(&top))
    }

    pub(super) fn toggle_chosen(&mut self, block: BlockId) {
        if let Some(top) = self.top_of(block)
            && !self.chosen.remove(&top)
        {
            self.chosen.insert(top);
        }
    }

    /// Adds the scripts that reach into a part of the screen.
    pub(super) fn choose_within(&mut self, area: Rect) {
        let transform = self.transform();
        let within = self.placed.iter().filter(|placed| (transform * placed.bounds()).intersects(area));
        self.chosen.extend(within.filter_map(Placed::script).map(|script| script.id()));
    }

    pub(super) fn chosen_scripts(&self) -> impl Iterator<Item = (&Placed, &Script)> {
        let scripts = self.placed.iter().filter_map(|placed| Some((placed, &**placed.script()?)));
        scripts.filter(|(_, script)| self.chosen.contains(&script.id()))
    }

    /// Shows the chosen scripts where the pointer has taken them.
    pub(super) fn carry_chosen(&mut self, from: Pos2) {
        for placed in &mut self.placed {
            if placed.script().is_some_and(|script| self.chosen.contains(&script.id())) {
                placed.at += (self.pointer - from) / self.view.zoom;
            }
        }
    }

    /// As with one script, the palette deletes them and another sprite gets copies.
    pub(super) fn put_chosen_down(&mut self, desk: &mut Desk, from: Pos2) {
        if self.canvas.contains(self.pointer) {
            self.carry_chosen(from);
            self.edit(desk, None, |sprite| {
                for (placed, script) in self.chosen_scripts() {
                    sprite.move_script(script.id(), whole(placed.at));
                }
            });
        } else if self.bin.contains(self.pointer) {
            self.delete_chosen(desk);
        } else if let Some(other) =
            self.surroundings.sprite_under_pointer.filter(|other| *other != desk.selection.target)
        {
            desk.copy_scripts_to(other, self.chosen_scripts().map(|(_, script)| script.duplicate()).collect());
        }
    }

    pub(super) fn delete_chosen(&mut self, desk: &mut Desk) {
        let mut rest = desk.sprite().clone();
        canvas::pin(&mut rest, &self.placed);
        rest.scripts.retain(|script| !self.chosen.contains(&script.id()));
        let tops: Vec<_> = self.chosen_scripts().map(|(_, script)| &script.blocks[0]).collect();
        desk.delete_blocks(&tops, rest);
        self.chosen.clear();
    }

    /// The chosen scripts if the block is among them, and otherwise the block with those below it.
    pub(super) fn scripts_meant(&self, desk: &Desk, block: BlockId) -> Vec<Script> {
        if self.is_chosen(block) {
            return self.chosen_scripts().map(|(_, script)| script.duplicate()).collect();
        }
        let blocks = desk.sprite().clone().take(block, false);
        Vec::from_iter((!blocks.is_empty()).then(|| Script { position: None, blocks }.duplicate()))
    }

    pub(super) fn put_in_backpack(&self, desk: &mut Desk, block: BlockId) {
        let scripts = self.scripts_meant(desk, block);
        if let Some(name) = scripts.first().map(|first| spoken(&first.blocks[0])) {
            carrying::put_in_backpack(desk, &Parcel::of_scripts(desk, &name, scripts));
        }
    }

    pub(super) fn paint_chosen(&self, painter: &Painter) {
        let (fill, edge) = (ui::ACCENT.gamma_multiply(0.12), Stroke::new(1.5, ui::colors().accent_ink));
        for (placed, _) in self.chosen_scripts() {
            painter.rect((self.transform() * placed.bounds()).expand(5.0), 8, fill, edge, StrokeKind::Outside);
        }
        if let Gesture::Boxing { from } = self.gesture {
            painter.rect(Rect::from_two_pos(from, self.pointer), 2, fill, edge, StrokeKind::Outside);
        }
    }
}
