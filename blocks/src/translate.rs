//! Gives a project the names and texts that its own translations hold, so that what is shown is what is there.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};

use crate::block::{escape_label, split_code};
use crate::text::{self, Scope};
use crate::{Asset, Block, Kind, Language, Literal, Menu, Op, Part, Phrasebook, Project, SlotKind, Sprite};

/// What a text is. Two of one role must not get the same translation.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Variable,
    List,
    Sprite,
    Label,
    Parameter,
    /// A name that a script may put together from pieces, such as a costume's.
    Thing(Menu),
    Literal,
    Comment,
}

type Visit<'a> = &'a mut dyn FnMut(Role, &mut String);

fn role_of(menu: Menu) -> Option<Role> {
    use Menu::*;
    Some(match menu {
        Variable | Local | Property | ActorProperty => Role::Variable,
        List => Role::List,
        Parameter => Role::Parameter,
        Costume | Backdrop | BackdropName | Particle => Role::Thing(Costume),
        Level | AnyLevel => Role::Thing(Level),
        Sound | Message | State | Machine | Cooldown | Tile | Marker => Role::Thing(menu),
        _ if menu == Group || menu.lists_sprites() => Role::Sprite,
        _ => return None,
    })
}

fn visit_code(code: &Arc<str>, visit: Visit<'_>) -> Arc<str> {
    let (parts, kinds) = split_code(code);
    let word = |part: Part<'_>| match part {
        Part::Slot(index) => if kinds[index] == SlotKind::Boolean { "%b" } else { "%s" }.to_owned(),
        Part::Words(words) => {
            let mut words = words.replace("\\%", "%");
            visit(Role::Label, &mut words);
            escape_label(&words)
        }
    };
    parts.into_iter().map(word).collect::<Vec<_>>().join(" ").into()
}

fn visit_block(block: &mut Block, visit: Visit<'_>) {
    let kinds = block.label().1;
    match &mut block.kind {
        Kind::Call(code, _) => *code = visit_code(code, visit),
        Kind::Define(signature) => {
            let signature = Arc::make_mut(signature);
            signature.code = visit_code(&signature.code, visit);
            signature.parameters.iter_mut().for_each(|name| visit(Role::Parameter, name));
        }
        Kind::Builtin(_) | Kind::Unknown(_) => {}
    }
    for (slot, kind) in block.slots.iter_mut().zip(kinds) {
        let role = match kind.menu() {
            Some(menu) => role_of(menu).filter(|_| menu.options().all(|option| option.0 != slot.text)),
            None => (kind == SlotKind::Text).then_some(Role::Literal),
        };
        role.into_iter().for_each(|role| visit(role, &mut slot.text));
    }
    block.comment.iter_mut().for_each(|comment| visit(Role::Comment, &mut comment.text));
}

fn visit_value(value: &mut Literal, visit: Visit<'_>) {
    if let Literal::Text(text) = value {
        visit(Role::Literal, text);
    }
}

fn visit_keys<T>(map: &mut IndexMap<String, T>, role: Role, visit: Visit<'_>) {
    let renamed = map.drain(..).map(|(mut name, value)| {
        visit(role, &mut name);
        (name, value)
    });
    *map = renamed.collect();
}

fn visit_sprite(sprite: &mut Sprite, visit: Visit<'_>) {
    visit_keys(&mut sprite.variables, Role::Variable, visit);
    visit_keys(&mut sprite.lists, Role::List, visit);
    let items = sprite.lists.values_mut().flat_map(Arc::make_mut);
    sprite.variables.values_mut().chain(items).for_each(|value| visit_value(value, visit));
    sprite.costumes.iter_mut().for_each(|costume| visit(Role::Thing(Menu::Costume), &mut costume.name));
    sprite.sounds.iter_mut().for_each(|sound| visit(Role::Thing(Menu::Sound), &mut sound.name));
    sprite.comments.iter_mut().for_each(|comment| visit(Role::Comment, &mut comment.text));
    for block in sprite.scripts.iter_mut().flat_map(|script| &mut Arc::make_mut(script).blocks) {
        block.walk_mut(&mut |block| visit_block(block, visit));
    }
}

fn visit_project(project: &mut Project, visit: Visit<'_>) {
    for (index, sprite) in project.targets.iter_mut().map(Arc::make_mut).enumerate() {
        if index > 0 {
            visit(Role::Sprite, &mut sprite.name);
        }
        visit_sprite(sprite, visit);
    }
    for level in project.levels.iter_mut().map(Arc::make_mut) {
        visit(Role::Thing(Menu::Level), &mut level.name);
        for entry in level.legend.values_mut() {
            entry.tile.iter_mut().for_each(|name| visit(Role::Thing(Menu::Tile), name));
            entry.marker.iter_mut().for_each(|name| visit(Role::Thing(Menu::Marker), name));
            entry.spawn.iter_mut().for_each(|name| visit(Role::Sprite, name));
            entry.pictures_mut().for_each(|name| visit(Role::Thing(Menu::Costume), name));
            visit_keys(&mut entry.variables, Role::Variable, visit);
            entry.variables.values_mut().for_each(|value| visit_value(value, visit));
        }
    }
    for monitor in &mut project.monitors {
        monitor.sprite.iter_mut().for_each(|name| visit(Role::Sprite, name));
        let menu = monitor.op().and_then(|op| op.spec().slots.first()?.kind.menu());
        let menu = menu.filter(|menu| menu.options().all(|option| option.0 != monitor.name));
        menu.and_then(role_of).into_iter().for_each(|role| visit(role, &mut monitor.name));
    }
}

