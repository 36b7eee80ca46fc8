//! Sorts a map's tiles into a level's main rows and its layers. Only the main rows collide, so whatever is solid or
//! has a class goes there. All that shows in one cell of one layer is drawn into one picture.

use std::collections::{BTreeMap, HashMap};

use glam::DVec2;
use image::{RgbaImage, imageops};

use super::layers::TileLayer;
use super::rect::Rect;
use super::tiles::Tilesets;
use crate::{Asset, Legend, Level, Problem, ProblemKind, TileKind};

const MOST_PIECES: usize = 16_000_000;
/// The longest side of a cell's picture.
const LONGEST: u32 = 256;
/// A cell is solid if a solid part covers this share of it, or has its middle there.
const SOLID_SHARE: f64 = 0.25;

/// The part of one tile that lies in one cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Piece {
    tile: u32,
    /// The tile's top left, from the cell's.
    corner: [i32; 2],
    tint: [u8; 4],
    is_solid: bool,
}

/// Each cell's pieces from the back, by its row and column.
pub type Stacks = BTreeMap<[i64; 2], Vec<Piece>>;

/// A tile's pieces, each with how many rows and columns it is from the tile's own cell.
fn pieces(
    tilesets: &Tilesets,
    layer: &TileLayer,
    tile: u32,
    is_layer_solid: bool,
) -> Result<Vec<([i64; 2], Piece)>, Problem> {
    let (cell, offset) = (tilesets.cell(), layer.style.offset.map(f64::round));
    let frame = tilesets.frame(tile).moved(offset);
    let [columns, rows] =
        [0, 1].map(|axis| (frame.min[axis] / cell[axis]).floor() as i64..(frame.max[axis] / cell[axis]).ceil() as i64);
    check_count(columns.clone().count().saturating_mul(rows.clone().count()))?;
    let solid_parts =
        if tilesets.blocks(tile).unwrap_or(is_layer_solid) { tilesets.solid_parts(tile) } else { Vec::new() };
    let tint = layer.style.tint.map(|share| (share * 255.0).round() as u8);
    let mut pieces = Vec::new();
    for (row, column) in rows.flat_map(|row| columns.clone().map(move |column| (row, column))) {
        let min = DVec2::new(column as f64, row as f64) * cell;
        let blocks = |part: &Rect| {
            let (part, area) = (part.moved(offset), Rect { min, max: min + cell });
            let covered = part.area_shared_with(area);
            let has_middle = (0..2).all(|axis| (area.min[axis]..area.max[axis]).contains(&part.center()[axis]));
            has_middle || covered > SOLID_SHARE * cell.x * cell.y
        };
        let corner = [0, 1].map(|axis| (frame.min[axis] - min[axis]).round() as i32);
        let is_solid = solid_parts.iter().any(blocks);
        if is_solid || tint[3] > 0 || !tilesets.class(tile).is_empty() {
            pieces.push(([row, column], Piece { tile, corner, tint, is_solid }));
        }
    }
    Ok(pieces)
}

fn check_count(pieces: usize) -> Result<(), Problem> {
    (pieces <= MOST_PIECES).then_some(()).ok_or_else(|| ProblemKind::TooManyPieces { most: MOST_PIECES }.into())
}

/// A map's tiles, sorted.
pub struct Sorted {
    pub main: Stacks,
    /// What each tile layer has left, and whether that is in front.
    pub layers: Vec<(Stacks, bool)>,
    /// Whether any cell of the main rows has tiles of several layers.
    pub has_merged: bool,
}

/// Each cell's pieces from the back, with the index of their layer.
type Pile = Vec<(usize, Piece)>;

fn piles(tilesets: &Tilesets, layers: &[TileLayer], solid: &[bool]) -> Result<BTreeMap<[i64; 2], Pile>, Problem> {
    let (mut piles, mut count) = (BTreeMap::<_, Pile>::new(), 0);
    for (index, (layer, is_solid)) in layers.iter().zip(solid).enumerate() {
        let mut known = HashMap::new();
        for &(x, y, tile) in &layer.cells {
            let pieces = match known.get(&tile) {
                Some(pieces) => pieces,
                None => known.entry(tile).or_insert(pieces(tilesets, layer, tile, *is_solid)?),
            };
            count += pieces.len();
            check_count(count)?;
            for ([down, right], piece) in pieces {
                piles.entry([y + down, x + right]).or_default().push((index, *piece));
            }
        }
    }
    Ok(piles)
}

