//! A map's tilesets: each tile's picture, name and solidity.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use image::{RgbaImage, imageops};
use indexmap::IndexSet;

use super::node::Node;

/// The top bits of a tile's number say how it is flipped.
const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const NUMBER: u32 = (1 << 28) - 1;
const MOST_PIXELS: usize = 128 << 20;

#[derive(Default)]
struct Tile {
    name: String,
    blocks: Option<bool>,
    /// Its own picture, and the left, top, width and height of its part.
    picture: Option<(Rc<RgbaImage>, [u32; 4])>,
}

struct Sheet {
    first: u32,
    picture: Option<Rc<RgbaImage>>,
    size: [u32; 2],
    margin: u32,
    spacing: u32,
}

#[derive(Default)]
pub struct Tilesets {
    cell: [u32; 2],
    sheets: Vec<Sheet>,
    tiles: HashMap<u32, Tile>,
    pictures: HashMap<PathBuf, Rc<RgbaImage>>,
}

impl Tilesets {
    /// What cannot be read is noted, and its tiles get a plain colour.
    pub fn read(map: &Node, folder: &Path, cell: [u32; 2], notes: &mut IndexSet<String>) -> Self {
        let mut sets = Self { cell, ..Self::default() };
        for entry in map.all("tileset") {
            let (first, file) = (entry.number("firstgid") as u32, folder.join(entry.text("source").replace('\\', "/")));
            match (!entry.text("source").is_empty()).then(|| Node::open(&file)) {
                None => sets.add(entry, first, folder, notes),
                Some(Ok(set)) => sets.add(&set, first, file.parent().unwrap_or(folder), notes),
                Some(Err(cause)) => {
                    notes.insert(format!("{}: {cause}, so its tiles are plain", entry.text("source")));
                    sets.add(entry, first, folder, notes);
                }
            }
        }
        sets
    }

    fn picture(&mut self, owner: &Node, folder: &Path, notes: &mut IndexSet<String>) -> Option<Rc<RgbaImage>> {
        let name = Some(owner.text("image")).filter(|name| !name.is_empty())?;
        let (path, has_room) = (
            folder.join(name.replace('\\', "/")),
            self.pictures.values().map(|picture| picture.len() / 4).sum::<usize>() < MOST_PIXELS,
        );
        if let Some(known) = self.pictures.get(&path) {
            return Some(known.clone());
        }
        let read = pounce_blocks::read_file(&path)
            .ok()
            .filter(|_| has_room)
            .and_then(|bytes| image::load_from_memory(&bytes).ok());
        notes.extend(
            read.is_none()
                .then(|| format!("the picture {name:?} is missing or cannot be read, so its tiles are plain")),
        );
        let (mut picture, clear) = (
            read?.into_rgba8(),
            pounce_blocks::parse_color(&format!("#{}", owner.text("transparentcolor").trim_start_matches('#'))),
        );
        picture
            .pixels_mut()
            .filter(|pixel| clear.is_some_and(|clear| pixel.0[..3] == clear))
            .for_each(|pixel| pixel.0 = [0; 4]);
        Some(self.pictures.entry(path).or_insert(Rc::new(picture)).clone())
    }

    fn add(&mut self, set: &Node, first: u32, folder: &Path, notes: &mut IndexSet<String>) {
        let whole = |node: &Node, key: &str| node.number(key).min(65536.0) as u32;
        let (picture, size) = (self.picture(set, folder, notes), [whole(set, "tilewidth"), whole(set, "tileheight")]);
        notes.extend(
            (picture.is_some() && size != self.cell)
                .then(|| "tiles that are larger or smaller than a cell were fitted into one".to_owned()),
        );
        self.sheets.push(Sheet { first, picture, size, margin: whole(set, "margin"), spacing: whole(set, "spacing") });
        for tile in set.all("tile") {
            let has_shape = tile.all("objectgroup").any(|group| group.all("object").next().is_some());
            notes.extend(has_shape.then(|| "tiles with collision shapes became whole solid cells".to_owned()));
            notes.extend(tile.all("animation").next().map(|_| "animated tiles keep only one picture".to_owned()));
            let picture = self.picture(tile, folder, notes).map(|picture| {
                let side = |key: &str, full: u32| Some(whole(tile, key)).filter(|side| *side > 0).unwrap_or(full);
                let part = [
                    whole(tile, "x"),
                    whole(tile, "y"),
                    side("width", picture.width()),
                    side("height", picture.height()),
                ];
                (picture, part)
            });
            let name = [tile.text("class"), tile.text("type")].concat();
            self.tiles.insert(
                first.saturating_add(tile.number("id") as u32),
                Tile { name, blocks: tile.collides().or(has_shape.then_some(true)), picture },
            );
        }
    }

    /// Whether any tile says that it is solid.
    pub fn has_hints(&self) -> bool {
        self.tiles.values().any(|tile| tile.blocks == Some(true))
    }

    pub fn blocks(&self, tile: u32) -> Option<bool> {
        self.tiles.get(&(tile & NUMBER))?.blocks
    }

    /// Its class, or else its number.
    pub fn name(&self, tile: u32) -> String {
        self.tiles
            .get(&(tile & NUMBER))
            .map(|known| known.name.clone())
            .filter(|name| !name.is_empty())
            .unwrap_or((tile & NUMBER).to_string())
    }

    fn cut(&self, number: u32) -> Option<RgbaImage> {
        let from_sheet = || {
            let sheet = self.sheets.iter().filter(|sheet| sheet.first <= number).max_by_key(|sheet| sheet.first)?;
            let (picture, [width, height], index) = (sheet.picture.clone()?, sheet.size, number - sheet.first);
            let columns = (picture.width() + sheet.spacing)
                .saturating_sub(sheet.margin)
                .checked_div(width + sheet.spacing)?
                .max(1);
            let top = (index / columns).checked_mul(height + sheet.spacing)?.checked_add(sheet.margin)?;
            Some((picture, [sheet.margin + index % columns * (width + sheet.spacing), top, width, height]))
        };
        let (picture, [left, top, width, height]) =
            self.tiles.get(&number).and_then(|tile| tile.picture.clone()).or_else(from_sheet)?;
        Some(imageops::crop_imm(&*picture, left, top, width, height).to_image()).filter(|part| !part.is_empty())
    }

    /// Tiles on top of each other, as a PNG. `None` if none has a picture.
    pub fn draw(&self, stack: impl Iterator<Item = u32>) -> Option<Vec<u8>> {
        let mut cell = None;
        for (tile, mut part) in stack.filter_map(|tile| Some((tile, self.cut(tile & NUMBER)?))) {
            if tile & DIAGONAL != 0 {
                part = imageops::flip_horizontal(&imageops::rotate90(&part));
            }
            if tile & ACROSS != 0 {
                imageops::flip_horizontal_in_place(&mut part);
            }
            if tile & DOWN != 0 {
                imageops::flip_vertical_in_place(&mut part);
            }
            let [width, height] = self.cell.map(|side| side.min(256));
            imageops::overlay(
                cell.get_or_insert_with(|| RgbaImage::new(width, height)),
                &imageops::resize(&part, width, height, imageops::Nearest),
                0,
                0,
            );
        }
        let mut png = std::io::Cursor::new(Vec::new());
        cell?.write_to(&mut png, image::ImageFormat::Png).ok()?;
        Some(png.into_inner())
    }
}
