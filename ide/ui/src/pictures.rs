//! Costumes and other art as egui textures, rasterised once per size.

use std::collections::HashMap;
use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Color32, Context, Id, Painter, Pos2, Rect, TextureHandle, pos2};
use pounce_engine::{Art, Pixmap};

/// Once the textures hold this many pixels, those that the last frame did not use are let go.
const CROWDED: usize = 6 << 20;

#[derive(Clone, Default)]
struct Cache {
    textures: HashMap<Id, Entry>,
    weight: usize,
}

#[derive(Clone)]
struct Entry {
    texture: TextureHandle,
    /// The pass that last used it.
    used: u64,
    weight: usize,
    /// Their address names the entry, and does so only for as long as they are kept.
    _bytes: Option<Arc<[u8]>>,
}

fn with_cache<R>(context: &Context, act: impl FnOnce(&mut Cache) -> R) -> R {
    context.data_mut(|data| act(data.get_temp_mut_or_default(Id::NULL)))
}

pub fn forget_unused_pictures(context: &Context) {
    let pass = context.cumulative_pass_nr();
    let unused: Vec<_> = with_cache(context, |cache| {
        let is_crowded = cache.weight > CROWDED;
        let unused: Vec<_> = cache.textures.extract_if(|_, entry| is_crowded && entry.used + 2 < pass).collect();
        cache.weight -= unused.iter().map(|(_, entry)| entry.weight).sum::<usize>();
        unused
    });
    drop(unused);
}

pub fn texture_of(context: &Context, pixels: &Pixmap, options: egui::TextureOptions) -> TextureHandle {
    let size = [pixels.width() as usize, pixels.height() as usize];
    context.load_texture("picture", egui::ColorImage::from_rgba_premultiplied(size, pixels.data()), options)
}

pub(super) fn cached(
    context: &Context,
    id: Id,
    bytes: Option<&Arc<[u8]>>,
    render: impl FnOnce() -> Pixmap,
) -> TextureHandle {
    let pass = context.cumulative_pass_nr();
    let known = with_cache(context, |cache| {
        let entry = cache.textures.get_mut(&id)?;
        entry.used = pass;
        Some(entry.texture.clone())
    });
    known.unwrap_or_else(|| {
        let pixels = render();
        let texture = texture_of(context, &pixels, egui::TextureOptions::LINEAR);
        let weight = 1000 + (pixels.data().len() + bytes.map_or(0, |bytes| bytes.len())) / 4;
        with_cache(context, |cache| {
            cache.weight += weight;
            cache.textures.insert(id, Entry { texture: texture.clone(), used: pass, weight, _bytes: bytes.cloned() })
        });
        texture
    })
}

/// The picture in `bytes`, as large as fits in `room`, but enlarged no more than `most` times.
pub fn picture(context: &Context, bytes: &Arc<[u8]>, room: egui::Vec2, most: f64) -> TextureHandle {
    let scale = context.pixels_per_point();
    let id = Id::unique((bytes.as_ptr(), (room.x * scale) as u32, (room.y * scale) as u32));
    cached(context, id, Some(bytes), || {
        let art = Art::new(bytes);
        let most = if art.is_vector() { most } else { 4.0 * most };
        let fit = (f64::from(room.x) / art.size().x).min(f64::from(room.y) / art.size().y).min(most);
        let size = art.size() * (fit * f64::from(scale));
        art.render_sharply(size.x.round() as u32, size.y.round() as u32)
    })
}

pub fn paint_picture(painter: &Painter, bytes: &Arc<[u8]>, room: Rect, most: f64) {
    if painter.clip_rect().intersects(room) {
        paint_on_pixels(painter, &picture(painter.ctx(), bytes, room.size(), most), room.center(), Color32::WHITE);
    }
}

/// Paints a small SVG, stretched over a box.
pub fn paint_svg(painter: &Painter, svg: &str, place: Rect) {
    let [width, height] =
        [place.width(), place.height()].map(|side| (side * painter.pixels_per_point()).round() as u32);
    let texture = cached(painter.ctx(), Id::unique((svg, width, height)), None, || {
        Art::new(&svg.as_bytes().into()).render(width, height)
    });
    paint_on_pixels(painter, &texture, place.center(), Color32::WHITE);
}

/// Paints a texture with each of its pixels on one of the screen's.
pub(super) fn paint_on_pixels(painter: &Painter, texture: &TextureHandle, center: Pos2, tint: Color32) {
    let size = texture.resolution_vec2() / painter.pixels_per_point();
    let corner = (center - size / 2.0).round_to_pixels(painter.pixels_per_point());
    painter.image(
        texture.id(),
        Rect::from_min_size(corner, size),
        Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)),
        tint,
    );
}

/// A text as it is written inside an SVG.
pub fn escaped(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(|c: char| c.is_control() || c == '\u{fffe}' || c == '\u{ffff}', " ")
}

pub fn png(pixels: Pixmap) -> Arc<[u8]> {
    let (width, height, mut bytes) = (pixels.width(), pixels.height(), std::io::Cursor::new(Vec::new()));
    // Writing to memory cannot fail.
    let _ = image::write_buffer_with_format(
        &mut bytes,
        &pixels.take_demultiplied(),
        width,
        height,
        image::ColorType::Rgba8,
        image::ImageFormat::Png,
    );
    bytes.into_inner().into()
}