/// The translations that can be made real without changing what the project does. The rest are only shown.
struct Translations<'a> {
    book: &'a Phrasebook,
    kept: HashSet<String>,
}

impl<'a> Translations<'a> {
    fn of(project: &Project, book: &'a Phrasebook) -> Self {
        let (mut texts, mut pieces, mut this) = (IndexSet::new(), IndexSet::new(), Self { book, kept: HashSet::new() });
        visit_project(&mut project.clone(), &mut |role, text| texts.extend([(role, text.clone())]));
        for sprite in &project.targets {
            sprite.walk(&mut |block| match block.op() {
                Some(Op::Join | Op::Contains) => pieces.extend(constants(block)),
                // Saved values are kept under these names.
                Some(Op::Save | Op::Saved) => block.walk(&mut |inner| this.kept.extend(constants(inner))),
                _ => {}
            });
        }
        let menus = Op::ALL.iter().flat_map(|op| &op.spec().slots).filter_map(|slot| slot.kind.menu());
        let options: HashSet<&str> = menus.flat_map(Menu::options).map(|option| option.0).collect();
        let may_be_option = texts.iter().filter(|(role, text)| *role == Role::Literal && options.contains(&**text));
        this.kept.extend(may_be_option.map(|(_, text)| text.clone()));
        loop {
            let count = this.kept.len();
            let unsafe_texts = [this.clashes(&texts), this.broken_joins(&texts, &pieces)].concat();
            this.kept.extend(unsafe_texts);
            if this.kept.len() == count {
                return this;
            }
        }
    }

    fn get<'t>(&'t self, text: &'t str) -> &'t str {
        self.book.exact(text).filter(|_| !self.kept.contains(text)).unwrap_or(text)
    }

    fn clashes(&self, texts: &IndexSet<(Role, String)>) -> Vec<String> {
        let mut first = HashMap::new();
        let names = texts.iter().filter(|(role, _)| !matches!(role, Role::Literal | Role::Comment));
        let clashing = names.filter(|(role, name)| *first.entry((*role, self.get(name))).or_insert(name) != name);
        clashing.map(|(_, name)| name.clone()).collect()
    }

    /// The names whose translations cannot be put together from those of their pieces, and those pieces.
    fn broken_joins(&self, texts: &IndexSet<(Role, String)>, pieces: &IndexSet<String>) -> Vec<String> {
        let mut broken = Vec::new();
        for (role, name) in texts.iter().filter(|(role, _)| matches!(role, Role::Thing(_))) {
            let splits = pieces.iter().filter(|piece| *piece != name && !piece.trim().is_empty()).flat_map(|piece| {
                [
                    name.strip_prefix(piece).map(|rest| (&**piece, rest)),
                    name.strip_suffix(piece).map(|rest| (rest, &**piece)),
                ]
            });
            for (front, back) in splits.flatten() {
                if self.get(name) != [self.get(front), self.get(back)].concat() {
                    broken.extend([name, front, back].map(str::to_owned));
                }
            }
            if let (Role::Thing(Menu::State), Some((machine, _))) = (role, name.split_once(':'))
                && self.get(name).split_once([':', '：']).is_none_or(|(new, _)| new.trim() != self.get(machine))
            {
                broken.extend([name, machine].map(str::to_owned));
            }
        }
        broken
    }

    fn apply(&self, role: Role, text: &mut String) {
        *text = match role {
            Role::Comment if self.book.exact(text).is_none() => {
                text.split('\n').map(|line| self.book.translate(line)).collect::<Vec<_>>().join("\n")
            }
            _ => self.get(text).to_owned(),
        };
    }

    /// A page with the names in its `blocks` fences changed too.
    fn page(&self, page: &str, old: &Project, new: &Project) -> String {
        const FENCE: &str = "```blocks\n";
        let (mut pieces, target) = (page.split(FENCE), old.targets.len().min(2) - 1);
        let mut out = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let (source, rest) = piece.split_at(piece.find("```").unwrap_or(piece.len()));
            let mut scripts = text::read(source, Scope::new(old, target)).unwrap_or_default().scripts;
            for block in scripts.iter_mut().flat_map(|script| &mut script.blocks) {
                block.walk_mut(&mut |block| visit_block(block, &mut |role, text| self.apply(role, text)));
            }
            let written: Vec<_> =
                scripts.iter().map(|script| text::write_blocks(&script.blocks, Scope::new(new, target))).collect();
            out += &[FENCE, &written.join("\n"), rest].concat();
        }
        out
    }
}

fn constants(block: &Block) -> impl Iterator<Item = String> {
    block.slots.iter().filter(|slot| slot.block.is_none()).map(|slot| slot.text.clone())
}

impl Project {
    /// The same project with its names, comments and texts in a language, if it has translations into that.
    pub fn translated(&self, language: Language) -> Self {
        let Some(book) = self.phrases(language) else { return self.clone() };
        let (translations, mut project) = (Translations::of(self, &book), self.clone());
        visit_project(&mut project, &mut |role, text| translations.apply(role, text));
        project.name = book.translate(&self.name).into_owned();
        project.about = book.translate(&self.about).into_owned();
        project.id = if self.id.is_empty() { self.name.clone() } else { self.id.clone() };
        // A saved game goes by the names of variables and levels, so each language has its own.
        if self.uses(&[Op::SaveGame]) {
            project.id += &format!(" {}", language.tag());
        }
        let page = |page: &Asset| match crate::decode_text(&page.bytes) {
            Ok(text) if page.ending() == "md" => {
                Asset { file: page.file.clone(), bytes: translations.page(&text, self, &project).into_bytes().into() }
            }
            _ => page.clone(),
        };
        project.pages = self.pages.iter().map(page).collect();
        project
    }
}
