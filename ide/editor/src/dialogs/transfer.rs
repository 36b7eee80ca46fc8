//! Choosing a file where there are no folders to show, as in a browser: one is named and downloaded, or picked there.

use std::path::{Path, PathBuf};
use std::sync::mpsc::Receiver;

use egui::Ui;
use pounce_player::SharedHost;
use pounce_ui::{self as ui, Look, msg};

use super::parts::{Button, Step, buttons};
use super::purpose::plain_name;
use crate::desk::Desk;
use crate::requests::Purpose;

pub struct TransferDialog {
    host: SharedHost,
    purpose: Purpose,
    name: String,
    /// The host's answer, while a file is being picked.
    answer: Option<Receiver<Option<PathBuf>>>,
}

impl TransferDialog {
    pub fn new(purpose: Purpose, desk: &Desk) -> Self {
        let mut dialog = Self { host: desk.host().clone(), name: purpose.first_name(desk), purpose, answer: None };
        if !dialog.purpose.writes() {
            dialog.ask_the_host();
        }
        dialog
    }

    fn ask_the_host(&mut self) {
        self.answer = Some(self.purpose.ask_the_host(&*self.host, Path::new(""), ""));
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Step {
        ui.set_width(440.0);
        ui::heading(ui, self.purpose.words().0);
        if self.purpose.writes() { self.show_download(ui) } else { self.show_picking(ui) }
    }

    fn show_download(&mut self, ui: &mut Ui) -> Step {
        ui::note(ui, self.purpose.note().unwrap_or(msg::DOWNLOAD_NOTE));
        let id = ui.scope_id().with("file name");
        // On a tablet, the keyboard would spring up over the dialog.
        if !ui.memory(|memory| memory.has_focus(id)) && !self.host.has_touch_screen() {
            ui::select_all(ui.ctx(), id, &self.name);
        }
        ui.add(ui::text_box(&mut self.name).id(id).hint_text(msg::FILE_NAME.text()).desired_width(f32::INFINITY));
        let name = plain_name(&self.name);
        let name = name.trim_matches([' ', '.']);
        match buttons(ui, msg::DOWNLOAD, Look::PRIMARY, !name.is_empty(), &[msg::CANCEL]) {
            Some(Button::Main) => {
                Step::Then(self.purpose.outcome(self.purpose.with_ending(self.host.storage(), name.into())))
            }
            Some(_) => Step::Close,
            None => Step::Stay,
        }
    }

    fn show_picking(&mut self, ui: &mut Ui) -> Step {
        if let Some(picked) = self.answer.as_ref().and_then(|answer| answer.try_recv().ok()) {
            return picked.map_or(Step::Close, |path| Step::Then(self.purpose.outcome(path)));
        }
        ui::note(
            ui,
            if matches!(self.purpose, Purpose::ImportMap) { msg::CHOOSE_MAP_FILES } else { msg::CHOOSE_IN_THE_BROWSER },
        );
        match buttons(ui, msg::CHOOSE_AGAIN, Look::PRIMARY, true, &[msg::CANCEL]) {
            Some(Button::Main) => self.ask_the_host(),
            Some(_) => return Step::Close,
            None => {}
        }
        Step::Stay
    }
}
