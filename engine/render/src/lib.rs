//! Draws a [`Scene`](pounce_engine::Scene) with wgpu and glyphon, to a texture that a window can show.

mod atlas;
mod bubbles;
mod canvas;
mod dialogue;
mod gpu;
mod instances;
mod lettering;
mod pen;
mod quads;
mod raster;
mod renderer;
mod text;
mod underlay;

pub use gpu::{Gpu, GpuError, begin_pass, on_best_backend};
pub use lettering::Lettering;
pub use renderer::Renderer;
