//! The autosave history: work that was cut off, and older versions.

use std::path::{Path, PathBuf};

use egui::Ui;
use pounce_blocks::Project;

use super::{CANCEL, Leaving, MAIN, Outcome, Step, buttons, problem_line};
use crate::autosave::{OwnFile, Sitting, sittings};
use crate::editor::desk::Desk;
use crate::ui::{self, Icon, Look};

fn when(milliseconds: i64) -> String {
    let time = jiff::Timestamp::from_millisecond(milliseconds).unwrap_or_default();
    time.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y-%m-%d  %H:%M:%S").to_string()
}

/// Offers the latest of the sittings that were cut off.
pub(super) fn recover(ui: &mut Ui, lost: &mut Vec<Sitting>) -> Step {
    let Some(sitting) = lost.first().cloned() else { return Step::Close };
    ui.set_width(460.0);
    ui::heading(ui, "Your work is still here");
    ui.label(ui::tr(&format!(
        "Pounce closed before {:?} was saved. There is a copy from {}.",
        sitting.name,
        when(sitting.versions[0].0)
    )));
    ui::note(ui, "You can also find it later, under File, Older versions.");
    match buttons(ui, "Bring it back", Look::PRIMARY, true, &["No, thanks"]) {
        Some(MAIN) => return Step::Then(Outcome::Recover(sitting)),
        Some(_) => lost.remove(0).settle(),
        None => {}
    }
    Step::Stay
}

struct Version {
    label: String,
    file: PathBuf,
    /// The user's file that it belongs to, and whether it is of the open project.
    own_file: OwnFile,
    is_own: bool,
}

pub struct VersionsDialog {
    versions: Vec<Version>,
    shows_all: bool,
    chosen: Option<(usize, Result<Project, String>)>,
}

impl VersionsDialog {
    pub fn new(home: &Path, desk: &Desk) -> Self {
        let mut versions = Vec::new();
        for sitting in sittings(home) {
            let (own_file, name) = (sitting.own_file(), &sitting.name);
            let is_own = own_file.path == desk.file.path && (own_file.path.is_some() || *name == desk.project().name);
            versions.extend(sitting.versions.iter().map(|(time, file)| Version {
                label: format!("{}    {name}", when(*time)),
                file: file.clone(),
                // The file may hold later work than this version, so saving over it always asks.
                own_file: OwnFile { fingerprint: None, ..own_file.clone() },
                is_own,
            }));
        }
        Self { shows_all: versions.iter().all(|version| !version.is_own), versions, chosen: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Step {
        ui.set_width(520.0);
        ui::heading(ui, "Older versions");
        ui.checkbox(&mut self.shows_all, ui::tr("Show other projects too"));
        egui::ScrollArea::vertical().auto_shrink(false).max_height(280.0).min_scrolled_height(280.0).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            for (index, version) in
                self.versions.iter().enumerate().filter(|(_, version)| version.is_own || self.shows_all)
            {
                if ui::name_row(
                    ui,
                    Some(Icon::Clock),
                    &version.label,
                    self.chosen.as_ref().is_some_and(|chosen| chosen.0 == index),
                )
                .clicked()
                {
                    self.chosen = Some((
                        index,
                        pounce_blocks::open(&version.file).map(|opened| opened.value).map_err(|error| error.cause),
                    ));
                }
            }
        });
        match &self.chosen {
            Some((_, Ok(project))) => {
                let mut blocks = 0;
                project.targets.iter().for_each(|target| target.walk(&mut |_| blocks += 1));
                ui::note(
                    ui,
                    &format!(
                        "Sprites: {}. Blocks: {blocks}. Levels: {}.",
                        project.targets.len() - 1,
                        project.levels.len()
                    ),
                );
            }
            Some((_, Err(cause))) => problem_line(ui, Some(cause)),
            None => ui::note(ui, "Pounce keeps copies by itself while you work. Choose one to see what is in it."),
        }
        let pressed = buttons(ui, "Restore", Look::PRIMARY, matches!(self.chosen, Some((_, Ok(_)))), &[CANCEL]);
        match self.chosen.take_if(|_| pressed == Some(MAIN)).map(|(index, project)| (&self.versions[index], project)) {
            Some((version, Ok(old))) if version.is_own => {
                desk.edit(|project| *project = Project { id: project.id.clone(), ..old });
                desk.tell("Restored. Undo brings back what you had.");
            }
            Some((version, _)) => {
                return Step::Then(Outcome::Ask(Leaving::Version(version.file.clone(), version.own_file.clone())));
            }
            None => {}
        }
        pressed.map_or(Step::Stay, |_| Step::Close)
    }
}
