//! Adding a level, and changing the one that is showing.

use std::sync::Arc;

use pounce_blocks::{Level, unused_name};

use crate::desk::Desk;
use crate::selection::Tab;

/// Adds a level under a name that no other has, and shows it.
pub fn add(desk: &mut Desk, level: Level) {
    let name = unused_name(&level.name, |name| desk.project().levels.iter().any(|other| other.name == name));
    desk.selection.level = desk.project().levels.len();
    desk.selection.tab = Tab::Levels;
    desk.edit(|project| project.levels.push(Arc::new(Level { name, ..level })));
}

/// Changes the level that is showing, as part of the gesture under way.
pub fn change(desk: &mut Desk, change: impl FnOnce(&mut Level)) {
    let index = desk.selection.level;
    desk.continue_edit(|project| {
        if let Some(level) = project.levels.get_mut(index) {
            change(Arc::make_mut(level))
        }
    });
}
