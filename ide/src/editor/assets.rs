//! The Costumes and Sounds tabs: a list on the left, and the chosen one beside it.

use std::path::Path;

use egui::{Color32, Rect, Stroke, Ui, Vec2, pos2, vec2};
use pounce_blocks::{Asset, Costume, Sound, Sprite, unused_name};

use super::desk::Desk;
use super::dialogs::{Dialog, Purpose, Shelf};
use crate::ui::{self, Icon, Look};

const TILE: Vec2 = vec2(96.0, 92.0);
const BARS: usize = 160;

#[derive(Default)]
pub struct Assets {
    sound: usize,
    /// The sound that was last drawn, with its length in seconds and the loudness of each bar.
    waveform: Option<(Asset, f64, Vec<f32>)>,
}

/// Paints the tab's card and the buttons that add to it. Returns the list, the heading and the room for the rest.
fn frame(ui: &mut Ui, rect: Rect, desk: &mut Desk, shelf: Shelf) -> (Ui, Ui, Rect) {
    ui::paint_card(ui, rect, Color32::WHITE);
    let (side, main) = rect.split_left_right_at_x(rect.left() + 2.0 * TILE.x + 40.0);
    ui.painter().vline(side.right(), rect.y_range(), Stroke::new(1.0, ui::LINE));
    let mut list = ui::column(ui, side.shrink(12.0), "list");
    list.horizontal(|ui| {
        if ui::button(ui, Some(Icon::Plus), "Library", Look::PRIMARY).clicked() {
            desk.dialog = Some(Dialog::library(shelf));
        }
        if ui::button(ui, Some(Icon::Folder), "File", Look::Outline).clicked() {
            desk.dialog = Some(Dialog::files(Purpose::Import(shelf), desk));
        }
    });
    list.add_space(4.0);
    let (heading, room) = main.shrink(12.0).split_top_bottom_at_y(main.top() + 44.0);
    (list, ui::strip(ui, heading, &format!("heading {}", desk.target), false), room.with_min_y(room.top() + 12.0))
}

/// Shows named tiles, and returns the one that was clicked.
fn tiles<'a>(
    ui: &mut Ui,
    names: impl Iterator<Item = &'a String>,
    chosen: usize,
    paint: impl Fn(&Ui, usize, Rect),
) -> Option<usize> {
    let (mut clicked, id) = (None, ui.scope_id());
    let was_chosen: usize = ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or_default(id), chosen));
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for (index, name) in names.enumerate() {
                let (response, room) = ui::tile(ui, TILE, name, index == chosen);
                paint(ui, index, room);
                ui.painter().text(room.min, egui::Align2::LEFT_TOP, index + 1, ui::bold(10.0), ui::FAINT_INK);
                if index == chosen && was_chosen != chosen {
                    response.scroll_to_me(None);
                }
                clicked = clicked.or(response.clicked().then_some(index));
            }
        });
    });
    clicked
}

fn renamed<'a>(ui: &mut Ui, old: &str, others: impl Iterator<Item = &'a String> + Clone) -> Option<String> {
    let name = ui::field(ui, old, old, 200.0).filter(|name| !name.trim().is_empty() && name.trim() != old)?;
    Some(unused_name(name.trim(), |name| others.clone().any(|other| other == name)))
}

pub fn costumes(ui: &mut Ui, rect: Rect, desk: &mut Desk) {
    let (mut list, mut heading, room) = frame(ui, rect, desk, Shelf::Costumes);
    let (target, sprite) = (desk.target, desk.live_sprite(desk.target));
    let (worn, names) = (sprite.costume, sprite.costumes.iter().map(|costume| &costume.name));
    if let Some(index) = tiles(&mut list, names.clone(), worn, |ui, index, room| {
        ui::paint_picture(ui.painter(), &sprite.costumes[index].asset.bytes, room, 2.0)
    }) {
        desk.edit_pose(target, |sprite| sprite.costume = index);
    }
    if let Some(name) = renamed(&mut heading, &sprite.costumes[worn].name, names) {
        desk.edit(|project| project.rename_costume(target, worn, &name));
    }
    if heading.add_enabled_ui(worn > 0, |ui| ui::button(ui, Some(Icon::Up), "Move up", Look::Outline)).inner.clicked() {
        desk.edit_pose(target, |sprite| {
            sprite.costumes.swap(worn, worn - 1);
            sprite.costume -= 1;
        });
    }
    if heading
        .add_enabled_ui(sprite.costumes.len() > 1, |ui| ui::button(ui, Some(Icon::Bin), "Delete", Look::Outline))
        .inner
        .clicked()
    {
        desk.edit_pose(target, |sprite| {
            sprite.costumes.remove(worn);
            sprite.costume = worn.saturating_sub(1);
        });
    }
    ui.painter().rect_filled(room, 10, ui::BACKGROUND);
    // Whole steps of size keep a window that is being resized from rasterising it on every frame.
    let steps = (room.shrink(20.0).size() / 64.0).floor() * 64.0;
    ui::paint_picture(
        ui.painter(),
        &sprite.costumes[worn].asset.bytes,
        Rect::from_center_size(room.center(), steps),
        4.0,
    );
}

