//! Choosing, adding and changing a level's layers, and making the level larger.

use egui::Ui;
use pounce_blocks::{Layer, Level, unused_name};
use pounce_ui::{self as ui, Icon, Look, msg};

use super::{MAX_SIDE, edits};
use crate::desk::Desk;

fn name_of(level: &Level, layer: Option<usize>) -> String {
    match layer {
        None => msg::MAIN_LAYER.text(),
        Some(index) if level.layers[index].name.is_empty() => format!("{} {}", msg::WORD_LAYER.text(), index + 1),
        Some(index) => ui::own(&level.layers[index].name),
    }
}

/// A menu of the layers, from the front one to the back one.
pub fn chooser(ui: &mut Ui, desk: &mut Desk, level: &Level, chosen: &mut Option<usize>) {
    let label: String = name_of(level, *chosen).chars().take(14).collect();
    let look = if chosen.is_some() { Look::Chosen(ui::ACCENT) } else { Look::Outline };
    ui::menu(&ui::button(ui, Some(Icon::Layers), label, look), 230.0, |ui| {
        let side = |front: bool| {
            (0..level.layers.len()).rev().filter(move |layer| level.layers[*layer].front == front).map(Some)
        };
        for layer in side(true).chain([None]).chain(side(false)) {
            if ui::name_row(ui, None, &name_of(level, layer), layer == *chosen).clicked() {
                *chosen = layer;
            }
        }
        ui.separator();
        for (front, label) in [(true, msg::NEW_LAYER_IN_FRONT), (false, msg::NEW_LAYER_BEHIND)] {
            if ui::row(ui, Some(Icon::Plus), label, false).clicked() {
                let name =
                    unused_name(&msg::WORD_LAYER.text(), |name| level.layers.iter().any(|layer| layer.name == name));
                *chosen = Some(level.layers.len());
                desk.begin_gesture();
                edits::change(desk, |level| level.layers.push(Layer { name, front, ..Layer::default() }));
            }
        }
    });
}

pub fn settings(ui: &mut Ui, desk: &mut Desk, level: &Level, index: usize) {
    let old = &level.layers[index];
    ui::caption(ui, msg::THIS_LAYER);
    let name = ui::field(ui, msg::LAYER_NAME, &name_of(level, Some(index)), 190.0);
    let mut front = old.front;
    ui.checkbox(&mut front, msg::IN_FRONT_OF_SPRITES.text());
    let (parallax, deletes) = ui
        .horizontal(|ui| {
            (
                ui::number_field(ui, msg::PARALLAX, old.parallax, 50.0),
                ui::action(ui, Icon::Bin, msg::DELETE_LAYER, true),
            )
        })
        .inner;
    ui::note(ui, msg::LAYER_NOTE);
    if deletes {
        desk.begin_gesture();
        edits::change(desk, |level| drop(level.layers.remove(index)));
    } else if name.is_some() || parallax.is_some() || front != old.front {
        let (name, parallax) =
            (name.unwrap_or(old.name.clone()), parallax.unwrap_or(old.parallax).clamp(-1000.0, 1000.0));
        desk.begin_gesture();
        edits::change(desk, |level| level.layers[index] = Layer { name, front, parallax, rows: old.rows.clone() });
    }
}

/// A button for each side. They are laid out from the right.
pub fn grow_buttons(ui: &mut Ui, desk: &mut Desk, level: &Level) {
    let (columns, rows) = level.size();
    let sides = [
        (Icon::Next, msg::GROW_RIGHT, [0, 0], [1, 0]),
        (Icon::Below, msg::GROW_DOWN, [0, 1], [0, 1]),
        (Icon::Above, msg::GROW_UP, [0, 0], [0, 1]),
        (Icon::Back, msg::GROW_LEFT, [1, 0], [1, 0]),
    ];
    for (icon, name, [left, bottom], [wider, taller]) in sides {
        if ui::action(ui, icon, name, (columns * wider).max(rows * taller) < MAX_SIDE as usize) {
            desk.begin_gesture();
            edits::change(desk, |level| match left + bottom {
                0 => level.resize(columns + wider, rows + taller),
                _ => level.shift(left, bottom),
            });
        }
    }
    ui::note(ui, msg::GROW);
}
