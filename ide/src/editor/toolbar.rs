//! The bar along the top, the tabs, and the keys that work anywhere.

use egui::{Color32, Context, Key, Modifiers, Rect, Ui, Vec2, vec2};

use super::Editor;
use super::desk::Tab;
use super::dialogs::{Dialog, Leaving, Outcome, Purpose};
use crate::ui::{self, Icon, Look};

const ON_BAR: Look = Look::Bare(Color32::WHITE);

impl Editor {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, rect: Rect) {
        ui.painter().rect_filled(rect, 0, ui::ACCENT);
        let mut bar = ui::strip(ui, rect.shrink2(vec2(10.0, 0.0)), "toolbar", false);
        bar.spacing_mut().item_spacing.x = 4.0;
        let home = ui::clickable(&mut bar, vec2(116.0, 36.0), "Gallery").on_hover_text("Back to the gallery");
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
        egui::Popup::menu(&ui::button(&mut bar, Some(Icon::File), "File", ON_BAR)).show(|ui| self.file_menu(ui));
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
        if let Some(name) = ui::field(&mut bar, "project name", &self.desk.project().name.clone(), 220.0)
            .filter(|name| !name.trim().is_empty())
        {
            self.desk.name_project(name.trim());
        }
        bar.add_space(8.0);
        let state = if self.desk.has_changes() {
            "Unsaved changes"
        } else if self.desk.path.is_some() {
            "Saved"
        } else {
            ""
        };
        bar.label(egui::RichText::new(state).size(13.0).color(Color32::from_white_alpha(200)));
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        ui.set_width(220.0);
        ui.spacing_mut().item_spacing.y = 0.0;
        if ui::row(ui, Some(Icon::Plus), "New project", false).clicked() {
            self.ask_to_leave(Leaving::New);
        }
        let rows = [
            (Icon::Folder, "Open…", Purpose::Open),
            (Icon::Save, "Save as…", Purpose::Save("pounce", None)),
            (Icon::Up, "Export for Scratch…", Purpose::Save("sb3", None)),
        ];
        for (icon, label, purpose) in rows {
            if ui::row(ui, Some(icon), label, false).clicked() {
                self.desk.dialog = Some(Dialog::files(purpose, &self.desk));
            }
        }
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
            self.desk.dialog = Some(Dialog::files(Purpose::Save("pounce", None), &self.desk));
        } else if pressed(command, Key::S) {
            self.carry_out(Outcome::Save(None, None));
        } else if pressed(command, Key::O) {
            self.desk.dialog = Some(Dialog::files(Purpose::Open, &self.desk));
        } else if pressed(command, Key::Enter) {
            self.desk.session.green_flag();
        } else if context.text_edit_focused() {
            // A text box has an undo of its own.
        } else if pressed(with_shift, Key::Z) || pressed(command, Key::Y) {
            self.desk.redo();
        } else if pressed(command, Key::Z) {
            self.desk.undo();
        }
    }
}
