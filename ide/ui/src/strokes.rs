//! Strokes on a surface that is painted on. Every point counts, however few frames there were to see them.

use egui::{Event, PointerButton, Pos2, Rect, Ui};

#[derive(Clone, Copy, PartialEq)]
pub enum Touch {
    Down,
    Move,
    Up,
}

#[derive(Default)]
pub struct Pen {
    /// The button that began the stroke under way, or the last one.
    button: Option<PointerButton>,
    is_down: bool,
    /// Whether a menu was open in the last frame. The press that closes one paints nothing.
    was_covered: bool,
}

impl Pen {
    pub fn is_secondary(&self) -> bool {
        self.button == Some(PointerButton::Secondary)
    }

    pub fn touches(&mut self, ui: &Ui, surface: Rect) -> Vec<(Touch, Pos2)> {
        let is_covered = egui::Popup::is_any_open(ui.ctx()) || ui.memory(|memory| memory.top_modal_layer().is_some());
        let is_free = !(std::mem::replace(&mut self.was_covered, is_covered) || is_covered);
        let is_bare = |at: Pos2| {
            surface.contains(at) && ui.ctx().layer_id_at(at).is_none_or(|layer| layer.order == egui::Order::Background)
        };
        let touch = |event: Event| match event {
            Event::PointerButton {
                pos,
                button: button @ (PointerButton::Primary | PointerButton::Secondary),
                pressed: true,
                ..
            } if !self.is_down && is_free && is_bare(pos) => {
                self.button = Some(button);
                self.is_down = true;
                Some((Touch::Down, pos))
            }
            Event::PointerButton { pos, button, pressed: false, .. } if self.is_down && self.button == Some(button) => {
                self.is_down = false;
                Some((Touch::Up, pos))
            }
            Event::PointerMoved(to) if self.is_down => Some((Touch::Move, to)),
            _ => None,
        };
        ui.input(|input| input.events.clone()).into_iter().filter_map(touch).collect()
    }
}

/// How far the wheel and the middle button have moved a view in this frame, and zoomed it.
pub fn pan_and_zoom(ui: &Ui) -> (egui::Vec2, f32) {
    ui.input(|input| {
        (input.smooth_scroll_delta + input.pointer.delta() * f32::from(input.pointer.middle_down()), input.zoom_delta())
    })
}
