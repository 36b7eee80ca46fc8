//! The bar along the top, the tabs, and the keys that work anywhere.

use egui::{Color32, Context, Key, Modifiers, Rect, Ui, Vec2, vec2};
use pounce_ui::{self as ui, Icon, Look, Message, msg};

use crate::code::Search;
use crate::dialogs::{Dialog, Outcome};
use crate::editor::Editor;
use crate::menus::{ON_BAR, language_button, recent};
use crate::requests::{Leaving, Purpose, Request};
use crate::saving::ExportKind;
use crate::selection::Tab;
use crate::teach::Lesson;
use crate::trail::Way;

impl Editor {
    pub(super) fn toolbar(&mut self, ui: &mut Ui, rect: Rect) {
        ui.painter().rect_filled(rect, 0, ui::ACCENT);
        let mut bar = ui::strip(ui, rect.shrink2(vec2(10.0, 0.0)), "toolbar", false);
        bar.spacing_mut().item_spacing.x = 4.0;
        let home = ui::clickable(&mut bar, vec2(116.0, 36.0), &msg::GALLERY.text())
            .on_hover_text(msg::BACK_TO_THE_GALLERY.text());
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
        ui::menu(&ui::button(&mut bar, Some(Icon::File), msg::FILE, ON_BAR), 250.0, |ui| self.file_menu(ui));
        if ui::button(&mut bar, Some(Icon::Save), msg::SAVE, ON_BAR).clicked() {
            self.carry_out(Outcome::Save(None, None));
        }
        if ui::button(&mut bar, Some(Icon::Sliders), msg::SETTINGS, ON_BAR).clicked() {
            self.dialog = Some(Dialog::Settings);
        }
        if ui::button(&mut bar, Some(Icon::Share), msg::SHARE, Look::Solid(ui::rgb(0xff8c1a))).clicked() {
            self.export(ExportKind::Page);
        }
        bar.add_space(10.0);
        if bar
            .add_enabled_ui(self.desk.document.can_undo(), |ui| ui::icon_button(ui, Icon::Undo, msg::UNDO, ON_BAR))
            .inner
            .clicked()
        {
            self.desk.undo();
        }
        if bar
            .add_enabled_ui(self.desk.document.can_redo(), |ui| ui::icon_button(ui, Icon::Redo, msg::REDO, ON_BAR))
            .inner
            .clicked()
        {
            self.desk.redo();
        }
        bar.add_space(14.0);
        if let Some(name) = ui::field(
            &mut bar,
            msg::PROJECT_NAME,
            &ui::own(&self.desk.project().name),
            (rect.width() - 961.0).clamp(60.0, 220.0),
        )
        .filter(|name| !name.trim().is_empty())
        {
            self.desk.name_project(name.trim());
        }
        bar.add_space(8.0);
        if rect.width() >= 1306.0
            && let Some(state) = self.saving_state()
        {
            bar.label(egui::RichText::new(state.text()).size(13.0).color(Color32::from_white_alpha(200)));
        }
        let (mut end, panels) = (ui::strip(ui, rect.shrink2(vec2(10.0, 0.0)), "toolbar", true), &mut self.panels);
        end.spacing_mut().item_spacing.x = 4.0;
        language_button(&mut end, &mut self.preferences);
        if ui::icon_button(
            &mut end,
            Icon::Moon,
            msg::DARK_THEME,
            Look::toggle(self.preferences.is_dark, Color32::WHITE),
        )
        .clicked()
        {
            self.preferences.is_dark ^= true;
            self.preferences.write();
        }
        // The inspector lies under the code, so it opens there.
        let is_inspecting = panels.inspector.is_open && self.desk.selection.tab == Tab::Code;
        if ui::button(&mut end, Some(Icon::Chart), msg::INSPECT, Look::toggle(is_inspecting, Color32::WHITE)).clicked()
        {
            panels.inspector.is_open = !is_inspecting;
            self.desk.selection.tab = Tab::Code;
        }
        if self.marks.is_some() && ui::button(&mut end, Some(Icon::Back), msg::BACK_TO_THE_MARKS, ON_BAR).clicked() {
            self.dialog = self.marks.take();
        } else if self.marks.is_none() && Lesson::is_in(self.desk.project()) {
            panels.lesson.is_closed ^= ui::button(
                &mut end,
                Some(Icon::Book),
                msg::LESSON,
                Look::toggle(!panels.lesson.is_closed, Color32::WHITE),
            )
            .clicked();
        }
    }

