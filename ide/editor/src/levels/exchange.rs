//! A level as numbers: copied as an array or into a list, and pasted back.

use std::sync::Arc;

use egui::Ui;
use pounce_blocks::{Level, Literal, Problem, unused_name};
use pounce_ui::{self as ui, Icon, msg};

use super::edits;
use crate::desk::Desk;
use crate::requests::Request;

const LONGEST_LIST: usize = 200_000;

pub fn menu(ui: &mut Ui, desk: &mut Desk, level: &Level) {
    if ui::row(ui, Some(Icon::Copy), msg::COPY_AS_AN_ARRAY, false).clicked() {
        ui.ctx().copy_text(level.to_array());
        desk.tell(msg::LEVEL_COPIED);
    }
    if ui::row(ui, Some(Icon::Blocks), msg::COPY_INTO_A_LIST, false).clicked() {
        into_list(desk, level);
    }
    if ui::row(ui, Some(Icon::File), msg::PASTE_AN_ARRAY, false).clicked() {
        desk.ask(Request::PasteLevel(String::new()));
    }
    for (name, items) in
        desk.project().stage().lists.clone().into_iter().filter(|(_, items)| !items.is_empty()).take(12)
    {
        if ui::row(ui, Some(Icon::Map), msg::paste_list(&name), false).clicked() {
            let row = |row: &[Literal]| row.iter().map(Literal::to_string).collect::<Vec<_>>().join(", ");
            desk.ask(Request::PasteLevel(items.chunks(level.size().0.max(1)).map(row).collect::<Vec<_>>().join("\n")));
        }
    }
}

fn into_list(desk: &mut Desk, level: &Level) {
    let (columns, rows) = level.size();
    if columns * rows > LONGEST_LIST {
        return desk.tell(msg::level_too_large_for_list(LONGEST_LIST));
    }
    let name = unused_name(&level.name, |name| {
        desk.project().targets[1..].iter().any(|sprite| sprite.lists.contains_key(name))
    });
    let items = level.numbers().concat().into_iter().map(|number| Literal::Number(number.into())).collect();
    desk.edit(|project| project.target_mut(0).lists.extend([(name.clone(), Arc::new(items))]));
    desk.tell(msg::list_holds_level(columns, &name));
}

/// Replaces the map of the level that is showing, or makes a new level with the same tiles.
pub fn paste(desk: &mut Desk, text: &str, replaces: bool) -> Result<(), Problem> {
    let (name, rows) = Level::read_array(text)?;
    let old = desk.project().levels.get(desk.selection.level);
    let (replaces, mut level) =
        (replaces && old.is_some(), old.map_or(Level::new(msg::WORD_LEVEL_1.text(), 40.0), |old| Level::clone(old)));
    level.set_numbers(&rows)?;
    desk.begin_gesture();
    if replaces {
        edits::change(desk, |old| *old = level);
    } else {
        edits::add(desk, Level { name: name.unwrap_or(level.name.clone()), file: None, ..level });
    }
    Ok(())
}
