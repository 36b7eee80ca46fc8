//! Asking for a name: of a new variable, list, message, state or group, or a new one for an old one.

use egui::Ui;
use pounce_blocks::{Literal, Menu, Monitor, NameKind, Project};

use super::{CANCEL, MAIN, Step, buttons, problem_line};
use crate::editor::code::{Code, SlotRef};
use crate::editor::desk::Desk;
use crate::ui::{self, Look};

pub enum Naming {
    /// `is_own` is "for this sprite only".
    NewName {
        kind: NameKind,
        is_own: bool,
    },
    Name {
        owner: usize,
        kind: NameKind,
        old: String,
    },
    /// Not a name, but what a variable holds.
    Value {
        owner: usize,
        name: String,
    },
    NewChoice(Menu, SlotRef),
    Choice(Menu, String),
}

pub struct NameDialog {
    naming: Naming,
    text: String,
}

/// Whether a script that could see a variable or list of this owner's can already see one of that name.
fn is_taken(project: &Project, owner: usize, kind: NameKind, name: &str) -> bool {
    project
        .targets
        .iter()
        .enumerate()
        .any(|(other, target)| (owner == 0 || other == 0 || other == owner) && target.declares(kind, name))
}

/// What making and renaming a message, state or group are called.
pub fn choice_actions(menu: Menu) -> [&'static str; 2] {
    match menu {
        Menu::State => ["New state", "Rename this state"],
        Menu::Group => ["New group", "Rename this group"],
        _ => ["New message", "Rename this message"],
    }
}

impl NameDialog {
    pub fn new(naming: Naming, text: &str) -> Self {
        Self { naming, text: text.to_owned() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk, code: &mut Code) -> Step {
        ui::heading(
            ui,
            &match &self.naming {
                Naming::NewName { kind, .. } => {
                    if *kind == NameKind::List { "New list" } else { "New variable" }.into()
                }
                Naming::Value { name, .. } => format!("Set \"{name}\" to"),
                Naming::NewChoice(menu, _) => choice_actions(*menu)[0].into(),
                Naming::Name { old, .. } | Naming::Choice(_, old) => format!("Rename \"{old}\""),
            },
        );
        let id = ui.scope_id().with("name");
        if !ui.memory(|memory| memory.has_focus(id)) {
            ui::select_all(ui.ctx(), id, &self.text);
        }
        ui.add(ui::text_box(&mut self.text).id(id).desired_width(f32::INFINITY));
        if let (Naming::NewName { is_own, .. }, true) = (&mut self.naming, desk.target > 0) {
            ui.horizontal(|ui| {
                ui.radio_value(is_own, false, ui::tr("For all sprites"));
                ui.radio_value(is_own, true, ui::tr("For this sprite only"));
            });
        }
        let name = self.text.trim().to_owned();
        let clash = match &self.naming {
            Naming::NewName { kind, is_own } => {
                is_taken(desk.project(), if *is_own { desk.target } else { 0 }, *kind, &name)
            }
            Naming::Name { owner, kind, old } => name != *old && is_taken(desk.project(), *owner, *kind, &name),
            Naming::Value { .. } => false,
            Naming::NewChoice(menu, _) | Naming::Choice(menu, _) => {
                *menu == Menu::Group && desk.project().sprite_named(&name).is_some()
            }
        };
        problem_line(ui, clash.then_some("That name is taken. Try another."));
        let pressed = buttons(ui, "OK", Look::PRIMARY, !clash && !name.is_empty(), &[CANCEL]);
        if pressed == Some(MAIN) {
            self.apply(ui, desk, code, name);
        }
        pressed.map_or(Step::Stay, |_| Step::Close)
    }

    fn apply(&self, ui: &Ui, desk: &mut Desk, code: &mut Code, name: String) {
        let target = desk.target;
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
