//! Marking a folder of projects against the open lesson.

use std::path::PathBuf;
use std::time::Duration;

use egui::{RichText, Ui};
use pounce_blocks::Project;

use super::{MAIN, Step, buttons, problem_line};
use crate::job::Job;
use crate::marking::{self, Row};
use crate::stage::Clock;
use crate::ui::{self, Look};

pub struct ClassDialog {
    folder: PathBuf,
    checks: Vec<String>,
    count: usize,
    job: Job<Row>,
    clock: Clock,
    rows: Vec<Row>,
    written: Option<Result<PathBuf, String>>,
}

impl ClassDialog {
    pub fn start(lesson: &Project, folder: PathBuf, clock: Clock) -> Self {
        let (paths, lesson, within) = (marking::handed_in(&folder), lesson.clone(), folder.clone());
        let (checks, count) = (marking::check_names(&lesson), paths.len());
        let job = Job::start(move |rows, cancel| {
            let _ = paths.iter().try_for_each(|path| rows.send(marking::mark_file(&lesson, path, &within, cancel)));
        });
        Self { folder, checks, count, job, clock, rows: Vec::new(), written: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Step {
        self.rows.extend(std::iter::from_fn(|| self.job.next(ui.ctx(), self.clock.patience(Duration::ZERO))));
        ui.set_width(720.0);
        ui::heading(ui, "Mark a class");
        let progress = egui::ProgressBar::new(self.rows.len() as f32 / self.count.max(1) as f32);
        ui.add(progress.text(ui::tr(&format!("{} of {} projects marked", self.rows.len(), self.count))));
        egui::ScrollArea::vertical().auto_shrink(false).max_height(340.0).min_scrolled_height(340.0).show(ui, |ui| {
            egui::Grid::new("marks").striped(true).num_columns(3).min_col_width(70.0).show(ui, |ui| {
                for heading in ["pupil", "passed", "hints"] {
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
            Some(Ok(path)) => ui::note(ui, &format!("Saved {}", path.display())),
            other => problem_line(ui, other.as_ref().and_then(|written| written.as_ref().err()).map(String::as_str)),
        }
        match buttons(
            ui,
            "Save as a spreadsheet",
            Look::PRIMARY,
            self.job.is_over() && !self.rows.is_empty(),
            &["Close"],
        ) {
            Some(MAIN) => {
                let path = |name: &str| self.folder.join(format!("{name}.csv"));
                let path = path(&pounce_blocks::unused_name(&ui::tr("marks"), |name| path(name).exists()));
                self.written = Some(
                    marking::write_csv(&path, &self.checks, &self.rows, ui::tr)
                        .map(|()| path)
                        .map_err(|error| error.to_string()),
                );
                Step::Stay
            }
            pressed => pressed.map_or(Step::Stay, |_| Step::Close),
        }
    }
}
