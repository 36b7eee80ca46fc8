//! A project as a file for Scratch.

use std::collections::HashMap;
use std::sync::Arc;

use pounce_blocks::lower::{Needs, Refusal, lower};
use pounce_blocks::{Asset, Costume, Opened, Project, Settings};
use pounce_engine::{MediaProblem, Sound, portable_picture, portable_sound};

use crate::engine_media::EngineMedia;
use crate::problem::AssetProblem;

pub struct Export {
    pub bytes: Vec<u8>,
    /// What will be different in Scratch.
    pub differences: Vec<AssetProblem>,
}

/// A project in Scratch's own blocks, with what will be different. What lowering adds is in the screen's language.
pub fn in_plain_blocks(project: &Project) -> Result<Opened, Refusal> {
    lower(project, &EngineMedia, pounce_ui::language())
}

pub fn for_scratch(project: &Project) -> Result<Export, Refusal> {
    let Opened { value: mut portable, warnings } = in_plain_blocks(project)?;
    let converter = Converter { makes_bitmaps: !is_from_scratch(project), ..Converter::default() };
    let changes = converter.convert(&mut portable);
    let export = pounce_blocks::to_scratch(&portable)?;
    let differences = warnings.into_iter().chain(export.warnings).map(AssetProblem::File).chain(changes).collect();
    Ok(Export { bytes: export.value, differences })
}

/// The `.sprite3` file of a project's only sprite, if nothing would be lost.
pub fn sprite_for_scratch(project: &Project) -> Option<Vec<u8>> {
    let mut portable = project.clone();
    let is_alone = project.targets.len() == 2 && project.stage().scripts.is_empty();
    let is_whole = is_alone && Converter::default().convert(&mut portable).is_empty();
    let export = pounce_blocks::to_scratch_sprite(&portable).ok()?;
    (is_whole && export.warnings.is_empty()).then_some(export.value)
}

/// Such a project's pictures were chosen for how they look in Scratch, and go back as they came.
fn is_from_scratch(project: &Project) -> bool {
    let has_scratch_settings = project.settings == Settings { tempo: project.settings.tempo, ..Settings::SCRATCH };
    project.needs() == Needs::Nothing && (has_scratch_settings || project.turbowarp.is_some())
}

/// Sprites often share their assets, so each is converted once. They are known by the address of their bytes.
#[derive(Default)]
struct Converter {
    /// Whether an SVG that Scratch would draw wrongly becomes a bitmap.
    makes_bitmaps: bool,
    bitmaps_made: usize,
    costumes: HashMap<(*const u8, Option<[u64; 2]>, u64), Costume>,
    sounds: HashMap<*const u8, Asset>,
    warnings: Vec<AssetProblem>,
}

fn converted(bytes: Arc<[u8]>, ending: &str) -> Asset {
    Asset { file: format!("asset.{ending}"), bytes }
}

/// Scratch opens a file that lacks an asset, and shows a stand-in.
fn left_out(asset: &Asset, ending: &str, cause: MediaProblem, warnings: &mut Vec<AssetProblem>) -> Asset {
    warnings.push(AssetProblem::AssetLeftOut { file: asset.file.clone(), cause });
    converted(Arc::default(), ending)
}

impl Converter {
    /// Puts pictures and sounds into forms that Scratch reads. Returns what that changed or left out.
    fn convert(mut self, project: &mut Project) -> Vec<AssetProblem> {
        for sprite in project.targets.iter_mut().map(Arc::make_mut) {
            for costume in &mut sprite.costumes {
                *costume = self.costume(costume);
            }
            for sound in &mut sprite.sounds {
                sound.asset = self.sound(&sound.asset);
            }
        }
        if self.bitmaps_made > 0 {
            self.warnings.push(AssetProblem::DrawingsBecomeBitmaps { count: self.bitmaps_made });
        }
        self.warnings
    }

    fn costume(&mut self, costume: &Costume) -> Costume {
        let Costume { name, asset, center, resolution, .. } = costume;
        let key = (asset.bytes.as_ptr(), center.map(|center| center.map(f64::to_bits)), resolution.to_bits());
        let known = self.costumes.entry(key).or_insert_with(|| {
            match portable_picture(&asset.bytes, *center, *resolution, self.makes_bitmaps) {
                Ok(picture) => {
                    self.bitmaps_made += usize::from(picture.is_redrawn);
                    Costume {
                        center: Some(picture.center),
                        resolution: picture.resolution,
                        ..Costume::new(converted(picture.bytes, picture.ending))
                    }
                }
                Err(cause) => Costume::new(left_out(asset, "svg", cause, &mut self.warnings)),
            }
        });
        Costume { name: name.clone(), ..known.clone() }
    }

    fn sound(&mut self, asset: &Asset) -> Asset {
        let convert = || match portable_sound(&Sound::new("", asset.bytes.clone())) {
            Ok((bytes, ending)) => converted(bytes, ending),
            Err(cause) => left_out(asset, "wav", cause, &mut self.warnings),
        };
        self.sounds.entry(asset.bytes.as_ptr()).or_insert_with(convert).clone()
    }
}
