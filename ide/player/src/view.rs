//! The stage on the screen: its picture, its keys and pointer, and the box for answers.

use egui::emath::GuiRounding;
use egui::{Color32, Event, PointerButton, Pos2, Rect, Sense, Ui, pos2, vec2};
use pounce_engine::{Bubble, Scene};
use pounce_ui::{self as ui, Icon, Look, msg};
use pounce_vm::{InputEvent, Key, MouseButton};

use crate::controls::{Gamepads, Keyboard, TouchPad};
use crate::resolution::Resolution;
use crate::{MonitorEdit, Screen, Session};

/// What a picture shows: the session's revision with the words' edition and the screen's generation, the share
/// between ticks, and the size.
type Moment = ([u64; 3], f64, [u32; 2]);

#[derive(Default)]
pub struct Stage {
    drawn: Option<(egui::TextureId, Moment)>,
    last_frame: Option<f64>,
    /// With the width in pixels that it was tried at.
    resolution: (f32, Resolution),
    keyboard: Keyboard,
    gamepads: Gamepads,
    pub(crate) touch_pad: TouchPad,
    is_pressed: bool,
    answer: String,
    was_asking: bool,
    /// Set it for a frame in which something else must have the keys.
    pub is_deaf: bool,
}

/// The largest rectangle of the stage's shape that fits in the middle of `room`.
pub fn fit(session: &Session, room: Rect) -> Rect {
    let settings = session.vm.project().settings;
    let size = vec2(settings.width as f32, settings.height as f32);
    Rect::from_center_size(room.center(), size * (room.size() / size).min_elem().max(0.01))
}

/// The flag, pause and stop buttons.
pub fn controls(ui: &mut Ui, session: &mut Session) {
    let is_running = session.vm.is_running();
    ui.spacing_mut().item_spacing.x = 4.0;
    if ui::icon_button(ui, Icon::Flag, msg::GO, Look::toggle(is_running && !session.is_paused(), ui::GO)).clicked() {
        session.green_flag();
    }
    let (icon, name) = if session.is_paused() { (Icon::Play, msg::CARRY_ON) } else { (Icon::Pause, msg::PAUSE) };
    if ui::icon_button(ui, icon, name, Look::toggle(session.is_paused(), ui::CAUTION)).clicked() {
        session.set_paused(!session.is_paused());
    }
    if ui::icon_button(
        ui,
        Icon::Stop,
        msg::STOP,
        Look::Bare(ui::DANGER.gamma_multiply(if is_running { 1.0 } else { 0.55 })),
    )
    .clicked()
    {
        session.stop();
    }
}

