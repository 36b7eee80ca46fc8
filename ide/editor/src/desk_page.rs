//! How the window is divided among the desk's panels. The dividers drag, and the preferences remember them.

use egui::{Rect, Stroke, StrokeKind, Ui, vec2};
use pounce_player::{self as player, MonitorEdit, Screen};
use pounce_ui::{self as ui, Icon, Look, msg};

use crate::editor::{Editor, Page};
use crate::selection::Tab;
use crate::{sprites, teach, values};

const TOOLBAR: f32 = 46.0;
const TABS: f32 = 44.0;
const LESSON: f32 = 300.0;
const INSPECTOR: f32 = 270.0;
const GUTTER: f32 = 8.0;
const SMALL_STAGE: f32 = 340.0;
const FOLDED_STAGE: f32 = 170.0;
/// What dividers leave for the tabs' own panel.
const LEAST_MAIN: f32 = 380.0;

/// A size that was dragged, or else the usual one, between limits of which the least wins.
fn sized(dragged: Option<f32>, usual: f32, least: f32, most: f32) -> f32 {
    dragged.filter(|size| size.is_finite()).unwrap_or(usual).min(most).max(least).floor()
}

impl Editor {
    pub(crate) fn show_desk(&mut self, ui: &mut Ui, screen: &mut dyn Screen) {
        let (bar, body) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + TOOLBAR);
        self.toolbar(ui, bar);
        let mut body = Rect::from_min_max(body.min + vec2(GUTTER, 0.0), body.max - vec2(GUTTER, GUTTER));
        let inspector = &self.panels.inspector;
        let is_covered = inspector.is_open && inspector.is_large && self.desk.selection.tab == Tab::Code;
        if !self.panels.lesson.is_closed && !is_covered && teach::Lesson::is_in(self.desk.project()) {
            body = self.show_lesson(ui, body);
        }
        let (left, right) = self.divide_for_stage(ui, body);
        let (tabs, mut main) = left.split_top_bottom_at_y(body.top() + TABS);
        self.tabs(ui, tabs);

        self.panels.inspector.follow(ui.ctx(), &mut self.desk, &mut self.panels.code.surroundings.heat);
        self.panels.stage.is_deaf = self.panels.code.has_keys() && self.desk.selection.tab == Tab::Code;
        self.show_stage_column(ui, right, screen);
        self.follow_halt();
        if self.panels.inspector.is_open && self.desk.selection.tab == Tab::Code {
            if is_covered {
                self.panels.inspector.show(ui, main, &mut self.desk);
            } else {
                main = self.show_inspector(ui, main);
            }
        }

