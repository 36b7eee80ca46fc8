//! The teaching panels: the inspector under the scripts, and the lesson beside them.

mod actors;
mod bytecode;
mod cost;
mod diagram;
mod figures;
mod lesson;
mod log;
pub mod markdown;
mod messages;
mod overlays;
mod scripts;
mod shadow;
mod states;
mod transport;

use egui::{Rect, Ui, vec2};
use figures::worth_a_worry;
pub use lesson::Lesson;
use pounce_ui::{self as ui, Icon, Look, Message, msg};
use pounce_vm::{Advice, MessageCost};

use crate::code::Heat;
use crate::desk::Desk;

/// The rankings are worked out again this often, in ticks.
const REFRESH: u64 = 10;

#[derive(Clone, Copy, Default, PartialEq)]
enum Page {
    #[default]
    Cost,
    Scripts,
    Messages,
    Advice,
    Log,
    Actors,
    States,
    Bytecode,
    Overlays,
}

const PAGES: [(Page, Message); 9] = [
    (Page::Cost, msg::COST),
    (Page::Scripts, msg::COSTLY_SCRIPTS),
    (Page::Messages, msg::MESSAGES),
    (Page::Advice, msg::ADVICE),
    (Page::Log, msg::LOG),
    (Page::Actors, msg::CATEGORY_ACTORS),
    (Page::States, msg::CATEGORY_STATES),
    (Page::Bytecode, msg::BYTECODE),
    (Page::Overlays, msg::OVERLAYS),
];

#[derive(Default)]
pub struct Inspector {
    pub is_open: bool,
    /// Whether it takes the scripts' place too, as for a projector.
    pub is_large: bool,
    page: Page,
    cost: cost::CostPage,
    shadow: shadow::Shadow,
    bytecode: bytecode::Listing,
    overlays: overlays::Overlays,
    messages: Vec<MessageCost>,
    scripts: Vec<pounce_vm::ScriptCost>,
    advice: Vec<Advice>,
    /// The ticks that those cover, and the moment that they were worked out for.
    ticks: i64,
    moment: Option<(u64, u64)>,
}

impl Inspector {
    /// Call it in every frame: the meter runs only while it is open.
    pub fn follow(&mut self, context: &egui::Context, desk: &mut Desk, heat: &mut Heat) {
        desk.session.meter.is_pacing &= self.is_open;
        desk.session.set_measuring(self.is_open);
        if self.is_open {
            self.shadow.follow(context, desk);
        }
        let vm = &desk.session.vm;
        let moment = (
            vm.outside_changes(),
            if vm.is_running() && !desk.session.is_paused() { vm.frames() / REFRESH } else { vm.frames() },
        );
        if !self.is_open {
            self.moment = None;
            heat.clear();
        } else if self.moment.replace(moment) != Some(moment) && (vm.cost().ticks > 0 || !vm.is_running()) {
            let cost = vm.cost();
            self.messages = vm.message_costs();
            self.scripts = vm.script_costs();
            self.advice = pounce_vm::advise(vm);
            self.ticks = cost.ticks;
            // In a cheap program even the costliest block is harmless.
            let whole = cost.scratch_ms().max(cost.ticks as f64 * worth_a_worry(desk));
            let shares = vm.heat().into_iter().map(|(block, ms)| (block, (ms / whole).min(1.0) as f32));
            *heat = shares.filter(|(_, share)| *share >= 0.02).collect();
        }
    }

    pub fn show(&mut self, ui: &mut Ui, rect: Rect, desk: &mut Desk) {
        ui::paint_card(ui, rect, ui::colors().card);
        let (top, rest) = rect.shrink2(vec2(10.0, 6.0)).split_top_bottom_at_y(rect.top() + 40.0);
        let (body, foot) = rest.split_top_bottom_at_y(rest.bottom() - 34.0);
        let mut tabs = ui::strip(ui, top, "pages", false);
        tabs.spacing_mut().item_spacing.x = 0.0;
        let margin = if top.width() < 760.0 { 7.5 } else { 14.0 };
        for (page, name) in PAGES {
            let look = if self.page == page { Look::Chosen(ui::ACCENT) } else { Look::Bare(ui::colors().faint_ink) };
            let button = ui::button_with_margin(&mut tabs, None, name, look, margin);
            if page == Page::Advice && !self.advice.is_empty() {
                ui.painter().circle_filled(button.rect.right_top() + vec2(3.0 - margin, 8.0), 4.0, ui::DANGER);
            }
            self.page = if button.clicked() { page } else { self.page };
        }
        let (icon, name) = if self.is_large {
            (Icon::Shrink, msg::SHOW_THE_SCRIPTS_TOO)
        } else {
            (Icon::Expand, msg::FILL_THE_WINDOW)
        };
        self.is_large ^=
            ui::icon_button(&mut ui::strip(ui, top, "size", true), icon, name, Look::Bare(ui::colors().faint_ink))
                .clicked();
        transport::show(&mut ui::strip(ui, foot.with_min_y(foot.top() + 2.0), "transport", false), desk);
        let (body, scale) = (body.shrink2(vec2(2.0, 4.0)), if self.is_large { 1.4 } else { 1.0 });
        let mut ui = ui::column(ui, body, "page");
        ui.style_mut().text_styles.values_mut().for_each(|font| font.size *= scale);
        match self.page {
            Page::Cost => self.cost.show(&mut ui, desk, &self.shadow, scale),
            Page::Messages => messages::show(&mut ui, desk, &self.messages, self.ticks, scale),
            Page::Scripts => scripts::show(&mut ui, desk, &self.scripts, self.ticks, scale),
            Page::Advice => advice(&mut ui, desk, &self.advice),
            Page::Log => log::show(&mut ui, desk, scale),
            Page::Actors => actors::show(&mut ui, desk, scale),
            Page::States => states::show(&mut ui, desk, scale),
            Page::Bytecode => self.bytecode.show(&mut ui, desk, scale),
            Page::Overlays => self.overlays.choose(&mut ui),
        }
        self.is_large &= desk.selection.reveal.is_none();
    }

    pub fn paint_overlays(&self, ui: &Ui, stage: Rect, desk: &Desk) {
        if self.is_open {
            self.overlays.paint(&ui.painter().with_clip_rect(stage), stage, desk.session.vm.world());
        }
    }
}

fn advice(ui: &mut Ui, desk: &mut Desk, all: &[Advice]) {
    if all.is_empty() {
        return ui::paint_hint(ui, ui.max_rect(), msg::NO_ADVICE_HINT);
    }
    egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
        for advice in all.iter().take(50) {
            ui.horizontal(|ui| {
                if ui::button(ui, None, msg::SHOW_ME, Look::Outline).clicked() {
                    desk.go_to(advice.sprite, advice.block);
                }
                ui.add(
                    egui::Label::new(format!("{}: {}", desk.sprite_label(advice.sprite), ui::explain(&advice.problem)))
                        .wrap(),
                );
            });
        }
    });
}
