//! A frame of the editor: its pages, and how the desk is divided among the panels.

use std::time::Duration;

use egui::{Rect, Stroke, StrokeKind, Ui, vec2};
use pounce_player::{self as player, App, MonitorEdit, Screen, Stage};
use pounce_ui::{self as ui, Icon, Look, msg};

use crate::dialogs::{self, Dialog};
use crate::editor::{Editor, Page};
use crate::gallery::{Choice, Gallery};
use crate::opening::from_gallery;
use crate::requests::{Leaving, Purpose, Request};
use crate::selection::Tab;
use crate::{sprites, teach};

const TOOLBAR: f32 = 46.0;
const TABS: f32 = 44.0;
const LESSON: f32 = 300.0;
const INSPECTOR: f32 = 270.0;
const GUTTER: f32 = 8.0;
/// A frame that is due within this is soon enough to show a change.
const SOON: Duration = Duration::from_millis(100);

impl Editor {
    /// Opens the dialog that a view has asked for.
    fn answer_requests(&mut self) {
        if let Some(request) = self.desk.requests.waiting.take() {
            self.dialog = Dialog::for_request(request, &self.desk, &self.folder);
        }
        self.desk.requests.is_answering = self.dialog.is_some();
    }

    /// If a frame changes any of this, what it drew before the change is out of date.
    fn moment(&self) -> impl PartialEq + use<> {
        (
            self.desk.session.revision(),
            self.desk.selection.target,
            self.desk.selection.tab,
            self.desk.selection.reveal,
            self.page,
            self.desk.requests.news.is_some(),
        )
    }

    fn show_gallery(&mut self, ui: &mut Ui) {
        self.gallery.take_if(|gallery| gallery.edition != ui::edition());
        match self.gallery.get_or_insert_with(Gallery::new).show(ui, &mut self.preferences) {
            Some(Choice::Go(leaving)) => self.ask_to_leave(leaving),
            Some(Choice::Open) => self.desk.ask(Request::Files(Purpose::Open)),
            Some(Choice::Play(name)) => from_gallery(&name).into_iter().for_each(|game| self.start_game(game, true)),
            Some(Choice::SeeInside(name)) => {
                from_gallery(&name).into_iter().for_each(|game| self.start_game(game, false))
            }
            None => {}
        }
    }

    fn show_theatre(&mut self, ui: &mut Ui, screen: &mut dyn Screen) {
        self.desk.session.vm.set_drag_all(false);
        let (mut bar, picture) = player::theatre(ui, &mut self.panels.stage, &mut self.desk.session, screen);
        self.panels.inspector.paint_overlays(ui, picture, &self.desk);
        if ui::button(&mut bar, Some(Icon::Blocks), msg::SEE_INSIDE, Look::PRIMARY).clicked()
            || player::is_escaping(ui, &self.desk.session)
        {
            self.page = Page::Desk;
        }
        if ui::button(&mut bar, None, msg::GALLERY, Look::Outline).clicked() {
            self.ask_to_leave(Leaving::Gallery);
        }
    }

