//! A vector costume as a list of things that can be chosen, and back. Places are in the SVG's own coordinates.

use std::sync::Arc;

use kurbo::{Affine, Point, Rect};
use pounce_blocks::{Asset, Costume};

use super::leaves::{Leaf, inheriting, leaves, style_of};
use super::paint::{GRADIENTS, gradients_in};
use super::xml::{self, Element, Node};
use crate::assets::paint::frame_of;

/// Marks a group that was made here, and so is no mere wrapping.
const OWN_GROUP: &str = "data-group";
/// A group with one of these draws otherwise than its children would by themselves.
const GROUP_EFFECTS: [&str; 4] = ["opacity", "clip-path", "mask", "filter"];
/// No costume grows further than this from its centre.
const FURTHEST: f64 = 2048.0;

#[derive(Clone)]
pub struct Item {
    element: Element,
    /// How it has been moved since its element was last written.
    moved: Affine,
    is_changed: bool,
}

impl Item {
    fn new(element: Element) -> Self {
        Self { element, moved: Affine::IDENTITY, is_changed: true }
    }

    fn written(&self) -> Element {
        self.element.clone().transformed(self.moved)
    }

    pub fn edit(&mut self) -> &mut Element {
        *self = Self::new(self.written());
        &mut self.element
    }

    pub fn is_group(&self) -> bool {
        self.element.name == "g"
    }
}

#[derive(Clone)]
pub struct Drawing {
    /// From the back to the front.
    pub items: Vec<Item>,
    pub center: Point,
    prolog: String,
    /// All but the items, which go in the layer: the innermost of the groups that wrap everything.
    root: Element,
    layer: Vec<usize>,
    layer_matrix: Affine,
    layer_style: Element,
    /// The view box as it was opened. A blank has none.
    frame: Option<Rect>,
}

fn has_effects(group: &Element) -> bool {
    GROUP_EFFECTS.iter().any(|name| group.property(name).is_some_and(|value| !["none", "1"].contains(&value)))
}

fn with_box(root: Element, view: Rect) -> Element {
    let [x, y, width, height] = [view.x0, view.y0, view.width(), view.height()].map(|number| number as f32);
    root.with("viewBox", format!("{x} {y} {width} {height}")).with("width", width).with("height", height)
}

impl Drawing {
    /// `None` for a bitmap, and for a picture that cannot be read.
    pub fn open(costume: &Costume) -> Option<Self> {
        let art = Some(frame_of(costume).0).filter(|art| art.is_vector() && art.problem().is_none())?;
        let (origin, size) = (art.origin(), art.size());
        let (prolog, mut root) = xml::parse(&pounce_engine::svg_with_box(&costume.asset.bytes, origin, size).ok()?)?;
        root.children.retain(|child| !matches!(child, Node::Element(defs) if defs.get("id") == Some(GRADIENTS)));
        let (mut layer, mut layer_matrix, mut layer_style) = (Vec::new(), Affine::IDENTITY, style_of(&root, &root));
        while let [(index, only)] = Vec::from_iter(root.at(&layer)?.drawn_children())[..]
            && only.name == "g"
            && only.get(OWN_GROUP).is_none()
            && !has_effects(only)
            && only.transform().determinant().is_normal()
        {
            layer_matrix *= only.transform();
            layer_style = style_of(only, &layer_style);
            layer.push(index);
        }
        let items: Vec<_> = root
            .at(&layer)?
            .take_drawn_children()
            .into_iter()
            .map(|element| Item { is_changed: false, ..Item::new(element) })
            .collect();
        let frame = Rect::from_origin_size((origin.x, origin.y), (size.x, size.y));
        let [x, y] = Self::center_of(costume);
        let frame = Some(frame).filter(|frame| !items.is_empty() || frame.width().max(frame.height()) > 2.0);
        Some(Self { items, center: Point::new(x, y), prolog, root, layer, layer_matrix, layer_style, frame })
    }

    pub fn center_of(costume: &Costume) -> [f64; 2] {
        costume.center.unwrap_or_else(|| {
            let art = frame_of(costume).0;
            [art.origin().x + art.size().x / 2.0, art.origin().y + art.size().y / 2.0]
        })
    }

