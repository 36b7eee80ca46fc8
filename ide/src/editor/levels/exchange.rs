//! A level as numbers: copied as an array or into a list, and pasted back.

use std::sync::Arc;

use egui::Ui;
use pounce_blocks::{Level, Literal, unused_name};

use crate::editor::desk::Desk;
use crate::editor::dialogs::Dialog;
use crate::ui::{self, Icon};

const LONGEST_LIST: usize = 200_000;

pub fn menu(ui: &mut Ui, desk: &mut Desk, level: &Level) {
    if ui::row(ui, Some(Icon::Copy), "Copy as an array", false).clicked() {
        ui.ctx().copy_text(level.to_array());
        desk.tell("Copied. Paste it into a text editor, or into another level.");
    }
    if ui::row(ui, Some(Icon::Blocks), "Copy into a list", false).clicked() {
        into_list(desk, level);
    }
    if ui::row(ui, Some(Icon::File), "Paste an array…", false).clicked() {
        desk.dialog = Some(Dialog::PasteLevel(String::new()));
    }
    for (name, items) in
        desk.project().stage().lists.clone().into_iter().filter(|(_, items)| !items.is_empty()).take(12)
    {
        if ui::row(ui, Some(Icon::Map), &format!("Paste the list {name:?}"), false).clicked() {
            let row = |row: &[Literal]| row.iter().map(Literal::to_string).collect::<Vec<_>>().join(", ");
            desk.dialog =
                Some(Dialog::PasteLevel(items.chunks(level.size().0.max(1)).map(row).collect::<Vec<_>>().join("\n")));
        }
    }
}

fn into_list(desk: &mut Desk, level: &Level) {
    let (columns, rows) = level.size();
    if columns * rows > LONGEST_LIST {
        return desk.tell(format!("This level has more cells than the {LONGEST_LIST} that a list can hold."));
    }
    let name = unused_name(&level.name, |name| {
        desk.project().targets[1..].iter().any(|sprite| sprite.lists.contains_key(name))
    });
    let items = level.numbers().concat().into_iter().map(|number| Literal::Number(number.into())).collect();
    desk.edit(|project| project.target_mut(0).lists.extend([(name.clone(), Arc::new(items))]));
    desk.tell(format!("The list {name:?} now holds this level, {columns} to a row."));
}

/// Replaces the map of the level that is showing, or makes a new level with the same tiles.
pub fn paste(desk: &mut Desk, text: &str, replaces: bool) -> Result<(), String> {
    let (name, rows) = Level::read_array(text)?;
    let old = desk.project().levels.get(desk.level);
    let (replaces, mut level) =
        (replaces && old.is_some(), old.map_or(Level::new(ui::tr("level 1"), 40.0), |old| Level::clone(old)));
    level.set_numbers(&rows)?;
    desk.begin_gesture();
    if replaces {
        super::change(desk, |old| *old = level);
    } else {
        super::add(desk, Level { name: name.unwrap_or(level.name.clone()), file: None, ..level });
    }
    Ok(())
}
