//! Building scripts with the keys alone. A cursor moves over blocks and slots, and typing inserts at it.

use egui::{Context, Event, Key, Modifiers, Rect, Role, Sense, Stroke, Ui, WidgetInfo};
use pounce_blocks::{Block, Place, Shape, SlotKind, Sprite};
use pounce_ui::{self as ui, msg};

use super::interaction::{Finder, Popup, Pressed, Search, Stop, is_typed};
use super::layout::{Hit, Spot};
use super::wording::{Word, slot_text, spoken, words};
use super::{Code, canvas};
use crate::desk::Desk;
use crate::requests::Home;

pub(crate) fn row(block: &Block, stops: &mut Vec<Stop>) {
    stops.push(Stop::Block(block.id));
    for word in words(block) {
        let Word::Slot(index, kind) = word else { continue };
        match block.slots.get(index).map(|slot| &slot.block) {
            Some(Some(inner)) => row(inner, stops),
            Some(None) => stops.push(Stop::Slot(block.id, index, kind)),
            None => {}
        }
    }
}

fn rows(blocks: &[Block], all: &mut Vec<Vec<Stop>>) {
    for block in blocks {
        row(block, all.push_mut(Vec::new()));
        for (index, body) in block.bodies.iter().enumerate() {
            rows(body, all);
            all.push(vec![if index + 1 < block.bodies.len() { Stop::Else(block.id) } else { Stop::End(block.id) }]);
        }
    }
}

/// Where blocks of this shape go, from the cursor. `None` if they start a script.
fn place(sprite: &Sprite, cursor: Stop, shape: Shape) -> Option<Place> {
    let (mut all, mut owner) = (Vec::new(), None);
    sprite.scripts.iter().for_each(|script| rows(&script.blocks, &mut all));
    sprite.walk(&mut |block| {
        let holds = |(index, slot): (usize, &pounce_blocks::Slot)| {
            (slot.block.as_ref()?.id == cursor.block()).then(|| (block.id, index, block.label().1[index]))
        };
        owner = owner.or(block.slots.iter().enumerate().find_map(holds));
    });
    if shape.is_value() {
        let vacancy = || {
            if shape != Shape::Boolean || !matches!(cursor, Stop::Block(_)) {
                return None;
            }
            let block = sprite.find(cursor.block())?;
            let mut slots = block.slots.iter().zip(block.label().1);
            let index = slots.position(|(slot, kind)| kind == SlotKind::Boolean && slot.block.is_none())?;
            Some((block.id, index, SlotKind::Boolean))
        };
        let (id, index, kind) =
            if let Stop::Slot(id, index, kind) = cursor { (id, index, kind) } else { vacancy().or(owner)? };
        return kind.accepts(shape).then_some(Place::Slot(id, index));
    }
    let first = all.iter().find(|row| row.contains(&cursor) && shape != Shape::Hat)?[0];
    let above = sprite.find(first.block())?;
    match first {
        Stop::Else(id) => Some(Place::Inside(id, 1)),
        Stop::Block(id) if !above.bodies.is_empty() => Some(Place::Inside(id, 0)),
        _ => (!above.shape().is_cap() && !above.shape().is_value()).then_some(Place::After(above.id)),
    }
}

impl Code {
    pub fn has_keys(&self) -> bool {
        self.has_keys
    }

    pub fn release_keys(&mut self) {
        self.has_keys = false;
        self.popup = None;
    }

    pub fn search(&mut self, search: Search) {
        self.wanted_search = Some(search);
    }

    /// In canvas coordinates.
    fn cursor_rect(&self) -> Option<Rect> {
        let cursor = self.cursor?;
        let placed = self.placed.iter().find(|placed| placed.layout.find(cursor.block(), |_| true).is_some())?;
        let mut parts = placed
            .layout
            .hits
            .iter()
            .filter(|hit| hit.block == cursor.block() && hit.spot == Spot::Body)
            .map(|hit| hit.rect);
        let rect = match cursor {
            Stop::Block(_) => parts.next(),
            Stop::Else(_) => parts.nth(2),
            Stop::End(_) => parts.next_back(),
            Stop::Slot(id, index, _) => {
                placed.layout.snaps.iter().find(|snap| snap.place == Place::Slot(id, index))?.slot.map(|slot| slot.0)
            }
        };
        rect.map(|rect| rect.translate(placed.at))
    }

