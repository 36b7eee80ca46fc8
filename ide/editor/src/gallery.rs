//! The first screen: start something new, open a file, or pick a bundled game or lesson.

use std::sync::Arc;

use egui::{Align2, Color32, CornerRadius, Rect, Ui, Vec2, pos2, vec2};
use pounce_player::Preferences;
use pounce_ui::{self as ui, Icon, Look, Message, msg};

use crate::menus;
use crate::requests::Leaving;

/// The height of a game's card, below its picture.
const GAME_TEXT: f32 = 164.0;

pub enum Choice {
    Go(Leaving),
    Open,
    /// With the name of a bundled game.
    Play(String),
    SeeInside(String),
}

/// A bundled project, with its name and its line about itself in the screen's language.
struct Entry {
    bundled: String,
    words: [String; 2],
    picture: Arc<[u8]>,
}

pub struct Gallery {
    games: Vec<Entry>,
    lessons: Vec<Entry>,
    logo: Arc<[u8]>,
    mascot: Option<Arc<[u8]>>,
    pub edition: u64,
}

fn entry(bundled: String) -> Option<Entry> {
    let project = pounce_projects::open(&bundled)?.ok()?.value;
    let book = project.phrases(ui::language()).unwrap_or_default();
    let words = [&project.name, &project.about].map(|text| book.translate(text).into_owned());
    Some(Entry { picture: pounce_projects::picture(&bundled).unwrap_or_default().into(), bundled, words })
}

impl Gallery {
    pub fn new() -> Self {
        let mascot = pounce_projects::starter().targets.get(1).map(|cub| cub.costumes[0].asset.bytes.clone());
        let games = pounce_projects::names().map(str::to_owned).filter_map(entry).collect();
        Self {
            games,
            lessons: pounce_projects::lessons().filter_map(entry).collect(),
            logo: pounce_projects::logo().bytes,
            mascot,
            edition: ui::edition(),
        }
    }

