//! Scripts as pictures: in a file for a worksheet, or on a lesson's page.

use std::fmt::Write;
use std::rc::Rc;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Color32, Context, Rect, Sense, Ui};
use pounce_blocks::{Block, BlockId};
use pounce_ui as ui;

use super::canvas::{Placed, USUAL_ZOOM};
use super::layout::{Draw, Layout, Piece, Spot};
use super::paint::{self, FONT_SIZE, Layouts};
use crate::pickers::hex;

/// The longest side of a PNG, which otherwise has two pixels to a unit.
const LONGEST: f32 = 8000.0;

fn element(Piece { bounds, draw, .. }: &Piece) -> String {
    let text = |x: f32, anchor: &str, text: &str, bold: bool, color: Color32| {
        let (y, weight) = (bounds.center().y + FONT_SIZE * 0.37, if bold { "bold" } else { "normal" });
        format!(
            r#"<text x="{x:.1}" y="{y:.1}" text-anchor="{anchor}" font-weight="{weight}" fill="{}">{}</text>"#,
            hex(color),
            ui::escaped(text)
        )
    };
    match draw {
        Draw::Shape { outline, fill, edge, .. } => {
            let points: Vec<_> = outline.iter().map(|point| format!("{:.1},{:.1}", point.x, point.y)).collect();
            format!(r#"<polygon points="{}" fill="{}" stroke="{}"/>"#, points.join(" "), hex(*fill), hex(*edge))
        }
        Draw::Text { text: words, bold, color } => text(bounds.left(), "start", words, *bold, *color),
        Draw::Typed(words) => text(bounds.center().x, "middle", words, false, ui::LIGHT.ink),
        Draw::Icon(icon) => format!(
            r#"<g transform="translate({} {}) scale({})">{}</g>"#,
            bounds.left(),
            bounds.top(),
            bounds.width() / 24.0,
            icon.svg()
        ),
        Draw::Thread(from, to) => format!(r##"<path d="M{} {}L{} {}" stroke="#e6cf6e"/>"##, from.x, from.y, to.x, to.y),
    }
}

/// The contents of an SVG or a PNG file.
pub fn export(things: &[&Placed], as_png: bool) -> Arc<[u8]> {
    let all = things.iter().map(|placed| placed.bounds()).reduce(Rect::union).unwrap_or(Rect::ZERO).expand(4.0);
    let (width, height) = (all.width().ceil(), all.height().ceil());
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-size="{FONT_SIZE}" font-family="Noto Sans, Noto Sans CJK SC, Microsoft YaHei, PingFang SC, Arial, sans-serif" xml:space="preserve">"#
    );
    for placed in things {
        let (corner, pieces) = (placed.at - all.min.to_vec2(), placed.layout.pieces.iter().map(element));
        let _ = write!(
            svg,
            "\n<g transform=\"translate({} {})\">\n{}\n</g>",
            corner.x,
            corner.y,
            pieces.collect::<Vec<_>>().join("\n")
        );
    }
    let (svg, scale): (Arc<[u8]>, _) =
        ((svg + "\n</svg>\n").into_bytes().into(), (LONGEST / width.max(height)).min(2.0));
    if as_png {
        ui::png(pounce_engine::Art::new(&svg).render((width * scale) as u32, (height * scale) as u32))
    } else {
        svg
    }
}

/// Blocks that are only looked at.
pub struct Illustration {
    layout: Rc<Layout>,
    name: String,
}

impl Illustration {
    pub fn new(context: &Context, blocks: &[Block]) -> Self {
        let mut lines = Vec::new();
        blocks.iter().for_each(|top| {
            top.walk(&mut |block| {
                lines.extend((!block.shape().is_value() || block.id == top.id).then(|| super::spoken(block)))
            })
        });
        Self { layout: Layouts::default().blocks(context, blocks), name: lines.join("; ") }
    }

    /// It shrinks to fit, and if it had to, shows whole when pointed at. Returns a block that is being dragged out,
    /// with the pointer's place on it.
    pub fn show(&self, ui: &mut Ui) -> Option<(BlockId, egui::Vec2)> {
        let fit = (ui.available_width() / self.layout.bounds.width()).clamp(0.42, USUAL_ZOOM);
        let mut response = self.paint(ui, fit, ui.available_width()).interact(Sense::DRAG | Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, &self.name));
        if fit < 0.55 {
            response = response.on_hover_ui(|ui| drop(self.paint(ui, USUAL_ZOOM, f32::MAX)));
        }
        let pressed = ui.input(|input| input.pointer.press_origin()).filter(|_| response.drag_started())?;
        let point = self.layout.bounds.min + (pressed - response.rect.min) / fit;
        let block = self.layout.pick(point)?.block;
        Some((block, point - self.layout.find(block, |spot| spot == Spot::Body)?.rect.min))
    }

    /// At the canvas's size. Returns the block that was clicked.
    pub fn show_whole(&self, ui: &mut Ui) -> Option<BlockId> {
        let response = self.paint(ui, USUAL_ZOOM, f32::MAX).interact(Sense::CLICK);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Image, true, &self.name));
        let pointer = response.interact_pointer_pos().filter(|_| response.clicked())?;
        Some(self.layout.pick(self.layout.bounds.min + (pointer - response.rect.min) / USUAL_ZOOM)?.block)
    }

    fn paint(&self, ui: &mut Ui, zoom: f32, widest: f32) -> egui::Response {
        let (rect, response) = ui
            .allocate_exact_size((self.layout.bounds.size() * zoom).min(egui::vec2(widest, f32::MAX)), Sense::hover());
        paint::paint(
            ui.painter(),
            &self.layout,
            TSTransform::new(rect.min - self.layout.bounds.min * zoom, zoom),
            None,
        );
        response
    }
}
