//! `project.toml` as it is written. `docs/format.md` describes each key.

use indexmap::IndexMap;
use serde::{Deserialize, Serialize};

use crate::{Controls, Literal, Monitor, RotationStyle, Settings, Sprite};

pub const MANIFEST: &str = "project.toml";
/// The newest format that this version reads, and the one that it writes.
pub(super) const FORMAT: i64 = 1;

#[derive(Serialize, Deserialize)]
pub(super) struct Manifest {
    pub format: i64,
    pub name: Option<String>,
    pub id: Option<String>,
    pub about: Option<String>,
    pub lesson: Option<String>,
    pub tick_rate: Option<u32>,
    pub width: Option<u32>,
    pub height: Option<u32>,
    pub fence: Option<bool>,
    pub actor_limit: Option<u32>,
    pub smooth: Option<bool>,
    pub tempo: Option<f64>,
    #[serde(default)]
    pub palette: Vec<String>,
    #[serde(default)]
    pub controls: Controls,
    pub turbowarp: Option<TurboWarpEntry>,
    #[serde(default)]
    pub stage: SpriteEntry,
    #[serde(default)]
    pub sprite: Vec<SpriteEntry>,
    #[serde(default)]
    pub level: Vec<LevelEntry>,
    #[serde(default)]
    pub monitor: Vec<Monitor>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct SpriteEntry {
    pub name: Option<String>,
    pub folder: Option<String>,
    pub scripts: Option<String>,
    pub x: Option<f64>,
    pub y: Option<f64>,
    pub direction: Option<f64>,
    pub size: Option<f64>,
    pub visible: Option<bool>,
    pub draggable: Option<bool>,
    pub rotation_style: Option<RotationStyle>,
    pub volume: Option<f64>,
    pub layer: Option<i32>,
    /// A name, or a number from 1.
    pub costume: Option<Literal>,
    pub costumes: Vec<CostumeEntry>,
    pub sounds: Vec<SoundEntry>,
    pub variables: IndexMap<String, Literal>,
    pub lists: IndexMap<String, ListEntry>,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "costume")]
pub(super) enum CostumeEntry {
    File(String),
    Table {
        name: Option<String>,
        file: String,
        center: Option<[f64; 2]>,
        resolution: Option<f64>,
        hitbox: Option<[f64; 4]>,
        folder: Option<String>,
    },
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "sound")]
pub(super) enum SoundEntry {
    File(String),
    Table { name: Option<String>, file: String, folder: Option<String> },
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "list")]
pub(super) enum ListEntry {
    Items(Vec<Literal>),
    /// A JSON array.
    File {
        file: String,
    },
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct TurboWarpEntry {
    pub extensions: Vec<String>,
    pub kept: String,
    pub files: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub(super) struct LevelEntry {
    pub name: String,
    pub file: Option<String>,
}

impl Manifest {
    /// What each key means when it is left out.
    pub fn defaults() -> toml::Table {
        let Settings { width, height, fence, actor_limit, smooth, tempo, .. } = Settings::default();
        let Sprite { x, y, direction, size, visible, draggable, volume, layer, .. } = Sprite::new("");
        let sprite = toml::toml! {
            name = "Stage"
            x = x
            y = y
            direction = direction
            size = size
            visible = visible
            draggable = draggable
            rotation_style = "all around"
            volume = volume
            layer = layer
            costume = 1
        };
        let stage = sprite.clone();
        toml::toml! {
            width = width
            height = height
            fence = fence
            actor_limit = actor_limit
            smooth = smooth
            tempo = tempo
            stage = stage
            sprite = sprite
        }
    }
}
