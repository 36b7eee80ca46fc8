//! The Levels tab: the list of levels, what can be painted, and the map.

mod brushes;
mod edits;
mod exchange;
mod layers;
mod map;
mod rooms;
mod selecting;
mod tiles;

use std::sync::Arc;

pub use edits::add;
use egui::{Rect, Stroke, Ui, vec2};
pub use exchange::paste;
use pounce_blocks::{Grid, Legend, Level, Project, unused_name};
use pounce_ui::{self as ui, Icon, Look, Message, msg};

use crate::arrange;
use crate::desk::Desk;
use crate::requests::{Purpose, Request};

const MAX_SIDE: f64 = 2000.0;

#[derive(Default)]
pub struct Levels {
    /// The legend's character that is painted. `None` until one is chosen, and a dot erases.
    brush: Option<char>,
    map: map::Map,
    rooms: rooms::Rooms,
    shows_rooms: bool,
    /// The level that the layer and the selection are for.
    shown: usize,
}

/// A level as big as the stage, with a floor and a start. It keeps the legend of the level that is `like` it.
fn fresh(project: &Project, like: usize) -> Level {
    let name = msg::WORD_LEVEL_1.text();
    let mut level = project.levels.get(like).map_or_else(
        || {
            let ground =
                Legend { tile: Some(msg::WORD_GROUND.text()), color: Some("#5aa04b".into()), ..Legend::default() };
            let legend =
                [('#', ground), ('S', Legend { marker: Some(msg::WORD_START.text()), ..Legend::default() })].into();
            Level { legend, ..Level::new("", 40.0) }
        },
        |last| Level { rows: Grid::default(), layers: Vec::new(), file: None, ..Level::clone(last) },
    );
    let [columns, rows] = [2 * project.settings.width, project.settings.height]
        .map(|side| (f64::from(side) / level.tile_size).ceil().max(2.0) as usize);
    let first =
        |wanted: fn(&Legend) -> bool| level.legend.iter().find(|(_, entry)| wanted(entry)).map_or('.', |(c, _)| *c);
    let (ground, start) = (first(|entry| entry.tile.is_some()), first(|entry| entry.marker.is_some()));
    level.resize(columns, rows);
    level.rows.paint((0..columns).map(|column| (column, rows - 1)), ground);
    level.rows.paint([(1, rows - 2)], start);
    Level { name, ..level }
}

