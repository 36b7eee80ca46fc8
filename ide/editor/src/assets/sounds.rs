//! The Sounds tab.

use std::ops::Range;
use std::task::Poll;

use egui::{Rect, Stroke, Ui, pos2, vec2};
use kira::sound::static_sound::StaticSoundData;
use pounce_blocks::{Asset, Category, Sound, unused_name};
use pounce_engine::Samples;
use pounce_ui::{self as ui, Icon, Look, Message, Pen, Touch, msg};

use super::effects::{Effect, wav};
use super::frame::{Frame, frame, renamed};
use crate::desk::Desk;
use crate::requests::{Shelf, Shelved};
use crate::{arrange, shelves};

const BARS: usize = 160;

type Change = fn(&mut Vec<[f32; 2]>, Range<usize>);

fn scale(frames: &mut [[f32; 2]], gain: impl Fn(f32) -> f32) {
    let length = frames.len() as f32;
    frames
        .iter_mut()
        .enumerate()
        .for_each(|(index, frame)| *frame = frame.map(|sample| sample * gain(index as f32 / length)));
}

/// Each with whether it needs a part to have been chosen.
const CHANGES: [(Message, bool, Change); 7] = [
    (msg::TRIM, true, |frames, part| *frames = frames[part].to_vec()),
    (msg::CUT_OUT, true, |frames, part| drop(frames.drain(part))),
    (msg::LOUDER, false, |frames, part| scale(&mut frames[part], |_| 1.3)),
    (msg::SOFTER, false, |frames, part| scale(&mut frames[part], |_| 1.0 / 1.3)),
    (msg::FADE_IN, false, |frames, part| scale(&mut frames[part], |along| along)),
    (msg::FADE_OUT, false, |frames, part| scale(&mut frames[part], |along| 1.0 - along)),
    (msg::REVERSE, false, |frames, part| frames[part].reverse()),
];

#[derive(Default)]
pub struct Sounds {
    chosen: usize,
    /// How many sounds the sprite had, so that a new one is chosen.
    count: Option<[usize; 2]>,
    /// The sound that is showing, and once it is decoded its samples and the loudness of each bar.
    shown: Option<pounce_engine::Sound>,
    decoded: Option<(StaticSoundData, Vec<f32>)>,
    /// The chosen part's ends, as shares of the whole.
    part: Option<[f32; 2]>,
    pen: Pen,
    pub recorder: super::recorder::Recorder,
    /// When the beginning of the sound was, or would have been, played.
    played_at: Option<f64>,
    /// The effect that was last made. Asking again replaces it, until one pleases.
    made: Option<(Effect, Asset)>,
}