        let (desk, panels) = (&mut self.desk, &mut self.panels);
        if desk.requests.picked_up.is_some() {
            desk.selection.tab = Tab::Code;
        }
        match desk.selection.tab {
            Tab::Code if is_covered => {}
            Tab::Code => panels.code.show(ui, main, desk, &mut self.preferences.layout),
            Tab::Costumes => panels.costumes.show(ui, main, desk),
            Tab::Sounds => panels.sounds.show(ui, main, desk),
            Tab::Levels => panels.levels.show(ui, main, desk),
        }
        panels.notices.show(ui.ctx(), main.with_min_x(main.left() + main.width() * 0.2), desk);
        panels.trail.follow(desk, &panels.code);
        if self.written_layout != self.preferences.layout && !ui.input(|input| input.pointer.any_down()) {
            self.written_layout = self.preferences.layout;
            self.preferences.write();
        }
    }

    /// Shows the block that a breakpoint has stopped at.
    fn follow_halt(&mut self) {
        let desk = &mut self.desk;
        if desk.is_free()
            && let Some(halt) = desk.session.vm.halt()
            && std::mem::take(&mut desk.session.stepping.has_halted)
        {
            desk.go_to(halt.sprite, halt.block);
            self.panels.inspector.is_open = true;
        }
    }

    /// Returns the room that is left.
    fn show_lesson(&mut self, ui: &mut Ui, body: Rect) -> Rect {
        let width = sized(self.preferences.layout.lesson, LESSON, 240.0, body.width() - SMALL_STAGE - LEAST_MAIN);
        let (lesson, rest) = body.split_left_right_at_x(body.left() + width);
        let (lesson, gap) = lesson.with_min_y(lesson.top() + GUTTER).split_left_right_at_x(lesson.right() - GUTTER);
        if let Some(pointer) = ui::divider(ui, gap, msg::WIDTH_OF_THE_LESSON) {
            self.preferences.layout.lesson = Some(pointer.x - body.left() + GUTTER / 2.0);
        }
        if let Some(outcome) = self.panels.lesson.show(ui, lesson, &mut self.desk, &mut self.preferences) {
            self.carry_out(outcome);
        }
        rest
    }

    /// Returns the room that is left.
    fn show_inspector(&mut self, ui: &mut Ui, main: Rect) -> Rect {
        let height =
            sized(self.preferences.layout.inspector, INSPECTOR.max(main.height() * 0.36), 200.0, main.height() - 200.0);
        let (above, below) = main.split_top_bottom_at_y(main.bottom() - height);
        let (above, gap) = above.split_top_bottom_at_y(above.bottom() - GUTTER);
        if let Some(pointer) = ui::divider(ui, gap, msg::HEIGHT_OF_THE_INSPECTOR) {
            self.preferences.layout.inspector = Some(main.bottom() - pointer.y - GUTTER / 2.0);
        }
        self.panels.inspector.show(ui, below, &mut self.desk);
        above
    }

    /// Dragging the divider most of the way to the edge folds the stage.
    fn divide_for_stage(&mut self, ui: &Ui, body: Rect) -> (Rect, Rect) {
        let layout = &mut self.preferences.layout;
        let usual = (body.width() * 0.356).min(720.0);
        let width = if layout.is_stage_folded {
            FOLDED_STAGE
        } else {
            sized(layout.stage, usual, SMALL_STAGE, body.width() - LEAST_MAIN)
        };
        let (left, right) = body.split_left_right_at_x(body.right() - width);
        let (left, gap) = left.split_left_right_at_x(left.right() - GUTTER);
        if let Some(pointer) = ui::divider(ui, gap, msg::WIDTH_OF_THE_STAGE) {
            let width = body.right() - pointer.x - GUTTER / 2.0;
            layout.is_stage_folded = width < FOLDED_STAGE.midpoint(SMALL_STAGE);
            layout.stage = Some(width);
        }
        (left, right)
    }

    fn stage_buttons(&mut self, ui: &mut Ui, row: Rect) {
        player::controls(&mut ui::strip(ui, row, "controls", false), &mut self.desk.session);
        let (mut ui, layout, ink) =
            (ui::strip(ui, row, "controls", true), &mut self.preferences.layout, ui::colors().faint_ink);
        ui.spacing_mut().item_spacing.x = 4.0;
        if layout.is_stage_folded {
            layout.is_stage_folded =
                !ui::icon_button(&mut ui, Icon::Panel, msg::UNFOLD_THE_STAGE, Look::Chosen(ink)).clicked();
            return;
        }
        if ui::icon_button(&mut ui, Icon::Expand, msg::FULL_SCREEN, Look::Bare(ink)).clicked() {
            self.page = Page::Theatre;
        }
        let is_small = layout.stage.is_some_and(|width| width <= SMALL_STAGE);
        if ui::icon_button(&mut ui, Icon::Shrink, msg::SMALL_STAGE, Look::toggle(is_small, ink)).clicked() {
            layout.stage = (!is_small).then_some(SMALL_STAGE);
        }
        layout.is_stage_folded = ui::icon_button(&mut ui, Icon::Panel, msg::FOLD_THE_STAGE, Look::Bare(ink)).clicked();
        let panels = &mut self.panels;
        panels.film.button(&mut ui, &mut self.desk);
        panels.shows_values ^=
            ui::icon_button(&mut ui, Icon::Table, msg::ALL_VALUES, Look::toggle(panels.shows_values, ink)).clicked();
    }

    fn show_stage_column(&mut self, ui: &mut Ui, column: Rect, screen: &mut dyn Screen) {
        let (controls, rest) = column.split_top_bottom_at_y(column.top() + TABS);
        self.stage_buttons(ui, controls);
        let fitted = player::fit(&self.desk.session, rest.with_max_y(rest.top() + rest.height() * 0.62));
        let picture = fitted.translate(vec2(0.0, rest.top() - fitted.top()));
        self.show_stage(ui, picture, screen);
        let (below, code) = (rest.with_min_y(picture.bottom() + GUTTER + 2.0), &mut self.panels.code);
        let has_room = column.width() >= SMALL_STAGE;
        code.surroundings.sprite_under_pointer = None;
        if self.panels.shows_values && has_room {
            values::show(ui, below, &mut self.desk);
        } else {
            code.surroundings.sprite_under_pointer =
                sprites::show(ui, below, &mut self.desk, code.is_dragging(), has_room);
        }
    }

    fn show_stage(&mut self, ui: &mut Ui, picture: Rect, screen: &mut dyn Screen) {
        let desk = &mut self.desk;
        self.panels.code.surroundings.stage = picture;
        // While a game runs, the pointer is the game's.
        desk.session.vm.set_drag_all(!desk.session.vm.is_running());
        match self.panels.stage.show(ui, picture, &mut desk.session, screen, true) {
            Some(MonitorEdit::Form { monitor, continues }) => {
                if !continues {
                    desk.begin_gesture();
                }
                desk.put_monitor(monitor);
            }
            Some(MonitorEdit::Items) => {
                desk.document.note_typed_values();
                desk.back_up();
            }
            None => {}
        }
        self.panels.inspector.paint_overlays(ui, picture, desk);
        // The ring in the background's colour rounds the picture's corners.
        ui.painter().rect_stroke(picture, 10, Stroke::new(5.0, ui::colors().background), StrokeKind::Outside);
        ui.painter().rect_stroke(picture, 10, Stroke::new(1.0, ui::colors().line), StrokeKind::Outside);
        if let Some(target) = desk.session.vm.take_dropped()
            && target < desk.project().targets.len()
            && !desk.session.vm.is_running()
            && desk.is_free()
        {
            desk.selection.target = target;
            desk.edit_pose(target, |sprite| (sprite.x, sprite.y) = (sprite.x.round(), sprite.y.round()));
        }
    }
}
