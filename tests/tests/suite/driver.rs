//! Uses the editor as a person does, with no window: it reads the words on the screen, and moves a pointer.

use std::path::Path;
use std::sync::Arc;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, Vec2, pos2, vec2};
use pounce_blocks::text::{Scope, write_blocks};
use pounce_editor::Editor;
use pounce_player::{App, MemoryHost, SharedHost};
use pounce_tests::window::NoScreen;

pub const RAIL: Rect = Rect::from_min_max(pos2(0.0, 90.0), pos2(76.0, 768.0));
pub const PALETTE: Rect = Rect::from_min_max(pos2(76.0, 90.0), pos2(343.0, 768.0));
pub const CANVAS: Rect = Rect::from_min_max(pos2(343.0, 90.0), pos2(870.0, 768.0));
pub const STAGE: Rect = Rect::from_min_max(pos2(878.0, 90.0), pos2(1358.0, 450.0));

pub struct Driver {
    pub editor: Editor,
    pub folder: tempfile::TempDir,
    pub modifiers: Modifiers,
    /// Whether the last frame asked for another.
    pub wants_frames: bool,
    pub clipboard: String,
    /// Whether an input method is allowed.
    pub takes_text: bool,
    context: egui::Context,
    frames: u32,
    /// The words on the screen and the names of its buttons, back to front.
    words: Vec<(String, Rect)>,
    /// Words that are too wide for their place.
    pub cut_off: Vec<String>,
}

impl Driver {
    pub fn on_gallery() -> Self {
        Self::keeping_data_in(None)
    }

    /// Its files are on the disk, in a folder of its own. Its clock and its threads are not real.
    pub fn keeping_data_in(home: Option<&Path>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let host = MemoryHost::over(Arc::new(pounce::Disk), folder.path().to_owned(), home.map(Path::to_owned));
        Self { folder, ..Self::on(Arc::new(host)) }
    }

    pub fn on(host: SharedHost) -> Self {
        let (context, folder) = (egui::Context::default(), tempfile::tempdir().unwrap());
        pounce_ui::install_theme(&context);
        context.enable_accesskit();
        let mut editor = Editor::new(&host);
        editor.offer_lost_work();
        let mut driver = Self {
            editor,
            folder,
            modifiers: Modifiers::NONE,
            wants_frames: false,
            clipboard: String::new(),
            takes_text: false,
            context,
            frames: 0,
            words: Vec::new(),
            cut_off: Vec::new(),
        };
        driver.wait(3);
        driver
    }

    /// A new project, with these scripts pasted at the top of the canvas.
    pub fn with(scripts: &str) -> Self {
        let mut driver = Self::on_gallery();
        driver.press("New project");
        driver.send(Event::PointerMoved(pos2(420.0, 200.0)));
        driver.send(Event::Paste(scripts.into()));
        driver
    }

