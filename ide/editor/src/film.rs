//! A few seconds of play as a GIF.

use std::time::Duration;

use egui::Ui;
use image::codecs::gif::{GifEncoder, Repeat};
use image::{Delay, Frame, RgbaImage};
use pounce_player::{Job, Screen};
use pounce_ui::{self as ui, Icon, Look, msg};

use crate::desk::Desk;
use crate::requests::{Purpose, Request};

const MOST_SECONDS: f64 = 6.0;
/// A GIF counts time in hundredths of a second.
const SECONDS_A_FRAME: f64 = 0.06;
const WIDEST: u32 = 480;

#[derive(Default)]
pub enum Film {
    #[default]
    Idle,
    /// Each picture has the time at which it was taken.
    Rolling {
        start: f64,
        pictures: Vec<(f64, RgbaImage)>,
    },
    Encoding(Job<Option<Vec<u8>>>),
}

fn shrunk(photograph: pounce_engine::Pixmap) -> Option<RgbaImage> {
    let (width, height) = (photograph.width(), photograph.height());
    let picture = RgbaImage::from_raw(width, height, photograph.take())?;
    Some(if width > WIDEST {
        image::imageops::thumbnail(&picture, WIDEST, (height * WIDEST / width).max(1))
    } else {
        picture
    })
}

fn encode(pictures: Vec<(f64, RgbaImage)>, end: f64) -> Option<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = GifEncoder::new_with_speed(&mut bytes, 30);
    encoder.set_repeat(Repeat::Infinite).ok()?;
    let ends: Vec<f64> = pictures.iter().skip(1).map(|(time, _)| *time).chain([end]).collect();
    let hundredths = |time: f64| (time * 100.0).round() as u64;
    for ((start, picture), end) in pictures.into_iter().zip(ends) {
        let delay = Duration::from_millis(10 * hundredths(end).saturating_sub(hundredths(start)).max(2));
        encoder.encode_frame(Frame::from_parts(picture, 0, 0, Delay::from_saturating_duration(delay))).ok()?;
    }
    drop(encoder);
    Some(bytes)
}

impl Film {
    /// One button, which starts and stops. It starts the game too, if need be.
    pub fn button(&mut self, ui: &mut Ui, desk: &mut Desk) {
        let now = ui.input(|input| input.time);
        let (name, look) = match self {
            Self::Idle => (msg::RECORD_A_GIF, Look::Bare(ui::colors().faint_ink)),
            Self::Rolling { .. } => (msg::FINISH_THE_GIF, Look::Solid(ui::DANGER)),
            Self::Encoding(_) => (msg::SAVING, Look::Chosen(ui::ACCENT)),
        };
        if !ui::icon_button(ui, Icon::Film, name, look).clicked() {
            return;
        }
        if !matches!(self, Self::Idle) {
            return self.finish(desk, now);
        }
        if !desk.session.vm.is_running() {
            desk.session.green_flag();
        }
        *self = Self::Rolling { start: now, pictures: Vec::new() };
    }

    fn finish(&mut self, desk: &Desk, now: f64) {
        if let Self::Rolling { pictures, .. } = self {
            let pictures = std::mem::take(pictures);
            *self = if pictures.is_empty() {
                Self::Idle
            } else {
                Self::Encoding(Job::start(&**desk.host(), move || encode(pictures, now)))
            };
        }
    }

    /// Call it in every frame, once the stage is drawn.
    pub fn follow(&mut self, context: &egui::Context, desk: &mut Desk, screen: &mut dyn Screen) {
        let now = context.input(|input| input.time);
        match self {
            Self::Idle => return,
            Self::Rolling { start, .. } if now - *start >= MOST_SECONDS => self.finish(desk, now),
            Self::Rolling { pictures, .. } => {
                if pictures.last().is_none_or(|(time, _)| now - time >= SECONDS_A_FRAME) {
                    pictures.extend(screen.photograph().and_then(shrunk).map(|picture| (now, picture)));
                }
            }
            Self::Encoding(_) if !desk.is_free() => return,
            Self::Encoding(job) => match job.next(context) {
                Some(Some(bytes)) => {
                    desk.ask(Request::Files(Purpose::Write(ui::own(&desk.project().name), "gif", bytes.into())));
                    *self = Self::Idle;
                }
                _ if job.is_over() => *self = Self::Idle,
                _ => return,
            },
        }
        context.request_repaint();
    }
}
