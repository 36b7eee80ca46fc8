//! The marks table: who is stuck on which check, and a way into each pupil's project.

use std::path::PathBuf;
use std::time::Duration;

use egui::{Color32, Rect, Ui, Vec2, vec2};
use indexmap::IndexMap;
use pounce_blocks::Problem;
use pounce_player::SharedHost;
use pounce_ui::{self as ui, Icon, Look, msg};
use pounce_vm::Verdict;

use super::parts::{Button, Outcome, Step, buttons, problem_line};
use crate::class::{self, Class, Lessons, Row};
use crate::desk::Desk;
use crate::requests::Leaving;

const NAME_WIDTH: f32 = 170.0;
const MARK_WIDTH: f32 = 28.0;

pub struct ClassDialog {
    folder: PathBuf,
    class: Class,
    host: SharedHost,
    written: Option<Result<PathBuf, Problem>>,
}

impl ClassDialog {
    pub fn start(desk: &Desk, folder: PathBuf) -> Self {
        let (host, project) = (desk.host().clone(), desk.project());
        let set = (!project.check_names().is_empty()).then_some((project, desk.document.file.path.as_deref()));
        let class = Class::start(&host, Lessons::new(host.storage(), set, true), std::slice::from_ref(&folder));
        Self { folder, class, host, written: None }
    }

    pub(super) fn show(&mut self, ui: &mut Ui) -> Step {
        while self.class.follow(Duration::ZERO) {}
        let (class, room) = (&self.class, ui.ctx().content_rect().size());
        ui.set_width((room.x - 120.0).clamp(400.0, 1000.0));
        ui::heading(ui, msg::MARK_A_CLASS);
        if class.is_over() {
            ui::note(ui, msg::marks_note(class.rows.len()));
        } else {
            let progress = egui::ProgressBar::new(class.files_done() as f32 / class.files as f32);
            ui.add(progress.text(msg::projects_marked(class.files, class.files_done())));
            ui.ctx().request_repaint_after(Duration::from_millis(50));
        }
        let (mut lessons, mut chosen) = (IndexMap::<_, Vec<&Row>>::new(), None);
        class.rows.iter().for_each(|row| lessons.entry((&row.lesson, &row.checks)).or_default().push(row));
        let height = (room.y - 260.0).clamp(140.0, 560.0);
        egui::ScrollArea::vertical().auto_shrink(false).max_height(height).min_scrolled_height(height).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            for ((title, checks), rows) in &lessons {
                summary(ui, title, checks, rows);
                for row in rows {
                    chosen = pupil(ui, row).zip(row.work.as_ref().ok()).or(chosen);
                }
                ui.add_space(12.0);
            }
        });
        if let Some((check, work)) = chosen {
            return Step::Then(Outcome::Ask(Leaving::Verdict(work.lesson.clone(), work.project.clone(), check)));
        }
        match &self.written {
            Some(Ok(path)) => ui::note(ui, msg::saved_file(path.display().to_string())),
            other => problem_line(ui, other.as_ref().and_then(|written| written.as_ref().err()).map(ui::say)),
        }
        match buttons(
            ui,
            msg::SAVE_AS_A_SPREADSHEET,
            Look::PRIMARY,
            class.is_over() && !class.rows.is_empty(),
            &[msg::CLOSE],
        ) {
            Some(Button::Main) => self.save(),
            Some(_) => return Step::Close,
            None => {}
        }
        Step::Stay
    }

    fn save(&mut self) {
        let (storage, path) = (self.host.storage(), |name: &str| self.folder.join(format!("{name}.csv")));
        let path = path(&pounce_blocks::unused_name(&msg::WORD_MARKS.text(), |name| storage.exists(&path(name))));
        self.written = Some(storage.write(&path, &class::to_csv(&self.class.rows)).map(|()| path));
    }
}

/// A pupil is stuck on the first check that fails.
fn summary(ui: &mut Ui, title: &str, checks: &[String], rows: &[&Row]) {
    if title.is_empty() {
        return ui::caption(ui, msg::NOT_MARKED);
    }
    ui.label(egui::RichText::new(title).font(ui::bold(16.0)));
    let stuck_on = |row: &Row| row.counted_marks().iter().position(|(_, verdict)| *verdict != Verdict::Passed);
    for (index, check) in checks.iter().enumerate() {
        let stuck: Vec<&str> = rows.iter().filter(|row| stuck_on(row) == Some(index)).map(|row| &*row.pupil).collect();
        if stuck.is_empty() {
            ui::note(ui, format!("{}. {check}", index + 1));
        } else {
            ui.label(format!("{}. {}", index + 1, msg::stuck_on(check, stuck.len(), stuck.join(", "))));
        }
    }
    ui.add_space(4.0);
}

/// Returns the check whose mark was clicked.
fn pupil(ui: &mut Ui, row: &Row) -> Option<usize> {
    let (line, mut clicked) = (ui.allocate_space(vec2(ui.available_width(), 28.0)).1, None);
    ui.painter().rect_filled(line, 6, ui::colors().paper);
    let write = |ui: &Ui, left: f32, width: f32, text: &str, font: egui::FontId, ink: Color32| {
        let words = ui::one_line(ui, text, font, width);
        ui.painter().galley(line.left_center() + vec2(left, -words.size().y / 2.0), words, ink);
    };
    write(ui, 8.0, NAME_WIDTH - 12.0, &row.pupil, ui::bold(14.0), ui::colors().ink);
    let score = format!("{} / {}", row.passed(), row.checks.len());
    write(ui, NAME_WIDTH, 56.0, &score, ui::bold(14.0), if row.is_full() { ui::GO } else { ui::DANGER });
    let mut left = NAME_WIDTH + 56.0;
    for (index, (name, verdict)) in row.counted_marks().iter().enumerate() {
        let place = Rect::from_center_size(line.left_center() + vec2(left + 11.0, 0.0), Vec2::splat(22.0));
        let (icon, color, hint) = match verdict {
            Verdict::Passed => (Icon::Check, ui::GO, String::new()),
            Verdict::Failed(hint) => (Icon::Cross, ui::DANGER, format!("\n{}", ui::say(hint))),
        };
        let mark = ui::clickable(
            &mut ui::column(ui, place, &format!("{} {index}", row.file)),
            place.size(),
            &format!("{}: {name}", row.pupil),
        );
        ui.painter().circle_filled(place.center(), 11.0, color);
        icon.paint(ui.painter(), place.shrink(4.0), Color32::WHITE);
        clicked = clicked.or(mark.on_hover_text(format!("{name}{hint}")).clicked().then_some(index));
        left += MARK_WIDTH;
    }
    let (notes, hints) = (row.notes(), row.hints());
    let ink = if notes.is_empty() { ui::colors().faint_ink } else { ui::DANGER };
    let words: Vec<String> = notes.iter().chain(hints.first()).map(ui::sentence).collect();
    write(ui, left + 8.0, line.width() - left - 12.0, &words.join(" "), ui::regular(13.0), ink);
    if !words.is_empty() {
        ui.interact(line.with_min_x(line.left() + left), ui.scope_id().with(&row.file), egui::Sense::hover())
            .on_hover_text(words.join("\n"));
    }
    clicked
}
