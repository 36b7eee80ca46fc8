//! `cargo bench --bench editor`: the editor's own work in a frame, up to the triangles, on a small and a large project.

use egui::{Event, Pos2, pos2, vec2};
use pounce_editor::Editor;
use pounce_tests::window::Window;

/// Twenty blocks.
const SCRIPT: &str = "when [a v] key pressed\nrepeat (10)\nif <(x position) > (100)> then\nchange [n v] by ((1) + (n))\nmove (10) steps\nelse\nsay (join [a] (n))\nturn right (15) degrees\nend\nend\nset y to ((y position) * (2))\nwait (1) seconds\nnext costume\nshow\nhide\n\n";

struct Bench(Window);

impl Bench {
    /// All the blocks are in one sprite, which is the worst case.
    fn new(blocks: usize) -> Self {
        let project = pounce_tests::project(&(SCRIPT.repeat(blocks / 20) + "every tick\nturn right (1) degrees"));
        Self(Window::running(project, None))
    }

    /// The mean frame of a drag round a circle on the canvas, and the frame of the drop.
    fn drag(&mut self, from: Pos2) -> (f64, f64) {
        self.0.button(from, true);
        let round = |step: u8| pos2(470.0, 400.0) + egui::Vec2::angled(f32::from(step) / 16.0) * vec2(90.0, 250.0);
        let frames: Vec<_> = (0..=200).map(|step| self.0.frame(vec![Event::PointerMoved(round(step))])).collect();
        (frames[1..].iter().sum::<f64>() / 200.0, self.0.button(pos2(800.0, 400.0), false))
    }

    fn measure(&mut self) -> [f64; 4] {
        let blocks = |editor: &Editor| -> usize {
            editor.vm().project().targets[1].scripts.iter().map(|script| script.blocks.len()).sum()
        };
        let before = blocks(&self.0.editor);
        let (drag, edit) = self.drag(pos2(100.0, 146.0));
        assert_eq!(blocks(&self.0.editor), before + 1, "the edit reaches the running program");
        let switch = self.0.click(pos2(923.0, 595.0)).max(self.0.click(pos2(1000.0, 595.0)));
        let pan = self.drag(pos2(800.0, 250.0)).0;
        self.0.click(pos2(840.0, 730.0));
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
