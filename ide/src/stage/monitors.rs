//! Variable and list monitors, drawn over the stage.

use egui::{Align2, Color32, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, pos2, vec2};
use pounce_blocks::{Monitor, MonitorMode, Op, Part};
use pounce_vm::{MonitorValue, Vm};

use crate::ui::{self, rgb};

const PANEL: Color32 = rgb(0xeceafb);
const ROW: f32 = 22.0;

/// A change that someone made to a monitor, and whether it carries on a gesture that has already made one.
pub struct MonitorEdit {
    pub monitor: Monitor,
    pub continues: bool,
}

fn title(monitor: &Monitor, op: Op) -> String {
    let word = |part: &Part<'static>| match part {
        Part::Words(words) => *words,
        Part::Slot(slot) => {
            op.spec().slots[*slot].kind.menu().map_or(monitor.name.as_str(), |menu| menu.label(&monitor.name))
        }
    };
    let label = op.spec().parts.iter().map(word).collect::<Vec<_>>().join(" ");
    monitor.sprite.as_ref().map_or(label.clone(), |sprite| format!("{sprite}: {label}"))
}

pub(super) fn show(ui: &mut Ui, stage: Rect, vm: &mut Vm, editable: bool) -> Option<MonitorEdit> {
    let (scale, mut edit) = (stage.width() / vm.project().settings.width as f32, None);
    let shown: Vec<_> = vm.monitors().iter().filter(|monitor| monitor.visible).cloned().collect();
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
            MonitorValue::Single(text) => view.single(&text),
            MonitorValue::List(length, _) => view.list(length),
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
                ui.checkbox(&mut changed.whole, "Whole numbers");
            }
            changed.visible = !ui::row(ui, None, "Hide", false).clicked();
        });
    (changed != monitor)
        .then(|| MonitorEdit { monitor: changed, continues: response.dragged() && !response.drag_started() })
}

struct View<'a> {
    ui: &'a mut Ui,
    vm: &'a mut Vm,
    monitor: &'a Monitor,
    id: egui::Id,
    corner: egui::Pos2,
    scale: f32,
    title: String,
    color: Color32,
}

impl View<'_> {
    /// A rectangle given in stage pixels from the monitor's corner.
    fn rect(&self, left: f32, top: f32, width: f32, height: f32) -> Rect {
        Rect::from_min_size(self.corner + vec2(left, top) * self.scale, vec2(width, height) * self.scale)
    }

    fn panel(&self, rect: Rect, fill: Color32) {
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
            self.vm.slide_monitor(self.monitor, ((min + (max - min) * f64::from(share)) * steps).round() / steps);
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

    fn list(&mut self, length: usize) -> Vec2 {
        let side = |given: i32, usual: f32| if given > 0 { (given as f32).clamp(60.0, 4096.0) } else { usual };
        let (scale, width, height) = (self.scale, side(self.monitor.width, 100.0), side(self.monitor.height, 200.0));
        let (whole, rows) = (self.rect(0.0, 0.0, width, height), self.rect(0.0, ROW, width, height - 2.0 * ROW));
        self.panel(whole, PANEL);
        for (text, top) in [(self.title.clone(), 0.0), (format!("length {length}"), height - ROW)] {
            let (bar, words) = (
                self.rect(0.0, top, width, ROW),
                ui::one_line(self.ui, &text, ui::bold(11.5 * scale), (width - 8.0) * scale),
            );
            self.panel(bar, Color32::WHITE);
            self.ui.painter().galley(bar.center() - words.size() / 2.0, words, ui::INK);
        }
        let wheel =
            if self.ui.rect_contains_pointer(whole) { self.ui.input(|input| input.smooth_scroll_delta.y) } else { 0.0 };
        let room = rows.height() / scale / ROW;
        let top = self.ui.data_mut(|data| {
            let top: &mut f32 = data.get_temp_mut_or_default(self.id.with("scroll"));
            *top = (*top - wheel / ROW).min(length as f32 - room).max(0.0);
            *top
        });
        let Some(MonitorValue::List(_, items)) =
            self.vm.read_monitor(self.monitor, top as usize..(top + room) as usize + 1)
        else {
            return whole.size();
        };
        let (painter, margin) = (self.ui.painter().with_clip_rect(rows), 12.0 + 7.0 * length.to_string().len() as f32);
        for (index, item) in (top as usize..).zip(items) {
            let cell = self.rect(margin, ROW * (index as f32 - top + 1.0) + 2.0, width - margin - 4.0, ROW - 3.0);
            painter.text(
                cell.left_center() - vec2(4.0 * scale, 0.0),
                Align2::RIGHT_CENTER,
                index + 1,
                ui::bold(11.0 * scale),
                ui::INK,
            );
            painter.rect_filled(cell, 4.0 * scale, self.color);
            let words = ui::one_line(self.ui, &item, ui::regular(12.0 * scale), cell.width() - 8.0 * scale);
            painter.galley(cell.left_center() + vec2(4.0 * scale, -words.size().y / 2.0), words, Color32::WHITE);
        }
        whole.size()
    }
}
