//! The names that a script can see.

use std::collections::HashMap;
use std::sync::Arc;

use super::wordings;
use crate::{Menu, Op, Project, Signature, Sprite};

/// A fuzzer writes little but unknown blocks, and would spend all its time on their hints.
const HINTS: u32 = if cfg!(fuzzing) { 0 } else { 100 };

/// The names that a sprite's scripts can use. They beat built-in wordings.
pub struct Scope<'a> {
    pub(crate) project: &'a Project,
    sprite: &'a Sprite,
    /// Custom blocks, by the key of their wording.
    pub(crate) customs: HashMap<String, Vec<Arc<str>>>,
    /// The definition that is being read or written.
    pub(crate) inside: Option<Arc<Signature>>,
    /// How many more unknown blocks get their nearest wording, which is slow to find.
    pub(crate) hints_left: std::cell::Cell<u32>,
    pub(crate) hint_language: crate::Language,
}

impl<'a> Scope<'a> {
    pub fn new(project: &'a Project, target: usize) -> Self {
        let sprite = &*project.targets[target];
        let mut scope = Self {
            project,
            sprite,
            customs: HashMap::new(),
            inside: None,
            hints_left: HINTS.into(),
            hint_language: Default::default(),
        };
        sprite.signatures().for_each(|signature| scope.declare(&signature.code));
        scope
    }

    /// Suggests wordings for unknown blocks in this language.
    pub fn hinting_in(self, hint_language: crate::Language) -> Self {
        Self { hint_language, ..self }
    }

    pub(super) fn declare(&mut self, code: &Arc<str>) {
        let codes = self.customs.entry(wordings::key_of_parts(&crate::block::split_code(code).0)).or_default();
        if !codes.contains(code) {
            codes.push(code.clone());
        }
    }

    /// Whether another custom block has the same words, and differs only in its kinds of input.
    pub(crate) fn is_overloaded(&self, code: &str) -> bool {
        self.customs
            .get(&wordings::key_of_parts(&crate::block::split_code(code).0))
            .is_some_and(|codes| codes.len() > 1)
    }

    /// What a bare name in round or pointed brackets means, if it is declared.
    pub(crate) fn declared(&self, name: &str, pointed: bool) -> Option<Op> {
        let owners = [self.sprite, self.project.stage()];
        if self.inside.as_ref().is_some_and(|signature| signature.parameters.iter().any(|parameter| parameter == name))
        {
            Some(if pointed { Op::BooleanArgument } else { Op::Argument })
        } else if pointed {
            None
        } else if owners.iter().any(|owner| owner.variables.contains_key(name)) {
            Some(Op::Variable)
        } else {
            owners.iter().any(|owner| owner.lists.contains_key(name)).then_some(Op::List)
        }
    }

    /// The value that a menu stores for what was written in it.
    pub(crate) fn choice(&self, menu: Menu, written: &str) -> String {
        let written = &*written.replace('\u{a0}', " ");
        let is_declared = match menu {
            Menu::Property | Menu::ActorProperty => {
                self.project.targets.iter().any(|t| t.variables.contains_key(written))
            }
            Menu::Backdrop => self.project.stage().costumes.iter().any(|costume| costume.name == written),
            Menu::AnyLevel => self.project.levels.iter().any(|level| level.name == written),
            _ => menu.lists_sprites() && self.project.sprite_named(written).is_some(),
        };
        wordings::option(menu, written).filter(|_| !is_declared).unwrap_or(written).to_owned()
    }
}
