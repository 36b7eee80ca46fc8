//! The map that is painted on. Only the cells in view are drawn.

use std::sync::Arc;

use egui::{Color32, PointerButton, Pos2, Rect, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use crate::editor::desk::Desk;
use crate::ui;

#[derive(Default)]
pub struct Map {
    /// The level that the view was fitted to.
    fitted: Option<usize>,
    /// From the room's corner to the map's, and a cell's side, in points.
    offset: Vec2,
    cell: f32,
    /// Where the stroke last was, in cells.
    stroke: Option<Pos2>,
}

impl Map {
    /// The left button paints, the right one erases, and the wheel or the middle button moves the view.
    pub fn show(&mut self, ui: &mut Ui, room: Rect, desk: &mut Desk, index: usize, brush: char) {
        let response = ui.interact(room, ui.scope_id().with("map"), Sense::click_and_drag());
        let (columns, rows) = desk.project().levels[index].size();
        let size = vec2(columns as f32, rows as f32);
        if self.fitted.replace(index) != Some(index) {
            self.cell = ((room.height() - 24.0) / size.y).clamp(12.0, 32.0).floor();
            self.offset =
                vec2(12.0, ((room.height() - size.y * self.cell) / 2.0).min(room.height() - 12.0 - size.y * self.cell));
        }
        if let Some(pointer) = response.hover_pos() {
            let (scroll, zoom, pan) = ui.input(|input| {
                (
                    input.smooth_scroll_delta,
                    input.zoom_delta(),
                    if input.pointer.middle_down() { input.pointer.delta() } else { Vec2::ZERO },
                )
            });
            let (cell, fixed) = ((self.cell * zoom).clamp(6.0, 96.0), pointer - room.min);
            let scroll = if size.y * cell < room.height() { vec2(scroll.x + scroll.y, 0.0) } else { scroll };
            (self.offset, self.cell) = (fixed + (self.offset - fixed) * (cell / self.cell) + scroll + pan, cell);
        }
        self.offset = self.offset.max(Vec2::splat(80.0) - size * self.cell).min(room.size() - Vec2::splat(80.0));
        let (corner, side) = ((room.min + self.offset).round(), self.cell);
        let in_cells = |point: Pos2| ((point - corner) / side).to_pos2();
        let is_down = |button: PointerButton| {
            response.clicked_by(button)
                || (response.is_pointer_button_down_on() && ui.input(|input| input.pointer.button_down(button)))
        };
        let ink = [(PointerButton::Primary, brush), (PointerButton::Secondary, '.')]
            .into_iter()
            .find(|(button, _)| is_down(*button));
        match ink.zip(response.interact_pointer_pos()) {
            Some(((_, ink), pointer)) => self.draw_to(desk, index, in_cells(pointer), ink),
            None => self.stroke = None,
        }

        let (painter, project) = (ui.painter().with_clip_rect(room), desk.project());
        let (level, whole) = (&project.levels[index], Rect::from_min_size(corner, size * side));
        let cell = |column: f32, row: f32| {
            Rect::from_min_max(
                (corner + vec2(column, row) * side).round(),
                (corner + vec2(column + 1.0, row + 1.0) * side).round(),
            )
        };
        let (first, last) = (in_cells(room.min).max(Pos2::ZERO), in_cells(room.max).min(size.to_pos2()));
        painter.rect_filled(room, 10, ui::BACKGROUND);
        painter.rect_filled(whole, 0, ui::rgb(0xdff0ff));
        let faint = Stroke::new(1.0, Color32::from_black_alpha(16));
        (first.x as usize..=last.x as usize).for_each(|column| {
            painter.vline(cell(column as f32, 0.0).left(), whole.y_range(), faint);
        });
        (first.y as usize..=last.y as usize).for_each(|row| {
            painter.hline(whole.x_range(), cell(0.0, row as f32).top(), faint);
        });
        for (row, line) in level.rows.lines().enumerate().take(last.y as usize + 1).skip(first.y as usize) {
            for (column, c) in line.chars().enumerate().take(last.x as usize + 1).skip(first.x as usize) {
                level.legend.get(&c).into_iter().for_each(|entry| {
                    super::brushes::paint(&painter, cell(column as f32, row as f32), project, level, entry)
                });
            }
        }
        let stage =
            vec2(project.settings.width as f32, -(project.settings.height as f32)) * (side / level.tile_size as f32);
        painter.rect_stroke(
            Rect::from_two_pos(whole.left_bottom(), whole.left_bottom() + stage),
            0,
            Stroke::new(1.5, ui::ACCENT.gamma_multiply(0.5)),
            StrokeKind::Inside,
        );
        let hint = "Click to paint, right-click to erase. Scroll to move, Ctrl-scroll to zoom. The purple box is the first view.";
        let words = painter.layout(hint.into(), ui::regular(12.0), ui::FAINT_INK, room.width() - 24.0);
        let note = Rect::from_min_size(room.min + Vec2::splat(12.0), words.size());
        painter.rect_filled(note.expand(5.0), 6, Color32::from_white_alpha(220));
        painter.galley(note.min, words, ui::FAINT_INK);
        if let Some(pointed) =
            response.hover_pos().filter(|pointer| whole.contains(*pointer)).map(|pointer| in_cells(pointer).floor())
        {
            painter.rect_stroke(cell(pointed.x, pointed.y), 2, Stroke::new(2.0, ui::ACCENT), StrokeKind::Inside);
        }
    }

    /// Paints every cell on the way from the last point, so that a fast stroke leaves no gaps.
    fn draw_to(&mut self, desk: &mut Desk, index: usize, to: Pos2, ink: char) {
        let from = self.stroke.replace(to).unwrap_or_else(|| {
            desk.begin_gesture();
            to
        });
        let steps = (from.distance(to) * 2.0) as u32 + 1;
        let points = (0..=steps)
            .map(|step| from.lerp(to, step as f32 / steps as f32))
            .filter(|point| point.x >= 0.0 && point.y >= 0.0);
        desk.continue_edit(|project| {
            Arc::make_mut(&mut project.levels[index])
                .paint(points.map(|point| (point.x as usize, point.y as usize)), ink)
        });
    }
}
