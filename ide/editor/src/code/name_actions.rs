//! The rows of a menu that make, rename and delete names.

use pounce_blocks::{Menu, NameKind};
use pounce_ui::{Icon, Message, msg};

use crate::desk::Desk;
use crate::requests::{Deletion, Naming, Purpose, Request};

/// What making and renaming a message, state, group or cooldown are called.
pub fn choice_actions(menu: Menu) -> [Message; 2] {
    match menu {
        Menu::State => [msg::NEW_STATE, msg::RENAME_THIS_STATE],
        Menu::Group => [msg::NEW_GROUP, msg::RENAME_THIS_GROUP],
        Menu::Cooldown => [msg::NEW_COOLDOWN, msg::RENAME_THIS_COOLDOWN],
        Menu::Local => [msg::RENAME_VARIABLE; 2],
        _ => [msg::NEW_MESSAGE, msg::RENAME_THIS_MESSAGE],
    }
}

pub fn name_actions(desk: &Desk, kind: NameKind, name: &str) -> Vec<(Icon, Message, Request)> {
    let (project, mut rows) = (desk.project(), Vec::new());
    let owner = project.owner_of(desk.selection.target, kind, name);
    // A script's own variable is renamed in its `let`, and a caller's in that sprite.
    if !project.targets[owner].declares(kind, name) {
        return rows;
    }
    if kind == NameKind::Variable
        && let Some(value) = project.targets[owner].variables.get(name)
    {
        let naming = Naming::Value { owner, name: name.into() };
        rows.push((Icon::Sliders, msg::SET_ITS_VALUE, Request::Name(naming, value.to_string())));
    }
    if kind == NameKind::List {
        rows.push((
            Icon::Folder,
            msg::IMPORT_ITEMS_MENU,
            Request::Files(Purpose::ImportList { owner, name: name.into() }),
        ));
        rows.push((Icon::Up, msg::EXPORT_ITEMS_MENU, Request::ExportList { owner, name: name.into() }));
    }
    let [rename, delete] = match kind {
        NameKind::Variable => [msg::RENAME_VARIABLE, msg::DELETE_VARIABLE],
        NameKind::List => [msg::RENAME_LIST, msg::DELETE_LIST],
    };
    let deletion = Deletion::Name { owner, kind, name: name.into(), uses: project.count_uses(owner, kind, name) };
    rows.push((Icon::Brush, rename, Request::name(Naming::Name { owner, kind, old: name.into() }, name)));
    rows.push((Icon::Bin, delete, Request::Delete(deletion)));
    rows
}
