//! A level's legend, as brushes: tiles, markers and sprites to spawn.

use std::collections::HashSet;
use std::sync::Arc;

use egui::{Rect, Ui, vec2};
use indexmap::IndexSet;
use pounce_blocks::{Asset, Legend, Level, Literal, Menu, Op, Project, TileKind, unused_name};
use pounce_ui::{self as ui, Icon, Look, msg};

use super::{edits, tiles};
use crate::desk::Desk;
use crate::pickers;
use crate::requests::{Purpose, Request, Shelf};

const MOST_SHOWN: usize = 2000;

/// The brushes that other levels have and this one lacks, each with its level. Painted sprites' own values are left out.
fn borrowable<'a>(project: &'a Project, level: &Level) -> Vec<(&'a Level, &'a Legend)> {
    let key =
        |entry: &Legend| format!("{:?}", Legend { direction: None, variables: Default::default(), ..entry.clone() });
    let mut seen: HashSet<String> = level.legend.values().take(MOST_SHOWN).map(key).collect();
    let all = project.levels.iter().flat_map(|other| other.legend.values().map(move |entry| (&**other, entry)));
    all.take(MOST_SHOWN).filter(|(_, entry)| seen.insert(key(entry))).collect()
}

fn brush_button(ui: &mut Ui, project: &Project, level: &Level, entry: &Legend, is_chosen: bool) -> egui::Response {
    let name = entry.spawn.as_deref().or(entry.marker.as_deref()).or(entry.tile.as_deref());
    let (response, room) = ui::tile(ui, vec2(64.0, 62.0), &ui::own(name.unwrap_or_default()), is_chosen);
    if ui.is_rect_visible(room) {
        tiles::paint_brush(
            ui.painter(),
            Rect::from_center_size(room.center(), egui::Vec2::splat(28.0)),
            project,
            level,
            entry,
        );
    }
    response
}

/// The values of the sprite in one cell.
pub fn show_placed(ui: &mut Ui, desk: &mut Desk, level: &Level, (column, row): (usize, usize)) {
    let Some(entry) = level.spawn_at(column, row).map(|(_, symbol)| &level.legend[&symbol]) else { return };
    ui::caption(ui, msg::only_this_one(ui::own(entry.spawn.as_deref().unwrap_or_default())));
    let mut edited = entry.clone();
    ui.push_id((column, row), |ui| edit_spawn(ui, desk.project(), &mut edited));
    if edited != *entry {
        desk.begin_gesture();
        edits::change(desk, |level| level.change_spawn_at(column, row, edited));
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
                let response = brush_button(ui, desk.project(), level, entry, Some(*c) == chosen);
                if Some(*c) == chosen && is_newly_chosen {
                    response.scroll_to_me(None);
                }
                *brush = if response.clicked() { Some(*c) } else { *brush };
            }
            let project = desk.project().clone();
            for (other, entry) in borrowable(&project, level) {
                if brush_button(ui, &project, other, entry, false).clicked() {
                    edits::change(desk, |level| *brush = Some(level.adopt(entry, &other.art)));
                }
            }
        });
    });
    ui.add_space(6.0);
    ui.horizontal(|ui| {
        for entry in new_brushes(ui, desk.project(), level).iter().rev() {
            edits::change(desk, |level| *brush = Some(level.adopt(entry, &pounce_projects::tile_sheets())));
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
                let key = if edited.autotile.is_some() { &mut edited.autotile } else { &mut edited.costume };
                level.art.push(Asset { file: key.insert(file).clone(), ..picture });
            }
            level.legend.insert(symbol, edited.clone());
            level.drop_unused_art();
        });
        share_change(desk, entry, &edited);
        follow_renaming(desk, entry, &edited);
    }
}

/// A tile that other levels have too changes in all of them.
fn share_change(desk: &mut Desk, old: &Legend, new: &Legend) {
    let art = desk.project().levels[desk.selection.level].art.clone();
    let own = desk.selection.level;
    desk.continue_edit(|project| {
        for (_, level) in project.levels.iter_mut().enumerate().filter(|(index, _)| *index != own && old.tile.is_some())
        {
            if let Some(symbol) = level.legend.iter().find(|(_, entry)| *entry == old).map(|(symbol, _)| *symbol) {
                Arc::make_mut(level).replace_entry(symbol, new, &art);
            }
        }
    });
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

/// Ground with edges and corners, and its two slopes.
fn ready_made(sheet: &str, name: String) -> Vec<Legend> {
    let (tile, file) = (Some(name), |ending: &str| Some(format!("tiles/{sheet}{ending}.svg")));
    let slope = |kind: TileKind, ending: &str| Legend {
        tile: tile.clone(),
        kind: Some(kind),
        costume: file(ending),
        ..Legend::default()
    };
    vec![
        Legend { tile: tile.clone(), autotile: file(""), ..Legend::default() },
        slope(TileKind::SlopeUp, "-up"),
        slope(TileKind::SlopeDown, "-down"),
    ]
}

fn new_brushes(ui: &mut Ui, project: &Project, level: &Level) -> Vec<Legend> {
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
        (
            msg::spawn_brush(ui::own(&sprite.name)),
            vec![Legend { spawn: Some(sprite.name.clone()), ..Legend::default() }],
        )
    });
    let mut made = Vec::new();
    ui::menu(&ui::button(ui, Some(Icon::Plus), msg::NEW_BRUSH, Look::Outline), 230.0, |ui| {
        let fixed = [
            (msg::TILE.text(), vec![tile]),
            (msg::GRASS_SHEET.text(), ready_made("grass", msg::WORD_GRASS.text())),
            (msg::STONE_SHEET.text(), ready_made("stone", msg::WORD_STONE.text())),
            (msg::MARKER.text(), vec![marker]),
        ];
        for (label, entries) in fixed.into_iter().chain(spawns) {
            if ui::row(ui, None, label, false).clicked() {
                made = entries;
            }
        }
    });
    made
}

