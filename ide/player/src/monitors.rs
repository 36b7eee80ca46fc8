//! Monitors, drawn over the stage.

use egui::{Rect, Sense, Ui, Vec2, vec2};
use pounce_blocks::{Monitor, MonitorMode, Op, Part};
use pounce_ui::{self as ui, msg};
use pounce_vm::{MonitorValue, Vm};

use crate::monitor_view::{MonitorEdit, View};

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

pub(crate) fn show(ui: &mut Ui, stage: Rect, vm: &mut Vm, editable: bool) -> Option<MonitorEdit> {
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
    if let Some(pointer) = response.interact_pointer_pos()
        && response.dragged_by(egui::PointerButton::Primary)
    {
        if response.drag_started() {
            let press = response.ctx.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            response.ctx.data_mut(|data| data.insert_temp(response.id.with("grip"), press - response.rect.min));
        }
        let grip: Vec2 = response.ctx.data(|data| data.get_temp(response.id.with("grip"))).unwrap_or_default();
        let corner = (pointer - grip - stage.min).min(stage.size() - response.rect.size()).max(Vec2::ZERO) / scale;
        changed.x = corner.x.round() as i32;
        changed.y = corner.y.round() as i32;
    }
    egui::Popup::context_menu(response)
        .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
        .width(190.0)
        .show(|ui| {
            ui.set_width(190.0);
            let forms = [
                (MonitorMode::Normal, msg::NORMAL, op != Op::List),
                (MonitorMode::Large, msg::LARGE, op != Op::List),
                (MonitorMode::Slider, msg::SLIDER, op == Op::Variable),
            ];
            for (mode, name, _) in forms.into_iter().filter(|form| form.2) {
                if ui::row(ui, None, name, monitor.mode == mode).clicked() {
                    changed.mode = mode;
                }
            }
            if monitor.mode == MonitorMode::Slider {
                ui.horizontal(|ui| {
                    changed.min = ui::number_field(ui, msg::LABEL_FROM, monitor.min, 46.0).unwrap_or(monitor.min);
                    changed.max = ui::number_field(ui, msg::LABEL_TO, monitor.max, 46.0).unwrap_or(monitor.max);
                });
                ui.checkbox(&mut changed.whole, msg::WHOLE_NUMBERS.text());
            }
            changed.visible = !ui::row(ui, None, msg::HIDE, false).clicked();
        });
    (changed != monitor)
        .then(|| MonitorEdit::Form { monitor: changed, continues: response.dragged() && !response.drag_started() })
}
