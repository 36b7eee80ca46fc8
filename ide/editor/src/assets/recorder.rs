//! Recording a sound from the microphone.

use egui::Ui;
use pounce_blocks::{ProblemKind, Sound};
use pounce_engine::Samples;
use pounce_player::Microphone;
use pounce_ui::{self as ui, Icon, Look, msg};

use super::effects::wav;
use crate::desk::Desk;

const MOST_SECONDS: usize = 120;

#[derive(Default)]
pub struct Recorder {
    microphone: Option<Box<dyn Microphone>>,
    heard: Vec<f32>,
    rate: u32,
}

impl Recorder {
    /// One button, which starts and stops.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let Some(microphone) = &mut self.microphone else {
            if ui::button(ui, Some(Icon::Microphone), msg::RECORD, Look::Outline).clicked() {
                self.microphone = desk.host().microphone();
                if self.microphone.is_none() {
                    desk.tell(ui::say(&ProblemKind::NoMicrophone));
                }
            }
            return;
        };
        let Some((samples, rate)) = microphone.take_samples() else {
            desk.tell(ui::say(&ProblemKind::NoMicrophone));
            return self.finish(desk);
        };
        self.heard.extend(samples);
        self.rate = rate.max(1);
        let seconds = self.heard.len() / self.rate as usize;
        let button = ui::button(ui, Some(Icon::Stop), msg::stop_recording(seconds), Look::Solid(ui::DANGER));
        let level =
            self.heard.iter().rev().take(2000).fold(0.0, |peak: f32, sample| peak.max(sample.abs())).min(1.0).sqrt();
        let meter = button.rect.shrink2(egui::vec2(8.0, 0.0));
        ui.painter().hline(
            meter.left()..=meter.left() + meter.width() * level,
            meter.bottom() - 3.0,
            (3.0, egui::Color32::WHITE),
        );
        ui.ctx().request_repaint();
        if button.clicked() || seconds >= MOST_SECONDS {
            self.finish(desk);
        }
    }

    /// Stops listening, and keeps what was heard.
    pub fn finish(&mut self, desk: &mut Desk) {
        self.microphone = None;
        if !self.heard.is_empty() {
            let (name, frames) = (msg::WORD_RECORDING.text(), self.heard.drain(..).map(|sample| [sample; 2]).collect());
            let asset = wav(&name, &Samples { rate: self.rate, frames });
            desk.edit_sprite(None, |sprite| sprite.add_sound(Sound::new(name, asset)));
        }
    }
}
