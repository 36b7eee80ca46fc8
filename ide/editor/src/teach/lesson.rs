//! The lesson beside the editor: its steps, its checks, and the teacher's page.

use egui::text::LayoutJob;
use egui::{Color32, Rect, RichText, TextFormat, Ui, Vec2, vec2};
use pounce_blocks::{Asset, LessonCopy, Project};
use pounce_player::{Job, Preferences};
use pounce_ui::{self as ui, Icon, Look, msg};
use pounce_vm::{Mark, Marking, Verdict};

use super::markdown::{self, Step};
use crate::backup::capture;
use crate::class::{counted_lesson, solution_of};
use crate::desk::Desk;
use crate::dialogs::Outcome;
use crate::requests::{Leaving, Purpose};
use crate::saving::ExportKind;

/// The words' edition, and a page.
type ReadFor = (u64, Option<Asset>);

#[derive(Default)]
pub struct Lesson {
    pub is_closed: bool,
    is_for_teacher: bool,
    step: usize,
    steps: Option<(ReadFor, Vec<Step>)>,
    job: Option<Job<Vec<Mark>>>,
    marks: Vec<Mark>,
    /// The revision of the project that was checked.
    checked: u64,
}

fn has_checks(project: &Project) -> bool {
    project.targets.iter().any(|sprite| sprite.checks().next().is_some()) || project.has_copy(LessonCopy::Start)
}

impl Lesson {
    pub fn is_in(project: &Project) -> bool {
        project.page("lesson", ui::language()).is_some() || has_checks(project)
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, desk: &mut Desk, preferences: &mut Preferences) -> Option<Outcome> {
        ui::paint_card(ui, rect, ui::colors().card);
        let (project, is_for_teacher) = (desk.project(), self.is_for_teacher);
        let page = project.page(if is_for_teacher { "teacher" } else { "lesson" }, ui::language());
        let key = (ui::edition(), page.cloned());
        self.steps.take_if(|(read_for, _)| *read_for != key);
        let (_, steps) = self
            .steps
            .get_or_insert_with(|| (key, markdown::read(ui.ctx(), &page.map(text_of).unwrap_or_default(), project)));
        let (count, (top, rest)) =
            (steps.len(), rect.shrink2(vec2(12.0, 8.0)).split_top_bottom_at_y(rect.top() + 42.0));
        let mut bar = ui::strip(ui, top, "steps", false);
        bar.spacing_mut().item_spacing.x = 4.0;
        self.step = self.step.min(count.saturating_sub(1));
        if count > 0 {
            self.step -= usize::from(ui::action(&mut bar, Icon::Back, msg::PREVIOUS_STEP, self.step > 0));
            ui::caption(&mut bar, msg::place_among(count, self.step + 1));
            self.step += usize::from(ui::action(&mut bar, Icon::Next, msg::NEXT_STEP, self.step + 1 < count));
        }
        let has_teacher = project.page("teacher", ui::language()).is_some();
        if has_teacher
            && ui::button(
                &mut ui::strip(ui, top, "reader", true),
                None,
                msg::FOR_TEACHERS,
                Look::toggle(is_for_teacher, ui::colors().faint_ink),
            )
            .clicked()
        {
            self.is_for_teacher = !is_for_teacher;
            self.step = 0;
        }
        let mut foot = ui.new_child(
            egui::UiBuilder::new().id_salt("checks").max_rect(rest).layout(egui::Layout::bottom_up(egui::Align::Min)),
        );
        self.follow_checking(ui.ctx(), &desk.project().lesson, preferences);
        let outcome = foot
            .horizontal(|ui| if is_for_teacher { for_teachers(ui, desk) } else { self.buttons(ui, desk, count) })
            .inner;
        if !is_for_teacher {
            self.show_marks(&mut foot, self.checked != desk.document.revision());
        }
        let mut page = ui::column(
            ui,
            Rect::from_x_y_ranges(
                rest.x_range(),
                rest.top() + 6.0..=foot.min_rect().top().max(rest.top() + 20.0) - 8.0,
            ),
            "page",
        );
        if let Some(step) = self.steps.as_ref().and_then(|(_, steps)| steps.get(self.step)) {
            egui::ScrollArea::vertical()
                .id_salt((self.step, is_for_teacher))
                .auto_shrink(false)
                .show(&mut page, |ui| step.show(ui, &mut desk.requests));
        }
        outcome
    }

    fn follow_checking(&mut self, context: &egui::Context, lesson: &str, preferences: &mut Preferences) {
        while let Some(marks) = self.job.as_mut().and_then(|job| job.next(context)) {
            self.marks = marks;
            if !lesson.is_empty() {
                preferences.note_progress(lesson, self.passed(), self.marks.len());
            }
        }
        self.job.take_if(|job| job.is_over());
    }

