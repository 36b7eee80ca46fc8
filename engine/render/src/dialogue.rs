//! Lays out the dialogue box.

use std::rc::Rc;

use pounce_engine::{Align, Art, Dialogue, Effects, Label, Picture, Pose, Rect, Vec2};
use rustc_hash::FxHashMap;

const INK: [u8; 3] = [0xf6, 0xf2, 0xff];
const GOLD: [u8; 3] = [0xff, 0xd9, 0x7a];
const DARK_INK: [u8; 3] = [0x24, 0x1c, 0x3c];

/// The fill and the outline of a panel.
type Paint = [&'static str; 2];
const BOX: Paint = ["#17132ef0", "#d9cdf5"];
const BUTTON: Paint = ["#2e2752", "#6d62a3"];
const CHOSEN: Paint = ["#ffd97a", "#fff4d1"];

#[derive(Default)]
pub(crate) struct DialogueBox {
    /// By width, height and paint.
    panels: FxHashMap<([u32; 2], Paint), Rc<Art>>,
}

#[derive(Default)]
pub(crate) struct Parts {
    pub panels: Vec<Picture>,
    pub labels: Vec<(Label, Vec2)>,
}

/// Makes a label's letters smaller until it fits, and returns its size.
fn shrink(label: &mut Label, room: Vec2, measure: &mut impl FnMut(&Label) -> Vec2) -> Vec2 {
    loop {
        let size = measure(label);
        if (size.x <= room.x + 1.0 && size.y <= room.y) || label.size < 4.0 {
            return size;
        }
        label.size *= 0.85;
    }
}

impl DialogueBox {
    fn panel(&mut self, rect: Rect, paint: Paint, unit: f64) -> Picture {
        if self.panels.len() > 50 {
            self.panels.clear();
        }
        let size = rect.size().map(|side| (side / unit).round().max(4.0));
        let art = self.panels.entry(([size.x as u32, size.y as u32], paint)).or_insert_with(|| {
            let (Vec2 { x, y }, [fill, outline]) = (size, paint);
            let (width, height) = (x - 2.0, y - 2.0);
            let svg = format!(
                r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {x} {y}"><rect x="1" y="1" width="{width}" height="{height}" rx="9" fill="{fill}" stroke="{outline}" stroke-width="1.5"/></svg>"#
            );
            Rc::new(Art::new(&svg.as_bytes().into()))
        });
        let pose = Pose { position: Vec2::ZERO, right: Vec2::new(1.0, 0.0), up: Vec2::new(0.0, 1.0) };
        Picture { art: art.clone(), frame: rect, pose, effects: Effects::default() }
    }

    pub fn lay_out(&mut self, dialogue: &Dialogue, stage: Vec2, mut measure: impl FnMut(&Label) -> Vec2) -> Parts {
        let (unit, mut parts) = (Dialogue::unit(stage), Parts::default());
        let label = |text: &str, size: f64, color: [u8; 3], align: Align| Label {
            text: Some(text.into()),
            size: (size * unit) as f32,
            color,
            align,
            wrap: None,
        };
        let (padding, width) = (14.0 * unit, Dialogue::frame(stage, 0.0).size().x - 28.0 * unit);
        let mut words = Label { wrap: Some(width as u16), ..label(&dialogue.text, 16.0, INK, Align::Left) };
        let words_height = match &*dialogue.text {
            "" => -6.0 * unit,
            _ => shrink(&mut words, Vec2::new(width, stage.y - 130.0 * unit), &mut measure).y,
        };
        let name_height = if dialogue.speaker.is_empty() { 0.0 } else { 21.0 * unit };
        let footer = if dialogue.options.is_some() { 38.0 } else { 8.0 } * unit;
        let frame = Dialogue::frame(stage, 1.6 * padding + name_height + words_height + footer);
        parts.panels.push(self.panel(frame, BOX, unit));

        let corner = Vec2::new(frame.min.x + padding, frame.max.y - 0.7 * padding);
        let mut name = label(&dialogue.speaker, 14.0, GOLD, Align::Left);
        shrink(&mut name, Vec2::new(width, 21.0 * unit), &mut measure);
        parts.labels.push((name, corner - Vec2::new(0.0, 9.0 * unit)));
        let letters = (dialogue.text.chars().count() as f64 * dialogue.typed).round() as usize;
        words.text = Some(dialogue.text.chars().take(letters).collect::<String>().into());
        let middle = corner - Vec2::new(0.0, name_height + measure(&words).y / 2.0);
        parts.labels.push((words, middle));

        for (index, option) in dialogue.options.iter().flatten().enumerate() {
            let (button, is_chosen) = (Dialogue::button(stage, index), index == dialogue.selected);
            parts.panels.push(self.panel(button, if is_chosen { CHOSEN } else { BUTTON }, unit));
            let mut words = label(option, 15.0, if is_chosen { DARK_INK } else { INK }, Align::Center);
            shrink(&mut words, button.grown(-3.0 * unit).size(), &mut measure);
            parts.labels.push((words, button.center()));
        }
        if dialogue.options.is_none() && dialogue.typed >= 1.0 {
            let place = Vec2::new(frame.max.x - padding, frame.min.y + padding);
            parts.labels.push((label("»", 18.0, GOLD, Align::Right), place));
        }
        parts
    }
}