/// `solid` says which layers are.
pub fn sort(tilesets: &Tilesets, layers: &[TileLayer], solid: &[bool]) -> Result<Sorted, Problem> {
    let piles = piles(tilesets, layers, solid)?;
    let scrolls = |layer: usize| layers[layer].style.parallax != 1.0;
    let plays =
        |&(layer, piece): &(usize, Piece)| piece.is_solid || !(scrolls(layer) || tilesets.class(piece.tile).is_empty());
    let all = || piles.values().flatten();
    let last_played = all().filter(|piece| plays(piece)).map(|(layer, _)| *layer).max();
    let first_solid = all().filter(|(_, piece)| piece.is_solid).map(|(layer, _)| *layer).min();
    let main_layer = first_solid.or(last_played).or((0..layers.len()).find(|layer| !scrolls(*layer)));
    let is_front = |layer: usize| {
        Some(layer) > last_played.or(main_layer)
            && (layers[layer].is_over_objects || layers[layer].style.parallax > 1.0)
    };
    let rest = (0..layers.len()).map(|layer| (Stacks::new(), is_front(layer))).collect();
    let mut sorted = Sorted { main: Stacks::new(), layers: rest, has_merged: false };
    for (cell, pile) in &piles {
        let is_main = |piece: &(usize, Piece)| plays(piece) || Some(piece.0) == main_layer;
        let lowest = pile.iter().position(|(_, piece)| piece.is_solid).or_else(|| pile.iter().position(is_main));
        for (height, &(layer, piece)) in pile.iter().enumerate() {
            let is_apart = !piece.is_solid && (scrolls(layer) || is_front(layer));
            match lowest {
                Some(lowest) if height >= lowest && !is_apart => {
                    sorted.has_merged |= layer != pile[lowest].0;
                    sorted.main.entry(*cell).or_default().push(piece);
                }
                _ => sorted.layers[layer].0.entry(*cell).or_default().push(piece),
            }
        }
    }
    Ok(sorted)
}

/// Turns stacks into a level's tiles.
pub struct Painter<'a> {
    tilesets: &'a Tilesets,
    drawn: HashMap<u32, Option<RgbaImage>>,
}

impl<'a> Painter<'a> {
    pub fn new(tilesets: &'a Tilesets) -> Self {
        Self { tilesets, drawn: HashMap::new() }
    }

    /// Adds a legend entry, and returns its character.
    pub fn add_tile(&mut self, level: &mut Level, stack: &[Piece]) -> char {
        let is_solid = stack.iter().any(|piece| piece.is_solid);
        // A decoration does not hide the lava under it from `overlapping tile`.
        let named = stack.iter().max_by_key(|piece| (piece.is_solid, !self.tilesets.class(piece.tile).is_empty()));
        let file = format!("tiles/{}-{}.png", level.name, level.art.len() + 1);
        let art = self.draw(stack).map(|png| Asset { file, bytes: png.into() });
        let entry = Legend {
            tile: named.map(|piece| self.tilesets.name(piece.tile)),
            kind: Some(if is_solid { TileKind::Solid } else { TileKind::Passable }),
            color: art.is_none().then(|| if is_solid { "#7d8699" } else { "#d5d9e2" }.to_owned()),
            costume: art.as_ref().map(|art| art.file.clone()),
            ..Legend::default()
        };
        level.art.extend(art);
        level.add_entry(entry)
    }

    /// A PNG. `None` if something should show, and nothing has a picture.
    fn draw(&mut self, stack: &[Piece]) -> Option<Vec<u8>> {
        let [width, height] = [0, 1].map(|axis| self.tilesets.cell()[axis] as u32);
        let (mut cell, mut has_picture) = (RgbaImage::new(width, height), false);
        let shown: Vec<_> = stack.iter().filter(|piece| piece.tint[3] > 0).collect();
        for piece in &shown {
            let Some(tile) = self.drawn.entry(piece.tile).or_insert_with(|| self.tilesets.draw(piece.tile)) else {
                continue;
            };
            let mut part = RgbaImage::new(width, height);
            imageops::replace(&mut part, tile, piece.corner[0].into(), piece.corner[1].into());
            for (channel, tint) in part.iter_mut().zip(piece.tint.into_iter().cycle()) {
                *channel = (u16::from(*channel) * u16::from(tint) / 255) as u8;
            }
            imageops::overlay(&mut cell, &part, 0, 0);
            has_picture = true;
        }
        if !has_picture && !shown.is_empty() {
            return None;
        } else if width.max(height) > LONGEST {
            cell = imageops::resize(&cell, width.min(LONGEST), height.min(LONGEST), imageops::Nearest);
        }
        let mut png = std::io::Cursor::new(Vec::new());
        cell.write_to(&mut png, image::ImageFormat::Png).ok()?;
        Some(png.into_inner())
    }
}
