//! Lays a script out as shapes, text, hit boxes and snap points. It is pure, and painting, picking and snapping
//! all read what it gives. Coordinates are canvas units from the top left of the first block.

use std::cell::OnceCell;

use egui::{Color32, Pos2, Rect, Vec2, pos2, vec2};
use pounce_blocks::{Block, BlockId, Comment, Kind, Op, Place, Shape, SlotKind, parse_color};
use pounce_ui::{self as ui, Icon, msg, rgb};

use super::measure::{ARM, Element, LINE, Measured, Metrics, measure};
use super::shapes::{self, HAT_HEIGHT, Mouth, NOTCH_DEPTH, SPINE, Top};

const NOTE_WIDTH: f32 = 560.0;
const NOTE_LINE: f32 = 23.0;

pub enum Draw {
    /// `is_body` marks a block's own outline, as against a slot's. A convex shape has no triangles, and
    /// another's are found when it is first painted.
    Shape {
        outline: Vec<Pos2>,
        triangles: Option<OnceCell<Vec<u32>>>,
        fill: Color32,
        edge: Color32,
        is_body: bool,
    },
    /// It starts at the left of its bounds.
    Text {
        text: String,
        bold: bool,
        color: Color32,
    },
    Icon(Icon),
    /// What was typed in a slot, in the middle of its bounds.
    Typed(String),
    /// Ties a comment to its block.
    Thread(Pos2, Pos2),
}

pub struct Piece {
    pub bounds: Rect,
    pub block: Option<BlockId>,
    pub draw: Draw,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spot {
    Body,
    Slot(usize, SlotKind),
    /// An index into a definition's parts.
    Parameter(usize),
    Comment,
}

#[derive(Clone, Copy)]
pub struct Hit {
    pub rect: Rect,
    pub block: BlockId,
    pub spot: Spot,
}

pub struct Snap {
    pub place: Place,
    /// A stack's corner, or the middle of a slot's left edge.
    pub at: Pos2,
    /// The slot, if that is what it is.
    pub slot: Option<(Rect, SlotKind)>,
}

pub struct Layout {
    /// In the order of painting.
    pub pieces: Vec<Piece>,
    /// Later ones are on top.
    pub hits: Vec<Hit>,
    pub snaps: Vec<Snap>,
    pub bounds: Rect,
    /// From the first block's top to the last block's bottom.
    pub height: f32,
}

fn shade(color: Color32, darker: f32) -> Color32 {
    color.lerp_to_gamma(rgb(0x1c1030), darker)
}

/// Blocks that are wider than `width` are wrapped.
pub fn layout(blocks: &[Block], metrics: Metrics<'_>, width: f32) -> Layout {
    let mut layout = Layout::empty();
    let mut stack: Vec<_> = blocks.iter().map(|block| measure(block, metrics)).collect();
    stack.iter_mut().for_each(|measured| measured.wrap(width));
    let mut comments = Vec::new();
    layout.height = layout.stack(&stack, Pos2::ZERO, &mut comments);
    layout.grey_out(blocks);
    let (mut free_y, rows) = (f32::MIN, layout.hits.iter().map(|hit| hit.rect).collect::<Vec<_>>());
    for (block, comment, row) in comments {
        let note = Note::new(comment, metrics);
        let shift = Vec2::from(comment.shift.map(|by| by as f32));
        // A script's heading goes above it. Other comments go beside their blocks, clear of those below.
        if block == blocks[0].id && comment.frame.is_none() && blocks[0].shape() == Shape::Hat {
            layout.note(&note, pos2(0.0, -HAT_HEIGHT - 8.0 - note.size.y) + shift, Some(block));
            continue;
        }
        let top = (row.top() + 4.0).max(free_y);
        let beside = rows
            .iter()
            .filter(|other| other.top() < top + note.size.y && other.bottom() > top)
            .map(|other| other.right());
        let corner = pos2(beside.fold(row.right(), f32::max) + 24.0, top) + shift;
        layout.add(
            Rect::from_two_pos(row.right_center(), corner),
            Some(block),
            Draw::Thread(row.right_center(), corner + vec2(0.0, 20.0)),
        );
        free_y = layout.note(&note, corner, Some(block)).bottom() - shift.y + 6.0;
    }
    layout
}

/// A comment that belongs to no block.
pub fn layout_comment(comment: &Comment, metrics: Metrics<'_>) -> Layout {
    let mut layout = Layout::empty();
    layout.height = layout.note(&Note::new(comment, metrics), Pos2::ZERO, None).height();
    layout
}

struct Note {
    lines: Vec<String>,
    size: Vec2,
}

impl Note {
    fn new(comment: &Comment, metrics: Metrics<'_>) -> Self {
        let widest = comment.frame.map_or(NOTE_WIDTH, |[_, _, width, _]| (width as f32).clamp(200.0, NOTE_WIDTH));
        let mut lines: Vec<String> = Vec::new();
        for paragraph in ui::own(&comment.text).split('\n').take(200) {
            lines.push(String::new());
            for word in ui::own(paragraph).split_inclusive(|c: char| c == ' ' || c >= '\u{2e80}').take(2000) {
                match lines.last_mut() {
                    Some(line) if line.is_empty() || metrics(format!("{line}{word}").trim_end(), false) <= widest => {
                        line.push_str(word)
                    }
                    _ => lines.push(word.to_owned()),
                }
            }
        }
        if comment.minimized && lines.len() > 1 {
            lines = vec![format!("{}…", lines[0].trim_end())];
        }
        let width = lines.iter().map(|line| metrics(line.trim_end(), false)).fold(120.0, f32::max);
        Self { size: vec2(width + 24.0, lines.len() as f32 * NOTE_LINE + 16.0), lines }
    }
}

type Comments<'a> = Vec<(BlockId, &'a Comment, Rect)>;