    fn saving_state(&self) -> Option<Message> {
        if self.saving.is_some() || self.exporting.is_some() {
            Some(msg::SAVING)
        } else if self.desk.document.has_changes() {
            Some(msg::UNSAVED_CHANGES)
        } else {
            self.desk.document.file.path.is_some().then_some(msg::SAVED)
        }
    }

    fn file_menu(&mut self, ui: &mut Ui) {
        if ui::row(ui, Some(Icon::Plus), msg::NEW_PROJECT_MENU, false).clicked() {
            self.dialog = Some(Dialog::starters());
        }
        let mut rows =
            vec![(Icon::Folder, msg::OPEN_MENU, Purpose::Open), (Icon::Save, msg::SAVE_AS_MENU, Purpose::Save(None))];
        if self.host.has_folders() {
            rows.push((Icon::Save, msg::SAVE_AS_A_FOLDER_MENU, Purpose::SaveFolder));
        }
        for (icon, label, purpose) in rows {
            if ui::row(ui, Some(icon), label, false).clicked() {
                self.desk.ask(Request::Files(purpose));
            }
        }
        if ui::row(ui, Some(Icon::Up), msg::EXPORT_FOR_SCRATCH_MENU, false).clicked() {
            self.export(ExportKind::Scratch);
        }
        if ui::row(ui, Some(Icon::Blocks), msg::OPEN_AS_PLAIN_BLOCKS, false).clicked() {
            self.carry_out(Outcome::OpenPlain);
        }
        if self.host.data_folder().is_some()
            && ui::row(ui, Some(Icon::Clock), msg::OLDER_VERSIONS_MENU, false).clicked()
        {
            self.dialog = Some(Dialog::versions(&self.desk));
        }
        ui.add(egui::Separator::default().spacing(8.0));
        if Lesson::is_in(self.project()) && ui::row(ui, Some(Icon::Up), msg::HAND_IN_AS_MENU, false).clicked() {
            self.dialog = Some(Dialog::Pupil(self.preferences.pupil.clone().unwrap_or_default()));
        }
        if ui::row(ui, Some(Icon::Book), msg::WRITE_A_LESSON_MENU, false).clicked() {
            self.dialog = Some(Dialog::lesson(&mut self.desk));
        }
        if ui::row(ui, Some(Icon::Check), msg::MARK_A_CLASS_MENU, false).clicked() {
            self.desk.ask(Request::Files(Purpose::Class));
        }
        if !self.preferences.recent.is_empty() {
            ui.add(egui::Separator::default().spacing(8.0));
        }
        recent(ui, &self.preferences).into_iter().for_each(|leaving| self.ask_to_leave(leaving));
    }

    /// The tabs, and after them the ways of getting around. Where room is short, a tab is only its icon.
    pub(super) fn tabs(&mut self, ui: &mut Ui, row: Rect) {
        let costumes = if self.desk.selection.target == 0 { msg::BACKDROPS } else { msg::COSTUMES };
        let mut tabs = ui::strip(ui, row, "tabs", false);
        tabs.spacing_mut().item_spacing.x = 4.0;
        for (tab, icon, name) in [
            (Tab::Code, Icon::Blocks, msg::CODE),
            (Tab::Costumes, Icon::Brush, costumes),
            (Tab::Sounds, Icon::Speaker, msg::SOUNDS),
            (Tab::Levels, Icon::Map, msg::CATEGORY_LEVELS),
        ] {
            let look = if self.desk.selection.tab == tab {
                Look::Chosen(ui::ACCENT)
            } else {
                Look::Bare(ui::colors().faint_ink)
            };
            let button = if row.width() < 640.0 {
                ui::icon_button(&mut tabs, icon, name, look)
            } else {
                ui::button(&mut tabs, Some(icon), name, look)
            };
            if button.clicked() {
                self.desk.selection.tab = tab;
            }
        }
        self.ways_around(&mut ui::strip(ui, row, "tabs", true));
    }

