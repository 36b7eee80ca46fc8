//! The names that lowering adds. They are marked until the end, so that none can clash with one of the user's. Then
//! each is translated, made unique and declared.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use crate::{Block, Kind, Language, Literal, Menu, NameKind, Op, Phrasebook, Project, Signature};

const MARK: char = '\u{1}';

/// A name of the library's.
pub fn own(english: &str) -> String {
    tagged(english, "")
}

/// Names that differ in their tags are different, though they want to be shown alike.
pub fn tagged(wanted: &str, tag: impl std::fmt::Display) -> String {
    format!("{MARK}{wanted}{MARK}{tag}")
}

/// What a marked name wants to be shown as, in English.
pub fn wanted(name: &str) -> Option<&str> {
    Some(name.strip_prefix(MARK)?.rsplit_once(MARK)?.0)
}

pub fn phrases(language: Language) -> Phrasebook {
    Phrasebook::parse(language.file("plain.toml")).unwrap_or_default()
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Named {
    Data(NameKind),
    Code,
    Parameter,
    Message,
    Comment,
}

/// Visits the names in one block, and not in those inside it.
pub fn visit(block: &mut Block, visit: &mut impl FnMut(Named, &mut String)) {
    let mut visit_code = |code: &Arc<str>| -> Arc<str> {
        let mut text = code.to_string();
        visit(Named::Code, &mut text);
        text.into()
    };
    match &mut block.kind {
        Kind::Call(code, _) => *code = visit_code(code),
        Kind::Define(signature) => {
            let mut changed = Signature { code: visit_code(&signature.code), ..Signature::clone(signature) };
            changed.parameters.iter_mut().for_each(|name| visit(Named::Parameter, name));
            *signature = Arc::new(changed);
        }
        Kind::Builtin(op) => {
            for (spec, slot) in op.spec().slots.iter().zip(&mut block.slots) {
                match spec.kind.menu() {
                    Some(Menu::Variable) => visit(Named::Data(NameKind::Variable), &mut slot.text),
                    Some(Menu::List) => visit(Named::Data(NameKind::List), &mut slot.text),
                    Some(Menu::Parameter) => visit(Named::Parameter, &mut slot.text),
                    Some(Menu::Message) => visit(Named::Message, &mut slot.text),
                    _ => {}
                }
            }
        }
        Kind::Unknown(_) => {}
    }
    block.comment.iter_mut().for_each(|comment| visit(Named::Comment, &mut comment.text));
}

/// The variables and lists that lowering fills in, by their marked names. The others start at 0, or empty.
#[derive(Default)]
pub struct Data {
    pub variables: HashMap<String, Literal>,
    pub lists: HashMap<String, Arc<Vec<Literal>>>,
    /// Those that every sprite shares, even if just one uses them.
    pub shared: HashSet<String>,
}

impl From<f64> for Literal {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

impl From<usize> for Literal {
    fn from(number: usize) -> Self {
        Self::Number(number as f64)
    }
}

impl From<String> for Literal {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl Data {
    pub fn set(&mut self, english: &str, value: impl Into<Literal>) {
        self.variables.insert(own(english), value.into());
    }

    pub fn fill(&mut self, english: &str, items: impl IntoIterator<Item = impl Into<Literal>>) {
        self.lists.insert(own(english), Arc::new(items.into_iter().map(Into::into).collect()));
    }

    /// Adds an item, and returns its number.
    pub fn add(&mut self, english: &str, item: impl Into<Literal>) -> usize {
        let items = Arc::make_mut(self.lists.entry(own(english)).or_default());
        items.push(item.into());
        items.len()
    }

    pub fn length(&self, english: &str) -> usize {
        self.lists.get(&own(english)).map_or(0, |items| items.len())
    }
}

/// Who gets a variable or a list that several sprites use.
#[derive(Clone, Copy, PartialEq)]
pub enum Sharing {
    TheStage,
    EachSprite,
}

struct Namer {
    book: Phrasebook,
    taken: HashSet<(Named, String)>,
    given: HashMap<(Named, String), String>,
}

impl Namer {
    fn name(&mut self, kind: Named, marked: &str) -> Option<String> {
        let english = wanted(marked)?;
        let stem = self.book.translate(english);
        if matches!(kind, Named::Parameter | Named::Comment | Named::Message) {
            return Some(stem.into_owned());
        }
        let name = self.given.entry((kind, marked.to_owned())).or_insert_with(|| {
            let mut names =
                std::iter::once(stem.to_string()).chain((2..).map(|number: u32| format!("{stem} {number}")));
            names.find(|name| self.taken.insert((kind, name.clone()))).unwrap_or_default()
        });
        Some(name.clone())
    }
}

/// Gives every marked name its final form, and declares it.
pub fn settle(project: &mut Project, data: &Data, sharing: Sharing, language: Language) {
    let mut namer = Namer { book: phrases(language), taken: HashSet::new(), given: HashMap::new() };
    for sprite in &project.targets {
        namer.taken.extend(sprite.variables.keys().map(|name| (Named::Data(NameKind::Variable), name.clone())));
        namer.taken.extend(sprite.lists.keys().map(|name| (Named::Data(NameKind::List), name.clone())));
        namer.taken.extend(sprite.signatures().map(|signature| (Named::Code, signature.code.to_string())));
    }
    let mut users: IndexMap<(NameKind, String), IndexSet<usize>> = IndexMap::new();
    let mut rename = |user: usize, kind: Named, name: &mut String| {
        let Some(settled) = namer.name(kind, name) else { return };
        let marked = std::mem::replace(name, settled);
        if let Named::Data(kind) = kind {
            users.entry((kind, marked)).or_default().insert(user);
        }
    };
    for (index, sprite) in project.targets.iter_mut().map(Arc::make_mut).enumerate() {
        for block in sprite.scripts.iter_mut().flat_map(|script| &mut Arc::make_mut(script).blocks) {
            block.walk_mut(&mut |block| visit(block, &mut |kind, name| rename(index, kind, name)));
        }
        sprite.comments.iter_mut().for_each(|comment| rename(index, Named::Comment, &mut comment.text));
    }
    for monitor in &mut project.monitors {
        let kind = if monitor.op() == Some(Op::List) { NameKind::List } else { NameKind::Variable };
        rename(0, Named::Data(kind), &mut monitor.name);
    }
    for ((kind, marked), mut owners) in users {
        // In Scratch, no sprite may have a name that the stage has.
        if owners.contains(&0) || data.shared.contains(&marked) || (owners.len() > 1 && sharing == Sharing::TheStage) {
            owners = IndexSet::from([0]);
        }
        let name = &namer.given[&(Named::Data(kind), marked.clone())];
        for owner in owners {
            let sprite = project.target_mut(owner);
            if kind == NameKind::List {
                sprite.lists.insert(name.clone(), data.lists.get(&marked).cloned().unwrap_or_default());
            } else {
                sprite.variables.insert(name.clone(), data.variables.get(&marked).cloned().unwrap_or(0.0.into()));
            }
        }
    }
}
