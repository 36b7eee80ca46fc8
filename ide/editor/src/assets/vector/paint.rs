//! What a shape is filled or outlined with, and the controls that choose it.

use egui::{Color32, Ui, vec2};
use indexmap::IndexSet;
use pounce_ui::{self as ui, Look, Message, msg};

use super::xml::{Element, Node};
use crate::pickers;

/// The id of the element that holds the gradients that were made here. Theirs begin with it, and go on to describe them.
pub const GRADIENTS: &str = "pounce-gradients";

#[derive(Clone, Copy, PartialEq)]
pub enum Pattern {
    None,
    Solid,
    Across,
    Down,
    Outward,
}

const PATTERNS: [(Pattern, &str, Message); 5] = [
    (Pattern::None, "", msg::NO_COLOR),
    (Pattern::Solid, "", msg::ONE_COLOR),
    (Pattern::Across, "across", msg::GRADIENT_ACROSS),
    (Pattern::Down, "down", msg::GRADIENT_DOWN),
    (Pattern::Outward, "outward", msg::GRADIENT_OUTWARD),
];

#[derive(Clone, Copy, PartialEq)]
pub struct Paint {
    pub pattern: Pattern,
    /// Not premultiplied. The second is where a gradient ends.
    pub colors: [[u8; 4]; 2],
}

fn hex([r, g, b, _]: [u8; 4]) -> String {
    pickers::hex(Color32::from_rgb(r, g, b))
}

fn opacity(color: [u8; 4]) -> String {
    ((f32::from(color[3]) / 2.55).round() / 100.0).to_string()
}

/// The definitions of the gradients that an SVG's text names.
pub fn gradients_in(text: &str) -> Option<Element> {
    let marker = format!("url(#{GRADIENTS}");
    let ids: IndexSet<&str> =
        text.match_indices(&marker).filter_map(|(at, _)| text[at + "url(#".len()..].split(')').next()).collect();
    let define = |id: &&str| {
        let paint = Paint::from_id(id)?;
        let gradient = match paint.pattern {
            Pattern::Outward => Element::new("radialGradient"),
            Pattern::Down => Element::new("linearGradient").with("x2", 0).with("y2", 1),
            _ => Element::new("linearGradient"),
        };
        let stop = |(color, offset): ([u8; 4], u8)| {
            Element::new("stop")
                .with("offset", offset)
                .with("stop-color", hex(color))
                .with("stop-opacity", opacity(color))
        };
        let children = paint.colors.into_iter().zip(0..).map(stop).map(Node::Element).collect();
        Some(Node::Element(Element { children, ..gradient.with("id", id) }))
    };
    let children: Vec<Node> = ids.iter().filter_map(define).collect();
    (!children.is_empty()).then(|| Element { children, ..Element::new("defs").with("id", GRADIENTS) })
}

impl Paint {
    pub const fn solid(color: [u8; 4]) -> Self {
        Self { pattern: Pattern::Solid, colors: [color, [255; 4]] }
    }

    fn from_id(id: &str) -> Option<Self> {
        let ["", name, first, second] = Vec::from_iter(id.strip_prefix(GRADIENTS)?.split('-'))[..] else { return None };
        let color = |digits: &str| u32::from_str_radix(digits, 16).ok().map(u32::to_be_bytes);
        Some(Self {
            pattern: PATTERNS.iter().find(|known| known.1 == name)?.0,
            colors: [color(first)?, color(second)?],
        })
    }

    /// `property` is `fill` or `stroke`. What cannot be told leaves it as it is.
    pub fn read(&mut self, style: &Element, property: &str) {
        let value = style.get(property).unwrap_or(if property == "fill" { "black" } else { "none" });
        let share = style.get(&format!("{property}-opacity")).and_then(|text| text.parse::<f32>().ok()).unwrap_or(1.0);
        match svgtypes::Paint::from_str(value) {
            Ok(svgtypes::Paint::None) => self.pattern = Pattern::None,
            Ok(svgtypes::Paint::Color(color)) => {
                self.pattern = Pattern::Solid;
                self.colors[0] = [color.red, color.green, color.blue, (f32::from(color.alpha) * share).round() as u8];
            }
            Ok(svgtypes::Paint::FuncIRI(id, _)) => *self = Self::from_id(id).unwrap_or(*self),
            _ => {}
        }
    }