    fn text_of(&self, items: impl Iterator<Item = Element>, view: Rect) -> String {
        let mut root = with_box(self.root.clone(), view);
        if let Some(layer) = root.at(&self.layer) {
            layer.children.extend(items.map(Node::Element));
        }
        root.children.extend(gradients_in(&root.to_string()).map(Node::Element));
        format!("{}{root}", self.prolog)
    }

    /// The SVG of any part of it.
    pub fn text(&self, view: Rect) -> String {
        self.text_of(self.items.iter().map(Item::written), view)
    }

    /// Its box grows by whole pixels to hold what has been changed. What the old box cut off stays cut off.
    pub fn costume(&self, old: &Costume) -> Costume {
        let changed: Vec<usize> = (0..self.items.len())
            .filter(|index| self.items[*index].is_changed || self.items[*index].written() != self.items[*index].element)
            .collect();
        let base = self.frame.unwrap_or(Rect::from_center_size(self.center, (2.0, 2.0)));
        let whole = |rect: Rect| (rect - base.origin().to_vec2()).expand() + base.origin().to_vec2();
        let room = Rect::from_center_size(self.center, (2.0 * FURTHEST, 2.0 * FURTHEST));
        let drawn: Vec<Rect> = self
            .measure(&changed)
            .into_iter()
            .flatten()
            .map(|bounds| bounds.inflate(0.01, 0.01).intersect(room))
            .collect();
        let is_within = |frame: &Rect, bounds: &Rect| frame.inflate(0.1, 0.1).contains_rect(*bounds);
        // Once everything has moved, and out of the old box, that would only be a margin.
        let kept = self
            .frame
            .filter(|frame| changed.len() < self.items.len() || drawn.iter().all(|bounds| is_within(frame, bounds)));
        let view = drawn
            .iter()
            .filter(|bounds| kept.is_none_or(|frame| !is_within(&frame, bounds)))
            .map(|bounds| whole(*bounds))
            .chain(kept)
            .reduce(|a, b| a.union(b))
            .filter(|view| view.area() > 0.0)
            .unwrap_or(base);
        let file = format!("art/{}.svg", old.name.replace(['/', '\\'], "_"));
        let file = if self.frame.is_some() && old.asset.ending() == "svg" { old.asset.file.clone() } else { file };
        let asset = Asset { file, bytes: Arc::from(self.text(view).into_bytes()) };
        Costume { asset, center: Some([self.center.x, self.center.y]), resolution: 1.0, ..old.clone() }
    }

    pub fn leaves(&self, item: usize) -> Vec<Leaf> {
        leaves(&self.items[item].written(), self.layer_matrix, &self.layer_style)
    }

    /// The boxes of some items as the stage would draw them, which takes in text, pictures, mitres and blurs.
    fn measure(&self, items: &[usize]) -> Vec<Option<Rect>> {
        let id = |item: &usize| format!("measured-{item}");
        let wrapped = items.iter().map(|item| Element::group([self.items[*item].written()]).with("id", id(item)));
        let size = self.frame.map_or((2.0, 2.0).into(), |frame| frame.size());
        let tree = pounce_engine::svg_tree(&self.text_of(wrapped, size.to_rect()));
        let bounds = |item: &usize| {
            let found = tree.as_ref()?.node_by_id(&id(item))?.abs_layer_bounding_box()?;
            Some(Rect::new(found.left().into(), found.top().into(), found.right().into(), found.bottom().into()))
        };
        items.iter().map(bounds).collect()
    }

    /// The box of each item.
    pub fn bounds(&self) -> Vec<Option<Rect>> {
        let exact = |item: usize| {
            let each: Option<Vec<Rect>> = self.leaves(item).iter().map(Leaf::bounds).collect();
            each?.into_iter().reduce(|a, b| a.union(b))
        };
        let mut all: Vec<_> = (0..self.items.len()).map(exact).collect();
        let others: Vec<usize> = (0..all.len()).filter(|item| all[*item].is_none()).collect();
        if !others.is_empty() {
            others.iter().zip(self.measure(&others)).for_each(|(item, bounds)| all[*item] = bounds);
        }
        all
    }