    fn ways_around(&mut self, ui: &mut Ui) {
        let (ink, layout) = (ui::colors().faint_ink, &mut self.preferences.layout);
        ui.spacing_mut().item_spacing.x = 0.0;
        let name = if layout.is_palette_folded { msg::UNFOLD_THE_PALETTE } else { msg::FOLD_THE_PALETTE };
        layout.is_palette_folded ^=
            ui::icon_button(ui, Icon::Panel, name, Look::toggle(layout.is_palette_folded, ink)).clicked();
        if ui::icon_button(ui, Icon::Backpack, msg::BACKPACK, Look::Bare(ink)).clicked() {
            self.desk.ask(Request::Backpack);
        }
        if ui::icon_button(ui, Icon::Outline, msg::OUTLINE_OF_SCRIPTS, Look::Bare(ink)).clicked() {
            self.search(Search::Outline);
        }
        for (way, icon, name) in [(Way::Forward, Icon::Next, msg::GO_FORWARD), (Way::Back, Icon::Back, msg::GO_BACK)] {
            if ui
                .add_enabled_ui(self.panels.trail.leads(way), |ui| ui::icon_button(ui, icon, name, Look::Bare(ink)))
                .inner
                .clicked()
            {
                self.panels.trail.go(way, &mut self.desk, &mut self.panels.code);
            }
        }
        let warnings = self.desk.session.vm.warnings().len();
        if warnings > 0
            && ui::icon_button(ui, Icon::Warning, msg::count_of_warnings(warnings), Look::Bare(Color32::WHITE))
                .clicked()
        {
            self.search(Search::Warnings);
        }
    }

    fn search(&mut self, search: Search) {
        self.desk.selection.tab = Tab::Code;
        self.panels.inspector.is_large = false;
        self.panels.code.search(search);
    }

    pub(super) fn shortcuts(&mut self, context: &Context) {
        let pressed = |modifiers: Modifiers, key: Key| context.input_mut(|input| input.consume_key(modifiers, key));
        let (command, with_shift) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        if pressed(with_shift, Key::S) {
            self.desk.ask(Request::Files(Purpose::Save(None)));
        } else if pressed(command, Key::S) {
            self.carry_out(Outcome::Save(None, None));
        } else if pressed(command, Key::O) {
            self.desk.ask(Request::Files(Purpose::Open));
        } else if pressed(command, Key::Enter) {
            self.desk.session.green_flag();
            self.panels.code.release_keys();
        } else if let Some(key) = [Key::F, Key::K, Key::Space].into_iter().find(|key| pressed(command, *key)) {
            // Chinese input methods take Ctrl-Space for themselves, so Ctrl-K does the same.
            self.search(if key == Key::F { Search::Everywhere } else { Search::Palette });
        } else if let Some((tab, _)) = [Tab::Code, Tab::Costumes, Tab::Sounds, Tab::Levels]
            .into_iter()
            .zip([Key::Num1, Key::Num2, Key::Num3, Key::Num4])
            .find(|(_, key)| pressed(command, *key))
        {
            self.desk.selection.tab = tab;
        } else if context.text_edit_focused() {
            // A text box has an undo of its own.
        } else if pressed(Modifiers::ALT, Key::ArrowLeft) {
            self.panels.trail.go(Way::Back, &mut self.desk, &mut self.panels.code);
        } else if pressed(Modifiers::ALT, Key::ArrowRight) {
            self.panels.trail.go(Way::Forward, &mut self.desk, &mut self.panels.code);
        } else if pressed(with_shift, Key::Z) || pressed(command, Key::Y) {
            self.desk.redo();
        } else if pressed(command, Key::Z) {
            self.desk.undo();
        }
    }
}
