//! The game world: actors, bodies, levels, the camera, state machines, costumes and the pen.
//! It knows nothing of blocks, threads, the GPU or the clock. It gives out a [`Scene`] and audio commands as data.

mod actor;
mod art;
mod audio;
mod bitmap;
mod bodies;
mod camera;
mod culling;
mod effects;
mod fonts;
mod geometry;
mod grid;
mod ids;
mod item;
mod level;
mod looks;
mod overlaps;
mod pairing;
mod pause;
mod pen;
mod pen_state;
mod pools;
mod portable;
mod problem;
mod sampler;
mod scene;
mod sets;
mod sound;
mod states;
mod svg;
mod synth;
mod track;
mod wav;
mod world;

pub use actor::{Actor, LARGEST_SIZE, Origin, RotationStyle};
pub use art::{Art, Costume, Pixmap};
pub use audio::{AudioCommand, Mix};
pub use bodies::{Body, Hit, Physics, Side, Solidity};
pub use camera::Camera;
pub use culling::OffScreen;
pub use effects::Effects;
pub use fonts::{
    BOLD_FONT, CHINESE_FONT, FontFile, REGULAR_FONT, chinese_font, host_fonts, is_built_in, set_font_source,
};
pub use geometry::{Rect, Vec2, wrap_direction};
pub use ids::{ActorKey, SetId};
pub use item::Item;
pub use level::{Level, Tile};
pub use looks::{Align, Bubble, Label, Pose};
pub use overlaps::{Contact, Watch, Watched};
pub use pen::{Mark, Pen};
pub use pen_state::PenState;
pub use pools::{Refusal, WhenEmpty};
pub use portable::{PortablePicture, portable_picture, portable_sound};
pub use problem::MediaProblem;
pub use sampler::Picture;
pub use scene::{Scene, SceneBubble};
pub use sound::{Samples, Sound};
pub use states::machine_of;
pub use synth::{drum, note};
pub use world::{Kind, Overlay, Rules, World};
