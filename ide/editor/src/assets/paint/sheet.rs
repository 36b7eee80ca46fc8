//! A costume as pixels that can be painted on, and back.

use std::rc::Rc;

use egui::{Pos2, Rect, Vec2, pos2, vec2};
use pounce_blocks::{Asset, Costume};
use pounce_engine::{Art, Pixmap};
use pounce_ui::msg;
use resvg::tiny_skia::{IntRect, Transform};

const LONGEST: f32 = 4096.0;
/// Pixels to a stage pixel: for smooth painting, for pixel art on a blank, and for pixel art over a drawing.
const FINE: f32 = 2.0;
const COARSE: f32 = 0.25;
const MIDDLING: f32 = 0.5;

pub struct Sheet {
    pub pixels: Pixmap,
    /// The rotation centre, in its own pixels.
    pub center: Pos2,
    pub resolution: f32,
}

/// The picture, and its box around the rotation centre in stage pixels, with y down.
pub fn frame_of(costume: &Costume) -> (Rc<Art>, Rect) {
    let art = Rc::new(if costume.center.is_some() { Art::fitted } else { Art::new }(&costume.asset.bytes));
    let frame = pounce_engine::Costume::new("", art.clone(), costume.center, costume.resolution).frame;
    (
        art,
        Rect::from_min_max(
            pos2(frame.min.x as f32, -frame.max.y as f32),
            pos2(frame.max.x as f32, -frame.min.y as f32),
        ),
    )
}

pub fn blank(size: Vec2) -> Pixmap {
    let [width, height] = [size.x, size.y].map(|side| (side.round() as u32).clamp(1, 2 * LONGEST as u32));
    Pixmap::new(width, height).expect("the size is within limits")
}

pub fn bounds(pixels: &Pixmap) -> Rect {
    Rect::from_min_size(Pos2::ZERO, vec2(pixels.width() as f32, pixels.height() as f32))
}

/// The box around all that is not clear.
pub fn painted(pixels: &Pixmap) -> Option<Rect> {
    let rows = pixels.pixels().chunks(pixels.width() as usize).zip(0u16..).filter_map(|(row, y)| {
        let (first, last) =
            (row.iter().position(|pixel| pixel.alpha() > 0)?, row.iter().rposition(|pixel| pixel.alpha() > 0)?);
        Some(Rect::from_min_max(pos2(first as f32, y.into()), pos2(last as f32 + 1.0, f32::from(y) + 1.0)))
    });
    rows.reduce(Rect::union)
}

pub fn part(pixels: &Pixmap, rect: Rect) -> Option<Pixmap> {
    pixels.clone_rect(IntRect::from_xywh(
        rect.left() as i32,
        rect.top() as i32,
        rect.width() as u32,
        rect.height() as u32,
    )?)
}

/// Draws one picture into a box on another. A box that is inside out mirrors it.
pub fn stamp(onto: &mut Pixmap, picture: &Pixmap, place: Rect) {
    let scale = place.size() / bounds(picture).size();
    onto.draw_pixmap(
        0,
        0,
        picture.as_ref(),
        &Default::default(),
        Transform::from_row(scale.x, 0.0, 0.0, scale.y, place.min.x, place.min.y),
        None,
    );
}

fn png(name: &str, pixels: Pixmap) -> Asset {
    Asset { file: format!("art/{}.png", name.replace(['/', '\\'], "_")), bytes: pounce_ui::png(pixels) }
}

impl Sheet {
    /// A sheet that covers the stage and the costume.
    pub fn of(costume: &Costume, stage: Vec2, is_pixel_art: bool) -> Self {
        let (art, frame) = frame_of(costume);
        let is_blank = art.size().x.max(art.size().y) <= 2.0 && painted(&art.render(2, 2)).is_none();
        let own = (!art.is_vector() && !is_blank).then(|| art.size().x as f32 / frame.width());
        let reach = (stage / 2.0).max(frame.min.to_vec2().abs()).max(frame.max.to_vec2().abs());
        let resolution = match own.filter(|own| !is_pixel_art || *own <= 1.0) {
            Some(own) => own,
            None if is_pixel_art && is_blank => COARSE,
            None if is_pixel_art => MIDDLING,
            None => FINE,
        };
        let resolution = resolution.min(LONGEST / 2.0 / reach.max_elem());
        let (half, corner) =
            ((reach * resolution).ceil(), if is_blank { Vec2::ZERO } else { frame.min.to_vec2() * resolution });
        // The picture's pixels must fall on the sheet's, wherever its centre is.
        let (mut pixels, place) = (blank(half * 2.0), (half + corner).round().to_pos2());
        let size = (frame.size() * resolution).round();
        let picture = art.render(size.x as u32, size.y as u32);
        stamp(&mut pixels, &picture, Rect::from_min_size(place, bounds(&picture).size()));
        Self { pixels, center: place - corner, resolution }
    }

