//! What is chosen in the document.

use pounce_blocks::{Asset, BlockId, Project};

#[derive(Clone, Copy, PartialEq)]
pub enum Tab {
    Code,
    Costumes,
    Sounds,
    Levels,
}

pub struct Selection {
    /// The index of a sprite, or 0 for the stage.
    pub target: usize,
    pub tab: Tab,
    pub level: usize,
    /// A picture that has been chosen for the tile brush.
    pub tile_picture: Option<Asset>,
    /// The block that was last clicked.
    pub inspected: Option<BlockId>,
    /// The block that the next edit is about.
    pub focus: Option<BlockId>,
    /// A block that the canvas should scroll to.
    pub reveal: Option<BlockId>,
    /// Whether a link to a block has just been followed.
    pub has_jumped: bool,
}

/// Where an edit was made, so that undo can show it.
#[derive(Clone, Copy)]
pub struct EditPlace {
    target: usize,
    tab: Tab,
    level: usize,
    block: Option<BlockId>,
}

impl Selection {
    /// The first sprite that has scripts.
    pub fn first_in(project: &Project) -> Self {
        let with_scripts = (1..project.targets.len()).find(|sprite| !project.targets[*sprite].scripts.is_empty());
        let target = with_scripts.unwrap_or(usize::from(project.targets.len() > 1));
        Self {
            target,
            tab: Tab::Code,
            level: 0,
            tile_picture: None,
            inspected: None,
            focus: None,
            reveal: None,
            has_jumped: false,
        }
    }

    pub fn take_edit_place(&mut self) -> EditPlace {
        EditPlace { target: self.target, tab: self.tab, level: self.level, block: self.focus.take() }
    }

    pub fn return_to(&mut self, place: EditPlace) {
        self.target = place.target;
        self.tab = place.tab;
        self.level = place.level;
        self.reveal = place.block;
    }
}
