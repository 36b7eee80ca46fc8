//! A new project, named in the screen's language.

use pounce_blocks::{NameKind, Project};
use pounce_player::Host;
use pounce_ui::{library_name, msg};

const ID_DIGITS: usize = 32;

/// An id that no other project has. Its saved values are kept under that.
pub fn fresh_id(host: &dyn Host) -> String {
    format!("{:0ID_DIGITS$x}", host.unique_number())
}

/// Whether its id came from [`fresh_id`], and not from a name or a bundled game.
pub fn has_own_id(project: &Project) -> bool {
    project.id.len() == ID_DIGITS && project.id.bytes().all(|digit| digit.is_ascii_hexdigit())
}

pub fn is_untitled(project: &Project) -> bool {
    project.name == pounce_projects::UNTITLED || project.name == msg::UNTITLED.text()
}

pub fn make(host: &dyn Host, starter: Option<&str>) -> Project {
    let project = starter.and_then(crate::opening::from_gallery).unwrap_or_else(empty);
    Project { name: msg::UNTITLED.text(), id: fresh_id(host), about: String::new(), ..project }
}

fn empty() -> Project {
    let mut project = pounce_projects::starter();
    project.rename(0, NameKind::Variable, "score", &msg::WORD_SCORE.text());
    project.rename_sprite(1, &msg::CUB.text());
    project.rename_costume(0, 0, &msg::WORD_BACKDROP1.text());
    let cub = project.target_mut(1);
    let names = cub
        .costumes
        .iter_mut()
        .map(|costume| &mut costume.name)
        .chain(cub.sounds.iter_mut().map(|sound| &mut sound.name));
    names.for_each(|name| *name = library_name(name));
    project
}