fn edit_spawn(ui: &mut Ui, project: &Project, entry: &mut Legend) {
    let Some(sprite) =
        entry.spawn.as_ref().and_then(|name| project.sprite_named(name)).map(|index| &project.targets[index])
    else {
        return;
    };
    ui.horizontal(|ui| {
        entry.direction =
            ui::number_field(ui, msg::DIRECTION, entry.direction.unwrap_or(sprite.direction), 50.0).or(entry.direction)
    });
    if !sprite.scripts.iter().any(|script| script.blocks[0].op() == Some(Op::WhenSpawned)) {
        ui::note(ui, msg::SPAWN_BRUSH_NOTE);
    }
    for (name, usual) in sprite.variables.iter().take(40) {
        let value = entry.variables.get(name).unwrap_or(usual).to_string();
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let shown = ui::own(&value);
            let mut typed = ui::field(ui, name, &shown, 76.0);
            ui.push_id(name, |ui| {
                ui::menu(
                    &ui::icon_button(ui, Icon::Map, msg::PICK_A_PLACE, Look::Bare(ui::colors().faint_ink)),
                    200.0,
                    |ui| typed = pick_place(ui, project, &value).or(typed.take()),
                )
            });
            ui.add(egui::Label::new(ui::own(name)).truncate());
            if let Some(typed) = typed {
                let number = typed.parse().ok().filter(|number: &f64| number.is_finite());
                entry.variables.insert(name.clone(), number.map_or(Literal::Text(typed), Literal::Number));
            }
        });
    }
}

/// The names of the levels and the markers, for a door's destination.
fn pick_place(ui: &mut Ui, project: &Project, current: &str) -> Option<String> {
    let levels = project.levels.iter().map(|level| (Icon::Map, &level.name));
    let markers: IndexSet<_> = project
        .levels
        .iter()
        .flat_map(|level| level.legend.values())
        .filter_map(|entry| entry.marker.as_ref())
        .collect();
    let mut picked = None;
    for (icon, name) in levels.chain(markers.into_iter().map(|marker| (Icon::Target, marker))).take(MOST_SHOWN) {
        if ui::name_row(ui, Some(icon), &ui::own(name), name == current).clicked() {
            picked = Some(name.clone());
        }
    }
    picked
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
    edit_spawn(ui, desk.project(), &mut entry);
    if entry.tile.is_none() {
        return entry;
    }
    for (kind, label) in [
        (TileKind::Solid, msg::SOLID),
        (TileKind::OneWay, msg::ONE_WAY_PLATFORM),
        (TileKind::Passable, msg::PASSABLE),
        (TileKind::SlopeUp, msg::SLOPE_UP),
        (TileKind::SlopeDown, msg::SLOPE_DOWN),
    ] {
        if ui.radio(entry.kind.unwrap_or_default() == kind, label.text()).clicked() {
            entry.kind = Some(kind);
        }
    }
    ui.horizontal(|ui| {
        if let (Some(color), None, None) = (&mut entry.color, &entry.costume, &entry.autotile) {
            pickers::color_button(ui, color);
        }
        ui::menu(&ui::button(ui, Some(Icon::Picture), msg::PICTURE, Look::Outline), 200.0, |ui| {
            pictures(ui, desk, &mut entry)
        });
    });
    let mut is_sheet = entry.autotile.is_some();
    if entry.pictures().next().is_some()
        && ui.checkbox(&mut is_sheet, msg::IS_A_SHEET.text()).on_hover_text(msg::SHEET_NOTE.text()).changed()
    {
        let picture = entry.autotile.take().or(entry.costume.take());
        *(if is_sheet { &mut entry.autotile } else { &mut entry.costume }) = picture;
    }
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
            entry.autotile = None;
            entry.color = entry.color.take().or(Some("#5aa04b".into()));
        }
    }
}
