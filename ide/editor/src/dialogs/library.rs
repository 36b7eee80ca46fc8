//! The library of art and sounds.

use egui::{Ui, vec2};
use indexmap::IndexMap;
use pounce_blocks::Asset;
use pounce_ui::{self as ui, Look, Message, msg};

use super::parts::{Step, buttons};
use crate::assets;
use crate::desk::Desk;
use crate::requests::Shelf;

pub struct LibraryDialog {
    shelf: Shelf,
    title: Message,
    /// Under each heading, the things on offer by name. A sprite has several pictures.
    sections: Vec<(&'static str, IndexMap<String, Vec<Asset>>)>,
    search: String,
    /// The sound that the pointer last rested on, which is played once.
    heard: Option<(usize, usize)>,
}

/// The sprite that a picture belongs to: `fox-run2` is the fox's. Scenery belongs to none.
fn sprite_of(stem: &str) -> Option<&str> {
    let name = stem.trim_end_matches(|c: char| c.is_ascii_digit());
    let (first, rest) = name.split_once('-').unwrap_or((name, ""));
    match first {
        "ground" | "slope" | "ledge" | "wall" | "hang" | "front" | "deco1" | "deco2" | "deco3" | "tile" | "sky"
        | "far" | "mid" | "near" | "story" | "backdrop" | "stars" | "logo" | "text" => None,
        "enemy" => Some(rest),
        _ => Some(first),
    }
}

impl LibraryDialog {
    /// The pictures that fill a stage.
    pub fn backdrops() -> Self {
        let all = Self::new(Shelf::Costumes);
        let things = all.sections.into_iter().flat_map(|(_, things)| things);
        let things = things.filter(|(name, _)| ["sky", "backdrop", "story"].iter().any(|kind| name.starts_with(kind)));
        Self { title: msg::PICK_A_BACKDROP, sections: vec![("backdrops", things.collect())], ..all }
    }

    pub fn new(shelf: Shelf) -> Self {
        let section = |(heading, assets): (&'static str, Vec<Asset>)| {
            let mut things: IndexMap<String, Vec<Asset>> = IndexMap::new();
            for asset in assets {
                let name = if shelf == Shelf::Sprites { sprite_of(asset.stem()) } else { Some(asset.stem()) }
                    .map(str::to_owned);
                name.into_iter().for_each(|name| things.entry(name).or_default().push(asset.clone()));
            }
            things.values_mut().for_each(|frames| {
                frames.sort_by_key(|frame| {
                    (
                        !["idle", "walk", "fly", "full", "-on"].iter().any(|pose| frame.stem().contains(pose)),
                        frame.stem().matches('-').count(),
                        !frame.stem().contains("idle"),
                    )
                })
            });
            things.sort_by_cached_key(|name, _| shelf == Shelf::Tiles && !name.starts_with("tile"));
            (heading, things)
        };
        let sections = pounce_projects::library(if shelf == Shelf::Sounds { "sounds" } else { "art" })
            .into_iter()
            .map(section)
            .collect();
        let title =
            [msg::PICK_A_SPRITE, msg::PICK_A_COSTUME, msg::PICK_A_SOUND, msg::PICK_A_TILE_PICTURE][shelf as usize];
        Self { shelf, title, sections, search: String::new(), heard: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Step {
        let room = ui.ctx().content_rect().size();
        ui.set_width((room.x - 120.0).clamp(300.0, 850.0));
        ui.horizontal(|ui| {
            ui::heading(ui, self.title);
            ui.add_space(12.0);
            let search = ui.add(ui::text_box(&mut self.search).hint_text(msg::SEARCH.text()).desired_width(200.0));
            if ui.memory(|memory| memory.focused().is_none()) {
                search.request_focus();
            }
        });
        let (search, height, mut chosen) =
            (self.search.trim().to_lowercase(), (room.y - 220.0).clamp(120.0, 520.0), None);
        let fits = |name: &String| name.contains(&search) || ui::library_name(name).contains(&search);
        egui::ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height).show(ui, |ui| {
            for (section, (heading, things)) in
                self.sections.iter().enumerate().filter(|(_, (_, things))| things.keys().any(&fits))
            {
                ui.label(
                    egui::RichText::new(ui::capitalised(&ui::library_name(heading).replace('-', " ")))
                        .font(ui::bold(14.0)),
                );
                ui.horizontal_wrapped(|ui| {
                    for (index, (name, assets)) in things.iter().enumerate().filter(|(_, (name, _))| fits(name)) {
                        let (response, room) = ui::tile(ui, vec2(96.0, 100.0), &ui::library_name(name), false);
                        if self.shelf == Shelf::Sounds {
                            crate::shelves::paint_speaker(ui, room)
                        } else {
                            ui::paint_picture(ui.painter(), &assets[0].bytes, room, 2.0)
                        }
                        if self.shelf == Shelf::Sounds
                            && response.hovered()
                            && self.heard.replace((section, index)) != Some((section, index))
                        {
                            desk.session.preview(pounce_engine::Sound::new("", assets[0].bytes.clone()));
                        }
                        chosen = chosen.or(response.clicked().then_some((name, assets)));
                    }
                });
            }
        });
        chosen.into_iter().for_each(|(name, frames)| assets::add(desk, self.shelf, name, frames.clone()));
        if buttons(ui, msg::CLOSE, Look::Outline, true, &[]).is_some() || chosen.is_some() {
            Step::Close
        } else {
            Step::Stay
        }
    }
}
