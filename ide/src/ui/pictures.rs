//! Costumes and other art as egui textures, rasterised once per size.

use std::sync::Arc;

use egui::emath::GuiRounding;
use egui::{Color32, Context, Id, Painter, Pos2, Rect, TextureHandle, pos2};
use pounce_engine::{Art, Pixmap};

pub(super) fn cached(context: &Context, id: Id, render: impl FnOnce() -> Pixmap) -> TextureHandle {
    context.data(|data| data.get_temp(id)).unwrap_or_else(|| {
        let pixels = render();
        let image = egui::ColorImage::from_rgba_premultiplied(
            [pixels.width() as usize, pixels.height() as usize],
            pixels.data(),
        );
        let texture = context.load_texture("picture", image, egui::TextureOptions::LINEAR);
        context.data_mut(|data| data.insert_temp(id, texture.clone()));
        texture
    })
}

/// The picture in `bytes`, as large as fits in `room`, but enlarged no more than `most` times.
pub fn picture(context: &Context, bytes: &Arc<[u8]>, room: egui::Vec2, most: f64) -> TextureHandle {
    let scale = context.pixels_per_point();
    let id = Id::unique((bytes.as_ptr(), (room.x * scale) as u32, (room.y * scale) as u32));
    // The address names these bytes only for as long as they are kept.
    context.data_mut(|data| data.insert_temp(id, bytes.clone()));
    cached(context, id, || {
        let art = Art::new(bytes);
        let fit = (f64::from(room.x) / art.size().x).min(f64::from(room.y) / art.size().y).min(most);
        let size = art.size() * (fit * f64::from(scale));
        art.render(size.x.round() as u32, size.y.round() as u32)
    })
}

pub fn paint_picture(painter: &Painter, bytes: &Arc<[u8]>, room: Rect, most: f64) {
    if painter.clip_rect().intersects(room) {
        paint_on_pixels(painter, &picture(painter.ctx(), bytes, room.size(), most), room.center(), Color32::WHITE);
    }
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
