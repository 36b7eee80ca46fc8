//! What the user is in the middle of: a gesture, a place of the keyboard cursor, or a popup.

use std::rc::Rc;

use egui::{Context, Modifiers, Pos2, Response};
use pounce_blocks::{Block, BlockId, NameKind, Op, SlotKind};
use pounce_ui as ui;

use super::Illustration;
use super::drag::Drag;
use super::layout::Hit;
use crate::requests::{Home, SlotRef};

#[derive(Clone, Copy)]
pub enum Pressed {
    Block(Home, Hit),
    Comment(usize),
    Canvas,
    /// The palette's background or its bar, with how far it scrolls per point.
    Palette(f32),
}

#[derive(Default)]
pub enum Gesture {
    #[default]
    Idle,
    Pressed {
        what: Pressed,
        at: Pos2,
        modifiers: Modifiers,
    },
    Dragging(Box<Drag>),
    /// Drawing a box round scripts.
    Boxing {
        from: Pos2,
    },
    /// Moving the chosen scripts.
    Carrying {
        from: Pos2,
    },
    /// Panning, scrolling or moving a comment.
    Sliding {
        what: Pressed,
        last: Pos2,
    },
}

/// Where the cursor can be.
#[derive(Clone, Copy, PartialEq)]
pub enum Stop {
    Block(BlockId),
    Slot(BlockId, usize, SlotKind),
    /// The middle and the last arm of a C block.
    Else(BlockId),
    End(BlockId),
}

impl Stop {
    pub(crate) fn block(self) -> BlockId {
        let (Self::Block(id) | Self::Slot(id, ..) | Self::Else(id) | Self::End(id)) = self;
        id
    }
}

/// Gives a menu's row the keys if no other has them, or if it is preferred and the menu has only just taken them.
pub fn offer_focus(row: &Response, by_keys: bool, is_preferred: bool) {
    // A row that typing has filtered out.
    if row.rect.width() == 0.0 {
        return;
    }
    let (pass, taken) = (row.ctx.cumulative_pass_nr(), ui::canvas_id().with("taken by a menu"));
    let is_free = row.ctx.memory(|memory| memory.focused().is_none_or(|id| id == ui::canvas_id()));
    if by_keys && (is_free || (is_preferred && row.ctx.data(|data| data.get_temp(taken)) == Some(pass))) {
        row.request_focus();
        row.ctx.data_mut(|data| data.insert_temp(taken, pass));
    }
    if by_keys && row.has_focus() {
        row.scroll_to_me(None);
    }
}

#[derive(Clone)]
pub(crate) struct Match {
    pub blocks: Vec<Block>,
    /// Where it is in the project.
    pub place: Option<(usize, BlockId)>,
    pub note: Option<String>,
}

/// Something whose uses can be found.
#[derive(Clone, PartialEq)]
pub enum Named {
    Value {
        owner: usize,
        kind: NameKind,
        name: String,
    },
    /// In lower case.
    Message(String),
    State {
        owner: usize,
        name: String,
    },
    Custom {
        owner: usize,
        code: std::sync::Arc<str>,
    },
}

#[derive(Clone, PartialEq)]
pub enum Search {
    /// For a block to insert.
    Palette,
    Everywhere,
    /// The top block of each of the sprite's scripts.
    Outline,
    Uses(Named),
    Warnings,
}

#[derive(Clone)]
pub struct Finder {
    pub(crate) search: Search,
    pub(crate) query: String,
    pub(crate) chosen: usize,
    /// The matches, and the query that they are for.
    pub(crate) found: Option<(String, Rc<[Match]>)>,
}

impl Finder {
    pub fn new(search: Search, query: &str) -> Self {
        Self { search, query: query.to_owned(), chosen: 0, found: None }
    }
}

#[derive(Clone, Copy)]
pub enum Subject {
    Block(BlockId),
    Loose(usize),
}

#[derive(Clone)]
pub enum Popup {
    /// `is_new` is true for the frame in which it must take the keys.
    Slot {
        slot: SlotRef,
        kind: SlotKind,
        is_new: bool,
    },
    Comment(Subject),
    Menu {
        about: Pressed,
        at: Pos2,
    },
    Help {
        op: Op,
        at: Pos2,
        example: std::rc::Rc<Illustration>,
    },
    Value {
        block: BlockId,
        text: String,
    },
    Finder(Finder),
    /// The blocks that this one can be switched for.
    Relatives {
        block: BlockId,
        at: Pos2,
    },
}

impl Popup {
    pub fn slot(home: Home, block: BlockId, index: usize, kind: SlotKind) -> Self {
        Self::Slot { slot: SlotRef { home, block, index }, kind, is_new: true }
    }
}

pub fn is_typed(kind: SlotKind) -> bool {
    kind.is_numeric() || kind == SlotKind::Text
}

pub(super) fn is_composing(context: &Context) -> bool {
    context.input(|input| matches!(input.events.iter().rfind(|event| matches!(event, egui::Event::Ime(_))), Some(egui::Event::Ime(egui::ImeEvent::Preedit { text, .. })) if !text.is_empty()))
}
