//! The lesson beside the editor: its steps, its checks, and the teacher's page.

use egui::text::LayoutJob;
use egui::{Color32, Rect, RichText, TextFormat, Ui, Vec2, vec2};
use pounce_blocks::Project;
use pounce_player::Job;
use pounce_ui::{self as ui, Icon, Look, msg};
use pounce_vm::{Mark, Verdict};

use super::markdown::{self, Step};
use crate::desk::Desk;
use crate::requests::{Leaving, Purpose, Request};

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
    !pounce_vm::check_names(project).is_empty()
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
                Look::toggle(key.1, ui::FAINT_INK),
            )
            .clicked()
        {
            self.is_for_teacher = !key.1;
            self.step = 0;
        }
        let mut foot = ui.new_child(
            egui::UiBuilder::new().id_salt("checks").max_rect(rest).layout(egui::Layout::bottom_up(egui::Align::Min)),
        );
        foot.horizontal(|ui| if key.1 { leaving = for_teachers(ui, desk) } else { self.buttons(ui, desk, count) });
        if !key.1 {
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
                .id_salt((self.step, key))
                .auto_shrink(false)
                .show(&mut page, |ui| step.show(ui, desk));
        }
        leaving
    }

    fn buttons(&mut self, ui: &mut Ui, desk: &Desk, steps: usize) {
        while let Some(marks) = self.job.as_mut().and_then(|job| job.next(ui.ctx())) {
            self.marks = marks;
        }
        self.job.take_if(|job| job.is_over());
        let label = if self.job.is_some() { msg::CHECKING } else { msg::CHECK };
        if has_checks(desk.project()) && ui::button(ui, Some(Icon::Check), label, Look::Solid(ui::GO)).clicked() {
            let (project, host) = (desk.project().clone(), desk.host().clone());
            self.checked = desk.document.revision();
            self.marks.clear();
            self.job = Some(Job::in_steps(&**desk.host(), move || {
                let mut marking = Some(pounce_vm::Marking::new(&project, &project));
                std::iter::from_fn(move || {
                    let marks = marking.as_mut()?.step(&|| host.elapsed());
                    if marks.is_some() {
                        marking = None;
                    }
                    Some(marks)
                })
            }));
            ui.ctx().request_repaint();
        }
        if self.step + 1 < steps && ui::button(ui, Some(Icon::Next), msg::NEXT_STEP, Look::PRIMARY).clicked() {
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
            Some((name, hint)) => (ui::own(name), format!("\n{}", ui::say(hint)), ui::rgb(0xfff7df)),
            None if self.marks.is_empty() || is_stale => return,
            None => (msg::ALL_CHECKS_PASS.text(), String::new(), ui::rgb(0xdff7e3)),
        };
        let mut words = LayoutJob::simple(title, ui::bold(13.5), ui::INK, ui.available_width() - 16.0);
        words.append(&hint, 0.0, TextFormat::simple(ui::regular(13.5), ui::INK));
        let words = ui.painter().layout_job(words);
        let card = ui.allocate_exact_size(vec2(ui.available_width(), words.size().y + 12.0), egui::Sense::hover()).0;
        ui.painter().rect_filled(card, 8, fill);
        ui.painter().galley(card.min + vec2(8.0, 6.0), words, ui::INK);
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
            let passed = self.marks.iter().filter(|mark| mark.1 == Verdict::Passed).count();
            ui.label(RichText::new(msg::checks_passed(self.marks.len(), passed)).font(ui::bold(13.0)));
        });
    }
}

fn for_teachers(ui: &mut Ui, desk: &mut Desk) -> Option<Leaving> {
    if ui::button(ui, None, msg::MARK_A_CLASS_MENU, Look::PRIMARY).clicked() {
        desk.ask(Request::Files(Purpose::Class));
    }
    ui::button(ui, None, msg::OPEN_THE_SOLUTION, Look::Outline).clicked().then_some(())?;
    let is_this = |name: &String| {
        pounce_projects::open(name)
            .and_then(Result::ok)
            .is_some_and(|lesson| lesson.value.pages == desk.project().pages)
    };
    let beside = desk
        .document
        .file
        .path
        .as_ref()
        .map(|path| path.join("solution"))
        .filter(|path| desk.host().storage().is_project_folder(path));
    let solution = beside
        .map(Leaving::Open)
        .or_else(|| pounce_projects::lessons().find(is_this).map(|name| Leaving::Bundled(format!("{name}-solution"))));
    if solution.is_none() {
        desk.tell(msg::LESSON_HAS_NO_SOLUTION);
    }
    solution
}

/// A page that cannot be read says why.
fn text_of(page: &pounce_blocks::Asset) -> String {
    pounce_blocks::decode_text(&page.bytes).unwrap_or_else(|problem| ui::say(&problem.in_file(&page.file)))
}