    pub fn transform(&mut self, item: usize, by: Affine) {
        self.items[item].moved = self.layer_matrix.inverse() * by * self.layer_matrix * self.items[item].moved;
    }

    /// Puts an element in front, and returns its index.
    pub fn add(&mut self, element: Element) -> usize {
        self.items.push(Item::new(element.transformed(self.layer_matrix.inverse())));
        self.items.len() - 1
    }

    /// `chosen` is in order, here and below.
    pub fn remove(&mut self, chosen: &[usize]) -> Vec<Item> {
        let mut removed: Vec<Item> = chosen.iter().rev().map(|item| self.items.remove(*item)).collect();
        removed.reverse();
        removed
    }

    /// Returns where they now are.
    pub fn insert(&mut self, at: usize, items: Vec<Item>) -> Vec<usize> {
        let (at, count) = (at.min(self.items.len()), items.len());
        self.items.splice(at..at, items);
        (at..at + count).collect()
    }

    pub fn group(&mut self, chosen: &[usize]) -> Vec<usize> {
        let group = Element::group(self.remove(chosen).iter().map(Item::written)).with(OWN_GROUP, "");
        self.insert(chosen.last().map_or(0, |last| last + 1 - chosen.len()), vec![Item::new(group)])
    }

    pub fn ungroup(&mut self, item: usize) -> Vec<usize> {
        let mut group = self.items.remove(item).written();
        let children = group.take_drawn_children();
        // Its definitions stay in the drawing.
        self.root.children.append(&mut group.children);
        let freed = |child: Element| match has_effects(&group) {
            true => Element { children: vec![Node::Element(child)], ..group.clone() },
            false => inheriting(child, &group).transformed(group.transform()),
        };
        self.insert(item, children.into_iter().map(freed).map(Item::new).collect())
    }

    /// An SVG of some items alone, whose origin is the rotation centre.
    pub fn copy(&self, chosen: &[usize], bounds: Rect) -> String {
        let back = self.layer_matrix.inverse() * Affine::translate(-self.center.to_vec2()) * self.layer_matrix;
        self.text_of(
            chosen.iter().map(|item| self.items[*item].written().transformed(back)),
            bounds - self.center.to_vec2(),
        )
    }

    /// Adds all that is in an SVG, and returns where it now is.
    pub fn paste(&mut self, svg: &str) -> Option<Vec<usize>> {
        let own = self.text(Rect::ZERO);
        let mut svg = svg.to_owned();
        let ids: Vec<String> =
            svg.split(" id=\"").skip(1).filter_map(|rest| rest.split('"').next()).map(str::to_owned).collect();
        for id in ids.iter().filter(|id| !id.starts_with(GRADIENTS)) {
            let free = pounce_blocks::unused_name(id, |name| {
                own.contains(&format!("id=\"{name}\"")) || (name != id && ids.iter().any(|other| other == name))
            });
            for (before, after) in [(" id=\"", "\""), ("#", ")"), ("href=\"#", "\"")] {
                svg = svg.replace(&format!("{before}{id}{after}"), &format!("{before}{free}{after}"));
            }
        }
        let asset = Asset { file: String::new(), bytes: Arc::from(svg.into_bytes()) };
        let mut other = Self::open(&Costume::new(asset))?;
        let usual = Element::new("").with("fill", "#000000").with("stroke", "none");
        let (style, matrix) =
            (inheriting(other.layer_style, &usual), Affine::translate(self.center.to_vec2()) * other.layer_matrix);
        for depth in 0..=other.layer.len() {
            let is_definition = |child: &&Node| matches!(child, Node::Element(element) if !element.is_drawn() && !element.children.is_empty());
            self.root
                .children
                .extend(other.root.at(&other.layer[..depth])?.children.iter().filter(is_definition).cloned());
        }
        for (name, value) in other.root.attributes.into_iter().filter(|(name, _)| name.starts_with("xmlns:")) {
            self.root.attributes.entry(name).or_insert(value);
        }
        Some(
            other
                .items
                .into_iter()
                .map(|item| self.add(inheriting(item.element, &style).transformed(matrix)))
                .collect(),
        )
    }
}
