//! A drawing, what is chosen in it, and what a press, a drag and a release do with each tool.

use std::f64::consts::PI;

use egui::Modifiers;
use kurbo::{Affine, BezPath, Point, Rect, Vec2};
use pounce_ui::Touch;

use super::drawing::{Drawing, Item};
use super::erase::erase;
use super::leaves::{Leaf, set_path};
use super::paint::{Paint, Pattern};
use super::reshape::Reshaping;
use super::xml::{Element, rounded};

#[derive(Clone, Copy, PartialEq)]
pub enum Tool {
    Select,
    Reshape,
    Brush,
    Eraser,
    Fill,
    Text,
    Line,
    Ellipse,
    Rectangle,
    Center,
}

/// What new things are drawn with.
#[derive(Clone)]
pub struct Style {
    pub fill: Paint,
    pub outline: Paint,
    pub outline_width: f64,
    pub brush_width: f64,
    pub face: &'static str,
}

/// One event of the pointer.
pub struct Press {
    pub touch: Touch,
    pub at: Point,
    /// How near a handle counts as on it.
    pub reach: f64,
    pub modifiers: Modifiers,
}

#[derive(Clone, Copy)]
enum Hold {
    Move,
    /// The handle's side of the middle on each axis: -1, 0 or 1.
    Scale(Vec2),
    Turn,
    Marquee,
}

pub struct Work {
    pub drawing: Drawing,
    /// The indices of items, in order.
    pub chosen: Vec<usize>,
    pub reshaping: Option<Reshaping>,
    /// The text that is being typed: its item, its address there, and its words.
    pub typing: Option<(usize, Vec<usize>, String)>,
    pub marquee: Option<Rect>,
    /// The pointer's way since it was pressed.
    pub trail: Vec<Point>,
    /// Of each item, as of the last finished change.
    bounds: Vec<Option<Rect>>,
    before: Vec<Item>,
    hold: Hold,
    /// How the chosen items have been moved by the drag that is under way.
    pub pending: Affine,
}

/// The handles of a box, each with its side of the middle.
pub fn handles(bounds: Rect) -> impl Iterator<Item = (Vec2, Point)> {
    let sides = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0), (0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
    sides.into_iter().map(move |(x, y)| {
        (Vec2::new(x, y), bounds.center() + Vec2::new(x * bounds.width(), y * bounds.height()) / 2.0)
    })
}

/// Where the handle that turns a box is.
pub fn knob(bounds: Rect, reach: f64) -> Point {
    Point::new(bounds.center().x, bounds.y0 - 4.0 * reach)
}

pub fn about(point: Point, matrix: Affine) -> Affine {
    Affine::translate(point.to_vec2()) * matrix * Affine::translate(-point.to_vec2())
}

/// A curve that rounds off a trail's corners.
fn smoothed(trail: &[Point]) -> BezPath {
    let mut path = BezPath::new();
    path.move_to(trail[0]);
    trail[1..].windows(2).for_each(|pair| path.quad_to(pair[0], pair[0].midpoint(pair[1])));
    // A click leaves a dot.
    path.line_to(trail[trail.len() - 1] + Vec2::new(0.01, 0.0));
    path
}

fn snapped(angle: f64, step: f64) -> f64 {
    (angle / step).round() * step
}

impl Work {
    pub fn new(drawing: Drawing) -> Self {
        let (chosen, reshaping, typing, marquee, trail, before) = Default::default();
        Self {
            bounds: drawing.bounds(),
            drawing,
            chosen,
            reshaping,
            typing,
            marquee,
            trail,
            before,
            hold: Hold::Move,
            pending: Affine::IDENTITY,
        }
    }

    pub fn measure(&mut self) {
        self.bounds = self.drawing.bounds();
    }

    pub fn bounds_of(&self, items: &[usize]) -> Option<Rect> {
        items.iter().filter_map(|item| *self.bounds.get(*item)?).reduce(|a, b| a.union(b))
    }

    /// The front shape at a point. One with no fill counts within its outline only if `takes_hollows`.
    fn pick(&self, at: Point, reach: f64, takes_hollows: bool) -> Option<(usize, Leaf)> {
        let near = (0..self.bounds.len())
            .rev()
            .filter(|item| self.bounds[*item].is_some_and(|bounds| bounds.inflate(reach, reach).contains(at)));
        let is_hit =
            |leaf: &Leaf| leaf.is_edge_at(at, reach) || ((leaf.is_filled() || takes_hollows) && leaf.encloses(at));
        near.into_iter().find_map(|item| {
            let (shapes, others): (Vec<_>, Vec<_>) =
                self.drawing.leaves(item).into_iter().rev().partition(|leaf| leaf.path.is_some());
            Some((item, shapes.into_iter().find(is_hit).or(others.into_iter().next())?))
        })
    }

