//! TurboWarp's own blocks, and those of its commonest extensions. Its text extension is in `texts.rs`.

use std::rc::Rc;

use pounce_blocks::Settings;
use pounce_engine::{Curve, CurveEnd, Easing, Label, Tweened, Vec2};

use super::{Inputs, MenuInput};
use crate::choice::{Dimension, RuntimeOption};
use crate::lists::MAX_ITEMS;
use crate::named_values::NamedValues;
use crate::value::Value;
use crate::{RunProblem, Vm};

/// Whose temporary variables a block means.
#[derive(Clone, Copy)]
pub(super) enum Owner {
    Thread,
    Runtime,
}

const WORDS_COLOR: [u8; 3] = [0x57, 0x5e, 0x75];

impl Vm {
    pub(super) fn last_key(&mut self) -> Value {
        self.memory.heap.text(&self.input.last_key.map(|key| key.to_string()).unwrap_or_default())
    }

    pub(super) fn is_button_down(&self, button: Value) -> bool {
        let [middle, right] = self.input.other_buttons;
        [self.input.mouse_down, middle, right].get(self.number(button) as usize) == Some(&true)
    }

    pub(super) fn temporaries(&mut self, owner: Owner) -> &mut NamedValues {
        match (owner, self.schedule.threads.get_mut(self.current)) {
            (Owner::Thread, Some(thread)) => thread.variables.get_or_insert_default(),
            _ => &mut self.game.turbowarp.variables,
        }
    }

    pub(super) fn temporary(&mut self, owner: Owner, name: Value) -> Option<Value> {
        let name = self.name(name);
        self.temporaries(owner).get(&name)
    }

    pub(super) fn set_temporary(&mut self, owner: Owner, name: Value, value: Value) {
        let name = self.name(name);
        if !self.temporaries(owner).set(name, value) {
            self.warn(|_| RunProblem::ListFull { most: MAX_ITEMS });
        }
    }

    pub(super) fn change_temporary(&mut self, owner: Owner, name: Value, by: Value) {
        let old = self.temporary(owner, name).unwrap_or_default();
        self.set_temporary(owner, name, (self.number(old) + self.number(by)).into());
    }

    pub(super) fn delete_temporary(&mut self, name: Value) {
        let name = self.name(name);
        self.schedule.burnt += self.game.turbowarp.variables.values().len() as i64 / 16;
        self.game.turbowarp.variables.remove(&name);
    }

    pub(super) fn temporary_names(&mut self, owner: Owner) -> Value {
        let names = self.temporaries(owner).names();
        self.schedule.burnt += names.len() as i64;
        self.memory.heap.text(&names)
    }

    /// In percent, without the dust that dividing by 100 leaves.
    pub(super) fn stretch_percent(&self) -> Vec2 {
        self.look().details.stretch.map(|share| (share * 1e11).round() / 1e9)
    }

    pub(super) fn stretch_along(&mut self, axis: usize, amount: Value, adds: bool) {
        let mut percent = self.stretch_percent();
        percent[axis] = self.number(amount) + if adds { percent[axis] } else { 0.0 };
        self.stretch(percent);
    }

