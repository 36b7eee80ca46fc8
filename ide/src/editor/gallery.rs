//! The first screen: start something new, open a file, or pick a bundled game.

use std::sync::Arc;

use egui::{Align2, Color32, CornerRadius, Rect, Ui, Vec2, pos2, vec2};
use pounce_blocks::Project;

use crate::ui::{self, Icon, Look};

pub enum Choice {
    New,
    Open,
    Play(Project),
    SeeInside(Project),
}

pub struct Gallery {
    games: Vec<(Project, Arc<[u8]>)>,
    logo: Arc<[u8]>,
    mascot: Option<Arc<[u8]>>,
}

impl Gallery {
    pub fn new() -> Self {
        let game =
            |name: &str| Some((pounce_projects::open(name)?.ok()?.value, pounce_projects::picture(name)?.into()));
        let mascot = pounce_projects::starter().targets.get(1).map(|cub| cub.costumes[0].asset.bytes.clone());
        Self { games: pounce_projects::names().filter_map(game).collect(), logo: pounce_projects::logo().bytes, mascot }
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Choice> {
        let (window, mut choice) = (ui.max_rect(), None);
        let width = (window.width() - 64.0).clamp(280.0, 1400.0);
        let columns = if width > 1000.0 { 4.0 } else { 2.0 };
        let card = ((width - 20.0 * (columns - 1.0)) / columns).floor();
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let banner = ui
                .allocate_exact_size(
                    vec2(window.width(), (window.height() * 0.36).clamp(230.0, 340.0)),
                    egui::Sense::hover(),
                )
                .0;
            let page = Rect::from_center_size(banner.center(), vec2(width, banner.height()));
            choice = self.banner(ui, banner, page);
            ui.painter().text(
                page.left_bottom() + vec2(0.0, 38.0),
                Align2::LEFT_CENTER,
                "Play a game, then see how it works",
                ui::bold(20.0),
                ui::INK,
            );
            let size = vec2(card, (card * 9.0 / 16.0).round() + 168.0);
            for (index, (project, picture)) in self.games.iter().enumerate() {
                let place = vec2(index as f32 % columns, (index as f32 / columns).floor()) * (size + Vec2::splat(20.0));
                choice =
                    game(ui, Rect::from_min_size(page.left_bottom() + vec2(0.0, 70.0) + place, size), project, picture)
                        .or(choice.take());
            }
            ui.allocate_space(vec2(1.0, 70.0 + (self.games.len() as f32 / columns).ceil() * (size.y + 20.0)));
        });
        choice
    }

    fn banner(&self, ui: &mut Ui, banner: Rect, page: Rect) -> Option<Choice> {
        let (painter, left) = (ui.painter().with_clip_rect(banner), page.left_center());
        painter.rect_filled(banner, 0, ui::ACCENT);
        for (across, down, radius) in [(0.86, 0.62, 0.62), (0.68, 0.05, 0.24), (1.0, 0.0, 0.3)] {
            painter.circle_filled(
                pos2(page.left() + page.width() * across, banner.top() + banner.height() * down),
                banner.height() * radius,
                Color32::from_white_alpha(14),
            );
        }
        if let Some(mascot) = self.mascot.as_ref().filter(|_| page.width() > 760.0) {
            ui::paint_picture(
                &painter,
                mascot,
                Rect::from_center_size(
                    pos2(page.left() + page.width() * 0.86, banner.center().y + 10.0),
                    Vec2::splat(200.0),
                ),
                4.0,
            );
        }
        ui::paint_picture(
            &painter,
            &self.logo,
            Rect::from_center_size(left + vec2(32.0, -56.0), Vec2::splat(72.0)),
            2.0,
        );
        painter.text(left + vec2(78.0, -58.0), Align2::LEFT_CENTER, "Pounce", ui::bold(48.0), Color32::WHITE);
        painter.text(
            left + vec2(0.0, 4.0),
            Align2::LEFT_CENTER,
            "Snap blocks together and make a real game.",
            ui::regular(20.0),
            Color32::WHITE,
        );
        let mut row =
            ui::strip(ui, Rect::from_min_size(left + vec2(0.0, 42.0), vec2(page.width(), 36.0)), "start", false);
        let new = ui::button(&mut row, Some(Icon::Plus), "New project", Look::Solid(ui::rgb(0xff8c1a))).clicked();
        let open = ui::button(&mut row, Some(Icon::Folder), "Open a Pounce or Scratch file", Look::Outline).clicked();
        new.then_some(Choice::New).or(open.then_some(Choice::Open))
    }
}

fn game(ui: &mut Ui, card: Rect, project: &Project, picture: &Arc<[u8]>) -> Option<Choice> {
    let top = card.with_max_y(card.bottom() - 168.0);
    ui.painter().add(ui::SHADOW.as_shape(card.shrink(4.0), 14));
    ui::paint_card(ui, card, Color32::WHITE);
    let texture = ui::picture(ui.ctx(), picture, vec2(640.0, 360.0) / ui.pixels_per_point(), 1.0);
    egui::Image::new(&texture).corner_radius(CornerRadius { nw: 12, ne: 12, sw: 0, se: 0 }).paint_at(ui, top);
    let on_picture = ui::clickable(&mut ui::column(ui, top, &project.name), top.size(), &project.name).clicked();
    ui.painter().text(
        top.left_bottom() + vec2(16.0, 26.0),
        Align2::LEFT_CENTER,
        &project.name,
        ui::bold(18.0),
        ui::INK,
    );
    let about = ui.painter().layout(project.about.clone(), ui::regular(13.5), ui::FAINT_INK, card.width() - 32.0);
    ui.painter().galley(top.left_bottom() + vec2(16.0, 44.0), about, ui::FAINT_INK);
    let mut row = ui::strip(
        ui,
        Rect::from_min_max(card.left_bottom() + vec2(16.0, -48.0), card.max - Vec2::splat(16.0)),
        &project.name,
        false,
    );
    let play = ui::button(&mut row, Some(Icon::Play), "Play", Look::Solid(ui::GO)).clicked() || on_picture;
    let inside = ui::button(&mut row, Some(Icon::Blocks), "See inside", Look::Outline).clicked();
    play.then(|| Choice::Play(project.clone())).or(inside.then(|| Choice::SeeInside(project.clone())))
}
