//! A map's tilesets: each tile's picture, size, name and solid parts. Places are in pixels, and y is down.

use std::collections::HashMap;
use std::path::PathBuf;
use std::rc::Rc;

use glam::DVec2;
use image::{RgbaImage, imageops};

use super::node::Node;
use super::rect::Rect;
use super::shapes;
use super::source::{Folder, Notes};
use crate::ProblemKind;

/// The top bits of a tile's number say how it is flipped.
const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;
const NUMBER: u32 = (1 << 28) - 1;
const MOST_PIXELS: usize = 128 << 20;

/// What a tileset says about one of its tiles.
#[derive(Default)]
struct Tile {
    class: String,
    blocks: Option<bool>,
    /// The box around each of its collision shapes.
    shapes: Vec<Rect>,
    /// Its own picture, and the left, top, width and height of its part.
    picture: Option<(Rc<RgbaImage>, [u32; 4])>,
}

struct Sheet {
    first: u32,
    picture: Option<Rc<RgbaImage>>,
    size: [u32; 2],
    margin: u32,
    spacing: u32,
    /// How far its tiles are drawn from their cells.
    offset: DVec2,
    /// Whether its tiles are scaled to a cell, and whether they then keep their shape.
    fits_grid: bool,
    keeps_aspect: bool,
    /// The point by which a tile object is held, as a share of its size from its top left.
    anchor: DVec2,
}

pub struct Tilesets {
    cell: DVec2,
    sheets: Vec<Sheet>,
    tiles: HashMap<u32, Tile>,
    pictures: HashMap<PathBuf, Rc<RgbaImage>>,
}

fn anchor_of(alignment: &str) -> DVec2 {
    let (x, y) = match alignment {
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        _ => (0.0, 1.0),
    };
    DVec2::new(x, y)
}

impl Tilesets {
    /// What cannot be read is noted, and its tiles get a plain colour.
    pub fn read(map: &Node, folder: Folder<'_>, cell: DVec2, notes: &mut Notes) -> Self {
        let mut sets = Self { cell, sheets: Vec::new(), tiles: HashMap::new(), pictures: HashMap::new() };
        for entry in map.all("tileset") {
            let (first, file) = (entry.number("firstgid") as u32, folder.find(entry.text("source")));
            match entry.has("source").then(|| Node::open(&file, folder.read)) {
                None => sets.add(entry, first, folder, notes),
                Some(Ok(set)) => sets.add(&set, first, Folder::of(&file, folder.read), notes),
                Some(Err(cause)) => {
                    notes.insert(ProblemKind::PlainTiles { cause }.in_file(entry.text("source")));
                    sets.add(entry, first, folder, notes);
                }
            }
        }
        sets
    }

    fn picture(&mut self, owner: &Node, folder: Folder<'_>, notes: &mut Notes) -> Option<Rc<RgbaImage>> {
        let name = Some(owner.text("image")).filter(|name| !name.is_empty())?;
        let (path, has_room) =
            (folder.find(name), self.pictures.values().map(|picture| picture.len() / 4).sum::<usize>() < MOST_PIXELS);
        if let Some(known) = self.pictures.get(&path) {
            return Some(known.clone());
        }
        let read = match (folder.read)(&path) {
            Ok(bytes) if has_room => image::load_from_memory(&bytes).ok(),
            _ => None,
        };
        notes.extend(read.is_none().then(|| ProblemKind::TilePictureMissing { name: name.to_string() }.into()));
        let (mut picture, clear) = (
            read?.into_rgba8(),
            crate::parse_color(&format!("#{}", owner.text("transparentcolor").trim_start_matches('#'))),
        );
        picture
            .pixels_mut()
            .filter(|pixel| clear.is_some_and(|clear| pixel.0[..3] == clear))
            .for_each(|pixel| pixel.0 = [0; 4]);
        Some(self.pictures.entry(path).or_insert(Rc::new(picture)).clone())
    }

    fn add(&mut self, set: &Node, first: u32, folder: Folder<'_>, notes: &mut Notes) {
        let whole = |node: &Node, key: &str| node.number(key).min(65536.0) as u32;
        let [right, down] = set.all("tileoffset").next().map_or([0.0; 2], |offset| offset.pair(["x", "y"]));
        let picture = self.picture(set, folder, notes);
        self.sheets.push(Sheet {
            first,
            picture,
            size: [whole(set, "tilewidth"), whole(set, "tileheight")],
            margin: whole(set, "margin"),
            spacing: whole(set, "spacing"),
            offset: DVec2::new(right, down),
            fits_grid: set.text("tilerendersize") == "grid",
            keeps_aspect: set.text("fillmode") == "preserve-aspect-fit",
            anchor: anchor_of(set.text("objectalignment")),
        });
        for tile in set.all("tile") {
            let shapes = tile.all("objectgroup").flat_map(|group| group.all("object"));
            let shapes: Vec<_> = shapes.map(|shape| shapes::bounds(shape, shapes::size(shape), DVec2::ZERO)).collect();
            let has_shapes = !shapes.is_empty();
            notes.extend(has_shapes.then(|| ProblemKind::ShapesBecameCells.into()));
            notes.extend(tile.all("animation").next().map(|_| ProblemKind::AnimationLeftOut.into()));
            let picture = self.picture(tile, folder, notes).map(|picture| {
                let side =
                    |key: &str, full: u32| Some(whole(tile, key)).filter(|side| *side > 0).unwrap_or(full).min(full);
                let part = [
                    whole(tile, "x"),
                    whole(tile, "y"),
                    side("width", picture.width()),
                    side("height", picture.height()),
                ];
                (picture, part)
            });
            let blocks = tile.collides().or(has_shapes.then_some(true));
            let known = Tile { class: tile.class().to_owned(), blocks, shapes, picture };
            self.tiles.insert(first.saturating_add(tile.number("id") as u32), known);
        }
    }

