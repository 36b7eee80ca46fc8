//! An editor with no screen, whose frames are timed up to the triangles.

use std::path::Path;
use std::time::Instant;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, vec2};
use pounce_blocks::{Opened, Project};
use pounce_editor::Editor;
use pounce_player::{App, Screen};

pub struct NoScreen;

impl Screen for NoScreen {
    fn draw(&mut self, _: &pounce_engine::Scene<'_>, _: [u32; 2]) -> egui::TextureId {
        egui::TextureId::User(0)
    }

    fn photograph(&mut self) -> Option<pounce_engine::Pixmap> {
        pounce_engine::Pixmap::new(48, 36)
    }
}

/// Its methods return the milliseconds that they took.
pub struct Window {
    pub editor: Editor,
    context: egui::Context,
    frames: u32,
}

impl Window {
    /// Presses the flag. With a file to save to, the editor paces its work by the real clock, as it does for a person.
    pub fn running(project: Project, file: Option<&Path>) -> Self {
        let host = match file.and_then(Path::parent) {
            Some(folder) => std::sync::Arc::new(pounce::Desktop::keeping_data_in(Some(folder.join("home")))),
            None => crate::host(),
        };
        let mut window = Self { editor: Editor::new(&host), context: Default::default(), frames: 0 };
        pounce_ui::install_theme(&window.context);
        window.editor.show_opened(Opened { value: project, warnings: Vec::new() }, file);
        window.frame(Vec::new());
        window.shortcut(Key::Enter);
        window
    }

    pub fn frame(&mut self, events: Vec<Event>) -> f64 {
        self.frames += 1;
        let (screen_rect, started) = (Some(Rect::from_min_size(Pos2::ZERO, vec2(1366.0, 768.0))), Instant::now());
        let input =
            egui::RawInput { events, screen_rect, time: Some(f64::from(self.frames) / 60.0), ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| self.editor.frame(ui, &mut NoScreen));
        output.textures_delta.clear();
        self.context.tessellate(output.shapes, 1.0);
        started.elapsed().as_secs_f64() * 1000.0
    }

    pub fn shortcut(&mut self, key: Key) -> f64 {
        self.frame(vec![Event::Key {
            key,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        }])
    }

    pub fn button(&mut self, pos: Pos2, pressed: bool) -> f64 {
        self.frame(vec![
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE },
        ])
    }

    /// The time is from the release to the end of the frame after it.
    pub fn click(&mut self, at: Pos2) -> f64 {
        self.button(at, true);
        self.button(at, false) + self.frame(Vec::new())
    }
}
