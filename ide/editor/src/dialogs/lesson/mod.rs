//! Writing a lesson: its steps, the teacher's page, its palette, and its checks.

mod checks;
mod pages;
mod palette;

use egui::{Ui, vec2};
use pounce_blocks::LessonCopy;
use pounce_ui::{self as ui, Look, Message, msg};

use super::parts::{Button, Outcome, Step, buttons};
use crate::desk::Desk;
use crate::saving::ExportKind;

#[derive(Clone, Copy, PartialEq)]
enum Page {
    Steps,
    Teacher,
    Palette,
    Checks,
}

const PAGES: [(Page, Message); 4] = [
    (Page::Steps, msg::LESSON_STEPS),
    (Page::Teacher, msg::FOR_TEACHERS),
    (Page::Palette, msg::LESSON_PALETTE),
    (Page::Checks, msg::CATEGORY_CHECKS),
];

pub struct LessonDialog {
    page: Page,
    writer: pages::Writer,
    trial: checks::Trial,
}

impl LessonDialog {
    /// A lesson from the gallery, or one that was handed out, becomes the writer's own.
    pub fn new(desk: &mut Desk) -> Self {
        if crate::class::is_pupils_copy(desk.project()) || desk.project().lesson.is_empty() {
            let solution = crate::class::solution_of(desk.host().storage(), desk.project(), None);
            let key = crate::new_project::fresh_id(&**desk.host());
            desk.edit(|project| {
                project.lesson = key;
                project.drop_copy(LessonCopy::Start);
                // It was read from a file, so it can be written to one.
                let _ = solution.map(|solution| project.keep_copy(LessonCopy::Solution, &solution));
            });
        }
        Self { page: Page::Steps, writer: pages::Writer::default(), trial: checks::Trial::default() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Step {
        let room = ui.ctx().content_rect().size();
        ui.set_width((room.x - 120.0).clamp(500.0, 980.0));
        ui.horizontal(|ui| {
            ui::heading(ui, msg::WRITE_A_LESSON);
            ui.add_space(12.0);
            for (page, name) in PAGES {
                let look =
                    if self.page == page { Look::Chosen(ui::ACCENT) } else { Look::Bare(ui::colors().faint_ink) };
                if ui::button(ui, None, name, look).clicked() {
                    self.page = page;
                    self.writer = pages::Writer::default();
                }
            }
        });
        let body = ui.allocate_space(vec2(ui.available_width(), (room.y - 220.0).clamp(240.0, 560.0))).1;
        let mut body = ui::column(ui, body, "lesson");
        match self.page {
            Page::Steps => self.writer.show(&mut body, desk, "lesson"),
            Page::Teacher => self.writer.show(&mut body, desk, "teacher"),
            Page::Palette => palette::show(&mut body, desk),
            Page::Checks => {
                if let Some(step) = self.trial.show(&mut body, desk) {
                    return step;
                }
            }
        }
        match buttons(ui, msg::DONE, Look::PRIMARY, true, &[msg::HAND_OUT_A_PAGE, msg::HAND_OUT_A_FILE]) {
            Some(Button::Main) => Step::Close,
            Some(Button::Other(msg::HAND_OUT_A_PAGE)) => Step::Then(Outcome::Export(ExportKind::PupilsPage)),
            Some(_) => Step::Then(Outcome::Export(ExportKind::PupilsFile)),
            None => Step::Stay,
        }
    }
}
