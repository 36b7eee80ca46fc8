//! Duplicating, moving and deleting one of a list of costumes, sounds or levels.

use egui::Ui;
use pounce_ui::{self as ui, Icon, msg};

#[derive(Clone, Copy)]
pub enum Arrange {
    Duplicate,
    Up,
    Down,
    Delete,
}

/// The buttons for the item at `index` among `count`, of which the `least` must stay.
pub fn buttons(ui: &mut Ui, index: usize, count: usize, least: usize) -> Option<Arrange> {
    let all = [
        (Arrange::Duplicate, Icon::Copy, msg::DUPLICATE, true),
        (Arrange::Up, Icon::Up, msg::MOVE_UP, index > 0),
        (Arrange::Down, Icon::Down, msg::MOVE_DOWN, index + 1 < count),
        (Arrange::Delete, Icon::Bin, msg::DELETE, count > least),
    ];
    all.into_iter().fold(None, |chosen, (arrange, icon, name, is_enabled)| {
        ui::action(ui, icon, name, is_enabled).then_some(arrange).or(chosen)
    })
}

impl Arrange {
    /// Returns the index to choose next. A copy gets a name of its own.
    pub fn apply<T: Clone>(self, items: &mut Vec<T>, index: usize, name: fn(&mut T) -> &mut String) -> usize {
        match self {
            Self::Duplicate => {
                let (taken, mut copy): (Vec<_>, _) =
                    (items.clone().iter_mut().map(|item| name(item).clone()).collect(), items[index].clone());
                *name(&mut copy) =
                    pounce_blocks::unused_name(&taken[index], |name| taken.iter().any(|other| other == name));
                items.insert(index + 1, copy);
            }
            Self::Up => items.swap(index, index - 1),
            Self::Down => items.swap(index, index + 1),
            Self::Delete => drop(items.remove(index)),
        }
        if matches!(self, Self::Duplicate | Self::Down) { index + 1 } else { index.saturating_sub(1) }
    }
}
