//! The engine in plain blocks: the files in `plain/`.
//!
//! A definition whose label is a block's wording is that block's plain version. A menu's choice may be part of the
//! label, as in `set x velocity to`. A reporter leaves its value in `result`.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, LazyLock};

use include_dir::{Dir, include_dir};
use indexmap::IndexSet;

use super::build::{called, constant};
use super::names::{self, own};
use crate::text::{Scope, read};
use crate::{Block, Comment, Menu, Op, Part, Project, Script, Slot, SlotKind};

static FILES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/plain");

/// What stands in a definition for the list, or the sprite's variable, that a block names.
pub const THE_LIST: &str = "the list";
pub const THE_VARIABLE: &str = "the variable";
pub const LANGUAGE: &str = "language";

/// In the order in which an export shows them, each with the parts that it cannot do without. A call into a part that
/// a project does not use is left out.
pub const PARTS: [(&str, &[&str]); 42] = [
    ("tick", &["scripts", "actors", "groups", "motion", "looks", "painter", "stand-in", LANGUAGE]),
    ("scripts", &[]),
    ("keys", &[]),
    ("clicks", &[]),
    ("pause", &[]),
    ("actors", &[]),
    ("groups", &[]),
    ("motion", &[]),
    ("edges", &[]),
    ("fence", &["edges"]),
    ("looks", &[]),
    ("speech", &[]),
    ("questions", &[]),
    ("sounds", &[]),
    ("music", &["jukebox"]),
    ("jukebox", &[]),
    ("hitboxes", &[]),
    ("bodies", &["sliding"]),
    ("sliding", &["hitboxes"]),
    ("solids", &["sliding"]),
    ("slopes", &["levels"]),
    ("rays", &["hitboxes"]),
    ("steering", &["rays", "bodies"]),
    ("attachments", &["hitboxes"]),
    ("paths", &[]),
    ("overlaps", &["paths", "grid", "hitboxes"]),
    ("grid", &[]),
    ("camera", &[]),
    ("culling", &["camera", "hitboxes"]),
    ("levels", &["map"]),
    ("map", &[]),
    ("pen", &[]),
    ("stamps", &[]),
    ("states", &[]),
    ("timers", &[]),
    ("particles", &[]),
    ("text", &[]),
    ("dialogue", &["keys", "pause", "text"]),
    ("saving", &[]),
    ("painter", &[]),
    ("stand-in", &[]),
    (LANGUAGE, &[]),
];

/// The parts that a project uses.
pub type Parts = IndexSet<&'static str>;

pub struct Entry {
    pub part: &'static str,
    pub script: Script,
}

pub struct Library {
    /// Every script, with its names marked.
    pub entries: Vec<Entry>,
    /// What each part says about itself.
    pub headings: HashMap<&'static str, Comment>,
    by_code: HashMap<Arc<str>, usize>,
    by_wording: HashMap<String, usize>,
}

pub static LIBRARY: LazyLock<Library> = LazyLock::new(Library::read);

fn wording_key(code: &str) -> String {
    code.split_whitespace().collect()
}

fn source(part: &str) -> &'static str {
    FILES.get_file(format!("{part}.blocks")).and_then(|file| file.contents_utf8()).unwrap_or_default()
}

/// Whether a block needs no engine.
pub fn is_language(op: Op) -> bool {
    matches!(op, Op::Let | Op::Count)
        || LIBRARY.version_of(&Block::new(op)).is_some_and(|found| found.0.part == LANGUAGE)
}

impl Entry {
    pub fn code(&self) -> Option<&Arc<str>> {
        self.script.signature().map(|signature| &signature.code)
    }

    /// The expression, if all that it does is to set `result`.
    pub fn expression(&self) -> Option<&Slot> {
        let [_, only] = &self.script.blocks[..] else { return None };
        (only.op() == Some(Op::SetVariable) && only.slots[0].text == own("result")).then(|| &only.slots[1])
    }
}

impl Library {
    fn read() -> Self {
        // The files use each other's blocks and variables, so the first reading only finds those.
        let mut project = Project::new("");
        let read_all =
            |project: &Project| PARTS.map(|(part, _)| read(source(part), Scope::new(project, 0)).unwrap_or_default());
        let scripts = read_all(&project).into_iter().flat_map(|parsed| parsed.scripts);
        project.target_mut(0).scripts = scripts.map(Arc::new).collect();
        project.declare_used_names();
        project.target_mut(0).lists.clear();
        let (entries, headings, by_code, by_wording) = Default::default();
        let mut library = Self { entries, headings, by_code, by_wording };
        for ((part, _), parsed) in PARTS.into_iter().zip(read_all(&project)) {
            let heading = parsed.comments.into_iter().next().unwrap_or_default();
            library.headings.insert(part, Comment { text: own(&heading.text), ..heading });
            parsed.scripts.into_iter().for_each(|script| library.add(part, script));
        }
        library
    }

