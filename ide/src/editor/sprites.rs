//! Under the stage: the chosen sprite's properties, and the list of sprites.

use std::sync::Arc;

use egui::{Color32, Rect, Stroke, Ui, vec2};
use pounce_blocks::{Block, RotationStyle, Script, Sprite, unused_name};

use super::desk::{Desk, Tab, times};
use super::dialogs::{Dialog, Purpose, Question, Shelf};
use crate::ui::{self, Icon, Look};

const TILE: egui::Vec2 = vec2(70.0, 74.0);

/// While blocks are being dragged, the sprite under them is ringed: dropping there copies them.
pub fn show(ui: &mut Ui, rect: Rect, desk: &mut Desk, is_dragging: bool) {
    ui::paint_card(ui, rect, Color32::WHITE);
    let (top, list) = rect.split_top_bottom_at_y(rect.top() + 86.0);
    ui.painter().hline(rect.x_range(), top.bottom(), Stroke::new(1.0, ui::LINE));
    properties(&mut ui::column(ui, top.shrink2(vec2(12.0, 9.0)), &format!("properties {}", desk.target)), desk);
    desk.sprite_under_pointer = None;
    egui::ScrollArea::vertical().auto_shrink(false).show(&mut ui::column(ui, list.shrink(10.0), "sprites"), |ui| {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(7.0, 7.0);
            for target in 0..desk.project().targets.len() {
                if target < desk.project().targets.len() {
                    tile(ui, desk, target, is_dragging);
                }
            }
        });
    });
}

fn tile(ui: &mut Ui, desk: &mut Desk, target: usize, is_dragging: bool) {
    let sprite = desk.project().targets[target].clone();
    let (response, room) = ui::tile(ui, TILE, &desk.sprite_label(target), target == desk.target);
    if target == 0 {
        ui.painter().rect(
            room.shrink2(vec2(2.0, 0.0)),
            4,
            Color32::WHITE,
            Stroke::new(1.0, ui::LINE),
            egui::StrokeKind::Inside,
        );
    }
    sprite
        .costumes
        .get(sprite.costume)
        .into_iter()
        .for_each(|costume| ui::paint_picture(ui.painter(), &costume.asset.bytes, room, 2.0));
    if ui.rect_contains_pointer(response.rect) {
        desk.sprite_under_pointer = Some(target);
        if is_dragging && target != desk.target {
            ui.painter().rect_stroke(response.rect, 10, Stroke::new(3.0, ui::GO), egui::StrokeKind::Inside);
        }
    }
    if response.clicked() || response.secondary_clicked() {
        desk.target = target;
    }
    if target > 0 {
        reorder(ui, desk, target, &response);
        response.context_menu(|ui| {
            ui.set_width(170.0);
            for (icon, label, to) in [(Icon::Back, "Move earlier", target - 1), (Icon::Next, "Move later", target + 1)]
            {
                if (1..desk.project().targets.len()).contains(&to) && ui::row(ui, Some(icon), label, false).clicked() {
                    desk.move_sprite(target, to);
                }
            }
            if ui::row(ui, Some(Icon::Copy), "Duplicate", false).clicked() {
                desk.add_sprite(duplicate(desk.live_sprite(target)));
            }
            if ui::row(ui, Some(Icon::Bin), "Delete", false).clicked() {
                ask_to_delete(desk);
            }
        });
    }
}

/// A tile that is dragged onto another takes its place.
fn reorder(ui: &Ui, desk: &mut Desk, target: usize, tile: &egui::Response) {
    let tile = tile.interact(egui::Sense::click_and_drag());
    tile.dnd_set_drag_payload(target);
    if tile.dnd_hover_payload::<usize>().is_some() {
        ui.painter().rect_stroke(tile.rect, 10, Stroke::new(3.0, ui::GO), egui::StrokeKind::Inside);
    }
    if let Some(from) = tile.dnd_release_payload::<usize>().filter(|from| **from < desk.project().targets.len()) {
        desk.move_sprite(*from, target);
    }
}

fn duplicate(sprite: Sprite) -> Sprite {
    let copy = |script: &Arc<Script>| {
        Arc::new(Script { position: script.position, blocks: script.blocks.iter().map(Block::duplicate).collect() })
    };
    Sprite {
        scripts: sprite.scripts.iter().map(copy).collect(),
        scripts_file: None,
        x: sprite.x + 20.0,
        y: sprite.y - 20.0,
        ..sprite
    }
}

