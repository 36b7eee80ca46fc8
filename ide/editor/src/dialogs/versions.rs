//! The autosave history: work that was cut off, and older versions.

use std::path::PathBuf;

use egui::Ui;
use pounce_blocks::{Problem, Project};
use pounce_player::{Host, files};
use pounce_ui::{self as ui, Icon, Look, msg};

use super::parts::{Button, Outcome, Step, buttons, problem_line};
use crate::autosave::{Sitting, sittings};
use crate::desk::Desk;
use crate::document::OwnFile;
use crate::requests::Leaving;

fn when(host: &dyn Host, unix_ms: i64) -> String {
    let local = jiff::Timestamp::from_millisecond(unix_ms.saturating_add(host.zone_ms(unix_ms))).unwrap_or_default();
    local.strftime("%Y-%m-%d  %H:%M:%S").to_string()
}

/// Offers the latest of the sittings that were cut off.
pub(super) fn recover(ui: &mut Ui, host: &dyn Host, lost: &mut Vec<Sitting>) -> Step {
    let Some(sitting) = lost.first().cloned() else { return Step::Close };
    ui.set_width(460.0);
    ui::heading(ui, msg::WORK_STILL_HERE);
    ui.label(msg::lost_work(&sitting.name, when(host, sitting.versions[0].0)));
    ui::note(ui, msg::FIND_IT_LATER);
    match buttons(ui, msg::BRING_IT_BACK, Look::PRIMARY, true, &[msg::NO_THANKS]) {
        Some(Button::Main) => return Step::Then(Outcome::Recover(sitting)),
        Some(_) => lost.remove(0).settle(host.storage()),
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
    chosen: Option<(usize, Result<Project, Problem>)>,
}

impl VersionsDialog {
    pub fn new(desk: &Desk) -> Self {
        let host = &**desk.host();
        let mut versions = Vec::new();
        for sitting in sittings(host) {
            let (own_file, name) = (sitting.own_file(), &sitting.name);
            let is_own =
                own_file.path == desk.document.file.path && (own_file.path.is_some() || *name == desk.project().name);
            versions.extend(sitting.versions.iter().map(|(time, file)| Version {
                label: format!("{}    {name}", when(host, *time)),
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
        ui::heading(ui, msg::OLDER_VERSIONS);
        ui.checkbox(&mut self.shows_all, msg::SHOW_OTHER_PROJECTS_TOO.text());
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
                        files::open(desk.host().storage(), &version.file)
                            .map(|opened| opened.value)
                            .map_err(|problem| problem.within(&version.file)),
                    ));
                }
            }
        });
        match &self.chosen {
            Some((_, Ok(project))) => {
                let mut blocks = 0;
                project.targets.iter().for_each(|target| target.walk(&mut |_| blocks += 1));
                ui::note(ui, msg::version_summary(blocks, project.levels.len(), project.targets.len() - 1));
            }
            Some((_, Err(cause))) => problem_line(ui, Some(ui::say(cause))),
            None => ui::note(ui, msg::VERSIONS_HINT),
        }
        let pressed = buttons(ui, msg::RESTORE, Look::PRIMARY, matches!(self.chosen, Some((_, Ok(_)))), &[msg::CANCEL]);
        match self
            .chosen
            .take_if(|_| pressed == Some(Button::Main))
            .map(|(index, project)| (&self.versions[index], project))
        {
            Some((version, Ok(old))) if version.is_own => {
                desk.edit(|project| *project = Project { id: project.id.clone(), ..old });
                desk.tell(msg::RESTORED);
            }
            Some((version, _)) => {
                return Step::Then(Outcome::Ask(Leaving::Version(version.file.clone(), version.own_file.clone())));
            }
            None => {}
        }
        pressed.map_or(Step::Stay, |_| Step::Close)
    }
}