/// The scene with its words as the project's own translations give them. Scripts never see those.
fn translated(mut scene: Scene<'_>) -> Scene<'_> {
    if ui::has_own_words() {
        for label in scene.labels_mut() {
            label.text = label.text.as_deref().map(|text| ui::own(text).into());
        }
        if let Some(dialogue) = &mut scene.dialogue {
            for text in
                [&mut dialogue.speaker, &mut dialogue.text].into_iter().chain(dialogue.options.iter_mut().flatten())
            {
                *text = ui::own(text).into();
            }
        }
        for shown in &mut scene.bubbles {
            shown.bubble = Bubble { text: ui::own(&shown.bubble.text), thought: shown.bubble.thought }.into();
        }
    }
    scene
}

impl Stage {
    /// Runs the project for one frame and shows it. Monitors can be moved and changed if it is `editable`.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        session: &mut Session,
        screen: &mut dyn Screen,
        editable: bool,
    ) -> Option<MonitorEdit> {
        let (rect, now) = (rect.round_to_pixels(ui.pixels_per_point()), ui.input(|input| input.time));
        let response = ui.interact(rect, ui.scope_id().with("stage"), Sense::click_and_drag() - Sense::FOCUSABLE);
        // The time since the last frame went by before this frame's input came.
        let (seconds, started) = (now - self.last_frame.replace(now).unwrap_or(now), session.host().elapsed());
        session.advance(seconds);
        let (pixels, ticking) = (rect.size() * ui.pixels_per_point(), session.host().elapsed() - started);
        let share = self.share_of_pixels(session, pixels.x, seconds - ticking.as_secs_f64());
        self.forward_input(
            ui,
            rect,
            response.hovered() || response.is_pointer_button_down_on() || response.clicked(),
            session,
        );

        let wanted = (
            [session.revision(), ui::edition(), screen.generation()],
            session.share(),
            [pixels.x, pixels.y].map(|side| (side * share).round() as u32),
        );
        // Half a tick is never shown: a game that erases and redraws would flicker.
        if self.drawn.is_none_or(|(_, shown)| {
            shown != wanted
                && (!session.vm.is_mid_tick()
                    || session.is_paused()
                    || shown.2 != wanted.2
                    || shown.0[2] != wanted.0[2])
        }) {
            self.drawn = Some((screen.draw(&translated(session.vm.scene(wanted.1)), wanted.2), wanted));
        }
        if let Some((texture, _)) = self.drawn {
            ui.painter().image(texture, rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
        }
        let edit = crate::monitors::show(&mut ui::column(ui, rect, "monitors"), rect, &mut session.vm, editable);
        self.ask(ui, rect, session);
        edit
    }

    /// A picture that stands still is always sharp, and each run starts so.
    fn share_of_pixels(&mut self, session: &Session, width: f32, seconds: f64) -> f32 {
        if !session.vm.is_running() || self.resolution.0 != width {
            self.resolution = (width, Resolution::default());
        }
        if session.is_paused() || !session.vm.is_running() || session.vm.frames() >= session.last_tick {
            return 1.0;
        }
        let settings = session.vm.project().settings;
        let rate = if settings.smooth { 60 } else { settings.tick_rate.min(60) };
        self.resolution.1.note_frame(seconds, f64::from(rate).recip(), 0.9 * settings.width as f32 / width);
        self.resolution.1.share()
    }

    /// Call it last in a frame, once nothing more can start the project.
    pub fn request_frames(context: &egui::Context, session: &Session) {
        if let Some(wait) = session.next_frame() {
            // egui takes one predicted frame off every delay.
            context.request_repaint_after(
                wait + std::time::Duration::from_secs_f32(if wait.is_zero() {
                    0.0
                } else {
                    context.input(|input| input.predicted_dt)
                }),
            );
        }
    }

    fn forward_input(&mut self, ui: &Ui, rect: Rect, is_under_pointer: bool, session: &mut Session) {
        let per_point = f64::from(session.vm.project().settings.width) / f64::from(rect.width());
        let moved = |to: Pos2| {
            InputEvent::MouseMove(
                (f64::from(to.x - rect.center().x) * per_point).round(),
                (f64::from(rect.center().y - to.y) * per_point).round(),
            )
        };
        let has_keys = !ui.ctx().text_edit_focused()
            && ui.memory(|memory| memory.top_modal_layer().is_none() && !memory.has_focus(ui::canvas_id()))
            && !std::mem::take(&mut self.is_deaf);
        // Space and the arrows must not press or move between buttons while they steer a game.
        if let Some(button) = ui.memory(|memory| memory.focused())
            && has_keys
            && session.vm.is_running()
        {
            ui.memory_mut(|memory| memory.surrender_focus(button));
        }
        let events = ui.input(|input| input.events.clone());
        let mut pressed = self.keyboard.read(&events, has_keys, || session.controls().used.contains(&Key::CONTROL));
        let pads = session.host().gamepads();
        if !(pads.is_empty() && self.gamepads.is_at_rest()) {
            pressed.extend(self.gamepads.read(&pads, session.controls(), ui.input(|input| input.time)));
        }
        if !self.gamepads.is_at_rest() {
            ui.ctx().request_repaint();
        }
        pressed.into_iter().for_each(|event| session.send(event));
        for event in events {
            match event {
                Event::PointerMoved(to) if rect.contains(to) || session.vm.is_running() => session.send(moved(to)),
                Event::PointerButton { pos, button: PointerButton::Primary, pressed, .. }
                    if if pressed { is_under_pointer && rect.contains(pos) } else { self.is_pressed } =>
                {
                    self.is_pressed = pressed;
                    session.send(moved(pos));
                    session.send(if pressed { InputEvent::MouseDown } else { InputEvent::MouseUp });
                }
                Event::PointerButton {
                    button: button @ (PointerButton::Middle | PointerButton::Secondary),
                    pressed,
                    ..
                } if session.vm.project().turbowarp.is_some() && (is_under_pointer || !pressed) => {
                    let button = if button == PointerButton::Middle { MouseButton::Middle } else { MouseButton::Right };
                    session.send(InputEvent::OtherButton(button, pressed));
                }
                Event::MouseWheel { delta, modifiers, .. }
                    if is_under_pointer && delta.y != 0.0 && !modifiers.command =>
                {
                    session.send(if delta.y > 0.0 { InputEvent::WheelUp } else { InputEvent::WheelDown });
                }
                _ => {}
            }
        }
    }

    fn ask(&mut self, ui: &mut Ui, stage: Rect, session: &mut Session) {
        let question = session.vm.question().map(ui::own);
        let is_new = !std::mem::replace(&mut self.was_asking, question.is_some());
        let Some(question) = question else { return };
        let words = ui.painter().layout(question.clone(), ui::bold(13.0), ui::colors().ink, stage.width() - 40.0);
        let height = 52.0 + if question.is_empty() { 0.0 } else { words.size().y + 6.0 };
        let card = Rect::from_min_max(stage.left_bottom() + vec2(8.0, -8.0 - height), stage.max - vec2(8.0, 8.0));
        ui::paint_card(ui, card, ui::colors().card);
        ui.painter().galley(card.min + vec2(12.0, 10.0), words, ui::colors().ink);
        let mut row = ui::strip(
            ui,
            Rect::from_min_max(card.left_bottom() + vec2(10.0, -42.0), card.max - vec2(10.0, 10.0)),
            "answer",
            true,
        );
        let is_sent = ui::icon_button(&mut row, Icon::Check, msg::ANSWER, Look::PRIMARY).clicked();
        let response = row.add(ui::text_box(&mut self.answer).desired_width(f32::INFINITY));
        if is_sent || (response.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter))) {
            session.send(InputEvent::Answer(std::mem::take(&mut self.answer)));
            response.request_focus();
        } else if is_new {
            response.request_focus();
        }
    }
}
