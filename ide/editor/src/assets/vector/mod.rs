//! The vector editor. Each finished change becomes the costume, so it shares the project's undo.

mod canvas;
mod commands;
mod drawing;
mod erase;
mod leaves;
mod paint;
mod reshape;
mod work;
mod xml;

use egui::{Key, Modifiers, Rect, TextureHandle, Ui, vec2};
use pounce_blocks::Costume;
use pounce_engine::FACES;
use pounce_ui::{self as ui, Icon, Look, Message, Pen, Touch, msg};

use self::drawing::Drawing;
use self::paint::{Paint, Pattern};
use self::work::{Press, Style, Tool, Work};
use super::clipboard::Clipboard;
use super::paint::{Onion, View, hitbox_after_recentring};
use crate::desk::Desk;

const TOOLS: [(Tool, Icon, Message); 10] = [
    (Tool::Select, Icon::Arrow, msg::SELECT_AND_MOVE),
    (Tool::Reshape, Icon::Reshape, msg::RESHAPE),
    (Tool::Brush, Icon::Brush, msg::BRUSH),
    (Tool::Eraser, Icon::Eraser, msg::ERASER),
    (Tool::Fill, Icon::Bucket, msg::FILL),
    (Tool::Text, Icon::Text, msg::TEXT),
    (Tool::Line, Icon::Line, msg::LINE),
    (Tool::Ellipse, Icon::Circle, msg::ELLIPSE),
    (Tool::Rectangle, Icon::Square, msg::RECTANGLE),
    (Tool::Center, Icon::Target, msg::SET_THE_ROTATION_CENTRE),
];

const FACE_LABELS: [Message; 6] =
    [msg::FACE_SANS_SERIF, msg::FACE_SERIF, msg::FACE_HANDWRITING, msg::FACE_MARKER, msg::FACE_CURLY, msg::FACE_PIXEL];

/// Each typeface's name in an SVG, and on the screen.
fn faces() -> impl Iterator<Item = (&'static str, Message)> {
    FACES.iter().map(|(name, _)| *name).zip(FACE_LABELS)
}

/// What a blank costume is given room for, in stage pixels.
const USUAL_SPRITE: egui::Vec2 = vec2(150.0, 150.0);
/// In points.
const REACH: f32 = 7.0;

pub struct Board {
    tool: Tool,
    style: Style,
    /// The sprite and the index of the costume, and the costume that the work agrees with.
    showing: Option<([usize; 2], Costume)>,
    work: Option<Work>,
    /// The part of the drawing that is in view, and its picture.
    picture: Option<(kurbo::Rect, TextureHandle)>,
    onion: Onion,
    view: View,
    pen: Pen,
}

impl Default for Board {
    fn default() -> Self {
        let (fill, outline) = (Paint::solid([0xff, 0x8c, 0x1a, 255]), Paint::solid([0x2b, 0x23, 0x50, 255]));
        let (showing, work, picture, onion, view, pen) = Default::default();
        let style = Style { fill, outline, outline_width: 2.0, brush_width: 4.0, face: FACES[0].0 };
        Self { tool: Tool::Select, style, showing, work, picture, onion, view, pen }
    }
}

impl Board {
    /// Takes up a costume, unless it has it already. Returns whether it is one that it can edit.
    pub fn follow(&mut self, desk: &Desk, worn: usize, room: Rect) -> bool {
        let (place, costume) = ([desk.selection.target, worn], &desk.sprite().costumes[worn]);
        let was = self.showing.replace((place, costume.clone()));
        if was.as_ref().is_none_or(|was| was.0 != place || was.1 != *costume) {
            self.work = Drawing::open(costume).map(Work::new);
            self.picture = None;
        }
        if was.is_none_or(|was| was.0 != place || was.1.name != costume.name) {
            let (surface, is_blank) =
                (room.shrink2(vec2(20.0, 38.0)), self.work.as_ref().is_some_and(|work| work.drawing.items.is_empty()));
            self.view = if is_blank && desk.selection.target > 0 {
                View::onto(Rect::from_center_size(egui::Pos2::ZERO, USUAL_SPRITE), surface)
            } else {
                View::of_costume(desk, costume, surface)
            };
            if is_blank && self.tool == Tool::Select {
                self.tool = Tool::Brush;
            }
        }
        self.work.is_some()
    }

