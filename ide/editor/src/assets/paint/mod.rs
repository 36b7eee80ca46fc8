//! The bitmap editor. Each finished stroke becomes the costume, so it shares the project's undo.

mod canvas;
mod marks;
mod onion;
mod sheet;
mod tools;
mod view;

pub use canvas::{WHOLE, paint_chequers};
use egui::{Key, Pos2, Rect, TextureHandle, Ui, Vec2, vec2};
pub use onion::Onion;
use pounce_blocks::{Costume, parse_color};
use pounce_ui::{self as ui, Icon, Look, Message, Pen, Touch, msg};
pub use sheet::{blank_costume, frame_of, hitbox_after_recentring, slices, to_bitmap, to_vector};

use self::marks::Ink;
use self::sheet::Sheet;
use self::tools::{Stroke, Tool, Work};
pub use self::view::View;
use super::clipboard::{self, Clip, Clipboard};
use crate::desk::Desk;
use crate::pickers;

const TOOLS: [(Tool, Icon, Message); 10] = [
    (Tool::Select, Icon::Pointer, msg::SELECT_AND_MOVE),
    (Tool::Brush, Icon::Brush, msg::BRUSH),
    (Tool::Eraser, Icon::Eraser, msg::ERASER),
    (Tool::Fill, Icon::Bucket, msg::FILL),
    (Tool::Line, Icon::Line, msg::LINE),
    (Tool::Rectangle, Icon::Square, msg::RECTANGLE),
    (Tool::Ellipse, Icon::Circle, msg::ELLIPSE),
    (Tool::Text, Icon::Text, msg::TEXT),
    (Tool::Dropper, Icon::Dropper, msg::PICK_A_COLOR),
    (Tool::Center, Icon::Target, msg::SET_THE_ROTATION_CENTRE),
];

pub struct Easel {
    tool: Tool,
    color: String,
    /// In stage pixels for smooth painting, and in whole pixels for pixel art.
    widths: [f32; 2],
    is_filled: bool,
    is_pixel_art: bool,
    /// The sprite and the index of the costume, and the costume that the sheet agrees with.
    showing: Option<([usize; 2], Costume)>,
    work: Option<Work>,
    texture: Option<TextureHandle>,
    onion: Onion,
    view: View,
    pen: Pen,
    /// Where text is being typed, and what.
    typing: Option<(Pos2, String)>,
}

impl Default for Easel {
    fn default() -> Self {
        let (showing, work, texture, onion, view, pen, typing) = Default::default();
        Self {
            tool: Tool::Brush,
            color: "#ff8c1a".into(),
            widths: [4.0, 1.0],
            is_filled: true,
            is_pixel_art: false,

            showing,
            work,
            texture,
            onion,
            view,
            pen,
            typing,
        }
    }
}

impl Easel {
    pub fn show(&mut self, ui: &mut Ui, room: Rect, desk: &mut Desk, worn: usize, clipboard: &mut Clipboard) {
        let (options, rest) = room.split_top_bottom_at_y(room.top() + 76.0);
        let (tools, surface) = rest.split_left_right_at_x(rest.left() + 40.0);
        let mut work = self.work_on(desk, worn, surface);
        let mut column = ui::column(ui, tools, "tools");
        column.spacing_mut().item_spacing.y = ((tools.height() - 400.0) / 10.0).clamp(-4.0, 4.0);
        TOOLS.into_iter().for_each(|(tool, icon, name)| ui::tool(&mut column, icon, name, &mut self.tool, tool));
        work.selection.take_if(|_| self.tool != Tool::Select);
        let was_pixel_art = self.is_pixel_art;
        self.options(&mut ui::strip(ui, options.with_max_y(options.top() + 32.0), "options", false));
        let row = Rect::from_min_size(options.min + vec2(0.0, 36.0), vec2(options.width(), 32.0));
        self.commands(&mut ui::strip(ui, row, "commands", false), desk, &mut work, clipboard);
        self.view.steer(ui, surface);
        self.follow_pen(ui, surface, desk, &mut work);
        self.follow_keys(ui, desk, &mut work);
        self.paint(ui, surface, desk, &work);
        self.type_text(ui, surface, desk, &mut work);
        self.work = (was_pixel_art == self.is_pixel_art).then_some(work);
        if self.texture.is_none() || self.work.is_none() {
            ui.ctx().request_repaint();
        }
    }

