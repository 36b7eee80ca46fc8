//! The select tool: a rectangle of cells that can be moved, copied and deleted.

use std::ops::Range;

use egui::{Event, Key, Pos2, Rect, Ui, Vec2, pos2, vec2};
use pounce_blocks::{Level, Patch};
use pounce_ui::{self as ui, Icon, Touch, msg};

use super::edits;
use crate::desk::Desk;

/// What the system's clipboard holds while cells are copied, so that pasting can tell.
pub const CLIPBOARD_TEXT: &str = "pounce:level-cells";

/// Cells in the hand, and the level as it was without them.
struct Carried {
    patch: Patch,
    rest: Level,
    /// From the rectangle's corner to the pointer.
    grip: Vec2,
}

#[derive(Default)]
pub struct Selecting {
    /// In whole cells.
    pub cells: Option<Rect>,
    anchor: Pos2,
    carried: Option<Carried>,
    copied: Option<Patch>,
}

fn ranges(cells: Rect) -> (Range<usize>, Range<usize>) {
    (cells.left() as usize..cells.right() as usize, cells.top() as usize..cells.bottom() as usize)
}

fn whole(level: &Level) -> Rect {
    Rect::from_min_size(Pos2::ZERO, vec2(level.size().0 as f32, level.size().1 as f32))
}

impl Selecting {
    /// The column and row, if just one cell is chosen.
    pub fn single_cell(&self) -> Option<(usize, usize)> {
        self.cells.filter(|cells| cells.area() == 1.0).map(|cells| (cells.left() as usize, cells.top() as usize))
    }

    /// A drag that begins in the chosen cells moves them, or a copy. Any other chooses anew.
    pub fn touch(&mut self, desk: &mut Desk, layer: Option<usize>, touch: Touch, at: Pos2, copies: bool) {
        let level = desk.project().levels[desk.selection.level].clone();
        if touch == Touch::Down {
            self.anchor = at;
            self.carried = self.cells.filter(|cells| cells.contains(at)).map(|cells| {
                let ((columns, rows), mut rest) = (ranges(cells), Level::clone(&level));
                if !copies {
                    rest.clear(layer, columns.clone(), rows.clone());
                }
                Carried { patch: level.copy(layer, columns, rows), rest, grip: at.floor() - cells.min }
            });
        }
        match (&self.carried, self.cells) {
            (Some(carried), Some(cells)) => {
                let corner = (at.floor() - carried.grip).min(whole(&level).max - cells.size()).max(Pos2::ZERO);
                if corner != cells.min {
                    self.cells = Some(Rect::from_min_size(corner, cells.size()));
                    edits::change(desk, |level| {
                        level.clone_from(&carried.rest);
                        level.paste(layer, &carried.patch, [corner.x as usize, corner.y as usize]);
                    });
                }
            }
            _ => {
                let cells =
                    Rect::from_min_max(self.anchor.min(at).floor(), self.anchor.max(at).floor() + Vec2::splat(1.0));
                self.cells = Some(cells.intersect(whole(&level))).filter(Rect::is_positive);
            }
        }
        self.carried.take_if(|_| touch == Touch::Up);
    }

    /// The buttons, and the keys that do the same. A paste goes where the pointer is, or else on the chosen cells.
    pub fn buttons(&mut self, ui: &mut Ui, desk: &mut Desk, layer: Option<usize>, pointed: Option<Pos2>) {
        let level = desk.project().levels[desk.selection.level].clone();
        self.cells = self.cells.map(|cells| cells.intersect(whole(&level))).filter(Rect::is_positive);
        let events = if ui.ctx().text_edit_focused() || !desk.is_free() {
            Vec::new()
        } else {
            ui.input(|input| input.events.clone())
        };
        let is_cut = events.contains(&Event::Cut);
        let is_delete =
            |event: &Event| matches!(event, Event::Key { key: Key::Delete | Key::Backspace, pressed: true, .. });
        let copies = ui::action(ui, Icon::Copy, msg::COPY_CELLS, self.cells.is_some())
            || is_cut
            || events.contains(&Event::Copy);
        let pastes = ui::action(ui, Icon::File, msg::PASTE_CELLS, self.copied.is_some())
            || events.contains(&Event::Paste(CLIPBOARD_TEXT.into()));
        let deletes = ui::action(ui, Icon::Bin, msg::DELETE_CELLS, self.cells.is_some())
            || is_cut
            || events.iter().any(is_delete);
        if let Some((columns, rows)) = self.cells.map(ranges) {
            if copies {
                self.copied = Some(level.copy(layer, columns.clone(), rows.clone()));
                ui.ctx().copy_text(CLIPBOARD_TEXT.into());
            }
            if deletes {
                desk.begin_gesture();
                edits::change(desk, |level| level.clear(layer, columns, rows));
            }
        }
        if let Some(patch) = self.copied.as_ref().filter(|_| pastes) {
            let corner = pointed.or(self.cells.map(|cells| cells.min)).unwrap_or(pos2(0.0, 0.0)).floor();
            let (mut rest, size) = (Level::clone(&level), vec2(patch.size[0] as f32, patch.size[1] as f32));
            rest.paste(layer, patch, [corner.x as usize, corner.y as usize]);
            self.cells = Some(Rect::from_min_size(corner, size));
            desk.begin_gesture();
            edits::change(desk, |level| *level = rest);
        }
    }
}
