//! The editor: its pages, and how the desk is divided among the panels.

mod arrange;
mod assets;
mod code;
mod desk;
mod dialogs;
mod filing;
mod gallery;
mod levels;
mod newcomer;
mod notices;
mod pickers;
mod saving;
mod sprites;
mod teach;
mod toolbar;

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use egui::{Rect, Stroke, StrokeKind, Ui, vec2};
use pounce_blocks::Project;
use pounce_vm::Vm;

use self::desk::{Desk, Tab};
use self::dialogs::{Dialog, Leaving, Purpose};
use self::gallery::{Choice, Gallery};
use crate::preferences::{self, Preferences};
use crate::stage::{self, MonitorEdit, Screen, Stage};
use crate::ui::{self, Icon, Look};
use crate::window::App;

const TOOLBAR: f32 = 46.0;
const TABS: f32 = 44.0;
const LESSON: f32 = 300.0;
const INSPECTOR: f32 = 270.0;
const GUTTER: f32 = 8.0;
/// A frame that is due within this is soon enough to show a change.
const SOON: Duration = Duration::from_millis(100);

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Gallery,
    Desk,
    /// The stage fills the window.
    Theatre,
}

/// The state of everything that shows the open project.
#[derive(Default)]
struct Panels {
    code: code::Code,
    costumes: assets::Costumes,
    sounds: assets::Sounds,
    levels: levels::Levels,
    stage: Stage,
    notices: notices::Notices,
    inspector: teach::Inspector,
    lesson: teach::Lesson,
}

pub struct Editor {
    page: Page,
    desk: Desk,
    panels: Panels,
    saving: Option<saving::Saving>,
    exporting: Option<saving::Exporting>,
    preferences: Preferences,
    /// Where preferences and autosaves are kept, if anywhere.
    home: Option<PathBuf>,
    gallery: Option<Gallery>,
    logo: Arc<[u8]>,
    has_small_stage: bool,
    /// Whether projects get sound and today's date.
    is_live: bool,
    is_finished: bool,
}

impl Editor {
    /// An editor on its gallery, whose dialogs start in `folder`. Unless it is live, it touches nothing else,
    /// and the machine's speed changes none of its frames.
    pub fn new(folder: PathBuf, is_live: bool) -> Self {
        let home = preferences::home().filter(|_| is_live);
        Self {
            page: Page::Gallery,
            desk: filing::desk_for(pounce_projects::starter(), folder, is_live),
            panels: Panels::default(),
            saving: None,
            exporting: None,
            preferences: Preferences::open(home.clone(), is_live),
            home,
            gallery: None,
            logo: pounce_projects::logo().bytes,
            has_small_stage: false,
            is_live,
            is_finished: false,
        }
    }

    /// Keeps preferences, autosaves and saved values in this folder, in place of the user's own.
    pub fn keep_in(&mut self, home: PathBuf) {
        (self.preferences, self.home) = (Preferences::open(Some(home.clone()), self.is_live), Some(home));
    }

    /// Gives an egui context the fonts and colours that the editor needs.
    pub fn prepare(context: &egui::Context) {
        ui::install_theme(context);
    }

    pub fn project(&self) -> &Project {
        self.desk.project()
    }

    pub fn vm(&self) -> &Vm {
        &self.desk.session.vm
    }

    /// Opens a bundled game and starts it, so that there is something to see.
    pub(crate) fn start_game(&mut self, project: Project, fills_window: bool) {
        self.start(project, if fills_window { Page::Theatre } else { Page::Desk });
        self.desk.session.green_flag();
    }

    /// If a frame changes any of this, what it drew before the change is out of date.
    fn moment(&self) -> impl PartialEq + use<> {
        (
            self.desk.session.revision,
            self.desk.target,
            self.desk.tab,
            self.desk.reveal,
            self.page,
            self.desk.news.is_some(),
        )
    }

    fn show_gallery(&mut self, ui: &mut Ui) {
        self.gallery.take_if(|gallery| gallery.edition != ui::edition());
        match self.gallery.get_or_insert_with(Gallery::new).show(ui, &mut self.preferences) {
            Some(Choice::Go(leaving)) => self.ask_to_leave(leaving),
            Some(Choice::Open) => self.desk.dialog = Some(Dialog::files(Purpose::Open, &self.desk)),
            Some(Choice::Play(project)) => self.start_game(project, true),
            Some(Choice::SeeInside(project)) => self.start_game(project, false),
            None => {}
        }
    }

    fn show_theatre(&mut self, ui: &mut Ui, screen: &mut dyn Screen) {
        self.desk.session.vm.set_drag_all(false);
        let (mut bar, picture) = crate::player::theatre(ui, &mut self.panels.stage, &mut self.desk.session, screen);
        self.panels.inspector.paint_overlays(ui, picture, &self.desk);
        if ui::button(&mut bar, Some(Icon::Blocks), "See inside", Look::PRIMARY).clicked()
            || ui.input(|input| input.key_pressed(egui::Key::Escape))
        {
            self.page = Page::Desk;
        }
        if ui::button(&mut bar, None, "Gallery", Look::Outline).clicked() {
            self.ask_to_leave(Leaving::Gallery);
        }
    }

