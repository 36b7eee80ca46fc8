//! Where Tiled shows an object. Places are in pixels, and y is down.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use pounce_engine::{Rect, Vec2};

use super::node::Node;
use super::tiles::Tilesets;
use super::{Notes, beside};

/// The box around a shape, or around a tile that is held at `anchor`, a share of its size from its top left.
pub fn bounds(object: &Node, size: Vec2, anchor: Vec2) -> Rect {
    let point = |pair: &str| {
        let (x, y) = pair.split_once(',')?;
        Some(Vec2::new(x.parse().ok()?, y.parse().ok()?))
    };
    let outline = object.all("polygon").chain(object.all("polyline")).next();
    let mut points: Vec<Vec2> =
        outline.iter().flat_map(|line| line.text("points").split_whitespace()).filter_map(point).collect();
    if points.is_empty() {
        points.extend(Rect { min: Vec2::ZERO, max: size }.moved(size.times(anchor) * -1.0).corners());
    }
    // It turns clockwise about its x and y.
    let (turn, [x, y]) = (Vec2::from_direction(90.0 - object.number("rotation")), object.pair(["x", "y"]));
    let placed =
        |point: Vec2| Vec2::new(x + point.x * turn.x - point.y * turn.y, y + point.x * turn.y + point.y * turn.x);
    Rect::holding(points.into_iter().map(placed)).unwrap_or_default()
}

pub fn size(object: &Node) -> Vec2 {
    Vec2::new(object.number("width"), object.number("height"))
}

/// An object that others are made from, and the tileset that its tile is in.
struct Template {
    object: Node,
    tilesets: Tilesets,
}

pub struct Objects<'a> {
    folder: &'a Path,
    tilesets: &'a Tilesets,
    templates: HashMap<PathBuf, Option<Template>>,
}

impl<'a> Objects<'a> {
    pub fn new(folder: &'a Path, tilesets: &'a Tilesets) -> Self {
        Self { folder, tilesets, templates: HashMap::new() }
    }

    /// An object's name, or else its class, and its middle. `None` if it has neither.
    pub fn marker(&mut self, object: &Node, notes: &mut Notes) -> Option<(String, Vec2)> {
        let (name, cell) = (object.text("template"), self.tilesets.cell());
        let read = |path: &PathBuf| {
            let file = Node::open(path).map_err(|cause| notes.insert(format!("{name}: {cause}"))).ok()?;
            let tilesets = Tilesets::read(&file, path.parent()?, cell, notes);
            Some(Template { object: file.all("object").next()?.clone(), tilesets })
        };
        let template = match name {
            "" => None,
            _ => self.templates.entry(beside(self.folder, name)).or_insert_with_key(read).as_ref(),
        };
        let tilesets = template.filter(|_| !object.has("gid")).map_or(self.tilesets, |template| &template.tilesets);
        let object = &template.map_or_else(|| object.clone(), |template| object.over(&template.object));
        let tile = object.has("gid").then(|| object.number("gid") as u32);
        let names = [object.text("name"), object.class(), tile.map_or("", |tile| tilesets.class(tile))];
        let name = names.into_iter().find(|name| !name.is_empty())?.to_owned();
        let Some(tile) = tile else { return Some((name, bounds(object, size(object), Vec2::ZERO).center())) };
        let size = if object.has("width") { size(object) } else { tilesets.own_size(tile) };
        Some((name, bounds(object, size, tilesets.object_anchor(tile)).center()))
    }
}
