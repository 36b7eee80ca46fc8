//! A level's legend, as brushes: tiles, markers and sprites to spawn.

use std::sync::Arc;

use egui::{Align2, Color32, Painter, Rect, Ui, vec2};
use pounce_blocks::{Legend, Level, Project, TileKind, parse_color, unused_name};

use crate::editor::desk::Desk;
use crate::editor::pickers::pick_color;
use crate::ui::{self, Icon, Look};

/// Paints what a legend entry puts in a cell.
pub fn paint(painter: &Painter, cell: Rect, project: &Project, level: &Level, entry: &Legend) {
    // A few fixed sizes serve every zoom.
    let picture = |bytes: &Arc<[u8]>, fills: bool| {
        let texture =
            ui::picture(painter.ctx(), bytes, egui::Vec2::splat((cell.width() as u32).next_power_of_two() as f32), 8.0);
        let size = if fills {
            cell.size()
        } else {
            texture.resolution_vec2() * (cell.size() / texture.resolution_vec2()).min_elem()
        };
        painter.image(
            texture.id(),
            Rect::from_center_size(cell.center(), size),
            Rect::from_min_max(egui::Pos2::ZERO, egui::pos2(1.0, 1.0)),
            Color32::WHITE,
        );
    };
    if let Some(art) = entry.costume.as_ref().and_then(|name| level.picture(project, name)) {
        picture(&art.bytes, true);
    } else if entry.tile.is_some() {
        let [r, g, b] = entry.color.as_deref().and_then(parse_color).unwrap_or([0x7d, 0x86, 0x99]);
        let part =
            if entry.kind == Some(TileKind::OneWay) { cell.with_max_y(cell.top() + cell.height() * 0.3) } else { cell };
        painter.rect_filled(
            part,
            0,
            Color32::from_rgb(r, g, b).gamma_multiply(if entry.kind == Some(TileKind::Passable) { 0.6 } else { 1.0 }),
        );
    }
    if let Some(sprite) =
        entry.spawn.as_ref().and_then(|name| project.sprite_named(name)).map(|index| &project.targets[index])
    {
        picture(&sprite.costumes[sprite.costume].asset.bytes, false);
    }
    if let Some(marker) = &entry.marker {
        painter.circle_filled(cell.center(), cell.width() * 0.4, ui::ACCENT);
        painter.text(
            cell.center(),
            Align2::CENTER_CENTER,
            marker.chars().take(1).collect::<String>().to_uppercase(),
            ui::bold((cell.width() * 0.5).round().max(1.0)),
            Color32::WHITE,
        );
    }
}

pub fn show(ui: &mut Ui, desk: &mut Desk, index: usize, level: &Level, brush: &mut Option<char>) {
    let chosen = brush
        .filter(|c| *c == '.' || level.legend.contains_key(c))
        .or(level.legend.keys().next().copied())
        .unwrap_or('.');
    *brush = Some(chosen);
    ui.label(egui::RichText::new("Paint with").font(ui::bold(13.0)));
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
        for (c, entry) in [('.', None)].into_iter().chain(level.legend.iter().map(|(c, entry)| (*c, Some(entry)))) {
            let name = entry
                .map_or(Some("eraser"), |entry| {
                    entry.spawn.as_deref().or(entry.marker.as_deref()).or(entry.tile.as_deref())
                })
                .unwrap_or("tile");
            let (response, room) = ui::tile(ui, vec2(64.0, 62.0), name, c == chosen);
            let cell = Rect::from_center_size(room.center(), egui::Vec2::splat(28.0));
            match entry {
                Some(entry) => paint(ui.painter(), cell, desk.project(), level, entry),
                None => Icon::Eraser.paint(ui.painter(), cell, ui::INK),
            }
            *brush = if response.clicked() { Some(c) } else { *brush };
        }
    });
    ui.add_space(6.0);
    let mut change = new_brush(ui, desk.project(), level);
    *brush = change.as_ref().map(|(c, _)| *c).or(*brush);
    if let Some(entry) = level.legend.get(&chosen) {
        ui.add_space(6.0);
        let edited = ui.push_id(chosen, |ui| edit(ui, desk.project(), entry.clone())).inner;
        change = change.or((edited != *entry).then_some((chosen, edited)));
    }
    if ui.input(|input| input.pointer.any_pressed()) {
        desk.begin_gesture();
    }
    if let Some((c, entry)) = change {
        desk.continue_edit(|project| {
            Arc::make_mut(&mut project.levels[index]).legend.insert(c, entry);
        });
    }
}

