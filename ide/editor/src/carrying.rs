//! Taking scripts, sprites, costumes and sounds out of a project and into another: by the backpack, or as files.

use std::path::PathBuf;
use std::sync::Arc;

use pounce_blocks::{Problem, Project, Script, Sprite};
use pounce_player::{Host, files};
use pounce_ui::{self as ui, msg};

use crate::desk::Desk;
use crate::export::sprite_for_scratch;
use crate::requests::{Purpose, Request, Shelf, Shelved};
use crate::selection::Tab;

const SCRIPTS: &str = "scripts";
const SPRITE: &str = "sprite";
const COSTUME: &str = "costume";
const SOUND: &str = "sound";

/// A small project whose first sprite is, or holds, what is carried. Its `about` says which kind of thing that is.
pub struct Parcel(Project);

impl Parcel {
    fn empty(kind: &str, name: &str) -> Project {
        Project { about: kind.to_owned(), ..Project::new(name) }
    }

    pub fn of(desk: &Desk, thing: Shelved) -> Self {
        let owner = &desk.project().targets[thing.target];
        let holding = |kind: &str, sprite: Sprite| {
            let mut project = Self::empty(kind, &sprite.name);
            project.add_sprite(sprite);
            Self(project)
        };
        match thing.shelf {
            Shelf::Sprites => {
                let (mut project, mut source) = (Self::empty(SPRITE, &owner.name), desk.project().clone());
                source.targets[thing.target] = Arc::new(desk.live_sprite(thing.target));
                project.bring_sprite(&source, thing.target);
                Self(project)
            }
            Shelf::Sounds => {
                let sound = &owner.sounds[thing.index];
                holding(SOUND, Sprite { sounds: vec![sound.clone()], ..Sprite::new(&sound.name) })
            }
            Shelf::Costumes | Shelf::Tiles => {
                let costume = &owner.costumes[thing.index];
                holding(COSTUME, Sprite { costumes: vec![costume.clone()], ..Sprite::new(&costume.name) })
            }
        }
    }

    /// Scripts of the chosen sprite. The parcel is named for the first.
    pub fn of_scripts(desk: &Desk, name: &str, scripts: Vec<Script>) -> Self {
        let mut project = Self::empty(SCRIPTS, name);
        let holder = project.add_sprite(Sprite::new(SCRIPTS));
        project.bring_scripts(holder, desk.project(), desk.selection.target, scripts);
        Self(project)
    }

    pub fn name(&self) -> &str {
        &self.0.name
    }

    pub fn is_sound(&self) -> bool {
        self.0.about == SOUND
    }

    pub fn picture(&self) -> Option<&Arc<[u8]>> {
        let sprite = &self.0.targets[1];
        [SPRITE, COSTUME].contains(&self.0.about.as_str()).then(|| &sprite.costumes[sprite.costume].asset.bytes)
    }

    /// Adds it to the project, or to the chosen sprite, and shows it.
    pub fn unpack(&self, desk: &mut Desk) {
        let (target, holder) = (desk.selection.target, &self.0.targets[1]);
        match self.0.about.as_str() {
            SCRIPTS => {
                let scripts: Vec<Script> = holder.scripts.iter().map(|script| script.duplicate()).collect();
                let Some(first) = scripts.first().map(Script::id) else { return };
                desk.edit(|project| project.bring_scripts(target, &self.0, 1, scripts));
                desk.go_to(target, first);
            }
            COSTUME => {
                desk.edit_pose(target, |sprite| sprite.add_costume(holder.costumes[0].clone()));
                desk.selection.tab = Tab::Costumes;
            }
            SOUND => {
                desk.edit_sprite(None, |sprite| holder.sounds.iter().for_each(|sound| sprite.add_sound(sound.clone())));
                desk.selection.tab = Tab::Sounds;
            }
            _ => take_sprites(desk, &self.0),
        }
    }
}

/// Adds the sprite that a file was exported for, or else all of a project's sprites.
pub fn take_sprites(desk: &mut Desk, source: &Project) {
    let first = desk.project().targets.len();
    let count = if source.about == SPRITE { 1 } else { source.targets.len() };
    desk.edit(|project| {
        let mut came_along = Vec::new();
        for (from, sprite) in source.targets.iter().enumerate().skip(1).take(count) {
            if !came_along.contains(&sprite.name) {
                let added = project.bring_sprite(source, from);
                came_along.extend(project.targets[added + 1..].iter().map(|other| other.name.clone()));
            }
        }
    });
    desk.selection.target = first.min(desk.project().targets.len() - 1);
}

fn backpack_folder(host: &dyn Host) -> Option<PathBuf> {
    Some(host.data_folder()?.join("backpack"))
}

/// The newest first, each with its file.
pub fn backpack(host: &dyn Host) -> Vec<(PathBuf, Parcel)> {
    let mut paths = backpack_folder(host).and_then(|folder| host.storage().list(&folder).ok()).unwrap_or_default();
    paths.sort_by(|a, b| b.cmp(a));
    let open = |path: PathBuf| {
        let project = files::open(host.storage(), &path).ok()?.value;
        (project.targets.len() > 1).then_some((path, Parcel(project)))
    };
    paths.into_iter().filter_map(open).collect()
}

pub fn store(host: &dyn Host, parcel: &Parcel) -> Option<Result<(), Problem>> {
    let file = backpack_folder(host)?.join(format!("{:015}-{:x}.pounce", host.unix_ms(), host.unique_number()));
    Some(files::save(host.storage(), &parcel.0, &file))
}

pub fn put_in_backpack(desk: &mut Desk, parcel: &Parcel) {
    let news = match store(&**desk.host(), parcel) {
        Some(Ok(())) => msg::is_in_the_backpack(ui::own(parcel.name())),
        Some(Err(problem)) => ui::say(&problem),
        None => msg::NO_BACKPACK.text(),
    };
    desk.tell(news);
}

/// A sprite is a `.sprite3` file if that can hold all of it, and otherwise a small project.
fn as_file(desk: &Desk, thing: Shelved) -> Result<Purpose, Problem> {
    let Parcel(project) = Parcel::of(desk, thing);
    let (name, holder) = (ui::own(&project.name), &project.targets[1]);
    let asset = match thing.shelf {
        Shelf::Sprites => {
            return Ok(match sprite_for_scratch(&project) {
                Some(bytes) => Purpose::Write(name, "sprite3", bytes.into()),
                None => Purpose::Write(name, "pounce", pounce_blocks::to_archive(&project)?.into()),
            });
        }
        Shelf::Sounds => &holder.sounds[0].asset,
        Shelf::Costumes | Shelf::Tiles => &holder.costumes[0].asset,
    };
    let mut endings = crate::requests::PICTURE_ENDINGS.into_iter().chain(crate::requests::SOUND_ENDINGS);
    let ending = endings.find(|ending| asset.ending().eq_ignore_ascii_case(ending)).unwrap_or("bin");
    Ok(Purpose::Write(name, ending, asset.bytes.clone()))
}

pub fn export(desk: &mut Desk, thing: Shelved) {
    match as_file(desk, thing) {
        Ok(purpose) => desk.ask(Request::Files(purpose)),
        Err(problem) => desk.tell(ui::say(&problem)),
    }
}
