//! Choosing a file. Pounce draws this itself, as many school machines have no system dialog to call on.

use std::path::{Path, PathBuf};

use egui::Ui;
use pounce_blocks::Form;

use super::{CANCEL, Leaving, MAIN, Outcome, Shelf, Step, buttons, problem_line};
use crate::editor::assets::{PICTURE_ENDINGS, SOUND_ENDINGS};
use crate::editor::desk::Desk;
use crate::ui::{self, Icon, Look};

const SYSTEM: &str = "Browse…";

#[derive(Clone)]
pub enum Purpose {
    Open,
    /// Save, and then perhaps leave.
    Save(Option<Leaving>),
    /// Save as a folder of text files.
    SaveFolder,
    Import(Shelf),
    ImportMap,
    /// Write these contents, under a name with this stem and ending.
    Write(String, &'static str, std::sync::Arc<[u8]>),
    /// Choose the folder of a class's projects.
    Class,
}

pub struct FileDialog {
    purpose: Purpose,
    folder: PathBuf,
    /// Each with whether it is a folder to go into. Folders come first.
    entries: Vec<(bool, String)>,
    name: String,
    problem: Option<String>,
    /// The file that the person has been told is already there.
    replacing: Option<PathBuf>,
}

impl Purpose {
    fn endings(&self) -> Vec<&'static str> {
        match self {
            Self::Open => vec!["pounce", "sb3", "sb2", "blocks"],
            Self::Save(_) => vec!["pounce"],
            Self::Write(_, ending, _) => vec![ending],
            Self::SaveFolder | Self::Class => Vec::new(),
            Self::ImportMap => crate::tiled::ENDINGS.into(),
            Self::Import(Shelf::Sprites) => [&["sprite3"][..], &PICTURE_ENDINGS].concat(),
            Self::Import(Shelf::Costumes | Shelf::Tiles) => PICTURE_ENDINGS.into(),
            Self::Import(Shelf::Sounds) => SOUND_ENDINGS.into(),
        }
    }

    fn takes(&self, path: &Path) -> bool {
        let is_project = matches!(self, Self::Open | Self::SaveFolder) && pounce_blocks::is_project_folder(path);
        is_project || (!path.is_dir() && crate::cli::has_ending(path, &self.endings()))
    }

    fn writes(&self) -> bool {
        matches!(self, Self::Save(..) | Self::SaveFolder | Self::Write(..))
    }
}