    pub fn cell(&self) -> DVec2 {
        self.cell
    }

    fn known(&self, tile: u32) -> Option<&Tile> {
        self.tiles.get(&(tile & NUMBER))
    }

    fn sheet(&self, tile: u32) -> Option<&Sheet> {
        self.sheets.iter().filter(|sheet| sheet.first <= tile & NUMBER).max_by_key(|sheet| sheet.first)
    }

    /// Whether any tile says that it is solid.
    pub fn has_solids(&self) -> bool {
        self.tiles.values().any(|tile| tile.blocks == Some(true))
    }

    pub fn blocks(&self, tile: u32) -> Option<bool> {
        self.known(tile)?.blocks
    }

    /// Empty if it has none.
    pub fn class(&self, tile: u32) -> &str {
        self.known(tile).map_or("", |known| &known.class)
    }

    /// Its class, or else its number.
    pub fn name(&self, tile: u32) -> String {
        match self.class(tile) {
            "" => (tile & NUMBER).to_string(),
            class => class.to_owned(),
        }
    }

    /// Its picture, and the left, top, width and height of its part.
    fn source(&self, tile: u32) -> Option<(Rc<RgbaImage>, [u32; 4])> {
        if let Some(own) = self.known(tile).and_then(|known| known.picture.clone()) {
            return Some(own);
        }
        let sheet = self.sheet(tile)?;
        let (picture, [width, height], index) = (sheet.picture.clone()?, sheet.size, (tile & NUMBER) - sheet.first);
        let across = (picture.width() + sheet.spacing).saturating_sub(sheet.margin);
        let columns = across.checked_div(width + sheet.spacing)?.max(1);
        let top = (index / columns).checked_mul(height + sheet.spacing)?.checked_add(sheet.margin)?;
        let left = sheet.margin + index % columns * (width + sheet.spacing);
        (left < picture.width() && top < picture.height() && width > 0 && height > 0)
            .then_some((picture, [left, top, width, height]))
    }

    /// Its size before any flip or fitting. One with no picture is a cell.
    pub fn own_size(&self, tile: u32) -> DVec2 {
        self.source(tile).map_or(self.cell, |(_, [.., width, height])| DVec2::new(width.into(), height.into()))
    }

    pub fn object_anchor(&self, tile: u32) -> DVec2 {
        let Some(sheet) = self.sheet(tile) else { return anchor_of("") };
        sheet.anchor - sheet.offset / self.own_size(tile)
    }

    /// Where it is drawn, from the top left of its cell. A large tile grows up and to the right.
    pub fn frame(&self, tile: u32) -> Rect {
        let own = self.own_size(tile);
        let size = if tile & DIAGONAL != 0 { DVec2::new(own.y, own.x) } else { own };
        let in_place = match self.sheet(tile) {
            Some(Sheet { fits_grid: true, keeps_aspect: true, .. }) => {
                Rect::around(self.cell * 0.5, size * (self.cell.x / size.x).min(self.cell.y / size.y))
            }
            Some(Sheet { fits_grid: true, .. }) => Rect { min: DVec2::ZERO, max: self.cell },
            _ => Rect { min: DVec2::new(0.0, self.cell.y - size.y), max: DVec2::new(size.x, self.cell.y) },
        };
        in_place.moved(self.sheet(tile).map_or(DVec2::ZERO, |sheet| sheet.offset))
    }

    /// The parts of its [`frame`](Self::frame) that block, if it does: its collision shapes, or else all of it.
    pub fn solid_parts(&self, tile: u32) -> Vec<Rect> {
        let (frame, own) = (self.frame(tile), self.own_size(tile));
        let place = |corner: DVec2| {
            let share = corner / own;
            let share = if tile & DIAGONAL != 0 { DVec2::new(share.y, share.x) } else { share };
            let flipped = |share: f64, flip: u32| if tile & flip != 0 { 1.0 - share } else { share };
            frame.min + DVec2::new(flipped(share.x, ACROSS), flipped(share.y, DOWN)) * frame.size()
        };
        match self.known(tile).filter(|known| !known.shapes.is_empty()) {
            Some(known) => {
                known.shapes.iter().filter_map(|shape| Rect::holding([shape.min, shape.max].map(place))).collect()
            }
            None => vec![frame],
        }
    }

    /// Its picture, flipped, at the size of its [`frame`](Self::frame).
    pub fn draw(&self, tile: u32) -> Option<RgbaImage> {
        let (picture, [left, top, width, height]) = self.source(tile)?;
        let mut part = imageops::crop_imm(&*picture, left, top, width, height).to_image();
        if tile & DIAGONAL != 0 {
            part = imageops::flip_horizontal(&imageops::rotate90(&part));
        }
        if tile & ACROSS != 0 {
            imageops::flip_horizontal_in_place(&mut part);
        }
        if tile & DOWN != 0 {
            imageops::flip_vertical_in_place(&mut part);
        }
        if self.sheet(tile).is_some_and(|sheet| sheet.fits_grid) && !part.is_empty() {
            let size = self.frame(tile).size().map(f64::round);
            part = imageops::resize(&part, size.x as u32, size.y as u32, imageops::Nearest);
        }
        Some(part)
    }
}
