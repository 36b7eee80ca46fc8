//! The bar along the top, the tabs, and the keys that work anywhere.

use egui::{Color32, Context, Key, Modifiers, Rect, Ui, Vec2, vec2};

use pounce_blocks::Language;

use super::Editor;
use super::desk::Tab;
use super::dialogs::{Dialog, Leaving, Outcome, Purpose};
use super::teach::Lesson;
use crate::preferences::Preferences;
use crate::ui::{self, Icon, Look};

const ON_BAR: Look = Look::Bare(Color32::WHITE);

/// It is named for the language that it changes to.
pub fn language_button(ui: &mut Ui, preferences: &mut Preferences) {
    let other = Language::ALL.into_iter().find(|language| *language != preferences.language()).unwrap_or_default();
    if ui::button(ui, Some(Icon::Globe), other.own_name(), ON_BAR).clicked() {
        preferences.set_language(other);
        ui.ctx().request_repaint();
    }
}

pub fn recent(ui: &mut Ui, preferences: &Preferences) -> Option<Leaving> {
    preferences.recent.iter().fold(None, |chosen, path| {
        let row = ui::name_row(ui, Some(Icon::File), &path.file_name().unwrap_or_default().to_string_lossy(), false);
        row.on_hover_text(path.display().to_string()).clicked().then(|| Leaving::Open(path.clone())).or(chosen)
    })
}

