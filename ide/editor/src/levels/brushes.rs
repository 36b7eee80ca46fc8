//! A level's legend, as brushes: tiles, markers and sprites to spawn.

use std::sync::Arc;

use egui::{Align2, Color32, Painter, Rect, Ui, vec2};
use pounce_blocks::{Asset, Legend, Level, Literal, Menu, Op, Project, TileKind, parse_color, unused_name};
use pounce_ui::{self as ui, Icon, Look, msg};

use super::edits;
use crate::desk::Desk;
use crate::pickers;
use crate::requests::{Purpose, Request, Shelf};

const MOST_SHOWN: usize = 2000;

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
    if let Some(art) = entry.costume.as_ref().and_then(|name| project.legend_picture(level, name)) {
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

pub fn show(ui: &mut Ui, desk: &mut Desk, level: &Level, brush: &mut Option<char>) {
    let chosen = brush.filter(|c| level.legend.contains_key(c)).or(level.legend.keys().next().copied());
    *brush = chosen;
    if ui.input(|input| input.pointer.any_pressed()) {
        desk.begin_gesture();
    }
    let memory = ui.scope_id().with("chosen brush");
    let is_newly_chosen = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(memory, chosen), chosen) != chosen);
    ui::caption(ui, msg::PAINT_WITH);
    egui::ScrollArea::vertical().id_salt("brushes").max_height(200.0).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(4.0, 4.0);
            for (c, entry) in level.legend.iter().take(MOST_SHOWN) {
                let name = entry.spawn.as_deref().or(entry.marker.as_deref()).or(entry.tile.as_deref());
                let (response, room) =
                    ui::tile(ui, vec2(64.0, 62.0), &ui::own(name.unwrap_or_default()), Some(*c) == chosen);
                if ui.is_rect_visible(room) {
                    paint(
                        ui.painter(),
                        Rect::from_center_size(room.center(), egui::Vec2::splat(28.0)),
                        desk.project(),
                        level,
                        entry,
                    );
                }
                if Some(*c) == chosen && is_newly_chosen {
                    response.scroll_to_me(None);
                }
                *brush = if response.clicked() { Some(*c) } else { *brush };
            }
        });
    });
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        if let Some(entry) = new_brush(ui, desk.project(), level) {
            edits::change(desk, |level| *brush = Some(level.add_entry(entry)));
        }
        if let Some(symbol) = chosen
            && ui::action(ui, Icon::Bin, msg::DELETE_BRUSH, true)
        {
            edits::change(desk, |level| level.remove_entry(symbol));
        }
    });
    let Some((symbol, entry)) = chosen.and_then(|symbol| Some((symbol, level.legend.get(&symbol)?))) else { return };
    ui.add_space(6.0);
    let (mut edited, picture) =
        (ui.push_id(symbol, |ui| edit(ui, desk, entry.clone())).inner, desk.selection.tile_picture.take());
    if edited != *entry || picture.is_some() {
        edits::change(desk, |level| {
            if let Some(picture) = picture {
                let is_taken =
                    |stem: &str| level.art.iter().any(|art| art.stem() == stem && art.bytes != picture.bytes);
                let file = format!("art/{}.{}", unused_name(picture.stem(), is_taken), picture.ending());
                level.art.retain(|art| art.file != file);
                level.art.push(Asset { file: edited.costume.insert(file).clone(), ..picture });
            }
            level.legend.insert(symbol, edited.clone());
            level.drop_unused_art();
        });
        follow_renaming(desk, entry, &edited);
    }
}

/// The blocks follow a new name, once no level has the old one.
fn follow_renaming(desk: &mut Desk, old: &Legend, new: &Legend) {
    type Name = fn(&Legend) -> &Option<String>;
    for (menu, name) in [(Menu::Tile, (|entry| &entry.tile) as Name), (Menu::Marker, |entry| &entry.marker)] {
        let is_gone =
            desk.project().levels.iter().flat_map(|level| level.legend.values()).all(|entry| name(entry) != name(old));
        if let (Some(old), Some(new), true) = (name(old), name(new), is_gone) {
            desk.continue_edit(|project| project.rename_everywhere(|other| other == menu, old, new));
        }
    }
}

