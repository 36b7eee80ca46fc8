//! Pictures and sounds in the forms that Scratch reads, so that they look and sound there as they do here.

use std::sync::Arc;

use image::ImageFormat;

use crate::bitmap::{self, MAX_BITMAP};
use crate::{Art, MediaProblem, Sound, Vec2, svg};

/// The most pixels that Scratch's bitmaps have to a stage pixel.
const FINEST: f64 = 2.0;

pub struct PortablePicture {
    pub bytes: Arc<[u8]>,
    pub ending: &'static str,
    /// Scratch's bitmaps have 1 or 2 pixels to a stage pixel, and no other number.
    pub resolution: f64,
    pub center: [f64; 2],
    /// Whether it was an SVG, and is now a bitmap.
    pub is_redrawn: bool,
}

/// `center` and `resolution` are as for a [`Costume`](crate::Costume). Fails if the picture cannot be read.
/// If it `may_redraw`, an SVG that Scratch would draw wrongly becomes a bitmap, unless it is too large for one.
pub fn portable_picture(
    bytes: &Arc<[u8]>,
    center: Option<[f64; 2]>,
    resolution: f64,
    may_redraw: bool,
) -> Result<PortablePicture, MediaProblem> {
    let art = if center.is_some() { Art::fitted(bytes) } else { Art::new(bytes) }.checked();
    if let Some(problem) = art.problem() {
        return Err(problem);
    }
    let given = center.map(|[x, y]| Vec2::new(x, y)).filter(|center| center.length().is_finite());
    let center = given.unwrap_or(art.origin() + art.size() * 0.5);
    let is_redrawn = may_redraw && art.is_vector() && fits_a_bitmap(art.size()) && svg::is_spoilt_in_scratch(bytes);
    if art.is_vector() && !is_redrawn {
        let bytes = svg::with_box(bytes, art.origin(), art.size())?.into_bytes().into();
        return Ok(PortablePicture { bytes, ending: "svg", resolution: 1.0, center: [center.x, center.y], is_redrawn });
    }
    let own = if resolution.is_normal() && !is_redrawn { resolution.abs() } else { 1.0 };
    // Whole stage pixels are enough for pixel art that is enlarged a whole number of times.
    let resolution = if own.recip().fract() == 0.0 && !is_redrawn { 1.0 } else { FINEST };
    let size = (art.size() * (resolution / own)).map(|side| side.round().max(1.0));
    if size.x.max(size.y) > MAX_BITMAP.into() && size != art.size() {
        return Err(MediaProblem::BitmapTooLargeForScratch { most: MAX_BITMAP });
    }
    let is_as_stored = size == art.size() && !bitmap::is_turned(bytes);
    let (bytes, ending) = match image::guess_format(bytes) {
        Ok(ImageFormat::Png) if is_as_stored => (bytes.clone(), "png"),
        Ok(ImageFormat::Jpeg) if is_as_stored => (bytes.clone(), "jpg"),
        _ => {
            let png = art.render_sharply(size.x as u32, size.y as u32).encode_png();
            (png.map_err(|_| MediaProblem::NotPicture)?.into(), "png")
        }
    };
    let center = center - art.origin();
    let center = [center.x * size.x / art.size().x, center.y * size.y / art.size().y];
    Ok(PortablePicture { bytes, ending, resolution, center, is_redrawn })
}

fn fits_a_bitmap(size: Vec2) -> bool {
    [size.x, size.y].into_iter().all(|side| (1.0..=MAX_BITMAP.into()).contains(&(side * FINEST).round()))
}

/// A file's contents and its ending. Scratch takes only WAV and MP3. Fails if the sound cannot be read.
pub fn portable_sound(sound: &Sound) -> Result<(Arc<[u8]>, &'static str), MediaProblem> {
    match sound.portable_ending() {
        Some(ending) => Ok((sound.bytes().clone(), ending)),
        None => Ok((sound.decode().ok_or(MediaProblem::NotSound)?.to_wav().into(), "wav")),
    }
}
