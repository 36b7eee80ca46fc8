//! Monitors, drawn over the stage.

use egui::{Color32, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use pounce_blocks::{Literal, Monitor, MonitorMode, Op, Part};
use pounce_vm::{MonitorValue, Vm};

use crate::ui::{self, rgb};

pub(super) const PANEL: Color32 = rgb(0xeceafb);

/// A change that someone made to a monitor.
pub enum MonitorEdit {
    /// To its place or look. It `continues` a gesture that has already made a change.
    Form { monitor: Monitor, continues: bool },
    /// To the items of its list.
    Items,
}

fn title(monitor: &Monitor, op: Op) -> String {
    let word = |part: &Part<'static>| match part {
        Part::Words(words) => words.to_string(),
        Part::Slot(slot) => {
            let option =
                op.spec().slots[*slot].kind.menu().and_then(|menu| menu.option_label(&monitor.name, ui::language()));
            option.map_or_else(|| ui::own(&monitor.name), str::to_owned)
        }
    };
    let label = op.wording(ui::language()).iter().map(word).collect::<Vec<_>>().join(" ");
    monitor.sprite.as_ref().map_or(label.clone(), |sprite| format!("{}: {label}", ui::own(sprite)))
}

pub(super) fn show(ui: &mut Ui, stage: Rect, vm: &mut Vm, editable: bool) -> Option<MonitorEdit> {
    let (scale, mut edit) = (stage.width() / vm.project().settings.width as f32, None);
    let mut shown: Vec<_> = vm.monitors().iter().filter(|monitor| monitor.visible).cloned().collect();
    // Sliders go on top, where they can be reached.
    shown.sort_by_key(|monitor| monitor.mode == MonitorMode::Slider);
    for monitor in shown {
        let Some((op, value)) = monitor.op().zip(vm.read_monitor(&monitor, 0..0)) else { continue };
        let id = ui.scope_id().with((&monitor.block, &monitor.name, &monitor.sprite));
        let corner = stage.min + vec2(monitor.x as f32, monitor.y as f32) * scale;
        // It is sensed where it was last frame, so that the slider drawn on it stays on top.
        let size = ui.data(|data| data.get_temp(id)).unwrap_or(Vec2::ZERO);
        let response = ui.interact(
            Rect::from_min_size(corner, size),
            id,
            if editable { Sense::click_and_drag() - Sense::FOCUSABLE } else { Sense::hover() },
        );
        let mut view = View {
            ui,
            vm,
            monitor: &monitor,
            id,
            corner,
            scale,
            title: title(&monitor, op),
            color: ui::category_color(Some(op.spec().category)),
        };
        let size = match value {
            MonitorValue::Single(text) => view.single(&ui::own(&text)),
            MonitorValue::List(length, _) => view.list(length, editable, &mut edit),
        };
        ui.data_mut(|data| data.insert_temp(id, size));
        edit = edit.or(arrange(&response, monitor, op, stage, scale));
    }
    edit
}

/// Dragging a monitor, and its menu.
fn arrange(response: &egui::Response, monitor: Monitor, op: Op, stage: Rect, scale: f32) -> Option<MonitorEdit> {
    let mut changed = monitor.clone();
    if let Some(pointer) = response.interact_pointer_pos().filter(|_| response.dragged_by(egui::PointerButton::Primary))
    {
        if response.drag_started() {
            let press = response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            response.ctx.data_mut(|data| data.insert_temp(response.id.with("grip"), press - response.rect.min));
        }
        let grip: Vec2 = response.ctx.data(|data| data.get_temp(response.id.with("grip"))).unwrap_or_default();
        let corner = (pointer - grip - stage.min).min(stage.size() - response.rect.size()).max(Vec2::ZERO) / scale;
        (changed.x, changed.y) = (corner.x.round() as i32, corner.y.round() as i32);
    }
    egui::Popup::context_menu(response)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .width(190.0)
        .show(|ui| {
            ui.set_width(190.0);
            let forms = [
                (MonitorMode::Normal, "Normal", op != Op::List),
                (MonitorMode::Large, "Large", op != Op::List),
                (MonitorMode::Slider, "Slider", op == Op::Variable),
            ];
            for (mode, name, _) in forms.into_iter().filter(|form| form.2) {
                if ui::row(ui, None, name, monitor.mode == mode).clicked() {
                    changed.mode = mode;
                }
            }
            if monitor.mode == MonitorMode::Slider {
                ui.horizontal(|ui| {
                    changed.min = ui::number_field(ui, "from", monitor.min, 46.0).unwrap_or(monitor.min);
                    changed.max = ui::number_field(ui, "to", monitor.max, 46.0).unwrap_or(monitor.max);
                });
                ui.checkbox(&mut changed.whole, ui::tr("Whole numbers"));
            }
            changed.visible = !ui::row(ui, None, "Hide", false).clicked();
        });
    (changed != monitor)
        .then(|| MonitorEdit::Form { monitor: changed, continues: response.dragged() && !response.drag_started() })
}

pub(super) struct View<'a> {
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

    fn single(&mut self, text: &str) -> Vec2 {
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
                ui::INK,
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