fn new_brush(ui: &mut Ui, project: &Project, level: &Level) -> Option<Legend> {
    let is_taken = |name: &str| {
        level.legend.values().any(|entry| [&entry.tile, &entry.marker].iter().any(|used| used.as_deref() == Some(name)))
    };
    let tile = Legend {
        tile: Some(unused_name(&msg::WORD_TILE.text(), is_taken)),
        color: Some("#b9854f".into()),
        ..Legend::default()
    };
    let marker = Legend { marker: Some(unused_name(&msg::WORD_MARKER.text(), is_taken)), ..Legend::default() };
    let spawns = project.targets[1..].iter().map(|sprite| {
        (msg::spawn_brush(ui::own(&sprite.name)), Legend { spawn: Some(sprite.name.clone()), ..Legend::default() })
    });
    let mut made = None;
    ui::menu(&ui::button(ui, Some(Icon::Plus), msg::NEW_BRUSH, Look::Outline), 190.0, |ui| {
        for (label, entry) in [(msg::TILE.text(), tile), (msg::MARKER.text(), marker)].into_iter().chain(spawns) {
            made = ui::row(ui, None, label, false).clicked().then_some(entry).or(made.take());
        }
    });
    made
}

fn edit(ui: &mut Ui, desk: &mut Desk, mut entry: Legend) -> Legend {
    ui.spacing_mut().item_spacing.y = 4.0;
    for (label, name) in [(msg::TILE, &mut entry.tile), (msg::MARKER, &mut entry.marker)] {
        name.iter_mut().for_each(|name| {
            *name = ui::field(ui, label, &ui::own(name), 190.0)
                .filter(|typed| !typed.trim().is_empty())
                .unwrap_or(name.clone())
        });
    }
    if let Some(sprite) = entry
        .spawn
        .as_ref()
        .and_then(|name| desk.project().sprite_named(name))
        .map(|index| &desk.project().targets[index])
    {
        ui.horizontal(|ui| {
            entry.direction = ui::number_field(ui, msg::DIRECTION, entry.direction.unwrap_or(sprite.direction), 50.0)
                .or(entry.direction)
        });
        if !sprite.scripts.iter().any(|script| script.blocks[0].op() == Some(Op::WhenSpawned)) {
            ui::note(ui, msg::SPAWN_BRUSH_NOTE);
        }
        for (name, usual) in sprite.variables.iter().take(8) {
            let value = entry.variables.get(name).unwrap_or(usual).to_string();
            let typed = ui.horizontal(|ui| ui::field(ui, name, &value, 60.0).zip(Some(ui.label(ui::own(name))))).inner;
            entry.variables.extend(typed.map(|(typed, _)| {
                (
                    name.clone(),
                    typed
                        .parse()
                        .ok()
                        .filter(|number: &f64| number.is_finite())
                        .map_or(Literal::Text(typed), Literal::Number),
                )
            }));
        }
    }
    if entry.tile.is_none() {
        return entry;
    }
    for (kind, label) in
        [(TileKind::Solid, msg::SOLID), (TileKind::OneWay, msg::ONE_WAY_PLATFORM), (TileKind::Passable, msg::PASSABLE)]
    {
        if ui.radio(entry.kind.unwrap_or_default() == kind, label.text()).clicked() {
            entry.kind = Some(kind);
        }
    }
    ui.horizontal(|ui| {
        if let (Some(color), None) = (&mut entry.color, &entry.costume) {
            pickers::color_button(ui, color);
        }
        ui::menu(&ui::button(ui, Some(Icon::Picture), msg::PICTURE, Look::Outline), 200.0, |ui| {
            pictures(ui, desk, &mut entry)
        });
    });
    entry
}

fn pictures(ui: &mut Ui, desk: &mut Desk, entry: &mut Legend) {
    if ui::row(ui, Some(Icon::Plus), msg::FROM_THE_LIBRARY, false).clicked() {
        desk.ask(Request::Library(Shelf::Tiles));
    }
    if ui::row(ui, Some(Icon::Folder), msg::FROM_A_FILE, false).clicked() {
        desk.ask(Request::Files(Purpose::Import(Shelf::Tiles)));
    }
    let costumes = desk.project().targets[1..]
        .iter()
        .flat_map(|sprite| &sprite.costumes)
        .map(|costume| Some(costume.name.clone()));
    for costume in [None].into_iter().chain(costumes.take(MOST_SHOWN)) {
        if ui::name_row(
            ui,
            None,
            &costume.as_deref().map_or(msg::PLAIN_COLOR.text(), ui::own),
            costume == entry.costume,
        )
        .clicked()
        {
            entry.costume = costume;
            entry.color = entry.color.take().or(Some("#5aa04b".into()));
        }
    }
}
