//! Objects as markers, with what they take from their templates. Places are in pixels, and y is down.

use std::collections::HashMap;
use std::path::PathBuf;

use glam::DVec2;

use super::node::Node;
use super::shapes::{bounds, size};
use super::source::{Folder, Notes};
use super::tiles::Tilesets;

/// An object that others are made from, and the tileset that its tile is in.
struct Template {
    object: Node,
    tilesets: Tilesets,
}

pub struct Objects<'a> {
    folder: Folder<'a>,
    tilesets: &'a Tilesets,
    templates: HashMap<PathBuf, Option<Template>>,
}

impl<'a> Objects<'a> {
    pub fn new(folder: Folder<'a>, tilesets: &'a Tilesets) -> Self {
        Self { folder, tilesets, templates: HashMap::new() }
    }

    /// An object's name, or else its class, and its middle. `None` if it has neither.
    pub fn marker(&mut self, object: &Node, notes: &mut Notes) -> Option<(String, DVec2)> {
        let (name, cell) = (object.text("template"), self.tilesets.cell());
        let read = |path: &PathBuf| {
            let file = Node::open(path, self.folder.read).map_err(|cause| notes.insert(cause.in_file(name))).ok()?;
            let tilesets = Tilesets::read(&file, Folder::of(path, self.folder.read), cell, notes);
            Some(Template { object: file.all("object").next()?.clone(), tilesets })
        };
        let template = match name {
            "" => None,
            _ => self.templates.entry(self.folder.find(name)).or_insert_with_key(read).as_ref(),
        };
        let tilesets = match template {
            Some(template) if !object.has("gid") => &template.tilesets,
            _ => self.tilesets,
        };
        let object = &template.map_or_else(|| object.clone(), |template| object.over(&template.object));
        let tile = object.has("gid").then(|| object.number("gid") as u32);
        let names = [object.text("name"), object.class(), tile.map_or("", |tile| tilesets.class(tile))];
        let name = names.into_iter().find(|name| !name.is_empty())?.to_owned();
        let Some(tile) = tile else { return Some((name, bounds(object, size(object), DVec2::ZERO).center())) };
        let size = if object.has("width") { size(object) } else { tilesets.own_size(tile) };
        Some((name, bounds(object, size, tilesets.object_anchor(tile)).center()))
    }
}