fn ask_to_delete(desk: &mut Desk) {
    let (name, mut uses) = (&desk.sprite().name, 0);
    for other in desk.project().targets.iter().filter(|other| other.name != *name) {
        other.walk_menus(&mut |_, menu, chosen| uses += usize::from(menu.lists_sprites() && chosen == name));
    }
    let text = if uses == 0 {
        "Undo brings it back.".into()
    } else {
        format!("Other sprites' blocks name it {}. Undo brings it back.", times(uses))
    };
    desk.dialog = Some(Dialog::Confirm {
        title: format!("Delete {name:?}?"),
        text,
        question: Question::DeleteSprite(desk.target),
    });
}

fn properties(ui: &mut Ui, desk: &mut Desk) {
    let (target, sprite) = (desk.target, desk.live_sprite(desk.target));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if target == 0 {
            ui.label(egui::RichText::new(ui::tr("Stage")).font(ui::bold(15.0)));
        } else if let Some(name) =
            ui::field(ui, "Name", &ui::own(&sprite.name), (ui.available_width() - 284.0).clamp(50.0, 190.0))
                .filter(|name| !name.trim().is_empty())
        {
            let name =
                unused_name(name.trim(), |name| desk.project().sprite_named(name).is_some_and(|other| other != target));
            desk.edit(|project| project.rename_sprite(target, &name));
        }
        let (icon, name) =
            if sprite.visible { (Icon::Eye, "Hide this sprite") } else { (Icon::EyeShut, "Show this sprite") };
        if target > 0 && ui::icon_button(ui, icon, name, Look::Outline).clicked() {
            desk.edit_pose(target, |sprite| sprite.visible = !sprite.visible);
        }
        if target > 0 && ui::icon_button(ui, Icon::Bin, "Delete this sprite", Look::Outline).clicked() {
            ask_to_delete(desk);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui::button(ui, Some(Icon::Plus), "Add sprite", Look::PRIMARY).clicked() {
                desk.dialog = Some(Dialog::library(Shelf::Sprites));
            }
            if ui::action(ui, Icon::Brush, "Paint a new sprite", true) {
                desk.add_sprite(Sprite {
                    costumes: vec![super::assets::blank_costume()],
                    ..Sprite::new(ui::tr("Sprite1"))
                });
                desk.tab = Tab::Costumes;
            }
            if ui::icon_button(ui, Icon::Folder, "Add a sprite from a picture or a .sprite3 file", Look::Outline)
                .clicked()
            {
                desk.dialog = Some(Dialog::files(Purpose::Import(Shelf::Sprites), desk));
            }
        });
    });
    ui.horizontal(|ui| {
        if target == 0 {
            if ui::button(ui, Some(Icon::Brush), "Backdrops", Look::Outline).clicked() {
                desk.tab = Tab::Costumes;
            }
            return;
        }
        ui.spacing_mut().item_spacing.x = 6.0;
        let width = ((ui.available_width() - 180.0) / 4.0).clamp(32.0, 64.0);
        type Part = fn(&mut Sprite) -> &mut f64;
        let parts: [(&str, Part); 4] =
            [("x", |s| &mut s.x), ("y", |s| &mut s.y), ("Size", |s| &mut s.size), ("Direction", |s| &mut s.direction)];
        for (label, part) in parts {
            if let Some(value) = ui::number_field(ui, label, *part(&mut sprite.clone()), width) {
                desk.edit_pose(target, |sprite| *part(sprite) = value);
            }
        }
        ui::menu(&ui::icon_button(ui, Icon::Dots, "More about this sprite", Look::Outline), 240.0, |ui| {
            more(ui, desk, &sprite)
        });
    });
}

fn more(ui: &mut Ui, desk: &mut Desk, sprite: &Sprite) {
    let styles = [
        (RotationStyle::AllAround, "Turns all around"),
        (RotationStyle::LeftRight, "Faces left or right"),
        (RotationStyle::Fixed, "Does not turn"),
    ];
    for (style, label) in styles {
        if ui::row(ui, None, label, sprite.rotation_style == style).clicked() {
            desk.edit_pose(desk.target, |sprite| sprite.rotation_style = style);
        }
    }
    ui.separator();
    if ui::row(ui, sprite.draggable.then_some(Icon::Check), "Players can drag it", sprite.draggable).clicked() {
        desk.edit_pose(desk.target, |sprite| sprite.draggable ^= true);
    }
    if ui::row(ui, Some(Icon::Copy), "Duplicate", false).clicked() {
        desk.add_sprite(duplicate(sprite.clone()));
    }
}
