//! Dragging a hitbox on a costume.

use egui::{Color32, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, pos2};
use pounce_blocks::Costume;
use pounce_ui::{self as ui, Icon, Look, Pen, Touch, msg};

use super::paint::{View, WHOLE, frame_of, paint_chequers};
use crate::desk::Desk;

const GREEN: Color32 = ui::rgb(0x12b76a);

#[derive(Default)]
pub struct HitboxEditor {
    pen: Pen,
    /// The costume without its hitbox, and its box.
    showing: Option<(Costume, Rect)>,
    /// Where the drag began, the box then, and which of its left, top, right and bottom sides are held.
    held: Option<(Pos2, Rect, [bool; 4])>,
}

impl HitboxEditor {
    pub fn show(&mut self, ui: &mut Ui, room: Rect, desk: &mut Desk, worn: usize) {
        let (top, surface) = room.split_top_bottom_at_y(room.top() + 44.0);
        let (costume, mut row) = (desk.sprite().costumes[worn].clone(), ui::strip(ui, top, "hitbox", false));
        let remove = row.add_enabled_ui(costume.hitbox.is_some(), |ui| {
            ui::button(ui, Some(Icon::Cross), msg::REMOVE_THE_HITBOX, Look::Outline)
        });
        if remove.inner.clicked() {
            desk.edit_sprite(None, |sprite| sprite.costumes[worn].hitbox = None);
        }
        row.add(
            egui::Label::new(egui::RichText::new(msg::HITBOX_NOTE.text()).size(12.5).color(ui::colors().faint_ink))
                .wrap(),
        );
        let bare = Costume { hitbox: None, ..costume.clone() };
        self.showing.take_if(|(shown, _)| *shown != bare);
        let frame = self.showing.get_or_insert_with(|| (bare, frame_of(&costume).1)).1;
        let transform = View::onto(frame, surface).of_stage(surface);
        let drawn = costume
            .hitbox
            .map(|sides| sides.map(|side| side as f32))
            .map(|[left, bottom, right, top]| Rect::from_two_pos(pos2(left, -top), pos2(right, -bottom)));
        for (touch, pointer) in self.pen.touches(ui, surface) {
            let at = (transform.inverse() * pointer).round();
            if touch == Touch::Down {
                desk.begin_gesture();
                self.held = Some(take_hold(at, drawn, 9.0 / transform.scaling));
            }
            if let Some(rect) = self.dragged_to(at) {
                let sides = [rect.left(), -rect.bottom(), rect.right(), -rect.top()].map(|side| f64::from(side) + 0.0);
                desk.continue_sprite(|sprite| sprite.costumes[worn].hitbox = Some(sides));
            }
        }
        let painter = ui.painter().with_clip_rect(surface);
        paint_chequers(&painter, surface, surface.min, 16.0);
        let picture = ui::picture(ui.ctx(), &costume.asset.bytes, (transform * frame).size(), 100.0);
        painter.image(picture.id(), transform * frame, WHOLE, Color32::WHITE);
        Icon::Target.paint(&painter, Rect::from_center_size(transform * Pos2::ZERO, Vec2::splat(16.0)), ui::LIGHT.ink);
        if let Some(rect) = drawn.map(|drawn| transform * drawn) {
            painter.rect(rect, 0, GREEN.gamma_multiply(0.2), Stroke::new(2.0, GREEN), StrokeKind::Middle);
            for corner in [rect.left_top(), rect.right_top(), rect.left_bottom(), rect.right_bottom()] {
                painter.circle(corner, 5.0, Color32::WHITE, Stroke::new(2.0, GREEN));
            }
        }
    }

    /// `None` until it has a width and a height.
    fn dragged_to(&self, at: Pos2) -> Option<Rect> {
        let (start, rect, is_held) = self.held?;
        let [left, top, right, bottom] = is_held.map(f32::from);
        let moved = Rect::from_two_pos(
            rect.min + (at - start) * Vec2::new(left, top),
            rect.max + (at - start) * Vec2::new(right, bottom),
        );
        moved.is_positive().then_some(moved)
    }
}

/// The sides that are near, or all of them from inside. From outside, a new box begins.
fn take_hold(at: Pos2, drawn: Option<Rect>, reach: f32) -> (Pos2, Rect, [bool; 4]) {
    let Some(rect) = drawn.filter(|rect| rect.expand(reach).contains(at)) else {
        return (at, Rect::from_pos(at), [false, false, true, true]);
    };
    let sides =
        [at.x - rect.left(), at.y - rect.top(), rect.right() - at.x, rect.bottom() - at.y].map(|gap| gap <= reach);
    (at, rect, if sides == [false; 4] { [true; 4] } else { sides })
}
