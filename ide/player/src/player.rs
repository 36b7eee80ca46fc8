//! `pounce run`: the stage, and little else.

use egui::{Ui, vec2};
use pounce_ui::{self as ui, Icon, Look, msg};

use crate::app::{App, Screen};
use crate::session::Session;
use crate::view::{self, Stage};

pub const BAR: f32 = 44.0;

pub struct Player {
    pub session: Session,
    stage: Stage,
    is_full_screen: bool,
    is_closed: bool,
    language: pounce_blocks::Language,
}

impl Player {
    pub fn new(mut session: Session, language: pounce_blocks::Language) -> Self {
        session.green_flag();
        Self { session, stage: Stage::default(), is_full_screen: false, is_closed: false, language }
    }
}

/// Fills the window with the stage, under a bar of controls. Returns the bar's right end, for more buttons,
/// and where the stage is.
pub fn theatre(ui: &mut Ui, stage: &mut Stage, session: &mut Session, screen: &mut dyn Screen) -> (Ui, egui::Rect) {
    let (bar, room) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + BAR);
    let picture = view::fit(session, room);
    // Only the margins are filled, as a software adapter pays for every pixel.
    let inner = picture.shrink(1.0);
    for margin in [
        room.with_max_x(inner.left()),
        room.with_min_x(inner.right()),
        room.with_max_y(inner.top()),
        room.with_min_y(inner.bottom()),
    ] {
        ui.painter().rect_filled(margin, 0, ui::rgb(0x1d1a33));
    }
    ui.painter().text(
        bar.center(),
        egui::Align2::CENTER_CENTER,
        ui::own(&session.vm.project().name),
        ui::bold(15.0),
        ui::INK,
    );
    view::controls(&mut ui::strip(ui, bar.shrink2(vec2(10.0, 0.0)), "controls", false), session);
    stage.show(ui, picture, session, screen, false);
    (ui::strip(ui, bar.shrink2(vec2(10.0, 0.0)), "controls", true), picture)
}

impl App for Player {
    fn frame(&mut self, ui: &mut Ui, screen: &mut dyn Screen) {
        ui::speak(self.language, self.session.vm.project().phrases_file(self.language));
        let (mut bar, _) = theatre(ui, &mut self.stage, &mut self.session, screen);
        let (icon, name) =
            if self.is_full_screen { (Icon::Shrink, msg::LEAVE_FULL_SCREEN) } else { (Icon::Expand, msg::FULL_SCREEN) };
        let by_key = ui.input(|input| {
            input.key_pressed(egui::Key::F11) || (self.is_full_screen && input.key_pressed(egui::Key::Escape))
        });
        if ui::icon_button(&mut bar, icon, name, Look::Bare(ui::INK)).clicked() || by_key {
            self.is_full_screen = !self.is_full_screen;
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Fullscreen(self.is_full_screen));
        }
        if let Some(problem) = self.session.take_problem() {
            self.session.host().log(&ui::say(&problem));
        }
        Stage::request_frames(ui.ctx(), &self.session);
    }

    fn title(&self) -> String {
        format!("{} - Pounce", ui::own(&self.session.vm.project().name))
    }

    fn ask_to_close(&mut self) {
        self.is_closed = true;
    }

    fn rescue(&mut self) -> bool {
        self.session.flush();
        false
    }

    /// A run with a set number of frames also ends when the project does.
    fn is_finished(&self) -> bool {
        let (vm, last) = (&self.session.vm, self.session.last_tick);
        self.is_closed
            || (last != u64::MAX
                && !vm.is_mid_tick()
                && (vm.frames() >= last || (!vm.is_running() && self.session.input.replay.is_finished())))
    }
}