    /// The work in hand, or a new sheet if the costume has been changed by anything else.
    fn work_on(&mut self, desk: &Desk, worn: usize, surface: Rect) -> Work {
        let (place, costume, settings) =
            ([desk.selection.target, worn], &desk.sprite().costumes[worn], desk.project().settings);
        let was = self.showing.replace((place, costume.clone()));
        let is_same = was.as_ref().is_some_and(|was| was.0 == place && was.1 == *costume);
        if !is_same {
            self.work = None;
        }
        self.work.take().unwrap_or_else(|| {
            let (stage, is_other) = (
                vec2(settings.width as f32, settings.height as f32),
                was.is_none_or(|was| was.0 != place || was.1.name != costume.name),
            );
            if is_other {
                self.is_pixel_art =
                    costume.resolution < 1.0 || (self.is_pixel_art && frame_of(costume).1.size().max_elem() <= 2.0);
                self.view = View::of_costume(desk, costume, surface);
            }
            self.texture = None;
            self.typing = None;
            Work::new(Sheet::of(costume, stage, self.is_pixel_art))
        })
    }

    fn ink(&self, sheet: &Sheet, erases: bool) -> Ink {
        let width =
            self.widths[usize::from(self.is_pixel_art)] * if self.is_pixel_art { 1.0 } else { sheet.resolution };
        let color = if erases { None } else { parse_color(&self.color) };
        Ink { color, width: width.max(1.0), is_hard: self.is_pixel_art }
    }

    /// Puts a costume in the project. `is_sheet` says that the sheet already shows it.
    fn commit(&mut self, desk: &mut Desk, is_sheet: bool, make: impl FnOnce(&Costume) -> Costume) {
        let Some(([target, worn], shown)) = &mut self.showing else { return };
        let costume = make(shown);
        desk.edit_pose(*target, |sprite| (sprite.costumes[*worn], sprite.costume) = (costume.clone(), *worn));
        if is_sheet {
            *shown = costume;
        }
        self.texture = None;
    }

    fn commit_sheet(&mut self, desk: &mut Desk, work: &mut Work) {
        self.commit(desk, true, |old| work.sheet.costume(old));
    }

    fn options(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.x = 4.0;
        pickers::color_button(ui, &mut self.color);
        ui::caption(ui, msg::SIZE);
        ui.add(
            egui::Slider::new(
                &mut self.widths[usize::from(self.is_pixel_art)],
                1.0..=if self.is_pixel_art { 8.0 } else { 60.0 },
            )
            .integer(),
        );
        ui.add_enabled(
            matches!(self.tool, Tool::Rectangle | Tool::Ellipse),
            egui::Checkbox::new(&mut self.is_filled, msg::FILLED.text()),
        );
        self.is_pixel_art ^= ui::button(
            ui,
            Some(Icon::Grid),
            msg::PIXEL_ART,
            if self.is_pixel_art { Look::PRIMARY } else { Look::Outline },
        )
        .clicked();
    }

    fn commands(&mut self, ui: &mut Ui, desk: &mut Desk, work: &mut Work, clipboard: &mut Clipboard) {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (axis, icon, name) in
            [(0, Icon::FlipAcross, msg::FLIP_LEFT_TO_RIGHT), (1, Icon::FlipDown, msg::FLIP_TOP_TO_BOTTOM)]
        {
            if ui::action(ui, icon, name, true) {
                work.flip(axis);
                self.commit_sheet(desk, work);
            }
        }
        match clipboard::buttons(ui, clipboard, work.selection.is_some()) {
            Some(Clip::Copy { cuts }) => {
                work.copy().into_iter().for_each(|svg| clipboard.copy(ui, svg));
                if cuts {
                    work.delete_selection();
                    self.commit_sheet(desk, work);
                }
            }
            Some(Clip::Paste(svg)) if work.paste(&svg) => {
                self.tool = Tool::Select;
                self.commit_sheet(desk, work);
            }
            Some(Clip::Paste(_)) | None => {}
        }
        self.onion.button(ui);
    }

