//! A project being played: its pace, controls, monitors, sound and saved values. It reaches the world only through a
//! [`Host`], and knows nothing of the editor.

mod app;
mod audio;
mod controls;
pub mod files;
mod headless;
mod host;
mod input_queue;
mod job;
mod list_monitor;
mod memory_host;
pub mod meter;
mod monitor_view;
mod monitors;
mod pace;
mod player;
mod preferences;
mod resolution;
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
pub use controls::{ControlMap, Gamepad, TouchButton, key_label};
pub use headless::{Headless, all_warnings, report};
pub use host::{FilePicker, Host, LongWork, Picked, SharedHost, Work};
pub use job::Job;
pub use memory_host::MemoryHost;
pub use monitor_view::MonitorEdit;
pub use player::{BAR, Player, is_escaping, theatre};
pub use preferences::{Layout, Preferences};
pub use session::Session;
pub use speakers::{Microphone, Playing, Speakers};
pub use stepping::Step;
pub use storage::{Entry, Lock, Storage};
pub use view::{Stage, controls, fit};
pub use warnings::word_warning;