    /// It lasts until the next edit.
    pub(super) fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let mut settings = self.project.settings;
        change(&mut settings);
        if settings != self.project.settings {
            Rc::make_mut(&mut self.project).settings = settings;
            self.world.rules = crate::load::rules(&self.project);
        }
    }

    pub(super) fn is_option_on(&mut self, option: MenuInput) -> bool {
        match self.choice(option) {
            Some(RuntimeOption::NoFence) => !self.project.settings.fence,
            Some(RuntimeOption::Smooth) => self.project.settings.smooth,
            None => false,
        }
    }

    pub(super) fn set_option(&mut self, option: MenuInput, enabled: Value) {
        let is_on = self.memory.heap.truth(enabled);
        match self.choice(option) {
            Some(RuntimeOption::NoFence) => self.change_settings(|settings| settings.fence = !is_on),
            Some(RuntimeOption::Smooth) => self.change_settings(|settings| settings.smooth = is_on),
            None => {}
        }
    }

    /// A rate of 0 is the screen's.
    pub(super) fn set_frame_rate(&mut self, rate: f64) {
        self.change_settings(|settings| {
            settings.tick_rate = if rate == 0.0 { 60 } else { (rate.round() as u32).clamp(1, 1000) }
        });
    }

    pub(super) fn set_clone_limit(&mut self, limit: f64) {
        self.change_settings(|settings| settings.actor_limit = (limit as u32).min(1_000_000));
    }

    pub(super) fn set_stage_size(&mut self, size: Vec2) {
        let [width, height] = [size.x, size.y].map(|side| (side.round() as u32).clamp(16, 4096));
        self.change_settings(|settings| *settings = Settings { width, height, ..*settings });
    }

    pub(super) fn stage_side(&mut self, side: MenuInput) -> f64 {
        self.choice(side).map_or(0.0, |side: Dimension| self.world.rules.stage[side as usize])
    }

    /// The name of the saved value that holds a stored key.
    pub(super) fn storage_key(&mut self, key: Value) -> Value {
        let key = self.name(key);
        let name = format!("{}\n{key}", self.game.turbowarp.storage_name);
        self.memory.heap.text(&name)
    }

    pub(super) fn stored(&mut self, key: Value) -> Value {
        let name = self.storage_key(key);
        self.saved_value(name)
    }

    pub(super) fn store(&mut self, key: Value, value: Value) {
        let name = self.storage_key(key);
        self.save_value(value, name);
    }

    /// With no key, it deletes all of the namespace's.
    pub(super) fn delete_stored(&mut self, key: Option<Value>) {
        let name = self.storage_key(key.unwrap_or(Value::EMPTY));
        let (name, count) = (self.name(name), self.saved.values.len());
        self.saved
            .values
            .retain(|stored, _| if key.is_some() { **stored != *name } else { !stored.starts_with(&*name) });
        self.saved.has_changed |= self.saved.values.len() < count;
        self.schedule.burnt += count as i64;
    }

    /// From the two menus that start at a slot.
    fn easing(&mut self, input: &Inputs, slot: usize) -> Easing {
        Easing(
            self.choice(input.menu(slot)).unwrap_or(Curve::Linear),
            self.choice(input.menu(slot + 1)).unwrap_or(CurveEnd::In),
        )
    }

    pub(super) fn eased_value(&mut self, input: &Inputs) -> f64 {
        let (easing, [start, end, percent]) = (self.easing(input, 0), [2, 3, 4].map(|slot| self.number(input[slot])));
        start + (end - start) * easing.at(percent / 100.0)
    }

    pub(super) fn ease_to_point(&mut self, input: &Inputs) {
        let easing = self.easing(input, 3);
        self.glide_along(input[2], [self.here(), self.point(input[0], input[1])], Some(easing), None);
    }

    pub(super) fn ease_property(&mut self, input: &Inputs) {
        let (easing, Some(property)) = (self.easing(input, 3), self.choice::<Tweened>(input.menu(0))) else { return };
        let ends = [self.world.tweened(self.me, property), self.number(input[1])].map(|value| Vec2::new(value, 0.0));
        self.glide_along(input[2], ends, Some(easing), Some(property));
    }

    /// The actor's text, with the extension's own first colour and width.
    pub(super) fn words_label(&mut self) -> &mut Label {
        let width = self.world.rules.stage.x as u16;
        let label = &mut self.redrawn().details.label;
        if label.wrap.is_none() {
            label.color = WORDS_COLOR;
            label.wrap = Some(width);
        }
        label
    }

    pub(super) fn show_words(&mut self, text: Value, adds: bool) {
        let shown = self.words_label().text.clone().filter(|_| adds);
        let above = self.memory.heap.text(&shown.map(|shown| format!("{shown}\n")).unwrap_or_default());
        let text = self.memory.heap.join(above, text);
        self.show_text(text, f64::from(self.look().details.label.size).into());
    }

    pub(super) fn set_words_width(&mut self, width: f64) {
        self.words_label().wrap = Some((width as u16).max(1));
    }

    pub(super) fn shown_words(&mut self) -> Value {
        let text = self.look().details.label.text.clone().unwrap_or_default();
        self.memory.heap.text(&text)
    }
}