impl Layout {
    fn empty() -> Self {
        Self { pieces: Vec::new(), hits: Vec::new(), snaps: Vec::new(), bounds: Rect::NOTHING, height: 0.0 }
    }

    /// Greys the blocks that are turned off, with all that is in them. A hat takes its whole script along.
    fn grey_out(&mut self, blocks: &[Block]) {
        let mut off = std::collections::HashSet::new();
        let is_all_off = blocks.first().is_some_and(|top| top.is_off && top.shape() == Shape::Hat);
        for block in blocks {
            block.walk(&mut |block| {
                if block.is_off && !off.contains(&block.id) {
                    block.walk(&mut |inner| {
                        off.insert(inner.id);
                    });
                }
            });
        }
        for piece in
            self.pieces.iter_mut().filter(|piece| is_all_off || piece.block.is_some_and(|id| off.contains(&id)))
        {
            if let Draw::Shape { fill, edge, .. } = &mut piece.draw
                && *fill != Color32::WHITE
            {
                *fill = fill.lerp_to_gamma(rgb(0xa9a9b6), 0.85);
                *edge = rgb(0x8e8e9c);
            }
        }
    }

    pub fn pick(&self, point: Pos2) -> Option<Hit> {
        self.hits.iter().rev().find(|hit| hit.rect.contains(point)).copied()
    }

    pub fn find(&self, block: BlockId, wanted: impl Fn(Spot) -> bool) -> Option<Hit> {
        self.hits.iter().find(|hit| hit.block == block && wanted(hit.spot)).copied()
    }

    fn add(&mut self, bounds: Rect, block: Option<BlockId>, draw: Draw) {
        self.bounds = self.bounds.union(bounds);
        self.pieces.push(Piece { bounds, block, draw });
    }

    fn convex(&mut self, block: Option<BlockId>, outline: Vec<Pos2>, fill: Color32, edge: Color32, is_body: bool) {
        self.add(Rect::from_points(&outline), block, Draw::Shape { outline, triangles: None, fill, edge, is_body });
    }

