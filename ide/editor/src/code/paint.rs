//! Paints layouts, and keeps them for as long as their scripts are unchanged.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;
use std::rc::Rc;
use std::sync::Arc;

use egui::emath::TSTransform;
use egui::{Align2, Color32, Context, Mesh, Painter, Pos2, Shape, Stroke};
use pounce_blocks::{Block, BlockId, Comment, Script};
use pounce_ui as ui;

use super::layout::{Draw, Layout, Piece, layout, layout_comment};

/// In canvas units.
pub const FONT_SIZE: f32 = 17.5;

pub fn font(bold: bool, zoom: f32) -> egui::FontId {
    if bold { ui::bold(FONT_SIZE * zoom) } else { ui::regular(FONT_SIZE * zoom) }
}

/// Lays things out with egui's fonts. A script's address is its key, so an edit redoes only that script.
#[derive(Default)]
pub struct Layouts {
    widths: RefCell<[HashMap<String, f32>; 2]>,
    scripts: HashMap<*const Script, (Arc<Script>, Rc<Layout>)>,
    comments: HashMap<Comment, Rc<Layout>>,
}

impl Layouts {
    fn width(&self, context: &Context, text: &str, bold: bool) -> f32 {
        let widths = &mut self.widths.borrow_mut()[usize::from(bold)];
        widths.get(text).copied().unwrap_or_else(|| {
            let galley = context.fonts_mut(|fonts| fonts.layout_no_wrap(text.into(), font(bold, 1.0), Color32::WHITE));
            *widths.entry(text.to_owned()).or_insert(galley.size().x)
        })
    }

    pub fn blocks(&self, context: &Context, blocks: &[Block]) -> Rc<Layout> {
        self.wrapped(context, blocks, f32::INFINITY)
    }

    pub fn wrapped(&self, context: &Context, blocks: &[Block], width: f32) -> Rc<Layout> {
        Rc::new(layout(blocks, &|text, bold| self.width(context, text, bold), width))
    }

    pub fn script(&mut self, context: &Context, script: &Arc<Script>) -> Rc<Layout> {
        self.scripts.get(&Arc::as_ptr(script)).map(|(_, layout)| layout.clone()).unwrap_or_else(|| {
            let layout = self.blocks(context, &script.blocks);
            self.scripts.insert(Arc::as_ptr(script), (script.clone(), layout.clone()));
            layout
        })
    }

    pub fn comment(&mut self, context: &Context, comment: &Comment) -> Rc<Layout> {
        self.comments.get(comment).cloned().unwrap_or_else(|| {
            let layout = Rc::new(layout_comment(comment, &|text, bold| self.width(context, text, bold)));
            self.comments.insert(comment.clone(), layout.clone());
            layout
        })
    }

    /// Forgets the layouts that nothing on the canvas holds any more.
    pub fn trim(&mut self) {
        self.scripts.retain(|_, (_, layout)| Rc::strong_count(layout) > 1);
        self.comments.retain(|_, layout| Rc::strong_count(layout) > 1);
        if self.widths.get_mut().iter().any(|widths| widths.len() > 50_000) {
            self.widths.take();
        }
    }
}

fn visible<'a>(
    painter: &Painter,
    layout: &'a Layout,
    transform: TSTransform,
) -> impl Iterator<Item = &'a Piece> + use<'a> {
    let view = transform.inverse().mul_rect(painter.clip_rect()).expand(12.0);
    let pieces = if view.intersects(layout.bounds) { &layout.pieces[..] } else { &[] };
    pieces.iter().filter(move |piece| view.intersects(piece.bounds))
}

fn fill(painter: &Painter, points: Vec<Pos2>, triangles: Option<&OnceCell<Vec<u32>>>, color: Color32, edge: Stroke) {
    let Some(triangles) = triangles else {
        painter.add(Shape::convex_polygon(points, color, edge));
        return;
    };
    let triangles = triangles.get_or_init(|| {
        let mut triangles = Vec::new();
        earcut::Earcut::new().earcut(points.iter().map(|point| [point.x, point.y]), &[], &mut triangles);
        triangles
    });
    let mut mesh = Mesh { indices: triangles.to_vec(), ..Mesh::default() };
    points.iter().for_each(|point| mesh.colored_vertex(*point, color));
    painter.add(mesh);
    // The stroke is what smooths the mesh's edge.
    painter.add(Shape::closed_line(points, edge));
}

/// Paints a script. The `ghost` block is only a grey shape: it shows where dragged blocks would land.
pub fn paint(painter: &Painter, layout: &Layout, transform: TSTransform, ghost: Option<BlockId>) {
    let (zoom, grey) = (transform.scaling, ui::rgb(0xcfcde0));
    for piece in visible(painter, layout, transform) {
        let (is_ghost, rect) = (ghost.is_some() && piece.block == ghost, transform * piece.bounds);
        match &piece.draw {
            Draw::Shape { outline, triangles, fill: color, edge, is_body } if *is_body || !is_ghost => {
                let (color, edge) = if is_ghost { (grey, grey) } else { (*color, *edge) };
                fill(
                    painter,
                    outline.iter().map(|point| transform * *point).collect(),
                    triangles.as_ref(),
                    color,
                    Stroke::new(zoom.max(1.0), edge),
                );
            }
            _ if is_ghost => {}
            Draw::Shape { .. } => {}
            Draw::Text { text, bold, color } => {
                painter.text(rect.left_center(), Align2::LEFT_CENTER, text, font(*bold, zoom), *color);
            }
            Draw::Typed(text) => {
                painter.text(rect.center(), Align2::CENTER_CENTER, text, font(false, zoom), ui::rgb(0x23213a));
            }
            Draw::Icon(icon) => icon.paint(painter, rect, Color32::WHITE),
            Draw::Thread(from, to) => {
                painter.line_segment([transform * *from, transform * *to], Stroke::new(1.5, ui::rgb(0xe6cf6e)));
            }
        }
    }
}

/// Draws round the blocks that `wanted` picks. Painted before the script, it is a glow; after it, a ring.
pub fn outline(
    painter: &Painter,
    layout: &Layout,
    transform: TSTransform,
    stroke: Stroke,
    wanted: impl Fn(BlockId) -> bool,
) {
    for piece in visible(painter, layout, transform).filter(|piece| piece.block.is_some_and(&wanted)) {
        if let Draw::Shape { outline, is_body: true, .. } = &piece.draw {
            painter.add(Shape::closed_line(outline.iter().map(|point| transform * *point).collect(), stroke));
        }
    }
}

/// The shadow under blocks that have been picked up.
pub fn shadow(painter: &Painter, layout: &Layout, transform: TSTransform) {
    for piece in visible(painter, layout, transform) {
        if let Draw::Shape { outline, triangles, is_body: true, .. } = &piece.draw
            && (triangles.is_some() || std::ptr::eq(piece, &layout.pieces[0]))
        {
            let points = outline.iter().map(|point| transform * *point + egui::vec2(2.0, 4.0)).collect();
            fill(
                painter,
                points,
                triangles.as_ref(),
                Color32::from_black_alpha(40),
                Stroke::new(3.0, Color32::from_black_alpha(12)),
            );
        }
    }
}
