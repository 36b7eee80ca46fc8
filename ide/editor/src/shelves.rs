//! The tiles of sprites, costumes and sounds: their folders, and dragging one onto another.

use egui::{Rect, Response, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};
use indexmap::IndexSet;
use pounce_blocks::{Category, Project, Sprite};
use pounce_ui::{self as ui, Icon, Look, msg};

use crate::carrying::{self, Parcel};
use crate::desk::Desk;
use crate::requests::{Naming, Request, Shelf, Shelved};

pub const TILE: Vec2 = vec2(112.0, 88.0);

/// The folder of each thing on a shelf. One that is in none has an empty name.
fn folders(project: &Project, shelf: Shelf, target: usize) -> Vec<String> {
    let sprite = &project.targets[target];
    match shelf {
        Shelf::Sprites => project.targets.iter().map(|sprite| sprite.folder.clone()).collect(),
        Shelf::Sounds => sprite.sounds.iter().map(|sound| sound.folder.clone()).collect(),
        Shelf::Costumes | Shelf::Tiles => sprite.costumes.iter().map(|costume| costume.folder.clone()).collect(),
    }
}

/// Its number stays the same, as scripts may count on that.
pub fn put_in_folder(sprite: &mut Sprite, thing: Shelved, folder: &str) {
    let own = match thing.shelf {
        Shelf::Sprites => &mut sprite.folder,
        Shelf::Sounds => &mut sprite.sounds[thing.index].folder,
        Shelf::Costumes | Shelf::Tiles => &mut sprite.costumes[thing.index].folder,
    };
    folder.clone_into(own);
}

fn shift<T>(things: &mut Vec<T>, from: usize, to: usize) {
    let thing = things.remove(from);
    things.insert(to, thing);
}

/// Gives `thing` the place and the folder of `onto`.
fn take_place(desk: &mut Desk, thing: Shelved, onto: Shelved) {
    let folder = folders(desk.project(), onto.shelf, onto.target).swap_remove(onto.index);
    match thing.shelf {
        Shelf::Sprites => desk.edit(|project| {
            put_in_folder(project.target_mut(thing.target), thing, &folder);
            shift(&mut project.targets, thing.index, onto.index);
        }),
        Shelf::Sounds => desk.edit_sprite(None, |sprite| {
            put_in_folder(sprite, thing, &folder);
            shift(&mut sprite.sounds, thing.index, onto.index);
        }),
        Shelf::Costumes | Shelf::Tiles => desk.edit_pose(thing.target, |sprite| {
            put_in_folder(sprite, thing, &folder);
            shift(&mut sprite.costumes, thing.index, onto.index);
            sprite.costume = onto.index;
        }),
    }
}

fn copy_to(desk: &mut Desk, thing: Shelved, other: usize) {
    let (source, name) = (desk.project().targets[thing.target].clone(), desk.sprite_label(other));
    if thing.shelf == Shelf::Sounds {
        desk.edit(|project| project.target_mut(other).add_sound(source.sounds[thing.index].clone()));
    } else {
        desk.edit_pose(other, |sprite| sprite.add_costume(source.costumes[thing.index].clone()));
    }
    desk.tell(msg::copied_to(&name));
}

/// What has been let go over a place that `takes` it. Until then, the place is ringed.
fn dropped(ui: &Ui, desk: &Desk, place: &Response, takes: impl Fn(Shelved) -> bool) -> Option<Shelved> {
    let project = desk.project();
    let is_there = |thing: Shelved| {
        thing.target < project.targets.len() && thing.index < folders(project, thing.shelf, thing.target).len()
    };
    place.dnd_hover_payload::<Shelved>().filter(|thing| is_there(**thing) && takes(**thing))?;
    ui.painter().rect_stroke(place.rect, 10, Stroke::new(3.0, ui::GO), StrokeKind::Inside);
    place.dnd_release_payload::<Shelved>().map(|thing| *thing)
}

/// Lets a tile be dragged, and dropped on. Returns whether another has taken its place.
pub fn follow_drags(ui: &Ui, desk: &mut Desk, own: Shelved, tile: &Response) -> bool {
    let is_stage = own == Shelved::sprite(0);
    let tile = tile.interact(Sense::click_and_drag());
    if !is_stage {
        tile.dnd_set_drag_payload(own);
    }
    let takes = |thing: Shelved| {
        if thing.shelf == own.shelf {
            thing != own && !is_stage
        } else {
            own.shelf == Shelf::Sprites && thing.target != own.target
        }
    };
    let Some(thing) = dropped(ui, desk, &tile, takes) else { return false };
    if thing.shelf == own.shelf {
        take_place(desk, thing, own);
    } else {
        copy_to(desk, thing, own.target);
    }
    thing.shelf == own.shelf
}