    fn passed(&self) -> usize {
        self.marks.iter().filter(|(_, verdict)| *verdict == Verdict::Passed).count()
    }

    fn buttons(&mut self, ui: &mut Ui, desk: &Desk, steps: usize) -> Option<Outcome> {
        let label = if self.job.is_some() { msg::CHECKING } else { msg::CHECK };
        if has_checks(desk.project()) && ui::button(ui, Some(Icon::Check), label, Look::Solid(ui::GO)).clicked() {
            // It is what Hand in would write, so the teacher's verdict is the same.
            let standing = capture(&desk.session.vm).map(|standing| standing.onto(desk.project()));
            let project = standing.unwrap_or_else(|_| desk.project().clone());
            self.checked = desk.document.revision();
            self.marks.clear();
            self.job =
                Some(Job::in_steps(&**desk.host(), move || Marking::new(&counted_lesson(&project), &project).steps()));
            ui.ctx().request_repaint();
        }
        if self.step + 1 >= steps {
            return ui::button(ui, Some(Icon::Up), msg::HAND_IN, Look::PRIMARY)
                .clicked()
                .then_some(Outcome::HandIn(None));
        }
        if ui::button(ui, Some(Icon::Next), msg::NEXT_STEP, Look::PRIMARY).clicked() {
            self.step += 1;
            self.marks.clear();
        }
        None
    }

    /// From the bottom up: the first hint, and a mark for each check. After an edit only the hint stays, to work from.
    fn show_marks(&self, ui: &mut Ui, is_stale: bool) {
        let failure = self
            .marks
            .iter()
            .find_map(|(name, verdict)| if let Verdict::Failed(hint) = verdict { Some((name, hint)) } else { None });
        let (title, hint, fill) = match failure {
            Some((name, hint)) => (ui::own(name), format!("\n{}", ui::say(hint)), ui::colors().hint),
            None if self.marks.is_empty() || is_stale => return,
            None => (msg::ALL_CHECKS_PASS.text(), String::new(), ui::colors().praise),
        };
        let mut words = LayoutJob::simple(title, ui::bold(13.5), ui::colors().ink, ui.available_width() - 16.0);
        words.append(&hint, 0.0, TextFormat::simple(ui::regular(13.5), ui::colors().ink));
        let words = ui.painter().layout_job(words);
        let card = ui.allocate_exact_size(vec2(ui.available_width(), words.size().y + 12.0), egui::Sense::hover()).0;
        ui.painter().rect_filled(card, 8, fill);
        ui.painter().galley(card.min + vec2(8.0, 6.0), words, ui::colors().ink);
        if is_stale {
            return ui::note(ui, msg::CHECKS_ARE_STALE);
        }
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (name, verdict) in self.marks.iter().take(8) {
                let (mark, has_passed) = (
                    ui::clickable(ui, Vec2::splat(22.0), &ui::own(name)).on_hover_text(ui::own(name)),
                    *verdict == Verdict::Passed,
                );
                ui.painter().circle_filled(mark.rect.center(), 11.0, if has_passed { ui::GO } else { ui::DANGER });
                if has_passed { Icon::Check } else { Icon::Cross }.paint(
                    ui.painter(),
                    mark.rect.shrink(4.0),
                    Color32::WHITE,
                );
            }
            let passed = self.passed();
            ui.label(RichText::new(msg::checks_passed(self.marks.len(), passed)).font(ui::bold(13.0)));
        });
    }
}

fn for_teachers(ui: &mut Ui, desk: &mut Desk) -> Option<Outcome> {
    let mut outcome = None;
    ui::menu(&ui::button(ui, Some(Icon::Below), msg::FOR_THE_CLASS, Look::PRIMARY), 260.0, |ui| {
        for (label, wanted) in [
            (msg::HAND_OUT_A_PAGE, Outcome::Export(ExportKind::PupilsPage)),
            (msg::HAND_OUT_A_FILE, Outcome::Export(ExportKind::PupilsFile)),
            (msg::MARK_A_CLASS_MENU, Outcome::Choose(Purpose::Class)),
        ] {
            if ui::row(ui, None, label, false).clicked() {
                outcome = Some(wanted);
            }
        }
    });
    if !ui::button(ui, None, msg::OPEN_THE_SOLUTION, Look::Outline).clicked() {
        return outcome;
    }
    let solution = solution_of(desk.host().storage(), desk.project(), desk.document.file.path.as_deref());
    if solution.is_none() {
        desk.tell(msg::LESSON_HAS_NO_SOLUTION);
    }
    solution.map(|solution| Outcome::Ask(Leaving::Made(Box::new(solution.translated(ui::language())))))
}

/// A page that cannot be read says why.
fn text_of(page: &pounce_blocks::Asset) -> String {
    pounce_blocks::decode_text(&page.bytes).unwrap_or_else(|problem| ui::say(&problem.in_file(&page.file)))
}