    /// Returns whether it is over, and has changed the drawing.
    pub fn press(&mut self, tool: Tool, style: &Style, press: &Press) -> bool {
        let last = self.trail.last().copied().filter(|_| press.touch != Touch::Down);
        if press.touch == Touch::Down {
            self.trail.clear();
            self.before.clone_from(&self.drawing.items);
        } else if last.is_none() {
            return false;
        }
        let is_freehand = matches!(tool, Tool::Brush | Tool::Eraser) && press.touch == Touch::Move;
        if !is_freehand || last.is_some_and(|last| last.distance(press.at) > press.reach) {
            self.trail.push(press.at);
        }
        let (is_up, has_moved) = (
            press.touch == Touch::Up,
            self.trail.iter().any(|point| point.distance(self.trail[0]) > press.reach / 3.0),
        );
        let has_changed = match tool {
            Tool::Select => self.select(press, has_moved),
            Tool::Reshape => self.reshape(press, press.at - last.unwrap_or(press.at)) && has_moved,
            Tool::Eraser if is_up => {
                erase(&mut self.drawing, &smoothed(&self.trail), 4.0 * style.brush_width);
                true
            }
            Tool::Fill if is_up => self.fill(style, press),
            Tool::Text if is_up => self.begin_text(style, press),
            Tool::Center if is_up => {
                self.drawing.center = press.at.round();
                true
            }
            Tool::Brush | Tool::Line | Tool::Ellipse | Tool::Rectangle if has_moved || tool == Tool::Brush => {
                self.drawing.items.clone_from(&self.before);
                self.drawing.add(self.shape(tool, style, press));
                true
            }
            _ => false,
        };
        if is_up {
            self.trail.clear();
        }
        is_up && has_changed
    }

    fn shape(&self, tool: Tool, style: &Style, press: &Press) -> Element {
        let (start, mut reach) = (self.trail[0], press.at - self.trail[0]);
        if press.modifiers.shift && tool == Tool::Line {
            reach = Vec2::from_angle(snapped(reach.angle(), PI / 4.0)) * reach.length();
        } else if press.modifiers.shift {
            reach = Vec2::new(reach.x.signum(), reach.y.signum()) * reach.x.abs().max(reach.y.abs());
        }
        let (rect, mut element) = (Rect::from_points(start, start + reach), Element::new("path"));
        let (nothing, solid) = (Paint { pattern: Pattern::None, ..style.fill }, |paint: Paint| {
            if paint.pattern == Pattern::None { Paint::solid(paint.colors[0]) } else { paint }
        });
        let (path, fill, outline, width) = match tool {
            Tool::Brush => (smoothed(&self.trail), nothing, solid(style.fill), style.brush_width),
            Tool::Line => (
                kurbo::Shape::to_path(&kurbo::Line::new(start, start + reach), 1.0),
                nothing,
                solid(style.outline),
                style.outline_width.max(1.0),
            ),
            Tool::Ellipse => {
                element =
                    Element::new("ellipse").with("cx", rounded(rect.center().x)).with("cy", rounded(rect.center().y));
                element = element.with("rx", rounded(rect.width() / 2.0)).with("ry", rounded(rect.height() / 2.0));
                (BezPath::new(), style.fill, style.outline, style.outline_width)
            }
            _ => (kurbo::Shape::to_path(&rect, 1.0), style.fill, style.outline, style.outline_width),
        };
        if tool != Tool::Ellipse {
            set_path(&mut element, &path);
        }
        fill.write(&mut element, "fill");
        outline.write(&mut element, "stroke");
        element.with("stroke-width", width).with("stroke-linecap", "round").with("stroke-linejoin", "round")
    }

    fn take_hold(&mut self, Press { at, reach, modifiers, .. }: &Press) -> Hold {
        if let Some(bounds) = self.bounds_of(&self.chosen) {
            // The handles of a small box must leave its middle free.
            let grip = reach.min(bounds.width().max(bounds.height()) / 4.0);
            if knob(bounds, *reach).distance(*at) <= *reach {
                return Hold::Turn;
            } else if let Some((side, _)) = handles(bounds).find(|(_, handle)| handle.distance(*at) <= grip) {
                return Hold::Scale(side);
            }
        }
        let picked = self.pick(*at, reach / 2.0, false).map(|(item, _)| item);
        if !modifiers.shift && picked.is_none_or(|item| !self.chosen.contains(&item)) {
            self.chosen.clear();
        }
        let Some(item) = picked else { return Hold::Marquee };
        match self.chosen.binary_search(&item) {
            Err(place) => self.chosen.insert(place, item),
            Ok(place) if modifiers.shift => drop(self.chosen.drain(place..=place)),
            Ok(_) => {}
        }
        Hold::Move
    }

