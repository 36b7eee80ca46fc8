//! Copying and pasting art. It travels as the text of an SVG whose origin is the rotation centre.

use base64::Engine;
use egui::{Event, Rect, Ui};
use pounce_ui::{self as ui, Icon, msg};

/// What was last copied here, as a button cannot read the system's clipboard.
#[derive(Default)]
pub struct Clipboard(String);

pub enum Clip {
    Copy { cuts: bool },
    Paste(String),
}

impl Clipboard {
    pub fn copy(&mut self, ui: &Ui, svg: String) {
        ui.ctx().copy_text(svg.clone());
        self.0 = svg;
    }
}

/// Shows the two buttons, and follows them and their keys.
pub fn buttons(ui: &mut Ui, clipboard: &Clipboard, can_copy: bool) -> Option<Clip> {
    let copied = ui::action(ui, Icon::Copy, msg::COPY, can_copy).then_some(Clip::Copy { cuts: false });
    let pasted =
        ui::action(ui, Icon::Paste, msg::PASTE, !clipboard.0.is_empty()).then(|| Clip::Paste(clipboard.0.clone()));
    let from_key = |event: &Event| match event {
        Event::Copy | Event::Cut if can_copy => Some(Clip::Copy { cuts: *event == Event::Cut }),
        Event::Paste(text) if text.contains("<svg") => Some(Clip::Paste(text.clone())),
        _ => None,
    };
    let has_keys = ui.is_enabled() && !ui.ctx().text_edit_focused();
    copied.or(pasted).or_else(|| ui.input(|input| input.events.iter().filter(|_| has_keys).find_map(from_key)))
}

/// An SVG that holds a PNG in a box.
pub fn svg_around(png: &[u8], place: Rect) -> String {
    let (data, x, y, width, height) = (
        base64::engine::general_purpose::STANDARD.encode(png),
        place.left(),
        place.top(),
        place.width(),
        place.height(),
    );
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" viewBox="{x} {y} {width} {height}" width="{width}" height="{height}"><image x="{x}" y="{y}" width="{width}" height="{height}" preserveAspectRatio="none" xlink:href="data:image/png;base64,{data}"/></svg>"#
    )
}