impl Sounds {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, desk: &mut Desk) {
        let Frame { mut list, mut heading, room } = frame(ui, rect, desk, Shelf::Sounds);
        let (wave, below) = room.split_top_bottom_at_y(room.top() + (room.height() - 210.0).clamp(80.0, 260.0));
        self.generator(&mut ui::column(ui, below.with_min_y(below.top() + 118.0), "effects"), desk);
        let (target, sounds) = (desk.selection.target, desk.sprite().sounds.clone());
        let has_grown = self
            .count
            .replace([target, sounds.len()])
            .is_some_and(|[was, count]| was == target && count + 1 == sounds.len());
        self.chosen = if has_grown { usize::MAX } else { self.chosen }.min(sounds.len().saturating_sub(1));
        let names = sounds.iter().map(|sound| &sound.name);
        self.recorder.show(&mut list, desk);
        let clicked = shelves::show(&mut list, desk, Shelf::Sounds, self.chosen);
        self.chosen = clicked.unwrap_or(self.chosen);
        if desk.sprite().sounds != sounds {
            return ui.ctx().request_repaint();
        }
        let (index, Some(sound)) = (self.chosen, sounds.get(self.chosen)) else {
            return ui::paint_hint(ui, wave, msg::NO_SOUNDS_HINT);
        };
        self.decode(ui, desk, &sound.asset);
        self.waveform(ui, wave);
        if let Some(name) = renamed(&mut heading, &sound.name, names) {
            desk.edit(|project| project.rename_sound(target, index, &name));
        }
        if let Some(arrange) = arrange::buttons(&mut heading, index, sounds.len(), 0) {
            desk.edit_sprite(None, |sprite| {
                self.chosen = arrange.apply(&mut sprite.sounds, index, |sound| &mut sound.name)
            });
            self.count = None;
        }
        shelves::menu_button(&mut heading, desk, Shelved { shelf: Shelf::Sounds, target, index });
        let mut row = ui::column(ui, below.with_min_y(below.top() + 30.0), "changes");
        row.spacing_mut().item_spacing.x = 5.0;
        row.horizontal_wrapped(|ui| self.changes(ui, desk, sound, clicked.is_some()));
    }

    fn changes(&mut self, ui: &mut Ui, desk: &mut Desk, sound: &Sound, must_play: bool) {
        let Some((samples, _)) = &self.decoded else {
            if must_play {
                desk.session.preview(pounce_engine::Sound::new("", sound.asset.bytes.clone()));
            }
            return;
        };
        let copy = |part: Range<usize>| -> Vec<[f32; 2]> {
            samples.frames[part].iter().map(|frame| [frame.left, frame.right]).collect()
        };
        let [from, to] = self
            .part
            .unwrap_or([0.0, 1.0])
            .map(|share| ((f64::from(share) * samples.frames.len() as f64) as usize).min(samples.frames.len()));
        let (part, rate) = (from.min(to)..from.max(to), samples.sample_rate);
        if ui::button(ui, Some(Icon::Play), msg::LISTEN, Look::PRIMARY).clicked() || must_play {
            let heard =
                self.part.map_or(sound.asset.clone(), |_| wav("", &Samples { rate, frames: copy(part.clone()) }));
            desk.session.preview(pounce_engine::Sound::new("", heard.bytes));
            self.played_at = Some(ui.input(|input| input.time) - part.start as f64 / f64::from(rate.max(1)));
        }
        for (name, needs_part, change) in CHANGES {
            let is_enabled =
                !part.is_empty() && (!needs_part || (self.part.is_some() && part.len() < samples.frames.len()));
            if ui.add_enabled_ui(is_enabled, |ui| ui::button(ui, None, name, Look::Outline)).inner.clicked() {
                let mut frames = copy(0..samples.frames.len());
                change(&mut frames, part.clone());
                let asset = wav(&sound.name, &Samples { rate, frames });
                desk.session.preview(pounce_engine::Sound::new("", asset.bytes.clone()));
                desk.edit_sprite(None, |sprite| {
                    sprite.sounds.get_mut(self.chosen).into_iter().for_each(|sound| sound.asset = asset.clone())
                });
            }
        }
    }

    fn generator(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui::caption(ui, msg::SOUND_EFFECTS_CAPTION);
        ui.horizontal_wrapped(|ui| {
            for (effect, name) in Effect::ALL
                .into_iter()
                .filter(|(_, name)| ui::button(ui, Some(Icon::Sparkle), *name, Look::Outline).clicked())
            {
                let name = name.text().to_lowercase();
                let asset = wav(&name, &effect.make(desk.document.revision()));
                let last = self.made.replace((effect, asset.clone())).filter(|(was, _)| *was == effect);
                desk.session.preview(pounce_engine::Sound::new("", asset.bytes.clone()));
                desk.edit_sprite(None, |sprite| {
                    let name = unused_name(&name, |name| sprite.sounds.iter().any(|sound| sound.name == name));
                    match sprite
                        .sounds
                        .get_mut(self.chosen)
                        .filter(|sound| last.is_some_and(|(_, tried)| sound.asset == tried))
                    {
                        Some(sound) => sound.asset = asset,
                        None => sprite.sounds.push(Sound::new(name, asset)),
                    }
                });
            }
        });
    }

    fn decode(&mut self, ui: &Ui, desk: &mut Desk, asset: &Asset) {
        if self.shown.take_if(|shown| !std::sync::Arc::ptr_eq(shown.bytes(), &asset.bytes)).is_some() {
            self.decoded = None;
            self.part = None;
            self.played_at = None;
        }
        let shown = self.shown.get_or_insert_with(|| pounce_engine::Sound::new("", asset.bytes.clone()));
        if self.decoded.is_some() {
            return;
        }
        match desk.session.decoded(shown) {
            Poll::Ready(Some(samples)) => {
                let peak = |chunk: &[kira::Frame]| chunk.iter().map(|frame| frame.left.abs()).fold(0.0, f32::max);
                let bars = samples.frames.chunks(samples.frames.len() / BARS + 1).map(peak).collect();
                self.decoded = Some((samples, bars));
            }
            Poll::Ready(None) => {}
            Poll::Pending => ui.ctx().request_repaint_after_secs(0.05),
        }
    }

    fn waveform(&mut self, ui: &Ui, room: Rect) {
        let bars = self.decoded.as_ref().map_or(&[][..], |(_, bars)| bars);
        let (color, inner, painter) = (ui::category_color(Some(Category::Sound)), room.shrink(16.0), ui.painter());
        for (touch, pointer) in self.pen.touches(ui, room) {
            let share = ((pointer.x - inner.left()) / inner.width()).clamp(0.0, 1.0);
            let from = match self.part {
                Some([from, _]) if touch != Touch::Down => from,
                _ => share,
            };
            let is_click = touch == Touch::Up && (from - share).abs() <= 0.005;
            self.part = (!is_click).then_some([from, share]);
        }
        let (x, seconds) = (
            |share: f32| inner.left() + inner.width() * share,
            self.shown.as_ref().map_or(0.0, pounce_engine::Sound::seconds),
        );
        painter.rect_filled(room, 10, color.gamma_multiply(0.1));
        if let Some([from, to]) = self.part {
            painter.rect(
                Rect::from_two_pos(pos2(x(from), room.top()), pos2(x(to), room.bottom())),
                4,
                ui::colors().card,
                Stroke::new(2.0, ui::ACCENT),
                egui::StrokeKind::Inside,
            );
        }
        for (index, peak) in bars.iter().enumerate() {
            let size = vec2(inner.width() / BARS as f32 * 0.7, (peak.min(1.0).sqrt() * inner.height()).max(2.0));
            painter.rect_filled(
                Rect::from_center_size(pos2(x((index as f32 + 0.5) / bars.len() as f32), inner.center().y), size),
                2,
                color,
            );
        }
        let head = self.played_at.map(|start| ((ui.input(|input| input.time) - start) / seconds) as f32);
        if let Some(head) = head.filter(|head| *head < self.part.map_or(1.0, |[from, to]| from.max(to))) {
            painter.vline(x(head), room.y_range(), Stroke::new(2.0, ui::colors().ink));
            ui.ctx().request_repaint();
        }
        let notes = [
            (room.left_bottom(), egui::Align2::LEFT_TOP, msg::WAVE_HINT.text()),
            (room.right_bottom(), egui::Align2::RIGHT_TOP, msg::seconds_long(format!("{seconds:.2}"))),
        ];
        for (corner, align, text) in notes {
            painter.text(corner + vec2(0.0, 4.0), align, text, ui::regular(13.0), ui::colors().faint_ink);
        }
    }
}