impl Editor {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, rect: Rect) {
        ui.painter().rect_filled(rect, 0, ui::ACCENT);
        let mut bar = ui::strip(ui, rect.shrink2(vec2(10.0, 0.0)), "toolbar", false);
        bar.spacing_mut().item_spacing.x = 4.0;
        let home =
            ui::clickable(&mut bar, vec2(116.0, 36.0), &ui::tr("Gallery")).on_hover_text(ui::tr("Back to the gallery"));
        ui::paint_picture(bar.painter(), &self.logo, Rect::from_min_size(home.rect.min, Vec2::splat(36.0)), 1.0);
        bar.painter().text(
            home.rect.left_center() + vec2(40.0, 0.0),
            egui::Align2::LEFT_CENTER,
            "Pounce",
            ui::bold(18.0),
            Color32::WHITE,
        );
        if home.clicked() {
            self.ask_to_leave(Leaving::Gallery);
        }
        ui::menu(&ui::button(&mut bar, Some(Icon::File), "File", ON_BAR), 250.0, |ui| self.file_menu(ui));
        if ui::button(&mut bar, Some(Icon::Save), "Save", ON_BAR).clicked() {
            self.carry_out(Outcome::Save(None, None));
        }
        if ui::button(&mut bar, Some(Icon::Sliders), "Settings", ON_BAR).clicked() {
            self.desk.dialog = Some(Dialog::Settings);
        }
        bar.add_space(10.0);
        if bar
            .add_enabled_ui(self.desk.can_undo(), |ui| ui::icon_button(ui, Icon::Undo, "Undo", ON_BAR))
            .inner
            .clicked()
        {
            self.desk.undo();
        }
        if bar
            .add_enabled_ui(self.desk.can_redo(), |ui| ui::icon_button(ui, Icon::Redo, "Redo", ON_BAR))
            .inner
            .clicked()
        {
            self.desk.redo();
        }
        bar.add_space(14.0);
        if let Some(name) = ui::field(
            &mut bar,
            "Project name",
            &ui::own(&self.desk.project().name),
            (rect.width() - 830.0).clamp(80.0, 220.0),
        )
        .filter(|name| !name.trim().is_empty())
        {
            self.desk.name_project(name.trim());
        }
        bar.add_space(8.0);
        let state = if rect.width() < 1100.0 {
            ""
        } else if self.saving.is_some() || self.exporting.is_some() {
            "Saving…"
        } else if self.desk.has_changes() {
            "Unsaved changes"
        } else if self.desk.file.path.is_some() {
            "Saved"
        } else {
            ""
        };
        bar.label(egui::RichText::new(ui::tr(state)).size(13.0).color(Color32::from_white_alpha(200)));
        let (mut end, panels) = (ui::strip(ui, rect.shrink2(vec2(10.0, 0.0)), "toolbar", true), &mut self.panels);
        end.spacing_mut().item_spacing.x = 4.0;
        language_button(&mut end, &mut self.preferences);
        // The inspector lies under the code, so it opens there.
        let is_inspecting = panels.inspector.is_open && self.desk.tab == Tab::Code;
        if ui::button(&mut end, Some(Icon::Chart), "Inspect", Look::toggle(is_inspecting, Color32::WHITE)).clicked() {
            (panels.inspector.is_open, self.desk.tab) = (!is_inspecting, Tab::Code);
        }
        if Lesson::is_in(self.desk.project()) {
            panels.lesson.is_closed ^= ui::button(
                &mut end,
                Some(Icon::Book),
                "Lesson",
                Look::toggle(!panels.lesson.is_closed, Color32::WHITE),
            )
            .clicked();
        }
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        if ui::row(ui, Some(Icon::Plus), "New project…", false).clicked() {
            self.desk.dialog = Some(Dialog::starters());
        }
        let rows = [
            (Icon::Folder, "Open…", Purpose::Open),
            (Icon::Save, "Save as…", Purpose::Save(None)),
            (Icon::Save, "Save as a folder…", Purpose::SaveFolder),
        ];
        for (icon, label, purpose) in rows {
            if ui::row(ui, Some(icon), label, false).clicked() {
                self.desk.dialog = Some(Dialog::files(purpose, &self.desk));
            }
        }
        if ui::row(ui, Some(Icon::Up), "Export for Scratch…", false).clicked() {
            self.export();
        }
        if let Some(home) =
            self.home.as_ref().filter(|_| ui::row(ui, Some(Icon::Clock), "Older versions…", false).clicked())
        {
            self.desk.dialog = Some(Dialog::versions(home, &self.desk));
        }
        if ui::row(ui, Some(Icon::Check), "Mark a class…", false).clicked() {
            self.desk.dialog = Some(match crate::marking::check_names(self.desk.project()).is_empty() {
                true => Dialog::problem(
                    "Open a lesson first",
                    "Pupils' projects are marked by the checks of the lesson that is open.",
                ),
                false => Dialog::files(Purpose::Class, &self.desk),
            });
        }
        if !self.preferences.recent.is_empty() {
            ui.add(egui::Separator::default().spacing(8.0));
        }
        recent(ui, &self.preferences).into_iter().for_each(|leaving| self.ask_to_leave(leaving));
    }

    pub(super) fn tabs(&mut self, ui: &mut Ui) {
        let costumes = if self.desk.target == 0 { "Backdrops" } else { "Costumes" };
        ui.spacing_mut().item_spacing.x = 4.0;
        for (tab, icon, name) in [
            (Tab::Code, Icon::Blocks, "Code"),
            (Tab::Costumes, Icon::Brush, costumes),
            (Tab::Sounds, Icon::Speaker, "Sounds"),
            (Tab::Levels, Icon::Map, "Levels"),
        ] {
            if ui::button(
                ui,
                Some(icon),
                name,
                if self.desk.tab == tab { Look::Chosen(ui::ACCENT) } else { Look::Bare(ui::FAINT_INK) },
            )
            .clicked()
            {
                self.desk.tab = tab;
            }
        }
    }

    pub(super) fn shortcuts(&mut self, context: &Context) {
        let pressed = |modifiers: Modifiers, key: Key| context.input_mut(|input| input.consume_key(modifiers, key));
        let (command, with_shift) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        if pressed(with_shift, Key::S) {
            self.desk.dialog = Some(Dialog::files(Purpose::Save(None), &self.desk));
        } else if pressed(command, Key::S) {
            self.carry_out(Outcome::Save(None, None));
        } else if pressed(command, Key::O) {
            self.desk.dialog = Some(Dialog::files(Purpose::Open, &self.desk));
        } else if pressed(command, Key::Enter) {
            self.desk.session.green_flag();
            self.panels.code.release_keys();
        } else if let Some(key) = [Key::F, Key::K, Key::Space].into_iter().find(|key| pressed(command, *key)) {
            // Chinese input methods take Ctrl-Space for themselves, so Ctrl-K does the same.
            (self.desk.tab, self.panels.inspector.is_large) = (Tab::Code, false);
            self.panels.code.find_block(key != Key::F);
        } else if let Some((tab, _)) = [Tab::Code, Tab::Costumes, Tab::Sounds, Tab::Levels]
            .into_iter()
            .zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4])
            .find(|(_, key)| pressed(command, *key))
        {
            self.desk.tab = tab;
        } else if context.text_edit_focused() {
            // A text box has an undo of its own.
        } else if pressed(with_shift, Key::Z) || pressed(command, Key::Y) {
            self.desk.redo();
        } else if pressed(command, Key::Z) {
            self.desk.undo();
        }
    }
}
