//! What a press, a drag and a release do with each tool.

use egui::{Modifiers, Pos2, Rect, Vec2};
use pounce_engine::{Art, Pixmap};
use pounce_ui::Touch;

use super::marks::Ink;
use super::sheet::{self, Sheet};
use crate::assets::clipboard::svg_around;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Tool {
    Select,
    #[default]
    Brush,
    Eraser,
    Fill,
    Line,
    Rectangle,
    Ellipse,
    Text,
    Dropper,
    Center,
}

/// Pixels that have been lifted off the sheet.
pub struct Selection {
    pub pixels: Pixmap,
    pub place: Rect,
    /// The sheet without them.
    under: Pixmap,
}

/// A sheet, and the work in progress on it.
pub struct Work {
    pub sheet: Sheet,
    pub selection: Option<Selection>,
    /// The box being dragged out to select.
    pub marquee: Option<Rect>,
    /// The sheet and the selection's place as the stroke began.
    before: Option<(Pixmap, Option<Rect>)>,
    start: Pos2,
    last: Pos2,
}

pub struct Stroke {
    pub tool: Tool,
    pub ink: Ink,
    pub is_filled: bool,
    pub modifiers: Modifiers,
    /// How near a handle counts as on it.
    pub grip: f32,
}

pub fn mirror(pixels: &Pixmap, about: Pos2, axis: usize) -> Pixmap {
    let (mut mirrored, mut place) = (sheet::blank(sheet::bounds(pixels).size()), sheet::bounds(pixels));
    place.min[axis] = (2.0 * about[axis]).round();
    place.max[axis] = (2.0 * about[axis]).round() - place.max[axis];
    sheet::stamp(&mut mirrored, pixels, place);
    mirrored
}

impl Work {
    pub fn new(sheet: Sheet) -> Self {
        Self { sheet, selection: None, marquee: None, before: None, start: Pos2::ZERO, last: Pos2::ZERO }
    }

    /// Returns whether the stroke is over and has changed the picture.
    pub fn touch(&mut self, touch: Touch, at: Pos2, stroke: &Stroke) -> bool {
        if touch == Touch::Down {
            self.start = at;
            self.last = at;
            self.selection.take_if(|selection| !selection.place.expand(stroke.grip).contains(at));
            self.before = Some((self.sheet.pixels.clone(), self.selection.as_ref().map(|selection| selection.place)));
            // Alt leaves a copy behind.
            if stroke.modifiers.alt
                && let Some(selection) = &mut self.selection
            {
                selection.under = self.sheet.pixels.clone();
            }
        }
        let Some((before, place)) = self.before.take() else { return false };
        let (mut reach, last) = (at - self.start, std::mem::replace(&mut self.last, at));
        if stroke.modifiers.shift && matches!(stroke.tool, Tool::Rectangle | Tool::Ellipse) {
            reach = Vec2::new(reach.x.signum(), reach.y.signum()) * reach.abs().max_elem();
        }
        let (pixels, dragged) =
            (&mut self.sheet.pixels, Rect::from_two_pos(self.start.floor(), (self.start + reach).floor()));
        let dragged = Rect { max: dragged.max + Vec2::splat(1.0), ..dragged };
        match (stroke.tool, place) {
            (Tool::Brush | Tool::Eraser, _) => stroke.ink.line(pixels, last, at),
            (Tool::Fill, _) if touch == Touch::Down => stroke.ink.flood(pixels, at),
            (Tool::Line | Tool::Rectangle | Tool::Ellipse, _) => {
                pixels.clone_from(&before);
                match stroke.tool {
                    Tool::Line => stroke.ink.line(pixels, self.start, at),
                    tool => stroke.ink.shape(pixels, dragged, tool == Tool::Ellipse, stroke.is_filled),
                }
            }
            (Tool::Select, Some(place)) if place.max.distance(self.start) <= stroke.grip => {
                self.put_selection(Rect { max: (place.max + reach.round()).max(place.min + Vec2::splat(1.0)), ..place })
            }
            (Tool::Select, Some(place)) => self.put_selection(place.translate(reach.round())),
            (Tool::Select, None) if touch == Touch::Up => {
                self.lift(if reach.length() < stroke.grip / 2.0 { None } else { Some(dragged) })
            }
            (Tool::Select, None) => self.marquee = Some(dragged),
            _ => {}
        }
        let has_changed = touch == Touch::Up && before != self.sheet.pixels;
        self.before = (touch != Touch::Up).then_some((before, place));
        has_changed
    }

    /// A click on the drawing takes all of it.
    fn lift(&mut self, area: Option<Rect>) {
        let (pixels, whole) = (&self.sheet.pixels, sheet::bounds(&self.sheet.pixels));
        let area = area
            .or_else(|| sheet::painted(pixels).filter(|all| all.contains(self.start)))
            .map(|area| area.intersect(whole));
        let lifted = |area: Rect| {
            let place = sheet::painted(&sheet::part(pixels, area)?)?.translate(area.min.to_vec2());
            let mut under = pixels.clone();
            Ink::ERASER.shape(&mut under, place, false, true);
            Some(Selection { pixels: sheet::part(pixels, place)?, place, under })
        };
        self.selection = area.and_then(lifted);
        self.marquee = None;
    }

    pub fn put_selection(&mut self, place: Rect) {
        if let Some(selection) = &mut self.selection {
            selection.place = place;
            self.sheet.pixels.clone_from(&selection.under);
            sheet::stamp(&mut self.sheet.pixels, &selection.pixels, place);
        }
    }

    /// The selection, for the clipboard.
    pub fn copy(&self) -> Option<String> {
        let (selection, Sheet { center, resolution, .. }) = (self.selection.as_ref()?, &self.sheet);
        let place = selection.place.translate(-center.to_vec2()) / *resolution;
        Some(svg_around(&pounce_ui::png(selection.pixels.clone()), place))
    }

    /// Makes an SVG the selection. Returns whether it could be read.
    pub fn paste(&mut self, svg: &str) -> bool {
        let art = Art::new(&svg.as_bytes().into());
        let [origin, size] =
            [art.origin(), art.size()].map(|pair| Vec2::new(pair.x as f32, pair.y as f32) * self.sheet.resolution);
        if art.problem().is_some() {
            return false;
        }
        let pixels = art.render(size.x.round() as u32, size.y.round() as u32);
        let place = sheet::bounds(&pixels).translate((self.sheet.center + origin).round().to_vec2());
        self.selection = Some(Selection { pixels, place, under: self.sheet.pixels.clone() });
        self.put_selection(place);
        true
    }

    pub fn delete_selection(&mut self) {
        self.selection.take().into_iter().for_each(|selection| self.sheet.pixels = selection.under);
    }

    /// Flips the selection, or else everything.
    pub fn flip(&mut self, axis: usize) {
        match &mut self.selection {
            Some(selection) => {
                selection.pixels = mirror(&selection.pixels, sheet::bounds(&selection.pixels).center(), axis);
                let place = selection.place;
                self.put_selection(place);
            }
            None => self.sheet.pixels = mirror(&self.sheet.pixels, self.sheet.center, axis),
        }
    }
}
