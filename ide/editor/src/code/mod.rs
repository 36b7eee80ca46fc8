//! The Code tab: the palette and the canvas, and everything that is done to blocks on them.

mod canvas;
mod choices;
mod commands;
mod drag;
mod finder;
mod gestures;
mod interaction;
mod keys;
mod layout;
mod marks;
mod measure;
mod name_actions;
mod paint;
mod palette;
mod phrase;
mod picture;
mod popups;
mod searches;
mod several;
mod shapes;
mod wording;

use std::collections::HashMap;

use egui::emath::TSTransform;
use egui::{Align2, Color32, Context, CursorIcon, Pos2, Rect, Stroke, Ui, Vec2, vec2};
pub use name_actions::choice_actions;
pub use picture::Illustration;
use pounce_blocks::BlockId;
use pounce_ui::{self as ui, Icon, msg};
pub use wording::spoken;

use self::canvas::Placed;
pub use self::canvas::View;
pub use self::interaction::Search;
use self::interaction::{Gesture, Popup, Pressed};
use self::layout::{Hit, Spot};
use self::palette::{Palette, PaletteAction};
use crate::desk::Desk;
use crate::requests::{Home, Naming, Request};

const RAIL_WIDTH: f32 = 68.0;
const LEAST_PALETTE: f32 = 190.0;
const DIVIDER: f32 = 8.0;

/// How costly each block is, from 0 to 1.
pub type Heat = HashMap<BlockId, f32>;

/// What the other panels tell the canvas in each frame.
pub struct Surroundings {
    pub heat: Heat,
    pub stage: Rect,
    pub sprite_under_pointer: Option<usize>,
}

pub struct Code {
    pub surroundings: Surroundings,
    palette: Palette,
    layouts: paint::Layouts,
    placed: Vec<Placed>,
    view: View,
    /// The sprite that is showing, and how each of the others was left.
    showing: Option<String>,
    views: HashMap<String, View>,
    canvas: Rect,
    /// The rail and the palette: blocks dropped here are deleted.
    bin: Rect,
    gesture: Gesture,
    pointer: Pos2,
    popup: Option<Popup>,
    /// It opens after the frame's pointer events, as the press that asked for it would close it.
    wanted_search: Option<Search>,
    /// Whether the colour picker is waiting for a click on the stage.
    is_picking: bool,
    selected: Option<BlockId>,
    /// The top blocks of the scripts that are chosen together.
    chosen: std::collections::HashSet<BlockId>,
    copied: String,
    /// Where typing inserts blocks, and whether the keys are doing that now.
    cursor: Option<interaction::Stop>,
    has_keys: bool,
    /// The edition of the words that the layouts have.
    edition: u64,
}

impl Default for Code {
    fn default() -> Self {
        Self {
            surroundings: Surroundings { heat: Heat::new(), stage: Rect::ZERO, sprite_under_pointer: None },
            palette: Palette::new(),
            layouts: paint::Layouts::default(),
            placed: Vec::new(),
            view: View::onto(&[]),
            showing: None,
            views: HashMap::new(),
            canvas: Rect::ZERO,
            bin: Rect::ZERO,
            gesture: Gesture::Idle,
            pointer: Pos2::ZERO,
            popup: None,
            wanted_search: None,
            is_picking: false,
            selected: None,
            chosen: Default::default(),
            copied: String::new(),
            cursor: None,
            has_keys: false,
            edition: 0,
        }
    }
}

impl Code {
    pub fn is_dragging(&self) -> bool {
        matches!(self.gesture, Gesture::Dragging(_) | Gesture::Carrying { .. })
    }

    /// Call it while the blocks are out of sight, so that a half-typed slot does not take the keys on their return.
    pub fn put_away(&mut self) {
        self.gesture = Gesture::Idle;
        self.popup = None;
    }

    pub fn view_of(&self, sprite: &str) -> Option<View> {
        if self.showing.as_deref() == Some(sprite) { Some(self.view) } else { self.views.get(sprite).copied() }
    }

    pub fn set_view(&mut self, sprite: &str, view: View) {
        if self.showing.as_deref() == Some(sprite) {
            self.view = view;
        } else {
            self.views.insert(sprite.to_owned(), view);
        }
    }

    fn transform(&self) -> TSTransform {
        self.view.transform(self.canvas)
    }

    /// One of a block's hit boxes, and what takes it to the screen.
    fn find(&self, home: Home, block: BlockId, wanted: impl Fn(Spot) -> bool + Copy) -> Option<(Hit, TSTransform)> {
        match home {
            Home::Canvas => canvas::locate(&self.placed, block, wanted).map(|hit| (hit, self.transform())),
            Home::Palette => {
                self.palette.blocks().find_map(|(_, layout, transform)| Some((layout.find(block, wanted)?, transform)))
            }
        }
    }

