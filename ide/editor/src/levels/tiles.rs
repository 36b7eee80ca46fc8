//! Draws a level's cells as the game will.

use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use pounce_blocks::{Legend, Level, Project, TileKind, parse_color};
use pounce_engine::{joins_ground, sheet_quarters};
use pounce_ui as ui;

use crate::desk::Desk;

const WHOLE: Rect = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
/// A sprite is drawn if its cell is no further than this from the view.
const REACH: usize = 8;

/// A few fixed sizes serve every zoom.
fn texture(painter: &Painter, bytes: &Arc<[u8]>, side: f32) -> egui::TextureHandle {
    ui::picture(painter.ctx(), bytes, Vec2::splat((side.min(2000.0) as u32).next_power_of_two() as f32), 8.0)
}

pub fn plain_color(entry: &Legend) -> Color32 {
    let [r, g, b] = entry.color.as_deref().and_then(parse_color).unwrap_or([0x7d, 0x86, 0x99]);
    Color32::from_rgb(r, g, b)
}

/// `is_joined` is asked about the cells so many to the right and up.
fn paint_tile(
    painter: &Painter,
    cell: Rect,
    project: &Project,
    level: &Level,
    entry: &Legend,
    is_joined: impl Fn([i32; 2]) -> bool,
) {
    let picture = |name: &Option<String>| project.legend_picture(level, name.as_ref()?);
    if let Some(art) = picture(&entry.autotile) {
        let sheet = texture(painter, &art.bytes, cell.width() * 5.0);
        let size = sheet.resolution_vec2();
        let ([across, down], quarters) =
            sheet_quarters(pounce_engine::Vec2::new(size.x.into(), size.y.into()), is_joined);
        let share = vec2(0.5 / across as f32, 0.5 / down as f32);
        for (index, [column, row]) in quarters.into_iter().enumerate() {
            let corner = cell.min + cell.size() * vec2((index % 2) as f32, (index / 2) as f32) / 2.0;
            let source = Rect::from_min_size((vec2(column as f32, row as f32) * share).to_pos2(), share);
            painter.image(
                sheet.id(),
                Rect::from_min_size(corner, cell.size() / 2.0),
                source.shrink2(Vec2::splat(0.5) / size),
                Color32::WHITE,
            );
        }
    } else if let Some(art) = picture(&entry.costume) {
        painter.image(texture(painter, &art.bytes, cell.width()).id(), cell, WHOLE, Color32::WHITE);
    } else if entry.tile_name().is_some() {
        let color = plain_color(entry);
        let slope = |top: Pos2| {
            egui::Shape::convex_polygon(vec![cell.left_bottom(), top, cell.right_bottom()], color, Stroke::NONE)
        };
        painter.add(match entry.kind.unwrap_or_default() {
            TileKind::Solid => egui::Shape::rect_filled(cell, 0, color),
            TileKind::Passable => egui::Shape::rect_filled(cell, 0, color.gamma_multiply(0.6)),
            TileKind::OneWay => egui::Shape::rect_filled(cell.with_max_y(cell.top() + cell.height() * 0.3), 0, color),
            TileKind::SlopeUp => slope(cell.right_top()),
            TileKind::SlopeDown => slope(cell.left_top()),
        });
    }
}

fn paint_marker(painter: &Painter, cell: Rect, entry: &Legend) {
    if let Some(marker) = &entry.marker {
        let letter = ui::own(marker).chars().take(1).collect::<String>().to_uppercase();
        painter.circle_filled(cell.center(), cell.width() * 0.4, ui::ACCENT);
        painter.text(
            cell.center(),
            Align2::CENTER_CENTER,
            letter,
            ui::bold((cell.width() * 0.5).round().max(1.0)),
            Color32::WHITE,
        );
    }
}

/// What a legend entry puts in a cell, shrunk to fit one.
pub fn paint_brush(painter: &Painter, cell: Rect, project: &Project, level: &Level, entry: &Legend) {
    paint_tile(painter, cell, project, level, entry, |_| false);
    if let Some(sprite) =
        entry.spawn.as_ref().and_then(|name| project.sprite_named(name)).map(|index| &project.targets[index])
    {
        ui::paint_picture(painter, &sprite.costumes[sprite.costume].asset.bytes, cell, 8.0);
    }
    paint_marker(painter, cell, entry);
}

