//! What a menu offers: its fixed options, and the names that the project has.

use std::collections::HashMap;

use indexmap::IndexSet;
use pounce_blocks::{Block, Menu, Op, Project, SlotKind, Sprite};
use pounce_ui as ui;

fn is_made_up(menu: Menu) -> bool {
    matches!(menu, Menu::Message | Menu::Group | Menu::State | Menu::Cooldown)
}

/// The names that scripts have made up in menus of this kind, such as messages and states.
fn in_use(project: &Project, targets: impl IntoIterator<Item = usize>, wanted: Menu) -> IndexSet<String> {
    let mut names = IndexSet::new();
    for target in targets {
        project.targets[target].walk_menus(&mut |_, menu, name| {
            if menu == wanted && !names.contains(name) {
                names.insert(name.to_owned());
            }
        });
    }
    names
}

/// The project's own names for a menu in this sprite.
pub fn names(project: &Project, target: usize, menu: Menu) -> Vec<String> {
    let (sprite, everyone) = (&project.targets[target], 0..project.targets.len());
    // A shared block uses the names of its callers.
    let shares = target == 0 && sprite.scripts.iter().any(|script| script.is_shared());
    let callers = if shares { &project.targets[1..] } else { &[] };
    let owners: Vec<&Sprite> =
        [project.stage(), sprite].into_iter().chain(callers.iter().map(|caller| &**caller)).collect();
    let legends = || project.levels.iter().flat_map(|level| level.legend.values());
    let mut names: IndexSet<String> = match menu {
        Menu::Costume => sprite.costumes.iter().map(|costume| costume.name.clone()).collect(),
        Menu::Backdrop | Menu::BackdropName => {
            project.stage().costumes.iter().map(|costume| costume.name.clone()).collect()
        }
        Menu::Sound => sprite.sounds.iter().map(|sound| sound.name.clone()).collect(),
        Menu::Variable => owners.iter().flat_map(|owner| owner.variables.keys().cloned()).collect(),
        Menu::List => owners.iter().flat_map(|owner| owner.lists.keys().cloned()).collect(),
        Menu::ActorProperty => project.targets[1..].iter().flat_map(|owner| owner.variables.keys().cloned()).collect(),
        Menu::Level | Menu::AnyLevel => project.levels.iter().map(|level| level.name.clone()).collect(),
        Menu::Tile => legends().filter_map(|entry| entry.tile.clone()).collect(),
        Menu::Marker => legends().filter_map(|entry| entry.marker.clone()).collect(),
        Menu::Message | Menu::Group => in_use(project, everyone.clone(), menu),
        Menu::State | Menu::Cooldown if shares => in_use(project, everyone.clone(), menu),
        Menu::State | Menu::Cooldown => in_use(project, [target], menu),
        Menu::Local => sprite.local_names().into_iter().map(str::to_owned).collect(),
        Menu::Particle => sprite.costumes.iter().filter(|_| target > 0).map(|costume| costume.name.clone()).collect(),
        Menu::Machine => in_use(project, [target], Menu::State)
            .iter()
            .map(|state| pounce_engine::machine_of(state).to_owned())
            .filter(|machine| machine != "main")
            .collect(),
        // Other sprites come first, as they are the likelier choice.
        _ if menu.lists_sprites() => (1..project.targets.len())
            .filter(|other| *other != target)
            .chain((target > 0).then_some(target))
            .map(|other| project.targets[other].name.clone())
            .collect(),
        _ => IndexSet::new(),
    };
    if matches!(menu, Menu::Variable | Menu::List | Menu::Message) {
        names.sort_by_cached_key(|name| name.to_lowercase());
    }
    if menu.lists_groups() {
        names.extend(in_use(project, everyone, Menu::Group));
    }
    names.into_iter().collect()
}

/// Every choice in one of a block's menus, as its value and its label.
pub fn options(project: &Project, target: usize, block: &Block, menu: Menu) -> Vec<(String, String)> {
    // `of` offers the values of whoever its second menu names.
    let owner = block.slots.get(1).and_then(|slot| project.sprite_named(&slot.text)).unwrap_or(0);
    let applies = |value: &str| match menu {
        Menu::Property => value == "volume" || value.starts_with("backdrop") == (owner == 0),
        Menu::Stop => !value.ends_with(if target == 0 { "sprite" } else { "stage" }),
        _ => value != "_myself_" || target > 0,
    };
    let fixed = menu
        .options()
        .filter(|(value, _)| applies(value))
        .map(|(value, label)| (value.to_owned(), menu.option_label(value, ui::language()).unwrap_or(label).to_owned()));
    let mut own: IndexSet<String> = match menu {
        Menu::Property => project.targets[owner].variables.keys().cloned().collect(),
        _ => names(project, target, menu).into_iter().collect(),
    };
    if menu == Menu::Variable && !matches!(block.op(), Some(Op::ShowVariable | Op::HideVariable)) {
        own.extend(names(project, target, Menu::Local));
    } else if block.op() == Some(Op::PlayMusic) {
        own.extend((0..project.targets.len()).flat_map(|other| names(project, other, menu)));
    }
    let own = own.into_iter().map(|name| (name.clone(), ui::own(&name)));
    if menu == Menu::Backdrop { own.chain(fixed).collect() } else { fixed.chain(own).collect() }
}

/// What the palette's menus start with: the project's first name of each kind.
pub struct Suggestions(HashMap<Menu, Vec<String>>);

impl Suggestions {
    pub fn new(project: &Project, target: usize) -> Self {
        use Menu::*;
        let menus = [
            Costume,
            Backdrop,
            BackdropName,
            Sound,
            Variable,
            List,
            Level,
            Tile,
            Marker,
            Message,
            Group,
            State,
            Cooldown,
            Sprite,
            Actors,
        ];
        Self(menus.into_iter().map(|menu| (menu, names(project, target, menu))).collect())
    }

    pub fn block(&self, op: Op) -> Block {
        let mut block = Block::new(op);
        for (spec, slot) in op.spec().slots.iter().zip(&mut block.slots) {
            let names = spec
                .kind
                .menu()
                .and_then(|menu| self.0.get(&menu))
                .filter(|names| !names.contains(&slot.text) && slot.text != "empty");
            let name = names.and_then(|names| if spec.name == "LAST" { names.last() } else { names.first() });
            name.into_iter().for_each(|name| slot.text.clone_from(name));
            let is_made_up = |menu: Menu| is_made_up(menu) && self.0.get(&menu).is_none_or(Vec::is_empty);
            let lacks_level_name =
                name.is_none() && names.is_some() && matches!(spec.kind.menu(), Some(Menu::Tile | Menu::Marker));
            if spec.kind == SlotKind::Text || spec.kind.menu().is_some_and(is_made_up) || lacks_level_name {
                slot.text = ui::example_text(spec.default);
            }
        }
        block
    }

    /// Whether a name that was once chosen no longer means anything here.
    pub fn is_gone(&self, menu: Menu, name: &str) -> bool {
        !is_made_up(menu)
            && menu.options().all(|(value, _)| value != name)
            && self.0.get(&menu).is_some_and(|names| names.iter().all(|known| known != name))
    }
}
