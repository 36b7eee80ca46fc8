//! A new project, named in the screen's language.

use pounce_blocks::{NameKind, Project};

use crate::identity::fresh_id;
use crate::ui::{library_name, tr};

pub fn project(starter: Option<&str>) -> Project {
    let Some(bundled) = starter.and_then(pounce_projects::open).and_then(Result::ok) else { return empty() };
    Project { name: tr("Untitled"), id: fresh_id(), about: String::new(), ..bundled.value }
}

fn empty() -> Project {
    let mut project = Project { name: tr("Untitled"), id: fresh_id(), ..pounce_projects::starter() };
    project.rename(0, NameKind::Variable, "score", &tr("score"));
    project.rename_sprite(1, &tr("Cub"));
    project.rename_costume(0, 0, &tr("backdrop1"));
    let cub = project.target_mut(1);
    let names = cub
        .costumes
        .iter_mut()
        .map(|costume| &mut costume.name)
        .chain(cub.sounds.iter_mut().map(|sound| &mut sound.name));
    names.for_each(|name| *name = library_name(name));
    project
}
