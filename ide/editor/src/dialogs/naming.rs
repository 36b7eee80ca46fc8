//! Asking for a name: of a new variable, list, message, state or group, or a new one for an old one.

use egui::Ui;
use pounce_blocks::{Literal, Menu, Monitor, NameKind, Project};
use pounce_ui::{self as ui, Look, msg};

use super::parts::{Button, Step, buttons, problem_line};
use crate::code::{Code, choice_actions};
use crate::desk::Desk;
use crate::requests::Naming;

pub struct NameDialog {
    naming: Naming,
    text: String,
}

/// Whether a script that could see a variable or list of this owner's can already see one that is called or shown so.
fn is_taken(project: &Project, owner: usize, kind: NameKind, name: &str) -> bool {
    project
        .targets
        .iter()
        .enumerate()
        .filter(|(other, _)| owner == 0 || *other == 0 || *other == owner)
        .flat_map(|(_, target)| match kind {
            NameKind::Variable => Vec::from_iter(target.variables.keys()),
            NameKind::List => Vec::from_iter(target.lists.keys()),
        })
        .any(|known| known == name || ui::own(known) == name)
}

impl NameDialog {
    pub fn new(naming: Naming, text: &str) -> Self {
        Self { naming, text: text.to_owned() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, code: &mut Code) -> Step {
        ui::heading(
            ui,
            match &self.naming {
                Naming::NewName { kind, .. } => {
                    if *kind == NameKind::List { msg::NEW_LIST } else { msg::NEW_VARIABLE }.text()
                }
                Naming::Folder(_) => msg::NEW_FOLDER_TITLE.text(),
                Naming::Value { name, .. } => msg::set_title(name),
                Naming::NewChoice(menu, _) => choice_actions(*menu)[0].text(),
                Naming::Name { old, .. } | Naming::Choice(_, old) => msg::rename_title(old),
            },
        );
        let id = ui.scope_id().with("name");
        if !ui.memory(|memory| memory.has_focus(id)) {
            ui::select_all(ui.ctx(), id, &self.text);
        }
        ui.add(ui::text_box(&mut self.text).id(id).desired_width(f32::INFINITY));
        if let (Naming::NewName { is_own, .. }, true) = (&mut self.naming, desk.selection.target > 0) {
            ui.horizontal(|ui| {
                ui.radio_value(is_own, false, msg::FOR_ALL_SPRITES.text());
                ui.radio_value(is_own, true, msg::FOR_THIS_SPRITE_ONLY.text());
            });
        }
        let name = self.text.trim().to_owned();
        let clash = match &self.naming {
            Naming::NewName { kind, is_own } => {
                is_taken(desk.project(), if *is_own { desk.selection.target } else { 0 }, *kind, &name)
            }
            Naming::Name { owner, kind, old } => {
                name != *old && name != ui::own(old) && is_taken(desk.project(), *owner, *kind, &name)
            }
            Naming::Value { .. } | Naming::Folder(_) => false,
            Naming::NewChoice(menu, _) | Naming::Choice(menu, _) => {
                *menu == Menu::Group && desk.project().sprite_named(&name).is_some()
            }
        };
        problem_line(ui, clash.then_some(msg::NAME_IS_TAKEN));
        let pressed = buttons(ui, msg::OK, Look::PRIMARY, !clash && !name.is_empty(), &[msg::CANCEL]);
        if pressed == Some(Button::Main) {
            self.apply(ui, desk, code, name);
        }
        pressed.map_or(Step::Stay, |_| Step::Close)
    }

    fn apply(&self, ui: &Ui, desk: &mut Desk, code: &mut Code, name: String) {
        let target = desk.selection.target;
        match &self.naming {
            Naming::NewName { kind, is_own } => desk.edit(|project| {
                let sprite = is_own.then(|| project.targets[target].name.as_str());
                project.monitors.push(Monitor::beside(&project.monitors, kind.reporter(), &name, sprite));
                let owner = project.target_mut(if *is_own { target } else { 0 });
                match kind {
                    NameKind::Variable => owner.variables.extend([(name, Literal::Number(0.0))]),
                    NameKind::List => owner.lists.extend([(name, Default::default())]),
                }
            }),
            Naming::Name { owner, kind, old } => desk.edit(|project| project.rename(*owner, *kind, old, &name)),
            Naming::Value { owner, name: variable } => {
                let name = pounce_blocks::text::numeral(&name).unwrap_or(name);
                let value = name
                    .parse()
                    .ok()
                    .filter(|number| pounce_blocks::number_to_text(*number) == name)
                    .map_or(Literal::Text(name), Literal::Number);
                let sprite = (*owner > 0).then(|| desk.project().targets[*owner].name.clone());
                desk.edit(|project| project.target_mut(*owner).variables.extend([(variable.clone(), value.clone())]));
                desk.session
                    .vm
                    .set_monitored(&Monitor { name: variable.clone(), sprite, ..Monitor::default() }, &value);
            }
            Naming::Folder(thing) => {
                desk.edit(|project| crate::shelves::put_in_folder(project.target_mut(thing.target), *thing, &name))
            }
            Naming::NewChoice(_, slot) => code.set_slot(ui.ctx(), desk, *slot, &name),
            // Each sprite has states of its own.
            Naming::Choice(Menu::State, old) => {
                desk.edit_sprite(None, |sprite| sprite.rename_choice(|menu| menu == Menu::State, old, &name))
            }
            Naming::Choice(renamed, old) => desk.edit(|project| {
                project.rename_everywhere(
                    |menu| menu == *renamed || (*renamed == Menu::Group && menu.lists_groups()),
                    old,
                    &name,
                )
            }),
        }
    }
}
