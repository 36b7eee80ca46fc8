//! The lesson beside the editor: its steps, its checks, and the teacher's page.

use std::time::Duration;

use egui::text::LayoutJob;
use egui::{Color32, Rect, RichText, TextFormat, Ui, Vec2, vec2};
use pounce_blocks::Project;
use pounce_vm::Verdict;

use super::markdown::{self, Step};
use crate::editor::desk::Desk;
use crate::editor::dialogs::{Dialog, Leaving, Purpose};
use crate::job::Job;
use crate::marking::{self, Mark};
use crate::ui::{self, Icon, Look};

#[derive(Default)]
pub struct Lesson {
    pub is_closed: bool,
    is_for_teacher: bool,
    step: usize,
    /// The steps, with the words' edition and the page that they were read for.
    steps: Option<((u64, bool), Vec<Step>)>,
    job: Option<Job<Vec<Mark>>>,
    marks: Vec<Mark>,
    /// The revision of the project that was checked.
    checked: u64,
}

fn has_checks(project: &Project) -> bool {
    !marking::check_names(project).is_empty()
}

impl Lesson {
    pub fn is_in(project: &Project) -> bool {
        project.page("lesson", ui::language()).is_some() || has_checks(project)
    }

    /// Returns another project to go to.
    pub fn show(&mut self, ui: &mut Ui, rect: Rect, desk: &mut Desk) -> Option<Leaving> {
        ui::paint_card(ui, rect, Color32::WHITE);
        let (project, key, mut leaving) = (desk.project(), (ui::edition(), self.is_for_teacher), None);
        self.steps.take_if(|(read_for, _)| *read_for != key);
        let (_, steps) = self.steps.get_or_insert_with(|| {
            let page = project.page(if key.1 { "teacher" } else { "lesson" }, ui::language());
            (key, markdown::read(ui.ctx(), &page.map(text_of).unwrap_or_default(), project))
        });
        let (count, (top, rest)) =
            (steps.len(), rect.shrink2(vec2(12.0, 8.0)).split_top_bottom_at_y(rect.top() + 42.0));
        let mut bar = ui::strip(ui, top, "steps", false);
        bar.spacing_mut().item_spacing.x = 4.0;
        self.step = self.step.min(count.saturating_sub(1));
        if count > 0 {
            self.step -= usize::from(ui::action(&mut bar, Icon::Back, "Previous step", self.step > 0));
            ui::caption(&mut bar, &format!("{} of {}", self.step + 1, count));
            self.step += usize::from(ui::action(&mut bar, Icon::Next, "Next step", self.step + 1 < count));
        }
        let has_teacher = project.page("teacher", ui::language()).is_some();
        if has_teacher
            && ui::button(
                &mut ui::strip(ui, top, "reader", true),
                None,
                "For teachers",
                Look::toggle(key.1, ui::FAINT_INK),
            )
            .clicked()
        {
            (self.is_for_teacher, self.step) = (!key.1, 0);
        }
        let mut foot = ui.new_child(
            egui::UiBuilder::new().id_salt("checks").max_rect(rest).layout(egui::Layout::bottom_up(egui::Align::Min)),
        );
        foot.horizontal(|ui| if key.1 { leaving = for_teachers(ui, desk) } else { self.buttons(ui, desk, count) });
        if !key.1 {
            self.show_marks(&mut foot, self.checked != desk.revision);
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
                .id_salt((self.step, key))
                .auto_shrink(false)
                .show(&mut page, |ui| step.show(ui));
        }
        leaving
    }

    fn buttons(&mut self, ui: &mut Ui, desk: &Desk, steps: usize) {
        let patience = desk.session.clock.patience(Duration::ZERO);
        while let Some(marks) = self.job.as_mut().and_then(|job| job.next(ui.ctx(), patience)) {
            self.marks = marks;
        }
        self.job.take_if(|job| job.is_over());
        let label = if self.job.is_some() { "Checking…" } else { "Check" };
        if has_checks(desk.project()) && ui::button(ui, Some(Icon::Check), label, Look::Solid(ui::GO)).clicked() {
            let project = desk.project().clone();
            self.checked = desk.revision;
            (self.marks, self.job) = (
                Vec::new(),
                Some(Job::start(move |marks, cancel| drop(marks.send(marking::mark(&project, &project, cancel))))),
            );
            ui.ctx().request_repaint();
        }
        if self.step + 1 < steps && ui::button(ui, Some(Icon::Next), "Next step", Look::PRIMARY).clicked() {
            self.step += 1;
            self.marks.clear();
        }
    }

    /// From the bottom up: the first hint, and a mark for each check. After an edit only the hint stays, to work from.
    fn show_marks(&self, ui: &mut Ui, is_stale: bool) {
        let failure = self
            .marks
            .iter()
            .find_map(|(name, verdict)| if let Verdict::Failed(hint) = verdict { Some((name, hint)) } else { None });
        let (title, hint, fill) = match failure {
            Some((name, hint)) => (ui::own(name), format!("\n{}", ui::tr(hint)), ui::rgb(0xfff7df)),
            None if self.marks.is_empty() || is_stale => return,
            None => (ui::tr("Every check passes. Well done!"), String::new(), ui::rgb(0xdff7e3)),
        };
        let mut words = LayoutJob::simple(title, ui::bold(13.5), ui::INK, ui.available_width() - 16.0);
        words.append(&hint, 0.0, TextFormat::simple(ui::regular(13.5), ui::INK));
        let words = ui.painter().layout_job(words);
        let card = ui.allocate_exact_size(vec2(ui.available_width(), words.size().y + 12.0), egui::Sense::hover()).0;
        ui.painter().rect_filled(card, 8, fill);
        ui.painter().galley(card.min + vec2(8.0, 6.0), words, ui::INK);
        if is_stale {
            return ui::note(ui, "The project has changed. Check again.");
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
            let passed = self.marks.iter().filter(|mark| mark.1 == Verdict::Passed).count();
            ui.label(RichText::new(ui::tr(&format!("{passed} of {} passed", self.marks.len()))).font(ui::bold(13.0)));
        });
    }
}

fn for_teachers(ui: &mut Ui, desk: &mut Desk) -> Option<Leaving> {
    if ui::button(ui, None, "Mark a class…", Look::PRIMARY).clicked() {
        desk.dialog = Some(Dialog::files(Purpose::Class, desk));
    }
    ui::button(ui, None, "Open the solution", Look::Outline).clicked().then_some(())?;
    let is_this = |name: &String| {
        pounce_projects::open(name)
            .and_then(Result::ok)
            .is_some_and(|lesson| lesson.value.pages == desk.project().pages)
    };
    let beside =
        desk.file.path.as_ref().map(|path| path.join("solution")).filter(|path| pounce_blocks::is_project_folder(path));
    let solution = beside
        .map(Leaving::Open)
        .or_else(|| pounce_projects::lessons().find(is_this).map(|name| Leaving::Bundled(format!("{name}-solution"))));
    if solution.is_none() {
        desk.tell("This lesson has no folder called solution in it.");
    }
    solution
}

/// A page that cannot be read says why.
fn text_of(page: &pounce_blocks::Asset) -> String {
    pounce_blocks::decode_text(&page.bytes).unwrap_or_else(|cause| [page.file.clone(), ui::tr(&cause)].join(": "))
}
