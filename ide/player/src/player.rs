//! `pounce run`, and a game's page: the stage, and little else.

use egui::{Ui, vec2};
use pounce_ui::{self as ui, Icon, Look, msg};
use pounce_vm::Key;

use crate::app::{App, Screen};
use crate::controls::touch_layout;
use crate::session::Session;
use crate::view::{self, Stage};

pub const BAR: f32 = 44.0;

pub struct Player {
    pub session: Session,
    stage: Stage,
    is_closed: bool,
    language: pounce_blocks::Language,
}

impl Player {
    pub fn new(session: Session, language: pounce_blocks::Language) -> Self {
        Self { session, stage: Stage::default(), is_closed: false, language }
    }
}

/// Fills the window with the stage, under a bar of controls. Returns the bar's right end, for more buttons,
/// and where the stage is.
pub fn theatre(ui: &mut Ui, stage: &mut Stage, session: &mut Session, screen: &mut dyn Screen) -> (Ui, egui::Rect) {
    let (bar, room) = ui.max_rect().split_top_bottom_at_y(ui.max_rect().top() + BAR);
    let wants_buttons = stage.touch_pad.is_wanted(ui, session.host().has_touch_screen());
    let has_buttons = wants_buttons && !session.controls().touch.is_empty();
    let mut picture = view::fit(session, room);
    // An upright screen has room for the buttons below the stage.
    let above_buttons = room.with_max_y(room.bottom() - touch_layout::height(room));
    if has_buttons && room.height() > room.width() {
        picture = view::fit(session, above_buttons);
        picture = picture.translate(vec2(0.0, (room.top() - picture.top()) / 2.0));
    }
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
    let name = ui::one_line(ui, &ui::own(&session.vm.project().name), ui::bold(15.0), bar.width() - 240.0);
    ui.painter().galley(bar.center() - name.size() / 2.0, name, ui::colors().ink);
    view::controls(&mut ui::strip(ui, bar.shrink2(vec2(10.0, 0.0)), "controls", false), session);
    stage.show(ui, picture, session, screen, false);
    let mut buttons = Vec::new();
    if has_buttons {
        buttons = touch_layout::buttons(session.controls(), room, picture);
    }
    // The box for an answer needs its room.
    if session.vm.question().is_some() {
        buttons.retain(|button| !button.reach.intersects(picture));
    }
    stage.touch_pad.show(ui, &buttons).into_iter().for_each(|event| session.send(event));
    screen.name_buttons(&buttons);
    (ui::strip(ui, bar.shrink2(vec2(10.0, 0.0)), "controls", true), picture)
}

/// Whether Escape was pressed, and is not the game's own key.
pub fn is_escaping(ui: &Ui, session: &Session) -> bool {
    ui.input(|input| input.key_pressed(egui::Key::Escape))
        && !(session.vm.is_running() && session.controls().used.contains(&Key::ESCAPE))
}

impl App for Player {
    fn frame(&mut self, ui: &mut Ui, screen: &mut dyn Screen) {
        ui::speak(self.language, self.session.vm.project().phrases_file(self.language));
        let (mut bar, _) = theatre(ui, &mut self.stage, &mut self.session, screen);
        let is_full = ui.input(|input| input.viewport().fullscreen == Some(true));
        let (icon, name) =
            if is_full { (Icon::Shrink, msg::LEAVE_FULL_SCREEN) } else { (Icon::Expand, msg::FULL_SCREEN) };
        let by_key = ui.input(|input| input.key_pressed(egui::Key::F11)) || (is_full && is_escaping(ui, &self.session));
        if ui::icon_button(&mut bar, icon, name, Look::Bare(ui::colors().ink)).clicked() || by_key {
            ui.ctx().send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full));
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