    fn announcement(&self, desk: &Desk) -> String {
        let Some((cursor, block)) = self.cursor.and_then(|cursor| Some((cursor, desk.sprite().find(cursor.block())?)))
        else {
            return msg::CANVAS_FOR_SCREEN_READERS.text();
        };
        match cursor {
            Stop::Block(_) => spoken(block),
            Stop::Slot(_, index, kind) => msg::input_of_block(
                spoken(block),
                block.slots.get(index).map(|slot| slot_text(&slot.text, kind)).unwrap_or_default(),
            ),
            Stop::Else(_) => msg::WORD_ELSE.text(),
            Stop::End(_) => msg::end_of_block(spoken(block)),
        }
    }

    /// The canvas as one stop for Tab, and the ring around the cursor.
    pub(super) fn show_cursor(&mut self, ui: &Ui, desk: &Desk) {
        let (id, is_free) = (ui::canvas_id(), self.popup.is_none() && desk.is_free());
        let response = ui.interact(self.canvas, id, Sense::focusable_noninteractive());
        if is_free && self.has_keys && ui.input(|input| input.key_pressed(Key::Tab)) && !response.gained_focus() {
            self.has_keys = false;
        } else if response.gained_focus() {
            self.has_keys = true;
        } else if is_free && self.has_keys {
            ui::keep_focus(ui.ctx(), id);
        } else if !self.has_keys {
            response.surrender_focus();
        }
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, self.announcement(desk)));
        ui.ctx().accesskit_node_builder(id, |node| node.set_live(egui::accesskit::Live::Polite));
        let filter = egui::EventFilter { horizontal_arrows: true, vertical_arrows: true, ..Default::default() };
        ui.memory_mut(|memory| memory.set_focus_lock_filter(id, filter));
        if self.has_keys {
            let painter = ui.painter().with_clip_rect(self.canvas);
            let ring = self.cursor_rect().map_or(self.canvas.shrink(5.0), |rect| self.transform() * rect);
            painter.rect_stroke(ring, 8, Stroke::new(5.0, egui::Color32::WHITE), egui::StrokeKind::Middle);
            painter.rect_stroke(ring, 8, Stroke::new(2.5, ui::colors().ink), egui::StrokeKind::Middle);
            // Typing starts the next block, so an input method must be on already.
            if desk.is_free() {
                ui::allow_input_method(
                    ui,
                    self.canvas.clamp(if self.cursor.is_some() { ring.left_bottom() } else { ring.min }),
                );
            }
            let hint = msg::CURSOR_HINT.text();
            painter.text(
                self.canvas.left_bottom() + egui::vec2(12.0, -12.0),
                egui::Align2::LEFT_BOTTOM,
                hint,
                ui::regular(12.0),
                ui::colors().faint_ink,
            );
        }
    }

    pub(super) fn follow_cursor_keys(&mut self, context: &Context, desk: &mut Desk) {
        let pressed = |modifiers: Modifiers, key: Key| context.input_mut(|input| input.consume_key(modifiers, key));
        self.cursor.take_if(|cursor| desk.sprite().find(cursor.block()).is_none());
        let arrows = [(Key::ArrowUp, -1, 0), (Key::ArrowDown, 1, 0), (Key::ArrowLeft, 0, -1), (Key::ArrowRight, 0, 1)];
        if let Some((_, down, across)) = arrows.into_iter().find(|arrow| pressed(Modifiers::NONE, arrow.0)) {
            self.move_cursor(desk.sprite(), down, across);
        }
        self.selected = if let Some(Stop::Block(id)) = self.cursor { Some(id) } else { None };
        let text = |event: &Event| match event {
            Event::Text(text) | Event::Ime(egui::ImeEvent::Commit(text)) => Some(text.clone()),
            _ => None,
        };
        let typed: String = context.input(|input| input.events.iter().filter_map(text).collect());
        let hit =
            self.cursor.and_then(|cursor| canvas::locate(&self.placed, cursor.block(), |spot| spot == Spot::Body));
        // In a slow frame, Enter can come with the words before it. It is then for the box that they open.
        let is_entered = typed.is_empty() && pressed(Modifiers::NONE, Key::Enter);
        let is_composing = super::interaction::is_composing(context);
        match (self.cursor, hit) {
            (Some(Stop::Slot(id, index, kind)), _)
                if kind != SlotKind::Boolean
                    && (is_entered
                        || (is_composing && kind == SlotKind::Text)
                        || (is_typed(kind)
                            && !typed.is_empty()
                            && (kind == SlotKind::Text || !typed.contains(char::is_alphabetic)))) =>
            {
                self.open(desk, Popup::slot(Home::Canvas, id, index, kind))
            }
            (Some(Stop::Block(_)), Some(hit)) if is_entered => self.click(desk, Home::Canvas, hit),
            (_, Some(hit)) if pressed(Modifiers::SHIFT, Key::F10) => self.open_menu(hit),
            (Some(Stop::Block(id)), _)
                if pressed(Modifiers::NONE, Key::Delete) || pressed(Modifiers::NONE, Key::Backspace) =>
            {
                self.move_cursor(desk.sprite(), 0, -1);
                self.delete(desk, id, true);
            }
            _ if is_entered || is_composing || !typed.trim().is_empty() => {
                context.input_mut(|input| input.events.retain(|event| text(event).is_none()));
                self.popup = Some(Popup::Finder(Finder::new(Search::Palette, &typed)));
            }
            _ => {}
        }
    }

    fn open_menu(&mut self, hit: Hit) {
        self.popup = Some(Popup::Menu {
            about: Pressed::Block(Home::Canvas, hit),
            at: (self.transform() * hit.rect).left_bottom(),
        });
    }

    fn move_cursor(&mut self, sprite: &Sprite, down: isize, across: isize) {
        let mut all = Vec::new();
        sprite.scripts.iter().for_each(|script| rows(&script.blocks, &mut all));
        let is_here = |stop: &Stop| Some(*stop) == self.cursor;
        let stops: Vec<Stop> = if across == 0 { all.iter().map(|row| row[0]).collect() } else { all.concat() };
        let here = if across == 0 {
            all.iter().position(|row| row.iter().any(is_here))
        } else {
            stops.iter().position(is_here)
        };
        self.cursor =
            stops.get(here.map_or(0, |here| here.saturating_add_signed(down + across))).copied().or(self.cursor);
        self.cursor_rect().into_iter().for_each(|rect| self.view.reveal(rect, self.canvas));
    }

    /// Whether blocks of this shape would join on at the cursor.
    pub(super) fn fits_at_cursor(&self, desk: &Desk, shape: Shape) -> bool {
        self.cursor.is_some_and(|cursor| place(desk.sprite(), cursor, shape).is_some())
    }

    /// Puts blocks at the cursor, or else below the other scripts, and moves the cursor to the first.
    pub(super) fn insert(&mut self, desk: &mut Desk, mut blocks: Vec<Block>) {
        let Some((id, shape)) = blocks.first().map(|first| (first.id, first.shape())) else { return };
        let free = [40, self.placed.iter().map(|placed| placed.bounds().bottom()).fold(0.0, f32::max) as i32 + 60];
        let place = self.cursor.and_then(|cursor| place(desk.sprite(), cursor, shape)).unwrap_or(Place::Canvas(free));
        self.edit(desk, Some(id), |sprite| {
            sprite.rename_if_defined(&mut blocks);
            sprite.put(blocks, place, free);
        });
        self.cursor = Some(Stop::Block(id));
        desk.selection.reveal = Some(id);
    }
}