/// Returns whether the folder is open.
fn folder_row(ui: &mut Ui, desk: &mut Desk, shelf: Shelf, folder: &str, count: usize) -> bool {
    let id = ui.scope_id().with(("folder", folder));
    let mut is_shut = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let row =
        ui::name_row(ui, Some(if is_shut { Icon::Folder } else { Icon::Below }), &format!("{folder} ({count})"), false);
    is_shut ^= row.clicked();
    ui.data_mut(|data| data.insert_temp(id, is_shut));
    if let Some(thing) = dropped(ui, desk, &row, |thing| thing.shelf == shelf) {
        desk.edit(|project| put_in_folder(project.target_mut(thing.target), thing, folder));
    }
    !is_shut
}

/// Has `tile` show each thing by its index: those in no folder, and then those in each open folder.
pub fn in_folders(ui: &mut Ui, desk: &mut Desk, shelf: Shelf, mut tile: impl FnMut(&mut Ui, &mut Desk, usize)) {
    let (all, revision) = (folders(desk.project(), shelf, desk.selection.target), desk.document.revision());
    let names: IndexSet<&str> = [""].into_iter().chain(all.iter().map(String::as_str)).collect();
    for folder in names {
        let members: Vec<usize> = (0..all.len()).filter(|index| all[*index] == folder).collect();
        if members.is_empty() || !(folder.is_empty() || folder_row(ui, desk, shelf, folder, members.len())) {
            continue;
        }
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing = vec2(7.0, 7.0);
            // After an edit the indices are out of date until the next frame.
            for index in members {
                if desk.document.revision() == revision {
                    tile(ui, desk, index);
                }
            }
        });
    }
}

pub fn paint_speaker(ui: &Ui, room: Rect) {
    Icon::Speaker.paint(
        ui.painter(),
        Rect::from_center_size(room.center(), Vec2::splat(36.0)),
        ui::category_color(Some(Category::Sound)),
    );
}

/// The chosen sprite's costumes or sounds. Returns the one to choose next.
pub fn show(ui: &mut Ui, desk: &mut Desk, shelf: Shelf, chosen: usize) -> Option<usize> {
    let (target, mut next) = (desk.selection.target, None);
    let tile = |ui: &mut Ui, desk: &mut Desk, index: usize| {
        let (sprite, own) = (desk.project().targets[target].clone(), Shelved { shelf, target, index });
        let name = if shelf == Shelf::Sounds { &sprite.sounds[index].name } else { &sprite.costumes[index].name };
        let (response, room) = ui::tile(ui, TILE, &ui::own(name), index == chosen);
        if shelf == Shelf::Sounds {
            paint_speaker(ui, room);
        } else if ui.is_rect_visible(room) {
            ui::paint_picture(ui.painter(), &sprite.costumes[index].asset.bytes, room, 2.0);
        }
        ui.painter().text(room.min, egui::Align2::LEFT_TOP, index + 1, ui::bold(11.0), ui::colors().faint_ink);
        if follow_drags(ui, desk, own, &response) || response.clicked() {
            next = Some(index);
        }
        response.context_menu(|ui| {
            ui.set_width(230.0);
            ui::filtered(ui, |ui| menu(ui, desk, own));
        });
    };
    egui::ScrollArea::vertical().id_salt(target).auto_shrink(false).show(ui, |ui| in_folders(ui, desk, shelf, tile));
    next
}

/// The rows that every sprite, costume and sound has.
pub fn menu(ui: &mut Ui, desk: &mut Desk, thing: Shelved) {
    let all = folders(desk.project(), thing.shelf, thing.target);
    let Some(own) = all.get(thing.index) else { return };
    if ui::row(ui, Some(Icon::Backpack), msg::PUT_IN_THE_BACKPACK, false).clicked() {
        carrying::put_in_backpack(desk, &Parcel::of(desk, thing));
    }
    if ui::row(ui, Some(Icon::Up), msg::EXPORT_MENU, false).clicked() {
        carrying::export(desk, thing);
    }
    if ui::row(ui, Some(Icon::Plus), msg::NEW_FOLDER_MENU, false).clicked() {
        desk.ask(Request::name(Naming::Folder(thing), ""));
    }
    let others: IndexSet<&str> = all.iter().map(String::as_str).chain([""]).filter(|folder| folder != own).collect();
    for folder in others {
        let label = if folder.is_empty() { msg::TAKE_OUT_OF_THE_FOLDER.text() } else { msg::move_to_folder(folder) };
        if ui::row(ui, Some(Icon::Folder), label, false).clicked() {
            desk.edit(|project| put_in_folder(project.target_mut(thing.target), thing, folder));
        }
    }
}

/// A button that opens those rows.
pub fn menu_button(ui: &mut Ui, desk: &mut Desk, thing: Shelved) {
    ui::menu(&ui::icon_button(ui, Icon::Dots, msg::MORE_ABOUT_THIS, Look::Outline), 230.0, |ui| menu(ui, desk, thing));
}