    pub fn show(&mut self, ui: &mut Ui, room: Rect, desk: &mut Desk, clipboard: &mut Clipboard) {
        let Some(mut work) = self.work.take() else { return };
        let (options, rest) = room.split_top_bottom_at_y(room.top() + 76.0);
        let (tools, surface) = rest.split_left_right_at_x(rest.left() + 40.0);
        let is_key = |event: &egui::Event| {
            matches!(event, egui::Event::Key { pressed: true, .. } | egui::Event::Paste(_) | egui::Event::Cut)
        };
        if ui.input(|input| input.pointer.any_pressed() || (work.typing.is_none() && input.events.iter().any(is_key))) {
            desk.begin_gesture();
        }
        let mut has_changed = self.choose_tool(&mut ui::column(ui, tools, "tools"), &mut work);
        let rows =
            [0.0, 36.0].map(|top| Rect::from_min_size(options.min + vec2(0.0, top), vec2(options.width(), 32.0)));
        has_changed |= self.options(&mut ui::strip(ui, rows[0], "options", false), &mut work);
        let mut row = ui::strip(ui, rows[1], "commands", false);
        row.spacing_mut().item_spacing.x = 4.0;
        has_changed |= work.commands(&mut row, clipboard);
        self.onion.button(&mut row);
        if !work.chosen.is_empty() && work.typing.is_none() {
            self.tool = Tool::Select;
        }
        self.view.steer(ui, surface);
        has_changed |= self.follow_pen(ui, surface, &mut work);
        has_changed |= self.type_text(ui, surface, &mut work);
        if has_changed {
            self.commit(desk, &mut work);
        }
        self.paint(ui, surface, desk, &mut work);
        self.work = Some(work);
    }

    fn commit(&mut self, desk: &mut Desk, work: &mut Work) {
        let Some(([_, worn], shown)) = &mut self.showing else { return };
        let mut costume = work.drawing.costume(shown);
        let ([old_x, old_y], center) = (Drawing::center_of(shown), work.drawing.center);
        let by = vec2((center.x - old_x) as f32, (center.y - old_y) as f32);
        costume.hitbox = hitbox_after_recentring(shown, by);
        self.view.middle -= by;
        *shown = costume;
        desk.continue_sprite(|sprite| sprite.costumes[*worn] = shown.clone());
        work.measure();
        self.picture = None;
    }

    fn choose_tool(&mut self, ui: &mut Ui, work: &mut Work) -> bool {
        let was = self.tool;
        ui.spacing_mut().item_spacing.y = ((ui.available_height() - 400.0) / 10.0).clamp(-4.0, 4.0);
        TOOLS.into_iter().for_each(|(tool, icon, name)| ui::tool(ui, icon, name, &mut self.tool, tool));
        if self.tool == was {
            return false;
        }
        work.reshaping = None;
        work.end_text()
    }

