//! Choosing a file. Pounce draws this itself, as many school machines have no system dialog to call on.

use std::path::{Path, PathBuf};

use egui::Ui;
use pounce_player::SharedHost;
use pounce_player::files::Form;
use pounce_ui::{self as ui, Icon, Look, msg};

use super::parts::{Button, Step, buttons, problem_line};
use crate::desk::Desk;
use crate::requests::Purpose;

pub struct FileDialog {
    host: SharedHost,
    purpose: Purpose,
    folder: PathBuf,
    /// Each with whether it is a folder to go into. Folders come first.
    entries: Vec<(bool, String)>,
    name: String,
    problem: Option<String>,
    /// The file that the person has been told is already there.
    replacing: Option<PathBuf>,
}

impl FileDialog {
    pub fn new(purpose: Purpose, desk: &Desk, folder: &Path) -> Self {
        let name = purpose.first_name(desk);
        let mut dialog = Self {
            host: desk.host().clone(),
            purpose,
            folder: PathBuf::new(),
            entries: Vec::new(),
            name,
            problem: None,
            replacing: None,
        };
        dialog.go_to(folder.to_owned());
        dialog
    }

    fn go_to(&mut self, folder: PathBuf) {
        let listing = self.host.storage().list(&folder);
        self.problem = listing.as_ref().err().map(msg::folder_unreadable);
        let entry = |path: PathBuf| {
            let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?.to_owned();
            if self.purpose.takes(self.host.storage(), &path) {
                Some((false, name))
            } else {
                self.host.storage().is_folder(&path).then_some((true, name))
            }
        };
        self.entries = listing.into_iter().flatten().filter_map(entry).collect();
        self.entries.sort_by_cached_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
        self.folder = folder;
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Step {
        let (title, verb) = self.purpose.words();
        ui.set_width(520.0);
        ui::heading(ui, title);
        if let Some(note) = self.purpose.note() {
            ui::note(ui, note);
        }
        let was_double_clicked = self.show_folder(ui);
        let id = ui.scope_id().with("file name");
        if !ui.memory(|memory| memory.has_focus(id)) {
            ui::select_all(ui.ctx(), id, &self.name);
        }
        if !matches!(self.purpose, Purpose::Class) {
            ui.add(ui::text_box(&mut self.name).id(id).hint_text(msg::FILE_NAME.text()).desired_width(f32::INFINITY));
        }
        let path = self.with_ending(self.folder.join(self.name.trim()));
        let is_replacing = self.replacing.as_ref() == Some(&path);
        problem_line(ui, if is_replacing { Some(msg::REPLACE_FILE_QUESTION.text()) } else { self.problem.clone() });
        let pressed = buttons(
            ui,
            if is_replacing { msg::REPLACE } else { verb },
            Look::PRIMARY,
            !self.name.trim().is_empty() || matches!(self.purpose, Purpose::Class),
            &[msg::CANCEL, msg::BROWSE],
        );
        match pressed.or(was_double_clicked.then_some(Button::Main)) {
            Some(Button::Other(msg::CANCEL)) => Step::Close,
            Some(Button::Other(msg::BROWSE)) => self.ask_the_system(),
            Some(_) if matches!(self.purpose, Purpose::Class) => self.choose(path),
            Some(_) if self.host.storage().is_folder(&path) && !self.purpose.takes(self.host.storage(), &path) => {
                self.name.clear();
                self.go_to(path);
                Step::Stay
            }
            Some(_)
                if matches!(self.purpose, Purpose::SaveFolder)
                    && Form::of(self.host.storage(), &path).ok() != Some(Form::Folder) =>
            {
                self.problem = Some(msg::NOT_A_FOLDER_NAME.text());
                Step::Stay
            }
            Some(_) if self.purpose.writes() && self.host.storage().exists(&path) && !is_replacing => {
                self.replacing = Some(path);
                Step::Stay
            }
            Some(_) => self.choose(path),
            None => Step::Stay,
        }
    }

    /// Returns whether a file was double-clicked.
    fn show_folder(&mut self, ui: &mut Ui) -> bool {
        let (mut next, mut was_double_clicked) = (None, false);
        ui.horizontal(|ui| {
            if let Some(parent) = self.folder.parent()
                && ui::icon_button(ui, Icon::Up, msg::UP_ONE_FOLDER, Look::Outline).clicked()
            {
                next = Some(parent.to_owned());
            }
            ui.add(
                egui::Label::new(egui::RichText::new(self.folder.display().to_string()).color(ui::colors().faint_ink))
                    .truncate(),
            );
        });
        egui::Frame::new()
            .fill(ui::colors().paper)
            .stroke((1.0, ui::colors().line))
            .corner_radius(10)
            .inner_margin(6)
            .show(ui, |ui| {
                ui.set_height(250.0);
                ui.spacing_mut().item_spacing.y = 0.0;
                egui::ScrollArea::vertical().auto_shrink(false).show_rows(ui, 28.0, self.entries.len(), |ui, rows| {
                    for (is_folder, name) in &self.entries[rows] {
                        let response = ui::name_row(
                            ui,
                            Some(if *is_folder { Icon::Folder } else { Icon::File }),
                            name,
                            *name == self.name,
                        );
                        if response.clicked() && *is_folder {
                            next = Some(self.folder.join(name));
                        } else if response.clicked() {
                            was_double_clicked = response.double_clicked() && *name == self.name;
                            self.name.clone_from(name);
                        }
                    }
                });
            });
        next.into_iter().for_each(|folder| self.go_to(folder));
        was_double_clicked
    }

    fn with_ending(&self, path: PathBuf) -> PathBuf {
        self.purpose.with_ending(self.host.storage(), path)
    }

    /// A host that has folders answers before it returns.
    fn ask_the_system(&mut self) -> Step {
        let name = self.with_ending(self.name.trim().into());
        let answer = self.purpose.ask_the_host(&*self.host, &self.folder, name.to_str().unwrap_or_default());
        let chosen = answer.try_recv().ok().flatten();
        self.problem = chosen.is_none().then(|| msg::NOTHING_WAS_CHOSEN.text());
        chosen.map_or(Step::Stay, |path| self.choose(self.with_ending(path)))
    }

    fn choose(&self, path: PathBuf) -> Step {
        Step::Then(self.purpose.outcome(path))
    }
}
