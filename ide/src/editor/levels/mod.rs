//! The Levels tab: the list of levels, what can be painted, and the map.

mod brushes;
mod map;

use std::sync::Arc;

use egui::{Color32, Rect, Stroke, Ui, vec2};
use pounce_blocks::{Legend, Level, Menu, Project, unused_name};

use super::desk::Desk;
use crate::ui::{self, Icon, Look};

const MAX_SIDE: f64 = 4000.0;

#[derive(Default)]
pub struct Levels {
    level: usize,
    /// The legend's character that is painted. `None` until one is chosen, and a dot erases.
    brush: Option<char>,
    map: map::Map,
}

/// A level as big as the stage, with a floor and a start. It keeps the legend of the level before it.
fn fresh(project: &Project) -> Level {
    let name = unused_name("level 1", |name| project.levels.iter().any(|level| level.name == name));
    let mut level = project.levels.last().map_or_else(
        || {
            let ground = Legend { tile: Some("ground".into()), color: Some("#5aa04b".into()), ..Legend::default() };
            let legend = [('#', ground), ('S', Legend { marker: Some("start".into()), ..Legend::default() })].into();
            Level { name: String::new(), file: None, tile_size: 40.0, rows: String::new(), legend, art: Vec::new() }
        },
        |last| Level { rows: String::new(), file: None, ..Level::clone(last) },
    );
    let [columns, rows] = [2 * project.settings.width, project.settings.height]
        .map(|side| (f64::from(side) / level.tile_size).ceil().max(2.0) as usize);
    let first =
        |wanted: fn(&Legend) -> bool| level.legend.iter().find(|(_, entry)| wanted(entry)).map_or('.', |(c, _)| *c);
    let (ground, start) = (first(|entry| entry.tile.is_some()), first(|entry| entry.marker.is_some()));
    level.resize(columns, rows);
    level.paint((0..columns).map(|column| (column, rows - 1)), ground);
    level.paint([(1, rows - 2)], start);
    Level { name, ..level }
}

impl Levels {
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, desk: &mut Desk) {
        ui::paint_card(ui, rect, Color32::WHITE);
        let (side, main) = rect.split_left_right_at_x(rect.left() + 232.0);
        ui.painter().vline(side.right(), rect.y_range(), Stroke::new(1.0, ui::LINE));
        egui::ScrollArea::vertical().auto_shrink(false).show(&mut ui::column(ui, side.shrink(12.0), "levels"), |ui| {
            self.list(ui, desk);
            if let Some(level) = desk.project().levels.get(self.level).cloned() {
                ui.separator();
                brushes::show(ui, desk, self.level, &level, &mut self.brush);
            }
        });
        let Some(level) = desk.project().levels.get(self.level).cloned() else {
            let hint = "A level is a map of tiles.\nAdd one, then use the \"start level\" block.";
            ui.painter().text(main.center(), egui::Align2::CENTER_CENTER, hint, ui::regular(15.0), ui::FAINT_INK);
            return;
        };
        let (heading, room) = main.shrink(12.0).split_top_bottom_at_y(main.top() + 44.0);
        self.map.show(ui, room.with_min_y(room.top() + 10.0), desk, self.level, self.brush.unwrap_or('.'));
        self.heading(&mut ui::strip(ui, heading, &format!("level {}", self.level), false), desk, &level);
    }

    fn list(&mut self, ui: &mut Ui, desk: &mut Desk) {
        if ui::button(ui, Some(Icon::Plus), "Add level", Look::PRIMARY).clicked() {
            self.level = desk.project().levels.len();
            desk.edit(|project| project.levels.push(Arc::new(fresh(project))));
        }
        self.level = self.level.min(desk.project().levels.len().saturating_sub(1));
        ui.spacing_mut().item_spacing = vec2(6.0, 2.0);
        for (index, level) in desk.project().levels.iter().enumerate() {
            if ui::row(ui, Some(Icon::Map), &level.name, index == self.level).clicked() {
                self.level = index;
            }
        }
    }

    fn heading(&self, ui: &mut Ui, desk: &mut Desk, level: &Level) {
        let (index, (columns, rows)) = (self.level, level.size());
        if let Some(name) = ui::field(ui, "name", &level.name, 130.0).filter(|name| !name.trim().is_empty()) {
            let name = unused_name(name.trim(), |name| {
                name != level.name && desk.project().levels.iter().any(|other| other.name == name)
            });
            desk.edit(|project| {
                project.rename_everywhere(|menu| matches!(menu, Menu::Level | Menu::AnyLevel), &level.name, &name);
                Arc::make_mut(&mut project.levels[index]).name = name;
            });
        }
        let mut side = |label: &str, now: usize| {
            ui::number_field(ui, label, now as f64, 48.0).map_or(now, |typed| typed.clamp(1.0, MAX_SIDE) as usize)
        };
        let size = (side("columns", columns), side("rows", rows));
        if size != (columns, rows) {
            desk.edit(|project| Arc::make_mut(&mut project.levels[index]).resize(size.0, size.1));
        }
        if let Some(size) = ui::number_field(ui, "tile size", level.tile_size, 42.0) {
            desk.edit(|project| Arc::make_mut(&mut project.levels[index]).tile_size = size.clamp(4.0, 400.0));
        }
        if ui::icon_button(ui, Icon::Bin, "Delete this level", Look::Outline).clicked() {
            desk.edit(|project| project.levels.drain(index..=index).for_each(drop));
        }
    }
}
