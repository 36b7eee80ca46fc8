//! Make a block: its words and inputs, typed straight onto a picture of it.

use std::sync::Arc;

use egui::{Color32, Ui, vec2};
use pounce_blocks::{Block, BlockId, Category, Parameter, Script, Signature, SignaturePart, unused_name};
use pounce_ui::{self as ui, Icon, Look, msg};

use super::parts::{Button, Step, buttons, problem_line};
use crate::desk::Desk;

pub struct BlockDialog {
    /// The definition that is being edited.
    definition: Option<BlockId>,
    /// Each input comes with its place in the old signature, if it had one.
    parts: Vec<(SignaturePart, Option<usize>)>,
    warp: bool,
    shared: bool,
    /// The part that must take the keys.
    to_focus: Option<usize>,
}

impl BlockDialog {
    pub fn new(definition: Option<(BlockId, &Signature)>) -> Self {
        let (mut places, parts) = (
            0..,
            definition.map_or_else(
                || vec![SignaturePart::Label(msg::WORD_MY_BLOCK.text())],
                |(_, signature)| signature.parts(),
            ),
        );
        let mut with_origin = |part: SignaturePart| (part.clone(), part.reporter().and_then(|_| places.next()));
        Self {
            definition: definition.map(|(id, _)| id),
            parts: parts.into_iter().map(&mut with_origin).collect(),
            warp: definition.is_some_and(|(_, signature)| signature.warp),
            shared: definition.is_some_and(|(_, signature)| signature.shared),
            to_focus: Some(0),
        }
    }

    fn signature(&self) -> Signature {
        let parts: Vec<_> = self.parts.iter().map(|(part, _)| part.clone()).collect();
        Signature { shared: self.shared, ..Signature::from_parts(&parts, self.warp) }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Step {
        ui.set_width(560.0);
        ui::heading(ui, if self.definition.is_some() { msg::EDIT_BLOCK } else { msg::MAKE_A_BLOCK });
        let pink = ui::category_color(Some(Category::Custom));
        egui::Frame::new()
            .fill(pink)
            .corner_radius(8)
            .inner_margin(12)
            .outer_margin(vec2(0.0, 8.0))
            .show(ui, |ui| ui.horizontal_wrapped(|ui| self.show_parts(ui, pink)));
        ui.horizontal(|ui| {
            let taken = self.signature().parameters;
            let input = |name: &str, boolean: bool| {
                SignaturePart::Input(Parameter {
                    name: unused_name(name, |name| taken.iter().any(|other| other == name)),
                    boolean,
                })
            };
            for (label, part) in [
                (msg::NUMBER_OR_TEXT, input(&msg::WORD_VALUE.text(), false)),
                (msg::YES_OR_NO, input(&msg::WORD_CONDITION.text(), true)),
                (msg::WORDS, SignaturePart::Label(msg::WORD_WORDS.text())),
            ] {
                if ui::button(ui, Some(Icon::Plus), label, Look::Outline).clicked() {
                    self.to_focus = Some(self.parts.len());
                    self.parts.push((part, None));
                }
            }
        });
        ui.checkbox(&mut self.warp, msg::RUN_WITHOUT_SCREEN_REFRESH.text());
        ui.checkbox(&mut self.shared, msg::SHARE_WITH_ALL_SPRITES.text());
        let signature = self.signature();
        let names = &signature.parameters;
        let is_twin = |script: &Arc<Script>| {
            Some(script.id()) != self.definition && script.signature().is_some_and(|other| other.code == signature.code)
        };
        let old = desk
            .sprite()
            .scripts
            .iter()
            .find(|script| Some(script.id()) == self.definition)
            .and_then(|script| script.signature());
        let problem = [
            (self.shared && desk.project().stage().scripts.iter().any(is_twin), msg::BLOCK_EXISTS),
            (!self.shared && old.is_some_and(|old| desk.calls_from_others(old) > 0), msg::OTHERS_USE_THIS_BLOCK),
            (!signature.parts().iter().any(|part| matches!(part, SignaturePart::Label(_))), msg::GIVE_BLOCK_NAME),
            (desk.sprite().scripts.iter().any(is_twin), msg::BLOCK_EXISTS),
            (
                names.iter().enumerate().any(|(index, name)| name.trim().is_empty() || names[..index].contains(name)),
                msg::INPUTS_NEED_NAMES,
            ),
        ];
        let problem = problem.into_iter().find_map(|(applies, text)| applies.then_some(text));
        problem_line(ui, problem);
        let pressed = buttons(ui, msg::OK, Look::PRIMARY, problem.is_none(), &[msg::CANCEL]);
        if pressed == Some(Button::Main) {
            self.apply(desk, signature);
        }
        pressed.map_or(Step::Stay, |_| Step::Close)
    }

    fn show_parts(&mut self, ui: &mut Ui, pink: Color32) {
        let (mut removed, can_remove) = (None, self.parts.len() > 1);
        ui.spacing_mut().item_spacing.x = -4.0;
        for (index, (part, _)) in self.parts.iter_mut().enumerate() {
            let (text, fill, ink, radius) = match part {
                SignaturePart::Label(text) => (text, pink.lerp_to_gamma(Color32::BLACK, 0.1), Color32::WHITE, 4),
                SignaturePart::Input(Parameter { name, boolean: false }) => (name, Color32::WHITE, ui::LIGHT.ink, 16),
                SignaturePart::Input(Parameter { name, .. }) => (name, ui::rgb(0xffdfe5), ui::LIGHT.ink, 2),
            };
            let id = ui.scope_id().with(index);
            if self.to_focus.take_if(|wanted| *wanted == index && !ui.is_sizing_pass()).is_some() {
                ui::select_all(ui.ctx(), id, text);
            }
            let width =
                ui.painter().layout_no_wrap(text.clone(), ui::bold(15.0), ink).size().x.clamp(24.0, 400.0) + 24.0;
            let frame = egui::Frame::new().fill(fill).corner_radius(radius).inner_margin(vec2(10.0, 6.0));
            ui.add(
                egui::TextEdit::singleline(text)
                    .id(id)
                    .frame(frame)
                    .font(ui::bold(15.0))
                    .text_color(ink)
                    .desired_width(width),
            );
            if can_remove
                && ui::icon_button(ui, Icon::Cross, msg::REMOVE_THIS_PART, Look::Bare(Color32::WHITE)).clicked()
            {
                removed = Some(index);
            }
            ui.add_space(18.0);
        }
        removed.map(|index| self.parts.remove(index));
    }

    fn apply(&self, desk: &mut Desk, signature: Signature) {
        let origins: Vec<_> = self
            .parts
            .iter()
            .filter(|(part, _)| matches!(part, SignaturePart::Input(_)))
            .map(|(_, origin)| *origin)
            .collect();
        let (hat, target) = (Block::define(signature.clone()), desk.selection.target);
        let id = self.definition.unwrap_or(hat.id);
        desk.selection.focus = Some(id);
        desk.edit(|project| {
            match self.definition {
                Some(definition) => project.redefine(target, definition, &signature, &origins),
                None => project.target_mut(target).scripts.push(Arc::new(Script { position: None, blocks: vec![hat] })),
            }
            // Shared blocks live on the stage.
            if signature.shared && target > 0 {
                let blocks = project.target_mut(target).take(id, false);
                project.target_mut(0).scripts.push(Arc::new(Script { position: None, blocks }));
            }
        });
        desk.go_to(if signature.shared { 0 } else { target }, id);
    }
}
