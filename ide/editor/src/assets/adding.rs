//! Adding sprites, costumes, sounds and tile pictures, from the library or from files.

use std::path::Path;

use pounce_blocks::{Asset, Costume, Sound, Sprite, unused_name};
use pounce_player::files::has_ending;
use pounce_ui as ui;

use crate::desk::Desk;
use crate::problem::AssetProblem;
use crate::requests::{Request, Shelf};

pub const PICTURE_ENDINGS: [&str; 7] = ["svg", "png", "jpg", "jpeg", "gif", "bmp", "webp"];
pub const SOUND_ENDINGS: [&str; 6] = ["wav", "mp3", "ogg", "flac", "m4a", "aac"];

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
            for costume in assets.into_iter().map(costume) {
                let name = unused_name(&costume.name, |name| sprite.costumes.iter().any(|other| other.name == name));
                sprite.costume = sprite.costumes.len();
                sprite.costumes.push(Costume { name, ..costume });
            }
        }),
        Shelf::Sounds => desk.edit_sprite(None, |sprite| {
            for asset in assets {
                let name = unused_name(&ui::library_name(asset.stem()), |name| {
                    sprite.sounds.iter().any(|other| other.name == name)
                });
                sprite.sounds.push(Sound { name, asset });
            }
        }),
    }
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
    add(desk, shelf, asset.clone().stem(), vec![asset]);
    Ok(())
}