    /// A change of style reaches what is chosen.
    fn options(&mut self, ui: &mut Ui, work: &mut Work) -> bool {
        let (style, mut has_changed) = (&mut self.style, false);
        ui.spacing_mut().item_spacing.x = 5.0;
        ui.spacing_mut().slider_width = (ui.available_width() - 440.0).clamp(40.0, 110.0);
        if style.fill.button(ui, msg::INSIDE_COLOR) {
            // A brush's line is all outline, but its colour is the one that the brush had.
            let is_line = |leaf: &leaves::Leaf| {
                !leaf.is_filled()
                    && leaf.path.as_ref().is_some_and(|path| path.iter().all(|step| step != kurbo::PathEl::ClosePath))
            };
            has_changed |= work.restyle(|element, leaf| {
                style.fill.write(
                    element,
                    if is_line(leaf) && style.fill.pattern != Pattern::None { "stroke" } else { "fill" },
                )
            });
        }
        if matches!(self.tool, Tool::Brush | Tool::Eraser) {
            ui::caption(ui, msg::SIZE);
            ui.add(egui::Slider::new(&mut style.brush_width, 1.0..=60.0).integer());
            return has_changed;
        }
        let is_repainted = style.outline.button(ui, msg::OUTLINE_COLOR);
        if ui
            .add(
                egui::Slider::new(&mut style.outline_width, 0.0..=30.0)
                    .step_by(0.5)
                    .clamping(egui::SliderClamping::Edits),
            )
            .changed()
            || is_repainted
        {
            has_changed |= work.restyle(|element, leaf| {
                element.set_property("stroke-width", &xml::rounded(style.outline_width / leaf.scale()).to_string());
                if is_repainted {
                    style.outline.write(element, "stroke");
                }
            });
        }
        let name = faces().find(|(face, _)| *face == style.face).map_or(FACE_LABELS[0], |(_, name)| name);
        ui::menu(&ui::button(ui, Some(Icon::Text), name, Look::Outline), 180.0, |ui| {
            for (face, name) in faces() {
                if ui::row(ui, None, name, face == style.face).clicked() {
                    style.face = face;
                    has_changed |= work.restyle(|element, leaf| {
                        if leaf.style.name == "text" {
                            element.set_property("font-family", face);
                        }
                    });
                }
            }
        });
        has_changed
    }

    fn follow_pen(&mut self, ui: &Ui, surface: Rect, work: &mut Work) -> bool {
        let mut has_changed = false;
        for (touch, pointer) in self.pen.touches(ui, surface) {
            let transform = self.to_screen(surface, work);
            let (at, was_chosen) = (transform.inverse() * pointer, work.chosen.clone());
            let press = Press {
                touch,
                at: kurbo::Point::new(at.x.into(), at.y.into()),
                reach: (REACH / transform.scaling).into(),
                modifiers: ui.input(|input| input.modifiers),
            };
            if work.press(self.tool, &self.style, &press) {
                has_changed = true;
                work.measure();
            }
            if touch != Touch::Down || self.tool == Tool::Brush {
                self.picture = None;
            }
            if let [item] = work.chosen[..]
                && work.chosen != was_chosen
                && let Some(leaf) = work.drawing.leaves(item).first()
            {
                self.style.fill.read(&leaf.style, "fill");
                self.style.face = faces()
                    .find(|(face, _)| leaf.style.get("font-family") == Some(face))
                    .map_or(self.style.face, |(face, _)| face);
                if leaf.path.is_some() {
                    self.style.outline.read(&leaf.style, "stroke");
                }
                if leaf.stroke_width() > 0.0 {
                    self.style.outline_width = (leaf.stroke_width() * leaf.scale() * 2.0).round() / 2.0;
                }
            }
        }
        has_changed
    }

    /// The words are typed in a box at the foot, and shown in their place as they come.
    fn type_text(&mut self, ui: &mut Ui, surface: Rect, work: &mut Work) -> bool {
        let Some((item, address, words)) = &mut work.typing else { return false };
        let is_entered = ui.input_mut(|input| !input.modifiers.shift && input.consume_key(Modifiers::NONE, Key::Enter));
        let area = egui::Area::new(egui::Id::unique("painted text"))
            .pivot(egui::Align2::CENTER_BOTTOM)
            .fixed_pos(surface.center_bottom() - vec2(0.0, 12.0));
        let text_box = egui::TextEdit::multiline(words).desired_rows(1).margin(8).hint_text(msg::TYPE_THE_TEXT.text());
        let response = area
            .show(ui.ctx(), |ui| ui.add(text_box.return_key(egui::KeyboardShortcut::new(Modifiers::SHIFT, Key::Enter))))
            .inner;
        if !egui::Popup::is_any_open(ui.ctx()) {
            ui::keep_focus(ui.ctx(), response.id);
        }
        if response.changed() {
            work.drawing.items[*item].edit().at(address).into_iter().for_each(|text| text.set_text(words));
        }
        let is_over = is_entered || ui.input(|input| input.key_pressed(Key::Escape));
        (is_over && work.end_text()) || response.changed()
    }
}