    /// Lays out the sprite as it is, or as the drag would leave it.
    fn arrange(&mut self, context: &Context, desk: &Desk) {
        let sprite = if let Gesture::Dragging(drag) = &self.gesture {
            drag.preview.as_ref().unwrap_or(&drag.rest)
        } else {
            desk.sprite()
        };
        self.placed = canvas::arrange(context, &mut self.layouts, sprite);
        self.layouts.trim();
        if let Gesture::Carrying { from } = self.gesture {
            self.carry_chosen(from);
        }
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, desk: &mut Desk, layout: &mut pounce_player::Layout) {
        let context = &ui.ctx().clone();
        let wanted = layout.palette.filter(|width| width.is_finite()).unwrap_or((rect.width() * 0.31).min(330.0));
        let width = if layout.is_palette_folded {
            0.0
        } else {
            wanted.min(rect.width() - RAIL_WIDTH - 160.0).max(LEAST_PALETTE)
        };
        (self.bin, self.canvas) = rect.split_left_right_at_x(rect.left() + RAIL_WIDTH + width);
        let (rail, palette) = self.bin.split_left_right_at_x(rect.left() + RAIL_WIDTH);
        self.palette.rect = palette;
        if std::mem::replace(&mut self.edition, ui::edition()) != ui::edition() {
            self.layouts = Default::default();
            self.palette.forget();
        }
        if let Some((blocks, grip)) = desk.requests.picked_up.take() {
            self.take_in_hand(context, desk, blocks, grip);
        }
        if desk.is_free() {
            self.follow_pointer(context, desk);
            if let Some(search) = self.wanted_search.take() {
                self.has_keys |= search == Search::Palette;
                self.popup = Some(Popup::Finder(interaction::Finder::new(search, "")));
            }
            if !context.text_edit_focused() && !self.is_dragging() {
                self.popup.take_if(|popup| {
                    matches!(popup, Popup::Value { .. } | Popup::Help { .. })
                        && self.has_keys
                        && context.input(|input| !input.keys_down.is_empty() && !input.key_down(egui::Key::Enter))
                });
                if self.has_keys && self.popup.is_none() {
                    self.follow_cursor_keys(context, desk);
                }
                if !matches!(self.popup, Some(Popup::Menu { .. } | Popup::Slot { .. } | Popup::Relatives { .. })) {
                    self.follow_keys(context, desk);
                }
            }
        }
        self.arrange(context, desk);
        self.follow_desk(desk);
        self.palette.refresh(context, &self.layouts, desk.project(), (desk.document.revision(), desk.selection.target));

        ui::paint_card(ui, rect, ui::colors().card);
        ui.painter().rect_filled(palette, 0, ui::colors().paper);
        [palette.left(), palette.right()].into_iter().for_each(|x| {
            ui.painter().vline(x, rect.y_range(), Stroke::new(1.0, ui::colors().line));
        });
        let running = desk.session.vm.running_scripts();
        self.show_canvas(ui, desk, &running);
        layout.is_palette_folded &= !self.palette.show_rail(ui, rail);
        if let Some(pointer) = ui::divider(ui, self.divider(), msg::WIDTH_OF_THE_PALETTE) {
            let width = pointer.x - palette.left() - DIVIDER / 2.0;
            layout.is_palette_folded = width < LEAST_PALETTE / 2.0;
            layout.palette = Some(width);
        }
        match self.palette.show(ui, desk.session.vm.monitors(), &running) {
            Some(PaletteAction::MakeName(kind)) => desk.ask(Request::name(Naming::NewName { kind, is_own: false }, "")),
            Some(PaletteAction::MakeBlock) => desk.ask(Request::Block(None)),
            Some(PaletteAction::More(category)) => {
                self.palette.toggle_more(category);
                ui.ctx().request_repaint();
            }
            Some(PaletteAction::ShowMonitor(monitor)) => desk.show_monitor(monitor),
            None => {}
        }
        self.show_hand(ui);
        let had_popup = self.popup.is_some();
        self.show_popup(context, desk);
        // A text box that has gone would keep the keys for one more frame, and swallow a quick letter.
        if had_popup && self.popup.is_none() && self.has_keys && desk.is_free() {
            ui::keep_focus(context, ui::canvas_id());
        }
    }

    fn divider(&self) -> Rect {
        self.canvas.with_max_x(self.canvas.left() + DIVIDER)
    }

