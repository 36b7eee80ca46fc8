//! One monitor being drawn: its panel, its value and its slider.

use egui::{Color32, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use pounce_blocks::{Literal, Monitor, MonitorMode};
use pounce_ui::{self as ui, rgb};
use pounce_vm::Vm;

pub(crate) const PANEL: Color32 = rgb(0xeceafb);

/// A change that someone made to a monitor.
pub enum MonitorEdit {
    /// To its place or look. It `continues` a gesture that has already made a change.
    Form { monitor: Monitor, continues: bool },
    /// To the items of its list.
    Items,
}

pub(crate) struct View<'a> {
    pub ui: &'a mut Ui,
    pub vm: &'a mut Vm,
    pub monitor: &'a Monitor,
    pub id: egui::Id,
    pub corner: egui::Pos2,
    pub scale: f32,
    pub title: String,
    pub color: Color32,
}

impl View<'_> {
    /// A rectangle given in stage pixels from the monitor's corner.
    pub fn rect(&self, left: f32, top: f32, width: f32, height: f32) -> Rect {
        Rect::from_min_size(self.corner + vec2(left, top) * self.scale, vec2(width, height) * self.scale)
    }

    pub fn panel(&self, rect: Rect, fill: Color32) {
        self.ui.painter().rect(
            rect,
            5.0 * self.scale,
            fill,
            Stroke::new(1.0, Color32::from_black_alpha(36)),
            StrokeKind::Inside,
        );
    }

    pub fn single(&mut self, text: &str) -> Vec2 {
        let (scale, is_large) = (self.scale, self.monitor.mode == MonitorMode::Large);
        let value = ui::one_line(self.ui, text, ui::bold(if is_large { 16.0 } else { 12.0 } * scale), 420.0 * scale);
        let label = ui::one_line(self.ui, &self.title, ui::bold(12.0 * scale), 300.0 * scale);
        let (label_width, value_width) = (label.size().x / scale, (value.size().x / scale + 12.0).max(40.0));
        let has_slider = self.monitor.mode == MonitorMode::Slider;
        let (mut whole, mut pill) = (self.rect(0.0, 0.0, value_width.max(48.0), 25.0), None);
        if !is_large {
            whole = self.rect(0.0, 0.0, label_width + value_width + 22.0, if has_slider { 42.0 } else { 24.0 });
            self.panel(whole, PANEL);
            self.ui.painter().galley(
                pos2(whole.left() + 8.0 * scale, whole.top() + 12.0 * scale - label.size().y / 2.0),
                label,
                ui::LIGHT.ink,
            );
            pill = Some(self.rect(label_width + 16.0, 3.0, value_width, 18.0));
        }
        let pill = pill.unwrap_or(whole);
        self.panel(pill, self.color);
        self.ui.painter().galley(pill.center() - value.size() / 2.0, value, Color32::WHITE);
        if has_slider {
            self.slider(self.rect(12.0, 24.0, whole.width() / scale - 24.0, 14.0), text.parse().unwrap_or(0.0));
        }
        whole.size()
    }

    fn slider(&mut self, track: Rect, value: f64) {
        let Monitor { min, max, whole, .. } = *self.monitor;
        let response =
            self.ui.interact(track.expand(4.0), self.id.with("slider"), Sense::click_and_drag() - Sense::FOCUSABLE);
        if let Some(pointer) = response.interact_pointer_pos() {
            let (share, steps) =
                (((pointer.x - track.left()) / track.width()).clamp(0.0, 1.0), if whole { 1.0 } else { 100.0 });
            self.vm.set_monitored(
                self.monitor,
                &Literal::Number(((min + (max - min) * f64::from(share)) * steps).round() / steps),
            );
            self.ui.ctx().request_repaint();
        }
        let share =
            Some((value - min) / (max - min)).filter(|share| !share.is_nan()).unwrap_or(0.0).clamp(0.0, 1.0) as f32;
        self.ui.painter().rect_filled(track.shrink2(vec2(0.0, 4.5 * self.scale)), 4, rgb(0xc9c4e8));
        self.ui.painter().circle(
            pos2(track.left() + track.width() * share, track.center().y),
            6.5 * self.scale,
            Color32::WHITE,
            Stroke::new(2.0, self.color),
        );
    }
}
