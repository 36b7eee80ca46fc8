//! Looking inside an engine block: its plain version, and the definitions that it uses.

use egui::{Ui, vec2};
use pounce_blocks::lower::{Inside, take_plain_blocks};
use pounce_blocks::{Block, Kind};
use pounce_ui::{self as ui, Icon, Look, msg};

use super::parts::{Button, Outcome, Step, buttons};
use crate::code::{Illustration, spoken};
use crate::desk::Desk;

const LIST_WIDTH: f32 = 270.0;

pub struct InsideDialog {
    inside: Inside,
    /// The scripts that have been looked at, with the one that shows last.
    trail: Vec<usize>,
    picture: Option<(usize, Illustration)>,
}

impl InsideDialog {
    pub fn new(inside: Inside) -> Self {
        Self { inside, trail: vec![0], picture: None }
    }

    fn showing(&self) -> usize {
        self.trail.last().copied().unwrap_or(0)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Step {
        let room = ui.ctx().content_rect().size();
        ui.set_width((room.x - 100.0).clamp(400.0, 1200.0));
        ui.horizontal(|ui| {
            ui::heading(ui, msg::LOOK_INSIDE);
            if ui::action(ui, Icon::Back, msg::GO_BACK, self.trail.len() > 1) {
                self.trail.pop();
            }
            ui::note(ui, msg::INSIDE_NOTE);
        });
        ui.label(self.inside.heading.replace('\n', " "));
        let body = ui.allocate_space(vec2(ui.available_width(), (room.y - 250.0).clamp(160.0, 640.0))).1;
        let (list, blocks) = body.split_left_right_at_x(body.left() + LIST_WIDTH);
        ui::paint_card(ui, blocks, ui::colors().paper);
        let listed = self.list_scripts(&mut ui::column(ui, list.with_max_x(list.right() - 8.0), "scripts"));
        let called = self.show_script(&mut ui::column(ui, blocks.shrink(10.0), "blocks"));
        if let Some(next) = listed.or(called).filter(|next| *next != self.showing()) {
            self.trail.push(next);
        }
        match buttons(ui, msg::CLOSE, Look::PRIMARY, true, &[msg::COPY_INTO_MY_SPRITE, msg::OPEN_AS_PLAIN_BLOCKS]) {
            Some(Button::Other(msg::COPY_INTO_MY_SPRITE)) => self.copy(desk),
            Some(Button::Other(_)) => return Step::Then(Outcome::OpenPlain),
            Some(Button::Main) => {}
            None => return Step::Stay,
        }
        Step::Close
    }

    fn list_scripts(&self, ui: &mut Ui) -> Option<usize> {
        let (scripts, mut chosen) = (&self.inside.project.stage().scripts, None);
        ui.spacing_mut().item_spacing.y = 0.0;
        egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, 28.0, scripts.len(), |ui, rows| {
            for index in rows {
                let label = spoken(&scripts[index].blocks[0]);
                let name = label.strip_prefix(&msg::WORD_DEFINE.text()).unwrap_or(&label).trim();
                if ui::name_row(ui, None, name, index == self.showing()).on_hover_text(name).clicked() {
                    chosen = Some(index);
                }
            }
        });
        chosen
    }

    /// Returns the definition whose call was clicked.
    fn show_script(&mut self, ui: &mut Ui) -> Option<usize> {
        let (scripts, index) = (&self.inside.project.stage().scripts, self.showing());
        let script = scripts.get(index)?;
        self.picture.take_if(|(shown, _)| *shown != index);
        let (_, picture) = self.picture.get_or_insert_with(|| (index, Illustration::new(ui.ctx(), &script.blocks)));
        let area = egui::ScrollArea::both().id_salt(index).auto_shrink(false);
        let Block { kind: Kind::Call(code, _), .. } = script.find(area.show(ui, |ui| picture.show_whole(ui)).inner?)?
        else {
            return None;
        };
        scripts.iter().position(|other| other.signature().is_some_and(|signature| signature.code == *code))
    }

    fn copy(&self, desk: &mut Desk) {
        let (target, first_new) = (desk.selection.target, desk.sprite().scripts.len());
        desk.edit(|project| take_plain_blocks(&self.inside, project, target, ui::language()));
        if let Some(script) = desk.sprite().scripts.get(first_new).cloned() {
            desk.go_to(target, script.id());
            desk.tell(msg::PLAIN_BLOCKS_COPIED);
        }
    }
}