fn new_brush(ui: &mut Ui, project: &Project, level: &Level) -> Option<(char, Legend)> {
    let is_taken = |name: &str| {
        level.legend.values().any(|entry| [&entry.tile, &entry.marker].iter().any(|used| used.as_deref() == Some(name)))
    };
    let tile = Legend { tile: Some(unused_name("tile", is_taken)), color: Some("#b9854f".into()), ..Legend::default() };
    let marker = Legend { marker: Some(unused_name("marker", is_taken)), ..Legend::default() };
    let spawns = project.targets[1..].iter().map(|sprite| {
        (format!("Spawn {}", sprite.name), Legend { spawn: Some(sprite.name.clone()), ..Legend::default() })
    });
    let mut made = None;
    egui::Popup::menu(&ui::button(ui, Some(Icon::Plus), "New brush", Look::Outline)).show(|ui| {
        ui.set_width(190.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().max_height(360.0).show(ui, |ui| {
            for (label, entry) in [("Tile".to_owned(), tile), ("Marker".to_owned(), marker)].into_iter().chain(spawns) {
                made = ui::row(ui, None, &label, false).clicked().then_some(entry).or(made.take());
            }
        });
    });
    ('a'..='z').chain('A'..='Z').chain('0'..='9').chain('\u{100}'..).find(|c| !level.legend.contains_key(c)).zip(made)
}

fn edit(ui: &mut Ui, project: &Project, mut entry: Legend) -> Legend {
    ui.spacing_mut().item_spacing.y = 6.0;
    for (label, name) in [("tile", &mut entry.tile), ("marker", &mut entry.marker)] {
        name.iter_mut().for_each(|name| {
            *name = ui::field(ui, label, name, 190.0).filter(|typed| !typed.trim().is_empty()).unwrap_or(name.clone())
        });
    }
    if entry.tile.is_some() {
        for (kind, label) in
            [(TileKind::Solid, "Solid"), (TileKind::OneWay, "One-way platform"), (TileKind::Passable, "Passable")]
        {
            if ui.radio(entry.kind.unwrap_or_default() == kind, label).clicked() {
                entry.kind = Some(kind);
            }
        }
    }
    if entry.tile.is_some() {
        egui::Popup::menu(
            &ui::button(ui, Some(Icon::File), "Picture", Look::Outline)
                .on_hover_text("Draw this tile with any sprite's costume"),
        )
        .show(|ui| {
            ui.set_width(190.0);
            ui.spacing_mut().item_spacing.y = 0.0;
            let costumes = project.targets[1..]
                .iter()
                .flat_map(|sprite| &sprite.costumes)
                .map(|costume| Some(costume.name.clone()));
            egui::ScrollArea::vertical().max_height(300.0).show(ui, |ui| {
                for costume in [None].into_iter().chain(costumes) {
                    if ui::row(ui, None, costume.as_deref().unwrap_or("Plain color"), costume == entry.costume)
                        .clicked()
                    {
                        (entry.costume, entry.color) = (costume, entry.color.take().or(Some("#5aa04b".into())));
                    }
                }
            });
        });
    }
    if let (Some(color), None) = (&mut entry.color, &entry.costume) {
        let button = ui::button(ui, Some(Icon::Brush), "Color", Look::Outline);
        egui::Popup::menu(&button)
            .close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside)
            .show(|ui| pick_color(ui, color));
    }
    entry
}