    pub fn write(self, element: &mut Element, property: &str) {
        let (name, [first, second]) = (PATTERNS[self.pattern as usize].1, self.colors.map(u32::from_be_bytes));
        let (value, share) = match self.pattern {
            Pattern::None => ("none".into(), "1".into()),
            Pattern::Solid => (hex(self.colors[0]), opacity(self.colors[0])),
            // A level line has no box for a gradient, and takes the colour after it.
            _ => (format!("url(#{GRADIENTS}-{name}-{first:08x}-{second:08x}) {}", hex(self.colors[0])), "1".into()),
        };
        element.set_property(property, &value);
        element.set_property(&format!("{property}-opacity"), &share);
    }

    fn show_sample(self, ui: &Ui, rect: egui::Rect) {
        let sample =
            |value: String| format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="36" height="24">{value}</svg>"#);
        let mut shape = Element::new("rect").with("width", 36).with("height", 24).with("rx", 6);
        self.write(&mut shape, "fill");
        let cross =
            if self.pattern == Pattern::None { r#"<path d="M4 21 32 3" stroke="red" stroke-width="2"/>"# } else { "" };
        let gradients = gradients_in(&shape.to_string()).map(|defs| defs.to_string()).unwrap_or_default();
        ui.painter().rect(rect, 7, Color32::WHITE, (1.5, ui::colors().line), egui::StrokeKind::Outside);
        ui::paint_svg(ui.painter(), &sample(format!("{gradients}{shape}{cross}")), rect);
    }

    /// A label and a sample, which opens the picker. Returns whether the paint was changed.
    pub fn button(&mut self, ui: &mut Ui, name: Message) -> bool {
        let before = *self;
        ui::caption(ui, name);
        let button = ui::clickable(ui, vec2(40.0, 32.0), &name.text());
        self.show_sample(ui, button.rect.shrink2(vec2(2.0, 4.0)));
        let popup = egui::Popup::menu(&button).close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
        popup.show(|ui| self.pick(ui));
        *self != before
    }

    fn pick(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 3.0;
            for (pattern, _, name) in PATTERNS {
                let button = ui::clickable(ui, vec2(40.0, 30.0), &name.text()).on_hover_text(name.text());
                if self.pattern == pattern {
                    ui.painter().rect_filled(button.rect, 8, ui::ACCENT);
                }
                Self { pattern, ..*self }.show_sample(ui, button.rect.shrink(4.0));
                if button.clicked() {
                    self.pattern = pattern;
                }
            }
        });
        let (id, is_gradient) = (ui.scope_id().with("end"), !matches!(self.pattern, Pattern::None | Pattern::Solid));
        let mut end: usize = ui.data(|data| data.get_temp(id)).filter(|_| is_gradient).unwrap_or(0);
        if is_gradient {
            ui.horizontal(|ui| {
                for (index, name) in [msg::FIRST_COLOR, msg::SECOND_COLOR].into_iter().enumerate() {
                    if ui::button(ui, None, name, Look::toggle(end == index, ui::ACCENT)).clicked() {
                        end = index;
                    }
                }
            });
        }
        ui.data_mut(|data| data.insert_temp(id, end));
        let (old, mut text) = (self.colors[end], hex(self.colors[end]));
        pickers::pick_color(ui, &mut text);
        let ([r, g, b], mut percent) =
            (pounce_blocks::parse_color(&text).unwrap_or_default(), (f32::from(old[3]) / 2.55).round());
        let is_faded =
            ui.add(egui::Slider::new(&mut percent, 0.0..=100.0).integer().text(msg::OPACITY.text())).changed();
        self.colors[end] = [r, g, b, if is_faded { (percent * 2.55).round() as u8 } else { old[3] }];
        if self.pattern == Pattern::None && self.colors[end] != old {
            self.pattern = Pattern::Solid;
        }
    }
}
