//! `cargo bench --bench editor`: the editor's own work in a frame, up to the triangles, on a small and a large project.

use std::time::Instant;

use egui::{Event, Key, Modifiers, PointerButton, Pos2, Rect, pos2, vec2};
use pounce::{App, Editor, Screen};
use pounce_blocks::Opened;

/// Twenty blocks.
const SCRIPT: &str = "when [a v] key pressed\nrepeat (10)\nif <(x position) > (100)> then\nchange [n v] by ((1) + (n))\nmove (10) steps\nelse\nsay (join [a] (n))\nturn right (15) degrees\nend\nend\nset y to ((y position) * (2))\nwait (1) seconds\nnext costume\nshow\nhide\n\n";

struct NoScreen;

impl Screen for NoScreen {
    fn draw(&mut self, _: &pounce_engine::Scene<'_>, _: [u32; 2]) -> egui::TextureId {
        egui::TextureId::User(0)
    }
}

struct Bench {
    editor: Editor,
    context: egui::Context,
    frames: u32,
}

impl Bench {
    /// All the blocks are in one sprite, which is the worst case.
    fn new(blocks: usize) -> Self {
        let project = pounce_tests::project(&(SCRIPT.repeat(blocks / 20) + "every tick\nturn right (1) degrees"));
        let mut bench = Self { editor: Editor::new(".".into(), false), context: Default::default(), frames: 0 };
        Editor::prepare(&bench.context);
        bench.editor.show_opened(Opened { value: project, warnings: Vec::new() }, None);
        bench.frame(vec![Event::Key {
            key: Key::Enter,
            physical_key: None,
            pressed: true,
            repeat: false,
            modifiers: Modifiers::COMMAND,
        }]);
        bench.frame(Vec::new());
        bench
    }

    /// Returns the milliseconds that it took.
    fn frame(&mut self, events: Vec<Event>) -> f64 {
        self.frames += 1;
        let (screen_rect, started) = (Some(Rect::from_min_size(Pos2::ZERO, vec2(1366.0, 768.0))), Instant::now());
        let input =
            egui::RawInput { events, screen_rect, time: Some(f64::from(self.frames) / 60.0), ..Default::default() };
        let mut output = self.context.run_ui(input, |ui| self.editor.frame(ui, &mut NoScreen));
        output.textures_delta.clear();
        self.context.tessellate(output.shapes, 1.0);
        started.elapsed().as_secs_f64() * 1000.0
    }

    fn button(&mut self, pos: Pos2, pressed: bool) -> f64 {
        self.frame(vec![
            Event::PointerMoved(pos),
            Event::PointerButton { pos, button: PointerButton::Primary, pressed, modifiers: Modifiers::NONE },
        ])
    }

    /// The mean frame of a drag round a circle on the canvas, and the frame of the drop.
    fn drag(&mut self, from: Pos2) -> (f64, f64) {
        self.button(from, true);
        let round = |step: u8| pos2(470.0, 400.0) + egui::Vec2::angled(f32::from(step) / 16.0) * vec2(90.0, 250.0);
        let frames: Vec<_> = (0..=200).map(|step| self.frame(vec![Event::PointerMoved(round(step))])).collect();
        (frames[1..].iter().sum::<f64>() / 200.0, self.button(pos2(800.0, 400.0), false))
    }

    fn click(&mut self, at: Pos2) -> f64 {
        self.button(at, true);
        self.button(at, false) + self.frame(Vec::new())
    }

    fn measure(&mut self) -> [f64; 4] {
        let blocks = |editor: &Editor| -> usize {
            editor.vm().project().targets[1].scripts.iter().map(|script| script.blocks.len()).sum()
        };
        let before = blocks(&self.editor);
        let (drag, edit) = self.drag(pos2(100.0, 146.0));
        assert_eq!(blocks(&self.editor), before + 1, "the edit reaches the running program");
        let switch = self.click(pos2(923.0, 595.0)).max(self.click(pos2(1000.0, 595.0)));
        let pan = self.drag(pos2(800.0, 250.0)).0;
        self.click(pos2(840.0, 730.0));
        [pan, drag, switch, edit]
    }
}

fn main() {
    let mut benches = [2000, 20_000].map(Bench::new);
    let rounds: Vec<_> = (0..7).map(|_| benches.each_mut().map(Bench::measure)).collect();
    println!("{:<18}{:>14}{:>15}{:>8}", "median ms", "2,000 blocks", "20,000 blocks", "ratio");
    for (index, name) in
        ["panning, a frame", "dragging, a frame", "switching sprite", "an edit"].into_iter().enumerate()
    {
        let [small, large] = [0, 1].map(|size| {
            *rounds
                .iter()
                .map(|round| round[size][index])
                .collect::<Vec<_>>()
                .select_nth_unstable_by(3, f64::total_cmp)
                .1
        });
        println!("{name:<18}{small:>14.2}{large:>15.2}{:>8.2}", large / small);
    }
}