impl Levels {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, desk: &mut Desk) {
        ui::paint_card(ui, rect, ui::colors().card);
        let (side, main) = rect.split_left_right_at_x(rect.left() + 232.0);
        ui.painter().vline(side.right(), rect.y_range(), Stroke::new(1.0, ui::colors().line));
        egui::ScrollArea::vertical().auto_shrink(false).show(&mut ui::column(ui, side.shrink(12.0), "levels"), |ui| {
            self.list(ui, desk);
            if let Some(level) = desk.project().levels.get(desk.selection.level).cloned() {
                self.follow(desk, &level);
                ui.separator();
                if let Some(layer) = self.map.layer {
                    layers::settings(ui, desk, &level, layer);
                    ui.separator();
                }
                match self.map.selecting.single_cell().filter(|(column, row)| level.spawn_at(*column, *row).is_some()) {
                    Some(cell) => brushes::show_placed(ui, desk, &level, cell),
                    None => brushes::show(ui, desk, &level, &mut self.brush),
                }
            }
        });
        let pasted = ui.input(|input| {
            input
                .events
                .iter()
                .find_map(|event| if let egui::Event::Paste(text) = event { Some(text.clone()) } else { None })
        });
        if let Some(text) = pasted.filter(|text| text != selecting::CLIPBOARD_TEXT)
            && !ui.ctx().text_edit_focused()
            && desk.is_free()
        {
            desk.ask(Request::PasteLevel(text));
        }
        let Some(level) = desk.project().levels.get(desk.selection.level).cloned() else {
            return ui::paint_hint(ui, main, msg::NO_LEVELS_HINT);
        };
        self.follow(desk, &level);
        if self.shows_rooms {
            if let Some(level) = self.rooms.show(ui, main.shrink(12.0), desk) {
                desk.selection.level = level;
                self.shows_rooms = false;
            }
            return;
        }
        let (heading, rest) = main.shrink(12.0).split_top_bottom_at_y(main.top() + 44.0);
        let (tools, room) = rest.split_top_bottom_at_y(rest.top() + 44.0);
        let (room, foot) = room.split_top_bottom_at_y(room.bottom() - 40.0);
        self.map.show(ui, room, desk, self.brush.unwrap_or('.'));
        let mut foot = ui::strip(ui, foot.with_min_y(foot.top() + 8.0), "layers", false);
        foot.spacing_mut().item_spacing.x = 2.0;
        self.map.select_buttons(&mut foot, desk);
        layers::chooser(&mut foot, desk, &level, &mut self.map.layer);
        foot.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| layers::grow_buttons(ui, desk, &level));
        let mut tools = ui::strip(ui, tools, "tools", false);
        tools.spacing_mut().item_spacing.x = 4.0;
        self.map.tools(&mut tools, room);
        heading_row(&mut ui::strip(ui, heading, &format!("level {}", desk.selection.level), false), desk, &level);
        tools.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            ui::menu(&ui::icon_button(ui, Icon::Dots, msg::COPY_PASTE_LEVEL, Look::Outline), 260.0, |ui| {
                exchange::menu(ui, desk, &level)
            });
        });
    }

    /// Lets go of a layer and a selection that were another level's, or that undo has taken away.
    fn follow(&mut self, desk: &Desk, level: &Level) {
        if std::mem::replace(&mut self.shown, desk.selection.level) != desk.selection.level {
            self.map.layer = None;
            self.map.selecting.cells = None;
        }
        self.map.layer.take_if(|layer| *layer >= level.layers.len());
    }

    fn list(&mut self, ui: &mut Ui, desk: &mut Desk) {
        ui.horizontal(|ui| {
            if ui::button(ui, Some(Icon::Plus), msg::ADD_LEVEL, Look::PRIMARY).clicked() {
                let level = fresh(desk.project(), desk.selection.level);
                add(desk, level);
            }
            if ui::action(ui, Icon::Folder, msg::IMPORT_A_TILED_MAP, true) {
                desk.ask(Request::Files(Purpose::ImportMap));
            }
            if ui::icon_button(ui, Icon::Rooms, msg::HOW_ROOMS_JOIN, Look::toggle(self.shows_rooms, ui::ACCENT))
                .clicked()
            {
                self.shows_rooms = !self.shows_rooms;
                self.rooms.forget();
            }
        });
        desk.selection.level = desk.selection.level.min(desk.project().levels.len().saturating_sub(1));
        ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
        egui::ScrollArea::vertical().id_salt("level names").max_height(150.0).show(ui, |ui| {
            for (index, level) in desk.project().levels.clone().iter().enumerate() {
                if ui::name_row(ui, Some(Icon::Map), &ui::own(&level.name), index == desk.selection.level).clicked() {
                    desk.selection.level = index;
                }
            }
        });
        let (index, count) = (desk.selection.level, desk.project().levels.len());
        if let Some(arrange) =
            (count > 0).then(|| ui.horizontal(|ui| arrange::buttons(ui, index, count, 0)).inner).flatten()
        {
            let mut levels = desk.project().levels.clone();
            let next = arrange.apply(&mut levels, index, |level| &mut Arc::make_mut(level).name);
            desk.edit(|project| project.levels = levels);
            desk.selection.level = next;
        }
    }
}

fn heading_row(ui: &mut Ui, desk: &mut Desk, level: &Level) {
    let (index, (columns, rows)) = (desk.selection.level, level.size());
    ui.spacing_mut().item_spacing.x = 6.0;
    if let Some(name) =
        ui::field(ui, msg::NAME, &ui::own(&level.name), (ui.available_width() - 380.0).clamp(60.0, 170.0))
            .filter(|name| !name.trim().is_empty())
    {
        let name = unused_name(name.trim(), |name| {
            name != level.name && desk.project().levels.iter().any(|other| other.name == name)
        });
        desk.edit(|project| {
            project.rename_level(index, &name);
        });
    }
    let mut side = |label: Message, now: usize| {
        ui::number_field(ui, label, now as f64, 48.0).map_or(now, |typed| typed.clamp(1.0, MAX_SIDE) as usize)
    };
    let size = (side(msg::COLUMNS, columns), side(msg::ROWS, rows));
    if size != (columns, rows) {
        desk.edit(|project| Arc::make_mut(&mut project.levels[index]).resize(size.0, size.1));
    }
    if let Some(size) = ui::number_field(ui, msg::TILE_SIZE, level.tile_size, 42.0) {
        desk.edit(|project| Arc::make_mut(&mut project.levels[index]).tile_size = size.clamp(4.0, 400.0));
    }
}
