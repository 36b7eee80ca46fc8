//! The names that a script can see.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use super::wordings;
use crate::{Block, Kind, Menu, Op, Project, Signature, Sprite};

/// A fuzzer writes little but unknown blocks, and would spend all its time on their hints.
const HINTS: u32 = if cfg!(fuzzing) { 0 } else { 100 };

/// The names that a sprite's scripts can use. They beat built-in wordings.
pub struct Scope<'a> {
    pub(crate) project: &'a Project,
    sprite: &'a Sprite,
    /// Custom blocks, by the key of their wording.
    pub(crate) customs: HashMap<String, Vec<Arc<str>>>,
    /// The definition that is being read or written.
    inside: Option<Arc<Signature>>,
    /// The names that `let` and `count` have made so far in this script.
    locals: HashSet<String>,
    /// The custom blocks that have a `return`.
    pub(crate) reporters: HashSet<Arc<str>>,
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
            locals: HashSet::new(),
            reporters: HashSet::new(),
            hints_left: HINTS.into(),
            hint_language: Default::default(),
        };
        for script in project.definitions(target) {
            let Some(Signature { code, .. }) = script.signature().map(Arc::as_ref) else { continue };
            scope.declare(code);
            scope.reporters.extend(script.returned_shape().map(|_| code.clone()));
        }
        scope
    }

    /// Suggests wordings for unknown blocks in this language.
    pub fn hinting_in(self, hint_language: crate::Language) -> Self {
        Self { hint_language, ..self }
    }

    /// Starts a script under this top block.
    pub(super) fn begin_script(&mut self, top: Option<&Block>) {
        self.locals.clear();
        self.inside = match top.map(|top| &top.kind) {
            Some(Kind::Define(signature)) => Some(signature.clone()),
            _ => None,
        };
    }

    /// Moves below a block's own line.
    pub(super) fn pass(&mut self, block: &Block) {
        self.locals.extend(block.local_made().map(str::to_owned));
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
        let is_shared = self.inside.as_ref().is_some_and(|signature| signature.shared);
        let callers = if is_shared { &self.project.targets[..] } else { &[] };
        let mut owners = [self.sprite, self.project.stage()].into_iter().chain(callers.iter().map(Arc::as_ref));
        if !pointed && self.locals.contains(name) {
            Some(Op::Variable)
        } else if self
            .inside
            .as_ref()
            .is_some_and(|signature| signature.parameters.iter().any(|parameter| parameter == name))
        {
            Some(if pointed { Op::BooleanArgument } else { Op::Argument })
        } else if pointed {
            None
        } else if owners.clone().any(|owner| owner.variables.contains_key(name)) {
            Some(Op::Variable)
        } else {
            owners.any(|owner| owner.lists.contains_key(name)).then_some(Op::List)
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
            Menu::Particle => self.sprite.costumes.iter().any(|costume| costume.name == written),
            Menu::AnyLevel => self.project.levels.iter().any(|level| level.name == written),
            _ => menu.lists_sprites() && self.project.sprite_named(written).is_some(),
        };
        wordings::option(menu, written).filter(|_| !is_declared).unwrap_or(written).to_owned()
    }
}
