//! The map that is painted on. Only the cells in view are drawn.

use egui::{Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Ui, Vec2, vec2};
use pounce_blocks::Level;
use pounce_ui::{self as ui, Icon, Look, Pen, Touch, msg};

use super::selecting::Selecting;
use super::{edits, tiles};
use crate::desk::Desk;

#[derive(Clone, Copy, Default, PartialEq)]
enum Tool {
    #[default]
    Brush,
    Rectangle,
    Fill,
    Eraser,
    Select,
    Play,
}

#[derive(Default)]
pub struct Map {
    tool: Tool,
    pen: Pen,
    /// The layer that is painted on. `None` is the main rows.
    pub layer: Option<usize>,
    pub selecting: Selecting,
    /// The cell under the pointer.
    pointed: Option<Pos2>,
    /// The level that the view was fitted to, and its size.
    fitted: Option<(usize, Vec2)>,
    /// From the room's corner to the map's, and a cell's side, in points.
    offset: Vec2,
    cell: f32,
    /// Where the stroke began and last was, in cells, and whether it has left its first cell.
    stroke: Option<(Pos2, Pos2, bool)>,
}

fn cell_at(point: Pos2) -> Option<(usize, usize)> {
    (point.x >= 0.0 && point.y >= 0.0).then_some((point.x as usize, point.y as usize))
}

impl Map {
    pub fn tools(&mut self, ui: &mut Ui, room: Rect) {
        let tools = [
            (Tool::Brush, Icon::Brush, msg::BRUSH),
            (Tool::Rectangle, Icon::Square, msg::RECTANGLE),
            (Tool::Fill, Icon::Bucket, msg::FILL),
            (Tool::Eraser, Icon::Eraser, msg::ERASER),
            (Tool::Select, Icon::Pointer, msg::SELECT_CELLS),
        ];
        tools.into_iter().for_each(|(tool, icon, name)| ui::tool(ui, icon, name, &mut self.tool, tool));
        ui.add_space(8.0);
        if ui::button(
            ui,
            Some(Icon::Play),
            msg::PLAY_FROM_HERE,
            if self.tool == Tool::Play { Look::Solid(ui::GO) } else { Look::Outline },
        )
        .clicked()
        {
            self.tool = if self.tool == Tool::Play { Tool::Brush } else { Tool::Play };
        }
        ui.add_space(8.0);
        for (icon, name, factor) in [(Icon::Plus, msg::ZOOM_IN, 1.25), (Icon::Minus, msg::ZOOM_OUT, 0.8)] {
            if ui::action(ui, icon, name, true) {
                self.zoom_by(factor, vec2(self.offset.x.max(0.0), room.height() / 2.0));
            }
        }
    }

    /// The select tool's buttons, while it is in hand.
    pub fn select_buttons(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if self.tool == Tool::Select {
            self.selecting.buttons(ui, desk, self.layer, self.pointed);
        } else {
            self.selecting.cells = None;
        }
    }

    fn zoom_by(&mut self, factor: f32, fixed: Vec2) {
        let cell = (self.cell * factor).clamp(5.0, 96.0);
        self.offset = fixed + (self.offset - fixed) * (cell / self.cell);
        self.cell = cell;
    }