/// A sprite at the size that it has in the game.
fn paint_sprite(painter: &Painter, cell: Rect, desk: &Desk, level: &Level, entry: &Legend) -> Option<()> {
    let index = desk.project().sprite_named(entry.spawn.as_ref()?)?;
    let sprite = &desk.project().targets[index];
    let frame = desk.session.vm.world().kinds.get(index)?.costumes().get(sprite.costume)?.frame;
    let scale = cell.width() / level.tile_size as f32 * (sprite.size / 100.0).min(1e4) as f32;
    let is_mirrored = entry.direction.unwrap_or(sprite.direction) < 0.0
        && sprite.rotation_style == pounce_blocks::RotationStyle::LeftRight;
    let scales = vec2(if is_mirrored { -scale } else { scale }, -scale);
    let corner = |x: f64, y: f64| cell.center() + vec2(x as f32, y as f32) * scales;
    let rect = Rect::from_min_max(corner(frame.min.x, frame.max.y), corner(frame.max.x, frame.min.y));
    let picture = texture(painter, &sprite.costumes[sprite.costume].asset.bytes, rect.size().abs().max_elem());
    painter.image(picture.id(), rect, WHOLE, Color32::WHITE);
    // Its own picture may be blank, or far from its cell.
    painter.rect_stroke(cell, 2, Stroke::new(1.0, ui::rgb(0x14a3a8).gamma_multiply(0.6)), StrokeKind::Inside);
    Some(())
}

/// Draws the cells in view. While a layer is being edited, the rest is faint.
pub fn paint_map(painter: &Painter, to_screen: TSTransform, desk: &Desk, level: &Level, edited: Option<usize>) {
    let (size, view) = (level.size(), to_screen.inverse() * painter.clip_rect());
    let span = |low: f32, high: f32, count: usize| {
        (low as usize).saturating_sub(REACH).min(count)..(high as usize + REACH).min(count)
    };
    let (columns, rows) = (span(view.left(), view.right(), size.0), span(view.top(), view.bottom(), size.1));
    let cell = |x: usize, y: usize| {
        let rect = to_screen
            * Rect::from_min_size(pos2((columns.start + x) as f32, (rows.start + y) as f32), Vec2::splat(1.0));
        Rect::from_min_max(rect.min.round(), rect.max.round())
    };
    let layers =
        |front: bool| (0..level.layers.len()).filter(move |layer| level.layers[*layer].front == front).map(Some);
    let mut things = Vec::new();
    for layer in layers(false).chain([None]).chain(layers(true)) {
        let mut painter = painter.clone();
        painter.multiply_opacity(if edited.is_none() || edited == layer { 1.0 } else { 0.35 });
        let cells = level.part(layer, columns.clone(), rows.clone());
        for (y, line) in cells.iter().enumerate() {
            for (x, entry) in line.iter().enumerate().filter_map(|(x, symbol)| Some((x, level.legend.get(symbol)?))) {
                let is_joined = |[right, up]: [i32; 2]| {
                    let x = x.saturating_add_signed(right as isize).min(line.len() - 1);
                    let y = y.saturating_add_signed(-up as isize).min(cells.len() - 1);
                    let other = level.legend.get(&cells[y][x]).filter(|other| other.tile_name().is_some());
                    other.is_some_and(|other| {
                        let solidity = pounce_vm::solidity_of(other.kind.unwrap_or_default());
                        joins_ground(solidity, other.tile_name() == entry.tile_name(), [right, up])
                    })
                };
                paint_tile(&painter, cell(x, y), desk.project(), level, entry, is_joined);
                things.extend((entry.spawn.is_some() || entry.marker.is_some()).then(|| (cell(x, y), entry)));
            }
        }
    }
    for (cell, entry) in things {
        paint_sprite(painter, cell, desk, level, entry);
        paint_marker(painter, cell, entry);
    }
}
