//! Under the stage: the chosen sprite's properties, and the list of sprites.

use std::sync::Arc;

use egui::{Color32, Rect, Stroke, Ui, vec2};
use pounce_blocks::{RotationStyle, Script, Sprite, unused_name};
use pounce_ui::{self as ui, Icon, Look, Message, msg};

use crate::desk::Desk;
use crate::requests::{Deletion, Purpose, Request, Shelf, Shelved};
use crate::selection::Tab;
use crate::shelves;

const TILE: egui::Vec2 = vec2(70.0, 74.0);

/// While blocks are being dragged, the sprite under them is ringed: dropping there copies them. Returns the
/// sprite that is under the pointer.
pub fn show(ui: &mut Ui, rect: Rect, desk: &mut Desk, is_dragging: bool, has_properties: bool) -> Option<usize> {
    ui::paint_card(ui, rect, ui::colors().card);
    let (top, list) = rect.split_top_bottom_at_y(rect.top() + if has_properties { 86.0 } else { 0.0 });
    if has_properties {
        ui.painter().hline(rect.x_range(), top.bottom(), Stroke::new(1.0, ui::colors().line));
        properties(
            &mut ui::column(ui, top.shrink2(vec2(12.0, 9.0)), &format!("properties {}", desk.selection.target)),
            desk,
        );
    }
    let (mut pointed, hides_checks) = (None, crate::class::is_pupils_copy(desk.project()));
    egui::ScrollArea::vertical().auto_shrink(false).show(&mut ui::column(ui, list.shrink(10.0), "sprites"), |ui| {
        shelves::in_folders(ui, desk, Shelf::Sprites, |ui, desk, target| {
            let is_hidden = hides_checks && target > 0 && desk.project().targets[target].is_judge();
            if !is_hidden && tile(ui, desk, target, is_dragging) {
                pointed = Some(target);
            }
        });
    });
    pointed
}

/// Returns whether it is under the pointer.
fn tile(ui: &mut Ui, desk: &mut Desk, target: usize, is_dragging: bool) -> bool {
    let sprite = desk.project().targets[target].clone();
    let (response, room) = ui::tile(ui, TILE, &desk.sprite_label(target), target == desk.selection.target);
    if target == 0 {
        ui.painter().rect(
            room.shrink2(vec2(2.0, 0.0)),
            4,
            Color32::WHITE,
            Stroke::new(1.0, ui::colors().line),
            egui::StrokeKind::Inside,
        );
    }
    sprite
        .costumes
        .get(sprite.costume)
        .into_iter()
        .for_each(|costume| ui::paint_picture(ui.painter(), &costume.asset.bytes, room, 2.0));
    let is_pointed = ui.rect_contains_pointer(response.rect);
    if is_pointed && is_dragging && target != desk.selection.target {
        ui.painter().rect_stroke(response.rect, 10, Stroke::new(3.0, ui::GO), egui::StrokeKind::Inside);
    }
    if shelves::follow_drags(ui, desk, Shelved::sprite(target), &response)
        || response.clicked()
        || response.secondary_clicked()
    {
        desk.selection.target = target;
    }
    if target > 0 {
        response.context_menu(|ui| {
            ui.set_width(230.0);
            ui::filtered(ui, |ui| tile_menu(ui, desk, target));
        });
    }
    is_pointed
}

fn tile_menu(ui: &mut Ui, desk: &mut Desk, target: usize) {
    for (icon, label, to) in [(Icon::Back, msg::MOVE_EARLIER, target - 1), (Icon::Next, msg::MOVE_LATER, target + 1)] {
        if (1..desk.project().targets.len()).contains(&to) && ui::row(ui, Some(icon), label, false).clicked() {
            desk.move_sprite(target, to);
        }
    }
    if ui::row(ui, Some(Icon::Copy), msg::DUPLICATE, false).clicked() {
        desk.add_sprite(duplicate(desk.live_sprite(target)));
    }
    shelves::menu(ui, desk, Shelved::sprite(target));
    if ui::row(ui, Some(Icon::Bin), msg::DELETE, false).clicked() {
        ask_to_delete(desk);
    }
}

fn duplicate(sprite: Sprite) -> Sprite {
    let copy = |script: &Arc<Script>| Arc::new(Script { position: script.position, ..script.duplicate() });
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
    desk.ask(Request::Delete(Deletion::Sprite { target: desk.selection.target, name: name.clone(), uses }));
}