    fn add(&mut self, part: &'static str, mut script: Script) {
        if let Some(signature) = script.signature() {
            self.by_wording.insert(wording_key(&signature.code), self.entries.len());
            self.by_code.insert(own(&signature.code).into(), self.entries.len());
        }
        for block in &mut script.blocks {
            block.walk_mut(&mut |block| names::visit(block, &mut |_, name| *name = own(name)));
        }
        self.entries.push(Entry { part, script });
    }

    pub fn definition(&self, code: &str) -> Option<&Entry> {
        self.by_code.get(code).map(|index| &self.entries[*index])
    }

    /// A block's plain version, and the slot that is part of its label, if one is.
    pub fn version_of(&self, block: &Block) -> Option<(&Entry, Option<usize>)> {
        let spec = block.op()?.spec();
        let find = |chosen: Option<(usize, &str)>| {
            let word = |part: &Part<'static>| match (*part, chosen) {
                (Part::Words(words), _) => words,
                (Part::Slot(slot), Some((index, choice))) if slot == index => choice,
                (Part::Slot(_), _) => "%s",
            };
            let index = self.by_wording.get(&wording_key(&spec.parts.iter().map(word).collect::<String>()))?;
            Some((&self.entries[*index], chosen.map(|(slot, _)| slot)))
        };
        let choice = spec.slots.iter().zip(&block.slots).enumerate().find_map(|(index, (spec, slot))| {
            let (menu, text) = (spec.kind.menu()?, constant(slot)?);
            let label = menu.options().find(|option| option.0 == text).map(|option| option.1);
            match menu {
                Menu::List => Some((index, THE_LIST)),
                Menu::ActorProperty => Some((index, label.unwrap_or(THE_VARIABLE))),
                _ => Some((index, label?)),
            }
        });
        let has_list = spec.slots.iter().any(|slot| slot.kind == SlotKind::Field(Menu::List));
        choice.and_then(|choice| find(Some(choice))).or_else(|| find(None).filter(|_| !has_list))
    }

    /// Adds what the parts cannot do without.
    pub fn complete(parts: &mut Parts) {
        let mut next = 0;
        while let Some(part) = parts.get_index(next).copied() {
            parts.extend(PARTS.iter().filter(|known| known.0 == part).flat_map(|known| known.1));
            next += 1;
        }
    }

    /// Takes out the calls into other parts than these, and each `if` that is then empty.
    pub fn trim(&self, blocks: &mut Vec<Block>, parts: &Parts) {
        blocks.retain_mut(|block| {
            let had_body = block.bodies.iter().any(|body| !body.is_empty());
            block.bodies.iter_mut().for_each(|body| self.trim(body, parts));
            let is_emptied = had_body && block.bodies.iter().all(Vec::is_empty);
            let callee = called(block).and_then(|code| self.definition(code));
            !is_emptied && callee.is_none_or(|callee| parts.contains(callee.part))
        });
    }

    /// The library's definitions that some scripts need, directly or not, in the library's order and each with its
    /// part. Those that the scripts define themselves are not taken.
    pub fn needed_by(&self, scripts: &[Script], parts: &Parts) -> Vec<(&'static str, Script)> {
        let defined = scripts.iter().filter_map(|script| self.by_code.get(&script.signature()?.code).copied());
        let (mut seen, mut waiting, mut found) = (HashSet::<usize>::from_iter(defined), Vec::new(), Vec::new());
        let mut note_calls = |script: &Script, waiting: &mut Vec<usize>| {
            script.walk(&mut |block| {
                let index = called(block).and_then(|code| self.by_code.get(code));
                waiting.extend(index.filter(|index| seen.insert(**index)));
            })
        };
        scripts.iter().for_each(|script| note_calls(script, &mut waiting));
        while let Some(index) = waiting.pop() {
            let script = self.copy(&self.entries[index], parts);
            note_calls(&script, &mut waiting);
            found.push((index, script));
        }
        found.sort_by_key(|(index, _)| *index);
        found.into_iter().map(|(index, script)| (self.entries[index].part, script)).collect()
    }

    pub fn copy(&self, entry: &Entry, parts: &Parts) -> Script {
        let mut blocks = entry.script.blocks.iter().map(Block::duplicate).collect();
        self.trim(&mut blocks, parts);
        Script { position: None, blocks }
    }

    /// The scripts under hats in one part.
    pub fn hats(&self, part: &str, parts: &Parts) -> Vec<Script> {
        let hats = self.entries.iter().filter(|entry| entry.part == part && entry.code().is_none());
        hats.map(|entry| self.copy(entry, parts)).collect()
    }
}