    /// Keeps up with a change of sprite, a block to show, and a reporter's answer.
    fn follow_desk(&mut self, desk: &mut Desk) {
        if self.showing.as_ref() != Some(&desk.sprite().name) {
            self.views.extend(self.showing.replace(desk.sprite().name.clone()).map(|name| (name, self.view)));
            self.view = self
                .views
                .get(&desk.sprite().name)
                .copied()
                .unwrap_or(View { zoom: self.view.zoom, ..View::onto(&self.placed) });
            self.gesture = Gesture::Idle;
            self.popup = None;
            self.selected = None;
            self.cursor = None;
            self.chosen.clear();
        }
        if let Some(hit) = desk
            .selection
            .reveal
            .take()
            .and_then(|block| canvas::locate(&self.placed, block, |spot| spot == Spot::Body))
        {
            self.view.reveal(hit.rect, self.canvas);
            self.selected = Some(hit.block);
            self.cursor = Some(interaction::Stop::Block(hit.block));
            desk.selection.inspected = Some(hit.block);
        }
        if let Some((block, text)) = desk.session.vm.take_report() {
            self.popup = Some(Popup::Value { block, text });
        }
    }

    fn show_canvas(&mut self, ui: &mut Ui, desk: &Desk, running: &[BlockId]) {
        let (rect, transform) = (self.canvas, self.transform());
        let painter = ui.painter().with_clip_rect(rect.shrink(1.0));
        let drag = if let Gesture::Dragging(drag) = &self.gesture { Some(drag) } else { None };
        canvas::paint_dots(&painter, rect.shrink(4.0), transform);
        if self.placed.is_empty() && drag.is_none() {
            Icon::Blocks.paint(
                &painter,
                Rect::from_center_size(rect.center() - vec2(0.0, 64.0), Vec2::splat(56.0)),
                ui::rgb(0xc9c2ee),
            );
            painter.text(
                rect.center() - vec2(0.0, 14.0),
                Align2::CENTER_CENTER,
                msg::DRAG_BLOCKS_HERE.text(),
                ui::bold(18.0),
                ui::colors().faint_ink,
            );
            painter.text(
                rect.center() + vec2(0.0, 12.0),
                Align2::CENTER_CENTER,
                msg::EMPTY_CANVAS_HINT.text(),
                ui::regular(14.0),
                ui::colors().faint_ink,
            );
        }
        self.paint_chosen(&painter);
        canvas::paint_things(&painter, &self.placed, transform, running, drag.map(|drag| drag.ghost), self.selected);
        if let Some(slot) = drag.and_then(|drag| drag.slot).map(|slot| transform * slot) {
            painter.rect_stroke(slot, slot.height() / 2.0, Stroke::new(3.5, Color32::WHITE), egui::StrokeKind::Outside);
            painter.rect_stroke(
                slot.expand(3.0),
                slot.height(),
                Stroke::new(1.5, ui::ACCENT),
                egui::StrokeKind::Outside,
            );
        }
        self.show_cursor(ui, desk);
        self.show_marks(ui, &painter, desk);
        canvas::paint_extent(&painter, rect, transform, &self.placed);
        self.view.steer(ui, rect, &self.placed);
    }

    /// The dragged blocks, and the pointer's shape.
    fn show_hand(&self, ui: &Ui) {
        let Gesture::Dragging(drag) = &self.gesture else {
            let is_inside = ui.rect_contains_pointer(self.bin.union(self.canvas));
            let pointed = if is_inside { self.under(self.pointer) } else { None };
            match pointed {
                Some(Pressed::Block(_, Hit { spot: Spot::Slot(_, kind), .. })) => ui
                    .ctx()
                    .set_cursor_icon(if kind.menu().is_some() { CursorIcon::PointingHand } else { CursorIcon::Text }),
                Some(Pressed::Block(..) | Pressed::Comment(_)) => ui.ctx().set_cursor_icon(CursorIcon::Grab),
                _ => {}
            }
            return;
        };
        let painter = ui.ctx().layer_painter(egui::LayerId::new(egui::Order::Tooltip, egui::Id::unique("hand")));
        if self.bin.contains(self.pointer) && drag.has_been_over_canvas {
            painter.rect_filled(self.palette.rect, 0, ui::colors().card.gamma_multiply(0.75));
            Icon::Bin.paint(
                &painter,
                Rect::from_center_size(self.palette.rect.center(), Vec2::splat(64.0)),
                ui::DANGER,
            );
        }
        let transform = TSTransform::new(self.pointer.to_vec2() - drag.grip * self.view.zoom, self.view.zoom);
        paint::shadow(&painter, &drag.layout, transform);
        paint::paint(&painter, &drag.layout, transform, None);
        ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
    }
}
