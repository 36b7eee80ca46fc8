//! Reading bitmaps: PNG, JPEG, GIF, BMP and WebP. A photo is turned as its EXIF orientation says.

use std::io::Cursor;

use image::metadata::Orientation;
use image::{DynamicImage, ImageDecoder, ImageReader, RgbaImage};
use resvg::tiny_skia::{IntSize, Pixmap};

use crate::{MediaProblem, Vec2};

/// The longest side of a bitmap that is decoded.
pub(crate) const MAX_BITMAP: u32 = 8192;

fn open(bytes: &[u8]) -> Result<(impl ImageDecoder, Orientation), MediaProblem> {
    let reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format().map_err(|_| MediaProblem::NotPicture)?;
    let mut decoder = reader.into_decoder().map_err(|_| MediaProblem::NotPicture)?;
    let (width, height) = decoder.dimensions();
    if width.max(height) > MAX_BITMAP {
        return Err(MediaProblem::BitmapTooLarge { width, height, most: MAX_BITMAP });
    }
    let orientation = decoder.orientation().unwrap_or(Orientation::NoTransforms);
    Ok((decoder, orientation))
}

/// Its size as it is shown, from its header alone.
pub(crate) fn size(bytes: &[u8]) -> Result<Vec2, MediaProblem> {
    use Orientation::*;
    let (decoder, orientation) = open(bytes)?;
    let (width, height) = decoder.dimensions();
    Ok(match orientation {
        Rotate90 | Rotate270 | Rotate90FlipH | Rotate270FlipH => Vec2::new(height.into(), width.into()),
        NoTransforms | Rotate180 | FlipHorizontal | FlipVertical => Vec2::new(width.into(), height.into()),
    })
}

pub(crate) fn is_turned(bytes: &[u8]) -> bool {
    open(bytes).is_ok_and(|(_, orientation)| orientation != Orientation::NoTransforms)
}

pub(crate) fn decode(bytes: &[u8]) -> Result<RgbaImage, MediaProblem> {
    let (decoder, orientation) = open(bytes)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(|_| MediaProblem::NotPicture)?;
    image.apply_orientation(orientation);
    Ok(image.into_rgba8())
}

/// The picture at this many pixels, with premultiplied alpha.
pub(crate) fn render(bytes: &[u8], width: u32, height: u32) -> Result<Pixmap, MediaProblem> {
    let mut image = decode(bytes)?;
    for pixel in image.pixels_mut().filter(|pixel| pixel[3] < 255) {
        let alpha = u32::from(pixel[3]);
        for channel in &mut pixel.0[..3] {
            *channel = ((u32::from(*channel) * alpha + 127) / 255) as u8;
        }
    }
    if image.dimensions() != (width, height) {
        image = image::imageops::resize(&image, width, height, image::imageops::FilterType::Triangle);
    }
    let pixmap = IntSize::from_wh(width, height).and_then(|size| Pixmap::from_vec(image.into_raw(), size));
    pixmap.ok_or(MediaProblem::NotPicture)
}
