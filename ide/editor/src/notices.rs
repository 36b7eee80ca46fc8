//! Short messages at the foot of the window, and the latest warning from the running project.

use egui::{Align2, Color32, Context, Id, Rect, Vec2, vec2};
use pounce_ui::{self as ui, Icon, Look, msg, sentence};
use pounce_vm::{BlockPlace, Warning};

use crate::desk::Desk;

const SECONDS_SHOWN: f64 = 4.0;

#[derive(Default)]
pub struct Notices {
    /// A message, and when it goes.
    news: Option<(String, f64)>,
    /// The warning that was last waved away.
    dismissed: Option<Warning>,
}

fn card(context: &Context, name: &str, at: egui::Pos2, fill: Color32, contents: impl FnOnce(&mut egui::Ui)) {
    let area =
        egui::Area::new(Id::unique(name)).order(egui::Order::Foreground).pivot(Align2::CENTER_BOTTOM).fixed_pos(at);
    area.show(context, |ui| egui::Frame::popup(ui.style()).fill(fill).inner_margin(vec2(14.0, 8.0)).show(ui, contents));
}

fn take_news(desk: &mut Desk) -> Option<String> {
    if let Some(news) = desk.requests.news.take() {
        Some(news)
    } else if let Some(problem) = desk.session.take_problem() {
        Some(ui::say(&problem))
    } else {
        desk.backup.autosave.as_ref()?.take_problem().map(msg::autosave_failed)
    }
}

impl Notices {
    /// `above` is the part of the window whose foot they sit at.
    pub fn show(&mut self, context: &Context, above: Rect, desk: &mut Desk) {
        let now = context.input(|input| input.time);
        if let Some(news) = take_news(desk) {
            self.news = Some((sentence(&news), now + SECONDS_SHOWN + news.len() as f64 / 30.0));
        }
        self.news.take_if(|(_, until)| *until <= now);
        let (foot, width) = (above.center_bottom() - vec2(0.0, 16.0), (above.width() - 220.0).clamp(160.0, 520.0));
        if let Some((news, until)) = &self.news {
            let words = context.fonts_mut(|fonts| fonts.layout(news.clone(), ui::bold(13.5), Color32::WHITE, width));
            card(context, "news", foot, ui::LIGHT.ink, |ui| {
                ui.label(words);
            });
            return context.request_repaint_after_secs((until - now) as f32 + 0.05);
        }
        let latest = desk.session.vm.warnings().iter().rfind(|warning| warning.place.is_some()).cloned();
        self.dismissed.take_if(|_| latest.is_none());
        let Some(warning) = latest.filter(|warning| self.dismissed.as_ref() != Some(warning)) else { return };
        let words = context.fonts_mut(|fonts| {
            fonts.layout(ui::explain(&warning.problem), ui::regular(13.5), ui::colors().ink, width - 60.0)
        });
        card(context, "warning", foot, ui::colors().hint, |ui| {
            ui.horizontal(|ui| {
                Icon::Warning.paint(
                    ui.painter(),
                    ui.cursor()
                        .translate(vec2(0.0, 2.0))
                        .with_max_x(ui.cursor().left() + 24.0)
                        .with_max_y(ui.cursor().top() + 26.0),
                    Color32::WHITE,
                );
                ui.allocate_space(Vec2::splat(24.0));
                ui.label(words);
                if let Some(BlockPlace { sprite, block }) = warning.place
                    && sprite < desk.project().targets.len()
                    && ui::button(ui, None, msg::SHOW_ME, Look::Outline).clicked()
                {
                    desk.go_to(sprite, block);
                }
                if ui::icon_button(ui, Icon::Cross, msg::DISMISS, Look::Bare(ui::colors().ink)).clicked() {
                    self.dismissed = Some(warning.clone());
                }
            });
        });
    }
}
