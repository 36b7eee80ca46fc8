//! The buttons and keys that act on what is chosen.

use egui::{Key, Modifiers, Ui};
use kurbo::{Affine, Vec2};
use pounce_ui::{self as ui, Icon, Look, Message, msg};

use super::work::{Work, about};
use crate::assets::clipboard::{self, Clip, Clipboard};

#[derive(Clone, Copy, PartialEq)]
enum Command {
    Group,
    Ungroup,
    /// So many places towards the front.
    Raise(isize),
    Flip([i8; 2]),
    Nudge(Vec2),
    Delete,
    Curve(bool),
    ChooseAll,
}

const BUTTONS: [(Command, Icon, Message); 9] = [
    (Command::Group, Icon::Group, msg::GROUP_THESE),
    (Command::Ungroup, Icon::Ungroup, msg::UNGROUP),
    (Command::Raise(1), Icon::Up, msg::BRING_FORWARD),
    (Command::Raise(-1), Icon::Down, msg::SEND_BACKWARD),
    (Command::Raise(isize::MAX), Icon::ToFront, msg::BRING_TO_THE_FRONT),
    (Command::Raise(isize::MIN), Icon::ToBack, msg::SEND_TO_THE_BACK),
    (Command::Flip([-1, 1]), Icon::FlipAcross, msg::FLIP_LEFT_TO_RIGHT),
    (Command::Flip([1, -1]), Icon::FlipDown, msg::FLIP_TOP_TO_BOTTOM),
    (Command::Delete, Icon::Eraser, msg::DELETE_WHAT_IS_CHOSEN),
];

fn from_keys(ui: &Ui) -> Option<Command> {
    let step = if ui.input(|input| input.modifiers.shift) { 10.0 } else { 1.0 };
    let keys = [
        (Modifiers::COMMAND | Modifiers::SHIFT, Key::G, Command::Ungroup),
        (Modifiers::COMMAND, Key::G, Command::Group),
        (Modifiers::COMMAND, Key::A, Command::ChooseAll),
        (Modifiers::NONE, Key::Delete, Command::Delete),
        (Modifiers::NONE, Key::Backspace, Command::Delete),
        (Modifiers::NONE, Key::ArrowLeft, Command::Nudge(Vec2::new(-step, 0.0))),
        (Modifiers::NONE, Key::ArrowRight, Command::Nudge(Vec2::new(step, 0.0))),
        (Modifiers::NONE, Key::ArrowUp, Command::Nudge(Vec2::new(0.0, -step))),
        (Modifiers::NONE, Key::ArrowDown, Command::Nudge(Vec2::new(0.0, step))),
    ];
    keys.into_iter()
        .find(|(modifiers, key, _)| ui.input_mut(|input| input.consume_key(*modifiers, *key)))
        .map(|(.., command)| command)
}

impl Work {
    /// Shows the buttons, and follows them and the keys. Returns whether the drawing has changed.
    pub fn commands(&mut self, ui: &mut Ui, clipboard: &mut Clipboard) -> bool {
        if !self.trail.is_empty() {
            ui.disable();
        }
        let mut wanted = (ui.is_enabled() && !ui.ctx().text_edit_focused()).then(|| from_keys(ui)).flatten();
        for (command, icon, name) in
            BUTTONS.into_iter().filter(|(command, ..)| self.reshaping.is_none() || *command == Command::Delete)
        {
            wanted = wanted.or(ui::action(ui, icon, name, self.allows(command)).then_some(command));
        }
        for (is_curved, name) in
            [(true, msg::CURVED), (false, msg::POINTED)].into_iter().filter(|_| self.reshaping.is_some())
        {
            let button = ui
                .add_enabled_ui(self.allows(Command::Curve(is_curved)), |ui| ui::button(ui, None, name, Look::Outline));
            wanted = wanted.or(button.inner.clicked().then_some(Command::Curve(is_curved)));
        }
        match clipboard::buttons(ui, clipboard, !self.chosen.is_empty()) {
            Some(Clip::Copy { cuts }) => {
                clipboard.copy(ui, self.drawing.copy(&self.chosen, self.bounds_of(&self.chosen).unwrap_or_default()));
                wanted = cuts.then_some(Command::Delete);
            }
            Some(Clip::Paste(svg)) => {
                self.end_text();
                self.reshaping = None;
                return self.drawing.paste(&svg).map(|pasted| self.chosen = pasted).is_some();
            }
            None => {}
        }
        wanted.filter(|command| self.allows(*command)).is_some_and(|command| self.run(command))
    }

    fn allows(&self, command: Command) -> bool {
        let has_anchor = self.reshaping.as_ref().is_some_and(|reshaping| reshaping.chosen.is_some());
        match command {
            _ if self.typing.is_some() => false,
            Command::Group => self.chosen.len() > 1,
            Command::Ungroup => matches!(self.chosen[..], [only] if self.drawing.items[only].is_group()),
            Command::Flip(_) | Command::ChooseAll => self.reshaping.is_none() && !self.drawing.items.is_empty(),
            Command::Curve(_) => has_anchor,
            Command::Nudge(_) | Command::Delete => has_anchor || !self.chosen.is_empty(),
            Command::Raise(_) => !self.chosen.is_empty(),
        }
    }

    fn run(&mut self, command: Command) -> bool {
        if let Some(reshaping) = &mut self.reshaping {
            match command {
                Command::Curve(is_curved) => reshaping.set_curved(is_curved),
                Command::Nudge(step) => reshaping.anchor().into_iter().for_each(|anchor| anchor.point += step),
                _ => reshaping.delete_anchor(),
            }
            reshaping.write(&mut self.drawing);
            return true;
        }
        let (all, bounds) = (Vec::from_iter(0..self.drawing.items.len()), self.bounds_of(&self.chosen));
        match command {
            Command::Group => self.chosen = self.drawing.group(&self.chosen),
            Command::Ungroup => self.chosen = self.drawing.ungroup(self.chosen[0]),
            Command::Raise(places) => {
                let taken = self.drawing.remove(&self.chosen);
                self.chosen = self.drawing.insert(self.chosen[0].saturating_add_signed(places), taken);
            }
            // With nothing chosen, everything flips about the rotation centre.
            Command::Flip([x, y]) => {
                let flip = about(
                    bounds.map_or(self.drawing.center, |bounds| bounds.center()),
                    Affine::scale_non_uniform(x.into(), y.into()),
                );
                if self.chosen.is_empty() { &all } else { &self.chosen }
                    .iter()
                    .for_each(|item| self.drawing.transform(*item, flip));
            }
            Command::Nudge(step) => {
                self.chosen.iter().for_each(|item| self.drawing.transform(*item, Affine::translate(step)))
            }
            Command::Delete => drop(self.drawing.remove(&std::mem::take(&mut self.chosen))),
            Command::ChooseAll | Command::Curve(_) => self.chosen = all,
        }
        command != Command::ChooseAll
    }
}
