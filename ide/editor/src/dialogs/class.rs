//! Marking a folder of projects against the open lesson.

use std::path::PathBuf;

use egui::{RichText, Ui};
use pounce_blocks::{Problem, Project};
use pounce_player::{Job, SharedHost};
use pounce_ui::{self as ui, Look, msg};

use super::parts::{Button, Step, buttons, problem_line};
use crate::class::{self, Row};

pub struct ClassDialog {
    folder: PathBuf,
    checks: Vec<String>,
    count: usize,
    job: Job<Row>,
    host: SharedHost,
    rows: Vec<Row>,
    written: Option<Result<PathBuf, Problem>>,
}

impl ClassDialog {
    pub fn start(host: &SharedHost, lesson: &Project, folder: PathBuf) -> Self {
        let (paths, lesson, within) = (class::handed_in(host.storage(), &folder), lesson.clone(), folder.clone());
        let (checks, count) = (pounce_vm::check_names(&lesson), paths.len());
        let marker = host.clone();
        let job = Job::in_steps(&**host, move || {
            paths.into_iter().flat_map(move |path| class::mark_file(&marker, &lesson, &path, &within))
        });
        Self { folder, checks, count, job, host: host.clone(), rows: Vec::new(), written: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Step {
        self.rows.extend(std::iter::from_fn(|| self.job.next(ui.ctx())));
        ui.set_width(720.0);
        ui::heading(ui, msg::MARK_A_CLASS);
        let progress = egui::ProgressBar::new(self.rows.len() as f32 / self.count.max(1) as f32);
        ui.add(progress.text(msg::projects_marked(self.count, self.rows.len())));
        egui::ScrollArea::vertical().auto_shrink(false).max_height(340.0).min_scrolled_height(340.0).show(ui, |ui| {
            egui::Grid::new("marks").striped(true).num_columns(3).min_col_width(70.0).show(ui, |ui| {
                for heading in [msg::COLUMN_PUPIL, msg::COLUMN_PASSED, msg::COLUMN_HINTS] {
                    ui.label(RichText::new(ui::sentence(heading)).font(ui::bold(12.0)).color(ui::FAINT_INK));
                }
                ui.end_row();
                for row in &self.rows {
                    let color = if row.passed() == self.checks.len() { ui::GO } else { ui::DANGER };
                    ui.label(ui::one_line(ui, &row.pupil, ui::bold(14.0), 180.0));
                    ui.label(
                        RichText::new(format!("{} / {}", row.passed(), self.checks.len()))
                            .font(ui::bold(14.0))
                            .color(color),
                    );
                    let hints: Vec<_> = row.hints().into_iter().map(ui::sentence).collect();
                    if let Some(first) = hints.first() {
                        ui.add(egui::Label::new(first).truncate().show_tooltip_when_elided(false))
                            .on_hover_text(hints.join("\n"));
                    }
                    ui.end_row();
                }
            });
        });
        match &self.written {
            Some(Ok(path)) => ui::note(ui, msg::saved_file(path.display().to_string())),
            other => problem_line(ui, other.as_ref().and_then(|written| written.as_ref().err()).map(ui::say)),
        }
        match buttons(
            ui,
            msg::SAVE_AS_A_SPREADSHEET,
            Look::PRIMARY,
            self.job.is_over() && !self.rows.is_empty(),
            &[msg::CLOSE],
        ) {
            Some(Button::Main) => {
                let path = |name: &str| self.folder.join(format!("{name}.csv"));
                let path = path(&pounce_blocks::unused_name(&msg::WORD_MARKS.text(), |name| {
                    self.host.storage().exists(&path(name))
                }));
                let written = self.host.storage().write(&path, &class::to_csv(&self.checks, &self.rows));
                self.written = Some(written.map(|()| path));
                Step::Stay
            }
            pressed => pressed.map_or(Step::Stay, |_| Step::Close),
        }
    }
}