    fn follow_pen(&mut self, ui: &Ui, surface: Rect, desk: &mut Desk, work: &mut Work) {
        for (touch, pointer) in self.pen.touches(ui, surface) {
            let (transform, modifiers) = (self.view.of_sheet(surface, &work.sheet), ui.input(|input| input.modifiers));
            let (at, erases) = (
                transform.inverse() * pointer,
                self.tool == Tool::Eraser || (self.pen.is_secondary() && self.tool != Tool::Fill),
            );
            match (self.tool, touch) {
                (Tool::Dropper, _) => {
                    let pixel = work
                        .sheet
                        .pixels
                        .pixel(at.x as u32, at.y as u32)
                        .filter(|pixel| pixel.alpha() > 0)
                        .map(|pixel| pixel.demultiply());
                    self.color = pixel.map_or(self.color.clone(), |pixel| {
                        pickers::hex(egui::Color32::from_rgb(pixel.red(), pixel.green(), pixel.blue()))
                    });
                    self.tool = if touch == Touch::Up { Tool::Brush } else { Tool::Dropper };
                }
                (Tool::Center, Touch::Up) => {
                    let by = ((at - work.sheet.center) / work.sheet.resolution).round();
                    self.view.middle -= by;
                    self.commit(desk, false, |old| sheet::recentred(old, by));
                }
                (Tool::Text, Touch::Up) if self.typing.is_some() => self.write(desk, work),
                (Tool::Text, Touch::Up) => self.typing = Some((at, String::new())),
                (tool, _) => {
                    let stroke = Stroke {
                        tool,
                        ink: self.ink(&work.sheet, erases),
                        is_filled: self.is_filled,
                        modifiers,
                        grip: 8.0 / transform.scaling,
                    };
                    self.texture = None;
                    if work.touch(touch, at, &stroke) {
                        self.commit_sheet(desk, work);
                    }
                }
            }
        }
    }

    fn follow_keys(&mut self, ui: &Ui, desk: &mut Desk, work: &mut Work) {
        if ui.ctx().text_edit_focused() {
            return;
        }
        let Some(place) = work.selection.as_ref().map(|selection| selection.place) else { return };
        let pressed = |key: Key| ui.input(|input| input.key_pressed(key));
        let arrows = [
            (Key::ArrowLeft, Vec2::LEFT),
            (Key::ArrowRight, Vec2::RIGHT),
            (Key::ArrowUp, Vec2::UP),
            (Key::ArrowDown, Vec2::DOWN),
        ];
        match arrows.into_iter().find(|(key, _)| pressed(*key)) {
            Some((_, step)) => work.put_selection(place.translate(step)),
            None if pressed(Key::Delete) || pressed(Key::Backspace) => work.delete_selection(),
            None => return,
        }
        self.commit_sheet(desk, work);
    }

    /// In the sheet's pixels.
    fn text_size(&self, sheet: &Sheet) -> f32 {
        if self.is_pixel_art { 6.0 + 3.0 * self.widths[1] } else { (12.0 + 2.0 * self.widths[0]) * sheet.resolution }
    }

    fn write(&mut self, desk: &mut Desk, work: &mut Work) {
        if let Some((at, text)) = self.typing.take().filter(|(_, text)| !text.trim().is_empty()) {
            let size = self.text_size(&work.sheet);
            self.ink(&work.sheet, false).write(&mut work.sheet.pixels, at, &text, size);
            self.commit_sheet(desk, work);
        }
    }

    fn type_text(&mut self, ui: &mut Ui, surface: Rect, desk: &mut Desk, work: &mut Work) {
        let (transform, [r, g, b]) =
            (self.view.of_sheet(surface, &work.sheet), parse_color(&self.color).unwrap_or_default());
        let size = (self.text_size(&work.sheet) * transform.scaling).clamp(8.0, 160.0).round();
        let Some((at, text)) = &mut self.typing else { return };
        let (left, id, mut ui) =
            (transform * *at, ui.scope_id().with("painted text"), ui::column(ui, surface, "typing"));
        let line = Rect::from_x_y_ranges(
            left.x..=surface.right().max(left.x + 80.0),
            left.y - size * 0.7..=left.y + size * 0.7,
        );
        ui.visuals_mut().override_text_color = Some(egui::Color32::from_rgb(r, g, b));
        ui::keep_focus(ui.ctx(), id);
        ui::bare_text_box(&mut ui, line, id, text, ui::bold(size), egui::Align2::LEFT_CENTER);
        if ui.input(|input| input.key_pressed(Key::Escape)) {
            self.typing = None;
        } else if self.tool != Tool::Text || ui.input(|input| input.key_pressed(Key::Enter)) {
            self.write(desk, work);
        }
    }
}