impl FileDialog {
    pub fn new(purpose: Purpose, desk: &Desk) -> Self {
        let name = match &purpose {
            Purpose::Write(stem, ..) => stem,
            _ if purpose.writes() => &desk.project().name,
            _ => "",
        };
        let name = name.replace(|c: char| c.is_control() || r#"<>:"/\|?*"#.contains(c), " ");
        let mut dialog =
            Self { purpose, folder: PathBuf::new(), entries: Vec::new(), name, problem: None, replacing: None };
        dialog.go_to(desk.folder.clone());
        dialog
    }

    fn go_to(&mut self, folder: PathBuf) {
        let listing = std::fs::read_dir(&folder);
        self.problem = listing.as_ref().err().map(|error| format!("This folder cannot be read: {error}"));
        let entry = |path: PathBuf| {
            let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?.to_owned();
            if self.purpose.takes(&path) { Some((false, name)) } else { path.is_dir().then_some((true, name)) }
        };
        self.entries = listing.into_iter().flatten().flatten().filter_map(|found| entry(found.path())).collect();
        self.entries.sort_by_cached_key(|(is_folder, name)| (!is_folder, name.to_lowercase()));
        self.folder = folder;
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Step {
        let (title, verb) = match self.purpose {
            Purpose::Open => ("Open a project", "Open"),
            Purpose::Write(_, "sb3", _) => ("Export for Scratch", "Export"),
            Purpose::Save(..) => ("Save your project", "Save"),
            Purpose::SaveFolder => ("Save as a folder", "Save"),
            Purpose::Write(..) => ("Save a file", "Save"),
            Purpose::Class => ("Go to the folder with the pupils' projects", "Mark this folder"),
            Purpose::Import(_) | Purpose::ImportMap => ("Choose a file", "Add"),
        };
        ui.set_width(520.0);
        ui::heading(ui, title);
        let was_double_clicked = self.show_folder(ui);
        let id = ui.scope_id().with("file name");
        if !ui.memory(|memory| memory.has_focus(id)) {
            ui::select_all(ui.ctx(), id, &self.name);
        }
        if !matches!(self.purpose, Purpose::Class) {
            ui.add(ui::text_box(&mut self.name).id(id).hint_text(ui::tr("File name")).desired_width(f32::INFINITY));
        }
        let path = self.with_ending(self.folder.join(self.name.trim()));
        let is_replacing = self.replacing.as_ref() == Some(&path);
        problem_line(
            ui,
            if is_replacing {
                Some("A file with this name is already here. Replace it?")
            } else {
                self.problem.as_deref()
            },
        );
        let pressed = buttons(
            ui,
            if is_replacing { "Replace" } else { verb },
            Look::PRIMARY,
            !self.name.trim().is_empty() || matches!(self.purpose, Purpose::Class),
            &[CANCEL, SYSTEM],
        );
        match pressed.or(was_double_clicked.then_some(MAIN)) {
            Some(CANCEL) => Step::Close,
            Some(SYSTEM) => self.ask_the_system(),
            Some(_) if matches!(self.purpose, Purpose::Class) => self.choose(path),
            Some(_) if path.is_dir() && !self.purpose.takes(&path) => {
                self.name.clear();
                self.go_to(path);
                Step::Stay
            }
            Some(_) if matches!(self.purpose, Purpose::SaveFolder) && Form::of(&path).ok() != Some(Form::Folder) => {
                self.problem = Some("This name has the ending of a file. Choose another for a folder.".into());
                Step::Stay
            }
            Some(_) if self.purpose.writes() && path.exists() && !is_replacing => {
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
            next = self
                .folder
                .parent()
                .filter(|_| ui::icon_button(ui, Icon::Up, "Up one folder", Look::Outline).clicked())
                .map(Path::to_owned);
            ui.add(
                egui::Label::new(egui::RichText::new(self.folder.display().to_string()).color(ui::FAINT_INK))
                    .truncate(),
            );
        });
        egui::Frame::new().fill(ui::PAPER).stroke((1.0, ui::LINE)).corner_radius(10).inner_margin(6).show(ui, |ui| {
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

    fn with_ending(&self, mut path: PathBuf) -> PathBuf {
        if let [ending] = self.purpose.endings()[..]
            && self.purpose.writes()
            && !self.purpose.takes(&path)
            && !path.is_dir()
        {
            path.as_mut_os_string().push(format!(".{ending}"));
        }
        path
    }

    fn ask_the_system(&mut self) -> Step {
        let dialog = rfd::FileDialog::new().set_directory(&self.folder).add_filter("Pounce", &self.purpose.endings());
        let chosen = match self.purpose {
            Purpose::Class => dialog.pick_folder(),
            _ if self.purpose.writes() => {
                dialog.set_file_name(self.with_ending(self.name.trim().into()).to_string_lossy()).save_file()
            }
            _ => dialog.pick_file(),
        };
        self.problem =
            chosen.is_none().then(|| "Nothing was chosen there. The list above works on every computer.".into());
        chosen.map_or(Step::Stay, |path| self.choose(self.with_ending(path)))
    }

    fn choose(&self, path: PathBuf) -> Step {
        Step::Then(match &self.purpose {
            Purpose::Open => Outcome::Open(path),
            Purpose::Save(leaving) => Outcome::Save(Some(path), leaving.clone()),
            Purpose::SaveFolder => Outcome::Save(Some(path), None),
            Purpose::Import(shelf) => Outcome::Import(*shelf, path),
            Purpose::ImportMap => Outcome::ImportMap(path),
            Purpose::Write(.., bytes) => Outcome::Write(path, bytes.clone()),
            Purpose::Class => Outcome::Mark(path),
        })
    }
}
