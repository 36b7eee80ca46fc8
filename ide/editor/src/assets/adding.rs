//! Adding sprites, costumes, sounds and tile pictures, from the library or from files.

use std::io::Cursor;
use std::path::Path;

use image::codecs::gif::GifDecoder;
use image::{AnimationDecoder, ImageDecoder};
use pounce_blocks::{Asset, Costume, Sound, Sprite};
use pounce_player::files::has_ending;
use pounce_ui as ui;

use crate::desk::Desk;
use crate::problem::AssetProblem;
use crate::requests::{Request, Shelf};

/// Adds pictures or sounds to the chosen sprite, or makes a new sprite of the pictures.
pub fn add(desk: &mut Desk, shelf: Shelf, name: &str, assets: Vec<Asset>) {
    let costume = |asset: Asset| Costume { name: ui::library_name(asset.stem()), ..Costume::new(asset) };
    let sprite = |assets: Vec<Asset>| Sprite {
        costumes: assets.into_iter().map(costume).collect(),
        ..Sprite::new(ui::capitalised(&ui::library_name(name)))
    };
    match shelf {
        Shelf::Sprites => {
            // Each lands at another place on a ring, so that none hides the last.
            let place = (pounce_engine::Vec2::from_direction(desk.project().targets.len() as f64 * 137.5) * 120.0)
                .map(f64::round);
            desk.add_sprite(Sprite { x: place.x, y: place.y, ..sprite(assets) });
        }
        Shelf::Tiles => desk.selection.tile_picture = assets.into_iter().next(),
        Shelf::Costumes => desk.edit_pose(desk.selection.target, |sprite| {
            assets.into_iter().for_each(|asset| sprite.add_costume(costume(asset)))
        }),
        Shelf::Sounds => desk.edit_sprite(None, |sprite| {
            assets.into_iter().for_each(|asset| sprite.add_sound(Sound::new(ui::library_name(asset.stem()), asset)));
        }),
    }
}

/// A picture for each frame of a GIF that moves.
fn frames_of(asset: &Asset) -> Option<Vec<Asset>> {
    const MOST_PIXELS: u32 = 100 << 20;
    const MOST_FRAMES: u32 = 300;
    let decoder = GifDecoder::new(Cursor::new(&asset.bytes)).ok()?;
    let (width, height) = decoder.dimensions();
    let most = (MOST_PIXELS / (width * height).max(1)).min(MOST_FRAMES);
    let picture = |(frame, number): (image::Frame, u32)| {
        let mut png = Cursor::new(Vec::new());
        frame.buffer().write_to(&mut png, image::ImageFormat::Png).ok()?;
        Some(Asset { file: format!("art/{}-{number}.png", asset.stem()), bytes: png.into_inner().into() })
    };
    let frames: Vec<Asset> = decoder.into_frames().map_while(Result::ok).zip(1..=most).filter_map(picture).collect();
    (frames.len() > 1).then_some(frames)
}

/// Whether a bitmap is one strip of three squares or more, or is called a sheet.
fn is_sprite_sheet(asset: &Asset) -> bool {
    let art = pounce_engine::Art::new(&asset.bytes);
    let squares = (art.size().x / art.size().y).max(art.size().y / art.size().x);
    !art.is_vector() && ((squares >= 3.0 && squares.fract() == 0.0) || asset.stem().to_lowercase().contains("sheet"))
}

/// Adds a file, or says why it cannot be used.
pub fn import(desk: &mut Desk, shelf: Shelf, path: &Path) -> Result<(), AssetProblem> {
    let bytes = desk.host().storage().read(path)?;
    if has_ending(path, &["sprite3"]) {
        let opened = pounce_blocks::open_sprite(bytes).map_err(|problem| problem.in_file(path))?;
        desk.add_sprite(opened.value);
        desk.ask(Request::Repairs(opened.warnings));
        return Ok(());
    }
    if has_ending(path, &["pounce", "sb3"]) {
        let opened = pounce_blocks::open_archive(bytes, "").map_err(|problem| problem.in_file(path))?;
        crate::carrying::take_sprites(desk, &opened.value);
        desk.ask(Request::Repairs(opened.warnings));
        return Ok(());
    }
    pounce_blocks::check_asset_size(bytes.len()).map_err(|problem| problem.in_file(path))?;
    let folder = if shelf == Shelf::Sounds { "sounds" } else { "art" };
    let asset =
        Asset { file: format!("{folder}/{}", path.file_name().unwrap_or_default().display()), bytes: bytes.into() };
    let problem = if shelf == Shelf::Sounds {
        pounce_engine::Sound::new("", asset.bytes.clone()).problem()
    } else {
        let art = pounce_engine::Art::new(&asset.bytes).checked();
        art.problem().or(art.text_problem())
    };
    if let Some(cause) = problem {
        return Err(AssetProblem::AssetUnusable { file: path.display().to_string(), cause });
    }
    let is_worn = matches!(shelf, Shelf::Sprites | Shelf::Costumes);
    let frames = is_worn.then(|| frames_of(&asset)).flatten();
    let is_sheet = is_worn && frames.is_none() && is_sprite_sheet(&asset);
    add(desk, shelf, asset.stem(), frames.unwrap_or_else(|| vec![asset.clone()]));
    if is_sheet {
        let sprite = desk.sprite();
        desk.ask(Request::Slice(sprite.costume, sprite.costumes[sprite.costume].clone()));
    }
    Ok(())
}