    fn show_desk(&mut self, ui: &mut Ui, screen: &mut dyn Screen) {
        let (bar, body) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + TOOLBAR);
        self.toolbar(ui, bar);
        let body = Rect::from_min_max(body.min + vec2(GUTTER, 0.0), body.max - vec2(GUTTER, GUTTER));
        let is_covered =
            self.panels.inspector.is_open && self.panels.inspector.is_large && self.desk.selection.tab == Tab::Code;
        let has_lesson = !self.panels.lesson.is_closed && !is_covered && teach::Lesson::is_in(self.desk.project());
        let (lesson, body) = body.split_left_right_at_x(body.left() + if has_lesson { LESSON } else { 0.0 });
        if has_lesson {
            let outcome = self.panels.lesson.show(
                ui,
                Rect::from_min_max(lesson.min + vec2(0.0, GUTTER), lesson.max - vec2(GUTTER, 0.0)),
                &mut self.desk,
                &mut self.preferences,
            );
            outcome.into_iter().for_each(|outcome| self.carry_out(outcome));
        }
        let width = if self.has_small_stage { 340.0 } else { (body.width() * 0.356).clamp(340.0, 720.0).floor() };
        let (left, right) = body.split_left_right_at_x(body.right() - width);
        let (tabs, mut main) = left.with_max_x(left.right() - GUTTER).split_top_bottom_at_y(body.top() + TABS);
        self.tabs(&mut ui::strip(ui, tabs, "tabs", false));
        self.panels.inspector.follow(ui.ctx(), &mut self.desk, &mut self.panels.code.surroundings.heat);
        self.panels.stage.is_deaf = self.panels.code.has_keys() && self.desk.selection.tab == Tab::Code;
        self.show_stage_column(ui, right, screen);
        let (desk, panels) = (&mut self.desk, &mut self.panels);
        if desk.is_free()
            && let Some(halt) = desk.session.vm.halt()
            && std::mem::take(&mut desk.session.stepping.has_halted)
        {
            desk.go_to(halt.sprite, halt.block);
            panels.inspector.is_open = true;
        }
        if panels.inspector.is_open && desk.selection.tab == Tab::Code {
            let (above, below) = main.split_top_bottom_at_y(if is_covered {
                main.top()
            } else {
                main.bottom() - INSPECTOR.max(main.height() * 0.36)
            });
            panels.inspector.show(ui, below, desk);
            main = if is_covered { main } else { above.with_max_y(above.bottom() - GUTTER) };
        }
        if desk.requests.picked_up.is_some() {
            desk.selection.tab = Tab::Code;
        }
        match desk.selection.tab {
            Tab::Code if is_covered => {}
            Tab::Code => panels.code.show(ui, main, desk),
            Tab::Costumes => panels.costumes.show(ui, main, desk),
            Tab::Sounds => panels.sounds.show(ui, main, desk),
            Tab::Levels => panels.levels.show(ui, main, desk),
        }
        panels.notices.show(ui.ctx(), main.with_min_x(main.left() + main.width() * 0.2), desk);
    }

    fn show_stage_column(&mut self, ui: &mut Ui, column: Rect, screen: &mut dyn Screen) {
        let (desk, (controls, rest)) = (&mut self.desk, column.split_top_bottom_at_y(column.top() + TABS));
        player::controls(&mut ui::strip(ui, controls, "controls", false), &mut desk.session);
        let mut corner = ui::strip(ui, controls, "controls", true);
        if ui::icon_button(&mut corner, Icon::Expand, msg::FULL_SCREEN, Look::Bare(ui::FAINT_INK)).clicked() {
            self.page = Page::Theatre;
        }
        self.has_small_stage ^= ui::icon_button(
            &mut corner,
            Icon::Shrink,
            msg::SMALL_STAGE,
            Look::toggle(self.has_small_stage, ui::FAINT_INK),
        )
        .clicked();

        let fitted = player::fit(&desk.session, rest.with_max_y(rest.top() + rest.height() * 0.62));
        let picture = fitted.translate(vec2(0.0, rest.top() - fitted.top()));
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
        ui.painter().rect_stroke(picture, 10, Stroke::new(5.0, ui::BACKGROUND), StrokeKind::Outside);
        ui.painter().rect_stroke(picture, 10, Stroke::new(1.0, ui::LINE), StrokeKind::Outside);
        if let Some(target) = desk.session.vm.take_dropped()
            && target < desk.project().targets.len()
            && !desk.session.vm.is_running()
            && desk.is_free()
        {
            desk.selection.target = target;
            desk.edit_pose(target, |sprite| (sprite.x, sprite.y) = (sprite.x.round(), sprite.y.round()));
        }
        self.panels.code.surroundings.sprite_under_pointer =
            sprites::show(ui, rest.with_min_y(picture.bottom() + GUTTER + 2.0), desk, self.panels.code.is_dragging());
    }
}

impl App for Editor {
    fn frame(&mut self, ui: &mut Ui, screen: &mut dyn Screen) {
        let (context, before) = (&ui.ctx().clone(), self.moment());
        let language = self.preferences.language();
        ui::speak(language, self.project().phrases_file(language));
        self.answer_requests();
        ui::forget_unused_pictures(context);
        if self.desk.is_free() && !self.panels.code.is_dragging() {
            if self.page != Page::Gallery {
                self.shortcuts(context);
            }
            let dropped: Vec<_> =
                context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
            dropped.into_iter().for_each(|path| self.take_dropped(path));
        }
        self.answer_requests();
        if !self.desk.is_free() {
            // A modal holds off the pointer only once it has been measured, and a quick second click comes sooner.
            ui.visuals_mut().disabled_alpha = 1.0;
            ui.disable();
        }
        match self.page {
            Page::Gallery => self.show_gallery(ui),
            Page::Desk => self.show_desk(ui, screen),
            Page::Theatre => self.show_theatre(ui, screen),
        }
        if self.page != Page::Desk || self.desk.selection.tab != Tab::Code {
            self.panels.code.put_away();
        }
        self.answer_requests();
        if let Some(outcome) = dialogs::show(context, &mut self.dialog, &mut self.desk, &mut self.panels.code) {
            if let Some(marks @ Dialog::Class(_)) = self.dialog.take() {
                self.marks = Some(marks);
            }
            self.carry_out(outcome);
        }
        self.follow_saving(context);
        self.follow_exporting(context);
        if self.desk.session.next_frame().is_none_or(|wait| wait > SOON) && before != self.moment() {
            context.request_repaint();
        }
        Stage::request_frames(context, &self.desk.session);
    }

    fn title(&self) -> String {
        match self.page {
            Page::Gallery => "Pounce".into(),
            _ => {
                format!(
                    "{}{} - Pounce",
                    if self.desk.document.has_changes() { "• " } else { "" },
                    ui::own(&self.project().name)
                )
            }
        }
    }

    fn ask_to_close(&mut self) {
        self.ask_to_leave(Leaving::Quit);
    }

    fn is_finished(&self) -> bool {
        self.is_finished
    }

    fn rescue(&mut self) -> bool {
        self.wait_for_saving();
        self.desk.session.flush();
        let has_work = self.desk.document.has_changes() && !self.is_finished;
        if has_work {
            self.desk.back_up();
        }
        let Some(autosave) = &self.desk.backup.autosave else { return false };
        autosave.write_now();
        has_work
    }
}
