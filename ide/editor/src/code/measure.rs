//! The first half of layout: how big each block is, and where along its row each word and input goes.

use egui::{Vec2, vec2};
use pounce_blocks::{Block, Kind, Op, Shape, SignaturePart, SlotKind};
use pounce_ui::{self as ui, Icon, msg};

use super::wording::{Word, slot_text, words};

/// Gives a text's width in canvas units: bold for labels, or regular for what people type.
pub type Metrics<'a> = &'a dyn Fn(&str, bool) -> f32;

const STACK_ROW: f32 = 48.0;
const REPORTER_ROW: f32 = 40.0;
pub const FIELD: f32 = 32.0;
const EMPTY_MOUTH: f32 = 24.0;
/// The height of a C block's lower arms.
pub const ARM: f32 = 32.0;
const GAP: f32 = 8.0;
/// From one line of a wrapped block to the next.
pub const LINE: f32 = 38.0;
const LONGEST_FIELD: usize = 60;

pub enum Element<'a> {
    Words(String),
    Icon(Icon),
    /// A slot that no reporter covers, with the text that it shows.
    Field(usize, SlotKind, String),
    Reporter(usize, SlotKind, Measured<'a>),
    /// An input on a `define` hat: its place in the signature's parts, its name, and whether it is a boolean.
    Parameter(usize, String, bool),
}

pub struct Measured<'a> {
    pub block: &'a Block,
    pub size: Vec2,
    pub row: f32,
    /// Each with its distance from the block's left edge, and its size.
    pub elements: Vec<(f32, Vec2, Element<'a>)>,
    /// The indices of the elements that begin a further line.
    pub breaks: Vec<usize>,
    /// Each with its height.
    pub bodies: Vec<(f32, Vec<Measured<'a>>)>,
}

impl Element<'_> {
    fn size(&self, metrics: Metrics<'_>) -> Vec2 {
        match self {
            Self::Words(text) => vec2(metrics(text, true), 20.0),
            Self::Icon(_) => vec2(26.0, 26.0),
            Self::Field(_, SlotKind::Boolean, _) => vec2(48.0, FIELD),
            Self::Field(_, SlotKind::Color, _) => vec2(40.0, FIELD),
            Self::Field(_, SlotKind::Menu(_) | SlotKind::Field(_), text) => vec2(metrics(text, true) + 40.0, FIELD),
            Self::Field(_, _, text) => vec2((metrics(text, false) + 22.0).max(40.0), FIELD),
            Self::Reporter(_, _, inner) => inner.size,
            Self::Parameter(_, name, boolean) => {
                vec2(metrics(name, true) + if *boolean { 40.0 } else { 24.0 }, 36.0).max(vec2(40.0, 0.0))
            }
        }
    }

    /// The space between this and the end of a block of this shape and height.
    fn margin(&self, outer: Shape, height: f32, own: f32) -> f32 {
        let is_pointed = matches!(self, Self::Field(_, SlotKind::Boolean, _))
            || matches!(self, Self::Reporter(_, _, inner) if inner.block.shape() == Shape::Boolean);
        let (is_square, spare) = (
            matches!(self, Self::Words(_) | Self::Icon(_) | Self::Field(_, SlotKind::Field(_), _)),
            (height - own) / 2.0,
        );
        match outer {
            Shape::Reporter if is_square => (height / 4.0).max(12.0),
            Shape::Boolean if is_square => height / 2.0,
            Shape::Boolean if !is_pointed => spare + own / 4.0 + 4.0,
            Shape::Reporter | Shape::Boolean => {
                spare.clamp(4.0, 12.0) + if outer == Shape::Boolean { 3.0 } else { 0.0 }
            }
            _ => GAP + if is_square { 2.0 } else { 0.0 },
        }
    }
}

fn shorten(text: &str) -> String {
    let mut short: String = text.chars().take(LONGEST_FIELD).map(|c| if c == '\n' { '¶' } else { c }).collect();
    short.extend(text.chars().nth(LONGEST_FIELD).map(|_| '…'));
    short
}

