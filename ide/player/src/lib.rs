//! A project being played: its pace, controls, monitors, sound and saved values. It reaches the world only through a
//! [`Host`], and knows nothing of the editor.

mod app;
mod audio;
pub mod files;
mod host;
mod input_queue;
mod job;
mod keyboard;
mod list_monitor;
mod memory_host;
pub mod meter;
mod monitor_view;
mod monitors;
mod pace;
mod player;
mod preferences;
mod saved;
mod session;
mod sound_bank;
mod speakers;
mod stepping;
mod storage;
mod timeline;
mod view;
mod warnings;

pub use app::{App, Screen};
pub use host::{FilePicker, Host, SharedHost, Work};
pub use job::Job;
pub use memory_host::MemoryHost;
pub use monitor_view::MonitorEdit;
pub use player::{BAR, Player, theatre};
pub use preferences::Preferences;
pub use session::Session;
pub use speakers::Speakers;
pub use stepping::Step;
pub use storage::{Entry, Lock, Storage};
pub use view::{Stage, controls, fit};
pub use warnings::word_warning;
