//! What the finder can list from the project: blocks with some words, an outline, every use of a name, and warnings.

use pounce_blocks::{Block, Kind, Menu, NameKind, Project, Shape};
use pounce_ui::{self as ui, Message, msg};
use pounce_vm::BlockPlace;

use super::interaction::{Match, Named, Search};
use crate::desk::Desk;

const MOST_MATCHES: usize = 2000;

impl Search {
    /// What its box says while nothing is typed, and what it says when it has found nothing.
    pub fn words(&self) -> [Message; 2] {
        match self {
            Self::Palette => [msg::INSERT_HINT, msg::NO_BLOCK_THESE_WORDS],
            Self::Everywhere => [msg::FIND_IN_ALL_SPRITES, msg::NO_BLOCK_THESE_WORDS],
            Self::Outline => [msg::OUTLINE_HINT, msg::NOTHING_FOUND],
            Self::Uses(_) => [msg::USES_HINT, msg::NOTHING_FOUND],
            Self::Warnings => [msg::WARNINGS_HINT, msg::NO_WARNINGS],
        }
    }
}

/// The names in a block's own menus.
fn choices(block: &Block) -> impl Iterator<Item = (Menu, &str)> {
    let chosen = block.slots.iter().zip(block.label().1).filter(|(slot, _)| slot.block.is_none());
    chosen.filter_map(|(slot, kind)| Some((kind.menu()?, slot.text.as_str())))
}

impl Named {
    /// What a block in this sprite names, if that has uses to find.
    pub fn in_block(project: &Project, target: usize, block: &Block) -> Option<Self> {
        let custom = |code: &std::sync::Arc<str>| {
            let is_own = project.targets[target].signatures().any(|signature| signature.code == *code);
            Self::Custom { owner: if is_own { target } else { 0 }, code: code.clone() }
        };
        match &block.kind {
            Kind::Define(signature) => return Some(custom(&signature.code)),
            Kind::Call(code, _) => return Some(custom(code)),
            _ => {}
        }
        let value = |kind: NameKind, name: &str| Self::Value {
            owner: project.owner_of(target, kind, name),
            kind,
            name: name.to_owned(),
        };
        choices(block).find_map(|(menu, name)| match menu {
            Menu::Variable => Some(value(NameKind::Variable, name)),
            Menu::List => Some(value(NameKind::List, name)),
            Menu::Message => Some(Self::Message(name.to_lowercase())),
            Menu::State => Some(Self::State { owner: target, name: name.to_owned() }),
            _ => None,
        })
    }

    fn is_used_by(&self, project: &Project, target: usize, block: &Block) -> bool {
        match self {
            Self::Value { owner, kind: NameKind::Variable, name }
                if choices(block).any(|choice| choice == (Menu::Property, name)) =>
            {
                block.slots.get(1).map(|slot| project.sprite_named(&slot.text).unwrap_or(0)) == Some(*owner)
            }
            Self::Value { owner: 1.., kind: NameKind::Variable, name }
                if choices(block).any(|choice| choice == (Menu::ActorProperty, name)) =>
            {
                true
            }
            // The stage's shared blocks run as their callers, and so use their states.
            Self::State { owner, name } => {
                (target == 0 || *owner == 0 || target == *owner)
                    && choices(block).any(|choice| choice == (Menu::State, name))
            }
            _ => Self::in_block(project, target, block).as_ref() == Some(self),
        }
    }
}

/// A block without the stacks inside it.
fn row(target: usize, block: &Block) -> Match {
    let row = Block {
        id: block.id,
        kind: block.kind.clone(),
        slots: block.slots.clone(),
        bodies: Vec::new(),
        comment: None,
        is_off: block.is_off,
    };
    Match { blocks: vec![row], place: Some((target, block.id)), note: None }
}

/// The rows that are `wanted`, with the chosen sprite's first.
fn rows(desk: &Desk, wanted: impl Fn(usize, &Block) -> bool) -> Vec<Match> {
    let (own, mut found) = (desk.selection.target, Vec::new());
    for target in [own].into_iter().chain((0..desk.project().targets.len()).filter(|target| *target != own)) {
        for script in &desk.project().targets[target].scripts {
            script.walk(&mut |block| {
                if found.len() < MOST_MATCHES
                    && (!block.shape().is_value() || block.id == script.id())
                    && wanted(target, block)
                {
                    found.push(row(target, block));
                }
            });
        }
    }
    found
}

fn is_anywhere_in_row(block: &Block, test: &impl Fn(&Block) -> bool) -> bool {
    test(block)
        || block.slots.iter().filter_map(|slot| slot.block.as_deref()).any(|inner| is_anywhere_in_row(inner, test))
}

/// Hats, then definitions, then loose blocks.
fn outline(desk: &Desk) -> Vec<Match> {
    let mut tops: Vec<&Block> = desk.sprite().scripts.iter().map(|script| &script.blocks[0]).collect();
    tops.sort_by_key(|top| (top.shape() != Shape::Hat, matches!(top.kind, Kind::Define(_))));
    tops.into_iter().map(|top| row(desk.selection.target, top)).collect()
}

fn warnings(desk: &Desk) -> Vec<Match> {
    let listed = |warning: &pounce_vm::Warning| {
        let found = warning.place.and_then(|BlockPlace { sprite, block }| {
            Some(row(sprite, desk.project().targets.get(sprite)?.find(block)?))
        });
        let found = found.unwrap_or(Match { blocks: Vec::new(), place: None, note: None });
        Match { note: Some(ui::explain(&warning.problem)), ..found }
    };
    desk.session.vm.warnings().iter().map(listed).collect()
}

/// Each match `has_words`, or else has the query in its note.
pub fn in_project(desk: &Desk, search: &Search, query: &str, has_words: impl Fn(&Block) -> bool) -> Vec<Match> {
    let mut found = match search {
        Search::Palette | Search::Everywhere if query.trim().is_empty() => Vec::new(),
        Search::Palette | Search::Everywhere => return rows(desk, |_, block| has_words(block)),
        Search::Outline => outline(desk),
        Search::Uses(named) => rows(desk, |target, block| {
            is_anywhere_in_row(block, &|block| named.is_used_by(desk.project(), target, block))
        }),
        Search::Warnings => warnings(desk),
    };
    found.retain(|found| {
        found.blocks.iter().any(&has_words)
            || found.note.as_ref().is_some_and(|note| note.to_lowercase().contains(query.trim()))
    });
    found
}
