//! The engine's measures of pictures and sounds, for lowering.

use std::rc::Rc;

use pounce_blocks::lower::{Letter, Measures, Media};
use pounce_blocks::{Asset, Costume};
use pounce_engine::{Art, Sheet, Sound};

pub struct EngineMedia;

fn art(costume: &Costume) -> Art {
    if costume.center.is_some() { Art::fitted(&costume.asset.bytes) } else { Art::new(&costume.asset.bytes) }.checked()
}

impl Media for EngineMedia {
    fn measure(&self, costume: &Costume) -> Measures {
        let worn = pounce_engine::Costume::new("", Rc::new(art(costume)), costume.center, costume.resolution);
        Measures {
            frame: [worn.frame.min, worn.frame.max].map(|corner| [corner.x, corner.y]),
            outline: worn.outline().map(|point| [point.x, point.y]).collect(),
        }
    }

    fn seconds(&self, sound: &Asset) -> f64 {
        Sound::new("", sound.bytes.clone()).seconds()
    }

    fn render(&self, costume: &Costume, [width, height]: [u32; 2]) -> Vec<u8> {
        art(costume).render_sharply(width, height).encode_png().unwrap_or_default()
    }

    fn render_autotile(&self, sheet: &Asset, is_joined: &dyn Fn([i32; 2]) -> bool, side: u32) -> Vec<u8> {
        Sheet::new(Rc::new(Art::new(&sheet.bytes))).tile(is_joined).render(side, side).encode_png().unwrap_or_default()
    }

    fn letter(&self, letter: char) -> Letter {
        let (path, advance) = pounce_engine::letter_shape(letter);
        Letter { path, advance }
    }
}
