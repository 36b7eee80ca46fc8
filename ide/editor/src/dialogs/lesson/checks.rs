//! A lesson's checks and its solution, and a trial of the checks against the start and the solution.

use std::sync::Arc;

use egui::{RichText, Ui};
use pounce_blocks::{Block, LessonCopy, Op, Script, Sprite};
use pounce_player::Job;
use pounce_ui::{self as ui, Icon, Look, Message, msg};
use pounce_vm::{Mark, Marking, Verdict};

use crate::class::solution_of;
use crate::desk::Desk;
use crate::dialogs::parts::Step;

#[derive(Default)]
pub struct Trial {
    job: Option<Job<Vec<Mark>>>,
    /// The start's marks, and then the solution's.
    marks: Vec<Vec<Mark>>,
}

impl Trial {
    /// Returns how the dialog ends, if a check is to be shown.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk) -> Option<Step> {
        self.marks.extend(std::iter::from_fn(|| self.job.as_mut()?.next(ui.ctx())));
        self.job.take_if(|job| job.is_over());
        ui::note(ui, msg::TRIAL_NOTE);
        let is_adding = ui.horizontal(|ui| self.buttons(ui, desk)).inner;
        if is_adding {
            add_check(desk);
            return Some(Step::Close);
        }
        let (project, mut chosen) = (desk.project(), None);
        let checks = project
            .targets
            .iter()
            .enumerate()
            .flat_map(|(target, sprite)| sprite.checks().map(move |script| (target, script)));
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            egui::Grid::new("trial").striped(true).min_col_width(220.0).max_col_width(330.0).show(ui, |ui| {
                [msg::CATEGORY_CHECKS, msg::THE_START, msg::THE_SOLUTION]
                    .into_iter()
                    .for_each(|heading| ui::caption(ui, heading));
                ui.end_row();
                for (index, (target, script)) in checks.enumerate() {
                    if ui.link(ui::own(&script.blocks[0].slots[0].text)).clicked() {
                        chosen = Some((target, script.id()));
                    }
                    for (marks, must_pass) in self.marks.iter().zip([false, true]) {
                        marks.get(index).into_iter().for_each(|(_, verdict)| judge(ui, verdict, must_pass));
                    }
                    ui.end_row();
                }
            });
        });
        let (target, block) = chosen?;
        desk.go_to(target, block);
        Some(Step::Close)
    }

    /// Returns whether a check is to be added.
    fn buttons(&mut self, ui: &mut Ui, desk: &mut Desk) -> bool {
        let is_adding = ui::button(ui, Some(Icon::Plus), msg::ADD_A_CHECK, Look::Outline).clicked();
        if ui::button(ui, Some(Icon::Save), msg::KEEP_AS_THE_SOLUTION, Look::Outline).clicked() {
            let (now, mut kept) = (desk.project().clone(), Ok(()));
            desk.edit(|project| kept = project.keep_copy(LessonCopy::Solution, &now));
            desk.tell(kept.map_or_else(|problem| ui::say(&problem), |()| msg::SOLUTION_KEPT.text()));
        }
        let label = if self.job.is_some() { msg::CHECKING } else { msg::TRY_THE_CHECKS };
        if ui::button(ui, Some(Icon::Check), label, Look::Solid(ui::GO)).clicked() {
            let start = desk.project().clone();
            let solution = solution_of(desk.host().storage(), &start, desk.document.file.path.as_deref());
            self.marks.clear();
            self.job = Some(Job::in_steps(&**desk.host(), move || {
                let projects = [start.clone()].into_iter().chain(solution);
                projects.flat_map(move |project| Marking::new(&start, &project).steps())
            }));
            ui.ctx().request_repaint();
        }
        if !desk.project().has_copy(LessonCopy::Solution) {
            ui::note(ui, msg::LESSON_HAS_NO_SOLUTION);
        }
        is_adding
    }
}

fn judge(ui: &mut Ui, verdict: &Verdict, must_pass: bool) {
    let say = |words: Message, color| RichText::new(words.text()).color(color);
    let words = match (verdict, must_pass) {
        (Verdict::Passed, true) => say(msg::PASSES_AS_IT_SHOULD, ui::GO),
        (Verdict::Passed, false) => say(msg::PASSES_WITH_NO_WORK, ui::DANGER),
        (Verdict::Failed(_), false) => say(msg::FAILS_AS_IT_SHOULD, ui::GO),
        (Verdict::Failed(hint), true) => RichText::new(ui::say(hint)).color(ui::DANGER),
    };
    ui.add(egui::Label::new(words).wrap());
}

/// It goes in the sprite that holds the others, which is made if need be.
fn add_check(desk: &mut Desk) {
    let blocks =
        [Block::named(Op::WhenChecking, &msg::NEW_CHECK.text()), Block::new(Op::HoldKey), Block::new(Op::Expect)];
    let mut script = Script { position: None, blocks: blocks.into() };
    script.blocks[2].slots[1].text = msg::NEW_HINT.text();
    let (hat, mut judge) = (script.id(), 0);
    desk.edit(|project| {
        let known = (1..project.targets.len()).find(|target| project.targets[*target].is_judge());
        judge = known.unwrap_or_else(|| {
            project.add_sprite(Sprite { visible: false, ..Sprite::new(msg::CATEGORY_CHECKS.text()) })
        });
        project.target_mut(judge).scripts.push(Arc::new(script));
    });
    desk.go_to(judge, hat);
}
