//! A frame of the editor: its page, its dialog, and the work that is under way.

use std::time::Duration;

use egui::Ui;
use pounce_player::{self as player, App, Screen, Stage};
use pounce_ui::{self as ui, Icon, Look, msg};

use crate::dialogs::{self, Dialog};
use crate::editor::{Editor, Page};
use crate::gallery::{Choice, Gallery};
use crate::opening::from_gallery;
use crate::requests::{Leaving, Purpose, Request};
use crate::selection::Tab;

/// A frame that is due within this is soon enough to show a change.
const SOON: Duration = Duration::from_millis(100);

impl Editor {
    /// Opens the dialog that a view has asked for.
    fn answer_requests(&mut self) {
        if let Some(request) = self.desk.requests.waiting.take() {
            self.dialog = Dialog::for_request(request, &mut self.desk, &self.folder);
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
            self.preferences.layout,
            self.preferences.is_dark,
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
}

impl App for Editor {
    fn frame(&mut self, ui: &mut Ui, screen: &mut dyn Screen) {
        let (context, before) = (&ui.ctx().clone(), self.moment());
        ui::set_dark(context, self.preferences.is_dark);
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
        if self.page != Page::Desk || self.desk.selection.tab != Tab::Sounds {
            self.panels.sounds.recorder.finish(&mut self.desk);
        }
        self.panels.film.follow(context, &mut self.desk, screen);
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