    fn select(&mut self, press: &Press, has_moved: bool) -> bool {
        if press.touch == Touch::Down {
            self.hold = self.take_hold(press);
        }
        let (start, at, bounds) = (self.trail[0], press.at, self.bounds_of(&self.chosen).unwrap_or_default());
        self.pending = match self.hold {
            _ if !has_moved => return false,
            Hold::Marquee => {
                let area = Rect::from_points(start, at);
                self.marquee = (press.touch != Touch::Up).then_some(area);
                let is_taken = |item: &usize| {
                    self.bounds[*item].is_some_and(|bounds| bounds.overlaps(area) && !bounds.contains_rect(area))
                };
                self.chosen = (0..self.bounds.len())
                    .filter(|item| is_taken(item) || (press.modifiers.shift && self.chosen.contains(item)))
                    .collect();
                return false;
            }
            Hold::Move => Affine::translate(at - start),
            Hold::Turn => {
                let angle = (at - bounds.center()).angle() - (start - bounds.center()).angle();
                about(
                    bounds.center(),
                    Affine::rotate(if press.modifiers.shift { snapped(angle, PI / 12.0) } else { angle }),
                )
            }
            Hold::Scale(side) => {
                let size = Vec2::new(side.x * bounds.width(), side.y * bounds.height());
                let factor = |grown: f64, length: f64| {
                    if length == 0.0 {
                        1.0
                    } else {
                        (1.0 + grown / length).abs().max(0.01).copysign(1.0 + grown / length)
                    }
                };
                let (mut x, mut y) = (factor(at.x - start.x, size.x), factor(at.y - start.y, size.y));
                // A corner keeps the shape, unless Shift is down.
                if side.x * side.y != 0.0 && !press.modifiers.shift {
                    x = factor((at - start).dot(size), size.length_squared());
                    y = x;
                }
                about(bounds.center() - size / 2.0, Affine::scale_non_uniform(x, y))
            }
        };
        self.drawing.items.clone_from(&self.before);
        self.chosen.iter().for_each(|item| self.drawing.transform(*item, self.pending));
        if press.touch == Touch::Up {
            self.pending = Affine::IDENTITY;
        }
        !self.chosen.is_empty()
    }

    fn reshape(&mut self, press: &Press, step: Vec2) -> bool {
        if press.touch == Touch::Down
            && !self.reshaping.as_mut().is_some_and(|reshaping| reshaping.grab(press.at, press.reach))
        {
            self.reshaping = self.pick(press.at, press.reach, false).and_then(|(item, leaf)| Reshaping::of(item, leaf));
        }
        let Some(reshaping) = self.reshaping.as_mut().filter(|reshaping| reshaping.chosen.is_some()) else {
            return false;
        };
        if step != Vec2::ZERO {
            reshaping.drag(step, press.modifiers.alt);
            reshaping.write(&mut self.drawing);
        }
        true
    }

    /// A line takes the colour itself. Anything else takes it inside.
    fn fill(&mut self, style: &Style, press: &Press) -> bool {
        let Some((item, leaf)) = self.pick(press.at, 0.0, true) else { return false };
        let property = if !leaf.is_filled() && leaf.is_edge_at(press.at, 0.0) { "stroke" } else { "fill" };
        self.drawing.items[item].edit().at(&leaf.address).map(|element| style.fill.write(element, property)).is_some()
    }

    /// Takes up the text that is pressed on, or begins a new one. Returns whether an empty one was dropped.
    fn begin_text(&mut self, style: &Style, press: &Press) -> bool {
        if self.typing.is_some() {
            return self.end_text();
        }
        let (item, address) = match self.pick(press.at, 0.0, false).filter(|(_, leaf)| leaf.style.name == "text") {
            Some((item, leaf)) => (item, leaf.address),
            None => {
                let mut text =
                    Element::new("text").with("font-size", 24).with("font-family", style.face).with("stroke", "none");
                Paint {
                    pattern: if style.fill.pattern == Pattern::None { Pattern::Solid } else { style.fill.pattern },
                    ..style.fill
                }
                .write(&mut text, "fill");
                (
                    self.drawing.add(text.transformed(Affine::translate(press.at.to_vec2() + Vec2::new(0.0, 8.0)))),
                    Vec::new(),
                )
            }
        };
        let words = self.drawing.items[item].clone().edit().at(&address).map(|text| text.text()).unwrap_or_default();
        self.chosen = vec![item];
        self.typing = Some((item, address, words));
        false
    }

    /// Returns whether the text was empty, and has been dropped.
    pub fn end_text(&mut self) -> bool {
        let empty = self.typing.take().filter(|(_, address, words)| address.is_empty() && words.trim().is_empty());
        self.chosen.clear();
        empty.map(|(item, ..)| self.drawing.items.remove(item)).is_some()
    }

    /// Changes every shape and text in the chosen items. Returns whether there were any.
    pub fn restyle(&mut self, change: impl Fn(&mut Element, &Leaf)) -> bool {
        for &item in &self.chosen {
            for leaf in self.drawing.leaves(item) {
                self.drawing.items[item]
                    .edit()
                    .at(&leaf.address)
                    .into_iter()
                    .for_each(|element| change(element, &leaf));
            }
        }
        !self.chosen.is_empty()
    }
}