    /// The left button paints, the right one erases, and the wheel or the middle button moves the view.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, desk: &mut Desk, brush: char) {
        let (columns, rows) = desk.project().levels[desk.selection.level].size();
        let size = vec2(columns as f32, rows as f32);
        if self.fitted.replace((desk.selection.level, size)) != Some((desk.selection.level, size)) {
            self.cell = ((room.size() - vec2(24.0, 70.0)) / size).min_elem().clamp(16.0, 40.0).floor();
            self.offset =
                vec2(12.0, ((room.height() - size.y * self.cell) / 2.0).min(room.height() - 12.0 - size.y * self.cell));
        }
        let pointer = if ui.rect_contains_pointer(room) { ui.ctx().pointer_hover_pos() } else { None };
        if let Some(pointer) = pointer {
            let (pan, zoom) = ui::pan_and_zoom(ui);
            self.zoom_by(zoom, pointer - room.min);
            self.offset += if size.y * self.cell < room.height() && pan.x == 0.0 { vec2(pan.y, 0.0) } else { pan };
        }
        self.offset = self.offset.max(Vec2::splat(80.0) - size * self.cell).min(room.size() - Vec2::splat(80.0));
        let to_screen = egui::emath::TSTransform::new((room.min + self.offset).round().to_vec2(), self.cell);
        for (touch, at) in self.pen.touches(ui, room) {
            let is_erasing = self.pen.is_secondary() || self.tool == Tool::Eraser;
            let at = (to_screen.inverse() * at).clamp(Pos2::new(-1.0, -1.0), size.to_pos2());
            if touch == Touch::Down {
                desk.begin_gesture();
            }
            match self.tool {
                Tool::Select => self.selecting.touch(
                    desk,
                    self.layer,
                    touch,
                    at,
                    ui.input(|input| input.modifiers.alt || input.modifiers.command),
                ),
                _ => self.touch(desk, touch, at, if is_erasing { '.' } else { brush }),
            }
        }
        let (painter, whole) = (ui.painter().with_clip_rect(room), Rect::from_min_size(Pos2::ZERO, size));
        painter.rect_filled(room, 10, ui::colors().background);
        paint(&painter, to_screen, whole, desk, self.layer);
        let pointed = pointer
            .map(|pointer| to_screen.inverse() * pointer)
            .filter(|point| whole.contains(*point))
            .map(|point| (point, point));
        self.pointed = pointed.map(|(point, _)| point);
        if let Some(cells) = self.selecting.cells {
            painter.rect(
                to_screen * cells,
                0,
                ui::CAUTION.gamma_multiply(0.2),
                Stroke::new(2.0, ui::CAUTION),
                StrokeKind::Outside,
            );
        }
        let outlined = match self.stroke {
            Some((from, to, _)) if self.tool == Tool::Rectangle => Some((from, to)),
            _ => pointed,
        };
        if let Some((from, to)) = outlined {
            let cells =
                Rect::from_min_max(from.min(to).floor(), from.max(to).floor() + Vec2::splat(1.0)).intersect(whole);
            painter.rect(
                to_screen * cells,
                2,
                ui::ACCENT.gamma_multiply(0.15),
                Stroke::new(2.0, ui::ACCENT),
                StrokeKind::Inside,
            );
        }
        let hint = match self.tool {
            Tool::Play => msg::PLAY_FROM_HINT,
            Tool::Select => msg::SELECT_CELLS_HINT,
            _ => msg::MAP_HINT,
        };
        let words = painter.layout(hint.text(), ui::regular(12.0), ui::colors().faint_ink, room.width() - 24.0);
        let note = Rect::from_min_size(room.min + Vec2::splat(12.0), words.size());
        painter.rect_filled(note.expand(5.0), 6, ui::colors().card.gamma_multiply(0.85));
        painter.galley(note.min, words, ui::colors().faint_ink);
    }

    fn touch(&mut self, desk: &mut Desk, touch: Touch, at: Pos2, ink: char) {
        if touch == Touch::Down {
            self.stroke = None;
        }
        let (start, last, has_moved) = self.stroke.unwrap_or((at, at, false));
        let has_moved = has_moved || at.floor() != start.floor();
        self.stroke = (touch != Touch::Up).then_some((start, at, has_moved));
        let layer = self.layer;
        let paint = |level: &mut Level, cells: &[(usize, usize)], ink: char| {
            level.paint(layer, cells, ink, &msg::WORD_SPRITES_LAYER.text())
        };
        match (self.tool, touch, cell_at(at)) {
            // A click on what the brush would paint clears it.
            (Tool::Brush, Touch::Up, Some((column, row))) if !has_moved => edits::change(desk, |level| {
                let is_there = level.part(layer, column..column + 1, row..row + 1)[0][0] == ink;
                paint(level, &[(column, row)], if is_there { '.' } else { ink })
            }),
            (Tool::Brush | Tool::Eraser, ..) if has_moved || self.tool == Tool::Eraser => {
                let steps = (last.distance(at) * 2.0) as u32 + 1;
                let cells: Vec<_> =
                    (0..=steps).filter_map(|step| cell_at(last.lerp(at, step as f32 / steps as f32))).collect();
                edits::change(desk, |level| paint(level, &cells, ink));
            }
            (Tool::Rectangle, Touch::Up, _) if start.max(at).min(Pos2::ZERO) == Pos2::ZERO => {
                let (low, high) = (start.min(at), start.max(at));
                let cells = (low.y as usize..=high.y as usize)
                    .flat_map(|row| (low.x as usize..=high.x as usize).map(move |column| (column, row)));
                edits::change(desk, |level| paint(level, &cells.collect::<Vec<_>>(), ink));
            }
            (Tool::Fill, Touch::Down, Some((column, row))) => {
                edits::change(desk, |level| level.edit_grid(layer, |grid| grid.fill(column, row, ink)))
            }
            (Tool::Play, Touch::Up, Some((column, row))) => {
                desk.session.play_from(desk.selection.level, column, row);
                self.tool = Tool::Brush;
            }
            _ => {}
        }
    }
}

/// `whole` is the map, in cells.
fn paint(painter: &Painter, to_screen: egui::emath::TSTransform, whole: Rect, desk: &Desk, layer: Option<usize>) {
    let (project, level) = (desk.project(), &desk.project().levels[desk.selection.level]);
    let cell = |column: usize, row: usize| {
        let rect = to_screen * Rect::from_min_size(Pos2::new(column as f32, row as f32), Vec2::splat(1.0));
        Rect::from_min_max(rect.min.round(), rect.max.round())
    };
    let (Rect { min: first, max: last }, whole) =
        ((to_screen.inverse() * painter.clip_rect()).intersect(whole), to_screen * whole);
    painter.rect_filled(whole, 0, ui::rgb(0xdff0ff));
    let faint = Stroke::new(1.0, Color32::from_black_alpha(16));
    painter.extend(
        (first.x as usize..=last.x as usize)
            .map(|column| egui::Shape::vline(cell(column, 0).left(), whole.y_range(), faint)),
    );
    painter.extend(
        (first.y as usize..=last.y as usize).map(|row| egui::Shape::hline(whole.x_range(), cell(0, row).top(), faint)),
    );
    tiles::paint_map(painter, to_screen, desk, level, layer);
    let stage = vec2(project.settings.width as f32, -(project.settings.height as f32))
        * (to_screen.scaling / level.tile_size as f32);
    painter.rect_stroke(
        Rect::from_two_pos(whole.left_bottom(), whole.left_bottom() + stage),
        0,
        Stroke::new(1.5, ui::ACCENT.gamma_multiply(0.5)),
        StrokeKind::Inside,
    );
}