    /// A bitmap of what is painted, and no more.
    pub fn costume(&self, old: &Costume) -> Costume {
        let crop = painted(&self.pixels).unwrap_or(Rect::from_min_size(self.center.floor(), Vec2::splat(1.0)));
        let (center, pixels) = (self.center - crop.min, part(&self.pixels, crop).unwrap_or_else(|| blank(Vec2::ZERO)));
        Costume {
            asset: png(&old.name, pixels),
            center: Some([center.x.into(), center.y.into()]),
            resolution: self.resolution.into(),
            ..old.clone()
        }
    }
}

/// The same picture, turning about a point that lies this many stage pixels from its present centre.
pub fn recentred(costume: &Costume, by: Vec2) -> Costume {
    let ((art, frame), at_zero) =
        (frame_of(costume), frame_of(&Costume { center: Some([0.0; 2]), ..costume.clone() }).1);
    let center = (at_zero.min - frame.min + by) * (art.size().x as f32 / frame.width().max(0.001));
    Costume {
        center: Some([center.x.into(), center.y.into()]),
        hitbox: hitbox_after_recentring(costume, by),
        ..costume.clone()
    }
}

/// A hitbox keeps its place on the picture.
pub fn hitbox_after_recentring(costume: &Costume, by: Vec2) -> Option<[f64; 4]> {
    let ([left, bottom, right, top], x, y) = (costume.hitbox?, f64::from(by.x), f64::from(by.y));
    Some([left - x, bottom + y, right - x, top + y])
}

pub fn to_bitmap(costume: &Costume) -> Costume {
    Sheet::of(costume, Vec2::splat(2.0), false).costume(costume)
}

/// An SVG that holds the bitmap, and that can be drawn on.
pub fn to_vector(costume: &Costume) -> Costume {
    let (art, frame) = frame_of(costume);
    let svg = crate::assets::clipboard::svg_around(&pounce_ui::png(art.render_cropped(1.0)), frame);
    let asset = Asset { file: format!("art/{}.svg", costume.asset.stem()), bytes: svg.into_bytes().into() };
    Costume { asset, center: Some([0.0; 2]), resolution: 1.0, ..costume.clone() }
}

/// A sprite sheet's cells as costumes, row by row. Clear cells are left out.
pub fn slices(costume: &Costume, [columns, rows]: [u32; 2]) -> Vec<Costume> {
    let (art, frame) = frame_of(costume);
    let size = art.size()
        * if art.is_vector() { f64::from(FINE).min(f64::from(LONGEST) / art.size().x.max(art.size().y)) } else { 1.0 };
    let pixels = art.render(size.x as u32, size.y as u32);
    let (cell, resolution) =
        (bounds(&pixels).size() / vec2(columns as f32, rows as f32), f64::from(pixels.width() as f32 / frame.width()));
    let place = |index: u32| {
        Rect::from_min_size(
            (vec2((index % columns) as f32, (index / columns) as f32) * cell).round().to_pos2(),
            cell.floor(),
        )
    };
    let cells =
        (0..columns * rows).filter_map(|index| part(&pixels, place(index))).filter(|cell| painted(cell).is_some());
    let named = cells.zip(1..).map(|(cell, number): (_, u32)| (format!("{}-{number}", costume.name), cell));
    named
        .map(|(name, cell)| Costume {
            asset: png(&name, cell),
            name,
            center: None,
            resolution,
            hitbox: None,
            folder: costume.folder.clone(),
        })
        .collect()
}

pub fn blank_costume() -> Costume {
    let bytes = br#"<svg xmlns="http://www.w3.org/2000/svg" width="2" height="2" viewBox="0 0 2 2"/>"#;
    Costume {
        name: msg::WORD_COSTUME1.text(),
        ..Costume::new(Asset { file: "art/blank.svg".into(), bytes: bytes[..].into() })
    }
}