    fn concave(&mut self, block: BlockId, outline: Vec<Pos2>, fill: Color32, edge: Color32, is_body: bool) {
        let triangles = Some(OnceCell::new());
        self.add(Rect::from_points(&outline), Some(block), Draw::Shape { outline, triangles, fill, edge, is_body });
    }

    fn text(&mut self, block: Option<BlockId>, bounds: Rect, text: &str, bold: bool, color: Color32) {
        self.add(bounds, block, Draw::Text { text: text.to_owned(), bold, color });
    }

    fn note(&mut self, note: &Note, corner: Pos2, block: Option<BlockId>) -> Rect {
        let rect = Rect::from_min_size(corner, note.size);
        self.convex(block, shapes::rounded(rect, 8.0), rgb(0xfff7cf), rgb(0xe6cf6e), false);
        for (index, line) in note.lines.iter().enumerate() {
            let bounds = Rect::from_min_size(
                corner + vec2(12.0, 8.0 + index as f32 * NOTE_LINE),
                vec2(note.size.x - 24.0, NOTE_LINE),
            );
            self.text(block, bounds, line, false, rgb(0x57491a));
        }
        self.hits.extend(block.map(|block| Hit { rect, block, spot: Spot::Comment }));
        rect
    }

    /// Returns the stack's height.
    fn stack<'a>(&mut self, stack: &[Measured<'a>], corner: Pos2, comments: &mut Comments<'a>) -> f32 {
        let mut y = 0.0;
        for measured in stack {
            self.block(measured, corner + vec2(0.0, y), comments);
            y += measured.size.y;
            if !measured.block.shape().is_cap() && !measured.block.shape().is_value() {
                self.snaps.push(Snap { place: Place::After(measured.block.id), at: corner + vec2(0.0, y), slot: None });
            }
        }
        y
    }

    fn block<'a>(&mut self, measured: &Measured<'a>, corner: Pos2, comments: &mut Comments<'a>) {
        let (block, rect) = (measured.block, Rect::from_min_size(corner, measured.size));
        let (id, shape, color) = (block.id, block.shape(), ui::category_color(block.category()));
        let (edge, row) = (shade(color, 0.22), Rect::from_min_size(corner, vec2(rect.width(), measured.row)));
        let (mut mouths, mut y) = (Vec::new(), row.bottom());
        for (height, body) in &measured.bodies {
            mouths.push(Mouth {
                top: y,
                bottom: y + height,
                has_tab: body.last().is_none_or(|last| !last.block.shape().is_cap()),
            });
            y += height + ARM;
        }
        let top = match (&block.kind, shape) {
            (Kind::Define(_), _) => Top::Dome,
            (_, Shape::Hat) => Top::Hat,
            _ => Top::Notch,
        };
        match shape {
            Shape::Reporter => self.convex(Some(id), shapes::pill(rect), color, edge, true),
            Shape::Boolean => self.convex(Some(id), shapes::hexagon(rect), color, edge, true),
            _ => self.concave(id, shapes::stack(rect, top, &mouths, !shape.is_cap()), color, edge, true),
        }
        if let (Top::Dome, Some((left, ..))) = (top, measured.elements.get(1)) {
            let prototype =
                Rect::from_min_max(corner + vec2(left - 12.0, -2.0), rect.max - vec2(10.0, NOTCH_DEPTH + 6.0));
            self.concave(id, shapes::stack(prototype, Top::Notch, &[], true), shade(color, 0.12), edge, false);
        }
        let lift = if top == Top::Notch { 0.0 } else { HAT_HEIGHT * 0.75 };
        self.hits.push(Hit { rect: row.with_min_y(row.top() - lift), block: id, spot: Spot::Body });
        comments.extend(block.comment.as_deref().map(|comment| (id, comment, row)));
        let middle = row.center().y
            + if top == Top::Dome {
                -6.0
            } else if shape.is_value() {
                0.0
            } else {
                2.0
            };
        for (index, (left, size, element)) in measured.elements.iter().enumerate() {
            let line = measured.breaks.iter().filter(|first| **first <= index).count();
            let middle = middle + (line as f32 - measured.breaks.len() as f32 / 2.0) * LINE;
            self.element(
                block,
                element,
                Rect::from_min_size(pos2(corner.x + left, middle - size.y / 2.0), *size),
                comments,
            );
        }
        for (index, (mouth, (_, body))) in mouths.iter().zip(&measured.bodies).enumerate() {
            let arm = Rect::from_min_size(pos2(corner.x, mouth.bottom), vec2(rect.width(), ARM));
            let spine = Rect::from_min_max(pos2(corner.x, mouth.top), pos2(corner.x + SPINE, mouth.bottom));
            self.hits.extend([spine, arm].map(|rect| Hit { rect, block: id, spot: Spot::Body }));
            if index + 1 < mouths.len() {
                self.text(
                    Some(id),
                    arm.shrink2(vec2(10.0, 0.0)).translate(vec2(0.0, 2.0)),
                    &msg::WORD_ELSE.text(),
                    true,
                    Color32::WHITE,
                );
            } else if block.op().is_some_and(|op| !matches!(op, Op::If | Op::IfElse | Op::AllAtOnce)) {
                self.add(
                    Rect::from_center_size(arm.right_center() - vec2(20.0, 0.0), Vec2::splat(22.0)),
                    Some(id),
                    Draw::Icon(Icon::Loop),
                );
            }
            self.snaps.push(Snap { place: Place::Inside(id, index), at: spine.right_top(), slot: None });
            self.stack(body, spine.right_top(), comments);
        }
    }

    fn element<'a>(&mut self, block: &Block, element: &Element<'a>, rect: Rect, comments: &mut Comments<'a>) {
        let (id, color) = (Some(block.id), ui::category_color(block.category()));
        let edge = shade(color, 0.22);
        if let Element::Field(index, kind, _) | Element::Reporter(index, kind, _) = element {
            self.snaps.push(Snap {
                place: Place::Slot(block.id, *index),
                at: rect.left_center(),
                slot: Some((rect, *kind)),
            });
        }
        match element {
            Element::Words(text) => self.text(id, rect, text, true, Color32::WHITE),
            Element::Icon(icon) => self.add(rect, id, Draw::Icon(*icon)),
            Element::Reporter(_, _, inner) => self.block(inner, rect.min, comments),
            Element::Parameter(index, name, boolean) => {
                self.convex(id, if *boolean { shapes::hexagon(rect) } else { shapes::pill(rect) }, color, edge, false);
                self.text(id, rect.shrink2(vec2(if *boolean { 20.0 } else { 12.0 }, 0.0)), name, true, Color32::WHITE);
                self.hits.push(Hit { rect, block: block.id, spot: Spot::Parameter(*index) });
            }
            Element::Field(_, SlotKind::Boolean, _) => self.convex(id, shapes::hexagon(rect), edge, edge, false),
            Element::Field(index, kind, text) => {
                self.hits.push(Hit { rect, block: block.id, spot: Spot::Slot(*index, *kind) });
                match kind {
                    SlotKind::Color => {
                        let [r, g, b] = parse_color(text).unwrap_or_default();
                        self.convex(id, shapes::pill(rect), Color32::from_rgb(r, g, b), Color32::WHITE, false);
                    }
                    SlotKind::Menu(_) | SlotKind::Field(_) => {
                        let outline = if matches!(kind, SlotKind::Menu(_)) {
                            shapes::pill(rect)
                        } else {
                            shapes::rounded(rect, 5.0)
                        };
                        self.convex(id, outline, shade(color, 0.12), edge, false);
                        self.text(id, rect.shrink2(vec2(11.0, 0.0)), text, true, Color32::WHITE);
                        self.add(
                            Rect::from_center_size(rect.right_center() - vec2(15.0, 0.0), Vec2::splat(24.0)),
                            id,
                            Draw::Icon(Icon::Caret),
                        );
                    }
                    _ => {
                        self.convex(id, shapes::pill(rect), Color32::WHITE, edge, false);
                        self.add(rect, id, Draw::Typed(text.clone()));
                    }
                }
            }
        }
    }
}
