//! A list on the stage. In the editor its items can be typed in, added and deleted, and it can be resized.

use egui::{Align2, Color32, Rect, Sense, Vec2, vec2};
use pounce_blocks::Monitor;
use pounce_ui::{self as ui, Icon, Message, msg};
use pounce_vm::MonitorValue;

use crate::monitor_view::{MonitorEdit, PANEL, View};

/// In stage pixels.
const ROW: f32 = 22.0;

impl View<'_> {
    pub fn list(&mut self, length: usize, editable: bool, edit: &mut Option<MonitorEdit>) -> Vec2 {
        let side = |given: i32, usual: f32| if given > 0 { (given as f32).clamp(70.0, 4096.0) } else { usual };
        let (scale, width, height) = (self.scale, side(self.monitor.width, 100.0), side(self.monitor.height, 200.0));
        let (whole, rows) = (self.rect(0.0, 0.0, width, height), self.rect(0.0, ROW, width, height - 2.0 * ROW));
        self.panel(whole, PANEL);
        for (text, top) in [(self.title.clone(), 0.0), (msg::list_length(length), height - ROW)] {
            let (bar, words) = (
                self.rect(0.0, top, width, ROW),
                ui::one_line(self.ui, &text, ui::bold(11.0 * scale), (width - 8.0) * scale),
            );
            self.panel(bar, Color32::WHITE);
            self.ui.painter().galley(bar.center() - words.size() / 2.0, words, ui::LIGHT.ink);
        }
        if length == 0 {
            self.ui.painter().text(
                rows.center(),
                Align2::CENTER_CENTER,
                msg::EMPTY_LIST.text(),
                ui::regular(12.0 * scale),
                ui::LIGHT.faint_ink,
            );
        }
        let (mut top, mut typing): (f32, Option<usize>) =
            self.ui.data(|data| data.get_temp(self.id)).unwrap_or_default();
        if self.ui.rect_contains_pointer(whole) {
            top -= self.ui.input(|input| input.smooth_scroll_delta.y) / ROW;
        }
        let room = height / ROW - 2.0;
        top = top.min(length as f32 - room).max(0.0);
        self.items(rows, length, top, editable.then_some(&mut typing), edit);
        if editable
            && self
                .corner_button(self.rect(2.0, height - ROW + 4.0, 14.0, 14.0), Icon::Plus, msg::ADD_AN_ITEM)
                .clicked()
        {
            self.vm.set_monitored_item(self.monitor, length, Some(""));
            *edit = Some(MonitorEdit::Items);
            top = length as f32;
            typing = Some(length);
        }
        let handle = editable.then(|| {
            self.corner_button(self.rect(width - 16.0, height - ROW + 4.0, 14.0, 14.0), Icon::Expand, msg::RESIZE)
        });
        if let Some(handle) = handle
            && handle.dragged()
            && let Some(pointer) = handle.interact_pointer_pos()
        {
            let size = ((pointer - self.corner) / scale + Vec2::splat(8.0)).max(Vec2::splat(70.0));
            *edit = Some(MonitorEdit::Form {
                monitor: Monitor { width: size.x as i32, height: size.y as i32, ..self.monitor.clone() },
                continues: !handle.drag_started(),
            });
        }
        self.ui.data_mut(|data| data.insert_temp(self.id, (top, typing)));
        whole.size()
    }

    fn corner_button(&self, rect: Rect, icon: Icon, name: Message) -> egui::Response {
        let name = &name.text();
        icon.paint(self.ui.painter(), rect, ui::LIGHT.faint_ink);
        let response =
            self.ui.interact(rect.expand(3.0), self.id.with(name), Sense::click_and_drag() - Sense::FOCUSABLE);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, name));
        response.on_hover_text(name)
    }

    /// `top` is the first row in view, and `typing` the one being typed in, where that is allowed.
    fn items(
        &mut self,
        rows: Rect,
        length: usize,
        top: f32,
        mut typing: Option<&mut Option<usize>>,
        edit: &mut Option<MonitorEdit>,
    ) {
        let (scale, width) = (self.scale, rows.width() / self.scale);
        let Some(MonitorValue::List(_, items)) =
            self.vm.read_monitor(self.monitor, top as usize..(top + rows.height() / scale / ROW) as usize + 1)
        else {
            return;
        };
        let (painter, margin) = (self.ui.painter().with_clip_rect(rows), 12.0 + 7.0 * length.to_string().len() as f32);
        for (index, item) in (top as usize..).zip(items) {
            let cell = self.rect(margin, ROW * (index as f32 - top + 1.0) + 2.0, width - margin - 4.0, ROW - 3.0);
            painter.text(
                cell.left_center() - vec2(4.0 * scale, 0.0),
                Align2::RIGHT_CENTER,
                index + 1,
                ui::bold(11.0 * scale),
                ui::LIGHT.ink,
            );
            painter.rect_filled(cell, 4.0 * scale, self.color);
            if let Some(typing) = typing.as_deref_mut() {
                if *typing == Some(index) {
                    *typing = self.type_in(cell, index, item, edit).then_some(index);
                    continue;
                } else if self.ui.interact(cell.intersect(rows), self.id.with(index), Sense::CLICK).clicked() {
                    *typing = Some(index);
                }
            }
            let words = ui::one_line(self.ui, &ui::own(&item), ui::regular(12.0 * scale), cell.width() - 8.0 * scale);
            painter.galley(cell.left_center() + vec2(4.0 * scale, -words.size().y / 2.0), words, Color32::WHITE);
        }
    }

    /// Returns whether the typing goes on.
    fn type_in(&mut self, cell: Rect, index: usize, mut item: String, edit: &mut Option<MonitorEdit>) -> bool {
        let (id, (text_room, cross)) =
            (self.id.with(("typing", index)), cell.split_left_right_at_x(cell.right() - cell.height()));
        self.ui.painter().rect_filled(text_room.shrink(1.5), 3, Color32::WHITE);
        if self.corner_button(cross.shrink(3.0), Icon::Cross, msg::DELETE_THIS_ITEM).clicked() {
            self.vm.set_monitored_item(self.monitor, index, None);
            *edit = Some(MonitorEdit::Items);
            return false;
        }
        let pressed_elsewhere =
            self.ui.input(|input| input.pointer.any_pressed()) && !self.ui.rect_contains_pointer(cell);
        if !self.ui.memory(|memory| memory.has_focus(id)) {
            ui::select_all(self.ui.ctx(), id, &item);
        }
        self.ui.visuals_mut().override_text_color = Some(ui::LIGHT.ink);
        if ui::bare_text_box(
            self.ui,
            text_room.shrink2(vec2(4.0, 0.0)),
            id,
            &mut item,
            ui::regular(12.0 * self.scale),
            egui::Align2::LEFT_CENTER,
        )
        .changed()
        {
            self.vm.set_monitored_item(self.monitor, index, Some(&item));
            *edit = Some(MonitorEdit::Items);
        }
        !pressed_elsewhere
            && !self.ui.input(|input| input.key_pressed(egui::Key::Enter) || input.key_pressed(egui::Key::Escape))
    }
}
