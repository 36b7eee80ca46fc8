//! The game world: actors, bodies, levels, the camera, state machines, costumes and the pen.
//! It knows nothing of blocks, threads, the GPU or the clock. It gives out a [`Scene`] and audio commands as data.

mod actor;
mod art;
mod bodies;
mod camera;
mod edges;
mod effects;
mod fonts;
mod geometry;
mod grid;
mod layers;
mod level;
mod looks;
mod motion;
mod overlaps;
mod overlay;
mod pairing;
mod pen;
mod pools;
mod scene;
mod sensing;
mod sets;
mod sound;
mod states;
mod synth;
mod track;
mod world;

pub use actor::{Actor, ActorKey, Origin, RotationStyle};
pub use art::{Art, Costume, Pixmap, nesting};
pub use bodies::{Body, Hit, Physics, Side, Solidity};
pub use camera::{Camera, OffScreen};
pub use effects::Effects;
pub use fonts::{BOLD_FONT, REGULAR_FONT, chinese_font, is_built_in};
pub use geometry::{Rect, Vec2, wrap_direction};
pub use level::{Level, Tile};
pub use looks::{Align, Bubble, Label, Pose};
pub use overlaps::{Contact, Watch, Watched};
pub use overlay::Overlay;
pub use pen::{Mark, Pen, PenState};
pub use pools::{Refusal, WhenEmpty};
pub use scene::{Item, Picture, Scene, SceneBubble};
pub use sets::SetId;
pub use sound::{AudioCommand, Mix, Samples, Sound};
pub use states::machine_of;
pub use synth::{drum, note};
pub use world::{Kind, Rules, World};