    pub fn frame(&mut self, events: Vec<Event>) {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1366.0, 768.0)));
        let input =
            egui::RawInput { events, screen_rect, time: Some(f64::from(self.frames) / 60.0), ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| self.editor.frame(ui, &mut NoScreen));
        output.textures_delta.clear();
        self.wants_frames = output.viewport_output.values().any(|viewport| viewport.repaint_delay.as_secs() < 60);
        self.takes_text = output.platform_output.ime.is_some();
        for command in output.platform_output.commands {
            if let egui::OutputCommand::CopyText(text) = command {
                self.clipboard = text;
            }
        }
        let nodes = output.platform_output.accesskit_update.into_iter().flat_map(|update| update.nodes);
        let named = nodes.filter_map(|(_, node)| Some((node.label()?.to_owned(), node.bounds()?)));
        self.words = named
            .map(|(name, at)| {
                (name, Rect::from_min_max(pos2(at.x0 as f32, at.y0 as f32), pos2(at.x1 as f32, at.y1 as f32)))
            })
            .collect();
        // The names come in the order of a hash map, which differs from run to run.
        self.words.sort_by_cached_key(|(name, at)| {
            ([at.top(), at.left(), at.bottom(), at.right()].map(|edge| edge as i32), name.clone())
        });
        self.cut_off.clear();
        for clipped in output.shapes {
            if let egui::Shape::Text(text) = clipped.shape {
                let rect = text.galley.rect.translate(text.pos.to_vec2());
                if !clipped.clip_rect.x_range().contains(rect.right()) {
                    self.cut_off.push(text.galley.text().to_owned());
                }
                self.words
                    .extend(clipped.clip_rect.contains(rect.center()).then(|| (text.galley.text().to_owned(), rect)));
            }
        }
    }

    pub fn wait(&mut self, frames: u32) {
        (0..frames).for_each(|_| self.frame(Vec::new()));
    }

    pub fn send(&mut self, event: Event) {
        self.frame(vec![event]);
        self.wait(2);
    }

    pub fn sees(&self, words: &str) -> bool {
        self.words.iter().any(|(shown, _)| shown.contains(words))
    }

    pub fn shown(&self) -> impl Iterator<Item = &str> {
        self.words.iter().map(|(shown, _)| shown.as_str())
    }

    /// Some words below the toolbar, favouring those in front.
    pub fn any_words(&self, random: &mut fastrand::Rng) -> Option<Pos2> {
        let places: Vec<_> = self.words.iter().map(|(_, rect)| rect.center()).filter(|place| place.y > 50.0).collect();
        let among = random.choice([6, 40, places.len()])?;
        random.choice(&places[places.len().saturating_sub(among)..]).copied()
    }

    /// The frontmost place in an area that shows exactly these words.
    #[track_caller]
    pub fn find(&self, words: &str, area: Rect) -> Pos2 {
        let found = self.words.iter().rev().find(|(shown, rect)| shown == words && area.contains(rect.center()));
        found
            .unwrap_or_else(|| {
                panic!("{words:?} is not among {:?}", self.words.iter().map(|word| &word.0).collect::<Vec<_>>())
            })
            .1
            .center()
    }

    /// Where exactly these words are shown, and the controls that have them as their name.
    pub fn boxes_of(&self, words: &str) -> impl Iterator<Item = Rect> {
        self.words.iter().filter(move |(shown, _)| shown == words).map(|(_, rect)| *rect)
    }

    /// The last place that shows these words among others.
    pub fn find_part(&self, words: &str) -> Option<Pos2> {
        self.words.iter().rfind(|(shown, _)| shown.contains(words)).map(|(_, rect)| rect.center())
    }

    pub fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.send(Event::PointerMoved(pos));
        self.send(Event::PointerButton { pos, button, pressed, modifiers: self.modifiers });
    }

    pub fn click(&mut self, at: Pos2) {
        [true, false].into_iter().for_each(|pressed| self.button(at, PointerButton::Primary, pressed));
    }

    pub fn right_click(&mut self, at: Pos2) {
        [true, false].into_iter().for_each(|pressed| self.button(at, PointerButton::Secondary, pressed));
    }

    #[track_caller]
    pub fn press(&mut self, words: &str) {
        self.click(self.find(words, Rect::EVERYTHING));
    }

    #[track_caller]
    pub fn press_all(&mut self, buttons: &[&str]) {
        for button in buttons {
            self.press(button);
        }
    }

    #[track_caller]
    pub fn open_tab(&mut self, tab: &str) {
        self.click(self.find(tab, Rect::everything_above(90.0)));
    }

    pub fn drag(&mut self, from: Pos2, to: Pos2) {
        self.button(from, PointerButton::Primary, true);
        self.send(Event::PointerMoved(from.lerp(to, 0.5)));
        self.button(to, PointerButton::Primary, false);
    }

    /// Drags a block by its words on the canvas, to an offset from other words there.
    #[track_caller]
    pub fn move_block(&mut self, words: &str, beside: &str, offset: Vec2) {
        self.drag(self.find(words, CANVAS), self.find(beside, CANVAS) + offset);
    }

    pub fn choose_category(&mut self, category: &str) {
        self.click(self.find(category, RAIL));
        self.wait(20);
    }

    /// Drags the topmost block with these words out of a category.
    #[track_caller]
    pub fn fetch(&mut self, category: &str, words: &str, to: Pos2) {
        self.choose_category(category);
        let first = self
            .words
            .iter()
            .find(|(shown, rect)| shown == words && rect.height() < 24.0 && PALETTE.contains(rect.center()));
        self.drag(first.unwrap().1.center(), to);
    }

    pub fn type_text(&mut self, text: &str) {
        self.send(Event::Text(text.into()));
    }

    pub fn key(&mut self, modifiers: Modifiers, key: Key) {
        [true, false]
            .into_iter()
            .for_each(|pressed| self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers }));
    }

    /// Does something that changes the project, and checks that one undo takes it back and one redo repeats it.
    #[track_caller]
    pub fn undoably(&mut self, change: impl FnOnce(&mut Self)) {
        let before = self.editor.project().clone();
        change(self);
        let after = self.editor.project().clone();
        assert!(!after.same_as(&before), "nothing changed");
        self.key(Modifiers::COMMAND, Key::Z);
        assert!(self.editor.project().same_as(&before), "undo did not take it back");
        self.key(Modifiers::COMMAND, Key::Y);
        assert!(self.editor.project().same_as(&after), "redo did not repeat it");
    }

    /// Names the file in the dialog that is open.
    pub fn save_as(&mut self, name: &str) {
        self.key(Modifiers::COMMAND, Key::A);
        self.type_text(name);
        self.key(Modifiers::NONE, Key::Enter);
    }

    /// A sprite's scripts as text, with `;` between lines and `|` between scripts.
    pub fn scripts_of(&self, target: usize) -> String {
        let project = self.editor.project();
        let text = |script: &std::sync::Arc<pounce_blocks::Script>| {
            write_blocks(&script.blocks, Scope::new(project, target))
                .lines()
                .map(str::trim)
                .collect::<Vec<_>>()
                .join("; ")
        };
        project.targets[target].scripts.iter().map(text).collect::<Vec<_>>().join(" | ")
    }

    pub fn scripts(&self) -> String {
        self.scripts_of(1)
    }

    pub fn x(&self) -> f64 {
        self.editor.vm().targets()[1].x
    }
}
