//! Buttons on a touch screen. Each finger presses the buttons that it is on, and can slide to others.

use egui::{Align2, Color32, Event, Pos2, Sense, Stroke, StrokeKind, TouchId, TouchPhase, Ui};
use pounce_ui::{self as ui, Icon};
use pounce_vm::InputEvent;

use super::held::HeldKeys;
use super::map::key_label;
use super::touch_layout::TouchButton;

const ARROW_ICONS: [Icon; 4] = [Icon::Above, Icon::Below, Icon::Back, Icon::Next];

#[derive(Default)]
pub struct TouchPad {
    /// Whether the screen was touched since a key was last pressed. `None` before either.
    is_touched: Option<bool>,
    /// Those that came down on a button.
    fingers: Vec<(TouchId, Pos2)>,
    held: HeldKeys,
}

impl TouchPad {
    /// The buttons come with a touch, and go when a real key is pressed.
    pub fn is_wanted(&mut self, ui: &Ui, has_touch_screen: bool) -> bool {
        let is_typing = ui.ctx().text_edit_focused();
        ui.input(|input| {
            for event in &input.events {
                match event {
                    Event::Touch { .. } => self.is_touched = Some(true),
                    Event::Key { pressed: true, .. } if !is_typing => self.is_touched = Some(false),
                    _ => {}
                }
            }
        });
        self.is_touched.unwrap_or(has_touch_screen)
    }

    fn press(&mut self, buttons: &[TouchButton], now: f64, events: &mut Vec<InputEvent>) {
        let is_pressed = |button: &&TouchButton| self.fingers.iter().any(|(_, at)| button.reach.contains(*at));
        let keys: Vec<_> = buttons.iter().filter(is_pressed).map(|button| button.key).collect();
        self.held.hold(&keys, now, events);
    }

    pub fn show(&mut self, ui: &mut Ui, buttons: &[TouchButton]) -> Vec<InputEvent> {
        let (events, now) = ui.input(|input| (input.events.clone(), input.time));
        let mut input = Vec::new();
        for event in events {
            match event {
                Event::Touch { id, phase, pos, .. } => {
                    let was_down = self.fingers.extract_if(.., |(finger, _)| *finger == id).count() > 0;
                    let is_down = match phase {
                        TouchPhase::Start => buttons.iter().any(|button| button.reach.contains(pos)),
                        TouchPhase::Move => was_down,
                        TouchPhase::End | TouchPhase::Cancel => false,
                    };
                    if is_down {
                        self.fingers.push((id, pos));
                    }
                    // A tap may begin and end within one frame.
                    self.press(buttons, now, &mut input);
                }
                Event::WindowFocused(false) => self.fingers.clear(),
                _ => {}
            }
        }
        self.press(buttons, now, &mut input);
        if !self.held.is_empty() {
            ui.ctx().request_repaint();
        }
        buttons.iter().for_each(|button| self.paint(ui, button));
        input
    }

    fn paint(&self, ui: &mut Ui, TouchButton { key, rect, reach, direction }: &TouchButton) {
        // This keeps a press from reaching the stage as a click.
        let response = ui.interact(*reach, ui.scope_id().with(key), Sense::click_and_drag() - Sense::FOCUSABLE);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, key.to_string()));
        let fill =
            if self.held.contains(*key) { ui::ACCENT } else { Color32::from_rgba_unmultiplied(66, 56, 128, 140) };
        let radius = rect.width() * if direction.is_some() { 0.25 } else { 0.5 };
        ui.painter().rect(*rect, radius, fill, Stroke::new(2.0, Color32::from_white_alpha(170)), StrokeKind::Inside);
        if let Some(direction) = direction {
            return ARROW_ICONS[*direction].paint(ui.painter(), rect.shrink(rect.width() * 0.24), Color32::WHITE);
        }
        let label = ui::capitalised(&key_label(*key));
        let width_at_ten = ui.painter().layout_no_wrap(label.clone(), ui::bold(10.0), Color32::WHITE).size().x;
        let size = (rect.width() * 0.7 * 10.0 / width_at_ten).min(rect.width() * 0.42).floor();
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, ui::bold(size.max(6.0)), Color32::WHITE);
    }
}
