//! A project being played: its clock, sound and saved values, and the stage that shows it.
//! The player and the editor both use this, and it knows neither.

mod audio;
mod clock;
mod keyboard;
mod list_monitor;
pub mod meter;
mod monitors;
mod saved;
mod session;
mod sound_bank;
mod speakers;
mod timeline;
mod view;

pub use clock::Clock;
pub use monitors::MonitorEdit;
pub use session::{Session, Step};
pub use speakers::Speakers;
pub use view::{Stage, controls, fit};

/// Whatever turns a scene into a picture that egui can show.
pub trait Screen {
    fn draw(&mut self, scene: &pounce_engine::Scene<'_>, size: [u32; 2]) -> egui::TextureId;

    /// Changes when the pictures that it gave before are lost.
    fn generation(&self) -> u64 {
        0
    }
}
