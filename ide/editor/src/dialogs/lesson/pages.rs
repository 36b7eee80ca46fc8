//! Writing the steps of a page, beside a preview.

use egui::Ui;
use pounce_blocks::text::{Scope, write_blocks};
use pounce_ui::{self as ui, Icon, Look, msg};

use crate::arrange;
use crate::code::spoken;
use crate::desk::Desk;
use crate::teach::markdown;

#[derive(Clone, PartialEq)]
struct Draft {
    title: String,
    body: String,
}

#[derive(Default)]
pub struct Writer {
    /// What stands before the first step, and the steps.
    page: Option<(String, Vec<Draft>)>,
    chosen: usize,
    preview: Option<(Draft, Vec<markdown::Step>)>,
}

fn split(text: &str) -> (String, Vec<Draft>) {
    let text = format!("\n{}", text.replace("\r\n", "\n"));
    let mut parts = text.split("\n## ");
    let opening = parts.next().unwrap_or_default().trim().to_owned();
    let draft = |part: &str| {
        let (title, body) = part.split_once('\n').unwrap_or((part, ""));
        Draft { title: title.to_owned(), body: body.trim().to_owned() }
    };
    (opening, parts.map(draft).collect())
}

fn written(Draft { title, body }: &Draft) -> String {
    format!("## {title}\n\n{}\n", body.trim())
}

impl Writer {
    /// `name` is `lesson` or `teacher`.
    pub fn show(&mut self, ui: &mut Ui, desk: &mut Desk, name: &str) {
        let (opening, steps) = self.page.get_or_insert_with(|| {
            desk.begin_gesture();
            let page = desk.project().page(name, ui::language());
            split(&page.and_then(|page| pounce_blocks::decode_text(&page.bytes).ok()).unwrap_or_default())
        });
        let (before, room) = (steps.clone(), ui.max_rect());
        let (list, rest) = room.split_left_right_at_x(room.left() + 200.0);
        let (editor, preview) = rest.split_left_right_at_x(rest.right() - 300.0);
        list_steps(&mut ui::column(ui, list.shrink(4.0), "steps"), steps, &mut self.chosen);
        if let Some(step) = steps.get_mut(self.chosen) {
            edit_step(&mut ui::column(ui, editor.shrink2(egui::vec2(10.0, 4.0)), "step"), desk, step);
            self.preview.take_if(|(shown, _)| shown != step);
            let (_, read) = self
                .preview
                .get_or_insert_with(|| (step.clone(), markdown::read(ui.ctx(), &written(step), desk.project())));
            ui::paint_card(ui, preview.shrink(4.0), ui::colors().paper);
            egui::ScrollArea::vertical().show(&mut ui::column(ui, preview.shrink(14.0), "preview"), |ui| {
                read.iter().for_each(|step| step.show(ui, &mut crate::requests::Requests::default()));
            });
        } else {
            ui::paint_hint(ui, rest, msg::NO_STEPS_HINT);
        }
        if *steps != before {
            let text =
                [format!("{opening}\n")].into_iter().chain(steps.iter().map(written)).collect::<Vec<_>>().join("\n");
            desk.continue_edit(|project| project.set_page(name, ui::language(), text.trim_start()));
        }
    }
}

fn list_steps(ui: &mut Ui, steps: &mut Vec<Draft>, chosen: &mut usize) {
    if ui::button(ui, Some(Icon::Plus), msg::ADD_A_STEP, Look::PRIMARY).clicked() {
        *chosen = (*chosen + 1).min(steps.len());
        steps.insert(*chosen, Draft { title: msg::NEW_STEP.text(), body: String::new() });
    }
    if *chosen < steps.len()
        && let Some(arrange) = ui.horizontal(|ui| arrange::buttons(ui, *chosen, steps.len(), 0)).inner
    {
        *chosen = arrange.apply(steps, *chosen, |step| &mut step.title);
    }
    ui.spacing_mut().item_spacing.y = 0.0;
    egui::ScrollArea::vertical().show(ui, |ui| {
        for (index, step) in steps.iter().enumerate() {
            if ui::name_row(ui, None, &format!("{}. {}", index + 1, step.title), index == *chosen).clicked() {
                *chosen = index;
            }
        }
    });
}

fn edit_step(ui: &mut Ui, desk: &Desk, step: &mut Draft) {
    let project = desk.project();
    ui.add(ui::text_box(&mut step.title).hint_text(msg::STEP_TITLE.text()).desired_width(f32::INFINITY));
    ui.horizontal(|ui| {
        ui::menu(&ui::button(ui, Some(Icon::Blocks), msg::ADD_BLOCKS, Look::Outline), 340.0, |ui| {
            for (target, script) in project
                .targets
                .iter()
                .enumerate()
                .flat_map(|(target, sprite)| sprite.scripts.iter().map(move |script| (target, script)))
            {
                let label = format!("{}: {}", desk.sprite_label(target), spoken(&script.blocks[0]));
                if ui::name_row(ui, None, &label, false).clicked() {
                    step.body += &format!(
                        "\n\n```blocks\n{}```\n",
                        write_blocks(&script.blocks, Scope::new(project, project.targets.len().min(2) - 1))
                    );
                }
            }
        });
        ui::menu(&ui::button(ui, Some(Icon::Picture), msg::ADD_A_PICTURE, Look::Outline), 260.0, |ui| {
            ui::note(ui, msg::PICTURES_ARE_COSTUMES);
            for costume in project.targets.iter().flat_map(|sprite| &sprite.costumes) {
                if ui::name_row(ui, None, &ui::own(&costume.name), false).clicked() {
                    step.body += &format!("\n\n![](<{}>)\n", costume.name);
                }
            }
        });
    });
    egui::ScrollArea::vertical().show(ui, |ui| {
        let text = egui::TextEdit::multiline(&mut step.body).hint_text(msg::STEP_TEXT_HINT.text());
        ui.add_sized(ui.available_size(), text.font(ui::markup(14.0)).margin(8));
    });
}