    fn show_desk(&mut self, ui: &mut Ui, screen: &mut dyn Screen) {
        let (bar, body) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + TOOLBAR);
        self.toolbar(ui, bar);
        let body = Rect::from_min_max(body.min + vec2(GUTTER, 0.0), body.max - vec2(GUTTER, GUTTER));
        let is_covered = self.panels.inspector.is_open && self.panels.inspector.is_large && self.desk.tab == Tab::Code;
        let has_lesson = !self.panels.lesson.is_closed && !is_covered && teach::Lesson::is_in(self.desk.project());
        let (lesson, body) = body.split_left_right_at_x(body.left() + if has_lesson { LESSON } else { 0.0 });
        if has_lesson {
            let leaving = self.panels.lesson.show(
                ui,
                Rect::from_min_max(lesson.min + vec2(0.0, GUTTER), lesson.max - vec2(GUTTER, 0.0)),
                &mut self.desk,
            );
            leaving.into_iter().for_each(|leaving| self.ask_to_leave(leaving));
        }
        let width = if self.has_small_stage { 340.0 } else { (body.width() * 0.356).clamp(340.0, 720.0).floor() };
        let (left, right) = body.split_left_right_at_x(body.right() - width);
        let (tabs, mut main) = left.with_max_x(left.right() - GUTTER).split_top_bottom_at_y(body.top() + TABS);
        self.tabs(&mut ui::strip(ui, tabs, "tabs", false));
        self.panels.inspector.follow(&mut self.desk);
        self.panels.stage.is_deaf = self.panels.code.has_keys() && self.desk.tab == Tab::Code;
        self.show_stage_column(ui, right, screen);
        let (desk, panels) = (&mut self.desk, &mut self.panels);
        if let Some(halt) =
            desk.session.vm.halt().filter(|_| desk.dialog.is_none() && std::mem::take(&mut desk.session.has_halted))
        {
            desk.go_to(halt.sprite, halt.block);
            panels.inspector.is_open = true;
        }
        if panels.inspector.is_open && desk.tab == Tab::Code {
            let (above, below) = main.split_top_bottom_at_y(if is_covered {
                main.top()
            } else {
                main.bottom() - INSPECTOR.max(main.height() * 0.36)
            });
            panels.inspector.show(ui, below, desk);
            main = if is_covered { main } else { above.with_max_y(above.bottom() - GUTTER) };
        }
        match desk.tab {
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
        stage::controls(&mut ui::strip(ui, controls, "controls", false), &mut desk.session);
        let mut corner = ui::strip(ui, controls, "controls", true);
        if ui::icon_button(&mut corner, Icon::Expand, "Full screen", Look::Bare(ui::FAINT_INK)).clicked() {
            self.page = Page::Theatre;
        }
        self.has_small_stage ^= ui::icon_button(
            &mut corner,
            Icon::Shrink,
            "Small stage",
            Look::toggle(self.has_small_stage, ui::FAINT_INK),
        )
        .clicked();

        let fitted = stage::fit(&desk.session, rest.with_max_y(rest.top() + rest.height() * 0.62));
        let picture = fitted.translate(vec2(0.0, rest.top() - fitted.top()));
        desk.stage_rect = picture;
        // While a game runs, the pointer is the game's.
        desk.session.vm.set_drag_all(!desk.session.vm.is_running());
        match self.panels.stage.show(ui, picture, &mut desk.session, screen, true) {
            Some(MonitorEdit::Form { monitor, continues }) => {
                if !continues {
                    desk.begin_gesture();
                }
                desk.put_monitor(monitor);
            }
            Some(MonitorEdit::Items) => desk.note_typed_values(),
            None => {}
        }
        self.panels.inspector.paint_overlays(ui, picture, desk);
        // The ring in the background's colour rounds the picture's corners.
        ui.painter().rect_stroke(picture, 10, Stroke::new(5.0, ui::BACKGROUND), StrokeKind::Outside);
        ui.painter().rect_stroke(picture, 10, Stroke::new(1.0, ui::LINE), StrokeKind::Outside);
        if let Some(target) = desk.session.vm.take_dropped().filter(|target| {
            *target < desk.project().targets.len() && !desk.session.vm.is_running() && desk.dialog.is_none()
        }) {
            desk.target = target;
            desk.edit_pose(target, |sprite| (sprite.x, sprite.y) = (sprite.x.round(), sprite.y.round()));
        }
        sprites::show(ui, rest.with_min_y(picture.bottom() + GUTTER + 2.0), desk, self.panels.code.is_dragging());
    }
}

impl App for Editor {
    fn frame(&mut self, ui: &mut Ui, screen: &mut dyn Screen) {
        let (context, before) = (&ui.ctx().clone(), self.moment());
        ui::speak(self.preferences.language(), self.desk.project());
        ui::forget_unused_pictures(context);
        if self.desk.dialog.is_none() && !self.panels.code.is_dragging() {
            if self.page != Page::Gallery {
                self.shortcuts(context);
            }
            let dropped: Vec<_> =
                context.input(|input| input.raw.dropped_files.iter().map(|file| file.path().to_owned()).collect());
            dropped.into_iter().for_each(|path| self.take_dropped(path));
        }
        if self.desk.dialog.is_some() {
            // A modal holds off the pointer only once it has been measured, and a quick second click comes sooner.
            ui.visuals_mut().disabled_alpha = 1.0;
            ui.disable();
        }
        match self.page {
            Page::Gallery => self.show_gallery(ui),
            Page::Desk => self.show_desk(ui, screen),
            Page::Theatre => self.show_theatre(ui, screen),
        }
        if self.page != Page::Desk || self.desk.tab != Tab::Code {
            self.panels.code.put_away();
        }
        if let Some(outcome) = dialogs::show(context, &mut self.desk, &mut self.panels.code) {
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
                format!("{}{} - Pounce", if self.desk.has_changes() { "• " } else { "" }, ui::own(&self.project().name))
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
        let has_work = self.desk.has_changes() && !self.is_finished;
        if has_work {
            self.desk.keep();
        }
        // Dropping it waits for the writing.
        self.desk.autosave.take().is_some() && has_work
    }
}