impl Assets {
    pub fn sounds(&mut self, ui: &mut Ui, rect: Rect, desk: &mut Desk) {
        let (mut list, mut heading, room) = frame(ui, rect, desk, Shelf::Sounds);
        let (target, sounds) = (desk.target, desk.sprite().sounds.clone());
        let (index, names) = (self.sound.min(sounds.len().saturating_sub(1)), sounds.iter().map(|sound| &sound.name));
        let clicked = tiles(&mut list, names.clone(), index, |ui, _, room| paint_speaker(ui, room));
        self.sound = clicked.unwrap_or(index);
        let Some(sound) = sounds.get(self.sound) else {
            ui.painter().text(
                room.center(),
                egui::Align2::CENTER_CENTER,
                "No sounds yet. Pick one from the library.",
                ui::regular(15.0),
                ui::FAINT_INK,
            );
            return;
        };
        if let Some(name) = renamed(&mut heading, &sound.name, names) {
            desk.edit(|project| project.rename_sound(target, self.sound, &name));
        }
        if ui::button(&mut heading, Some(Icon::Play), "Play", Look::PRIMARY).clicked() || clicked.is_some() {
            desk.session.preview(pounce_engine::Sound::new("", sound.asset.bytes.clone()));
        }
        if ui::button(&mut heading, Some(Icon::Bin), "Delete", Look::Outline).clicked() {
            desk.edit_sprite(None, |sprite| sprite.sounds.drain(self.sound..=self.sound).for_each(drop));
        }
        self.paint_waveform(ui, room.with_max_y(room.top() + 220.0), &sound.asset);
    }

    fn paint_waveform(&mut self, ui: &Ui, room: Rect, asset: &Asset) {
        self.waveform.take_if(|(drawn, ..)| !std::sync::Arc::ptr_eq(&drawn.bytes, &asset.bytes));
        let (_, seconds, bars) = self.waveform.get_or_insert_with(|| {
            let samples = pounce_engine::Sound::new("", asset.bytes.clone()).decode().unwrap_or_default();
            let peak = |chunk: &[[f32; 2]]| chunk.iter().map(|[left, _]| left.abs()).fold(0.0, f32::max);
            (
                asset.clone(),
                samples.frames.len() as f64 / f64::from(samples.rate.max(1)),
                samples.frames.chunks(samples.frames.len() / BARS + 1).map(peak).collect(),
            )
        });
        let (color, inner) = (ui::category_color(Some(pounce_blocks::Category::Sound)), room.shrink(16.0));
        ui.painter().rect_filled(room, 10, color.gamma_multiply(0.1));
        for (index, peak) in bars.iter().enumerate() {
            let center = pos2(inner.left() + inner.width() * index as f32 / bars.len() as f32, inner.center().y);
            ui.painter().rect_filled(
                Rect::from_center_size(
                    center,
                    vec2(inner.width() / BARS as f32 * 0.7, (peak.sqrt() * inner.height()).max(2.0)),
                ),
                2,
                color,
            );
        }
        ui.painter().text(
            room.right_bottom() + vec2(0.0, 6.0),
            egui::Align2::RIGHT_TOP,
            format!("{seconds:.2} seconds"),
            ui::regular(13.0),
            ui::FAINT_INK,
        );
    }
}

pub fn paint_speaker(ui: &Ui, room: Rect) {
    Icon::Speaker.paint(
        ui.painter(),
        Rect::from_center_size(room.center(), Vec2::splat(36.0)),
        ui::category_color(Some(pounce_blocks::Category::Sound)),
    );
}

/// Adds pictures or sounds to the chosen sprite, or makes a new sprite of the pictures.
pub fn add(desk: &mut Desk, shelf: Shelf, name: &str, assets: Vec<Asset>) {
    let sprite = |assets: Vec<Asset>| Sprite {
        costumes: assets.into_iter().map(Costume::new).collect(),
        ..Sprite::new(super::notices::sentence(name))
    };
    match shelf {
        Shelf::Sprites => {
            // Each lands at another place on a ring, so that none hides the last.
            let place = (pounce_engine::Vec2::from_direction(desk.project().targets.len() as f64 * 137.5) * 120.0)
                .map(f64::round);
            desk.add_sprite(Sprite { x: place.x, y: place.y, ..sprite(assets) });
        }
        Shelf::Costumes => desk.edit_pose(desk.target, |sprite| {
            for costume in assets.into_iter().map(Costume::new) {
                let name = unused_name(&costume.name, |name| sprite.costumes.iter().any(|other| other.name == name));
                sprite.costume = sprite.costumes.len();
                sprite.costumes.push(Costume { name, ..costume });
            }
        }),
        Shelf::Sounds => desk.edit_sprite(None, |sprite| {
            for asset in assets {
                let name = unused_name(asset.stem(), |name| sprite.sounds.iter().any(|other| other.name == name));
                sprite.sounds.push(Sound { name, asset });
            }
        }),
    }
}

/// Adds a file, or says why it cannot be used.
pub fn import(desk: &mut Desk, shelf: Shelf, path: &Path) -> Result<(), String> {
    if path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("sprite3")) {
        let opened = pounce_blocks::open_sprite(path).map_err(|error| error.to_string())?;
        desk.add_sprite(opened.value);
        desk.dialog = Dialog::repairs(opened.warnings);
        return Ok(());
    }
    let asset = pounce_blocks::open_asset(path, if shelf == Shelf::Sounds { "sounds" } else { "art" })
        .map_err(|error| error.to_string())?;
    let problem = match shelf {
        Shelf::Sounds => (!pounce_engine::Sound::new("", asset.bytes.clone()).is_readable())
            .then(|| "it is damaged, or is not WAV or MP3".to_owned()),
        _ => pounce_engine::Art::new(&asset.bytes).problem().map(str::to_owned),
    };
    problem.map_or(Ok(()), |problem| Err(format!("{}: {problem}", path.display())))?;
    add(desk, shelf, asset.clone().stem(), vec![asset]);
    Ok(())
}