fn elements<'a>(block: &'a Block, metrics: Metrics<'_>) -> Vec<Element<'a>> {
    if let Kind::Define(signature) = &block.kind {
        let element = |(index, part): (usize, SignaturePart)| match part {
            SignaturePart::Label(text) => Element::Words(ui::own(&text)),
            SignaturePart::Input(input) => Element::Parameter(index, ui::own(&input.name), input.boolean),
        };
        return [Element::Words(msg::WORD_DEFINE.text())]
            .into_iter()
            .chain(signature.parts().into_iter().enumerate().map(element))
            .collect();
    }
    let is_named = block.op().is_none_or(Op::is_name);
    let element = |word: Word| match word {
        Word::Text(text) => Some(match text.as_str() {
            _ if is_named => Element::Words(shorten(&text)),
            "@greenFlag" => Element::Icon(Icon::Flag),
            "@turnRight" => Element::Icon(Icon::TurnRight),
            "@turnLeft" => Element::Icon(Icon::TurnLeft),
            _ => Element::Words(text),
        }),
        Word::Slot(index, kind) => block.slots.get(index).map(|slot| match &slot.block {
            Some(inner) => Element::Reporter(index, kind, measure(inner, metrics)),
            None => Element::Field(index, kind, shorten(&slot_text(&slot.text, kind))),
        }),
    };
    words(block).into_iter().filter_map(element).collect()
}

pub fn measure<'a>(block: &'a Block, metrics: Metrics<'_>) -> Measured<'a> {
    let (shape, is_definition) = (block.shape(), matches!(block.kind, Kind::Define(_)));
    let mut elements: Vec<_> =
        elements(block, metrics).into_iter().map(|element| (0.0, element.size(metrics), element)).collect();
    let tallest = elements.iter().map(|(_, size, _)| size.y).fold(0.0, f32::max);
    let row =
        if is_definition { 60.0 } else { (tallest + 8.0).max(if shape.is_value() { REPORTER_ROW } else { STACK_ROW }) };
    let margin = |end: Option<&(f32, Vec2, Element<'_>)>| {
        end.map_or(GAP, |(_, size, element)| element.margin(shape, row, size.y))
    };
    let (mut x, last_margin) = (margin(elements.first()), margin(elements.last()));
    for (index, (left, size, element)) in elements.iter_mut().enumerate() {
        // An input must clear the notch above it, and a definition's label sits in a block of its own.
        let is_input = matches!(element, Element::Field(..) | Element::Reporter(..));
        *left = if is_input && !shape.is_value() && shape != Shape::Hat {
            x.max(48.0)
        } else {
            x + if is_definition && index == 1 { 12.0 } else { 0.0 }
        };
        x = *left + size.x + GAP;
    }
    let least = match shape {
        _ if is_definition => 160.0,
        Shape::Hat => 108.0,
        Shape::Reporter | Shape::Boolean => row,
        Shape::Stack | Shape::Cap => 64.0,
        _ => 160.0,
    };
    let body = |blocks: &'a Vec<Block>| {
        let stack: Vec<_> = blocks.iter().map(|inner| measure(inner, metrics)).collect();
        (stack.iter().map(|inner| inner.size.y).sum::<f32>().max(EMPTY_MOUTH), stack)
    };
    let bodies: Vec<_> = block.bodies.iter().map(body).collect();
    let size = vec2(
        (x - GAP + last_margin + if is_definition { 12.0 } else { 0.0 }).max(least),
        row + bodies.iter().map(|(height, _)| height + ARM).sum::<f32>(),
    );
    Measured { block, size, row, elements, breaks: Vec::new(), bodies }
}

impl Measured<'_> {
    /// Breaks a block's row into lines that fit a width. A value stays on one line.
    pub fn wrap(&mut self, width: f32) {
        const INDENT: f32 = 24.0;
        if self.size.x <= width || self.block.shape().is_value() {
            return;
        }
        let (mut shift, mut right) = (0.0, 0.0_f32);
        for index in 0..self.elements.len() {
            // Words stay with the input that follows them, if the two fit a line.
            let end = |index: usize| self.elements[index].0 + self.elements[index].1.x + GAP + 2.0;
            let (left, is_label) = (self.elements[index].0, matches!(self.elements[index].2, Element::Words(_)));
            let has_input = is_label && index + 1 < self.elements.len() && end(index + 1) - left + INDENT <= width;
            let (own_end, reach) = (end(index), end(index + usize::from(has_input)));
            if index > 0 && reach - shift > width {
                shift = left - INDENT;
                self.breaks.push(index);
            }
            self.elements[index].0 -= shift;
            right = right.max(own_end - shift);
        }
        let added = self.breaks.len() as f32 * LINE;
        self.row += added;
        self.size = vec2(right.max(160.0), self.size.y + added);
    }
}