    pub fn show(&self, ui: &mut Ui, preferences: &mut Preferences) -> Option<Choice> {
        let (window, mut choice) = (ui.max_rect(), None);
        let width = (window.width() - 64.0).clamp(280.0, 1400.0);
        let card_width = |columns: f32| ((width - 20.0 * (columns - 1.0)) / columns).floor();
        let game_columns = ((width + 20.0) / 256.0).floor().clamp(1.0, 5.0);
        let lesson_columns = if width > 1000.0 { 4.0 } else { 2.0 };
        egui::ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            let banner = ui
                .allocate_exact_size(
                    vec2(window.width(), (window.height() * 0.28).clamp(210.0, 320.0)),
                    egui::Sense::hover(),
                )
                .0;
            let (page, mut top) =
                (Rect::from_center_size(banner.center(), vec2(width, banner.height())), banner.bottom());
            choice = self.banner(ui, banner, page, preferences);
            type Card = fn(&mut Ui, Rect, &Entry) -> Option<Choice>;
            let sections: [(Message, _, f32, f32, Card); 2] = [
                (
                    msg::GALLERY_GAMES,
                    &self.games,
                    game_columns,
                    (card_width(game_columns) * 9.0 / 16.0).round() + GAME_TEXT,
                    game,
                ),
                (msg::GALLERY_LESSONS, &self.lessons, lesson_columns, 92.0, lesson),
            ];
            for (title, entries, columns, height, show) in sections {
                let card = card_width(columns);
                ui.painter().text(
                    pos2(page.left(), top + 28.0),
                    Align2::LEFT_CENTER,
                    title.text(),
                    ui::bold(20.0),
                    ui::colors().ink,
                );
                for (index, entry) in entries.iter().enumerate() {
                    let place = vec2(index as f32 % columns, (index as f32 / columns).floor())
                        * vec2(card + 20.0, height + 12.0);
                    let rect = Rect::from_min_size(pos2(page.left(), top + 52.0) + place, vec2(card, height));
                    choice = show(ui, rect, entry).or(choice.take());
                    if let Some(progress) = preferences.progress.get(&entry.bundled) {
                        paint_progress(ui, rect, *progress);
                    }
                }
                top += 40.0 + (entries.len() as f32 / columns).ceil() * (height + 12.0);
            }
            ui.allocate_space(vec2(1.0, top + 20.0 - banner.bottom()));
        });
        choice
    }

    fn banner(&self, ui: &mut Ui, banner: Rect, page: Rect, preferences: &mut Preferences) -> Option<Choice> {
        let (painter, left) = (ui.painter().with_clip_rect(banner), page.left_center());
        painter.rect_filled(banner, 0, ui::ACCENT);
        for (across, down, radius) in [(0.86, 0.62, 0.62), (0.68, 0.05, 0.24), (1.0, 0.0, 0.3)] {
            painter.circle_filled(
                pos2(page.left() + page.width() * across, banner.top() + banner.height() * down),
                banner.height() * radius,
                Color32::from_white_alpha(14),
            );
        }
        if let Some(mascot) = self.mascot.as_ref()
            && page.width() > 760.0
        {
            ui::paint_picture(
                &painter,
                mascot,
                Rect::from_center_size(
                    pos2(page.left() + page.width() * 0.86, banner.center().y + 10.0),
                    Vec2::splat(170.0),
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
            msg::TAGLINE.text(),
            ui::regular(20.0),
            Color32::WHITE,
        );
        let mut row =
            ui::strip(ui, Rect::from_min_size(left + vec2(0.0, 42.0), vec2(page.width(), 36.0)), "start", false);
        let new = ui::button(&mut row, Some(Icon::Plus), msg::NEW_PROJECT, Look::Solid(ui::rgb(0xff8c1a))).clicked();
        let mut choice = new.then_some(Choice::Go(Leaving::New(None)));
        for (name, label) in [("starter-platformer", msg::NEW_PLATFORMER), ("starter-top-down", msg::NEW_TOP_DOWN_GAME)]
        {
            choice = ui::button(&mut row, Some(Icon::Plus), label, Look::Outline)
                .clicked()
                .then(|| Choice::Go(Leaving::New(Some(name.into()))))
                .or(choice);
        }
        choice = ui::button(&mut row, Some(Icon::Folder), msg::OPEN_A_FILE, Look::Outline)
            .clicked()
            .then_some(Choice::Open)
            .or(choice);
        if !preferences.recent.is_empty() {
            ui::menu(&ui::button(&mut row, Some(Icon::Clock), msg::RECENT, Look::Outline), 280.0, |ui| {
                choice = menus::recent(ui, preferences).map(Choice::Go).or(choice.take())
            });
        }
        menus::language_button(
            &mut ui::strip(ui, banner.with_max_y(banner.top() + 46.0).shrink2(vec2(10.0, 0.0)), "language", true),
            preferences,
        );
        choice
    }
}

fn lesson(ui: &mut Ui, card: Rect, Entry { bundled, words: [name, about], .. }: &Entry) -> Option<Choice> {
    let response = ui::clickable(&mut ui::column(ui, card, bundled), card.size(), name);
    ui::paint_card(
        ui,
        card,
        if response.hovered() || response.has_focus() { ui::colors().accent_soft } else { ui::colors().card },
    );
    let (painter, badge) = (ui.painter().with_clip_rect(card.shrink(4.0)), card.left_top() + vec2(28.0, 28.0));
    painter.circle_filled(badge, 16.0, ui::ACCENT);
    painter.text(badge, Align2::CENTER_CENTER, bundled.trim_start_matches("lesson-"), ui::bold(17.0), Color32::WHITE);
    painter.galley(
        card.min + vec2(54.0, 8.0),
        ui::one_line(ui, name, ui::bold(15.0), card.width() - 62.0),
        ui::colors().ink,
    );
    painter.galley(
        card.min + vec2(54.0, 31.0),
        painter.layout(about.clone(), ui::regular(12.5), ui::colors().faint_ink, card.width() - 64.0),
        ui::colors().faint_ink,
    );
    response.clicked().then(|| Choice::Go(Leaving::Bundled(bundled.clone())))
}

/// Under a lesson's number.
fn paint_progress(ui: &Ui, card: Rect, [passed, checks]: [usize; 2]) {
    let place = Rect::from_center_size(card.left_top() + vec2(28.0, 64.0), vec2(40.0, 20.0));
    let (fill, ink) =
        if passed == checks { (ui::GO, Color32::WHITE) } else { (ui::colors().accent_soft, ui::colors().ink) };
    ui.painter().rect_filled(place, 10, fill);
    ui.painter().text(place.center(), Align2::CENTER_CENTER, format!("{passed} / {checks}"), ui::bold(12.0), ink);
}

fn game(ui: &mut Ui, card: Rect, Entry { bundled, picture, words: [name, about], .. }: &Entry) -> Option<Choice> {
    let top = card.with_max_y(card.bottom() - GAME_TEXT);
    ui.painter().add(ui::SHADOW.as_shape(card.shrink(4.0), 14));
    ui::paint_card(ui, card, ui::colors().card);
    let texture = ui::picture(ui.ctx(), picture, vec2(640.0, 360.0) / ui.pixels_per_point(), 1.0);
    egui::Image::new(&texture).corner_radius(CornerRadius { nw: 12, ne: 12, sw: 0, se: 0 }).paint_at(ui, top);
    let on_picture = ui::clickable(&mut ui::column(ui, top, bundled), top.size(), name).clicked();
    ui.painter().text(
        top.left_bottom() + vec2(16.0, 22.0),
        Align2::LEFT_CENTER,
        name,
        ui::bold(18.0),
        ui::colors().ink,
    );
    let about = ui.painter().layout(about.clone(), ui::regular(13.0), ui::colors().faint_ink, card.width() - 32.0);
    ui.painter().galley(top.left_bottom() + vec2(16.0, 37.0), about, ui::colors().faint_ink);
    let mut row = ui::strip(
        ui,
        Rect::from_min_max(card.left_bottom() + vec2(16.0, -44.0), card.max - Vec2::splat(12.0)),
        bundled,
        false,
    );
    let play = ui::button(&mut row, Some(Icon::Play), msg::PLAY, Look::Solid(ui::GO)).clicked() || on_picture;
    let inside = ui::button(&mut row, Some(Icon::Blocks), msg::SEE_INSIDE, Look::Outline).clicked();
    play.then(|| Choice::Play(bundled.clone())).or(inside.then(|| Choice::SeeInside(bundled.clone())))
}