fn properties(ui: &mut Ui, desk: &mut Desk) {
    let (target, sprite) = (desk.selection.target, desk.live_sprite(desk.selection.target));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        if target == 0 {
            ui.label(egui::RichText::new(msg::STAGE.text()).font(ui::bold(15.0)));
        } else if let Some(name) =
            ui::field(ui, msg::NAME, &ui::own(&sprite.name), (ui.available_width() - 284.0).clamp(50.0, 190.0))
                .filter(|name| !name.trim().is_empty())
        {
            let name =
                unused_name(name.trim(), |name| desk.project().sprite_named(name).is_some_and(|other| other != target));
            desk.edit(|project| project.rename_sprite(target, &name));
        }
        let (icon, name) =
            if sprite.visible { (Icon::Eye, msg::HIDE_THIS_SPRITE) } else { (Icon::EyeShut, msg::SHOW_THIS_SPRITE) };
        if target > 0 && ui::icon_button(ui, icon, name, Look::Outline).clicked() {
            desk.edit_pose(target, |sprite| sprite.visible = !sprite.visible);
        }
        if target > 0 && ui::icon_button(ui, Icon::Bin, msg::DELETE_THIS_SPRITE, Look::Outline).clicked() {
            ask_to_delete(desk);
        }
        ui.with_layout(egui::Layout::right_to_left(egui::Align::Center), |ui| {
            if ui::button(ui, Some(Icon::Plus), msg::ADD_SPRITE, Look::PRIMARY).clicked() {
                desk.ask(Request::Library(Shelf::Sprites));
            }
            if ui::action(ui, Icon::Brush, msg::PAINT_A_NEW_SPRITE, true) {
                desk.add_sprite(Sprite {
                    costumes: vec![crate::assets::blank_costume()],
                    ..Sprite::new(msg::SPRITE1.text())
                });
                desk.selection.tab = Tab::Costumes;
            }
            if ui::icon_button(ui, Icon::Folder, msg::ADD_SPRITE_FROM_FILE, Look::Outline).clicked() {
                desk.ask(Request::Files(Purpose::Import(Shelf::Sprites)));
            }
        });
    });
    ui.horizontal(|ui| {
        if target == 0 {
            if ui::button(ui, Some(Icon::Brush), msg::BACKDROPS, Look::Outline).clicked() {
                desk.selection.tab = Tab::Costumes;
            }
            return;
        }
        ui.spacing_mut().item_spacing.x = 6.0;
        let width = ((ui.available_width() - 180.0) / 4.0).clamp(32.0, 64.0);
        type Part = fn(&mut Sprite) -> &mut f64;
        let parts: [(Message, Part); 4] = [
            (msg::LABEL_X, |s| &mut s.x),
            (msg::LABEL_Y, |s| &mut s.y),
            (msg::SIZE, |s| &mut s.size),
            (msg::DIRECTION, |s| &mut s.direction),
        ];
        for (label, part) in parts {
            if let Some(value) = ui::number_field(ui, label, *part(&mut sprite.clone()), width) {
                desk.edit_pose(target, |sprite| *part(sprite) = value);
            }
        }
        ui::menu(&ui::icon_button(ui, Icon::Dots, msg::MORE_ABOUT_THIS_SPRITE, Look::Outline), 240.0, |ui| {
            more(ui, desk, &sprite)
        });
    });
}

fn more(ui: &mut Ui, desk: &mut Desk, sprite: &Sprite) {
    let styles = [
        (RotationStyle::AllAround, msg::TURNS_ALL_AROUND),
        (RotationStyle::LeftRight, msg::FACES_LEFT_OR_RIGHT),
        (RotationStyle::Fixed, msg::DOES_NOT_TURN),
    ];
    for (style, label) in styles {
        if ui::row(ui, None, label, sprite.rotation_style == style).clicked() {
            desk.edit_pose(desk.selection.target, |sprite| sprite.rotation_style = style);
        }
    }
    ui.separator();
    if ui::row(ui, sprite.draggable.then_some(Icon::Check), msg::PLAYERS_CAN_DRAG_IT, sprite.draggable).clicked() {
        desk.edit_pose(desk.selection.target, |sprite| sprite.draggable ^= true);
    }
    if ui::row(ui, Some(Icon::Copy), msg::DUPLICATE, false).clicked() {
        desk.add_sprite(duplicate(sprite.clone()));
    }
    shelves::menu(ui, desk, Shelved::sprite(desk.selection.target));
}
